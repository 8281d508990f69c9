// Making textures. Their writes, copies and reads are in texels.c.
#include "render/resource/texture.h"

#include "base/object.h"

static void destroy_texture(void *state) {
    mt_texture *texture = state;
    mt_retire(texture->base.renderer, &texture->object);
}

const mote_kind mt_texture_kind = {"texture", destroy_texture};

mote_status mt_texture_object(mt_renderer *renderer, const char *label, const mt_texture_desc *desc,
                              mt_object *out) {
    const mote_device_info *info = &renderer->device->info;
    const bool solid = desc->shape == MT_SHAPE_3D;
    const uint32_t limit = solid ? info->max_texture_size_3d : info->max_texture_size;
    const uint32_t layer_limit = solid ? limit : info->max_texture_layers;
    if (desc->width > limit || desc->height > limit) {
        return mote_fail(MOTE_ERROR_LIMIT, "The %s is %u x %u, but this device's limit is %u.",
                         label, desc->width, desc->height, limit);
    }
    if (desc->layers > layer_limit) {
        return mote_fail(MOTE_ERROR_LIMIT, "The %s has %u layers, but this device's limit is %u.",
                         label, desc->layers, layer_limit);
    }
    mt_texture_desc filled = *desc;
    if (desc->width == 0 || desc->height == 0) {
        filled.width = filled.height = 1;
    }
    return mt_create(renderer, MT_TEXTURE, label, &filled, out);
}

mt_texture *mt_texture_make(mt_renderer *renderer, mote_id parent, const char *name,
                            const mt_texture_desc *desc, mote_id *id) {
    mt_texture *texture =
        mt_child_create(renderer, parent, &mt_texture_kind, sizeof *texture, name, id);
    if (!texture) {
        return NULL;
    }
    texture->usage = desc->usage;
    texture->info = (mote_texture_info){.width = desc->width,
                                        .height = desc->height,
                                        .layers = desc->layers,
                                        .levels = desc->levels,
                                        .samples = desc->samples,
                                        .dimension = (mote_dimension)desc->shape,
                                        .format = desc->format,
                                        .storage = desc->usage & MT_TEXTURE_STORAGE};
    const char *label = mote_object_label(parent == renderer->id ? *id : parent);
    return mt_texture_object(renderer, label, desc, &texture->object) == MOTE_OK ? texture : NULL;
}

bool mt_can_draw_into(const mt_renderer *renderer, mote_format format) {
    return mote_format_describe(format)->renderable &&
           (format != MOTE_FORMAT_RG11B10_FLOAT || renderer->device->info.has_rg11b10_targets);
}

uint32_t mt_texture_usage(const mt_renderer *renderer, mote_format format, mt_shape shape,
                          uint32_t samples, bool storage) {
    const bool drawable = mt_can_draw_into(renderer, format) && shape != MT_SHAPE_1D;
    return MT_TEXTURE_SAMPLED | (drawable ? MT_TEXTURE_ATTACHMENT : 0) |
           (samples == 1 ? MT_TEXTURE_SOURCE | MT_TEXTURE_DESTINATION : 0) |
           (storage ? MT_TEXTURE_STORAGE : 0);
}

mote_status mt_texture_check_usage(const mt_texture *texture, uint32_t usage, const char *purpose) {
    if (texture->usage & usage) {
        return MOTE_OK;
    }
    return mote_fail(MOTE_ERROR_ARGUMENT, "The %s (%s, %u sample%s) was not made to %s.",
                     mote_object_label(texture->base.id),
                     mote_format_describe(texture->info.format)->name, texture->info.samples,
                     texture->info.samples == 1 ? "" : "s", purpose);
}

mote_status mt_check_format(const mt_renderer *renderer, mote_format format, bool storage) {
    const mote_format_info *info = mote_format_describe(format);
    if (!info) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "%d is not a mote_format.", (int)format);
    }
    if (format == MOTE_FORMAT_DEPTH32_FLOAT_STENCIL8 &&
        !renderer->device->info.has_depth32_stencil8) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED,
                         "The device was made without the feature depth32float-stencil8. Use "
                         "depth24plus-stencil8.");
    }
    if (storage && !info->storage) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The format %s cannot be a storage texture. Use one with four channels "
                         "in RGBA order, or with 32 bits in each.",
                         info->name);
    }
    return MOTE_OK;
}

