// AVX-512.
#include "vm/code.h"

#if defined(__x86_64__)
#define LANES 16
#define TARGET __attribute__((target("avx512f,avx512dq")))
#define INTERPRET mt_interpret_16

#include "vm/interpreter.h"
#endif
