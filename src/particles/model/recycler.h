// Memory that is kept when it is given back, so that a warm world never calls its allocator.
#ifndef MT_PARTICLES_RECYCLER_H
#define MT_PARTICLES_RECYCLER_H

#include <mote/memory.h>

// Eight sizes for each power of two, from 128 bytes.
#define MT_RECYCLED_SIZES 200

typedef struct mt_recycler {
    mote_allocator allocator;
    bool exact; // nothing is rounded up or kept
    struct mt_spare *spares[MT_RECYCLED_SIZES];
} mt_recycler;

// Zeroed memory, or NULL with an error. Give it back with the same size; NULL is harmless.
void *mt_recycler_take(mt_recycler *recycler, uint64_t size);
void mt_recycler_give(mt_recycler *recycler, void *memory, uint64_t size);

// As mote_reserve.
mote_status mt_recycler_reserve(mt_recycler *recycler, void *array, size_t *capacity, size_t count,
                                size_t item_size);

// Frees what was given back.
void mt_recycler_empty(mt_recycler *recycler);

#endif
