// Lowers statements, and inlines functions.
#include "vm/lower.h"

uint32_t mt_lower_sequence(mt_lowering *l, uint32_t block) {
    const mt_value region = l->g->region, active = l->active;
    uint32_t node = l->nodes[block].child;
    for (; node && l->nodes[node].kind != MT_NODE_CONTINUING; node = l->nodes[node].next) {
        const size_t first_jump = l->jump_count;
        mt_lower_statement(l, node);
        if (l->nodes[node].next) {
            mt_go_on_without(l, first_jump);
        }
    }
    mt_close_regions(l, region);
    l->active = active;
    return node;
}

const mt_value *mt_inline(mt_lowering *l, const mt_declaration *function) {
    const mote_wgsl_type *type = l->facts[function->type_node].type;
    const mt_targets targets = l->targets;
    const size_t first_jump = l->jump_count;
    const uint32_t slot_count = l->slot_count;
    const uint32_t frame = mt_new_slots(l, NULL, 1 + (type ? mt_scalar_count(l, type) : 0));
    l->targets = (mt_targets){.returns = ++l->target_count, .frame = frame};
    mt_lower_statement(l, function->body);
    mt_land(l, l->targets.returns, first_jump);
    const mt_value *result = type ? mt_load(l, (mt_place){.offset = frame + 1}, type) : l->spare;
    l->targets = targets;
    l->slot_count = slot_count;
    return result;
}

static void lower_declaration(mt_lowering *l, uint32_t node, uint32_t value) {
    const mt_fact *fact = &l->facts[node];
    mt_place place = {0};
    if (fact->type->kind == MT_TYPE_POINTER) {
        place = mt_locate(l, value);
    } else if (l->nodes[node].kind == MT_NODE_VAR) {
        const uint32_t count = mt_scalar_count(l, fact->type);
        place.offset = mt_new_slots(l, l->facts[value].type ? mt_lower(l, value) : NULL, count);
    } else {
        place.values = mt_lower(l, value);
    }
    l->symbols[fact->number].place = place;
}

static void lower_assignment(mt_lowering *l, uint32_t token, uint32_t left, uint32_t right) {
    const mote_wgsl_type *type = l->facts[left].type;
    if (!type) { // `_ = value`
        mt_locate(l, right);
        return;
    }
    const mt_place place = mt_locate(l, left);
    if (l->g->module->tokens[token].kind == '=') {
        mt_store(l, place, type, mt_lower(l, right));
        return;
    }
    const mt_value *old = mt_load(l, place, type), one = mt_word(l->g, 1);
    mt_store(l, place, type,
             mt_lower_operator(l, mt_updating_operator(l->g->module, token), type, old,
                               right ? l->facts[right].used_as : type,
                               right ? mt_lower(l, right) : &one));
}

static void lower_if(mt_lowering *l, mt_value condition, uint32_t block) {
    const uint32_t otherwise = l->nodes[block].next;
    if (condition <= MT_ONES) {
        mt_lower_statement(l, condition ? block : otherwise);
        return;
    }
    const uint32_t target = ++l->target_count;
    const mt_branch branch = mt_begin_branch(l, condition);
    mt_lower_statement(l, block);
    mt_end_branch(l, &branch, target);
    if (otherwise) {
        mt_narrow(l, mt_not(l->g, condition));
        mt_lower_statement(l, otherwise);
        mt_close_regions(l, branch.region);
        l->active = branch.active;
    }
    mt_land(l, target, branch.jump_count);
}

static bool is_default(const mt_lowering *l, uint32_t clause) {
    uint32_t node = l->nodes[clause].child;
    while (node && l->nodes[node].kind != MT_NODE_NOTHING) {
        node = l->nodes[node].next;
    }
    return node != 0;
}

static void lower_clause(mt_lowering *l, uint32_t clause, mt_value matches) {
    if (matches && !l->gone) {
        const mt_branch branch = mt_begin_branch(l, matches);
        mt_lower_statement(l, l->nodes[clause].child);
        mt_end_branch(l, &branch, l->targets.breaks);
    }
}

static void lower_switch(mt_lowering *l, mt_value selector, uint32_t clauses) {
    mt_graph *g = l->g;
    const uint32_t breaks = l->targets.breaks;
    const size_t first_jump = l->jump_count;
    l->targets.breaks = ++l->target_count;
    mt_value matched = MT_ZERO;
    uint32_t fallback = 0;
    for (uint32_t clause = l->nodes[clauses].child; clause; clause = l->nodes[clause].next) {
        if (is_default(l, clause)) {
            fallback = clause;
            continue;
        }
        mt_value matches = MT_ZERO;
        for (uint32_t at = l->nodes[l->nodes[clause].child].next; at; at = l->nodes[at].next) {
            matches = OP2(or, matches, OP2(whole_equal, selector, *mt_lower(l, at)));
        }
        lower_clause(l, clause, matches);
        matched = OP2(or, matched, matches);
    }
    lower_clause(l, fallback, mt_not(g, matched));
    l->gone = true;
    mt_land(l, l->targets.breaks, first_jump);
    l->targets.breaks = breaks;
}

static void lower_return(mt_lowering *l, uint32_t value) {
    if (value) {
        mt_store(l, (mt_place){.offset = l->targets.frame + 1}, l->facts[value].used_as,
                 mt_lower(l, value));
    }
    l->slots[l->targets.frame] = l->targets.in_loop ? MT_ONES : MT_ZERO;
    mt_jump_to(l, l->targets.returns, MT_ONES);
}

void mt_lower_statement(mt_lowering *l, uint32_t node) {
    if (!node || l->gone || !mt_lower_deeper(l, node)) {
        return;
    }
    const mt_node *at = &l->nodes[node];
    const uint32_t second = l->nodes[at->child].next, slot_count = l->slot_count;
    switch (at->kind) {
    case MT_NODE_BLOCK:
        mt_lower_sequence(l, node);
        l->slot_count = slot_count;
        break;
    case MT_NODE_VAR:
    case MT_NODE_LET:
    case MT_NODE_CONST:
        lower_declaration(l, node, second);
        break;
    case MT_NODE_ASSIGN:
        lower_assignment(l, at->token, at->child, second);
        break;
    case MT_NODE_CALL:
        mt_lower(l, node);
        break;
    case MT_NODE_IF:
        lower_if(l, *mt_lower(l, at->child), second);
        break;
    case MT_NODE_SWITCH:
        lower_switch(l, *mt_lower(l, at->child), second);
        break;
    case MT_NODE_LOOP:
        mt_lower_loop(l, node);
        break;
    case MT_NODE_BREAK:
        mt_jump_to(l, l->targets.breaks, at->child ? *mt_lower(l, at->child) : MT_ONES);
        break;
    case MT_NODE_CONTINUE:
        mt_jump_to(l, l->targets.continues, MT_ONES);
        break;
    case MT_NODE_RETURN:
        lower_return(l, at->child);
        break;
    case MT_NODE_DISCARD:
        mt_graph_refuse(l->g, MOTE_ERROR_SHADER, "'discard' works only on pixels, in 'shade'.");
        break;
    default:
        break;
    }
    l->depth--;
}
