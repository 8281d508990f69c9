// Makes and steps the layers of an effect's scene, and keeps them to its values and its tracks.
#include "effect/scene_type.h"
#include "effect/shot/shot.h"
#include "params/param_value.h"

#include <math.h>
#include <stdalign.h>
#include <string.h>

static size_t aligned(size_t size) {
    return (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
}

static const mt_layer_calls *calls_of(const mt_layer *layer) {
    return layer->joined                      ? NULL
           : layer->kind == MT_LAYER_EMITTERS ? &mt_particle_calls
                                              : layer->calls;
}

// Gives the size of the state, and with a `shot` divides that up.
static size_t lay_out(const mt_effect *effect, mt_shot *shot) {
    const size_t values = aligned(sizeof(mt_shot) + effect->layer_count * sizeof(mt_running_layer));
    const size_t envelopes = values + aligned(effect->table.values_size);
    size_t size =
        envelopes +
        aligned(effect->tracks ? effect->tracks->envelope_count * sizeof(mt_envelope) : 0);
    if (shot) {
        shot->now = (char *)shot + values;
        shot->envelopes = (mt_envelope *)((char *)shot + envelopes);
    }
    for (size_t i = 0; i < effect->layer_count; i++) {
        const mt_layer *layer = &effect->layers[i];
        if (shot) {
            shot->layers[i] = (mt_running_layer){layer, calls_of(layer), (char *)shot + size};
        }
        size += layer->joined ? 0 : aligned(calls_of(layer)->state_size(effect, layer));
    }
    return size;
}

mt_shot *mt_shot_of(const mote_scene_context *scene) {
    if (!scene || !mote_alive(scene->type->effect)) {
        return NULL;
    }
    const mt_effect *effect = mt_effect_find((mote_effect){scene->type->effect});
    return effect && scene->type->user == effect ? scene->state : NULL;
}

double mt_shot_time(const mt_shot *shot, double time) {
    const double period = shot->ear.period;
    return fmax(period > 0 ? time - floor((time + MT_KEY_SLACK) / period) * period : time, 0);
}

// The layer that must be told when such a part changes; or NULL, if it is read at each draw.
static mt_running_layer *follower_of(mt_shot *shot, const mt_part *part) {
    if (!mt_is_of_emitter(part->kind) && part->kind != MT_PART_CONTENT) {
        return NULL;
    }
    mt_running_layer *self = &shot->layers[part->layer - 1];
    while (self->layer->joined) {
        self--;
    }
    return self;
}

static mote_status follow(mt_shot *shot, const mt_part *part, size_t offset) {
    mt_running_layer *self = follower_of(shot, part);
    return self && self->calls->changed ? self->calls->changed(shot, self, offset) : MOTE_OK;
}

static mote_status play(mt_shot *shot, uint32_t first, uint32_t end, double frame, double time,
                        bool stepping) {
    const mt_track *waiting = NULL;
    for (uint32_t i = first; i < end; i++) {
        const mt_track *track = &shot->effect->tracks->items[i];
        const mt_part *part = &track->part;
        if (track->in_recipe ||
            (stepping ? !follower_of(shot, part) : part->kind == MT_PART_SOURCE)) {
            continue;
        }
        if (!mt_track_write(track, &shot->ear, shot->envelopes, mt_track_moment(track, frame, time),
                            shot->now + track->offset)) {
            continue;
        }
        // Passes take all their values at once.
        if (waiting && !(waiting->part.offset == part->offset &&
                         shot->effect->layers[part->layer - (part->layer > 0)].sketch &&
                         part->kind == MT_PART_CONTENT)) {
            MOTE_TRY(follow(shot, &waiting->part, waiting->offset));
        }
        waiting = track;
    }
    return waiting ? follow(shot, &waiting->part, waiting->offset) : MOTE_OK;
}

mote_status mt_shot_play_step(mt_shot *shot, const mt_running_layer *layer, double time) {
    time = mt_shot_time(shot, time);
    return play(shot, layer->first_track, layer->end_track, time, time, true);
}

mote_status mt_shot_play(mt_shot *shot, double frame, double time) {
    return play(shot, 0, shot->effect->tracks ? shot->effect->tracks->count : 0, frame, time,
                false);
}

static mote_status check_untouched(const mt_effect *effect, const mt_track *track,
                                   const char *values) {
    const char *written = effect->values + track->offset;
    return memcmp(values + track->offset, written,
                  mt_param_used_size(&track->curve.param, written)) == 0
               ? MOTE_OK
               : mt_refuse_tracked(track);
}

static mote_status find_tracks(mt_shot *shot) {
    const mt_tracks *tracks = shot->effect->tracks;
    for (uint32_t i = 0; tracks && i < tracks->count; i++) {
        const mt_track *track = &tracks->items[i];
        MOTE_TRY(check_untouched(shot->effect, track, shot->now));
        mt_running_layer *self = track->in_recipe ? NULL : follower_of(shot, &track->part);
        if (self) {
            self->first_track = self->end_track ? self->first_track : i;
            self->end_track = i + 1;
        }
    }
    return MOTE_OK;
}

// Each file that a track names is tried now, and not half way through a render.
static mote_status try_files(mt_shot *shot) {
    const mt_tracks *tracks = shot->effect->tracks;
    for (uint32_t i = 0; tracks && i < tracks->count; i++) {
        const mt_track *track = &tracks->items[i];
        const bool loads =
            track->curve.param.type == MOTE_PARAM_FILE || track->part.kind == MT_PART_SOURCE;
        for (size_t k = loads ? track->curve.count : 0; k-- > 0;) {
            const mt_keyframe *key = &track->curve.keys[k];
            memcpy(shot->now + track->offset, key->bytes, key->size);
            MOTE_TRY(follow(shot, &track->part, track->offset));
        }
    }
    return MOTE_OK;
}

static void free_recording(void *recording) {
    mt_recording_free(recording);
}

static mote_status load_sound(mt_shot *shot) {
    const mote_scene_context *scene = &shot->scene;
    const mt_exposure *exposure = mt_shot_part(shot, shot->effect->exposure_row);
    shot->ear.period = mt_effect_period(shot->effect);
    shot->ear.recorded = *exposure->audio;
    if (!shot->ear.recorded) {
        return MOTE_OK;
    }
    const mt_footage *clip = mt_shot_clip_of_sound(shot);
    shot->ear.start = exposure->audio_start + (clip ? clip->start : 0);
    shot->ear.trim = exposure->audio_trim + (clip ? clip->trim : 0);
    MOTE_TRY(mt_recording_load(&shot->ear.recording, scene->files, exposure->audio,
                               mote_renderer_allocator(scene->gpu)));
    return mote_owner_defer(scene->owner, free_recording, &shot->ear.recording);
}

static mote_status create(const mote_scene_context *scene) {
    mt_shot *shot = scene->state;
    const mt_effect *effect = shot->effect = scene->type->user;
    shot->scene = *scene;
    lay_out(effect, shot);
    memcpy(shot->now, scene->values, effect->table.values_size);
    for (const mt_part *part = effect->parts; part < effect->parts + effect->table.count; part++) {
        MOTE_TRY(part->kind == MT_PART_CAMERA ? mt_camera_check((void *)(shot->now + part->offset))
                                              : MOTE_OK);
    }
    MOTE_TRY(mt_effect_check_loop(effect, shot->now));
    MOTE_TRY(find_tracks(shot));
    MOTE_TRY(load_sound(shot));
    shot->post = mote_post_create(scene->gpu, NULL);
    MOTE_TRY(mote_owner_take(scene->owner, shot->post.id));
    // A track may be all that gives a layer its file.
    for (uint32_t i = 0; effect->tracks && i < effect->tracks->count; i++) {
        const mt_track *track = &effect->tracks->items[i];
        if (track->curve.param.type == MOTE_PARAM_FILE) {
            mt_curve_write(&track->curve, 0, shot->now + track->offset);
        }
    }
    for (mt_running_layer *self = shot->layers; self < shot->layers + effect->layer_count; self++) {
        MOTE_TRY(self->calls && self->calls->create ? self->calls->create(shot, self) : MOTE_OK);
    }
    return try_files(shot);
}

static mote_status changed(const mote_scene_context *scene) {
    mt_shot *shot = scene->state;
    const mt_effect *effect = shot->effect;
    const size_t offset = (uintptr_t)scene->changed - (uintptr_t)scene->values;
    if (offset >= effect->table.values_size) { // a parameter of a type around this one
        return MOTE_OK;
    }
    const mt_track *track = mt_track_at(effect->tracks, offset);
    if (track) {
        return check_untouched(effect, track, scene->values);
    }
    // No other parameter before the next track differs.
    const uint32_t next = mt_tracks_from(effect->tracks, offset);
    size_t end = mt_effect_end_of_part(effect, offset);
    if (effect->tracks && next < effect->tracks->count &&
        effect->tracks->items[next].offset < end) {
        end = effect->tracks->items[next].offset;
    }
    memcpy(shot->now + offset, scene->changed, end - offset);
    const mt_part part = mt_effect_part_at(effect, offset);
    if (part.kind == MT_PART_CAMERA) {
        MOTE_TRY(mt_camera_check((const void *)((const char *)scene->values + part.offset)));
    }
    MOTE_TRY(mt_effect_check_loop(effect, scene->values));
    return follow(shot, &part, offset);
}

static mote_status compile(const mote_scene_context *scene, mote_target target) {
    return mt_compose_compile(scene->state, target);
}

static mote_status follow_all_tracks(mt_shot *shot) {
    const mt_tracks *tracks = shot->effect->tracks;
    for (uint32_t i = 0; tracks && i < tracks->count; i++) {
        const mt_track *track = &tracks->items[i];
        MOTE_TRY(track->in_recipe ? MOTE_OK : follow(shot, &track->part, track->offset));
    }
    return MOTE_OK;
}

static mote_status update(const mote_scene_context *scene, const mote_scene_frame *frame) {
    mt_shot *shot = scene->state;
    MOTE_TRY(shot->restored ? follow_all_tracks(shot) : MOTE_OK);
    shot->restored = false;
    for (size_t i = 0; i < shot->effect->layer_count; i++) {
        mt_running_layer *self = &shot->layers[i];
        MOTE_TRY(mt_layer_runs(shot, self) && self->calls->update
                     ? self->calls->update(shot, self, frame)
                     : MOTE_OK);
    }
    return MOTE_OK;
}

static mote_status draw(const mote_scene_context *scene, const mote_scene_frame *frame) {
    return mt_compose_frame(scene->state, frame);
}

// Only a camera's speed and the layers' contents have a part in what comes later.
static void ignore_looks(const mote_scene_context *scene, mote_checkpoint *checkpoint) {
    const mt_effect *effect = scene->type->user;
    for (const mt_part *part = effect->parts; part < effect->parts + effect->table.count; part++) {
        const char *values = (const char *)scene->values + part->offset;
        const bool drawn = part->kind == MT_PART_CONTENT
                               ? !effect->layers[part->layer - 1].type ||
                                     !effect->layers[part->layer - 1].type->update
                               : !mt_is_of_emitter(part->kind);
        if (part->kind == MT_PART_CAMERA) {
            const mt_camera *camera = (const void *)values;
            mote_checkpoint_ignore(checkpoint, &camera->orbit, sizeof camera->orbit);
            mote_checkpoint_ignore(checkpoint, &camera->position, sizeof camera->position);
        } else if (drawn) {
            mote_checkpoint_ignore(checkpoint, values,
                                   effect->rows[part - effect->parts].table->values_size);
        }
    }
}

static mote_status keep(const mote_scene_context *scene, mote_checkpoint *checkpoint) {
    mt_shot *shot = scene->state;
    ignore_looks(scene, checkpoint);
    shot->restored |= mote_checkpoint_restoring(checkpoint);
    for (size_t i = 0; i < shot->effect->layer_count; i++) {
        mt_running_layer *self = &shot->layers[i];
        MOTE_TRY(self->calls && self->calls->keep ? self->calls->keep(shot, self, checkpoint)
                                                  : MOTE_OK);
    }
    return MOTE_OK;
}

static mote_status dropped_wait(const mote_scene_context *scene, mote_dropped *dropped) {
    mt_shot *shot = scene->state;
    uint64_t all = 0;
    for (size_t i = 0; i < shot->effect->layer_count; i++) {
        mt_running_layer *self = &shot->layers[i];
        mote_dropped own = {0};
        MOTE_TRY(self->calls && self->calls->dropped_wait
                     ? self->calls->dropped_wait(shot, self, &own)
                     : MOTE_OK);
        all += own.births;
        *dropped = own.births > dropped->births ? own : *dropped;
    }
    dropped->births = all;
    return MOTE_OK;
}

static mote_status count_wait(const mote_scene_context *scene, mote_scene_counter counter,
                              void *user) {
    mt_shot *shot = scene->state;
    for (size_t i = 0; i < shot->effect->layer_count; i++) {
        mt_running_layer *self = &shot->layers[i];
        MOTE_TRY(self->calls && self->calls->count_wait
                     ? self->calls->count_wait(shot, self, counter, user)
                     : MOTE_OK);
    }
    return MOTE_OK;
}

void mt_effect_make_shot_type(mt_effect *effect) {
    bool has_state = mt_effect_has_emitters(effect), keeps = true;
    for (size_t i = 0; i < effect->layer_count; i++) {
        const mote_scene_type *nested = effect->layers[i].type;
        has_state |= nested && nested->update;
        keeps &= !nested || !nested->update || nested->keep;
    }
    effect->type = (mote_scene_type){.struct_size = sizeof(mote_scene_type),
                                     .name = effect->name,
                                     .help = effect->description,
                                     .params = &effect->table,
                                     .state_size = lay_out(effect, NULL),
                                     .step = effect->loops ? mt_loop_step(effect->duration) : 0,
                                     .user = effect,
                                     .create = create,
                                     .changed = changed,
                                     .compile = compile,
                                     .update = has_state ? update : NULL,
                                     .draw = draw,
                                     .dropped_wait = dropped_wait,
                                     .keep = keeps ? keep : NULL,
                                     .count_wait = count_wait,
                                     .effect = effect->id};
}
