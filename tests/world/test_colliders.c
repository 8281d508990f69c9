// A world's colliders, against closed forms and plain geometry, on both processors.
#include "rig.h"

#include "support/settings.h"

#define FALLING "'gravity': [0, -10, 0]"

static mote_collider collider_from(const char *text) {
    mote_collider collider = mote_collider_defaults();
    apply_settings(mote_collider_table(), &collider, text);
    return collider;
}

static mote_collider tile_at(float x, float y, float z) {
    mote_collider tile = mote_collider_defaults();
    tile.shape = MOTE_COLLIDER_BOX;
    tile.center = (mote_vec3){x, y, z};
    tile.size = (mote_vec3){1, 1, 1};
    return tile;
}

static mote_collider colliders[20000];

// One world for each processor serves all the tests, with the first `count` of `colliders`.
static mote_world level(void **state, size_t count) {
    static mote_world worlds[2];
    mote_world *world = &worlds[*state != NULL];
    *world = world->id ? *world : world_on(state, NULL);
    assert_ok(mote_world_clear(*world));
    assert_ok(mote_world_set_colliders(*world, colliders, count));
    return *world;
}

// A row of tiles along x from 0, whose tops are at y = 0.
static size_t lay_floor(size_t count) {
    for (size_t i = 0; i < count; i++) {
        colliders[i] = tile_at((float)i + 0.5f, -0.5f, 0);
    }
    return count;
}

static mote_effect dust(const char *settings) {
    return effect_of("{'rate': 0, 'life': 1000, 'capacity': 256, %s}", settings);
}

static void throw_in(mote_instance instance, mote_vec3 position, mote_vec3 velocity) {
    assert_ok(mote_instance_emit(
        instance, NULL, MOTE_EMIT(.births = &(mote_birth){position, velocity}, .count = 1)));
}

static mote_instance thrown(mote_world world, const char *settings, mote_vec3 position,
                            mote_vec3 velocity) {
    const mote_instance instance = play(world, dust(settings), MOTE_PLAY(.keep = true));
    throw_in(instance, position, velocity);
    return instance;
}

static mote_quat any_turn(uint32_t *seed) {
    const mote_vec3 axis = chance_vec3(seed, 1);
    return mote_quat_about(axis, (float)chance(seed, 0, 6));
}

// Turned and scaled; every second one mirrored, and every third stretched.
static mote_transform any_space(uint32_t *seed, int trial, mote_vec3 position) {
    const float scale = (float)chance(seed, 0.3, 3), long_side = trial % 3 == 2 ? 3 : 1;
    return mote_transform_of(position, any_turn(seed),
                             (mote_vec3){trial % 2 ? -scale : scale, scale * long_side, scale});
}

TEST(an_impact_names_its_tile_whatever_the_instances_space) {
    const mote_world world = level(state, lay_floor(3000));
    const mote_effect effect = dust("'particle_radius': 0.125");
    uint32_t seed = 1;
    for (int trial = 0; trial < 6; trial++) {
        const float x = 17.0f * (float)trial, scale = trial < 3 ? 2 : 0.5f;
        const mote_transform space =
            mote_transform_of((mote_vec3){x, 3, 1}, any_turn(&seed),
                              (mote_vec3){scale, trial % 2 ? -scale : scale, scale});
        const mote_instance it = play(
            world, effect, MOTE_PLAY(.transform = &space, .keep = true, .report_collisions = true));
        const float rest = 0.125f * scale;
        throw_in(it, (mote_vec3){x + 0.3f, rest + 0.4f, 0}, (mote_vec3){12, -4, 0});
        advance(world, 12, DT);
        assert_at(the_particle(it, NULL).position, x + 2.7f, rest + 0.2f, 0, 1e-3);
        mote_particle_event events[4];
        assert_int_equal(events_of(world, events, 4), 1);
        assert_int_equal(events[0].collider, 17 * trial + 1);
        assert_at(events[0].position, x + 1.5f, rest, 0, 1e-3);
        assert_at(events[0].normal, 0, 1, 0, 1e-5);
        assert_ok(mote_instance_kill(it));
    }
}

