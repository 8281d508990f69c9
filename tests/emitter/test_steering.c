// The fields that steer particles, against closed forms, on both processors and for any step.
#include "subject.h"

#include "support/gpu.h"

#include <mote/io.h>

#include <stdio.h>

#define FOR_EVER "life=1e9;"

// `text` is such as "speed=2; radius=1".
static mote_field field_from(mote_field_type type, mote_source source, const char *text) {
    mote_field field = mote_field_defaults(type);
    field.source = source;
    char name[32], value[64];
    for (int used = 0; sscanf(text, " %31[a-z_]=%63[^;]%n", name, value, &used) == 2;) {
        assert_ok(mote_field_set(&field, name, mote_string(value)));
        text += used + (text[used] == ';');
    }
    return field;
}

#define WITH(field) MOTE_EMITTER(.fields = &(field), .field_count = 1)

// Starts again with one particle.
static void throw_one(mote_emitter emitter, const char *settings, mote_field field,
                      mote_vec3 position, mote_vec3 velocity) {
    restart(emitter, settings);
    assert_ok(mote_emitter_set_field(emitter, 0, &field));
    launch(emitter, position, velocity);
}

static mote_source source_of_points(const mote_vec3 *points, size_t count) {
    return mote_source_from_mesh(MOTE_MESH_SOURCE(.positions = points, .vertex_count = count,
                                                  .sample = MOTE_SAMPLE_VERTICES));
}

static mote_source source_of_pixels(const uint8_t (*pixels)[4], uint32_t width) {
    return mote_source_from_image(
        MOTE_IMAGE_SOURCE(.image = {.width = width, .height = 1, .pixels = (uint8_t *)pixels}));
}

TEST(a_target_is_a_damped_spring) {
    const mote_source point = source_of_points(&(mote_vec3){1, 0, 0}, 1);
    mote_field field = field_from(MOTE_FIELD_TARGET, point, "variation=0; center=2,0,0");
    const mote_emitter emitter = subject_of(state, "", WITH(field));
    for (size_t i = 0; i < 2 * MOTE_COUNT_OF(step_rates); i++) {
        const int rate = step_rates[i / 2];
        assert_ok(mote_field_set(&field, "damping", MOTE_FLOATS(i % 2 ? 0.6f : 1)));
        throw_one(emitter, FOR_EVER, field, (mote_vec3){0}, (mote_vec3){0, 5, 0});
        advance(emitter, rate / 2, 1.0 / rate);
        const double swing = 4.8 * 0.5, fading = exp(i % 2 ? -1.8 : -3);
        const double x = i % 2 ? cos(swing) + 0.75 * sin(swing) : 1 + 3;
        const double y = i % 2 ? sin(swing) / 4.8 : 0.5;
        assert_vec3(the_particle(emitter).position, 3 - 3 * x * fading, 5 * y * fading, 0,
                    20.0 / (rate * rate));
    }
    mote_emitter_destroy(emitter);
    mote_source_destroy(point);
}

TEST(a_target_of_any_strength_never_flings_and_then_holds_still) {
    const mote_source point = source_of_points(&(mote_vec3){3, 4, 0}, 1);
    mote_field field = field_from(MOTE_FIELD_TARGET, point, "");
    const mote_emitter emitter = subject_of(state, "", WITH(field));
    for (uint32_t round = 0, seed = 1; round < 24; round++) {
        const double dt = log_chance(&seed, 1e-3, 3);
        const bool damped = round % 3 > 0;
        field.strength = (float)log_chance(&seed, 1 / dt, 1e9);
        assert_ok(mote_field_set(&field, "damping", MOTE_FLOATS(damped)));
        throw_one(emitter, FOR_EVER, field, (mote_vec3){0}, (mote_vec3){0});
        for (int step = 0; step < 4; step++) {
            advance(emitter, step < 3 ? 1 : 40, dt);
            const mote_vec3 at = the_particle(emitter).position;
            assert_true(hypot(at.x - 3, at.y - 4) < (damped && step == 3 ? 1e-5 : 5.001));
        }
    }
    mote_emitter_destroy(emitter);
    mote_source_destroy(point);
}

