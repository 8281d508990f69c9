// Writing, copying and reading a texture's regions.
#include "render/resource/texture.h"

static mote_status find_texels(const mt_texture *texture, const mote_region *region,
                               mt_texels *texels) {
    const mote_texture_info *info = &texture->info;
    const char *label = mote_object_label(texture->base.id);
    if (info->width == 0 || info->height == 0) {
        return mote_fail(MOTE_ERROR_STATE, "The %s is %u x %u, and has no pixels.", label,
                         info->width, info->height);
    }
    const mote_region all = {.width = info->width, .height = info->height, .layers = info->layers};
    region = region ? region : &all;
    *texels = (mt_texels){
        texture->object, region->level, region->x,      region->y,
        region->layer,   region->width, region->height, region->layers ? region->layers : 1};
    if (region->level >= info->levels) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The %s has no level %u: it has %u.", label,
                         region->level, info->levels);
    }
    const uint32_t width = mt_level_size(info->width, region->level);
    const uint32_t height = mt_level_size(info->height, region->level);
    const uint32_t layers = mt_texture_layers(texture, region->level);
    if (texels->width == 0 || texels->height == 0 || (uint64_t)texels->x + texels->width > width ||
        (uint64_t)texels->y + texels->height > height ||
        (uint64_t)texels->layer + texels->layers > layers) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The region of %u x %u x %u at (%u, %u, %u) is empty, or does not fit in "
                         "the %s, which is %u x %u x %u at level %u.",
                         texels->width, texels->height, texels->layers, texels->x, texels->y,
                         texels->layer, label, width, height, layers, region->level);
    }
    if (mote_format_describe(info->format)->depth &&
        (texels->width != width || texels->height != height)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The %s holds depth, so a region must be whole layers.", label);
    }
    return MOTE_OK;
}

// The rows of those texels as they lie in a buffer.
static mt_rows rows_of(const mt_texture *texture, const mt_texels *texels) {
    const uint64_t length =
        (uint64_t)texels->width * mote_format_describe(texture->info.format)->bytes;
    return (mt_rows){.length = length,
                     .pitch = (length + MT_ALIGNMENT - 1) / MT_ALIGNMENT * MT_ALIGNMENT,
                     .count = (uint64_t)texels->height * texels->layers};
}

static mote_status write_in_turn(mt_renderer *renderer, const mt_texels *texels,
                                 const mt_rows *rows, const uint8_t *pixels) {
    mt_ring *staging = &renderer->staging;
    size_t offset;
    MOTE_TRY(mt_ring_take(renderer, staging, "staging buffer", rows->pitch * rows->count, &offset));
    for (uint64_t row = 0; row < rows->count; row++) {
        mt_ring_put(renderer, staging, offset + row * rows->pitch, pixels + row * rows->length,
                    rows->length);
    }
    const mt_copy_rows copy = {offset, staging->buffer, rows->pitch, *texels};
    return mt_record_copy(renderer, MT_BUFFER_TO_TEXTURE, &copy, sizeof copy, texels->texture,
                          copy.buffer);
}

mote_status mote_texture_write(mote_texture texture, const mote_region *region, const void *pixels,
                               size_t size) {
    mt_texture *found = mote_object_state(texture.id, &mt_texture_kind);
    if (!found) {
        return mt_failed();
    }
    mt_renderer *renderer = found->base.renderer;
    const char *label = mote_object_label(texture.id);
    const char *format = mote_format_describe(found->info.format)->name;
    mt_texels texels = {0};
    MOTE_TRY(mt_device_check(renderer->device));
    MOTE_TRY(mt_texture_check_usage(found, MT_TEXTURE_DESTINATION, "be written"));
    MOTE_TRY(find_texels(found, region, &texels));
    if (mote_format_describe(found->info.format)->depth &&
        found->info.format != MOTE_FORMAT_DEPTH16) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The %s is %s, which only drawing can fill.", label,
                         format);
    }
    const mt_rows rows = rows_of(found, &texels);
    const unsigned long long expected = rows.length * rows.count;
    if (!pixels || size != expected) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "%u x %u x %u texels of the %s (%s) are %llu bytes, but %zu were given.",
                         texels.width, texels.height, texels.layers, label, format, expected,
                         pixels ? size : 0);
    }
    MOTE_TRY(mt_texture_before_write(found, false));
    texels.texture = found->object;
    if (mt_in_use(renderer, found->object)) {
        return write_in_turn(renderer, &texels, &rows, pixels);
    }
    MOTE_TRY(
        renderer->device->backend->write_texture(renderer->device, &texels, pixels, rows.length));
    return mt_uploaded(renderer, size);
}

