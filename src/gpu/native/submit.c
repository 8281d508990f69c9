// Plays a list of commands into a command buffer, and submits it if it is valid.
#include "gpu/native/native.h"

WGPUTexelCopyTextureInfo mt_native_texels(const mt_native *native, const mt_texels *texels) {
    return (WGPUTexelCopyTextureInfo){.texture = mt_handle(native, texels->texture),
                                      .mipLevel = texels->level,
                                      .origin = {texels->x, texels->y, texels->layer},
                                      .aspect = WGPUTextureAspect_All};
}

static WGPUTextureView view_of(const mt_native *native, mt_object object) {
    const mt_entry *entry = &native->base.entries[object];
    return entry->kind == MT_SURFACE ? mt_native_surface_view(entry->handle) : entry->handle;
}

static WGPURenderPassEncoder begin_render(const mt_native *native, WGPUCommandEncoder encoder,
                                          const mt_begin_render *begin) {
    WGPURenderPassColorAttachment colors[MT_MAX_COLORS];
    for (uint32_t i = 0; i < begin->color_count; i++) {
        const mt_attachment *color = &begin->colors[i];
        colors[i] = (WGPURenderPassColorAttachment){
            .view = view_of(native, color->view),
            .depthSlice = color->slice,
            .resolveTarget = view_of(native, color->resolve),
            .loadOp = begin->color_load == MT_LOAD_CLEAR ? WGPULoadOp_Clear : WGPULoadOp_Load,
            .storeOp = WGPUStoreOp_Store,
            .clearValue = {color->clear[0], color->clear[1], color->clear[2], color->clear[3]}};
    }
    WGPURenderPassDepthStencilAttachment depth = {.view = view_of(native, begin->depth),
                                                  .depthClearValue = begin->depth_clear,
                                                  .depthReadOnly = true,
                                                  .stencilReadOnly = true};
    if (begin->depth_load != MT_LOAD_READ_ONLY) {
        depth.depthLoadOp = begin->depth_load == MT_LOAD_CLEAR ? WGPULoadOp_Clear : WGPULoadOp_Load;
        depth.depthStoreOp = WGPUStoreOp_Store;
        depth.depthReadOnly = false;
    }
    const mt_pass_label *label = &begin->label;
    const WGPURenderPassTimestampWrites stamps = {mt_handle(native, label->queries), label->query,
                                                  label->query + 1};
    const WGPURenderPassDescriptor pass = {.label = mt_view_of(label->name),
                                           .colorAttachmentCount = begin->color_count,
                                           .colorAttachments = colors,
                                           .depthStencilAttachment = begin->depth ? &depth : NULL,
                                           .timestampWrites = label->queries ? &stamps : NULL};
    return wgpuCommandEncoderBeginRenderPass(encoder, &pass);
}

static void set_area(WGPURenderPassEncoder pass, const mt_area *area) {
    const float *viewport = area->viewport;
    const uint32_t *scissor = area->scissor;
    wgpuRenderPassEncoderSetViewport(pass, viewport[0], viewport[1], viewport[2], viewport[3], 0,
                                     1);
    wgpuRenderPassEncoderSetScissorRect(pass, scissor[0], scissor[1], scissor[2], scissor[3]);
}

