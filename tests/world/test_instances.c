// What an instance does, on both processors, against paths that are worked out by hand.
#include "rig.h"

#define ONE "'rate': 0, 'bursts': [[0, 1, 0, 0]]"
#define QUARTER_TURN mote_quat_about((mote_vec3){0, 0, 1}, MOTE_PI / 2)

// Rate, bursts, fields, a collider, trails and a child for each trigger.
static mote_effect busy_effect(void) {
    return effect_of(
        "{'name': 'a', 'rate': 300, 'bursts': [[0, 40, 0, 0]], 'position': [0, 1, 0], 'spread': 2,"
        " 'speed': [1, 4], 'life': [0.2, 0.6], 'gravity': [0, -9, 0], 'trail_points': 3,"
        " 'fields': [{'type': 'turbulence', 'scroll': [0, 1, 0]}, {'type': 'drag'}],"
        " 'colliders': [{}], 'children': ["
        "  {'name': 'b', 'life': 0.2, 'trigger': {'on': 'death', 'count': 2}},"
        "  {'name': 'c', 'life': 0.2, 'trigger': {'on': 'collision'}},"
        "  {'name': 'd', 'life': 0.05, 'trigger': {'on': 'step'}}]}");
}

TEST(a_transform_carries_shape_speed_fields_colliders_children_and_sizes) {
    const mote_world world = world_on(state, NULL);
    // It flies up from y = 1, pushed along x, and is killed by a ceiling at y = 3, after a second.
    const mote_effect effect = effect_of(
        "{'name': 'a', " ONE ", 'position': [0, 1, 0], 'speed': 2, 'size': 0.5, 'life': 9,"
        " 'fields': [{'type': 'uniform', 'acceleration': [4, 0, 0]}],"
        " 'colliders': [{'center': [0, 3, 0], 'normal': [0, -1, 0], 'kill': true}],"
        " 'children': [{'name': 'b', 'direction': [0, 0, 1], 'size': 2}]}");
    const mote_instance turned = play(
        world, effect, MOTE_PLAY(.position = {10, 20, 30}, .rotation = QUARTER_TURN, .scale = 3));
    const mote_transform odd = {{-1, 0, 0}, {0, 2, 0}, {0, 0, 5}, {0, 0, 7}};
    const mote_instance stretched = play(world, effect, MOTE_PLAY(.transform = &odd));
    advance(world, 30, DT);
    assert_at(the_particle(turned, "a").position, 10 - 3 * 2, 20 + 3 * 0.5, 30, 1e-3);
    assert_at(the_particle(turned, "a").velocity, -3 * 2, 3 * 2, 0, 1e-3);
    assert_near(the_particle(turned, "a").size, 1.5, 1e-5);
    assert_at(the_particle(stretched, "a").position, -0.5, 4, 7, 1e-3);
    advance(world, 60, DT);
    assert_int_equal(count_in(turned, "a"), 0);
    assert_at(the_particle(turned, "b").position, 10 - 3 * 3, 20 + 3 * 2, 30 + 3 * 0.5, 1e-2);
    assert_near(the_particle(turned, "b").size, 6, 1e-5);
    assert_at(the_particle(stretched, "b").position, -2, 6, 7 + 5 * 0.5, 1e-2);
    mote_world_destroy(world);
}

TEST(gravity_points_down_unless_the_particles_are_local) {
    const mote_effect effect =
        effect_of("{'name': 'a', " ONE ", 'speed': 0, 'gravity': [0, -2, 0]},"
                  "{'name': 'b', " ONE ", 'speed': 0, 'gravity': [0, -2, 0], 'space': 'local'},"
                  "{'name': 'c', " ONE ", 'speed': 1}");
    mote_world world = world_on(state, NULL);
    mote_instance it = play(world, effect, MOTE_PLAY(.rotation = QUARTER_TURN, .scale = 2));
    advance(world, 60, DT);
    assert_at(the_particle(it, "a").position, 0, -2, 0, 1e-4);
    assert_at(the_particle(it, "b").position, 2, 0, 0, 1e-4);
    mote_world_destroy(world);

    const mote_vec3 ups[] = {{0, 0, 5}, {0, -1, 0}};
    for (size_t i = 0; i < MOTE_COUNT_OF(ups); i++) {
        world = world_on(state, MOTE_WORLD(.up = ups[i]));
        it = play(world, effect, MOTE_PLAY(.position = {1, 2, 3}));
        advance(world, 60, DT);
        assert_at(the_particle(it, "a").position, 1, i ? 3 : 2, i ? 3 : 2, 1e-4);
        assert_at(the_particle(it, "c").position, 1, i ? 1 : 2, i ? 3 : 4, 1e-4);
        mote_world_destroy(world);
    }
}

