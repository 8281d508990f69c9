// A crowd is a flow field so dense that it pays to keep its particles in order of place, for the
// splatter's windows. They are sorted a segment at a time, by turns.
#ifndef MT_FLOW_CROWD_H
#define MT_FLOW_CROWD_H

#include "flow/flow.h"

#include <mote/compute.h>

enum {
    MT_FLOW_RUN = 16384,     // particles that share a window, as in runs.wgsl
    MT_FLOW_SORT_PERIOD = 48 // steps from one sort of a particle to its next
};

typedef struct mt_flow_crowd {
    mote_renderer gpu;
    mote_owner owner;
    mote_shader order; // zero where there can be no crowd
    mote_sorter sorter;
    mote_buffer keys, values;
    uint32_t capacity; // of those two, in particles
    // For the present target. With no segments, the particles are not a crowd.
    uint32_t segments, segment_length;
} mt_flow_crowd;

// Lets a flow field become a crowd, as large ones on a GPU may from the start.
mote_status mt_flow_allow_crowd(mote_flow handle);

mote_status mt_flow_crowd_make(mt_flow_crowd *crowd, mote_renderer gpu, mote_owner owner);

mote_status mt_flow_crowd_compile(const mt_flow_crowd *crowd, const mt_flow_store *store);

// Decides whether dots of that radius are a crowd on so many pixels, and makes room to sort them.
mote_status mt_flow_crowd_fit(mt_flow_crowd *crowd, const mt_flow_store *store, double pixels,
                              float radius);

// Sorts the segments whose turn comes at that step: all of them at step 0, the scatter.
mote_status mt_flow_crowd_sort(const mt_flow_crowd *crowd, const mt_flow_store *store,
                               mote_compute_pass pass, uint32_t step);

#endif
