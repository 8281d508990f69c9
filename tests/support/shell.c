#include "support/shell.h"

#include <mote/io.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

char shell_out[1 << 17];
char shell_err[1 << 14];

static void read_back(const char *name, char *text, size_t size) {
    FILE *file = fopen(scratch_path(name), "rb");
    assert_non_null(file);
    text[fread(text, 1, size - 1, file)] = '\0';
    fclose(file);
}

int shell(const char *line) {
    setenv("TEST_FOLDER", scratch_path(""), 1);
    setenv("TEST_BUILD", BUILD_DIR, 1);
    setenv("TEST_LINE", line, 1);
    const int result = system("cd \"$TEST_FOLDER\" && PATH=\"$TEST_BUILD:$PATH\" "
                              "sh -c \"$TEST_LINE\" </dev/null >shell.out 2>shell.err");
    read_back("shell.out", shell_out, sizeof shell_out);
    read_back("shell.err", shell_err, sizeof shell_err);
    return WIFEXITED(result) ? WEXITSTATUS(result) : 128 + WTERMSIG(result);
}

void check_shell(const char *line, int status, const char *words, const char *file, int number) {
    const int got = shell(line);
    if (got != status || !strstr(shell_err, words)) {
        fail_msg("%s:%d: `%s` gave %d and \"%.600s\"; expected %d and \"%s\".", file, number, line,
                 got, shell_err, status, words);
    }
}

void check_file_pixel(const char *name, size_t x, size_t y, int tolerance, const int expected[4],
                      const char *file, int line) {
    mote_image image;
    check_status(mote_image_read(scratch_path(name), NULL, &image), MOTE_OK, "", file, line);
    assert_true(x < image.width && y < image.height);
    uint8_t pixel[4];
    memcpy(pixel, image.pixels + (y * image.width + x) * 4, 4);
    mote_release(NULL, image.pixels);
    for (int c = 0; c < 4; c++) {
        check_near(pixel[c], expected[c], tolerance, file, line);
    }
}

void turn_video(const char *name) {
    char line[400];
    snprintf(line, sizeof line,
             "printf '\\0\\0\\0\\0\\377\\377\\0\\0\\0\\0\\0\\0\\0\\1\\0\\0\\0\\0\\0\\0' | dd of=%s "
             "bs=1 conv=notrunc seek=$(($(grep -abo tkhd %s | cut -d: -f1) + 44))",
             name, name);
    assert_runs(line);
}
