// Turns samples into one mote_sound for each sixtieth of a second.
#ifndef MT_SOUND_METER_H
#define MT_SOUND_METER_H

#include "sound/fft.h"
#include "sound/onsets.h"
#include "sound/recording.h"

typedef struct mt_meter {
    // The last frame measured, whose window is centred on its time. A beat is found one frame late,
    // so `beat` here is that of the frame before.
    mote_sound sound;
    int64_t frames; // measured so far

    uint32_t rate, channels;
    size_t window_size, fft_size;
    int64_t heard; // samples in each channel
    mt_complex *factors, *values, *spare;
    float *window;
    float *recent;   // a ring of the last `window_size` samples, interleaved
    float *power[2]; // by frequency, for each of a pair of channels
    mt_onsets onsets;
} mt_meter;

// Free it even if this fails.
mote_status mt_meter_init(mt_meter *meter, uint32_t rate, uint32_t channels,
                          const mote_allocator *allocator);
void mt_meter_free(mt_meter *meter, const mote_allocator *allocator);

// Takes samples off the front until a frame is complete, and says whether one is. NULL values are
// silence.
bool mt_meter_take(mt_meter *meter, mote_samples *samples);

#endif
