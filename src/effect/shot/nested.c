// A layer that is a ready scene or passes. It has a clock of its own, as its steps may differ.
#include "effect/palette.h"
#include "effect/shot/shot.h"

#include <math.h>
#include <stdalign.h>

typedef struct nested_layer {
    mote_scene_context context;
    double time;    // of its last update
    size_t palette; // its place in the effect's values, if it is to follow the effect's; or 0
    size_t camera;  // likewise, of its `clip_to_world`
    bool has_shared_palette;
    alignas(max_align_t) char state[];
} nested_layer;

static size_t state_size(const mt_effect *effect, const mt_layer *layer) {
    (void)effect;
    return sizeof(nested_layer) + layer->type->state_size;
}

static mote_status create(mt_shot *shot, mt_running_layer *self) {
    nested_layer *nested = self->state;
    const mote_scene_type *type = self->layer->type;
    mote_scene_context *context = &nested->context;
    *context = shot->scene;
    context->type = type;
    context->state = nested->state;
    context->values = mt_shot_part(shot, self->layer->content_row);
    context->stepper =
        mote_stepper_create(MOTE_STEPPER(.step = type->step, .offline = true,
                                         .allocator = *mote_renderer_allocator(context->gpu)));
    MOTE_TRY(mote_owner_take(context->owner, context->stepper.id));
    mote_param_place place;
    if (*self->layer->prefix && mote_params_find(type->params, "palette", &place) == MOTE_OK &&
        place.param->type == MOTE_PARAM_COLORS && place.param->capacity == MT_PALETTE_COLORS) {
        nested->palette = shot->effect->parts[self->layer->content_row].offset + place.offset;
    }
    if (*self->layer->prefix &&
        mote_params_find(type->params, "clip_to_world", &place) == MOTE_OK &&
        place.param->type == MOTE_PARAM_FLOAT && place.param->width == 16) {
        nested->camera = shot->effect->parts[self->layer->content_row].offset + place.offset;
    }
    return type->create ? type->create(context) : MOTE_OK;
}

static mote_status changed(mt_shot *shot, mt_running_layer *self, size_t offset) {
    mote_scene_context context = ((nested_layer *)self->state)->context;
    context.changed = shot->now + offset;
    return context.type->changed ? context.type->changed(&context) : MOTE_OK;
}

// The effect's palette, while it has one, stands in for the layer's.
static mote_status follow_palette(mt_shot *shot, mt_running_layer *self) {
    nested_layer *nested = self->state;
    const mt_palette *shared = mt_effect_palette(shot->effect, shot->now);
    if (!nested->palette || !(shared->count || nested->has_shared_palette)) {
        return MOTE_OK;
    }
    nested->has_shared_palette = shared->count > 0;
    const mt_palette *own = (const void *)((const char *)shot->scene.values + nested->palette);
    const mt_palette *wanted = shared->count ? shared : own;
    mt_palette *shown = (void *)(shot->now + nested->palette);
    if (mt_is_same_palette(shown, wanted)) {
        return MOTE_OK;
    }
    *shown = *wanted;
    return changed(shot, self, nested->palette);
}

// Of the projection times the view, by Gauss and Jordan's elimination.
static void invert(const mote_camera_matrices *camera, float inverse[16]) {
    double rows[4][8] = {0};
    for (int i = 0; i < 64; i++) {
        const int row = i % 4, column = i / 4 % 4, k = i / 16;
        rows[row][column] += (double)camera->projection[4 * k + row] * camera->view[4 * column + k];
        rows[row][4 + row] = 1;
    }
    int pivots[4];
    for (int row = 0; row < 4; row++) {
        int pivot = 0;
        for (int column = 1; column < 4; column++) {
            pivot = fabs(rows[row][column]) > fabs(rows[row][pivot]) ? column : pivot;
        }
        pivots[row] = pivot;
        for (int other = 0; other < 4; other++) {
            const double factor = other == row ? 0 : rows[other][pivot] / rows[row][pivot];
            for (int column = 0; column < 8; column++) {
                rows[other][column] -= factor * rows[row][column];
            }
        }
    }
    for (int i = 0; i < 16; i++) {
        const int row = i % 4, column = i / 4;
        inverse[4 * column + pivots[row]] = (float)(rows[row][4 + column] / rows[row][pivots[row]]);
    }
}

