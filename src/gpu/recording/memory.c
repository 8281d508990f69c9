// Checked access to the recording back end's objects and their bytes.
#include "gpu/recording/recording.h"

#include <string.h>

mt_recorded *mt_recorded_object(const mt_recorder *recorder, mt_object object,
                                mt_object_kind kind) {
    if (object >= recorder->base.entry_count || recorder->base.entries[object].kind != kind) {
        mote_fail(MOTE_ERROR_DEVICE, "GPU object %u is not a live one of kind %d.", object, kind);
        return NULL;
    }
    return recorder->base.entries[object].handle;
}

uint8_t *mt_recorded_span(const mt_recorder *recorder, const mt_span *span, uint32_t usage) {
    const mt_recorded *buffer = mt_recorded_object(recorder, span->buffer, MT_BUFFER);
    if (!buffer) {
        return NULL;
    }
    const uint64_t size = recorder->base.entries[span->buffer].bytes;
    if (span->offset % 4 || span->offset > size || span->size > size - span->offset ||
        (buffer->usage & usage) != usage || buffer->held) {
        mote_fail(MOTE_ERROR_DEVICE, "The %s cannot give %llu bytes at %llu for usage %u.",
                  buffer->name, (unsigned long long)span->size, (unsigned long long)span->offset,
                  usage);
        return NULL;
    }
    return buffer->bytes + span->offset;
}

mote_status mt_recorded_copy_texels(const mt_recorder *recorder, const mt_texels *texels,
                                    uint8_t *rows, uint64_t pitch, bool to_texture) {
    const mt_recorded *found = mt_recorded_object(recorder, texels->texture, MT_TEXTURE);
    if (!found) {
        return MOTE_ERROR_DEVICE;
    }
    const mt_texture_desc *texture = &found->texture;
    const uint64_t width = mt_level_size(texture->width, texels->level);
    const uint64_t height = mt_level_size(texture->height, texels->level);
    if (texels->level >= texture->levels || texels->x + texels->width > width ||
        texels->y + texels->height > height || texels->layer + texels->layers > texture->layers) {
        return mote_fail(MOTE_ERROR_DEVICE, "A copy lies outside the %s.", found->name);
    }
    const uint32_t texel_size = mote_format_describe(texture->format)->bytes;
    uint8_t *level = found->bytes + mt_texture_bytes(texture, texels->level);
    for (uint32_t layer = texels->layer; layer < texels->layer + texels->layers; layer++) {
        for (uint32_t y = texels->y; y < texels->y + texels->height; y++, rows += pitch) {
            uint8_t *stored = level + ((layer * height + y) * width + texels->x) * texel_size;
            memcpy(to_texture ? stored : rows, to_texture ? rows : stored,
                   (size_t)texels->width * texel_size);
        }
    }
    return MOTE_OK;
}