mote_status mt_texture_before_write(mt_texture *texture, bool clears) {
    mt_renderer *renderer = texture->base.renderer;
    if (!mt_host_holds(renderer, texture->object) || texture->info.width == 0 ||
        texture->info.height == 0) {
        return MOTE_OK;
    }
    const mote_texture_info *info = &texture->info;
    const char *label = mote_object_label(texture->base.id);
    const mt_texture_desc desc = {info->width,  info->height,  info->layers,
                                  info->levels, info->samples, (mt_shape)info->dimension,
                                  info->format, texture->usage};
    mt_object copy;
    MOTE_TRY(mt_host_find_copy(renderer, texture->object, label, &desc, &copy));
    if (!copy) {
        return MOTE_OK;
    }
    if (info->samples > 1 && !clears) {
        return mote_fail(
            MOTE_ERROR_STATE,
            "A lent draw samples the multisampled %s, so a pass cannot add to it until "
            "mote_host_submitted.",
            label);
    }
    for (uint32_t level = 0; level < info->levels && info->samples == 1; level++) {
        mt_copy_texture whole = {.from = {texture->object, level,
                                          .width = mt_level_size(info->width, level),
                                          .height = mt_level_size(info->height, level),
                                          .layers = mt_texture_layers(texture, level)}};
        whole.to = whole.from;
        whole.to.texture = copy;
        MOTE_TRY(
            mt_record_copy(renderer, MT_COPY_TEXTURE, &whole, sizeof whole, copy, texture->object));
    }
    texture->object = copy;
    renderer->epoch++;
    return MOTE_OK;
}

uint32_t mt_texture_layers(const mt_texture *texture, uint32_t level) {
    return texture->info.dimension == MOTE_DIMENSION_3D ? mt_level_size(texture->info.layers, level)
                                                        : texture->info.layers;
}

uint64_t mt_texture_layer_bytes(const mt_texture *texture, uint32_t level) {
    const mote_texture_info *info = &texture->info;
    return (uint64_t)mt_level_size(info->width, level) * mt_level_size(info->height, level) *
           info->samples * mote_format_describe(info->format)->bytes;
}

static uint32_t count_levels(const mote_texture_desc *desc) {
    uint32_t largest = desc->width > desc->height ? desc->width : desc->height;
    if (desc->dimension == MOTE_DIMENSION_3D && desc->layers > largest) {
        largest = desc->layers;
    }
    uint32_t levels = 1;
    while (desc->dimension != MOTE_DIMENSION_1D && (largest >>= 1)) {
        levels++;
    }
    return levels;
}

// What is wrong with the texture's shape, or NULL.
static const char *shape_fault(const mote_texture_desc *desc) {
    const bool depth = mote_format_describe(desc->format)->depth;
    const bool square = desc->width == desc->height;
    if (desc->width == 0 || desc->height == 0) {
        return "its width and height must be at least 1";
    }
    switch (desc->dimension) {
    case MOTE_DIMENSION_2D:
        return desc->layers == 1 ? NULL : "layers need MOTE_DIMENSION_2D_ARRAY";
    case MOTE_DIMENSION_2D_ARRAY:
        return NULL;
    case MOTE_DIMENSION_CUBE:
        return square && desc->layers == 6 ? NULL : "a cube has 6 square layers";
    case MOTE_DIMENSION_CUBE_ARRAY:
        return square && desc->layers % 6 == 0 ? NULL : "each cube has 6 square layers";
    case MOTE_DIMENSION_3D:
        return depth ? "a 3D texture cannot have a depth format" : NULL;
    case MOTE_DIMENSION_1D:
        return desc->height == 1 && desc->layers == 1 && !depth
                   ? NULL
                   : "a 1D texture is one row of colour";
    default:
        return "its dimension is not a mote_dimension";
    }
}

