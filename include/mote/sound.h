// What a sound is like at one moment, and how to measure that from samples. It needs no GPU.
#ifndef MOTE_SOUND_H
#define MOTE_SOUND_H

#include <mote/object.h>

#define MOTE_SOUND_BANDS 64

#define MOTE_SOUND_MIN_RATE 4000   // samples a second
#define MOTE_SOUND_MAX_RATE 384000 // likewise
#define MOTE_SOUND_MAX_CHANNELS 32
#define MOTE_SOUND_MAX_SECONDS 14400 // of an effect's sound file

// All from 0 (silence) to 1 (full scale), over about 40 ms. Each is that of the loudest channel.
typedef struct mote_sound {
    float level;  // linear amplitude: 1 for a full-scale sine
    float bass;   // the same, below 250 Hz
    float mid;    // from 250 to 4,000 Hz
    float treble; // above 4,000 Hz
    float beat;   // 1 for the sixtieth of a second in which a kick, a click or a loud note starts
    // From 40 to 16,000 Hz, evenly in pitch. 0 is -60 dB, and 1 is full scale.
    float spectrum[MOTE_SOUND_BANDS];
} mote_sound;

// Measures live sound. One thread uses it at a time.
typedef struct mote_analyser {
    mote_id id;
} mote_analyser;

typedef struct mote_analyser_desc {
    size_t struct_size;
    uint32_t rate;     // samples a second in each channel; default 48,000
    uint32_t channels; // default 1
    mote_allocator allocator;
} mote_analyser_desc;
#define MOTE_ANALYSER(...) MOTE_DESC(mote_analyser_desc, __VA_ARGS__)

// `desc` may be NULL.
MOTE_API mote_analyser mote_analyser_create(const mote_analyser_desc *desc);
MOTE_API void mote_analyser_destroy(mote_analyser analyser);

// Takes `count` samples of each channel, interleaved, from -1 to 1. It allocates nothing, and how
// a sound is cut into calls makes no difference. A sample that is not a number counts as 0.
MOTE_API mote_status mote_analyser_feed(mote_analyser analyser, const float *samples, size_t count);

// The sound of the last 40 ms or so that were fed. `beat` is 1 if there was one since the last
// read; a beat is known about 40 ms after it starts.
MOTE_API mote_status mote_analyser_read(mote_analyser analyser, mote_sound *sound);

// A stretch of a sound file.
typedef struct mote_samples {
    const float *values; // interleaved, from -1 to 1
    size_t count;        // in each channel
    uint32_t rate, channels;
} mote_samples;

// Takes a file's stretches in order. All have one rate, and as many channels. An error ends it.
typedef mote_status (*mote_sound_sink)(const mote_samples *samples, void *user);

#endif
