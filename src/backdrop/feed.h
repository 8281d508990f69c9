// Feeds the buffers from CPU snapshots, and moves smoothly from each to the next.
#ifndef MT_FEED_H
#define MT_FEED_H

#include "backdrop/common.h"
#include "backdrop/worker.h"

typedef struct mt_feed {
    mt_worker *worker;
    bool in_lockstep, is_external;
    mote_shader shader;
    mote_buffer previous, next;
    uint32_t floats; // in each of those

    mote_backdrop_snapshot held; // the header of `next`; all zeros before the first
    double now, start, end;      // in steps: the clock, and when `previous` and `next` are reached
    mote_backdrop_input requested, taken;
    bool has_foreign_snapshot;
} mt_feed;

mote_status mt_feed_create(mt_feed *self, const mt_backdrop_common *common, bool offline);

// The step to ask for, at that time.
uint32_t mt_feed_wanted_step(const mt_feed *self, double now, uint32_t interval);

mote_status mt_feed_update(mt_feed *self, const mt_backdrop_common *common, double now);
mote_status mt_feed_prepare(const mt_feed *self, const mt_backdrop_common *common);

mote_status mt_feed_take_input(mt_feed *self, mote_backdrop_input *input);
mote_status mt_feed_put_snapshot(mt_feed *self, const mote_backdrop_snapshot *snapshot,
                                 size_t size);

#endif
