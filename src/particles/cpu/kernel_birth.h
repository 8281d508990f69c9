// Places and aims newborn particles, for one vector width. birth.wgsl has the same formulas.
#ifndef MT_EMITTER_KERNEL_BIRTH_H
#define MT_EMITTER_KERNEL_BIRTH_H

#include "lanes.h"
#include "particles/model/births.h"

INLINE floats draw(uints key, uint32_t purpose) {
    const uints bits = mix_bits(key + purpose * MT_DRAW_STRIDE);
    return __builtin_convertvector((ints)(bits >> 8), floats) * 0x1p-24f;
}

INLINE floats draw_between(mote_interval range, uints key, uint32_t purpose) {
    return range.min + (range.max - range.min) * draw(key, purpose);
}

// A point on the unit circle about y, from the Taylor series of half its angle: within 1e-6.
INLINE vectors circle(floats part) {
    const floats x = (part - 0.5f) * (float)MOTE_PI;
    floats sine = all(1), cosine = all(1);
#pragma GCC unroll 6
    for (int k = 11; k >= 1; k -= 2) {
        sine = 1 - sine * (x * x * (1.0f / (float)((k + 1) * (k + 2))));
        cosine = 1 - cosine * (x * x * (1.0f / (float)(k * (k + 1))));
    }
    sine *= x;
    return (vectors){cosine * cosine - sine * sine, all(0), 2 * sine * cosine};
}

// A direction that is even over the cap of that height about `axis`. The basis is from Duff and
// others, "Building an Orthonormal Basis, Revisited" (2017).
INLINE vectors within_cap(vectors axis, float cap, floats tilt, floats turn) {
    const floats drop = cap * tilt;
    const vectors around = times(circle(turn), root(drop * (2 - drop)));
    const floats side = signs(axis.z);
    const floats a = -1 / (side + axis.z), b = axis.x * axis.y * a;
    const vectors first = {1 + side * axis.x * axis.x * a, side * b, -side * axis.x};
    const vectors second = {b, side + axis.y * axis.y * a, -axis.y};
    return plus(times(axis, 1 - drop), plus(times(first, around.x), times(second, around.z)));
}

// The same in the xy plane, within that part of a half turn.
INLINE vectors within_fan(vectors axis, float part, floats tilt) {
    const vectors by = circle(0.5f + (tilt - 0.5f) * part);
    return (vectors){axis.x * by.x - axis.y * by.z, axis.x * by.z + axis.y * by.x, all(0)};
}

INLINE vectors place_in_plane(const mt_births *births, const floats u[5]) {
    if (births->shape == MOTE_EMIT_CONE) {
        const floats across = births->hollow ? signs(u[0] - 0.5f) : 2 * u[0] - 1;
        return times((vectors){across * births->radius, all(births->height), all(0)},
                     births->hollow ? u[1] : root(u[1]));
    }
    const vectors way = circle(u[0]);
    return times((vectors){way.x, way.z, all(0)},
                 births->radius * (births->hollow ? all(1) : root(u[1])));
}

INLINE vectors place_in_box(const mt_births *births, const floats u[5]) {
    const mote_vec3 size = births->extent;
    vectors place = {u[0] - 0.5f, u[1] - 0.5f, u[2] - 0.5f};
    if (births->hollow) {
        const float depth = births->planar ? 1 : size.z;
        const float x_area = fabsf(size.y * depth), y_area = fabsf(size.x * depth);
        const floats pick =
            u[3] * (x_area + y_area + (births->planar ? 0 : fabsf(size.x * size.y)));
        const floats face = choose(u[4] < 0.5f, all(-0.5f), all(0.5f));
        const ints x = pick < x_area, x_or_y = pick < x_area + y_area;
        place = (vectors){choose(x, face, place.x), choose(x_or_y & ~x, face, place.y),
                          choose(x_or_y, place.z, face)};
    }
    return (vectors){place.x * size.x, place.y * size.y, place.z * size.z};
}

