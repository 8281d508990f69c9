// Orders declarations so that each follows all that it uses, and works out constants, types and
// overrides in that order.
#include "wgsl/syntax.h"

#include <string.h>

uint32_t mt_wgsl_attribute(const mt_wgsl *module, uint32_t attributes, const char *name) {
    while (attributes && strcmp(mt_node_text(module, attributes), name) != 0) {
        attributes = module->nodes[attributes].next;
    }
    return attributes;
}

uint32_t mt_wgsl_attribute_number(mt_wgsl *module, uint32_t attribute) {
    const mt_evaluator evaluator = {module, module, NULL};
    int64_t number = 0;
    if (!mt_evaluate_integer(&evaluator, module->nodes[attribute].child, &number) || number < 0 ||
        number > INT32_MAX) {
        mt_wgsl_error(module, module->nodes[attribute].token,
                      "Cannot work out @%s; expected a constant whole number, 0 or more.",
                      mt_node_text(module, attribute));
        return 0;
    }
    return (uint32_t)number;
}

uint32_t mt_wgsl_without_aliases(const mt_wgsl *module, uint32_t node) {
    // An alias's own node has been through here already, so one step is enough.
    const mt_declaration *named = mt_node_declaration(module, node);
    return named && named->kind == MT_ALIAS ? named->type_node : node;
}

// Appends `declaration` to the list that ends at `*last`, after what it uses.
static void visit(mt_wgsl *module, mt_declaration *declaration, uint32_t depth,
                  mt_declaration ***last) {
    declaration->visiting = true;
    declaration->inlined = declaration->end - declaration->start;
    for (uint32_t i = declaration->uses; i < declaration->uses_end && module->status == MOTE_OK;
         i++) {
        const uint32_t token = module->uses[i];
        mt_declaration *used = mt_token_declaration(module, token);
        if (!used) {
            continue;
        }
        if (used->visiting) {
            mt_wgsl_error(module, token,
                          "'%s' depends on itself, here in '%s'. WGSL has no cycles.",
                          mt_token_text(module, token), mt_token_text(module, declaration->name));
        } else if (depth + used->height >= MOTE_WGSL_MAX_CHAIN) {
            mt_wgsl_past_limit(module, token, "The chain of declarations that use each other",
                               MOTE_WGSL_MAX_CHAIN);
        } else if (!used->ordered) {
            visit(module, used, depth + 1, last);
        }
        if (used->height >= declaration->height) {
            declaration->height = used->height + 1;
        }
        if (used->kind == MT_FN && (declaration->inlined += used->inlined) > MOTE_WGSL_MAX_SIZE) {
            mt_wgsl_past_limit(module, token, "The number of tokens, with every call written out,",
                               MOTE_WGSL_MAX_SIZE);
        }
    }
    declaration->visiting = false;
    declaration->ordered = true;
    **last = declaration;
    *last = &declaration->next_ordered;
}

void mt_wgsl_order(mt_wgsl *module) {
    mt_declaration **last = &module->ordered;
    for (mt_declaration *at = module->declarations; at; at = at->next) {
        if (!at->ordered && !at->dropped) {
            visit(module, at, 0, &last);
        }
    }
}

// Leaves an override's default in `value`, and its type even if the default is not known.
static void resolve_override(mt_wgsl *module, mt_declaration *declaration) {
    const mt_evaluator evaluator = {module, module, NULL};
    mt_constant *value = &declaration->value;
    mt_evaluate(&evaluator, declaration->initializer, value);
    mt_number_type scalar = value->type;
    if (declaration->type_node) {
        const mote_wgsl_type *type = mt_wgsl_require_type(module, declaration->type_node);
        if (!type) {
            return;
        }
        if (type->kind != MOTE_TYPE_SCALAR) {
            mt_wgsl_error(module, declaration->name, "The override '%s' is %s; expected a scalar.",
                          mt_token_text(module, declaration->name), type->name);
        }
        scalar = (mt_number_type)type->scalar;
    }
    mt_constant_convert(value, mt_concrete(scalar));
}

static void resolve(mt_wgsl *module, mt_declaration *declaration) {
    const mt_evaluator evaluator = {module, module, NULL};
    switch (declaration->kind) {
    case MT_CONST:
        mt_evaluate_as(&evaluator, declaration->initializer, declaration->type_node,
                       &declaration->value);
        break;
    case MT_CONST_ASSERT:
        mt_evaluate(&evaluator, declaration->initializer, &declaration->value);
        if (mt_constant_number(&declaration->value) == 0) {
            mt_wgsl_error(module, declaration->name, "This const_assert is false.");
        }
        break;
    case MT_OVERRIDE:
        resolve_override(module, declaration);
        break;
    case MT_ALIAS:
        declaration->type = mt_wgsl_resolve_type(module, declaration->type_node);
        declaration->type_node = mt_wgsl_without_aliases(module, declaration->type_node);
        declaration->problem = module->problem;
        break;
    case MT_STRUCT:
        declaration->type = mt_wgsl_resolve_struct(module, declaration);
        declaration->problem = module->problem;
        break;
    default:
        break;
    }
}

static const mote_wgsl_override *reflect_override(mt_wgsl *module,
                                                  const mt_declaration *declaration) {
    const uint32_t id = mt_wgsl_attribute(module, declaration->attributes, "id");
    mote_wgsl_override *out = mt_wgsl_take(module, 1, sizeof *out);
    if (out) {
        *out = (mote_wgsl_override){
            .name = mt_token_text(module, declaration->name),
            .scalar = (mote_scalar)declaration->value.type,
            .id = id ? (int32_t)mt_wgsl_attribute_number(module, id) : -1,
            .has_default = declaration->initializer != 0,
            .default_value = mt_constant_number(&declaration->value),
        };
    }
    return out;
}

void mt_wgsl_resolve(mt_wgsl *module) {
    size_t struct_count = 0;
    size_t override_count = 0;
    for (mt_declaration *at = module->ordered; at && module->status == MOTE_OK;
         at = at->next_ordered) {
        resolve(module, at);
        struct_count += at->kind == MT_STRUCT;
        if (at->kind == MT_OVERRIDE && ++override_count > MOTE_WGSL_MAX_ITEMS) {
            mt_wgsl_past_limit(module, at->name, "The number of overrides", MOTE_WGSL_MAX_ITEMS);
        }
    }

    const mote_wgsl_type **structs = mt_wgsl_take(module, struct_count, sizeof(void *));
    const mote_wgsl_override **overrides = mt_wgsl_take(module, override_count, sizeof(void *));
    mote_reflection *reflection = &module->reflection;
    reflection->structs = structs;
    reflection->overrides = overrides;
    for (mt_declaration *at = module->declarations; at && module->status == MOTE_OK;
         at = at->next) {
        if (at->kind == MT_STRUCT && at->type) {
            structs[reflection->struct_count++] = at->type;
        } else if (at->kind == MT_OVERRIDE) {
            at->index = (int32_t)reflection->override_count;
            overrides[reflection->override_count++] = reflect_override(module, at);
        }
    }
}
