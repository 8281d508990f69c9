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

static mote_status decode(const mt_encoded_image *file, mote_image *image) {
    if (file->size >= 4 && memcmp(file->bytes, "\x89PNG", 4) == 0) {
        return mt_png_decode(file, image);
    }
    if (file->size >= 2 && memcmp(file->bytes, "\xff\xd8", 2) == 0) {
        return mt_jpeg_decode(file, image);
    }
    return mote_fail(MOTE_ERROR_FORMAT, "'%s' is %s; expected a PNG or a JPEG.", file->name,
                     file->size ? "not an image that Mote reads" : "empty");
}

mote_status mote_image_decode(const char *name, const void *bytes, size_t size,
                              const mote_allocator *allocator, mote_image *image) {
    if (!image || (!bytes && size > 0)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "mote_image_decode needs bytes and an image.");
    }
    *image = (mote_image){0};
    const mt_encoded_image file = {name ? name : "image", bytes, size, allocator};
    const mote_status status = decode(&file, image);
    if (status != MOTE_OK) {
        mote_release(allocator, image->pixels);
        *image = (mote_image){0};
    }
    return status;
}

mote_status mote_image_read(const char *path, const mote_allocator *allocator, mote_image *image) {
    if (!path || !image) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "mote_image_read needs a path and an image.");
    }
    *image = (mote_image){0};
    char *bytes = NULL;
    size_t size = 0;
    MOTE_TRY(mote_file_read(path, allocator, &bytes, &size));
    const mote_status status = mote_image_decode(path, bytes, size, allocator, image);
    mote_release(allocator, bytes);
    return status;
}
