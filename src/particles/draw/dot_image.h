// The image that dots and ribbons share: a grid of dots, from the hardest to the softest.
#ifndef MT_PARTICLES_DOT_IMAGE_H
#define MT_PARTICLES_DOT_IMAGE_H

#include <math.h>
#include <stdint.h>

#define MT_DOT_COLUMNS 4
#define MT_DOT_COUNT (MT_DOT_COLUMNS * MT_DOT_COLUMNS)
#define MT_DOT_CELL 128 // texels

// In texels. The rim passes through the middles of its cell's outermost, so no neighbour bleeds in.
#define MT_DOT_RADIUS (MT_DOT_CELL / 2.0f - 0.5f)

// The square roots of their softness go up in even steps to 1. The first dot is this many steps
// from 0, and so fades over two texels.
#define MT_DOT_FIRST_STEP 3
#define MT_DOT_STEPS (MT_DOT_FIRST_STEP + MT_DOT_COUNT - 1)

static inline float mt_dot_softness(uint32_t dot) {
    const int step = (int)dot + MT_DOT_FIRST_STEP;
    return (float)(step * step) * (1.0f / (MT_DOT_STEPS * MT_DOT_STEPS));
}

static inline uint32_t mt_nearest_dot(float softness) {
    const float dot = sqrtf(softness) * MT_DOT_STEPS + (0.5f - MT_DOT_FIRST_STEP);
    return dot > 0 ? dot < MT_DOT_COUNT ? (uint32_t)dot : MT_DOT_COUNT - 1 : 0;
}

// How much larger to draw a dot of the grid, so that it is half faded where one of that softness
// is.
static inline float mt_dot_fit(uint32_t dot, float softness) {
    return (2 - softness) / (2 - mt_dot_softness(dot));
}

#endif
