// Particles that feel each other: flocks, liquids and grains.
//
// Each emitter with such a field joins a list as it moves. At the end of the round, those that feel
// each other form a tribe, which has a table of cells to itself; and all tribes of a kind are
// sorted and solved at once. The result is a nudge to each particle, so colliders, other fields and
// programs work as they do for any emitter. The field's file has these functions, with crowd.wgsl's
// types:
//
//   emitter_NAME_enter    a particle as its neighbours see it
//   emitter_NAME_meet     what one neighbour adds to its sums
//   emitter_NAME_answer   the nudge that those sums give
//   emitter_NAME_finish   that nudge, with the walls near it
//
// A liquid first weighs its neighbours and walls, to find each one's pressure. Foam is nobody's
// neighbour: it takes its liquid's functions, but for the last.
#ifndef MT_PARTICLES_CROWD_H
#define MT_PARTICLES_CROWD_H

#include "particles/model/field_kinds.h"
#include "particles/model/pools.h"

// Solved in this order. Each is a type of field, from MOTE_FIELD_FLOCK on.
#define MT_CROWD_KINDS 3

// A member's rules for one round. Laid out as crowd.wgsl reads it.
typedef struct mt_crowd {
    mote_vec3 plane; // its unit normal, or zeros
    float dt;
    mote_vec3 gravity; // with what uniform fields add
    float pace;        // seconds: the step that its stiffness is made for
    float size;        // a liquid's spacing, a grain's diameter, or a flock's radius
    float reach;       // within which particles are neighbours
    float sight;       // within which walls count
    float weight;      // the strength of gravity; or, with little, an acceleration to measure by
    float inset;       // by which its colliders are already grown
    uint32_t flat;     // it is kept to the plane
    uint32_t passive;  // it is foam
    uint32_t key;      // a random one for this round
} mt_crowd;

typedef struct mt_member {
    const mt_emitter *emitter;
    uint32_t kind; // the type of field that solves it
    bool placed;   // in a tribe
    mt_crowd crowd;
    mt_force force;
    mt_motion motion; // its solids are these:
    mt_solid solids[MOTE_EMITTER_MAX_COLLIDERS];
} mt_member;

typedef struct mt_tribe {
    const mt_member **members; // the passive ones come last
    uint32_t count;
    uint32_t dimensions; // of its grid
    uint32_t most;       // particles that a search looks at
} mt_tribe;

typedef struct mt_crowds {
    mt_member *members;
    size_t count, capacity;
    const mt_member **order;
    mt_tribe *tribes;
    size_t order_capacity, tribe_capacity;
    void *solver;                         // the simulator's
    void (*free_solver)(mt_pools *pools); // NULL until there is one
} mt_crowds;

static inline bool mt_remembers(uint32_t type) {
    return MT_STIFF_FIELDS >> type & 1;
}

// plan.c

// Fails if there is foam with no liquid.
mote_status mt_check_foam(const mt_design *design);

// How many steps liquids and grains take for each of the nominal rate's, through the next `ahead`
// seconds. It is the same for all of an instance's families that have any, and 0 for the rest.
uint32_t mt_crowd_splits(const mt_emitter *root, double ahead);

// After a move of some length. `splits` is from the above.
mote_status mt_join_crowds(const mt_emitter *self, const mt_motion *motion, uint32_t splits);

// Solves all that have joined, unless `status` is an error, and empties the list.
mote_status mt_mingle(mt_pools *pools, mote_id pass, mote_status status);
void mt_free_crowds(mt_pools *pools);

// cpu.c and gpu.c. The tribes are of one kind.

mote_status mt_solve_crowds_on_cpu(mt_pools *pools, mote_id pass, const mt_tribe *tribes,
                                   size_t count);
mote_status mt_solve_crowds_on_gpu(mt_pools *pools, mote_id pass, const mt_tribe *tribes,
                                   size_t count);

// Raises an event for each that splashed at the end of the last round, as move.wgsl does.
void mt_mark_splashes(const mt_emitter *self);

// Compiles ahead what such an emitter needs.
mote_status mt_compile_crowds(mt_pools *pools, const mt_recipe *recipe);

// Gives a simulator its state, which starts zeroed. NULL, with an error, on failure.
void *mt_need_solver(mt_pools *pools, size_t size, void (*free_solver)(mt_pools *pools));

#endif
