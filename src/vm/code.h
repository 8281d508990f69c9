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

// The commonest operations have loops of their own for a varying result, which keep a uniform
// operand in a register. The second operand may be uniform, and so may one other: of two the first,
// and of more the last.
// clang-format off
#define MT_COMMON_OPS(X) \
    X(add, 2) X(subtract, 2) X(multiply, 2) X(divide, 2) X(min, 2) X(max, 2) X(less, 2) X(and, 2) \
    X(xor, 2) X(whole_add, 2) X(whole_multiply, 2) X(shift_all_right, 2) X(select, 3) \
    X(multiply_add, 3) X(multiply_subtract, 3) X(subtract_product, 3) X(product, 3) \
    X(add_products, 4) X(subtract_products, 4) X(settled_multiply_add, 3) X(only_if_less, 3)
// clang-format on

enum {
#define MT_COMMON_NAME(name, operands) MT_COMMON_##name,
    MT_COMMON_OPS(MT_COMMON_NAME) MT_COMMON_COUNT
};

#define MT_OTHER_OPERAND(operands) ((operands) == 2 ? 0 : (operands)-1)
#define MT_COMMON_LOOP(common, second_is_uniform, other_is_uniform)                                \
    (MT_OP_REPORT + 1 + (common)*4 + (second_is_uniform) + 2 * (other_is_uniform))

// As an mt_op, but MT_OP_SKIP and MT_OP_LOOP jump to `number` if no lane is true, and MT_OP_END
// jumps there always.
typedef struct mt_instruction {
    uint32_t code, number;
    mt_operand out, in[4];
    uint32_t loop; // `code`, or an MT_COMMON_LOOP that does the same
} mt_instruction;

struct mt_vm_code {
    mote_allocator allocator;
    mt_instruction *instructions; // those of mt_vm_prepare, then those of mt_vm_run
    size_t prepare_count, count, capacity;
    uint32_t *table, *loops;
    uint8_t *column_uses;
    uint32_t column_count;
    uint32_t run_length; // the items that are run at once, so that registers stay in the cache
    uint32_t notes[MT_VM_NOTES]; // their offsets in what is shared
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
