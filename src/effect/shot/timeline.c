// What a host asks of an effect's scene about its time and its sound.
#include "effect/shot/shot.h"

#include <math.h>
#include <string.h>

static double duration_of(const mt_shot *shot) {
    const mt_ear *ear = &shot->ear;
    if (shot->effect->duration > 0) {
        return shot->effect->duration;
    }
    return ear->recorded && !mt_shot_clip_of_sound(shot)
               ? ear->start + fmax(ear->recording.duration - ear->trim, 0)
               : mt_shot_end_of_videos(shot);
}

mote_timeline mote_scene_timeline(mote_scene scene) {
    const mt_shot *shot = mt_shot_of(mote_scene_get_context(scene));
    if (!shot) {
        return (mote_timeline){0};
    }
    const mt_effect *effect = shot->effect;
    const mt_exposure *exposure = mt_shot_part(shot, effect->exposure_row);
    return (mote_timeline){duration_of(shot), effect->loops,
                           shot->ear.recorded ? exposure->audio : NULL, shot->ear.start,
                           shot->ear.trim};
}

mote_status mote_scene_set_sound(mote_scene scene, const mote_sound *sound) {
    const mote_scene_context *context = mote_scene_get_context(scene);
    mt_shot *shot = mt_shot_of(context);
    return shot ? mt_ear_feed(&shot->ear, sound) : context ? MOTE_OK : mote_error_status();
}

enum {
    PROBE_SIDE = 96, // pixels
    PROBE_SIZE = 4 * PROBE_SIDE * PROBE_SIDE
};

// The layers up to `last`, but for particles, with only that one's clock at `time`.
static mote_status draw_probe(mt_shot *shot, const mt_running_layer *last, mote_target target,
                              double time) {
    const mote_steps steps = {.step = 1.0 / 60, .time_scale = 1};
    const mote_scene_frame first = {target, mote_target_get_info(target), &steps, .drawn = true};
    mt_canvas canvas = {.background = {0.5f, 0.5f, 0.5f, 1}};
    MOTE_TRY(mt_fit_target(shot, &shot->compositor.moment, target));
    canvas.target = shot->compositor.moment;
    for (mt_running_layer *self = shot->layers; self <= last; self++) {
        const mt_moment now = {&first, 0, self == last ? time : 0};
        MOTE_TRY(self->layer->kind == MT_LAYER_EMITTERS
                     ? MOTE_OK
                     : mt_compose_layer(shot, self, &now, &canvas));
    }
    return mt_compose_copy(shot, &canvas, target);
}

// Noise that changes in every frame is no jump, so blocks of pixels are compared.
static double difference_of(const uint8_t *a, const uint8_t *b) {
    enum {
        BLOCK = 8,
        BLOCKS = PROBE_SIDE / BLOCK
    };
    int sums[BLOCKS * BLOCKS * 4] = {0};
    for (size_t i = 0; i < PROBE_SIZE; i++) {
        const size_t x = i / 4 % PROBE_SIDE, y = i / 4 / PROBE_SIDE;
        sums[(y / BLOCK * BLOCKS + x / BLOCK) * 4 + i % 4] += a[i] - b[i];
    }
    double most = 0;
    for (size_t i = 0; i < MOTE_COUNT_OF(sums); i++) {
        most = fmax(most, fabs((double)sums[i]) / (BLOCK * BLOCK));
    }
    return most;
}

// The seam may be a few times as sharp as the change from one frame to the next.
static mote_status check_layer(mt_shot *shot, const mt_running_layer *self, mote_target target,
                               uint8_t *pixels) {
    const double duration = shot->effect->duration;
    const double times[] = {0, 1.0 / 60, duration - 1.0 / 60, duration};
    for (size_t i = 0; i < MOTE_COUNT_OF(times); i++) {
        MOTE_TRY(draw_probe(shot, self, target, times[i]));
        MOTE_TRY(mote_target_read_wait(target, pixels + i * PROBE_SIZE, PROBE_SIZE));
    }
    const uint8_t *last = pixels + 2 * (size_t)PROBE_SIZE, *end = last + PROBE_SIZE;
    const double usual = fmax(difference_of(pixels, pixels + PROBE_SIZE), difference_of(last, end));
    if (difference_of(pixels, end) <= 2 + 2 * usual) {
        return MOTE_OK;
    }
    const char *name = self->layer->prefix;
    return mote_fail(MOTE_ERROR_FORMAT,
                     "%s%sThis cannot loop: %s%.*s%s draws another picture at %g s than at 0. %s",
                     shot->effect->path, *shot->effect->path ? ": " : "",
                     *name ? "the layer '" : "it", *name ? (int)strlen(name) - 1 : 0, name,
                     *name ? "'" : "", duration,
                     self->layer->sketch ? "Make its use of `time` repeat in that many seconds, as "
                                           "sin(time * 6.283185 / duration) does."
                                         : "Its scene does not repeat.");
}

static mote_status check_layers(mt_shot *shot, mote_target target, uint8_t *pixels) {
    MOTE_TRY(mote_check(target.id));
    MOTE_TRY(pixels ? mt_shot_play(shot, 0, 0) : MOTE_ERROR_MEMORY);
    for (size_t i = 0; i < shot->effect->layer_count; i++) {
        MOTE_TRY(shot->layers[i].layer->type ? check_layer(shot, &shot->layers[i], target, pixels)
                                             : MOTE_OK);
    }
    return MOTE_OK;
}

mote_status mote_scene_check_loop_wait(mote_scene scene) {
    const mote_scene_context *context = mote_scene_get_context(scene);
    mt_shot *shot = mt_shot_of(context);
    if (!shot || !shot->effect->loops) {
        return context ? MOTE_OK : mote_error_status();
    }
    const mote_allocator *allocator = mote_renderer_allocator(context->gpu);
    const mote_target target = mote_target_create(
        context->gpu, MOTE_TARGET(.name = "seam", .width = PROBE_SIDE, .height = PROBE_SIDE));
    uint8_t *pixels = mote_allocate(allocator, 4, PROBE_SIZE);
    const mote_status status = check_layers(shot, target, pixels);
    mote_release(allocator, pixels);
    mote_target_destroy(target);
    return status;
}
