// What the hand-written webgpu.h baselines share: a device, a target, and a frame around one pass.
#ifndef BENCH_RAW_H
#define BENCH_RAW_H

#include "bench.h"

#include <webgpu.h>

typedef struct raw_gpu {
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;
    WGPUTexture texture; // RGBA8, of the benchmarks' size
    WGPUTextureView view;
    WGPUCommandEncoder encoder; // between the two calls below
} raw_gpu;

// Opens the adapter that Mote would, with its best limits.
mote_status raw_open(raw_gpu *gpu);
// The same with no call to Mote, in a process that knows its drivers already.
mote_status raw_open_alone(raw_gpu *gpu);
void raw_close(raw_gpu *gpu);

WGPUStringView raw_text(const char *text);

// The WGSL has one vertex and one fragment entry. `blend` and `vertices` may be NULL.
typedef struct raw_pipeline_desc {
    const char *wgsl;
    const WGPUBlendState *blend;
    const WGPUVertexBufferLayout *vertices;
    WGPUPipelineLayout layout;
    WGPUPrimitiveState primitive;
} raw_pipeline_desc;

WGPURenderPipeline raw_pipeline(const raw_gpu *gpu, raw_pipeline_desc desc);

// A pipeline whose one binding is a uniform of `size` bytes, at a dynamic offset in a buffer.
typedef struct raw_program {
    WGPURenderPipeline pipeline;
    WGPUBuffer uniforms;
    WGPUBindGroup group;
} raw_program;

raw_program raw_program_create(const raw_gpu *gpu, raw_pipeline_desc desc, uint64_t size,
                               uint64_t buffer_size);
void raw_program_release(const raw_program *program);

// Begins a pass that clears the target.
WGPURenderPassEncoder raw_begin_frame(raw_gpu *gpu, WGPUColor clear);

// Ends it, submits, and waits for the GPU.
void raw_end_frame(raw_gpu *gpu, WGPURenderPassEncoder pass);

#endif
