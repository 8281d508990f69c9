#include <mote/batch.h>
#include <mote/scenes.h>

#include "effect/picture.h"
#include "scenes/art.h"

#include <string.h>

extern const mote_part mt_wgsl_scenes_tiles;

enum {
    MIN_PAGE = 16,
    MAX_PAGE = 8192
};

typedef struct tiles_values {
    size_t struct_size;
    char image[MT_PATH_SIZE], shader[MT_PATH_SIZE];
    float scale;
    bool smooth, crop;
    mote_color background;
    mt_palette palette;
} tiles_values;

typedef struct tiles_scene {
    char image[MT_PATH_SIZE]; // the one in the atlas
    mt_palette palette;
    mote_atlas atlas;
    mote_batch batch;
    mote_sprite sprite;
    mote_quad_shader shader;
    bool has_count, has_time;
    mote_vec2 size; // what the batch holds
    float scale;
} tiles_scene;

static const mote_param params[] = {
    {"image", MOTE_PARAM_FILE, offsetof(tiles_values, image),
     .help = "The image to repeat; by default, waves", .live = true, .capacity = MT_PATH_SIZE},
    {"shader", MOTE_PARAM_FILE, offsetof(tiles_values, shader),
     .help = "A quad shader in place of the tiling one; it is given Tile.count and time",
     .capacity = MT_PATH_SIZE},
    {"scale", MOTE_PARAM_FLOAT, offsetof(tiles_values, scale), "1", 0.01, 1000, NULL,
     "The size of a tile, times the image's own", true},
    {"smooth", MOTE_PARAM_BOOL, offsetof(tiles_values, smooth), "true",
     .help = "Linear filtering, not nearest"},
    {"crop", MOTE_PARAM_BOOL, offsetof(tiles_values, crop), "false",
     .help = "Leave the image's transparent border out of the atlas"},
    {"background", MOTE_PARAM_COLOR, offsetof(tiles_values, background), "transparent",
     .help = "The colour behind the tiles", .live = true},
    MT_PALETTE_PARAM(offsetof(tiles_values, palette)),
};

static const mote_param_table table = {"tiles scene", sizeof(tiles_values), params,
                                       MOTE_COUNT_OF(params)};

static mote_status make_atlas(const mote_scene_context *scene, const char *name, mote_image image) {
    tiles_scene *state = scene->state;
    const tiles_values *values = scene->values;
    const uint32_t padded = (image.width > image.height ? image.width : image.height) + 2;
    uint32_t page = MIN_PAGE;
    while (page < padded && page < MAX_PAGE) {
        page *= 2;
    }
    const mote_atlas atlas =
        mote_atlas_create(scene->gpu, MOTE_ATLAS(.name = "tiles", .page_size = page,
                                                 .filter = values->smooth ? MOTE_FILTER_LINEAR
                                                                          : MOTE_FILTER_NEAREST));
    MOTE_TRY(mote_owner_take(scene->owner, atlas.id));
    const mote_batch batch = mote_batch_create(atlas, NULL);
    mote_status status = mote_check(batch.id);
    if (status == MOTE_OK) {
        status = mote_atlas_add(atlas, MOTE_BUNDLE(.name = "tiles", .crop = values->crop,
                                                   MOTE_IMAGES({.name = name, .image = image})));
    }
    if (status != MOTE_OK) {
        mote_atlas_destroy(atlas);
        return status;
    }
    mote_atlas_destroy(state->atlas);
    memcpy(state->image, values->image, sizeof state->image);
    state->palette = values->palette;
    state->atlas = atlas;
    state->batch = batch;
    state->sprite = mote_atlas_find(atlas, name);
    state->scale = 0; // so that the next frame fills the batch
    return MOTE_OK;
}

static mote_status load_image(const mote_scene_context *scene, const char *path) {
    const mote_allocator *allocator = mote_renderer_allocator(scene->gpu);
    const tiles_values *values = scene->values;
    mote_image image = {0};
    MOTE_TRY(path[0] ? scene->files->read_image(path, allocator, &image, scene->files->user)
                     : mt_draw_waves(&values->palette, allocator, &image));
    const mote_status status = make_atlas(scene, path[0] ? path : "waves", image);
    mote_release(allocator, image.pixels);
    return status;
}

