// Events and counts, and what bad input does to a world.
#include "rig.h"

#define DROPS(count)                                                                               \
    "'rate': 0, 'bursts': [[0, " #count ", 0, 0]], 'speed': 0, 'gravity': [0, -8, 0]"

TEST(a_collision_and_a_death_say_where_and_how) {
    const mote_world world = world_on(state, NULL);
    // It falls 1 in half a second, bounces at 2, and dies a quarter of a second later, at its peak.
    const mote_effect effect = effect_of("{'name': 'other', " DROPS(
        5) ", 'life': 0.1},"
           "{'name': 'drop', " DROPS(
               1) ", 'position': [0, 1, 0], 'life': 0.75, 'colliders': [{}]}");
    play(world, effect, NULL);
    const mote_transform where = {{0, 0, -1}, {0, 3, 0}, {1, 0, 0}, {10, 20, 30}};
    const mote_instance it =
        play(world, effect,
             MOTE_PLAY(.transform = &where, .speed = 2, .report_collisions = true,
                       .report_deaths = true, .report_from = "drop"));
    for (int i = 0; i < 10; i++) {
        advance(world, 4, 0.011);
        assert_ok(mote_renderer_wait(test_gpu()));
    }
    mote_particle_event events[4];
    assert_true(mote_instance_is_done(it));
    assert_int_equal(events_of(world, events, 4), 2);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(events[i].kind, i ? MOTE_ON_DEATH : MOTE_ON_COLLISION);
        assert_true(events[i].instance.id == it.id && events[i].instance.row == it.row);
        assert_int_equal(events[i].emitter, 1);
        assert_int_equal(events[i].particle, 0);
        assert_int_equal(events[i].collider, -1);
        assert_at(events[i].position, 10, 20 + 3 * 0.25 * i, 30, 1e-3);
        assert_at(events[i].normal, 0, 1 - i, 0, 1e-5);
        assert_at(events[i].velocity, 0, i ? 0 : -4 * 3 * 2, 0, 1e-2);
    }
    assert_int_equal(events_of(world, events, 4), 0);
    mote_world_destroy(world);
}

TEST(every_death_is_told_once_and_in_order) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of("{'rate': 600, 'duration': 1, 'life': 0.105}");
    const mote_instance both[] = {play(world, effect, MOTE_PLAY(.report_deaths = true)),
                                  play(world, effect, MOTE_PLAY(.report_deaths = true))};
    uint32_t next[2] = {0};
    for (int frame = 0; frame < 40; frame++) {
        // As with a swap chain. Further ahead of the GPU, events wait for a later step.
        assert_ok(frame % 4 ? MOTE_OK : mote_renderer_wait(test_gpu()));
        advance(world, 1 + frame % 3, DT);
        mote_particle_event events[7];
        for (size_t count; (count = frame < 39 ? mote_world_poll_events(world, events, 7)
                                               : events_of(world, events, 7));) {
            for (size_t i = 0; i < count; i++) {
                const bool second = events[i].instance.row == both[1].row;
                // On the CPU, the deaths of one step come in the order of their slots.
                assert_uint_in_range(events[i].particle + 10, next[second] + (*state ? 10 : 0),
                                     next[second] + (*state ? 10 : 20));
                next[second]++;
            }
        }
    }
    assert_true(next[0] == 600 && next[1] == 600);
    mote_world_destroy(world);
}

TEST(a_full_queue_loses_and_counts_the_newer_events) {
    const mote_world world = world_on(state, MOTE_WORLD(.max_events = 10));
    const mote_effect effect = effect_of("{" DROPS(25) ", 'life': 0.01}");
    mote_particle_event events[64];
    play(world, effect, MOTE_PLAY(.report_deaths = true));
    advance(world, 1, DT);
    assert_int_equal(events_of(world, events, 64), 10);
    assert_int_equal(mote_world_count(world).lost_events, 15);
    // However long nobody polls, each is told or counted.
    for (int i = 0; i < 30; i++) {
        play(world, effect, MOTE_PLAY(.report_deaths = true));
        advance(world, 1, DT);
    }
    size_t told = 0;
    for (int i = 0; i < 8; i++) {
        told += events_of(world, events, 64);
        advance(world, 1, DT);
    }
    assert_true(told >= 10);
    assert_int_equal(told + mote_world_count(world).lost_events - 15, 30 * 25);
    mote_world_destroy(world);
}

TEST(live_and_dropped_counts_arrive_without_waiting) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect =
        effect_of("{" DROPS(100) ", 'capacity': 70, 'life': 0.1, 'children': ["
                                 " {'capacity': 100, 'life': 0.2, 'trigger': {'count': 2}}]}");
    assert_int_equal(mote_world_count(world).alive, 0);
    const mote_instance first = play(world, effect, NULL);
    play(world, effect, NULL);
    const struct {
        int steps;
        uint64_t alive, dropped;
    } stages[] = {{2, 70, 30}, {6, 100, 70}, {30, 0, 70}};
    for (size_t i = 0; i < MOTE_COUNT_OF(stages); i++) {
        for (int step = 0; step < stages[i].steps; step++) {
            advance(world, 1, DT);
            assert_ok(mote_renderer_wait(test_gpu()));
        }
        assert_int_equal(mote_world_count(world).alive, 2 * stages[i].alive);
        assert_int_equal(mote_world_count(world).dropped, 2 * stages[i].dropped);
        assert_int_equal(mote_instance_count(first).alive, stages[i].alive);
        assert_int_equal(mote_instance_count(first).dropped, i < 2 ? stages[i].dropped : 0);
    }
    mote_world_destroy(world);
}

