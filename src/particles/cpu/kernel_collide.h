// Takes particles through a leg among colliders, for one vector width. Each round bounces them off
// what they touch, or lays them on it, and then flies them as far as is sure to be clear.
// collide.wgsl does the same.
#ifndef MT_EMITTER_KERNEL_COLLIDE_H
#define MT_EMITTER_KERNEL_COLLIDE_H

#include "kernel_flight.h"
#include "kernel_walk.h"

// After this many rounds, a particle waits where it is for the next leg.
#define MOST_ROUNDS 32
#define MOST_HAULS 16 // more, to end inside a container

// One that gets nowhere in this many is wedged, and stops bouncing.
#define MOST_STALLS 4

// A rebound that would last under 1/60 s is rest. An impact is as hard as a fall of 1/30 s.
#define REST_RATE (2.0f * MT_NOMINAL_RATE)
#define IMPACT_RATE (0.5f * MT_NOMINAL_RATE)

// A particle that is this many skins inside a solid did not get there by rounding.
#define DEEP 8.0f

#define FLUSH 0.999999f // a cosine

typedef struct movers {
    probe at;
    vectors push;
    floats damping;
    floats left; // seconds; afterwards, those that it leaves for the next leg
    bool reports;
    // What befell them:
    ints touched, hit, killed;
    vectors contact, normal, impact;
    floats collider;
    floats hit_time;
    floats still; // the seconds of spin that they lost
} movers;

// What a particle lies on, for one round.
typedef struct rest {
    vectors normals[2];   // of the last two faces; zeros for none
    vectors unheld;       // the acceleration, with friction
    vectors acceleration; // and with the faces' push
    vectors carried;      // the velocity of the face that bears it
    floats rub, grip;
    floats turning;                          // the part of its spin that it keeps
    floats longest;                          // seconds for which all this holds
    floats gaps[MOTE_EMITTER_MAX_COLLIDERS]; // the least that each can be at the leg's end
    ints sphere;   // the number, from 1, of the one that bears it, if it is round
    face tangent;  // of that one
    ints crowded;  // another solid is so near that being put back on it could be being put in that
    float stirred; // the speed of the fastest solid that turns
    bool hauled;   // back into a container by its tangent plane, which may not have been far enough
    bool passing;  // some collider of the world's passes over it
} rest;

// Moves `v` within the plane of `normal`, until it no longer goes into the `other` face.
INLINE vectors along_crease(vectors v, vectors normal, vectors other) {
    const vectors across = plus_times(other, normal, -dot(other, normal));
    const floats into = dot(v, other), squared = dot(across, across);
    return plus_times(v, across, only((into < 0) & (squared > 1e-6f), -into / squared));
}

// What is left of `v` on a face, and beside the earlier ones.
BULKY vectors confined(vectors v, vectors normal, const rest *on) {
    const vectors flat = plus_times(v, normal, -dot(v, normal));
    if (!lane_bits(dot(on->normals[0], on->normals[0]) > 0)) {
        return flat;
    }
    const vectors left =
        along_crease(along_crease(flat, normal, on->normals[0]), normal, on->normals[1]);
    const ints cornered = dot(left, on->normals[0]) < -1e-5f * length(v);
    const ints alone = dot(on->normals[0], on->normals[0]) == 0;
    return choose3(alone, flat, choose3(cornered, (vectors){0}, left));
}

// How hard a particle that moves with a face is pressed onto it.
INLINE floats weight_on(face surface, const movers *m) {
    return -dot(plus_times(m->push, surface.velocity, -m->damping), surface.normal);
}

