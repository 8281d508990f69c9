// The type checker. After an error it winds down: every expression is then taken to be an f32.
#ifndef MT_WGSL_CHECKER_H
#define MT_WGSL_CHECKER_H

#include "wgsl/facts.h"

// While bodies are checked, a name's `locals` is 1 + the index of the one that it means.
typedef struct mt_local {
    uint32_t node;
    uint32_t hidden; // what `locals` was before
} mt_local;

// What surrounds a statement.
typedef struct mt_enclosure {
    bool may_break, in_loop, in_continuing;
    size_t first_skipped; // the first local that a `continue` of the loop jumps past
} mt_enclosure;

typedef struct mt_checker {
    mt_wgsl *module;
    const mt_node *nodes;
    mt_fact *facts;
    mt_fact *symbols; // what the name of each declaration at module scope gives
    mt_local *locals;
    size_t local_count, local_capacity;
    size_t scope;                      // the first local of the innermost one
    size_t skipped_start, skipped_end; // locals that a `continuing` block may not use
    const mt_declaration *function;
    mt_enclosure around;
} mt_checker;

extern const mote_wgsl_type mt_texture_type, mt_sampler_type;

#define MT_REFUSE(checker, node, ...)                                                              \
    mt_wgsl_error((checker)->module, (checker)->nodes[node].token, __VA_ARGS__)

static inline bool mt_checking(const mt_checker *c) {
    return c->module->status == MOTE_OK;
}

static inline const mote_wgsl_type *mt_basic(const mt_checker *c, mt_number_type scalar,
                                             uint32_t rows, uint32_t columns) {
    return c->module->basic_types[scalar][rows - 1][columns - 1];
}

static inline bool mt_has_lanes(const mote_wgsl_type *type) {
    return type->kind == MOTE_TYPE_SCALAR || type->kind == MOTE_TYPE_VECTOR;
}

static inline bool mt_is_whole(mt_number_type scalar) {
    return scalar == MT_I32 || scalar == MT_U32 || scalar == MT_ABSTRACT_INT;
}

// Whether a variable can hold it.
static inline bool mt_is_storable(const mote_wgsl_type *type) {
    return type->kind <= MOTE_TYPE_STRUCT && !mt_type_of(type)->tail;
}

// check_types.c
const mote_wgsl_type *mt_check_type(mt_checker *c, uint32_t node);
const mote_wgsl_type *mt_pointer_to(mt_checker *c, const mote_wgsl_type *type, mt_space space);
const mote_wgsl_type *mt_with_scalar(mt_checker *c, const mote_wgsl_type *type,
                                     mt_number_type scalar);
bool mt_converts(const mote_wgsl_type *from, const mote_wgsl_type *to);
// Converts a checked expression, or fails with "WHAT 'NAME' is X; expected Y". `name` may be NULL.
void mt_coerce(mt_checker *c, uint32_t node, const mote_wgsl_type *type, const char *what,
               const char *name);
// The same, to the type that it has where nothing else decides.
const mote_wgsl_type *mt_concretize(mt_checker *c, uint32_t node);
// What numbers of both kinds can become; or `a`, if there is no such kind.
mt_number_type mt_common_scalar(mt_number_type a, mt_number_type b);

// check_expressions.c
const mt_fact *mt_check_expression(mt_checker *c, uint32_t node);
// The result of an operator, whose operands are checked already. Errors point at `node`.
const mote_wgsl_type *mt_check_operator(mt_checker *c, uint32_t node, int operation, uint32_t left,
                                        uint32_t right);
void mt_refuse_name(mt_checker *c, uint32_t node, bool is_called);

// check_calls.c. It gives NULL for a function with no result.
const mote_wgsl_type *mt_check_call(mt_checker *c, uint32_t node);
const char *mt_function_name(mt_function function);

// check_statements.c
void mt_check_function(mt_checker *c, const mt_declaration *function);
void mt_check_assertion(mt_checker *c, uint32_t node);

// check.c
void mt_check_new_name(mt_checker *c, uint32_t token);
// What the name of a var, let, const or override gives. Either node may be 0.
mt_fact mt_check_variable(mt_checker *c, int kind, uint32_t name, uint32_t type_node,
                          uint32_t value);

#endif
