// Lowers a whole function: its ports and other variables, its body, and its outputs.
#include "vm/lower.h"

enum {
    MAX_DEPTH = 600
};

uint32_t mt_scalar_count(mt_lowering *l, const mote_wgsl_type *type) {
    const uint32_t count = type->kind > MOTE_TYPE_STRUCT ? 1 : mt_type_of(type)->numbers;
    if (count > MT_VM_MAX_SCALARS) {
        mt_graph_refuse(l->g, MOTE_ERROR_LIMIT, "%s holds %u numbers, past the limit of %d.",
                        type->name, count, MT_VM_MAX_SCALARS);
    }
    return mt_lowering_on(l) ? count : 0;
}

void *mt_lower_take(mt_lowering *l, size_t size) {
    return mt_graph_spend(l->g, 1 + size / 8) ? mt_graph_take(l->g, size) : NULL;
}

mt_value *mt_new_values(mt_lowering *l, size_t count) {
    mt_value *values = mt_lower_take(l, count * sizeof *values);
    return values ? values : l->spare;
}

uint32_t mt_new_slots(mt_lowering *l, const mt_value *values, uint32_t count) {
    const uint32_t first = l->slot_count;
    if (first + count > MT_VM_MAX_SCALARS) {
        mt_graph_refuse(l->g, MOTE_ERROR_LIMIT,
                        "The variables in use here hold more than the limit of %d numbers.",
                        MT_VM_MAX_SCALARS);
    }
    if (!mt_graph_spend(l->g, count / 8)) {
        return 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        l->slots[l->slot_count++] = values ? values[i] : MT_ZERO;
    }
    return first;
}

bool mt_lower_deeper(mt_lowering *l, uint32_t node) {
    l->g->token = l->nodes[node].token;
    if (l->depth >= MAX_DEPTH) {
        mt_graph_refuse(l->g, MOTE_ERROR_LIMIT,
                        "The nesting of calls, blocks and operators is past the limit of %d.",
                        MAX_DEPTH);
    }
    const bool goes_on = mt_graph_spend(l->g, 1);
    l->depth += goes_on;
    return goes_on;
}

static const mt_declaration *find(mt_lowering *l, const char *text, int kind) {
    const mt_name *name = mt_wgsl_lookup(l->g->module, text, strlen(text));
    const mt_declaration *found = name ? name->declaration : NULL;
    if (found && found->kind == kind && found->ordered && found->index < 0) {
        return found;
    }
    if (mt_lowering_on(l)) {
        l->g->status = mote_fail(MOTE_ERROR_NOT_FOUND, "The WGSL has no %s '%s'.",
                                 kind == MT_FN ? "function" : "var<private>", text);
    }
    return NULL;
}

// A bool is 0 or 1 in a column, and NaN has the same bits everywhere.
static mt_value *cross_port(mt_graph *g, const mote_wgsl_type *type, mt_value *values,
                            bool inward) {
    if (type->kind != MOTE_TYPE_SCALAR) {
        for (uint32_t i = 0; i < mt_part_count(type); i++) {
            values = cross_port(g, mt_part_type(type, i), values, inward);
        }
        return values;
    }
    if (type->scalar == MOTE_SCALAR_BOOL) {
        *values =
            inward ? mt_not(g, OP2(whole_equal, *values, MT_ZERO)) : OP2(and, *values, WORD(1));
    } else if (type->scalar == MOTE_SCALAR_F32 && !inward) {
        *values = OP1(settle_nan, *values);
    }
    return values + 1;
}

static mt_value *read_columns(mt_lowering *l, const mote_wgsl_type *type, mt_rate rate,
                              bool may_be_loose) {
    const uint32_t count = mt_scalar_count(l, type);
    mt_value *values = mt_new_values(l, count);
    for (uint32_t i = 0; i < count; i++) {
        values[i] = mt_graph_append(l->g, (mt_op){MT_OP_INPUT, (uint8_t)rate, may_be_loose,
                                                  .number = l->g->column_count++});
    }
    return values;
}

// Writes those that are not as they were `before`, if that is given.
static void write_columns(mt_lowering *l, uint32_t first, uint32_t count, const mt_value *values,
                          const mt_value *before, const mt_value *after) {
    for (uint32_t i = 0; i < count; i++) {
        if (!before || before[i] != after[i]) {
            mt_graph_append(
                l->g, (mt_op){MT_OP_OUTPUT, MT_VARYING, .in = {values[i]}, .number = first + i});
        }
    }
}

// The same, where each is copied before the column that it came from is overwritten.
static void update_columns(mt_lowering *l, mt_value *values, const mt_value *before) {
    for (uint32_t i = 0; i < l->g->column_count && mt_lowering_on(l); i++) {
        const mt_op *op = &l->g->ops[values[i]];
        if (op->code == MT_OP_INPUT && op->number < i) {
            values[i] = mt_op1(l->g, MT_OP_copy, values[i]);
        }
    }
    if (mt_lowering_on(l)) {
        write_columns(l, 0, l->g->column_count, values, before + MT_FIRST_SLOT,
                      l->slots + MT_FIRST_SLOT);
    }
}

