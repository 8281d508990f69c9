// Each creature's place is a formula of the time, so any frame can be drawn without those before.
#include <mote/batch.h>
#include <mote/random.h>
#include <mote/scenes.h>

#include "scenes/art.h"

#include <stdio.h>

enum {
    BLOCK = 256,
    BUBBLES = 36,
    FLOOR = 28 // logical pixels
};

// What a random number is for.
enum {
    HEIGHT,
    PHASE,
    START,
    PACE,
    GIRTH,
    SPIN
};

typedef struct sprites_values {
    size_t struct_size;
    uint32_t count;
    float size, speed;
    bool counter;
    mote_color background;
    mt_palette palette;
} sprites_values;

typedef struct sprites_art {
    mt_palette palette;
    mote_atlas atlas;
    mote_batch batch;
    mote_sprite creatures[MT_CREATURE_KINDS];
    mote_font font;
} sprites_art;

typedef struct sprites_scene {
    sprites_art art;
    double time;     // of the animation, which follows `speed`
    double drawn_at; // the scene's time at the last draw
} sprites_scene;

typedef struct creature {
    mote_sprite sprite;
    mote_vec2 position;
    float rotation, scale;
    mote_color tint;
} creature;

static const mote_param params[] = {
    {"count", MOTE_PARAM_UINT, offsetof(sprites_values, count), "400", 0, 16000000, NULL,
     "How many sprites", true},
    {"size", MOTE_PARAM_FLOAT, offsetof(sprites_values, size), "auto", 0, 1024, "px",
     "The width of the largest; auto follows the count", true, "auto"},
    {"speed", MOTE_PARAM_FLOAT, offsetof(sprites_values, speed), "1", 0, 100, NULL,
     "How fast they bounce", true},
    {"counter", MOTE_PARAM_BOOL, offsetof(sprites_values, counter), "true",
     .help = "Count the sprites and their bounces, in the default font"},
    {"background", MOTE_PARAM_COLOR, offsetof(sprites_values, background), "#171433",
     .help = "The colour behind everything", .live = true},
    MT_PALETTE_PARAM(offsetof(sprites_values, palette)),
};

static const mote_param_table table = {"sprites scene", sizeof(sprites_values), params,
                                       MOTE_COUNT_OF(params)};

static mote_status add_creature(const mote_scene_context *scene, sprites_art *art, uint32_t kind) {
    const mote_allocator *allocator = mote_renderer_allocator(scene->gpu);
    const char name[] = {(char)('a' + kind), '\0'};
    mote_image image;
    MOTE_TRY(mt_draw_creature(kind, &art->palette, allocator, &image));
    const mote_status status = mote_atlas_add(
        art->atlas, MOTE_BUNDLE(.name = name, MOTE_IMAGES({.name = name, .image = image})));
    mote_release(allocator, image.pixels);
    MOTE_TRY(status);
    art->creatures[kind] = mote_atlas_find(art->atlas, name);
    return MOTE_OK;
}

static mote_status make_art(const mote_scene_context *scene, sprites_art *art) {
    const sprites_values *values = scene->values;
    art->palette = values->palette;
    art->atlas = mote_atlas_create(
        scene->gpu, MOTE_ATLAS(.name = "creatures", .page_size = 512, .files = scene->files));
    MOTE_TRY(mote_owner_take(scene->owner, art->atlas.id));
    for (uint32_t kind = 0; kind < MT_CREATURE_KINDS; kind++) {
        MOTE_TRY(add_creature(scene, art, kind));
    }
    if (values->counter) {
        art->font = mote_font_create(art->atlas, NULL);
        MOTE_TRY(mote_font_preload(art->font, "0123456789, sprites bounces"));
    }
    art->batch = mote_batch_create(art->atlas, NULL);
    return mote_check(art->batch.id);
}

