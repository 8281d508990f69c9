// Takes particles through a leg among colliders, for one vector width. Each round bounces them off
// what they touch, or lays them on it, and then flies them as far as is sure to be clear.
// collide.wgsl does the same.
#ifndef MT_EMITTER_KERNEL_COLLIDE_H
#define MT_EMITTER_KERNEL_COLLIDE_H

#include "kernel_flight.h"
#include "kernel_solids.h"

// After this many rounds, a particle waits where it is for the next leg.
#define MOST_ROUNDS 32

// One that gets nowhere in this many is wedged, and stops bouncing.
#define MOST_STALLS 4

// A rebound that would last under 1/60 s is rest. An impact is as hard as a fall of 1/30 s.
#define REST_RATE (2.0f * MT_NOMINAL_RATE)
#define IMPACT_RATE (0.5f * MT_NOMINAL_RATE)

// A particle that is this many skins inside a solid did not get there by rounding.
#define DEEP 8.0f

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
    ints sphere;                             // the number, from 1, of the one that bears it
} rest;

// Moves `v` within the plane of `normal`, until it no longer goes into the `other` face.
INLINE vectors along_crease(vectors v, vectors normal, vectors other) {
    const vectors across = plus_times(other, normal, -dot(other, normal));
    const floats into = dot(v, other), squared = dot(across, across);
    return plus_times(v, across, only((into < 0) & (squared > 1e-6f), -into / squared));
}

