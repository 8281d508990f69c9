// Draws a frame: each layer over the last, each moment of the shutter, and then the post effects.
#include "effect/shot/shot.h"
#include "params/color_spaces.h"

#include <math.h>

extern const mote_part mt_wgsl_effect_shot_compose;

#define TAKE_PLACE (MT_BLEND_MULTIPLY + 1) // the blend of a pass that reads what is beneath
#define MOST_TAPS 4

// Laying in compose.wgsl.
typedef struct laying {
    mote_vec2 origin, across, down;
    float opacity;
    uint32_t blend, decode, taps;
} laying;

static const mt_layer_settings in_place = {
    .opacity = 1, .position = {0.5f, 0.5f}, .scale = {1, 1}, .anchor = {0.5f, 0.5f}};

mote_render_pass_desc mt_canvas_pass(mt_canvas *canvas, const char *name) {
    const bool begun = canvas->begun;
    canvas->begun = true;
    return *MOTE_RENDER_PASS(.name = name, .target = canvas->target, .clear = canvas->background,
                             .keep = begun);
}

static mote_status begin(const mt_shot *shot, mt_canvas *canvas) {
    if (canvas->begun) {
        return MOTE_OK;
    }
    const mote_render_pass_desc pass = mt_canvas_pass(canvas, "background");
    return mote_render_pass_end(mote_render_pass_begin(shot->scene.gpu, &pass));
}

mote_status mt_fit_target(mt_shot *shot, mote_target *target, mote_target like) {
    const mote_target_info *size = mote_target_get_info(like);
    if (!size) {
        return mote_error_status();
    }
    if (!target->id) {
        const mote_target made = mote_target_create(
            shot->scene.gpu,
            MOTE_TARGET(.name = "layer", .format = MOTE_FORMAT_RGBA16_FLOAT, .tone_mapped = true));
        MOTE_TRY(mote_owner_take(shot->scene.owner, made.id));
        *target = made;
    }
    MOTE_TRY(mote_target_resize(*target, size->width, size->height));
    return mote_target_set_pixel_ratio(*target, size->pixel_ratio);
}

static mote_status need_shader(mt_shot *shot) {
    if (!shot->compositor.shader.id) {
        const mote_shader made = mote_shader_create_from(
            shot->scene.gpu,
            MOTE_SHADER(.name = "layers", .parts = MOTE_PARTS(mt_wgsl_effect_shot_compose)));
        MOTE_TRY(mote_owner_take(shot->scene.owner, made.id));
        shot->compositor.shader = made;
    }
    return MOTE_OK;
}

static mote_status copy_beneath(mt_shot *shot, mt_canvas *canvas) {
    MOTE_TRY(begin(shot, canvas));
    MOTE_TRY(mt_fit_target(shot, &shot->compositor.beneath, canvas->target));
    return mote_texture_copy(mote_target_texture(shot->compositor.beneath), NULL,
                             mote_target_texture(canvas->target), NULL);
}

static bool is_unmoved(const mt_layer_settings *settings) {
    return settings->position.x == settings->anchor.x &&
           settings->position.y == settings->anchor.y && settings->scale.x == 1 &&
           settings->scale.y == 1 && settings->rotation == 0;
}

static mote_vec2 turned(mote_vec2 v, double radians) {
    const double c = mote_cos(radians), s = mote_sin(radians);
    return (mote_vec2){(float)(v.x * c - v.y * s), (float)(v.x * s + v.y * c)};
}

// From pixels on the canvas to parts of the picture.
static mote_vec2 into_picture(const mt_placed *placed, mote_vec2 way) {
    way = turned(way, -placed->settings.rotation);
    way = turned((mote_vec2){way.x / placed->settings.scale.x, way.y / placed->settings.scale.y},
                 placed->turned);
    return (mote_vec2){way.x / placed->size.x, way.y / placed->size.y};
}

mote_vec2 mt_into_layer(const mt_layer_settings *settings, mote_vec2 size, mote_vec2 point) {
    const mote_vec2 way = into_picture(&(mt_placed){.size = {1, 1}, .settings = *settings},
                                       (mote_vec2){point.x - settings->position.x * size.x,
                                                   point.y - settings->position.y * size.y});
    return (mote_vec2){settings->anchor.x * size.x + way.x, settings->anchor.y * size.y + way.y};
}

void mt_place_projection(const mt_layer_settings *settings, mote_vec2 size, float projection[16]) {
    const mote_vec2 from = settings->anchor, to = settings->position, scale = settings->scale;
    for (float *column = projection; column < projection + 16 && !is_unmoved(settings);
         column += 4) {
        const float w = column[3];
        const mote_vec2 way =
            turned((mote_vec2){(column[0] - (2 * from.x - 1) * w) * size.x * scale.x,
                               (-column[1] - (2 * from.y - 1) * w) * size.y * scale.y},
                   settings->rotation);
        column[0] = way.x / size.x + (2 * to.x - 1) * w;
        column[1] = -way.y / size.y - (2 * to.y - 1) * w;
    }
}