TEST(a_move_leaves_an_even_line_and_a_teleport_none) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect =
        effect_of("{'name': 'line', 'rate': 600, 'speed': 0, 'life': 9},"
                  "{'name': 'local', " ONE ", 'speed': 0, 'position': [1, 0, 0], 'space': 'local'},"
                  "{'name': 'thrown', 'rate': 60, 'speed': 0, 'inherit_velocity': 0.5}");
    const mote_instance it = play(world, effect, MOTE_PLAY(.position = {-50}));
    assert_ok(mote_instance_move(it, mote_transform_at((mote_vec3){0}))); // before it has begun
    advance(world, 1, 0);
    // At 60 units a second, in steps of which some are cut into pieces; and it turns and grows.
    double time = 0;
    for (int i = 1; i <= 6; i++) {
        const double dt = i * DT;
        time += dt;
        assert_ok(mote_instance_move(it, mote_transform_2d((mote_vec2){60 * time, 0}, i, i)));
        advance(world, 1, dt);
    }
    size_t count = 0;
    const mote_particle *line = particles_in(it, "line", 0, &count);
    assert_int_equal(count, 210);
    for (size_t i = 0; i < count; i++) {
        assert_at(line[i].position, 0.1 * (i + 1), 0, 0, 1e-3);
    }
    assert_near(line[0].size, 0.1, 1e-5); // those that stay behind keep their size
    assert_near(line[10].size, 0.2, 1e-5);
    assert_near(line[209].size, 0.6, 1e-5);
    assert_at(the_particle(it, "local").position, 21 + 6 * cos(6), 6 * sin(6), 0, 1e-4);
    assert_at(particles_in(it, "thrown", 0, &count)[7].velocity, 30, 0, 0, 1e-2);

    assert_ok(mote_instance_teleport(it, mote_transform_at((mote_vec3){0, 500, 0})));
    advance(world, 1, DT);
    line = particles_in(it, "line", 0, &count);
    assert_at(line[209].position, 21, 0, 0, 1e-3);
    assert_at(line[210].position, 0, 500, 0, 1e-3);
    assert_at(particles_in(it, "thrown", 0, &count)[21].velocity, 0, 0, 0, 1e-6);

    assert_ok(mote_instance_move(it, mote_transform_at((mote_vec3){0, 501, 0})));
    assert_ok(mote_instance_stop(it));
    advance(world, 3, DT);
    assert_at(particles_in(it, "line", 0, &count)[229].position, 0, 501, 0, 1e-3);
    assert_int_equal(count, 230);
    mote_world_destroy(world);
}

TEST(a_moving_instance_sweeps_its_colliders) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect =
        effect_of("{" ONE ", 'speed': 0, 'position': [5, 0, 0],"
                  " 'colliders': [{'shape': 'box', 'size': [0.1, 9, 9], 'bounce': 1}]}");
    const mote_instance it = play(world, effect, NULL);
    advance(world, 1, DT);
    assert_ok(mote_instance_move(it, mote_transform_at((mote_vec3){10, 0, 0})));
    advance(world, 1, DT);
    assert_at(the_particle(it, NULL).velocity, 1200, 0, 0, 0.1);
    mote_world_destroy(world);
}

