// The vectors that every build has: SSE2, NEON or wasm SIMD.
#define LANES 4
#define TARGET

#include "kernel_birth.h"
#include "kernel_fields.h"
#include "kernel_move.h"

const mt_kernels mt_kernels_4 = MT_KERNELS;

// A page downloads no second form of these.
#if defined(__wasm__)
const mt_kernels mt_kernels_1 = {1, launch, aim, add_force, paint, weigh, glide, advance, finish};
#endif
