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

// Copies a caller's struct over the defaults, checks it, and gives its table.
mote_status mt_neighbours_read(mote_neighbours_desc *desc, const mote_neighbours_desc *given,
                               mt_neighbour_table *table);

#endif