// What is left of `v` on a face, and beside the earlier ones.
INLINE vectors confined(vectors v, vectors normal, const rest *on) {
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

INLINE void lay(const mt_motion *motion, uint32_t number, face surface, vectors along, ints lying,
                const movers *m, rest *on) {
    const mt_solid *solid = &motion->around.solids[number];
    ints borne = lying;
    if (solid->shape == MOTE_COLLIDER_SPHERE) {
        on->sphere = (~lying & on->sphere) | (lying & (int32_t)(number + 1));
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

INLINE void touch(const mt_motion *motion, uint32_t number, face surface, ints touching,
                  ints wedged, movers *m, rest *on) {
    const mt_solid *solid = &motion->around.solids[number];
    const floats skin = m->at.skin, noise = skin * (1 / motion->dt);
    const floats away = speed_away(surface, m->at.velocity);
    vectors along = plus_times(minus(m->at.velocity, surface.velocity), surface.normal, -away);

    floats weight = weight_on(surface, m), whirl = all(0);
    ints holds = touching;
    if (solid->shape == MOTE_COLLIDER_SPHERE) {
        const floats bend = solid->side * dot(along, along) / radius_at(solid, &m->at);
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
        lay(motion, number, surface, own, holds & rests, m, on);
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
static TARGET __attribute__((noinline)) void find_barred(const mt_motion *motion, uint32_t number,
                                                         const face *out, const probe *at,
                                                         ints *barred) {
    const mt_solid *solid = &motion->around.solids[number];
    const ints deep = out->gap < -DEEP * at->skin;
    *barred = (ints){0};
    for (uint32_t k = 0; k < motion->around.solid_count; k++) {
        const mt_solid *other = &motion->around.solids[k];
        const bool slower = other->speed < solid->speed || (solid->tilts && !other->tilts);
        if (k == number || !(slower || (other->speed == solid->speed && can_trap(solid, other)))) {
            continue;
        }
        const float pace = 1e4f * other->speed + 1;
        const floats time = (at->skin * 0.5f - out->gap) / pace;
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
    }
}

INLINE void touch_all(const mt_motion *motion, ints active, ints wedged, movers *m, rest *on) {
    on->normals[0] = on->normals[1] = on->carried = (vectors){0};
    on->unheld = on->acceleration = plus_times(m->push, m->at.velocity, -m->damping);
    on->rub = on->grip = all(0);
    on->turning = all(1);
    on->longest = m->left;
    on->sphere = (ints){0};
    for (uint32_t number = 0; number < motion->around.solid_count; number++) {
        const mt_solid *solid = &motion->around.solids[number];
        const float pressed = solid->speed > 0 ? 0.25f : -DEEP;
        ints passing = {0};
        on->gaps[number] = all(NEVER);
        for (uint32_t index = 0; index < solid->faces; index++) {
            const face surface = face_of(solid, index, &m->at);
            ints touching = active & ~m->killed & (surface.gap < m->at.skin);
            const ints sunk = touching & (surface.gap < pressed * m->at.skin);
            if (!solid->kill && lane_bits(sunk)) {
                const face out = surface;
                ints barred;
                find_barred(motion, number, &out, &m->at, &barred);
                passing |= sunk & barred;
                touching &= ~(sunk & barred);
            }
            on->gaps[number] =
                smaller(surface.gap - speed_of(solid, surface) * m->left, on->gaps[number]);
            if (lane_bits(touching)) {
                touch(motion, number, surface, touching, wedged, m, on);
            }
        }
        on->gaps[number] = choose(passing, all(NEVER), on->gaps[number]);
    }
}

INLINE floats clear_time(const mt_motion *motion, ints moving, const probe *at, const course *way,
                         const rest *on) {
    const floats reach =
        (length(way->velocity) + length(way->acceleration) * way->lag) * way->time + 2 * at->skin;
    floats time = way->time;
    for (uint32_t number = 0; number < motion->around.solid_count; number++) {
        const ints near =
            moving & (on->gaps[number] < reach) & (on->sphere != (int32_t)(number + 1));
        for (uint32_t index = 0; lane_bits(near) && index < motion->around.solids[number].faces;
             index++) {
            const floats clear = time_to_face(&motion->around.solids[number], index, at, way);
            time = choose(near, smaller(clear, time), time);
        }
    }
    return time;
}

// Particles slid along a tangent of the sphere: puts them back on it, with the energy they had.
INLINE void reseat(const mt_solid *solid, ints seated, vectors slid, floats decay, movers *m) {
    const face surface = face_of(solid, 0, &m->at);
    const vectors own = minus(m->at.velocity, surface.velocity);
    const vectors along = plus_times(own, surface.normal, -dot(own, surface.normal));
    const floats twice_drop = solid->side * dot(slid, slid) / radius_at(solid, &m->at);
    const floats kept = dot(own, own) + weight_on(surface, m) * twice_drop * decay * decay;
    const floats scale = root(smaller(larger(kept, all(0)) / dot(along, along), all(4)));
    m->at.position =
        choose3(seated, plus_times(m->at.position, surface.normal, m->at.skin * 0.5f - surface.gap),
                m->at.position);
    m->at.velocity = choose3(seated, plus_times(surface.velocity, along, scale), m->at.velocity);
}

// Gives how far they went, squared.
INLINE floats fly_clear(const mt_motion *motion, ints moving, const rest *on, movers *m) {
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
    for (uint32_t i = 0; lane_bits(moving & (on->sphere > (int32_t)i)); i++) {
        reseat(&motion->around.solids[i], moving & (on->sphere == (int32_t)(i + 1)), slid, f.decay,
               m);
    }
    return dot(shift, shift);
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

// Those of the `active` that may meet a collider, in going no further than `reach`.
INLINE ints near_colliders(const mt_motion *motion, ints active, floats reach, movers *m) {
    const floats extent = larger(largest_of(m->at.position), all(motion->around.extent));
    m->at.skin = PLACE_ERROR * extent + TRAVEL_ERROR * reach + 1e-15f;
    ints near = {0};
    for (uint32_t number = 0; number < motion->around.solid_count; number++) {
        const mt_solid *solid = &motion->around.solids[number];
        for (uint32_t index = 0; index < solid->faces; index++) {
            const face surface = face_of(solid, index, &m->at);
            near |= surface.gap < reach + speed_of(solid, surface) * m->left + m->at.skin;
        }
    }
    return near & active;
}

static TARGET __attribute__((noinline)) void collide(const mt_motion *motion, const ints *near,
                                                     movers *m) {
    // A leg ends with a touch where its sweep was not exact: by a plane that tilts, or on a sphere.
    bool tilts = false;
    for (uint32_t number = 0; number < motion->around.solid_count; number++) {
        tilts = tilts || motion->around.solids[number].tilts;
    }
    ints active = *near, stalls = {0};
    for (uint32_t round = 0; lane_bits(active); round++) {
        rest on;
        touch_all(motion, active, stalls >= MOST_STALLS, m, &on);
        active &= ~m->killed & (m->left > 0);
        if (motion->around.has_edges && round > 0) {
            // Only a leg with no kink can be checked against the edges of volumes.
            active &= ~(m->hit & (m->hit_time == m->at.time) & (stalls == 0));
        }
        if (!lane_bits(active) || round == MOST_ROUNDS) {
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
