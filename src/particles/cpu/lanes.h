// Geometry on the vectors of vm/lanes.h. Each lanes_N.c includes the kernels for one width.
#ifndef MT_EMITTER_LANES_H
#define MT_EMITTER_LANES_H

#include "particles/model/forces.h"
#include "vm/lanes.h"

INLINE floats signs(floats a) {
    return choose(a < 0, all(-1), all(1));
}

// As mote_mix.
INLINE uints mix_bits(uints x) {
    x = (x ^ x >> 16) * 0x7feb352dU;
    x = (x ^ x >> 15) * 0x846ca68bU;
    return x ^ x >> 16;
}

INLINE vectors all3(mote_vec3 v) {
    return (vectors){all(v.x), all(v.y), all(v.z)};
}

INLINE vectors load3(float *const columns[3], size_t at) {
    return (vectors){load(columns[0] + at), load(columns[1] + at), load(columns[2] + at)};
}

INLINE void store3(float *const columns[3], size_t at, vectors v) {
    store(columns[0] + at, v.x);
    store(columns[1] + at, v.y);
    store(columns[2] + at, v.z);
}

INLINE vectors plus(vectors a, vectors b) {
    return (vectors){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE vectors minus(vectors a, vectors b) {
    return (vectors){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE vectors times(vectors a, floats factor) {
    return (vectors){a.x * factor, a.y * factor, a.z * factor};
}

INLINE floats dot(vectors a, vectors b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE floats length(vectors a) {
    return root(dot(a, a));
}

INLINE floats largest_of(vectors a) {
    return larger(larger(magnitude(a.x), magnitude(a.y)), magnitude(a.z));
}

// a + b factor
INLINE vectors plus_times(vectors a, vectors b, floats factor) {
    return plus(a, times(b, factor));
}

INLINE vectors cross(vectors a, vectors b) {
    return (vectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

INLINE vectors choose3(ints mask, vectors yes, vectors no) {
    return (vectors){choose(mask, yes.x, no.x), choose(mask, yes.y, no.y),
                     choose(mask, yes.z, no.z)};
}

#endif