TEST(particles_slide_and_hop_over_seams_as_over_a_plane) {
    for (size_t i = lay_floor(2000); i-- > 0;) {
        colliders[i].bounce = 1;
    }
    const mote_world world = level(state, 2000);
    uint32_t seed = 2;
    for (int trial = 0; trial < 4; trial++) {
        const float start = trial < 2 ? 1 : 1500, rest = trial % 2 ? 0.7f : 0;
        const mote_instance it =
            play(world, dust(trial % 2 ? FALLING ", 'particle_radius': 0.7" : FALLING),
                 MOTE_PLAY(.position = {start, 0, 0}, .rotation = any_turn(&seed), .keep = true));
        // Each hop takes 0.4 s, so at these speeds every landing is within 0.004 of a seam.
        for (int i = 0; i < 200; i++) {
            throw_in(
                it,
                (mote_vec3){start + 0.5f + (float)(i - 100) * 4e-5f, rest + (i % 2 ? 0.2f : 0), 0},
                (mote_vec3){i % 2 ? 2.5f : 40, 0, 0});
        }
        advance(world, 120, DT);
        size_t count = 0;
        const mote_particle *particles = particles_in(it, NULL, 0, &count);
        assert_int_equal(count, 200);
        for (size_t i = 0; i < count; i++) {
            assert_near(particles[i].velocity.x, i % 2 ? 2.5 : 40, 0.01);
            assert_near(particles[i].position.x, start + (i % 2 ? 5.5 : 80.5), 0.02);
            assert_near(particles[i].position.y, rest + (i % 2 ? 0.2 : 0), 0.005);
        }
        assert_ok(mote_instance_kill(it));
    }
}

TEST(friction_is_the_same_on_many_tiles_as_on_one) {
    for (size_t i = 0; i < 50; i++) {
        colliders[i] = tile_at((float)i, -0.5f, 0);
        colliders[i].friction = 0.1f;
    }
    const mote_world world = level(state, 50);
    const mote_instance it = thrown(world, FALLING ", 'particle_radius': 2", (mote_vec3){5, 2, 0},
                                    (mote_vec3){30, 0, 0});
    advance(world, 180, DT);
    assert_at(the_particle(it, NULL).position, 5 + 30.0 / 60 / 0.1, 2, 0, 0.02);
}

#define MAP 24

typedef struct maze {
    bool wall[MAP][MAP], reached[MAP][MAP];
} maze;

// Through the sides of open cells only: two walls that meet at a corner are tight.
static void flood(maze *map, int x, int y) {
    int queue[MAP * MAP * 4 + 1], count = 0;
    for (queue[count++] = x * MAP + y; count > 0;) {
        const int at = queue[--count];
        if (!map->wall[at / MAP][at % MAP] && !map->reached[at / MAP][at % MAP]) {
            map->reached[at / MAP][at % MAP] = true;
            memcpy(queue + count, (int[]){at - 1, at + 1, at - MAP, at + MAP}, 4 * sizeof(int));
            count += 4;
        }
    }
}

TEST(nothing_gets_into_or_past_the_walls_of_a_maze) {
    uint32_t seed = 3;
    for (int trial = 0; trial < 18; trial++) {
        maze map = {0};
        const float far = trial % 4 == 3 ? 3000 : 0, radius = trial % 5 < 2 ? 0.05f : 0;
        size_t count = 0;
        for (int x = 0; x < MAP; x++) {
            for (int y = 0; y < MAP; y++) {
                const bool rim = x % (MAP - 1) == 0 || y % (MAP - 1) == 0;
                map.wall[x][y] = rim || (chance(&seed, 0, 1) < 0.4 && !(x == 12 && y == 12));
                colliders[count] = tile_at(far + (float)x + 0.5f, (float)y + 0.5f, 0);
                colliders[count].size.z = 4;
                colliders[count].bounce = (float)chance(&seed, 0, 1);
                colliders[count].friction = (float)chance(&seed, 0, 0.2);
                count += map.wall[x][y];
            }
        }
        colliders[count++] = collider_from("normal=0,0,1; center=0,0,-1");
        colliders[count++] =
            collider_from("shape=box; inside=true; size=1e4,1e4,3; center=0,0,-0.5");
        flood(&map, 12, 12);
        const mote_world world = level(state, count);
        const mote_vec3 middle = {far + 12.5f, 12.5f, 0};
        mote_transform space = any_space(&seed, trial, middle);
        const mote_instance it =
            play(world, dust(radius > 0 ? FALLING ", 'particle_radius': 0.05" : FALLING),
                 MOTE_PLAY(.transform = &space, .keep = true));
        for (int i = 0; i < 128; i++) {
            throw_in(it, middle, chance_vec3(&seed, pow(10, i % 5)));
        }
        for (int round = 0; round < 4; round++) {
            advance(world, 5, chance(&seed, 0.002, 0.06));
            const mote_particle *particles = particles_in(it, NULL, 0, &count);
            assert_int_equal(count, 128);
            for (size_t i = 0; i < count; i++) {
                const mote_vec3 p = {particles[i].position.x - far, particles[i].position.y,
                                     particles[i].position.z};
                assert_at(p, MAP / 2.0f, MAP / 2.0f, 0, MAP / 2.0 - 1);
                assert_near(p.z, 0, 1);
                const float clear = 0.3f * radius; // at the least scale
                assert_true(map.reached[(int)(p.x - clear)][(int)(p.y - clear)] &&
                            map.reached[(int)(p.x + clear)][(int)(p.y + clear)]);
            }
            space.position.y += (float)chance(&seed, -5, 5);
            assert_ok(mote_instance_move(it, space));
        }
    }
}

