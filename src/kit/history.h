// A scene's checkpoints, in order of time: about one a second, or as many as fit, evenly spread.
#ifndef MT_KIT_HISTORY_H
#define MT_KIT_HISTORY_H

#include "kit/checkpoint.h"

typedef struct mt_history {
    const mote_allocator *allocator;
    uint64_t most_bytes; // 0 while none are wanted
    uint64_t bytes;
    mt_saved *items;
    size_t count, capacity;
} mt_history;

// The last that is not later than `time`, or NULL.
mt_saved *mt_history_find(const mt_history *history, double time);

// Takes a checkpoint of that size, if it is the latest and is worth its room. Having none is no
// failure.
mote_status mt_history_offer(mt_history *history, const mote_scene_context *scene,
                             const mote_scene_type *type, double time, const mt_footprint *size);

// Frees them all, and keeps the cap.
void mt_history_clear(mt_history *history);

#endif