// It is that of the lowest layer of emitters.
static mote_status follow_camera(mt_shot *shot, mt_running_layer *self, const mt_moment *now) {
    const size_t offset = ((const nested_layer *)self->state)->camera;
    for (size_t i = 0; offset && i < shot->effect->layer_count; i++) {
        if (shot->layers[i].calls == &mt_particle_calls) {
            mote_camera_matrices camera;
            MOTE_TRY(mt_layer_camera(shot, &shot->layers[i], now, &camera));
            invert(&camera, (float *)(shot->now + offset));
            return changed(shot, self, offset);
        }
    }
    return MOTE_OK;
}

static mote_status compile(mt_shot *shot, mt_running_layer *self, mote_target target) {
    (void)shot;
    const mote_scene_context *context = &((nested_layer *)self->state)->context;
    return context->type->compile ? context->type->compile(context, target) : MOTE_OK;
}

static mote_status run_to(mt_shot *shot, mt_running_layer *self, mote_scene_frame *frame,
                          double time) {
    nested_layer *nested = self->state;
    const double lag = time - (frame->steps->time + frame->steps->ahead);
    MOTE_TRY(mote_stepper_advance(nested->context.stepper, lag > 0 ? lag : 0));
    MOTE_TRY(mt_shot_play_step(shot, self, time));
    MOTE_TRY(follow_palette(shot, self));
    frame->dt = time - nested->time;
    frame->time = nested->time = time;
    MOTE_TRY(nested->context.type->update(&nested->context, frame));
    frame->clicks = 0;
    return MOTE_OK;
}

// With tracks, each step is a frame of its own, which has the values of its time.
static mote_status update(mt_shot *shot, mt_running_layer *self, const mote_scene_frame *outer) {
    const mote_scene_context *context = &((nested_layer *)self->state)->context;
    if (!context->type->update) {
        return MOTE_OK;
    }
    MOTE_TRY(mt_fit_target(shot, &shot->compositor.own, outer->target));
    mote_scene_frame frame = *outer;
    const mote_steps *steps = frame.steps = mote_stepper_get_steps(context->stepper);
    frame.target = shot->compositor.own;
    frame.size = mote_target_get_info(frame.target);
    frame.drawn = false;
    while (self->end_track && steps->time + steps->step < outer->time - MT_KEY_SLACK) {
        MOTE_TRY(run_to(shot, self, &frame, steps->time + steps->step));
    }
    frame.drawn = outer->drawn;
    return run_to(shot, self, &frame, outer->time);
}

static mote_status draw(mt_shot *shot, mt_running_layer *self, const mt_moment *now,
                        mt_canvas *canvas, mt_placed *placed) {
    (void)placed;
    const mote_scene_context *context = &((nested_layer *)self->state)->context;
    MOTE_TRY(context->type->update ? MOTE_OK : mote_stepper_seek(context->stepper, now->time));
    MOTE_TRY(follow_palette(shot, self));
    MOTE_TRY(follow_camera(shot, self, now));
    mote_scene_frame frame = *now->frame;
    frame.target = canvas->target;
    frame.size = mote_target_get_info(canvas->target);
    frame.steps = mote_stepper_get_steps(context->stepper);
    frame.time = now->time;
    frame.index = shot->effect->loops ? frame.steps->total : frame.index;
    if (self->layer->reads_beneath) {
        frame.beneath = mote_target_texture(shot->compositor.beneath);
    }
    canvas->begun = true;
    return frame.size ? context->type->draw(context, &frame) : mote_error_status();
}

static mote_status keep(mt_shot *shot, mt_running_layer *self, mote_checkpoint *checkpoint) {
    (void)shot;
    nested_layer *nested = self->state;
    if (!nested->context.type->update) {
        return MOTE_OK;
    }
    MOTE_KEEP(checkpoint, nested->time);
    mote_checkpoint_stepper(checkpoint, nested->context.stepper);
    return nested->context.type->keep(&nested->context, checkpoint);
}

static mote_status dropped_wait(mt_shot *shot, mt_running_layer *self, mote_dropped *dropped) {
    (void)shot;
    const mote_scene_context *context = &((nested_layer *)self->state)->context;
    return context->type->dropped_wait ? context->type->dropped_wait(context, dropped) : MOTE_OK;
}

static mote_status count_wait(mt_shot *shot, mt_running_layer *self, mote_scene_counter counter,
                              void *user) {
    (void)shot;
    const mote_scene_context *context = &((nested_layer *)self->state)->context;
    return context->type->count_wait ? context->type->count_wait(context, counter, user) : MOTE_OK;
}

const mt_layer_calls mt_nested_calls = {state_size, create, changed,      compile,   update,
                                        draw,       keep,   dropped_wait, count_wait};