static mt_layer_settings unmoved(const mt_layer_settings *settings) {
    mt_layer_settings result = in_place;
    result.opacity = settings->opacity;
    result.blend = settings->blend;
    return result;
}

static laying plan_laying(const mt_placed *placed, const mote_target_info *canvas,
                          const mote_texture_info *texture) {
    const mt_layer_settings *settings = &placed->settings;
    const mote_vec2 corner =
        into_picture(placed, (mote_vec2){-settings->position.x * canvas->width,
                                         -settings->position.y * canvas->height});
    laying plan = {{settings->anchor.x + corner.x, settings->anchor.y + corner.y},
                   into_picture(placed, (mote_vec2){1, 0}),
                   into_picture(placed, (mote_vec2){0, 1}),
                   settings->opacity,
                   settings->blend};
    const float texels =
        fmaxf(hypotf(plan.across.x * texture->width, plan.across.y * texture->height),
              hypotf(plan.down.x * texture->width, plan.down.y * texture->height));
    const bool exact = is_unmoved(settings) && texture->width == canvas->width &&
                       texture->height == canvas->height && placed->size.x == canvas->width &&
                       placed->size.y == canvas->height;
    // Even with mipmaps, two taps keep a reduced picture sharper than one.
    plan.taps = exact ? 0
                      : (uint32_t)fminf(fmaxf(ceilf(texels - 0.05f), 1),
                                        texture->levels > 1 ? 2 : MOST_TAPS);
    return plan;
}

static mote_draw_desc drawing(mote_blend blend) {
    return *MOTE_DRAW(.blend = blend, .depth_test = MOTE_COMPARE_ALWAYS, .no_depth_write = true);
}

// A blend from MT_BLEND_SCREEN on reads the compositor's `beneath`. `sums` adds alpha up too.
static mote_status lay(mt_shot *shot, const mt_placed *placed, mt_canvas *canvas, bool sums) {
    const mote_target_info *size = mote_target_get_info(canvas->target);
    const mote_texture_info *texture = size ? mote_texture_get_info(placed->texture) : NULL;
    if (!texture) {
        return mote_error_status();
    }
    MOTE_TRY(need_shader(shot));
    const mote_shader shader = shot->compositor.shader;
    laying plan = plan_laying(placed, size, texture);
    plan.decode = canvas->linear ? placed->encoding : MT_LINEAR;
    const bool reads = plan.blend >= MT_BLEND_SCREEN;
    mote_shader_set(shader, "laying", mote_bytes(&plan, sizeof plan));
    mote_shader_set_texture(shader, "picture", placed->texture);
    mote_shader_set_texture(
        shader, "beneath", reads ? mote_target_texture(shot->compositor.beneath) : placed->texture);
    const mote_draw_desc draw = drawing(sums    ? MOTE_BLEND_ADD
                                        : reads ? MOTE_BLEND_REPLACE
                                                : MOTE_BLEND_ALPHA);
    const mote_render_pass_desc desc =
        mt_canvas_pass(canvas, sums ? "motion blur" : "blend layers");
    const mote_render_pass pass = mote_render_pass_begin(shot->scene.gpu, &desc);
    return mote_render_pass_finish(pass, mote_draw(pass, shader, &draw));
}

static mt_placed whole_of(const mt_canvas *canvas, const mt_layer_settings *settings) {
    const mote_target_info *size = mote_target_get_info(canvas->target);
    return (mt_placed){mote_target_texture(canvas->target),
                       canvas->linear ? MT_LINEAR : MT_ENCODED_LIGHT,
                       {size ? size->width : 1, size ? size->height : 1},
                       *settings};
}

mote_status mt_compose_copy(mt_shot *shot, mt_canvas *canvas, mote_target target) {
    MOTE_TRY(begin(shot, canvas));
    const mt_placed placed = whole_of(canvas, &in_place);
    return lay(shot, &placed, &(mt_canvas){target}, false);
}

// NULL if it has none, or none that change anything.
static const mote_post_settings *post_of(const mt_shot *shot, const mt_layer *layer) {
    const mote_post_settings *settings = mt_shot_part(shot, layer->post_row);
    return layer->post_row && (layer->posted || !mote_post_changes_nothing(settings)) ? settings
                                                                                      : NULL;
}

