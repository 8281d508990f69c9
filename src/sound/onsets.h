// Finds where sounds start, by spectral flux against a reference that is widened in pitch, after
// Böck and Widmer, "Maximum filter vibrato suppression for onset detection" (2013).
#ifndef MT_SOUND_ONSETS_H
#define MT_SOUND_ONSETS_H

#include <mote/sound.h>

enum {
    MT_ONSET_HISTORY = 24 // frames
};

// All zeros is silence so far.
typedef struct mt_onsets {
    float bands[2]
               [MOTE_SOUND_BANDS]; // roots of the amplitudes of the last frame, and the one before
    float peaks[MOTE_SOUND_BANDS]; // of the frames before those, fading
    float levels[3];               // the newest first
    float rises[MT_ONSET_HISTORY]; // how far the bands rose in all; the newest first
    uint32_t rest;                 // frames until there may be another
} mt_onsets;

// Takes a frame's linear amplitudes, and says whether a sound started in the frame before.
bool mt_onsets_add(mt_onsets *onsets, const float amplitudes[MOTE_SOUND_BANDS], float level);

#endif
