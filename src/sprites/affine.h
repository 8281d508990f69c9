// Maps of the plane.
#ifndef MT_SPRITES_AFFINE_H
#define MT_SPRITES_AFFINE_H

#include <mote/maths.h>

#include <math.h>

// Takes x, y to origin + x across + y down.
typedef struct mt_affine {
    mote_vec2 across, down, origin;
} mt_affine;

#define MT_IDENTITY ((mt_affine){{1, 0}, {0, 1}, {0, 0}})

// The cosine and sine to a float's precision, with the same bits everywhere and no calls.
static inline mote_vec2 mt_direction(float radians) {
    const double rounder = 0x1.8p52; // adding it leaves no fraction
    const double turns = radians * (0.5 / MOTE_PI);
    const double half = (turns - ((turns + rounder) - rounder)) * MOTE_PI;
    const double q = half * half;
    const double sine =
        half *
        (1 + q * (-1.0 / 6 +
                  q * (1.0 / 120 +
                       q * (-1.0 / 5040 +
                            q * (1.0 / 362880 + q * (-1.0 / 39916800 + q * (1.0 / 6227020800)))))));
    const double cosine =
        1 + q * (-1.0 / 2 + q * (1.0 / 24 + q * (-1.0 / 720 +
                                                 q * (1.0 / 40320 + q * (-1.0 / 3628800 +
                                                                         q * (1.0 / 479001600))))));
    return (mote_vec2){(float)(1 - 2 * sine * sine), (float)(2 * sine * cosine)};
}

// Scales, then turns, then moves.
static inline mt_affine mt_affine_of(mote_vec2 position, float rotation, mote_vec2 scale) {
    const mote_vec2 turn = rotation == 0 ? (mote_vec2){1, 0} : mt_direction(rotation);
    return (mt_affine){
        {turn.x * scale.x, turn.y * scale.x}, {-turn.y * scale.y, turn.x * scale.y}, position};
}

// From the unit square to a rectangle.
static inline mt_affine mt_affine_onto(mote_rect rect) {
    return (mt_affine){{rect.width, 0}, {0, rect.height}, {rect.x, rect.y}};
}

static inline mote_vec2 mt_affine_vector(mt_affine map, mote_vec2 vector) {
    return (mote_vec2){map.across.x * vector.x + map.down.x * vector.y,
                       map.across.y * vector.x + map.down.y * vector.y};
}

static inline mote_vec2 mt_affine_point(mt_affine map, mote_vec2 point) {
    const mote_vec2 offset = mt_affine_vector(map, point);
    return (mote_vec2){map.origin.x + offset.x, map.origin.y + offset.y};
}

// `inner` first, then `outer`.
static inline mt_affine mt_affine_chain(mt_affine outer, mt_affine inner) {
    return (mt_affine){mt_affine_vector(outer, inner.across), mt_affine_vector(outer, inner.down),
                       mt_affine_point(outer, inner.origin)};
}

// The point that `map` takes to `point`; not finite if it flattens the plane.
static inline mote_vec2 mt_affine_undo(mt_affine map, mote_vec2 point) {
    const float area = map.across.x * map.down.y - map.across.y * map.down.x;
    const mote_vec2 offset = {point.x - map.origin.x, point.y - map.origin.y};
    return (mote_vec2){(offset.x * map.down.y - offset.y * map.down.x) / area,
                       (offset.y * map.across.x - offset.x * map.across.y) / area};
}

static inline bool mt_affine_is_finite(mt_affine map) {
    return isfinite(map.across.x + map.across.y + map.down.x + map.down.y + map.origin.x +
                    map.origin.y);
}

#endif
