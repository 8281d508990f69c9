// A function with every call inlined, as a list of operations on 32-bit scalars. Each gives one
// value, named by its index; none can fail, and only a sum has an effect. Both sides of a branch
// are worked out, and a select then takes one for each item. So a region that no item needs may be
// skipped, or not: what it leaves is never used. A bool is a mask, -1 or 0.
#ifndef MT_VM_GRAPH_H
#define MT_VM_GRAPH_H

#include "vm/bindings.h"
#include "wgsl/arena.h"

#include <string.h>

typedef uint32_t mt_value;

// The first two values of every graph.
#define MT_ZERO ((mt_value)0) // also 0.0 and false
#define MT_ONES ((mt_value)1) // -1 and true

// Those that ops.h defines, as op_NAME, with their number of operands.
// clang-format off
#define MT_ARITHMETIC_OPS(X) \
    X(add, 2) X(subtract, 2) X(multiply, 2) X(divide, 2) X(sqrt, 1) X(floor, 1) X(round, 1) \
    /* Only fuse.c makes these. */ \
    X(multiply_add, 3) X(multiply_subtract, 3) X(subtract_product, 3) X(add_products, 4) \
    X(subtract_products, 4) X(product, 3) X(over_product, 3) X(root_of_multiply_add, 3) \
    X(settled_multiply_add, 3) X(settled_add, 2) X(only_if_less, 3) X(select_if_less, 4)
#define MT_LONG_OPS(X) \
    X(sin, 1) X(cos, 1) X(exp, 1) X(exp2, 1) X(log2, 1) X(pow, 2) X(atan2, 2) \
    X(signed_divide, 2) X(unsigned_divide, 2)
#define MT_EXACT_OPS(X) \
    X(copy, 1) X(min, 2) X(max, 2) X(and, 2) X(or, 2) X(xor, 2) X(and_not, 2) X(select, 3) \
    /* From here on, no result holds the bits of a NaN that arithmetic made. */ \
    X(settle_nan, 1) X(less, 2) X(less_equal, 2) X(equal, 2) X(whole_add, 2) \
    X(whole_subtract, 2) X(whole_multiply, 2) X(whole_equal, 2) X(signed_less, 2) \
    X(unsigned_less, 2) X(shift_left, 2) X(shift_right, 2) X(signed_shift_right, 2) \
    X(shift_all_left, 2) X(shift_all_right, 2) X(signed_shift_all_right, 2) X(from_signed, 1) \
    X(from_unsigned, 1) X(to_signed, 1) X(to_unsigned, 1)
// clang-format on

typedef enum mt_opcode {
#define MT_OP_NAME(name, operands) MT_OP_##name,
    MT_ARITHMETIC_OPS(MT_OP_NAME)
    MT_LONG_OPS(MT_OP_NAME) MT_EXACT_OPS(MT_OP_NAME)
        // Of the binding `number`:
        MT_OP_LOAD, // the word at the sum of a byte offset and a constant one
    MT_OP_MEASURE,  // an mt_measure
    MT_OP_TEXEL,    // by its index, and a constant channel
    MT_OP_SUM,      // adds at an index, and passes on a third operand, whose use keeps it alive

    MT_OP_TABLE,    // a word of `table` from `number` on, by its index and the last that it may be
    MT_OP_CONSTANT, // `number` is its bits
    MT_OP_INPUT,    // the column `number`
    MT_OP_ITEMS,    // false in the lanes past the last item
    MT_OP_CARRIED,  // by a loop: its first value, the one for the next turn, and the loop
    MT_OP_SKIP,     // starts a region, which is needed if any lane is true
    MT_OP_LOOP,     // the same; it repeats while any lane of its second operand is true
    MT_OP_END,      // of the region `number`
    MT_OP_OUTPUT,   // to the column `number`
    MT_OP_REPORT    // a loop that was cut off: its index in `loops`, in the low 16 bits
} mt_opcode;

// How often a value must be worked out.
typedef enum mt_rate {
    MT_CONSTANT,
    MT_SHARED,  // once, from the bindings; it is in no region
    MT_UNIFORM, // at each turn of a loop, but once for all lanes
    MT_VARYING
} mt_rate;

typedef struct mt_op {
    uint8_t code, rate;
    bool loose_nan; // it may be a NaN whose bits depend on the processor
    bool ended;     // of a region
    mt_value in[4];
    uint32_t number; // of a region, its end
    mt_value region; // the innermost, or 0
    uint32_t uses;   // after pruning; 0 if it is not needed
} mt_op;

typedef struct mt_graph {
    const mt_wgsl *module;
    mote_allocator allocator;
    mt_arena arena;
    mote_status status;
    uint32_t token; // of what is being compiled, for errors
    size_t work;

    mt_op *ops;
    size_t op_count, op_capacity;
    mt_value *known; // a hash table of the operations
    size_t known_size;
    mt_value region;

    uint32_t *table; // constant arrays that are indexed at run time
    size_t table_size, table_capacity;
    uint32_t *loops; // the tokens of those that may be cut off
    size_t loop_count, loop_capacity;
    uint32_t column_count;
    mt_value notes[MT_VM_NOTES];
} mt_graph;

// graph.c. After a failure, each of these gives MT_ZERO.
void mt_graph_start(mt_graph *g, const mt_wgsl *module, const mote_allocator *allocator);
void mt_graph_free(mt_graph *g);
void mt_graph_refuse(mt_graph *g, mote_status status, const char *format, ...) MOTE_PRINTF(3);
bool mt_graph_spend(mt_graph *g, size_t work);
bool mt_graph_reserve(mt_graph *g, void *array, size_t *capacity, size_t count, size_t size);
void *mt_graph_take(mt_graph *g, size_t size); // zeroed, or NULL
mt_value mt_graph_append(mt_graph *g, mt_op op);
// These fold constants, simplify, and reuse an equal value.
mt_value mt_graph_op(mt_graph *g, mt_opcode code, uint32_t number, mt_value a, mt_value b,
                     mt_value c);
mt_value mt_word(mt_graph *g, uint32_t bits);
mt_value mt_real(mt_graph *g, float number);
mt_value mt_op1(mt_graph *g, mt_opcode code, mt_value a);
mt_value mt_op2(mt_graph *g, mt_opcode code, mt_value a, mt_value b);
mt_value mt_select(mt_graph *g, mt_value condition, mt_value yes, mt_value no);
mt_value mt_not(mt_graph *g, mt_value a);

// For a function that C calls, with every lane in use and no bound on its loops. The scalars of its
// parameters, and then those of its result, are columns.
typedef struct mt_plain_call {
    uint64_t uniform_parameters; // a bit for each
} mt_plain_call;

// lower.c. `call` is NULL for the interpreter.
void mt_graph_lower(mt_graph *g, const mt_vm_desc *desc, const mt_plain_call *call);

// prune.c. Counts the uses of what the outputs need. A region is kept only if skipping it would
// save more than so many operations, which depends on whether its test is uniform.
void mt_graph_prune(mt_graph *g, uint32_t least_if_varying, uint32_t least_if_uniform);

// fuse.c. Joins an operation of a pruned graph with one whose result only it uses.
void mt_graph_fuse(mt_graph *g);

static inline bool mt_is_constant(const mt_graph *g, mt_value value) {
    return g->ops[value].code == MT_OP_CONSTANT;
}

#endif
