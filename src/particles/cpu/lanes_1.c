// One particle at a time, for single samples and for legs among a world's colliders.
#define LANES 1
#define TARGET

#include "kernel_birth.h"
#include "kernel_fields.h"
#include "kernel_move.h"

#include <math.h>

#if defined(__wasm__)
UNUSED static const mt_kernels left_out = MT_KERNELS; // see lanes_4.c
#else
const mt_kernels mt_kernels_1 = MT_KERNELS;
#endif

void mt_advance_among_obstacles(const mt_motion *motion, const mt_air *air,
                                const mt_particle_block *block, mt_legs *legs) {
    advance(motion, air, block, legs);
}

mt_pull mt_force_pull(const mt_force *force) {
    field_own values;
    memcpy(&values, force->own, sizeof values);
    EmitterPull own = {.speed = all(INFINITY)};
#define PULL(name, number)                                                                         \
    if (force->type == (number)) {                                                                 \
        own = emitter_field_##name##_pull(&values.name);                                           \
    }
    MT_FIELDS_WITH_PULL(PULL)
    return (mt_pull){own.push[0],
                     own.drag[0],
                     own.speed[0],
                     own.rate[0],
                     {own.center.x[0], own.center.y[0], own.center.z[0]},
                     own.radius[0]};
}

void mt_air_add(mt_air *air, const mt_force *force) {
    field_own values;
    memcpy(&values, force->own, sizeof values);
    EmitterAir own = {0};
#define EVEN(name, number)                                                                         \
    if (MT_TRAITS_##name & MT_FIELD_EVEN && force->type == (number)) {                             \
        own = formula(number, &values, NULL, (EmitterLeg){0}, own);                                \
    }
    MT_FIELDS(EVEN)
    const vectors push = plus_times(all3(air->push), own.push, all(force->strength));
    air->push = (mote_vec3){push.x[0], push.y[0], push.z[0]};
    air->damping += own.damping[0] * force->strength;
}

void mt_stop_near_obstacles(const mt_motion *motion, const mt_air *air,
                            const mt_particle_block *block, mt_legs *legs) {
    const EmitterFlight usual = emitter_flight(all(air->damping), all(motion->dt));
    for (size_t i = 0; i < block->count; i++) {
        leg way = {load3(block->position, i), load3(block->velocity, i), push_of(legs, i),
                   .span = load(legs->span + i), .damping = damping_of(air, legs, i)};
        way.flight = air->only_damping && way.span[0] == motion->dt
                         ? usual
                         : emitter_flight(way.damping, way.span);
        EmitterMover m = {
            .at = {way.position, end_of(block, i, motion->dt) - way.span, way.velocity},
            .left = way.span};
        if (lane_bits(
                leg_is_near(motion, way.span > 0, &way, length(way.velocity) * way.span, &m))) {
            legs->room[i] = 0;
        }
    }
}
