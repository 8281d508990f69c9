// Lowers constants, operators, constructors and calls.
#include "vm/lower.h"

static mt_value *write_constant(mt_graph *g, const mt_constant *value, const mote_wgsl_type *type,
                                mt_value *out) {
    if (value->items) {
        for (uint32_t i = 0; i < value->count; i++) {
            out = write_constant(g, &value->items[i], mt_part_type(type, i), out);
        }
        return out;
    }
    const mt_number_type scalar = mt_scalar_in(type);
    mt_constant converted = *value;
    mt_constant_convert(&converted, scalar);
    for (uint32_t i = 0; i < type->rows; i++) {
        const mt_lane lane = converted.lanes[i];
        *out++ = mt_is_real(scalar)
                     ? REAL((float)lane.real)
                     : WORD((uint32_t)(scalar == MT_BOOL ? -lane.whole : lane.whole));
    }
    return out;
}

static mt_value convert(mt_graph *g, mt_value value, mt_number_type from, mt_number_type to) {
    from = mt_concrete(from);
    to = mt_concrete(to);
    if (from == to) {
        return value;
    }
    if (from == MT_BOOL) {
        return OP2(and, value, to == MT_F32 ? REAL(1) : WORD(1));
    }
    if (to == MT_BOOL) {
        return mt_scalar_operator(g, MT_NOT_EQUAL, from, value, MT_ZERO);
    }
    if (from == MT_F32) {
        return mt_op1(g, to == MT_I32 ? MT_OP_to_signed : MT_OP_to_unsigned, value);
    }
    // What a shift has cleared the sign of converts faster as signed.
    const mt_op *op = &g->ops[value];
    const bool is_small = op->code == MT_OP_shift_all_right && g->ops[op->in[1]].number % 32 != 0 &&
                          mt_is_constant(g, op->in[1]);
    return to != MT_F32
               ? value
               : mt_op1(g, from == MT_I32 || is_small ? MT_OP_from_signed : MT_OP_from_unsigned,
                        value);
}

static mt_value remainder_of(mt_graph *g, mt_number_type scalar, mt_value a, mt_value b) {
    if (scalar == MT_F32) {
        return OP2(subtract, a, OP2(multiply, b, mt_truncate(g, OP2(divide, a, b))));
    }
    const mt_value times = OP2(whole_multiply, mt_scalar_operator(g, '/', scalar, a, b), b);
    const mt_value rest = OP2(whole_subtract, a, times);
    return mt_select(g, OP2(whole_equal, b, MT_ZERO), MT_ZERO, rest);
}

mt_value mt_scalar_operator(mt_graph *g, int operation, mt_number_type scalar, mt_value a,
                            mt_value b) {
    static const struct {
        uint8_t operation, real, is_signed, is_unsigned;
    } table[] = {
        {'+', MT_OP_add, MT_OP_whole_add, MT_OP_whole_add},
        {'*', MT_OP_multiply, MT_OP_whole_multiply, MT_OP_whole_multiply},
        {'-', MT_OP_subtract, MT_OP_whole_subtract, MT_OP_whole_subtract},
        {'/', MT_OP_divide, MT_OP_signed_divide, MT_OP_unsigned_divide},
        {'<', MT_OP_less, MT_OP_signed_less, MT_OP_unsigned_less},
        {MT_EQUAL, MT_OP_equal, MT_OP_whole_equal, MT_OP_whole_equal},
        {'&', 0, MT_OP_and, MT_OP_and},
        {'|', 0, MT_OP_or, MT_OP_or},
        {'^', 0, MT_OP_xor, MT_OP_xor},
        {MT_SHIFT_LEFT, 0, MT_OP_shift_left, MT_OP_shift_left},
        {MT_SHIFT_RIGHT, 0, MT_OP_signed_shift_right, MT_OP_shift_right},
    };
    scalar = mt_concrete(scalar);
    switch (operation) {
    case '%':
        return remainder_of(g, scalar, a, b);
    case '>':
        return mt_scalar_operator(g, '<', scalar, b, a);
    case MT_GREATER_EQUAL:
        return mt_scalar_operator(g, MT_LESS_EQUAL, scalar, b, a);
    case MT_LESS_EQUAL:
        return scalar == MT_F32 ? OP2(less_equal, a, b)
                                : mt_not(g, mt_scalar_operator(g, '<', scalar, b, a));
    case MT_NOT_EQUAL:
        return mt_not(g, mt_scalar_operator(g, MT_EQUAL, scalar, a, b));
    default:
        break;
    }
    size_t i = 0;
    while (table[i].operation != operation) {
        i++;
    }
    return mt_op2(g,
                  scalar == MT_F32   ? table[i].real
                  : scalar == MT_I32 ? table[i].is_signed
                                     : table[i].is_unsigned,
                  a, b);
}

