// From what a shader's variables hold to the bind groups of a draw or dispatch.
#include "render/shader/shader.h"

#include "base/object.h"

#include <string.h>

void mt_work_read(mt_work *work, mt_object buffer, mote_id handle) {
    work->uses[work->use_count++] = (mt_use){.object = buffer, .handle = handle, .end = UINT64_MAX};
}

mote_status mt_work_indirect(mt_work *work, mote_buffer buffer, uint64_t offset, uint32_t size,
                             mt_span *span) {
    const mt_buffer *found = mt_child_of(work->shader->base.renderer, buffer.id, &mt_buffer_kind);
    if (!found) {
        return mt_failed();
    }
    MOTE_TRY(mt_buffer_check_range(found, offset, size, 4));
    MOTE_TRY(mt_buffer_check_usage(found, MT_BUFFER_INDIRECT));
    mt_work_read(work, found->object, buffer.id);
    *span = (mt_span){offset, size, found->object};
    return MOTE_OK;
}

// For an object that was bound and has been destroyed since.
static mote_status refuse_dead(const mt_work *work, const mt_variable *variable) {
    return mote_fail(mt_failed(), "'%s' of the %s cannot be bound. %s", variable->binding->name,
                     mote_object_label(work->shader->base.id), mote_error());
}

static mote_status bind_own_uniform(mt_work *work, mt_variable *variable, bool moves,
                                    mt_set_group *group, mt_group_entry *entry) {
    MOTE_TRY(mt_uniform_place(work->shader->base.renderer, variable));
    entry->object = variable->ring.buffer;
    entry->size = variable->size;
    if (moves) {
        uint32_t *offset = &group->offsets[group->count++];
        *offset = variable->offset;
        work->uniforms[work->uniform_count++] = (mt_moving_uniform){variable, offset};
    } else {
        entry->offset = variable->offset;
        work->repeatable = false;
    }
    return MOTE_OK;
}

static mote_status bind_buffer(mt_work *work, mt_variable *variable, mt_group_entry *entry) {
    const mt_bound *bound = &variable->bound;
    const mote_wgsl_binding *binding = variable->binding;
    mt_buffer *buffer = bound->id ? mote_object_state(bound->id, &mt_buffer_kind)
                                  : mt_variable_storage(work->shader, variable);
    if (!buffer) {
        return refuse_dead(work, variable);
    }
    const bool storage = binding->kind == MOTE_BINDING_STORAGE;
    const bool written = storage && binding->access != MOTE_ACCESS_READ;
    MOTE_TRY(mt_buffer_check_usage(buffer, storage ? MT_BUFFER_STORAGE : MT_BUFFER_UNIFORM));
    if (written && !buffer->base.renderer->pass.lent.kind) {
        MOTE_TRY(mt_before_write(&buffer->base, &buffer->object));
    }
    const bool ranged = bound->id && bound->ranged;
    entry->object = buffer->object;
    entry->offset = ranged ? bound->offset : 0;
    entry->size = ranged ? bound->size : buffer->size;
    MOTE_TRY(mt_buffer_check_range(buffer, entry->offset, entry->size, 4));
    if (entry->size < binding->type->size) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "'%s' is %s and needs %u bytes, but the %s gives %llu.", binding->name,
                         binding->type_name, binding->type->size,
                         mote_object_label(buffer->base.id), (unsigned long long)entry->size);
    }
    const uint64_t limit = buffer->base.renderer->device->info.max_storage_binding_size;
    if (binding->kind == MOTE_BINDING_UNIFORM) {
        entry->size = variable->size;
    } else if (entry->size > limit) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "'%s' is given %llu bytes, but this device's limit for one storage "
                         "binding is %llu. Bind a range.",
                         binding->name, (unsigned long long)entry->size, (unsigned long long)limit);
    }
    work->uses[work->use_count++] = (mt_use){buffer->object, written, buffer->base.id,
                                             entry->offset, entry->offset + entry->size};
    return MOTE_OK;
}

