// From the bindings that a draw or dispatch reaches to its layouts and its pipeline.
#include "render/shader/shader.h"

#include "base/object.h"

#include <math.h>
#include <string.h>

static mote_status add_binding(mt_work *work, uint32_t index, uint32_t stages) {
    const mote_wgsl_binding *binding = work->shader->code.reflection->bindings[index];
    if (work->binding_count == MT_MAX_BINDINGS || binding->group >= MT_MAX_GROUPS) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "'%s' is past the limits of a shader: %d bindings, in groups 0 to %d.",
                         binding->name, MT_MAX_BINDINGS, MT_MAX_GROUPS - 1);
    }
    work->slots[work->binding_count] =
        (mt_layout_entry){.binding = binding->binding, .stages = stages};
    work->bindings[work->binding_count++] = index;
    work->group_count = binding->group + 1;
    return MOTE_OK;
}

// Merges two ascending lists.
static mote_status list_bindings(mt_work *work, const mote_wgsl_entry *first,
                                 const mote_wgsl_entry *second) {
    for (uint32_t i = 0, j = 0;;) {
        const uint32_t a = first && i < first->binding_count ? first->bindings[i] : UINT32_MAX;
        const uint32_t b = second && j < second->binding_count ? second->bindings[j] : UINT32_MAX;
        const uint32_t index = a < b ? a : b;
        if (index == UINT32_MAX) {
            return MOTE_OK;
        }
        i += a == index;
        j += b == index;
        MOTE_TRY(add_binding(work, index,
                             (a == index ? first->stage : 0) | (b == index ? second->stage : 0)));
    }
}

// A texture that is not bound yet counts as the usual kind, for compiling ahead.
static bool can_filter(const mt_variable *variable) {
    const mt_texture *texture = mt_object_find(variable->bound.id, &mt_texture_kind);
    return !variable->binding->depth && !variable->binding->multisampled &&
           variable->binding->sample_type == MOTE_SCALAR_F32 &&
           (!texture || mote_format_describe(texture->info.format)->filterable);
}

static mt_slot_type texture_type(const mt_variable *variable) {
    const mote_wgsl_binding *binding = variable->binding;
    if (binding->kind == MOTE_BINDING_STORAGE_TEXTURE) {
        return binding->access == MOTE_ACCESS_WRITE  ? MT_SLOT_WRITE_TEXTURE
               : binding->access == MOTE_ACCESS_READ ? MT_SLOT_READ_TEXTURE
                                                     : MT_SLOT_READ_WRITE_TEXTURE;
    }
    if (binding->depth) {
        return MT_SLOT_DEPTH_TEXTURE;
    }
    if (binding->sample_type != MOTE_SCALAR_F32) {
        return binding->sample_type == MOTE_SCALAR_I32 ? MT_SLOT_SINT_TEXTURE
                                                       : MT_SLOT_UINT_TEXTURE;
    }
    return can_filter(variable) ? MT_SLOT_FLOAT_TEXTURE : MT_SLOT_UNFILTERED_TEXTURE;
}

// WebGPU refuses a sampler that might filter beside a texture that cannot be filtered. Which
// texture a sampler is used with is known only from its name, or when they are all alike.
static mt_slot_type sampler_type(const mt_work *work, const mt_variable *variable) {
    if (variable->binding->depth) {
        return MT_SLOT_COMPARING_SAMPLER;
    }
    bool some_filter = false;
    bool some_do_not = false;
    for (uint32_t i = 0; i < work->binding_count; i++) {
        const mt_variable *other = &work->shader->code.variables[work->bindings[i]];
        if (other->binding->kind == MOTE_BINDING_TEXTURE) {
            *(can_filter(other) ? &some_filter : &some_do_not) = true;
        }
    }
    const mt_bound *bound = &variable->bound;
    const bool nearest = !some_filter || (variable->texture && !can_filter(variable->texture)) ||
                         (bound->has_sampler && bound->sampler.filter == MOTE_FILTER_NEAREST);
    return some_do_not && nearest ? MT_SLOT_NEAREST_SAMPLER : MT_SLOT_SAMPLER;
}

