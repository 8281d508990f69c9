// A particle keeps the size, the rotation and the spin that it was born with.
#include "rig.h"

#include "effect/world.h"

static const char *const names[] = {"e.size", "e.size_y", "e.rotation", "e.spin"};
static const float first[][2] = {{1, 2}, {0, 0}, {0, 1}, {1, 2}};
static const float second[][2] = {{5, 6}, {7, 9}, {2, 3}, {-4, -3}};
static const float third[][2] = {{0, 0}, {0, 0}, {0, 0}, {0, 0}};

static void set_form(mote_instance instance, mote_effect effect, const float (*form)[2]) {
    for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
        assert_ok(mote_instance_set(instance, mote_effect_find(effect, names[i]),
                                    mote_floats(form[i], 2)));
    }
}

static void assert_alike(const mote_particle *got, const mote_particle *expected) {
    assert_int_equal(got->id, expected->id);
    assert_near(got->size, expected->size, 1e-5);
    assert_near(got->size_y, expected->size_y, 1e-5);
    assert_near(got->rotation, expected->rotation, 1e-5);
    assert_near(got->position.x, expected->position.x, 1e-5);
}

// One instance changes after every 40 births. Each of its particles must be as in an instance that
// always had the settings of its birth.
static void check_changes(void **state, const char *more) {
    const float(*const forms[])[2] = {first, second, third, first, second};
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of("{'name': 'e', 'rate': 0, 'life': 9, %s}", more);
    mote_instance instances[6];
    for (size_t i = 0; i < 6; i++) {
        instances[i] = play(world, effect, MOTE_PLAY(.keep = true));
        set_form(instances[i], effect, forms[i % 5]);
    }
    for (size_t round = 0; round < 5; round++) {
        set_form(instances[5], effect, forms[round]);
        for (size_t i = 0; i < 6; i++) {
            assert_ok(mote_instance_emit(instances[i], NULL, MOTE_EMIT(.count = 40)));
        }
        advance(world, round == 1 ? 0 : 9, DT);
    }
    for (size_t round = 0; round < 5; round++) {
        size_t count = 0;
        const mote_particle *got = particles_in(instances[5], "e", 0, &count);
        assert_int_equal(count, 200);
        const mote_particle *expected = particles_in(instances[round], "e", 1, &count);
        for (size_t i = 40 * round; i < 40 * (round + 1); i++) {
            assert_alike(&got[i], &expected[i]);
        }
    }
    mote_world_destroy(world);
}

TEST(each_is_as_if_its_settings_had_never_changed) {
    check_changes(state, "'size_ramp': [[0, 1], [1, 9]]");
    check_changes(state, CODE("struct Attributes { turn: f32 }"
                              "fn spawn() { attributes.turn = particle.rotation; }"
                              "fn update(dt: f32) { particle.position.x += (particle.size + "
                              "particle.rotation + attributes.turn) * dt; }"));
}

TEST(a_child_sees_what_its_parent_was_born_with) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect =
        effect_of("{'name': 'e', 'rate': 0, 'life': 0.1, 'children': [{'name': 'c', " CODE(
            "fn spawn() { particle.size = parent.size + 10 * parent.rotation; }") "}]}");
    const mote_instance instance = play(world, effect, MOTE_PLAY(.keep = true));
    for (int i = 1; i <= 3; i++) {
        const float form[][2] = {{i, i}, {0, 0}, {i, i}, {0, 0}};
        set_form(instance, effect, form);
        assert_ok(mote_instance_emit(instance, "e", MOTE_EMIT(.count = i < 3)));
        advance(world, i < 3 ? 1 : 9, DT);
    }
    size_t count = 0;
    const mote_particle *children = particles_in(instance, "c", 0, &count);
    assert_int_equal(count, 2);
    assert_near(fmin(children[0].size, children[1].size), 11, 1e-5);
    assert_near(fmax(children[0].size, children[1].size), 22, 1e-5);
    mote_world_destroy(world);
}

