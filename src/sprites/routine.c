// Adding a quad that is like those before it, which a program may do a million times a frame.
#include "sprites/quad.h"

// These read a float at a time: the caller has just written them, and a read that spans two writes
// stalls the processor.
static inline uint32_t bits_unlike(float value, float expected) {
    uint32_t bits[2];
    memcpy(&bits[0], &value, sizeof value);
    memcpy(&bits[1], &expected, sizeof expected);
    return bits[0] ^ bits[1];
}

static inline bool is_only_moved(const mote_quad *quad) {
    return !(bits_unlike(quad->rotation, 0) | bits_unlike(quad->scale.x, 1) |
             bits_unlike(quad->scale.y, 1));
}

static inline bool is_white(const mote_color *color) {
    return !(bits_unlike(color->r, 1) | bits_unlike(color->g, 1) | bits_unlike(color->b, 1) |
             bits_unlike(color->a, 1));
}

// The usual quad, with no calls: it has a stamp already, and goes on with the last run. Any other,
// and any mistake, gives false and adds nothing.
static inline bool add_routine(mt_batch *batch, const mote_quad *quad) {
    const mt_stamp *stamp = &batch->stamps[quad->sprite.id % MT_STAMP_COUNT];
    if (!mt_stamp_fits(batch, stamp, quad, quad->sprite) ||
        !mt_batch_has_room(batch, quad->layer, quad->blend)) {
        return false;
    }
    const mt_placed *start = &stamp->instance.placed;
    mt_placed *out = &batch->routine.next->placed;
    mt_copy_instance(out, start, sizeof(mt_instance));
    if (is_only_moved(quad)) {
        const mote_vec2 origin = {quad->position.x + start->map.origin.x,
                                  quad->position.y + start->map.origin.y};
        if (!isfinite(origin.x + origin.y)) {
            return false;
        }
        out->map.origin = origin;
    } else {
        const mt_affine map = mt_pose(&start->map, quad->scale, mt_quad_turn(quad), quad->position);
        if (!mt_affine_is_finite(map)) {
            return false;
        }
        out->map = map;
    }
    if (!is_white(&quad->tint)) {
        mt_pack_tint(quad->tint, 1, out->tint);
    }
    mt_batch_take_room(batch);
    return true;
}

mote_status mote_batch_add_quad(mote_batch batch, const mote_quad *quad) {
    mt_batch *state = mt_batch_state(batch);
    if (!state) {
        return mote_object_remember(batch.id, mote_error_status());
    }
    return quad && mt_quad_is_plain(quad) && add_routine(state, quad)
               ? MOTE_OK
               : mt_add_given_quad(state, quad);
}
