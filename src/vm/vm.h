// Runs a WGSL function on the CPU, for many items at once. Results have the same bits for any
// vector width, thread count and platform.
//
// The function takes no arguments. What differs between items comes and goes through ports:
// var<private> that the caller names, each of whose scalars is a column of 4-byte words. Any other
// var<private> starts afresh for each item. What items share comes through bindings.
#ifndef MT_VM_H
#define MT_VM_H

#include "wgsl/module.h"

// The most items in one run. Columns are read and written up to the next multiple of 16.
#define MT_VM_BLOCK 256

// Each time that an item starts the body of any loop is a turn. Once it has had this many in a run,
// each loop that it comes to ends instead, as if by `break`. A function that then reaches its end
// gives zeros.
#define MT_VM_MAX_TURNS 16384

// Limits: the numbers in one value, and in all the variables in use at once; the operations on
// scalars, with every call inlined; and the bytes of scratch.
#define MT_VM_MAX_SCALARS 4096
#define MT_VM_MAX_OPERATIONS 131072
#define MT_VM_MAX_SCRATCH 2097152

// The bits of any NaN that arithmetic makes, once it is in a column or has been through bitcast.
#define MT_VM_NAN 0x7fc00000U

#define MT_VM_NOTES 4

// One, in a sum. An amount is cut to 1e9 either way, and NaN adds nothing.
#define MT_VM_SUM_UNIT 0x1p32f

typedef struct mt_vm_code mt_vm_code;

typedef struct mt_vm_desc {
    const char *function;
    // Their scalars are numbered in this order, each as declared: members, elements, and matrices
    // by column, with no padding. A bool is 0 or 1.
    const char *const *ports;
    uint32_t port_count;

    // Either may be NULL. These name functions of (index: u32, value: f32) whose bodies are not
    // run. A call to the first adds to one of the mt_vm_sums that follow the module's own bindings.
    const char *adder;
    // Of the second, mt_vm_noted gives the greatest value. Its index is a constant. A value that is
    // not the same for all items is refused with those words, where an unsealed part led to it.
    const char *noter, *varying_note;
} mt_vm_desc;

// The module has passed mt_wgsl_check_bodies, and may be freed afterwards. Fails, by line, on what
// the function can reach that needs a GPU.
mote_status mt_vm_compile(const mt_wgsl *module, const mt_vm_desc *desc,
                          const mote_allocator *allocator, mt_vm_code **out);
void mt_vm_free(mt_vm_code *code);

enum {
    MT_VM_READS = 1, // what it held can affect a result, as when only some items write it
    MT_VM_WRITES = 2
};

// What the code does with each column. One with neither may be NULL.
const uint8_t *mt_vm_column_uses(const mt_vm_code *code);

// A 2D texture of one level: rows of RGBA from the top, with no gaps.
typedef struct mt_vm_texture {
    const void *texels; // NULL reads as one texel of zeros
    uint32_t width, height;
    bool floats; // otherwise each channel is a byte, from 0 to 1
} mt_vm_texture;

typedef enum mt_vm_wrap {
    MT_VM_CLAMP,
    MT_VM_REPEAT,
    MT_VM_MIRROR
} mt_vm_wrap;

typedef struct mt_vm_sampler {
    bool nearest;
    mt_vm_wrap wrap;
} mt_vm_sampler;

typedef struct mt_vm_buffer {
    const void *bytes; // of a var<uniform> or var<storage, read>, laid out as on a GPU
    size_t size;       // what lies past it reads as 0
} mt_vm_buffer;

// In fixed point, so that the order of the items does not matter.
typedef struct mt_vm_sums {
    int64_t *items;
    uint32_t count;
    bool shared; // between threads
} mt_vm_sums;

typedef union mt_vm_binding {
    mt_vm_sums sums;
    mt_vm_buffer buffer;
    mt_vm_texture texture;
    mt_vm_sampler sampler;
} mt_vm_binding;

// Bytes of the memory that these two need, aligned to 64.
size_t mt_vm_shared_size(const mt_vm_code *code);
size_t mt_vm_scratch_size(const mt_vm_code *code);

// Works out once all that is the same for every item. `bindings` are in the order of the module's
// reflection; they and what they point to must last while `shared` is used.
void mt_vm_prepare(const mt_vm_code *code, const mt_vm_binding *bindings, void *shared);

// After that. It counts calls that no item will reach, and is at least 0.
float mt_vm_noted(const mt_vm_code *code, const void *shared, uint32_t index);

// Runs up to MT_VM_BLOCK items, with vectors of 1, 4, 8 or 16 lanes. Threads may share `shared`,
// but not `scratch`. Gives 0, or the token of a loop that was cut off: the one that had taken the
// most turns since an item last came to it.
uint32_t mt_vm_run(const mt_vm_code *code, const void *shared, void *scratch, uint32_t lanes,
                   void *const *columns, size_t count);

#endif
