// Finds, reads and writes parts of variables, values and buffers.
#include "vm/lower.h"

mt_value mt_array_length(mt_lowering *l, mt_place place, const mote_wgsl_type *type) {
    mt_graph *g = l->g;
    const mt_value size =
        mt_graph_op(g, MT_OP_MEASURE, place.binding, WORD(MT_BUFFER_SIZE), MT_ZERO, MT_ZERO);
    const mt_value start = WORD(place.offset);
    const mt_value bytes = OP2(whole_subtract, mt_max(g, MT_U32, size, start), start);
    return mt_max(g, MT_U32, OP2(unsigned_divide, bytes, WORD(type->stride)), WORD(1));
}

static const mote_wgsl_type *whole_type(const mt_lowering *l, uint32_t node) {
    const mote_wgsl_type *type = l->facts[node].used_as;
    return type->kind == MT_TYPE_POINTER ? type->element : type;
}

static void add_choices(mt_lowering *l, mt_place *place, uint32_t length, uint32_t stride) {
    const uint32_t before = place->choices ? place->choice_count : 1;
    uint32_t *choices = mt_lower_take(l, (size_t)before * length * sizeof *choices);
    for (uint32_t i = 0; choices && i < before * length; i++) {
        choices[i] = (place->choices ? place->choices[i / length] : 0) + i % length * stride;
    }
    place->choices = choices;
    place->choice_count = before * length;
}

static mt_place locate_element(mt_lowering *l, uint32_t whole) {
    mt_graph *g = l->g;
    mt_place place = mt_locate(l, whole);
    const mt_value given = *mt_lower(l, l->nodes[whole].next);
    const mote_wgsl_type *type = whole_type(l, whole);
    const bool is_vector = type->kind == MOTE_TYPE_VECTOR;
    const uint32_t length = mt_part_count(type);
    const uint32_t stride = !place.in_buffer ? mt_scalar_count(l, type->element)
                            : is_vector      ? 4
                                             : type->stride;
    const mt_value count = length ? WORD(length) : mt_array_length(l, place, type);
    const mt_value index = mt_min(g, MT_U32, given, OP2(whole_subtract, count, WORD(1)));
    if (mt_is_constant(g, index)) {
        place.offset += g->ops[index].number * stride;
        return place;
    }
    place.moving = OP2(whole_add, place.moving, OP2(whole_multiply, index, WORD(stride)));
    if (!place.in_buffer) {
        add_choices(l, &place, length, stride);
    }
    return place;
}

static mt_place locate_member(mt_lowering *l, uint32_t whole, uint32_t index) {
    mt_place place = mt_locate(l, whole);
    const mote_wgsl_type *type = whole_type(l, whole);
    if (!type->members) {
        place.offset += place.in_buffer ? index * 4 : index;
    } else if (place.in_buffer) {
        place.offset += type->members[index]->offset;
    } else {
        for (uint32_t i = 0; i < index; i++) {
            place.offset += mt_scalar_count(l, type->members[i]->type);
        }
    }
    return place;
}

static mt_place swizzle(mt_lowering *l, uint32_t whole, const mt_fact *fact) {
    const mt_value *vector = mt_load(l, mt_locate(l, whole), whole_type(l, whole));
    mt_value *values = mt_new_values(l, 4);
    for (uint32_t i = 0; i < fact->type->rows; i++) {
        values[i] = vector[fact->number >> 2 * i & 3];
    }
    return (mt_place){values};
}

mt_place mt_locate(mt_lowering *l, uint32_t node) {
    const mt_node *at = &l->nodes[node];
    const mt_fact *fact = &l->facts[node];
    const int operation = l->g->module->tokens[at->token].kind;
    mt_place place = {0};
    if (!mt_lower_deeper(l, node)) {
        return place;
    }
    if (at->kind == MT_NODE_NAME) {
        place = l->symbols[fact->number].place;
    } else if (at->kind == MT_NODE_INDEX) {
        place = locate_element(l, at->child);
    } else if (at->kind == MT_NODE_MEMBER) {
        place = fact->type->kind == MOTE_TYPE_VECTOR && !whole_type(l, at->child)->members
                    ? swizzle(l, at->child, fact)
                    : locate_member(l, at->child, fact->number);
    } else if (at->kind == MT_NODE_UNARY && (operation == '&' || operation == '*')) {
        place = mt_locate(l, at->child);
    } else {
        place.values = mt_lower(l, node);
    }
    l->depth--;
    return place;
}

