#include "pictures.h"

#include "../digest.h"
#include "stamp.h"

#include <mote/io.h>

#include <string.h>

static app_stamp stamp_of(const app_pictures *pictures, uint32_t picture) {
    const app_options *options = pictures->plan->options;
    return pictures->plan->kind == KIND_SHEET
               ? app_stamp_of(pictures->digest, options->first_frame, options->end_frame)
               : app_stamp_of(pictures->digest, picture, picture + 1);
}

bool app_pictures_have(const app_pictures *pictures, uint32_t picture) {
    const app_plan *plan = pictures->plan;
    if (!plan->options->skip_existing) {
        return false;
    }
    const app_stamp stamp = stamp_of(pictures, picture);
    char path[PATH_MAX];
    app_output_path(&plan->output, picture, path);
    return app_stamp_is_on(&stamp, plan->output.format, path);
}

static bool has_pixels(const char *path, const mote_image *image) {
    mote_image old = {0};
    const bool same = app_is_regular_file(path) && mote_image_read(path, NULL, &old) == MOTE_OK &&
                      old.width == image->width && old.height == image->height &&
                      memcmp(old.pixels, image->pixels, (size_t)old.width * old.height * 4) == 0;
    mote_release(NULL, old.pixels);
    return same;
}

// A single picture is stamped only under --skip-existing, so that equal pictures are equal files.
static mote_status write_file(const app_pictures *pictures, uint32_t picture, void *pixels,
                              uint32_t width, uint32_t height) {
    const app_plan *plan = pictures->plan;
    const bool skips = plan->options->skip_existing;
    const app_stamp stamp = stamp_of(pictures, picture);
    const char *comment = plan->kind == KIND_SEQUENCE || skips ? stamp.text : NULL;
    char path[PATH_MAX];
    app_output_path(&plan->output, picture, path);
    MOTE_TRY(app_make_folder_of(path));
    if (plan->depth != DEPTH_BYTES) {
        return (plan->depth == DEPTH_WORDS ? mote_image_write_png16 : mote_image_write_exr)(
            path, &(mote_deep_image){width, height, pixels}, comment);
    }
    const mote_image image = {width, height, pixels};
    return skips && plan->kind == KIND_STILL && has_pixels(path, &image)
               ? MOTE_OK
               : mote_image_write_png_with_comment(path, &image, comment);
}

mote_status app_pictures_start(app_pictures *pictures) {
    const app_plan *plan = pictures->plan;
    if (plan->kind != KIND_SHEET) {
        return MOTE_OK;
    }
    pictures->sheet = mote_allocate(NULL, (size_t)plan->width * plan->height * plan->end,
                                    app_plan_pixel_size(plan));
    return pictures->sheet ? MOTE_OK : MOTE_ERROR_MEMORY;
}

mote_status app_pictures_write(const app_pictures *pictures, uint32_t picture, uint8_t *pixels) {
    const app_plan *plan = pictures->plan;
    if (plan->kind != KIND_SHEET) {
        return write_file(pictures, picture, pixels, plan->width, plan->height);
    }
    const size_t columns = plan->options->columns, line = plan->width * app_plan_pixel_size(plan);
    for (size_t y = 0; y < plan->height; y++) {
        const size_t row = picture / columns * plan->height + y;
        memcpy(pictures->sheet + (row * columns + picture % columns) * line, pixels + y * line,
               line);
    }
    return MOTE_OK;
}

mote_status app_pictures_finish(app_pictures *pictures, mote_status status) {
    const app_plan *plan = pictures->plan;
    if (status == MOTE_OK && pictures->sheet) {
        status = write_file(pictures, 0, pictures->sheet, plan->width * plan->options->columns,
                            plan->height * plan->options->rows);
    }
    mote_release(NULL, pictures->sheet);
    return status;
}
