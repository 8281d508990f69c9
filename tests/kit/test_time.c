// The frame loop and the fixed step.
#include "support/check.h"

#include <mote/mote.h>

TEST(a_loop_starts_with_no_time_and_never_goes_back) {
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_loop loop = mote_loop_create(gpu);
    double dt = -1;
    assert_fails(mote_loop_begin(loop, NAN, &dt), MOTE_ERROR_ARGUMENT, "finite");
    assert_ok(mote_loop_begin(loop, 100, &dt));
    assert_near(dt, 0, 0);
    assert_fails(mote_loop_begin(loop, 200, &dt), MOTE_ERROR_STATE, "frame");
    mote_loop_end(loop);
    assert_fails(mote_loop_begin(loop, 99, &dt), MOTE_ERROR_ARGUMENT, "from 100 to 99");
    assert_fails(mote_loop_begin(loop, INFINITY, &dt), MOTE_ERROR_ARGUMENT, "finite");
    assert_false(mote_frame_is_open(gpu));
    assert_ok(mote_loop_begin(loop, 100.25, &dt));
    assert_near(dt, 0.25, 0);
    assert_ok(mote_loop_end(loop));
    assert_fails(mote_loop_end(loop), MOTE_ERROR_STATE, "frame");
    mote_renderer_destroy(gpu);
}

typedef struct submit_watch {
    mote_renderer gpu;
    size_t calls, submits;
} submit_watch;

static void count_submits(void *user) {
    submit_watch *watch = user;
    watch->calls++;
    watch->submits = mote_recording_count(watch->gpu, MOTE_EVENT_SUBMIT);
}

TEST(a_frame_submits_once_and_then_calls_back_once) {
    submit_watch watch = {mote_recording_create(NULL)};
    const mote_loop loop = mote_loop_create(watch.gpu);
    const mote_target target = mote_target_create(watch.gpu, MOTE_TARGET(.width = 4, .height = 4));
    const mote_shader shader = mote_shader_create(
        watch.gpu, "@fragment fn paint() -> @location(0) vec4f { return vec4f(1); }");
    mote_recording_clear(watch.gpu);
    for (int frame = 0; frame < 2; frame++) {
        assert_ok(mote_loop_begin(loop, frame, NULL));
        if (frame == 0) {
            assert_ok(mote_frame_after_submit(watch.gpu, count_submits, &watch));
            assert_int_equal(watch.calls, 0);
        }
        assert_ok(mote_render(shader, target));
        assert_ok(mote_render(shader, target));
        assert_ok(mote_loop_end(loop));
    }
    assert_int_equal(watch.calls, 1);
    assert_int_equal(watch.submits, 1);
    assert_int_equal(mote_recording_count(watch.gpu, MOTE_EVENT_SUBMIT), 2);
    mote_renderer_destroy(watch.gpu);
}

static uint32_t steps_after(mote_stepper stepper, double dt) {
    assert_ok(mote_stepper_advance(stepper, dt));
    return mote_stepper_get_steps(stepper)->count;
}

TEST(every_frame_rate_gives_the_same_steps) {
    const int rates[] = {24, 30, 60, 144, 360};
    for (size_t i = 0; i < MOTE_COUNT_OF(rates); i++) {
        const mote_stepper stepper = mote_stepper_create(NULL);
        for (int frame = 1; frame <= rates[i] * 100; frame++) {
            steps_after(stepper, (double)frame / rates[i] - (double)(frame - 1) / rates[i]);
            assert_int_equal(mote_stepper_get_steps(stepper)->total, frame * 60 / rates[i]);
        }
        mote_stepper_destroy(stepper);
    }
}

TEST(the_cap_drops_time_unless_offline) {
    const mote_stepper live = mote_stepper_create(MOTE_STEPPER(.step = 0.25, .max_steps = 3));
    assert_int_equal(steps_after(live, 600.125), 3);
    assert_near(mote_stepper_get_steps(live)->dropped, 599.25, 1e-9);
    assert_near(mote_stepper_get_steps(live)->alpha, 0.5, 1e-9);
    assert_int_equal(steps_after(live, 0), 0);
    mote_stepper_destroy(live);

    const mote_stepper offline = mote_stepper_create(MOTE_STEPPER(.offline = true));
    assert_int_equal(steps_after(offline, 600), 36000);
    assert_fails(mote_stepper_advance(offline, 1e300), MOTE_ERROR_LIMIT, "more steps");
    assert_int_equal(mote_stepper_get_steps(offline)->total, 36000);
    mote_stepper_destroy(offline);
}

