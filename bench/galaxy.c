// The galaxy scene, and its shader drawn by hand.
#include "cases.h"
#include "raw.h"

#include <stdio.h>

extern const mote_part mt_wgsl_scenes_galaxy, mt_wgsl_random_counter, mt_wgsl_compute_splat_light;

mote_status bench_galaxy(uint32_t count, double *milliseconds) {
    const mote_scene scene = mote_scene_create(bench_gpu(), mote_scene_galaxy(), NULL);
    MOTE_TRY(mote_scene_set(scene, "count", MOTE_UINTS(count)));
    return bench_time_scene(scene, 0, milliseconds);
}

typedef struct galaxy {
    uint32_t count;
    raw_gpu gpu;
    raw_program program;
} galaxy;

// Galaxy in the scene's WGSL.
typedef struct galaxy_uniforms {
    float view[4], camera[4], time, twist, light;
    uint32_t key;
} galaxy_uniforms;

static mote_status record_raw(void *user, uint32_t round) {
    galaxy *stars = user;
    const galaxy_uniforms uniforms = {.view = {BENCH_WIDTH, BENCH_HEIGHT, BENCH_WIDTH * 0.42f, 1},
                                      .camera = {1, 0, mote_cos(0.62), mote_sin(0.62)},
                                      .time = round / 60.0f,
                                      .twist = 4.4f,
                                      .light = 0.2f,
                                      .key = mote_random_key(0, 0, 0)};
    wgpuQueueWriteBuffer(stars->gpu.queue, stars->program.uniforms, 0, &uniforms, sizeof uniforms);
    WGPURenderPassEncoder pass = raw_begin_frame(&stars->gpu, (WGPUColor){0.008, 0.008, 0.03, 1});
    wgpuRenderPassEncoderSetPipeline(pass, stars->program.pipeline);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, stars->program.group, 1, &(uint32_t){0});
    wgpuRenderPassEncoderDraw(pass, 3, stars->count, 0, 0);
    raw_end_frame(&stars->gpu, pass);
    return MOTE_OK;
}

mote_status bench_galaxy_raw(uint32_t count, double *milliseconds) {
    static char wgsl[1 << 14];
    snprintf(wgsl, sizeof wgsl, "%s%s%s", mt_wgsl_random_counter.text,
             mt_wgsl_compute_splat_light.text, mt_wgsl_scenes_galaxy.text);
    const WGPUBlendState screen = {
        {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrc},
        {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha}};
    galaxy stars = {count};
    MOTE_TRY(raw_open(&stars.gpu));
    stars.program = raw_program_create(&stars.gpu, (raw_pipeline_desc){wgsl, &screen},
                                       sizeof(galaxy_uniforms), sizeof(galaxy_uniforms));
    const mote_status status = bench_time(record_raw, &stars, milliseconds);
    raw_program_release(&stars.program);
    raw_close(&stars.gpu);
    return status;
}
