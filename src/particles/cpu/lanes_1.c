// One particle at a time, for single samples and for legs among a world's colliders.
#define LANES 1
#define TARGET

#include "kernel_birth.h"
#include "kernel_fields.h"
#include "kernel_move.h"

const mt_kernels mt_kernels_1 = MT_KERNELS;

void mt_stop_near_obstacles(const mt_motion *motion, const mt_air *air,
                            const mt_particle_block *block, mt_legs *legs) {
    const flight usual = flight_of(all(air->damping), all(motion->dt));
    for (size_t i = 0; i < block->count; i++) {
        leg way = {load3(block->position, i), load3(block->velocity, i), push_of(legs, i),
                   .span = load(legs->span + i), .damping = damping_of(air, legs, i)};
        way.flight = air->only_damping && way.span[0] == motion->dt
                         ? usual
                         : flight_of(way.damping, way.span);
        movers m = {.at = {way.position, way.velocity, end_of(block, i, motion->dt) - way.span},
                    .left = way.span};
        if (lane_bits(
                leg_is_near(motion, way.span > 0, &way, length(way.velocity) * way.span, &m))) {
            legs->room[i] = 0;
        }
    }
}
