// Moves sprites, fills their instances, uploads them and draws them. They are tiny, so that
// filling pixels does not hide the rest.
#include "cases.h"
#include "raw.h"

#include <stdio.h>
#include <string.h>

extern const mote_part mt_wgsl_raw_sprites;

enum {
    KINDS = 8,
    SIDE = 4,
    PAGE = 64,
    BLOCK = 1024
};

typedef struct mover {
    mote_vec2 position, velocity;
    mote_sprite sprite; // for the baseline, its id is the kind
} mover;

typedef struct raw_instance {
    float axes[4], origin[2];
    uint32_t tint, layer;
    uint16_t texels[4];
} raw_instance;

typedef struct world {
    uint32_t count;
    mover *movers;
    mote_batch batch;
    bool single;
    raw_gpu gpu;
    raw_instance *instances;
    WGPUBuffer buffer;
    WGPURenderPipeline pipeline;
    WGPUBindGroup group;
} world;

static mote_status populate(world *all, const mote_sprite *sprites) {
    all->movers = mote_allocate(NULL, all->count, sizeof *all->movers);
    for (uint32_t i = 0; all->movers && i < all->count; i++) {
        float unit[4];
        for (uint32_t k = 0; k < 4; k++) {
            unit[k] = mote_random_unit(mote_random(1, i, 0, k));
        }
        all->movers[i] = (mover){{unit[0] * BENCH_WIDTH, unit[1] * BENCH_HEIGHT},
                                 {4 * unit[2] - 2, 4 * unit[3] - 2},
                                 sprites ? sprites[i % KINDS] : (mote_sprite){i % KINDS}};
    }
    return all->movers ? MOTE_OK : MOTE_ERROR_MEMORY;
}

static inline void move(mover *one) {
    one->position.x += one->velocity.x;
    one->position.y += one->velocity.y;
    if (one->position.x < 0 || one->position.x > BENCH_WIDTH) {
        one->velocity.x = -one->velocity.x;
    }
    if (one->position.y < 0 || one->position.y > BENCH_HEIGHT) {
        one->velocity.y = -one->velocity.y;
    }
}

// A block is added while it is still in the cache.
static void add_block(const world *all, mover *block, size_t count) {
    for (size_t i = 0; i < count; i++) {
        move(&block[i]);
        if (all->single) {
            const mote_quad quad =
                mote_quad_at(block[i].sprite, block[i].position.x, block[i].position.y);
            mote_batch_add_quad(all->batch, &quad);
        }
    }
    if (!all->single) {
        const mote_quad quad = mote_quad_at(block->sprite, 0, 0);
        mote_batch_add_copies(all->batch, &quad,
                              MOTE_COPIES(.count = count, .positions = &block->position,
                                          .sprites = &block->sprite, .stride = sizeof *block));
    }
}

static mote_status record(void *user, uint32_t round) {
    (void)round;
    const world *all = user;
    mote_batch_begin(all->batch, MOTE_RENDER_PASS(.target = bench_target()), NULL);
    for (size_t first = 0; first < all->count; first += BLOCK) {
        add_block(all, all->movers + first,
                  all->count - first < BLOCK ? all->count - first : BLOCK);
    }
    return mote_batch_end(all->batch);
}

static mote_status time_batch(world all, double *milliseconds) {
    const mote_atlas atlas = mote_atlas_create(bench_gpu(), MOTE_ATLAS(.page_size = PAGE));
    uint8_t pixels[SIDE * SIDE * 4];
    memset(pixels, 200, sizeof pixels);
    mote_sprite sprites[KINDS];
    for (int kind = 0; kind < KINDS; kind++) {
        const char name[] = {(char)('a' + kind), '\0'};
        const mote_bundle_image image = {name, .image = {SIDE, SIDE, pixels}};
        MOTE_TRY(
            mote_atlas_add(atlas, MOTE_BUNDLE(.name = name, .images = &image, .image_count = 1)));
        sprites[kind] = mote_atlas_find(atlas, name);
    }
    all.batch = mote_batch_create(atlas, NULL);
    MOTE_TRY(populate(&all, sprites));
    const mote_status status = bench_time_frames(record, &all, milliseconds);
    mote_release(NULL, all.movers);
    const mote_renderer_stats *stats = mote_renderer_get_stats(bench_gpu());
    if (status == MOTE_OK) {
        fprintf(stderr, "sprites:%u uploads %.1f bytes a sprite in each draw\n", all.count,
                (double)stats->uploaded_bytes / (double)stats->draws / all.count);
    }
    return status;
}

mote_status bench_sprites(uint32_t count, double *milliseconds) {
    return time_batch((world){.count = count}, milliseconds);
}

mote_status bench_sprites_single(uint32_t count, double *milliseconds) {
    return time_batch((world){.count = count, .single = true}, milliseconds);
}

