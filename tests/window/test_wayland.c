// A real window on a compositor of our own: Weston, with no screen.
#include "support/display.h"
#include "support/gpu.h"

#include <mote/window.h>

#include <SDL3/SDL.h>
#include <stdlib.h>

static void stop_compositor(void) {
    shell("kill $(cat weston.pid)");
}

static void start_compositor(void) {
    setenv("XDG_RUNTIME_DIR", scratch_path(""), 1);
    setenv("WAYLAND_DISPLAY", "mote-test", 1);
    setenv("SDL_VIDEO_WAYLAND_ALLOW_LIBDECOR", "0", 1);
    scratch_write("weston.ini", "[shell]\nstartup-animation=none\npanel-position=none\n");
    assert_runs("timeout 30 weston --backend=headless-backend.so --use-pixman --debug"
                " --config=\"$PWD/weston.ini\" --socket=mote-test --width=320 --height=200"
                " >/dev/null 2>&1 & echo $! >weston.pid;"
                "timeout 30 sh -c 'until test -S mote-test; do sleep 0.05; done'");
    atexit(stop_compositor);
}

// The pinned software driver knows only X11. With any other, this checks Wayland itself.
TEST(the_frames_show_on_wayland_or_else_on_x11) {
    test_display();
    start_compositor();
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "wayland");
    const mote_window window =
        mote_window_create(test_gpu(), MOTE_WINDOW(.width = 320, .height = 200));
    assert_ok(mote_check(window.id));
    const bool wayland = strcmp(SDL_GetCurrentVideoDriver(), "wayland") == 0;
    print_message("The window is on %s.\n", SDL_GetCurrentVideoDriver());
    if (!wayland) {
        assert_non_null(strstr(mote_error(), "VK_KHR_wayland_surface"));
        assert_runs("xdotool search --sync --name Mote windowmove --sync 0 0");
    }
    const mote_shader shader = mote_shader_create(
        test_gpu(), "@fragment fn f(@location(0) uv: vec2f) -> @location(0) vec4f {"
                    "  return vec4f(uv, 0.5, 1); }");
    for (int i = 0; i < 20; i++) {
        const mote_window_frame *frame = mote_window_next(window);
        assert_non_null(frame);
        assert_ok(mote_render(shader, frame->target));
    }
    if (wayland) {
        assert_runs("weston-screenshooter && mv wayland-screenshot*.png screen.png");
    } else {
        test_screenshot("screen.png");
    }
    assert_ok(mote_window_close(window));
    assert_file_pixel("screen.png", 80, 150, 3, 64, 192, 128, 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frames_show_on_wayland_or_else_on_x11),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
