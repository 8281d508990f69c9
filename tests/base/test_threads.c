#include "support/check.h"

#include <mote/jobs.h>

enum {
    JOBS = 500
};

static const mote_kind token_kind = {"token", NULL};

// Also makes and loses objects, since the handle table is shared by all threads.
static void visit(void *context, uint32_t index) {
    mote_id id = 0;
    uint32_t *token = mote_object_create(MOTE_OBJECT(.kind = &token_kind, .state_size = 4), &id);
    const bool found = mote_object_state(id, &token_kind) == token;
    mote_destroy(id);
    ((int *)context)[index] += found && mote_check(id) == MOTE_ERROR_HANDLE;
}

TEST(every_job_runs_once_even_after_the_pool_is_gone) {
    const mote_pool pool = mote_pool_create(MOTE_POOL(.threads = 4));
    const mote_jobs jobs = mote_pool_jobs(pool);
    int visits[JOBS] = {0};
    for (int round = 0; round < 50; round++) {
        mote_jobs_run(&jobs, visit, visits, JOBS);
    }
    mote_pool_destroy(pool);
    mote_jobs_run(&jobs, visit, visits, JOBS);
    for (int i = 0; i < JOBS; i++) {
        assert_int_equal(visits[i], 51);
    }
}

TEST(too_many_threads_are_refused) {
    assert_fails(mote_check(mote_pool_create(MOTE_POOL(.threads = 257)).id), MOTE_ERROR_LIMIT,
                 "256");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_job_runs_once_even_after_the_pool_is_gone),
        cmocka_unit_test(too_many_threads_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