TEST(a_stale_instance_is_harmless) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of("{'name': 'a', " DROPS(1) "}");
    const mote_instance stale = play(world, effect, NULL);
    assert_ok(mote_instance_kill(stale));
    const mote_instance heir = play(world, effect, NULL); // of its row
    const mote_instance ghosts[] = {stale, {0}, {world.id, 12345}};
    for (size_t i = 0; i < MOTE_COUNT_OF(ghosts); i++) {
        assert_ok(mote_instance_teleport(ghosts[i], mote_transform_at((mote_vec3){9, 9, 9})));
        assert_ok(mote_instance_set(ghosts[i], mote_effect_find(effect, "a.size"), MOTE_FLOATS(9)));
        assert_ok(mote_instance_emit(ghosts[i], NULL, MOTE_EMIT(.count = 9)));
        assert_ok(mote_instance_set_paused(ghosts[i], true));
        assert_ok(mote_instance_stop(ghosts[i]));
        assert_ok(mote_instance_kill(ghosts[i]));
        assert_true(mote_instance_is_done(ghosts[i]));
        assert_true(mote_instance_bounds(ghosts[i]).radius == 0);
    }
    advance(world, 30, DT);
    assert_at(the_particle(heir, NULL).position, 0, -1, 0, 1e-4);
    mote_world_destroy(world);
    assert_true(mote_instance_is_done(heir));
    assert_fails(mote_instance_stop(heir), MOTE_ERROR_HANDLE, "destroyed");
}

TEST(bad_transforms_and_numbers_are_refused_and_change_nothing) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of("{" DROPS(1) ", 'space': 'local'}");
    const mote_instance it = play(world, effect, MOTE_PLAY(.position = {1, 0, 0}));
    const mote_transform bad[] = {mote_transform_at((mote_vec3){0, NAN, 0}),
                                  mote_transform_2d((mote_vec2){0}, INFINITY, 1),
                                  {{1, 0, 0}, {0, 1, 0}},
                                  {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}};
    for (size_t i = 0; i < MOTE_COUNT_OF(bad); i++) {
        const char *cause = i < 2 ? "not finite" : "singular";
        assert_fails(mote_instance_move(it, bad[i]), MOTE_ERROR_ARGUMENT, cause);
        const mote_instance failed =
            mote_world_play(world, effect, MOTE_PLAY(.transform = &bad[i]));
        assert_fails(mote_instance_stop(failed), MOTE_ERROR_ARGUMENT, cause);
        assert_true(mote_instance_is_done(failed));
    }
    assert_fails(mote_instance_set_speed(it, -1), MOTE_ERROR_ARGUMENT, "speed");
    assert_fails(mote_instance_set_tint(it, (mote_color){NAN}), MOTE_ERROR_ARGUMENT, "tint");
    assert_fails(mote_world_step(world, (mote_compute_pass){0}, NAN), MOTE_ERROR_ARGUMENT, "dt");
    assert_fails(mote_check(mote_world_play(world, effect,
                                            MOTE_PLAY(.report_deaths = true, .report_from = "x"))
                                .id),
                 MOTE_ERROR_NOT_FOUND, "no emitter 'x'");
    assert_fails(
        mote_check(mote_world_play(world, effect_of("{'look': {'image': 'none.png'}}"), NULL).id),
        MOTE_ERROR_IO, "none.png");
    advance(world, 30, DT);
    assert_int_equal(mote_world_count(world).instances, 1);
    assert_at(the_particle(it, NULL).position, 1, -1, 0, 1e-4);
    mote_world_destroy(world);
}

TEST(an_effect_that_is_destroyed_plays_on_and_a_full_world_refuses) {
    const mote_world world = world_on(state, MOTE_WORLD(.max_instances = 2));
    const mote_effect effect = effect_of("{'name': 'a', " DROPS(1) ", 'life': 1}");
    const mote_instance first = play(world, effect, NULL);
    assert_ok(mote_instance_kill(play(world, effect, NULL)));
    play(world, effect, NULL);
    assert_fails(mote_check(mote_world_play(world, effect, NULL).id), MOTE_ERROR_LIMIT, "is full");
    assert_fails(mote_world_preload(world, effect, 3), MOTE_ERROR_LIMIT, "is full");
    mote_effect_destroy(effect);
    advance(world, 30, DT);
    assert_at(the_particle(first, "a").position, 0, -1, 0, 1e-4);
    advance(world, 35, DT);
    assert_int_equal(mote_world_count(world).instances, 0);
    assert_fails(mote_check(mote_world_play(world, effect, NULL).id), MOTE_ERROR_HANDLE,
                 "destroyed");
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_collision_and_a_death_say_where_and_how),
        ON_BOTH(every_death_is_told_once_and_in_order),
        ON_BOTH(a_full_queue_loses_and_counts_the_newer_events),
        ON_BOTH(live_and_dropped_counts_arrive_without_waiting),
        ON_BOTH(a_stale_instance_is_harmless),
        ON_BOTH(bad_transforms_and_numbers_are_refused_and_change_nothing),
        ON_BOTH(an_effect_that_is_destroyed_plays_on_and_a_full_world_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