TEST(a_seek_moves_the_time_and_runs_no_step) {
    const mote_stepper stepper = mote_stepper_create(MOTE_STEPPER(.step = 2));
    const mote_steps *steps = mote_stepper_get_steps(stepper);
    assert_ok(mote_stepper_seek(stepper, 101.5));
    assert_fails(mote_stepper_seek(stepper, -1), MOTE_ERROR_ARGUMENT, "-1");
    assert_true(steps->count == 0 && steps->total == 50 && steps->ahead == 1.5);
    assert_int_equal(steps_after(stepper, 0.5), 1);
    assert_near(steps->time, 102, 0);
    mote_stepper_destroy(stepper);
}

TEST(pause_scale_single_steps_and_a_new_step_length) {
    const mote_stepper stepper = mote_stepper_create(MOTE_STEPPER(.step = 1));
    const mote_steps *steps = mote_stepper_get_steps(stepper);
    assert_ok(mote_stepper_set_time_scale(stepper, 0.5));
    assert_int_equal(steps_after(stepper, 4.5), 2);
    assert_near(steps->ahead, 0.25, 1e-12);

    assert_ok(mote_stepper_set_paused(stepper, true));
    assert_int_equal(steps_after(stepper, 10), 0);
    assert_ok(mote_stepper_step_once(stepper));
    assert_int_equal(steps_after(stepper, 10), 1);
    assert_int_equal(steps_after(stepper, 10), 0);
    assert_near(steps->ahead, 0.25, 1e-12);

    assert_ok(mote_stepper_set_paused(stepper, false));
    assert_ok(mote_stepper_set_step(stepper, 0.5));
    assert_near(steps->alpha, 0.25, 1e-12);
    assert_int_equal(steps_after(stepper, 1), 1);
    assert_near(steps->time, 3.5, 1e-12);

    assert_fails(mote_stepper_set_step(stepper, 0), MOTE_ERROR_ARGUMENT, "step is 0");
    assert_fails(mote_stepper_set_time_scale(stepper, -1), MOTE_ERROR_ARGUMENT, "scale is -1");
    assert_fails(mote_stepper_advance(stepper, -1), MOTE_ERROR_ARGUMENT, "dt is -1");
    assert_fails(mote_stepper_advance(stepper, NAN), MOTE_ERROR_ARGUMENT, "finite");
    assert_near(steps->time + steps->ahead, 3.625, 1e-12);
    mote_stepper_destroy(stepper);
}

TEST(random_frames_account_for_all_their_time) {
    const mote_stepper stepper = mote_stepper_create(NULL);
    const mote_steps *steps = mote_stepper_get_steps(stepper);
    double given = 0;
    for (uint32_t frame = 0; frame < 20000; frame++) {
        const double dt = pow(mote_random_unit(mote_random(1, frame, 0, 0)), 8);
        const double scale = 2 * mote_random_unit(mote_random(1, frame / 50, 0, 1));
        const double shown = steps->time + steps->ahead;
        mote_stepper_set_time_scale(stepper, scale);
        assert_true(steps_after(stepper, dt) <= 8);
        given += dt * scale;
        assert_true(steps->alpha >= 0 && steps->alpha < 1);
        assert_true(steps->time + steps->ahead >= shown - 1e-9);
        assert_near(steps->time + steps->ahead + steps->dropped, given, 1e-5);
    }
    assert_true(steps->dropped > 0);
    mote_stepper_destroy(stepper);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_starts_with_no_time_and_never_goes_back),
        cmocka_unit_test(a_frame_submits_once_and_then_calls_back_once),
        cmocka_unit_test(every_frame_rate_gives_the_same_steps),
        cmocka_unit_test(the_cap_drops_time_unless_offline),
        cmocka_unit_test(a_seek_moves_the_time_and_runs_no_step),
        cmocka_unit_test(pause_scale_single_steps_and_a_new_step_length),
        cmocka_unit_test(random_frames_account_for_all_their_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
