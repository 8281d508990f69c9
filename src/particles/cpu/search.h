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

// The size of the numbers that place a particle among the world's colliders, in its own units.
float mt_outlook_extent(const mt_outlook *outlook, mote_vec3 position);

void mt_search_begin(mt_search *search, const mt_motion *motion, mote_vec3 position,
                     mote_vec3 coast, mote_vec3 fall, float skin);
bool mt_search_next(mt_search *search, const mt_obstacles *obstacles, uint32_t *number);

// As it is for a particle at that place and time.
void mt_obstacle_at(const mt_motion *motion, uint32_t number, mote_vec3 position, float time,
                    mt_solid *solid);

#endif
