// One particle at a time, for single samples.
#define LANES 1
#define TARGET

#include "kernel_birth.h"
#include "kernel_fields.h"
#include "kernel_move.h"

const mt_kernels mt_kernels_1 = MT_KERNELS;
