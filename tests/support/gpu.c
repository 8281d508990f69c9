#include "support/gpu.h"

#include <stdlib.h>

static mote_renderer shared;

static void destroy_shared(void) {
    mote_renderer_destroy(shared);
}

mote_renderer test_gpu(void) {
    if (!shared.id) {
        shared = mote_renderer_create(NULL);
        atexit(destroy_shared);
    }
    assert_ok(mote_check(shared.id));
    return shared;
}

mote_target test_target(uint32_t width, uint32_t height) {
    const mote_target target =
        mote_target_create(test_gpu(), MOTE_TARGET(.width = width, .height = height));
    assert_ok(mote_check(target.id));
    return target;
}

uint8_t *test_read_target(mote_target target) {
    assert_ok(mote_check(target.id));
    const mote_target_info *info = mote_target_get_info(target);
    const mote_format format = info->format ? info->format : info->depth_format;
    const size_t size = (size_t)info->width * info->height * mote_format_describe(format)->bytes;
    uint8_t *pixels = malloc(size);
    assert_ok(mote_target_read_wait(target, pixels, size));
    return pixels;
}

void *test_read_buffer(mote_buffer buffer) {
    const size_t size = mote_buffer_size(buffer);
    void *bytes = malloc(size + 1);
    assert_ok(mote_buffer_read_wait(buffer, 0, bytes, size));
    return bytes;
}

void check_pixel(mote_target target, uint32_t x, uint32_t y, const int expected[4],
                 const char *file, int line) {
    uint8_t *pixels = test_read_target(target);
    uint8_t got[4];
    memcpy(got, pixels + 4 * ((size_t)y * mote_target_get_info(target)->width + x), sizeof got);
    free(pixels);
    for (int i = 0; i < 4; i++) {
        if (abs(got[i] - expected[i]) > 1) {
            print_error("Pixel (%u, %u) is %d %d %d %d; expected %d %d %d %d.\n", x, y, got[0],
                        got[1], got[2], got[3], expected[0], expected[1], expected[2], expected[3]);
            _fail(file, line);
        }
    }
}
