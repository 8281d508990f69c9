// The built-in fields, for one vector width. fields.wgsl has the same formulas.
#ifndef MT_EMITTER_KERNEL_FIELDS_H
#define MT_EMITTER_KERNEL_FIELDS_H

#include "forces.h"
#include "lanes.h"

// Nearer than the root of this counts as the centre, which keeps the quotients finite.
#define NEAREST_SQUARED 1e-20f

INLINE vectors radial(const mt_force *force, vectors position) {
    const vectors r = minus(position, all3(force->center));
    const floats squared = dot(r, r);
    const floats limited = larger(squared, all(force->length * force->length));
    return times(r, only(squared > NEAREST_SQUARED, force->strength / (root(squared) * limited)));
}

INLINE vectors vortex(const mt_force *force, vectors position) {
    const vectors q = cross(all3(force->vector), minus(position, all3(force->center)));
    const floats squared = dot(q, q);
    const floats distance = root(squared);
    const floats limited = larger(distance, all(force->length));
    return times(q, only(squared > NEAREST_SQUARED, force->strength / (distance * limited)));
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

INLINE vectors turbulence(const mt_force *force, vectors position) {
    vectors p = times(minus(position, all3(force->center)), all(force->length));
    vectors sum = {0};
    float gain = force->strength * CURL_GAIN;
    for (uint32_t octave = 0; octave < force->octaves; octave++) {
        sum = plus(sum, times(curl_noise(p, force->key + octave), all(gain)));
        p = plus(p, p);
        gain *= 0.5f;
    }
    return sum;
}

INLINE floats volume_weight(const mt_force *force, vectors position) {
    const vectors past =
        positive_part(past_faces(minus(position, all3(force->volume_center)), force->volume_half));
    const floats outside = root(dot(past, past)) - force->volume_radius;
    const floats t = 1 - smaller(only(outside > 0, outside) / force->falloff, all(1));
    return t * t * (3 - 2 * t);
}

INLINE vectors acceleration_of(mote_field_type type, const mt_force *force,
                               const mote_field_block *block, size_t i) {
    switch (type) {
    case MOTE_FIELD_UNIFORM:
        return times(all3(force->vector), all(force->strength));
    case MOTE_FIELD_RADIAL:
        return radial(force, load3(block->position, i));
    case MOTE_FIELD_VORTEX:
        return vortex(force, load3(block->position, i));
    case MOTE_FIELD_TURBULENCE:
        return turbulence(force, load3(block->position, i));
    default: // drag is a wind of nothing
        return times(minus(all3(force->vector), load3(block->velocity, i)), all(force->strength));
    }
}

// Inlined with a constant type, so that each gets a short loop of its own. One loop over all the
// fields is slower: its chain of dependent operations is too long for a processor to overlap.
INLINE void add_typed(mote_field_type type, mt_force force, mote_field_block block,
                      const double *start) {
    const vector_sums first = start ? all_sums(start) : (vector_sums){0};
    for (size_t i = 0; i < block.count; i += LANES) {
        vectors a = acceleration_of(type, &force, &block, i);
        if (force.bounded) {
            a = times(a, volume_weight(&force, load3(block.position, i)));
        }
        const vector_sums before = start ? first : load_sums(block.acceleration, i);
        store_sums(block.acceleration[0] + i, add_to_sums(before.x, a.x));
        store_sums(block.acceleration[1] + i, add_to_sums(before.y, a.y));
        store_sums(block.acceleration[2] + i, add_to_sums(before.z, a.z));
    }
}

static TARGET void add_force(const mt_force *force, const mote_field_block *block,
                             const double *start) {
    switch (force->type) {
    case MOTE_FIELD_UNIFORM:
        add_typed(MOTE_FIELD_UNIFORM, *force, *block, start);
        break;
    case MOTE_FIELD_RADIAL:
        add_typed(MOTE_FIELD_RADIAL, *force, *block, start);
        break;
    case MOTE_FIELD_VORTEX:
        add_typed(MOTE_FIELD_VORTEX, *force, *block, start);
        break;
    case MOTE_FIELD_TURBULENCE:
        add_typed(MOTE_FIELD_TURBULENCE, *force, *block, start);
        break;
    default:
        add_typed(MOTE_FIELD_WIND, *force, *block, start);
    }
}

static TARGET void weigh(const mt_force *force, const mote_field_block *block, float *weights) {
    for (size_t i = 0; i < block->count; i += LANES) {
        store(weights + i,
              force->bounded ? volume_weight(force, load3(block->position, i)) : all(1));
    }
}

#endif
