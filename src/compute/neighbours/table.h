// What the grids of both processors have in common.
#ifndef MT_COMPUTE_NEIGHBOURS_TABLE_H
#define MT_COMPUTE_NEIGHBOURS_TABLE_H

#include <mote/neighbours.h>

// As in cells.wgsl.
typedef struct mt_neighbour_table {
    uint32_t first, bits;
    float per_cell;
    uint32_t rows;
} mt_neighbour_table;

#define MT_NEIGHBOUR_LEAST_BITS 7

// Cells are this much wider than the radius, so that rounding never parts neighbours by two.
#define MT_NEIGHBOUR_CELL_MARGIN 1.002f

static inline mt_neighbour_table mt_neighbour_table_for(uint64_t count, float radius,
                                                        uint32_t dimensions) {
    const uint32_t bits = 63 - (uint32_t)__builtin_clzll(count | 1U << MT_NEIGHBOUR_LEAST_BITS);
    const float side = (radius < 1e-30f ? 1e-30f : radius) * MT_NEIGHBOUR_CELL_MARGIN;
    // Past 1e19, its square is infinite, and everything is near.
    return (mt_neighbour_table){0, bits, radius < 1e19f ? 1 / side : 0, dimensions == 2 ? 3 : 9};
}

// Copies a caller's struct over the defaults, checks it, and gives its table.
mote_status mt_neighbours_read(mote_neighbours_desc *desc, const mote_neighbours_desc *given,
                               mt_neighbour_table *table);

#endif
