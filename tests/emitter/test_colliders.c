// Colliders, against closed forms, on both processors and for any step.
#include "subject.h"

#include "support/settings.h"

#define FOR_EVER "life=1e9;"
#define GRAVITY "gravity=0,-9.8,0;"
#define OUT_OF_THE_WAY "center=0,-1,0; shape=sphere; radius=0"

static mote_collider collider_from(const char *text) {
    mote_collider collider = mote_collider_defaults();
    apply_settings(mote_collider_table(), &collider, text);
    return collider;
}

static mote_emitter arenas[2];

// One emitter for each processor serves all the tests: it has three colliders, and drag.
static mote_emitter arena(void **state, const char *settings, const char *first, const char *second,
                          const char *third) {
    mote_emitter *emitter = &arenas[*state != NULL];
    const char *texts[] = {first, second, third};
    mote_collider colliders[3];
    for (size_t i = 0; i < 3; i++) {
        colliders[i] = collider_from(texts[i] ? texts[i] : OUT_OF_THE_WAY);
    }
    const mote_field drag = mote_field_drag(0);
    if (!emitter->id) {
        *emitter = subject_of(state, "",
                              MOTE_EMITTER(.colliders = colliders, .collider_count = 3,
                                           .fields = &drag, .field_count = 1));
    }
    restart(*emitter, settings);
    assert_ok(mote_emitter_set_field(*emitter, 0, &drag));
    for (size_t i = 0; i < 3; i++) {
        assert_ok(mote_emitter_set_collider(*emitter, i, &colliders[i]));
    }
    return *emitter;
}

static void run_for(mote_emitter emitter, double seconds, int rate) {
    advance(emitter, (int)lround(seconds * rate), 1.0 / rate);
}

TEST(the_rest_of_a_step_is_spent_after_a_bounce) {
    const struct {
        const char *collider;
        mote_vec3 from, velocity, to, rebound;
    } cases[] = {
        {"friction=0.25", {0, 0.03f, 0}, {4, -3, 0}, {0.1f, 0.03f, 0}, {3, 1.5f, 0}},
        {"shape=sphere", {0.63f, 0, 0.84f}, {-3, 0, -4}, {0.63f, 0, 0.84f}, {1.5f, 0, 2}},
        {"shape=box; friction=0.25", {0, 0, -1.03f}, {0, 4, 3}, {0, 0.1f, -1.03f}, {0, 3, -1.5f}},
        {"shape=box; orientation=0,0.6435011,0",
         {0.618f, 0, 0.824f},
         {-1.8f, 1, -2.4f},
         {0.618f, 0.03f, 0.824f},
         {0.9f, 1, 1.2f}},
        {"shape=capsule", {0, 0.5f, 1.03f}, {0, 4, -3}, {0, 0.62f, 1.03f}, {0, 4, 1.5f}},
        {"shape=capsule; orientation=0,0,1.5707963",
         {1.63f, 0, 0.84f},
         {-3, 0, -4},
         {1.63f, 0, 0.84f},
         {1.5f, 0, 2}},
        {"shape=capsule; inside=true", {0, 1.97f, 0}, {0, 3, 0}, {0, 1.97f, 0}, {0, -1.5f, 0}},
        {"shape=box; inside=true",
         {0.97f, 0.94f, 0},
         {3, 3, 0},
         {0.97f, 0.985f, 0},
         {-1.5f, -1.5f, 0}},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        const mote_emitter emitter = arena(state, "", cases[i].collider, NULL, NULL);
        launch(emitter, cases[i].from, cases[i].velocity);
        advance(emitter, 1, 0.03);
        const mote_particle p = the_particle(emitter);
        assert_vec3(p.position, cases[i].to.x, cases[i].to.y, cases[i].to.z, 1e-5);
        assert_vec3(p.velocity, cases[i].rebound.x, cases[i].rebound.y, cases[i].rebound.z, 1e-4);
    }
}

TEST(a_stream_leaves_a_mirror_as_its_image_would) {
    const mote_emitter emitter = arena(
        state, "rate=6000; speed=12; direction=0.6,-1,0; position=0,1,0", "bounce=1", NULL, NULL);
    advance(emitter, 20, DT);
    size_t count = 0;
    const mote_particle *particles = living(emitter, &count);
    assert_int_equal(count, 2000);
    for (size_t i = 0; i < count; i++) {
        const double along = 12 * (1999.0 - (double)i) / 6000 / hypot(0.6, 1);
        assert_vec3(particles[i].position, 0.6 * along, fabs(1 - along), 0, 1e-4);
    }
}