// It also makes the scene. A failure keeps the old pictures.
static mote_status follow_palette(const mote_scene_context *scene) {
    sprites_scene *state = scene->state;
    const sprites_values *values = scene->values;
    if (state->art.atlas.id && mt_is_same_palette(&state->art.palette, &values->palette)) {
        return MOTE_OK;
    }
    sprites_art art = {0};
    const mote_status status = make_art(scene, &art);
    mote_atlas_destroy(status == MOTE_OK ? state->art.atlas : art.atlas);
    state->art = status == MOTE_OK ? art : state->art;
    return status;
}

static mote_status compile(const mote_scene_context *scene, mote_target target) {
    const sprites_scene *state = scene->state;
    return mote_batch_compile(state->art.batch, MOTE_RENDER_PASS(.target = target),
                              MOTE_BLEND_ALPHA, (mote_quad_shader){0});
}

static float chance(uint32_t seed, uint32_t id, uint32_t purpose) {
    return mote_random_unit(mote_random(seed, id, 0, purpose));
}

static float fraction(double value) {
    return (float)(value - floor(value));
}

static void add_scenery(const sprites_scene *state, uint32_t seed, mote_vec2 view) {
    for (uint32_t i = 0; i < BUBBLES; i++) {
        const float radius = view.y * (0.03f + 0.16f * chance(~seed, i, GIRTH));
        const float risen = fraction(chance(~seed, i, PHASE) + state->time * 3 / radius);
        const mote_vec2 center = {view.x * chance(~seed, i, START),
                                  (view.y + 2 * radius) * (1 - risen) - radius};
        mote_shape bubble = mote_shape_circle(
            center, radius, (mote_color){0.3f + 0.4f * chance(~seed, i, SPIN), 0.35f, 1, 0.07f});
        bubble.outline = i % 3 == 0 ? 3 : 0;
        mote_batch_add_shape(state->art.batch, &bubble);
    }
    const float top = view.y - FLOOR;
    const mote_shape ground = mote_shape_rectangle((mote_rect){0, top, view.x, FLOOR},
                                                   (mote_color){0.17f, 0.14f, 0.36f, 1});
    const mote_shape edge = mote_shape_line((mote_vec2){0, top}, (mote_vec2){view.x, top}, 2,
                                            (mote_color){0.55f, 0.48f, 0.95f, 1});
    mote_batch_add_shape(state->art.batch, &ground);
    mote_batch_add_shape(state->art.batch, &edge);
}

// Gives the number of times that it has hit the floor. `depth` runs from 0 to 1 at the front.
static uint64_t place(creature *one, uint32_t seed, uint32_t id, double time, float depth,
                      float size, mote_vec2 view) {
    const float height = 0.06f + 0.94f * chance(seed, id, HEIGHT);
    const double hops = chance(seed, id, PHASE) + time / (2.6f * sqrtf(height));
    const float hop = fraction(hops);
    const double laps = chance(seed, id, START) + time * (0.015f + 0.04f * chance(seed, id, PACE));
    const float width = size * (0.35f + 0.65f * depth * depth * depth);
    const float light = 0.35f + 0.65f * sqrtf(depth);
    one->position = (mote_vec2){width / 2 + (view.x - width) * fabsf(2 * fraction(laps) - 1),
                                view.y - FLOOR - width / 2 -
                                    (view.y - FLOOR - width) * height * 4 * hop * (1 - hop)};
    one->rotation = (hop - 0.5f) * 4 * (chance(seed, id, SPIN) - 0.5f);
    one->scale = width / MT_CREATURE_SIDE;
    one->tint = (mote_color){light, light, 0.3f + 0.7f * light, 1};
    return (uint64_t)hops;
}

