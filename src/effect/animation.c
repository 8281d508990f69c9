// Plays the tracks of emitters, within each step of each instance.
#include "effect/tracks.h"
#include "params/param_value.h"

#include <math.h>
#include <string.h>

// Tracks, from the first up to the second.
typedef struct played_emitter {
    uint32_t first, end;
    const mt_track *fade; // its layer's opacity, in a world
} played_emitter;

typedef struct mt_animation {
    mt_tracks *tracks;
    const mt_ear *ear;
    const double *clock;
    mt_envelope *envelopes;
    played_emitter emitters[];
} mt_animation;

// The times at which a step reads its tracks. For a picture, `start` is its frame's, and `end` its
// own.
typedef struct moment {
    double start, middle, end;
    bool stepping;
} moment;

static char *part_in(mt_recipe *recipe, const mt_part *part, unsigned *what) {
    switch (part->kind) {
    case MT_PART_SETTINGS:
        *what = MT_CHANGED_SETTINGS;
        return (char *)&recipe->settings;
    case MT_PART_TRIGGER:
        *what = MT_CHANGED_TRIGGER;
        return (char *)&recipe->trigger;
    case MT_PART_FIELD:
        *what = MT_CHANGED_FIELDS;
        return (char *)&recipe->fields[part->index];
    case MT_PART_COLLIDER:
        *what = MT_CHANGED_COLLIDERS;
        return (char *)&recipe->colliders[part->index];
    default:
        *what = MT_CHANGED_LOOK;
        return (char *)&recipe->look;
    }
}

static bool write(const mt_animation *animation, const mt_track *track, double time, void *field) {
    return mt_track_write(track, animation->ear, animation->envelopes,
                          track->hears && animation->clock ? *animation->clock : time, field);
}

// What is drawn has its value at the step's end, and a place is reached by then. The rest, such as
// a rate or a force, has its mean through the step.
static double time_of(const mt_track *track, const moment *now) {
    if (!now->stepping) {
        return mt_track_moment(track, now->start, now->end);
    }
    return track->travels && now->end > now->start ? now->end - MT_KEY_SLACK
           : track->shown                          ? now->end + MT_KEY_SLACK
                                                   : now->middle + MT_KEY_SLACK;
}

// After a cut, nothing is left along the way.
static void teleport(mt_own *own, const mt_track *track) {
    const uint32_t index = track->part.index;
    if (track->part.kind == MT_PART_SETTINGS) {
        own->position = own->recipe.settings.position;
    } else if (track->part.kind == MT_PART_FIELD) {
        own->pose.centers[index] = own->recipe.fields[index].center;
    } else {
        own->pose.colliders[index] = own->recipe.colliders[index];
    }
}

static mote_status play_track(const mt_animation *animation, mt_emitter *self,
                              const mt_track *track, const moment *now, unsigned *changed) {
    mt_recipe *recipe = self->recipe;
    if (track->part.kind == MT_PART_PROGRAM) {
        uint32_t field[1 + MT_PARAM_MOST_NUMBERS];
        size_t size = 0;
        MOTE_TRY(mt_param_describe(&(mote_param_place){&track->curve.param}, &size));
        write(animation, track, time_of(track, now), memset(field, 0, size));
        *changed |= MT_CHANGED_VALUES;
        return mt_program_take_value(recipe->program, recipe->values, track->row, field);
    }
    unsigned what = 0;
    char *field = part_in(recipe, &track->part, &what) + (track->offset - track->part.offset);
    if (track->travels && now->stepping && !track->hears &&
        mt_curve_cuts(&track->curve, now->start - MT_KEY_SLACK, now->end - MT_KEY_SLACK)) {
        write(animation, track, time_of(track, now), field);
        teleport(mt_own_of(self), track);
        *changed |= what;
    } else if (write(animation, track, time_of(track, now), field)) {
        *changed |= what;
    }
    return MOTE_OK;
}

static mote_status play(mt_emitter *self, const moment *now) {
    const mt_animation *animation = mt_instance_of(self)->design->animation;
    const played_emitter *played = &animation->emitters[self->recipe->index];
    if (played->first == played->end && !played->fade) {
        return MOTE_OK;
    }
    MOTE_TRY(mt_make_own(self));
    unsigned changed = 0;
    mote_status status = MOTE_OK;
    for (uint32_t i = played->first; i < played->end && status == MOTE_OK; i++) {
        const mt_track *track = &animation->tracks->items[i];
        // A scene reads its looks for each picture, so its steps need not.
        const bool stepped = animation->clock || track->part.kind != MT_PART_LOOK;
        if (track->in_recipe && (now->stepping ? stepped : track->shown)) {
            status = play_track(animation, self, track, now, &changed);
        }
    }
    if (played->fade &&
        write(animation, played->fade,
              mt_track_moment(played->fade, now->stepping ? now->end : now->start, now->end),
              &self->recipe->fade)) {
        changed |= MT_CHANGED_LOOK;
    }
    if (changed) {
        mt_end_change(self, changed);
    }
    return status;
}

