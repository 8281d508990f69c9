#include "raw.h"

#include <wgpu.h>

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *gpu, void *unused) {
    (void)status, (void)message, (void)unused;
    ((raw_gpu *)gpu)->adapter = adapter;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *gpu, void *unused) {
    (void)status, (void)message, (void)unused;
    ((raw_gpu *)gpu)->device = device;
}

mote_status raw_open(raw_gpu *gpu) {
    // On a machine with no GPU, this makes the software driver known to the process.
    MOTE_TRY(mote_check(bench_gpu().id));
    bench_close_gpu();
    return raw_open_alone(gpu);
}

mote_status raw_open_alone(raw_gpu *gpu) {
    const WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                       .backends = WGPUInstanceBackend_Primary};
    *gpu = (raw_gpu){wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain})};
    wgpuInstanceRequestAdapter(
        gpu->instance,
        &(WGPURequestAdapterOptions){.powerPreference = WGPUPowerPreference_HighPerformance},
        (WGPURequestAdapterCallbackInfo){.callback = on_adapter, .userdata1 = gpu});
    if (gpu->adapter) {
        WGPULimits limits = {0};
        wgpuAdapterGetLimits(gpu->adapter, &limits);
        wgpuAdapterRequestDevice(
            gpu->adapter, &(WGPUDeviceDescriptor){.requiredLimits = &limits},
            (WGPURequestDeviceCallbackInfo){.callback = on_device, .userdata1 = gpu});
    }
    if (!gpu->device) {
        return mote_fail(MOTE_ERROR_DEVICE, "The baseline could not open a device.");
    }
    gpu->queue = wgpuDeviceGetQueue(gpu->device);
    gpu->texture = wgpuDeviceCreateTexture(
        gpu->device, &(WGPUTextureDescriptor){
                         .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc |
                                  WGPUTextureUsage_TextureBinding,
                         .dimension = WGPUTextureDimension_2D,
                         .size = {BENCH_WIDTH, BENCH_HEIGHT, 1},
                         .format = WGPUTextureFormat_RGBA8Unorm,
                         .mipLevelCount = 1,
                         .sampleCount = 1,
                     });
    gpu->view = wgpuTextureCreateView(gpu->texture, NULL);
    return MOTE_OK;
}

void raw_close(raw_gpu *gpu) {
    wgpuTextureViewRelease(gpu->view);
    wgpuTextureRelease(gpu->texture);
    wgpuQueueRelease(gpu->queue);
    wgpuDeviceRelease(gpu->device);
    wgpuAdapterRelease(gpu->adapter);
    wgpuInstanceRelease(gpu->instance);
}

WGPUStringView raw_text(const char *text) {
    return (WGPUStringView){text, WGPU_STRLEN};
}

WGPURenderPipeline raw_pipeline(const raw_gpu *gpu, raw_pipeline_desc desc) {
    const WGPUShaderSourceWGSL source = {{.sType = WGPUSType_ShaderSourceWGSL},
                                         raw_text(desc.wgsl)};
    WGPUShaderModule module = wgpuDeviceCreateShaderModule(
        gpu->device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
    const WGPUColorTargetState color = {.format = WGPUTextureFormat_RGBA8Unorm,
                                        .blend = desc.blend,
                                        .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment = {
        .module = module, .entryPoint = raw_text(NULL), .targetCount = 1, .targets = &color};
    WGPURenderPipeline pipeline = wgpuDeviceCreateRenderPipeline(
        gpu->device, &(WGPURenderPipelineDescriptor){
                         .layout = desc.layout,
                         .vertex = {.module = module,
                                    .entryPoint = raw_text(NULL),
                                    .bufferCount = desc.vertices ? 1 : 0,
                                    .buffers = desc.vertices},
                         .primitive = desc.primitive,
                         .multisample = {.count = 1, .mask = UINT32_MAX},
                         .fragment = &fragment,
                     });
    wgpuShaderModuleRelease(module);
    return pipeline;
}

raw_program raw_program_create(const raw_gpu *gpu, raw_pipeline_desc desc, uint64_t size,
                               uint64_t buffer_size) {
    const WGPUBindGroupLayoutEntry entry = {.visibility =
                                                WGPUShaderStage_Vertex | WGPUShaderStage_Fragment,
                                            .buffer = {.type = WGPUBufferBindingType_Uniform,
                                                       .hasDynamicOffset = true,
                                                       .minBindingSize = size}};
    WGPUBindGroupLayout layout = wgpuDeviceCreateBindGroupLayout(
        gpu->device, &(WGPUBindGroupLayoutDescriptor){.entryCount = 1, .entries = &entry});
    desc.layout = wgpuDeviceCreatePipelineLayout(
        gpu->device,
        &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = 1, .bindGroupLayouts = &layout});
    raw_program program = {raw_pipeline(gpu, desc)};
    program.uniforms = wgpuDeviceCreateBuffer(
        gpu->device,
        &(WGPUBufferDescriptor){.usage = WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst,
                                .size = buffer_size});
    const WGPUBindGroupEntry bound = {.buffer = program.uniforms, .size = size};
    program.group = wgpuDeviceCreateBindGroup(
        gpu->device,
        &(WGPUBindGroupDescriptor){.layout = layout, .entryCount = 1, .entries = &bound});
    wgpuPipelineLayoutRelease(desc.layout);
    wgpuBindGroupLayoutRelease(layout);
    return program;
}

void raw_program_release(const raw_program *program) {
    wgpuBindGroupRelease(program->group);
    wgpuBufferRelease(program->uniforms);
    wgpuRenderPipelineRelease(program->pipeline);
}

WGPURenderPassEncoder raw_begin_frame(raw_gpu *gpu, WGPUColor clear) {
    const WGPURenderPassColorAttachment color = {.view = gpu->view,
                                                 .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                 .loadOp = WGPULoadOp_Clear,
                                                 .storeOp = WGPUStoreOp_Store,
                                                 .clearValue = clear};
    gpu->encoder = wgpuDeviceCreateCommandEncoder(gpu->device, NULL);
    return wgpuCommandEncoderBeginRenderPass(
        gpu->encoder,
        &(WGPURenderPassDescriptor){.colorAttachmentCount = 1, .colorAttachments = &color});
}

void raw_end_frame(raw_gpu *gpu, WGPURenderPassEncoder pass) {
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(gpu->encoder, NULL);
    wgpuQueueSubmit(gpu->queue, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(gpu->encoder);
    wgpuDevicePoll(gpu->device, true, NULL);
}