TEST(a_perfect_ball_keeps_its_height) {
    const char *floors[] = {
        "bounce=1",
        "bounce=1; shape=box; center=0,-1,0",
        "bounce=1; shape=sphere; inside=true; radius=3; center=0,3,0",
        "bounce=1; shape=capsule; inside=true; center=0,2,0",
        "bounce=1; shape=capsule; inside=true; center=0,1,0; orientation=1.5707963,0,0",
        "bounce=1; shape=box; center=0,-1,0; orientation=0,1,0"};
    for (size_t i = 0; i < MOTE_COUNT_OF(step_rates) + 5; i++) {
        const mote_emitter emitter =
            arena(state, FOR_EVER GRAVITY, floors[i < 4 ? 0 : i - 3], NULL, NULL);
        launch(emitter, (mote_vec3){0, 1, 0}, (mote_vec3){0});
        run_for(emitter, 20, step_rates[i % 4]);
        const double fall = sqrt(2 / 9.8), since_peak = remainder(20, 2 * fall);
        const mote_particle p = the_particle(emitter);
        assert_near(p.position.y + p.velocity.y * p.velocity.y / (2 * 9.8), 1, 1e-3);
        assert_near(p.position.y, 1 - 4.9 * since_peak * since_peak, 0.02);
    }
}

TEST(friction_takes_what_it_does_at_60_hz) {
    for (size_t i = 0; i < MOTE_COUNT_OF(step_rates); i++) {
        mote_emitter emitter = arena(state, FOR_EVER GRAVITY, "friction=0.1", NULL, NULL);
        launch(emitter, (mote_vec3){0}, (mote_vec3){5, 0, 0});
        run_for(emitter, 1.0 / 6, step_rates[i]);
        assert_near(the_particle(emitter).velocity.x, 5 * pow(0.9, 10), 1e-3);
        run_for(emitter, 2, step_rates[i]);
        assert_vec3(the_particle(emitter).position, 5.0 / 60 / 0.1, 0, 0, 1e-3);

        // With none, it slides down a slope of 3 in 5 at that part of gravity.
        emitter = arena(state, FOR_EVER GRAVITY, "normal=3,4,0", NULL, NULL);
        launch(emitter, (mote_vec3){0}, (mote_vec3){0});
        run_for(emitter, 1, step_rates[i]);
        assert_vec3(the_particle(emitter).position, 4.9 * 0.6 * 0.8, -4.9 * 0.6 * 0.6, 0, 1e-3);
    }
}

TEST(rain_stays_on_a_thin_roof) {
    const char *roofs[] = {"shape=box; size=10,0.5,10", "shape=box; size=10,0.1,10",
                           "shape=box; size=10,0,10; bounce=0"};
    for (size_t i = 0; i < MOTE_COUNT_OF(roofs); i++) {
        const mote_emitter emitter =
            arena(state, FOR_EVER GRAVITY "position=0,20,0; shape=box; extent=4,1,4; speed=0",
                  roofs[i], NULL, NULL);
        assert_ok(mote_emitter_emit(emitter, 1000));
        run_for(emitter, 7, 60);
        size_t count = 0;
        const mote_particle *particles = living(emitter, &count);
        assert_int_equal(count, 1000);
        for (size_t k = 0; k < count; k++) {
            assert_near(particles[k].position.y, collider_from(roofs[i]).size.y / 2 + 5e-6, 5e-6);
            assert_vec3(particles[k].velocity, 0, 0, 0, 0);
        }
    }
}