static void assert_same_bits(mote_instance first, mote_instance second, size_t least) {
    for (char name[] = "a"; name[0] <= 'd'; name[0]++) {
        size_t count = 0, other_count = 0;
        const mote_particle *one = particles_in(first, name, 0, &count);
        const mote_particle *other = particles_in(second, name, 1, &other_count);
        assert_true(count >= least);
        assert_int_equal(count, other_count);
        assert_memory_equal(one, other, count * sizeof *one);
    }
}

TEST(an_instance_does_not_depend_on_what_else_plays) {
    const mote_world quiet = world_on(state, NULL), crowded = world_on(state, NULL);
    const mote_effect effects[] = {busy_effect(), effect_of("{'rate': 2000, 'life': 0.1}")};
    mote_instance others[40] = {0}, watched = {0};
    const mote_play_desc *how = MOTE_PLAY(.position = {1, 2, 3}, .seed = 7);
    const mote_instance alone = play(quiet, effects[0], how);
    uint32_t seed = 1;
    for (int step = -10; step < 40; step++) {
        for (int i = 0; i < 3; i++) {
            mote_instance *other = &others[(size_t)chance(&seed, 0, 40)];
            assert_ok(mote_instance_emit(*other, NULL, MOTE_EMIT(.count = 300)));
            other = &others[(size_t)chance(&seed, 0, 40)];
            assert_ok(mote_instance_kill(*other));
            *other = play(crowded, effects[seed % 2], MOTE_PLAY(.seed = seed, .speed = 1 + i));
        }
        watched = step == 0 ? play(crowded, effects[0], how) : watched;
        if (step == 20) { // it outgrows its pages, and is moved
            assert_ok(mote_instance_emit(alone, "a", MOTE_EMIT(.count = 900)));
            assert_ok(mote_instance_emit(watched, "a", MOTE_EMIT(.count = 900)));
        }
        advance(crowded, 1, DT);
        advance(quiet, step >= 0, DT);
    }
    assert_same_bits(alone, watched, 5);
    assert_int_equal(count_in(alone, "a") > 600, true);
    mote_world_destroy(quiet);
    mote_world_destroy(crowded);
}

TEST(both_processors_agree_and_drop_nothing) {
    void *on_cpu = NULL, *on_gpu = "GPU";
    const mote_world worlds[] = {world_on(&on_cpu, NULL), world_on(&on_gpu, NULL)};
    mote_instance both[2];
    for (int i = 0; i < 2; i++) {
        both[i] = play(worlds[i], busy_effect(), MOTE_PLAY(.seed = 3, .rotation = {0.1f, 0, 0, 1}));
        mote_world_count(worlds[i]);
        for (int step = 0; step < 30; step++) {
            assert_ok(
                mote_instance_move(both[i], mote_transform_2d((mote_vec2){step * 0.02f}, 0, 1)));
            advance(worlds[i], 1, step % 10 ? DT : 0.1);
            assert_ok(mote_renderer_wait(test_gpu()));
        }
        assert_int_equal(mote_world_count(worlds[i]).dropped, 0);
    }
    assert_int_equal(mote_world_count(worlds[0]).alive, mote_world_count(worlds[1]).alive);
    for (char name[] = "a"; name[0] <= 'd'; name[0]++) {
        size_t count = 0, other_count = 0;
        const mote_particle *one = particles_in(both[0], name, 0, &count);
        const mote_particle *other = particles_in(both[1], name, 1, &other_count);
        assert_int_equal(count, other_count);
        assert_true(count > 0);
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(one[i].id, other[i].id);
            check_at(one[i].position, other[i].position, 2e-3, __FILE__, __LINE__);
        }
    }
    mote_world_destroy(worlds[0]);
    mote_world_destroy(worlds[1]);
}

TEST(a_stall_drops_nothing) {
    const mote_world world = world_on(state, NULL);
    const mote_instance it = play(
        world,
        effect_of(
            "{'name': 'a', 'rate': 1000, 'life': 0.1, 'children': [{'name': 'b', 'life': 20}]}"),
        NULL);
    advance(world, 1, DT);
    advance(world, 1, 100);
    assert_near(count_in(it, "a"), 100, 1);
    assert_near(count_in(it, "b"), 20000, 2);
    mote_world_destroy(world);
}

