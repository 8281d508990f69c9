// Confetti's module: a world on the CPU, whose vertices the page draws. A unit is a CSS pixel, and
// y points up from the window's top.
#include "host.h"

#include <mote/vertices.h>

enum {
    WEB_CONFETTI_MAX_KINDS = 32,
    WEB_CONFETTI_FRAMES = 32 // of a kind's flipbook, which is one row of a sheet
};

typedef struct web_burst {
    float x, y;          // from the window's top left
    float width, height; // of the area round that in which pieces appear
    float angle, spread; // radians: anticlockwise from the right; and to each side of that
    float speed, gravity, wind, life;
    float size;      // of a cell of the sheet
    uint32_t count;  // of pieces
    uint32_t seed;   // not 0
    uint32_t sheet;  // the page's number for it; not 0
    uint32_t kinds;  // its rows
    uint32_t tinted; // the first so many are white, and take the colours
} web_burst;

static const float DRAG = 3.2f;

static mote_world world;
static web_burst burst;

WEB_EXPORT(burst) web_burst *web_next_burst(void) {
    return &burst;
}

static mote_status describe(uint32_t kind, const char *colors, mote_emitter_settings *settings,
                            mote_look *look) {
    const uint32_t count = (burst.count + burst.kinds - 1 - kind) / burst.kinds;
    const bool tinted = kind < burst.tinted;
    *settings = mote_emitter_defaults();
    settings->rate = 0;
    settings->bursts = (mote_bursts){1, {{.count = (float)count}}};
    settings->planar = settings->distinct_colors = true;
    settings->shape = MOTE_EMIT_BOX;
    settings->extent = (mote_vec3){burst.width, burst.height};
    settings->direction = (mote_vec3){(float)mote_cos(burst.angle), (float)mote_sin(burst.angle)};
    settings->spread = burst.spread;
    settings->speed = (mote_interval){0.25f * burst.speed, burst.speed};
    settings->gravity = (mote_vec3){DRAG * burst.wind, -DRAG * burst.gravity};
    settings->life = (mote_interval){0.7f * burst.life, burst.life};
    settings->size = (mote_interval){0.75f * burst.size, 1.15f * burst.size};
    settings->rotation = tinted ? (mote_interval){0, 2 * MOTE_PI} : (mote_interval){-0.6f, 0.6f};
    settings->spin = tinted ? (mote_interval){-4, 4} : (mote_interval){-1, 1};
    settings->color_ramp = (mote_color_ramp){2, {{0.8f, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}}};
    *look = mote_look_defaults();
    look->blend = MOTE_LOOK_ALPHA;
    look->image.id = burst.sheet;
    look->uv = (mote_rect){0, (float)kind / burst.kinds, 1, 1.0f / burst.kinds};
    look->frames[0] = WEB_CONFETTI_FRAMES;
    look->frame_rate = tinted ? 44 + 9 * (float)(kind % 4) : 24;
    look->random_frame = true;
    return tinted ? mote_params_set(mote_emitter_table(), settings, "colors", mote_string(colors))
                  : MOTE_OK;
}

// Gives the instance's row, or 0.
WEB_EXPORT(fire) uint64_t web_fire(const char *colors) {
    static mote_emitter_settings settings[WEB_CONFETTI_MAX_KINDS];
    static mote_look looks[WEB_CONFETTI_MAX_KINDS];
    static mote_emitter_desc emitters[WEB_CONFETTI_MAX_KINDS];
    mote_field fields[] = {mote_field_drag(DRAG), mote_field_turbulence(1.0f / 110, 150)};
    fields[1].seed = burst.seed;
    for (uint32_t kind = 0; kind < burst.kinds; kind++) {
        if (describe(kind, colors, &settings[kind], &looks[kind]) != MOTE_OK) {
            return 0;
        }
        emitters[kind] = *MOTE_EMITTER(.settings = &settings[kind], .look = &looks[kind],
                                       .fields = fields, .field_count = MOTE_COUNT_OF(fields));
    }
    world = world.id ? world : mote_world_create_cpu(NULL);
    const mote_effect effect =
        mote_effect_create(MOTE_EFFECT(.emitters = emitters, .emitter_count = burst.kinds));
    const mote_instance instance = mote_world_play(
        world, effect, MOTE_PLAY(.position = {burst.x, -burst.y}, .seed = burst.seed));
    mote_effect_destroy(effect);
    return instance.row;
}

WEB_EXPORT(isDone) bool web_is_done(uint64_t row) {
    return mote_instance_is_done((mote_instance){world.id, row});
}

WEB_EXPORT(clear) mote_status web_clear(void) {
    return mote_world_clear(world);
}

// Steps, and gives what to draw in a window of that size; or NULL.
WEB_EXPORT(frame) const mote_vertices *web_frame(double dt, float width, float height) {
    static mote_vertices vertices;
    const mote_camera_matrices camera = {
        {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1},
        {2 / width, 0, 0, 0, 0, 2 / height, 0, 0, 0, 0, -0.5f, 0, -1, 1, 0, 1}};
    const mote_vertices_desc *desc =
        MOTE_VERTICES(.camera = &camera, .width = width, .height = height);
    return mote_world_step(world, (mote_compute_pass){0}, dt) == MOTE_OK &&
                   mote_world_vertices(world, desc, &vertices) == MOTE_OK
               ? &vertices
               : NULL;
}
