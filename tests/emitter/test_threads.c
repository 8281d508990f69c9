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

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_change_no_bit),
                                       cmocka_unit_test(nor_do_they_change_a_programs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