TEST(seed_speed_tint_and_pause) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect =
        effect_of("{" ONE ", 'spread': 3, 'life': 9, 'colors': ['#ff8000']}");
    const mote_instance first = play(world, effect, MOTE_PLAY(.seed = 1));
    const mote_instance second = play(world, effect, MOTE_PLAY(.seed = 2));
    const mote_instance fast =
        play(world, effect, MOTE_PLAY(.seed = 1, .speed = 3, .tint = {2, 0.5f, 1, 0.25f}));
    advance(world, 60, DT);
    const mote_vec3 at = the_particle(first, NULL).position;
    assert_true(fabsf(the_particle(second, NULL).position.x - at.x) > 0.01);
    const mote_particle tinted = the_particle(fast, NULL);
    assert_at(tinted.position, 3 * at.x, 3 * at.y, 3 * at.z, 1e-4);
    assert_at(((mote_vec3){tinted.color.r, tinted.color.g, tinted.color.a}), 2, 0.25, 0.25, 0.01);

    assert_ok(mote_instance_set_paused(first, true));
    assert_ok(mote_instance_set_speed(fast, 0.5f));
    advance(world, 60, DT);
    assert_near(the_particle(first, NULL).age, 1, 1e-4);
    assert_near(the_particle(fast, NULL).age, 3.5, 1e-4);
    assert_ok(mote_instance_set_paused(first, false));
    advance(world, 30, DT);
    assert_near(the_particle(first, NULL).age, 1.5, 1e-4);
    mote_world_destroy(world);
}

TEST(births_keep_to_start_and_duration_at_any_step) {
    const mote_effect effect = effect_of(
        "{'name': 'rate', 'rate': 100, 'start': 0.505, 'duration': 0.3, 'life': 9},"
        "{'name': 'bursts', 'rate': 0, 'bursts': [[0, 3, 0.25, 0]], 'start': 0.5, 'duration': 0.5,"
        " 'life': 9, 'prewarm': 1},"
        "{'name': 'warm', 'rate': 100, 'duration': 0.7, 'life': 9, 'prewarm': 1}");
    for (int steps = 1; steps < 400; steps = steps * 4 + 3) {
        const mote_world world = world_on(state, NULL);
        const mote_instance it = play(world, effect, NULL);
        advance(world, steps, 2.0 / steps);
        size_t count = 0;
        const mote_particle *born = particles_in(it, "rate", 0, &count);
        assert_int_equal(count, 30);
        assert_near(born[0].age, 2 - 0.515, 1e-4);
        assert_near(born[29].age, 2 - 0.805, 1e-4);
        born = particles_in(it, "bursts", 0, &count);
        assert_int_equal(count, 6);
        assert_near(born[0].age, 1.5, 1e-4);
        assert_near(born[5].age, 1.25, 1e-4);
        assert_int_equal(count_in(it, "warm"), 170);
        mote_world_destroy(world);
    }
}

// The number of steps until it is done.
static int steps_left(mote_world world, mote_instance instance) {
    int steps = 0;
    for (; steps < 300 && !mote_instance_is_done(instance); steps++) {
        advance(world, 1, DT);
    }
    return steps;
}

TEST(an_instance_is_done_after_its_last_particle_and_frees_itself) {
    const mote_world world = world_on(state, NULL);
    const mote_effect late =
        effect_of("{" ONE ", 'start': 0.5, 'life': 0.5, 'children': [{'life': 0.5}]}");
    const mote_effect endless = effect_of("{'name': 'a', 'life': 0.5}");
    assert_uint_in_range(steps_left(world, play(world, late, NULL)), 90, 96);
    assert_int_equal(mote_world_count(world).instances, 0);

    mote_instance it = play(world, endless, NULL);
    assert_int_equal(steps_left(world, it), 300);
    // Turned down to nothing, it waits to be turned up again.
    assert_ok(mote_instance_set(it, mote_effect_find(endless, "a.rate"), MOTE_FLOATS(0)));
    assert_int_equal(steps_left(world, it), 300);
    assert_ok(mote_instance_set(it, mote_effect_find(endless, "a.rate"), MOTE_FLOATS(60)));
    advance(world, 10, DT);
    assert_ok(mote_instance_stop(it));
    advance(world, 10, DT);
    assert_int_equal(count_in(it, NULL), 10);
    assert_uint_in_range(steps_left(world, it), 20, 23);

    it = play(world, late, MOTE_PLAY(.keep = true));
    assert_int_equal(steps_left(world, it), 300);
    assert_ok(mote_instance_stop(it));
    assert_int_equal(steps_left(world, it), 1);
    mote_world_destroy(world);
}