INLINE void lay(const mt_motion *motion, const walk *by, face surface, vectors along, ints lying,
                const movers *m, rest *on) {
    const mt_solid *solid = by->solid;
    if (is_worlds(by)) {
        // Tiles that lie flush are one face.
        lying &= dot(on->normals[0], surface.normal) < FLUSH;
    }
    ints borne = lying;
    if (mt_solid_is_round(solid)) {
        on->sphere = (~lying & on->sphere) | (lying & (int32_t)(by->number + 1));
        on->tangent.normal = choose3(lying, surface.normal, on->tangent.normal);
        on->tangent.velocity = choose3(lying, surface.velocity, on->tangent.velocity);
    } else {
        borne &= dot(on->acceleration, surface.normal) < -1e-5f * length(on->unheld);
    }
    on->unheld = choose3(borne, plus_times(on->unheld, along, all(-solid->rub)), on->unheld);
    on->acceleration = choose3(borne, confined(on->unheld, surface.normal, on), on->acceleration);
    on->carried = choose3(borne, surface.velocity, on->carried);
    on->rub += only(borne, all(solid->rub));
    on->grip += only(borne, all(solid->grip));
    on->turning = choose(
        borne, smaller(length(along) * (1 / motion->around.roll_speed), on->turning), on->turning);
    on->longest =
        choose(borne, smaller(time_on_face(solid, &m->at, along), on->longest), on->longest);
    on->normals[1] = choose3(lying, on->normals[0], on->normals[1]);
    on->normals[0] = choose3(lying, surface.normal, on->normals[0]);
}

INLINE void touch(const mt_motion *motion, const walk *by, face surface, ints touching, ints wedged,
                  movers *m, rest *on) {
    const mt_solid *solid = by->solid;
    const floats skin = m->at.skin, noise = skin * (1 / motion->dt);
    const floats away = speed_away(surface, m->at.velocity);
    vectors along = plus_times(minus(m->at.velocity, surface.velocity), surface.normal, -away);

    floats weight = weight_on(surface, m), whirl = all(0);
    ints holds = touching;
    if (mt_solid_is_round(solid)) {
        const floats bend =
            solid->side * curving_squared(solid, &m->at, along) / radius_at(solid, &m->at);
        holds &= weight > bend;
        weight -= larger(bend, all(0));
        whirl = smaller(larger(-bend, all(0)) / REST_RATE, 0.02f * length(along));
    }
    weight = larger(weight, all(0));
    const floats rebound = choose(away < 0, only(~wedged, -away * solid->bounce), away);
    const ints rests = rebound <= weight / (REST_RATE + m->damping) + whirl + noise;
    ints hit = -away > weight / (IMPACT_RATE + m->damping) + 4 * whirl + noise;
    along = times(along, choose(hit | ((away < 0) & ~rests), all(solid->slide), all(1)));
    const vectors own = choose3(rests, confined(along, surface.normal, on),
                                plus_times(along, surface.normal, rebound));
    const vectors velocity = plus(surface.velocity, own);
    const vectors lift = times(surface.normal, larger(skin * 0.5f - surface.gap, all(0)));

    // A bounce changes what drag does.
    const vectors drag = times(minus(m->at.velocity, velocity), m->damping);
    on->unheld = choose3(touching, plus(on->unheld, drag), on->unheld);
    on->acceleration = choose3(touching, plus(on->acceleration, drag), on->acceleration);
    const vectors impact = m->at.velocity;
    m->at.velocity = choose3(touching, velocity, m->at.velocity);
    m->at.position = choose3(touching, plus(m->at.position, lift), m->at.position);
    if (solid->kill) {
        hit = (away < 0) | (rests & (weight > 0)) | (surface.gap < -skin);
        m->killed |= touching & hit;
    }
    hit &= touching;
    m->touched |= touching;
    m->hit |= hit;
    m->contact = choose3(hit, m->at.position, m->contact);
    m->hit_time = choose(hit, m->at.time, m->hit_time);
    if (m->reports) {
        m->normal = choose3(hit, surface.normal, m->normal);
        m->impact = choose3(hit, impact, m->impact);
        m->collider = choose(hit, all(solid->label), m->collider);
    }
    if (lane_bits(holds & rests)) {
        lay(motion, by, surface, own, holds & rests, m, on);
    }
}

INLINE bool is_finite(const mt_solid *solid) {
    return solid->side > 0 && solid->shape != MOTE_COLLIDER_PLANE;
}

// Of two at rest. Between a ball and a plane, being lifted out of each in turn leads out of both.
INLINE bool can_trap(const mt_solid *solid, const mt_solid *other) {
    return is_finite(solid) && (is_finite(other) || solid->shape == MOTE_COLLIDER_BOX);
}

