#include "table.h"

#define LEAST_BITS 7
#define USUAL_MOST 4096

// Cells are this much wider than the radius, so that rounding never parts neighbours by two.
#define CELL_MARGIN 1.002f

mote_status mt_neighbours_read(mote_neighbours_desc *desc, const mote_neighbours_desc *given,
                               mt_neighbour_table *table) {
    *desc = (mote_neighbours_desc){0};
    MOTE_TRY(mote_desc_read(desc, sizeof *desc, given, "mote_neighbours_desc"));
    desc->dimensions = desc->dimensions ? desc->dimensions : 3;
    desc->most = desc->most ? desc->most : USUAL_MOST;
    if (desc->dimensions != 2 && desc->dimensions != 3) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'dimensions' is %u; expected 2 or 3.",
                         desc->dimensions);
    }
    if (!(desc->radius >= 0)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'radius' is %g; expected 0 or more.", desc->radius);
    }
    if ((desc->stride | desc->position_at) % 4 ||
        desc->position_at + 4ULL * desc->dimensions > desc->stride) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "'stride' is %u and 'position_at' is %u; expected multiples of 4, with "
                         "room for %u floats.",
                         desc->stride, desc->position_at, desc->dimensions);
    }
    if (desc->count > MOTE_NEIGHBOURS_MAX_COUNT) {
        return mote_fail(MOTE_ERROR_LIMIT, "'count' is %u, past the limit of %u.", desc->count,
                         MOTE_NEIGHBOURS_MAX_COUNT);
    }
    // Past 1e19, its square is infinite, and everything is near.
    const float radius = desc->radius < 1e-30f ? 1e-30f : desc->radius;
    *table = (mt_neighbour_table){0, 31 - (uint32_t)__builtin_clz(desc->count | 1U << LEAST_BITS),
                                  radius < 1e19f ? 1 / (radius * CELL_MARGIN) : 0,
                                  desc->dimensions == 2 ? 3 : 9};
    return MOTE_OK;
}
