// Motion under the acceleration push - damping v, in closed form, for one vector width. This is the
// exponential integrator of Hochbruck and Ostermann's survey (2010). flight.wgsl does the same.
#ifndef MT_EMITTER_KERNEL_FLIGHT_H
#define MT_EMITTER_KERNEL_FLIGHT_H

#include "lanes.h"

// With no damping, these are 1, t and t²/2.
typedef struct flight {
    floats decay;  // e^(-damping t)
    floats first;  // its integral over t
    floats second; // and that one's
} flight;

#define LN_2 0.69314718f

INLINE flight flight_of(floats damping, floats time) {
    const floats x = damping * time;
    const floats bounded = smaller(x, all(80));
    const ints halvings = __builtin_convertvector(bounded * (1 / LN_2), ints);
    const floats rest = bounded - __builtin_convertvector(halvings, floats) * LN_2;
    // A Taylor series, since the quotients below lose their digits near 0.
    floats second = all(1);
#pragma GCC unroll 7
    for (int k = 9; k >= 3; k--) {
        second = 1 - second * (rest * (1.0f / (float)k));
    }
    second *= 0.5f;
    floats first = 1 - rest * second, decay = 1 - rest * first;
    const ints far = halvings > 0;
    if (lane_bits(far)) {
        decay *= (floats)((uints)(127 - halvings) << 23);
        first = choose(far, (1 - decay) / x, first);
        second = choose(far, (1 - first) / x, second);
    }
    return (flight){decay, first * time, second * time * time};
}

INLINE vectors shift_in(flight f, vectors velocity, vectors push) {
    return plus_times(times(velocity, f.first), push, f.second);
}

// Drag would otherwise decay a velocity until its square is a denormal number, which is many times
// slower.
INLINE floats settled(floats speed) {
    return only(~(magnitude(speed) < 1e-12f), speed);
}

INLINE vectors velocity_after(flight f, vectors velocity, vectors push) {
    const vectors v = plus_times(times(velocity, f.decay), push, f.first);
    return (vectors){settled(v.x), settled(v.y), settled(v.z)};
}

#endif
