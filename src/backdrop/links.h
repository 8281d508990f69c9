// Finds the pairs of particles that are near each other. gpu/links.wgsl is the same on the GPU.
#ifndef MT_LINKS_H
#define MT_LINKS_H

#include <mote/backdrop_sim.h>

typedef struct mt_link_site {
    float x, y;
    uint32_t id;
    float reach; // squared
} mt_link_site;

// The particles, gathered by the cell of a grid. A row's cells are side by side, so any run of them
// is one range of sites. It starts zeroed, and its owner releases both arrays.
typedef struct mt_linker {
    mt_link_site *sites;
    uint32_t *starts;
    size_t site_capacity, start_capacity;
    uint32_t columns, rows;
    mote_vec2 scale; // cells for each pixel
} mt_linker;

// Appends the links between a snapshot's particles to it.
mote_status mt_link(mt_linker *self, const mote_allocator *allocator, float max_distance,
                    mote_backdrop_snapshot *snapshot);

#endif
