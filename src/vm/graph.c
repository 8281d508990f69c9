// Adds operations to a graph, unless a constant or an earlier value will do.
#include "vm/code.h"
#include "wgsl/syntax.h"

#include <stdarg.h>
#include <stdio.h>

#define ONE_BITS 0x3f800000U

void mt_graph_refuse(mt_graph *g, mote_status status, const char *format, ...) {
    if (g->status != MOTE_OK) {
        return;
    }
    char message[MOTE_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    g->status = mt_wgsl_raise(g->module, status, g->module->tokens[g->token].offset, message);
}

bool mt_graph_spend(mt_graph *g, size_t work) {
    g->work += work;
    if (g->work > (size_t)MT_VM_MAX_OPERATIONS * 32 || g->op_count >= MT_VM_MAX_OPERATIONS) {
        mt_graph_refuse(
            g, MOTE_ERROR_LIMIT,
            "With every call written out, the program is past the limit of %d "
            "operations. Call large functions from fewer places, or use smaller arrays.",
            MT_VM_MAX_OPERATIONS);
    }
    return g->status == MOTE_OK;
}

bool mt_graph_reserve(mt_graph *g, void *array, size_t *capacity, size_t count, size_t size) {
    if (g->status == MOTE_OK && count > *capacity) {
        g->status = mote_reserve(&g->allocator, array, capacity, count, size);
    }
    return g->status == MOTE_OK;
}

void *mt_graph_take(mt_graph *g, size_t size) {
    void *memory = NULL;
    if (g->status == MOTE_OK) {
        memory = mt_arena_take(&g->arena, &g->allocator, size);
        g->status = memory ? MOTE_OK : MOTE_ERROR_MEMORY;
    }
    return memory;
}

void mt_graph_start(mt_graph *g, const mt_wgsl *module, const mote_allocator *allocator) {
    *g = (mt_graph){.module = module};
    if (allocator) {
        g->allocator = *allocator;
    }
    mt_graph_reserve(g, &g->ops, &g->op_capacity, 512, sizeof *g->ops);
    mt_word(g, 0);
    mt_word(g, UINT32_MAX);
}

void mt_graph_free(mt_graph *g) {
    mt_arena_free(&g->arena, &g->allocator);
    mote_release(&g->allocator, g->ops);
    mote_release(&g->allocator, g->known);
    mote_release(&g->allocator, g->table);
    mote_release(&g->allocator, g->loops);
}

mt_value mt_graph_append(mt_graph *g, mt_op op) {
    if (!mt_graph_spend(g, 1) ||
        !mt_graph_reserve(g, &g->ops, &g->op_capacity, g->op_count + 1, sizeof op)) {
        return MT_ZERO;
    }
    op.region = op.rate > MT_SHARED ? g->region : 0;
    g->ops[g->op_count] = op;
    return (mt_value)g->op_count++;
}

// Where an equal operation is noted, or would be.
static mt_value *entry_of(const mt_graph *g, const mt_op *op) {
    const uint32_t hash = (op->code + op->number * 0x9e3779b1U + op->in[0] * 0x85ebca6bU +
                           op->in[1] * 0xc2b2ae35U + op->in[2] * 0x27d4eb2fU);
    for (size_t i = (hash ^ hash >> 15) * 0x2c1b3c6dU >> 10;; i++) {
        mt_value *entry = &g->known[i & (g->known_size - 1)];
        const mt_op *other = &g->ops[*entry];
        if (!*entry || (other->code == op->code && other->number == op->number &&
                        memcmp(other->in, op->in, sizeof op->in) == 0)) {
            return entry;
        }
    }
}

static bool grow_known(mt_graph *g) {
    mt_value *old = g->known;
    const size_t old_size = g->known_size;
    mt_value *known = mote_allocate(&g->allocator, g->op_capacity * 4, sizeof *known);
    if (!known) {
        g->status = MOTE_ERROR_MEMORY;
        return false;
    }
    g->known = known;
    g->known_size = g->op_capacity * 4;
    for (size_t i = 0; i < old_size; i++) {
        if (old[i]) {
            *entry_of(g, &g->ops[old[i]]) = old[i];
        }
    }
    mote_release(&g->allocator, old);
    return true;
}

static mt_value find_or_append(mt_graph *g, mt_op op) {
    if (g->status != MOTE_OK || (g->op_count * 2 >= g->known_size && !grow_known(g))) {
        return MT_ZERO;
    }
    mt_value *entry = entry_of(g, &op);
    if (!*entry || g->ops[g->ops[*entry].region].ended) {
        *entry = mt_graph_append(g, op);
    }
    return *entry;
}

mt_value mt_word(mt_graph *g, uint32_t bits) {
    return bits == 0 && g->op_count > 0
               ? MT_ZERO
               : find_or_append(g, (mt_op){MT_OP_CONSTANT, MT_CONSTANT, .number = bits});
}

mt_value mt_real(mt_graph *g, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return mt_word(g, bits);
}

static uint32_t fold(mt_opcode code, const uint32_t operands[3]) {
    uint32_t words[4][MT_STEP];
    mt_instruction instruction = {code, .out = {.offset = 3 * MT_STEP_BYTES}, .loop = code};
    for (uint32_t i = 0; i < 3; i++) {
        instruction.in[i].offset = i * MT_STEP_BYTES;
        for (int lane = 0; lane < MT_STEP; lane++) {
            words[i][lane] = operands[i];
        }
    }
    mt_interpret_4(&(mt_run){&instruction, 0, 1, (char *[]){(char *)words}, .count = 1});
    return words[3][0];
}

static bool commutes(mt_opcode code) {
    return code == MT_OP_add || code == MT_OP_multiply || code == MT_OP_equal ||
           (code >= MT_OP_and && code <= MT_OP_xor) || code == MT_OP_whole_add ||
           code == MT_OP_whole_multiply || code == MT_OP_whole_equal;
}

static bool is_inverted(const mt_graph *g, mt_value value) {
    return g->ops[value].code == MT_OP_xor && g->ops[value].in[1] == MT_ONES;
}

#define NO_VALUE UINT32_MAX

// Only identities that keep every bit: x + 0.0 is not x, if x is -0.0.
static mt_value with_constant(mt_graph *g, mt_opcode code, mt_value a, mt_value b) {
    const uint32_t bits = g->ops[b].number, exponent = bits >> 23 & 0xff;
    switch (code) {
    case MT_OP_divide: // a power of two has an exact reciprocal
        return bits << 9 == 0 && exponent > 0 && exponent < 254
                   ? mt_op2(g, MT_OP_multiply, a, mt_word(g, 2 * ONE_BITS - bits))
                   : NO_VALUE;
    case MT_OP_multiply:
        return bits == ONE_BITS ? a : NO_VALUE;
    case MT_OP_unsigned_divide:
        return bits && !(bits & (bits - 1))
                   ? mt_op2(g, MT_OP_shift_right, a, mt_word(g, (uint32_t)__builtin_ctz(bits)))
                   : NO_VALUE;
    case MT_OP_whole_multiply:
        return bits && !(bits & (bits - 1))
                   ? mt_op2(g, MT_OP_shift_left, a, mt_word(g, (uint32_t)__builtin_ctz(bits)))
               : bits ? NO_VALUE
                      : MT_ZERO;
    case MT_OP_and:
        return b == MT_ZERO ? b : b == MT_ONES ? a : NO_VALUE;
    case MT_OP_or:
        return b == MT_ZERO ? a : b == MT_ONES ? b : NO_VALUE;
    case MT_OP_xor:
        return b == MT_ZERO                                          ? a
               : g->ops[a].code == MT_OP_xor && g->ops[a].in[1] == b ? g->ops[a].in[0]
                                                                     : NO_VALUE;
    case MT_OP_subtract:
    case MT_OP_whole_add:
    case MT_OP_whole_subtract:
    case MT_OP_shift_left:
    case MT_OP_shift_right:
    case MT_OP_signed_shift_right:
        return b == MT_ZERO ? a : NO_VALUE;
    default:
        return NO_VALUE;
    }
}

static mt_value simplify_select(mt_graph *g, mt_value condition, mt_value yes, mt_value no) {
    if (yes == no || condition <= MT_ONES) {
        return condition ? yes : no;
    }
    if (is_inverted(g, condition)) {
        return mt_select(g, g->ops[condition].in[0], no, yes);
    }
    // What nested branches assign needs one select, and they all share its condition.
    const mt_op inner = g->ops[yes];
    if (inner.code == MT_OP_select && (inner.in[1] == no || inner.in[2] == no)) {
        const bool keeps_first = inner.in[1] == no;
        const mt_value both =
            mt_op2(g, MT_OP_and, condition, keeps_first ? mt_not(g, inner.in[0]) : inner.in[0]);
        return mt_select(g, both, inner.in[keeps_first ? 2 : 1], no);
    }
    if (no == MT_ZERO || yes == MT_ONES) {
        return no ? mt_op2(g, MT_OP_or, condition, no) : mt_op2(g, MT_OP_and, condition, yes);
    }
    return yes == MT_ZERO ? mt_op2(g, MT_OP_and, no, mt_not(g, condition)) : NO_VALUE;
}

static mt_value simplify(mt_graph *g, mt_opcode code, mt_value a, mt_value b, mt_value c) {
    if (code == MT_OP_select) {
        return simplify_select(g, a, b, c);
    }
    if ((code == MT_OP_settle_nan && !g->ops[a].loose_nan) ||
        ((code == MT_OP_and || code == MT_OP_or) && a == b)) {
        return a;
    }
    if (mt_is_constant(g, b)) {
        return with_constant(g, code, a, b);
    }
    if (code == MT_OP_and && (is_inverted(g, a) || is_inverted(g, b))) {
        return is_inverted(g, b) ? mt_op2(g, MT_OP_and_not, a, g->ops[b].in[0])
                                 : mt_op2(g, MT_OP_and_not, b, g->ops[a].in[0]);
    }
    return NO_VALUE;
}

mt_value mt_graph_op(mt_graph *g, mt_opcode code, uint32_t number, mt_value a, mt_value b,
                     mt_value c) {
    if (!mt_graph_spend(g, 1)) {
        return MT_ZERO;
    }
    const bool swaps = commutes(code) && !mt_is_constant(g, b) && (a > b || mt_is_constant(g, a));
    mt_op op = {(uint8_t)code, code >= MT_OP_LOAD ? MT_SHARED : MT_CONSTANT, code <= MT_OP_atan2,
                .in = {swaps ? b : a, swaps ? a : b, c}, .number = number};
    uint32_t operands[3];
    for (int i = 0; i < 3; i++) {
        const mt_op *operand = &g->ops[op.in[i]];
        op.rate = operand->rate > op.rate ? operand->rate : op.rate;
        op.loose_nan |= operand->loose_nan && code >= MT_OP_copy && code < MT_OP_settle_nan;
        operands[i] = operand->number;
    }
    if (op.rate == MT_CONSTANT && code != MT_OP_settle_nan) {
        const uint32_t bits = fold(code, operands);
        return mt_word(g, op.loose_nan && bits << 1 > 0xff000000U ? MT_VM_NAN : bits);
    }
    const mt_value simpler = simplify(g, code, op.in[0], op.in[1], c);
    if (simpler != NO_VALUE) {
        return simpler;
    }
    if (code >= MT_OP_shift_left && code <= MT_OP_signed_shift_right &&
        g->ops[b].rate < MT_VARYING) {
        op.code += MT_OP_shift_all_left - MT_OP_shift_left;
    }
    return find_or_append(g, op);
}

mt_value mt_op1(mt_graph *g, mt_opcode code, mt_value a) {
    return mt_graph_op(g, code, 0, a, MT_ZERO, MT_ZERO);
}

mt_value mt_op2(mt_graph *g, mt_opcode code, mt_value a, mt_value b) {
    return mt_graph_op(g, code, 0, a, b, MT_ZERO);
}

mt_value mt_select(mt_graph *g, mt_value condition, mt_value yes, mt_value no) {
    return yes == no ? yes : mt_graph_op(g, MT_OP_select, 0, condition, yes, no);
}

mt_value mt_not(mt_graph *g, mt_value a) {
    return a <= MT_ONES ? MT_ONES - a : mt_op2(g, MT_OP_xor, a, MT_ONES);
}
