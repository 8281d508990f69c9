#include "sound/onsets.h"

#include <math.h>
#include <string.h>

enum {
    REST_FRAMES = 5
};

static const float PEAK_FADE = 0.97f; // a frame

// What is new must pass the sum of these: a floor; a share of what was sounding already; and a
// multiple of the usual rise, which is large for noise and none for a steady tone.
static const float LEAST_NEWS = 0.1f, SHARE_OF_PEAKS = 0.03f, TIMES_USUAL_RISE = 3;

// A tone that is cut off clicks too, but its level falls.
static const float LEAST_LEVEL_KEPT = 0.9f;

// How far `bands` pass `before`, in all. A band is held against its neighbours too, for vibrato.
static float excess(const float *bands, const float *before) {
    float sum = 0;
    for (size_t i = 0; i < MOTE_SOUND_BANDS; i++) {
        const float beside = fmaxf(before[i - (i > 0)], before[i + (i + 1 < MOTE_SOUND_BANDS)]);
        sum += fmaxf(bands[i] - fmaxf(before[i], beside), 0);
    }
    return sum;
}

// The one that two thirds of them do not pass.
static float usual_rise(const mt_onsets *onsets) {
    float usual = INFINITY;
    for (size_t i = 0; i < MT_ONSET_HISTORY; i++) {
        size_t larger = 0;
        for (size_t k = 0; k < MT_ONSET_HISTORY; k++) {
            larger += onsets->rises[k] > onsets->rises[i];
        }
        usual = larger <= MT_ONSET_HISTORY / 3 ? fminf(usual, onsets->rises[i]) : usual;
    }
    return usual;
}

static bool stands_out(const mt_onsets *onsets, const float *bands) {
    float loudest[MOTE_SOUND_BANDS], sounding = 0;
    for (size_t i = 0; i < MOTE_SOUND_BANDS; i++) {
        loudest[i] = fmaxf(bands[i], onsets->bands[0][i]);
        sounding += onsets->peaks[i];
    }
    return excess(loudest, onsets->peaks) >
           LEAST_NEWS + SHARE_OF_PEAKS * sounding + TIMES_USUAL_RISE * usual_rise(onsets);
}

static void push(float *values, size_t count, float newest) {
    memmove(values + 1, values, (count - 1) * sizeof *values);
    values[0] = newest;
}

bool mt_onsets_add(mt_onsets *onsets, const float amplitudes[MOTE_SOUND_BANDS], float level) {
    // Roots let a faint sound over many bands count beside a loud one in few.
    float bands[MOTE_SOUND_BANDS];
    for (size_t i = 0; i < MOTE_SOUND_BANDS; i++) {
        bands[i] = sqrtf(amplitudes[i]);
    }
    const float rise = excess(bands, onsets->bands[0]);
    const bool steepest = onsets->rises[0] > onsets->rises[1] && onsets->rises[0] >= rise;
    const bool started = onsets->rest == 0 && steepest &&
                         onsets->levels[0] > LEAST_LEVEL_KEPT * onsets->levels[2] &&
                         stands_out(onsets, bands);
    onsets->rest = started ? REST_FRAMES : onsets->rest - (onsets->rest > 0);
    for (size_t i = 0; i < MOTE_SOUND_BANDS; i++) {
        onsets->peaks[i] = fmaxf(onsets->peaks[i] * PEAK_FADE, onsets->bands[1][i]);
        onsets->bands[1][i] = onsets->bands[0][i];
        onsets->bands[0][i] = bands[i];
    }
    push(onsets->levels, MOTE_COUNT_OF(onsets->levels), level);
    push(onsets->rises, MT_ONSET_HISTORY, rise);
    return started;
}
