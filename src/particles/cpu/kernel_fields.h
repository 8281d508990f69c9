// The built-in fields, for one vector width. The files in fields/ have the same formulas.
#ifndef MT_EMITTER_KERNEL_FIELDS_H
#define MT_EMITTER_KERNEL_FIELDS_H

#include "kernel_volumes.h"
#include "particles/model/field_kinds.h"

// Nearer than the root of this counts as the centre, which keeps the quotients finite.
#define NEAREST_SQUARED 1e-20f

// A leg may be this part of the distance from an axis, or of a cell of turbulence.
#define VORTEX_ROOM 0.5f
#define TURBULENCE_ROOM 0.5f

// A leg shorter than this part of the distance from a radial's centre keeps its energy unaided.
#define GLIDE_ROOM 0.06f

// Eddies ask for no shorter legs than this, in seconds.
#define TURBULENCE_SPAN (1.0f / 240)

// As in leg.wgsl.
typedef struct field_leg {
    vectors start, middle, velocity;
    floats span, time;
    float dt, clock;
    uint32_t key;
    uints id;
    floats age, life;
} field_leg;

typedef struct field_air {
    vectors push;
    floats damping, room;
} field_air;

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

INLINE vectors from_radial(const mt_field_radial *own, vectors position, floats time) {
    return plus_times(minus(position, all3(own->center)), all3(own->velocity), -time);
}

#define FORMULA(name)                                                                              \
    INLINE field_air field_##name(const mt_force *force,                                           \
                                  __attribute__((unused)) const field_leg *leg,                    \
                                  __attribute__((unused)) field_air air)

FORMULA(uniform) {
    const mt_field_uniform own = mt_own_uniform(force);
    return (field_air){times(all3(own.acceleration), all(own.strength)), all(0), all(MT_ANY_ROOM)};
}

FORMULA(drag) {
    return (field_air){.damping = all(mt_own_drag(force).strength), .room = all(MT_ANY_ROOM)};
}

FORMULA(wind) {
    const mt_field_wind own = mt_own_wind(force);
    return (field_air){times(all3(own.velocity), all(own.strength)), all(own.strength),
                       all(MT_ANY_ROOM)};
}

FORMULA(radial) {
    const mt_field_radial own = mt_own_radial(force);
    const vectors r = from_radial(&own, leg->middle, leg->time);
    const floats squared = dot(r, r), distance = root(squared);
    const floats limited = larger(distance, all(own.min_distance));
    const floats scale = own.strength / (distance * limited * limited);
    return (field_air){times(r, only(squared > NEAREST_SQUARED, scale)), all(0), all(MT_ANY_ROOM)};
}

FORMULA(vortex) {
    const mt_field_vortex own = mt_own_vortex(force);
    const vectors q = cross(all3(own.axis), minus(leg->middle, all3(own.center)));
    const floats squared = dot(q, q), distance = root(squared);
    const floats limited = larger(distance, all(own.min_distance));
    const floats scale = own.strength / (distance * limited);
    return (field_air){times(q, only(squared > NEAREST_SQUARED, scale)), all(0),
                       VORTEX_ROOM * limited};
}

INLINE ints round_down(floats a) {
    const floats bounded = smaller(larger(a, all(-1e9f)), all(1e9f));
    const ints whole = __builtin_convertvector(bounded, ints);
    return whole + (__builtin_convertvector(whole, floats) > bounded);
}

INLINE floats hash_part(uints hash, int shift) {
    return __builtin_convertvector((ints)(hash << shift), floats) * 0x1p-31f;
}

// A corner at offset d gives the potential w⁴ (g·d) e, with w = 1/2 - |d|² and g and e random.
// This is its curl.
INLINE vectors corner_curl(vectors d, uints hash) {
    hash = (hash ^ hash >> 16) * 0x7feb352dU;
    hash = (hash ^ hash >> 15) * 0x846ca68bU;
    const vectors g = {hash_part(hash, 0), hash_part(hash, 5), hash_part(hash, 10)};
    const vectors e = {hash_part(hash, 15), hash_part(hash, 20), hash_part(hash, 25)};
    const floats inside = 0.5f - dot(d, d);
    const floats w = only(inside > 0, inside);
    return times(cross(minus(times(g, w), times(d, 8 * dot(g, d))), e), w * w * w);
}

INLINE vectors stepped_corner_curl(vectors d, uints hash, ints x, ints y, ints z, float unskew) {
    const vectors step = {only(x, all(1)), only(y, all(1)), only(z, all(1))};
    hash += ((uints)x & 0x8da6b343U) + ((uints)y & 0xd8163841U) + ((uints)z & 0xcb1ab31fU);
    return corner_curl(plus(minus(d, step), (vectors){all(unskew), all(unskew), all(unskew)}),
                       hash);
}

