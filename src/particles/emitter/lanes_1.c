// One particle at a time: single samples, and the ends of unpadded blocks.
#define LANES 1
#define TARGET

#include "kernel_birth.h"
#include "kernel_fields.h"
#include "kernel_move.h"

const mt_kernels mt_kernels_1 = {LANES, add_force, weigh, launch, move};
