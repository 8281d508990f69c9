// The volumes that fields are kept to, for one vector width. volumes.wgsl does the same.
#ifndef MT_EMITTER_KERNEL_VOLUMES_H
#define MT_EMITTER_KERNEL_VOLUMES_H

#include "lanes.h"
#include "particles/model/forces.h"

// Negative inside.
INLINE floats past_volume(const mt_force *force, vectors position) {
    const vectors past =
        past_faces(minus(position, all3(force->volume_center)), force->volume_half);
    const floats within = smaller(larger(past.x, larger(past.y, past.z)), all(0));
    return length(positive_part(past)) + within - force->volume_radius;
}

INLINE floats volume_weight(const mt_force *force, floats past) {
    const floats t = 1 - smaller(only(past > 0, past) / force->falloff, all(1));
    return t * t * (3 - 2 * t);
}

// A leg ends at a sharp edge, so all of it is on the side where it starts.
INLINE floats past_on_leg(const mt_force *force, vectors start, vectors middle) {
    return past_volume(force, force->sharp ? start : middle);
}

// A leg keeps clear of a soft edge, or crosses it in parts.
INLINE floats volume_room(const mt_force *force, floats past) {
    const floats clear = 2 * larger(-past, past - force->falloff);
    return force->sharp ? all(MT_ANY_ROOM) : larger(clear, all(force->falloff / 4));
}

INLINE floats distance_to_edges(const mt_motion *motion, vectors position) {
    floats least = all(MT_ANY_ROOM);
    for (uint32_t k = 0; k < motion->around.force_count; k++) {
        if (motion->around.forces[k].sharp) {
            least = smaller(magnitude(past_volume(&motion->around.forces[k], position)), least);
        }
    }
    return least;
}

// The parts of a shift between which a line is in a shape.
typedef struct crossing {
    floats enter, leave;
} crossing;

// Its faces are `depth` further from the particle than they truly are.
INLINE crossing within_slab(crossing known, floats place, floats shift, float half, floats depth) {
    const floats ahead = -place * signs(shift), speed = larger(magnitude(shift), all(1e-20f));
    const floats wide = larger(half + choose(magnitude(place) <= half, depth, -depth), all(1e-10f));
    return (crossing){larger((ahead - wide) / speed, known.enter),
                      smaller((ahead + wide) / speed, known.leave)};
}

// The part of `shift` that takes a particle at `r` from the centre `depth` across the edge.
INLINE floats part_to_edge(const mt_force *force, vectors r, vectors shift, ints inside,
                           floats depth) {
    crossing line = {all(-NEVER), all(NEVER)};
    if (force->volume_radius > 0) {
        const floats radius = force->volume_radius + choose(inside, depth, -depth);
        const floats squared = dot(shift, shift) + 1e-30f;
        const floats closest = -dot(r, shift) / squared;
        const vectors aside = plus_times(r, shift, closest);
        const floats chord = radius * radius - dot(aside, aside);
        const floats half = root(larger(chord, all(0)) / squared);
        line = (crossing){choose(chord > 0, closest - half, all(NEVER)), closest + half};
    } else {
        line = within_slab(line, r.x, shift.x, force->volume_half.x, depth);
        line = within_slab(line, r.y, shift.y, force->volume_half.y, depth);
        line = within_slab(line, r.z, shift.z, force->volume_half.z, depth);
    }
    const ints meets = (line.enter <= line.leave) & (line.leave > 0);
    return choose(inside, line.leave, choose(meets, line.enter, all(NEVER)));
}

// The part of its time after which a leg would end just past a sharp edge, or NEVER if it goes no
// further past any than rounding may. `coast` is the shift that its first velocity alone gives.
INLINE floats part_to_edges(const mt_motion *motion, vectors start, vectors shift, vectors coast) {
    const floats travel = length(shift);
    floats least = all(NEVER);
    for (uint32_t k = 0; k < motion->around.force_count; k++) {
        const mt_force *force = &motion->around.forces[k];
        if (!force->sharp) {
            continue;
        }
        const vectors r = minus(start, all3(force->volume_center));
        const floats depth =
            PLACE_ERROR * larger(largest_of(start), largest_of(r)) + TRAVEL_ERROR * travel + 1e-15f;
        const ints inside = past_volume(force, start) <= 0;
        const ints over = (travel > depth) & (part_to_edge(force, r, shift, inside, depth) < 1);
        if (lane_bits(over)) {
            const floats part = part_to_edge(force, r, shift, inside, depth * 0.5f);
            least = choose(over, smaller(larger(part, depth * 0.5f / travel), least), least);
        }
    }
    // By the part x of its time, it has gone the part pace x + (1 - pace) x² of its way.
    const floats pace = dot(coast, shift) / (travel * travel);
    const floats rooted = root(larger(pace * pace + 4 * (1 - pace) * least, all(0)));
    const floats part =
        choose(pace < 0, (rooted - pace) / (2 * (1 - pace)), 2 * least / (pace + rooted));
    return choose(least < 1, smaller(part, all(0.99f)), all(NEVER));
}

#endif
