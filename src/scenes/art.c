#include "scenes/art.h"

#include <math.h>

enum {
    WAVE_RADIUS = 80
};

static float unit(float value) {
    return fminf(fmaxf(value, 0), 1);
}

static mote_color mix(mote_color from, mote_color to, float share) {
    return (mote_color){from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                        from.b + (to.b - from.b) * share, from.a + (to.a - from.a) * share};
}

static float length(float x, float y) {
    return sqrtf(x * x + y * y);
}

static mote_status
paint(mote_image *image, const mote_allocator *allocator, uint32_t kind, const mt_palette *palette,
      mote_color (*color_at)(uint32_t kind, const mt_palette *palette, float x, float y)) {
    image->pixels = mote_allocate(allocator, (size_t)image->width * image->height, 4);
    uint8_t *out = image->pixels;
    for (uint32_t y = 0; out && y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            const mote_color color = color_at(kind, palette, (float)x + 0.5f, (float)y + 0.5f);
            const float channels[] = {color.r, color.g, color.b, color.a};
            for (int c = 0; c < 4; c++) {
                *out++ = (uint8_t)lrintf(255 * unit(channels[c]));
            }
        }
    }
    return out ? MOTE_OK : MOTE_ERROR_MEMORY;
}

// Roughly the signed distance to a creature's edge, in a square from -1 to 1. Each is a circle
// whose radius swings a few times on the way round.
static float body(uint32_t kind, float x, float y) {
    static const float lobes[MT_CREATURE_KINDS] = {1, 5, 3, 4, 8, 6};
    static const float swings[MT_CREATURE_KINDS] = {0, 0.15f, 0.1f, -0.06f, 0.06f, 0.03f};
    const float angle = lobes[kind] * atan2f(x, -y);
    const float radius = 0.93f - fabsf(swings[kind]) + swings[kind] * (float)mote_cos(angle);
    const float slope = lobes[kind] * swings[kind] * (float)mote_sin(angle) / radius;
    return (length(x, y) - radius) / length(1, slope);
}

// 1 inside, with an edge one pixel wide.
static float inside(float distance) {
    return unit(0.5f - distance * MT_CREATURE_SIDE / 2);
}

static mote_color creature_at(uint32_t kind, const mt_palette *palette, float pixel_x,
                              float pixel_y) {
    static const mote_color skins[MT_CREATURE_KINDS] = {
        {1.0f, 0.42f, 0.47f, 1}, {1.0f, 0.82f, 0.3f, 1}, {0.36f, 0.88f, 0.66f, 1},
        {0.38f, 0.7f, 1.0f, 1},  {1.0f, 0.6f, 0.32f, 1}, {0.74f, 0.56f, 1.0f, 1}};
    const mote_color skin = palette->count
                                ? mt_palette_at(palette, (float)kind / (MT_CREATURE_KINDS - 1))
                                : skins[kind];
    const mote_color ink = {0.13f, 0.08f, 0.22f, 1};
    const mote_color white = {1, 1, 1, 1};
    const float x = 2 * pixel_x / MT_CREATURE_SIDE - 1;
    const float y = 2 * pixel_y / MT_CREATURE_SIDE - 1;
    const float edge = body(kind, x, y);

    mote_color color = mix(skin, white, 0.4f * unit(1 - length(x + 0.25f, y + 0.45f)));
    color = mix(color, ink, 0.22f * (1 - inside(body(kind, x + 0.07f, y + 0.16f) + 0.05f)));
    const float side = fabsf(x);
    const float cheek = unit(1.5f - 9 * length(side - 0.42f, 1.4f * (y - 0.17f)));
    color = mix(color, (mote_color){1, 0.3f, 0.45f, 1}, 0.45f * cheek);
    color = mix(color, ink, inside(length(side - 0.25f, 0.8f * (y + 0.05f)) - 0.1f));
    color = mix(color, white, inside(length(x - copysignf(0.25f, x) + 0.03f, y + 0.1f) - 0.035f));
    const float smile = fmaxf(fabsf(length(x, y - 0.1f) - 0.14f) - 0.028f, 0.15f - y);
    color = mix(color, ink, inside(smile));
    color = mix(color, mix(skin, ink, 0.75f), 1 - inside(edge + 0.06f));
    color.a = inside(edge);
    return color;
}

mote_status mt_draw_creature(uint32_t kind, const mt_palette *palette,
                             const mote_allocator *allocator, mote_image *image) {
    *image = (mote_image){MT_CREATURE_SIDE, MT_CREATURE_SIDE};
    return paint(image, allocator, kind, palette, creature_at);
}

// Rows of ringed discs, each row half a radius below the last and over it.
static mote_color wave_at(uint32_t kind, const mt_palette *palette, float x, float y) {
    (void)kind;
    mote_color deep = {0.04f, 0.12f, 0.3f, 1};
    mote_color shallows[] = {{0.16f, 0.55f, 0.72f, 1}, {0.2f, 0.42f, 0.76f, 1}};
    const mote_color foam = {0.96f, 0.92f, 0.8f, 1};
    if (palette->count) {
        deep = mix(mt_palette_at(palette, 0), (mote_color){0, 0, 0, 1}, 0.7f);
        shallows[0] = mt_palette_at(palette, 1);
        shallows[1] = mt_palette_at(palette, palette->count > 2 ? 0.4f : 0);
    }
    mote_color color = deep;
    for (int row = 0; row < 5; row++) {
        const float across = fmodf(x + (float)(row % 2 * WAVE_RADIUS), 2 * WAVE_RADIUS);
        const float distance = length(across - WAVE_RADIUS, y - (float)(row * WAVE_RADIUS) / 2);
        const float rings = 5 * distance / WAVE_RADIUS;
        const float from_ring = fabsf(rings - roundf(rings)) * WAVE_RADIUS / 5;
        mote_color disc = mix(deep, shallows[row % 2], unit((ceilf(rings) - 1.5f) / 3.5f));
        disc = mix(disc, foam, unit((rings > 4.5f ? 2.3f : 1.3f) - from_ring));
        color = mix(color, disc, unit(WAVE_RADIUS + 1.5f - distance));
    }
    return color;
}

mote_status mt_draw_waves(const mt_palette *palette, const mote_allocator *allocator,
                          mote_image *image) {
    *image = (mote_image){2 * WAVE_RADIUS, WAVE_RADIUS};
    return paint(image, allocator, 0, palette, wave_at);
}
