// Moves and ages particles, for one vector width. move.wgsl does the same.
#ifndef MT_EMITTER_KERNEL_MOVE_H
#define MT_EMITTER_KERNEL_MOVE_H

#include "kernel_legs.h"

// For the next block: eight streams are more than a processor follows well by itself.
INLINE void prefetch(const mt_particle_block *block, size_t i) {
    if (i % 16 == 0) {
#pragma GCC unroll 8
        for (int column = 0; column < 8; column++) {
            __builtin_prefetch(
                (void *)((uintptr_t)(block->columns[column] + i) +
                         sizeof(float) * MT_BLOCK)); // NOLINT: it may lie past the end
        }
    }
}

static TARGET void aim(float dt, const mt_particle_block *given, mt_legs *restrict legs) {
    const mt_particle_block block = *given;
    for (size_t i = 0; i < block.count; i += LANES) {
        const floats end = end_of(&block, i, dt);
        floats span, left;
        if (legs->first) {
            // A negative age is the part of the step that passes before the birth.
            const floats age = load(block.age + i);
            span = left = larger(end + only(age < 0, age), all(0));
            store(legs->span + i, span);
        } else {
            span = load(legs->span + i);
            left = load(legs->left + i);
        }
        store(legs->time + i, end - left + span * 0.5f);
        store_columns(legs->middle, i,
                      plus_times(load3(block.position, i), load3(block.velocity, i), span * 0.5f));
    }
    for (size_t i = block.count; i % LANES != 0; i++) {
        legs->span[i] = legs->left[i] = 0;
    }
}

INLINE floats damping_of(const mt_air *air, const mt_legs *legs, size_t i) {
    return air->only_damping ? all(air->damping) : load(legs->damping + i);
}

INLINE floats longest_of(const mt_air *air, const mt_legs *legs, size_t i) {
    return air->custom ? load(legs->longest + i) : all(EMITTER_NEVER);
}

INLINE bool is_flagged(const uint32_t *bits, size_t i) {
    return bits[i / 32] >> i % 32 & 1;
}

// Inlined twice: with no collider, everything stays in registers.
INLINE void advance_among(const mt_motion *motion, const mt_air *air,
                          const mt_particle_block *block, mt_legs *restrict legs, bool solid) {
    const bool attracted = mt_motion_attracts(motion);
    const floats dt = all(motion->dt);
    const EmitterFlight usual = emitter_flight(all(air->damping), dt);
    for (size_t i = 0; i < block->count; i += LANES) {
        leg way = {load3(block->position, i),
                   load3(block->velocity, i),
                   push_of(legs, i),
                   .span = load(legs->span + i),
                   .damping = damping_of(air, legs, i),
                   .longest = longest_of(air, legs, i)};
        const bool is_usual = air->only_damping && !lane_bits(way.span != dt);
        way.flight = is_usual ? usual : emitter_flight(way.damping, way.span);
        way.shift = emitter_shift_in(way.flight, way.velocity, way.push);
        take_with_care(motion, block, legs, i, &way, attracted, solid);
    }
}

static TARGET void advance(const mt_motion *motion, const mt_air *air,
                           const mt_particle_block *block, mt_legs *restrict legs) {
    memset(legs->unfinished, 0, sizeof legs->unfinished);
    if (motion->collides) {
        advance_among(motion, air, block, legs, true);
    } else {
        advance_among(motion, air, block, legs, false);
    }
}

// Adding dt to a large age would round the same way every time. So an age goes up by the whole
// units of its own precision that the clock has passed.
INLINE floats older(const mt_motion *motion, floats age) {
    const ints large = age >= 1;
    if (motion->dt >= 16 || !lane_bits(large)) {
        return age + motion->dt;
    }
    const floats power = (floats)((ints)smaller(magnitude(age), all(0x1p27f)) & 0x7f800000);
    const uints whole = (uints) - __builtin_convertvector(power * (MT_TICKS * 0x1p-23f), ints);
    const ints ticks = (ints)((whole & motion->ticks[1]) - (whole & motion->ticks[0]));
    return age +
           choose(large, __builtin_convertvector(ticks, floats) * (1 / MT_TICKS), all(motion->dt));
}

