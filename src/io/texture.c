// Moves images to and from the GPU, where alpha is premultiplied.
#include <mote/io.h>

#include <math.h>
#include <string.h>

static mote_status read_image(const char *path, const mote_allocator *allocator, mote_image *image,
                              void *user) {
    (void)user;
    return mote_image_read(path, allocator, image);
}

// NaN becomes 0.
static uint8_t to_byte(float value) {
    return (uint8_t)lrintf(255 * fminf(fmaxf(value, 0), 1));
}

mote_texture mote_texture_load(mote_renderer gpu, const char *path, const mote_texture_desc *desc) {
    return mote_texture_load_from(gpu, &(mote_files){sizeof(mote_files), .read_image = read_image},
                                  path, desc);
}

static float from_half(uint16_t bits) {
    const int exponent = (bits >> 10) & 31;
    const float size = exponent ? ldexpf((float)((bits & 1023) + 1024), exponent - 25)
                                : ldexpf((float)(bits & 1023), -24);
    return bits & 0x8000 ? -size : size;
}

static float read_channel(const uint8_t *texel, size_t channel, mote_format format, size_t width) {
    union {
        uint32_t packed;
        float single;
        uint16_t half;
    } bits;
    if (format == MOTE_FORMAT_RGB10A2) {
        memcpy(&bits, texel, 4);
        return (float)((bits.packed >> (10 * channel)) & 1023) / (channel == 3 ? 3.0f : 1023.0f);
    }
    if (format == MOTE_FORMAT_RG11B10_FLOAT) { // halves with no sign, and fewer bits at the end
        memcpy(&bits, texel, 4);
        return from_half(channel == 2 ? (bits.packed >> 22) << 5
                                      : ((bits.packed >> (11 * channel)) & 2047) << 4);
    }
    if (width == 1) {
        return texel[channel] / 255.0f;
    }
    memcpy(&bits, texel + channel * width, width);
    return width == 2 ? from_half(bits.half) : bits.single;
}

static void convert_texel(const uint8_t *texel, mote_format format, const mote_format_info *info,
                          uint8_t *pixel) {
    float color[4] = {0, 0, 0, 1};
    for (size_t c = 0; c < info->channels && c < 4; c++) {
        color[c] = read_channel(texel, c, format, info->bytes / info->channels);
    }
    const float factor = color[3] > 0 && color[3] < 1 ? 1 / color[3] : 1;
    for (size_t c = 0; c < 3; c++) {
        const float value = color[info->channels == 1 ? 0 : c];
        pixel[c] = to_byte(info->srgb ? mote_scale_srgb(value, factor) : value * factor);
    }
    pixel[3] = to_byte(color[3]);
}

// `texels` may be `pixels` if they are of one size.
static void convert_texels(const uint8_t *texels, size_t count, mote_format format,
                           uint8_t *pixels) {
    const mote_format_info *info = mote_format_describe(format);
    const bool blue_first = format == MOTE_FORMAT_BGRA8 || format == MOTE_FORMAT_BGRA8_SRGB;
    const bool four_bytes =
        blue_first || format == MOTE_FORMAT_RGBA8 || format == MOTE_FORMAT_RGBA8_SRGB;
    for (size_t i = 0; i < count; i++, texels += info->bytes, pixels += 4) {
        if (four_bytes && (texels[3] == 255 || texels[3] == 0)) {
            memmove(pixels, texels, 4);
        } else {
            convert_texel(texels, format, info, pixels);
        }
        if (blue_first) {
            const uint8_t blue = pixels[0];
            pixels[0] = pixels[2];
            pixels[2] = blue;
        }
    }
}

mote_status mote_target_read_image_wait(mote_target target, const mote_allocator *allocator,
                                        mote_image *image) {
    if (!image) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "mote_target_read_image_wait needs an image.");
    }
    *image = (mote_image){0};
    const mote_target_info *size = mote_target_get_info(target);
    if (!size) {
        return mote_error_status();
    }
    const mote_format_info *info = mote_format_describe(size->format);
    const size_t count = (size_t)size->width * size->height;
    if (!info || info->uint || info->sint || count == 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The %s is %u x %u in %s; an image needs pixels of 8-bit or float colour.",
                         mote_object_label(target.id), size->width, size->height,
                         info ? info->name : "no colour format");
    }
    uint8_t *pixels = mote_allocate(allocator, count, 4);
    uint8_t *texels = info->bytes == 4 ? pixels : mote_allocate(allocator, count, info->bytes);
    const mote_status status = pixels && texels
                                   ? mote_target_read_wait(target, texels, count * info->bytes)
                                   : MOTE_ERROR_MEMORY;
    if (texels && pixels && status == MOTE_OK) {
        convert_texels(texels, count, size->format, pixels);
        *image = (mote_image){size->width, size->height, pixels};
    }
    mote_release(allocator, texels != pixels ? texels : NULL);
    mote_release(allocator, status != MOTE_OK ? pixels : NULL);
    return status;
}

mote_status mote_target_save_png(mote_target target, const char *path) {
    mote_image image;
    MOTE_TRY(mote_target_read_image_wait(target, NULL, &image));
    const mote_status status = mote_image_write_png(path, &image);
    mote_release(NULL, image.pixels);
    return status;
}
