// AVX2.
#include "vm/code.h"

#if defined(__x86_64__)
#define LANES 8
#define TARGET __attribute__((target("avx2")))
#define INTERPRET mt_interpret_8

#include "vm/interpreter.h"
#endif