TEST(overrides_change_one_instance) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect =
        effect_of("{'name': 'a', 'rate': 60, 'speed': 0, 'fields': [{'type': 'uniform', "
                  "'acceleration': [2, 0, 0]}],"
                  " 'children': [{'name': 'b', 'trigger': {'on': 'step'}, 'life': 9}]}");
    const mote_effect_slot rate = mote_effect_find(effect, "a.rate");
    const mote_override changes[] = {
        {rate, MOTE_FLOATS(600)},
        {mote_effect_find(effect, "a.uniform_strength"), MOTE_FLOATS(-3)}};
    const mote_instance plain = play(world, effect, NULL), later = play(world, effect, NULL);
    const mote_instance changed =
        play(world, effect, MOTE_PLAY(.overrides = changes, .override_count = 2));
    advance(world, 15, DT);
    assert_ok(mote_instance_set(later, rate, MOTE_FLOATS(6000)));
    advance(world, 15, DT);
    assert_int_equal(count_in(plain, "a"), 30);
    assert_int_equal(count_in(changed, "a"), 300);
    assert_int_equal(count_in(later, "a"), 15 + 1500);
    assert_int_equal(count_in(later, "b"), 15 * 16 / 2 + 15 * 15 + 100 * 15 * 16 / 2);
    size_t count = 0;
    const mote_particle first = particles_in(changed, "a", 0, &count)[0];
    assert_near(first.velocity.x, -6 * first.age, 1e-4);

    assert_fails(mote_instance_set(plain, rate, MOTE_FLOATS(-1)), MOTE_ERROR_ARGUMENT, "rate");
    assert_fails(mote_instance_set(plain, mote_effect_find(effect, "a.prewarm"), MOTE_FLOATS(1)),
                 MOTE_ERROR_STATE, "'prewarm'");
    assert_fails(mote_instance_set(plain, mote_effect_find(effect, "background"), MOTE_FLOATS(1)),
                 MOTE_ERROR_STATE, "only a scene");
    assert_fails(mote_instance_set(plain, mote_effect_find(effect, "a.rat"), MOTE_FLOATS(1)),
                 MOTE_ERROR_NOT_FOUND, "'a.rate'");
    assert_fails(
        mote_instance_set(plain, mote_effect_find(busy_effect(), "a.rate"), MOTE_FLOATS(1)),
        MOTE_ERROR_ARGUMENT, "does not play");
    mote_world_destroy(world);
}