static mote_status raw_frame(void *user, uint32_t round) {
    (void)round;
    world *all = user;
    for (uint32_t i = 0; i < all->count; i++) {
        mover *one = &all->movers[i];
        move(one);
        all->instances[i] =
            (raw_instance){{SIDE, 0, 0, SIDE},
                           {one->position.x - SIDE / 2.0f, one->position.y - SIDE / 2.0f},
                           UINT32_MAX,
                           0,
                           {(uint16_t)(1 + one->sprite.id * (SIDE + 2)), 1, SIDE, SIDE}};
    }
    const size_t size = all->count * sizeof *all->instances;
    wgpuQueueWriteBuffer(all->gpu.queue, all->buffer, 0, all->instances, size);
    WGPURenderPassEncoder pass = raw_begin_frame(&all->gpu, (WGPUColor){0});
    wgpuRenderPassEncoderSetPipeline(pass, all->pipeline);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, all->group, 0, NULL);
    wgpuRenderPassEncoderSetVertexBuffer(pass, 0, all->buffer, 0, size);
    wgpuRenderPassEncoderDraw(pass, 4, all->count, 0, 0);
    raw_end_frame(&all->gpu, pass);
    return MOTE_OK;
}

static WGPURenderPipeline make_raw_pipeline(const raw_gpu *gpu) {
    const WGPUVertexAttribute attributes[] = {
        {WGPUVertexFormat_Float32x4, offsetof(raw_instance, axes), 0},
        {WGPUVertexFormat_Float32x2, offsetof(raw_instance, origin), 1},
        {WGPUVertexFormat_Unorm8x4, offsetof(raw_instance, tint), 2},
        {WGPUVertexFormat_Uint32, offsetof(raw_instance, layer), 3},
        {WGPUVertexFormat_Uint16x4, offsetof(raw_instance, texels), 4}};
    const WGPUVertexBufferLayout layout = {.stepMode = WGPUVertexStepMode_Instance,
                                           .arrayStride = sizeof(raw_instance),
                                           .attributeCount = MOTE_COUNT_OF(attributes),
                                           .attributes = attributes};
    const WGPUBlendComponent over = {WGPUBlendOperation_Add, WGPUBlendFactor_One,
                                     WGPUBlendFactor_OneMinusSrcAlpha};
    return raw_pipeline(
        gpu, (raw_pipeline_desc){mt_wgsl_raw_sprites.text, &(WGPUBlendState){over, over}, &layout,
                                 .primitive.topology = WGPUPrimitiveTopology_TriangleStrip});
}

static WGPUBindGroup make_raw_atlas(const raw_gpu *gpu, WGPURenderPipeline pipeline) {
    static uint8_t pixels[PAGE * PAGE * 4];
    memset(pixels, 200, sizeof pixels);
    const WGPUExtent3D size = {PAGE, PAGE, 1};
    WGPUTexture texture = wgpuDeviceCreateTexture(
        gpu->device, &(WGPUTextureDescriptor){.usage = WGPUTextureUsage_TextureBinding |
                                                       WGPUTextureUsage_CopyDst,
                                              .dimension = WGPUTextureDimension_2D,
                                              .size = size,
                                              .format = WGPUTextureFormat_RGBA8Unorm,
                                              .mipLevelCount = 1,
                                              .sampleCount = 1});
    wgpuQueueWriteTexture(gpu->queue, &(WGPUTexelCopyTextureInfo){.texture = texture}, pixels,
                          sizeof pixels, &(WGPUTexelCopyBufferLayout){0, PAGE * 4, PAGE}, &size);
    WGPUTextureView view = wgpuTextureCreateView(
        texture, &(WGPUTextureViewDescriptor){.dimension = WGPUTextureViewDimension_2DArray,
                                              .mipLevelCount = 1,
                                              .arrayLayerCount = 1});
    WGPUSampler sampler = wgpuDeviceCreateSampler(
        gpu->device, &(WGPUSamplerDescriptor){.magFilter = WGPUFilterMode_Linear,
                                              .minFilter = WGPUFilterMode_Linear,
                                              .maxAnisotropy = 1});
    const WGPUBindGroupEntry entries[] = {{.textureView = view},
                                          {.binding = 1, .sampler = sampler}};
    WGPUBindGroupLayout layout = wgpuRenderPipelineGetBindGroupLayout(pipeline, 0);
    WGPUBindGroup group = wgpuDeviceCreateBindGroup(
        gpu->device,
        &(WGPUBindGroupDescriptor){.layout = layout, .entryCount = 2, .entries = entries});
    wgpuBindGroupLayoutRelease(layout);
    wgpuSamplerRelease(sampler);
    wgpuTextureViewRelease(view);
    wgpuTextureRelease(texture);
    return group;
}

mote_status bench_sprites_raw(uint32_t count, double *milliseconds) {
    world all = {.count = count};
    MOTE_TRY(raw_open(&all.gpu));
    all.pipeline = make_raw_pipeline(&all.gpu);
    all.group = make_raw_atlas(&all.gpu, all.pipeline);
    all.buffer = wgpuDeviceCreateBuffer(
        all.gpu.device,
        &(WGPUBufferDescriptor){.usage = WGPUBufferUsage_Vertex | WGPUBufferUsage_CopyDst,
                                .size = (uint64_t)count * sizeof(raw_instance)});
    all.instances = mote_allocate(NULL, count, sizeof *all.instances);
    mote_status status = all.instances ? populate(&all, NULL) : MOTE_ERROR_MEMORY;
    if (status == MOTE_OK) {
        status = bench_time(raw_frame, &all, milliseconds);
    }
    mote_release(NULL, all.instances);
    mote_release(NULL, all.movers);
    wgpuBufferRelease(all.buffer);
    wgpuBindGroupRelease(all.group);
    wgpuRenderPipelineRelease(all.pipeline);
    raw_close(&all.gpu);
    return status;
}
