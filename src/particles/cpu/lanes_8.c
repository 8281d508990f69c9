// AVX2.
#include "particles/model/forces.h"

#if defined(__x86_64__)
#define LANES 8
#define TARGET __attribute__((target("avx2")))

#include "kernel_birth.h"
#include "kernel_fields.h"
#include "kernel_move.h"

const mt_kernels mt_kernels_8 = MT_KERNELS;
#endif
