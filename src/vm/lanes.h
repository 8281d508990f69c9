// Vectors of LANES floats, in GCC's and Clang's vector extensions. A file defines LANES and TARGET
// before it includes this, so every width and processor runs the same operations.
#ifndef MT_VM_LANES_H
#define MT_VM_LANES_H

#include <stdint.h>
#include <string.h>

#if defined(__SSE2__)
#include <immintrin.h>
#endif

#define ALL_LANES ((1U << LANES) - 1)

// Forced inlining makes a debug build six times as slow to compile. And a page downloads this code,
// where only tests step one lane at a time.
#if !defined(__OPTIMIZE__) || (LANES == 1 && defined(__wasm__))
#define INLINE static inline TARGET
#else
#define INLINE static inline TARGET __attribute__((always_inline))
#endif

// For long functions with many callers, which a page should download once, and a sanitizer's
// compiler instrument once.
#if defined(__wasm__) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define BULKY static TARGET __attribute__((noinline, unused))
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

#endif