INLINE void mark(mt_marks *marks, size_t i, vectors position, ints over, ints hit) {
    const uint32_t finite = lane_bits(magnitude(position.x + position.y + position.z) < 1e30f);
    const uint32_t ended = lane_bits(over);
    marks->died |= (finite & ended) << i % 32;
    marks->hit |= (finite & lane_bits(hit)) << i % 32;
    marks->alive |= (finite & ~ended) << i % 32;
}

static TARGET void glide(const mt_motion *restrict motion, const mt_air *given_air,
                         const mt_particle_block *given, mt_legs *restrict legs) {
    const mt_particle_block block = *given;
    const mt_air air = *given_air;
    const floats dt = all(motion->dt);
    const EmitterFlight usual = emitter_flight(all(air.damping), dt);
    for (size_t first = 0; first < block.count; first += 32) {
        mt_marks marks = {0};
        uint32_t careful = 0, unfinished = 0;
        for (size_t i = first; i < first + 32 && i < block.count; i += LANES) {
            prefetch(&block, i);
            const floats span = load(legs->span + i);
            floats room = load(legs->room + i);
            if (motion->around.has_edges) {
                room = smaller(distance_to_edges(motion, load3(block.position, i)), room);
            }
            if (motion->around.solid_count) {
                room = smaller(distance_to_colliders(motion, load3(block.position, i)), room);
            }
            EmitterFlight f = usual;
            if (!air.only_damping || lane_bits(span != dt)) {
                f = emitter_flight(damping_of(&air, legs, i), span);
                room = only((span > 0) & (span <= longest_of(&air, legs, i)), room);
            }
            const vectors from = load3(block.position, i), v = load3(block.velocity, i);
            const vectors push = push_of(legs, i), shift = emitter_shift_in(f, v, push);
            const vectors position = plus(from, shift);
            const ints easy = larger(dot(shift, shift), dot(v, v) * (span * span)) < room * room;
            if (lane_bits(easy) != ALL_LANES) {
                store3(block.position, i, choose3(easy, position, from));
                store3(block.velocity, i, choose3(easy, emitter_velocity_after(f, v, push), v));
                if (motion->collides) {
                    store(block.spun + i, load(block.spun + i) + only(easy, span));
                }
                store(legs->left + i, span);
                unfinished |= lane_bits(~easy & (span > 0)) << i % 32;
                careful |= ALL_LANES << i % 32;
                continue;
            }
            const floats age = older(motion, load(block.age + i));
            store3(block.position, i, position);
            store3(block.velocity, i, emitter_velocity_after(f, v, push));
            store(block.age + i, age);
            const ints over = age >= load(block.life + i);
            if (motion->collides) {
                store(block.spun + i, choose(over, all(1), load(block.spun + i) + span));
            }
            mark(&marks, i, position, over, (ints){0});
        }
        block.marks[first / 32] = marks;
        legs->careful[first / 32] = careful;
        legs->unfinished[first / 32] = unfinished;
    }
}

static TARGET void finish(const mt_motion *motion, const mt_particle_block *block,
                          const uint32_t *careful) {
    for (size_t i = 0; i < block->count; i += LANES) {
        if (!is_flagged(careful, i)) {
            continue;
        }
        const floats age = older(motion, load(block->age + i)), life = load(block->life + i);
        const floats hit = block->hit ? load(block->hit + i) : all(0);
        const ints killed = hit == (float)MT_KILLED, over = killed | (age >= life);
        store(block->age + i, age);
        if (block->hit) {
            const floats lived =
                choose(killed, larger(load(block->bounced + i), all(1e-20f)), life);
            store(block->life + i, lived);
            store(block->spun + i, choose(over, lived / life, load(block->spun + i)));
        }
        mark(&block->marks[i / 32], i, load3(block->position, i), over, hit > 0);
    }
}

#endif
