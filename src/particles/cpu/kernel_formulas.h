// The formulas of motion that the GPU shares (formulas/), for one vector width, and their sums over
// an emitter's fields.
#ifndef MT_EMITTER_KERNEL_FORMULAS_H
#define MT_EMITTER_KERNEL_FORMULAS_H

#include "lanes.h"
#include "particles/model/field_kinds.h"

#include "motion_wgsl.h"

INLINE floats distance_to_edges(const mt_motion *motion, vectors position) {
    floats least = all(MT_ANY_ROOM);
    for (uint32_t k = 0; k < motion->around.force_count; k++) {
        const mt_force *force = &motion->around.forces[k];
        if (force->sharp) {
            least = smaller(magnitude(emitter_past_volume(force, position)), least);
        }
    }
    return least;
}

INLINE floats part_to_edges(const mt_motion *motion, vectors start, vectors shift, vectors coast) {
    floats least = all(EMITTER_NEVER);
    for (uint32_t k = 0; k < motion->around.force_count; k++) {
        if (motion->around.forces[k].sharp) {
            least = emitter_nearer_edge(&motion->around.forces[k], start, shift, least);
        }
    }
    return emitter_part_of_time(least, shift, coast);
}

INLINE EmitterOrbit orbit_at(const mt_motion *motion, vectors position, vectors velocity,
                             floats time) {
    EmitterOrbit orbit = {.room = all(MT_ANY_ROOM)};
    for (uint32_t k = 0; k < motion->around.force_count; k++) {
        const mt_force *force = &motion->around.forces[k];
        if (force->type == MOTE_FIELD_RADIAL) {
            const mt_field_radial radial = mt_own_radial(force);
            orbit = emitter_orbit_with(orbit, force, &radial, position, velocity, time);
        }
    }
    return orbit;
}

INLINE floats missed_energy(const mt_motion *motion, const EmitterFlown *flown) {
    floats missed = all(0);
    for (uint32_t k = 0; k < motion->around.force_count; k++) {
        const mt_force *force = &motion->around.forces[k];
        if (force->type == MOTE_FIELD_RADIAL) {
            const mt_field_radial radial = mt_own_radial(force);
            missed += emitter_missed_work(force, &radial, *flown);
        }
    }
    return missed;
}

#endif
