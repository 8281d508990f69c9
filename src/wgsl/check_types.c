// Types as the checker sees them, and the automatic conversion of abstract numbers.
#include "wgsl/checker.h"

#include <stdio.h>

const mote_wgsl_type mt_texture_type = {"texture_2d<f32>", MT_TYPE_HANDLE};
const mote_wgsl_type mt_sampler_type = {"sampler", MT_TYPE_HANDLE};

static const char *const spaces[] = {"", "function", "private", "uniform", "storage"};

const mote_wgsl_type *mt_pointer_to(mt_checker *c, const mote_wgsl_type *type, mt_space space) {
    mote_wgsl_type *pointer = mt_wgsl_take(c->module, 1, sizeof *pointer);
    if (!pointer) {
        return type;
    }
    char name[160];
    snprintf(name, sizeof name, "ptr<%s, %s>", spaces[space], type->name);
    *pointer = (mote_wgsl_type){mt_wgsl_copy(c->module, name, strlen(name)), MT_TYPE_POINTER,
                                .length = space, .element = type};
    return pointer;
}

static const mote_wgsl_type *check_pointer(mt_checker *c, uint32_t node) {
    const uint32_t first = c->nodes[node].child, second = c->nodes[first].next;
    for (mt_space space = MT_SPACE_FUNCTION; second && space <= MT_SPACE_STORAGE; space++) {
        if (strcmp(mt_node_text(c->module, first), spaces[space]) == 0) {
            const mote_wgsl_type *type = mt_check_type(c, second);
            return type->kind <= MOTE_TYPE_STRUCT ? mt_pointer_to(c, type, space) : NULL;
        }
    }
    return NULL;
}

// Works out the lengths of arrays first, since they may name local constants.
static void check_arguments(mt_checker *c, uint32_t node) {
    const char *name = mt_node_text(c->module, node);
    const uint32_t first = c->nodes[node].child, second = c->nodes[first].next;
    const bool is_array = strcmp(name, "array") == 0;
    mt_shape shape = {0};
    if (c->nodes[node].kind != MT_NODE_NAME) {
        return;
    }
    if (c->module->tokens[c->nodes[node].token].name->locals) {
        MT_REFUSE(c, node, "Expected a type, but '%s' is a value here.", name);
    } else if (first &&
               (c->nodes[is_array ? second : first].next || mt_node_declaration(c->module, node) ||
                (mt_wgsl_shape(name, &shape) && shape.has_scalar))) {
        MT_REFUSE(c, node, "'%s' has too many arguments in <>.", name);
    } else if (first) {
        check_arguments(c, first);
        if (second) {
            mt_check_expression(c, second);
        }
    }
}

static const mote_wgsl_type *check_stored_type(mt_checker *c, uint32_t node) {
    check_arguments(c, node);
    const mote_wgsl_type *type = mt_wgsl_require_type(c->module, node);
    if (type && mt_type_of(type)->has_atomic) {
        MT_REFUSE(c, node, "A program cannot use atomics: each particle runs by itself.");
    } else if (type && mt_scalar_in(type) == MT_F16) {
        MT_REFUSE(c, node, "A program cannot use f16, which not every processor has. Use f32.");
    }
    return type;
}

const mote_wgsl_type *mt_check_type(mt_checker *c, uint32_t node) {
    const uint32_t plain = mt_wgsl_without_aliases(c->module, node);
    const char *name = mt_node_declaration(c->module, plain) ? "" : mt_node_text(c->module, plain);
    const mote_wgsl_type *type = NULL;
    if (strcmp(name, "ptr") == 0) {
        type = check_pointer(c, plain);
        if (!type) {
            MT_REFUSE(c, node,
                      "Expected a pointer such as ptr<function, f32> or ptr<private, f32>.");
        }
    } else if (strcmp(name, "sampler") == 0) {
        type = &mt_sampler_type;
    } else if (strncmp(name, "texture_", 8) == 0 || strcmp(name, "sampler_comparison") == 0) {
        type = &mt_texture_type;
        if (strcmp(name, "texture_2d") != 0 || !c->nodes[plain].child ||
            mt_check_type(c, c->nodes[plain].child) != mt_basic(c, MT_F32, 1, 1)) {
            MT_REFUSE(c, node, "A program can use only texture_2d<f32> and sampler, not this %s.",
                      name);
        }
    } else {
        type = check_stored_type(c, node);
    }
    return mt_checking(c) ? type : mt_basic(c, MT_F32, 1, 1);
}

