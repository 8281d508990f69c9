#include "recycler.h"

#include <string.h>

typedef struct mt_spare {
    struct mt_spare *next;
} mt_spare;

static uint64_t size_of_bin(uint32_t bin) {
    return (uint64_t)(8 + bin % 8) << (4 + bin / 8);
}

// MT_RECYCLED_SIZES for memory that is not kept.
static uint32_t bin_of(const mt_recycler *recycler, uint64_t size) {
    uint32_t bin = recycler->exact ? MT_RECYCLED_SIZES : 0;
    while (bin < MT_RECYCLED_SIZES && size_of_bin(bin) < size) {
        bin++;
    }
    return bin;
}

void *mt_recycler_take(mt_recycler *recycler, uint64_t size) {
    const uint32_t bin = bin_of(recycler, size);
    if (bin < MT_RECYCLED_SIZES && recycler->spares[bin]) {
        mt_spare *spare = recycler->spares[bin];
        recycler->spares[bin] = spare->next;
        return memset(spare, 0, size);
    }
    const uint64_t rounded = bin < MT_RECYCLED_SIZES ? size_of_bin(bin) : size;
    return mote_allocate(&recycler->allocator, rounded < SIZE_MAX ? rounded : SIZE_MAX, 1);
}

void mt_recycler_give(mt_recycler *recycler, void *memory, uint64_t size) {
    const uint32_t bin = bin_of(recycler, size);
    if (!memory || bin == MT_RECYCLED_SIZES) {
        mote_release(&recycler->allocator, memory);
        return;
    }
    mt_spare *spare = memory;
    spare->next = recycler->spares[bin];
    recycler->spares[bin] = spare;
}

mote_status mt_recycler_reserve(mt_recycler *recycler, void *array, size_t *capacity, size_t count,
                                size_t item_size) {
    if (count <= *capacity) {
        return MOTE_OK;
    }
    const size_t room = count > 2 * *capacity ? count : 2 * *capacity;
    void *old, *grown = mt_recycler_take(recycler, (uint64_t)room * item_size);
    if (!grown) {
        return MOTE_ERROR_MEMORY;
    }
    memcpy((void *)&old, array, sizeof old);
    if (old) {
        memcpy(grown, old, *capacity * item_size);
    }
    mt_recycler_give(recycler, old, (uint64_t)*capacity * item_size);
    memcpy(array, (const void *)&grown, sizeof grown);
    *capacity = room;
    return MOTE_OK;
}

void mt_recycler_empty(mt_recycler *recycler) {
    for (size_t bin = 0; bin < MT_RECYCLED_SIZES; bin++) {
        while (recycler->spares[bin]) {
            mt_spare *spare = recycler->spares[bin];
            recycler->spares[bin] = spare->next;
            mote_release(&recycler->allocator, spare);
        }
    }
}