static mote_status choose_slot(const mt_work *work, const mt_variable *variable,
                               uint32_t *dynamic_count, mt_layout_entry *slot) {
    const mote_wgsl_binding *binding = variable->binding;
    if (binding->kind == MOTE_BINDING_UNIFORM) {
        const bool moves = !variable->bound.id && *dynamic_count < MT_MAX_DYNAMIC_OFFSETS;
        slot->type = moves ? MT_SLOT_DYNAMIC_UNIFORM : MT_SLOT_UNIFORM;
        *dynamic_count += moves;
    } else if (binding->kind == MOTE_BINDING_STORAGE) {
        slot->type = binding->access == MOTE_ACCESS_READ ? MT_SLOT_READ_STORAGE : MT_SLOT_STORAGE;
    } else if (binding->kind == MOTE_BINDING_SAMPLER) {
        slot->type = sampler_type(work, variable);
    } else {
        slot->type = texture_type(variable);
        slot->shape = (mt_shape)binding->dimension;
        slot->multisampled = binding->multisampled;
    }
    slot->min_size = binding->type ? binding->type->size : 0;
    if (binding->kind == MOTE_BINDING_STORAGE_TEXTURE) {
        slot->format = mote_format_named(binding->texel_format);
        if (!slot->format) {
            return mote_fail(MOTE_ERROR_UNSUPPORTED,
                             "'%s' has the format %s, which Mote does not support.", binding->name,
                             binding->texel_format);
        }
    }
    return MOTE_OK;
}

// What the device refuses of a layout or pipeline is a fault of the shader.
static mote_status blame_shader(mote_status status) {
    return status == MOTE_ERROR_DEVICE ? mote_fail(MOTE_ERROR_SHADER, "%s", mote_error()) : status;
}

// The device knows an override with an @id by that number alone, so its name is added.
static mote_status blame_pipeline(const mt_code *code, mote_status status) {
    for (uint32_t i = 0; status == MOTE_ERROR_DEVICE && i < code->reflection->override_count; i++) {
        const mote_wgsl_override *override = code->reflection->overrides[i];
        if (!override->has_default && isnan(code->override_values[i])) {
            return mote_fail(MOTE_ERROR_SHADER,
                             "%s (the override '%s' has no default, and is not set)", mote_error(),
                             override->name);
        }
    }
    return blame_shader(status);
}

mote_status mt_work_begin(mt_work *work, mt_shader *shader, const mote_wgsl_entry *first,
                          const mote_wgsl_entry *second) {
    work->shader = shader;
    work->binding_count = work->group_count = work->use_count = 0;
    MOTE_TRY(list_bindings(work, first, second));
    uint32_t next = 0;
    uint32_t dynamic_count = 0;
    for (uint32_t group = 0; group < work->group_count; group++) {
        mt_layout_desc layout;
        layout.module = shader->code.source->module;
        layout.count = 0;
        for (; next < work->binding_count; next++) {
            const mt_variable *variable = &shader->code.variables[work->bindings[next]];
            if (variable->binding->group != group) {
                break;
            }
            MOTE_TRY(choose_slot(work, variable, &dynamic_count, &work->slots[next]));
            layout.entries[layout.count++] = work->slots[next];
        }
        const size_t size =
            offsetof(mt_layout_desc, entries) + layout.count * sizeof(mt_layout_entry);
        MOTE_TRY(blame_shader(mt_cache_get(shader->base.renderer, MT_LAYOUT,
                                           mote_object_label(shader->base.id), &layout, size,
                                           &work->layouts[group])));
    }
    return MOTE_OK;
}

mote_status mt_work_pipeline(mt_work *work, const mt_pipeline_desc *desc, bool ahead) {
    const mt_code *code = &work->shader->code;
    mt_renderer *renderer = work->shader->base.renderer;
    const size_t room = sizeof *desc + code->reflection->override_count * sizeof(mt_constant);
    MOTE_TRY(mote_reserve(&renderer->allocator, &renderer->scratch, &renderer->scratch_capacity,
                          room, 1));
    mt_pipeline_desc *whole = memcpy(renderer->scratch, desc, sizeof *desc);
    whole->module = code->source->module;
    whole->layout_count = work->group_count;
    memcpy(whole->layouts, work->layouts, work->group_count * sizeof(mt_object));

    mt_constant *constants = memset(whole + 1, 0, room - sizeof *desc);
    for (uint32_t i = 0; i < code->reflection->override_count; i++) {
        const mote_wgsl_override *override = code->reflection->overrides[i];
        if (!isnan(code->override_values[i])) {
            mt_constant *constant = &constants[whole->constant_count++];
            constant->key = override->id >= 0 ? code->source->overrides[i].number : override->name;
            constant->value = code->override_values[i];
        }
    }
    mt_device *device = renderer->device;
    device->compile_ahead = ahead;
    mote_status status =
        mt_cache_get(renderer, MT_PIPELINE, mote_object_label(work->shader->base.id), whole,
                     sizeof *whole + whole->constant_count * sizeof(mt_constant), &work->pipeline);
    if (status == MOTE_OK) {
        status = device->backend->state(device, work->pipeline);
    }
    return status == MOTE_PENDING ? MOTE_OK : blame_pipeline(code, status);
}