mt_value mt_dot(mt_graph *g, mt_number_type scalar, const mt_value *a, uint32_t a_stride,
                const mt_value *b, uint32_t count) {
    mt_value sum = mt_scalar_operator(g, '*', scalar, a[0], b[0]);
    for (size_t i = 1; i < count; i++) {
        sum = mt_scalar_operator(g, '+', scalar, sum,
                                 mt_scalar_operator(g, '*', scalar, a[i * a_stride], b[i]));
    }
    return sum;
}

const mt_value *mt_lower_operator(mt_lowering *l, int operation, const mote_wgsl_type *left,
                                  const mt_value *a, const mote_wgsl_type *right,
                                  const mt_value *b) {
    const uint32_t a_count = mt_scalar_count(l, left), b_count = mt_scalar_count(l, right);
    if (operation == '*' && a_count > 1 && b_count > 1 && left->columns + right->columns > 2) {
        const uint32_t rows = left->columns > 1 ? left->rows : 1; // a vector on the left is a row
        mt_value *out = mt_new_values(l, 16);
        for (size_t i = 0; i < (size_t)rows * right->columns; i++) {
            out[i] =
                mt_dot(l->g, MT_F32, a + i % rows, rows, b + i / rows * right->rows, right->rows);
        }
        return out;
    }
    const uint32_t count = a_count > b_count ? a_count : b_count;
    mt_value *out = mt_new_values(l, count);
    for (uint32_t i = 0; i < count; i++) {
        out[i] = mt_scalar_operator(l->g, operation, mt_scalar_in(left), a[a_count > 1 ? i : 0],
                                    b[b_count > 1 ? i : 0]);
    }
    return out;
}

static bool calls_declared(const mt_lowering *l, uint32_t node) {
    if (l->nodes[node].kind == MT_NODE_CALL && l->facts[node].number == MT_CALLS_DECLARED) {
        return true;
    }
    for (uint32_t child = l->nodes[node].child; child; child = l->nodes[child].next) {
        if (calls_declared(l, child)) {
            return true;
        }
    }
    return false;
}

// The right side is a branch only if it could have an effect.
static const mt_value *lower_logical(mt_lowering *l, bool is_and, mt_value first, uint32_t right) {
    mt_value second = MT_ZERO;
    const mt_value needed = is_and ? first : mt_not(l->g, first);
    if (needed > MT_ONES && calls_declared(l, right)) {
        const uint32_t target = ++l->target_count;
        const mt_branch branch = mt_begin_branch(l, needed);
        second = *mt_lower(l, right);
        mt_end_branch(l, &branch, target);
        mt_land(l, target, branch.jump_count);
    } else if (needed) {
        second = *mt_lower(l, right);
    }
    mt_value *out = mt_new_values(l, 1);
    *out = mt_op2(l->g, is_and ? MT_OP_and : MT_OP_or, first, second);
    return out;
}

static const mt_value *lower_binary(mt_lowering *l, int operation, uint32_t left) {
    const uint32_t right = l->nodes[left].next;
    const mt_value *a = mt_lower(l, left);
    if (operation == MT_AND_AND || operation == MT_OR_OR) {
        return lower_logical(l, operation == MT_AND_AND, *a, right);
    }
    return mt_lower_operator(l, operation, l->facts[left].used_as, a, l->facts[right].used_as,
                             mt_lower(l, right));
}

static const mt_value *lower_unary(mt_lowering *l, int operation, uint32_t operand) {
    mt_graph *g = l->g;
    const mote_wgsl_type *type = l->facts[operand].used_as;
    const mt_value *values = mt_lower(l, operand);
    mt_value *out = mt_new_values(l, type->rows);
    for (uint32_t i = 0; i < type->rows; i++) {
        out[i] = operation != '-'                 ? mt_not(g, values[i])
                 : mt_is_real(mt_scalar_in(type)) ? OP2(xor, values[i], WORD(SIGN_BIT))
                                                  : OP2(whole_subtract, MT_ZERO, values[i]);
    }
    return out;
}

// Also a bitcast.
static const mt_value *construct(mt_lowering *l, const mt_fact *call, uint32_t argument) {
    const uint32_t total = mt_scalar_count(l, call->type);
    mt_value *out = mt_new_values(l, total);
    uint32_t filled = 0;
    for (; argument; argument = l->nodes[argument].next) {
        const mote_wgsl_type *type = l->facts[argument].used_as;
        const mt_value *values = mt_lower(l, argument);
        const uint32_t count = mt_scalar_count(l, type);
        for (uint32_t i = 0; i < count; i++) {
            mt_value value = values[i];
            if (call->number == MT_CALLS_BITCAST) {
                value =
                    type->scalar == MOTE_SCALAR_F32 ? mt_op1(l->g, MT_OP_settle_nan, value) : value;
            } else if (call->type->kind <= MOTE_TYPE_VECTOR) {
                value = convert(l->g, value, mt_scalar_in(type), mt_scalar_in(call->type));
            }
            out[filled++] = value;
        }
    }
    for (; filled < total; filled++) {
        out[filled] = out[0];
    }
    return out;
}