TEST(a_list_gives_each_birth_its_place_velocity_color_and_size) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect =
        effect_of("{'name': 'x', 'rate': 0}, {'name': 'a', " ONE
                  ", 'shape': 'sphere', 'hollow': true, 'speed': 0,"
                  " 'position': [9, 9, 9], 'size': 0.25, 'colors': ['blue']}");
    const mote_instance it =
        play(world, effect, MOTE_PLAY(.position = {5, 0, 0}, .rotation = QUARTER_TURN, .scale = 2));
    advance(world, 1, DT);
    static mote_birth births[3000];
    uint32_t seed = 0;
    for (size_t i = 0; i < MOTE_COUNT_OF(births); i++) {
        births[i] = (mote_birth){chance_vec3(&seed, 50),
                                 chance_vec3(&seed, 5),
                                 {(float)(i % 2), 0, 0, (float)(i % 2)},
                                 (float)(i % 3)};
    }
    assert_ok(mote_instance_emit(it, "a", MOTE_EMIT(.births = births, .count = 3000)));
    assert_ok(mote_instance_emit(
        it, "a", MOTE_EMIT(.births = births, .count = 2, .each = 50, .scatter = true)));
    advance(world, 30, DT);
    size_t count = 0;
    const mote_particle *born = particles_in(it, "a", 0, &count);
    assert_int_equal(count, 3101);
    assert_near(born++->size, 0.5, 1e-6);
    for (size_t i = 0; i < 3100; i++) {
        const mote_birth given = births[i < 3000 ? i : (i - 3000) / 50];
        const mote_vec3 at = born[i].position, from = given.position, v = given.velocity;
        const double off =
            hypot(hypot(at.x - from.x - v.x / 2, at.y - from.y - v.y / 2), at.z - from.z - v.z / 2);
        assert_near(off, i < 3000 ? 0 : 2, 1e-3);
        assert_near(born[i].size, given.size > 0 ? given.size : 0.5, 1e-5);
        assert_near(born[i].color.r, given.color.r, 0);
        assert_near(born[i].color.b, 1 - given.color.r, 0);
    }
    births[7].velocity.y = NAN;
    assert_fails(mote_instance_emit(it, "a", MOTE_EMIT(.births = births, .count = 9)),
                 MOTE_ERROR_ARGUMENT, "Birth 7");
    assert_fails(mote_instance_emit(it, "aa", NULL), MOTE_ERROR_NOT_FOUND, "Did you mean 'a'");
    mote_world_destroy(world);
}

TEST(planar_births_are_even_and_stay_in_their_plane) {
    const mote_world world = world_on(state, NULL);
#define FLAT "'planar': true, 'rate': 0, 'bursts': [[0, 4000, 0, 0]]"
    const mote_effect effect = effect_of(
        "{'name': 'fan', " FLAT ", 'spread': 1, 'direction': [1, 0, 0.5]},"
        "{'name': 'disc', " FLAT
        ", 'shape': 'sphere', 'radius': 2, 'fields': [{'type': 'turbulence'}]},"
        "{'name': 'frame', " FLAT ", 'shape': 'box', 'extent': [6, 2, 4], 'hollow': true},"
        "{'name': 'triangle', " FLAT ", 'shape': 'cone', 'height': 2}");
    const mote_instance it = play(world, effect, NULL);
    advance(world, 1, 0);
    size_t count = 0, halves[4] = {0};
    const char *const names[] = {"fan", "disc", "frame", "triangle"};
    for (size_t shape = 0; shape < 4; shape++) {
        const mote_particle *born = particles_in(it, names[shape], 0, &count);
        for (size_t i = 0; i < count; i++) {
            const mote_vec3 p = born[i].position, v = born[i].velocity;
            const double past[] = {fabsf(atan2f(v.y, v.x)) - 1, hypotf(p.x, p.y) - 2,
                                   fabsf(fmaxf(fabsf(p.x) - 3, fabsf(p.y) - 1)),
                                   fabsf(p.x) - p.y / 2};
            const bool inner[] = {past[0] < -0.5, past[1] < sqrt(2) - 2, fabsf(p.x) < 2,
                                  p.y < sqrt(2)};
            assert_true(past[shape] < 1e-4 && p.z == 0 && v.z == 0);
            assert_near(hypotf(v.x, v.y), 1, 1e-4);
            halves[shape] += inner[shape];
        }
        assert_uint_in_range(halves[shape], 1880, 2120);
    }
    advance(world, 30, DT);
    const mote_particle *moved = particles_in(it, "disc", 0, &count);
    double sideways = 0;
    for (size_t i = 0; i < count; i++) {
        assert_true(moved[i].position.z == 0);
        sideways += fabsf(moved[i].velocity.x) / 4000;
    }
    assert_true(sideways > 0.05);
    mote_world_destroy(world);
}

