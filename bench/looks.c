// One fountain of small particles in each of the looks that effects are made of, drawn as `auto`
// chooses or as quads. A round is a whole frame of its scene.
#include "cases.h"

#include <math.h>

#define LIFE 2.0f
#define SETTLE_SECONDS 3
#define PUFF_SIDE 32

typedef struct fountain {
    mote_emitter_settings settings[2];
    mote_look looks[2];
    size_t emitters;
    mote_orbit_camera camera;
    bool still;
} fountain;

// COUNT are alive, each a little over a pixel wide. A second emitter has none until it is used.
static fountain fountain_of(uint32_t count) {
    fountain it = {.emitters = 1, .camera = mote_orbit_camera_defaults()};
    mote_emitter_settings settings = mote_emitter_defaults();
    settings.capacity = count + count / 10;
    settings.rate = (float)count / LIFE;
    settings.life = (mote_interval){LIFE, LIFE};
    settings.spread = 0.9f;
    settings.speed = (mote_interval){1, 4};
    settings.gravity = (mote_vec3){0, -1, 0};
    settings.size = (mote_interval){0.01f, 0.01f};
    it.settings[0] = it.settings[1] = settings;
    it.looks[0] = it.looks[1] = mote_look_defaults();
    return it;
}

static mote_status time_fountain(fountain it, bool quads, double *milliseconds) {
    const mote_field swirl = mote_field_turbulence(1, 1);
    mote_emitter_desc emitters[2];
    for (size_t i = 0; i < it.emitters; i++) {
        it.looks[i].method = quads ? MOTE_LOOK_QUADS : MOTE_LOOK_AUTO;
        it.looks[i].half_resolution &= !quads;
        emitters[i] = *MOTE_EMITTER(.settings = &it.settings[i], .look = &it.looks[i],
                                    .fields = &swirl, .field_count = !it.still);
    }
    const mote_effect effect = mote_effect_create(
        MOTE_EFFECT(.emitters = emitters, .emitter_count = it.emitters, .camera = &it.camera));
    const mote_status status = bench_time_effect(effect, SETTLE_SECONDS, milliseconds);
    mote_effect_destroy(effect);
    return status;
}

static fountain streaks(uint32_t count) {
    fountain it = fountain_of(count);
    it.looks[0].stretch = 0.03f;
    return it;
}

static fountain alpha(uint32_t count) {
    fountain it = fountain_of(count);
    it.looks[0].blend = MOTE_LOOK_ALPHA;
    return it;
}

static fountain ribbons(uint32_t count) {
    fountain it = fountain_of(count);
    it.settings[0].trail_points = 16;
    it.settings[0].trail_time = 0.5f;
    return it;
}

// Blended images, four pixels wide, that spin.
static fountain puffs(uint32_t count) {
    uint8_t pixels[PUFF_SIDE][PUFF_SIDE][4];
    for (uint32_t i = 0; i < sizeof pixels; i++) {
        ((uint8_t *)pixels)[i] = (uint8_t)mote_random(1, i, 0, 0);
    }
    fountain it = alpha(count);
    it.settings[0].size = (mote_interval){0.03f, 0.03f};
    it.settings[0].spin = (mote_interval){-3, 3};
    it.looks[0].image =
        mote_texture_create(bench_gpu(), MOTE_TEXTURE(.width = PUFF_SIDE, .height = PUFF_SIDE,
                                                      .levels = MOTE_ALL_LEVELS, .pixels = pixels,
                                                      .pixels_size = sizeof pixels));
    return it;
}

// Dots that are up to about ten pixels out of focus.
static fountain blurred(uint32_t count) {
    fountain it = fountain_of(count);
    it.camera.aperture = 0.1f;
    return it;
}

// Puffs 250 pixels wide, at half size.
static fountain smoke(uint32_t count) {
    fountain it = alpha(count);
    it.settings[0].size = (mote_interval){2, 2};
    it.looks[0].opacity = 0.1f;
    it.looks[0].half_resolution = true;
    return it;
}

// Small blended dots among a thousand such puffs, at full size.
static fountain mixed(uint32_t count) {
    fountain it = alpha(count);
    const fountain large = smoke(1000);
    it.settings[it.emitters] = large.settings[0];
    it.looks[it.emitters] = large.looks[0];
    it.looks[it.emitters++].half_resolution = false;
    return it;
}

// The worst case for tiles: all in one of them, and too faint to hide each other.
static fountain pile(uint32_t count) {
    fountain it = alpha(count);
    it.settings[0].scale = 0.001f;
    it.settings[0].gravity.y = 0;
    it.camera.distance = 1000 - 10;
    it.looks[0].opacity = 0.001f;
    return it;
}

// A slab that fills the picture, whose particles are as close as a liquid's. They are in no order,
// which is the worst case for the caches.
mote_status bench_surface(uint32_t count, double *milliseconds) {
    fountain it = fountain_of(count);
    mote_emitter_settings *slab = &it.settings[0];
    slab->rate = 0;
    slab->bursts = (mote_bursts){1, {{.count = count, .times = 1}}};
    slab->life = (mote_interval){1e4f, 1e4f};
    slab->speed = (mote_interval){0};
    slab->gravity = (mote_vec3){0};
    slab->shape = MOTE_EMIT_BOX;
    slab->extent = (mote_vec3){8, 1, 5};
    slab->size.min = slab->size.max = cbrtf(8 * 5 / (float)count);
    it.looks[0].surface = true;
    it.camera.pitch = 0.6f;
    it.camera.distance = 7;
    it.still = true;
    return time_fountain(it, false, milliseconds);
}

#define LOOK_CASES(name, describe)                                                                 \
    mote_status bench_##name(uint32_t count, double *milliseconds) {                               \
        return time_fountain(describe(count), false, milliseconds);                                \
    }                                                                                              \
    mote_status bench_##name##_quads(uint32_t count, double *milliseconds) {                       \
        return time_fountain(describe(count), true, milliseconds);                                 \
    }

LOOK_CASES(dots, fountain_of)
LOOK_CASES(streaks, streaks)
LOOK_CASES(alpha, alpha)
LOOK_CASES(ribbons, ribbons)
LOOK_CASES(puffs, puffs)
LOOK_CASES(blurred, blurred)
LOOK_CASES(smoke, smoke)
LOOK_CASES(mixed, mixed)
LOOK_CASES(pile, pile)