static void turn_back(double *a, double *b, double angle) {
    const double was = *a;
    *a = was * cos(angle) + *b * sin(angle);
    *b = *b * cos(angle) - was * sin(angle);
}

// Negative in the solid.
static double gap_to(const mote_collider *collider, mote_vec3 p) {
    double x = p.x - collider->center.x, y = p.y - collider->center.y, z = p.z - collider->center.z;
    turn_back(&x, &y, collider->orientation.z);
    turn_back(&z, &x, collider->orientation.y);
    turn_back(&y, &z, collider->orientation.x);
    const mote_vec3 size = collider->size;
    const double line = collider->shape == MOTE_COLLIDER_CAPSULE
                            ? fmax(collider->height / 2 - collider->radius, 0)
                            : 0;
    const double gap =
        collider->shape == MOTE_COLLIDER_BOX
            ? fmax(fabs(x) - size.x / 2, fmax(fabs(y) - size.y / 2, fabs(z) - size.z / 2))
            : hypot(hypot(x, z), fmax(fabs(y) - line, 0)) - collider->radius;
    return collider->inside ? -gap : gap;
}

TEST(nothing_ends_in_any_shape_or_leaves_any_container) {
    uint32_t seed = 4;
    for (int trial = 0; trial < 36; trial++) {
        colliders[0] = collider_from("inside=true; radius=7; height=18; size=12,13,14; bounce=0.9");
        colliders[0].shape = MOTE_COLLIDER_SPHERE + trial / 6 % 3;
        colliders[0].orientation = chance_vec3(&seed, 3);
        size_t total = 1;
        while (total < 40) {
            mote_collider *next = &colliders[total];
            *next = collider_from("radius=0.5; height=2.5; size=2,0.3,1; friction=0.05");
            next->shape = MOTE_COLLIDER_SPHERE + total % 3;
            next->center = chance_vec3(&seed, 3);
            next->orientation = chance_vec3(&seed, 3);
            total += gap_to(next, (mote_vec3){0}) > 0.1;
        }
        const mote_world world = level(state, total);
        const mote_transform space = any_space(&seed, trial, chance_vec3(&seed, 5));
        const mote_instance it =
            play(world, dust(FALLING), MOTE_PLAY(.transform = &space, .keep = true));
        for (int i = 0; i < 64; i++) {
            throw_in(it, (mote_vec3){0}, chance_vec3(&seed, pow(10, i % 4)));
        }
        for (int round = 0; round < 5; round++) {
            advance(world, 8, 1.0 / 30);
            size_t count = 0;
            const mote_particle *particles = particles_in(it, NULL, 0, &count);
            assert_int_equal(count, 64);
            for (size_t i = 0; i < count * total; i++) {
                assert_near(fmin(gap_to(&colliders[i % total], particles[i / total].position), 0),
                            0, 1e-4);
            }
        }
    }
}

