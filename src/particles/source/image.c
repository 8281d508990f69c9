// Makes a source from an image.
#include "source.h"

#include <math.h>

// The side that a drawing is given, whatever it asks for.
#define DRAWING_SIDE 1536

// The mean of a block of pixels, in which a transparent one lends no colour.
static void average(const mote_image *image, const uint32_t from[2], const uint32_t to[2],
                    uint8_t *out) {
    uint64_t sums[4] = {0}, count = 0;
    for (size_t y = from[1]; y < to[1]; y++) {
        for (size_t x = from[0]; x < to[0]; x++, count++) {
            const uint8_t *pixel = image->pixels + 4 * (y * image->width + x);
            for (int i = 0; i < 4; i++) {
                sums[i] += (uint64_t)pixel[3] * (i < 3 ? pixel[i] : 1);
            }
        }
    }
    for (int i = 0; i < 4; i++) {
        const uint64_t shares = i < 3 ? sums[3] : count;
        out[i] = shares ? (uint8_t)((sums[i] + shares / 2) / shares) : 0;
    }
}

static void shrink(const mote_image *image, const mote_image *small) {
    for (uint32_t y = 0; y < small->height; y++) {
        for (uint32_t x = 0; x < small->width; x++) {
            const uint32_t from[] = {x * image->width / small->width,
                                     y * image->height / small->height};
            const uint32_t to[] = {(x + 1) * image->width / small->width,
                                   (y + 1) * image->height / small->height};
            average(image, from, to, small->pixels + 4 * ((size_t)y * small->width + x));
        }
    }
}

static uint8_t weight_of(const uint8_t *pixel, mote_image_sample sample) {
    // Rec. 709's parts of red, green and blue, in 256ths.
    const uint32_t luma = 54U * pixel[0] + 183U * pixel[1] + 19U * pixel[2];
    return sample == MOTE_SAMPLE_ALPHA ? pixel[3]
                                       : (uint8_t)((luma * pixel[3] + 255 * 128) / (255 * 256));
}

static mote_status fill(mt_source *source, const mote_image *image, mote_image_sample sample) {
    if (!image->pixels || image->width == 0 || image->height == 0) {
        return mt_source_refuse(source, MOTE_ERROR_ARGUMENT, "has no pixels.");
    }
    if (image->width > MOTE_SOURCE_MAX_SIDE || image->height > MOTE_SOURCE_MAX_SIDE) {
        return mt_source_refuse(source, MOTE_ERROR_LIMIT, "is %u x %u; the limit is %d a side.",
                                image->width, image->height, MOTE_SOURCE_MAX_SIDE);
    }
    source->aspect = (float)image->width / (float)image->height;
    const double part = sqrt(MOTE_SOURCE_KEPT_PIXELS / ((double)image->width * image->height));
    const bool shrinks = part < 1;
    mote_image kept =
        shrinks ? (mote_image){(uint32_t)(image->width * part), (uint32_t)(image->height * part)}
                : *image;
    const size_t count = (size_t)kept.width * kept.height;
    uint8_t *weights = mote_allocate(&source->allocator, count, shrinks ? 5 : 1);
    if (!weights) {
        return MOTE_ERROR_MEMORY;
    }
    if (shrinks) {
        kept.pixels = weights + count;
        shrink(image, &kept);
    }
    for (size_t i = 0; i < count; i++) {
        weights[i] = weight_of(kept.pixels + 4 * i, sample);
    }
    const mote_status status =
        mt_source_fill_picture(source, weights, kept.width, kept.height, &kept);
    mote_release(&source->allocator, weights);
    return status;
}

static mote_status make(const mote_image_source_desc *given, mt_source **made) {
    mote_image_source_desc desc = {0};
    mote_files files = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_image_source_desc"));
    MOTE_TRY(mote_desc_read(&files, sizeof files, desc.files, "mote_files"));
    mt_source *source = *made =
        mt_source_begin(MT_SOURCE_IMAGE, desc.name ? desc.name : desc.path, &desc.allocator);
    if (!source) {
        return MOTE_ERROR_MEMORY;
    }
    if ((unsigned)desc.sample > MOTE_SAMPLE_BRIGHTNESS) {
        return mt_source_refuse(source, MOTE_ERROR_ARGUMENT,
                                "has a 'sample' of %d; expected alpha or brightness.",
                                (int)desc.sample);
    }
    if (!desc.path) {
        return fill(source, &desc.image, desc.sample);
    }
    if (desc.image.pixels || !*desc.path) {
        return mt_source_refuse(source, MOTE_ERROR_ARGUMENT, "needs either pixels or a file.");
    }
    if (!files.read_image) {
        return mt_source_refuse(source, MOTE_ERROR_UNSUPPORTED,
                                "cannot be read: it was given no way to read images.");
    }
    MOTE_TRY(
        files.read_image_at
            ? files.read_image_at(desc.path, DRAWING_SIDE, &desc.allocator, &desc.image, files.user)
            : files.read_image(desc.path, &desc.allocator, &desc.image, files.user));
    const mote_status status = fill(source, &desc.image, desc.sample);
    mote_release(&desc.allocator, desc.image.pixels);
    return status;
}

mote_source mote_source_from_image(const mote_image_source_desc *desc) {
    mt_source *source = NULL;
    const mote_status status = make(desc, &source);
    return mt_source_finish(source, status);
}
