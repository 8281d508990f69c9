// Lowers calls to the two functions whose work the host names in its mt_vm_desc.
#include "vm/lower.h"

// It goes through the slot that is reported. So it lives only if the attempt at a loop that made it
// does, and is never taken for an earlier one.
static void add(mt_lowering *l, mt_value index, mt_value amount) {
    mt_graph *g = l->g;
    l->slots[MT_SLOT_CUT] = mt_graph_append(
        g, (mt_op){MT_OP_SUM, MT_VARYING,
                   .in = {index, OP2(and, amount, l->active), l->slots[MT_SLOT_CUT]},
                   .number = g->module->reflection.binding_count});
}

static void note(mt_lowering *l, mt_value index, mt_value value) {
    mt_graph *g = l->g;
    if (!mt_is_constant(g, index) || g->ops[value].rate > MT_SHARED) {
        g->token = l->caller;
        mt_graph_refuse(g, MOTE_ERROR_SHADER, "%s", l->desc->varying_note);
        return;
    }
    mt_value *greatest = &g->notes[g->ops[index].number % MT_VM_NOTES];
    *greatest = mt_select(g, OP2(less, *greatest, value), value, *greatest);
}

bool mt_lower_host_call(mt_lowering *l, uint32_t callee, const mt_place *arguments) {
    const mt_wgsl *module = l->g->module;
    const mt_vm_desc *desc = l->desc;
    const uint32_t token = l->nodes[callee].token;
    const char *name = mt_token_text(module, token);
    if (desc->noter && !mt_wgsl_part_at(module, module->tokens[token].offset)->sealed) {
        l->caller = token;
    }
    const bool adds = desc->adder && strcmp(name, desc->adder) == 0;
    const bool notes = desc->noter && strcmp(name, desc->noter) == 0;
    if ((adds || notes) && mt_lowering_on(l)) {
        (adds ? add : note)(l, *arguments[0].values, *arguments[1].values);
    }
    return adds || notes;
}