// The sphere's width is that of the beam, so whatever ends up behind it went through.
TEST(nothing_passes_any_solid_at_any_speed) {
    const char *solids[] = {"normal=-1,0,0", "shape=box; size=0.001,1e7,1e7",
                            "shape=box; size=0,1e7,1e7", "shape=sphere; radius=0.05"};
    uint32_t seed = 3;
    for (int trial = 0; trial < 80; trial++) {
        const bool sphere = trial % 4 == 3;
        const mote_emitter emitter =
            arena(state, FOR_EVER "position=-2,0,0; shape=box; extent=1,0.06,0.06; direction=1,0,0",
                  solids[trial % 4], NULL, NULL);
        mote_collider solid = collider_from(solids[trial % 4]);
        solid.bounce = sphere ? 1 : (float)chance(&seed, 0, 1);
        solid.friction = (float)chance(&seed, 0, 1);
        const double speed = log_chance(&seed, 3, 3e4), dt = log_chance(&seed, 1e-3, 0.3);
        const double own_speed = trial % 3 ? 0 : log_chance(&seed, 1, 1000);
        const mote_field drag = mote_field_drag(trial % 5 ? 0 : (float)log_chance(&seed, 0.1, 100));
        assert_ok(mote_emitter_set_field(emitter, 0, &drag));
        assert_ok(mote_emitter_set(emitter, "speed", MOTE_DOUBLES(speed / 2, speed)));
        assert_ok(mote_emitter_set(emitter, "spread", MOTE_DOUBLES(sphere ? 0 : 1)));
        assert_ok(mote_emitter_emit(emitter, 100));
        for (int step = 0; step < 4; step++) {
            solid.center.x -= (float)(own_speed * dt);
            assert_ok(mote_emitter_set_collider(emitter, 0, &solid));
            advance(emitter, 1, dt);
        }
        size_t count = 0;
        const mote_particle *particles = living(emitter, &count);
        assert_int_equal(count, 100);
        for (size_t k = 0; k < count; k++) {
            const mote_vec3 p = particles[k].position;
            assert_true(p.x < solid.center.x || (sphere && hypotf(p.y, p.z) > 0.05));
        }
    }
}

TEST(nothing_leaves_a_container_or_loses_speed_in_it) {
    const char *containers[] = {"shape=sphere; inside=true; bounce=1",
                                "shape=box; inside=true; bounce=1"};
    for (int trial = 0; trial < 6; trial++) {
        const mote_emitter emitter = arena(state, "spread=3.1416; shape=sphere; radius=0.9",
                                           containers[trial % 2], "center=0,-9,0", "center=0,-9,0");
        const double speed = trial < 2 ? 30 : trial < 4 ? 300 : 1e4;
        assert_ok(mote_emitter_set(emitter, "speed", MOTE_DOUBLES(speed)));
        assert_ok(mote_emitter_emit(emitter, 200));
        advance(emitter, 30, DT);
        size_t count = 0;
        const mote_particle *particles = living(emitter, &count);
        assert_int_equal(count, 200);
        for (size_t i = 0; i < count; i++) {
            assert_vec3(particles[i].position, 0, 0, 0, 1);
            assert_true(trial % 2 || length_of(particles[i].position) <= 1);
            assert_near(length_of(particles[i].velocity) / speed, 1, 1e-3);
        }
    }
}

TEST(a_box_with_no_depth_keeps_particles_in_its_plane) {
    const mote_emitter emitter =
        arena(state, "", "shape=box; inside=true; size=10,10,0; bounce=1", NULL, NULL);
    launch(emitter, (mote_vec3){0}, (mote_vec3){3, 0, 1});
    advance(emitter, 60, DT);
    assert_vec3(the_particle(emitter).position, 3, 0, 0, 1e-4);
}

TEST(a_collider_hands_on_its_velocity) {
    const char *bats[] = {"normal=1,0,0; center=-1,0,0", "shape=box; center=-2,0,0",
                          "shape=sphere; center=-2,0,0", "shape=sphere; center=-2,0,0"};
    for (size_t i = 0; i < MOTE_COUNT_OF(bats) * MOTE_COUNT_OF(step_rates); i++) {
        const int rate = step_rates[i % 4];
        const bool swells = i / 4 == 3;
        const mote_emitter emitter = arena(state, "", bats[i / 4], NULL, NULL);
        mote_collider bat = collider_from(bats[i / 4]);
        bat.bounce = 1;
        launch(emitter, (mote_vec3){0.05f, 0, 0}, (mote_vec3){0});
        for (int step = 0; step < rate / 2; step++) {
            *(swells ? &bat.radius : &bat.center.x) += 6.0f / (float)rate;
            assert_ok(mote_emitter_set_collider(emitter, 0, &bat));
            advance(emitter, 1, 1.0 / rate);
        }
        assert_vec3(the_particle(emitter).velocity, 12, 0, 0, 1e-3);
        assert_near(the_particle(emitter).position.x, 0.05 + 12 * (0.5 - 1.05 / 6), 1e-3);

        bat.center.x = 50;
        bat.normal.x = -1;
        assert_ok(mote_emitter_teleport_collider(emitter, 0, &bat));
        advance(emitter, 1, DT);
        assert_vec3(the_particle(emitter).velocity, 12, 0, 0, 1e-3);
    }
}