TEST(particles_form_a_source_and_then_the_next) {
    const mote_vec3 first[] = {{1, 0, 0}, {0, 2, 0}, {0, 0, 3}}, second[] = {{7, 7, 7}, {-7, 0, 0}};
    const mote_source sources[] = {source_of_points(first, 3), source_of_points(second, 2)};
    mote_field fields[] = {field_from(MOTE_FIELD_TARGET, sources[0], "duration=4; fade=0.5"),
                           field_from(MOTE_FIELD_TARGET, sources[1], "start=4; fade=0.5")};
    const mote_emitter emitter = subject_of(state, FOR_EVER "bursts=0,70,0,1; shape=sphere",
                                            MOTE_EMITTER(.fields = fields, .field_count = 2));
    for (int stage = 0; stage < 3; stage++) {
        fields[1].source = sources[stage < 2];
        assert_ok(mote_emitter_set_field(emitter, 1, &fields[1]));
        advance(emitter, 240, DT);
        size_t count = 0;
        const mote_particle *particles = living(emitter, &count);
        assert_int_equal(count, 70);
        for (size_t i = 0; i < count; i++) {
            const mote_vec3 home = stage == 1 ? second[i % 2] : first[i % 3];
            assert_vec3(particles[i].position, home.x, home.y, home.z, 2e-4);
        }
    }
    mote_emitter_destroy(emitter);
    mote_source_destroy(sources[0]);
    mote_source_destroy(sources[1]);
}

TEST(particles_take_an_images_colours_as_they_arrive) {
    const mote_source flag =
        source_of_pixels((const uint8_t[][4]){{255, 0, 51, 255}, {0, 102, 255, 255}}, 2);
    mote_field field = field_from(MOTE_FIELD_TARGET, flag, "extent=4; center=0,40,0");
    const mote_emitter emitter = subject_of(state, "", WITH(field));
    for (int stage = 0; stage < 3; stage++) {
        assert_ok(mote_field_set(&field, "color", mote_string(stage < 2 ? "auto" : "keep")));
        assert_ok(mote_emitter_set_field(emitter, 0, &field));
        restart(emitter, FOR_EVER "bursts=0,50,0,1; colors=#ffffff66");
        advance(emitter, stage ? 300 : 6, DT);
        size_t count = 0;
        const mote_particle *particles = living(emitter, &count);
        assert_int_equal(count, 50);
        for (const mote_particle *it = particles; it < particles + count; it++) {
            const mote_vec3 own = stage != 1           ? (mote_vec3){1, 1, 1}
                                  : it->position.x < 0 ? (mote_vec3){1, 0, 0.2f}
                                                       : (mote_vec3){0, 0.4f, 1};
            assert_vec3((mote_vec3){it->color.r, it->color.g, it->color.b}, own.x, own.y, own.z,
                        1e-3);
            assert_near(it->color.a, 0.4, 1e-3);
            assert_true(!stage || (fabsf(it->position.x) <= 2 && fabsf(it->position.y - 40) <= 1));
        }
    }
    mote_emitter_destroy(emitter);
    mote_source_destroy(flag);
}

TEST(a_speed_limit_holds_against_any_push_wherever_it_is_listed) {
    mote_field fields[] = {field_from(MOTE_FIELD_SPEED_LIMIT, (mote_source){0}, "speed=2"),
                           mote_field_uniform((mote_vec3){0, -4, 0})};
    fields[1].volume = MOTE_VOLUME_SPHERE;
    fields[1].volume_radius = 100;
    const mote_emitter emitter =
        subject_of(state, "", MOTE_EMITTER(.fields = fields, .field_count = 2));
    for (size_t i = 0; i < MOTE_COUNT_OF(step_rates); i++) {
        const int rate = step_rates[i];
        throw_one(emitter, FOR_EVER, fields[0], (mote_vec3){0}, (mote_vec3){0});
        advance(emitter, rate, 1.0 / rate);
        assert_vec3(the_particle(emitter).velocity, 0, -2, 0, 1e-4);
        assert_near(the_particle(emitter).position.y, -1.5, 3e-3);

        throw_one(emitter, FOR_EVER "gravity=1e5,4,0", fields[0], (mote_vec3){0}, (mote_vec3){90});
        advance(emitter, rate, 1.0 / rate);
        assert_vec3(the_particle(emitter).position, 2, 0, 0, 2e-3);

        mote_field soft = fields[0];
        soft.strength = 3;
        throw_one(emitter, FOR_EVER "gravity=0,4,0", soft, (mote_vec3){0}, (mote_vec3){0, 0, 12});
        advance(emitter, rate, 1.0 / rate);
        assert_vec3(the_particle(emitter).velocity, 0, 0, 2 + 10 * exp(-3), 1e-3);
    }
    mote_emitter_destroy(emitter);
}

static void pull_left(const double position[3], const double velocity[3], double time,
                      double out[3], void *user) {
    (void)position, (void)time, (void)user;
    out[0] = -50 - velocity[0];
    out[1] = -velocity[1];
    out[2] = -velocity[2];
}

