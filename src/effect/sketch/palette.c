// A sketch's palette replaces the colours among its parameters. With none, it recolours the
// picture.
#include "effect/sketch/running.h"

#include <string.h>

extern const mote_part mt_wgsl_effect_sketch_recolor;

static const mt_palette *palette_of(const mote_scene_context *scene) {
    static const mt_palette none;
    const mt_sketch *sketch = scene->type->user;
    return sketch->palette_offset
               ? (const void *)((const char *)scene->values + sketch->palette_offset)
               : &none;
}

// The colours that a parameter holds, if it is the shaders' own.
static uint32_t colors_of(const mt_sketch *sketch, const mote_param *param, const char *values,
                          const mote_color **colors) {
    const char *field = values + param->offset;
    const bool is_list =
        param->type == MOTE_PARAM_COLORS && param->offset != sketch->palette_offset;
    *colors = (const void *)(field + (is_list ? sizeof(uint32_t) : 0));
    return is_list ? *(const uint32_t *)field : param->type == MOTE_PARAM_COLOR;
}

static mt_color_survey survey_of(const mote_scene_context *scene) {
    const mt_sketch *sketch = scene->type->user;
    mt_color_survey survey = {0};
    for (size_t i = 0; i < sketch->table.count; i++) {
        const mote_color *colors;
        for (uint32_t k = colors_of(sketch, &sketch->params[i], scene->values, &colors); k-- > 0;) {
            mt_survey_color(&survey, colors[k]);
        }
    }
    return survey;
}

mote_value mt_sketch_recolor_value(const mote_scene_context *scene, const mote_param *param,
                                   mote_value numbers, mote_color *room) {
    const mote_color *colors;
    const uint32_t count = colors_of(scene->type->user, param, scene->values, &colors);
    if (count == 0 || palette_of(scene)->count == 0) {
        return numbers;
    }
    const mt_color_survey survey = survey_of(scene);
    mt_recoloring how = mt_recoloring_of(palette_of(scene), &survey, false);
    how.least_share = survey.saturation > 0 ? 0 : 1; // paper stays white beside its inks
    memcpy(room, numbers.data, numbers.count * sizeof(float));
    for (uint32_t i = 0; i < count; i++) {
        room[i] = mt_recolored(&how, colors[i], (float)i / (float)count);
    }
    return mote_floats((const float *)room, numbers.count);
}

// An image, and the layers beneath, keep their colours.
static bool recolors_picture(const mote_scene_context *scene) {
    const mt_sketch *sketch = scene->type->user;
    bool recolors = palette_of(scene)->count > 0 && !sketch->reads_beneath;
    for (size_t i = 0; recolors && i < sketch->table.count; i++) {
        const mote_color *colors;
        recolors = sketch->params[i].type != MOTE_PARAM_FILE &&
                   !colors_of(sketch, &sketch->params[i], scene->values, &colors);
    }
    return recolors;
}

mote_status mt_sketch_plain_target(const mote_scene_context *scene, mote_target target,
                                   mote_target *plain) {
    running_sketch *state = scene->state;
    *plain = target;
    if (!recolors_picture(scene)) {
        return MOTE_OK;
    }
    if (!state->plain.id) {
        const mote_shader shader = mote_shader_create_from(
            scene->gpu, MOTE_SHADER(.parts = MOTE_PARTS(mt_wgsl_effect_sketch_recolor)));
        MOTE_TRY(mote_owner_take(scene->owner, shader.id));
        const mote_target made =
            mote_target_create(scene->gpu, MOTE_TARGET(.name = "before the palette",
                                                       .format = MOTE_FORMAT_RGBA16_FLOAT));
        MOTE_TRY(mote_owner_take(scene->owner, made.id));
        state->recolorer = shader;
        state->plain = made;
    }
    const mote_target_info *size = mote_target_get_info(target);
    *plain = state->plain;
    return size ? mote_target_resize(*plain, size->width, size->height) : mote_error_status();
}

mote_status mt_sketch_recolor_picture(const mote_scene_context *scene, mote_target target) {
    const running_sketch *state = scene->state;
    mt_recoloring how = mt_recoloring_of(palette_of(scene), &(mt_color_survey){0}, true);
    how.saturation = 0.5f;
    how.least_share = 0.7f;
    mote_shader_set(state->recolorer, "recoloring", mt_recoloring_value(&how));
    mote_shader_set_texture(state->recolorer, "picture", mote_target_texture(state->plain));
    const mote_render_pass pass =
        mote_render_pass_begin(scene->gpu, MOTE_RENDER_PASS(.name = "palette", .target = target));
    return mote_render_pass_finish(pass, mote_draw(pass, state->recolorer, NULL));
}
