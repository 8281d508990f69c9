// The colliders of a world, in its own space, and the trees of boxes that find those near a path.
//
// One tree holds those that stand still. A collider that is changed leaves it for a second, small
// one of loose colliders, which is made again for each step in which any of them moves.
#ifndef MT_PARTICLES_OBSTACLES_H
#define MT_PARTICLES_OBSTACLES_H

#include "pools.h"

// The bounds of planes and containers.
#define MT_EVERYWHERE 1e15f

#define MT_NO_SOLID UINT32_MAX

typedef struct mt_box {
    mote_vec3 low, high;
} mt_box;

// Nodes are listed depth first, so a walk needs no stack. Laid out as obstacles.wgsl reads it.
typedef struct mt_node {
    mote_vec3 low;
    uint32_t after; // the first node that is not below it
    mote_vec3 high;
    uint32_t solid; // of a leaf that is in use
} mt_node;

// A grid over the still tree, so that a short walk need not start at its root. Each cell lists
// the subtrees that hold all that is in it, or within half a cell of it; MT_NO_SOLID ends a list.
#define MT_SHORTCUTS 8

typedef struct mt_grid {
    mote_vec3 corner;
    float density; // cells a unit
    uint32_t cells[3];
    uint32_t still_nodes;
    uint32_t nodes;                  // with the loose tree's, which follow
    uint32_t cells_line, solid_line; // on the GPU
    uint32_t unused;
} mt_grid;

// The few colliders that can send particles furthest, and the most that any other can.
#define MT_MOST_PUSHERS 16

typedef struct mt_pushers {
    mt_box boxes[MT_MOST_PUSHERS];
    float amounts[MT_MOST_PUSHERS], rest;
    uint32_t count;
} mt_pushers;

#define MT_MOST_BOUNDLESS 64 // planes and containers

typedef struct mt_leaf {
    mt_box box;
    uint32_t solid;
} mt_leaf;

typedef struct mt_loose {
    mote_collider from;
    uint32_t index, leaf; // the node that it has left
    bool changed;         // since the last step
} mt_loose;

// Reached through the colliders, so that a program that sets none links none of it.
typedef struct mt_obstacle_calls {
    void (*plan)(struct mt_obstacles *self);   // before a step
    void (*arrive)(struct mt_obstacles *self); // after one in which time passed
    // Adds them to a motion.
    void (*face)(const mt_emitter *emitter, const mt_piece *piece, mt_motion *motion);
    // How far past its bounds they can send an instance's particles, by what they do in this step.
    float (*push)(const mt_instance *instance, double dt);
    const struct mt_searcher *searcher;
} mt_obstacle_calls;

extern const struct mt_searcher mt_cpu_searcher;

typedef struct mt_obstacles {
    const mt_obstacle_calls *calls;
    uint32_t count;
    mote_collider *colliders; // as they were last set
    uint32_t *homes;          // for each, its leaf; or past the still nodes, its place in `loose`
    mt_grid grid;
    uint32_t (*cells)[MT_SHORTCUTS];
    // Their changes are for a whole step. Those of the loose colliders follow the `count`.
    mt_solid *solids;
    mt_node *nodes;
    mt_loose *loose;
    mt_leaf *leaves; // room to make the loose tree in
    uint32_t loose_count, loose_room;
    uint32_t changes; // colliders, since the last step
    bool unplanned;   // the loose tree is out of date
    bool kills;
    float grain;
    uint64_t edition, loose_edition; // each goes up when that tree is made

    mt_pushers lifts, loose_lifts, flings;
    uint32_t boundless[MT_MOST_BOUNDLESS], boundless_count;
} mt_obstacles;

static inline bool mt_boxes_meet(mote_vec3 low, mote_vec3 high, const mt_box *box) {
    return low.x <= box->high.x && low.y <= box->high.y && low.z <= box->high.z &&
           high.x >= box->low.x && high.y >= box->low.y && high.z >= box->low.z;
}

static inline size_t mt_cell_count(const mt_grid *grid) {
    return (size_t)grid->cells[0] * grid->cells[1] * grid->cells[2];
}

// solid.c

// False if the change is a jump.
bool mt_can_sweep(const mote_collider *from, const mote_collider *to);

// The collider when it is `part` of the way.
mote_collider mt_collider_toward(const mote_collider *from, const mote_collider *to, double part);

mt_solid mt_solid_of(const mote_collider *start, const mote_collider *end, double dt,
                     float particle_radius);

// obstacles.c

mote_status mt_obstacles_set(mt_pools *pools, const mote_collider *colliders, size_t count);
mote_status mt_obstacles_change(mt_pools *pools, size_t index, const mote_collider *given,
                                bool teleport);
void mt_obstacles_free(mt_pools *pools);

// obstacle_tree.c

// Of all that it covers in the step.
mt_box mt_box_of(const mt_solid *solid);

// Writes the nodes from `first` on, fewer than two for each leaf, and gives their end. It reorders
// the leaves. Planes and containers come last, so that they have the last word.
uint32_t mt_tree_make(mt_node *nodes, uint32_t first, mt_leaf *leaves, uint32_t count);

// How many leaves hold a point, counting no further than `most`.
uint32_t mt_tree_depth_at(const mt_node *nodes, uint32_t end, mote_vec3 point, uint32_t most);

// Chooses a grid for the leaves that a tree was made of, and then fills its cells.
void mt_grid_plan(mt_grid *grid, mt_leaf *leaves, uint32_t count, float grain);
void mt_grid_fill(const mt_grid *grid, const mt_node *nodes, uint32_t (*cells)[MT_SHORTCUTS]);

#endif
