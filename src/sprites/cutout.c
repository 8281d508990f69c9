// Cuts a sprite out of its image, as the atlas stores it.
#include "sprites/atlas.h"

#include <string.h>

typedef struct sheet {
    const mote_image *image;
    mote_sheet_frame frame; // with no zeros left to fill in
} sheet;

// The pixel at x, y of the untrimmed, upright sprite.
static const uint8_t *pixel_at(const sheet *from, uint32_t x, uint32_t y) {
    static const uint8_t transparent[4] = {0};
    const mote_sheet_frame *frame = &from->frame;
    x -= frame->left;
    y -= frame->top;
    if (x >= frame->width || y >= frame->height) {
        return transparent;
    }
    const size_t column = frame->x + (frame->rotated ? frame->height - 1 - y : x);
    const size_t row = frame->y + (frame->rotated ? x : y);
    return from->image->pixels + (row * from->image->width + column) * 4;
}

static mote_status complete_frame(sheet *from, const char *name) {
    mote_sheet_frame *frame = &from->frame;
    const mote_image *image = from->image;
    if (frame->width == 0 && frame->height == 0) {
        frame->width = frame->rotated ? image->height : image->width;
        frame->height = frame->rotated ? image->width : image->height;
    }
    const uint64_t across = frame->rotated ? frame->height : frame->width;
    const uint64_t down = frame->rotated ? frame->width : frame->height;
    if (!across || !down || frame->x + across > image->width || frame->y + down > image->height) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The frame of '%s' is %u x %u at %u, %u; expected it inside the image, "
                         "which is %u x %u.",
                         name, (uint32_t)across, (uint32_t)down, frame->x, frame->y, image->width,
                         image->height);
    }
    frame->full_width = frame->full_width ? frame->full_width : frame->width;
    frame->full_height = frame->full_height ? frame->full_height : frame->height;
    if ((uint64_t)frame->left + frame->width > frame->full_width ||
        (uint64_t)frame->top + frame->height > frame->full_height) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The trimmed frame of '%s' is %u x %u at %u, %u; expected it inside its "
                         "full size of %u x %u.",
                         name, frame->width, frame->height, frame->left, frame->top,
                         frame->full_width, frame->full_height);
    }
    return MOTE_OK;
}

// One transparent texel stays on each side, so that filtered edges fade as they would uncropped.
static void crop_borders(const sheet *from, mt_cutout *cutout) {
    const mote_sheet_frame *frame = &from->frame;
    uint32_t left = UINT32_MAX, top = UINT32_MAX, right = 0, bottom = 0;
    for (uint32_t y = frame->top; y < frame->top + frame->height; y++) {
        for (uint32_t x = frame->left; x < frame->left + frame->width; x++) {
            if (pixel_at(from, x, y)[3] > 0) {
                left = x < left ? x : left;
                top = y < top ? y : top;
                right = x >= right ? x + 1 : right;
                bottom = y + 1;
            }
        }
    }
    const bool has_ink = right > 0;
    cutout->left = has_ink && left > 0 ? left - 1 : 0;
    cutout->top = has_ink && top > 0 ? top - 1 : 0;
    cutout->width = right + (right < frame->full_width) - cutout->left;
    cutout->height = bottom + (bottom < frame->full_height) - cutout->top;
}

// The texel that a padded row or column takes its colour from.
static uint32_t unpadded(uint32_t index, uint32_t padded_length, uint32_t length) {
    const uint32_t padding = (padded_length - length) / 2;
    const uint32_t inside = index < padding ? 0 : index - padding;
    return inside < length ? inside : length - 1;
}

static void copy_pixels(const sheet *from, const mt_cutout *cutout) {
    uint8_t *out = cutout->pixels;
    for (uint32_t y = 0; y < cutout->box.height; y++) {
        const uint32_t row = cutout->top + unpadded(y, cutout->box.height, cutout->height);
        for (uint32_t x = 0; x < cutout->box.width; x++, out += 4) {
            const uint8_t *in =
                pixel_at(from, cutout->left + unpadded(x, cutout->box.width, cutout->width), row);
            memcpy(out, in, 4);
        }
    }
    mote_image_premultiply(&(mote_image){cutout->box.width, cutout->box.height, cutout->pixels});
}

// An image as large as the page has no neighbours on that axis, and so needs no padding there.
mote_status mt_cutout_make(const mt_atlas *atlas, const mote_bundle_image *source,
                           const mote_image *image, bool crop, mt_cutout *cutout) {
    sheet from = {image, source->frame};
    MOTE_TRY(complete_frame(&from, source->name));
    cutout->width = cutout->full_width = from.frame.full_width;
    cutout->height = cutout->full_height = from.frame.full_height;
    if (crop) {
        crop_borders(&from, cutout);
    }
    const uint32_t side = atlas->page_size;
    if (cutout->width > side || cutout->height > side) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The image '%s' is %u x %u, past the %s's page_size of %u.", source->name,
                         cutout->width, cutout->height, mote_object_label(atlas->owner.id), side);
    }
    const uint32_t width = cutout->width + 2 * atlas->padding;
    const uint32_t height = cutout->height + 2 * atlas->padding;
    cutout->box = (mote_pack_box){width < side ? width : side, height < side ? height : side};
    cutout->pixels =
        mote_allocate(&atlas->allocator, (size_t)cutout->box.width * cutout->box.height, 4);
    if (!cutout->pixels) {
        return MOTE_ERROR_MEMORY;
    }
    copy_pixels(&from, cutout);
    return MOTE_OK;
}
