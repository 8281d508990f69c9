// Gives each expression its type, and its value if it is a constant.
#include "wgsl/checker.h"
#include "wgsl/library.h"

#include <mote/text.h>

#include <stdio.h>

void mt_refuse_name(mt_checker *c, uint32_t node, bool is_called) {
    const mt_wgsl *module = c->module;
    mote_names names = {.given = mt_node_text(module, node)};
    for (size_t i = c->local_count; !is_called && i > 0; i--) {
        mote_names_add(&names, mt_node_text(module, c->locals[i - 1].node));
    }
    for (const mt_declaration *at = module->declarations; at; at = at->next) {
        const bool is_callable = at->kind == MT_FN || at->kind == MT_STRUCT || at->kind == MT_ALIAS;
        if (is_callable == is_called && at->kind != MT_CONST_ASSERT) {
            mote_names_add(&names, mt_token_text(module, at->name));
        }
    }
    for (mt_function i = 0; is_called && i < MT_FUNCTION_COUNT; i++) {
        mote_names_add(&names, mt_function_name(i));
    }
    for (const char *line = mt_library_functions; is_called && *line;
         line = strchr(line, '\n') + 1) {
        for (const char *at = strchr(line, ' ') + 1; *at != '\n'; at = strchr(at, ' ') + 1) {
            char name[sizeof names.nearest];
            snprintf(name, sizeof name, "%.*s", (int)strcspn(at, " "), at);
            mote_names_add(&names, name);
        }
    }
    // Most that are in scope are not the author's own, so only the nearest is offered.
    const char *hint = mote_names_hint(&names), *end = strchr(hint, '?');
    MT_REFUSE(c, node, "There is no %s '%s'.%s%.*s",
              is_called ? "function" : "variable or constant", names.given, end ? " " : "",
              end ? (int)(end - hint) + 1 : 0, hint);
}

static mt_fact check_name(mt_checker *c, uint32_t node) {
    const mt_name *name = c->module->tokens[c->nodes[node].token].name;
    const mt_declaration *named = name->declaration;
    mt_shape shape;
    if (name->locals && !c->nodes[node].child) {
        if (name->locals > c->skipped_start && name->locals <= c->skipped_end) {
            MT_REFUSE(c, node, "'%s' cannot be used here, as a 'continue' skips its declaration.",
                      name->text);
        }
        return c->facts[c->locals[name->locals - 1].node];
    }
    if (named && named->kind == MT_FN) {
        MT_REFUSE(c, node, "'%s' is a function. Call it, as in %s().", name->text, name->text);
    } else if (c->nodes[node].child || (named && !c->symbols[named->symbol].type) ||
               (!named && mt_wgsl_shape(name->text, &shape))) {
        MT_REFUSE(c, node, "Expected a value, but '%s' is written as a type.", name->text);
    } else if (named) {
        return c->symbols[named->symbol];
    } else {
        mt_refuse_name(c, node, false);
    }
    return (mt_fact){0};
}

static mt_fact check_literal(mt_checker *c, uint32_t node) {
    const mt_token *token = &c->module->tokens[c->nodes[node].token];
    const char *text = c->module->source + token->offset;
    mt_constant *value = mt_wgsl_take(c->module, 1, sizeof *value);
    if (!value) {
        return (mt_fact){0};
    }
    mt_evaluate(&(mt_evaluator){c->module}, node, value);
    const bool is_padded = text[0] == '0' && text[1] >= '0' && text[1] <= '9' &&
                           strspn(text, "0123456789") + 1 >= token->length &&
                           text[token->length - 1] != '.';
    if (!value->known || is_padded) {
        MT_REFUSE(c, node, "'%.*s' is not a number that WGSL can hold.", token->length, text);
    } else if (value->type == MT_F16) {
        MT_REFUSE(c, node, "A program cannot use f16, which not every processor has. Use f32.");
    }
    return (mt_fact){mt_basic(c, value->type, 1, 1), .value = value};
}

static mt_fact dereferenced(const mt_fact *pointer) {
    return (mt_fact){pointer->type->element, .space = (uint8_t)pointer->type->length,
                     .phase = MT_PHASE_RUN};
}

// What is indexed or has a member taken, where a pointer stands for what it points to.
static mt_fact check_whole(mt_checker *c, uint32_t node) {
    const mt_fact *whole = mt_check_expression(c, node);
    return whole->type->kind == MT_TYPE_POINTER
               ? dereferenced(whole)
               : (mt_fact){whole->type, .space = whole->space, .phase = whole->phase};
}

