#include "cases.h"

#include <stdio.h>

typedef struct cpu_work {
    mote_backdrop_sim sim;
    mote_backdrop_input input;
    mote_backdrop_snapshot *snapshot;
    size_t capacity;
} cpu_work;

static mote_status run_on_cpu(void *user, uint32_t round) {
    cpu_work *work = user;
    work->input.step = round + 1;
    return mote_backdrop_sim_run(work->sim, &work->input, work->snapshot, work->capacity);
}

mote_status bench_backdrop_cpu(uint32_t count, double *milliseconds) {
    const mote_backdrop_settings settings = mote_backdrop_defaults();
    cpu_work work = {
        .sim = mote_backdrop_sim_create(NULL),
        .input = {.struct_size = sizeof work.input,
                  .count = count,
                  .parts = MOTE_BACKDROP_MESH | MOTE_BACKDROP_DENSITY | MOTE_BACKDROP_VELOCITY,
                  .width = BENCH_WIDTH,
                  .height = BENCH_HEIGHT,
                  .pointer = {BENCH_WIDTH * 0.5f, BENCH_HEIGHT * 0.5f},
                  .pointer_radius = settings.pointer_radius,
                  .pointer_force = settings.pointer_force,
                  .speed = settings.speed,
                  .max_distance = settings.max_distance,
                  .color_count = 2,
                  .colors = {settings.palette[0], settings.palette[1]}},
        .capacity = mote_backdrop_snapshot_capacity(count)};
    work.snapshot = mote_allocate(NULL, 1, work.capacity);
    const mote_status status =
        work.snapshot ? bench_time(run_on_cpu, &work, milliseconds) : MOTE_ERROR_MEMORY;
    mote_release(NULL, work.snapshot);
    mote_backdrop_sim_destroy(work.sim);
    return status;
}

typedef struct gpu_work {
    mote_backdrop backdrop;
    mote_target target;
} gpu_work;

static mote_status run_on_gpu(void *user, uint32_t round) {
    const gpu_work *work = user;
    const mote_steps steps = {.time = (double)round / MOTE_BACKDROP_STEP_RATE};
    MOTE_TRY(mote_backdrop_update(work->backdrop, work->target, &steps));
    return mote_backdrop_prepare(work->backdrop);
}

static mote_status keep_buffers(const mote_backdrop_mode_context *mode) {
    *(mote_backdrop_buffers *)mode->type->user = *mode->buffers;
    return MOTE_OK;
}

// Nearly three edges a point show that no search gave up.
static mote_status report_edges(mote_buffer draws, uint32_t count) {
    mote_range edges;
    MOTE_TRY(mote_buffer_read_wait(draws, MOTE_BACKDROP_DRAW_EDGES, &edges, sizeof edges));
    fprintf(stderr, "backdrop-gpu:%u has %.4f edges a point\n", count,
            (double)edges.instances / count);
    return MOTE_OK;
}

mote_status bench_backdrop_gpu(uint32_t count, double *milliseconds) {
    static mote_backdrop_buffers buffers;
    static const mote_backdrop_mode_type unseen_mesh = {.struct_size = sizeof unseen_mesh,
                                                        .name = "unseen mesh",
                                                        .parts = MOTE_BACKDROP_MESH,
                                                        .user = &buffers,
                                                        .create = keep_buffers};
    mote_backdrop_settings settings = mote_backdrop_defaults();
    settings.simulation = MOTE_BACKDROP_SIMULATION_GPU;
    settings.count = count;
    settings.bloom = 0;
    gpu_work work = {mote_backdrop_create(bench_gpu(), MOTE_BACKDROP(.settings = &settings)),
                     bench_target()};
    MOTE_TRY(mote_backdrop_set_custom_mode(work.backdrop, &unseen_mesh));
    MOTE_TRY(bench_time_frames(run_on_gpu, &work, milliseconds));
    return report_edges(buffers.draws, count);
}

// A cross-fade holds the most: two layers, and here the fluid's fields as well.
static mote_status report_memory(mote_scene scene) {
    const mote_target target =
        mote_target_create(bench_gpu(), MOTE_TARGET(.width = 2 * BENCH_WIDTH,
                                                    .height = 2 * BENCH_HEIGHT, .pixel_ratio = 2));
    MOTE_TRY(mote_scene_set(scene, "glass", MOTE_FLOATS(0, 0, BENCH_WIDTH, 90)));
    MOTE_TRY(mote_scene_render(scene, target, 0));
    MOTE_TRY(mote_scene_set(scene, "mode", mote_string("fluid")));
    MOTE_TRY(mote_scene_render(scene, target, 0.1));
    mote_target_destroy(target);
    const mote_renderer_stats *stats = mote_renderer_get_stats(bench_gpu());
    fprintf(stderr, "A cross-fade to the fluid, at pixel ratio 2, holds %.1f MB\n",
            (double)(stats->texture_bytes + stats->buffer_bytes) / 1e6);
    mote_scene_destroy(scene);
    return MOTE_OK;
}

static mote_scene make_scene(uint32_t count) {
    const mote_scene scene = mote_scene_create(bench_gpu(), mote_scene_backdrop(), NULL);
    mote_scene_set(scene, "count", MOTE_UINTS(count));
    return scene;
}

mote_status bench_backdrop(uint32_t count, double *milliseconds) {
    MOTE_TRY(report_memory(make_scene(count)));
    MOTE_TRY(bench_time_scene(make_scene(count), 1, milliseconds));
    fprintf(stderr, "backdrop:%u reads and writes %.1f MB of textures a frame\n", count,
            (double)mote_renderer_get_stats(bench_gpu())->texture_traffic_bytes / 1e6);
    return MOTE_OK;
}
