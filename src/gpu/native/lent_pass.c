// Plays draws into a host's own pass, or into a bundle for it.
#include "gpu/native/lend.h"
#include "gpu/native/native.h"

mote_status mt_native_hold_pass(mt_device *device, void *wgpu_pass, mt_lent_pass *lent) {
    mt_native *native = (mt_native *)device;
    // The one thing that a pass will tell of itself is that it has ended.
    mt_native_begin_scope(native);
    wgpuRenderPassEncoderInsertDebugMarker(wgpu_pass, mt_view_of("Mote"));
    MOTE_TRY(mt_native_end_scope(native, "lent pass"));
    wgpuRenderPassEncoderAddRef(wgpu_pass);
    lent->encoder = wgpu_pass;
    return MOTE_OK;
}

mote_status mt_native_open_bundle(mt_device *device, const mt_bundle_desc *desc,
                                  mt_lent_pass *lent) {
    mt_native *native = (mt_native *)device;
    MOTE_TRY(mt_native_check(native));
    WGPUTextureFormat colors[MT_MAX_COLORS];
    for (uint32_t i = 0; i < desc->color_count; i++) {
        colors[i] = mt_native_format(desc->colors[i]);
    }
    const WGPURenderBundleEncoderDescriptor bundle = {.label = mt_view_of(desc->name),
                                                      .colorFormatCount = desc->color_count,
                                                      .colorFormats = colors,
                                                      .depthStencilFormat =
                                                          mt_native_format(desc->depth_format),
                                                      .sampleCount = desc->samples,
                                                      .depthReadOnly = desc->read_only_depth,
                                                      .stencilReadOnly = true};
    lent->encoder = wgpuDeviceCreateRenderBundleEncoder(native->device, &bundle);
    return MOTE_OK;
}

static void play_in_bundle(const mt_native *native, WGPURenderBundleEncoder bundle,
                           const mt_command *command) {
    const void *body = command + 1;
    const mt_binding *binding = body;
    const mt_set_group *group = body;
    const mt_span *span = body;
    const uint32_t *counts = body;
    switch (command->operation) {
    case MT_SET_PIPELINE:
        wgpuRenderBundleEncoderSetPipeline(bundle, mt_handle(native, binding->object));
        break;
    case MT_SET_GROUP:
        wgpuRenderBundleEncoderSetBindGroup(bundle, group->index, mt_handle(native, group->group),
                                            group->count, group->offsets);
        break;
    case MT_SET_VERTICES:
        wgpuRenderBundleEncoderSetVertexBuffer(
            bundle, binding->index, mt_handle(native, binding->object), 0, WGPU_WHOLE_SIZE);
        break;
    case MT_SET_INDICES:
        wgpuRenderBundleEncoderSetIndexBuffer(bundle, mt_handle(native, binding->object),
                                              WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
        break;
    case MT_DRAW:
        wgpuRenderBundleEncoderDraw(bundle, counts[0], counts[1], counts[2], counts[3]);
        break;
    case MT_DRAW_INDEXED:
        wgpuRenderBundleEncoderDrawIndexed(bundle, counts[0], counts[1], counts[2], 0, counts[3]);
        break;
    case MT_DRAW_INDIRECT:
        wgpuRenderBundleEncoderDrawIndirect(bundle, mt_handle(native, span->buffer), span->offset);
        break;
    case MT_DRAW_INDEXED_INDIRECT:
        wgpuRenderBundleEncoderDrawIndexedIndirect(bundle, mt_handle(native, span->buffer),
                                                   span->offset);
        break;
    default: // the area, which is for the host to set
        break;
    }
}

mote_status mt_native_play_lent(mt_device *device, const mt_lent_pass *lent,
                                const mt_command *commands, size_t size) {
    mt_native *native = (mt_native *)device;
    mt_native_begin_scope(native);
    for (const mt_command *command = commands;
         (size_t)((const char *)command - (const char *)commands) < size;
         command = mt_next_command(command)) {
        if (lent->kind == MT_LENT_BUNDLE) {
            play_in_bundle(native, lent->encoder, command);
        } else {
            mt_native_play_in_pass(native, lent->encoder, command);
        }
    }
    return mt_native_end_scope(native, "lent pass");
}

mote_status mt_native_end_lent(mt_device *device, mt_lent_pass *lent) {
    mote_status status = MOTE_OK;
    if (lent->kind == MT_LENT_BUNDLE) {
        // No error scope catches what goes wrong here. The renderer has checked each draw.
        if (lent->bundle && (status = mt_native_check((mt_native *)device)) == MOTE_OK) {
            *lent->bundle = wgpuRenderBundleEncoderFinish(lent->encoder, NULL);
        }
        wgpuRenderBundleEncoderRelease(lent->encoder);
    } else {
        wgpuRenderPassEncoderRelease(lent->encoder);
    }
    lent->encoder = NULL;
    return status;
}

void mt_native_drop_bundle(void *wgpu_bundle) {
    wgpuRenderBundleRelease(wgpu_bundle);
}
