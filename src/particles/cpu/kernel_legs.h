// Takes the legs that need care, for one vector width: those among colliders, near attractors, or
// too long for some field. legs.wgsl does the same.
#ifndef MT_EMITTER_KERNEL_LEGS_H
#define MT_EMITTER_KERNEL_LEGS_H

#include "kernel_collide.h"
#include "kernel_fields.h"

// Only a radial field or a sharp edge cuts a leg to less than this part of the step.
#define SHORTEST_LEG (1.0f / 64)

// A leg is no more than this many times as long as the last.
#define MOST_GROWTH 8

// When in the step particles stop: at its end, or at their death.
INLINE floats end_of(const mt_particle_block *block, size_t i, float dt) {
    return smaller(load(block->life + i) - load(block->age + i), all(dt));
}

// A leg, and where it would end with nothing in the way.
typedef struct leg {
    vectors position, velocity, push, shift;
    floats span, damping;
    floats longest; // seconds that a custom field asks for
    EmitterFlight flight;
} leg;

INLINE ints leg_is_near(const mt_motion *motion, ints active, const leg *way, floats coast,
                        EmitterMover *m) {
    const floats second = way->flight.second;
    return near_colliders(motion, active, coast + length(way->push) * second,
                          times(way->velocity, way->span),
                          times(plus_times(way->push, way->velocity, -way->damping), second), m);
}

INLINE void note_contacts(const mt_particle_block *block, size_t i, ints hit,
                          const EmitterMover *m) {
    if (!lane_bits(hit)) {
        return;
    }
    const floats kind = choose(m->killed, all(MT_KILLED), all(MT_BOUNCED));
    store(block->hit + i, choose(hit, kind, load(block->hit + i)));
    store(block->bounced + i,
          choose(hit, load(block->age + i) + m->hit_time, load(block->bounced + i)));
    if (block->contact[0]) {
        store3(block->contact, i, choose3(hit, m->contact, load3(block->contact, i)));
    }
    if (block->collider) {
        store3(block->normal, i, choose3(hit, m->normal, load3(block->normal, i)));
        store3(block->impact, i, choose3(hit, m->impact, load3(block->impact, i)));
        store(block->collider + i, choose(hit, m->collider, load(block->collider + i)));
    }
}

// Makes the energy at the end of a leg what the radial fields' potentials say that it is. A leg
// whose speed that would halve or double is at the turn of an orbit: those particles are
// turned back, and given.
INLINE ints keep_energy(const mt_motion *motion, const leg *way, const EmitterFlown *path,
                        vectors frame, EmitterMover *m) {
    const floats decay = way->flight.decay;
    const vectors own = minus(m->at.velocity, frame);
    // How much of it drag has since taken depends on where it was missed: err toward less energy.
    const floats missed = missed_energy(motion, path);
    const floats kept = smaller(missed * decay, missed * decay * decay);
    const floats gain = 2 * kept / (dot(own, own) + 1e-30f);
    const ints turns = ~m->touched & ((gain < -0.75f) | (gain > 3));
    const floats scale = root(smaller(all(4), larger(all(0), 1 + gain)));
    m->at.position = choose3(turns, plus_times(way->position, frame, path->span), m->at.position);
    m->at.velocity =
        plus(frame, choose3(turns, times(minus(way->velocity, frame), -decay), times(own, scale)));
    return turns;
}

// A tight orbit would take hundreds of legs a step. After one, it only keeps up with its centre.
INLINE void hold(ints held, vectors frame, floats time, EmitterMover *m) {
    const vectors own = times(minus(m->at.velocity, frame), emitter_flight(m->damping, time).decay);
    m->at.position = choose3(held, plus_times(m->at.position, frame, time), m->at.position);
    m->at.velocity = choose3(held, plus(frame, own), m->at.velocity);
}

// Gives which legs are short enough for the fields, and the length of the `next`.
INLINE ints fits(const mt_motion *motion, const leg *way, floats room, const EmitterOrbit *around,
                 floats coast, floats *next) {
    const floats span = way->span, shortest = all(motion->dt * SHORTEST_LEG);
    const floats travel = larger(length(way->shift), all(1e-18f));
    const floats wanted = smaller(span * (room / larger(travel, coast)), way->longest);
    floats needed = all(EMITTER_NEVER);
    if (around) {
        // A way that is mostly a fall shrinks with the square of the time.
        const floats fit = around->room / travel;
        needed = span * smaller(around->room / larger(coast, all(1e-18f)), larger(fit, root(fit)));
    }
    *next = smaller(smaller(larger(0.8f * wanted, shortest), 0.8f * needed), MOST_GROWTH * span);
    return (span > 0) & ~(span > smaller(larger(wanted, shortest), needed));
}

// Takes the legs that are not too long, and plans the next.
INLINE void take_with_care(const mt_motion *motion, const mt_particle_block *block, mt_legs *legs,
                           size_t i, const leg *way, bool attracted, bool solid) {
    const floats span = way->span, left = load(legs->left + i);
    const floats time = end_of(block, i, motion->dt) - left;
    EmitterOrbit around = {0};
    floats coast = length(way->velocity) * span, next, spent = span;
    if (attracted) {
        around = orbit_at(motion, way->position, way->velocity, time);
        coast += length(around.frame) * span;
    }
    ints taken = fits(motion, way, load(legs->room + i), attracted ? &around : NULL, coast, &next);

    EmitterMover m = {.at = {way->position, time, way->velocity},
                      .push = way->push,
                      .damping = way->damping,
                      .left = span};
    ints near = {0};
    if (solid) {
        near = leg_is_near(motion, taken, way, coast, &m);
        if (lane_bits(near)) {
            collide(motion, &near, &m);
            spent -= only(near, m.left);
        }
    }
    m.at.position = choose3(near, m.at.position, plus(way->position, way->shift));
    m.at.velocity =
        choose3(near, m.at.velocity, emitter_velocity_after(way->flight, way->velocity, way->push));
    const vectors shift = choose3(m.touched, minus(m.at.position, way->position), way->shift);
    if (motion->around.has_edges) {
        const floats part =
            part_to_edges(motion, way->position, shift, times(way->velocity, spent));
        next = choose(taken & (part < 1), spent * part, next);
        taken &= ~(part < 1);
    }
    if (attracted) {
        const EmitterFlown path = {way->position, middle_of(legs, i), m.at.position, shift, time,
                                   spent,         time + spent * 0.5f};
        const ints turned = keep_energy(motion, way, &path, around.frame, &m);
        const ints again = taken & turned & ~around.tight & (span > motion->dt * SHORTEST_LEG);
        next = choose(again, span * 0.5f, next);
        taken &= ~again;
        // Nothing sweeps the way of one that is held, so among colliders its centre must be still.
        const ints held = around.tight & (solid ? largest_of(around.frame) == 0 : taken);
        if (lane_bits(held)) {
            hold(held, around.frame, left - spent, &m);
            spent = choose(held, left, spent);
        }
    }
    if (solid) {
        note_contacts(block, i, taken & m.hit, &m);
        store(block->spun + i, load(block->spun + i) + only(taken, spent - m.still));
    }
    store3(block->position, i, choose3(taken, m.at.position, way->position));
    store3(block->velocity, i, choose3(taken, m.at.velocity, way->velocity));

    const floats remaining = only(~(taken & m.killed), left - only(taken, spent));
    store(legs->left + i, remaining);
    store(legs->span + i, smaller(next, remaining));
    legs->unfinished[i / 32] |= lane_bits(remaining > 0) << i % 32;
}

#endif
