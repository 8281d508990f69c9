// Flight under forces, against closed forms, on both processors and for any step.
#include "subject.h"

#include "support/gpu.h"

#define FOR_EVER "life=1e9;"

// x'' = push - damping x', from x = 0.
static double travel(double speed, double push, double damping, double time) {
    if (damping == 0) {
        return speed * time + push * time * time / 2;
    }
    const double eased = -expm1(-damping * time) / damping;
    return speed * eased + push * (time - eased) / damping;
}

TEST(constant_forces_give_the_parabola) {
    mote_field field = mote_field_uniform((mote_vec3){0, -6, 0});
    const mote_emitter emitter =
        subject_of(state, "", MOTE_EMITTER(.fields = &field, .field_count = 1));
    for (int steps = 1; steps <= 360; steps *= 6) {
        restart(emitter, "gravity=0,-4,0");
        launch(emitter, (mote_vec3){0}, (mote_vec3){3, 4, 0});
        advance(emitter, steps, 1.5 / steps);
        assert_vec3(the_particle(emitter).position, 4.5, 6 - 10 * 1.5 * 1.5 / 2, 0, 1e-4);
    }
    field.strength = -4;
    assert_ok(mote_emitter_set_field(emitter, 0, &field));
    advance(emitter, 1, 0.1);
    assert_vec3(the_particle(emitter).velocity, 3, -9, 0, 1e-4);
    field = mote_field_drag(1);
    assert_fails(mote_emitter_set_field(emitter, 0, &field), MOTE_ERROR_STATE, "'uniform'");
    assert_fails(mote_emitter_set_field(emitter, 1, &field), MOTE_ERROR_NOT_FOUND, "no field 1");
    mote_emitter_destroy(emitter);
}

TEST(a_field_with_a_time_gives_the_same_impulse_at_any_rate) {
    mote_field fields[] = {mote_field_uniform((mote_vec3){8, 0, 0}),
                           mote_field_radial((mote_vec3){0, 1e3f, 0}, -2e6f)};
    for (size_t i = 0; i < 2 * MOTE_COUNT_OF(step_rates); i++) {
        for (size_t k = 0; k < 2; k++) {
            fields[k].start = 0.513f;
            fields[k].duration = 0.25f;
            fields[k].fade = i % 2 ? 0.4f : 0;
        }
        const int rate = step_rates[i / 2];
        const mote_emitter emitter = subject_of(state, FOR_EVER "prewarm=1",
                                                MOTE_EMITTER(.fields = fields, .field_count = 2));
        launch(emitter, (mote_vec3){0}, (mote_vec3){0});
        advance(emitter, rate / 2, 1.0 / rate);
        assert_vec3(the_particle(emitter).velocity, 0, 0, 0, 0);
        advance(emitter, rate * 3 / 2, 1.0 / rate);
        assert_vec3(the_particle(emitter).velocity, 2, 0.5, 0, 2e-3);
        assert_near(the_particle(emitter).position.x, 2 * (2 - 0.638 - fields[0].fade / 2), 2e-3);
        mote_emitter_destroy(emitter);
    }
}

TEST(drag_stops_a_particle_after_its_speed_over_the_strength) {
    mote_field drag = mote_field_drag(1);
    const mote_emitter emitter =
        subject_of(state, "", MOTE_EMITTER(.fields = &drag, .field_count = 1));
    const float strengths[] = {30, 60, 90, 130, 1e4f, 1e9f};
    for (size_t i = 0; i < 2 * MOTE_COUNT_OF(strengths); i++) {
        drag.strength = strengths[i / 2];
        drag.volume = i % 2 ? MOTE_VOLUME_SPHERE : MOTE_VOLUME_NONE;
        drag.volume_radius = 6;
        restart(emitter, "");
        assert_ok(mote_emitter_set_field(emitter, 0, &drag));
        launch(emitter, (mote_vec3){0}, (mote_vec3){160, 0, 0});
        advance(emitter, 60, DT);
        assert_near(the_particle(emitter).position.x * drag.strength, 160, 0.01);
    }
    mote_emitter_destroy(emitter);
}

