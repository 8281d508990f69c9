// Branches and jumps. A jump notes the variables as they are; where it lands, selects give them
// back to the items that took it. Until then those items go along with the rest, to no effect.
#include "vm/lower.h"

mt_value mt_open_region(mt_lowering *l, mt_opcode code, mt_value test) {
    return l->g->region = mt_graph_append(l->g, (mt_op){(uint8_t)code, MT_VARYING, .in = {test}});
}

void mt_close_regions(mt_lowering *l, mt_value outer) {
    mt_graph *g = l->g;
    while (g->region != outer && mt_lowering_on(l)) {
        const mt_value region = g->region;
        const mt_value end = mt_graph_append(g, (mt_op){MT_OP_END, MT_VARYING, .number = region});
        g->ops[region].number = end;
        g->ops[region].ended = true;
        g->region = g->ops[region].region;
    }
}

void mt_narrow(mt_lowering *l, mt_value condition) {
    l->active = mt_op2(l->g, MT_OP_and, l->active, condition);
    if (condition != MT_ONES) {
        mt_open_region(l, MT_OP_SKIP,
                       l->g->ops[condition].rate < MT_VARYING ? condition : l->active);
    }
}

mt_value *mt_copy_slots(mt_lowering *l) {
    mt_value *copy = mt_new_values(l, l->slot_count);
    return mt_lowering_on(l) ? memcpy(copy, l->slots, l->slot_count * sizeof *copy) : copy;
}

void mt_jump_to(mt_lowering *l, uint32_t target, mt_value taken) {
    if (taken == MT_ZERO || l->gone) {
        return;
    }
    const mt_jump jump = {target, taken, l->slot_count, mt_copy_slots(l)};
    if (mt_graph_reserve(l->g, &l->jumps, &l->jump_capacity, l->jump_count + 1, sizeof jump)) {
        l->jumps[l->jump_count++] = jump;
    }
    l->gone = taken == MT_ONES;
}

mt_value mt_taken_since(mt_lowering *l, size_t first_jump) {
    mt_value taken = MT_ZERO;
    for (size_t i = first_jump; i < l->jump_count; i++) {
        taken = mt_op2(l->g, MT_OP_or, taken, l->jumps[i].taken);
    }
    return taken;
}

void mt_go_on_without(mt_lowering *l, size_t first_jump) {
    if (!l->gone && first_jump < l->jump_count) {
        const mt_value staying = mt_not(l->g, mt_taken_since(l, first_jump));
        l->gone = staying == MT_ZERO;
        mt_narrow(l, staying);
    }
}

void mt_land(mt_lowering *l, uint32_t target, size_t first_jump) {
    mt_graph *g = l->g;
    size_t passing_end = 0; // after the last jump that goes further
    for (size_t i = l->jump_count; i > first_jump && mt_graph_spend(g, 1); i--) {
        const mt_jump *jump = &l->jumps[i - 1];
        if (jump->target != target) {
            passing_end = passing_end ? passing_end : i;
            continue;
        }
        for (uint32_t slot = 0; slot < jump->slot_count && slot < l->slot_count; slot++) {
            if (l->slots[slot] != jump->slots[slot]) {
                l->slots[slot] = l->gone
                                     ? jump->slots[slot]
                                     : mt_select(g, jump->taken, jump->slots[slot], l->slots[slot]);
            }
        }
        l->gone = false;
    }
    mt_value landed = MT_ZERO;
    size_t kept = first_jump;
    for (size_t i = first_jump; i < passing_end; i++) {
        mt_jump jump = l->jumps[i];
        if (jump.target == target) {
            landed = OP2(or, landed, jump.taken);
        } else {
            jump.taken = OP2(and, jump.taken, mt_not(g, landed));
            l->jumps[kept++] = jump;
        }
    }
    l->jump_count = kept;
}

mt_branch mt_begin_branch(mt_lowering *l, mt_value condition) {
    const mt_branch branch = {condition, l->g->region, l->active, l->jump_count, mt_copy_slots(l)};
    mt_narrow(l, condition);
    return branch;
}

// Those that took the branch jump to `target`, and the others go on.
void mt_end_branch(mt_lowering *l, const mt_branch *branch, uint32_t target) {
    mt_jump_to(l, target, MT_ONES);
    mt_close_regions(l, branch->region);
    for (size_t i = branch->jump_count; i < l->jump_count; i++) {
        l->jumps[i].taken = mt_op2(l->g, MT_OP_and, branch->condition, l->jumps[i].taken);
    }
    memcpy(l->slots, branch->slots, l->slot_count * sizeof *l->slots);
    l->active = branch->active;
    l->gone = branch->condition == MT_ONES;
}
