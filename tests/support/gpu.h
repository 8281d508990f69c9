// A renderer on the real driver, and ways to look at what it drew.
#ifndef TEST_GPU_H
#define TEST_GPU_H

#include "support/check.h"

#include <mote/mote.h>

// One renderer for the whole program, made at the first call and destroyed at exit.
mote_renderer test_gpu(void);

// An RGBA8 target on it.
mote_target test_target(uint32_t width, uint32_t height);

// All the bytes of a target, or of a buffer. Free them with free().
uint8_t *test_read_target(mote_target target);
void *test_read_buffer(mote_buffer buffer);

// One pixel of an RGBA8 target is within 1 of those four bytes.
#define assert_pixel(target, x, y, r, g, b, a)                                                     \
    check_pixel(target, x, y, (const int[]){r, g, b, a}, __FILE__, __LINE__)

void check_pixel(mote_target target, uint32_t x, uint32_t y, const int expected[4],
                 const char *file, int line);

#endif