TEST(a_platform_carries_and_a_paddle_throws) {
    mote_emitter emitter = arena(state, FOR_EVER GRAVITY, "shape=box", NULL, NULL);
    mote_collider moved = collider_from("shape=box; friction=0.5");
    launch(emitter, (mote_vec3){0, 1, 0}, (mote_vec3){0});
    for (int step = 1; step <= 120; step++) {
        moved.center = (mote_vec3){2 * step * DT, 0.1 * step * DT, 0};
        assert_ok(mote_emitter_set_collider(emitter, 0, &moved));
        advance(emitter, 1, DT);
    }
    assert_vec3(the_particle(emitter).velocity, 2, 0.1, 0, 1e-3);
    assert_vec3(the_particle(emitter).position, 4 - 2.0 / 60 / 0.5, 1.2, 0, 0.02);

    // It turns at 2 radians a second, and meets the particle 3 units from its hinge.
    emitter = arena(state, "", "bounce=1", NULL, NULL);
    moved = collider_from("bounce=1");
    launch(emitter, (mote_vec3){3 * cos(0.11), 3 * sin(0.11), 0}, (mote_vec3){0});
    for (int step = 1; step <= 6; step++) {
        moved.normal = (mote_vec3){-sin(2 * step * DT), cos(2 * step * DT), 0};
        assert_ok(mote_emitter_set_collider(emitter, 0, &moved));
        advance(emitter, 1, DT);
    }
    assert_vec3(the_particle(emitter).velocity, -12 * sin(0.11), 12 * cos(0.11), 0, 0.05);
}

TEST(a_foot_presses_nothing_through_a_floor) {
    const char *floors[] = {"shape=box; size=20,0.1,20; center=0,-0.05,0",
                            "shape=box; size=20,0,20", "shape=plane",
                            "shape=box; inside=true; size=20,20,20; center=0,10,0"};
    for (int trial = 0; trial < 16; trial++) {
        const int rate = step_rates[trial / 4], first = trial / 4 % 2;
        const char *texts[2] = {floors[trial % 4], floors[trial % 4]};
        texts[first] = "shape=box; center=0,1.5,0";
        const mote_emitter emitter =
            arena(state, FOR_EVER GRAVITY "position=0,0.01,0; shape=box; extent=1,0,1; speed=0",
                  texts[0], texts[1], "center=0,-99,0");
        mote_collider foot = collider_from(texts[first]);
        assert_ok(mote_emitter_emit(emitter, 32));
        for (int step = 1; step <= rate; step++) {
            foot.center.y = 0.8f + 1.4f * fabsf((float)step / (float)rate - 0.5f);
            assert_ok(mote_emitter_set_collider(emitter, (size_t)first, &foot));
            advance(emitter, 1, 1.0 / rate);
        }
        size_t count = 0;
        const mote_particle *particles = living(emitter, &count);
        assert_int_equal(count, 32);
        for (size_t k = 0; k < count; k++) {
            assert_near(particles[k].position.y, 0.05, 0.05);
        }
    }
}

TEST(a_ball_ploughs_dust_along_a_floor) {
    for (size_t i = 0; i < MOTE_COUNT_OF(step_rates); i++) {
        const char *texts[2] = {"friction=0.2", "friction=0.2"};
        texts[i % 2] = "shape=sphere; center=-2,0.8,0";
        const mote_emitter emitter =
            arena(state, GRAVITY "position=0,0.001,0; shape=box; extent=1,0,1; speed=0", texts[0],
                  texts[1], "center=0,-99,0");
        mote_collider ball = collider_from(texts[i % 2]);
        assert_ok(mote_emitter_emit(emitter, 64));
        for (int step = 0; step < step_rates[i]; step++) {
            ball.center.x += 2.0f / (float)step_rates[i];
            assert_ok(mote_emitter_set_collider(emitter, i % 2, &ball));
            advance(emitter, 1, 1.0 / step_rates[i]);
        }
        size_t count = 0;
        const mote_particle *particles = living(emitter, &count);
        assert_int_equal(count, 64);
        for (size_t k = 0; k < count; k++) {
            const mote_vec3 p = particles[k].position;
            assert_true(p.y >= 0 && length_of((mote_vec3){p.x, p.y - 0.8f, p.z}) > 0.999);
        }
    }
}

