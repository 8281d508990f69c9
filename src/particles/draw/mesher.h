// Makes the quads of particles on the CPU, in the order that another renderer must draw them.
// Nothing here needs a GPU.
#ifndef MT_PARTICLES_MESHER_H
#define MT_PARTICLES_MESHER_H

#include "sight.h"

#include <mote/vertices.h>

typedef struct mt_quad {
    mote_vertex corners[4];
} mt_quad;

// Something to sort: a key in the upper half, and an index in the lower.
typedef uint64_t mt_keyed;

static inline mt_keyed mt_key(uint32_t key, uint32_t index) {
    return (uint64_t)key << 32 | index;
}

// The ribbons, or the billboards, of an emitter that the camera can see.
typedef struct mt_seen_emitter {
    const mt_emitter *emitter;
    uint32_t material;
    bool ribbons, blended;
} mt_seen_emitter;

// What orders a quad, but for its depth.
typedef struct mt_quad_origin {
    uint32_t source;
    uint32_t seniority; // greater for a later id
} mt_quad_origin;

// Every array keeps its room from call to call.
typedef struct mt_mesher {
    mt_seen_emitter *sources;
    mt_keyed *source_order; // and as many again, to sort with
    size_t source_count, source_capacity, source_order_capacity;
    mote_vertex_material *materials;
    char *paths; // the materials' copies, which outlive their effects
    size_t material_count, material_capacity, paths_capacity;
    mote_vertex_draw *draws;
    size_t draw_count, draw_capacity;
    mt_quad *quads;
    uint32_t *indices; // in the memory of `quads`
    size_t quad_count, quad_capacity;
    // Only where something is blended, and all in the memory of `order`:
    mt_quad *unsorted;
    mt_quad_origin *origins;
    mt_keyed *order, *spare;
    size_t sorted_capacity;
} mt_mesher;

// mesher.c

// `desc` has been checked.
mote_status mt_mesher_run(mt_mesher *mesher, mt_pools *pools, const mote_vertices_desc *desc,
                          mote_vertices *out);
void mt_mesher_free(mt_mesher *mesher, const mote_allocator *allocator);

// corners.c

typedef struct mt_lens {
    mt_sight sight;
    mote_vec3 right, up; // the x and y of view space, in the world
    float pixel;         // the length of one in view space, where the clip's w is 1
    bool linear_light;
} mt_lens;

// Where quads go. With `order`, each also gets its depth as a key, far first, and its origin.
typedef struct mt_quad_list {
    mt_quad *quads;
    mt_keyed *order;
    mt_quad_origin *origins;
    uint32_t count;
} mt_quad_list;

static inline bool mt_covers(const mote_look *look) {
    return look->blend == MOTE_LOOK_ALPHA || look->surface;
}

static inline bool mt_shows_image(const mt_recipe *recipe, bool ribbons) {
    return (recipe->image.path || recipe->look.image.id) && !recipe->look.surface &&
           (!ribbons || recipe->look.textured_ribbons);
}

uint64_t mt_most_quads(const mt_emitter *self, bool ribbons);

// `appear` is as for mt_show, and `source` the place of `seen` among the mesher's.
void mt_add_quads(mt_quad_list *list, const mt_lens *lens, const mt_seen_emitter *seen,
                  mt_runner *appear, uint32_t source);

// quad_order.c

// It keeps the order of equal keys. `spare` has room for as many.
void mt_sort_keyed(mt_keyed *items, mt_keyed *spare, size_t count);

// Sorts the `order` of one layer's quads by depth, and then by origin.
void mt_sort_layer(const mt_mesher *mesher, size_t first, size_t end);

// Added light comes out the same in any order, so between blended quads it is grouped by material.
void mt_group_added(const mt_mesher *mesher, size_t count);

#endif
