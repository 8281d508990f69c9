// Makes textures, whose alpha is premultiplied, from image files.
#include <mote/files.h>
#include <mote/maths.h>

// An sRGB format blends in linear light, so its colours are premultiplied there.
static void premultiply_as_light(const mote_image *image) {
    uint8_t *pixel = image->pixels;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++, pixel += 4) {
        for (int c = 0; c < 3 && pixel[3] < 255; c++) {
            const float scaled = 255 * mote_scale_srgb(pixel[c] / 255.0f, pixel[3] / 255.0f);
            pixel[c] = (uint8_t)(scaled + 0.499f);
        }
    }
}

static mote_status read_image(mote_renderer gpu, const mote_files *given, const char *path,
                              mote_format format, mote_image *image) {
    mote_files files = {0};
    MOTE_TRY(mote_check(gpu.id));
    MOTE_TRY(mote_desc_read(&files, sizeof files, given, "mote_files"));
    if (!files.read_image) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "An image cannot be loaded: .read_image is NULL.");
    }
    if (format != MOTE_FORMAT_NONE && format != MOTE_FORMAT_RGBA8 &&
        format != MOTE_FORMAT_RGBA8_SRGB) {
        const mote_format_info *info = mote_format_describe(format);
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "An image cannot be loaded as %s; expected rgba8unorm or rgba8unorm-srgb.",
                         info ? info->name : "an unknown format");
    }
    MOTE_TRY(files.read_image(path, mote_renderer_allocator(gpu), image, files.user));
    (format == MOTE_FORMAT_RGBA8_SRGB ? premultiply_as_light : mote_image_premultiply)(image);
    return MOTE_OK;
}

mote_texture mote_texture_load_from(mote_renderer gpu, const mote_files *files, const char *path,
                                    const mote_texture_desc *desc) {
    mote_texture_desc full = {0};
    mote_image image = {0};
    mote_status status = mote_desc_read(&full, sizeof full, desc, "mote_texture_desc");
    if (status == MOTE_OK) {
        status = read_image(gpu, files, path, full.format, &image);
    }
    if (status != MOTE_OK) {
        return (mote_texture){mote_object_finish(0, status)};
    }
    full.name = full.name ? full.name : path;
    full.width = image.width;
    full.height = image.height;
    full.pixels = image.pixels;
    full.pixels_size = (size_t)image.width * image.height * 4;
    const mote_texture texture = mote_texture_create(gpu, &full);
    mote_release(mote_renderer_allocator(gpu), image.pixels);
    return texture;
}