static mote_status complete(const mt_renderer *renderer, mote_texture_desc *desc) {
    const bool cube =
        desc->dimension == MOTE_DIMENSION_CUBE || desc->dimension == MOTE_DIMENSION_CUBE_ARRAY;
    desc->format = desc->format ? desc->format : MOTE_FORMAT_RGBA8;
    desc->layers = desc->layers ? desc->layers : cube ? 6 : 1;
    if (desc->dimension == MOTE_DIMENSION_1D && desc->height == 0) {
        desc->height = 1;
    }
    MOTE_TRY(mt_check_format(renderer, desc->format, desc->storage));
    const char *fault = shape_fault(desc);
    if (fault) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The texture is %u x %u x %u, but %s.", desc->width,
                         desc->height, desc->layers, fault);
    }
    const uint32_t most = count_levels(desc);
    desc->levels = desc->levels == MOTE_ALL_LEVELS ? most : desc->levels ? desc->levels : 1;
    if (desc->levels > most) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A texture of %u x %u has at most %u levels, not %u.",
                         desc->width, desc->height, most, desc->levels);
    }
    if ((uint32_t)desc->filter > MOTE_FILTER_NEAREST || (uint32_t)desc->wrap > MOTE_WRAP_MIRROR) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The texture's filter (%d) or wrap (%d) is not one.",
                         (int)desc->filter, (int)desc->wrap);
    }
    return MOTE_OK;
}

static mote_status create(mote_renderer gpu, const mote_texture_desc *given, mote_id *id) {
    mt_renderer *renderer = mt_renderer_of(gpu);
    if (!renderer) {
        return mt_failed();
    }
    mote_texture_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_texture_desc"));
    MOTE_TRY(complete(renderer, &desc));
    const mt_shape shape = (mt_shape)desc.dimension;
    const mt_texture_desc made = {
        desc.width,  desc.height,
        desc.layers, desc.levels,
        1,           shape,
        desc.format, mt_texture_usage(renderer, desc.format, shape, 1, desc.storage)};
    mt_texture *texture = mt_texture_make(renderer, gpu.id, desc.name, &made, id);
    if (!texture) {
        return mt_failed();
    }
    texture->info.filter = desc.filter;
    texture->info.wrap = desc.wrap;
    if (!desc.pixels) {
        return MOTE_OK;
    }
    MOTE_TRY(mote_texture_write((mote_texture){*id}, NULL, desc.pixels, desc.pixels_size));
    return mote_texture_make_mipmaps((mote_texture){*id});
}

mote_texture mote_texture_create(mote_renderer gpu, const mote_texture_desc *desc) {
    mote_id id = 0;
    const mote_status status = create(gpu, desc, &id);
    return (mote_texture){mote_object_finish(id, status)};
}

void mote_texture_destroy(mote_texture texture) {
    const mt_texture *found = mt_object_find(texture.id, &mt_texture_kind);
    if (found && !found->of_target) {
        mote_destroy(texture.id);
    }
}

const mote_texture_info *mote_texture_get_info(mote_texture texture) {
    const mt_texture *found = mote_object_state(texture.id, &mt_texture_kind);
    return found ? &found->info : NULL;
}

// `larger` gets the contents, and then the two trade their GPU objects.
static mote_status move_into(mote_texture larger, mt_texture *old) {
    mt_texture *made = mote_object_state(larger.id, &mt_texture_kind);
    if (!made) {
        return mt_failed();
    }
    const mt_texture was = *old;
    for (uint32_t level = 0; level < was.info.levels; level++) {
        const uint32_t width = was.info.width >> level;
        const uint32_t height = was.info.height >> level;
        MOTE_TRY(
            mote_texture_copy(larger, NULL, (mote_texture){was.base.id},
                              MOTE_REGION(.width = width ? width : 1, .height = height ? height : 1,
                                          .layers = was.info.layers, .level = level)));
    }
    old->object = made->object;
    old->info = made->info;
    made->object = was.object;
    made->info = was.info;
    return MOTE_OK;
}

mote_status mote_texture_add_layers(mote_texture texture, uint32_t count) {
    mt_texture *old = mote_object_state(texture.id, &mt_texture_kind);
    if (!old || count == 0) {
        return old ? MOTE_OK : mt_failed();
    }
    const mote_texture_info *info = &old->info;
    if (info->dimension != MOTE_DIMENSION_2D_ARRAY || old->lent) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The %s cannot grow; expected a 2D array that Mote made.",
                         mote_object_label(texture.id));
    }
    const mote_texture larger = mote_texture_create(
        (mote_renderer){old->base.renderer->id},
        MOTE_TEXTURE(.width = info->width, .height = info->height,
                     .layers =
                         count < UINT32_MAX - info->layers ? info->layers + count : UINT32_MAX,
                     .dimension = info->dimension, .format = info->format, .levels = info->levels,
                     .storage = info->storage, .filter = info->filter, .wrap = info->wrap));
    const mote_status status = move_into(larger, old);
    mote_texture_destroy(larger);
    return status;
}
