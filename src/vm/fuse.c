// The interpreter is bound by loads and stores, so a result that is used once is best not stored.
// It is still rounded.
#include "vm/graph.h"

static bool is_lone(const mt_graph *g, const mt_op *user, int operand, mt_opcode code) {
    const mt_op *op = &g->ops[user->in[operand]];
    return op->code == code && op->uses == 1 && op->region == user->region &&
           op->rate == user->rate;
}

// A factor that is the same for all items goes second.
static void copy_factors(const mt_graph *g, mt_value *to, const mt_op *product) {
    const bool swaps = g->ops[product->in[0]].rate < MT_VARYING;
    to[0] = product->in[swaps];
    to[1] = product->in[!swaps];
}

static void fuse_products(mt_graph *g, mt_op *op) {
    const bool adds = op->code == MT_OP_add, multiplies = op->code == MT_OP_multiply;
    if (!adds && !multiplies && op->code != MT_OP_subtract) {
        return;
    }
    const bool first = is_lone(g, op, 0, MT_OP_multiply),
               second = is_lone(g, op, 1, MT_OP_multiply);
    mt_op *product = &g->ops[op->in[first ? 0 : 1]], *other = &g->ops[op->in[first ? 1 : 0]];
    if (!first && !second) {
        return;
    }
    op->in[2] = op->in[first ? 1 : 0];
    copy_factors(g, op->in, product);
    product->uses = 0;
    if (first && second && !multiplies) {
        op->code = adds ? MT_OP_add_products : MT_OP_subtract_products;
        copy_factors(g, op->in + 2, other);
        other->uses = 0;
    } else {
        op->code = multiplies ? MT_OP_product
                   : adds     ? MT_OP_multiply_add
                   : first    ? MT_OP_multiply_subtract
                              : MT_OP_subtract_product;
    }
}

static void fuse_pair(mt_graph *g, mt_op *op) {
    // The fused operation takes the inner one's operands, and then the outer one's others.
    static const struct {
        uint8_t outer, operand, inner, inner_operands, fused;
    } pairs[] = {
        {MT_OP_divide, 1, MT_OP_multiply, 2, MT_OP_over_product},
        {MT_OP_sqrt, 0, MT_OP_multiply_add, 3, MT_OP_root_of_multiply_add},
        {MT_OP_settle_nan, 0, MT_OP_multiply_add, 3, MT_OP_settled_multiply_add},
        {MT_OP_settle_nan, 0, MT_OP_add, 2, MT_OP_settled_add},
        {MT_OP_and, 0, MT_OP_less, 2, MT_OP_only_if_less},
        {MT_OP_and, 1, MT_OP_less, 2, MT_OP_only_if_less},
        {MT_OP_select, 0, MT_OP_less, 2, MT_OP_select_if_less},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(pairs); i++) {
        if (op->code == pairs[i].outer && is_lone(g, op, pairs[i].operand, pairs[i].inner)) {
            const mt_op outer = *op;
            mt_op *inner = &g->ops[op->in[pairs[i].operand]];
            memcpy(op->in, inner->in, sizeof op->in);
            for (int from = 0, to = pairs[i].inner_operands; to < 4; from++) {
                if (from != pairs[i].operand) {
                    op->in[to++] = outer.in[from];
                }
            }
            op->code = pairs[i].fused;
            inner->uses = 0;
        }
    }
}

void mt_graph_fuse(mt_graph *g) {
    for (size_t i = g->op_count; i > 0; i--) {
        if (g->ops[i - 1].uses) {
            fuse_products(g, &g->ops[i - 1]);
        }
    }
    for (size_t i = 0; i < g->op_count; i++) {
        if (g->ops[i].uses) {
            fuse_pair(g, &g->ops[i]);
        }
    }
}
