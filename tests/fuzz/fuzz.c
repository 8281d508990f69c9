#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for memfd_create
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    IMAGE_SIDE = 64,
    LARGEST_ALLOCATION = 32 << 20
};

void fuzz_fail(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: Expected %s. Last error: %s\n", file, line, condition, mote_error());
    abort();
}

char *fuzz_text(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    require(text);
    return memcpy(text, data, size);
}

const char *fuzz_file(const uint8_t *data, size_t size) {
    static char path[64];
    static int file;
    if (!path[0]) {
        file = memfd_create("input", 0);
        snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    }
    require(ftruncate(file, 0) == 0 && pwrite(file, data, size, 0) == (ssize_t)size);
    return path;
}

static mote_status read_file(const char *path, const mote_allocator *allocator, char **bytes,
                             size_t *size, void *user) {
    (void)path;
    (void)user;
    *bytes =
        mote_copy_text(allocator, "@fragment fn f() -> @location(0) vec4f { return vec4f(); }");
    *size = *bytes ? strlen(*bytes) : 0;
    return *bytes ? MOTE_OK : MOTE_ERROR_MEMORY;
}

static mote_status read_image(const char *path, const mote_allocator *allocator, mote_image *image,
                              void *user) {
    (void)path;
    (void)user;
    *image =
        (mote_image){IMAGE_SIDE, IMAGE_SIDE, mote_allocate(allocator, IMAGE_SIDE * IMAGE_SIDE, 4)};
    for (size_t y = 5; image->pixels && y < 40; y++) {
        memset(image->pixels + (y * IMAGE_SIDE + 3) * 4, 200, 30 * 4);
    }
    return image->pixels ? MOTE_OK : MOTE_ERROR_MEMORY;
}

const mote_files *fuzz_files(void) {
    static const mote_files files = {sizeof files, .read = read_file, .read_image = read_image};
    return &files;
}

static void *allocate(size_t size, void *user) {
    (void)user;
    return size <= LARGEST_ALLOCATION ? malloc(size) : NULL;
}

static void release(void *memory, void *user) {
    (void)user;
    free(memory);
}

mote_renderer fuzz_renderer(void) {
    return mote_recording_create(
        MOTE_RECORDING(.allocator = {allocate, release}, .memory_limit = LARGEST_ALLOCATION));
}
