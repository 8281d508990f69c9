// Rules of WGSL that wgpu-native lets pass and browsers enforce. Checked here, a shader that draws
// natively draws on a page too. Those on operators are in expressions.c.
#include "wgsl/syntax.h"

#include <string.h>

static bool has_attribute(const mt_wgsl *module, const mt_declaration *declaration,
                          const char *name) {
    return mt_wgsl_attribute(module, declaration->attributes, name) != 0;
}

// Calls `check` for each field with a @location, also inside a struct.
static void check_locations(mt_wgsl *module, uint32_t fields, bool in_struct,
                            void (*check)(mt_wgsl *, uint32_t field)) {
    for (uint32_t field = fields; field; field = module->nodes[field].next) {
        const uint32_t type = module->nodes[field].child;
        const mt_declaration *structure =
            mt_node_declaration(module, mt_wgsl_without_aliases(module, type));
        if (structure && !in_struct) {
            check_locations(module, structure->fields, true, check);
        } else if (mt_wgsl_attribute(module, module->nodes[type].next, "location")) {
            check(module, field);
        }
    }
}

static void check_varying(mt_wgsl *module, uint32_t field) {
    const uint32_t node = module->nodes[field].child;
    const mote_wgsl_type *type = mt_wgsl_require_type(module, node);
    const uint32_t interpolate = mt_wgsl_attribute(module, module->nodes[node].next, "interpolate");
    if (type && (type->scalar == MOTE_SCALAR_I32 || type->scalar == MOTE_SCALAR_U32) &&
        strcmp(mt_node_text(module, module->nodes[interpolate].child), "flat") != 0) {
        mt_wgsl_error(module, module->nodes[field].token,
                      "'%s' is %s, and integers pass between stages only with @interpolate(flat).",
                      mt_node_text(module, field), type->name);
    }
}

static void refuse_location(mt_wgsl *module, uint32_t field) {
    mt_wgsl_error(module, module->nodes[field].token,
                  "'%s' has a @location, but a compute entry point takes only @builtin values.",
                  mt_node_text(module, field));
}

static void check_function(mt_wgsl *module, mt_declaration *function) {
    for (uint32_t i = function->uses; i < function->uses_end && !function->workgroup_use; i++) {
        const mt_declaration *used = mt_token_declaration(module, module->uses[i]);
        if (used) {
            function->workgroup_use =
                mt_is_workgroup_variable(module, used) ? module->uses[i] : used->workgroup_use;
        }
    }
    const char *name = mt_token_text(module, function->name);
    const bool vertex = has_attribute(module, function, "vertex");
    if (vertex || has_attribute(module, function, "fragment")) {
        check_locations(module, vertex ? function->type_node : function->fields, false,
                        check_varying);
        if (function->workgroup_use) {
            mt_wgsl_error(module, function->workgroup_use,
                          "'%s' is var<workgroup>, which '%s' cannot use: it is not @compute.",
                          mt_token_text(module, function->workgroup_use), name);
        }
    }
    if (has_attribute(module, function, "compute")) {
        check_locations(module, function->fields, false, refuse_location);
    } else if (has_attribute(module, function, "workgroup_size")) {
        mt_wgsl_error(module, function->name, "'%s' has a @workgroup_size, so it needs @compute.",
                      name);
    }
}

static void check_binding(mt_wgsl *module, const mt_declaration *variable) {
    const mote_wgsl_binding *binding = module->reflection.bindings[variable->index];
    if (binding->type && mt_type_of(binding->type)->has_atomic &&
        binding->access == MOTE_ACCESS_READ) {
        mt_wgsl_error(module, variable->name,
                      "'%s' holds an atomic, so it must be var<storage, read_write>.",
                      binding->name);
    }
}

void mt_wgsl_check_rules(mt_wgsl *module) {
    for (mt_declaration *at = module->ordered; at && module->status == MOTE_OK;
         at = at->next_ordered) {
        if (at->kind == MT_FN) {
            check_function(module, at);
        } else if (at->kind == MT_VAR && at->index >= 0) {
            check_binding(module, at);
        } else if (at->kind != MT_VAR && at->kind != MT_OVERRIDE && at->attributes) {
            mt_wgsl_error(module, module->nodes[at->attributes].token,
                          "Only a function, a variable or an override takes attributes.");
        }
    }
}

// Numbers alone: a name could be a local's, whose value is not kept.
static bool is_literal(const mt_wgsl *module, uint32_t node) {
    const mt_node *at = &module->nodes[node];
    return node && (at->kind == MT_NODE_LITERAL ||
                    (at->kind == MT_NODE_UNARY && is_literal(module, at->child)));
}

static void check_limits(mt_wgsl *module, uint32_t call, uint32_t low_node, bool are_edges) {
    const uint32_t high_node = module->nodes[low_node].next;
    if (!is_literal(module, low_node) || !is_literal(module, high_node)) {
        return;
    }
    const mt_evaluator evaluator = {module, NULL, NULL};
    mt_constant low, high;
    mt_evaluate(&evaluator, low_node, &low);
    mt_evaluate(&evaluator, high_node, &high);
    if (are_edges ? mt_constant_number(&low) == mt_constant_number(&high)
                  : mt_constant_number(&low) > mt_constant_number(&high)) {
        mt_wgsl_error(module, module->nodes[call].token, "%s",
                      are_edges ? MT_EDGES_EQUAL : MT_CLAMP_REVERSED);
    }
}

void mt_wgsl_check_call(mt_wgsl *module, uint32_t call) {
    if (module->status != MOTE_OK) {
        return;
    }
    const uint32_t token = module->nodes[call].token;
    const mt_name *name = module->tokens[token].name;
    const uint32_t first = module->nodes[module->nodes[call].child].next;
    if (name->locals > 0) {
        mt_wgsl_error(
            module, token,
            "'%s' cannot be called here, as a local of that name hides it. Rename the local.",
            name->text);
    } else if (!name->redeclared && strcmp(name->text, "smoothstep") == 0) {
        check_limits(module, call, first, true);
    } else if (!name->redeclared && strcmp(name->text, "clamp") == 0) {
        check_limits(module, call, module->nodes[first].next, false);
    }
}