TEST(what_is_born_in_a_sunken_ball_stays_above_the_floor) {
    const mote_emitter emitter =
        arena(state, GRAVITY "position=0,0.01,0; shape=box; extent=0.1,0,0.1; speed=0",
              "shape=plane", "shape=sphere; center=0,0.8,0", "center=0,-99,0");
    assert_ok(mote_emitter_emit(emitter, 200));
    for (int step = 0; step < 5; step++) {
        advance(emitter, 1, DT);
        size_t count = 0;
        const mote_particle *particles = living(emitter, &count);
        assert_int_equal(count, 200);
        for (size_t k = 0; k < count; k++) {
            assert_true(particles[k].position.y > -1e-5);
        }
    }
}

TEST(particles_slide_over_seams_along_grooves_and_off_edges) {
    for (size_t i = 0; i < MOTE_COUNT_OF(step_rates); i++) {
        mote_emitter emitter = arena(state, GRAVITY, "shape=box; center=0,-1,0",
                                     "shape=box; center=2,-1,0", "center=0,-99,0");
        launch(emitter, (mote_vec3){0.07f, 0, 0}, (mote_vec3){5, 0, 0});
        run_for(emitter, 1, step_rates[i]);
        assert_vec3(the_particle(emitter).position, 5.07, -4.9 * pow(1 - 2.93 / 5, 2), 0, 1e-3);

        emitter = arena(state, FOR_EVER "gravity=0,-9.8,1", "normal=5,1,0", "normal=-5,1,0",
                        "normal=0,0,-1; center=0,0,3; bounce=0");
        launch(emitter, (mote_vec3){0.01f, 0.2f, 0}, (mote_vec3){0});
        run_for(emitter, 2, step_rates[i]);
        assert_vec3(the_particle(emitter).position, 0, 0, 2, 0.02);
        run_for(emitter, 1, step_rates[i]);
        assert_vec3(the_particle(emitter).position, 0, 0, 3, 1e-4);
        assert_vec3(the_particle(emitter).velocity, 0, 0, 0, 1e-4);
    }
}

TEST(particles_slide_on_spheres_as_beads_do) {
    for (size_t i = 0; i < MOTE_COUNT_OF(step_rates); i++) {
        mote_emitter emitter = arena(state, FOR_EVER GRAVITY, "shape=sphere; inside=true; radius=2",
                                     "center=0,-9,0", "center=0,-9,0");
        launch(emitter, (mote_vec3){1.6f, -1.2f, 0}, (mote_vec3){0});
        run_for(emitter, 10, step_rates[i]);
        mote_particle p = the_particle(emitter);
        assert_near(length_of(p.position), 2, 1e-4);
        assert_near(p.position.y + pow(length_of(p.velocity), 2) / (2 * 9.8), -1.2, 0.01);

        // From the top of a ball, it leaves at two thirds of the height.
        emitter =
            arena(state, FOR_EVER GRAVITY, "shape=sphere", "center=0,-99,0", "center=0,-99,0");
        launch(emitter, (mote_vec3){0.02f, sqrt(1 - 0.0004), 0}, (mote_vec3){0});
        run_for(emitter, 2, step_rates[i]);
        assert_near(the_particle(emitter).velocity.x, sqrt(9.8 * 2 / 3) * 2 / 3, 0.02);
    }
}

