// Lowers loops. A short one with a constant number of turns is written out. Any other is lowered
// again until it is known which variables it carries, and which of those differ between items.
#include "vm/lower.h"

enum {
    MOST_UNROLLED_TURNS = 64,
    MOST_UNROLLED_OPS = 1500,
    TURN_BIT = 1 << 16 // in what is reported, the turns are above the loop's index
};

// What a loop does with a slot.
enum {
    CARRIES = 1,
    VARIES = 2,
    GIVES = 4 // it holds something new when the loop ends
};

typedef struct loop {
    uint32_t node, condition, update, body;
    uint32_t turns_slot; // counts its own turns
    mt_loop_notes *notes;
    const mt_value *before;
    size_t first_jump;
} loop;

static mt_value index_of(mt_lowering *l, const loop *at) {
    mt_graph *g = l->g;
    if (g->loop_count + 1 == TURN_BIT) {
        mt_graph_spend(g, SIZE_MAX / 2);
    }
    if (!at->notes->index &&
        mt_graph_reserve(g, &g->loops, &g->loop_capacity, g->loop_count + 1, sizeof *g->loops)) {
        g->loops[g->loop_count++] = l->nodes[at->node].token;
        at->notes->index = (uint32_t)g->loop_count;
    }
    return WORD(at->notes->index - 1);
}

// Of the loops that are cut off, the one that has taken the most turns is reported.
static void count_turn(mt_lowering *l, const loop *at) {
    mt_graph *g = l->g;
    mt_value *slots = l->slots;
    const mt_value own = OP2(whole_add, slots[at->turns_slot], WORD(TURN_BIT));
    if (l->most_turns++ >= MT_VM_MAX_TURNS) {
        const size_t first_jump = l->jump_count;
        const mt_value cut = slots[MT_SLOT_CUT];
        slots[MT_SLOT_CUT] =
            mt_select(g, OP2(signed_less, cut, own), OP2(or, own, index_of(l, at)), cut);
        mt_jump_to(l, l->targets.breaks,
                   OP2(whole_equal, slots[MT_SLOT_TURNS], WORD(MT_VM_MAX_TURNS)));
        slots[MT_SLOT_CUT] = cut;
        mt_go_on_without(l, first_jump);
    }
    slots[at->turns_slot] = own;
    slots[MT_SLOT_TURNS] = OP2(whole_add, slots[MT_SLOT_TURNS], WORD(1));
}

// It leaves only jumps to the loop's end.
static void lower_turn(mt_lowering *l, const loop *at) {
    const mt_value region = l->g->region, active = l->active;
    const uint32_t slot_count = l->slot_count;
    if (at->condition) {
        mt_jump_to(l, l->targets.breaks, mt_not(l->g, *mt_lower(l, at->condition)));
        mt_go_on_without(l, at->first_jump);
    }
    if (l->counts_turns && !l->gone) {
        count_turn(l, at);
    }
    const size_t first_jump = l->jump_count;
    const uint32_t continuing = mt_lower_sequence(l, at->body);
    mt_land(l, l->targets.continues, first_jump);
    mt_go_on_without(l, first_jump);
    mt_lower_statement(l, continuing ? l->nodes[continuing].child : at->update);
    mt_close_regions(l, region);
    l->active = active;
    l->slot_count = slot_count;
}

static void start_again(mt_lowering *l, const loop *at) {
    memcpy(l->slots, at->before, l->slot_count * sizeof *l->slots);
    l->jump_count = at->first_jump;
    l->gone = false;
}

static bool unroll(mt_lowering *l, const loop *at) {
    const size_t most_ops = l->g->op_count + MOST_UNROLLED_OPS;
    for (int turn = 0; turn <= MOST_UNROLLED_TURNS && !l->gone && l->jump_count == at->first_jump &&
                       l->g->op_count < most_ops && mt_lowering_on(l);
         turn++) {
        lower_turn(l, at);
    }
    return l->gone;
}

static bool note(uint8_t *flags, uint8_t added) {
    const bool is_new = (*flags & added) != added;
    *flags |= added;
    return is_new;
}

// Notes the slots that a turn has changed. Gives whether that is news.
static bool note_changes(mt_lowering *l, const loop *at, const mt_value *start) {
    bool is_new = false;
    for (uint32_t i = 0; i < l->slot_count && !l->gone; i++) {
        if (l->slots[i] != start[i]) {
            const bool varies = l->g->ops[l->slots[i]].rate == MT_VARYING;
            is_new |=
                note(&at->notes->slots[i], varies ? CARRIES | VARIES | GIVES : CARRIES | GIVES);
        }
    }
    return is_new;
}

static mt_value carry(mt_graph *g, mt_value first, bool varies) {
    const mt_rate rate = varies || g->ops[first].rate == MT_VARYING ? MT_VARYING : MT_UNIFORM;
    return mt_graph_append(
        g, (mt_op){MT_OP_CARRIED, rate, true, .in = {first, (mt_value)g->op_count}});
}