TEST(a_ball_is_round_to_an_instance_that_is_stretched) {
    colliders[0] = collider_from("shape=sphere; radius=5; bounce=0");
    const mote_world world = level(state, 1);
    const mote_transform space =
        mote_transform_of((mote_vec3){0}, (mote_quat){0}, (mote_vec3){40, 40, 1});
    const mote_instance it =
        play(world, dust("'spin': 0"), MOTE_PLAY(.transform = &space, .keep = true));
    throw_in(it, (mote_vec3){6, 8, 0}, (mote_vec3){-60, -80, 0});
    advance(world, 10, DT);
    assert_at(the_particle(it, NULL).position, 3, 4, 0, 2e-3);
}

TEST(colliders_come_and_go_under_instances_that_play) {
    const mote_world world = world_on(state, NULL);
    const mote_instance it = thrown(world, FALLING, (mote_vec3){0.5f, 5, 0}, (mote_vec3){0});
    const mote_instance ghost = thrown(world, FALLING ", 'world_colliders': false",
                                       (mote_vec3){0.5f, 5, 0}, (mote_vec3){0});
    const mote_instance shelved =
        thrown(world,
               FALLING ", 'colliders': [{'shape': 'capsule', 'orientation': [0, 0, 1.5707964], "
                       "'center': [0, 2, 0], 'bounce': 0, 'friction': 0.5}]",
               (mote_vec3){0.5f, 5, 0}, (mote_vec3){0});
    advance(world, 30, DT);
    assert_ok(mote_world_set_colliders(world, colliders, lay_floor(4)));
    advance(world, 210, DT);
    assert_at(the_particle(it, NULL).position, 0.5f, 0, 0, 1e-4);
    assert_at(the_particle(ghost, NULL).position, 0.5f, 5 - 5 * 4 * 4, 0, 1e-2);
    assert_at(the_particle(shelved, NULL).position, 0.5f, 3, 0, 1e-4);
    assert_ok(mote_world_set_colliders(world, NULL, 0));
    advance(world, 60, DT);
    assert_at(the_particle(it, NULL).position, 0.5f, -5, 0, 1e-3);
    mote_world_destroy(world);
}

TEST(a_large_emitter_meets_them_too) {
    const mote_world world = world_on(state, NULL);
    const mote_instance many = play(
        world,
        effect_of("{'rate': 0, 'bursts': [[0, 40000, 0, 0]], 'life': 9, 'speed': 9, 'direction': "
                  "[0, -1, 0], 'spread': 0, 'shape': 'line', 'extent': [90, 0, 0], 'fields': "
                  "[{'type': 'drag', 'strength': 0}], 'colliders': [{'center': [0, -99, 0]}]}"),
        MOTE_PLAY(.position = {50, 0.3f, 0}));
    assert_ok(mote_world_set_colliders(world, colliders, lay_floor(100)));
    advance(world, 4, DT);
    size_t count = 0;
    const mote_particle *particles = particles_in(many, NULL, 0, &count);
    assert_int_equal(count, 40000);
    for (size_t i = 0; i < count; i++) {
        assert_near(particles[i].position.y, 0.15, 1e-3);
    }
    mote_world_destroy(world);
}

static void sink(const double position[3], const double velocity[3], double time, double out[3],
                 void *user) {
    (void)position, (void)velocity, (void)time, (void)user;
    memcpy(out, (double[]){0, -10, 0}, 3 * sizeof(double));
}

TEST(a_custom_field_meets_colliders_that_come_after_its_effect_has_gone) {
    const mote_world world = world_on(state, NULL);
    mote_field field = mote_field_custom("sink");
    field.sample = sink;
    field.wgsl = MOTE_PARTS(MOTE_TEXT(
        "sink", "fn sink(p: vec3f, v: vec3f, t: f32) -> vec3f { return vec3f(0, -10, 0); }"));
    mote_emitter_settings settings = mote_emitter_defaults();
    apply_settings(mote_emitter_table(), &settings, "rate=0; life=9");
    const mote_effect effect =
        mote_effect_create(MOTE_EFFECT(.emitters = MOTE_EMITTER(.settings = &settings,
                                                                .fields = &field, .field_count = 1),
                                       .emitter_count = 1));
    const mote_instance it = play(world, effect, NULL);
    throw_in(it, (mote_vec3){0.5f, 0.2f, 0}, (mote_vec3){0});
    mote_effect_destroy(effect);
    assert_ok(mote_world_set_colliders(world, colliders, lay_floor(1)));
    advance(world, 60, DT);
    assert_at(the_particle(it, NULL).position, 0.5f, 0, 0, 1e-4);
    mote_world_destroy(world);
}

