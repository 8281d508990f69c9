// Reflects entry points: their inputs and outputs, workgroup sizes, and the bindings they reach.
#include "wgsl/syntax.h"

#include <math.h>
#include <string.h>

enum {
    MAX_LOCATIONS = 256 // inputs or outputs of one entry point, with the built-in ones
};

typedef struct entry_point {
    mote_wgsl_entry base;
    uint32_t size_attribute;
    bool size_is_constant;
} entry_point;

typedef struct locations {
    const mote_wgsl_location *items[MAX_LOCATIONS];
    uint32_t count, fields;
} locations;

static mote_stage stage_of(const mt_wgsl *module, const mt_declaration *declaration) {
    static const char *const names[] = {"vertex", "fragment", "compute"};
    for (size_t i = 0; declaration->kind == MT_FN && i < MOTE_COUNT_OF(names); i++) {
        if (mt_wgsl_attribute(module, declaration->attributes, names[i])) {
            return (mote_stage)(1 << i);
        }
    }
    return 0;
}

static void add_locations(mt_wgsl *module, uint32_t fields, bool in_struct, locations *found) {
    for (uint32_t field = fields; field && module->status == MOTE_OK;
         field = module->nodes[field].next) {
        if (++found->fields > MAX_LOCATIONS) {
            mt_wgsl_past_limit(module, module->nodes[field].token,
                               "The number of inputs or outputs", MAX_LOCATIONS);
            return;
        }
        const uint32_t type_node = module->nodes[field].child;
        const uint32_t attribute =
            mt_wgsl_attribute(module, module->nodes[type_node].next, "location");
        const mote_wgsl_type *type = mt_wgsl_require_type(module, type_node);
        mote_wgsl_location *location = NULL;
        if (type && type->kind == MOTE_TYPE_STRUCT && !in_struct) {
            const uint32_t name = mt_wgsl_without_aliases(module, type_node);
            add_locations(module, mt_node_declaration(module, name)->fields, true, found);
        } else if (type && attribute && (location = mt_wgsl_take(module, 1, sizeof *location))) {
            *location = (mote_wgsl_location){mt_node_text(module, field),
                                             mt_wgsl_attribute_number(module, attribute), type};
            found->items[found->count++] = location;
            if (type->kind != MOTE_TYPE_SCALAR && type->kind != MOTE_TYPE_VECTOR) {
                mt_wgsl_error(module, module->nodes[type_node].token,
                              "A @location holds %s; expected a scalar or a vector.", type->name);
            }
        }
    }
}

static const mote_wgsl_location *const *reflect_locations(mt_wgsl *module, uint32_t fields,
                                                          uint32_t *count) {
    locations found = {.count = 0};
    add_locations(module, fields, false, &found);
    void *list = mt_wgsl_take(module, found.count, sizeof(void *));
    *count = found.count;
    return list ? memcpy(list, found.items, found.count * sizeof(void *)) : NULL;
}

// Gives each function the set of bindings that it uses, itself or through its calls.
static void find_reachable(mt_wgsl *module) {
    const size_t words = (module->reflection.binding_count + 63) / 64;
    for (mt_declaration *at = module->ordered; at; at = at->next_ordered) {
        if (at->kind != MT_FN) {
            continue;
        }
        at->reachable = mt_wgsl_take(module, words, sizeof *at->reachable);
        if (!at->reachable) {
            return;
        }
        for (uint32_t i = at->uses; i < at->uses_end; i++) {
            const mt_declaration *used = mt_token_declaration(module, module->uses[i]);
            if (used && used->kind == MT_VAR && used->index >= 0) {
                at->reachable[used->index / 64] |= (uint64_t)1 << (used->index % 64);
            }
            for (size_t word = 0; used && used->reachable && word < words; word++) {
                at->reachable[word] |= used->reachable[word];
            }
        }
    }
}

static void list_bindings(mt_wgsl *module, const mt_declaration *function, mote_wgsl_entry *entry) {
    const mote_reflection *reflection = &module->reflection;
    uint32_t *indices = mt_wgsl_take(module, reflection->binding_count, sizeof *indices);
    const mote_wgsl_binding *last = NULL;
    entry->bindings = indices;
    for (uint32_t i = 0; indices && i < reflection->binding_count; i++) {
        if (!((function->reachable[i / 64] >> (i % 64)) & 1)) {
            continue;
        }
        const mote_wgsl_binding *binding = reflection->bindings[i];
        if (last && last->group == binding->group && last->binding == binding->binding) {
            const mt_name *name = mt_wgsl_lookup(module, binding->name, strlen(binding->name));
            mt_wgsl_error(module, name->declaration->name,
                          "'%s' and '%s' are both @group(%u) @binding(%u), and '%s' uses both.",
                          last->name, binding->name, last->group, last->binding, entry->name);
        }
        indices[entry->binding_count++] = i;
        last = binding;
    }
}

// Fills `values` from `given` (which may be NULL), and the rest from their defaults.
static void settle_overrides(const mt_wgsl *module, const double *given, double *values) {
    const mt_evaluator evaluator = {module, NULL, values};
    if (module->reflection.override_count == 0) {
        return;
    }
    for (const mt_declaration *at = module->ordered; at; at = at->next_ordered) {
        if (at->kind != MT_OVERRIDE) {
            continue;
        }
        mt_constant value = at->value;
        if (given && !isnan(given[at->index])) {
            mt_constant_of(given[at->index], at->value.type, &value);
        } else if (!value.known) {
            mt_evaluate(&evaluator, at->initializer, &value);
            mt_constant_convert(&value, at->value.type);
        }
        values[at->index] = mt_constant_number(&value);
    }
}

