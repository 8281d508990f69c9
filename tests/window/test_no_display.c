#include "support/gpu.h"
#include "support/shell.h"

#include <mote/window.h>

#include <stdlib.h>

TEST(with_no_display_the_error_says_what_to_do) {
    unsetenv("DISPLAY");
    setenv("WAYLAND_DISPLAY", scratch_path("no-such-socket"), 1);
    assert_fails(mote_window_run(mote_scene_flow(), NULL, NULL), MOTE_ERROR_UNSUPPORTED,
                 "Set DISPLAY");
}

TEST(frames_lead_up_to_a_picture) {
    const mote_window window = mote_window_create(
        test_gpu(), MOTE_WINDOW(.width = 8, .height = 4, .picture = scratch_path("last.png"),
                                .picture_time = 0.6, .picture_frames = 3));
    int count = 0;
    for (const mote_window_frame *frame; (frame = mote_window_next(window)); count++) {
        assert_near(frame->time, 0.6 - (2 - count) / 60.0, 1e-9);
        mote_render_pass_end(
            mote_render_pass_begin(test_gpu(), MOTE_RENDER_PASS(.target = frame->target,
                                                                .clear = {frame->time, 0, 0, 1})));
    }
    assert_ok(mote_window_close(window));
    assert_int_equal(count, 3);
    assert_file_pixel("last.png", 7, 3, 1, 153, 0, 0, 255);
}

TEST(a_picture_that_cannot_be_written_is_an_error) {
    assert_fails(mote_window_run(mote_scene_flow(), NULL,
                                 MOTE_WINDOW(.width = 8, .height = 8,
                                             .picture = scratch_path("missing/flow.png"))),
                 MOTE_ERROR_IO, "missing/flow.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_display_the_error_says_what_to_do),
        cmocka_unit_test(frames_lead_up_to_a_picture),
        cmocka_unit_test(a_picture_that_cannot_be_written_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
