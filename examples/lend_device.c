// An application with WebGPU code of its own lends Mote its device, a texture and an open pass.
// Mote draws a flow field into the texture. Then, in the application's pass, Mote draws a disc, the
// application a triangle over it, and Mote a caption over that.
// Usage: lend_device [FILE.png]
#include <mote/io.h>
#include <mote/mote.h>
#include <mote/wgpu.h>

#include <stdio.h>
#include <wgpu.h>

enum {
    WIDTH = 960,
    HEIGHT = 540
};

static const char TRIANGLE[] =
    "@vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {\n"
    "    return vec4f(0.3 * (f32(i) - 1.0), 0.92 * f32(i & 1u) - 0.35, 0.0, 1.0);\n"
    "}\n"
    "@fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {\n"
    "    return mix(vec4f(1.0, 0.9, 0.4, 1.0), vec4f(1.0, 0.1, 0.5, 1.0), at.y / 400.0);\n"
    "}\n";

// The application's side knows nothing of Mote.

typedef struct application {
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUTexture screen;
    WGPUCommandEncoder encoder;
    WGPURenderPassEncoder pass;
} application;

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *result, void *unused) {
    (void)status, (void)message, (void)unused;
    *(WGPUAdapter *)result = adapter;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *result, void *unused) {
    (void)status, (void)message, (void)unused;
    *(WGPUDevice *)result = device;
}

// wgpu-native answers these requests before it returns.
static bool open_application(application *app) {
    const WGPUInstanceExtras no_opengl = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                          .backends = WGPUInstanceBackend_Primary};
    *app = (application){
        .instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &no_opengl.chain})};
    wgpuInstanceRequestAdapter(
        app->instance, NULL,
        (WGPURequestAdapterCallbackInfo){.callback = on_adapter, .userdata1 = &app->adapter});
    if (app->adapter) {
        wgpuAdapterRequestDevice(
            app->adapter, NULL,
            (WGPURequestDeviceCallbackInfo){.callback = on_device, .userdata1 = &app->device});
    }
    if (!app->device) {
        return false;
    }
    app->screen = wgpuDeviceCreateTexture(
        app->device, &(WGPUTextureDescriptor){.usage = WGPUTextureUsage_RenderAttachment |
                                                       WGPUTextureUsage_CopySrc,
                                              .dimension = WGPUTextureDimension_2D,
                                              .size = {WIDTH, HEIGHT, 1},
                                              .format = WGPUTextureFormat_BGRA8Unorm,
                                              .mipLevelCount = 1,
                                              .sampleCount = 1});
    return true;
}

static void close_application(const application *app) {
    wgpuTextureRelease(app->screen);
    wgpuDeviceRelease(app->device);
    wgpuAdapterRelease(app->adapter);
    wgpuInstanceRelease(app->instance);
}

