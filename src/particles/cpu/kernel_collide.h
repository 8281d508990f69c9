// Takes particles through a leg among colliders, for one vector width. Each round bounces them off
// what they touch, or lays them on it, and then flies them as far as is sure to be clear.
// formulas/contacts.wgsl has what each solid does, and collide.wgsl the same rounds for the GPU.
#ifndef MT_EMITTER_KERNEL_COLLIDE_H
#define MT_EMITTER_KERNEL_COLLIDE_H

#include "kernel_walk.h"

// What is found in one round.
typedef struct rest {
    EmitterRest lies;
    floats gaps[MOTE_EMITTER_MAX_COLLIDERS]; // the least that each can be at the leg's end
    EmitterFace tangent;                     // of the round solid that bears it
    ints crowded;  // another solid is so near that being put back on it could be being put in that
    float stirred; // the speed of the fastest solid that turns
    bool hauled;   // back into a container by its tangent plane, which may not have been far enough
    bool passing;  // some collider of the world's passes over it
} rest;

static TARGET __attribute__((noinline)) void find_barred(const mt_motion *motion,
                                                         const mt_solid *solid, uint32_t number,
                                                         const EmitterFace *out,
                                                         const EmitterProbe *at, ints *barred) {
    const floats depth = at->skin * 0.5f - out->gap;
    *barred = (ints){0};
    mt_search search;
    for (walk by = walk_along(motion, at, times(out->normal, depth), (vectors){0}, &search);
         lane_bits(~*barred) && step_on(motion, at, &by);) {
        if (by.number == number || !emitter_may_bar(solid, by.solid)[0]) {
            continue;
        }
        const EmitterCourse way = emitter_way_out(by.solid, *out, *at);
        for (uint32_t index = 0; index < by.solid->faces; index++) {
            const EmitterFace wall = emitter_face(by.solid, index, *at);
            const ints reaches = emitter_time_to_face(by.solid, wall, *at, way) < way.time;
            *barred |= emitter_bars(solid, by.solid, *out, wall, reaches, *at);
        }
    }
}

INLINE void touch(const mt_motion *motion, const walk *by, EmitterFace surface, ints touching,
                  ints wedged, EmitterMover *m, rest *on) {
    on->hauled |= is_tangent_within(motion, by) && surface.gap[0] < 0;
    emitter_touch_if(touching, by->number, by->solid, surface, wedged, motion->dt,
                     motion->around.roll_speed, m, &on->lies);
    if (mt_solid_is_round(by->solid)) {
        const ints borne = on->lies.sphere == by->number + 1;
        on->tangent.normal = choose3(borne, surface.normal, on->tangent.normal);
        on->tangent.velocity = choose3(borne, surface.velocity, on->tangent.velocity);
    }
}

INLINE void touch_all(const mt_motion *motion, ints active, ints wedged, EmitterMover *m,
                      rest *on) {
    on->lies = emitter_on_nothing(*m);
    on->crowded = (ints){0};
    on->tangent = (EmitterFace){0};
    on->passing = on->hauled = false;
    on->stirred = 0;
    mt_search search;
    for (walk by = walk_along(motion, &m->at, (vectors){0}, (vectors){0}, &search);
         step_on(motion, &m->at, &by);) {
        const mt_solid *solid = by.solid;
        ints passing = {0};
        floats least = all(EMITTER_NEVER);
        m->at.skin = skin_beside(&by, &m->at);
        for (uint32_t index = 0; index < solid->faces; index++) {
            const EmitterFace surface = emitter_face(solid, index, m->at);
            ints touching = active & ~m->killed & (surface.gap < m->at.skin);
            if (is_worlds(&by) && lane_bits(touching)) {
                touching &= ~emitter_is_off_edge(solid, m->at);
            }
            const ints sunk = touching & emitter_is_sunk(solid, surface, m->at);
            if (!solid->kill && lane_bits(sunk)) {
                const EmitterFace out = surface;
                ints barred;
                find_barred(motion, solid, by.number, &out, &m->at, &barred);
                passing |= sunk & barred;
                touching &= ~(sunk & barred);
            }
            least = smaller(surface.gap - emitter_speed_of(solid, surface) * m->left, least);
            if (lane_bits(touching)) {
                touch(motion, &by, surface, touching, wedged, m, on);
            }
        }
        if (is_worlds(&by)) {
            on->passing |= lane_bits(passing);
        } else {
            on->gaps[by.number] = choose(passing, all(EMITTER_NEVER), least);
        }
    }
}

