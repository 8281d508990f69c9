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

#endif