static mote_status load_shader(const mote_scene_context *scene, const char *path) {
    tiles_scene *state = scene->state;
    const mote_allocator *allocator = mote_renderer_allocator(scene->gpu);
    char *text = NULL;
    size_t size = 0;
    if (path[0]) {
        MOTE_TRY(scene->files->read(path, allocator, &text, &size, scene->files->user));
    }
    const mote_part part = path[0] ? MOTE_TEXT(path, text) : mt_wgsl_scenes_tiles;
    state->shader = mote_quad_shader_create(scene->gpu, MOTE_QUAD_SHADER(.parts = {&part, 1}));
    mote_release(allocator, text);
    MOTE_TRY(mote_owner_take(scene->owner, state->shader.id));

    const mote_wgsl_type *data = mote_quad_shader_get_data(state->shader);
    for (uint32_t i = 0; data && i < data->member_count; i++) {
        state->has_count |= strcmp(data->members[i]->name, "count") == 0;
    }
    const mote_reflection *all = mote_shader_reflection(mote_quad_shader_get_shader(state->shader));
    for (uint32_t i = 0; all && i < all->binding_count; i++) {
        state->has_time |= strcmp(all->bindings[i]->name, "time") == 0;
    }
    return MOTE_OK;
}

static mote_status create(const mote_scene_context *scene) {
    const tiles_values *values = scene->values;
    MOTE_TRY(load_image(scene, values->image));
    return load_shader(scene, values->shader);
}

static mote_status changed(const mote_scene_context *scene) {
    const tiles_scene *state = scene->state;
    const tiles_values *values = scene->values;
    const bool is_same = strcmp(state->image, values->image) == 0 &&
                         (*values->image || mt_is_same_palette(&state->palette, &values->palette));
    return is_same ? MOTE_OK : load_image(scene, values->image);
}

static mote_status compile(const mote_scene_context *scene, mote_target target) {
    const tiles_scene *state = scene->state;
    return mote_batch_compile(state->batch, MOTE_RENDER_PASS(.target = target), MOTE_BLEND_ALPHA,
                              state->shader);
}

static mote_status fill_batch(tiles_scene *state, mote_vec2 size, float scale) {
    const mote_sprite_info *image = mote_sprite_get_info(state->sprite);
    const mote_attribute count = {"count", MOTE_FLOATS(size.x / ((float)image->width * scale),
                                                       size.y / ((float)image->height * scale))};
    mote_quad quad = mote_quad_at(state->sprite, size.x / 2, size.y / 2);
    quad.size = size;
    quad.shader = state->shader;
    quad.data = &count;
    quad.data_count = state->has_count;
    MOTE_TRY(mote_batch_clear(state->batch));
    MOTE_TRY(mote_batch_add_quad(state->batch, &quad));
    state->size = size;
    state->scale = scale;
    return MOTE_OK;
}

static mote_status draw(const mote_scene_context *scene, const mote_scene_frame *frame) {
    tiles_scene *state = scene->state;
    const tiles_values *values = scene->values;
    const mote_vec2 size = {(float)frame->size->width / frame->size->pixel_ratio,
                            (float)frame->size->height / frame->size->pixel_ratio};
    if (size.x != state->size.x || size.y != state->size.y || values->scale != state->scale) {
        MOTE_TRY(fill_batch(state, size, values->scale));
    }
    if (state->has_time) {
        MOTE_TRY(mote_shader_set(mote_quad_shader_get_shader(state->shader), "time",
                                 MOTE_DOUBLES(frame->time)));
    }
    const mote_render_pass pass = mote_render_pass_begin(
        scene->gpu,
        MOTE_RENDER_PASS(.name = "tiles", .target = frame->target, .clear = values->background));
    const mote_status status = mote_batch_draw(state->batch, pass, NULL);
    const mote_status end = mote_render_pass_end(pass);
    return status != MOTE_OK ? status : end;
}

const mote_scene_type *mote_scene_tiles(void) {
    static const mote_scene_type type = {.struct_size = sizeof type,
                                         .name = "tiles",
                                         .help = "An image repeated across one quad by a shader",
                                         .params = &table,
                                         .state_size = sizeof(tiles_scene),
                                         .create = create,
                                         .changed = changed,
                                         .compile = compile,
                                         .draw = draw};
    return &type;
}
