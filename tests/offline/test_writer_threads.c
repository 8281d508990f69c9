#include "support/check.h"

// The command is no library, so the file under test is compiled in.
#include "../../app/offline/writers.c" // NOLINT(bugprone-suspicious-include)

enum {
    FRAMES = 2000
};

typedef struct record {
    _Atomic uint32_t count;
    uint32_t places[FRAMES], values[FRAMES], failing;
} record;

static mote_status note(uint32_t frame, uint8_t *pixels, void *user) {
    record *seen = user;
    seen->places[frame] = seen->count++;
    memcpy(&seen->values[frame], pixels, 4);
    return frame == seen->failing ? mote_fail(MOTE_ERROR_IO, "Frame %u broke.", frame) : MOTE_OK;
}

static mote_status feed(app_writers *writers) {
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        uint8_t *pixels = NULL;
        MOTE_TRY(app_writers_take(writers, &pixels));
        memcpy(pixels, &(uint32_t){7 * frame}, 4);
        app_writers_give(writers, frame);
    }
    return MOTE_OK;
}

static mote_status run(uint32_t threads, record *seen) {
    app_writers *writers = app_writers_start(threads, 4, note, seen);
    return writers ? app_writers_finish(writers, feed(writers)) : mote_error_status();
}

TEST(every_frame_is_written_once_and_one_thread_keeps_the_order) {
    for (uint32_t threads = 1; threads < 100; threads *= 7) {
        record seen = {.failing = FRAMES};
        assert_ok(run(threads, &seen));
        assert_int_equal(seen.count, FRAMES);
        for (uint32_t frame = 0; frame < FRAMES; frame++) {
            assert_int_equal(seen.values[frame], 7 * frame);
            assert_true(threads > 1 || seen.places[frame] == frame);
        }
    }
}

TEST(a_failure_stops_the_work_and_reaches_the_caller) {
    record early = {.failing = 10};
    assert_fails(run(3, &early), MOTE_ERROR_IO, "Frame 10 broke.");
    assert_true(early.count < 20);
    record last = {.failing = FRAMES - 1};
    assert_fails(run(3, &last), MOTE_ERROR_IO, "Frame 1999 broke.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_frame_is_written_once_and_one_thread_keeps_the_order),
        cmocka_unit_test(a_failure_stops_the_work_and_reaches_the_caller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
