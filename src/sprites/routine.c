// Adding a quad that is like those before it, which a program may do a million times a frame.
#include "base/handles.h"
#include "sprites/quad.h"

// These read a float at a time: the caller has just written them, and a read that spans two writes
// stalls the processor.
static inline bool has_bits_of(const float *value, float expected) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): -0 only takes the longer way
    return memcmp(value, &expected, sizeof expected) == 0;
}

static inline bool is_only_moved(const mote_quad *quad) {
    return has_bits_of(&quad->rotation, 0) && has_bits_of(&quad->scale.x, 1) &&
           has_bits_of(&quad->scale.y, 1);
}

static inline bool is_white(const mote_color *color) {
    return has_bits_of(&color->r, 1) && has_bits_of(&color->g, 1) && has_bits_of(&color->b, 1) &&
           has_bits_of(&color->a, 1);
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
    mt_batch *state = mt_object_find(batch.id, &mt_batch_kind);
    const bool added = state && quad && mt_quad_is_plain(quad) && add_routine(state, quad);
    return added ? MOTE_OK : mt_add_given_quad(batch, quad);
}