TEST(they_combine_with_volumes_colliders_and_custom_fields) {
    const mote_source point = source_of_points(&(mote_vec3){3, -2, 0}, 1);
    mote_field fields[] = {field_from(MOTE_FIELD_TARGET, point,
                                      "variation=0; strength=10; volume=sphere; volume_radius=9"),
                           field_from(MOTE_FIELD_SPEED_LIMIT, (mote_source){0}, "speed=4"),
                           mote_field_custom("left")};
    fields[2].sample = pull_left;
    fields[2].wgsl = MOTE_PARTS(MOTE_TEXT(
        "left", "fn left(p: vec3f, v: vec3f, t: f32) -> vec3f { return vec3f(-50, 0, 0) - v; }"));
    const mote_collider floor = mote_collider_defaults();
    const mote_emitter emitter = subject_of(
        state, FOR_EVER,
        MOTE_EMITTER(.fields = fields, .field_count = 3, .colliders = &floor, .collider_count = 1));
    launch(emitter, (mote_vec3){0, 2, 1}, (mote_vec3){0});
    launch(emitter, (mote_vec3){-20, 2, 0}, (mote_vec3){0});
    advance(emitter, 180, DT);
    size_t count = 0;
    const mote_particle *particles = living(emitter, &count);
    assert_vec3(particles[0].position, 3 - 50 / 100.0, 0, 0, 0.01);
    assert_vec3(particles[1].velocity, -4, 0, 0, 1e-3);
    assert_near(particles[1].position.y, 2, 0);
    mote_emitter_destroy(emitter);
    mote_source_destroy(point);
}

TEST(an_orbit_holds_its_radius_or_seeks_one) {
    mote_field field =
        field_from(MOTE_FIELD_ORBIT, (mote_source){0}, "axis=0,0,5; center=1,0,0; radius=0");
    const mote_emitter emitter = subject_of(state, "", WITH(field));
    for (size_t i = 0; i < MOTE_COUNT_OF(step_rates); i++) {
        const int rate = step_rates[i];
        throw_one(emitter, FOR_EVER, field, (mote_vec3){4, 0, 0}, (mote_vec3){0, 0, 1});
        advance(emitter, 2 * rate, 1.0 / rate);
        const double angle = 2 * (2 + expm1(-4 * 2) / 4);
        assert_vec3(the_particle(emitter).position, 1 + 3 * cos(angle), 3 * sin(angle), 2, 0.02);
    }
    for (uint32_t round = 0, seed = 2; round < 16; round++) {
        const double dt = log_chance(&seed, 0.02, 1);
        const float turn_speed = (float)chance(&seed, -9, 9);
        field.strength = (float)log_chance(&seed, 8, 1e9);
        assert_ok(mote_field_set(&field, "radius", MOTE_FLOATS(round % 2 ? 0.5f : 0)));
        assert_ok(mote_field_set(&field, "turn_speed", MOTE_FLOATS(turn_speed)));
        throw_one(emitter, FOR_EVER, field, (mote_vec3){round % 4 == 1 ? 1 : 4}, (mote_vec3){0});
        advance(emitter, (int)(6 / dt), dt);
        const mote_particle it = the_particle(emitter);
        const double radius = round % 2 ? 0.5 : 3, x = it.position.x - 1, y = it.position.y;
        assert_near(hypot(x, y) / radius, 1, 0.01);
        assert_near((x * it.velocity.y - y * it.velocity.x) / (radius * radius), turn_speed, 0.1);
    }
    mote_emitter_destroy(emitter);
}

