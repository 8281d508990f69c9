// A layer of text.
#include "effect/shot/shot.h"

#include <mote/batch.h>

#include <string.h>

typedef struct title_layer {
    mote_atlas atlas;
    mote_batch batch;
    mote_font font;
    char font_path[MT_PATH_SIZE];
} title_layer;

static size_t state_size(const mt_effect *effect, const mt_layer *layer) {
    (void)effect;
    (void)layer;
    return sizeof(title_layer);
}

// A failure keeps the old font.
static mote_status changed(mt_shot *shot, mt_running_layer *self, size_t offset) {
    (void)offset;
    title_layer *state = self->state;
    const mt_title *title = mt_shot_part(shot, self->layer->content_row);
    if (state->font.id && strcmp(state->font_path, title->font) == 0) {
        return MOTE_OK;
    }
    const mote_font font = mote_font_create(
        state->atlas, MOTE_FONT(.path = *title->font ? title->font : NULL, .resolution = 160));
    const mote_status status = mote_check(font.id);
    if (status != MOTE_OK) {
        return mote_fail(status, "'%sfont' needs a .ttf or .otf file. %s", self->layer->prefix,
                         mote_error());
    }
    mote_font_destroy(state->font);
    state->font = font;
    memcpy(state->font_path, title->font, sizeof state->font_path);
    return MOTE_OK;
}

static mote_status create(mt_shot *shot, mt_running_layer *self) {
    title_layer *state = self->state;
    state->atlas = mote_atlas_create(shot->scene.gpu,
                                     MOTE_ATLAS(.name = "text", .page_size = 1024,
                                                .max_layers = 128, .files = shot->scene.files));
    MOTE_TRY(mote_owner_take(shot->scene.owner, state->atlas.id));
    state->batch = mote_batch_create(state->atlas, NULL);
    MOTE_TRY(mote_check(state->batch.id));
    return changed(shot, self, 0);
}

static mote_status compile(mt_shot *shot, mt_running_layer *self, mote_target target) {
    (void)shot;
    return mote_batch_compile(((title_layer *)self->state)->batch,
                              MOTE_RENDER_PASS(.target = target), MOTE_BLEND_ALPHA,
                              (mote_quad_shader){0});
}

// It is drawn in its place and at its size, and so is sharp. Only a stretch is left to be done.
static mote_status draw(mt_shot *shot, mt_running_layer *self, const mt_moment *now,
                        mt_canvas *canvas, mt_placed *placed) {
    const title_layer *state = self->state;
    const mt_title *title = mt_shot_part(shot, self->layer->content_row);
    mt_layer_settings *settings = &placed->settings;
    const float ratio = now->frame->size->pixel_ratio;
    const float width = placed->size.x / ratio, height = placed->size.y / ratio;
    const float scale = fminf(fabsf(settings->scale.x), fabsf(settings->scale.y));
    mote_label label = mote_label_at(state->font, title->text, settings->position.x * width,
                                     settings->position.y * height, title->size * height * scale);
    label.color = title->color;
    label.anchor = settings->anchor;
    label.rotation = settings->rotation;
    label.align = (mote_align)title->align;
    label.line_spacing = title->line_spacing;
    label.letter_spacing = title->letter_spacing;
    label.max_width = title->width * width * scale;
    label.wrap = title->width > 0;

    settings->anchor = settings->position;
    settings->scale = (mote_vec2){settings->scale.x / scale, settings->scale.y / scale};
    const bool stretched = settings->scale.x != 1 || settings->scale.y != 1;
    placed->turned = settings->rotation = stretched ? settings->rotation : 0;
    placed->encoding = MT_ENCODED_PAINT;

    const mote_render_pass_desc pass = mt_canvas_pass(canvas, "text");
    MOTE_TRY(mote_batch_begin(state->batch, &pass, NULL));
    mote_batch_add_label(state->batch, &label);
    return mote_batch_end(state->batch);
}

const mt_layer_calls mt_title_calls = {state_size, create, changed, compile, .draw = draw};
