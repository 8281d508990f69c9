// Saves and restores single pools, for a scene's `keep`. They are no part of mt_simulator, so that
// a program which simulates on the CPU alone links no renderer.
#ifndef MT_PARTICLES_CHECKPOINT_H
#define MT_PARTICLES_CHECKPOINT_H

#include "pools.h"

#include <mote/checkpoint.h>

// Between steps. It keeps the recipes too, as an animation leaves them, and says whether the
// pointer matters.
mote_status mt_pools_keep(mt_pools *pools, mote_checkpoint *checkpoint);

// The particles of an emitter whose clock and recipe have been kept already.
mote_status mt_keep_columns(mt_emitter *self, mote_checkpoint *checkpoint);
mote_status mt_keep_seat(mt_emitter *self, mote_checkpoint *checkpoint);

// Drops the counts and events that are on their way from the GPU.
void mt_forget_reports(mt_pools *pools);

#endif
