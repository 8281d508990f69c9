// Turns checked WGSL into a graph. A value of any type is an array of scalars, and so are the
// variables: assigning to one only notes which value it now holds.
#ifndef MT_VM_LOWER_H
#define MT_VM_LOWER_H

#include "vm/graph.h"
#include "wgsl/facts.h"

// Where a name, a reference or a pointer leads.
typedef struct mt_place {
    const mt_value *values; // unless it is in a variable or a buffer
    bool in_buffer;
    uint32_t binding;
    uint32_t offset; // in scalars, or in a buffer's bytes
    mt_value moving; // what indexes add to the offset at run time
    uint32_t choice_count;
    const uint32_t *choices; // all that `moving` can be, except in a buffer; NULL if it is 0
} mt_place;

// What was learnt about a loop from compiling it.
typedef struct mt_loop_notes {
    uint32_t nest, slot_count; // the notes hold only while these are the same
    uint8_t *slots;
    bool diverges;  // items leave it at different turns
    uint32_t index; // 1 + its place in the graph's `loops`
} mt_loop_notes;

typedef union mt_symbol {
    mt_place place;
    mt_loop_notes loop;
} mt_symbol;

// Items that have left for the end of a branch, a turn, a loop, a switch or a function.
typedef struct mt_jump {
    uint32_t target;
    mt_value taken; // among those that no earlier jump took
    uint32_t slot_count;
    const mt_value *slots;
} mt_jump;

typedef struct mt_targets {
    uint32_t breaks, continues;
    uint32_t returns; // in a loop, the end of the loop
    uint32_t frame;   // the slot that says whether it returned from a loop; its result follows
    bool in_loop;
} mt_targets;

// The slots that count turns, and the one that holds what is reported.
enum {
    MT_SLOT_TURNS,
    MT_SLOT_CUT,
    MT_FIRST_SLOT
};

typedef struct mt_lowering {
    mt_graph *g;
    const mt_vm_desc *desc;
    uint32_t caller; // the token of the last call in an unsealed part
    const mt_node *nodes;
    const mt_fact *facts;
    mt_symbol *symbols;
    mt_value *spare; // stands for any values after a failure
    uint32_t depth;

    mt_value *slots; // the scalars of the variables in scope
    uint32_t slot_count;
    mt_value active; // the lanes that are here
    bool gone;       // every item has jumped
    mt_jump *jumps;
    size_t jump_count, jump_capacity;
    mt_targets targets;
    uint32_t target_count;

    bool counts_turns;
    uint32_t most_turns; // that an item can have had
    uint32_t nest, loop_depth;
} mt_lowering;

// The state before a branch.
typedef struct mt_branch {
    mt_value condition, region, active;
    size_t jump_count;
    const mt_value *slots;
} mt_branch;

static inline bool mt_lowering_on(const mt_lowering *l) {
    return l->g->status == MOTE_OK;
}

// lower.c
uint32_t mt_scalar_count(mt_lowering *l, const mote_wgsl_type *type);
void *mt_lower_take(mt_lowering *l, size_t size); // zeroed, or NULL
mt_value *mt_new_values(mt_lowering *l, size_t count);
uint32_t mt_new_slots(mt_lowering *l, const mt_value *values, uint32_t count); // NULL for zeros
bool mt_lower_deeper(mt_lowering *l, uint32_t node); // if so, the caller lowers `depth` again

// lower_host.c. Gives false unless the function is the adder or the noter.
bool mt_lower_host_call(mt_lowering *l, uint32_t callee, const mt_place *arguments);

// lower_places.c
mt_place mt_locate(mt_lowering *l, uint32_t node);
const mt_value *mt_load(mt_lowering *l, mt_place place, const mote_wgsl_type *type);
void mt_store(mt_lowering *l, mt_place place, const mote_wgsl_type *type, const mt_value *values);
mt_value mt_array_length(mt_lowering *l, mt_place place, const mote_wgsl_type *type);

// lower_expressions.c
const mt_value *mt_lower(mt_lowering *l, uint32_t node);
const mt_value *mt_lower_operator(mt_lowering *l, int operation, const mote_wgsl_type *left,
                                  const mt_value *a, const mote_wgsl_type *right,
                                  const mt_value *b);
mt_value mt_scalar_operator(mt_graph *g, int operation, mt_number_type scalar, mt_value a,
                            mt_value b);
mt_value mt_dot(mt_graph *g, mt_number_type scalar, const mt_value *a, uint32_t a_stride,
                const mt_value *b, uint32_t count);

// lower_flow.c
mt_value mt_open_region(mt_lowering *l, mt_opcode code, mt_value test);
void mt_close_regions(mt_lowering *l, mt_value outer);
// What follows is only for the items for which `condition` holds.
void mt_narrow(mt_lowering *l, mt_value condition);
mt_value *mt_copy_slots(mt_lowering *l);
void mt_jump_to(mt_lowering *l, uint32_t target, mt_value taken);
mt_value mt_taken_since(mt_lowering *l, size_t first_jump);
void mt_go_on_without(mt_lowering *l, size_t first_jump);
void mt_land(mt_lowering *l, uint32_t target, size_t first_jump);
mt_branch mt_begin_branch(mt_lowering *l, mt_value condition);
void mt_end_branch(mt_lowering *l, const mt_branch *branch, uint32_t target);

// lower_statements.c
void mt_lower_statement(mt_lowering *l, uint32_t node);
// Stops at a `continuing`, and gives it. The variables stay in scope.
uint32_t mt_lower_sequence(mt_lowering *l, uint32_t block);
// Its parameters' symbols are set already.
const mt_value *mt_inline(mt_lowering *l, const mt_declaration *function);

// lower_loops.c
void mt_lower_loop(mt_lowering *l, uint32_t node);

// The arguments of a built-in function. Those that are left out are zeros.
typedef struct mt_arguments {
    const mt_value *values[6];
    const mote_wgsl_type *types[6];
} mt_arguments;

// lower_maths.c
void mt_lower_maths(mt_graph *g, mt_function function, const mt_arguments *given, mt_value *out);
mt_value mt_min(mt_graph *g, mt_number_type scalar, mt_value a, mt_value b);
mt_value mt_max(mt_graph *g, mt_number_type scalar, mt_value a, mt_value b);
mt_value mt_clamp_real(mt_graph *g, mt_value x, float low, float high);
mt_value mt_mix(mt_graph *g, mt_value a, mt_value b, mt_value part);
mt_value mt_truncate(mt_graph *g, mt_value x);

// lower_bits.c
mt_value mt_lower_bits(mt_graph *g, mt_function function, bool is_signed, const mt_value x[4]);
void mt_lower_packing(mt_graph *g, mt_function function, const mt_arguments *given, mt_value *out);

// lower_textures.c
void mt_lower_texture(mt_graph *g, mt_function function, const mt_arguments *given, mt_value *out);

// For writing formulas, where `g` is the graph.
#define OP1(name, a) mt_op1(g, MT_OP_##name, a)
#define OP2(name, a, b) mt_op2(g, MT_OP_##name, a, b)
#define WORD(bits) mt_word(g, bits)
#define REAL(number) mt_real(g, number)
#define SIGN_BIT 0x80000000U

#endif