// Gives 0 for each dimension that is not a positive whole number, and whether there is none such.
static bool evaluate_size(const mt_evaluator *evaluator, uint32_t attribute, uint32_t size[3]) {
    const mt_node *nodes = evaluator->module->nodes;
    uint32_t node = nodes[attribute].child;
    for (int axis = 0; axis < 3; axis++, node = nodes[node].next) {
        int64_t number = 1;
        const bool is_known = !node || mt_evaluate_integer(evaluator, node, &number);
        size[axis] = is_known && number > 0 && number <= UINT32_MAX ? (uint32_t)number : 0;
    }
    return size[0] && size[1] && size[2];
}

static bool uses_override(const mt_wgsl *module, uint32_t node) {
    for (; node; node = module->nodes[node].next) {
        const mt_declaration *named = mt_node_declaration(module, node);
        if ((named && named->kind == MT_OVERRIDE) ||
            uses_override(module, module->nodes[node].child)) {
            return true;
        }
    }
    return false;
}

static void reflect_size(mt_wgsl *module, const mt_declaration *function, const double *defaults,
                         entry_point *entry) {
    const uint32_t attribute = mt_wgsl_attribute(module, function->attributes, "workgroup_size");
    if (!module->nodes[attribute].child) {
        mt_wgsl_error(module, function->name,
                      "The compute entry point '%s' needs a @workgroup_size.", entry->base.name);
        return;
    }
    const mt_evaluator evaluator = {module, module, defaults};
    entry->size_attribute = attribute;
    entry->size_is_constant = !uses_override(module, module->nodes[attribute].child);
    if (!evaluate_size(&evaluator, attribute, entry->base.workgroup_size) &&
        entry->size_is_constant) {
        mt_wgsl_error(module, module->nodes[attribute].token,
                      "Cannot work out @workgroup_size; expected constant whole numbers above 0.");
    }
}

mote_status mt_wgsl_workgroup_size(const mt_wgsl *module, uint32_t entry, const double *overrides,
                                   uint32_t size[3]) {
    const entry_point *point = (const entry_point *)module->reflection.entries[entry];
    if (point->size_is_constant || !point->size_attribute) {
        memcpy(size, point->base.workgroup_size, sizeof point->base.workgroup_size);
        return MOTE_OK;
    }
    double values[MOTE_WGSL_MAX_ITEMS];
    settle_overrides(module, overrides, values);
    const mt_evaluator evaluator = {module, NULL, values};
    if (evaluate_size(&evaluator, point->size_attribute, size)) {
        return MOTE_OK;
    }
    const char *unset = NULL;
    for (uint32_t i = 0; !unset && i < module->reflection.override_count; i++) {
        const mote_wgsl_override *candidate = module->reflection.overrides[i];
        unset = isnan(values[i]) && !candidate->has_default ? candidate->name : NULL;
    }
    if (unset) {
        mote_fail(MOTE_ERROR_SHADER,
                  "The workgroup size of '%s' is unknown: set the override '%s'.", point->base.name,
                  unset);
    } else {
        mote_fail(MOTE_ERROR_SHADER,
                  "With these overrides, the workgroup size of '%s' is not whole numbers above 0.",
                  point->base.name);
    }
    const uint32_t token = module->nodes[point->size_attribute].token;
    return mt_wgsl_raise(module, MOTE_ERROR_SHADER, module->tokens[token].offset, mote_error());
}

void mt_wgsl_reflect_entries(mt_wgsl *module) {
    uint32_t count = 0;
    for (const mt_declaration *at = module->declarations; at; at = at->next) {
        if (stage_of(module, at) && ++count > MOTE_WGSL_MAX_ITEMS) {
            mt_wgsl_past_limit(module, at->name, "The number of entry points", MOTE_WGSL_MAX_ITEMS);
        }
    }
    find_reachable(module);
    entry_point *entries = mt_wgsl_take(module, count, sizeof *entries);
    const mote_wgsl_entry **list = mt_wgsl_take(module, count, sizeof(void *));
    double *defaults = mt_wgsl_take(module, module->reflection.override_count, sizeof *defaults);
    if (!entries || !list || !defaults) {
        return;
    }
    settle_overrides(module, NULL, defaults);
    module->reflection.entries = list;
    for (const mt_declaration *at = module->declarations; at && module->status == MOTE_OK;
         at = at->next) {
        const mote_stage stage = stage_of(module, at);
        if (!stage || at->dropped) {
            continue;
        }
        entry_point *point = &entries[module->reflection.entry_count];
        mote_wgsl_entry *entry = &point->base;
        list[module->reflection.entry_count++] = entry;
        entry->name = mt_token_text(module, at->name);
        entry->stage = stage;
        entry->inputs = reflect_locations(module, at->fields, &entry->input_count);
        entry->outputs = reflect_locations(module, at->type_node, &entry->output_count);
        list_bindings(module, at, entry);
        if (stage == MOTE_STAGE_COMPUTE) {
            reflect_size(module, at, defaults, point);
        }
    }
}
