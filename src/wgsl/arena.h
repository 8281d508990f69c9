// Many small allocations that are freed together.
#ifndef MT_WGSL_ARENA_H
#define MT_WGSL_ARENA_H

#include <mote/memory.h>

typedef struct mt_arena {
    struct mt_arena_block *last;
    size_t used, size; // of the last block
} mt_arena;

// Zeroed memory, or NULL with MOTE_ERROR_MEMORY.
void *mt_arena_take(mt_arena *arena, const mote_allocator *allocator, size_t size);
void mt_arena_free(mt_arena *arena, const mote_allocator *allocator);

#endif
