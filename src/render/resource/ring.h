// A GPU buffer that is filled from its start again in each frame, unless a lent draw holds it. A
// copy on the CPU shows which bytes differ from the last frame's, and only that stretch is
// uploaded, once, before the submit.
#ifndef MT_RENDER_RING_H
#define MT_RENDER_RING_H

#include "render/cache.h"

typedef struct mt_ring {
    mt_object buffer; // replaced when the ring grows
    uint8_t *mirror;
    size_t capacity, used, stale_start, stale_end;
    uint64_t frame;
    struct mt_ring *next, **previous; // in the frame's list, while some bytes are stale
} mt_ring;

// Takes the next `size` bytes, at a multiple of MT_ALIGNMENT.
mote_status mt_ring_take(mt_renderer *renderer, mt_ring *ring, const char *name, size_t size,
                         size_t *offset);

// Fills some of what was taken.
void mt_ring_put(mt_renderer *renderer, mt_ring *ring, size_t offset, const void *data,
                 size_t size);

// Uploads what all rings have changed.
mote_status mt_rings_flush(mt_renderer *renderer);

void mt_ring_free(mt_renderer *renderer, mt_ring *ring);

#endif
