// Binding the user's buffers, textures and samplers to a shader's variables.
#include "render/shader/shader.h"

#include <string.h>

mt_variable *mt_variable_named(mt_shader *shader, const char *name, mote_binding_kind kind,
                               mote_binding_kind other_kind, const char *expected) {
    mt_wgsl_place place;
    if (mt_wgsl_find(shader->code.wgsl, name, &place) != MOTE_OK) {
        return NULL;
    }
    mt_variable *variable = &shader->code.variables[place.binding];
    const mote_wgsl_binding *binding = variable->binding;
    if (strcmp(binding->name, name) != 0) {
        mote_fail(MOTE_ERROR_ARGUMENT, "'%s' is part of '%s'; expected a whole variable.", name,
                  binding->name);
        return NULL;
    }
    if (binding->kind != kind && binding->kind != other_kind) {
        mote_fail(MOTE_ERROR_ARGUMENT, "'%s' is %s; expected %s.", name, binding->type_name,
                  expected);
        return NULL;
    }
    return variable;
}

static void bind(mt_shader *shader, mt_variable *variable, mt_bound bound) {
    variable->bound = bound;
    shader->base.renderer->epoch++;
}

static mote_status set_buffer(mt_shader *shader, const char *name, mt_bound bound) {
    mt_variable *variable = mt_variable_named(shader, name, MOTE_BINDING_UNIFORM,
                                              MOTE_BINDING_STORAGE, "a uniform or storage");
    if (!variable) {
        return mt_failed();
    }
    if (bound.id) {
        const mt_buffer *buffer = mt_child_of(shader->base.renderer, bound.id, &mt_buffer_kind);
        if (!buffer) {
            return mt_failed();
        }
        MOTE_TRY(mt_buffer_check_range(buffer, bound.offset, bound.size, 4));
        if (bound.offset % MT_ALIGNMENT) {
            return mote_fail(MOTE_ERROR_ARGUMENT,
                             "The offset for '%s' is %llu; expected a multiple of 256.", name,
                             (unsigned long long)bound.offset);
        }
    }
    bind(shader, variable, bound);
    return MOTE_OK;
}

static mote_status set_buffer_of(mote_shader shader, const char *name, mt_bound bound) {
    mt_shader *found = mote_object_state(shader.id, &mt_shader_kind);
    return found ? mote_object_remember(shader.id, set_buffer(found, name, bound)) : mt_failed();
}

mote_status mote_shader_set_buffer(mote_shader shader, const char *name, mote_buffer buffer) {
    return set_buffer_of(shader, name, (mt_bound){.id = buffer.id});
}

mote_status mote_shader_set_buffer_range(mote_shader shader, const char *name, mote_buffer buffer,
                                         uint64_t offset, uint64_t size) {
    return set_buffer_of(shader, name, (mt_bound){buffer.id, true, offset, size});
}

mote_buffer mote_shader_buffer(mote_shader shader, const char *name) {
    mt_shader *found = mote_object_state(shader.id, &mt_shader_kind);
    mt_variable *variable = found ? mt_variable_named(found, name, MOTE_BINDING_STORAGE,
                                                      MOTE_BINDING_STORAGE, "a storage variable")
                                  : NULL;
    if (variable && variable->bound.id) {
        return (mote_buffer){variable->bound.id};
    }
    if (variable && mt_variable_storage(found, variable)) {
        return variable->storage;
    }
    return (mote_buffer){mote_object_finish(0, mt_failed())};
}

// A stack of 2D layers can be seen in any way that its size allows.
static bool shape_suits(mote_dimension wanted, const mote_texture_info *info) {
    if (wanted >= MOTE_DIMENSION_3D || info->dimension >= MOTE_DIMENSION_3D) {
        return wanted == info->dimension;
    }
    const bool square = info->width == info->height;
    return wanted == MOTE_DIMENSION_2D_ARRAY ||
           (wanted == MOTE_DIMENSION_2D && info->layers == 1) ||
           (wanted == MOTE_DIMENSION_CUBE && square && info->layers == 6) ||
           (wanted == MOTE_DIMENSION_CUBE_ARRAY && square && info->layers % 6 == 0);
}

