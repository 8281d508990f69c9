// Vectors of LANES floats, in GCC's and Clang's vector extensions. Each lanes_N.c defines LANES and
// TARGET and includes the kernels, so every width and processor runs the same operations.
#ifndef MT_EMITTER_LANES_H
#define MT_EMITTER_LANES_H

#include <mote/maths.h>

#include <string.h>

#if defined(__SSE2__)
#include <immintrin.h>
#endif

#define INLINE static inline TARGET __attribute__((always_inline))

typedef float floats __attribute__((vector_size(LANES * 4)));
typedef int32_t ints __attribute__((vector_size(LANES * 4))); // as a mask: -1 or 0
typedef uint32_t uints __attribute__((vector_size(LANES * 4)));

// Doubles take two registers where floats take one.
#define HALVES (LANES > 1 ? 2 : 1)
typedef double doubles __attribute__((vector_size(LANES * 8)));
typedef double half_doubles __attribute__((vector_size(LANES * 8 / HALVES)));

typedef struct sums {
    half_doubles low;
#if LANES > 1
    half_doubles high;
#endif
} sums;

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
    return choose(a > b, a, b);
}

INLINE floats smaller(floats a, floats b) {
    return choose(a < b, a, b);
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

// GCC takes the portable forms of these two through memory.
INLINE sums widen(floats value) {
#if LANES == 16
    return (sums){_mm512_cvtps_pd(_mm512_castps512_ps256(value)),
                  _mm512_cvtps_pd(_mm512_extractf32x8_ps(value, 1))};
#elif LANES == 8
    return (sums){_mm256_cvtps_pd(_mm256_castps256_ps128(value)),
                  _mm256_cvtps_pd(_mm256_extractf128_ps(value, 1))};
#elif LANES == 4 && defined(__SSE2__)
    return (sums){_mm_cvtps_pd(value), _mm_cvtps_pd(_mm_movehl_ps(value, value))};
#else
    const doubles wide = __builtin_convertvector(value, doubles);
    sums halves;
    memcpy(&halves, &wide, sizeof wide);
    return halves;
#endif
}

INLINE floats narrow(sums halves) {
#if LANES == 16
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(halves.low)),
                              _mm512_cvtpd_ps(halves.high), 1);
#elif LANES == 8
    return _mm256_set_m128(_mm256_cvtpd_ps(halves.high), _mm256_cvtpd_ps(halves.low));
#elif LANES == 4 && defined(__SSE2__)
    return _mm_movelh_ps(_mm_cvtpd_ps(halves.low), _mm_cvtpd_ps(halves.high));
#else
    doubles wide;
    memcpy(&wide, &halves, sizeof wide);
    return __builtin_convertvector(wide, floats);
#endif
}

INLINE sums add_to_sums(sums total, floats value) {
    const sums wide = widen(value);
    total.low += wide.low;
#if LANES > 1
    total.high += wide.high;
#endif
    return total;
}

typedef struct vector_sums {
    sums x, y, z;
} vector_sums;

INLINE sums load_sum(const double *from) {
    sums total;
    memcpy(&total.low, from, sizeof total.low);
#if LANES > 1
    memcpy(&total.high, from + LANES / 2, sizeof total.high);
#endif
    return total;
}

INLINE vector_sums load_sums(double *const columns[3], size_t at) {
    return (vector_sums){load_sum(columns[0] + at), load_sum(columns[1] + at),
                         load_sum(columns[2] + at)};
}

INLINE void store_sums(double *to, sums total) {
    memcpy(to, &total.low, sizeof total.low);
#if LANES > 1
    memcpy(to + LANES / 2, &total.high, sizeof total.high);
#endif
}

INLINE sums all_sum(double value) {
    sums total;
    total.low = value - (half_doubles){0};
#if LANES > 1
    total.high = total.low;
#endif
    return total;
}

INLINE vector_sums all_sums(const double value[3]) {
    return (vector_sums){all_sum(value[0]), all_sum(value[1]), all_sum(value[2])};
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

INLINE vectors load3(const float *const columns[3], size_t at) {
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
