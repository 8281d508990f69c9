// The vectors that every build has: SSE2, NEON or wasm SIMD.
#define LANES 4
#define TARGET

#include "kernel_birth.h"
#include "kernel_fields.h"
#include "kernel_move.h"

const mt_kernels mt_kernels_4 = MT_KERNELS;

// A page downloads a second form only of the kernel that must take one particle at a time.
#if defined(__wasm__)
const mt_kernels mt_kernels_1 = {1,     launch, aim,          add_force, paint,
                                 weigh, glide,  mt_advance_1, finish};
#endif
