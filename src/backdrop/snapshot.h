// The sizes of a snapshot's arrays, which the GPU's buffers share.
#ifndef MT_SNAPSHOT_H
#define MT_SNAPSHOT_H

#include <mote/backdrop_sim.h>

enum {
    MT_DENSITY_NODES = MOTE_BACKDROP_DENSITY_COLUMNS * MOTE_BACKDROP_DENSITY_ROWS,
    MT_VELOCITY_NODES = MOTE_BACKDROP_VELOCITY_COLUMNS * MOTE_BACKDROP_VELOCITY_ROWS,
    MT_DENSITY_BYTES = MT_DENSITY_NODES * sizeof(float),
    MT_VELOCITY_BYTES = MT_VELOCITY_NODES * sizeof(mote_vec2),
    MT_TRIANGLE_BYTES = 3 * sizeof(uint32_t),
    // The most that a planar mesh has for each point.
    MT_EDGES_EACH = 3,
    MT_TRIANGLES_EACH = 2
};

// How many particles there are, once clicks have added that many.
static inline uint32_t mt_with_added(uint32_t count, uint32_t added) {
    return count + (added < MOTE_BACKDROP_MAX_ADDED ? added : MOTE_BACKDROP_MAX_ADDED);
}

static inline uint32_t mt_most_neighbours(uint32_t count) {
    const uint32_t share = MOTE_BACKDROP_MAX_LINKS / (count / 2 + 1 + MOTE_BACKDROP_MAX_ADDED / 2);
    return share < MOTE_BACKDROP_MAX_NEIGHBOURS ? share : MOTE_BACKDROP_MAX_NEIGHBOURS;
}

// It never falls as the count grows.
static inline uint32_t mt_most_links(uint32_t count) {
    const uint32_t most = (count + MOTE_BACKDROP_MAX_ADDED) * (MOTE_BACKDROP_MAX_NEIGHBOURS / 2);
    return most < MOTE_BACKDROP_MAX_LINKS ? most : MOTE_BACKDROP_MAX_LINKS;
}

#endif
