// Confetti has no flock, liquid or grain. These are linked in place of the ways into their code.
#include "particles/crowd/crowd.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

mote_status mt_check_crowd_fields(const mote_field *fields, size_t count) {
    return MOTE_OK;
}

mote_status mt_check_foam(const mt_design *design) {
    return MOTE_OK;
}

uint32_t mt_crowd_splits(const mt_emitter *root, double ahead) {
    return 0;
}

mote_status mt_join_crowds(const mt_emitter *self, const mt_motion *motion, uint32_t splits) {
    __builtin_trap();
}

mote_status mt_mingle(mt_pools *pools, mote_id pass, mote_status status) {
    __builtin_trap();
}

mote_status mt_solve_crowds_on_cpu(mt_pools *pools, mote_id pass, const mt_tribe *tribes,
                                   size_t count) {
    __builtin_trap();
}

// NOLINTEND(misc-unused-parameters)
