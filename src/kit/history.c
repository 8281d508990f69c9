#include "kit/history.h"

#include <string.h>

enum {
    MOST_CHECKPOINTS = 1024
};

mt_saved *mt_history_find(const mt_history *history, double time) {
    size_t count = history->count;
    while (count > 0 && history->items[count - 1].time > time) {
        count--;
    }
    return count > 0 ? &history->items[count - 1] : NULL;
}

static void remove_at(mt_history *history, size_t index) {
    mt_saved *item = &history->items[index];
    history->bytes -= mt_footprint_total(&item->size);
    mt_checkpoint_free(history->allocator, item);
    memmove(item, item + 1, (--history->count - index) * sizeof *item);
}

// Gives up those whose loss leaves a gap no longer than the one that the new one closes.
static bool make_room(mt_history *history, double time, uint64_t bytes) {
    const mt_saved *items = history->items;
    if (bytes > history->most_bytes - (history->count ? mt_footprint_total(&items[0].size) : 0)) {
        return false;
    }
    while (history->count == MOST_CHECKPOINTS || bytes > history->most_bytes - history->bytes) {
        const size_t last = history->count - 1;
        double shortest = time - items[last].time + 0.5;
        size_t least_needed = 0;
        for (size_t i = last - 1; i > 0; i--) {
            if (items[i + 1].time - items[i - 1].time <= shortest) {
                shortest = items[i + 1].time - items[i - 1].time;
                least_needed = i;
            }
        }
        if (least_needed == 0 && (last > 1 || time < 2 * items[last].time)) {
            return false;
        }
        remove_at(history, least_needed ? least_needed : last);
    }
    return true;
}

mote_status mt_history_offer(mt_history *history, const mote_scene_context *scene,
                             const mote_scene_type *type, double time, const mt_footprint *size) {
    if ((history->count > 0 && time < history->items[history->count - 1].time + 0.5) ||
        !make_room(history, time, mt_footprint_total(size))) {
        return MOTE_OK;
    }
    mt_saved saved = {time, *size};
    mote_status status = mote_reserve(history->allocator, &history->items, &history->capacity,
                                      history->count + 1, sizeof saved);
    status = status == MOTE_OK ? mt_checkpoint_save(scene, type, &saved) : status;
    if (status != MOTE_OK) {
        mt_checkpoint_free(history->allocator, &saved);
        return status == MOTE_ERROR_MEMORY || status == MOTE_ERROR_LIMIT ? MOTE_OK : status;
    }
    history->items[history->count++] = saved;
    history->bytes += mt_footprint_total(size);
    return MOTE_OK;
}

void mt_history_clear(mt_history *history) {
    while (history->count > 0) {
        remove_at(history, history->count - 1);
    }
    mote_release(history->allocator, history->items);
    history->items = NULL;
    history->capacity = 0;
}
