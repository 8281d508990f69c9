// The same bits for every thread count and order of jobs.
#include "hashes.h"

static void run_backwards(mote_job job, void *context, uint32_t count, void *user) {
    *(uint32_t *)user += count;
    while (count-- > 0) {
        job(context, count);
    }
}

TEST(threads_change_no_bit) {
    for (uint32_t threads = 2; threads <= 5; threads += 3) {
        const mote_pool pool = mote_pool_create(MOTE_POOL(.threads = threads));
        assert_int_equal(hash_with(0, mote_pool_jobs(pool), 1), BUSY_HASH);
        mote_pool_destroy(pool);
    }
    uint32_t jobs = 0;
    assert_int_equal(hash_with(0, (mote_jobs){run_backwards, &jobs}, 1), BUSY_HASH);
    assert_true(jobs > 30);
}

TEST(nor_do_they_change_a_programs) {
    const uint64_t expected = hash_of_program(0, (mote_jobs){0});
    const mote_pool pool = mote_pool_create(MOTE_POOL(.threads = 3));
    assert_int_equal(hash_of_program(0, mote_pool_jobs(pool)), expected);
    mote_pool_destroy(pool);
    uint32_t jobs = 0;
    assert_int_equal(hash_of_program(0, (mote_jobs){run_backwards, &jobs}), expected);
    assert_true(jobs > 20);
}

// Half way, it is saved, and goes on as another emitter.
static uint64_t hash_of_crowd(mote_field_type type, mote_jobs jobs, uint32_t lanes, bool restores) {
    const mote_emitter_settings settings = settings_from(
        "rate=30000; duration=0.04; shape=sphere; radius=0.6; gravity=0,-9,0; life=9");
    const mote_field field = mote_field_defaults(type);
    const mote_collider ground = mote_collider_defaults();
    const mote_emitter_desc *desc =
        MOTE_EMITTER(.settings = &settings, .jobs = jobs, .lanes = lanes, .fields = &field,
                     .field_count = 1, .colliders = &ground, .collider_count = 1);
    mote_emitter emitter = mote_emitter_create(desc);
    run(emitter, 3, DT);
    if (restores) {
        const size_t size = mote_emitter_save_size(emitter);
        void *saved = mote_allocate(NULL, 1, size);
        assert_ok(mote_emitter_save(emitter, saved, size));
        mote_emitter_destroy(emitter);
        emitter = mote_emitter_create(desc);
        assert_ok(mote_emitter_restore(emitter, saved, size));
        mote_release(NULL, saved);
    }
    run(emitter, 2, DT);
    const uint64_t hash = mote_emitter_hash(emitter);
    mote_emitter_destroy(emitter);
    return hash;
}

TEST(nor_a_crowds_and_nor_does_saving_it) {
    const mote_pool pool = mote_pool_create(MOTE_POOL(.threads = 3));
    for (mote_field_type type = MOTE_FIELD_FLOCK; type <= MOTE_FIELD_COLLIDE; type++) {
        const uint64_t expected = hash_of_crowd(type, (mote_jobs){0}, 0, false);
        uint32_t jobs = 0;
        assert_int_equal(hash_of_crowd(type, mote_pool_jobs(pool), 1, false), expected);
        assert_int_equal(hash_of_crowd(type, (mote_jobs){run_backwards, &jobs}, 0, true), expected);
        assert_true(jobs > 20);
    }
    mote_pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_change_no_bit),
                                       cmocka_unit_test(nor_do_they_change_a_programs),
                                       cmocka_unit_test(nor_a_crowds_and_nor_does_saving_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