// Whether another solid bars the way out of this one. A particle that is crushed, or born where
// solids overlap, then stays inside: the faster solid passes over it, and it passes through none.
static TARGET __attribute__((noinline)) void find_barred(const mt_motion *motion,
                                                         const mt_solid *solid, uint32_t number,
                                                         const face *out, const probe *at,
                                                         ints *barred) {
    const ints deep = out->gap < -DEEP * at->skin;
    const floats depth = at->skin * 0.5f - out->gap;
    *barred = (ints){0};
    mt_search search;
    for (walk by = walk_along(motion, at, times(out->normal, depth), (vectors){0}, &search);
         step_on(motion, at, &by);) {
        const mt_solid *other = by.solid;
        const bool slower = other->speed < solid->speed || (solid->tilts && !other->tilts);
        if (by.number == number ||
            !(slower || (other->speed == solid->speed && can_trap(solid, other)))) {
            continue;
        }
        const float pace = 1e4f * other->speed + 1;
        const floats time = depth / pace;
        const course way = {times(out->normal, all(pace)), .time = time, .lag = time * 0.5f,
                            .ease = all(1)};
        for (uint32_t index = 0; index < other->faces; index++) {
            const face wall = face_of(other, index, at);
            const floats facing = dot(wall.normal, out->normal);
            const ints touches = wall.gap < at->skin;
            const ints ahead = (touches & (facing < -0.01f) & (wall.gap > -DEEP * at->skin)) |
                               (~touches & (time_to_face(other, index, at, &way) < time));
            *barred |= ahead & (deep | (touches & (facing < (slower ? -0.99f : -2))));
        }
        if (LANES == 1 && lane_bits(*barred)) {
            return;
        }
    }
}

INLINE ints is_sunk(const mt_solid *solid, floats gap, const probe *at) {
    return gap < (solid->speed > 0 ? 0.25f : -DEEP) * at->skin;
}

// Beside an edge of a box, and not yet over either face. The next tile's face may be what it meets.
INLINE ints is_off_edge(const mt_solid *solid, const probe *at) {
    ints apart = {0};
    for (uint32_t axis = 0; solid->shape == MOTE_COLLIDER_BOX && solid->faces == 1 && axis < 3;
         axis++) {
        apart -= keeps_apart(facing_side(solid, at, axis), at);
    }
    return apart > 1;
}

INLINE void touch_all(const mt_motion *motion, ints active, ints wedged, movers *m, rest *on) {
    on->normals[0] = on->normals[1] = on->carried = (vectors){0};
    on->unheld = on->acceleration = plus_times(m->push, m->at.velocity, -m->damping);
    on->rub = on->grip = all(0);
    on->turning = all(1);
    on->longest = m->left;
    on->sphere = on->crowded = (ints){0};
    on->tangent = (face){0};
    on->passing = on->hauled = false;
    on->stirred = 0;
    mt_search search;
    for (walk by = walk_along(motion, &m->at, (vectors){0}, (vectors){0}, &search);
         step_on(motion, &m->at, &by);) {
        const mt_solid *solid = by.solid;
        ints passing = {0};
        floats least = all(NEVER);
        m->at.skin = skin_beside(&by, &m->at);
        for (uint32_t index = 0; index < solid->faces; index++) {
            const face surface = face_of(solid, index, &m->at);
            ints touching = active & ~m->killed & (surface.gap < m->at.skin);
            if (is_worlds(&by) && lane_bits(touching)) {
                touching &= ~is_off_edge(solid, &m->at);
            }
            const ints sunk = touching & is_sunk(solid, surface.gap, &m->at);
            if (!solid->kill && lane_bits(sunk)) {
                const face out = surface;
                ints barred;
                find_barred(motion, solid, by.number, &out, &m->at, &barred);
                passing |= sunk & barred;
                touching &= ~(sunk & barred);
            }
            least = smaller(surface.gap - speed_of(solid, surface) * m->left, least);
            if (lane_bits(touching)) {
                on->hauled |= is_tangent_within(motion, &by) && surface.gap[0] < 0;
                touch(motion, &by, surface, touching, wedged, m, on);
            }
        }
        if (is_worlds(&by)) {
            on->passing |= lane_bits(passing);
        } else {
            on->gaps[by.number] = choose(passing, all(NEVER), least);
        }
    }
}

