// What mote-scene/gpu needs beside the public functions, which it calls directly.
#include "host.h"

#include "render/resource/buffer.h"
#include "render/resource/texture.h"

#include <mote/splat.h>

#include <string.h>

WEB_EXPORT(files) const mote_files *web_api_files(void) {
    return web_files();
}

// A part with no text is the splatter's, or a library entry.
WEB_EXPORT(findParts) void web_find_parts(mote_part *parts, size_t count) {
    for (mote_part *part = parts; part < parts + count; part++) {
        if (!part->text) {
            const bool is_splatter = strcmp(part->name, "splatter") == 0;
            *part = is_splatter ? mote_splatter_part() : MOTE_LIBRARY(part->name);
        }
    }
}

// The device's number for it, by which the page finds WebGPU's own; 0 on failure.
WEB_EXPORT(bufferObject) mt_object web_buffer_object(mote_buffer buffer) {
    const mt_buffer *found = mote_object_state(buffer.id, &mt_buffer_kind);
    return found ? found->object : 0;
}

// In these two, the page puts its own object in the place of the next that the device would make.

WEB_EXPORT(borrowTexture)
mote_id web_borrow_texture(mote_renderer gpu, const mote_texture_desc *given, uint32_t samples,
                           uint32_t usage) {
    const mt_texture_desc desc = {given->width,  given->height, given->layers,
                                  given->levels, samples,       (mt_shape)given->dimension,
                                  given->format, usage,         &gpu};
    mt_renderer *renderer = mt_renderer_of(gpu);
    mote_id id = 0;
    mt_texture *texture =
        renderer ? mt_texture_make(renderer, gpu.id, given->name, &desc, &id) : NULL;
    if (texture) {
        texture->lent = true;
    }
    return mote_object_finish(id, texture ? MOTE_OK : mote_error_status());
}

WEB_EXPORT(borrowBuffer)
mote_id web_borrow_buffer(mote_renderer gpu, const char *name, uint32_t size, uint32_t usage) {
    const mt_buffer_desc desc = {size, usage, &gpu};
    mt_renderer *renderer = mt_renderer_of(gpu);
    mote_id id = 0;
    mt_buffer *buffer =
        renderer ? mt_child_create(renderer, gpu.id, &mt_buffer_kind, sizeof *buffer, name, &id)
                 : NULL;
    if (!buffer) {
        return mote_object_finish(id, mote_error_status());
    }
    buffer->size = size & ~3U;
    return mote_object_finish(id, mt_create(renderer, MT_BUFFER, name, &desc, &buffer->object));
}
