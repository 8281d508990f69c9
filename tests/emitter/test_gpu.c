// Emitters on the GPU, against the same description on the CPU.
#include "samples.h"

#include <mote/emitter_gpu.h>
#include <mote/recording.h>

static mote_renderer gpu;

static void run_on(mote_renderer renderer, mote_emitter emitter, int steps, double dt) {
    const mote_compute_pass pass = mote_compute_pass_begin(renderer, NULL);
    for (int i = 0; i < steps; i++) {
        assert_ok(mote_emitter_record_step(emitter, pass, dt));
    }
    assert_ok(mote_compute_pass_end(pass));
}

typedef struct pair {
    mote_emitter cpu, gpu;
} pair;

static pair pair_of(const mote_emitter_desc *desc) {
    const pair both = {mote_emitter_create(desc), mote_emitter_create_gpu(gpu, desc)};
    assert_ok(mote_check(both.gpu.id));
    return both;
}

static void run_both(pair both, int steps, double dt) {
    run_on(gpu, both.cpu, steps, dt);
    run_on(gpu, both.gpu, steps, dt);
}

static void destroy_both(pair both) {
    mote_emitter_destroy(both.cpu);
    mote_emitter_destroy(both.gpu);
}

static mote_emitter_counts assert_same_counts(pair both) {
    mote_emitter_counts counts;
    assert_ok(mote_emitter_counts_wait(both.gpu, &counts));
    assert_int_equal(counts.alive, counts_of(both.cpu).alive);
    assert_int_equal(counts.born, counts_of(both.cpu).born);
    assert_int_equal(counts.dropped, counts_of(both.cpu).dropped);
    return counts;
}

static size_t assert_same_particles(pair both, double tolerance) {
    static mote_particle got[20000];
    size_t count = 0, expected_count = 0;
    assert_same_counts(both);
    assert_ok(mote_emitter_read_wait(both.gpu, got, MOTE_COUNT_OF(got), &count));
    sort_by_id(got, count);
    const mote_particle *expected = particles_of(both.cpu, 0, &expected_count);
    assert_int_equal(count, expected_count);
    for (size_t i = 0; i < count; i++) {
        const mote_vec3 p = expected[i].position, v = expected[i].velocity;
        assert_int_equal(got[i].id, expected[i].id);
        assert_vec3(got[i].position, p.x, p.y, p.z, tolerance);
        assert_vec3(got[i].velocity, v.x, v.y, v.z, 10 * tolerance);
        assert_near(got[i].age, expected[i].age, 1e-5);
        assert_near(got[i].life, expected[i].life, 1e-5);
        assert_near(got[i].color.b, expected[i].color.b, 0.005);
    }
    return count;
}

TEST(every_shape_gives_the_same_births) {
    const mote_emitter_settings settings =
        settings_from("rate=3000; bursts=0.02,50,0.004,0; spread=0.7; speed=1,2; life=1,2;"
                      "orientation=0.3,1,2; scale=1.5; extent=1,2,3; direction=1,2,-3;"
                      "inherit_velocity=0.1; colors=red,blue");
    const pair both = pair_of(MOTE_EMITTER(.settings = &settings, .seed = 9));
    for (int variant = 0; variant < 12; variant++) {
        mote_emitter_settings changed = settings;
        changed.shape = (mote_emitter_shape)(variant / 2);
        changed.hollow = changed.outward = changed.distinct_colors = variant % 2;
        const mote_emitter each[] = {both.cpu, both.gpu};
        for (int i = 0; i < 2; i++) {
            assert_ok(mote_emitter_set_settings(each[i], &changed));
            assert_ok(mote_emitter_reset(each[i]));
            assert_ok(mote_emitter_emit(each[i], 7));
            assert_ok(mote_emitter_move(each[i], (mote_vec3){1, 0, 0}));
            assert_ok(mote_emitter_emit(each[i], 5));
        }
        run_both(both, 3, DT);
        assert_int_equal(assert_same_particles(both, 1e-4), 12 + 150 + 8 * 50);
    }
    destroy_both(both);
}

TEST(fields_colliders_and_children_follow_the_same_paths) {
    busy sample;
    describe_busy(&sample, 1500);
    sample.settings.prewarm = 0.25f;
    const pair both = pair_of(&sample.desc);
    run_both(both, 45, DT);
    assert_true(assert_same_particles(both, 1e-3) > 500);
    for (size_t i = 0; i < 3; i++) {
        const pair children = {mote_emitter_child(both.cpu, i), mote_emitter_child(both.gpu, i)};
        assert_true(assert_same_particles(children, 1e-3) > 5);
    }
    destroy_both(both);
}

TEST(slots_are_reused_and_excess_births_are_counted) {
    // More tiles than the tally has invocations.
    const mote_emitter_settings settings =
        settings_from("capacity=300001; rate=4e6; life=0.02,0.3");
    const pair both = pair_of(MOTE_EMITTER(.settings = &settings));
    run_both(both, 10, DT);
    assert_true(assert_same_counts(both).dropped > 100000);
    run_both(both, 1, 600);
    assert_same_counts(both);
    destroy_both(both);
}

