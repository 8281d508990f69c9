// Makes and releases the native back end's objects.
#include "gpu/native/native.h"

static void *make_buffer(mt_native *native, const char *name, const mt_buffer_desc *desc) {
    if (desc->lent) {
        wgpuBufferAddRef(desc->lent);
        return desc->lent;
    }
    const WGPUBufferDescriptor buffer = {
        .label = mt_view_of(name), .usage = desc->usage, .size = desc->size};
    return wgpuDeviceCreateBuffer(native->device, &buffer);
}

static void *make_texture(mt_native *native, const char *name, const mt_texture_desc *desc) {
    if (desc->lent) {
        wgpuTextureAddRef(desc->lent);
        return desc->lent;
    }
    const WGPUTextureDescriptor texture = {
        .label = mt_view_of(name),
        .usage = desc->usage,
        .dimension = desc->shape == MT_SHAPE_3D   ? WGPUTextureDimension_3D
                     : desc->shape == MT_SHAPE_1D ? WGPUTextureDimension_1D
                                                  : WGPUTextureDimension_2D,
        .size = {desc->width, desc->height, desc->layers},
        .format = mt_native_format(desc->format),
        .mipLevelCount = desc->levels,
        .sampleCount = desc->samples};
    return wgpuDeviceCreateTexture(native->device, &texture);
}

static void *make_view(mt_native *native, const char *name, const mt_view_desc *desc) {
    const WGPUTextureViewDescriptor view = {.label = mt_view_of(name),
                                            .dimension = mt_native_shape(desc->shape),
                                            .baseMipLevel = desc->level,
                                            .mipLevelCount = desc->levels,
                                            .baseArrayLayer = desc->layer,
                                            .arrayLayerCount = desc->layers,
                                            .aspect = desc->depth_only ? WGPUTextureAspect_DepthOnly
                                                                       : WGPUTextureAspect_All};
    return wgpuTextureCreateView(mt_handle(native, desc->texture), &view);
}

static void *make_sampler(mt_native *native, const mt_sampler_desc *desc) {
    static const WGPUAddressMode wraps[] = {WGPUAddressMode_ClampToEdge, WGPUAddressMode_Repeat,
                                            WGPUAddressMode_MirrorRepeat};
    const bool linear = desc->filter == MOTE_FILTER_LINEAR;
    const WGPUSamplerDescriptor sampler = {
        .addressModeU = wraps[desc->wrap[0]],
        .addressModeV = wraps[desc->wrap[1]],
        .addressModeW = wraps[desc->wrap[2]],
        .magFilter = linear ? WGPUFilterMode_Linear : WGPUFilterMode_Nearest,
        .minFilter = linear ? WGPUFilterMode_Linear : WGPUFilterMode_Nearest,
        .mipmapFilter = linear ? WGPUMipmapFilterMode_Linear : WGPUMipmapFilterMode_Nearest,
        .lodMaxClamp = 32,
        .compare = (WGPUCompareFunction)desc->compare,
        .maxAnisotropy = desc->anisotropy};
    return wgpuDeviceCreateSampler(native->device, &sampler);
}

static void *make_module(mt_native *native, const char *name, const char *text) {
    const WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL,
                                         .code = mt_view_of(text)};
    return wgpuDeviceCreateShaderModule(
        native->device, &(WGPUShaderModuleDescriptor){&source.chain, mt_view_of(name)});
}

static WGPUBindGroupLayoutEntry layout_entry(const mt_layout_entry *slot) {
    static const WGPUBufferBindingType buffers[] = {
        WGPUBufferBindingType_Uniform, WGPUBufferBindingType_Uniform, WGPUBufferBindingType_Storage,
        WGPUBufferBindingType_ReadOnlyStorage};
    WGPUBindGroupLayoutEntry entry = {.binding = slot->binding, .visibility = slot->stages};
    // Past the buffers, each kind of slot is in webgpu.h's order.
    if (slot->type < MT_SLOT_SAMPLER) {
        entry.buffer.type = buffers[slot->type];
        entry.buffer.hasDynamicOffset = slot->type == MT_SLOT_DYNAMIC_UNIFORM;
        entry.buffer.minBindingSize = slot->min_size;
    } else if (slot->type < MT_SLOT_FLOAT_TEXTURE) {
        entry.sampler.type = WGPUSamplerBindingType_Filtering + (slot->type - MT_SLOT_SAMPLER);
    } else if (slot->type < MT_SLOT_WRITE_TEXTURE) {
        entry.texture.sampleType =
            WGPUTextureSampleType_Float + (slot->type - MT_SLOT_FLOAT_TEXTURE);
        entry.texture.viewDimension = mt_native_shape(slot->shape);
        entry.texture.multisampled = slot->multisampled;
    } else {
        entry.storageTexture.access =
            WGPUStorageTextureAccess_WriteOnly + (slot->type - MT_SLOT_WRITE_TEXTURE);
        entry.storageTexture.format = mt_native_format(slot->format);
        entry.storageTexture.viewDimension = mt_native_shape(slot->shape);
    }
    return entry;
}

