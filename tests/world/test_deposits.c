// The field that programs deposit into, on both processors, against closed forms.
#include "rig.h"

#include <stdio.h>

#define STILL "'rate': 0, 'speed': 0, 'life': 1000, "
#define BURST(count) "'bursts': [[0, " #count ", 0, 0]], "

// Each of its particles shows the field where it is: as its velocity, and its rotation.
#define PROBE                                                                                      \
    "{'name': 'probe', " STILL CODE(                                                               \
        "fn appear() { let found = deposited(particle.position);"                                  \
        "particle.velocity = found.xyz; particle.rotation = found.w; }") "}"

// One that deposits 1, -2, 1e-6 and 1e6 where it is, once.
#define DROP                                                                                       \
    "'name': 'drop', " STILL CODE(                                                                 \
        "fn update(dt: f32) {"                                                                     \
        "deposit(particle.position, vec4f(1, -2, 1e-6, 1e6)); kill(); }")

static void place(mote_instance instance, const char *emitter, mote_vec3 position) {
    assert_ok(mote_instance_emit(instance, emitter,
                                 MOTE_EMIT(.births = &(mote_birth){position}, .count = 1)));
}

// A probe at the centre of each cell of a square or cube that is `size` wide.
static void place_probes(mote_instance instance, int cells, int dimensions, float size) {
    static mote_birth births[32 * 32 * 32];
    const int count = cells * cells * (dimensions == 3 ? cells : 1);
    const float cell = size / (float)cells, first = (cell - size) / 2;
    for (int i = 0; i < count; i++) {
        const int x = i % cells, y = i / cells % cells, z = i / cells / cells;
        births[i].position = (mote_vec3){first + cell * (float)x, first + cell * (float)y,
                                         dimensions == 3 ? first + cell * (float)z : 0};
    }
    assert_ok(mote_instance_emit(instance, "probe", MOTE_EMIT(.births = births, .count = count)));
}

typedef struct moments {
    double sums[4], least, greatest; // the last two of the first channel, as are these:
    double mean[3], variance[3];
} moments;

static moments moments_of(mote_instance instance, double cell_volume) {
    size_t count = 0;
    const mote_particle *probes = particles_in(instance, "probe", 0, &count);
    moments it = {.least = INFINITY};
    for (const mote_particle *at = probes; at < probes + count; at++) {
        const double found[] = {at->velocity.x, at->velocity.y, at->velocity.z, at->rotation};
        const double where[] = {at->position.x, at->position.y, at->position.z};
        for (int i = 0; i < 4; i++) {
            it.sums[i] += found[i] * cell_volume;
        }
        for (int i = 0; i < 3; i++) {
            it.mean[i] += found[0] * cell_volume * where[i];
            it.variance[i] += found[0] * cell_volume * where[i] * where[i];
        }
        it.least = fmin(it.least, found[0]);
        it.greatest = fmax(it.greatest, found[0]);
    }
    for (int i = 0; i < 3; i++) {
        it.mean[i] /= it.sums[0];
        it.variance[i] = it.variance[i] / it.sums[0] - it.mean[i] * it.mean[i];
    }
    return it;
}

static void check_drop(moments it, double left) {
    const double amounts[] = {1, -2, 1e-6, 1e6};
    for (int i = 0; i < 4; i++) {
        assert_near(it.sums[i] / amounts[i], left, i == 2 ? 2e-3 : 2e-5);
    }
}

