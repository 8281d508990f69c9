// Checks each declaration of a module, after those that it uses.
#include "wgsl/checker.h"

#define MOST_UNIFORM_BYTES 65536 // that WebGPU promises

// From the WGSL specification, each with a space after it.
static const char reserved_words[] =
    "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await "
    "become cast catch class co_await co_return co_yield coherent column_major common compile "
    "compile_fragment concept const_cast consteval constexpr constinit crate debugger decltype "
    "delete demote demote_to_helper do dynamic_cast enum explicit export extends extern external "
    "fallthrough filter final finally friend from fxgroup get goto groupshared highp impl "
    "implements import inline instanceof interface layout lowp macro macro_rules match mediump "
    "meta mod module move mut mutable namespace new nil noexcept noinline nointerpolation "
    "non_coherent noncoherent noperspective null nullptr of operator package packoffset partition "
    "pass patch pixelfragment precise precision premerge priv protected pub public readonly ref "
    "regardless register reinterpret_cast require resource restrict self set shared sizeof smooth "
    "snorm static static_assert static_cast std subroutine super target template this "
    "thread_local throw trait try type typedef typeid typename typeof union unless unorm unsafe "
    "unsized use using varying virtual volatile wgsl where with writeonly yield _ "
    "bitcast "; // which wgpu-native adds

static void mark_reserved_words(const mt_wgsl *module) {
    for (const char *word = reserved_words; *word; word = strchr(word, ' ') + 1) {
        mt_name *name = mt_wgsl_lookup(module, word, strcspn(word, " "));
        if (name) {
            name->reserved = true;
        }
    }
}

void mt_check_new_name(mt_checker *c, uint32_t token) {
    const mt_name *name = c->module->tokens[token].name;
    if (name->reserved || strncmp(name->text, "__", 2) == 0) {
        mt_wgsl_error(c->module, token, "WGSL reserves the name '%s'. Choose another.", name->text);
    }
}

mt_fact mt_check_variable(mt_checker *c, int kind, uint32_t name, uint32_t type_node,
                          uint32_t value) {
    const char *text = mt_token_text(c->module, name);
    const mote_wgsl_type *type = type_node ? mt_check_type(c, type_node) : NULL;
    const mt_fact *given = value ? mt_check_expression(c, value) : NULL;
    if (!type) {
        type = kind == MT_CONST ? c->facts[value].type : mt_concretize(c, value);
    } else if (given) {
        mt_coerce(c, value, type, "The value of", text);
    }
    const mt_phase phase = kind == MT_CONST      ? MT_PHASE_CONST
                           : kind == MT_OVERRIDE ? MT_PHASE_OVERRIDE
                                                 : MT_PHASE_RUN;
    if (!mt_is_storable(type) && (kind != MT_LET || type->kind != MT_TYPE_POINTER)) {
        mt_wgsl_error(c->module, name, "'%s' cannot hold %s.", text, type->name);
    } else if (given && (given->phase > phase || (!c->function && given->phase == MT_PHASE_RUN))) {
        MT_REFUSE(c, value, "The value of '%s' must be a constant.%s", text,
                  c->function ? " Declare it with 'let'." : "");
    }
    return (mt_fact){type, .value = given && kind == MT_CONST ? given->value : NULL,
                     .space = kind == MT_VAR ? MT_SPACE_FUNCTION : MT_NO_SPACE, .phase = phase};
}

static void check_uniform_layout(mt_checker *c, uint32_t token, const mote_wgsl_type *type) {
    if (type->kind == MOTE_TYPE_ARRAY) {
        if (type->stride % 16 != 0) {
            mt_wgsl_error(c->module, token,
                          "In a uniform, the elements of %s must be 16 bytes apart. Use vec4f "
                          "elements.",
                          type->name);
        }
        check_uniform_layout(c, token, type->element);
    }
    uint32_t free_from = 0;
    for (uint32_t i = 0; i < type->member_count && mt_checking(c); i++) {
        const mote_wgsl_member *member = type->members[i];
        const bool is_composite = member->type->kind >= MOTE_TYPE_ARRAY;
        if ((is_composite && member->offset % 16 != 0) || member->offset < free_from) {
            mt_wgsl_error(c->module, token, "In a uniform, the member '%s' of %s needs @align(16).",
                          member->name, type->name);
        }
        free_from = is_composite ? (member->offset + member->type->size + 15) / 16 * 16 : 0;
        check_uniform_layout(c, token, member->type);
    }
}

