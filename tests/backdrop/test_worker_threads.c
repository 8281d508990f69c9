#include "backdrop/worker.h"
#include "inputs.h"
#include "support/check.h"

#include <stdlib.h>
#include <time.h>

static void pause_briefly(void) {
    nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
}

TEST(snapshots_arrive_whole_and_in_order_while_the_worker_runs_on) {
    mt_worker *worker = NULL;
    assert_ok(mt_worker_create(&worker, &(mote_allocator){0}, 100));
    assert_ok(mt_worker_start_thread(worker));
    const mote_backdrop_sim reference = mote_backdrop_sim_create(NULL);
    const size_t capacity = mote_backdrop_snapshot_capacity(100);
    mote_backdrop_snapshot *expected = malloc(capacity);

    mote_backdrop_input input = typical_input(100), replay = input;
    for (int seen = 0; seen < 40; pause_briefly()) {
        const mote_backdrop_snapshot *snapshot = NULL;
        assert_ok(mt_worker_take(worker, &snapshot));
        input.step++;
        mt_worker_request(worker, &input);
        if (snapshot) {
            assert_uint_in_range(snapshot->step, replay.step + 1, input.step - 1);
            replay.step = snapshot->step;
            assert_ok(mote_backdrop_sim_run(reference, &replay, expected, capacity));
            assert_memory_equal(snapshot, expected, expected->size);
            seen++;
        }
    }

    input.width = -1;
    mt_worker_request(worker, &input);
    const mote_backdrop_snapshot *snapshot = NULL;
    mote_status status = MOTE_OK;
    while ((status = mt_worker_take(worker, &snapshot)) == MOTE_OK) {
        pause_briefly();
    }
    assert_fails(status, MOTE_ERROR_ARGUMENT, "width is -1");
    mt_worker_destroy(worker);
    mote_backdrop_sim_destroy(reference);
    free(expected);
}

TEST(destroying_a_busy_worker_frees_everything) {
    counting_allocator counts = {0};
    const mote_allocator hooks = counting_hooks(&counts);
    const mote_backdrop_input input = typical_input(20);
    for (int round = 0; round < 1000; round++) {
        mt_worker *worker = NULL;
        assert_ok(mt_worker_create(&worker, &hooks, 20));
        assert_ok(mt_worker_start_thread(worker));
        mt_worker_request(worker, &input);
        mt_worker_destroy(worker);
    }
    assert_int_equal(counts.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots_arrive_whole_and_in_order_while_the_worker_runs_on),
        cmocka_unit_test(destroying_a_busy_worker_frees_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
