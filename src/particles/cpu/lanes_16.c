// AVX-512.
#include "particles/model/forces.h"

#if defined(__x86_64__)
#define LANES 16
#define TARGET __attribute__((target("avx512f,avx512dq")))

#include "kernel_birth.h"
#include "kernel_fields.h"
#include "kernel_move.h"

const mt_kernels mt_kernels_16 = MT_KERNELS;
#endif