TEST(drag_and_wind_are_exact_for_any_strength_speed_and_step) {
    mote_field fields[] = {mote_field_drag(1), mote_field_wind((mote_vec3){0}, 1)};
    const mote_emitter emitter =
        subject_of(state, "", MOTE_EMITTER(.fields = fields, .field_count = 2));
    uint32_t seed = 1;
    for (int trial = 0; trial < 150; trial++) {
        const double speed = log_chance(&seed, 0.01, 1e4), dt = log_chance(&seed, 1e-4, 100);
        const int steps = 1 + trial % 9;
        fields[0].strength = trial % 3 ? (float)log_chance(&seed, 1e-4, 1e6) : 0;
        fields[1].strength = (float)log_chance(&seed, 1e-4, 1e6);
        fields[1].velocity.y = (float)log_chance(&seed, 0.01, 100);
        restart(emitter, FOR_EVER "gravity=0,0,-9.8");
        assert_ok(mote_emitter_set_field(emitter, 0, &fields[0]));
        assert_ok(mote_emitter_set_field(emitter, 1, &fields[1]));
        launch(emitter, (mote_vec3){0}, (mote_vec3){speed, 0, 0});
        advance(emitter, steps, dt);
        const double damping = (double)fields[0].strength + fields[1].strength, time = steps * dt;
        const double blown = (double)fields[1].strength * fields[1].velocity.y;
        const mote_particle p = the_particle(emitter);
        assert_near(p.position.x / travel(speed, 0, damping, time), 1, 1e-4);
        assert_near(p.position.y / travel(0, blown, damping, time), 1, 1e-4);
        assert_near(p.position.z / travel(0, -9.8, damping, time), 1, 1e-4);
        assert_near(p.velocity.x / speed, exp(-damping * time), 1e-5);
    }
    mote_emitter_destroy(emitter);
}

// Drag takes its strength, in speed, from each unit that a particle goes through it.
TEST(a_volume_acts_from_its_edge_to_its_edge) {
    mote_field water = mote_field_drag(1);
    const mote_emitter emitter =
        subject_of(state, "", MOTE_EMITTER(.fields = &water, .field_count = 1));
    uint32_t seed = 5;
    for (int trial = 0; trial < 60; trial++) {
        const double speed = log_chance(&seed, 3, 300), depth = log_chance(&seed, 0.01, 3);
        const double loss = trial % 3 ? chance(&seed, 1.1, 3) : chance(&seed, 0.1, 0.7);
        const int rate = step_rates[trial % 4];
        water.strength = (float)(speed * loss / depth);
        water.volume = trial % 5 < 2 ? MOTE_VOLUME_SPHERE : MOTE_VOLUME_BOX;
        water.volume_center.x = (float)(1 + depth / 2);
        water.volume_size.x = (float)depth;
        water.volume_radius = (float)depth / 2;
        restart(emitter, FOR_EVER);
        assert_ok(mote_emitter_set_field(emitter, 0, &water));
        launch(emitter, (mote_vec3){0}, (mote_vec3){speed, 0, 0});
        advance(emitter, (int)(rate * (1 / speed + 9 / water.strength)) + 1, 1.0 / rate);
        const mote_particle p = the_particle(emitter);
        assert_near(p.velocity.x / speed, fmax(1 - loss, 0), 2e-3);
        assert_true(loss < 1 || fabs((p.position.x - 1) * loss / depth - 1) < 2e-3);
    }
    mote_emitter_destroy(emitter);
}

TEST(a_push_in_a_volume_gives_back_the_height_that_fell_on_it) {
    mote_field pad = mote_field_uniform((mote_vec3){0, 1, 0});
    pad.volume = MOTE_VOLUME_BOX;
    pad.volume_center.y = -5;
    pad.volume_size = (mote_vec3){100, 10, 100};
    const mote_emitter emitter =
        subject_of(state, "", MOTE_EMITTER(.fields = &pad, .field_count = 1));
    for (int trial = 0; trial < 12; trial++) {
        pad.strength = (float[]){30, 500, 2000}[trial / 4];
        restart(emitter, FOR_EVER "gravity=0,-10,0");
        assert_ok(mote_emitter_set_field(emitter, 0, &pad));
        launch(emitter, (mote_vec3){0, 2, 0}, (mote_vec3){3, 0, 0});
        advance(emitter, 4 * step_rates[trial % 4], 1.0 / step_rates[trial % 4]);
        const mote_particle p = the_particle(emitter);
        const double stored = pad.strength * fmax(-p.position.y, 0);
        assert_near(p.position.y + (stored + pow(p.velocity.y, 2) / 2) / 10, 2, 0.02);
        assert_near(p.position.x, 12, 1e-3);
    }
    mote_emitter_destroy(emitter);
}