// Gives a place to each declaration that `user` can reach, after those that it needs itself.
static void declare_globals(mt_lowering *l, const mt_declaration *user, bool *seen) {
    const mt_wgsl *module = l->g->module;
    for (uint32_t i = user->uses; i < user->uses_end && mt_lowering_on(l); i++) {
        const mt_declaration *used = mt_token_declaration(module, module->uses[i]);
        if (!used || seen[used->symbol]) {
            continue;
        }
        seen[used->symbol] = true;
        declare_globals(l, used, seen);
        mt_place *place = &l->symbols[used->symbol].place;
        l->g->token = used->name;
        if (used->kind == MT_VAR && used->index >= 0) {
            mt_value *handle = mt_new_values(l, 1);
            *handle = mt_word(l->g, (uint32_t)used->index);
            const bool in_buffer = module->reflection.bindings[used->index]->type != NULL;
            *place = (mt_place){in_buffer ? NULL : handle, in_buffer, (uint32_t)used->index};
        } else if (used->kind == MT_VAR) {
            const uint32_t count = mt_scalar_count(l, used->type);
            place->offset =
                mt_new_slots(l, used->initializer ? mt_lower(l, used->initializer) : NULL, count);
        } else if (used->kind == MT_OVERRIDE && !used->initializer) {
            mt_graph_refuse(l->g, MOTE_ERROR_SHADER, "The override '%s' needs a default value.",
                            mt_token_text(module, used->name));
        } else if (used->kind == MT_CONST || used->kind == MT_OVERRIDE) {
            place->values = mt_lower(l, used->initializer);
        }
    }
}

static void write_ports(mt_lowering *l, const mt_vm_desc *desc, const mt_value *before) {
    mt_value *values = mt_copy_slots(l) + MT_FIRST_SLOT, *end = values;
    for (uint32_t i = 0; i < desc->port_count && mt_lowering_on(l); i++) {
        end = cross_port(l->g, find(l, desc->ports[i], MT_VAR)->type, end, false);
    }
    update_columns(l, values, before);
}

static void lower_with_ports(mt_lowering *l, const mt_vm_desc *desc, const mt_declaration *function,
                             bool *seen) {
    mt_graph *g = l->g;
    const mt_value items = l->active = mt_graph_append(g, (mt_op){MT_OP_ITEMS, MT_VARYING});
    if (function->fields) {
        g->token = function->name;
        mt_graph_refuse(g, MOTE_ERROR_SHADER, "'%s' must take no arguments.", desc->function);
    }
    for (uint32_t i = 0; i < desc->port_count; i++) {
        const mt_declaration *port = find(l, desc->ports[i], MT_VAR);
        if (port) {
            g->token = port->name;
            seen[port->symbol] = true;
            mt_value *values = read_columns(l, port->type, MT_VARYING, false);
            if (mt_lowering_on(l)) {
                cross_port(g, port->type, values, true);
            }
            l->symbols[port->symbol].place.offset =
                mt_new_slots(l, values, mt_scalar_count(l, port->type));
        }
    }
    declare_globals(l, function, seen);
    const mt_value *before = mt_copy_slots(l);
    mt_inline(l, function);
    write_ports(l, desc, before);
    if (l->slots[MT_SLOT_CUT]) {
        mt_graph_append(
            g, (mt_op){MT_OP_REPORT, MT_VARYING, .in = {OP2(and, items, l->slots[MT_SLOT_CUT])}});
    }
}

// Each parameter has slots, in the order of the columns, so that a pointer can lead to them.
static void lower_with_parameters(mt_lowering *l, const mt_plain_call *call,
                                  const mt_declaration *function, bool *seen) {
    uint64_t uniform = call->uniform_parameters;
    for (uint32_t field = function->fields; field; field = l->nodes[field].next, uniform >>= 1) {
        const mote_wgsl_type *type = l->facts[field].type;
        type = type->kind == MT_TYPE_POINTER ? type->element : type;
        const mt_value *values = read_columns(l, type, uniform & 1 ? MT_UNIFORM : MT_VARYING, true);
        l->symbols[l->facts[field].number].place.offset =
            mt_new_slots(l, values, mt_scalar_count(l, type));
    }
    declare_globals(l, function, seen);
    const mt_value *before = mt_copy_slots(l), *result = mt_inline(l, function);
    const uint32_t count =
        function->type_node ? mt_scalar_count(l, l->facts[function->type_node].type) : 0;
    write_columns(l, l->g->column_count, count, result, NULL, NULL);
    update_columns(l, mt_copy_slots(l) + MT_FIRST_SLOT, before);
    l->g->column_count += count;
}

void mt_graph_lower(mt_graph *g, const mt_vm_desc *desc, const mt_plain_call *call) {
    const mt_wgsl *module = g->module;
    mt_lowering l = {
        g, desc, 0, module->nodes, module->facts, .active = MT_ONES, .counts_turns = !call};
    const mt_declaration *function = find(&l, desc->function, MT_FN);
    l.symbols = mt_lower_take(&l, module->symbol_count * sizeof *l.symbols);
    l.slots = mt_lower_take(&l, MT_VM_MAX_SCALARS * sizeof *l.slots);
    l.spare = mt_lower_take(&l, MT_VM_MAX_SCALARS * sizeof *l.spare);
    bool *seen = mt_lower_take(&l, module->symbol_count);
    mt_new_slots(&l, NULL, MT_FIRST_SLOT);
    if (function && seen && call) {
        lower_with_parameters(&l, call, function, seen);
    } else if (function && seen) {
        lower_with_ports(&l, desc, function, seen);
    }
    mote_release(&g->allocator, l.jumps);
}