TEST(capsules_hold_what_slides_on_and_in_them) {
    for (size_t i = 0; i < MOTE_COUNT_OF(step_rates); i++) {
        // From the top of a log it leaves as from a ball, whatever its speed along it.
        mote_emitter emitter =
            arena(state, FOR_EVER GRAVITY, "shape=capsule; height=40; orientation=1.5707963,0,0",
                  "center=0,-99,0", "center=0,-99,0");
        launch(emitter, (mote_vec3){0.02f, sqrt(1 - 0.0004), 0}, (mote_vec3){0, 0, 3});
        run_for(emitter, 2, step_rates[i]);
        assert_near(the_particle(emitter).velocity.x, sqrt(9.8 * 2 / 3) * 2 / 3, 0.03);
        assert_near(the_particle(emitter).velocity.z, 3, 0.03);

        emitter =
            arena(state, FOR_EVER GRAVITY "particle_radius=0.5",
                  "shape=capsule; inside=true; radius=2.5; height=9; orientation=0,0,1.5707963",
                  "center=0,-99,0", "center=0,-99,0");
        launch(emitter, (mote_vec3){3.6f, -1.2f, 0}, (mote_vec3){0});
        run_for(emitter, 10, step_rates[i]);
        const mote_particle p = the_particle(emitter);
        assert_near(hypot(fmax(fabsf(p.position.x) - 2, 0), p.position.y), 2, 1e-4);
        assert_near(p.position.y + pow(length_of(p.velocity), 2) / (2 * 9.8), -1.2, 0.03);
    }
}

TEST(a_particle_rests_its_radius_from_any_surface) {
    const char *floors[] = {"bounce=0",
                            "shape=box; center=0,-1,0; orientation=0,1,0",
                            "shape=sphere; center=0,-1,0",
                            "shape=capsule; center=0,-2,0",
                            "shape=box; inside=true; center=0,1,0",
                            "inside=true; normal=0,-1,0"};
    for (size_t i = 0; i < MOTE_COUNT_OF(floors); i++) {
        const mote_emitter emitter =
            arena(state, FOR_EVER GRAVITY "particle_radius=0.25", floors[i], NULL, NULL);
        launch(emitter, (mote_vec3){0, 1, 0}, (mote_vec3){0});
        run_for(emitter, 2, 60);
        assert_vec3(the_particle(emitter).position, 0, 0.25, 0, 1e-5);
    }
}

// Each turns about z, and meets the particles between 1 and 3 units from its middle.
TEST(a_thin_blade_that_turns_strikes_all_in_its_way) {
    const char *blades[] = {"shape=box; size=0,8,2; bounce=1",
                            "shape=capsule; radius=0.01; height=8; bounce=1"};
    for (int trial = 0; trial < 6; trial++) {
        const float turn = trial < 2 ? 0.02f : trial < 4 ? 0.1f : 0.4f;
        const mote_emitter emitter =
            arena(state, "", blades[trial % 2], "center=0,-99,0", "center=0,-99,0");
        mote_collider blade = collider_from(blades[trial % 2]);
        for (int i = 0; i < 20; i++) {
            launch(emitter, (mote_vec3){-(1 + i * 0.1) * sin(0.3), (1 + i * 0.1) * cos(0.3), 0},
                   (mote_vec3){0});
        }
        for (int step = 0; step < lroundf(0.4f / turn); step++) {
            blade.orientation.z += turn;
            assert_ok(mote_emitter_set_collider(emitter, 0, &blade));
            advance(emitter, 1, DT);
        }
        size_t count = 0;
        const mote_particle *particles = living(emitter, &count);
        assert_int_equal(count, 20);
        for (size_t i = 0; i < count; i++) {
            assert_true(atan2f(-particles[i].position.x, particles[i].position.y) > 0.4f);
            assert_near(length_of(particles[i].velocity) / (2 * turn / DT * (1 + i * 0.1)), 1,
                        0.05);
        }
    }
}

TEST(spin_stops_at_rest_and_not_before) {
    const mote_emitter emitter =
        arena(state, FOR_EVER GRAVITY "spin=6", "friction=0.2; bounce=0.3", NULL, NULL);
    launch(emitter, (mote_vec3){0, 2, 0}, (mote_vec3){2, 0, 0});
    run_for(emitter, 0.9, 60);
    assert_near(the_particle(emitter).rotation, 6 * 0.9, 1e-4);
    run_for(emitter, 3, 60);
    const float rotation = the_particle(emitter).rotation;
    run_for(emitter, 3, 60);
    assert_near(the_particle(emitter).rotation, rotation, 1e-5);
}

TEST(a_killer_takes_what_meets_it_and_spares_what_leaves) {
    const mote_emitter emitter = arena(state, GRAVITY, "kill=true", NULL, NULL);
    launch(emitter, (mote_vec3){0}, (mote_vec3){0, 4.9f, 0});
    launch(emitter, (mote_vec3){0, -1, 0}, (mote_vec3){0, 9, 0});
    launch(emitter, (mote_vec3){0}, (mote_vec3){1, 0, 0});
    advance(emitter, 59, DT);
    assert_int_equal(the_particle(emitter).id, 0);
    advance(emitter, 2, DT);
    assert_int_equal(tally(emitter).alive, 0);
}

