// Finds the world's colliders that are near a particle's path, and brings them into its space.
// obstacles.wgsl does the same.
#ifndef MT_PARTICLES_SEARCH_H
#define MT_PARTICLES_SEARCH_H

#include "particles/model/obstacles.h"

// The numbers of the world's solids follow those of an emitter's own.
#define MT_FIRST_OBSTACLE MOTE_EMITTER_MAX_COLLIDERS

// A box that travels along a line, in the world.
typedef struct mt_search {
    mote_vec3 low, high;
    mote_vec3 slowness; // 1 over how far it goes
    float part;         // of that way which is still of interest
    uint32_t node, end;
    const uint32_t *shortcuts;
    uint32_t taken; // of those; the loose tree comes after them
    mt_solid found;
} mt_search;

typedef struct mt_searcher {
    // The size of the numbers that place a particle among the world's colliders, in its own units.
    float (*extent)(const mt_outlook *outlook, mote_vec3 position);
    void (*begin)(mt_search *search, const mt_motion *motion, mote_vec3 position, mote_vec3 coast,
                  mote_vec3 fall, float skin);
    bool (*next)(mt_search *search, const mt_obstacles *obstacles, uint32_t *number);
    // A collider as it is for a particle at that place and time.
    void (*bring)(const mt_motion *motion, uint32_t number, mote_vec3 position, float time,
                  mt_solid *solid);
    // Leaves no room to the legs that may meet one. Only the second can take those, one at a time,
    // since each particle has other colliders near it.
    void (*stop_near)(const mt_motion *motion, const mt_air *air, const mt_particle_block *block,
                      mt_legs *legs);
    void (*advance)(const mt_motion *motion, const mt_air *air, const mt_particle_block *block,
                    mt_legs *legs);
} mt_searcher;

static inline const mt_searcher *mt_searcher_of(const mt_motion *motion) {
    return motion->obstacles->calls->searcher;
}

// lanes_1.c
void mt_stop_near_obstacles(const mt_motion *motion, const mt_air *air,
                            const mt_particle_block *block, mt_legs *legs);
void mt_advance_among_obstacles(const mt_motion *motion, const mt_air *air,
                                const mt_particle_block *block, mt_legs *legs);

#endif