// After t seconds, e^(-decay t) is left, and the variance has grown by 2 D t.
static void a_drop_spreads_and_fades_alike_in_any_steps(void **state) {
    const mote_world world = world_on(state, NULL);
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        const int cells = dimensions == 2 ? 96 : 24;
        const double volume = pow(12.0 / cells, dimensions);
        const mote_effect effect =
            effect_of("{" DROP ", 'planar': %s, 'deposit_extent': 12, 'deposit_resolution': %d,"
                      "'deposit_diffusion': 4, 'deposit_decay': 5}, " PROBE,
                      dimensions == 2 ? "true" : "false", cells);
        for (int steps = 3; steps <= 12; steps *= 4) {
            const mote_instance instance = play(world, effect, MOTE_PLAY(.keep = true));
            place_probes(instance, cells, dimensions, 12);
            place(instance, "drop", (mote_vec3){0.3f, -0.21f, dimensions == 3 ? 0.1f : 0});
            advance(world, 1, 1e-7);
            const moments first = moments_of(instance, volume);
            check_drop(first, 1);
            advance(world, steps, 0.1 / steps);
            const moments last = moments_of(instance, volume);
            check_drop(last, exp(-0.5));
            assert_true(last.least >= 0);
            for (int axis = 0; axis < dimensions; axis++) {
                assert_near(last.mean[axis], ((double[]){0.3, -0.21, 0.1})[axis], 1e-4);
                assert_near(last.variance[axis] - first.variance[axis], 0.8, 1e-3);
            }
            // The peak of a normal distribution, which coarse cells miss by more.
            const double peak = exp(-0.5) / pow(2 * MOTE_PI * last.variance[0], dimensions / 2.0);
            assert_near(last.greatest / peak, 1, dimensions == 2 ? 0.05 : 0.15);
            assert_ok(mote_instance_kill(instance));
        }
    }
    mote_world_destroy(world);
}

static void nothing_is_lost_at_the_sides_and_no_step_is_too_long(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of("{" DROP ", 'planar': true, 'deposit_resolution': 16,"
                                         "'deposit_diffusion': 3, 'deposit_decay': 0}, " PROBE);
    for (uint32_t wraps = 0; wraps < 2; wraps++) {
        const mote_instance instance = play(world, effect, MOTE_PLAY(.keep = true));
        assert_ok(mote_instance_set(instance, mote_effect_find(effect, "drop.deposit_wrap"),
                                    MOTE_UINTS(wraps)));
        place_probes(instance, 16, 2, 8);
        place(instance, "drop", (mote_vec3){3.99f, -3.9f});
        place(instance, "drop", (mote_vec3){4 + 8 * 3, 4}); // the same corner, if it wraps
        advance(world, 3, DT);
        check_drop(moments_of(instance, 0.25), 1 + wraps);
        size_t count = 0;
        const mote_particle *probes = particles_in(instance, "probe", 0, &count);
        assert_true(probes[15].velocity.x > 0.5);
        assert_true(wraps ? probes[240].velocity.x > 0.5 : probes[240].velocity.x < 1e-9);
        assert_ok(mote_instance_set(instance, mote_effect_find(effect, "drop.deposit_diffusion"),
                                    MOTE_FLOATS(1e9f)));
        advance(world, 1, DT);
        const moments even = moments_of(instance, 0.25);
        assert_near(even.least * 64, 1 + wraps, 1e-3);
        assert_near(even.greatest * 64, 1 + wraps, 1e-3);
        place(instance, "probe", (mote_vec3){4.01f, 0});
        advance(world, 1, DT);
        assert_near(particles_in(instance, "probe", 0, &count)[256].velocity.x * 64, 2 * wraps,
                    1e-3);
        assert_ok(mote_instance_kill(instance));
    }
    mote_world_destroy(world);
}

// 3,000 particles in one cell, whose calls are in loops and branches.
static void each_call_counts_once_and_nonsense_not_at_all(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of(
        "{" STILL BURST(3000) "'planar': true, 'deposit_resolution': 8, 'deposit_decay': 0, " CODE(
            "fn drop(i: u32) { if i == 1 { return; } deposit(vec3f(0.4), vec4f(0.25, 0, 0, 0)); }"
            "fn update(dt: f32) {"
            "  for (var i = 0u; i < particle.id %% 5; i++) {"
            "    if i == 3 { break; }"
            "    drop(i); }"
            "  for (var i = 0; i < 100; i++) { deposit(vec3f(-2), vec4f(0, 0.01, 0, 0)); }"
            "  if particle.id < 1000 { deposit(vec3f(), vec4f(0, 0, 3, 0)); }"
            "  else { deposit(vec3f(), vec4f(0, 0, -1, 0)); }"
            "  let nan = bitcast<f32>(0x7fc00000u | particle.id);"
            "  deposit(vec3f(), vec4f(0, 0, 0, nan));"
            "  deposit(vec3f(nan), vec4f(1));"
            "  deposit(vec3f(1e30, 0, 0), vec4f(1));"
            "  deposit(vec3f(0, -4.01, 0), vec4f(1)); }") "}, " PROBE);
    const mote_instance instance = play(world, effect, NULL);
    place_probes(instance, 8, 2, 8);
    advance(world, 2, DT);
    const moments it = moments_of(instance, 1);
    assert_near(it.sums[0], 2 * 600 * (0 + 1 + 1 + 2 + 2) * 0.25, 0.01);
    assert_near(it.sums[1], 2 * 3000, 0.01);
    assert_near(it.sums[2], 2 * (3000 - 2000), 0.01);
    assert_near(it.sums[3], 0, 0);
    mote_world_destroy(world);
}

