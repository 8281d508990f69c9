// The vectors that every build has: SSE2, NEON or wasm SIMD.
#define LANES 4
#define TARGET
#define INTERPRET mt_interpret_4

#include "vm/interpreter.h"