static mt_fact check_binding(mt_checker *c, const mt_declaration *variable) {
    const mote_wgsl_binding *binding = c->module->reflection.bindings[variable->index];
    const mote_wgsl_binding *before =
        variable->index > 0 ? c->module->reflection.bindings[variable->index - 1] : NULL;
    mt_fact fact = {mt_check_type(c, variable->type_node), .phase = MT_PHASE_RUN};
    if (binding->access != MOTE_ACCESS_READ) {
        mt_wgsl_error(c->module, variable->name,
                      "A program cannot write to '%s': each particle runs by itself. Make it "
                      "var<storage, read>.",
                      binding->name);
    } else if (variable->initializer) {
        MT_REFUSE(c, variable->initializer,
                  "'%s' is given from outside, so it takes no value here.", binding->name);
    } else if (before && before->group == binding->group && before->binding == binding->binding) {
        mt_wgsl_error(c->module, variable->name, "'%s' has the same @group and @binding as '%s'.",
                      binding->name, before->name);
    } else if (binding->kind == MOTE_BINDING_UNIFORM && fact.type->size > MOST_UNIFORM_BYTES) {
        mt_wgsl_past_limit(c->module, variable->name, "The size of this uniform, in bytes,",
                           MOST_UNIFORM_BYTES);
    } else if (binding->kind == MOTE_BINDING_UNIFORM) {
        check_uniform_layout(c, variable->name, fact.type);
        fact.space = MT_SPACE_UNIFORM;
    } else if (binding->kind == MOTE_BINDING_STORAGE) {
        fact.space = MT_SPACE_STORAGE;
    }
    return fact;
}

static mt_fact check_global(mt_checker *c, const mt_declaration *at) {
    if (at->kind == MT_VAR && at->index >= 0) {
        return check_binding(c, at);
    }
    if (at->kind == MT_VAR && mt_is_workgroup_variable(c->module, at)) {
        mt_wgsl_error(c->module, at->name,
                      "A program cannot use workgroup memory: each particle runs by itself.");
    }
    mt_fact fact = mt_check_variable(c, at->kind, at->name, at->type_node, at->initializer);
    fact.space = fact.space ? MT_SPACE_PRIVATE : MT_NO_SPACE;
    return fact;
}

static void check_declaration(mt_checker *c, mt_declaration *at) {
    c->function = NULL;
    if (at->kind == MT_CONST_ASSERT) {
        mt_check_assertion(c, at->initializer);
        return;
    }
    mt_check_new_name(c, at->name);
    if (at->kind == MT_FN) {
        mt_check_function(c, at);
    } else if (at->kind == MT_ALIAS) {
        mt_check_type(c, at->type_node);
    } else if (at->kind == MT_STRUCT) {
        for (uint32_t field = at->fields; field; field = c->nodes[field].next) {
            mt_check_new_name(c, c->nodes[field].token);
            mt_check_type(c, c->nodes[field].child);
        }
    } else {
        c->symbols[at->symbol] = check_global(c, at);
        c->symbols[at->symbol].number = at->symbol;
        at->type = c->symbols[at->symbol].type;
    }
}

static void make_basic_types(mt_wgsl *module) {
    for (mt_number_type scalar = MT_F32; scalar <= MT_ABSTRACT_FLOAT; scalar++) {
        for (uint32_t rows = 1; rows <= 4; rows++) {
            const uint32_t most = rows > 1 && mt_concrete(scalar) == MT_F32 ? 4 : 1;
            for (uint32_t columns = 1; columns <= most; columns++) {
                mt_wgsl_basic_type(module, scalar, rows, columns);
            }
        }
    }
}

mote_status mt_wgsl_check_bodies(mt_wgsl *module) {
    if (module->facts) {
        return module->status;
    }
    mt_wgsl_keep_bodies(module);
    make_basic_types(module);
    mark_reserved_words(module);
    for (mt_declaration *at = module->ordered; at; at = at->next_ordered) {
        at->symbol = module->symbol_count++;
    }
    mt_checker c = {module, module->nodes};
    c.symbols = mt_wgsl_take(module, module->symbol_count, sizeof *c.symbols);
    MOTE_TRY(module->status);
    c.facts = module->facts =
        mote_allocate(&module->allocator, module->node_count, sizeof *c.facts);
    if (!c.facts) {
        return module->status = MOTE_ERROR_MEMORY;
    }
    for (mt_declaration *at = module->ordered; at && mt_checking(&c); at = at->next_ordered) {
        check_declaration(&c, at);
    }
    mote_release(&module->allocator, c.locals);
    return module->status;
}
