// Fills the buffers in compute shaders, with no readback.
#ifndef MT_GPU_SIM_H
#define MT_GPU_SIM_H

#include "backdrop/common.h"

#include <mote/neighbours.h>

typedef struct mt_gpu_sim {
    mote_shader drift, grids, mesh, links;
    mote_neighbour_grid grid;
    mote_backdrop_input last; // all zeros before the first update
    uint32_t added;           // by clicks
    uint32_t built;           // the parts that are up to date
} mt_gpu_sim;

mote_status mt_gpu_sim_create(mt_gpu_sim *self, const mt_backdrop_common *common);
mote_status mt_gpu_sim_compile(const mt_gpu_sim *self, uint32_t parts);
mote_status mt_gpu_sim_update(mt_gpu_sim *self, const mt_backdrop_common *common);
mote_status mt_gpu_sim_prepare(mt_gpu_sim *self, const mt_backdrop_common *common);

#endif