static mote_status need_post(mt_shot *shot, mt_running_layer *self) {
    if (!self->post.id) {
        const mote_post made = mote_post_create(shot->scene.gpu, NULL);
        MOTE_TRY(mote_owner_take(shot->scene.owner, made.id));
        self->post = made;
    }
    return mote_post_set_settings(self->post, mt_shot_part(shot, self->layer->post_row));
}

// Footage and text are put in place first, so that their glow is not scaled or cut off.
static mote_status draw_with_post(mt_shot *shot, mt_running_layer *self, const mt_moment *now,
                                  mt_canvas *own, mt_placed *placed) {
    MOTE_TRY(need_post(shot, self));
    mt_canvas input = {mote_post_input(self->post, own->target),
                       post_of(shot, self->layer)->linear_input};
    mt_layer_settings after = placed->settings;
    const bool flat = self->layer->kind >= MT_LAYER_IMAGE;
    MOTE_TRY(self->calls->draw(shot, self, now, flat ? own : &input, placed));
    if (flat) {
        placed->settings.opacity = 1;
        placed->settings.blend = MT_BLEND_NORMAL;
        MOTE_TRY(lay(shot, placed, &input, false));
        after = unmoved(&after);
    }
    own->linear = false;
    *placed = whole_of(own, &after);
    return mote_post_render(self->post, own->target, now->time);
}

const mt_layer_settings *mt_settings_of(const mt_shot *shot, const mt_layer *layer) {
    return layer->row && !layer->shares ? mt_shot_part(shot, layer->row) : &in_place;
}

static bool draws_on_canvas(const mt_shot *shot, const mt_layer *layer) {
    const mt_layer_settings *settings = mt_settings_of(shot, layer);
    return !layer->row || (layer->kind == MT_LAYER_EMITTERS && !post_of(shot, layer) &&
                           settings->opacity == 1 && settings->blend == MT_BLEND_NORMAL);
}

mote_status mt_compose_layer(mt_shot *shot, mt_running_layer *self, const mt_moment *now,
                             mt_canvas *canvas) {
    const mt_layer *layer = self->layer;
    const mt_layer_settings *settings = mt_settings_of(shot, layer);
    if (settings->opacity == 0 ||
        !(fminf(fabsf(settings->scale.x), fabsf(settings->scale.y)) > 1e-6f)) {
        return MOTE_OK;
    }
    // With another blend, or its own post effects, what it refracts would be changed too.
    const bool refracts = self->refracts && settings->blend == MT_BLEND_NORMAL &&
                          !post_of(shot, layer) &&
                          !mote_renderer_get_info(shot->scene.gpu)->max_quads;
    MOTE_TRY(refracts ? copy_beneath(shot, canvas) : MOTE_OK);
    canvas->behind = refracts ? mote_target_texture(shot->compositor.beneath) : (mote_texture){0};
    if (draws_on_canvas(shot, layer)) {
        return self->calls->draw(shot, self, now, canvas, &(mt_placed){0});
    }
    MOTE_TRY(mt_fit_target(shot, &shot->compositor.own, canvas->target));
    if (layer->reads_beneath || settings->blend >= MT_BLEND_SCREEN) {
        MOTE_TRY(copy_beneath(shot, canvas));
    }
    mt_canvas own = {shot->compositor.own, canvas->linear && layer->kind != MT_LAYER_SCENE,
                     .behind = canvas->behind};
    mt_placed placed = whole_of(&own, settings);
    // Particles are drawn in their places, so that their layer has no edge.
    placed.settings = layer->kind == MT_LAYER_EMITTERS ? unmoved(settings) : *settings;
    MOTE_TRY(post_of(shot, layer) ? draw_with_post(shot, self, now, &own, &placed)
                                  : self->calls->draw(shot, self, now, &own, &placed));
    if (layer->reads_beneath && settings->blend == MT_BLEND_NORMAL) {
        placed.settings.blend = TAKE_PLACE;
    }
    return lay(shot, &placed, canvas, false);
}

static mote_post_settings last_post(const mt_shot *shot) {
    const uint32_t row = shot->effect->post_row;
    return row ? *(const mote_post_settings *)mt_shot_part(shot, row) : mote_post_defaults();
}

static mote_status compose(mt_shot *shot, const mote_scene_frame *frame, double offset,
                           mt_canvas *canvas) {
    const mt_moment now = {frame, offset, mt_shot_time(shot, frame->time + offset)};
    const mote_color background = ((const mt_stage *)mt_shot_part(shot, 0))->background;
    double light[] = {background.r, background.g, background.b};
    if (canvas->linear) {
        mt_color_to_light(light);
    }
    canvas->background = (mote_color){light[0], light[1], light[2], background.a};
    for (size_t i = 0; i < shot->effect->layer_count; i++) {
        mt_running_layer *self = &shot->layers[i];
        MOTE_TRY(mt_layer_runs(shot, self) ? mt_compose_layer(shot, self, &now, canvas) : MOTE_OK);
    }
    return begin(shot, canvas);
}