static bool format_suits(const mote_wgsl_binding *binding, const mote_format_info *format) {
    if (binding->kind == MOTE_BINDING_STORAGE_TEXTURE) {
        return strcmp(binding->texel_format, format->name) == 0;
    }
    if (binding->depth) {
        return format->depth;
    }
    return format->uint == (binding->sample_type == MOTE_SCALAR_U32) &&
           format->sint == (binding->sample_type == MOTE_SCALAR_I32);
}

mote_status mt_check_texture(const mt_variable *variable, const mt_texture *texture) {
    static const char *const shapes[] = {"2D", "2D array", "cube", "cube array", "3D", "1D"};
    const mote_wgsl_binding *binding = variable->binding;
    const mote_texture_info *info = &texture->info;
    const mote_format_info *format = mote_format_describe(info->format);
    if (!shape_suits(binding->dimension, info) || !format_suits(binding, format) ||
        binding->multisampled != (info->samples > 1)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' is %s, but the %s is %s%s %s.", binding->name,
                         binding->type_name, mote_object_label(texture->base.id),
                         info->samples > 1 ? "multisampled " : "", shapes[info->dimension],
                         format->name);
    }
    return binding->kind == MOTE_BINDING_TEXTURE
               ? mt_texture_check_usage(texture, MT_TEXTURE_SAMPLED, "be sampled")
               : mt_texture_check_usage(texture, MT_TEXTURE_STORAGE, "be storage: set .storage");
}

static mote_status set_texture(mt_shader *shader, const char *name, mote_id id, uint32_t level) {
    mt_variable *variable = mt_variable_named(shader, name, MOTE_BINDING_TEXTURE,
                                              MOTE_BINDING_STORAGE_TEXTURE, "a texture");
    const mt_texture *texture =
        variable ? mt_child_of(shader->base.renderer, id, &mt_texture_kind) : NULL;
    if (!texture) {
        return mt_failed();
    }
    MOTE_TRY(mt_check_texture(variable, texture));
    if (level != MOTE_ALL_LEVELS && level >= texture->info.levels) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The %s has no level %u: it has %u.",
                         mote_object_label(id), level, texture->info.levels);
    }
    bind(shader, variable, (mt_bound){.id = id, .level = level});
    return MOTE_OK;
}

mote_status mote_shader_set_texture_level(mote_shader shader, const char *name,
                                          mote_texture texture, uint32_t level) {
    mt_shader *found = mote_object_state(shader.id, &mt_shader_kind);
    return found ? mote_object_remember(shader.id, set_texture(found, name, texture.id, level))
                 : mt_failed();
}

mote_status mote_shader_set_texture(mote_shader shader, const char *name, mote_texture texture) {
    return mote_shader_set_texture_level(shader, name, texture, MOTE_ALL_LEVELS);
}

static mote_status set_sampler(mt_shader *shader, const char *name,
                               const mote_sampler_desc *given) {
    mt_variable *variable =
        mt_variable_named(shader, name, MOTE_BINDING_SAMPLER, MOTE_BINDING_SAMPLER, "a sampler");
    if (!variable) {
        return mt_failed();
    }
    mote_sampler_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_sampler_desc"));
    if ((uint32_t)desc.filter > MOTE_FILTER_NEAREST || (uint32_t)desc.wrap_x > MOTE_WRAP_MIRROR ||
        (uint32_t)desc.wrap_y > MOTE_WRAP_MIRROR || (uint32_t)desc.wrap_z > MOTE_WRAP_MIRROR ||
        (uint32_t)desc.compare > MOTE_COMPARE_ALWAYS) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The sampler '%s' was given a filter, wrap or compare that is not one.",
                         name);
    }
    if (desc.anisotropy > (desc.filter == MOTE_FILTER_LINEAR ? 16 : 1)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The anisotropy of '%s' is %u; expected up to 16, with linear filtering.",
                         name, desc.anisotropy);
    }
    const mt_sampler_desc sampler = {
        desc.filter, {desc.wrap_x, desc.wrap_y, desc.wrap_z}, desc.anisotropy, desc.compare};
    bind(shader, variable, (mt_bound){.has_sampler = given != NULL, .sampler = sampler});
    return MOTE_OK;
}

mote_status mote_shader_set_sampler(mote_shader shader, const char *name,
                                    const mote_sampler_desc *desc) {
    mt_shader *found = mote_object_state(shader.id, &mt_shader_kind);
    return found ? mote_object_remember(shader.id, set_sampler(found, name, desc)) : mt_failed();
}
