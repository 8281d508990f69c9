// Adds the built-in fields to legs, for one vector width. The build writes their formulas from
// fields/.
#ifndef MT_EMITTER_KERNEL_FIELDS_H
#define MT_EMITTER_KERNEL_FIELDS_H

#include "kernel_formulas.h"
#include "particles/model/field_kinds.h"

#include "fields_wgsl.h"

// A leg shorter than this part of the distance from a radial's centre keeps its energy unaided.
#define GLIDE_ROOM 0.06f

INLINE vectors middle_of(const mt_legs *legs, size_t i) {
    return (vectors){load(legs->middle[0] + i), load(legs->middle[1] + i),
                     load(legs->middle[2] + i)};
}

INLINE vectors push_of(const mt_legs *legs, size_t i) {
    return (vectors){load(legs->push[0] + i), load(legs->push[1] + i), load(legs->push[2] + i)};
}

INLINE void store_columns(mt_block_column columns[3], size_t i, vectors v) {
    store(columns[0] + i, v.x);
    store(columns[1] + i, v.y);
    store(columns[2] + i, v.z);
}

// The struct of any field.
typedef union field_own {
#define MEMBER(name, number) mt_field_##name name;
    MT_FIELDS(MEMBER)
#undef MEMBER
} field_own;

INLINE EmitterAir formula(mote_field_type type, const field_own *own, const mt_vm_binding *source,
                          EmitterLeg leg, EmitterAir air) {
#define CALL(name, number)                                                                         \
    if (type == (number)) {                                                                        \
        return emitter_field_##name(MT_SOURCE_OF_##name(source) & own->name, leg, air);            \
    }
    MT_FIELDS(CALL)
#undef CALL
    return air;
}

// What a formula does not read is never loaded.
INLINE EmitterLeg leg_at(const mt_particle_block *block, const mt_legs *legs, size_t i) {
    return (EmitterLeg){.start = load3(block->position, i),
                        .middle = middle_of(legs, i),
                        .velocity = load3(legs->velocity, i),
                        .span = load(legs->span + i),
                        .time = load(legs->time + i),
                        .dt = all(legs->dt),
                        .clock = all(legs->clock),
                        .key = legs->key + (uints){0},
                        .id = (uints)load(block->id + i),
                        .age = load(block->age + i),
                        .life = load(block->life + i)};
}

INLINE mt_vm_binding source_of(const mt_legs *legs) {
    const mt_source *source = legs->source;
    return (mt_vm_binding){.buffer = {source ? source->lines : NULL,
                                      source ? source->line_count * sizeof *source->lines : 0}};
}

// Inlined with a constant type, so that each gets a short loop of its own. One loop over all the
// fields is slower: its chain of dependent operations is too long for a processor to overlap.
INLINE void add_typed(mote_field_type type, bool damps, mt_force force,
                      const mt_particle_block *block, mt_legs *restrict legs, const mt_air *air) {
    const size_t count = block->count;
    const vectors even = air ? all3(air->push) : (vectors){0};
    const bool whole = !force.bounded && force.strength == 1;
    const mt_vm_binding source = source_of(legs);
    field_own values;
    memcpy(&values, force.own, sizeof values);
    for (size_t i = 0; i < count; i += LANES) {
        const EmitterLeg leg = leg_at(block, legs, i);
        const EmitterAir before = {air ? even : push_of(legs, i),
                                   damps ? load(legs->damping + i) : all(0)};
        EmitterAir own = formula(type, &values, &source, leg, before);
        if (type == MOTE_FIELD_RADIAL && legs->first) { // later, the orbit gives the room
            const floats distance =
                length(emitter_from_radial(&values.radial, leg.middle, leg.time));
            own.room = larger(GLIDE_ROOM * distance - values.radial.drift, all(0));
        }
        if (!whole) {
            floats weight = all(force.strength);
            if (force.bounded) {
                const floats past = emitter_past_on_leg(&force, leg.start, leg.middle);
                weight *= emitter_volume_weight(&force, past);
                own.room = smaller(choose(weight > 0, own.room, all(MT_ANY_ROOM)),
                                   emitter_volume_room(&force, past));
            }
            own.push = times(own.push, weight);
            own.damping *= weight;
        }
        store_columns(legs->push, i, plus(before.push, own.push));
        store(legs->room + i, air ? own.room : smaller(own.room, load(legs->room + i)));
        if (damps) {
            store(legs->damping + i, before.damping + own.damping);
        }
    }
}

static TARGET void add_force(const mt_force *force, const mt_particle_block *block, mt_legs *legs,
                             const mt_air *air) {
    for (size_t i = 0; air && !air->only_damping && i < block->count; i += LANES) {
        store(legs->damping + i, all(air->damping));
    }
#define ADD(name, number)                                                                          \
    if (force->type == (number)) {                                                                 \
        add_typed(number, !(MT_TRAITS_##name & MT_FIELD_PUSHES), *force, block, legs, air);        \
    }
    MT_FIELDS(ADD)
#undef ADD
}

static TARGET void paint(const mt_force *force, const mt_particle_block *block,
                         const mt_legs *legs) {
    const mt_vm_binding source = source_of(legs);
    field_own values;
    memcpy(&values, force->own, sizeof values);
    for (size_t i = 0; i < block->count; i += LANES) {
        EmitterLeg leg = leg_at(block, legs, i);
        leg.middle = leg.start;
        leg.span = all(0);
        leg.time = leg.dt;
        const floats within =
            force->bounded ? emitter_volume_weight(force, emitter_past_volume(force, leg.start))
                           : all(1);
        uints color = (uints)load(block->color + i);
#define CALL(name, number)                                                                         \
    if (force->type == (number)) {                                                                 \
        color = emitter_field_##name##_color(MT_SOURCE_OF_##name(&source) & values.name, leg,      \
                                             within * force->strength, color);                     \
    }
        MT_FIELDS_WITH_COLOR(CALL)
#undef CALL
        store(block->color + i, (floats)color);
    }
}

static TARGET void weigh(const mt_force *force, const mt_particle_block *block, mt_legs *legs,
                         float *weights) {
    for (size_t i = 0; i < block->count; i += LANES) {
        floats weight = all(1);
        if (force->bounded) {
            const floats past =
                emitter_past_on_leg(force, load3(block->position, i), middle_of(legs, i));
            store(legs->room + i, smaller(emitter_volume_room(force, past), load(legs->room + i)));
            weight = emitter_volume_weight(force, past);
        }
        store(weights + i, weight);
    }
}

#endif