// A source of r a second reaches r (1 - e^(-decay t)) / decay.
static void a_steady_source_reaches_the_same_level_at_any_rate(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect =
        effect_of("{" STILL BURST(1) "'planar': true, 'deposit_resolution': 8, " CODE(
            "fn update(dt: f32) { deposit(particle.position, vec4f(5 * dt)); }") "}, " PROBE);
    for (int rate = 30; rate <= 90; rate *= 3) {
        const mote_instance instance = play(world, effect, NULL);
        place_probes(instance, 8, 2, 8);
        advance(world, rate / 2, 1.0 / rate);
        assert_near(moments_of(instance, 1).sums[0], 5 * (1 - exp(-0.5)), 1e-4);
        assert_ok(mote_instance_kill(instance));
    }
    mote_world_destroy(world);
}

#define READER(name)                                                                               \
    "{'name': '" name "', 'rate': 0, 'speed': 0, 'life': 9, 'bursts': [[0.04, 1, 0, 0]], " CODE(   \
        "fn spawn() { particle.size = deposited(vec3f()).x; }"                                     \
        "fn update(dt: f32) { particle.rotation = deposited(vec3f()).x; }") "}"

// Its one cell has a volume of 1.
#define COUNTER                                                                                    \
    "{'name': 'counter', " STILL BURST(                                                            \
        1) "'deposit_extent': 1, 'deposit_resolution': 1,"                                         \
           "'deposit_decay': 0, " CODE(                                                            \
               "@group(1) @binding(0) var<uniform> each: f32; // @default 1\\n"                    \
               "fn update(dt: f32) { deposit(vec3f(), vec4f(each));"                               \
               "particle.rotation = deposited(vec3f()).x; }") "}"

static void all_emitters_read_what_was_there_before_the_step_in_their_own_instance(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of(READER("early") "," COUNTER "," READER("late"));
    mote_instance instances[3];
    for (int i = 0; i < 4; i++) {
        if (i == 3) {
            advance(world, 5, DT);
            assert_ok(mote_instance_kill(instances[0])); // the next takes its memory
        }
        instances[i % 3] = play(world, effect, MOTE_PLAY(.position = {100.0f * (float)i}));
        assert_ok(mote_instance_set(instances[i % 3], mote_effect_find(effect, "counter.each"),
                                    MOTE_FLOATS(1 + i % 3)));
    }
    assert_ok(mote_instance_set_paused(instances[2], true));
    advance(world, 4, DT);
    for (int i = 0; i < 3; i++) {
        const int before = ((int[]){3, 8, 4})[i];
        assert_near(the_particle(instances[i], "counter").rotation, before * (i + 1), 1e-5);
        for (int late = 0; late < 2; late++) {
            const mote_particle reader = the_particle(instances[i], late ? "late" : "early");
            assert_near(reader.rotation, before * (i + 1), 1e-5);
            assert_near(reader.size, 2 * (i + 1), 1e-5); // it was born in the third step
        }
    }
    mote_world_destroy(world);
}

