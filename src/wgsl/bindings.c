// Reflects the variables that are bound: buffers, textures and samplers.
#include "wgsl/syntax.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    mote_binding_kind kind;
    mote_dimension dimension;
    bool depth, multisampled;
} handle_types[] = {
    {"sampler", MOTE_BINDING_SAMPLER},
    {"sampler_comparison", MOTE_BINDING_SAMPLER, MOTE_DIMENSION_2D, true},
    {"texture_1d", MOTE_BINDING_TEXTURE, MOTE_DIMENSION_1D},
    {"texture_2d", MOTE_BINDING_TEXTURE, MOTE_DIMENSION_2D},
    {"texture_2d_array", MOTE_BINDING_TEXTURE, MOTE_DIMENSION_2D_ARRAY},
    {"texture_3d", MOTE_BINDING_TEXTURE, MOTE_DIMENSION_3D},
    {"texture_cube", MOTE_BINDING_TEXTURE, MOTE_DIMENSION_CUBE},
    {"texture_cube_array", MOTE_BINDING_TEXTURE, MOTE_DIMENSION_CUBE_ARRAY},
    {"texture_multisampled_2d", MOTE_BINDING_TEXTURE, MOTE_DIMENSION_2D, false, true},
    {"texture_external", MOTE_BINDING_TEXTURE, MOTE_DIMENSION_2D},
    {"texture_depth_2d", MOTE_BINDING_TEXTURE, MOTE_DIMENSION_2D, true},
    {"texture_depth_2d_array", MOTE_BINDING_TEXTURE, MOTE_DIMENSION_2D_ARRAY, true},
    {"texture_depth_cube", MOTE_BINDING_TEXTURE, MOTE_DIMENSION_CUBE, true},
    {"texture_depth_cube_array", MOTE_BINDING_TEXTURE, MOTE_DIMENSION_CUBE_ARRAY, true},
    {"texture_depth_multisampled_2d", MOTE_BINDING_TEXTURE, MOTE_DIMENSION_2D, true, true},
    {"texture_storage_1d", MOTE_BINDING_STORAGE_TEXTURE, MOTE_DIMENSION_1D},
    {"texture_storage_2d", MOTE_BINDING_STORAGE_TEXTURE, MOTE_DIMENSION_2D},
    {"texture_storage_2d_array", MOTE_BINDING_STORAGE_TEXTURE, MOTE_DIMENSION_2D_ARRAY},
    {"texture_storage_3d", MOTE_BINDING_STORAGE_TEXTURE, MOTE_DIMENSION_3D},
};

typedef struct bound_variable {
    mote_wgsl_binding binding;
    mt_declaration *declaration;
} bound_variable;

static mote_access read_access(mt_wgsl *module, uint32_t node, uint32_t near_token) {
    static const char *const names[] = {"read", "write", "read_write"};
    for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
        if (strcmp(mt_node_text(module, node), names[i]) == 0) {
            return (mote_access)(MOTE_ACCESS_READ + i);
        }
    }
    mt_wgsl_error(module, node ? module->nodes[node].token : near_token,
                  "The access is '%s'; expected read, write or read_write.",
                  mt_node_text(module, node));
    return MOTE_ACCESS_READ;
}

static void reflect_buffer(mt_wgsl *module, const mt_declaration *variable,
                           mote_wgsl_binding *binding) {
    const char *space = mt_node_text(module, variable->space);
    const uint32_t access = module->nodes[variable->space].next;
    if (strcmp(space, "storage") == 0) {
        binding->kind = MOTE_BINDING_STORAGE;
        binding->access = access ? read_access(module, access, variable->name) : MOTE_ACCESS_READ;
    } else if (strcmp(space, "uniform") != 0) {
        mt_wgsl_error(module, module->nodes[variable->space].token,
                      "'%s' is in '%s'; expected uniform, storage, private or workgroup.",
                      binding->name, space);
    }
    binding->type = mt_wgsl_require_type(module, variable->type_node);
    if (!binding->type) {
        return;
    }
    binding->type_name = binding->type->name;
    if (mt_type_of(binding->type)->has_bool) {
        mt_wgsl_error(module, variable->name, "The buffer '%s' holds a bool; use u32 instead.",
                      binding->name);
    } else if (binding->kind == MOTE_BINDING_UNIFORM && mt_type_of(binding->type)->tail) {
        mt_wgsl_error(
            module, variable->name, "The uniform '%s' has no fixed size; %s.", binding->name,
            mt_wgsl_is_program(module) ? "give its array a length" : "use var<storage> instead");
    }
}