// All are handed on at once, so one that takes another's value needs a copy of it.
static void hand_on(mt_graph *g, mt_value carried, mt_value next, mt_value first_carried,
                    mt_value region) {
    if (next != carried && next >= first_carried && next < region) {
        next = mt_op1(g, MT_OP_copy, next);
    }
    g->ops[carried].in[1] = next;
    g->ops[carried].in[2] = region;
}

// Gives false if it assumed too little.
static bool try_repeating(mt_lowering *l, const loop *at) {
    mt_graph *g = l->g;
    const uint8_t *flags = at->notes->slots;
    const bool diverges = at->notes->diverges;
    const mt_value outer = g->region, active = l->active, first = (mt_value)g->op_count;
    mt_value *kept = mt_new_values(l, l->slot_count); // for the items that have left
    start_again(l, at);
    for (uint32_t i = 0; i < l->slot_count; i++) {
        l->slots[i] = flags[i] & CARRIES ? carry(g, l->slots[i], flags[i] & VARIES) : l->slots[i];
        kept[i] = diverges && flags[i] & GIVES ? carry(g, MT_ZERO, true) : MT_ZERO;
    }
    const mt_value staying = l->active = diverges ? carry(g, active, true) : active;
    const mt_value *start = mt_copy_slots(l);
    const mt_value region = mt_open_region(l, MT_OP_LOOP, active);
    lower_turn(l, at);

    bool is_new = note_changes(l, at, start);
    for (uint32_t i = 0; i < l->slot_count; i++) {
        if (start[i] != at->before[i]) {
            hand_on(g, start[i], l->gone ? start[i] : l->slots[i], first, region);
        }
    }
    mt_value again = l->gone ? MT_ZERO : mt_not(g, mt_taken_since(l, at->first_jump));
    if (again == MT_ONES) {
        g->token = l->nodes[at->node].token;
        mt_graph_refuse(g, MOTE_ERROR_SHADER, "This loop never ends.");
    }
    at->notes->diverges |= g->ops[again].rate == MT_VARYING;
    l->gone = true;
    mt_land(l, l->targets.breaks, at->first_jump);
    for (uint32_t i = 0; i < l->slot_count && at->notes->diverges; i++) {
        if (l->slots[i] >= first && g->ops[l->slots[i]].rate > MT_SHARED) {
            is_new |= note(&at->notes->slots[i], GIVES);
            if (kept[i]) {
                l->slots[i] = mt_select(g, staying, l->slots[i], kept[i]);
                hand_on(g, kept[i], l->slots[i], first, region);
            }
        }
    }
    if (diverges) {
        again = OP2(and, staying, again);
        hand_on(g, staying, again, first, region);
    }
    g->ops[region].in[1] = again;
    mt_close_regions(l, outer);
    l->active = active;
    return !is_new && diverges == at->notes->diverges;
}

static void repeat(mt_lowering *l, const loop *at) {
    mt_loop_notes *notes = at->notes;
    // A loop in a loop is lowered many times, so it starts from what was found the last time.
    if (notes->nest != l->nest || notes->slot_count != l->slot_count) {
        const uint32_t most_turns = l->most_turns;
        if (unroll(l, at)) {
            mt_land(l, l->targets.breaks, at->first_jump);
            return;
        }
        l->most_turns = most_turns;
        *notes = (mt_loop_notes){l->nest, l->slot_count, mt_lower_take(l, l->slot_count),
                                 .index = notes->index};
        if (!notes->slots) {
            return;
        }
        note_changes(l, at, at->before);
    }
    l->most_turns = MT_VM_MAX_TURNS;
    while (mt_lowering_on(l) && !try_repeating(l, at)) {
    }
}

void mt_lower_loop(mt_lowering *l, uint32_t node) {
    const uint32_t start = l->nodes[node].child, condition = l->nodes[start].next;
    const uint32_t update = l->nodes[condition].next, slot_count = l->slot_count;
    mt_lower_statement(l, start);
    loop at = {node,
               l->facts[condition].type ? condition : 0,
               update,
               l->nodes[update].next,
               mt_new_slots(l, NULL, 1),
               &l->symbols[l->facts[node].number].loop};
    at.before = mt_copy_slots(l);
    at.first_jump = l->jump_count;
    const mt_targets targets = l->targets;
    const uint32_t end = ++l->target_count;
    l->targets = (mt_targets){end, ++l->target_count, end, targets.frame, true};
    l->nest += l->loop_depth++ == 0;
    repeat(l, &at);
    l->loop_depth--;
    l->targets = targets;
    l->slot_count = slot_count;
    mt_jump_to(l, targets.returns, l->slots[targets.frame]);
    l->slots[targets.frame] = MT_ZERO;
}