static void it_lies_in_a_planar_emitters_plane_and_local_emitters_find_it(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of(
        "{" DROP
        ", 'planar': true, 'orientation': [-1.5707963, 0, 0], 'space': 'local', 'position':"
        " [1, 0, 0], 'deposit_resolution': 8, 'deposit_decay': 0, 'deposit_diffusion': 0}, " PROBE);
    const mote_instance instance = play(world, effect, MOTE_PLAY(.keep = true));
    place(instance, "drop", (mote_vec3){2.5f, 0, -1.5f});
    const mote_vec3 places[] = {
        {2.5f, 0, -1.5f}, {2.5f, 77, -1.5f}, {2.75f, 0, -1.5f}, {2.5f, 0, 1.5f}};
    for (size_t i = 0; i < MOTE_COUNT_OF(places); i++) {
        place(instance, "probe", places[i]);
    }
    advance(world, 2, DT);
    size_t count = 0;
    const mote_particle *probes = particles_in(instance, "probe", 0, &count);
    for (size_t i = 0; i < MOTE_COUNT_OF(places); i++) {
        assert_near(probes[i].velocity.x, ((double[]){1, 1, 0.75, 0})[i], 1e-4);
    }
    mote_world_destroy(world);
}

// Another instance has the first rows of the texture.
static void appear_and_shade_draw_with_it(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of("{" STILL BURST(
        1) "'planar': true, 'size': 32, 'deposit_extent': 32, 'deposit_resolution': 2,"
           "'deposit_decay': 0, 'deposit_diffusion': 0, " CODE(
               "fn update(dt: f32) { deposit(vec3f(8, 8, 0), vec4f(64, 0, 0, 0));"
               "  deposit(vec3f(-8, -8, 0), vec4f(0, 64, 64, 0)); }"
               "fn appear() { particle.color.b = deposited(vec3f(-8, -8, 0)).z / 2; }"
               "fn shade(uv: vec2f) -> vec4f {"
               "  let found = deposited(vec3f(uv.x - 0.5, 0.5 - uv.y, 0) * 32);"
               "  return vec4f(found.xy, particle.color.b, 1); }") "}");
    const mote_instance other = play(
        world,
        effect_of("{" STILL BURST(1) "'size': 9, " CODE("fn appear() { particle.size *= 2; }") "}"),
        NULL);
    photograph(world, NULL);
    assert_ok(mote_world_preload(world, effect, 0)); // it joins the other's shader
    photograph(world, NULL);
    assert_true(light_within(-8, -8, 16).x > 10);
    assert_ok(mote_instance_kill(other));
    play(world, effect, MOTE_PLAY(.position = {1000}));
    advance(world, 2, DT);
    play(world, effect, NULL);
    advance(world, 2, DT);
    photograph(world, NULL);
    assert_rgb(12, 12, 128, 0, 64);
    assert_rgb(-12, -12, 0, 128, 64);
    assert_rgb(12, -12, 0, 0, 64);
    mote_world_destroy(world);
}

// Each turns by what it finds, so that any difference would grow.
static void results_repeat_whatever_else_plays(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of(
        "{'name': 'e', 'rate': 3000, 'life': 0.2, 'spread': 3, 'speed': 9, 'deposit_resolution': "
        "12,"
        "'deposit_diffusion': 9, " CODE(
            "fn update(dt: f32) { deposit(particle.position, vec4f(particle.velocity, 1));"
            "particle.velocity += sin(deposited(particle.position).zxy * 50); }") "}");
    size_t counts[2];
    const mote_particle *runs[2];
    for (int run = 0; run < 2; run++) {
        const mote_instance instance = play(world, effect, MOTE_PLAY(.seed = 5));
        advance(world, 8, DT);
        for (uint32_t i = 0; run && i < 3; i++) {
            play(world, effect, MOTE_PLAY(.seed = i + 9));
        }
        advance(world, 8, DT);
        runs[run] = particles_in(instance, NULL, run, &counts[run]);
    }
    assert_true(counts[0] > 500 && counts[0] == counts[1]);
    assert_memory_equal(runs[0], runs[1], counts[0] * sizeof(mote_particle));
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_drop_spreads_and_fades_alike_in_any_steps),
        ON_BOTH(nothing_is_lost_at_the_sides_and_no_step_is_too_long),
        ON_BOTH(each_call_counts_once_and_nonsense_not_at_all),
        ON_BOTH(a_steady_source_reaches_the_same_level_at_any_rate),
        ON_BOTH(all_emitters_read_what_was_there_before_the_step_in_their_own_instance),
        ON_BOTH(it_lies_in_a_planar_emitters_plane_and_local_emitters_find_it),
        ON_BOTH(appear_and_shade_draw_with_it),
        ON_BOTH(results_repeat_whatever_else_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