static bool is_component(const mt_checker *c, uint32_t node) {
    if (c->nodes[node].kind != MT_NODE_INDEX && c->nodes[node].kind != MT_NODE_MEMBER) {
        return false;
    }
    const mote_wgsl_type *whole = c->facts[c->nodes[node].child].type;
    return (whole->kind == MT_TYPE_POINTER ? whole->element : whole)->kind == MOTE_TYPE_VECTOR;
}

static mt_fact check_unary(mt_checker *c, uint32_t node) {
    const int operation = c->module->tokens[c->nodes[node].token].kind;
    const mt_fact *operand = mt_check_expression(c, c->nodes[node].child);
    const mote_wgsl_type *type = operand->type;
    const mt_number_type scalar = mt_scalar_in(type);
    if (operation == '&') {
        if (!operand->space || is_component(c, c->nodes[node].child)) {
            MT_REFUSE(c, node,
                      "'&' needs a var, or a part of one larger than a vector's component.");
        }
        return (mt_fact){mt_pointer_to(c, type, operand->space), .phase = MT_PHASE_RUN};
    }
    if (operation == '*' && type->kind == MT_TYPE_POINTER) {
        return dereferenced(operand);
    }
    if (!mt_has_lanes(type) || operation == '*' || (operation == '!') != (scalar == MT_BOOL) ||
        (operation == '~' && !mt_is_whole(scalar)) || (operation == '-' && scalar == MT_U32)) {
        MT_REFUSE(c, node, "'%c' cannot be applied to %s.", operation, type->name);
    }
    return (mt_fact){type, .phase = operand->phase};
}

static const mote_wgsl_type *matrix_result(mt_checker *c, int operation, const mote_wgsl_type *a,
                                           const mote_wgsl_type *b) {
    if (operation != '*') {
        return a == b && (operation == '+' || operation == '-') ? a : NULL;
    }
    if (a->kind == MOTE_TYPE_SCALAR || b->kind == MOTE_TYPE_SCALAR) {
        return a->kind == MOTE_TYPE_SCALAR ? b : a;
    }
    if (a->kind == MOTE_TYPE_VECTOR) {
        return a->rows == b->rows ? mt_basic(c, mt_scalar_in(a), b->columns, 1) : NULL;
    }
    return a->columns == b->rows ? mt_basic(c, mt_scalar_in(a), a->rows, b->columns) : NULL;
}

// Both have the same kind of number.
static const mote_wgsl_type *result_of(mt_checker *c, int operation, const mote_wgsl_type *a,
                                       const mote_wgsl_type *b) {
    const mt_number_type scalar = mt_scalar_in(a);
    const bool is_bool = scalar == MT_BOOL;
    if (a->kind == MOTE_TYPE_MATRIX || b->kind == MOTE_TYPE_MATRIX) {
        return matrix_result(c, operation, a, b);
    }
    if (mt_is_comparison(operation)) {
        return a == b && (!is_bool || operation == MT_EQUAL || operation == MT_NOT_EQUAL)
                   ? mt_basic(c, MT_BOOL, a->rows, 1)
                   : NULL;
    }
    if (operation == MT_AND_AND || operation == MT_OR_OR) {
        return a == b && is_bool && a->rows == 1 ? a : NULL;
    }
    if (operation == '&' || operation == '|' || operation == '^') {
        return a == b && (mt_is_whole(scalar) || (is_bool && operation != '^')) ? a : NULL;
    }
    return is_bool ? NULL : a == b || b->rows == 1 ? a : a->rows == 1 ? b : NULL;
}

static bool has_lane_in(const mt_constant *value, int64_t low, int64_t high) {
    for (uint32_t i = 0; value && i < value->count; i++) {
        if (value->lanes[i].whole >= low && value->lanes[i].whole <= high) {
            return true;
        }
    }
    return false;
}

static const mote_wgsl_type *check_shift(mt_checker *c, uint32_t left, uint32_t right) {
    const mote_wgsl_type *type =
        c->facts[right].phase == MT_PHASE_CONST ? c->facts[left].type : mt_concretize(c, left);
    mt_coerce(c, right, mt_basic(c, MT_U32, type->rows, 1), "The number of bits to shift by", NULL);
    if (mt_checking(c) && mt_scalar_in(type) != MT_ABSTRACT_INT &&
        has_lane_in(c->facts[right].value, 32, INT64_MAX)) {
        MT_REFUSE(c, right, "This shifts by 32 bits or more; expected at most 31.");
    }
    return type;
}

