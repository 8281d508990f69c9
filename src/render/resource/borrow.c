#include <mote/wgpu.h>

#include "gpu/native/lend.h"
#include "render/resource/texture.h"

mote_renderer mote_renderer_borrow(struct WGPUDeviceImpl *device, const mote_renderer_desc *desc) {
    mote_renderer_desc read = {0};
    mt_device *borrowed = NULL;
    mote_status status = device ? mote_desc_read(&read, sizeof read, desc, "mote_renderer_desc")
                                : mote_fail(MOTE_ERROR_ARGUMENT, "The device to borrow is NULL.");
    if (status == MOTE_OK) {
        status = mt_native_borrow(device, &read.allocator, &borrowed);
    }
    return mt_renderer_on(borrowed, status);
}

static mote_status borrow_texture(mote_renderer gpu, void *lent, mote_id *id) {
    mt_renderer *renderer = mt_renderer_of(gpu);
    if (!renderer) {
        return mt_failed();
    }
    if (!lent) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The texture to borrow is NULL.");
    }
    mt_texture_desc desc;
    MOTE_TRY(mt_native_describe(renderer->device, lent, &desc));
    mt_texture *texture = mt_texture_make(renderer, gpu.id, "lent", &desc, id);
    if (!texture) {
        return mt_failed();
    }
    texture->lent = true;
    return MOTE_OK;
}

mote_texture mote_texture_borrow(mote_renderer gpu, struct WGPUTextureImpl *texture) {
    mote_id id = 0;
    const mote_status status = borrow_texture(gpu, texture, &id);
    return (mote_texture){mote_object_finish(id, status)};
}