// A box's sides are swept one by one, so its nearest matters only if it turns.
INLINE floats time_to_face(const mt_solid *solid, uint32_t index, const EmitterProbe *at,
                           const EmitterCourse *way) {
    const bool by_sides = emitter_has_edges(solid)[0] && solid->spin == 0;
    return emitter_time_to_face(
        solid, by_sides ? (EmitterFace){0} : emitter_face(solid, index, *at), *at, *way);
}

INLINE floats clear_time(const mt_motion *motion, ints moving, EmitterProbe *at,
                         const EmitterCourse *way, rest *on) {
    const floats reach =
        (length(way->velocity) + length(way->acceleration) * way->lag) * way->time + 2 * at->skin;
    floats time = way->time;
    const vectors fall =
        plus_times(times(way->acceleration, way->lag * time), on->tangent.normal, -0.25f * reach);
    mt_search search;
    for (walk by = walk_along(motion, at, times(way->velocity, time), fall, &search);
         step_on(motion, at, &by);) {
        ints near = moving & (on->lies.sphere != by.number + 1);
        if (!is_worlds(&by)) {
            near &= on->gaps[by.number] < reach;
        } else if (on->passing) {
            near &= ~emitter_is_sunk(by.solid, emitter_face(by.solid, 0, *at), *at);
        }
        if (emitter_is_finite_solid(by.solid)[0] && lane_bits(near & (on->lies.sphere != 0))) {
            on->crowded |= is_worlds(&by) ? emitter_face(by.solid, 0, *at).gap < reach : near;
        }
        at->skin = skin_beside(&by, at);
        if (by.solid->spin > 0 && by.solid->speed > on->stirred) {
            on->stirred = by.solid->speed;
        }
        for (uint32_t index = 0; lane_bits(near) && index < by.solid->faces; index++) {
            time = choose(near, smaller(time_to_face(by.solid, index, at, way), time), time);
        }
        if (is_worlds(&by)) {
            search.part = time[0] / way->time[0];
        }
    }
    // A bounce off the other solid may have turned it toward the one that bears it.
    on->crowded &= on->lies.sphere != 0;
    if (lane_bits(on->crowded)) {
        time =
            choose(on->crowded, smaller(emitter_time_to_plane(on->tangent, *at, *way), time), time);
    }
    return time;
}

// Gives how far they went, or a solid that turns did, squared.
INLINE floats fly_clear(const mt_motion *motion, ints moving, rest *on, EmitterMover *m) {
    const EmitterPlan plan = emitter_plan(on->lies, *m);
    const floats time = clear_time(motion, moving, &m->at, &plan.way, on);
    const EmitterFlight f = lane_bits(moving & (time != plan.way.time))
                                ? emitter_flight(plan.damping, time)
                                : plan.flight;
    const EmitterSlide slide = emitter_fly_if(moving, plan, f, time, on->lies, m);
    const ints sphere = (ints)on->lies.sphere;
    for (uint32_t i = 0;
         i < motion->around.solid_count && lane_bits(moving & (sphere > (int32_t)i)); i++) {
        emitter_reseat_if(moving & (sphere == (int32_t)(i + 1)), on->crowded,
                          &motion->around.solids[i], slide.slid, f.decay, m);
    }
    if (LANES == 1 && sphere[0] > MT_FIRST_OBSTACLE) {
        mt_solid bearer;
        mt_searcher_of(motion)->bring(motion, (uint32_t)sphere[0] - 1, first_of(m->at.position),
                                      m->at.time[0], &bearer);
        emitter_reseat_if(moving, on->crowded, &bearer, slide.slid, f.decay, m);
    }
    return slide.travel + (on->stirred * time) * (on->stirred * time);
}