static uint64_t add_creatures(const mote_scene_context *scene, mote_vec2 view) {
    const sprites_scene *state = scene->state;
    const sprites_values *values = scene->values;
    const float share = sqrtf(view.x * view.y / fmaxf(values->count, 1));
    const float size =
        values->size == MOTE_AUTO ? fminf(fmaxf(1.6f * share, 2), MT_CREATURE_SIDE) : values->size;
    const mote_quad quad = mote_quad_at(state->art.creatures[0], 0, 0);
    uint64_t bounces = 0;
    for (uint32_t first = 0; first < values->count; first += BLOCK) {
        creature block[BLOCK];
        const uint32_t count = values->count - first < BLOCK ? values->count - first : BLOCK;
        for (uint32_t i = 0; i < count; i++) {
            const float depth = (float)(first + i + 1) / (float)values->count;
            block[i].sprite = state->art.creatures[(first + i) % MT_CREATURE_KINDS];
            bounces += place(&block[i], scene->seed, first + i, state->time, depth, size, view);
        }
        mote_batch_add_copies(state->art.batch, &quad,
                              MOTE_COPIES(.count = count, .positions = &block->position,
                                          .rotations = &block->rotation, .scales = &block->scale,
                                          .tints = &block->tint, .sprites = &block->sprite,
                                          .stride = sizeof *block));
    }
    return bounces;
}

// Such as "12,345". It ends at `end`.
static const char *with_commas(uint64_t number, char *end) {
    *--end = '\0';
    for (int digits = 0; digits == 0 || number > 0; digits++, number /= 10) {
        if (digits > 0 && digits % 3 == 0) {
            *--end = ',';
        }
        *--end = (char)('0' + number % 10);
    }
    return end;
}

static void add_count(const sprites_scene *state, uint64_t number, const char *noun, float y,
                      float size, mote_color color) {
    char digits[32];
    char text[48];
    snprintf(text, sizeof text, "%s %s%s", with_commas(number, digits + sizeof digits), noun,
             number == 1 ? "" : "s");
    mote_label label = mote_label_at(state->art.font, text, 40, y, size);
    label.anchor.y = 0.5f;
    label.color = color;
    label.max_width = 200;
    label.shrink = true;
    mote_batch_add_label(state->art.batch, &label);
}

static void add_counter(const sprites_scene *state, uint32_t count, uint64_t bounces) {
    mote_shape panel =
        mote_shape_rectangle((mote_rect){20, 20, 240, 84}, (mote_color){0.05f, 0.04f, 0.13f, 0.9f});
    panel.corner_radius = 16;
    mote_batch_add_shape(state->art.batch, &panel);
    panel.outline = 1.5f;
    panel.color = (mote_color){0.55f, 0.48f, 0.95f, 1};
    mote_batch_add_shape(state->art.batch, &panel);
    add_count(state, count, "sprite", 49, 28, (mote_color){1, 1, 1, 1});
    add_count(state, bounces, "bounce", 81, 17, (mote_color){1, 0.82f, 0.3f, 1});
}

// The batch's end reports any add that failed.
static mote_status draw(const mote_scene_context *scene, const mote_scene_frame *frame) {
    sprites_scene *state = scene->state;
    const sprites_values *values = scene->values;
    state->time += (frame->time - state->drawn_at) * values->speed;
    state->drawn_at = frame->time;
    const mote_vec2 view = {(float)frame->size->width / frame->size->pixel_ratio,
                            (float)frame->size->height / frame->size->pixel_ratio};
    mote_batch_begin(
        state->art.batch,
        MOTE_RENDER_PASS(.name = "sprites", .target = frame->target, .clear = values->background),
        NULL);
    add_scenery(state, scene->seed, view);
    const uint64_t bounces = add_creatures(scene, view);
    if (values->counter) {
        add_counter(state, values->count, bounces);
    }
    return mote_batch_end(state->art.batch);
}

static mote_status count_wait(const mote_scene_context *scene, mote_scene_counter counter,
                              void *user) {
    const sprites_values *values = scene->values;
    return counter(&(mote_scene_count){"sprites", .count = values->count}, user);
}

const mote_scene_type *mote_scene_sprites(void) {
    static const mote_scene_type type = {.struct_size = sizeof type,
                                         .name = "sprites",
                                         .help = "Bouncing sprites, with shapes and a text counter",
                                         .params = &table,
                                         .state_size = sizeof(sprites_scene),
                                         .create = follow_palette,
                                         .changed = follow_palette,
                                         .compile = compile,
                                         .draw = draw,
                                         .count_wait = count_wait};
    return &type;
}
