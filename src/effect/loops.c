// Says why an effect cannot loop.
#include "effect/format.h"
#include "effect/tracks.h"

#include <math.h>
#include <string.h>

double mt_turns_in_loop(const mt_effect *effect, const mt_camera *camera) {
    return floor(camera->turn_speed * effect->duration / (2 * MOTE_PI) + 0.5);
}

static mote_status check_camera(const mt_effect *effect, uint32_t row, const char *values) {
    const size_t offset = effect->parts[row].offset;
    const mt_camera *camera = (const void *)(values + offset);
    const double turn = 2 * MOTE_PI / effect->duration;
    const double whole = mt_turns_in_loop(effect, camera) * turn;
    if (mt_track_at(effect->tracks, offset + offsetof(mt_camera, turn_speed))) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "This cannot loop: '%sturn_speed' has a track, so the camera may not come "
                         "back to where it began. Give its yaw the track instead.",
                         effect->rows[row].name);
    }
    if (fabs(camera->turn_speed - whole) > 0.01 * fabs(whole)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "This cannot loop: at a '%sturn_speed' of %g, the camera does not come "
                         "back to where it began. Use 0, or %.5g for each whole turn.",
                         effect->rows[row].name, camera->turn_speed, turn);
    }
    return MOTE_OK;
}

static mote_status check_layer(const mt_layer *layer) {
    if (!layer->type || !layer->type->update) {
        return MOTE_OK;
    }
    const int named = *layer->prefix ? (int)strlen(layer->prefix) - 1 : 0;
    return mote_fail(MOTE_ERROR_ARGUMENT,
                     "This cannot loop: %s%.*s%s%s never comes back to the "
                     "state that it began in.%s",
                     named ? "in the layer '" : "", named, layer->prefix, named ? "', " : "",
                     layer->kind == MT_LAYER_PASSES ? "a pass that feeds back or computes"
                                                    : layer->type->name,
                     layer->type->effect ? " Copy its \"emitters\" into the layer instead." : "");
}

static mote_status check_emitters(const mt_effect *effect, const char *values) {
    double lives[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        const mt_effect_emitter *emitter = &effect->emitters[i];
        lives[i] = emitter->generation ? lives[emitter->parent] : 0;
        const mote_status status = mt_check_loop(
            (const void *)(values + mt_effect_offset(effect, i, MT_PART_SETTINGS)),
            emitter->program, mt_effect_fields(effect, values, i), emitter->field_count,
            mt_longest_tracked_life(effect, i), emitter->generation > 0, &lives[i]);
        if (status != MOTE_OK) {
            return mote_fail(status, "Emitter '%s': %s", emitter->name, mote_error());
        }
    }
    return MOTE_OK;
}

mote_status mt_effect_check_loop(const mt_effect *effect, const void *values) {
    if (!effect->loops) {
        return MOTE_OK;
    }
    MOTE_TRY(mt_check_period(effect->duration));
    for (uint32_t row = 0; row < effect->table.count; row++) {
        MOTE_TRY(effect->parts[row].kind == MT_PART_CAMERA ? check_camera(effect, row, values)
                                                           : MOTE_OK);
    }
    for (size_t i = 0; i < effect->layer_count; i++) {
        MOTE_TRY(check_layer(&effect->layers[i]));
    }
    return check_emitters(effect, values);
}
