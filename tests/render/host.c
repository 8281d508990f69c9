#include "host.h"

#include "gpu/native/native.h"
#include "render/renderer.h"

#include <mote/io.h>

static WGPUTexture make_texture(WGPUDevice device, WGPUTextureFormat format, uint32_t samples) {
    const WGPUTextureUsage read =
        samples > 1 ? WGPUTextureUsage_TextureBinding : WGPUTextureUsage_CopySrc;
    return wgpuDeviceCreateTexture(
        device, &(WGPUTextureDescriptor){.usage = WGPUTextureUsage_RenderAttachment | read,
                                         .dimension = WGPUTextureDimension_2D,
                                         .size = {HOST_WIDTH, 1, 1},
                                         .format = format,
                                         .mipLevelCount = 1,
                                         .sampleCount = samples});
}

host host_open(void) {
    host game = {.device = ((mt_native *)mt_renderer_of(test_gpu())->device)->device};
    game.samples = make_texture(game.device, WGPUTextureFormat_RG11B10Ufloat, 4);
    game.picture = make_texture(game.device, WGPUTextureFormat_RG11B10Ufloat, 1);
    game.depth = make_texture(game.device, WGPUTextureFormat_Depth24PlusStencil8, 4);
    game.gpu = mote_renderer_borrow(game.device, NULL);
    game.shape =
        mote_target_create(game.gpu, MOTE_TARGET(.width = HOST_WIDTH, .height = 1, .samples = 4,
                                                 .format = MOTE_FORMAT_RG11B10_FLOAT,
                                                 .depth_format = MOTE_FORMAT_DEPTH24_STENCIL8,
                                                 .describes_only = true));
    assert_ok(mote_check(game.shape.id));
    return game;
}

void host_close(host *game) {
    mote_renderer_destroy(game->gpu);
    if (game->encoder) {
        wgpuCommandEncoderRelease(game->encoder);
    }
    wgpuTextureRelease(game->samples);
    wgpuTextureRelease(game->picture);
    wgpuTextureRelease(game->depth);
}

WGPURenderPassEncoder host_begin_pass(host *game, bool clear) {
    if (!game->encoder) {
        game->encoder = wgpuDeviceCreateCommandEncoder(game->device, NULL);
    }
    const WGPURenderPassColorAttachment color = {
        .view = wgpuTextureCreateView(game->samples, NULL),
        .resolveTarget = wgpuTextureCreateView(game->picture, NULL),
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .loadOp = clear ? WGPULoadOp_Clear : WGPULoadOp_Load,
        .storeOp = WGPUStoreOp_Store};
    WGPURenderPassDepthStencilAttachment depth = {.view = wgpuTextureCreateView(game->depth, NULL),
                                                  .depthClearValue = 0.5f,
                                                  .stencilClearValue = 7,
                                                  .depthReadOnly = !clear,
                                                  .stencilReadOnly = !clear};
    if (clear) {
        depth.depthLoadOp = depth.stencilLoadOp = WGPULoadOp_Clear;
        depth.depthStoreOp = depth.stencilStoreOp = WGPUStoreOp_Store;
    }
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(
        game->encoder, &(WGPURenderPassDescriptor){.colorAttachmentCount = 1,
                                                   .colorAttachments = &color,
                                                   .depthStencilAttachment = &depth});
    wgpuTextureViewRelease(color.view);
    wgpuTextureViewRelease(color.resolveTarget);
    wgpuTextureViewRelease(depth.view);
    return pass;
}

void host_end_pass(WGPURenderPassEncoder pass) {
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
}

void host_draw_where_stencilled(const host *game, WGPURenderPassEncoder pass) {
    const WGPUShaderSourceWGSL source = {
        {.sType = WGPUSType_ShaderSourceWGSL},
        mt_view_of("@vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {"
                   "    return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1); }"
                   "@fragment fn f() -> @location(0) vec4f { return vec4f(0, 0, 1, 0); }")};
    WGPUShaderModule module = wgpuDeviceCreateShaderModule(
        game->device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
    const WGPUBlendComponent add = {WGPUBlendOperation_Add, WGPUBlendFactor_One,
                                    WGPUBlendFactor_One};
    const WGPUColorTargetState color = {.format = WGPUTextureFormat_RG11B10Ufloat,
                                        .blend = &(WGPUBlendState){add, add},
                                        .writeMask = WGPUColorWriteMask_All};
    const WGPUStencilFaceState equal = {WGPUCompareFunction_Equal, WGPUStencilOperation_Keep,
                                        WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    const WGPUDepthStencilState depth = {.format = WGPUTextureFormat_Depth24PlusStencil8,
                                         .depthWriteEnabled = WGPUOptionalBool_False,
                                         .depthCompare = WGPUCompareFunction_Always,
                                         .stencilFront = equal,
                                         .stencilBack = equal,
                                         .stencilReadMask = 255};
    const WGPUFragmentState fragment = {
        .module = module, .entryPoint = mt_view_of("f"), .targetCount = 1, .targets = &color};
    WGPURenderPipeline pipeline = wgpuDeviceCreateRenderPipeline(
        game->device,
        &(WGPURenderPipelineDescriptor){.vertex = {.module = module, .entryPoint = mt_view_of("v")},
                                        .primitive.topology = WGPUPrimitiveTopology_TriangleList,
                                        .depthStencil = &depth,
                                        .multisample = {.count = 4, .mask = UINT32_MAX},
                                        .fragment = &fragment});
    wgpuRenderPassEncoderSetPipeline(pass, pipeline);
    wgpuRenderPassEncoderSetStencilReference(pass, 7);
    wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
    wgpuRenderPipelineRelease(pipeline);
    wgpuShaderModuleRelease(module);
}

bool host_submit(host *game) {
    mt_native *native = (mt_native *)mt_renderer_of(test_gpu())->device;
    mt_native_begin_scope(native);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(game->encoder, NULL);
    const bool valid = mt_native_end_scope(native, "host's frame") == MOTE_OK;
    if (valid) {
        wgpuQueueSubmit(native->queue, 1, &commands);
    }
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(game->encoder);
    game->encoder = NULL;
    return valid;
}

void check_frame(const host *game, const uint32_t *expected, const char *file, int line) {
    const mote_renderer reader = mote_renderer_borrow(game->device, NULL);
    const mote_target target = mote_target_create(
        reader, MOTE_TARGET(.texture = mote_texture_borrow(reader, game->picture)));
    mote_image image;
    check_status(mote_target_read_image_wait(target, NULL, &image), MOTE_OK, "", file, line);
    for (size_t x = 0; x < HOST_WIDTH; x++) {
        for (size_t channel = 0; channel < 3; channel++) {
            check_near(image.pixels[4 * x + channel], expected[x] >> (16 - 8 * channel) & 255, 1,
                       file, line);
        }
    }
    mote_release(NULL, image.pixels);
    mote_renderer_destroy(reader);
}