const mote_wgsl_type *mt_check_operator(mt_checker *c, uint32_t node, int operation, uint32_t left,
                                        uint32_t right) {
    const mote_wgsl_type *a = c->facts[left].type, *b = c->facts[right].type;
    const bool is_shift = operation == MT_SHIFT_LEFT || operation == MT_SHIFT_RIGHT;
    if (is_shift && mt_has_lanes(a) && mt_is_whole(mt_scalar_in(a))) {
        return check_shift(c, left, right);
    }
    const mt_number_type scalar = mt_common_scalar(mt_scalar_in(a), mt_scalar_in(b));
    const mote_wgsl_type *as_a = mt_with_scalar(c, a, scalar), *as_b = mt_with_scalar(c, b, scalar);
    const bool are_numbers = a->kind <= MOTE_TYPE_MATRIX && b->kind <= MOTE_TYPE_MATRIX;
    const bool agree = mt_scalar_in(as_b) == scalar && mt_converts(b, as_b);
    const mote_wgsl_type *result =
        are_numbers && agree && !is_shift ? result_of(c, operation, as_a, as_b) : NULL;
    if (!result) {
        const mt_token *token = &c->module->tokens[c->nodes[node].token];
        MT_REFUSE(c, node, "'%.*s' cannot be applied to %s and %s.%s", token->length,
                  c->module->source + token->offset, a->name, b->name,
                  are_numbers && !agree ? " Convert one of them, as in f32(n)." : "");
        return a;
    }
    mt_coerce(c, left, as_a, "This", NULL);
    mt_coerce(c, right, as_b, "This", NULL);
    if ((operation == '/' || operation == '%') && mt_is_whole(scalar) &&
        has_lane_in(c->facts[right].value, 0, 0)) {
        MT_REFUSE(c, node, "This divides an integer by zero.");
    }
    return result;
}

static uint8_t later(uint8_t a, uint8_t b) {
    return a > b ? a : b;
}

static mt_fact check_binary(mt_checker *c, uint32_t node) {
    const uint32_t left = c->nodes[node].child, right = c->nodes[left].next;
    const uint8_t first = mt_check_expression(c, left)->phase;
    const uint8_t phase = later(first, mt_check_expression(c, right)->phase);
    const int operation = c->module->tokens[c->nodes[node].token].kind;
    return (mt_fact){mt_check_operator(c, node, operation, left, right), .phase = phase};
}

static mt_fact check_index(mt_checker *c, uint32_t node) {
    const uint32_t whole = c->nodes[node].child, place = c->nodes[whole].next;
    mt_fact fact = check_whole(c, whole);
    const mt_fact *index = mt_check_expression(c, place);
    if (index->phase != MT_PHASE_CONST && !fact.space) {
        fact.type = mt_concretize(c, whole);
    }
    const mote_wgsl_type *type = fact.type;
    const uint32_t length = mt_part_count(type);
    if (!type->element) {
        MT_REFUSE(c, node, "This is %s; only an array, a vector or a matrix has an index.",
                  type->name);
    } else if (index->type->kind != MOTE_TYPE_SCALAR || !mt_is_whole(mt_scalar_in(index->type))) {
        MT_REFUSE(c, place, "The index is %s; expected i32 or u32.", index->type->name);
    } else if (index->value && !has_lane_in(index->value, 0, length ? length - 1 : INT32_MAX)) {
        MT_REFUSE(c, place, "The index %lld is outside %s.",
                  (long long)index->value->lanes[0].whole, type->name);
    }
    return (mt_fact){type->element, .space = fact.space, .phase = later(fact.phase, index->phase)};
}

static mt_fact check_swizzle(mt_checker *c, uint32_t node, mt_fact fact) {
    const char *name = mt_node_text(c->module, node);
    const char *letters = strchr("rgba", name[0]) ? "rgba" : "xyzw";
    uint32_t count = 0;
    for (; name[count]; count++) {
        const char *letter = memchr(letters, name[count], fact.type->rows);
        if (!letter || count == 4) {
            MT_REFUSE(c, node, "%s has no '%s'. Use up to four of %.*s, or of %.*s.",
                      fact.type->name, name, (int)fact.type->rows, "xyzw", (int)fact.type->rows,
                      "rgba");
            return fact;
        }
        fact.number |= (uint32_t)(letter - letters) << 2 * count;
    }
    fact.type = mt_basic(c, mt_scalar_in(fact.type), count, 1);
    fact.space = count == 1 ? fact.space : MT_NO_SPACE;
    return fact;
}

