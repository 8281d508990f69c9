// Runs a function of a text for many items, on the CPU and on the GPU. The text can use:
//   var<private> a: vec4f; var<private> b: vec4f; var<private> n: vec4u;    inputs
//   var<private> out: vec4f; var<private> bits: vec4u;                      outputs, from zero
#ifndef TEST_VM_MACHINE_H
#define TEST_VM_MACHINE_H

#include "support/check.h"
#include "vm/vm.h"

#include <mote/shader.h>

typedef struct item {
    float a[4], b[4];
    uint32_t n[4];
    float out[4];
    uint32_t bits[4];
} item;

// Text that grows, until it is cleared.
void clear_text(void);
void say(const char *format, ...) MOTE_PRINTF(1);
const char *said(void);

// Parses and checks "main.wgsl", alone or after the whole library. It lasts until the next call.
mote_status try_checking(const char *own, bool with_library);
const mt_wgsl *checked(void);
mote_status try_compiling(const char *function, mt_vm_code **out);

// `a` is from 0 to 1, `b` from -1 to 1, and `n` is any bits.
void fill_items(item *items, size_t count, uint32_t seed);

// Runs a function of the checked text at every width, which must all give the same bits. It gives
// the line of a loop that was cut off, or 0.
uint32_t run_on_cpu(const char *function, const mt_vm_binding *bindings, item *items, size_t count);

// The checked text as a shader, whose `main` is given the number of a run of `count` items. As a
// guest it is rewritten as a particle program is, with its one uniform in `emitter_table`.
mote_shader make_shader(const char *main, size_t count, bool as_guest);
// It destroys the shader.
void run_on_gpu(mote_shader shader, item *items, size_t count);

#endif
