// Moves, collides and ages particles, for one vector width. move.wgsl does the same.
#ifndef MT_EMITTER_KERNEL_MOVE_H
#define MT_EMITTER_KERNEL_MOVE_H

#include "forces.h"
#include "lanes.h"

typedef struct surface {
    floats distance; // negative inside the shape
    vectors normal;
} surface;

INLINE floats with_sign_of(floats sign, floats value) {
    return choose(sign < 0, -value, value);
}

INLINE surface box_surface(vectors r, mote_vec3 half) {
    const vectors past = past_faces(r, half);
    const vectors out = positive_part(past);
    const floats outside = root(dot(out, out));
    const floats nearest = larger(past.x, larger(past.y, past.z));
    const ints x = past.x == nearest, y = ~x & (past.y == nearest), z = ~x & ~y;
    const vectors face = {only(x, all(1)), only(y, all(1)), only(z, all(1))};
    const vectors n = choose3(outside > 0, times(out, 1 / outside), face);
    return (surface){choose(outside > 0, outside, nearest),
                     {with_sign_of(r.x, n.x), with_sign_of(r.y, n.y), with_sign_of(r.z, n.z)}};
}

INLINE surface surface_of(const mt_solid *solid, vectors position) {
    const vectors r = minus(position, all3(solid->center));
    if (solid->shape == MOTE_COLLIDER_PLANE) {
        return (surface){dot(r, all3(solid->vector)), all3(solid->vector)};
    }
    if (solid->shape == MOTE_COLLIDER_BOX) {
        return box_surface(r, solid->vector);
    }
    const floats length = root(dot(r, r));
    return (surface){length - solid->radius,
                     choose3(length > 0, times(r, 1 / length), all3((mote_vec3){0, 1, 0}))};
}

typedef struct movers {
    vectors position, velocity;
    ints moved, hit, killed;
} movers;

INLINE void collide(const mt_solid *solid, float impact_speed, movers *m) {
    const surface nearest = surface_of(solid, m->position);
    const ints touching = m->moved & (nearest.distance * solid->side < 0);
    if (!lane_bits(touching)) {
        return;
    }
    const vectors normal = times(nearest.normal, all(solid->side));
    const floats away = dot(m->velocity, normal);
    const vectors along = minus(m->velocity, times(normal, away));
    const vectors rebound =
        minus(times(along, all(solid->slide)), times(normal, away * solid->bounce));
    m->position =
        choose3(touching, minus(m->position, times(nearest.normal, nearest.distance)), m->position);
    m->velocity = choose3(touching & (away < 0), rebound, m->velocity);
    m->hit |= solid->kill ? touching : touching & (away < -impact_speed);
    if (solid->kill) {
        m->killed |= touching;
    }
}

// Drag would otherwise decay a velocity into denormal numbers, which are many times slower.
INLINE floats settled(floats speed) {
    return only(~(magnitude(speed) < 1e-18f), speed);
}

// For the next block: eight streams are more than a processor follows well by itself.
INLINE void prefetch(const mt_particle_block *block, size_t i) {
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        __builtin_prefetch(block->position[axis] + i);
        __builtin_prefetch(block->velocity[axis] + i);
    }
    __builtin_prefetch(block->age + i);
    __builtin_prefetch(block->life + i);
}

static TARGET void move(const mt_motion *restrict motion, const mt_particle_block *given) {
    const mt_particle_block block = *given;
    const float dt = motion->dt;
    const uint32_t solid_count = motion->solid_count;
    for (size_t first = 0; first < block.count; first += 32) {
        mt_marks marks = {0};
        for (size_t i = first; i < first + 32 && i < block.count; i += LANES) {
            if (i % 16 == 0) {
                prefetch(&block, i + MT_BLOCK);
            }
            // A negative age is the part of the step that passes before the birth.
            const floats age = load(block.age + i);
            const floats span = dt + only(age < 0, age);
            const vectors p = load3((const float *const *)block.position, i);
            vectors v = load3((const float *const *)block.velocity, i);
            const vector_sums a = load_sums(block.acceleration, i);
            v = plus(v, times((vectors){narrow(a.x), narrow(a.y), narrow(a.z)}, span));
            movers m = {.velocity = {settled(v.x), settled(v.y), settled(v.z)}, .moved = span > 0};
            m.position = plus(p, times(m.velocity, span));
            for (uint32_t k = 0; k < solid_count; k++) {
                collide(&motion->solids[k], motion->impact_speed, &m);
            }
            store3(block.position, i, m.position);
            store3(block.velocity, i, m.velocity);
            store(block.age + i, age + dt);

            const uint32_t finite =
                lane_bits(magnitude(m.position.x + m.position.y + m.position.z) < 1e30f);
            const uint32_t over = lane_bits(m.killed | (age + dt >= load(block.life + i)));
            marks.died |= (finite & over) << (i - first);
            marks.hit |= (finite & lane_bits(m.hit)) << (i - first);
            marks.alive |= (finite & ~over) << (i - first);
        }
        const size_t left = block.count - first;
        const uint32_t used = left < 32 ? (1U << left) - 1 : UINT32_MAX;
        block.marks[first / 32] =
            (mt_marks){marks.died & used, marks.hit & used, marks.alive & used};
    }
}

#endif