// Curl noise (Bridson, Hourihan and Nordenstam, 2007) on Perlin's simplex lattice.
INLINE vectors curl_noise(vectors p, uint32_t key) {
    const floats skew = (p.x + p.y + p.z) * (1.0f / 3);
    const ints i = round_down(p.x + skew), j = round_down(p.y + skew), k = round_down(p.z + skew);
    const vectors cell = {__builtin_convertvector(i, floats), __builtin_convertvector(j, floats),
                          __builtin_convertvector(k, floats)};
    const floats unskew = (cell.x + cell.y + cell.z) * (1.0f / 6);
    const vectors d = plus(minus(p, cell), (vectors){unskew, unskew, unskew});
    const uints hash =
        (uints)i * 0x8da6b343U + (uints)j * 0xd8163841U + (uints)k * 0xcb1ab31fU + key;

    const ints xy = d.x >= d.y, yz = d.y >= d.z, xz = d.x >= d.z, every = ~(ints){0};
    vectors sum = corner_curl(d, hash);
    sum = plus(sum, stepped_corner_curl(d, hash, xy & xz, ~xy & yz, ~xz & ~yz, 1.0f / 6));
    sum = plus(sum, stepped_corner_curl(d, hash, xy | xz, ~xy | yz, ~xz | ~yz, 1.0f / 3));
    return plus(sum, stepped_corner_curl(d, hash, every, every, every, 0.5f));
}

// Brings one octave to a root-mean-square length of 1.
#define CURL_GAIN 44.0f

FORMULA(turbulence) {
    const mt_field_turbulence own = mt_own_turbulence(force);
    vectors p =
        times(minus(leg->middle, times(all3(own.scroll), all(leg->clock))), all(own.frequency));
    vectors sum = {0};
    float gain = own.strength * CURL_GAIN;
    for (uint32_t octave = 0; octave < own.octaves; octave++) {
        sum = plus(sum, times(curl_noise(p, own.seed + octave), all(gain)));
        p = plus(p, p);
        gain *= 0.5f;
    }
    return (field_air){
        sum, all(0),
        larger(TURBULENCE_ROOM / all(own.frequency), length(leg->velocity) * TURBULENCE_SPAN)};
}

INLINE field_air formula(mote_field_type type, const mt_force *force, const field_leg *leg,
                         field_air air) {
#define CALL(name, number)                                                                         \
    if (type == (number)) {                                                                        \
        return field_##name(force, leg, air);                                                      \
    }
    MT_FIELDS(CALL)
#undef CALL
    return air;
}

// What a formula does not read is never loaded.
INLINE field_leg leg_at(const mt_particle_block *block, const mt_legs *legs, size_t i) {
    return (field_leg){load3(block->position, i),
                       middle_of(legs, i),
                       load3(legs->velocity, i),
                       load(legs->span + i),
                       load(legs->time + i),
                       legs->dt,
                       legs->clock,
                       legs->key,
                       (uints)load(block->id + i),
                       load(block->age + i),
                       load(block->life + i)};
}

// Inlined with a constant type, so that each gets a short loop of its own. One loop over all the
// fields is slower: its chain of dependent operations is too long for a processor to overlap.
INLINE void add_typed(mote_field_type type, bool damps, mt_force force,
                      const mt_particle_block *block, mt_legs *restrict legs, const mt_air *air) {
    const size_t count = block->count;
    const vectors even = air ? all3(air->push) : (vectors){0};
    const bool whole = !force.bounded && force.strength == 1;
    for (size_t i = 0; i < count; i += LANES) {
        const field_leg leg = leg_at(block, legs, i);
        const field_air before = {air ? even : push_of(legs, i),
                                  damps ? load(legs->damping + i) : all(0)};
        field_air own = formula(type, &force, &leg, before);
        if (type == MOTE_FIELD_RADIAL && legs->first) { // later, kernel_orbits.h gives the room
            const mt_field_radial radial = mt_own_radial(&force);
            const floats distance = length(from_radial(&radial, leg.middle, leg.time));
            own.room = larger(GLIDE_ROOM * distance - radial.drift, all(0));
        }
        if (!whole) {
            floats weight = all(force.strength);
            if (force.bounded) {
                const floats past = past_on_leg(&force, leg.start, leg.middle);
                weight *= volume_weight(&force, past);
                own.room = smaller(choose(weight > 0, own.room, all(MT_ANY_ROOM)),
                                   volume_room(&force, past));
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

static TARGET void weigh(const mt_force *force, const mt_particle_block *block, mt_legs *legs,
                         float *weights) {
    for (size_t i = 0; i < block->count; i += LANES) {
        floats weight = all(1);
        if (force->bounded) {
            const floats past = past_on_leg(force, load3(block->position, i), middle_of(legs, i));
            store(legs->room + i, smaller(volume_room(force, past), load(legs->room + i)));
            weight = volume_weight(force, past);
        }
        store(weights + i, weight);
    }
}

#endif