TEST(seeded_effects_stay_in_their_bounds) {
    const mote_world world = world_on(state, NULL);
    uint32_t seed = 11;
    static const char *const fields[] = {"drag", "turbulence", "radial", "vortex", "wind"};
    for (int trial = 0; trial < 10; trial++) {
        const mote_effect effect = effect_of(
            "{'name': 'a', 'rate': 200, 'shape': 'box', 'spread': 3, 'speed': %g, 'life': 0.4,"
            " 'gravity': [0, %g, 0], 'inherit_velocity': %d, 'position': [2, 0, 0], 'size': 0,"
            " 'space': '%s', 'fields': [{'type': '%s', 'strength': %g}], 'children': ["
            "  {'name': 'b', 'life': 0.2, 'spread': 3, 'inherit_velocity': 1, 'size': 0}]}",
            chance(&seed, 0, 9), chance(&seed, -30, 0), trial % 2, trial % 3 ? "world" : "local",
            fields[trial % 5], chance(&seed, 0, 9));
        const mote_instance it = play(world, effect, MOTE_PLAY(.scale = chance(&seed, 0.2, 3)));
        mote_vec3 place = {0};
        float widest = 0;
        for (int step = 0; step < 40; step++) {
            place.x += step > 8 && step < 20 ? 3 : 0;
            const mote_vec3 scale = {1, 2, 0.5f};
            assert_ok(step < 8
                          ? MOTE_OK
                          : mote_instance_move(it, mote_transform_of(place, QUARTER_TURN, scale)));
            advance(world, 1, 0.05);
            const mote_bounds bounds = mote_instance_bounds(it);
            widest = fmaxf(widest, bounds.radius);
            for (char name[] = "a"; step % 4 == 0 && name[0] <= 'b'; name[0]++) {
                size_t count = 0;
                const mote_particle *all = particles_in(it, name, 0, &count);
                for (size_t i = 0; i < count; i++) {
                    const mote_vec3 p = all[i].position, c = bounds.center;
                    assert_true(hypotf(hypotf(p.x - c.x, p.y - c.y), p.z - c.z) <= bounds.radius);
                }
            }
        }
        advance(world, 10, 0.05);
        assert_true(mote_instance_bounds(it).radius < widest); // its path is forgotten
        assert_ok(mote_instance_kill(it));
    }
    mote_world_destroy(world);
}

TEST(a_large_emitter_and_its_small_children_play_side_by_side) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of(
        "{'name': 'a', 'rate': 0, 'bursts': [[0, 40000, 0, 0]], 'life': [0.01, 4], 'children': ["
        " {'name': 'b', 'capacity': 5000, 'speed': 0, 'life': 9, 'look': {'blend': 'alpha'}}]}");
    for (int round = 0; round < 2; round++) {
        const mote_instance both[] = {play(world, effect, MOTE_PLAY(.seed = 1)),
                                      play(world, effect, MOTE_PLAY(.position = {7, 0, 0}))};
        advance(world, 6, DT);
        for (int i = 0; i < 2; i++) {
            size_t count = 0;
            const mote_particle *children = particles_in(both[i], "b", 1, &count);
            assert_uint_in_range(count, 800, 1000);
            assert_int_equal(count + count_in(both[i], "a"), 40000);
            for (size_t k = 0; k < count; k++) {
                assert_at(children[k].position, 7 * i, 0.1 - children[k].age, 0, 1e-4);
            }
        }
        assert_ok(mote_world_clear(world));
    }
    mote_world_destroy(world);
}

// Does one seeded thing to an instance, or in its place plays another.
static void meddle(mote_world world, mote_instance *instance, const mote_effect effects[2],
                   uint32_t seed) {
    const mote_birth birth = {chance_vec3(&seed, 3), .size = (float)(seed % 2)};
    const mote_transform place = mote_transform_2d((mote_vec2){birth.position.x, birth.position.y},
                                                   birth.position.z, chance(&seed, 0.5, 2));
    switch ((int)chance(&seed, 0, 8)) {
    case 0:
        assert_ok(mote_instance_kill(*instance));
        *instance = play(world, effects[seed % 2],
                         MOTE_PLAY(.transform = &place, .seed = seed, .keep = true));
        break;
    case 1:
        assert_ok(mote_instance_emit(
            *instance, "a",
            MOTE_EMIT(.births = &birth, .count = 1, .each = seed % 500 + 1, .scatter = true)));
        break;
    case 2:
        assert_ok(mote_instance_set_paused(*instance, seed % 3 == 0));
        break;
    case 3:
        assert_ok(mote_instance_set_speed(*instance, chance(&seed, 0.2, 5)));
        break;
    case 4:
        assert_ok(mote_instance_teleport(*instance, place));
        break;
    default:
        assert_ok(mote_instance_move(*instance, place));
    }
}

