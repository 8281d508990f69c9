// Instances that loop: every lap is the same, and nothing shows where one ends.
#include "rig.h"

#include "effect/world.h"

#include <stdlib.h>

static mt_instance *inside(mote_instance handle) {
    mt_instance *instance = NULL;
    assert_ok(mt_instance_find(handle, &instance));
    return instance;
}

static mote_instance play_loop(mote_world world, double period, const char *emitters) {
    const mote_instance instance = play(world, effect_of("%s", emitters), NULL);
    inside(instance)->design->period = period;
    return instance;
}

static int by_bytes(const void *a, const void *b) {
    return memcmp(a, b, sizeof(mote_particle));
}

// The same for the same particles, in whatever order. There must be some of each emitter.
static uint64_t fingerprint(mote_instance instance) {
    static mote_particle sorted[60000];
    const mt_design *design = inside(instance)->design;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < design->count; i++) {
        size_t count = 0;
        assert_ok(mote_instance_read_wait(instance, design->recipes[i]->name, sorted,
                                          MOTE_COUNT_OF(sorted), &count));
        assert_true(count > 0);
        qsort(sorted, count, sizeof *sorted, by_bytes);
        for (size_t k = 0; k < count * sizeof *sorted; k++) {
            hash = hash * 1000003 + ((const uint8_t *)sorted)[k];
        }
    }
    return hash;
}

static mote_status swing(mt_emitter *root, double clock) {
    assert_true(clock >= 0 && clock <= root->recipe->period);
    MOTE_TRY(mt_make_own(root));
    root->recipe->settings.position.x = (float)(30 * clock - 10);
    root->recipe->settings.life.max = (float)(1 + clock);
    root->recipe->settings.size.max = (float)(9 + clock);
    mt_end_change(root, MT_CHANGED_SETTINGS);
    return MOTE_OK;
}

// All are blended and lie at one depth, so the picture shows their order.
#define FLAT                                                                                       \
    "'planar': true, 'spread': 3, 'colors': ['red', 'lime', 'blue'], 'look': {'blend': 'alpha'}, "

static const char BUSY[] =
    "{'name': 'a', " FLAT "'rate': 33.3, 'life': [0.3, 1], 'speed': 9, 'size': [4, 9],"
    " 'bursts': [[0, 5, 0.35, 0]], 'spin': [-1, 1], 'trail_points': 5, 'trail_time': 0.23,"
    " 'gravity': [0, -20, 0], 'colliders': [{'center': [0, -8, 0]}],"
    " 'fields': [{'type': 'turbulence', 'strength': 30, 'frequency': 0.1, 'scroll': [9, 0, 0]},"
    "            {'type': 'wind', 'velocity': [9, 0, 0], 'start': 0.3, 'fade': 0.2}],"
    " 'children': [{'name': 'b', " FLAT "'trigger': {'count': 3}, 'life': 1.6, 'size': 5},"
    "              {'name': 'c', " FLAT "'trigger': {'on': 'step'}, 'life': 0.05, 'size': 3}]},"
    "{'name': 'd', " FLAT
    "'rate': 50, 'start': 0.2, 'duration': 0.3, 'life': 2.3, 'size': 7, " CODE(
        "fn update(dt: f32) { particle.velocity.x += (random() - time) * 40 * dt; }"
        "fn appear() { particle.size += time; }") "}";

static void take_picture(mote_world world, mote_vec3 pixels[SIDE * SIDE]) {
    photograph(world, NULL);
    for (int i = 0; i < SIDE * SIDE; i++) {
        pixels[i] = light_within(i % SIDE - SIDE / 2, i / SIDE - SIDE / 2, 1);
    }
}