static WGPURenderPipeline make_pipeline(WGPUDevice device) {
    const WGPUShaderSourceWGSL source = {{.sType = WGPUSType_ShaderSourceWGSL},
                                         {TRIANGLE, WGPU_STRLEN}};
    WGPUShaderModule module = wgpuDeviceCreateShaderModule(
        device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
    const WGPUColorTargetState color = {.format = WGPUTextureFormat_BGRA8Unorm,
                                        .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment = {.module = module,
                                        .entryPoint = {"fragment", WGPU_STRLEN},
                                        .targetCount = 1,
                                        .targets = &color};
    WGPURenderPipeline pipeline = wgpuDeviceCreateRenderPipeline(
        device, &(WGPURenderPipelineDescriptor){
                    .vertex = {.module = module, .entryPoint = {"vertex", WGPU_STRLEN}},
                    .primitive.topology = WGPUPrimitiveTopology_TriangleList,
                    .multisample = {.count = 1, .mask = UINT32_MAX},
                    .fragment = &fragment});
    wgpuShaderModuleRelease(module);
    return pipeline;
}

static void begin_frame(application *app) {
    WGPUTextureView view = wgpuTextureCreateView(app->screen, NULL);
    const WGPURenderPassColorAttachment color = {.view = view,
                                                 .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                 .loadOp = WGPULoadOp_Load,
                                                 .storeOp = WGPUStoreOp_Store};
    app->encoder = wgpuDeviceCreateCommandEncoder(app->device, NULL);
    app->pass = wgpuCommandEncoderBeginRenderPass(
        app->encoder,
        &(WGPURenderPassDescriptor){.colorAttachmentCount = 1, .colorAttachments = &color});
    wgpuTextureViewRelease(view);
}

static void draw_triangle(const application *app) {
    WGPURenderPipeline pipeline = make_pipeline(app->device);
    wgpuRenderPassEncoderSetPipeline(app->pass, pipeline);
    wgpuRenderPassEncoderDraw(app->pass, 3, 1, 0, 0);
    wgpuRenderPipelineRelease(pipeline);
}

static void submit_frame(const application *app) {
    wgpuRenderPassEncoderEnd(app->pass);
    wgpuRenderPassEncoderRelease(app->pass);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(app->encoder, NULL);
    WGPUQueue queue = wgpuDeviceGetQueue(app->device);
    wgpuQueueSubmit(queue, 1, &commands);
    wgpuQueueRelease(queue);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(app->encoder);
}

// Mote's side. It submits its own passes to the same queue, before the application submits.

static mote_status draw_flow(mote_renderer gpu, mote_target screen) {
    const mote_scene flow = mote_scene_create(gpu, mote_scene_flow(), MOTE_SCENE(.offline = true));
    MOTE_TRY(mote_scene_advance(flow, screen, 0));
    return mote_scene_render(flow, screen, 3);
}

static mote_batch make_sprites(mote_renderer gpu) {
    const mote_atlas atlas = mote_atlas_create(gpu, MOTE_ATLAS(.files = mote_io_files()));
    const mote_batch batch = mote_batch_create(atlas, NULL);
    const mote_shape disc = mote_shape_circle((mote_vec2){WIDTH / 2.0f, 260}, 130,
                                              (mote_color){0.1f, 0.2f, 0.6f, 0.8f});
    mote_label caption = mote_label_at(mote_font_create(atlas, NULL), "One device, two renderers",
                                       WIDTH / 2.0f, 400, 40);
    caption.anchor.x = 0.5f;
    caption.layer = 1;
    mote_batch_add_shape(batch, &disc);
    mote_batch_add_label(batch, &caption);
    return batch;
}

static mote_status draw_layer(const application *app, mote_renderer gpu, mote_target frame,
                              mote_batch batch, int32_t layer) {
    const mote_render_pass pass =
        mote_render_pass_borrow(gpu, app->pass, MOTE_RENDER_PASS(.target = frame));
    return mote_render_pass_finish(pass, mote_batch_draw_layers(batch, pass, NULL, layer, layer));
}

static mote_status draw_frame(application *app, mote_renderer gpu) {
    // All that a lent pass needs is a description, which serves for every image of a swap chain.
    const mote_target frame =
        mote_target_create(gpu, MOTE_TARGET(.width = WIDTH, .height = HEIGHT,
                                            .format = MOTE_FORMAT_BGRA8, .describes_only = true));
    const mote_batch batch = make_sprites(gpu);
    begin_frame(app);
    const mote_status behind = draw_layer(app, gpu, frame, batch, 0);
    draw_triangle(app);
    const mote_status drawn = behind == MOTE_OK ? draw_layer(app, gpu, frame, batch, 1) : behind;
    submit_frame(app);
    MOTE_TRY(mote_host_submitted(gpu));
    return drawn;
}

static mote_status draw(application *app, mote_renderer gpu, const char *path) {
    const mote_target screen =
        mote_target_create(gpu, MOTE_TARGET(.texture = mote_texture_borrow(gpu, app->screen)));
    MOTE_TRY(draw_flow(gpu, screen));
    MOTE_TRY(draw_frame(app, gpu));
    return mote_target_save_png(screen, path);
}

int main(int argc, char **argv) {
    application app;
    if (!open_application(&app)) {
        fputs("There is no WebGPU device.\n", stderr);
        return 1;
    }
    const mote_renderer gpu = mote_renderer_borrow(app.device, NULL);
    const mote_status status = draw(&app, gpu, argc > 1 ? argv[1] : "lend_device.png");
    if (status != MOTE_OK) {
        fprintf(stderr, "%s\n", mote_error());
    }
    mote_renderer_destroy(gpu);
    close_application(&app);
    return status != MOTE_OK;
}