TEST(seeded_games_go_the_same_way_on_both_processors) {
    void *on_cpu = NULL, *on_gpu = "GPU";
    const mote_world worlds[] = {world_on(&on_cpu, NULL), world_on(&on_gpu, NULL)};
    const mote_effect effects[] = {
        effect_of("{'name': 'a', 'rate': 90, 'life': [0.1, 0.3], 'spread': 3, 'trail_points': 2, "
                  "'prewarm': 0.05,"
                  " 'children': [{'name': 'b', 'life': 0.2, 'trigger': {'count': 2}}]}"),
        effect_of("{'name': 'a', 'rate': 0, 'bursts': [[0, 50, 0.7, 0]], 'life': [0.1, 0.2], "
                  "'space': 'local'},"
                  "{'name': 'b', 'rate': 400, 'life': [0, 0.3], 'gravity': [0, -3, 0]}")};
    mote_instance instances[2][12] = {0};
    size_t compared = 0;
    for (uint32_t step = 0, seed = 0; step < 150; step++) {
        for (int k = 0; k < 4; k++, seed += 16) {
            const size_t which = mote_mix(seed) % 12;
            meddle(worlds[0], &instances[0][which], effects, seed);
            meddle(worlds[1], &instances[1][which], effects, seed);
        }
        const double dt = step % 40 == 39 ? 1.5 : chance(&seed, 0, 0.04);
        advance(worlds[0], 1, dt);
        advance(worlds[1], 1, dt);
        size_t count = 0, other_count = 0;
        const char *name = step / 12 % 2 ? "a" : "b";
        const mote_particle *one = particles_in(instances[0][step % 12], name, 0, &count);
        const mote_particle *other = particles_in(instances[1][step % 12], name, 1, &other_count);
        assert_int_equal(count, other_count);
        for (size_t i = 0; i < count; i++, compared++) {
            assert_int_equal(one[i].id, other[i].id);
            assert_near(one[i].size, other[i].size, 1e-4);
            check_at(one[i].position, other[i].position, 1e-3, __FILE__, __LINE__);
        }
    }
    assert_true(compared > 3000);
    mote_world_destroy(worlds[0]);
    mote_world_destroy(worlds[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_transform_carries_shape_speed_fields_colliders_children_and_sizes),
        ON_BOTH(gravity_points_down_unless_the_particles_are_local),
        ON_BOTH(a_move_leaves_an_even_line_and_a_teleport_none),
        ON_BOTH(a_moving_instance_sweeps_its_colliders),
        ON_BOTH(an_instance_does_not_depend_on_what_else_plays),
        cmocka_unit_test(both_processors_agree_and_drop_nothing),
        ON_BOTH(a_stall_drops_nothing),
        ON_BOTH(seed_speed_tint_and_pause),
        ON_BOTH(births_keep_to_start_and_duration_at_any_step),
        ON_BOTH(an_instance_is_done_after_its_last_particle_and_frees_itself),
        ON_BOTH(overrides_change_one_instance),
        ON_BOTH(a_list_gives_each_birth_its_place_velocity_color_and_size),
        ON_BOTH(planar_births_are_even_and_stay_in_their_plane),
        cmocka_unit_test(seeded_games_go_the_same_way_on_both_processors),
        cmocka_unit_test(seeded_effects_stay_in_their_bounds),
        ON_BOTH(a_large_emitter_and_its_small_children_play_side_by_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