INLINE floats clear_time(const mt_motion *motion, ints moving, probe *at, const course *way,
                         rest *on) {
    const floats reach =
        (length(way->velocity) + length(way->acceleration) * way->lag) * way->time + 2 * at->skin;
    floats time = way->time;
    const vectors fall =
        plus_times(times(way->acceleration, way->lag * time), on->tangent.normal, -0.25f * reach);
    mt_search search;
    for (walk by = walk_along(motion, at, times(way->velocity, time), fall, &search);
         step_on(motion, at, &by);) {
        ints near = moving & (on->sphere != (int32_t)(by.number + 1));
        if (!is_worlds(&by)) {
            near &= on->gaps[by.number] < reach;
        } else if (on->passing) {
            near &= ~is_sunk(by.solid, face_of(by.solid, 0, at).gap, at);
        }
        if (is_finite(by.solid) && lane_bits(near & (on->sphere > 0))) {
            on->crowded |= is_worlds(&by) ? face_of(by.solid, 0, at).gap < reach : near;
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
    on->crowded &= on->sphere > 0;
    if (lane_bits(on->crowded)) {
        time = choose(on->crowded, smaller(time_to_plane(on->tangent, at, way), time), time);
    }
    return time;
}

// Particles slid along a tangent of the sphere: puts them back on it, with the energy they had.
INLINE void reseat(const mt_solid *solid, ints seated, ints crowded, vectors slid, floats decay,
                   movers *m) {
    if (solid->side > 0) {
        seated &= ~crowded;
    }
    const face surface = face_of(solid, 0, &m->at);
    const vectors own = minus(m->at.velocity, surface.velocity);
    const vectors along = plus_times(own, surface.normal, -dot(own, surface.normal));
    const heart about = heart_of(solid, &m->at);
    const vectors around = curving(solid, &about, along), straight = minus(along, around);
    const vectors bent = minus(own, straight);
    const floats twice_drop =
        solid->side * curving_squared(solid, &m->at, slid) / radius_at(solid, &m->at);
    const floats kept = dot(bent, bent) + weight_on(surface, m) * twice_drop * decay * decay;
    const floats scale =
        root(smaller(larger(kept, all(0)) / larger(dot(around, around), all(1e-37f)), all(4)));
    m->at.position =
        choose3(seated, plus_times(m->at.position, surface.normal, m->at.skin * 0.5f - surface.gap),
                m->at.position);
    m->at.velocity = choose3(seated, plus_times(plus(surface.velocity, straight), around, scale),
                             m->at.velocity);
}

// Gives how far they went, or a solid that turns did, squared.
INLINE floats fly_clear(const mt_motion *motion, ints moving, rest *on, movers *m) {
    const vectors velocity = m->at.velocity;
    const floats damping = m->damping + on->rub;
    const ints rubbed = (on->grip > 0) & (dot(on->normals[1], on->normals[1]) == 0);
    const floats further = only(rubbed, damping / (m->damping + on->grip) - 1);
    const vectors push = choose3(dot(on->normals[0], on->normals[0]) > 0,
                                 plus_times(on->acceleration, velocity, damping), m->push);

    flight f = flight_of(damping, on->longest);
    const floats per_second = 1 / on->longest, lag = f.second * per_second;
    const course way = {plus_times(velocity, minus(velocity, on->carried), further),
                        times(on->acceleration, 1 + further), on->longest, lag,
                        2 * lag * per_second};
    const floats time = clear_time(motion, moving, &m->at, &way, on);
    if (lane_bits(moving & (time != on->longest))) {
        f = flight_of(damping, time);
    }
    const vectors plain = shift_in(f, velocity, push);
    const vectors slid = plus_times(plain, on->carried, -time);
    const vectors shift = plus_times(plain, slid, further);
    m->at.position = choose3(moving, plus(m->at.position, shift), m->at.position);
    m->at.velocity = choose3(moving, velocity_after(f, velocity, push), velocity);
    m->at.time += only(moving, time);
    m->left -= only(moving, time);
    m->still += only(moving, time * (1 - on->turning));
    for (uint32_t i = 0;
         i < motion->around.solid_count && lane_bits(moving & (on->sphere > (int32_t)i)); i++) {
        reseat(&motion->around.solids[i], moving & (on->sphere == (int32_t)(i + 1)), on->crowded,
               slid, f.decay, m);
    }
    if (LANES == 1 && on->sphere[0] > MT_FIRST_OBSTACLE) {
        mt_solid bearer;
        mt_searcher_of(motion)->bring(motion, (uint32_t)on->sphere[0] - 1, first_of(m->at.position),
                                      m->at.time[0], &bearer);
        reseat(&bearer, moving, on->crowded, slid, f.decay, m);
    }
    return dot(shift, shift) + (on->stirred * time) * (on->stirred * time);
}

// How far particles can go in the step, and be sure to meet no collider.
INLINE floats distance_to_colliders(const mt_motion *motion, vectors position) {
    const probe at = {position, .skin = PLACE_ERROR *
                                        larger(largest_of(position), all(motion->around.extent))};
    floats least = all(MT_ANY_ROOM);
    for (uint32_t number = 0; number < motion->around.solid_count; number++) {
        const mt_solid *solid = &motion->around.solids[number];
        for (uint32_t index = 0; index < solid->faces; index++) {
            const face surface = face_of(solid, index, &at);
            least = smaller(surface.gap - speed_of(solid, surface) * motion->dt, least);
        }
    }
    return larger(0.999f * least - 2 * at.skin, all(0));
}

// Those of the `active` that may meet a collider, in going no further than `reach`: by `coast`, and
// by some part of `fall`.
INLINE ints near_colliders(const mt_motion *motion, ints active, floats reach, vectors coast,
                           vectors fall, movers *m) {
    floats extent = larger(largest_of(m->at.position), all(motion->around.extent));
    if (sees_world(motion)) {
        extent =
            larger(all(mt_searcher_of(motion)->extent(&motion->outlook, first_of(m->at.position))),
                   extent);
    }
    m->at.skin = PLACE_ERROR * extent + TRAVEL_ERROR * reach + 1e-15f;
    ints near = {0};
    mt_search search;
    for (walk by = walk_along(motion, &m->at, coast, fall, &search);
         lane_bits(active & ~near) && step_on(motion, &m->at, &by);) {
        for (uint32_t index = 0; index < by.solid->faces; index++) {
            const face surface = face_of(by.solid, index, &m->at);
            const float slack = is_tangent_within(motion, &by)
                                    ? motion->outlook.stretch * motion->outlook.shrink
                                    : 1;
            near |= surface.gap / slack <
                    reach + speed_of(by.solid, surface) * m->left + skin_beside(&by, &m->at);
        }
    }
    return near & active;
}

static TARGET __attribute__((noinline)) void collide(const mt_motion *motion, const ints *near,
                                                     movers *m) {
    // A leg ends with a touch where its sweep was not exact: by a plane that tilts, or on a sphere.
    bool tilts = sees_world(motion);
    for (uint32_t number = 0; number < motion->around.solid_count; number++) {
        tilts = tilts || motion->around.solids[number].tilts;
    }
    ints active = *near, stalls = {0};
    for (uint32_t round = 0; lane_bits(active); round++) {
        rest on;
        touch_all(motion, active, stalls >= MOST_STALLS, m, &on);
        if (on.hauled && round < MOST_ROUNDS + MOST_HAULS) {
            continue;
        }
        active &= ~m->killed & (m->left > 0);
        if (motion->around.has_edges && round > 0) {
            // Only a leg with no kink can be checked against the edges of volumes.
            active &= ~(m->hit & (m->hit_time == m->at.time) & (stalls == 0));
        }
        if (!lane_bits(active) || round >= MOST_ROUNDS) {
            m->left = only(~active, m->left);
            return;
        }
        const floats travel = fly_clear(motion, active, &on, m);
        stalls = (stalls + 1) & (travel < 16 * m->at.skin * m->at.skin);
        if (!tilts) {
            active &= (m->left > 0) | (on.sphere > 0);
        }
    }
}

#endif