TEST(children_are_born_when_and_where_their_parents_die_or_land) {
    const mote_emitter_settings child = settings_from("speed=0; life=9");
    const mote_collider ground = collider_from("bounce=0");
    mote_trigger triggers[3] = {mote_trigger_defaults()};
    triggers[0].inherit_color = true;
    triggers[2] = triggers[1] = mote_trigger_defaults();
    triggers[1].on = MOTE_ON_COLLISION;
    triggers[2].on = MOTE_ON_STEP;
    mote_emitter_desc children[3];
    for (int i = 0; i < 3; i++) {
        children[i] = *MOTE_EMITTER(.settings = &child, .trigger = &triggers[i]);
    }
    const mote_emitter emitter = subject_of(state, "",
                                            MOTE_EMITTER(.colliders = &ground, .collider_count = 1,
                                                         .children = children, .child_count = 3));
    for (size_t i = 0; i < MOTE_COUNT_OF(step_rates); i++) {
        restart(emitter, "gravity=0,-10,0; life=1.99; colors=#ff8000");
        launch(emitter, (mote_vec3){0, 1, 0}, (mote_vec3){1, 0, 0});
        run_for(emitter, 2.5, step_rates[i]);
        mote_particle p = the_particle(mote_emitter_child(emitter, 0));
        assert_vec3(p.position, 1.99, 0, 0, 1e-4);
        assert_near(p.age, 2.5 - 1.99, 1e-4);
        assert_near(p.color.g, 128 / 255.0, 1e-6);

        p = the_particle(mote_emitter_child(emitter, 1)); // sliding along is not an impact
        assert_vec3(p.position, sqrt(0.2), 0, 0, 1e-4);
        assert_near(p.age, 2.5 - sqrt(0.2), 1e-4);
        assert_near(p.color.g, 1, 0);
        assert_near(tally(mote_emitter_child(emitter, 2)).born, 1.99 * 60, 1.5);
    }
    const mote_emitter on_death = mote_emitter_child(emitter, 0);
    assert_fails(mote_emitter_step(on_death, DT), MOTE_ERROR_STATE, "is a child");
    assert_fails(mote_check(mote_emitter_child(emitter, 3).id), MOTE_ERROR_NOT_FOUND, "no child 3");
    mote_emitter_destroy(emitter);
    assert_false(mote_alive(on_death.id));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(the_rest_of_a_step_is_spent_after_a_bounce),
        ON_BOTH(a_stream_leaves_a_mirror_as_its_image_would),
        ON_BOTH(a_perfect_ball_keeps_its_height),
        ON_BOTH(friction_takes_what_it_does_at_60_hz),
        ON_BOTH(rain_stays_on_a_thin_roof),
        ON_BOTH(nothing_passes_any_solid_at_any_speed),
        ON_BOTH(nothing_leaves_a_container_or_loses_speed_in_it),
        ON_BOTH(a_box_with_no_depth_keeps_particles_in_its_plane),
        ON_BOTH(a_collider_hands_on_its_velocity),
        ON_BOTH(a_platform_carries_and_a_paddle_throws),
        ON_BOTH(a_foot_presses_nothing_through_a_floor),
        ON_BOTH(a_ball_ploughs_dust_along_a_floor),
        ON_BOTH(what_is_born_in_a_sunken_ball_stays_above_the_floor),
        ON_BOTH(particles_slide_over_seams_along_grooves_and_off_edges),
        ON_BOTH(particles_slide_on_spheres_as_beads_do),
        ON_BOTH(capsules_hold_what_slides_on_and_in_them),
        ON_BOTH(a_particle_rests_its_radius_from_any_surface),
        ON_BOTH(a_thin_blade_that_turns_strikes_all_in_its_way),
        ON_BOTH(spin_stops_at_rest_and_not_before),
        ON_BOTH(a_killer_takes_what_meets_it_and_spares_what_leaves),
        ON_BOTH(children_are_born_when_and_where_their_parents_die_or_land),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    mote_emitter_destroy(arenas[0]);
    mote_emitter_destroy(arenas[1]);
    return failed;
}
