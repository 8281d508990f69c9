// One lane at a time. A page has no use for it.
#include "vm/code.h"

#if !defined(__wasm__)
#define LANES 1
#define TARGET
#define INTERPRET mt_interpret_1

#include "vm/interpreter.h"
#endif
