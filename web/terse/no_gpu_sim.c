// Few pages set the backdrop's `simulation` to gpu, and those fetch a module of their own. These
// stand in for src/backdrop/gpu, and so for the neighbour grid and its sort.
#include "backdrop/gpu/gpu_sim.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

mote_status mt_gpu_sim_create(mt_gpu_sim *self, const mt_backdrop_common *common) {
    return mote_fail(MOTE_ERROR_UNSUPPORTED,
                     "This backdrop was started without its GPU simulation.");
}

mote_status mt_gpu_sim_compile(const mt_gpu_sim *self, uint32_t parts) {
    __builtin_trap();
}

mote_status mt_gpu_sim_update(mt_gpu_sim *self, const mt_backdrop_common *common) {
    __builtin_trap();
}

mote_status mt_gpu_sim_prepare(mt_gpu_sim *self, const mt_backdrop_common *common) {
    __builtin_trap();
}

// NOLINTEND(misc-unused-parameters)