static mt_value *load_buffer(mt_graph *g, mt_place place, const mote_wgsl_type *type,
                             mt_value *out) {
    if (type->kind == MOTE_TYPE_SCALAR) {
        *out = mt_graph_op(g, MT_OP_LOAD, place.binding, place.moving, WORD(place.offset), MT_ZERO);
        return out + 1;
    }
    const uint32_t start = place.offset;
    for (uint32_t i = 0; i < mt_part_count(type); i++) {
        place.offset = start + (type->members ? type->members[i]->offset
                                              : i * (type->stride ? type->stride : 4));
        out = load_buffer(g, place, mt_part_type(type, i), out);
    }
    return out;
}

// Where the graph's table has these values, if they are all constants.
static bool find_in_table(mt_graph *g, const mt_value *values, uint32_t count, uint32_t *start) {
    if (!mt_graph_spend(g, count / 8) ||
        !mt_graph_reserve(g, &g->table, &g->table_capacity, g->table_size + 1 + count, 4)) {
        return false;
    }
    uint32_t *entry = g->table + g->table_size; // its length, then its words
    entry[0] = count;
    for (uint32_t i = 0; i < count; i++) {
        if (!mt_is_constant(g, values[i])) {
            return false;
        }
        entry[1 + i] = g->ops[values[i]].number;
    }
    const uint32_t *found = g->table;
    while (found[0] != count || memcmp(found + 1, entry + 1, count * sizeof *entry) != 0) {
        found += 1 + found[0];
        g->work++;
    }
    g->table_size += found == entry ? 1 + count : 0;
    *start = (uint32_t)(found + 1 - g->table);
    return true;
}

static void load_moving(mt_graph *g, mt_place place, const mt_value *from, uint32_t count,
                        mt_value *out) {
    const uint32_t last = place.choices[place.choice_count - 1];
    uint32_t start = 0;
    if (place.choice_count > 4 && find_in_table(g, from, last + count, &start)) {
        for (uint32_t i = 0; i < count; i++) {
            out[i] = mt_graph_op(g, MT_OP_TABLE, start + i, place.moving, WORD(last), MT_ZERO);
        }
        return;
    }
    for (uint32_t k = 1; k < place.choice_count && mt_graph_spend(g, count / 8); k++) {
        const mt_value is_chosen = OP2(whole_equal, place.moving, WORD(place.choices[k]));
        for (uint32_t i = 0; i < count; i++) {
            out[i] = mt_select(g, is_chosen, from[place.choices[k] + i], out[i]);
        }
    }
}

const mt_value *mt_load(mt_lowering *l, mt_place place, const mote_wgsl_type *type) {
    const uint32_t count = mt_scalar_count(l, type);
    if (place.values && !place.choices && mt_lowering_on(l)) {
        return place.values + place.offset;
    }
    mt_value *out = mt_new_values(l, count);
    if (!mt_lowering_on(l)) {
        return l->spare;
    }
    if (place.in_buffer) {
        load_buffer(l->g, place, type, out);
        return out;
    }
    const mt_value *from = (place.values ? place.values : l->slots) + place.offset;
    memcpy(out, from, count * sizeof *out);
    if (place.choices) {
        load_moving(l->g, place, from, count, out);
    }
    return out;
}

void mt_store(mt_lowering *l, mt_place place, const mote_wgsl_type *type, const mt_value *values) {
    mt_graph *g = l->g;
    const uint32_t count = mt_scalar_count(l, type);
    for (uint32_t k = 0;
         k < (place.choices ? place.choice_count : 1) && mt_graph_spend(g, count / 8); k++) {
        const uint32_t choice = place.choices ? place.choices[k] : 0;
        const mt_value is_chosen = place.choices ? OP2(whole_equal, place.moving, WORD(choice)) : 0;
        mt_value *to = l->slots + place.offset + choice;
        for (uint32_t i = 0; i < count; i++) {
            to[i] = place.choices ? mt_select(g, is_chosen, values[i], to[i]) : values[i];
        }
    }
}
