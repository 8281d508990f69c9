// A sound file, measured once and kept as 74 bytes for each sixtieth of a second.
#ifndef MT_SOUND_RECORDING_H
#define MT_SOUND_RECORDING_H

#include <mote/files.h>

enum {
    MT_SOUND_FPS = 60
};

// All zeros is silence.
typedef struct mt_recording {
    double duration; // seconds

    mote_allocator allocator;
    struct mt_packed_sound **blocks; // so that growing moves no frames
    size_t block_capacity;
    int64_t frame_count;
} mt_recording;

// A failure names the file, and leaves the recording zeroed. `allocator` may be NULL.
mote_status mt_recording_load(mt_recording *recording, const mote_files *files, const char *path,
                              const mote_allocator *allocator);
void mt_recording_free(mt_recording *recording);

// The sound around the time `frame` / 60. It is silent before the start and from the end on.
void mt_recording_at(const mt_recording *recording, int64_t frame, mote_sound *sound);

#endif