TEST(dropped_children_are_counted_past_32_bits) {
    const mote_emitter_settings settings = settings_from("life=0.01; capacity=9000");
    const mote_emitter_settings limited = settings_from("capacity=10000");
    mote_trigger trigger = mote_trigger_defaults();
    trigger.count = 1000003;
    const mote_emitter_desc *child = MOTE_EMITTER(.settings = &limited, .trigger = &trigger);
    const pair both =
        pair_of(MOTE_EMITTER(.settings = &settings, .children = child, .child_count = 1));
    assert_ok(mote_emitter_emit(both.cpu, 9000));
    assert_ok(mote_emitter_emit(both.gpu, 9000));
    run_both(both, 1, DT);
    const pair children = {mote_emitter_child(both.cpu, 0), mote_emitter_child(both.gpu, 0)};
    assert_int_equal(assert_same_counts(children).dropped, 9000 * 1000003ULL - 10000);
    destroy_both(both);
}

static void spring(const double position[3], const double velocity[3], double time, double out[3],
                   void *user) {
    for (int axis = 0; axis < 3; axis++) {
        out[axis] = time - *(float *)user * position[axis] - velocity[axis];
    }
}

TEST(a_custom_field_runs_from_its_wgsl) {
    float stiffness = 5;
    mote_field field = mote_field_custom("spring");
    field.sample = spring;
    field.user = &stiffness;
    field.strength = 2;
    const mote_emitter_settings settings = settings_from("rate=600; spread=3");
    const mote_emitter_desc *desc =
        MOTE_EMITTER(.settings = &settings, .fields = &field, .field_count = 1);
    assert_fails(mote_check(mote_emitter_create_gpu(gpu, desc).id), MOTE_ERROR_UNSUPPORTED,
                 "'spring' has no WGSL");
    field.wgsl = MOTE_PARTS(MOTE_TEXT("spring.wgsl", "fn spring("));
    assert_fails(mote_check(mote_emitter_create_gpu(gpu, desc).id), MOTE_ERROR_SHADER,
                 "spring.wgsl");
    const char *const misfits[] = {"fn spring(p: vec3f) -> vec3f { return p; }",
                                   "fn spring(p: vec3f, v: vec3f, t: f32) -> f32 { return t; }",
                                   "fn coil(p: vec3f, v: vec3f, t: f32) -> vec3f { return p; }"};
    for (size_t i = 0; i < MOTE_COUNT_OF(misfits); i++) {
        field.wgsl = MOTE_PARTS(MOTE_TEXT("spring.wgsl", misfits[i]));
        assert_fails(mote_check(mote_emitter_create_gpu(gpu, desc).id), MOTE_ERROR_SHADER,
                     "(spring.wgsl) to declare: fn spring(position: vec3f, velocity: vec3f");
    }

    field.wgsl =
        MOTE_PARTS(MOTE_TEXT("spring.wgsl", "@group(1) @binding(0) var<uniform> stiffness: f32;\n"
                                            "fn spring(p: vec3f, v: vec3f, time: f32) -> vec3f {\n"
                                            "    return time - stiffness * p - v;\n"
                                            "}"));
    const pair both = pair_of(desc);
    const mote_shader shader = mote_emitter_shader(both.gpu);
    assert_ok(mote_shader_set(shader, "stiffness", MOTE_FLOATS(stiffness)));
    run_both(both, 30, DT);
    assert_int_equal(assert_same_particles(both, 1e-4), 300);

    stiffness = NAN;
    assert_ok(mote_shader_set(shader, "stiffness", mote_bytes(&stiffness, 4)));
    run_both(both, 2, DT);
    assert_int_equal(assert_same_counts(both).alive, 1); // born at the step's very end
    destroy_both(both);

    strcpy(field.name, "spring(); //");
    assert_fails(mote_check(mote_emitter_create_gpu(gpu, desc).id), MOTE_ERROR_ARGUMENT, "'name'");
}

TEST(calls_for_the_cpu_and_too_many_particles_are_refused) {
    const mote_renderer recorder = mote_recording_create(NULL);
    const mote_emitter emitter = mote_emitter_create_gpu(recorder, NULL);
    assert_fails(mote_emitter_step(emitter, DT), MOTE_ERROR_STATE, "is on the GPU");
    assert_null(mote_emitter_get_state(emitter));
    for (int i = 0; i < 4096; i++) {
        assert_ok(mote_emitter_emit(emitter, 1));
    }
    assert_fails(mote_emitter_emit(emitter, 1), MOTE_ERROR_LIMIT, "4096 calls");
    const mote_emitter_settings settings = settings_from("capacity=1000000000; trail_points=8");
    assert_fails(
        mote_check(mote_emitter_create_gpu(recorder, MOTE_EMITTER(.settings = &settings)).id),
        MOTE_ERROR_LIMIT, "up to 256 bindings");
    mote_renderer_destroy(recorder);
    assert_false(mote_alive(emitter.id));
}

int main(void) {
    gpu = mote_renderer_create(NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_gives_the_same_births),
        cmocka_unit_test(fields_colliders_and_children_follow_the_same_paths),
        cmocka_unit_test(slots_are_reused_and_excess_births_are_counted),
        cmocka_unit_test(dropped_children_are_counted_past_32_bits),
        cmocka_unit_test(a_custom_field_runs_from_its_wgsl),
        cmocka_unit_test(calls_for_the_cpu_and_too_many_particles_are_refused),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    mote_renderer_destroy(gpu);
    return failed;
}