mote_status mote_texture_copy(mote_texture to, const mote_region *to_corner, mote_texture from,
                              const mote_region *region) {
    mt_texture *destination = mote_object_state(to.id, &mt_texture_kind);
    const mt_texture *source =
        destination ? mt_child_of(destination->base.renderer, from.id, &mt_texture_kind) : NULL;
    if (!source) {
        return mt_failed();
    }
    if (source->info.format != destination->info.format) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The %s is %s, and cannot be copied to %s.",
                         mote_object_label(from.id),
                         mote_format_describe(source->info.format)->name,
                         mote_format_describe(destination->info.format)->name);
    }
    MOTE_TRY(mt_texture_check_usage(source, MT_TEXTURE_SOURCE, "be copied"));
    MOTE_TRY(mt_texture_check_usage(destination, MT_TEXTURE_DESTINATION, "be written"));
    mt_copy_texture copy = {0};
    MOTE_TRY(find_texels(source, region, &copy.from));
    mote_region place = to_corner ? *to_corner : region ? *region : (mote_region){0};
    place.width = copy.from.width;
    place.height = copy.from.height;
    place.layers = copy.from.layers;
    MOTE_TRY(find_texels(destination, &place, &copy.to));
    const bool apart = source->info.dimension != MOTE_DIMENSION_3D &&
                       (copy.to.layer >= copy.from.layer + place.layers ||
                        copy.from.layer >= copy.to.layer + place.layers);
    if (source == destination && copy.from.level == copy.to.level && !apart) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "A copy within the %s must go to another level or layer.",
                         mote_object_label(to.id));
    }
    MOTE_TRY(mt_texture_before_write(destination, false));
    copy.to.texture = destination->object;
    return mt_record_copy(source->base.renderer, MT_COPY_TEXTURE, &copy, sizeof copy,
                          destination->object, source->object);
}

static mote_status record_read(const mt_texture *texture, const mt_texels *texels, mote_id *id) {
    mt_renderer *renderer = texture->base.renderer;
    const mt_rows rows = rows_of(texture, texels);
    mt_copy_rows copy = {.pitch = rows.pitch, .texels = *texels};
    MOTE_TRY(mt_readback_create(renderer, &rows, rows.pitch * rows.count, id, &copy.buffer));
    return mt_record_copy(renderer, MT_TEXTURE_TO_BUFFER, &copy, sizeof copy, copy.buffer,
                          texture->object);
}

static mote_status start_read(mote_texture texture, const mote_region *region, mote_id *id) {
    const mt_texture *found = mote_object_state(texture.id, &mt_texture_kind);
    if (!found) {
        return mt_failed();
    }
    if (found->info.format == MOTE_FORMAT_DEPTH24 ||
        found->info.format == MOTE_FORMAT_DEPTH24_STENCIL8) {
        return mote_fail(
            MOTE_ERROR_ARGUMENT, "The %s is %s, which cannot be read back. Use depth32float.",
            mote_object_label(texture.id), mote_format_describe(found->info.format)->name);
    }
    mt_texels texels = {0};
    MOTE_TRY(mt_texture_check_usage(found, MT_TEXTURE_SOURCE, "be read back"));
    MOTE_TRY(find_texels(found, region, &texels));
    const bool entered = mt_enter(found->base.renderer);
    return mt_leave(found->base.renderer, entered, record_read(found, &texels, id));
}

mote_readback mote_texture_read(mote_texture texture, const mote_region *region) {
    mote_id id = 0;
    const mote_status status = start_read(texture, region, &id);
    return (mote_readback){mote_object_finish(id, status)};
}

mote_status mote_texture_read_wait(mote_texture texture, const mote_region *region, void *pixels,
                                   size_t size) {
    return mt_readback_finish(mote_texture_read(texture, region), pixels, size);
}