// How far particles can go in the step, and be sure to meet no collider.
INLINE floats distance_to_colliders(const mt_motion *motion, vectors position) {
    const EmitterProbe at = {position,
                             .skin = EMITTER_PLACE_ERROR *
                                     larger(largest_of(position), all(motion->around.extent))};
    floats least = all(MT_ANY_ROOM);
    for (uint32_t number = 0; number < motion->around.solid_count; number++) {
        const mt_solid *solid = &motion->around.solids[number];
        for (uint32_t index = 0; index < solid->faces; index++) {
            const EmitterFace surface = emitter_face(solid, index, at);
            least = smaller(surface.gap - emitter_speed_of(solid, surface) * motion->dt, least);
        }
    }
    return larger(0.999f * least - 2 * at.skin, all(0));
}

// Those of the `active` that may meet a collider, in going no further than `reach`: by `coast`, and
// by some part of `fall`.
INLINE ints near_colliders(const mt_motion *motion, ints active, floats reach, vectors coast,
                           vectors fall, EmitterMover *m) {
    floats extent = larger(largest_of(m->at.position), all(motion->around.extent));
    if (sees_world(motion)) {
        extent =
            larger(all(mt_searcher_of(motion)->extent(&motion->outlook, first_of(m->at.position))),
                   extent);
    }
    m->at.skin = EMITTER_PLACE_ERROR * extent + EMITTER_TRAVEL_ERROR * reach + 1e-15f;
    ints near = {0};
    mt_search search;
    for (walk by = walk_along(motion, &m->at, coast, fall, &search);
         lane_bits(active & ~near) && step_on(motion, &m->at, &by);) {
        for (uint32_t index = 0; index < by.solid->faces; index++) {
            const EmitterFace surface = emitter_face(by.solid, index, m->at);
            const float slack = is_tangent_within(motion, &by)
                                    ? motion->outlook.stretch * motion->outlook.shrink
                                    : 1;
            near |= surface.gap / slack < reach + emitter_speed_of(by.solid, surface) * m->left +
                                              skin_beside(&by, &m->at);
        }
    }
    return near & active;
}

static TARGET __attribute__((noinline)) void collide(const mt_motion *motion, const ints *near,
                                                     EmitterMover *m) {
    // A leg ends with a touch where its sweep was not exact: by a plane that tilts, or on a sphere.
    bool tilts = sees_world(motion);
    for (uint32_t number = 0; number < motion->around.solid_count; number++) {
        tilts = tilts || motion->around.solids[number].tilts;
    }
    ints active = *near, stalls = {0};
    for (uint32_t round = 0; lane_bits(active); round++) {
        rest on;
        touch_all(motion, active, stalls >= (int32_t)EMITTER_MOST_STALLS, m, &on);
        if (on.hauled && round < EMITTER_MOST_ROUNDS + EMITTER_MOST_HAULS) {
            continue;
        }
        active &= ~m->killed & (m->left > 0);
        if (motion->around.has_edges && round > 0) {
            // Only a leg with no kink can be checked against the edges of volumes.
            active &= ~(m->hit & (m->hit_time == m->at.time) & (stalls == 0));
        }
        if (!lane_bits(active) || round >= EMITTER_MOST_ROUNDS) {
            m->left = only(~active, m->left);
            return;
        }
        const floats travel = fly_clear(motion, active, &on, m);
        stalls = (stalls + 1) & (travel < 16 * m->at.skin * m->at.skin);
        if (!tilts) {
            active &= (m->left > 0) | (on.lies.sphere != 0);
        }
    }
}

#endif