const mote_wgsl_type *mt_with_scalar(mt_checker *c, const mote_wgsl_type *type,
                                     mt_number_type scalar) {
    const mote_wgsl_type *result = NULL;
    if (type->kind == MOTE_TYPE_ARRAY && mt_scalar_in(type) != scalar) {
        result = mt_wgsl_array_type(c->module, 0, mt_with_scalar(c, type->element, scalar),
                                    type->length);
    } else if (type->kind <= MOTE_TYPE_MATRIX) {
        result = mt_basic(c, scalar, type->rows, type->columns);
    }
    return result ? result : type;
}

mt_number_type mt_common_scalar(mt_number_type a, mt_number_type b) {
    return (a == MT_ABSTRACT_INT && b != MT_BOOL) || (a == MT_ABSTRACT_FLOAT && b == MT_F32) ? b
                                                                                             : a;
}

bool mt_converts(const mote_wgsl_type *from, const mote_wgsl_type *to) {
    if (from == to || from->kind != to->kind || from->kind == MT_TYPE_HANDLE) {
        return from == to;
    }
    if (from->kind == MOTE_TYPE_STRUCT) { // each result of frexp or modf has a type of its own
        return strcmp(from->name, to->name) == 0;
    }
    if (from->kind > MOTE_TYPE_MATRIX) {
        return from->length == to->length && mt_converts(from->element, to->element);
    }
    return from->rows == to->rows && from->columns == to->columns &&
           mt_common_scalar(mt_scalar_in(from), mt_scalar_in(to)) == mt_scalar_in(to);
}

static bool fits(const mt_constant *value, mt_number_type scalar) {
    mt_constant converted = *value;
    mt_constant_convert(&converted, scalar);
    for (uint32_t i = 0; i < value->count; i++) {
        if (value->items
                ? !fits(&value->items[i], scalar)
                : mt_is_whole(scalar) && converted.lanes[i].whole != value->lanes[i].whole) {
            return false;
        }
    }
    return converted.known;
}

static void refuse_type(mt_checker *c, uint32_t node, const mote_wgsl_type *type, const char *what,
                        const char *name) {
    const mote_wgsl_type *given = c->facts[node].type;
    char hint[64] = "";
    if (mt_has_lanes(given) && mt_has_lanes(type) &&
        (given->rows == type->rows || (given->rows == 1 && mt_converts(given, type->element)))) {
        snprintf(hint, sizeof hint, " Convert it with %s(...).", type->name);
    }
    MT_REFUSE(c, node, "%s%s%s%s is %s; expected %s.%s", what, name ? " '" : "", name ? name : "",
              name ? "'" : "", given->name, type->name, hint);
}

void mt_coerce(mt_checker *c, uint32_t node, const mote_wgsl_type *type, const char *what,
               const char *name) {
    mt_fact *fact = &c->facts[node];
    if (!mt_checking(c) || fact->used_as == type) {
        return;
    }
    if (!mt_converts(fact->used_as, type)) {
        refuse_type(c, node, type, what, name);
        return;
    }
    const mt_number_type scalar = mt_scalar_in(type);
    if (fact->value && mt_scalar_in(fact->used_as) != scalar) {
        if (!fits(fact->value, scalar)) {
            MT_REFUSE(c, node, "This number does not fit in %s.", type->name);
        }
        mt_constant *converted = mt_wgsl_take(c->module, 1, sizeof *converted);
        if (converted) {
            *converted = *fact->value;
            mt_constant_convert(converted, scalar);
            fact->value = converted;
        }
    }
    fact->used_as = type;
}

const mote_wgsl_type *mt_concretize(mt_checker *c, uint32_t node) {
    const mote_wgsl_type *type = c->facts[node].used_as;
    type = mt_with_scalar(c, type, mt_concrete(mt_scalar_in(type)));
    mt_coerce(c, node, type, "This", NULL);
    return type;
}