TEST(particles_follow_a_path_at_a_speed_or_through_their_life) {
    const mote_vec3 square[] = {{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}};
    const mote_source paths[] = {
        mote_source_from_path(MOTE_PATH_SOURCE(.points = square, .point_count = 4)),
        mote_source_from_path(
            MOTE_PATH_SOURCE(.points = square, .point_count = 4, .closed = true))};
    mote_field field = field_from(MOTE_FIELD_FOLLOW_PATH, paths[0], "");
    const mote_emitter emitter = subject_of(state, "", WITH(field));
    for (size_t i = 0; i < MOTE_COUNT_OF(step_rates); i++) {
        const int rate = step_rates[i];
        field = field_from(MOTE_FIELD_FOLLOW_PATH, paths[0], i % 2 ? "" : "strength=1e9");
        throw_one(emitter, "life=4", field, (mote_vec3){1, 1, 1}, (mote_vec3){0});
        advance(emitter, 2 * rate, 1.0 / rate);
        assert_vec3(the_particle(emitter).position, 4, 2, 0, 1e-3);
        assert_vec3(the_particle(emitter).velocity, 0, 3, 0, 0.01);

        field = field_from(MOTE_FIELD_FOLLOW_PATH, paths[i % 2], "speed=6.5; center=0,0,1");
        throw_one(emitter, FOR_EVER, field, (mote_vec3){0}, (mote_vec3){0});
        advance(emitter, 3 * rate, 1.0 / rate);
        assert_vec3(the_particle(emitter).position, i % 2 ? 3.5 : 0, i % 2 ? 0 : 4, 1, 1e-3);
    }
    field = field_from(MOTE_FIELD_FOLLOW_PATH, paths[0], "speed=1e-9; radius=0.5; scatter=0.25");
    assert_ok(mote_emitter_set_field(emitter, 0, &field));
    restart(emitter, FOR_EVER "bursts=0,999,0,1");
    advance(emitter, 60, DT);
    size_t count = 0;
    double along = 0, furthest = 0;
    for (const mote_particle *it = living(emitter, &count); count > 0; count--, it++) {
        along += it->position.x / 999;
        furthest = fmax(furthest, hypotf(it->position.y, it->position.z));
    }
    assert_near(along, 1.5, 0.1);
    assert_near(furthest, 0.49, 0.011);
    mote_emitter_destroy(emitter);
    mote_source_destroy(paths[0]);
    mote_source_destroy(paths[1]);
}

TEST(a_flow_map_is_a_wind_within_its_image) {
    static const uint8_t pixels[][4] = {{128, 255, 0, 255}, {128, 255, 0, 255}, {128, 128, 0, 255},
                                        {1, 128, 0, 51},    {1, 128, 0, 51},    {1, 128, 0, 51}};
    const mote_source map = source_of_pixels(pixels, 6);
    mote_field field = field_from(MOTE_FIELD_FLOW_MAP, map, "extent=60; speed=2; strength=5");
    const mote_emitter emitter = subject_of(state, "", WITH(field));
    for (size_t i = 0; i < MOTE_COUNT_OF(step_rates); i++) {
        const int rate = step_rates[i];
        assert_ok(mote_field_set(&field, "green_down", MOTE_FLOATS(i % 2)));
        throw_one(emitter, FOR_EVER, field, (mote_vec3){-20, 0, 9}, (mote_vec3){0});
        launch(emitter, (mote_vec3){20, 0, 0}, (mote_vec3){0});
        launch(emitter, (mote_vec3){-20, 5.5f, 0}, (mote_vec3){1, 0, 0});
        advance(emitter, rate, 1.0 / rate);
        size_t count = 0;
        const mote_particle *particles = living(emitter, &count);
        assert_vec3(particles[0].velocity, 0, (i % 2 ? 2 : -2) * expm1(-5), 0, 1e-4);
        assert_vec3(particles[1].velocity, 2 * expm1(-1), 0, 0, 1e-4);
        assert_vec3(particles[2].velocity, 1, 0, 0, 0);
    }
    mote_emitter_destroy(emitter);
    mote_source_destroy(map);
}

TEST(the_pointer_repels_within_its_radius_while_it_is_there) {
    mote_field field = field_from(MOTE_FIELD_POINTER, (mote_source){0}, "drag=0; radius=2");
    const mote_emitter emitter = subject_of(state, "", WITH(field));
    for (uint32_t i = 0; i < 6; i++) {
        assert_ok(mote_field_set(&field, "only_down", MOTE_FLOATS(i >= 3)));
        throw_one(emitter, FOR_EVER, field, (mote_vec3){5, 1, 0}, (mote_vec3){0});
        assert_ok(mote_emitter_set_pointer(emitter, (mote_vec3){5, 0, 0}, i % 3));
        advance(emitter, 240, 1.0 / 240);
        // The work is the strength times the integral of (1 - d²/4)² from 1 to 2.
        const double speed = i % 3 > i / 3 ? sqrt(2 * 60 * (1 - 7 / 6.0 + 31 / 80.0)) : 0;
        assert_vec3(the_particle(emitter).velocity, 0, speed, 0, 0.01);
    }
    for (uint32_t round = 0, seed = 3; round < 12; round++) {
        field.strength = (float)log_chance(&seed, 1, 1e9) * (round % 2 ? 1 : -1);
        throw_one(emitter, FOR_EVER, field, (mote_vec3){5, 1, 0}, (mote_vec3){0});
        advance(emitter, 50, log_chance(&seed, 0.01, 0.1));
        assert_true(length_of(the_particle(emitter).velocity) < 2 * sqrt(fabsf(field.strength)));
    }
    mote_emitter_destroy(emitter);
}

