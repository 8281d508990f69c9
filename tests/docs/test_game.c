// The short pieces of docs/game.md, and what that page says of them, on both processors.
#include "support/gpu.h"

#include <mote/io.h>
#include <mote/world.h>

#define EXPLOSION SOURCE_DIR "/examples/effects/explosion.json"
#define ROCKET SOURCE_DIR "/examples/temple/rocket.json"

enum {
    MOST = 512
};

static mote_simulation simulation;

static mote_world make_world(uint32_t max_instances, uint32_t max_events) {
    return mote_world_create(test_gpu(),
                             MOTE_WORLD(.simulation = simulation, .max_instances = max_instances,
                                        .max_events = max_events));
}

static void run_for(mote_world world, double seconds) {
    for (long i = 0; i < lround(seconds * 20); i++) {
        const mote_compute_pass pass = mote_compute_pass_begin(test_gpu(), NULL);
        assert_ok(mote_compute_pass_finish(pass, mote_world_step(world, pass, 1.0 / 20)));
        assert_ok(mote_renderer_wait(test_gpu()));
    }
}

static size_t read_all(mote_instance instance, const char *emitter, mote_particle *particles) {
    size_t count = 0;
    assert_ok(mote_instance_read_wait(instance, emitter, particles, MOST, &count));
    return count;
}

TEST(an_instance_is_placed_moved_and_stopped) {
    const mote_world world = make_world(0, 0);
    const mote_effect rocket = mote_effect_load(ROCKET, NULL);
    const mote_vec3 velocity = {20, 0, 0};
    mote_vec3 position = {0, 5, 0};

    const mote_quat heading = mote_quat_between((mote_vec3){0, 1, 0}, velocity);
    const mote_instance trail = mote_world_play(
        world, rocket, MOTE_PLAY(.position = position, .rotation = heading, .scale = 2));

    run_for(world, 0.05);
    position.x = 1;
    mote_instance_move(trail, mote_transform_of(position, heading, (mote_vec3){2, 2, 2}));
    run_for(world, 0.05);

    // The file's smoke starts 0.4 below the rocket, and leaves at 2 to 3 a second.
    mote_particle smoke[MOST];
    const size_t count = read_all(trail, "trail", smoke);
    assert_uint_in_range(count, 10, 12);
    for (size_t i = 0; i < count; i++) {
        assert_near(smoke[i].position.y, 5, 0.1);
        const double born_at = fmax(0, 1 - 20 * smoke[i].age);
        assert_near(smoke[i].position.x, born_at - 2 * (0.4 + 2.5 * smoke[i].age), 0.13);
    }
    assert_ok(mote_instance_stop(trail));
    run_for(world, 0.5);
    assert_int_equal(read_all(trail, "trail", smoke), count);
    run_for(world, 1.1);
    assert_true(mote_instance_is_done(trail));
    mote_world_destroy(world);
    mote_effect_destroy(rocket);
}

TEST(an_instance_has_its_own_tint_speed_and_parameters) {
    const mote_world world = make_world(0, 0);
    const mote_effect explosion = mote_effect_load(EXPLOSION, NULL);
    const mote_instance plain = mote_world_play(world, explosion, NULL);

    const mote_override no_smoke = {mote_effect_find(explosion, "smoke.rate"), MOTE_FLOATS(0)};
    const mote_instance blast =
        mote_world_play(world, explosion,
                        MOTE_PLAY(.tint = {1, 0.5f, 0.5f, 1}, .seed = 7, .speed = 0.5f,
                                  .overrides = &no_smoke, .override_count = 1));

    run_for(world, 0.4);
    mote_particle particles[MOST];
    assert_true(read_all(plain, "smoke", particles) > 20);
    assert_int_equal(read_all(blast, "smoke", particles), 0);
    const size_t count = read_all(blast, "fire", particles);
    assert_true(count >= 16);
    for (size_t i = 0; i < count; i++) {
        assert_true(particles[i].age < 0.201 && particles[i].color.g <= 0.5f);
    }
    mote_world_destroy(world);
    mote_effect_destroy(explosion);
}

