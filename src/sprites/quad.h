// What the two ways of adding a quad share: quad.c takes any, and routine.c the usual one, quickly.
#ifndef MT_SPRITES_QUAD_H
#define MT_SPRITES_QUAD_H

#include "sprites/batch.h"

#include <string.h>

// As mote_batch_add_quad, with all its checks.
mote_status mt_add_given_quad(mote_batch handle, const mote_quad *given);

// It needs no reading or packing.
static inline bool mt_quad_is_plain(const mote_quad *quad) {
    return quad->struct_size == sizeof *quad && !quad->shader.id && quad->data_count == 0;
}

// By their bits, which takes one comparison for two floats.
static inline bool mt_same_pair_bits(const void *a, const void *b) {
    return memcmp(a, b, sizeof(mote_vec2)) == 0;
}

static inline bool mt_stamp_fits(const mt_batch *batch, const mt_stamp *stamp,
                                 const mote_quad *quad, mote_sprite sprite) {
    const char *had = (const char *)&stamp->region, *wanted = (const char *)&quad->region;
    return stamp->sprite == sprite.id && stamp->filling == batch->filling &&
           mt_same_pair_bits(&stamp->anchor, &quad->anchor) &&
           mt_same_pair_bits(&stamp->size, &quad->size) && mt_same_pair_bits(had, wanted) &&
           mt_same_pair_bits(had + offsetof(mote_rect, width),
                             wanted + offsetof(mote_rect, width)) &&
           stamp->flip_x == quad->flip_x && stamp->flip_y == quad->flip_y;
}

// Scales, turns and moves a map whose axes have one component each.
static inline mt_affine mt_pose(const mt_affine *map, mote_vec2 scale, mote_vec2 turn,
                                mote_vec2 position) {
    const float width = scale.x * map->across.x;
    const float height = scale.y * map->down.y;
    const mote_vec2 corner = {scale.x * map->origin.x, scale.y * map->origin.y};
    return (mt_affine){{turn.x * width, turn.y * width},
                       {-turn.y * height, turn.x * height},
                       {position.x + (turn.x * corner.x - turn.y * corner.y),
                        position.y + (turn.y * corner.x + turn.x * corner.y)}};
}

static inline mote_vec2 mt_quad_turn(const mote_quad *quad) {
    return quad->rotation == 0 ? (mote_vec2){1, 0} : mt_direction(quad->rotation);
}

static inline void mt_copy_instance(void *out, const mt_placed *from, size_t stride) {
#ifdef __GNUC__
    // A large batch is not in the cache, and waiting for each line to be written costs the most.
    __builtin_prefetch((const void *)((uintptr_t)out + 2048), 1);
#endif
    if (stride == sizeof(mt_instance)) {
        memcpy(out, from, sizeof(mt_instance)); // a known size needs no call
    } else {
        memcpy(out, from, stride);
    }
}

#endif