TEST(a_pointer_that_sweeps_past_drags_as_much_at_any_rate) {
    const mote_field field = field_from(MOTE_FIELD_POINTER, (mote_source){0}, "strength=0; drag=1");
    const mote_emitter emitter = subject_of(state, "", WITH(field));
    for (int steps = 1; steps <= 81; steps *= 3) {
        assert_ok(mote_emitter_set_pointer(emitter, (mote_vec3){0}, MOTE_POINTER_AWAY));
        throw_one(emitter, FOR_EVER, field, (mote_vec3){0}, (mote_vec3){0});
        for (int step = 0; step <= steps; step++) {
            const mote_vec3 at = {-3 + 9.0f * step / steps, 0, 0};
            assert_ok(mote_emitter_set_pointer(emitter, at, MOTE_POINTER_OVER));
            advance(emitter, 1, 0.03 / steps);
        }
        // The drag times the integral of (1 - x²)².
        assert_vec3(the_particle(emitter).velocity, 16 / 15.0, 0, 0, 0.01);
    }
    mote_emitter_destroy(emitter);
}

TEST(they_can_be_sampled_and_give_the_same_bits_in_any_width) {
    const mote_vec3 ends[] = {{0, 0, 0}, {4, 0, 0}};
    const mote_source path =
        mote_source_from_path(MOTE_PATH_SOURCE(.points = ends, .point_count = 2));
    const mote_source image =
        source_of_pixels((const uint8_t[][4]){{255, 9, 0, 255}, {0, 99, 0, 99}}, 2);
    mote_field fields[MOTE_FIELD_FLOCK];
    for (mote_field_type type = 0; type < MOTE_FIELD_FLOCK; type++) {
        const bool pictured = type == MOTE_FIELD_TARGET || type == MOTE_FIELD_FLOW_MAP;
        fields[type] = mote_field_defaults(type);
        if (pictured || type == MOTE_FIELD_FOLLOW_PATH) {
            assert_fails(mote_field_check(&fields[type]), MOTE_ERROR_ARGUMENT, "needs a 'source'");
            fields[type].source = pictured ? image : path;
        }
        assert_ok(mote_field_check(&fields[type]));
    }
    double out[3];
    assert_ok(mote_field_sample(&fields[MOTE_FIELD_ORBIT], (double[]){0, 0, 2}, (double[]){4, 0, 0},
                                0, out));
    assert_vec3((mote_vec3){out[0], out[1], out[2]}, 0, 0, -8, 1e-4);

    const mote_emitter_settings settings = settings_from("rate=900; shape=sphere; life=0.2,2");
    uint64_t hash = 0;
    for (uint32_t lanes = 1; lanes <= mote_emitter_max_lanes(); lanes *= lanes > 1 ? 2 : 4) {
        const mote_emitter emitter =
            mote_emitter_create(MOTE_EMITTER(.settings = &settings, .fields = fields,
                                             .field_count = MOTE_FIELD_FLOCK, .lanes = lanes));
        assert_ok(mote_emitter_set_pointer(emitter, (mote_vec3){0}, MOTE_POINTER_OVER));
        run(emitter, 30, DT);
        assert_true(counts_of(emitter).alive > 400);
        hash = hash ? hash : mote_emitter_hash(emitter);
        assert_int_equal(mote_emitter_hash(emitter), hash);
        mote_emitter_destroy(emitter);
    }
    fields[MOTE_FIELD_FLOW_MAP].source = path;
    assert_fails(mote_field_check(&fields[MOTE_FIELD_FLOW_MAP]), MOTE_ERROR_ARGUMENT,
                 "cannot be the source of the flow_map field");
    mote_source_destroy(path);
    mote_source_destroy(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_target_is_a_damped_spring),
        ON_BOTH(a_target_of_any_strength_never_flings_and_then_holds_still),
        ON_BOTH(particles_form_a_source_and_then_the_next),
        ON_BOTH(particles_take_an_images_colours_as_they_arrive),
        ON_BOTH(a_speed_limit_holds_against_any_push_wherever_it_is_listed),
        ON_BOTH(they_combine_with_volumes_colliders_and_custom_fields),
        ON_BOTH(an_orbit_holds_its_radius_or_seeks_one),
        ON_BOTH(particles_follow_a_path_at_a_speed_or_through_their_life),
        ON_BOTH(a_flow_map_is_a_wind_within_its_image),
        ON_BOTH(the_pointer_repels_within_its_radius_while_it_is_there),
        ON_BOTH(a_pointer_that_sweeps_past_drags_as_much_at_any_rate),
        cmocka_unit_test(they_can_be_sampled_and_give_the_same_bits_in_any_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
