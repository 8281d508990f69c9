// A shader's code: compiling it, replacing it, and finding its entry points.
#include "render/shader/shader.h"

#include <mote/text.h>

#include <math.h>
#include <string.h>

static void free_code(mt_renderer *renderer, mt_code *code) {
    for (uint32_t i = 0; code->variables && i < code->reflection->binding_count; i++) {
        mt_ring_free(renderer, &code->variables[i].ring);
        mote_destroy(code->variables[i].storage.id);
        mote_release(&renderer->allocator, code->variables[i].value);
    }
    mote_release(&renderer->allocator, code->variables);
    mote_release(&renderer->allocator, code->override_values);
    mt_source_drop(renderer, code->source, code->wgsl);
    renderer->epoch++;
    *code = (mt_code){0};
}

static void destroy_shader(void *state) {
    mt_shader *shader = state;
    free_code(shader->base.renderer, &shader->code);
    free_code(shader->base.renderer, &shader->next);
}

const mote_kind mt_shader_kind = {"shader", destroy_shader};

static mt_variable *texture_of_sampler(const mt_code *code, const char *name) {
    const size_t length = strlen(name) - strlen("_sampler");
    if (strlen(name) <= strlen("_sampler") || strcmp(name + length, "_sampler") != 0) {
        return NULL;
    }
    for (uint32_t i = 0; i < code->reflection->binding_count; i++) {
        const mote_wgsl_binding *binding = code->reflection->bindings[i];
        if (binding->kind == MOTE_BINDING_TEXTURE && strlen(binding->name) == length &&
            memcmp(binding->name, name, length) == 0) {
            return &code->variables[i];
        }
    }
    return NULL;
}

static mote_status make_variable(mt_shader *shader, const mt_code *code, uint32_t index) {
    mt_variable *variable = &code->variables[index];
    const mote_wgsl_binding *binding = code->reflection->bindings[index];
    variable->binding = binding;
    if (binding->external) {
        return mote_fail(
            MOTE_ERROR_UNSUPPORTED,
            "'%s' is a texture_external, which Mote cannot bind. Make it a texture_2d<f32>.",
            binding->name);
    }
    variable->size = binding->type ? (binding->type->size + 3ULL) & ~3ULL : 0;
    if (binding->kind == MOTE_BINDING_SAMPLER) {
        variable->texture = texture_of_sampler(code, binding->name);
    }
    if (binding->kind != MOTE_BINDING_UNIFORM) {
        return MOTE_OK;
    }
    const uint64_t limit = shader->base.renderer->device->info.max_uniform_binding_size;
    if (variable->size > limit) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The uniform '%s' has %llu bytes, but this device's limit is %llu. Make "
                         "it var<storage>.",
                         binding->name, (unsigned long long)variable->size,
                         (unsigned long long)limit);
    }
    return mt_variable_reserve(shader, variable, variable->size);
}

static mote_status make_variables(mt_shader *shader, mt_code *code) {
    const mote_allocator *allocator = &shader->base.renderer->allocator;
    const mote_reflection *reflection = code->reflection;
    code->variables = mote_allocate(allocator, reflection->binding_count, sizeof(mt_variable));
    code->override_values = mote_allocate(allocator, reflection->override_count, sizeof(double));
    if (!code->variables || !code->override_values) {
        return MOTE_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < reflection->override_count; i++) {
        code->override_values[i] = NAN;
    }
    for (uint32_t i = 0; i < reflection->binding_count; i++) {
        MOTE_TRY(make_variable(shader, code, i));
    }
    return MOTE_OK;
}

static mote_status compile(mt_shader *shader, mote_parts parts, mt_code *code) {
    mt_renderer *renderer = shader->base.renderer;
    const char *label = mote_object_label(shader->base.id);
    MOTE_TRY(mt_source_take(renderer, parts, &code->source, &code->wgsl));
    code->reflection = mt_wgsl_reflection(code->source->wgsl);
    code->serial = ++renderer->serial;
    if (mt_wgsl_enables(code->wgsl, "f16") && !renderer->device->info.has_f16) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED, "The %s enables f16, which %s lacks.", label,
                         renderer->device->info.name);
    }
    MOTE_TRY(code->source->module ? MOTE_OK : mt_wgsl_check_library_calls(code->wgsl));
    MOTE_TRY(make_variables(shader, code));
    return mt_source_compile(renderer, code->source, code->wgsl, label);
}

static mote_status state_of(const mt_shader *shader, const mt_code *code) {
    return mt_source_state(shader->base.renderer, code->source, code->wgsl);
}