static const mt_value *call_declared(mt_lowering *l, uint32_t callee) {
    const mt_declaration *function = mt_node_declaration(l->g->module, callee);
    size_t count = 0;
    for (uint32_t field = function->fields; field; field = l->nodes[field].next) {
        count++;
    }
    // An argument may call the same function, so none is bound until all are known.
    mt_place *places = mt_lower_take(l, count * sizeof *places), *place = places;
    if (!places) {
        return l->spare;
    }
    for (uint32_t node = l->nodes[callee].next; node; node = l->nodes[node].next) {
        *place++ = l->facts[node].type->kind == MT_TYPE_POINTER ? mt_locate(l, node)
                                                                : (mt_place){mt_lower(l, node)};
    }
    if (mt_lower_host_call(l, callee, places)) {
        return l->spare;
    }
    for (uint32_t field = function->fields; field; field = l->nodes[field].next) {
        l->symbols[l->facts[field].number].place = *places++;
    }
    return mt_inline(l, function);
}

// The checker works out few functions, and leaves the rest to be folded here.
static void check_constant(mt_lowering *l, uint32_t node, const mt_value *values) {
    const mt_fact *fact = &l->facts[node];
    const bool is_checked = fact->phase == MT_PHASE_CONST && mt_is_real(mt_scalar_in(fact->type));
    for (uint32_t i = 0; is_checked && i < fact->type->rows; i++) {
        if (l->g->ops[values[i]].number << 1 >= 0xff000000U) {
            l->g->token = l->nodes[node].token;
            mt_graph_refuse(l->g, MOTE_ERROR_SHADER, MT_NO_CONSTANT);
        }
    }
}

static const mt_value *call_built_in(mt_lowering *l, uint32_t node, uint32_t argument) {
    static const mt_value zeros[4];
    const mt_function function = l->facts[node].number - MT_CALLS_BUILT_IN;
    mt_value *out = mt_new_values(l, mt_scalar_count(l, l->facts[node].type));
    if (function >= MT_FN_textureSample) {
        mt_graph_refuse(l->g, MOTE_ERROR_SHADER, "'%s' works only on pixels, in 'shade'.%s",
                        mt_node_text(l->g->module, node),
                        function < MT_FN_dpdx ? " Use textureSampleLevel." : "");
    } else if (function == MT_FN_arrayLength) {
        *out = mt_array_length(l, mt_locate(l, argument), l->facts[argument].type->element);
        return out;
    }
    mt_arguments *given = mt_lower_take(l, sizeof *given);
    for (size_t i = 0; given && i < MOTE_COUNT_OF(given->values); i++) {
        given->values[i] = argument ? mt_lower(l, argument) : zeros;
        given->types[i] = l->facts[argument].used_as;
        argument = l->nodes[argument].next;
    }
    if (!given || !mt_lowering_on(l)) {
        return l->spare;
    }
    if (function >= MT_FN_textureDimensions) {
        mt_lower_texture(l->g, function, given, out);
    } else if (function >= MT_FN_pack4x8snorm || function == MT_FN_dot4I8Packed ||
               function == MT_FN_dot4U8Packed) {
        mt_lower_packing(l->g, function, given, out);
    } else {
        mt_lower_maths(l->g, function, given, out);
    }
    check_constant(l, node, out);
    return out;
}

static const mt_value *lower_node(mt_lowering *l, uint32_t node) {
    const mt_node *at = &l->nodes[node];
    const mt_fact *fact = &l->facts[node];
    const int operation = l->g->module->tokens[at->token].kind;
    if (at->kind == MT_NODE_BINARY) {
        return lower_binary(l, operation, at->child);
    }
    if (at->kind == MT_NODE_UNARY && operation != '*') {
        return lower_unary(l, operation, at->child);
    }
    if (at->kind != MT_NODE_CALL) {
        return mt_load(l, mt_locate(l, node), fact->type);
    }
    if (fact->number == MT_CALLS_DECLARED) {
        return call_declared(l, at->child);
    }
    return fact->number >= MT_CALLS_BUILT_IN ? call_built_in(l, node, l->nodes[at->child].next)
                                             : construct(l, fact, l->nodes[at->child].next);
}

const mt_value *mt_lower(mt_lowering *l, uint32_t node) {
    const mt_fact *fact = &l->facts[node];
    if (!mt_lower_deeper(l, node)) {
        return l->spare;
    }
    const mt_constant *constant = fact->value;
    const mt_value *values = constant ? NULL : lower_node(l, node);
    l->depth--;
    if (!constant && fact->used_as == fact->type) {
        return mt_lowering_on(l) ? values : l->spare;
    }
    const uint32_t count = mt_scalar_count(l, fact->type);
    mt_value *out = mt_new_values(l, count);
    if (constant && mt_lowering_on(l)) {
        write_constant(l->g, constant, fact->used_as, out);
    }
    for (uint32_t i = 0; !constant && i < count; i++) {
        out[i] = convert(l->g, values[i], mt_scalar_in(fact->type), mt_scalar_in(fact->used_as));
    }
    return mt_lowering_on(l) ? out : l->spare;
}