TEST(a_moved_collider_bats_and_a_teleported_one_does_not) {
    const double steps[] = {DT, 0.25}; // the second is taken in pieces
    for (int trial = 0; trial < 4; trial++) {
        lay_floor(100);
        mote_collider *bat = &colliders[7];
        *bat = collider_from(trial % 2 ? "shape=capsule; center=-2,9,0; bounce=1"
                                       : "shape=box; center=-2,9,0; bounce=1");
        const mote_world world = level(state, 100);
        const mote_instance it =
            play(world, dust("'spin': 0"), MOTE_PLAY(.scale = 2, .speed = 1.5f, .keep = true));
        throw_in(it, (mote_vec3){0.05f, 9, 0}, (mote_vec3){0});
        const double dt = steps[trial / 2];
        for (int step = 0; step < lround(0.5 / dt); step++) {
            bat->center.x += (float)(6 * dt);
            assert_ok(mote_world_move_collider(world, 7, bat));
            advance(world, 1, dt);
        }
        assert_at(the_particle(it, NULL).position, 0.05 + 12 * (0.5 - 1.05 / 6), 9, 0, 2e-3);
        bat->center.x = 50;
        assert_ok(mote_world_teleport_collider(world, 7, bat));
        advance(world, 2, 0.5);
        const mote_vec3 p = the_particle(it, NULL).position;
        assert_at(p, 0.05 + 12 * (1.5 - 1.05 / 6), 9, 0, 1e-2);
        const mote_bounds bounds = mote_instance_bounds(it);
        assert_true(hypotf(p.x - bounds.center.x, p.y - bounds.center.y) < bounds.radius);
    }
}

TEST(tiles_can_be_taken_away_one_after_another) {
    const mote_world world = level(state, lay_floor(5000));
    const mote_instance falls = thrown(world, FALLING, (mote_vec3){2999.5f, 0, 0}, (mote_vec3){0});
    const mote_instance stays = thrown(world, FALLING, (mote_vec3){3000.5f, 0, 0}, (mote_vec3){0});
    for (size_t i = 0; i < 3000; i++) {
        if (i % 1000 == 0) {
            advance(world, 1, DT);
        }
        colliders[i].center.y = -5.5f;
        colliders[i].bounce = 0;
        assert_ok(mote_world_teleport_collider(world, i, &colliders[i]));
    }
    advance(world, 90, DT);
    assert_at(the_particle(falls, NULL).position, 2999.5f, -5, 0, 5e-3);
    assert_at(the_particle(stays, NULL).position, 3000.5f, 0, 0, 5e-3);
}

TEST(bounds_hold_what_is_lifted_out_of_the_ground) {
    const char *grounds[] = {"center=0,30,0", "shape=box; size=500,60,500",
                             "shape=sphere; inside=true; center=0,31,0"};
    for (size_t i = 0; i < MOTE_COUNT_OF(grounds); i++) {
        colliders[0] = collider_from(grounds[i]);
        const mote_world world = level(state, 1);
        const mote_instance it =
            play(world, effect_of("{'rate': 0, 'bursts': [[0, 1, 0, 0]], 'speed': 0}"),
                 MOTE_PLAY(.position = {0, 1, 0}));
        advance(world, 1, DT);
        assert_at(the_particle(it, NULL).position, 0, 30, 0, 1e-3);
        assert_near(mote_instance_bounds(it).radius, 30, 1);
    }
}

