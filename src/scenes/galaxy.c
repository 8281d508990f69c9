#include <mote/random.h>
#include <mote/scenes.h>

#include "params/palette.h"

#include <math.h>

extern const mote_part mt_wgsl_scenes_galaxy;

typedef struct galaxy_values {
    size_t struct_size;
    uint32_t count;
    float twist, speed, exposure, yaw, pitch, distance;
    mote_color background;
    mt_palette palette;
} galaxy_values;

#define VALUE(name, type) #name, MOTE_PARAM_##type, offsetof(galaxy_values, name)

static const mote_param params[] = {
    {VALUE(count, UINT), "1000000", 0, 100000000, .help = "How many stars there are", .live = true},
    {VALUE(twist, FLOAT), "4.4", 0, 12, .help = "How tightly the arms wind", .live = true},
    {VALUE(speed, FLOAT), "1", 0, 100, .help = "How fast it turns", .live = true},
    {VALUE(exposure, FLOAT), "1", 0, 100, .help = "Brightness", .live = true},
    {VALUE(yaw, FLOAT), "0", -100, 100, "radians", "The camera's angle around the galaxy", true},
    {VALUE(pitch, FLOAT), "0.62", -1.57, 1.57, "radians", "The camera's angle above it", true},
    {VALUE(distance, FLOAT), "1", 0.1, 10, .help = "How far away the camera is", .live = true},
    {VALUE(background, COLOR), "#020208", .help = "The colour of space", .live = true},
    MT_PALETTE_PARAM(offsetof(galaxy_values, palette)),
};

static const mote_param_table table = {"galaxy", sizeof(galaxy_values), params,
                                       MOTE_COUNT_OF(params)};

static mote_status create(const mote_scene_context *scene) {
    mote_shader *shader = scene->state;
    *shader = mote_shader_create_from(
        scene->gpu, MOTE_SHADER(.name = "galaxy", .parts = MOTE_PARTS(mt_wgsl_scenes_galaxy)));
    MOTE_TRY(mote_owner_take(scene->owner, shader->id));
    return mote_shader_set(*shader, "u.key", MOTE_UINTS(mote_random_key(scene->seed, 0, 0)));
}

static mote_draw_desc drawing(const mote_range *range) {
    return *MOTE_DRAW(.range = range, .blend = MOTE_BLEND_SCREEN, .light = true);
}

static mote_status compile(const mote_scene_context *scene, mote_target target) {
    const mote_draw_desc stars = drawing(NULL);
    return mote_compile_draw(*(mote_shader *)scene->state, MOTE_RENDER_PASS(.target = target),
                             &stars);
}

// From the blue of its arms, through its pink clouds, to the gold of its core.
static mt_recoloring recoloring_of(const mt_palette *palette) {
    static const mote_color own[] = {{0.36f, 0.5f, 1}, {1, 0.3f, 0.62f}, {1, 0.7f, 0.45f}};
    mt_color_survey survey = {0};
    for (size_t i = 0; i < MOTE_COUNT_OF(own); i++) {
        mt_survey_color(&survey, own[i]);
    }
    return mt_recoloring_of(palette, &survey, true);
}

static mote_status draw(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const galaxy_values *values = scene->values;
    const mote_shader shader = *(mote_shader *)scene->state;
    const mote_target_info *size = frame->size;
    const double radius = fmin(size->width * 0.42, size->height * 0.8) / values->distance;
    const double star = fmax(size->pixel_ratio, 1);
    // The galaxy keeps its brightness as stars crowd, until one would be too faint for 8 bits.
    const double crowding = values->count * star * star / (radius * radius);
    const double light = values->exposure * fmin(fmax(0.3 / fmax(crowding, 1e-9), 0.012), 0.5);
    mote_shader_set(shader, "u.view", MOTE_DOUBLES(size->width, size->height, radius, star));
    mote_shader_set(shader, "u.camera",
                    MOTE_DOUBLES(mote_cos(values->yaw), mote_sin(values->yaw),
                                 mote_cos(values->pitch), mote_sin(values->pitch)));
    mote_shader_set(shader, "u.time", MOTE_DOUBLES(frame->time * values->speed));
    mote_shader_set(shader, "u.twist", MOTE_FLOATS(values->twist));
    mote_shader_set(shader, "u.light", MOTE_DOUBLES(light));
    const mt_recoloring recoloring = recoloring_of(&values->palette);
    mote_shader_set(shader, "u.palette", mt_recoloring_value(&recoloring));
    const mote_draw_desc stars = drawing(MOTE_RANGE(.vertices = 3, .instances = values->count));
    const mote_render_pass pass = mote_render_pass_begin(
        scene->gpu,
        MOTE_RENDER_PASS(.name = "galaxy", .target = frame->target, .clear = values->background));
    return mote_render_pass_finish(pass, mote_draw(pass, shader, &stars));
}

static mote_status count_wait(const mote_scene_context *scene, mote_scene_counter counter,
                              void *user) {
    const galaxy_values *values = scene->values;
    return counter(&(mote_scene_count){"stars", .count = values->count}, user);
}

const mote_scene_type *mote_scene_galaxy(void) {
    static const mote_scene_type type = {.struct_size = sizeof type,
                                         .name = "galaxy",
                                         .help = "A spiral galaxy of a million triangles",
                                         .params = &table,
                                         .state_size = sizeof(mote_shader),
                                         .create = create,
                                         .compile = compile,
                                         .draw = draw,
                                         .count_wait = count_wait};
    return &type;
}
