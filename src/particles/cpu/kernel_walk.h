// Goes through the solids that particles may meet, for one vector width: all of their emitter's
// own, and then, in one lane only, those of the world's that are near.
#ifndef MT_EMITTER_KERNEL_WALK_H
#define MT_EMITTER_KERNEL_WALK_H

#include "kernel_formulas.h"
#include "search.h"

typedef struct walk {
    const mt_solid *solid;
    uint32_t number, next;
    mt_search *search;
} walk;

INLINE bool sees_world(const mt_motion *motion) {
    return LANES == 1 && motion->outlook.meets;
}

INLINE bool is_worlds(const walk *by) {
    return LANES == 1 && by->number >= MT_FIRST_OBSTACLE;
}

INLINE mote_vec3 first_of(vectors v) {
    return (mote_vec3){v.x[0], v.y[0], v.z[0]};
}

// For a particle that moves by `coast`, and meanwhile by any part of `fall`.
INLINE walk walk_along(const mt_motion *motion, const EmitterProbe *at, vectors coast, vectors fall,
                       mt_search *search) {
    if (sees_world(motion)) {
        mt_searcher_of(motion)->begin(search, motion, first_of(at->position), first_of(coast),
                                      first_of(fall), at->skin[0]);
    }
    return (walk){.search = search};
}

INLINE bool step_on(const mt_motion *motion, const EmitterProbe *at, walk *by) {
    if (by->next < motion->around.solid_count) {
        by->number = by->next++;
        by->solid = &motion->around.solids[by->number];
        return true;
    }
    if (!sees_world(motion) ||
        !mt_searcher_of(motion)->next(by->search, motion->obstacles, &by->number)) {
        return false;
    }
    mt_searcher_of(motion)->bring(motion, by->number, first_of(at->position), at->time[0],
                                  &by->search->found);
    by->solid = &by->search->found;
    return true;
}

// It may stand for a round container in a stretched space, whose wall is nearer than it is.
INLINE bool is_tangent_within(const mt_motion *motion, const walk *by) {
    return is_worlds(by) && !motion->outlook.even && by->solid->side < 0 &&
           by->solid->shape == MOTE_COLLIDER_PLANE;
}

// A huge collider of the world's costs precision only to the particles that are near it.
INLINE floats skin_beside(const walk *by, const EmitterProbe *at) {
    return is_worlds(by)
               ? larger(all(EMITTER_PLACE_ERROR * vec3_largest(by->solid->center)), at->skin)
               : at->skin;
}

#endif