static void *make_layout(mt_native *native, const char *name, const mt_layout_desc *desc) {
    WGPUBindGroupLayoutEntry entries[MT_MAX_BINDINGS];
    for (uint32_t i = 0; i < desc->count; i++) {
        entries[i] = layout_entry(&desc->entries[i]);
    }
    const WGPUBindGroupLayoutDescriptor layout = {
        .label = mt_view_of(name), .entryCount = desc->count, .entries = entries};
    return wgpuDeviceCreateBindGroupLayout(native->device, &layout);
}

static void *make_group(mt_native *native, const char *name, const mt_group_desc *desc) {
    WGPUBindGroupEntry entries[MT_MAX_BINDINGS];
    for (uint32_t i = 0; i < desc->count; i++) {
        const mt_group_entry *given = &desc->entries[i];
        const mt_entry *bound = &native->base.entries[given->object];
        entries[i] =
            (WGPUBindGroupEntry){.binding = given->binding,
                                 .buffer = bound->kind == MT_BUFFER ? bound->handle : NULL,
                                 .offset = given->offset,
                                 .size = given->size,
                                 .sampler = bound->kind == MT_SAMPLER ? bound->handle : NULL,
                                 .textureView = bound->kind == MT_VIEW ? bound->handle : NULL};
    }
    const WGPUBindGroupDescriptor group = {.label = mt_view_of(name),
                                           .layout = mt_handle(native, desc->layout),
                                           .entryCount = desc->count,
                                           .entries = entries};
    return wgpuDeviceCreateBindGroup(native->device, &group);
}

static void *make_queries(mt_native *native, const uint32_t *count) {
    const WGPUQuerySetDescriptor queries = {.type = WGPUQueryType_Timestamp, .count = *count};
    return wgpuDeviceCreateQuerySet(native->device, &queries);
}

static void *make(mt_native *native, mt_object_kind kind, const char *name, const void *desc) {
    switch (kind) {
    case MT_BUFFER:
        return make_buffer(native, name, desc);
    case MT_TEXTURE:
        return make_texture(native, name, desc);
    case MT_VIEW:
        return make_view(native, name, desc);
    case MT_SAMPLER:
        return make_sampler(native, desc);
    case MT_MODULE:
        return make_module(native, name, desc);
    case MT_LAYOUT:
        return make_layout(native, name, desc);
    case MT_GROUP:
        return make_group(native, name, desc);
    case MT_QUERIES:
        return make_queries(native, desc);
    default:
        return mt_native_make_pipeline(native, name, desc);
    }
}

mote_status mt_native_create(mt_device *device, mt_object object, const char *name,
                             const void *desc) {
    mt_native *native = (mt_native *)device;
    mt_entry *entry = &device->entries[object];
    if (entry->kind == MT_SURFACE) {
        return mt_native_make_surface(native, desc, &entry->handle);
    }
    entry->compute = entry->kind == MT_PIPELINE && !((const mt_pipeline_desc *)desc)->vertex_module;
    mt_native_begin_scope(native);
    entry->handle = make(native, entry->kind, name, desc);
    mote_status status = mt_native_end_scope(native, name);
    if (!entry->handle) {
        return MOTE_ERROR_MEMORY;
    }
    if (status == MOTE_ERROR_DEVICE && entry->kind == MT_MODULE) {
        status = mt_native_shader_error(native);
    }
    if (status != MOTE_OK) {
        mt_native_release(device, object);
    }
    return status;
}

// Destroying gives the memory back once the GPU has finished with it, whatever else points at it.
void mt_native_release(mt_device *device, mt_object object) {
    const mt_entry *entry = &device->entries[object];
    const bool is_ours = entry->bytes && !entry->shared; // a lent one has no bytes of ours
    switch (entry->kind) {
    case MT_BUFFER:
        if (is_ours) {
            wgpuBufferDestroy(entry->handle);
        }
        wgpuBufferRelease(entry->handle);
        break;
    case MT_TEXTURE:
        if (is_ours) {
            wgpuTextureDestroy(entry->handle);
        }
        wgpuTextureRelease(entry->handle);
        break;
    case MT_VIEW:
        wgpuTextureViewRelease(entry->handle);
        break;
    case MT_SAMPLER:
        wgpuSamplerRelease(entry->handle);
        break;
    case MT_MODULE:
        wgpuShaderModuleRelease(entry->handle);
        break;
    case MT_LAYOUT:
        wgpuBindGroupLayoutRelease(entry->handle);
        break;
    case MT_GROUP:
        wgpuBindGroupRelease(entry->handle);
        break;
    case MT_PIPELINE:
        if (entry->compute) {
            wgpuComputePipelineRelease(entry->handle);
        } else {
            wgpuRenderPipelineRelease(entry->handle);
        }
        break;
    case MT_QUERIES:
        wgpuQuerySetRelease(entry->handle);
        break;
    case MT_SURFACE:
        mt_native_release_surface((mt_native *)device, entry->handle);
        break;
    }
}