// The puddle's bottom is the floor, so that a slide goes along its edge and a bounce is within it.
TEST(a_volume_on_a_floor_slows_what_bounces_and_slides_in_it) {
    mote_field puddle = mote_field_drag(40);
    puddle.volume = MOTE_VOLUME_BOX;
    puddle.volume_center.y = 0.05f;
    puddle.volume_size.y = 0.1f;
    mote_collider floor = mote_collider_defaults();
    floor.bounce = 1;
    const mote_emitter emitter = subject_of(state, "",
                                            MOTE_EMITTER(.fields = &puddle, .field_count = 1,
                                                         .colliders = &floor, .collider_count = 1));
    for (size_t i = 0; i < MOTE_COUNT_OF(step_rates); i++) {
        restart(emitter, "");
        launch(emitter, (mote_vec3){0, 0.3f, 0}, (mote_vec3){0, -20, 0});
        advance(emitter, step_rates[i] / 2, 1.0 / step_rates[i]);
        assert_near(the_particle(emitter).velocity.y, 20 - 40 * 0.2, 0.01);

        restart(emitter, "gravity=0,-10,0");
        launch(emitter, (mote_vec3){-2, 0, 0}, (mote_vec3){8, 0, 0});
        advance(emitter, step_rates[i] / 2, 1.0 / step_rates[i]);
        assert_vec3(the_particle(emitter).position, -1 + 8.0 / 40, 0, 0, 1e-3);
    }
    mote_emitter_destroy(emitter);
}

static double distance_between(mote_vec3 a, mote_vec3 b) {
    return length_of((mote_vec3){a.x - b.x, a.y - b.y, a.z - b.z});
}

static double potential(const mote_field *field, mote_vec3 at) {
    const double d = distance_between(at, field->center);
    const double core = field->min_distance;
    return field->strength * (d >= core ? 1 / d : (2 * core - d) / (core * core));
}

TEST(an_attractor_keeps_a_cloud_that_starts_at_rest) {
    mote_field field = mote_field_radial((mote_vec3){0}, -1);
    const mote_emitter emitter =
        subject_of(state, "", MOTE_EMITTER(.fields = &field, .field_count = 1));
    const struct {
        float strength, min_distance;
        int rate;
    } cases[] = {
        {-1, 0.1f, 60}, {-10, 0.1f, 60}, {-10, 0.1f, 30}, {-1000, 0.01f, 30}, {-10, 0, 30}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        field.strength = cases[i].strength;
        field.min_distance = cases[i].min_distance;
        restart(emitter, FOR_EVER "shape=sphere; radius=2; speed=0");
        assert_ok(mote_emitter_set_field(emitter, 0, &field));
        assert_ok(mote_emitter_emit(emitter, i < 2 ? 1000 : 64));
        double furthest = 0;
        for (int sample = 0; sample < 50; sample++) {
            advance(emitter, cases[i].rate / 5, 1.0 / cases[i].rate);
            size_t count = 0;
            const mote_particle *particles = living(emitter, &count);
            for (size_t k = 0; sample > 5 && k < count; k++) {
                furthest = fmax(furthest, length_of(particles[k].position));
            }
        }
        assert_near(furthest, 1.95, 0.08);
    }
    mote_emitter_destroy(emitter);
}

