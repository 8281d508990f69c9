#include "table.h"

#define USUAL_MOST 4096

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
    *table = mt_neighbour_table_for(desc->count, desc->radius, desc->dimensions);
    return MOTE_OK;
}