TEST(every_lap_has_the_same_particles_and_the_same_picture) {
    static mote_vec3 first[SIDE * SIDE], later[SIDE * SIDE];
    const double period = 0.71, step = mt_loop_step(period);
    assert_near(step, 0.71 / 43, 0);
    const mote_world world = world_on(state, NULL);
    const mote_instance instance = play_loop(world, period, BUSY);
    inside(instance)->design->animate = swing;
    inside(instance)->emitters->recipe->animated = true;
    inside(instance)->emitters->recipe->longest_life = 1.71f;
    advance(world, 1, 0);
    const uint64_t start = fingerprint(instance);
    take_picture(world, first);
    assert_true(light_within(-32, -32, 64).x > 50);
    advance(world, 20, step);
    const uint64_t middle = fingerprint(instance);
    assert_true(middle != start);
    advance(world, 23, step);
    assert_true(fingerprint(instance) == start);
    advance(world, 21, 3 * step); // over the seam
    assert_true(fingerprint(instance) == middle);
    advance(world, 23, (float)step);
    assert_true(fingerprint(instance) == start);
    take_picture(world, later);
    assert_memory_equal(first, later, sizeof first);
    assert_int_equal(mote_world_count(world).dropped, 0);
    mote_world_destroy(world);
}

static int by_age(const void *a, const void *b) {
    const float first = ((const mote_particle *)a)->age, second = ((const mote_particle *)b)->age;
    return (first > second) - (first < second);
}

TEST(births_are_even_over_the_seam_at_any_step_until_it_is_stopped) {
    const mote_world world = world_on(state, NULL);
    const mote_instance instance =
        play_loop(world, 0.5,
                  "{'name': 'even', 'rate': 10.7, 'life': 2},"
                  "{'name': 'beat', 'rate': 0, 'bursts': [[0, 1, 0.25, 0]], 'life': 2}");
    const double steps[] = {0.013, 0.2, 0.37, 1.7, 1e6 + 0.011, 0.005};
    double time = 0;
    for (size_t i = 0; i < MOTE_COUNT_OF(steps); i++) {
        advance(world, 1, steps[i]);
        time += steps[i];
        for (int beat = 0; beat < 2; beat++) {
            mote_particle particles[32];
            size_t count = 0;
            assert_ok(
                mote_instance_read_wait(instance, beat ? "beat" : "even", particles, 32, &count));
            qsort(particles, count, sizeof *particles, by_age);
            assert_int_equal(count, beat ? 8 : 20);
            const double gap = beat ? 0.25 : 0.1, newest = fmod(time + (beat ? 0 : 0.05), gap);
            for (size_t k = 0; k < count; k++) {
                assert_near(particles[k].age, newest + k * gap, 1e-4);
            }
        }
    }
    assert_ok(mote_instance_stop(instance));
    advance(world, 2, 1.2);
    assert_int_equal(mote_world_count(world).instances, 0);
    mote_world_destroy(world);
}

// Each is red for its first 0.1 s, and then blue.
TEST(the_newest_stays_on_top_all_the_way_round) {
    const mote_world world = world_on(state, NULL);
    play_loop(
        world, 0.3,
        "{'rate': 10, 'life': 1, 'speed': 0, 'size': 20, 'look': {'blend': 'alpha', 'softness': 0},"
        " 'color_ramp': [[0.11, 'red'], [0.11, 'blue']]}");
    const mote_camera_matrices camera = flat_camera();
    for (int i = 0; i < 14; i++) {
        advance(world, 1, 0.027);
        photograph(world, NULL);
        assert_rgb(0, 0, 255, 0, 0);
        mote_vertices out = {0};
        if (!*state) {
            assert_ok(mote_world_vertices(
                world, MOTE_VERTICES(.camera = &camera, .width = SIDE, .height = SIDE), &out));
            assert_near(out.vertices[out.vertex_count - 1].color.r, 1, 1e-6);
        }
    }
    mote_world_destroy(world);
}

#define PROBES 1500

// Under this drag, a particle's velocity is a millionth of the force where it stands.
#define STUCK "'life': 0.1, 'speed': 0, 'rate': 0, 'fields': [{'type': 'drag', 'strength': 1e6}, "

// The force in the next step, at points `shift` along x from some that are always the same.
static void probe(mote_world world, mote_instance instance, float shift, mote_vec3 forces[PROBES]) {
    static mote_birth births[PROBES];
    uint32_t seed = 1;
    for (size_t i = 0; i < PROBES; i++) {
        births[i].position = vec3_add(chance_vec3(&seed, 30), (mote_vec3){shift, 0, 0});
    }
    assert_ok(mote_instance_emit(instance, NULL, MOTE_EMIT(.births = births, .count = PROBES)));
    advance(world, 1, DT);
    size_t count = 0, found = 0;
    const mote_particle *particles = particles_in(instance, NULL, 0, &count);
    for (size_t i = 0; i < count; i++) {
        if (particles[i].age < 1.5 * DT) {
            forces[found++] = vec3_scale(particles[i].velocity, 1e6f);
        }
    }
    assert_int_equal(found, PROBES);
}

