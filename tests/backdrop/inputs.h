// A typical input for the simulation.
#ifndef TEST_INPUTS_H
#define TEST_INPUTS_H

#include <mote/backdrop_sim.h>

static inline mote_backdrop_input typical_input(uint32_t count) {
    return (mote_backdrop_input){.struct_size = sizeof(mote_backdrop_input),
                                 .seed = 3,
                                 .count = count,
                                 .parts = MOTE_BACKDROP_MESH | MOTE_BACKDROP_DENSITY |
                                          MOTE_BACKDROP_VELOCITY,
                                 .width = 1920,
                                 .height = 1080,
                                 .pointer_radius = 200,
                                 .click_radius = 150,
                                 .speed = 16,
                                 .max_distance = 150,
                                 .color_count = 2,
                                 .colors = {{1, 0, 0, 1}, {0, 0, 1, 1}}};
}

static inline const mote_backdrop_particle *particles_of(const mote_backdrop_snapshot *snapshot) {
    return mote_backdrop_snapshot_at(snapshot, snapshot->particles);
}

#endif
