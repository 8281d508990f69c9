#include "geometry/site_order.h"

#include <stdbool.h>
#include <string.h>

enum {
    CACHED = 1 << 15, // sites that fit in the cache; more are first split into 256 cells
    SMALL_CELL = 8    // sites that may stay in any order
};

static uint32_t hilbert_index(uint32_t x, uint32_t y, int levels) {
    // For each of the curve's four turns and each quadrant: the next turn × 4 + the quadrant's
    // place.
    static const uint8_t steps[16] = {4, 1, 15, 2, 0, 11, 5, 6, 10, 7, 9, 12, 14, 13, 3, 8};
    uint32_t index = 0, step = 0;
    for (int level = levels - 1; level >= 0; level--) {
        step = steps[(step & 12) | (x >> level & 1) << 1 | (y >> level & 1)];
        index = index << 2 | (step & 3);
    }
    return index;
}

// A counting sort into about one cell a site. Crowded cells are sorted again within their own
// bounds, so that clusters and far outliers cost little.
void mt_sort_along_curve(mt_site *sites, uint32_t count, mt_site *spare, uint32_t *tallies) {
    if (count <= SMALL_CELL) {
        return;
    }
    double left = sites->x, right = left, top = sites->y, bottom = top;
    for (uint32_t i = 1; i < count; i++) {
        left = sites[i].x < left ? sites[i].x : left;
        right = sites[i].x > right ? sites[i].x : right;
        top = sites[i].y < top ? sites[i].y : top;
        bottom = sites[i].y > bottom ? sites[i].y : bottom;
    }
    // Halves, since a whole difference may overflow.
    const double width = right / 2 - left / 2, height = bottom / 2 - top / 2;
    const double extent = width > height ? width : height;
    if (extent < 1e-304) {
        return;
    }
    int levels = count > CACHED ? 4 : 2;
    while (count <= CACHED && 2U << 2 * levels <= count) {
        levels++;
    }
    const uint32_t cells = 1U << 2 * levels;
    const double scale = ((1 << levels) - 0.001) / extent;

    memset(tallies, 0, cells * sizeof *tallies);
    for (uint32_t i = 0; i < count; i++) {
        spare[i] = sites[i];
        spare[i].scratch = hilbert_index((uint32_t)((sites[i].x / 2 - left / 2) * scale),
                                         (uint32_t)((sites[i].y / 2 - top / 2) * scale), levels);
    }
    for (uint32_t i = 0; i < count; i++) {
        tallies[spare[i].scratch]++;
    }
    for (uint32_t cell = 0, total = 0; cell < cells; cell++) {
        const uint32_t tally = tallies[cell];
        tallies[cell] = total;
        total += tally;
    }
    for (uint32_t i = 0; i < count; i++) {
        sites[tallies[spare[i].scratch]++] = spare[i];
    }

    for (uint32_t first = 0; first + SMALL_CELL < count;) {
        uint32_t end = first + 1;
        if (sites[first + SMALL_CELL].scratch == sites[first].scratch) {
            while (end < count && sites[end].scratch == sites[first].scratch) {
                end++;
            }
            mt_sort_along_curve(sites + first, end - first, spare, tallies);
        }
        first = end;
    }
}

static bool precedes(const mt_site *a, const mt_site *b) {
    return a->x != b->x ? a->x < b->x : a->y != b->y ? a->y < b->y : a->id < b->id;
}

// Puts `site` into the heap, at `parent` or below.
static void sift_down(mt_site *heap, uint32_t count, uint32_t parent, mt_site site) {
    for (uint32_t child = 2 * parent + 1; child < count; child = 2 * parent + 1) {
        child += child + 1 < count && precedes(&heap[child], &heap[child + 1]);
        if (!precedes(&site, &heap[child])) {
            break;
        }
        heap[parent] = heap[child];
        parent = child;
    }
    heap[parent] = site;
}

// A heap sort, since qsort may allocate.
void mt_sort_along_line(mt_site *sites, uint32_t count) {
    for (uint32_t i = count / 2; i-- > 0;) {
        sift_down(sites, count, i, sites[i]);
    }
    for (uint32_t end = count; end-- > 1;) {
        const mt_site last = sites[end];
        sites[end] = sites[0];
        sift_down(sites, end, 0, last);
    }
}
