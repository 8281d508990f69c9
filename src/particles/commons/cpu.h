// The commons on the CPU.
#ifndef MT_PARTICLES_COMMONS_CPU_H
#define MT_PARTICLES_COMMONS_CPU_H

#include "commons.h"

#include <mote/neighbours.h>

// One field settles at a time, and one emitter moves, so all instances share this memory.
typedef struct mt_cpu_commons {
    mt_commons_pool base;
    float *spare_field;
    size_t spare_capacity;

    mote_neighbour_finder finders[MOTE_PROGRAM_MAX_SEARCHES];
    mote_neighbour_cells grids[MOTE_PROGRAM_MAX_SEARCHES];
    // The snapshots in sorted order, and then for each job the lists of a block.
    uint32_t *found;
    size_t found_count, found_capacity;
    size_t first_list, list_words;
} mt_cpu_commons;

// cpu_search.c

mote_status mt_take_snapshot_on_cpu(mt_snapshot *snapshot);
mote_status mt_search_on_cpu(mt_snapshot *snapshots, const float *radii);

#endif
