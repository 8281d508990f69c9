#include "heap.h"

#include <string.h>

typedef struct mt_gap {
    uint32_t at, count;
} mt_gap;

static void remove_gap(mt_heap *heap, size_t index) {
    memmove(heap->gaps + index, heap->gaps + index + 1,
            (--heap->gap_count - index) * sizeof(mt_gap));
}

uint32_t mt_heap_take(mt_heap *heap, uint32_t count, uint32_t most) {
    if (count == 0) {
        return 0;
    }
    size_t index = 0;
    while (index < heap->gap_count && heap->gaps[index].count < count) {
        index++;
    }
    uint32_t at = heap->end;
    if (index < heap->gap_count) {
        mt_gap *gap = &heap->gaps[index];
        at = gap->at;
        *gap = (mt_gap){at + count, gap->count - count};
        if (gap->count == 0) {
            remove_gap(heap, index);
        }
    } else if (count <= most && at <= most - count) {
        heap->end += count;
    } else {
        return UINT32_MAX;
    }
    heap->runs++;
    return at;
}

// The index of the first gap that lies past `at`.
static size_t gap_after(const mt_heap *heap, uint32_t at) {
    size_t low = 0, high = heap->gap_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (heap->gaps[middle].at < at) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void mt_heap_give(mt_heap *heap, const mote_allocator *allocator, uint32_t at, uint32_t count) {
    if (count == 0) {
        return;
    }
    if (--heap->runs == 0) {
        heap->end = heap->gap_count = 0;
        return;
    }
    mt_gap *gaps = heap->gaps;
    const size_t next = gap_after(heap, at);
    const bool joins_last = next > 0 && gaps[next - 1].at + gaps[next - 1].count == at;
    const bool joins_next = next < heap->gap_count && gaps[next].at == at + count;
    if (at + count == heap->end) {
        heap->end = joins_last ? gaps[--heap->gap_count].at : at;
    } else if (joins_last) {
        gaps[next - 1].count += count + (joins_next ? gaps[next].count : 0);
        if (joins_next) {
            remove_gap(heap, next);
        }
    } else if (joins_next) {
        gaps[next] = (mt_gap){at, count + gaps[next].count};
    } else if (mote_reserve(allocator, &heap->gaps, &heap->gap_capacity, heap->gap_count + 1,
                            sizeof(mt_gap)) == MOTE_OK) {
        gaps = heap->gaps;
        memmove(gaps + next + 1, gaps + next, (heap->gap_count++ - next) * sizeof(mt_gap));
        gaps[next] = (mt_gap){at, count};
    }
}
