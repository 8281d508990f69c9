// Counter-based random numbers. A number depends only on (seed, id, step, purpose), so results
// do not depend on order or threads. The WGSL library's random/counter gives the same bits.
#ifndef MOTE_RANDOM_H
#define MOTE_RANDOM_H

#include <mote/base.h>

// A bijective 32-bit mixer, with the constants of Chris Wellons's lowbias32.
MOTE_INLINE uint32_t mote_mix(uint32_t x) {
    x = (x ^ (x >> 16)) * 0x7feb352dU;
    x = (x ^ (x >> 15)) * 0x846ca68bU;
    return x ^ (x >> 16);
}

// What all particles share. Work it out once, outside the loop.
MOTE_INLINE uint32_t mote_random_key(uint32_t seed, uint32_t step, uint32_t purpose) {
    return mote_mix(mote_mix(mote_mix(seed + 0x9e3779b9U) + step) + purpose);
}

MOTE_INLINE uint32_t mote_random_keyed(uint32_t key, uint32_t id) {
    return mote_mix(mote_mix(id) + key);
}

MOTE_INLINE uint32_t mote_random(uint32_t seed, uint32_t id, uint32_t step, uint32_t purpose) {
    return mote_random_keyed(mote_random_key(seed, step, purpose), id);
}

// The top 24 bits as a number in [0, 1).
MOTE_INLINE float mote_random_unit(uint32_t bits) {
    return (float)(bits >> 8) * (1.0f / 16777216.0f);
}

#endif