static mote_status animate(mt_emitter *root, double clock) {
    const double start = fmin(mt_clock_time(root), clock);
    const moment now = {start, (start + clock) / 2, clock, true};
    for (mt_emitter *self = root; self < mt_end_of(root); self++) {
        MOTE_TRY(play(self, &now));
    }
    return MOTE_OK;
}

mote_status mt_animation_show(mt_instance *instance, double frame, double time) {
    for (uint32_t i = 0; instance->design->animation && i < instance->design->count; i++) {
        MOTE_TRY(play(&instance->emitters[i], &(moment){frame, time, time}));
    }
    return MOTE_OK;
}

float mt_longest_tracked_life(const mt_effect *effect, uint32_t emitter) {
    const mt_track *track =
        mt_track_at(effect->tracks, mt_effect_offset(effect, emitter, MT_PART_SETTINGS) +
                                        offsetof(mote_emitter_settings, life));
    float longest = 0;
    // An easing may overshoot its keys.
    for (size_t i = 0; track && i < 32 * (track->curve.count - 1) + 1; i++) {
        const mt_keyframe *key = &track->curve.keys[i / 32];
        mote_interval life = {0};
        mt_curve_write(&track->curve,
                       key->time + (i % 32 ? (key[1].time - key->time) * (double)(i % 32) / 32 : 0),
                       &life);
        longest = fmaxf(longest, fmaxf(life.min, life.max));
    }
    return longest;
}

static bool find_tracks(const mt_effect *effect, uint32_t number, bool in_world,
                        played_emitter *played) {
    const mt_tracks *tracks = effect->tracks;
    const mt_layer *layer = &effect->layers[effect->emitters[number].layer];
    bool any = false;
    played->first = mt_tracks_from(tracks, mt_effect_offset(effect, number, MT_PART_SETTINGS));
    for (played->end = played->first; played->end < tracks->count; played->end++) {
        const mt_track *track = &tracks->items[played->end];
        if (!mt_is_of_emitter(track->part.kind) || track->part.emitter != number) {
            break;
        }
        any |= track->in_recipe;
    }
    played->end = any ? played->end : played->first;
    if (in_world && layer->row) {
        played->fade = mt_track_at(tracks, effect->parts[layer->row].offset +
                                               offsetof(mt_layer_settings, opacity));
    }
    return any || played->fade;
}

// When its tracks come to rest, or its duration is over.
static double settling_time(const mt_effect *effect) {
    double last = 0;
    for (const mt_track *at = effect->tracks->items;
         at < effect->tracks->items + effect->tracks->count; at++) {
        last = at->hears ? INFINITY : fmax(last, at->curve.keys[at->curve.count - 1].time);
    }
    return effect->loops ? INFINITY : effect->duration > 0 ? fmin(last, effect->duration) : last;
}

mote_status mt_animation_attach(mt_pools *pools, mt_design *design, const mt_effect *effect,
                                uint32_t first, const mt_ear *ear, const double *clock) {
    design->period = mt_effect_period(effect);
    if (!effect->tracks) {
        return MOTE_OK;
    }
    const size_t size = sizeof(mt_animation) + design->count * sizeof(played_emitter);
    mt_animation *animation =
        mote_allocate(&pools->memory.allocator, 1,
                      (size + 7) / 8 * 8 + effect->tracks->envelope_count * sizeof(mt_envelope));
    if (!animation) {
        return MOTE_ERROR_MEMORY;
    }
    atomic_fetch_add(&effect->tracks->holders, 1);
    *animation = (mt_animation){effect->tracks, ear, clock,
                                (mt_envelope *)((char *)animation + (size + 7) / 8 * 8)};
    design->animation = animation;
    design->animate = animate;
    design->settles_at = settling_time(effect);
    // Single pools have made their instance, which has recipes of its own.
    mt_emitter *made = pools->single ? pools->first->emitters : NULL;
    for (uint32_t i = 0; i < design->count; i++) {
        const uint32_t root = design->recipes[i]->root;
        const bool animated = find_tracks(effect, first + i, !made, &animation->emitters[i]);
        (made ? made[root].recipe : design->recipes[root])->animated |= animated;
        (made ? made[i].recipe : design->recipes[i])->longest_life =
            mt_longest_tracked_life(effect, first + i);
    }
    return MOTE_OK;
}

void mt_animation_free(const mt_pools *pools, mt_design *design) {
    mt_animation *animation = design->animation;
    if (animation) {
        mt_tracks_release(animation->tracks);
        mote_release(&pools->memory.allocator, animation);
        design->animation = NULL;
    }
}
