// Gives tracks their values from sound, through an attack and a release.
#include "effect/tracks.h"
#include "params/param_value.h"

#include <math.h>

// An attack or a release is the time to go 95% of the way, which is three time constants. After
// four such times, nothing that shows is left of what came before.
#define TIME_CONSTANTS 3
#define FORGOTTEN_AFTER 4

mote_status mt_ear_feed(mt_ear *ear, const mote_sound *sound) {
    const float *numbers = (const float *)sound;
    for (size_t i = 0; sound && i < sizeof *sound / sizeof *numbers; i++) {
        if (!(numbers[i] >= 0 && numbers[i] < 1e9f)) {
            return mote_fail(MOTE_ERROR_ARGUMENT,
                             "The sound has the number %g; expected 0 to about 1.", numbers[i]);
        }
    }
    ear->live = sound;
    ear->sound = sound ? *sound : (mote_sound){0};
    ear->beats += ear->sound.beat >= 1;
    return MOTE_OK;
}

static void hear(const mt_ear *ear, int64_t frame, mote_sound *sound) {
    const int64_t length = (int64_t)fmax(floor(ear->period * MT_SOUND_FPS + 0.5), 1);
    if (ear->recorded && !ear->live) {
        const double now = (double)(ear->period > 0 ? (frame % length + length) % length : frame);
        const double played = now - ear->start * MT_SOUND_FPS;
        mt_recording_at(
            &ear->recording,
            played < -0.5 ? -1 : (int64_t)floor(played + ear->trim * MT_SOUND_FPS + 0.5), sound);
    } else {
        *sound = ear->sound;
    }
}

static float *value_at(mt_envelope *envelope, int64_t frame) {
    return &envelope->values[(uint64_t)frame % MT_ENVELOPE_MEMORY];
}

static float share_of_way(float seconds) {
    return seconds > 0 ? (float)(1 - mote_exp(-TIME_CONSTANTS / (seconds * MT_SOUND_FPS))) : 1;
}

// A recording gives the same values in whatever order it is asked, since going back starts it
// again. Live sound cannot go back, and goes on from where it is.
static void rewind_envelopes(const mt_track *track, const mt_ear *ear, mt_envelope *envelopes,
                             uint32_t count, int64_t frame) {
    const bool replays = ear->recorded && !ear->live;
    const double memory = FORGOTTEN_AFTER * fmaxf(track->hearing.attack, track->hearing.release);
    const int64_t first = ear->period > 0 ? -(int64_t)ceil(memory * MT_SOUND_FPS) : 0;
    for (mt_envelope *at = envelopes; at < envelopes + count; at++) {
        const float kept = replays ? 0 : *value_at(at, at->frame);
        at->frame = (replays && first < frame ? first : frame) - 1;
        at->started = true;
        for (size_t i = 0; i < MT_ENVELOPE_MEMORY; i++) {
            at->values[i] = kept;
        }
    }
}

static void follow(const mt_track *track, const mt_ear *ear, mt_envelope *envelopes, uint32_t count,
                   int64_t last) {
    const mt_hearing *hearing = &track->hearing;
    const int64_t gap = last - envelopes->frame;
    if (!envelopes->started || gap < 2 - MT_ENVELOPE_MEMORY ||
        (gap > MT_SOUND_FPS && (ear->live || !ear->recorded))) {
        rewind_envelopes(track, ear, envelopes, count, last);
    }
    if (envelopes->frame >= last) {
        return;
    }
    const float rise = share_of_way(hearing->attack), fall = share_of_way(hearing->release);
    // Long after a recording, there is nothing left to follow.
    const double over =
        ear->start + ear->recording.duration + FORGOTTEN_AFTER * 10 * (hearing->release + 1);
    for (int64_t frame = envelopes->frame + 1; frame <= last; frame++) {
        if (ear->period == 0 && !ear->live && (double)frame > over * MT_SOUND_FPS &&
            frame < last - MT_ENVELOPE_MEMORY) {
            frame = last - MT_ENVELOPE_MEMORY;
        }
        mote_sound sound;
        hear(ear, frame, &sound);
        // A host may give several sounds in a frame, or one for several.
        sound.beat = ear->live ? (float)(envelopes->beats != ear->beats) : sound.beat;
        envelopes->beats = ear->beats;
        const float *heard = (const float *)&sound + hearing->measure;
        for (uint32_t i = 0; i < count; i++) {
            const float aim = fminf(heard[i] * hearing->gain, 1);
            const float old = *value_at(&envelopes[i], envelopes[i].frame);
            const float now = old + (aim - old) * (aim > old ? rise : fall);
            *value_at(&envelopes[i], frame) = now > 1e-9f ? now : 0;
            envelopes[i].frame = frame;
        }
    }
}

// As many numbers as the parameter holds: each the mean of its bands, or between two.
static bool write_spectrum(const mt_track *track, const float *bands, void *field) {
    const mote_param *param = &track->curve.param;
    if (param->capacity) {
        *(uint32_t *)field = param->capacity;
    }
    const size_t count = mt_param_count_numbers(param, field);
    for (size_t i = 0; i < count; i++) {
        const size_t first = i * MOTE_SOUND_BANDS / count, end = (i + 1) * MOTE_SOUND_BANDS / count;
        double level = 0;
        for (size_t k = first; k < end; k++) {
            level += bands[k] / (double)(end - first);
        }
        if (count > MOTE_SOUND_BANDS) {
            const double place = (double)i * (MOTE_SOUND_BANDS - 1) / (double)(count - 1);
            const size_t below = (size_t)fmin(place, MOTE_SOUND_BANDS - 2);
            level = bands[below] + (bands[below + 1] - bands[below]) * (place - (double)below);
        }
        const double number = track->range[0] + (track->range[1] - track->range[0]) * level;
        mt_param_store(param, field, i,
                       fmin(fmax(number, track->curve.lowest), track->curve.highest));
    }
    return true;
}

bool mt_track_write(const mt_track *track, const mt_ear *ear, mt_envelope *envelopes, double time,
                    void *field) {
    if (!track->hears) {
        return mt_curve_write(&track->curve, time, field);
    }
    const bool spectrum = track->hearing.measure == MT_MEASURE_SPECTRUM;
    const uint32_t count = spectrum ? MOTE_SOUND_BANDS : 1;
    const double place = time * MT_SOUND_FPS;
    const int64_t later = (int64_t)ceil(place - 4 * MT_KEY_SLACK * MT_SOUND_FPS);
    const float back = ear->live ? 0 : (float)fmax((double)later - place, 0);
    envelopes += track->envelope;
    follow(track, ear, envelopes, count, later);
    float levels[MOTE_SOUND_BANDS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        const float now = *value_at(&envelopes[i], later);
        levels[i] = now + (*value_at(&envelopes[i], later - 1) - now) * back;
    }
    return spectrum ? write_spectrum(track, levels, field)
                    : mt_curve_write(&track->curve, levels[0], field);
}