// Every particle falls through the very centre, some hundreds of times.
TEST(an_attractor_neither_traps_nor_flings_at_any_scale_place_or_pace) {
    mote_field field = mote_field_radial((mote_vec3){0}, -1);
    const mote_emitter emitter =
        subject_of(state, "", MOTE_EMITTER(.fields = &field, .field_count = 1));
    const struct {
        float radius, strength, min_distance, x, pace;
    } cases[] = {{200, -1e7f, 0.1f, 640, 0},
                 {100, -1e7f, 0.1f, 0, 0},
                 {2, -10, 0, 3, 0},
                 {2, -10, 0.1f, 0, 0.1f},
                 {2, -10, 0, 0, 0.1f}};
    for (size_t i = 0; i < 2 * MOTE_COUNT_OF(cases); i++) {
        const int rate = i % 2 ? 144 : 30;
        const float radius = cases[i / 2].radius;
        field.strength = cases[i / 2].strength;
        field.min_distance = cases[i / 2].min_distance;
        field.center.x = field.center.y = cases[i / 2].x;
        restart(emitter, FOR_EVER "shape=sphere; speed=0");
        assert_ok(mote_emitter_set(emitter, "radius", MOTE_FLOATS(radius)));
        assert_ok(mote_emitter_teleport(emitter, field.center));
        assert_ok(mote_emitter_set_field(emitter, 0, &field));
        assert_ok(mote_emitter_emit(emitter, 128));
        for (int step = 0; step < 3 * rate; step++) {
            field.center.x += step ? cases[i / 2].pace / (float)rate : 0;
            assert_ok(mote_emitter_set_field(emitter, 0, &field));
            advance(emitter, 1, 1.0 / rate);
        }
        size_t count = 0, trapped = 0;
        const mote_particle *particles = living(emitter, &count);
        assert_int_equal(count, 128);
        for (size_t k = 0; k < count; k++) {
            const double distance = distance_between(particles[k].position, field.center);
            assert_true(distance < 1.02 * radius);
            trapped += distance < radius / 50;
        }
        assert_true(trapped < 6);
    }
    mote_emitter_destroy(emitter);
}

TEST(an_attractor_with_drag_gathers_particles_and_takes_them_along) {
    mote_field fields[] = {mote_field_radial((mote_vec3){640, 360, 0}, -1e7f), mote_field_drag(4)};
    const mote_emitter emitter = subject_of(
        state, FOR_EVER "position=640,360,0; shape=sphere; radius=200; speed=99; spread=3",
        MOTE_EMITTER(.fields = fields, .field_count = 2));
    assert_ok(mote_emitter_emit(emitter, 64));
    advance(emitter, 240, DT);
    for (int step = 0; step < 60; step++) {
        fields[0].center.x += 3;
        assert_ok(mote_emitter_set_field(emitter, 0, &fields[0]));
        advance(emitter, 1, DT);
    }
    size_t count = 0;
    const mote_particle *particles = living(emitter, &count);
    assert_int_equal(count, 64);
    for (size_t k = 0; k < count; k++) {
        assert_vec3(particles[k].position, 820, 360, 0, 5);
    }
    mote_emitter_destroy(emitter);
}

TEST(radial_fields_keep_the_energy_of_any_flight) {
    mote_field fields[] = {mote_field_radial((mote_vec3){0}, -1),
                           mote_field_radial((mote_vec3){1, 0, 0}, -1)};
    const mote_emitter emitter =
        subject_of(state, "", MOTE_EMITTER(.fields = fields, .field_count = 2));
    uint32_t seed = 2;
    for (int trial = 0; trial < 30; trial++) {
        restart(emitter, FOR_EVER "gravity=0,-1,0");
        for (size_t i = 0; i < 2; i++) {
            fields[i].strength = (float)log_chance(&seed, 0.5, 50) * (i && trial % 2 ? 0.2f : -1);
            fields[i].min_distance = (float)log_chance(&seed, 0.03, 1);
            assert_ok(mote_emitter_set_field(emitter, i, &fields[i]));
        }
        const mote_vec3 from = chance_vec3(&seed, 2), velocity = chance_vec3(&seed, 1);
        launch(emitter, from, velocity);
        advance(emitter, 100, log_chance(&seed, 1.0 / 240, 0.1));
        const mote_particle p = the_particle(emitter);
        const double gained = (pow(length_of(p.velocity), 2) - pow(length_of(velocity), 2)) / 2;
        double given = from.y - p.position.y;
        for (size_t i = 0; i < 2; i++) {
            given += potential(&fields[i], from) - potential(&fields[i], p.position);
        }
        assert_near(gained, given,
                    2e-3 * (1 + fabsf(fields[0].strength) + fabsf(fields[1].strength)));
    }
    mote_emitter_destroy(emitter);
}

