// Many draws, each with its own uniform value. The baseline is the fastest plain way: one upload of
// all the values, and a dynamic offset for each draw.
#include "cases.h"
#include "raw.h"

extern const mote_part mt_wgsl_draws;

enum {
    UNIFORM_STRIDE = 256
};

typedef struct draws {
    uint32_t count;
    mote_shader shader;
    mote_slot slot;
    raw_gpu gpu;
    raw_program program;
    float *values;
} draws;

static void place(uint32_t index, uint32_t round, float *value) {
    value[0] = (float)(index % 128) / 64 - 1;
    value[1] = (float)(index / 128 % 128 * 2) / 128 - 1; // NOLINT(bugprone-integer-division): a row
    value[2] = (float)((index + round) % 256) / 255;
    value[3] = 1 - value[2];
}

static mote_status record(void *user, uint32_t round) {
    const draws *all = user;
    const mote_render_pass pass =
        mote_render_pass_begin(bench_gpu(), MOTE_RENDER_PASS(.target = bench_target()));
    for (uint32_t i = 0; i < all->count; i++) {
        float value[4];
        place(i, round, value);
        if (all->slot.shader) {
            mote_slot_set(all->slot, mote_floats(value, 4));
        } else {
            mote_shader_set(all->shader, "place", mote_floats(value, 4));
        }
        mote_draw(pass, all->shader, NULL);
    }
    return mote_render_pass_end(pass);
}

mote_status bench_draws(uint32_t count, double *milliseconds) {
    draws all = {count, mote_shader_create(bench_gpu(), mt_wgsl_draws.text)};
    all.slot = mote_shader_slot(all.shader, "place");
    return bench_time_frames(record, &all, milliseconds);
}

mote_status bench_draws_named(uint32_t count, double *milliseconds) {
    draws all = {count, mote_shader_create(bench_gpu(), mt_wgsl_draws.text)};
    return bench_time_frames(record, &all, milliseconds);
}

static mote_status record_raw(void *user, uint32_t round) {
    draws *all = user;
    for (uint32_t i = 0; i < all->count; i++) {
        place(i, round, all->values + (size_t)i * UNIFORM_STRIDE / sizeof(float));
    }
    wgpuQueueWriteBuffer(all->gpu.queue, all->program.uniforms, 0, all->values,
                         (size_t)all->count * UNIFORM_STRIDE);
    WGPURenderPassEncoder pass = raw_begin_frame(&all->gpu, (WGPUColor){0});
    wgpuRenderPassEncoderSetPipeline(pass, all->program.pipeline);
    for (uint32_t i = 0; i < all->count; i++) {
        const uint32_t offset = i * UNIFORM_STRIDE;
        wgpuRenderPassEncoderSetBindGroup(pass, 0, all->program.group, 1, &offset);
        wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
    }
    raw_end_frame(&all->gpu, pass);
    return MOTE_OK;
}

mote_status bench_draws_raw(uint32_t count, double *milliseconds) {
    draws all = {count};
    MOTE_TRY(raw_open(&all.gpu));
    all.program = raw_program_create(&all.gpu, (raw_pipeline_desc){mt_wgsl_draws.text},
                                     4 * sizeof(float), (uint64_t)count * UNIFORM_STRIDE);
    all.values = mote_allocate(NULL, count, UNIFORM_STRIDE);
    const mote_status status =
        all.values ? bench_time(record_raw, &all, milliseconds) : MOTE_ERROR_MEMORY;
    mote_release(NULL, all.values);
    raw_program_release(&all.program);
    raw_close(&all.gpu);
    return status;
}