static void reflect_handle(mt_wgsl *module, const mt_declaration *variable,
                           mote_wgsl_binding *binding) {
    const uint32_t node = mt_wgsl_without_aliases(module, variable->type_node);
    const char *name = mt_node_text(module, node);
    size_t i = 0;
    while (i < MOTE_COUNT_OF(handle_types) && strcmp(name, handle_types[i].name) != 0) {
        i++;
    }
    if (i == MOTE_COUNT_OF(handle_types)) {
        mt_wgsl_error(
            module, variable->name,
            "'%s' is %s; expected a texture or a sampler, or else an address space, as in "
            "var<uniform>.",
            binding->name, name);
        return;
    }
    binding->kind = handle_types[i].kind;
    binding->dimension = handle_types[i].dimension;
    binding->depth = handle_types[i].depth;
    binding->multisampled = handle_types[i].multisampled;
    binding->external = strcmp(name, "texture_external") == 0;

    const uint32_t argument = module->nodes[node].child;
    char type_name[2 * MOTE_WGSL_MAX_NAME + 64];
    snprintf(type_name, sizeof type_name, "%s", name);
    if (binding->kind == MOTE_BINDING_STORAGE_TEXTURE) {
        const uint32_t access = module->nodes[argument].next;
        binding->texel_format = mt_node_text(module, argument);
        binding->access = read_access(module, access, module->nodes[node].token);
        snprintf(type_name, sizeof type_name, "%s<%s, %s>", name, binding->texel_format,
                 mt_node_text(module, access));
    } else if (binding->kind == MOTE_BINDING_TEXTURE && !binding->depth && !binding->external) {
        const mote_wgsl_type *sample = argument ? mt_wgsl_require_type(module, argument) : NULL;
        if (!sample || sample->kind != MOTE_TYPE_SCALAR || sample->scalar == MOTE_SCALAR_F16 ||
            sample->scalar == MOTE_SCALAR_BOOL) {
            mt_wgsl_error(module, module->nodes[node].token,
                          "Expected <f32>, <i32> or <u32> after '%s'.", name);
            return;
        }
        binding->sample_type = sample->scalar;
        snprintf(type_name, sizeof type_name, "%s<%s>", name, sample->name);
    }
    binding->type_name = mt_wgsl_copy(module, type_name, strlen(type_name));
}

static void reflect_binding(mt_wgsl *module, const mt_declaration *variable,
                            mote_wgsl_binding *binding) {
    const uint32_t group = mt_wgsl_attribute(module, variable->attributes, "group");
    const uint32_t number = mt_wgsl_attribute(module, variable->attributes, "binding");
    binding->name = mt_token_text(module, variable->name);
    binding->access = MOTE_ACCESS_READ;
    if (!variable->type_node) {
        mt_wgsl_error(module, variable->name, "'%s' needs a type, or to be var<private>.",
                      binding->name);
    } else if (variable->space) {
        reflect_buffer(module, variable, binding);
    } else {
        reflect_handle(module, variable, binding);
    }
    if (!group || !number) {
        mt_wgsl_error(module, variable->name, "'%s' needs both @group and @binding.",
                      binding->name);
        return;
    }
    binding->group = mt_wgsl_attribute_number(module, group);
    binding->binding = mt_wgsl_attribute_number(module, number);
}

static bool is_bound(const mt_wgsl *module, const mt_declaration *declaration) {
    const char *space = mt_node_text(module, declaration->space);
    return declaration->kind == MT_VAR && strcmp(space, "private") != 0 &&
           strcmp(space, "workgroup") != 0;
}

static int compare_variables(const void *left, const void *right) {
    const bound_variable *a = left;
    const bound_variable *b = right;
    if (a->binding.group != b->binding.group) {
        return a->binding.group < b->binding.group ? -1 : 1;
    }
    if (a->binding.binding != b->binding.binding) {
        return a->binding.binding < b->binding.binding ? -1 : 1;
    }
    return (int)a->declaration->start - (int)b->declaration->start;
}

// Lets a path leave out the variable's name.
static void note_members(mt_wgsl *module, const mote_wgsl_type *type, uint32_t binding) {
    for (uint32_t i = 0; type && i < type->member_count; i++) {
        const char *text = type->members[i]->name;
        mt_name *name = mt_wgsl_lookup(module, text, strlen(text));
        name->holders++;
        name->holder = binding;
    }
}

void mt_wgsl_reflect_bindings(mt_wgsl *module) {
    uint32_t count = 0;
    for (const mt_declaration *at = module->declarations; at; at = at->next) {
        if (is_bound(module, at) && ++count > MOTE_WGSL_MAX_ITEMS) {
            mt_wgsl_past_limit(module, at->name, "The number of bindings", MOTE_WGSL_MAX_ITEMS);
        }
    }
    bound_variable *variables = mt_wgsl_take(module, count, sizeof *variables);
    const mote_wgsl_binding **list = mt_wgsl_take(module, count, sizeof(void *));
    count = 0;
    for (mt_declaration *at = module->declarations; at && module->status == MOTE_OK;
         at = at->next) {
        if (is_bound(module, at)) {
            variables[count].declaration = at;
            reflect_binding(module, at, &variables[count++].binding);
        }
    }
    if (module->status != MOTE_OK) {
        return;
    }
    qsort(variables, count, sizeof *variables, compare_variables);
    for (uint32_t i = 0; i < count; i++) {
        variables[i].declaration->index = (int32_t)i;
        list[i] = &variables[i].binding;
        note_members(module, list[i]->type, i);
    }
    module->reflection.bindings = list;
    module->reflection.binding_count = count;
}
