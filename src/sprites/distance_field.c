// Traces where a glyph's coverage crosses a half, to a fraction of a pixel, and measures from
// each texel to those segments. For the use of such fields, see Green, "Improved Alpha-Tested
// Magnification for Vector Textures and Special Effects" (2007).
#include "sprites/font.h"

#include <math.h>
#include <string.h>

typedef struct field {
    float *squared; // distances, in texels
    int32_t width, height, spread;
} field;

// Positive inside.
static float level_at(const mote_glyph_image *image, int32_t x, int32_t y) {
    const bool within = (uint32_t)x < image->width && (uint32_t)y < image->height;
    return (within ? image->coverage[(size_t)y * image->width + x] : 0) - 127.5f;
}

static int32_t clamp_index(float index, int32_t length) {
    return index < 0 ? 0 : (index < (float)length ? (int32_t)index : length - 1);
}

static void add_segment(const field *to, mote_vec2 from, mote_vec2 end) {
    const mote_vec2 step = {end.x - from.x, end.y - from.y};
    const float inverse = 1 / (step.x * step.x + step.y * step.y + 1e-12f);
    const float reach = (float)to->spread + 1;
    const int32_t left = clamp_index(from.x - reach + 1, to->width);
    const int32_t right = clamp_index(from.x + reach, to->width);
    const int32_t bottom = clamp_index(from.y + reach, to->height);
    for (int32_t y = clamp_index(from.y - reach + 1, to->height); y <= bottom; y++) {
        float *row = to->squared + (size_t)y * to->width;
        for (int32_t x = left; x <= right; x++) {
            const mote_vec2 offset = {(float)x - from.x, (float)y - from.y};
            float along = (offset.x * step.x + offset.y * step.y) * inverse;
            along = along < 0 ? 0 : (along > 1 ? 1 : along);
            const mote_vec2 gap = {offset.x - along * step.x, offset.y - along * step.y};
            const float squared = gap.x * gap.x + gap.y * gap.y;
            row[x] = squared < row[x] ? squared : row[x];
        }
    }
}

// The square between the centres of four pixels, with x, y at its top left.
static void trace_cell(const mote_glyph_image *image, int32_t x, int32_t y, const field *to) {
    static const int32_t across[5] = {0, 1, 1, 0, 0};
    static const int32_t down[5] = {0, 0, 1, 1, 0};
    float levels[5];
    for (int i = 0; i < 5; i++) {
        levels[i] = level_at(image, x + across[i], y + down[i]);
    }
    mote_vec2 points[4];
    int count = 0;
    const float origin = (float)to->spread - 0.5f + 0.5f / MT_OVERSAMPLING;
    for (int i = 0; i < 4; i++) {
        if ((levels[i] > 0) != (levels[i + 1] > 0)) {
            const float share = levels[i] / (levels[i] - levels[i + 1]);
            const float at_x = (float)(x + across[i]) + share * (float)(across[i + 1] - across[i]);
            const float at_y = (float)(y + down[i]) + share * (float)(down[i + 1] - down[i]);
            points[count++] =
                (mote_vec2){origin + at_x / MT_OVERSAMPLING, origin + at_y / MT_OVERSAMPLING};
        }
    }
    for (int i = 0; i + 1 < count; i += 2) {
        add_segment(to, points[i], points[i + 1]);
    }
}

mote_status mt_distance_field(const mote_allocator *allocator, const mote_glyph_image *image,
                              uint32_t spread, const mote_pack_box *size, uint8_t *pixels) {
    const size_t count = (size_t)size->width * size->height;
    const field to = {mote_allocate(allocator, count, sizeof(float)), (int32_t)size->width,
                      (int32_t)size->height, (int32_t)spread};
    if (!to.squared) {
        return MOTE_ERROR_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        to.squared[i] = (float)(spread * spread);
    }
    for (int32_t y = -1; y < (int32_t)image->height; y++) {
        for (int32_t x = -1; x < (int32_t)image->width; x++) {
            trace_cell(image, x, y, &to);
        }
    }
    for (size_t i = 0; i < count; i++) {
        const int32_t x = ((int32_t)(i % size->width) - to.spread) * MT_OVERSAMPLING;
        const int32_t y = ((int32_t)(i / size->width) - to.spread) * MT_OVERSAMPLING;
        const float side = level_at(image, x + MT_OVERSAMPLING / 2, y + MT_OVERSAMPLING / 2);
        const float distance = copysignf(sqrtf(to.squared[i]), side) / (float)spread;
        memset(pixels + 4 * i, (int)(128 + 127.5f * distance), 4);
    }
    mote_release(allocator, to.squared);
    return MOTE_OK;
}
