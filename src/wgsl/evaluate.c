// Evaluates expression trees. The constants that they name have been evaluated already.
#include "wgsl/facts.h"

#include <math.h>
#include <string.h>

// The scalar type at the bottom of a type such as array<vec2u, 4>, if it names one.
static bool scalar_of(const mt_wgsl *module, uint32_t node, mt_number_type *scalar) {
    for (; node; node = module->nodes[node].child) {
        node = mt_wgsl_without_aliases(module, node);
        mt_shape shape;
        if (mt_node_declaration(module, node)) {
            return false;
        }
        if (mt_wgsl_shape(mt_node_text(module, node), &shape) && shape.has_scalar) {
            *scalar = (mt_number_type)shape.scalar;
            return true;
        }
    }
    return false;
}

// An array or a matrix takes the type too, and hands it to the items that are picked from it.
void mt_evaluate_as(const mt_evaluator *evaluator, uint32_t node, uint32_t type_node,
                    mt_constant *out) {
    mt_evaluate(evaluator, node, out);
    mt_number_type scalar;
    if (scalar_of(evaluator->module, type_node, &scalar)) {
        mt_constant_convert(out, scalar);
    }
}

static void construct_vector(const mt_evaluator *evaluator, uint32_t argument, uint32_t rows,
                             mt_constant *out) {
    *out = (mt_constant){.known = true, .type = MT_ABSTRACT_INT, .count = argument ? 0 : rows};
    for (; argument; argument = evaluator->module->nodes[argument].next) {
        mt_constant part;
        mt_evaluate(evaluator, argument, &part);
        if (out->type == MT_ABSTRACT_INT ||
            (out->type == MT_ABSTRACT_FLOAT && mt_is_real(part.type))) {
            mt_constant_convert(out, part.type);
        }
        mt_constant_convert(&part, out->type);
        out->known &= part.known && !part.items && out->count + part.count <= rows;
        for (uint32_t i = 0; out->known && i < part.count; i++) {
            out->lanes[out->count++] = part.lanes[i];
        }
    }
    if (out->count == 1) {
        for (; out->count < rows; out->count++) {
            out->lanes[out->count] = out->lanes[0];
        }
    }
    out->known &= out->count == rows;
}

// An array, a matrix given by its columns, or a struct.
static void construct_items(const mt_evaluator *evaluator, uint32_t arguments,
                            const mt_declaration *structure, mt_constant *out) {
    const mt_node *nodes = evaluator->module->nodes;
    uint32_t count = 0;
    for (uint32_t node = arguments; node; node = nodes[node].next) {
        count++;
    }
    mt_constant *items = NULL;
    if (evaluator->builder && count > 0) {
        items = mt_wgsl_take(evaluator->builder, count, sizeof *items);
    }
    if (!items) {
        return;
    }
    *out = (mt_constant){.known = true, .type = MT_ABSTRACT_INT, .count = count, .items = items};
    out->structure = structure;
    uint32_t field = structure ? structure->fields : 0;
    for (uint32_t node = arguments; node; node = nodes[node].next, items++) {
        mt_evaluate_as(evaluator, node, nodes[field].child, items);
        field = nodes[field].next;
        if (!structure && (out->type == MT_ABSTRACT_INT || items->type < MT_ABSTRACT_INT)) {
            out->type = items->type;
        }
    }
}

static void call_builtin(const mt_evaluator *evaluator, const char *name, uint32_t argument,
                         mt_constant *out) {
    mt_constant arguments[3] = {{0}};
    uint32_t count = 0;
    for (; argument && count < MOTE_COUNT_OF(arguments); count++) {
        mt_evaluate(evaluator, argument, &arguments[count]);
        argument = evaluator->module->nodes[argument].next;
    }
    mt_constant_call(name, arguments, argument ? 0 : count);
    *out = arguments[0];
}

static void evaluate_call(const mt_evaluator *evaluator, uint32_t node, mt_constant *out) {
    const mt_wgsl *module = evaluator->module;
    const uint32_t arguments = module->nodes[module->nodes[node].child].next;
    const uint32_t callee = mt_wgsl_without_aliases(module, module->nodes[node].child);
    const mt_declaration *named = mt_node_declaration(module, callee);
    const char *name = mt_node_text(module, callee);
    if (named) {
        if (named->kind == MT_STRUCT) {
            construct_items(evaluator, arguments, named, out);
        }
        return;
    }
    mt_shape shape = {0};
    if (mt_wgsl_shape(name, &shape) && shape.columns == 1) {
        construct_vector(evaluator, arguments, shape.rows, out);
    } else if (shape.columns > 1 || strcmp(name, "array") == 0) {
        construct_items(evaluator, arguments, NULL, out);
        out->known &= shape.columns == 0 || out->count == shape.columns;
    } else if (strcmp(name, "bitcast") == 0) {
        mt_evaluate(evaluator, arguments, out);
        mt_number_type target = MT_F32;
        scalar_of(module, callee, &target);
        out->known &= !mt_is_real(out->type) && !mt_is_real(target);
    } else {
        call_builtin(evaluator, name, arguments, out);
    }
    mt_number_type scalar;
    if (scalar_of(module, callee, &scalar)) {
        mt_constant_convert(out, scalar);
    }
}

