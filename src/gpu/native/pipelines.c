#include "gpu/native/native.h"

static WGPUVertexFormat vertex_format(const mt_vertex_input *input) {
    // In webgpu.h each type's wider formats follow its narrowest.
    static const WGPUVertexFormat narrowest[] = {
        WGPUVertexFormat_Float32,   WGPUVertexFormat_Uint32,    WGPUVertexFormat_Sint32,
        WGPUVertexFormat_Float16x2, WGPUVertexFormat_Unorm16x2, WGPUVertexFormat_Snorm16x2,
        WGPUVertexFormat_Uint16x2,  WGPUVertexFormat_Sint16x2,  WGPUVertexFormat_Unorm8x2,
        WGPUVertexFormat_Snorm8x2,  WGPUVertexFormat_Uint8x2,   WGPUVertexFormat_Sint8x2};
    return narrowest[input->type] +
           (input->type < MOTE_VERTEX_FLOAT16 ? input->components - 1 : input->components / 4);
}

// Factors and operations are in webgpu.h's order, which starts at 1.
static WGPUBlendComponent blend_component(mote_blend_rule rule) {
    return (WGPUBlendComponent){.operation = WGPUBlendOperation_Add + rule.operation,
                                .srcFactor = WGPUBlendFactor_Zero + rule.source,
                                .dstFactor = WGPUBlendFactor_Zero + rule.target};
}

static WGPUPrimitiveState primitive_state(const mt_pipeline_desc *desc) {
    static const WGPUPrimitiveTopology topologies[] = {
        WGPUPrimitiveTopology_TriangleList, WGPUPrimitiveTopology_TriangleStrip,
        WGPUPrimitiveTopology_LineList, WGPUPrimitiveTopology_LineStrip,
        WGPUPrimitiveTopology_PointList};
    const bool strip = desc->topology == MOTE_TOPOLOGY_TRIANGLE_STRIP ||
                       desc->topology == MOTE_TOPOLOGY_LINE_STRIP;
    return (WGPUPrimitiveState){.topology = topologies[desc->topology],
                                .stripIndexFormat =
                                    strip ? WGPUIndexFormat_Uint32 : WGPUIndexFormat_Undefined,
                                .frontFace = WGPUFrontFace_CCW,
                                .cullMode = WGPUCullMode_None + desc->cull};
}

static void describe_streams(const mt_pipeline_desc *desc, WGPUVertexBufferLayout *streams,
                             WGPUVertexAttribute *attributes) {
    for (uint32_t stream = 0; stream < desc->stream_count; stream++) {
        streams[stream] = (WGPUVertexBufferLayout){.stepMode = desc->streams[stream].per_instance
                                                                   ? WGPUVertexStepMode_Instance
                                                                   : WGPUVertexStepMode_Vertex,
                                                   .arrayStride = desc->streams[stream].stride,
                                                   .attributes = attributes};
        for (const mt_vertex_input *input = desc->inputs; input < desc->inputs + desc->input_count;
             input++) {
            if (input->buffer == stream) {
                *attributes++ =
                    (WGPUVertexAttribute){vertex_format(input), input->offset, input->location};
                streams[stream].attributeCount++;
            }
        }
    }
}

static void *make_render(mt_native *native, const char *name, const mt_pipeline_desc *desc,
                         WGPUPipelineLayout layout, const WGPUConstantEntry *constants) {
    WGPUVertexBufferLayout streams[MT_MAX_VERTEX_BUFFERS];
    WGPUVertexAttribute attributes[MT_MAX_ATTRIBUTES];
    describe_streams(desc, streams, attributes);

    const WGPUBlendState blend = {blend_component(desc->color_blend),
                                  blend_component(desc->alpha_blend)};
    WGPUColorTargetState targets[MT_MAX_COLORS];
    for (uint32_t i = 0; i < desc->color_count; i++) {
        targets[i] = (WGPUColorTargetState){
            .format = mt_native_format(desc->colors[i].format),
            .blend = desc->colors[i].blended ? &blend : NULL,
            .writeMask = desc->colors[i].written ? WGPUColorWriteMask_All : 0};
    }
    const WGPUFragmentState fragment = {.module = mt_handle(native, desc->module),
                                        .entryPoint = mt_view_of(desc->entry),
                                        .constantCount = desc->constant_count,
                                        .constants = constants,
                                        .targetCount = desc->color_count,
                                        .targets = targets};
    const WGPUStencilFaceState no_stencil = {WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                             WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    const WGPUDepthStencilState depth = {
        .format = mt_native_format(desc->depth_format),
        .depthWriteEnabled = desc->depth_write ? WGPUOptionalBool_True : WGPUOptionalBool_False,
        .depthCompare = (WGPUCompareFunction)desc->depth_test,
        .stencilFront = no_stencil,
        .stencilBack = no_stencil};
    const WGPURenderPipelineDescriptor pipeline = {
        .label = mt_view_of(name),
        .layout = layout,
        .vertex = {.module = mt_handle(native, desc->vertex_module),
                   .entryPoint = mt_view_of(desc->vertex_entry),
                   .constantCount = desc->vertex_module == desc->module ? desc->constant_count : 0,
                   .constants = constants,
                   .bufferCount = desc->stream_count,
                   .buffers = streams},
        .primitive = primitive_state(desc),
        .depthStencil = desc->depth_format ? &depth : NULL,
        .multisample = {.count = desc->samples, .mask = UINT32_MAX},
        .fragment = desc->entry ? &fragment : NULL};
    return wgpuDeviceCreateRenderPipeline(native->device, &pipeline);
}

static void *make_compute(mt_native *native, const char *name, const mt_pipeline_desc *desc,
                          WGPUPipelineLayout layout, const WGPUConstantEntry *constants) {
    const WGPUComputePipelineDescriptor pipeline = {
        .label = mt_view_of(name),
        .layout = layout,
        .compute = {.module = mt_handle(native, desc->module),
                    .entryPoint = mt_view_of(desc->entry),
                    .constantCount = desc->constant_count,
                    .constants = constants}};
    return wgpuDeviceCreateComputePipeline(native->device, &pipeline);
}

void *mt_native_make_pipeline(mt_native *native, const char *name, const mt_pipeline_desc *desc) {
    WGPUConstantEntry *constants =
        mote_allocate(&native->base.allocator, desc->constant_count + 1, sizeof *constants);
    if (!constants) {
        return NULL;
    }
    const mt_constant *given = (const mt_constant *)(desc + 1);
    for (uint32_t i = 0; i < desc->constant_count; i++) {
        constants[i].key = mt_view_of(given[i].key);
        constants[i].value = given[i].value;
    }
    WGPUBindGroupLayout groups[MT_MAX_GROUPS];
    for (uint32_t i = 0; i < desc->layout_count; i++) {
        groups[i] = mt_handle(native, desc->layouts[i]);
    }
    WGPUPipelineLayout layout = wgpuDeviceCreatePipelineLayout(
        native->device, &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = desc->layout_count,
                                                        .bindGroupLayouts = groups});
    void *pipeline = desc->vertex_module ? make_render(native, name, desc, layout, constants)
                                         : make_compute(native, name, desc, layout, constants);
    wgpuPipelineLayoutRelease(layout);
    mote_release(&native->base.allocator, constants);
    return pipeline;
}