INLINE vectors place_in_shape(const mt_births *births, uints key) {
    if (births->shape == MOTE_EMIT_POINT) {
        return (vectors){0};
    }
    floats u[5];
    for (uint32_t i = 0; i < 5; i++) {
        u[i] = draw(key, MT_DRAW_PLACE + i);
    }
    if (births->shape == MOTE_EMIT_LINE) {
        return times(all3(births->extent), u[0] - 0.5f);
    }
    if (births->shape == MOTE_EMIT_BOX) {
        return place_in_box(births, u);
    }
    if (births->planar) {
        return place_in_plane(births, u);
    }
    // The largest of three is distributed as a cube root is, and is exact everywhere.
    const floats deep = larger(u[2], larger(u[3], u[4]));
    if (births->shape == MOTE_EMIT_SPHERE) {
        return times(within_cap(all3((mote_vec3){0, 0, 1}), 2, u[0], u[1]),
                     births->radius * (births->hollow ? all(1) : deep));
    }
    vectors disc = times(circle(u[0]), births->radius * (births->hollow ? all(1) : root(u[1])));
    if (births->shape == MOTE_EMIT_DISC) {
        return disc;
    }
    disc.y = all(births->height);
    return times(disc, births->hollow ? root(u[1]) : deep);
}

INLINE vectors turned(const mote_transform *frame, vectors v) {
    return plus(plus(times(all3(frame->x), v.x), times(all3(frame->y), v.y)),
                times(all3(frame->z), v.z));
}

// Gives the places of the particles from `first` on, and what is outward there. It tints them too.
static TARGET vectors place_in_source(const mt_births *births, uint32_t emitter_key,
                                      const mt_particle_block *block, size_t first, vectors *away) {
    vectors place = *away = (vectors){0};
    for (size_t lane = 0; lane < LANES && first + lane < block->count; lane++) {
        uint32_t id, color;
        memcpy(&id, block->id + first + lane, 4);
        memcpy(&color, block->color + first + lane, 4);
        const mt_source_sample point =
            mt_source_point(births->source->source, id, emitter_key, births->extent);
        const mote_vec3 aim = vec3_largest(point.aim) > 0 ? point.aim : point.position;
        place.x[lane] = point.position.x, away->x[lane] = aim.x;
        place.y[lane] = point.position.y, away->y[lane] = aim.y;
        if (!births->planar) {
            place.z[lane] = point.position.z, away->z[lane] = aim.z;
        }
        color = color_pack(color_multiply(color_unpack(color), point.color));
        memcpy(block->color + first + lane, &color, 4);
    }
    return place;
}

static TARGET void launch(const mt_births *births, uint32_t emitter_key,
                          const mt_particle_block *block) {
    for (size_t i = 0; i < block->count; i += LANES) {
        uints id;
        memcpy(&id, block->id + i, sizeof id);
        const uints key = mix_bits(mix_bits(id) + emitter_key);
        vectors place, away;
        if (births->source) {
            place = place_in_source(births, emitter_key, block, i, &away);
        } else {
            away = place = place_in_shape(births, key);
        }
        vectors axis = all3(births->direction);
        if (births->outward) {
            const floats squared = dot(away, away);
            axis = choose3(squared > 1e-30f, times(away, 1 / root(squared)), axis);
        }
        const floats tilt = draw(key, MT_DRAW_TILT);
        const vectors aim = births->planar
                                ? within_fan(axis, births->cap, tilt)
                                : within_cap(axis, births->cap, tilt, draw(key, MT_DRAW_TURN));
        const vectors velocity = times(aim, draw_between(births->speed, key, MT_DRAW_SPEED));
        const vectors position = plus(turned(&births->frame, place), all3(births->frame.position));
        store3(block->position, i, plus(position, load3(block->position, i)));
        store3(block->velocity, i,
               plus(turned(&births->frame, velocity), load3(block->velocity, i)));
        store(block->life + i, larger(draw_between(births->life, key, MT_DRAW_LIFE), all(1e-20f)));
    }
}

#endif