static void pick(mt_constant *value, int64_t index) {
    value->known &= index >= 0 && index < value->count;
    if (value->known && value->items) {
        const mt_number_type type = value->type;
        const bool is_struct = value->structure != NULL;
        *value = value->items[index];
        if (!is_struct) {
            mt_constant_convert(value, type);
        }
    } else if (value->known) {
        value->lanes[0] = value->lanes[index];
        value->count = 1;
    }
}

static void pick_member(const mt_wgsl *module, const char *name, mt_constant *value) {
    if (value->known && value->items) {
        uint32_t field = value->structure ? value->structure->fields : 0;
        int64_t index = 0;
        for (; field && mt_node_text(module, field) != name; index++) {
            field = module->nodes[field].next;
        }
        pick(value, field ? index : -1);
        return;
    }
    static const char letters[] = "xyzwrgba";
    const mt_constant vector = *value;
    for (value->count = 0; value->known && *name; name++) {
        const char *letter = strchr(letters, *name);
        const uint32_t lane = letter ? (uint32_t)(letter - letters) % 4 : 4;
        value->known = lane < vector.count && value->count < 4;
        if (value->known) {
            value->lanes[value->count++] = vector.lanes[lane];
        }
    }
}

static void evaluate_name(const mt_evaluator *evaluator, uint32_t node, mt_constant *out) {
    const mt_declaration *named = mt_node_declaration(evaluator->module, node);
    if (named && named->kind == MT_CONST) {
        *out = named->value;
    } else if (named && named->kind == MT_OVERRIDE) {
        mt_constant_of(evaluator->overrides ? evaluator->overrides[named->index] : NAN,
                       named->value.type, out);
    }
}

// `out` holds the first operand, if the node has one.
static void evaluate_step(const mt_evaluator *evaluator, uint32_t node, mt_constant *out) {
    const mt_wgsl *module = evaluator->module;
    const mt_node *at = &module->nodes[node];
    const mt_token *token = &module->tokens[at->token];
    const uint32_t second = module->nodes[at->child].next;
    mt_constant right;
    int64_t index = 0;
    switch (at->kind) {
    case MT_NODE_UNARY:
        mt_constant_unary(token->kind, out);
        break;
    case MT_NODE_BINARY:
        mt_evaluate(evaluator, second, &right);
        mt_constant_binary(token->kind, out, &right);
        break;
    case MT_NODE_INDEX:
        pick(out, mt_evaluate_integer(evaluator, second, &index) ? index : -1);
        break;
    case MT_NODE_MEMBER:
        pick_member(module, token->name->text, out);
        break;
    case MT_NODE_CALL:
        evaluate_call(evaluator, node, out);
        break;
    case MT_NODE_NAME:
        evaluate_name(evaluator, node, out);
        break;
    default:
        if (token->kind == MT_NUMBER) {
            mt_constant_parse(module->source + token->offset, token->length, out);
        } else {
            mt_constant_of(token->kind == MT_TRUE, MT_BOOL, out);
        }
        break;
    }
}

void mt_evaluate(const mt_evaluator *evaluator, uint32_t node, mt_constant *out) {
    const mt_node *at = &evaluator->module->nodes[node];
    const mt_fact *facts = evaluator->module->facts;
    if (facts && facts[node].type) {
        *out = facts[node].value ? *facts[node].value : (mt_constant){0};
        return;
    }
    if (at->kind >= MT_NODE_UNARY && at->kind <= MT_NODE_MEMBER) {
        mt_evaluate(evaluator, at->child, out);
    } else {
        *out = (mt_constant){0};
    }
    if (node) {
        evaluate_step(evaluator, node, out);
    }
}

bool mt_evaluate_integer(const mt_evaluator *evaluator, uint32_t node, int64_t *out) {
    mt_constant value;
    mt_evaluate(evaluator, node, &value);
    if (isnan(mt_constant_number(&value)) || mt_is_real(value.type) || value.type == MT_BOOL) {
        return false;
    }
    *out = value.lanes[0].whole;
    return true;
}
