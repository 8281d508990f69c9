// Gives out runs of a range of numbers, lowest first, and joins the gaps that they leave.
#ifndef MT_PARTICLES_HEAP_H
#define MT_PARTICLES_HEAP_H

#include <mote/memory.h>

typedef struct mt_heap {
    uint32_t end; // of the last run
    uint32_t runs;
    struct mt_gap *gaps; // in order
    size_t gap_count, gap_capacity;
} mt_heap;

// Gives UINT32_MAX, and takes nothing, if the run would end past `most`.
uint32_t mt_heap_take(mt_heap *heap, uint32_t count, uint32_t most);

// With no memory to note a gap, the run is not used again until the heap is empty.
void mt_heap_give(mt_heap *heap, const mote_allocator *allocator, uint32_t at, uint32_t count);

#endif
