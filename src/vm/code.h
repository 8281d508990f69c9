// Compiled code: instructions that each work on a run of items, 16 at a step.
#ifndef MT_VM_CODE_H
#define MT_VM_CODE_H

#include "vm/graph.h"

#define MT_STEP 16
#define MT_STEP_BYTES ((size_t)MT_STEP * 4)

// What an operand's offset is from.
enum {
    MT_BASE_SHARED,
    MT_BASE_SCRATCH,
    MT_BASE_COLUMNS // plus its number
};

// A value that is the same for all items fills one step, and has a stride of 0.
typedef struct mt_operand {
    uint16_t base, stride;
    uint32_t offset;
} mt_operand;

// As an mt_op, but MT_OP_SKIP and MT_OP_LOOP jump to `number` if no lane is true, and MT_OP_END
// jumps there always.
typedef struct mt_instruction {
    uint32_t code, number;
    mt_operand out, in[4];
} mt_instruction;

struct mt_vm_code {
    mote_allocator allocator;
    mt_instruction *instructions; // those of mt_vm_prepare, then those of mt_vm_run
    size_t prepare_count, count, capacity;
    uint32_t *table, *loops;
    uint8_t *column_uses;
    uint32_t column_count;
    uint32_t run_length; // the items that are run at once, so that registers stay in the cache
    size_t shared_size, scratch_size;
};

typedef struct mt_run {
    const mt_instruction *instructions;
    size_t first, end;
    char *const *bases;
    const mt_vm_binding *bindings;
    const uint32_t *table;
    size_t count; // of items
} mt_run;

// Each gives the largest value that was reported.
uint32_t mt_interpret_1(const mt_run *run);
uint32_t mt_interpret_4(const mt_run *run);
uint32_t mt_interpret_8(const mt_run *run);
uint32_t mt_interpret_16(const mt_run *run);

// assemble.c
void mt_assemble(mt_graph *g, mt_vm_code *code);

#endif