static void draw_frame(mote_world world, mote_target target) {
    const mote_compute_pass before = mote_compute_pass_begin(test_gpu(), NULL);
    assert_ok(mote_compute_pass_finish(
        before, mote_world_prepare(
                    world, before,
                    MOTE_SHOT(.target = target, .depth = mote_target_depth_texture(target)))));
    const mote_render_pass pass = mote_render_pass_begin(
        test_gpu(), MOTE_RENDER_PASS(.target = target, .read_only_depth = true));
    assert_ok(mote_render_pass_finish(pass, mote_world_draw(world, pass)));
}

static mote_status load_level(mote_world world, mote_effect explosion, mote_target target) {
    MOTE_TRY(mote_world_preload(world, explosion, 200));
    MOTE_TRY(mote_world_compile(
        world, MOTE_RENDER_PASS(.target = target, .keep = true, .read_only_depth = true),
        mote_target_depth_texture(target)));
    return MOTE_OK;
}

TEST(what_was_preloaded_plays_with_no_new_gpu_object) {
    const mote_world world = make_world(0, 0);
    const mote_effect explosion = mote_effect_load(EXPLOSION, NULL);
    const mote_target target = mote_target_create(
        test_gpu(), MOTE_TARGET(.width = 16, .height = 16, .depth = true, .samples = 4));
    assert_ok(load_level(world, explosion, target));
    const uint64_t before = mote_renderer_get_stats(test_gpu())->objects_created;
    for (uint32_t i = 1; i <= 200; i++) {
        assert_ok(mote_check(mote_world_play(world, explosion, MOTE_PLAY(.seed = i)).id));
    }
    assert_int_equal(mote_renderer_get_stats(test_gpu())->objects_created, before);
    run_for(world, 0.2);
    const uint64_t draws = mote_renderer_get_stats(test_gpu())->draws;
    draw_frame(world, target);
    assert_int_equal(mote_renderer_get_stats(test_gpu())->draws, draws + 1);
    mote_target_destroy(target);
    mote_world_destroy(world);
    mote_effect_destroy(explosion);
}

TEST(bad_input_has_the_results_in_the_table) {
    const mote_world world = make_world(1, 10);
    const mote_effect explosion = mote_effect_load(EXPLOSION, NULL);
    assert_fails(mote_check(mote_world_play(world, explosion, MOTE_PLAY(.scale = NAN)).id),
                 MOTE_ERROR_ARGUMENT, "transform");
    const mote_instance blast = mote_world_play(
        world, explosion, MOTE_PLAY(.report_deaths = true, .report_from = "sparks"));
    assert_fails(mote_instance_move(blast, (mote_transform){0}), MOTE_ERROR_ARGUMENT, "transform");

    const mote_instance refused = mote_world_play(world, explosion, NULL);
    assert_fails(mote_check(refused.id), MOTE_ERROR_LIMIT, "max_instances");
    assert_true(mote_instance_is_done(refused));

    mote_effect_destroy(explosion);
    run_for(world, 0.3);
    mote_particle sparks[MOST];
    const size_t count = read_all(blast, "sparks", sparks);
    assert_uint_in_range(count, 70 + 89, 70 + 91);
    run_for(world, 3);
    assert_true(mote_instance_is_done(blast));
    assert_ok(mote_instance_move(blast, mote_transform_at((mote_vec3){1, 2, 3})));
    assert_ok(mote_instance_stop((mote_instance){0}));

    mote_particle_event events[MOST];
    const size_t polled = mote_world_poll_events(world, events, MOST);
    assert_true(polled >= 10 && polled < count);
    assert_int_equal(polled + mote_world_count(world).lost_events, count);
    mote_world_destroy(world);
    assert_int_not_equal(mote_instance_stop(blast), MOTE_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instance_is_placed_moved_and_stopped),
        cmocka_unit_test(an_instance_has_its_own_tint_speed_and_parameters),
        cmocka_unit_test(what_was_preloaded_plays_with_no_new_gpu_object),
        cmocka_unit_test(bad_input_has_the_results_in_the_table),
    };
    simulation = MOTE_SIMULATION_GPU;
    const int failures = cmocka_run_group_tests_name("GPU", tests, NULL, NULL);
    simulation = MOTE_SIMULATION_CPU;
    return failures + cmocka_run_group_tests_name("CPU", tests, NULL, NULL);
}
