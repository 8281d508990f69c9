#include <mote/wgpu.h>

#include "gpu/native/lend.h"
#include "render/resource/buffer.h"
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

// The renderer, if it is a borrowed one; otherwise NULL with an error.
static mt_renderer *borrower_of(mote_renderer gpu) {
    mt_renderer *renderer = mt_renderer_of(gpu);
    if (renderer && !mt_native_is_borrowed(renderer->device)) {
        mote_fail(MOTE_ERROR_STATE,
                  "Only a renderer from mote_renderer_borrow shares objects with its host.");
        return NULL;
    }
    return renderer;
}

// The same, if there is also something to borrow.
static mt_renderer *borrower_for(mote_renderer gpu, const void *lent, const char *noun) {
    mt_renderer *renderer = borrower_of(gpu);
    if (renderer && !lent) {
        mote_fail(MOTE_ERROR_ARGUMENT, "The %s to borrow is NULL.", noun);
        return NULL;
    }
    return renderer;
}

static mote_status borrow_texture(mote_renderer gpu, void *lent, mote_id *id) {
    mt_renderer *renderer = borrower_for(gpu, lent, "texture");
    if (!renderer) {
        return mt_failed();
    }
    mt_texture_desc desc;
    MOTE_TRY(mt_native_describe_texture(lent, &desc));
    mt_texture *texture = mt_texture_make(renderer, gpu.id, "lent", &desc, id);
    if (!texture) {
        return mt_failed();
    }
    texture->lent = renderer->notes[texture->object].hosts_own = true;
    return MOTE_OK;
}

mote_texture mote_texture_borrow(mote_renderer gpu, struct WGPUTextureImpl *texture) {
    mote_id id = 0;
    const mote_status status = borrow_texture(gpu, texture, &id);
    return (mote_texture){mote_object_finish(id, status)};
}

static mote_status borrow_buffer(mote_renderer gpu, void *lent, mote_id *id) {
    mt_renderer *renderer = borrower_for(gpu, lent, "buffer");
    if (!renderer) {
        return mt_failed();
    }
    const mt_buffer_desc desc = mt_native_describe_buffer(lent);
    // wgpu-native aborts on a submit that uses a mapped buffer, and will not say whether one is.
    if (desc.usage & (MT_BUFFER_MAP | MT_BUFFER_MAP_TO_WRITE)) {
        return mote_fail(
            MOTE_ERROR_ARGUMENT,
            "The lent buffer is one for mapping. Lend one without MapRead and MapWrite.");
    }
    mt_buffer *buffer =
        mt_child_create(renderer, gpu.id, &mt_buffer_kind, sizeof *buffer, "lent", id);
    if (!buffer) {
        return mt_failed();
    }
    MOTE_TRY(mt_create(renderer, MT_BUFFER, mote_object_label(*id), &desc, &buffer->object));
    buffer->size = desc.size & ~(uint64_t)3;
    renderer->notes[buffer->object].hosts_own = true;
    return MOTE_OK;
}

mote_buffer mote_buffer_borrow(mote_renderer gpu, struct WGPUBufferImpl *buffer) {
    mote_id id = 0;
    const mote_status status = borrow_buffer(gpu, buffer, &id);
    return (mote_buffer){mote_object_finish(id, status)};
}

struct WGPUBufferImpl *mote_buffer_share(mote_buffer buffer) {
    mt_buffer *found = mote_object_state(buffer.id, &mt_buffer_kind);
    mt_renderer *renderer = found ? borrower_of((mote_renderer){found->base.renderer->id}) : NULL;
    if (!renderer || mt_before_write(&found->base, &found->object) != MOTE_OK) {
        return NULL;
    }
    mt_entry *entry = &renderer->device->entries[found->object];
    entry->shared = renderer->notes[found->object].hosts_own = true;
    return entry->handle;
}

// The pass, if it got its encoder. Otherwise it is ended, and the handle carries the error.
static mote_render_pass opened(mote_render_pass pass, mote_status status) {
    return status == MOTE_OK
               ? pass
               : (mote_render_pass){mote_object_finish(0, mote_render_pass_finish(pass, status))};
}

mote_render_pass mote_render_pass_borrow(mote_renderer gpu, struct WGPURenderPassEncoderImpl *pass,
                                         const mote_render_pass_desc *desc) {
    mt_renderer *renderer = borrower_for(gpu, pass, "pass");
    const mote_render_pass begun =
        mt_render_pass_begin(renderer, desc, (mt_lent_pass){MT_LENT_PASS});
    return renderer && mote_alive(begun.id)
               ? opened(begun, mt_native_hold_pass(renderer->device, pass, &renderer->pass.lent))
               : begun;
}

mote_render_pass mote_bundle_begin(mote_renderer gpu, const mote_render_pass_desc *desc) {
    mt_renderer *renderer = borrower_of(gpu);
    const mote_render_pass begun =
        mt_render_pass_begin(renderer, desc, (mt_lent_pass){MT_LENT_BUNDLE});
    if (!renderer || !mote_alive(begun.id)) {
        return begun;
    }
    mt_open_pass *pass = &renderer->pass;
    const mt_outputs *outputs = &pass->outputs;
    const mt_bundle_desc bundle = {pass->begin.label.name,     outputs->colors,
                                   outputs->color_count,       outputs->info.samples,
                                   outputs->info.depth_format, outputs->read_only_depth};
    return opened(begun, mt_native_open_bundle(renderer->device, &bundle, &pass->lent));
}

mote_status mote_bundle_end(mote_render_pass pass, struct WGPURenderBundleImpl **bundle) {
    if (!bundle) {
        return mote_render_pass_finish(
            pass, mote_fail(MOTE_ERROR_ARGUMENT, "The place for the bundle is NULL."));
    }
    *bundle = NULL;
    mt_renderer *renderer = mote_object_state(pass.id, &mt_render_pass_kind);
    if (!renderer) {
        return mt_failed();
    }
    if (renderer->pass.lent.kind != MT_LENT_BUNDLE) {
        return mote_render_pass_finish(pass, mote_fail(MOTE_ERROR_ARGUMENT,
                                                       "The %s is not from mote_bundle_begin.",
                                                       mote_object_label(pass.id)));
    }
    void *made = NULL;
    renderer->pass.lent.bundle = &made;
    const mote_status status = mote_render_pass_end(pass);
    if (status == MOTE_OK) {
        *bundle = made;
    } else if (made) {
        mt_native_drop_bundle(made);
    }
    return status;
}

mote_status mote_host_submitted(mote_renderer gpu) {
    mt_renderer *renderer = borrower_of(gpu);
    if (!renderer) {
        return mt_failed();
    }
    if (renderer->frame.open && renderer->host.frame == renderer->frame.number) {
        return mote_fail(MOTE_ERROR_STATE,
                         "The frame with the lent pass is still open, so its values are not on the "
                         "GPU. End the pass and Mote's frame before you submit.");
    }
    renderer->host.submits++;
    renderer->host.passes = 0;
    return MOTE_OK;
}
