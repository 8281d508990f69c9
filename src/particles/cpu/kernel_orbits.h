// What radial fields need besides their push, for one vector width: legs that are short beside the
// distance from a centre, and the energy that their potentials give. orbits.wgsl does the same.
#ifndef MT_EMITTER_KERNEL_ORBITS_H
#define MT_EMITTER_KERNEL_ORBITS_H

#include "kernel_fields.h"

// A leg may be this part of the distance from a centre.
#define RADIAL_ROOM 0.2f

typedef struct orbit {
    floats room;
    vectors frame; // the velocity of the nearest centre
    ints tight;    // it is bound to a centre, and circles it too fast to be seen
} orbit;

INLINE orbit orbit_at(const mt_motion *motion, vectors position, vectors velocity, floats time) {
    orbit out = {all(MT_ANY_ROOM)};
    for (uint32_t k = 0; k < motion->around.force_count; k++) {
        const mt_force *force = &motion->around.forces[k];
        if (force->type != MOTE_FIELD_RADIAL) {
            continue;
        }
        const mt_field_radial radial = mt_own_radial(force);
        const floats weight =
            force->bounded ? volume_weight(force, past_volume(force, position)) : all(1);
        const floats distance = length(emitter_from_radial(&radial, position, time));
        const floats limited = larger(distance, all(radial.min_distance));
        const ints nearest = (weight > 0) & (RADIAL_ROOM * limited < out.room);
        const vectors own = minus(velocity, all3(radial.velocity));
        out.room = choose(nearest, RADIAL_ROOM * limited, out.room);
        out.frame = choose3(nearest, all3(radial.velocity), out.frame);
        out.tight |= (0.5f * dot(own, own) - radial.tight_energy) * limited * limited <
                     radial.strength * weight * (distance - 2 * limited);
    }
    return out;
}

// A leg as it was flown: `shift` is its way before rounding took it to `end`.
typedef struct flown {
    vectors start, middle, end, shift;
    floats time, span;
} flown;

// The work that a radial field does along a leg, less what its push at the middle does. The
// potentials are never subtracted: far from the centre, that would leave only rounding errors.
INLINE floats missed_work(const mt_force *force, const flown *leg) {
    const mt_field_radial radial = mt_own_radial(force);
    const vectors drift = times(all3(radial.velocity), leg->span);
    const vectors r0 = emitter_from_radial(&radial, leg->start, leg->time),
                  shift = minus(leg->shift, drift);
    // Near a centre, even the rounding of a position is much work.
    const floats grain = 0.25f * PLACE_ERROR * largest_of(leg->start);
    const vectors moved = choose3(dot(shift, shift) > grain * grain,
                                  minus(minus(leg->end, leg->start), drift), shift);
    const vectors r1 = plus(r0, moved);
    const floats d0 = length(r0), d1 = length(r1), core = all(radial.min_distance);
    const floats further = dot(plus(r0, r1), moved) / (d0 + d1 + 1e-30f);
    const floats far0 = larger(d0, core), far1 = larger(d1, core);
    const floats outer = choose((d0 > core) & (d1 > core), further, far1 - far0);
    const floats work = outer / (far0 * far1) +
                        (further - outer) * (1 / (radial.min_distance * radial.min_distance));
    const EmitterLeg way = {.middle = leg->middle, .time = leg->time + leg->span * 0.5f};
    const vectors push = emitter_field_radial(&radial, way, (EmitterAir){0}).push;
    const floats missed = radial.strength * work - dot(push, shift);
    return force->bounded
               ? missed * volume_weight(force, past_on_leg(force, leg->start, leg->middle))
               : missed;
}

INLINE floats missed_energy(const mt_motion *motion, const flown *leg) {
    floats missed = all(0);
    for (uint32_t k = 0; k < motion->around.force_count; k++) {
        if (motion->around.forces[k].type == MOTE_FIELD_RADIAL) {
            missed += missed_work(&motion->around.forces[k], leg);
        }
    }
    return missed;
}

#endif