static mote_status create(mote_renderer gpu, const mote_shader_desc *given, mote_id *id) {
    mt_renderer *renderer = mt_renderer_of(gpu);
    if (!renderer) {
        return mt_failed();
    }
    mote_shader_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_shader_desc"));
    if (!desc.name && desc.parts.items && desc.parts.count > 0 &&
        desc.parts.count <= MOTE_WGSL_MAX_ITEMS) {
        desc.name = desc.parts.items[desc.parts.count - 1].name;
    }
    mt_shader *shader =
        mt_child_create(renderer, gpu.id, &mt_shader_kind, sizeof *shader, desc.name, id);
    return shader ? compile(shader, desc.parts, &shader->code) : mt_failed();
}

mote_shader mote_shader_create_from(mote_renderer gpu, const mote_shader_desc *desc) {
    mote_id id = 0;
    const mote_status status = create(gpu, desc, &id);
    return (mote_shader){mote_object_finish(id, status)};
}

mote_shader mote_shader_create(mote_renderer gpu, const char *wgsl) {
    const mote_part part = MOTE_TEXT("wgsl", wgsl);
    return mote_shader_create_from(gpu, MOTE_SHADER(.name = "", .parts = {&part, 1}));
}

void mote_shader_destroy(mote_shader shader) {
    mote_object_destroy(shader.id, &mt_shader_kind);
}

// Once a reload has compiled, it replaces the code; if it has failed, it goes.
static mote_status settle_reload(mt_shader *shader) {
    mt_renderer *renderer = shader->base.renderer;
    mote_status status = state_of(shader, &shader->next);
    if (status == MOTE_OK) {
        status = mt_carry_values(shader, &shader->next);
    }
    if (status == MOTE_OK) {
        const mt_code old = shader->code;
        shader->code = shader->next;
        shader->next = old;
        shader->compiled = true;
    }
    if (status != MOTE_PENDING) {
        free_code(renderer, &shader->next);
    }
    return status;
}

mote_status mt_shader_check(mt_shader *shader) {
    // A reload that failed waits for mote_shader_poll to report it.
    if (shader->next.source && state_of(shader, &shader->next) == MOTE_OK) {
        MOTE_TRY(shader->settle(shader));
    }
    if (shader->compiled) {
        return MOTE_OK;
    }
    const mote_status status = state_of(shader, &shader->code);
    shader->compiled = status == MOTE_OK;
    return status == MOTE_PENDING ? MOTE_OK : status;
}

mote_status mote_shader_poll(mote_shader shader) {
    mt_shader *found = mote_object_state(shader.id, &mt_shader_kind);
    if (!found || mote_renderer_poll((mote_renderer){found->base.renderer->id}) > MOTE_PENDING) {
        return mt_failed();
    }
    return found->next.source ? found->settle(found) : state_of(found, &found->code);
}

mote_status mote_shader_reload(mote_shader shader, mote_parts parts) {
    mt_shader *found = mote_object_state(shader.id, &mt_shader_kind);
    if (!found) {
        return mt_failed();
    }
    free_code(found->base.renderer, &found->next);
    found->settle = settle_reload;
    mote_status status = compile(found, parts, &found->next);
    if (status != MOTE_OK) {
        free_code(found->base.renderer, &found->next);
        return status;
    }
    status = settle_reload(found);
    return status == MOTE_PENDING ? MOTE_OK : status;
}

const mote_reflection *mote_shader_reflection(mote_shader shader) {
    const mt_shader *found = mote_object_state(shader.id, &mt_shader_kind);
    return found ? found->code.reflection : NULL;
}

static mote_status refuse_entry(const mt_shader *shader, mote_stage stage, const char *name) {
    const mote_reflection *reflection = shader->code.reflection;
    const char *label = mote_object_label(shader->base.id);
    const char *word = stage == MOTE_STAGE_VERTEX     ? "vertex"
                       : stage == MOTE_STAGE_FRAGMENT ? "fragment"
                                                      : "compute";
    mote_names names = {.given = name};
    for (uint32_t i = 0; i < reflection->entry_count; i++) {
        if (reflection->entries[i]->stage == stage) {
            mote_names_add(&names, reflection->entries[i]->name);
        }
    }
    if (name) {
        return mote_fail(MOTE_ERROR_NOT_FOUND, "The %s has no %s entry point '%s'. %s", label, word,
                         name, mote_names_hint(&names));
    }
    return mote_fail(MOTE_ERROR_ARGUMENT, "The %s has several %s entry points: name one. %s", label,
                     word, mote_names_hint(&names));
}

mote_status mt_find_entry(const mt_shader *shader, mote_stage stage, const char *name,
                          const mote_wgsl_entry **entry) {
    const mote_reflection *reflection = shader->code.reflection;
    *entry = NULL;
    for (uint32_t i = 0; i < reflection->entry_count; i++) {
        const mote_wgsl_entry *candidate = reflection->entries[i];
        if (candidate->stage == stage && (!name || strcmp(candidate->name, name) == 0)) {
            if (*entry) {
                return refuse_entry(shader, stage, NULL);
            }
            *entry = candidate;
        }
    }
    return name && !*entry ? refuse_entry(shader, stage, name) : MOTE_OK;
}
