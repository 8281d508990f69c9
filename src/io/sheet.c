// Reads TexturePacker's and Pixi's JSON, in its hash and array forms.
#include "io/json_file.h"

#include <math.h>

// `keys` has one letter for each number.
static bool read_pixels(const json_t *object, const char *keys, uint32_t *const *numbers) {
    for (size_t i = 0; keys[i]; i++) {
        const json_t *value = json_object_get(object, (char[]){keys[i], 0});
        const double number = json_is_number(value) ? json_number_value(value) : -1;
        if (number < 0 || number > MOTE_IMAGE_MAX_SIDE || number != floor(number)) {
            return false;
        }
        *numbers[i] = (uint32_t)number;
    }
    return true;
}

static mote_status read_frame(const char *path, const json_t *json, mote_bundle_image *image) {
    if (!image->name) {
        return mote_fail(MOTE_ERROR_FORMAT, "%s: A frame has no \"filename\".", path);
    }
    mote_sheet_frame *frame = &image->frame;
    const json_t *trimmed = json_object_get(json, "spriteSourceSize");
    const json_t *full = json_object_get(json, "sourceSize");
    const char *wrong = NULL;
    if (!read_pixels(json_object_get(json, "frame"), "xywh",
                     (uint32_t *[]){&frame->x, &frame->y, &frame->width, &frame->height}) ||
        frame->width == 0 || frame->height == 0) {
        wrong = "\"frame\" with x, y, w and h";
    } else if (trimmed && !read_pixels(trimmed, "xy", (uint32_t *[]){&frame->left, &frame->top})) {
        wrong = "\"spriteSourceSize\" with x and y";
    } else if (full &&
               !read_pixels(full, "wh", (uint32_t *[]){&frame->full_width, &frame->full_height})) {
        wrong = "\"sourceSize\" with w and h";
    }
    frame->rotated = json_is_true(json_object_get(json, "rotated"));
    return wrong ? mote_fail(MOTE_ERROR_FORMAT, "%s: '%s' needs a %s in whole pixels, up to %d.",
                             path, image->name, wrong, MOTE_IMAGE_MAX_SIDE)
                 : MOTE_OK;
}

static mote_status read_frames(const char *path, json_t *frames, const char *image_path,
                               mote_bundle_image *images, size_t count) {
    void *member = json_object_iter(frames);
    for (size_t i = 0; i < count; i++, member = json_object_iter_next(frames, member)) {
        const json_t *frame = member ? json_object_iter_value(member) : json_array_get(frames, i);
        images[i].path = image_path;
        images[i].name = member ? json_object_iter_key(member)
                                : json_string_value(json_object_get(frame, "filename"));
        MOTE_TRY(read_frame(path, frame, &images[i]));
    }
    return MOTE_OK;
}

static mote_status register_frames(mote_atlas atlas, const char *path, const json_t *root,
                                   mote_bundle_desc bundle) {
    json_t *frames = json_object_get(root, "frames");
    if (!json_is_object(frames) && !json_is_array(frames)) {
        return mote_fail(MOTE_ERROR_FORMAT, "'%s' has no \"frames\"; expected a sprite sheet.",
                         path);
    }
    const json_t *image = json_object_get(json_object_get(root, "meta"), "image");
    char *image_path = mt_json_image_path(path, json_string_value(image));
    bundle.image_count = json_object_size(frames) + json_array_size(frames);
    mote_bundle_image *images = mote_allocate(NULL, bundle.image_count, sizeof *images);
    bundle.images = images;
    mote_status status = image_path && images
                             ? read_frames(path, frames, image_path, images, bundle.image_count)
                             : MOTE_ERROR_MEMORY;
    if (status == MOTE_OK) {
        status = mote_atlas_register(atlas, &bundle);
    }
    mote_release(NULL, images);
    mote_release(NULL, image_path);
    return status;
}

mote_status mote_atlas_register_sheet(mote_atlas atlas, const char *path,
                                      const mote_bundle_desc *bundle) {
    mote_bundle_desc desc = {.struct_size = sizeof desc};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, bundle, "mote_bundle_desc"));
    desc.name = desc.name ? desc.name : path;
    json_t *root = NULL;
    MOTE_TRY(mt_json_read(path, 0, &root));
    const mote_status status = register_frames(atlas, path, root, desc);
    json_decref(root);
    return status;
}
