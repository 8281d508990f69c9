#include "wgsl/arena.h"

enum {
    BLOCK_SIZE = 8192,
    ALIGNMENT = 8
};

struct mt_arena_block {
    struct mt_arena_block *previous;
    _Alignas(ALIGNMENT) unsigned char bytes[];
};

void *mt_arena_take(mt_arena *arena, const mote_allocator *allocator, size_t size) {
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->last || size > arena->size - arena->used) {
        const size_t block_size = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        struct mt_arena_block *block = mote_allocate(allocator, 1, sizeof *block + block_size);
        if (!block) {
            return NULL;
        }
        block->previous = arena->last;
        *arena = (mt_arena){.last = block, .size = block_size};
    }
    void *memory = arena->last->bytes + arena->used;
    arena->used += size;
    return memory;
}

void mt_arena_free(mt_arena *arena, const mote_allocator *allocator) {
    while (arena->last) {
        struct mt_arena_block *previous = arena->last->previous;
        mote_release(allocator, arena->last);
        arena->last = previous;
    }
}
