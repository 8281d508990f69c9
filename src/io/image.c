// Picks the decoder for an image.
#include "io/image.h"

#include <string.h>

mote_status mt_image_allocate(const mt_encoded_image *file, uint32_t width, uint32_t height,
                              mote_image *image) {
    if (width > MOTE_IMAGE_MAX_SIDE || height > MOTE_IMAGE_MAX_SIDE ||
        (uint64_t)width * height > MOTE_IMAGE_MAX_PIXELS) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "'%s' is %u x %u, past the limit of %d pixels a side and %d in all.",
                         file->name, width, height, MOTE_IMAGE_MAX_SIDE, MOTE_IMAGE_MAX_PIXELS);
    }
    *image = (mote_image){width, height, mote_allocate(file->allocator, (size_t)width * height, 4)};
    return image->pixels ? MOTE_OK : MOTE_ERROR_MEMORY;
}

static bool has_at(const mt_encoded_image *file, size_t at, const char *mark) {
    return file->size >= at + strlen(mark) && memcmp(file->bytes + at, mark, strlen(mark)) == 0;
}

static bool is_svg(const mt_encoded_image *file) {
    size_t at = has_at(file, 0, "\xef\xbb\xbf") ? 3 : 0;
    while (at < file->size && file->bytes[at] && file->bytes[at] <= ' ') {
        at++;
    }
    const bool markup = has_at(file, at, "<");
    while (markup && at < file->size && !has_at(file, at, "<svg")) {
        at++;
    }
    return markup && at < file->size;
}

static mote_status pick_decoder(const mt_encoded_image *file, mote_image *image) {
    if (has_at(file, 0, "\x89PNG")) {
        return mt_png_decode(file, image);
    }
    if (has_at(file, 0, "\xff\xd8")) {
        return mt_jpeg_decode(file, image);
    }
    if (has_at(file, 0, "RIFF") && has_at(file, 8, "WEBP")) {
        return mt_webp_decode(file, image);
    }
    if (is_svg(file)) {
        return mt_svg_decode(file, image);
    }
    return mote_fail(MOTE_ERROR_FORMAT, "'%s' is %s; expected a PNG, JPEG, WebP or SVG.",
                     file->name, file->size ? "not an image that Mote reads" : "empty");
}

static mote_status decode(const mt_encoded_image *file, mote_image *image) {
    *image = (mote_image){0};
    const mote_status status = pick_decoder(file, image);
    if (status != MOTE_OK) {
        mote_release(file->allocator, image->pixels);
        *image = (mote_image){0};
    }
    return status;
}

mote_status mote_image_decode(const char *name, const void *bytes, size_t size,
                              const mote_allocator *allocator, mote_image *image) {
    if (!image || (!bytes && size > 0)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "mote_image_decode needs bytes and an image.");
    }
    return decode(&(mt_encoded_image){name ? name : "image", bytes, size, allocator}, image);
}

mote_status mt_image_read_at(const char *path, uint32_t side, const mote_allocator *allocator,
                             mote_image *image, void *user) {
    (void)user;
    if (!path || !image) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "mote_image_read needs a path and an image.");
    }
    *image = (mote_image){0};
    char *bytes = NULL;
    size_t size = 0;
    MOTE_TRY(mote_file_read(path, allocator, &bytes, &size));
    const mote_status status =
        decode(&(mt_encoded_image){path, (const uint8_t *)bytes, size, allocator, side}, image);
    mote_release(allocator, bytes);
    return status;
}

mote_status mote_image_read(const char *path, const mote_allocator *allocator, mote_image *image) {
    return mt_image_read_at(path, 0, allocator, image, NULL);
}

mote_status mt_image_check_writable(const char *path, const void *pixels, uint32_t width,
                                    uint32_t height) {
    if (!path || !pixels) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "Writing an image needs a path and pixels.");
    }
    if (width == 0 || width > MOTE_IMAGE_MAX_SIDE || height == 0 || height > MOTE_IMAGE_MAX_SIDE) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The image for '%s' is %u x %u; expected 1 to %d pixels a side.", path,
                         width, height, MOTE_IMAGE_MAX_SIDE);
    }
    return MOTE_OK;
}