// Its ramp fades it out, so only an early death leaves a trail to be seen.
TEST(a_killer_leaves_the_trail_to_drain) {
    colliders[0] = collider_from("kill=true; center=0,-10,0");
    const mote_world world = level(state, 1);
    const mote_instance it = play(
        world,
        effect_of(
            "{'rate': 0, 'life': 100, 'size': 4, 'trail_points': 8, 'trail_time': 1, 'color_ramp': "
            "[[0, 1, 1, 1, 1], [0.9, 1, 1, 1, 1], [1, 1, 1, 1, 0]], 'look': {'brightness': 100}}"),
        MOTE_PLAY(.keep = true));
    throw_in(it, (mote_vec3){0.5f, 30, 0}, (mote_vec3){0, -40, 0});
    advance(world, 66, DT);
    assert_int_equal(count_in(it, NULL), 0);
    photograph(world, NULL);
    assert_rgb(0, -5, 255, 255, 255);
    advance(world, 60, DT);
    photograph(world, NULL);
    assert_rgb(0, -5, 0, 0, 0);
}

TEST(awkward_sets_leave_a_floor_as_it_was) {
    size_t count = lay_floor(100);
    while (count < 600) {
        colliders[count++] = colliders[3];
    }
    for (; count < 1600; count++) {
        colliders[count] = collider_from("shape=box; size=1e5,0.001,0.001");
        colliders[count].center.y = 2 + (float)count / 100;
    }
    colliders[count++] = tile_at(1e11f, -1e11f, 1e11f);
    colliders[count++] = collider_from("shape=sphere; radius=1e6; center=0,-2e6,0");
    const mote_world world = level(state, count);
    const mote_instance it = thrown(world, FALLING, (mote_vec3){0.5f, 0, 0}, (mote_vec3){6, 0, 0});
    advance(world, 60, DT);
    assert_at(the_particle(it, NULL).position, 6.5f, 0, 0, 2e-3);
}

TEST(a_refusal_names_its_cause_and_changes_nothing) {
    const mote_world world = level(state, lay_floor(2000));
    const mote_collider tile = colliders[0];
    assert_fails(mote_world_set_colliders(world, NULL, 3), MOTE_ERROR_ARGUMENT, "NULL");
    assert_fails(mote_world_set_colliders(world, colliders, MOTE_WORLD_MAX_COLLIDERS + 1),
                 MOTE_ERROR_LIMIT, "262144");
    assert_fails(mote_world_set_colliders(world, (mote_collider[2]){0}, 2), MOTE_ERROR_ARGUMENT,
                 "Collider 0");
    colliders[9].center.x = NAN;
    assert_fails(mote_world_set_colliders(world, colliders, 10), MOTE_ERROR_ARGUMENT, "Collider 9");
    assert_fails(mote_world_move_collider(world, 0, &colliders[9]), MOTE_ERROR_ARGUMENT, "center");
    assert_fails(mote_world_move_collider(world, 0, NULL), MOTE_ERROR_ARGUMENT, "NULL");
    assert_fails(mote_world_move_collider(world, 2000, &tile), MOTE_ERROR_NOT_FOUND,
                 "no collider 2000");
    for (size_t i = 0; i < MOTE_COUNT_OF(colliders); i++) {
        colliders[i] = i < 65 ? mote_collider_defaults() : tile_at(0, 9, 0);
    }
    assert_fails(mote_world_set_colliders(world, colliders, 65), MOTE_ERROR_LIMIT, "64");
    assert_fails(mote_world_set_colliders(world, colliders + 65, 19000), MOTE_ERROR_LIMIT,
                 "overlap");
    lay_floor(2000);
    for (size_t i = 1; i <= MOTE_WORLD_MAX_MOVING_COLLIDERS; i++) {
        assert_ok(mote_world_move_collider(world, i, &colliders[i]));
    }
    assert_fails(mote_world_move_collider(world, 0, &colliders[9]), MOTE_ERROR_LIMIT, "1024");
    const mote_instance it = thrown(world, FALLING, (mote_vec3){0.5f, 0, 0}, (mote_vec3){0});
    advance(world, 10, DT);
    assert_at(the_particle(it, NULL).position, 0.5f, 0, 0, 1e-4);
}

