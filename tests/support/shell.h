// Runs commands as a user would, and looks at the pictures that they write.
#ifndef TEST_SHELL_H
#define TEST_SHELL_H

#include "support/check.h"
#include "support/scratch.h"

// What the last command wrote.
extern char shell_out[1 << 17], shell_err[1 << 14];

// Runs a line of sh in the scratch folder, with build/mote on the PATH. Gives its exit status.
int shell(const char *line);

// It exits with that status, and its standard error contains `words`.
#define assert_exits(line, status, words) check_shell(line, status, words, __FILE__, __LINE__)
#define assert_runs(line) assert_exits(line, 0, "")

void check_shell(const char *line, int status, const char *words, const char *file, int number);

// One pixel of a PNG in the scratch folder is that near to those four bytes.
#define assert_file_pixel(name, x, y, tolerance, r, g, b, a)                                       \
    check_file_pixel(name, x, y, tolerance, (const int[]){r, g, b, a}, __FILE__, __LINE__)

void check_file_pixel(const char *name, size_t x, size_t y, int tolerance, const int expected[4],
                      const char *file, int line);

// Turns an MP4 in the scratch folder a quarter anticlockwise, by the matrix in its header.
void turn_video(const char *name);

#endif