TEST(an_orbit_closes_after_keplers_period) {
    const mote_field sun = mote_field_radial((mote_vec3){0}, -4);
    const mote_emitter emitter =
        subject_of(state, "", MOTE_EMITTER(.fields = &sun, .field_count = 1));
    // From 1.5 to 0.5 and back: the semi-major axis is 1, and the period pi.
    const double speed = sqrt(4 * (2 / 1.5 - 1));
    for (size_t i = 0; i < MOTE_COUNT_OF(step_rates); i++) {
        const int steps = (int)(MOTE_PI * step_rates[i]);
        restart(emitter, FOR_EVER);
        launch(emitter, (mote_vec3){1.5f, 0, 0}, (mote_vec3){0, speed, 0});
        advance(emitter, steps, MOTE_PI / steps);
        assert_vec3(the_particle(emitter).position, 1.5, 0, 0, 0.04);
    }
    mote_emitter_destroy(emitter);
}

// A spring along x, drag along y, and a turn in z and x.
static void spring(const double p[3], const double v[3], double time, double out[3], void *user) {
    (void)time;
    const float *gains = user;
    out[0] = -gains[0] * p[0] - gains[1] * v[0] + gains[2] * v[2];
    out[1] = -gains[0] * p[1] - gains[1] * v[1];
    out[2] = -gains[0] * p[2] - gains[1] * v[2] - gains[2] * v[0];
}

TEST(custom_springs_drags_and_turns_follow_their_closed_forms) {
    float gains[3];
    mote_field field = mote_field_custom("spring");
    field.sample = spring;
    field.user = gains;
    field.wgsl = MOTE_PARTS(MOTE_TEXT(
        "spring.wgsl", "@group(1) @binding(0) var<uniform> gains: vec3f;\n"
                       "fn spring(p: vec3f, v: vec3f, time: f32) -> vec3f {\n"
                       "    return -gains.x * p - gains.y * v + gains.z * vec3f(v.z, 0.0, -v.x);\n"
                       "}"));
    const mote_emitter emitter =
        subject_of(state, "", MOTE_EMITTER(.fields = &field, .field_count = 1));
    const struct {
        float gains[3];
        double x, z, tolerance;
    } cases[] = {{{9, 0, 0}, sin(9.0), 0, 0.005},
                 {{0, 2, 0}, -expm1(-6.0) * 1.5, 0, 1e-4},
                 {{0, 500, 0}, 3.0 / 500, 0, 1e-5},
                 {{0, 0, 3}, sin(9.0), cos(9.0) - 1, 0.02},
                 {{0, 0, 40}, 3 * sin(120.0) / 40, 3 * (cos(120.0) - 1) / 40, 0.05}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases) * MOTE_COUNT_OF(step_rates); i++) {
        const int rate = step_rates[i % 4];
        memcpy(gains, cases[i / 4].gains, sizeof gains);
        if (*state) {
            assert_ok(
                mote_shader_set(mote_emitter_shader(emitter), "gains", mote_floats(gains, 3)));
        }
        restart(emitter, FOR_EVER);
        launch(emitter, (mote_vec3){0}, (mote_vec3){3, 0, 0});
        advance(emitter, 3 * rate, 1.0 / rate);
        assert_vec3(the_particle(emitter).position, cases[i / 4].x, 0, cases[i / 4].z,
                    cases[i / 4].tolerance);
    }
    mote_emitter_destroy(emitter);
}

// Air resistance along x, and dry friction along y.
static void resist(const double p[3], const double v[3], double time, double out[3], void *user) {
    (void)p, (void)time, (void)user;
    out[0] = -fabs(v[0]) * v[0];
    out[1] = (v[1] < 0) - (v[1] > 0);
    out[2] = 0;
}