TEST(the_bits_are_the_same_for_any_width) {
    (void)state;
    lay_floor(40);
    colliders[40] = collider_from("shape=capsule; center=20,1,0; orientation=1,2,3; radius=0.5");
    mote_emitter_settings settings = mote_emitter_defaults();
    apply_settings(
        mote_emitter_table(), &settings,
        "rate=900; spread=3; speed=1,6; gravity=0,-9,0; position=20,3,0; particle_radius=0.1");
    const mote_collider own = collider_from("shape=box; orientation=0,0,0.5; center=22,1,0");
    const mote_field drag = mote_field_drag(0.5f);
    for (uint32_t lanes = 1; lanes <= mote_emitter_max_lanes(); lanes *= lanes == 1 ? 4 : 2) {
        const mote_world world = mote_world_create_cpu(NULL);
        assert_ok(mote_world_set_colliders(world, colliders, 41));
        const mote_effect effect = mote_effect_create(
            MOTE_EFFECT(.emitters = MOTE_EMITTER(.settings = &settings, .colliders = &own,
                                                 .collider_count = 1, .fields = &drag,
                                                 .field_count = 1, .lanes = lanes),
                        .emitter_count = 1));
        const mote_instance it = play(world, effect, NULL);
        advance(world, 60, DT);
        static const mote_particle *first;
        size_t count = 0;
        const mote_particle *particles = particles_in(it, NULL, lanes > 1, &count);
        first = lanes == 1 ? particles : first;
        assert_true(count > 500);
        assert_memory_equal(particles, first, count * sizeof *first);
        mote_world_destroy(world);
        mote_effect_destroy(effect);
    }
}

static uint64_t bytes_of_a_step(mote_renderer gpu, mote_world world) {
    assert_ok(mote_recording_clear(gpu));
    const mote_compute_pass pass = mote_compute_pass_begin(gpu, NULL);
    assert_ok(mote_compute_pass_finish(pass, mote_world_step(world, pass, DT)));
    uint64_t bytes = 0;
    const mote_event *event;
    for (size_t i = 0; (event = mote_recording_event(gpu, i)); i++) {
        bytes +=
            event->kind == MOTE_EVENT_WRITE && strstr(event->name, "colliders") ? event->size : 0;
    }
    return bytes;
}

TEST(only_what_changes_is_uploaded) {
    (void)state;
    counting_allocator counts = {0};
    const mote_renderer gpu =
        mote_recording_create(MOTE_RECORDING(.allocator = counting_hooks(&counts)));
    const mote_world world = mote_world_create(gpu, MOTE_WORLD(.simulation = MOTE_SIMULATION_GPU));
    assert_ok(mote_world_set_colliders(world, colliders, lay_floor(20000)));
    play(world, effect_of("{'rate': 100}"), NULL);
    assert_true(bytes_of_a_step(gpu, world) > 20000);
    assert_int_equal(bytes_of_a_step(gpu, world), 0);
    for (int step = 0; step < 3; step++) {
        colliders[5].center.y += 1;
        assert_ok(mote_world_move_collider(world, 5, &colliders[5]));
        assert_uint_in_range(bytes_of_a_step(gpu, world), 1, 400);
    }
    assert_uint_in_range(bytes_of_a_step(gpu, world), 1, 400); // it stops
    assert_int_equal(bytes_of_a_step(gpu, world), 0);
    mote_renderer_destroy(gpu);
    assert_int_equal(counts.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(an_impact_names_its_tile_whatever_the_instances_space),
        ON_BOTH(particles_slide_and_hop_over_seams_as_over_a_plane),
        ON_BOTH(friction_is_the_same_on_many_tiles_as_on_one),
        ON_BOTH(nothing_gets_into_or_past_the_walls_of_a_maze),
        ON_BOTH(nothing_ends_in_any_shape_or_leaves_any_container),
        ON_BOTH(a_ball_is_round_to_an_instance_that_is_stretched),
        ON_BOTH(colliders_come_and_go_under_instances_that_play),
        ON_BOTH(a_large_emitter_meets_them_too),
        ON_BOTH(a_custom_field_meets_colliders_that_come_after_its_effect_has_gone),
        ON_BOTH(a_moved_collider_bats_and_a_teleported_one_does_not),
        ON_BOTH(tiles_can_be_taken_away_one_after_another),
        ON_BOTH(bounds_hold_what_is_lifted_out_of_the_ground),
        ON_BOTH(a_killer_leaves_the_trail_to_drain),
        ON_BOTH(awkward_sets_leave_a_floor_as_it_was),
        ON_BOTH(a_refusal_names_its_cause_and_changes_nothing),
        cmocka_unit_test(the_bits_are_the_same_for_any_width),
        cmocka_unit_test(only_what_changes_is_uploaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