void mt_native_play_in_pass(const mt_native *native, WGPURenderPassEncoder pass,
                            const mt_command *command) {
    const void *body = command + 1;
    const mt_binding *binding = body;
    const mt_set_group *group = body;
    const mt_span *span = body;
    const uint32_t *counts = body;
    switch (command->operation) {
    case MT_SET_PIPELINE:
        wgpuRenderPassEncoderSetPipeline(pass, mt_handle(native, binding->object));
        break;
    case MT_SET_GROUP:
        wgpuRenderPassEncoderSetBindGroup(pass, group->index, mt_handle(native, group->group),
                                          group->count, group->offsets);
        break;
    case MT_SET_VERTICES:
        wgpuRenderPassEncoderSetVertexBuffer(
            pass, binding->index, mt_handle(native, binding->object), 0, WGPU_WHOLE_SIZE);
        break;
    case MT_SET_INDICES:
        wgpuRenderPassEncoderSetIndexBuffer(pass, mt_handle(native, binding->object),
                                            WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
        break;
    case MT_SET_AREA:
        set_area(pass, body);
        break;
    case MT_DRAW:
        wgpuRenderPassEncoderDraw(pass, counts[0], counts[1], counts[2], counts[3]);
        break;
    case MT_DRAW_INDEXED:
        wgpuRenderPassEncoderDrawIndexed(pass, counts[0], counts[1], counts[2], 0, counts[3]);
        break;
    case MT_DRAW_INDIRECT:
        wgpuRenderPassEncoderDrawIndirect(pass, mt_handle(native, span->buffer), span->offset);
        break;
    default:
        wgpuRenderPassEncoderDrawIndexedIndirect(pass, mt_handle(native, span->buffer),
                                                 span->offset);
    }
}

// This and play_compute return the command that ends the pass.
static const mt_command *play_render(const mt_native *native, WGPUCommandEncoder encoder,
                                     const mt_command *command) {
    WGPURenderPassEncoder pass = begin_render(native, encoder, (const void *)(command + 1));
    while ((command = mt_next_command(command))->operation != MT_END_PASS) {
        mt_native_play_in_pass(native, pass, command);
    }
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    return command;
}

static const mt_command *play_compute(const mt_native *native, WGPUCommandEncoder encoder,
                                      const mt_command *command) {
    const mt_pass_label *label = (const void *)(command + 1);
    const WGPUComputePassTimestampWrites stamps = {mt_handle(native, label->queries), label->query,
                                                   label->query + 1};
    WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(
        encoder, &(WGPUComputePassDescriptor){.label = mt_view_of(label->name),
                                              .timestampWrites = label->queries ? &stamps : NULL});
    while ((command = mt_next_command(command))->operation != MT_END_PASS) {
        const void *body = command + 1;
        if (command->operation == MT_SET_PIPELINE) {
            const mt_binding *binding = body;
            wgpuComputePassEncoderSetPipeline(pass, mt_handle(native, binding->object));
        } else if (command->operation == MT_SET_GROUP) {
            const mt_set_group *group = body;
            wgpuComputePassEncoderSetBindGroup(pass, group->index, mt_handle(native, group->group),
                                               group->count, group->offsets);
        } else if (command->operation == MT_DISPATCH) {
            const uint32_t *counts = body;
            wgpuComputePassEncoderDispatchWorkgroups(pass, counts[0], counts[1], counts[2]);
        } else {
            const mt_span *span = body;
            wgpuComputePassEncoderDispatchWorkgroupsIndirect(pass, mt_handle(native, span->buffer),
                                                             span->offset);
        }
    }
    wgpuComputePassEncoderEnd(pass);
    wgpuComputePassEncoderRelease(pass);
    return command;
}

static void copy_rows(const mt_native *native, WGPUCommandEncoder encoder, const mt_copy_rows *copy,
                      bool to_texture) {
    const WGPUTexelCopyBufferInfo buffer = {{copy->offset, copy->pitch, copy->texels.height},
                                            mt_handle(native, copy->buffer)};
    WGPUTexelCopyTextureInfo texture = mt_native_texels(native, &copy->texels);
    if (wgpuTextureGetFormat(texture.texture) == WGPUTextureFormat_Depth32FloatStencil8) {
        texture.aspect = WGPUTextureAspect_DepthOnly;
    }
    const WGPUExtent3D size = {copy->texels.width, copy->texels.height, copy->texels.layers};
    if (to_texture) {
        wgpuCommandEncoderCopyBufferToTexture(encoder, &buffer, &texture, &size);
    } else {
        wgpuCommandEncoderCopyTextureToBuffer(encoder, &texture, &buffer, &size);
    }
}

static void play_copy(const mt_native *native, WGPUCommandEncoder encoder,
                      const mt_command *command) {
    const void *body = command + 1;
    if (command->operation == MT_CLEAR_BUFFER) {
        const mt_span *span = body;
        wgpuCommandEncoderClearBuffer(encoder, mt_handle(native, span->buffer), span->offset,
                                      span->size);
    } else if (command->operation == MT_COPY_BUFFER) {
        const mt_copy_buffer *copy = body;
        wgpuCommandEncoderCopyBufferToBuffer(encoder, mt_handle(native, copy->from),
                                             copy->from_offset, mt_handle(native, copy->to),
                                             copy->to_offset, copy->size);
    } else if (command->operation == MT_COPY_TEXTURE) {
        const mt_copy_texture *copy = body;
        const WGPUTexelCopyTextureInfo from = mt_native_texels(native, &copy->from);
        const WGPUTexelCopyTextureInfo to = mt_native_texels(native, &copy->to);
        const WGPUExtent3D size = {copy->from.width, copy->from.height, copy->from.layers};
        wgpuCommandEncoderCopyTextureToTexture(encoder, &from, &to, &size);
    } else if (command->operation == MT_RESOLVE_QUERIES) {
        const mt_resolve_queries *resolve = body;
        wgpuCommandEncoderResolveQuerySet(encoder, mt_handle(native, resolve->queries), 0,
                                          resolve->count, mt_handle(native, resolve->buffer), 0);
    } else {
        copy_rows(native, encoder, body, command->operation == MT_BUFFER_TO_TEXTURE);
    }
}

mote_status mt_native_submit(mt_device *device, const mt_command *commands, size_t size) {
    mt_native *native = (mt_native *)device;
    MOTE_TRY(mt_native_check(native));
    mt_native_begin_scope(native);
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(native->device, NULL);
    for (const mt_command *command = commands;
         (size_t)((const char *)command - (const char *)commands) < size;
         command = mt_next_command(command)) {
        if (command->operation == MT_BEGIN_RENDER) {
            command = play_render(native, encoder, command);
        } else if (command->operation == MT_BEGIN_COMPUTE) {
            command = play_compute(native, encoder, command);
        } else {
            play_copy(native, encoder, command);
        }
    }
    WGPUCommandBuffer buffer = wgpuCommandEncoderFinish(encoder, NULL);
    const mote_status status = mt_native_end_scope(native, "frame");
    if (status == MOTE_OK) {
        wgpuQueueSubmit(native->queue, 1, &buffer);
    }
    wgpuCommandBufferRelease(buffer);
    wgpuCommandEncoderRelease(encoder);
    return status;
}
