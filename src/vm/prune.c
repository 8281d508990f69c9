// Finds what a graph's outputs need.
#include "vm/graph.h"

typedef struct pruning {
    mt_graph *g;
    mt_value *waiting;
    uint32_t *costs; // of each region
} pruning;

static uint32_t cost_of(const mt_op *op) {
    if (op->code == MT_OP_LOOP) {
        return 1000;
    }
    if ((op->code >= MT_OP_sin && op->code < MT_OP_copy) ||
        (op->code >= MT_OP_LOAD && op->code <= MT_OP_TABLE)) {
        return 12;
    }
    return op->code == MT_OP_divide || op->code == MT_OP_sqrt ? 4 : 1;
}

static void need(pruning *p, mt_value first) {
    mt_op *ops = p->g->ops;
    size_t count = 0;
    if (ops[first].uses++ == 0) {
        p->waiting[count++] = first;
    }
    while (count > 0) {
        const mt_op *op = &ops[p->waiting[--count]];
        p->costs[op->region] += cost_of(op);
        for (size_t i = 0; i < MOTE_COUNT_OF(op->in); i++) {
            if (ops[op->in[i]].uses++ == 0) {
                p->waiting[count++] = op->in[i];
            }
        }
    }
}

void mt_graph_prune(mt_graph *g, uint32_t least_if_varying, uint32_t least_if_uniform) {
    pruning p = {g, mt_graph_take(g, g->op_count * sizeof *p.waiting),
                 mt_graph_take(g, g->op_count * sizeof *p.costs)};
    if (!p.waiting || !p.costs) {
        return;
    }
    need(&p, MT_ZERO);
    for (uint32_t i = 0; i < MT_VM_NOTES; i++) {
        need(&p, g->notes[i]);
    }
    // Backwards, all that is needed in a region is known by the time its start is reached.
    for (mt_value i = (mt_value)g->op_count - 1; i > 0; i--) {
        const mt_op *op = &g->ops[i];
        const uint32_t least =
            g->ops[op->in[0]].rate == MT_VARYING ? least_if_varying : least_if_uniform;
        if (op->code == MT_OP_OUTPUT || op->code == MT_OP_REPORT ||
            (op->code == MT_OP_SKIP && p.costs[i] > least)) {
            need(&p, i);
        }
        p.costs[op->region] += p.costs[i];
    }
}
