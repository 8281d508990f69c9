// Vectors of LANES floats, in GCC's and Clang's vector extensions. Each lanes_N.c defines LANES and
// TARGET and includes the kernels, so every width and processor runs the same operations.
#ifndef MT_EMITTER_LANES_H
#define MT_EMITTER_LANES_H

#include "particles/model/forces.h"

#include <string.h>

#if defined(__SSE2__)
#include <immintrin.h>
#endif

#define ALL_LANES ((1U << LANES) - 1)

#define NEVER 1e30f

// Parts of a coordinate, and of a leg's length, that rounding stays well within.
#define PLACE_ERROR 1e-6f
#define TRAVEL_ERROR 4e-6f

// A page downloads this code, and only tests step one lane at a time there.
#if LANES == 1 && defined(__wasm__)
#define INLINE static inline
#else
#define INLINE static inline TARGET __attribute__((always_inline))
#endif

// For long functions with many callers, which a page should download once.
#if defined(__wasm__)
#define BULKY static __attribute__((noinline))
#else
#define BULKY INLINE
#endif

typedef float floats __attribute__((vector_size(LANES * 4)));
typedef int32_t ints __attribute__((vector_size(LANES * 4))); // as a mask: -1 or 0
typedef uint32_t uints __attribute__((vector_size(LANES * 4)));

typedef struct vectors {
    floats x, y, z;
} vectors;

INLINE floats all(float value) {
    return value - (floats){0};
}

INLINE floats load(const float *from) {
    floats value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store(float *to, floats value) {
    memcpy(to, &value, sizeof value);
}

INLINE floats choose(ints mask, floats yes, floats no) {
    return (floats)((mask & (ints)yes) | (~mask & (ints)no));
}

INLINE floats only(ints mask, floats value) {
    return (floats)(mask & (ints)value);
}

// These two give `b` if either is NaN.
INLINE floats larger(floats a, floats b) {
#if LANES == 16
    return _mm512_max_ps(a, b);
#elif LANES == 8
    return _mm256_max_ps(a, b);
#elif LANES == 4 && defined(__SSE2__)
    return _mm_max_ps(a, b);
#else
    return choose(a > b, a, b);
#endif
}

INLINE floats smaller(floats a, floats b) {
#if LANES == 16
    return _mm512_min_ps(a, b);
#elif LANES == 8
    return _mm256_min_ps(a, b);
#elif LANES == 4 && defined(__SSE2__)
    return _mm_min_ps(a, b);
#else
    return choose(a < b, a, b);
#endif
}

INLINE floats magnitude(floats a) {
    return (floats)((ints)a & INT32_MAX);
}

INLINE floats root(floats a) {
#if LANES == 16
    return _mm512_sqrt_ps(a);
#elif LANES == 8
    return _mm256_sqrt_ps(a);
#elif LANES == 4 && defined(__SSE2__)
    return _mm_sqrt_ps(a);
#else
    for (int lane = 0; lane < LANES; lane++) {
        a[lane] = __builtin_sqrtf(a[lane]);
    }
    return a;
#endif
}

// A bit for each lane of a mask.
INLINE uint32_t lane_bits(ints mask) {
#if LANES == 16
    return _mm512_movepi32_mask((__m512i)mask);
#elif LANES == 8
    return (uint32_t)_mm256_movemask_ps((floats)mask);
#elif LANES == 4 && defined(__SSE2__)
    return (uint32_t)_mm_movemask_ps((floats)mask);
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < LANES; lane++) {
        bits |= (uint32_t)mask[lane] & 1U << lane;
    }
    return bits;
#endif
}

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

// How far a point is past each pair of faces of a box about the origin; negative between them.
INLINE vectors past_faces(vectors r, mote_vec3 half) {
    return (vectors){magnitude(r.x) - half.x, magnitude(r.y) - half.y, magnitude(r.z) - half.z};
}

INLINE vectors positive_part(vectors a) {
    return (vectors){only(a.x > 0, a.x), only(a.y > 0, a.y), only(a.z > 0, a.z)};
}

#endif