// Dots of 4 and 10 pixels, and one of 4 by 20 that lies on its side.
TEST(they_are_drawn_and_read_by_shaders_so) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of(
        "{'name': 'e', 'rate': 0, 'speed': 0, 'look': {'softness': 0.5, 'method': 'splat'}}");
    const mote_instance instance = play(world, effect, MOTE_PLAY(.keep = true));
    const float forms[][4][2] = {
        {{4, 4}}, {{10, 10}}, {{4, 4}, {20, 20}, {1.5708f, 1.5708f}}, {{1, 1}}};
    for (int i = 0; i < 3; i++) {
        set_form(instance, effect, forms[i]);
        const mote_birth birth = {{20.0f * i - 20, 0, 0}};
        assert_ok(mote_instance_emit(instance, NULL, MOTE_EMIT(.births = &birth, .count = 1)));
        advance(world, 1, DT);
        set_form(instance, effect, forms[3]);
        photograph(world, NULL);
        const double area = MOTE_PI / 4 * (1 - 0.5 + 0.3 * 0.25);
        assert_near(light_within(-30, -10, 20).x, 16 * area, 1);
        assert_near(light_within(-10, -10, 20).x, i > 0 ? 100 * area : 0, 3);
    }
    assert_rgb(23, 0, 255, 255, 255);
    assert_rgb(20, 5, 0, 0, 0);
    if (*state) {
        const mote_shader shader = mote_shader_create_from(
            test_gpu(),
            MOTE_SHADER(.parts = MOTE_PARTS(mote_particles_part(),
                                            MOTE_FILE(SOURCE_DIR "/tests/world/reader.wgsl"))));
        const mote_compute_pass pass = mote_compute_pass_begin(test_gpu(), NULL);
        assert_ok(mote_instance_bind(instance, "e", shader, NULL));
        assert_ok(mote_compute_pass_finish(
            pass, mote_dispatch(pass, shader, MOTE_DISPATCH(.items = 32))));
        float seen[3][8];
        assert_ok(mote_buffer_read_wait(mote_shader_buffer(shader, "seen"), 0, seen, sizeof seen));
        for (int i = 0; i < 3; i++) {
            assert_near(seen[i][4], forms[i][0][0], 1e-6);
            assert_near(seen[i][5], forms[i][2][0], 1e-6);
        }
        mote_shader_destroy(shader);
    } else {
        const mote_camera_matrices camera = flat_camera();
        mote_vertices out;
        assert_ok(mote_world_vertices(
            world, MOTE_VERTICES(.camera = &camera, .width = SIDE, .height = SIDE), &out));
        const float widths[] = {4, 10, 20};
        for (size_t i = 0; i < 3; i++) {
            const mote_vertex *quad = out.vertices + 4 * i;
            assert_near(fabsf(quad[2].position.x - quad[0].position.x), widths[i],
                        0.05 * widths[i]);
        }
    }
    mote_world_destroy(world);
}

TEST(nothing_is_stored_for_a_change_that_no_particle_lives_through) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of("{'name': 'e', 'rate': 0, 'life': 0.1}");
    const mote_instance handle = play(world, effect, MOTE_PLAY(.keep = true));
    mt_instance *instance = NULL;
    assert_ok(mt_instance_find(handle, &instance));
    for (int i = 0; i < 3; i++) {
        assert_false(instance->emitters->formed);
        set_form(handle, effect, i % 2 ? second : first);
        assert_ok(mote_instance_emit(handle, NULL, MOTE_EMIT(.count = 1)));
        advance(world, i == 0 ? 9 : 1, DT);
    }
    assert_true(instance->emitters->formed);
    mote_world_destroy(world);
}

TEST(a_saved_emitter_keeps_them) {
    const mote_emitter emitter = mote_emitter_create(NULL), copy = mote_emitter_create(NULL);
    for (int i = 1; i < 4; i++) {
        assert_ok(mote_emitter_set(emitter, "size", MOTE_FLOATS(i)));
        assert_ok(mote_emitter_step(emitter, 0.01));
    }
    static char bytes[16384];
    assert_ok(mote_emitter_save(emitter, bytes, sizeof bytes));
    assert_ok(mote_emitter_restore(copy, bytes, sizeof bytes));
    mote_particle particles[4];
    size_t count = 0;
    assert_ok(mote_emitter_read(copy, particles, 4, &count));
    assert_int_equal(count, 3);
    for (size_t i = 0; i < count; i++) {
        assert_near(particles[i].size, particles[i].id + 1, 0);
    }
    mote_emitter_destroy(emitter);
    mote_emitter_destroy(copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(each_is_as_if_its_settings_had_never_changed),
        ON_BOTH(a_child_sees_what_its_parent_was_born_with),
        ON_BOTH(they_are_drawn_and_read_by_shaders_so),
        ON_BOTH(nothing_is_stored_for_a_change_that_no_particle_lives_through),
        cmocka_unit_test(a_saved_emitter_keeps_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