TEST(custom_resistance_never_sends_a_particle_backwards) {
    mote_field field = mote_field_custom("resist");
    field.sample = resist;
    field.wgsl =
        MOTE_PARTS(MOTE_TEXT("resist.wgsl", "fn resist(p: vec3f, v: vec3f, time: f32) -> vec3f {\n"
                                            "    return -vec3f(abs(v.x) * v.x, sign(v.y), 0.0);\n"
                                            "}"));
    const mote_emitter emitter =
        subject_of(state, "", MOTE_EMITTER(.fields = &field, .field_count = 1));
    for (int trial = 0; trial < 12; trial++) {
        const int rate = step_rates[trial % 4];
        const double strength = field.strength = (float[]){0.5f, 3, 10}[trial / 4];
        restart(emitter, FOR_EVER);
        assert_ok(mote_emitter_set_field(emitter, 0, &field));
        launch(emitter, (mote_vec3){0}, (mote_vec3){160, 0, 0});
        launch(emitter, (mote_vec3){0}, (mote_vec3){0, 0.7 * strength, 0});
        advance(emitter, rate, 1.0 / rate);
        size_t count = 0;
        const mote_particle *particles = living(emitter, &count);
        assert_near(particles[0].position.x * strength / log1p(160 * strength), 1, 0.01);
        assert_near(particles[1].position.y / (strength * 0.7 * 0.7 / 2), 1, 0.01);
    }
    mote_emitter_destroy(emitter);
}

// No closed form is known, so a run with steps 32 times finer stands for the truth.
TEST(every_field_at_once_gives_the_same_paths_at_any_rate) {
    busy sample;
    describe_busy(&sample, 1);
    const mote_emitter emitter =
        subject_of(state, "", MOTE_EMITTER(.fields = sample.fields, .field_count = 7));
    mote_vec3 truth[120];
    const int rates[] = {960, 30, 60, 144, 240, 2};
    for (size_t i = 0; i < MOTE_COUNT_OF(rates); i++) {
        restart(emitter, "rate=120; shape=sphere; radius=3; spread=3; speed=1,4; gravity=0,-3,0");
        advance(emitter, rates[i], 1.0 / rates[i]);
        size_t count = 0;
        const mote_particle *particles = living(emitter, &count);
        assert_int_equal(count, MOTE_COUNT_OF(truth));
        for (size_t k = 0; k < count; k++) {
            truth[k] = i == 0 ? particles[k].position : truth[k];
            assert_vec3(particles[k].position, truth[k].x, truth[k].y, truth[k].z, 0.02);
        }
    }
    mote_emitter_destroy(emitter);
}

TEST(a_long_life_ends_within_a_step) {
    const mote_emitter emitter = subject_of(state, "life=36000; speed=0; capacity=1", NULL);
    assert_ok(mote_emitter_emit(emitter, 1));
    // The GPU takes most of it in a few steps.
    const int slow_seconds = *state ? 30 : 36000;
    advance(emitter, 10, (36000 - slow_seconds) / 10.0);
    advance(emitter, slow_seconds * 60 - 1, DT);
    assert_near(the_particle(emitter).age, 36000 - DT, 0.008);
    advance(emitter, 2, DT);
    assert_int_equal(tally(emitter).alive, 0);
    mote_emitter_destroy(emitter);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(constant_forces_give_the_parabola),
        ON_BOTH(a_field_with_a_time_gives_the_same_impulse_at_any_rate),
        ON_BOTH(drag_stops_a_particle_after_its_speed_over_the_strength),
        ON_BOTH(drag_and_wind_are_exact_for_any_strength_speed_and_step),
        ON_BOTH(a_volume_acts_from_its_edge_to_its_edge),
        ON_BOTH(a_push_in_a_volume_gives_back_the_height_that_fell_on_it),
        ON_BOTH(a_volume_on_a_floor_slows_what_bounces_and_slides_in_it),
        ON_BOTH(an_attractor_keeps_a_cloud_that_starts_at_rest),
        ON_BOTH(an_attractor_neither_traps_nor_flings_at_any_scale_place_or_pace),
        ON_BOTH(an_attractor_with_drag_gathers_particles_and_takes_them_along),
        ON_BOTH(radial_fields_keep_the_energy_of_any_flight),
        ON_BOTH(an_orbit_closes_after_keplers_period),
        ON_BOTH(custom_springs_drags_and_turns_follow_their_closed_forms),
        ON_BOTH(custom_resistance_never_sends_a_particle_backwards),
        ON_BOTH(every_field_at_once_gives_the_same_paths_at_any_rate),
        ON_BOTH(a_long_life_ends_within_a_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