static double mean_product(const mote_vec3 *a, const mote_vec3 *b) {
    double sum = 0;
    for (size_t i = 0; i < PROBES; i++) {
        sum += vec3_dot(a[i], b[i]);
    }
    return sum / PROBES;
}

TEST(turbulence_keeps_its_strength_and_its_drift_all_the_way_round) {
    static mote_vec3 forces[2][PROBES];
    const mote_world world = world_on(state, NULL);
    const mote_instance instance =
        play_loop(world, 0.5, "{" STUCK "{'type': 'turbulence', 'scroll': [12, 0, 0]}]}");
    for (int i = 0; i < 33; i++) {
        probe(world, instance, (float)(12 * DT * i), forces[i % 2]);
        const double power = mean_product(forces[i % 2], forces[i % 2]);
        assert_near(power, 1, 0.15);
        // The points drift with it. Had they stood still, this would be near 0.5.
        assert_true(i == 0 || mean_product(forces[0], forces[1]) > 0.96 * power);
    }
    mote_world_destroy(world);
}

TEST(a_field_that_is_on_at_the_seam_fades_into_the_next_lap) {
    static mote_vec3 forces[PROBES];
    const mote_world world = world_on(state, NULL);
    const mote_instance instance = play_loop(
        world, 0.5,
        "{" STUCK "{'type': 'uniform', 'acceleration': [1, 0, 0], 'start': 0.25, 'fade': 0.2}]}");
    for (int i = 0; i < 30; i++) {
        probe(world, instance, 0, forces);
        const double part = fmin((i % 15 + 0.5) * DT / 0.2, 1), rise = part * part * (3 - 2 * part);
        assert_near(forces[0].x, i < 15 ? 1 - rise : rise, 0.005);
    }
    mote_world_destroy(world);
}

TEST(what_cannot_loop_says_why) {
    mote_emitter_settings settings = mote_emitter_defaults();
    double lives = 0;
    assert_ok(mt_check_loop(&settings, NULL, NULL, 0, 70, false, &lives));
    assert_fails(mt_check_loop(&settings, NULL, NULL, 0, 70, true, &lives), MOTE_ERROR_LIMIT,
                 "to 140 s");
    assert_fails(
        mt_check_loop(&settings, &(mt_program){.sets_lives = true}, NULL, 0, 0, false, &lives),
        MOTE_ERROR_ARGUMENT, "particle.life");
    assert_fails(
        mt_check_loop(&settings, &(mt_program){.deposits = true}, NULL, 0, 0, false, &lives),
        MOTE_ERROR_ARGUMENT, "its program's deposits");
    assert_fails(
        mt_check_loop(&settings, &(mt_program){.search_count = 1}, NULL, 0, 0, false, &lives),
        MOTE_ERROR_ARGUMENT, "its program's neighbours");
    settings.capacity = 50;
    assert_ok(mt_check_loop(&settings, NULL, NULL, 0, 0, true, &(double){0}));
    assert_fails(mt_check_loop(&settings, NULL, NULL, 0, 0, false, &(double){0}), MOTE_ERROR_LIMIT,
                 "'capacity' of 50 for about 200");
    assert_ok(mt_check_period(5));
    assert_fails(mt_check_period(1e-3), MOTE_ERROR_LIMIT, "0.02 to 3600");
    assert_fails(mt_check_period(NAN), MOTE_ERROR_LIMIT, "cannot loop");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(every_lap_has_the_same_particles_and_the_same_picture),
        ON_BOTH(births_are_even_over_the_seam_at_any_step_until_it_is_stopped),
        ON_BOTH(the_newest_stays_on_top_all_the_way_round),
        ON_BOTH(turbulence_keeps_its_strength_and_its_drift_all_the_way_round),
        ON_BOTH(a_field_that_is_on_at_the_seam_fades_into_the_next_lap),
        cmocka_unit_test(what_cannot_loop_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