static mote_status bind_texture(mt_work *work, const mt_variable *variable, mt_group_entry *entry) {
    const mote_wgsl_binding *binding = variable->binding;
    if (!variable->bound.id) {
        return mote_fail(MOTE_ERROR_STATE,
                         "The texture '%s' of the %s is not set. Give it an image by that name.",
                         binding->name, mote_object_label(work->shader->base.id));
    }
    mt_texture *texture = mote_object_state(variable->bound.id, &mt_texture_kind);
    if (!texture) {
        return refuse_dead(work, variable);
    }
    MOTE_TRY(mt_check_texture(variable, texture));
    const bool stored = binding->kind == MOTE_BINDING_STORAGE_TEXTURE;
    const bool written = stored && binding->access != MOTE_ACCESS_READ;
    if (written && !texture->base.renderer->pass.lent.kind) {
        MOTE_TRY(mt_texture_before_write(texture, false));
    }
    const bool all = variable->bound.level == MOTE_ALL_LEVELS;
    const mt_view_desc view = {
        .texture = texture->object,
        .shape = (mt_shape)binding->dimension,
        .level = all ? 0 : variable->bound.level,
        .levels = all && !stored ? texture->info.levels : 1,
        .layers = binding->dimension == MOTE_DIMENSION_3D ? 1 : texture->info.layers,
        .depth_only = mote_format_describe(texture->info.format)->stencil};
    work->uses[work->use_count++] = (mt_use){texture->object,
                                             written,
                                             texture->base.id,
                                             view.level,
                                             view.level + view.levels,
                                             mt_texture_layer_bytes(texture, view.level) *
                                                 mt_texture_layers(texture, view.level)};
    return mt_cache_get(texture->base.renderer, MT_VIEW, mote_object_label(texture->base.id), &view,
                        sizeof view, &entry->object);
}

static mote_status bind_sampler(const mt_work *work, const mt_variable *variable, mt_slot_type type,
                                mt_group_entry *entry) {
    const mt_texture *texture =
        variable->texture ? mt_object_find(variable->texture->bound.id, &mt_texture_kind) : NULL;
    mt_sampler_desc desc = {0};
    if (variable->bound.has_sampler) {
        desc = variable->bound.sampler;
    } else if (texture) {
        const mote_wrap wrap = texture->info.wrap;
        desc = (mt_sampler_desc){.filter = texture->info.filter, .wrap = {wrap, wrap, wrap}};
    }
    if (type == MT_SLOT_NEAREST_SAMPLER) {
        desc.filter = MOTE_FILTER_NEAREST;
    }
    if (desc.anisotropy == 0 || desc.filter == MOTE_FILTER_NEAREST) {
        desc.anisotropy = 1;
    }
    if (type != MT_SLOT_COMPARING_SAMPLER) {
        desc.compare = MOTE_COMPARE_DEFAULT;
    } else if (desc.compare == MOTE_COMPARE_DEFAULT) {
        desc.compare = MOTE_COMPARE_LESS_EQUAL;
    }
    return mt_cache_get(work->shader->base.renderer, MT_SAMPLER, "sampler", &desc, sizeof desc,
                        &entry->object);
}

static mote_status bind(mt_work *work, mt_variable *variable, mt_slot_type type,
                        mt_set_group *group, mt_group_entry *entry) {
    *entry = (mt_group_entry){.binding = variable->binding->binding};
    if (variable->binding->kind == MOTE_BINDING_UNIFORM && !variable->bound.id) {
        return bind_own_uniform(work, variable, type == MT_SLOT_DYNAMIC_UNIFORM, group, entry);
    }
    if (variable->binding->type) {
        return bind_buffer(work, variable, entry);
    }
    return variable->binding->kind == MOTE_BINDING_SAMPLER
               ? bind_sampler(work, variable, type, entry)
               : bind_texture(work, variable, entry);
}

mote_status mt_work_bind(mt_work *work) {
    const mt_shader *shader = work->shader;
    work->uniform_count = 0;
    work->repeatable = true;
    uint32_t next = 0;
    for (uint32_t index = 0; index < work->group_count; index++) {
        mt_set_group *group = &work->groups[index];
        *group = (mt_set_group){.index = index};
        mt_group_desc desc;
        desc.layout = work->layouts[index];
        for (desc.count = 0; next < work->binding_count; next++) {
            mt_variable *variable = &shader->code.variables[work->bindings[next]];
            if (variable->binding->group != index) {
                break;
            }
            MOTE_TRY(
                bind(work, variable, work->slots[next].type, group, &desc.entries[desc.count++]));
        }
        const size_t size = offsetof(mt_group_desc, entries) + desc.count * sizeof(mt_group_entry);
        MOTE_TRY(mt_cache_get(shader->base.renderer, MT_GROUP, mote_object_label(shader->base.id),
                              &desc, size, &group->group));
    }
    return MOTE_OK;
}
