// The same bits for every vector width, thread count and order of jobs.
#include "samples.h"

static uint64_t hash_with(uint32_t lanes, mote_jobs jobs, uint32_t seed) {
    busy sample;
    describe_busy(&sample, 30000);
    sample.child_settings.capacity = 3000;
    sample.settings.bursts = (mote_bursts){1, {{0, 15000}}};
    sample.desc.lanes = lanes;
    sample.desc.jobs = jobs;
    sample.desc.seed = seed;
    sample.fields[4].volume = MOTE_VOLUME_SPHERE;
    sample.fields[4].volume_radius = 2;
    uint64_t hash = 0;
    // Without colliders, other kernels do the work.
    for (int round = 0; round < 2; round++, sample.desc.collider_count = 0) {
        const mote_emitter emitter = mote_emitter_create(&sample.desc);
        run(emitter, 10, 0.04);
        assert_true(counts_of(emitter).alive > 17000);
        hash ^= mote_emitter_hash(emitter);
        mote_emitter_destroy(emitter);
    }
    return hash;
}

static void run_backwards(mote_job job, void *context, uint32_t count, void *user) {
    *(uint32_t *)user += count;
    while (count-- > 0) {
        job(context, count);
    }
}

TEST(widths_and_threads_change_no_bit) {
    const mote_jobs alone = {0};
    const uint64_t expected = hash_with(1, alone, 1);
    assert_int_equal(expected, 0xf4639962073582b7); // on every platform, so that replays travel
    for (uint32_t lanes = 4; lanes <= mote_emitter_max_lanes(); lanes *= 2) {
        assert_int_equal(hash_with(lanes, alone, 1), expected);
    }
    for (uint32_t threads = 2; threads <= 5; threads += 3) {
        const mote_pool pool = mote_pool_create(MOTE_POOL(.threads = threads));
        assert_int_equal(hash_with(0, mote_pool_jobs(pool), 1), expected);
        mote_pool_destroy(pool);
    }
    uint32_t jobs = 0;
    assert_int_equal(hash_with(0, (mote_jobs){run_backwards, &jobs}, 1), expected);
    assert_true(jobs > 30);
    assert_int_not_equal(hash_with(0, alone, 2), expected);
    assert_fails(mote_check(mote_emitter_create(MOTE_EMITTER(.lanes = 3)).id),
                 MOTE_ERROR_UNSUPPORTED, "'lanes' is 3");
}

static uint64_t hash_of_program(uint32_t lanes, mote_jobs jobs) {
    const mote_emitter_settings settings = settings_from("rate=200000; shape=sphere; life=1");
    mote_field field = mote_field_custom("swirl");
    field.wgsl = MOTE_PARTS(MOTE_TEXT(
        "swirl", "fn swirl(p: vec3f, v: vec3f, t: f32) -> vec3f { return sin(p.yzx + t) - v; }"));
    const mote_emitter emitter = mote_emitter_create(MOTE_EMITTER(
            .settings = &settings, .lanes = lanes, .jobs = jobs, .fields = &field, .field_count = 1,
            .wgsl = MOTE_PARTS(MOTE_TEXT(
                "own", "struct Attributes { way: vec3f }\n"
                       "fn spawn() { attributes.way = random_direction(); if random() < 0.1 { "
                       "kill(); } }\n"
                       "fn update(dt: f32) {\n"
                       "    for (var i = 0u; i < particle.id % 3; i++) { attributes.way = "
                       "tanh(attributes.way.yzx * 1.5); }\n"
                       "    particle.velocity += attributes.way * exp(-particle.age) * dt;\n"
                       "    particle.color.g = atan2(particle.position.x, particle.position.y);\n"
                       "    if random() < 0.02 { kill(); }\n"
                       "}"))));
    run(emitter, 4, 0.03);
    assert_true(counts_of(emitter).alive > 17000);
    const uint64_t hash = mote_emitter_hash(emitter);
    mote_emitter_destroy(emitter);
    return hash;
}

TEST(nor_do_they_change_a_programs) {
    const uint64_t expected = hash_of_program(1, (mote_jobs){0});
    for (uint32_t lanes = 4; lanes <= mote_emitter_max_lanes(); lanes *= 2) {
        assert_int_equal(hash_of_program(lanes, (mote_jobs){0}), expected);
    }
    const mote_pool pool = mote_pool_create(MOTE_POOL(.threads = 3));
    assert_int_equal(hash_of_program(0, mote_pool_jobs(pool)), expected);
    mote_pool_destroy(pool);
    uint32_t jobs = 0;
    assert_int_equal(hash_of_program(0, (mote_jobs){run_backwards, &jobs}), expected);
    assert_true(jobs > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(widths_and_threads_change_no_bit),
                                       cmocka_unit_test(nor_do_they_change_a_programs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