// The shutter is centred on the frame's time. Its moments add up as light, before any tone map.
static mote_status expose(mt_shot *shot, const mote_scene_frame *frame, bool linear,
                          mote_target target) {
    const mt_exposure *exposure = mt_shot_part(shot, shot->effect->exposure_row);
    const uint32_t count = exposure->shutter_samples;
    mt_canvas sum = {target, true};
    mt_layer_settings share = in_place;
    share.opacity = 1.0f / (float)count;
    MOTE_TRY(mt_fit_target(shot, &shot->compositor.moment, target));
    for (uint32_t i = 0; i < count; i++) {
        double offset = exposure->shutter * ((i + 0.5) / count - 0.5);
        offset = shot->effect->loops ? offset : fmax(offset, -frame->time);
        mt_canvas canvas = {shot->compositor.moment, linear};
        MOTE_TRY(mt_shot_play(shot, mt_shot_time(shot, frame->time),
                              mt_shot_time(shot, frame->time + offset)));
        MOTE_TRY(compose(shot, frame, offset, &canvas));
        const mt_placed placed = whole_of(&canvas, &share);
        MOTE_TRY(lay(shot, &placed, &sum, true));
    }
    return MOTE_OK;
}

static bool blurs(const mt_shot *shot) {
    return ((const mt_exposure *)mt_shot_part(shot, shot->effect->exposure_row))->shutter > 0;
}

// Particles always go through the post effects' picture: in 8 bits, thousands of faint ones add up
// to none.
static bool fills_target_itself(const mt_shot *shot, const mote_post_settings *post) {
    return !shot->effect->camera_row && !blurs(shot) && mote_post_changes_nothing(post);
}

mote_status mt_compose_frame(mt_shot *shot, const mote_scene_frame *frame) {
    const double time = mt_shot_time(shot, frame->time);
    MOTE_TRY(mt_shot_play(shot, time, time));
    mote_post_settings post = last_post(shot);
    if (fills_target_itself(shot, &post)) {
        return compose(shot, frame, 0, &(mt_canvas){frame->target});
    }
    const mote_target input = mote_post_input(shot->post, frame->target);
    MOTE_TRY(blurs(shot) ? expose(shot, frame, post.linear_input, input)
                         : compose(shot, frame, 0, &(mt_canvas){input, post.linear_input}));
    post.linear_input |= blurs(shot);
    MOTE_TRY(mote_post_set_settings(shot->post, &post));
    return mote_post_render(shot->post, frame->target, time);
}

static mote_status compile_laying(mt_shot *shot, mote_target target, mote_blend blend) {
    const mote_draw_desc draw = drawing(blend);
    MOTE_TRY(need_shader(shot));
    return mote_compile_draw(shot->compositor.shader, MOTE_RENDER_PASS(.target = target), &draw);
}

static mote_status compile_layer(mt_shot *shot, mt_running_layer *self, mote_target target) {
    if (!draws_on_canvas(shot, self->layer)) {
        MOTE_TRY(compile_laying(shot, target, MOTE_BLEND_ALPHA));
        MOTE_TRY(compile_laying(shot, target, MOTE_BLEND_REPLACE));
        MOTE_TRY(mt_fit_target(shot, &shot->compositor.own, target));
        target = shot->compositor.own;
    }
    if (post_of(shot, self->layer)) {
        MOTE_TRY(need_post(shot, self));
        MOTE_TRY(mote_post_compile(self->post, MOTE_RENDER_PASS(.target = target)));
    }
    return self->calls->compile ? self->calls->compile(shot, self, target) : MOTE_OK;
}

mote_status mt_compose_compile(mt_shot *shot, mote_target target) {
    const mote_post_settings post = last_post(shot);
    if (!fills_target_itself(shot, &post)) {
        MOTE_TRY(mote_post_compile(shot->post, MOTE_RENDER_PASS(.target = target)));
        target = mote_post_input(shot->post, target);
    }
    if (blurs(shot)) {
        MOTE_TRY(compile_laying(shot, target, MOTE_BLEND_ADD));
        MOTE_TRY(mt_fit_target(shot, &shot->compositor.moment, target));
        target = shot->compositor.moment;
    }
    for (size_t i = 0; i < shot->effect->layer_count; i++) {
        mt_running_layer *self = &shot->layers[i];
        MOTE_TRY(mt_layer_runs(shot, self) ? compile_layer(shot, self, target) : MOTE_OK);
    }
    return MOTE_OK;
}
