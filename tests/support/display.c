#include "support/display.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

static char display[16];

static void become_server(int ready) {
    char descriptor[16];
    snprintf(descriptor, sizeof descriptor, "%d", ready);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    close(STDOUT_FILENO); // or ctest would wait for it
    dup2(ready, STDOUT_FILENO);
    if (freopen("/dev/null", "w", stderr)) {
        execlp("Xvfb", "Xvfb", "-displayfd", descriptor, "-screen", "0", "1280x800x24", "-nolisten",
               "tcp", "-noreset", (char *)NULL);
    }
    _exit(1);
}

void test_display(void) {
    if (!display[0]) {
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        if (fork() == 0) {
            become_server(ends[1]);
        }
        close(ends[1]);
        char number[12] = "";
        FILE *answer = fdopen(ends[0], "r");
        if (!answer || !fgets(number, sizeof number, answer)) {
            fail_msg("Xvfb did not start. The window tests need it, and xdotool and ffmpeg.");
        }
        fclose(answer);
        snprintf(display, sizeof display, ":%.*s", (int)strcspn(number, "\n"), number);
    }
    setenv("DISPLAY", display, 1);
    unsetenv("WAYLAND_DISPLAY");
}

void test_screenshot(const char *name) {
    setenv("TEST_PICTURE", name, 1);
    assert_runs("ffmpeg -v error -y -f x11grab -draw_mouse 0 -i \"$DISPLAY\" -frames:v 1 "
                "\"$TEST_PICTURE\"");
}