static mt_fact check_member(mt_checker *c, uint32_t node) {
    mt_fact fact = check_whole(c, c->nodes[node].child);
    const mote_wgsl_type *type = fact.type;
    const char *name = mt_node_text(c->module, node);
    if (type->kind == MOTE_TYPE_VECTOR) {
        return check_swizzle(c, node, fact);
    }
    for (; fact.number < type->member_count; fact.number++) {
        if (strcmp(type->members[fact.number]->name, name) == 0) {
            fact.type = type->members[fact.number]->type;
            return fact;
        }
    }
    if (strcmp(type->name, "EmitterParent") == 0 && strcmp(name, "attributes") == 0) {
        MT_REFUSE(
            c, node,
            "The parent has no attributes. Give it a program that declares a struct Attributes.");
    }
    mote_names *names = mt_wgsl_take(c->module, 1, sizeof *names); // too large for a deep stack
    if (names) {
        names->given = name;
        // Those that are Mote's own come last.
        for (uint32_t i = 0;
             i < type->member_count && strncmp(type->members[i]->name, "emitter_", 8) != 0; i++) {
            mote_names_add(names, type->members[i]->name);
        }
        MT_REFUSE(c, node, "%s has no member '%s'.%s%s", type->name, name,
                  type->member_count ? " " : "", type->member_count ? mote_names_hint(names) : "");
    }
    return fact;
}

// Whether the evaluator fails on a node only if it has no value. It lacks many functions.
static bool is_always_evaluated(const mt_checker *c, uint32_t node) {
    switch ((int)c->facts[node].number - MT_CALLS_BUILT_IN) {
    case MT_FN_sqrt:
    case MT_FN_log:
    case MT_FN_log2:
    case MT_FN_exp:
    case MT_FN_exp2:
    case MT_FN_pow:
        return true;
    default:
        return c->nodes[node].kind != MT_NODE_CALL;
    }
}

static const mt_constant *evaluate(mt_checker *c, uint32_t node) {
    const mt_node *at = &c->nodes[node];
    bool has_items = false;
    for (uint32_t child = at->kind == MT_NODE_CALL ? c->nodes[at->child].next : at->child; child;
         child = c->nodes[child].next) {
        if (!c->facts[child].value) {
            return NULL;
        }
        has_items |= c->facts[child].value->items != NULL;
    }
    mt_constant *value = mt_wgsl_take(c->module, 1, sizeof *value);
    if (!value) {
        return NULL;
    }
    mt_evaluate(&(mt_evaluator){c->module, c->module}, node, value);
    if (!value->known && !has_items && is_always_evaluated(c, node)) {
        MT_REFUSE(c, node, MT_NO_CONSTANT);
    }
    return value->known ? value : NULL;
}

static mt_fact check_node(mt_checker *c, uint32_t node) {
    switch (c->nodes[node].kind) {
    case MT_NODE_LITERAL:
        return check_literal(c, node);
    case MT_NODE_NAME:
        return check_name(c, node);
    case MT_NODE_UNARY:
        return check_unary(c, node);
    case MT_NODE_BINARY:
        return check_binary(c, node);
    case MT_NODE_INDEX:
        return check_index(c, node);
    case MT_NODE_MEMBER:
        return check_member(c, node);
    default: {
        const mote_wgsl_type *type = mt_check_call(c, node);
        if (!type) {
            MT_REFUSE(c, node, "'%s' returns nothing, so it has no value to use.",
                      mt_node_text(c->module, node));
        }
        return (mt_fact){type, .number = c->facts[node].number, .phase = c->facts[node].phase};
    }
    }
}

const mt_fact *mt_check_expression(mt_checker *c, uint32_t node) {
    mt_fact fact = mt_checking(c) ? check_node(c, node) : (mt_fact){0};
    if (mt_checking(c) && fact.phase == MT_PHASE_CONST && c->nodes[node].kind > MT_NODE_NAME) {
        fact.value = evaluate(c, node);
    }
    if (!fact.type || !mt_checking(c)) {
        fact = (mt_fact){mt_basic(c, MT_F32, 1, 1)};
    }
    fact.used_as = fact.type;
    c->facts[node] = fact;
    return &c->facts[node];
}
