// Turns shapes into instances.
#include "sprites/batch.h"

#include <string.h>

// For numbers from 0 to 1. The smallest become the least normal f16, which no GPU flushes to 0.
static uint16_t to_half(float number) {
    const float normal = number > 0x1p-14f ? number : 0x1p-14f;
    uint32_t bits;
    memcpy(&bits, &normal, sizeof bits);
    return number > 0 ? (uint16_t)((bits - 0x38000000U + 0x1000U) >> 13) : 0;
}

void mt_pack_shape(mote_vec2 half, float radius, float outline, mt_instance *instance) {
    const float shortest = fminf(half.x, half.y);
    const float longest = fmaxf(half.x, half.y);
    instance->placed.style = MT_KIND_SHAPE;
    instance->detail[0] = to_half(half.x / longest);
    instance->detail[1] = to_half(half.y / longest);
    instance->detail[2] = to_half(fminf(radius, shortest) / longest);
    instance->detail[3] = outline < shortest ? to_half(outline / longest) : 0;
}

mote_status mt_shape_outline(const mote_shape *shape, mt_affine *map) {
    const mote_vec2 size = {fabsf(shape->size.x), fabsf(shape->size.y)};
    *map = mt_affine_chain(mt_affine_of(shape->position, shape->rotation, size),
                           mt_affine_onto((mote_rect){-0.5f, -0.5f, 1, 1}));
    if (!mt_affine_is_finite(*map) || !(shape->corner_radius >= 0 && shape->outline >= 0)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "A shape is %g x %g at %g, %g, with rotation %g, corner radius %g and "
                         "outline %g; expected finite numbers, and the last two 0 or more.",
                         shape->size.x, shape->size.y, shape->position.x, shape->position.y,
                         shape->rotation, shape->corner_radius, shape->outline);
    }
    return MOTE_OK;
}

mote_status mt_add_shape(mt_batch *batch, const mt_context *context, const mote_shape *shape) {
    mt_affine map;
    MOTE_TRY(mt_shape_outline(shape, &map));
    const mote_vec2 half = {fabsf(shape->size.x) / 2, fabsf(shape->size.y) / 2};
    if (half.x == 0 || half.y == 0) {
        return MOTE_OK;
    }
    const mt_style style = {context->layer + shape->layer, shape->blend, true};
    mt_instance *instance = mt_batch_append(batch, &style, 1);
    if (!instance) {
        return mote_error_status();
    }
    instance->placed = (mt_placed){.map = mt_affine_chain(context->map, map)};
    mt_pack_tint(shape->color, context->opacity, instance->placed.tint);
    mt_pack_shape(half, shape->corner_radius, shape->outline, instance);
    return MOTE_OK;
}

mote_status mote_batch_add_shape(mote_batch batch, const mote_shape *shape) {
    mt_batch *state = mt_batch_state(batch);
    mote_shape whole = {0};
    if (!state || mote_desc_read(&whole, sizeof whole, shape, "mote_shape") != MOTE_OK) {
        return mote_object_remember(batch.id, mote_error_status());
    }
    return mote_object_remember(batch.id, mt_add_shape(state, MT_NO_CONTEXT, &whole));
}
