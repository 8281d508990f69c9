// Draws that a host will submit, in a pass that it lent or a bundle that it took. They run after
// all that Mote submits until then, so what they use is held: whatever would change a held buffer
// or texture changes a copy, which takes its place. The copies are kept for the next host frame.
#ifndef MT_RENDER_HOST_H
#define MT_RENDER_HOST_H

#include "gpu/objects.h"
#include "render/cache.h"

typedef struct mt_host {
    uint64_t submits;
    uint32_t passes; // since the last of them
    uint64_t frame;  // the last of Mote's that had one of those passes
} mt_host;

// Counts a pass, and fails if there are too many with no submit.
mote_status mt_host_add_pass(mt_renderer *renderer);

// Holds what the open pass's draw uses.
void mt_host_hold_work(mt_renderer *renderer);

bool mt_host_holds(const mt_renderer *renderer, mt_object object);

// If a write to the object must go to a copy, gives one to fill, which is made from `desc` if none
// is free. Otherwise gives 0.
mote_status mt_host_find_copy(mt_renderer *renderer, mt_object object, const char *label,
                              const void *desc, mt_object *copy);

// Moves the open pass's commands out of the frame, into the host's pass or the bundle.
void mt_host_play(mt_renderer *renderer);

#endif
