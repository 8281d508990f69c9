#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    LEAST_WARM_UPS = 2,
    LEAST_ROUNDS = 7,
    MOST_ROUNDS = 4096
};

static const double WARM_UP_SECONDS = 0.25;
static const double MEASURE_SECONDS = 1;

static mote_renderer gpu;
static mote_target target;

mote_renderer bench_gpu(void) {
    static bool named;
    if (!gpu.id) {
        gpu = mote_renderer_create(NULL);
    }
    if (!named && mote_alive(gpu.id)) {
        const mote_device_info *info = mote_renderer_get_info(gpu);
        fprintf(stderr, "GPU: %s (%s)\n", info->name, info->driver);
        named = true;
    }
    return gpu;
}

mote_target bench_target(void) {
    if (!target.id) {
        target = mote_target_create(bench_gpu(),
                                    MOTE_TARGET(.width = BENCH_WIDTH, .height = BENCH_HEIGHT));
    }
    return target;
}

void bench_close_gpu(void) {
    mote_renderer_destroy(gpu);
    gpu.id = 0;
    target.id = 0;
}

double bench_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int compare_times(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

mote_status bench_time(bench_work *work, void *user, double *milliseconds) {
    uint32_t round = 0;
    MOTE_TRY(work(user, round++)); // it may compile pipelines, so it is not on the clock at all
    const double warm = bench_seconds() + WARM_UP_SECONDS;
    while (round <= LEAST_WARM_UPS || bench_seconds() < warm) {
        MOTE_TRY(work(user, round++));
    }
    double times[MOST_ROUNDS];
    size_t count = 0;
    const double end = bench_seconds() + MEASURE_SECONDS;
    while (count < LEAST_ROUNDS || (count < MOST_ROUNDS && bench_seconds() < end)) {
        const double start = bench_seconds();
        MOTE_TRY(work(user, round++));
        times[count++] = bench_seconds() - start;
    }
    qsort(times, count, sizeof times[0], compare_times);
    *milliseconds = times[count / 2] * 1000;
    return MOTE_OK;
}

typedef struct frame_work {
    bench_work *record;
    void *user;
} frame_work;

static mote_status run_frame(void *user, uint32_t round) {
    const frame_work *work = user;
    MOTE_TRY(mote_frame_begin(bench_gpu()));
    MOTE_TRY(work->record(work->user, round));
    MOTE_TRY(mote_frame_end(gpu));
    return mote_renderer_wait(gpu);
}

mote_status bench_time_frames(bench_work *work, void *user, double *milliseconds) {
    return bench_time(run_frame, &(frame_work){work, user}, milliseconds);
}

typedef struct scene_work {
    mote_scene scene;
    double step;
    uint32_t first;
} scene_work;

static mote_status record_scene(void *user, uint32_t round) {
    const scene_work *work = user;
    return mote_scene_render(work->scene, bench_target(), (work->first + round) * work->step);
}

mote_status bench_time_scene(mote_scene scene, double settle, double *milliseconds) {
    MOTE_TRY(mote_check(scene.id));
    scene_work work = {scene, mote_stepper_get_steps(mote_scene_stepper(scene))->step};
    for (; work.first * work.step < settle; work.first++) {
        MOTE_TRY(mote_scene_advance(scene, bench_target(), work.first * work.step));
        MOTE_TRY(mote_renderer_wait(bench_gpu()));
    }
    return bench_time_frames(record_scene, &work, milliseconds);
}

mote_status bench_print_stages(void) {
    const mote_stage_time *stages = NULL;
    size_t count = 0;
    MOTE_TRY(mote_renderer_wait(gpu));
    MOTE_TRY(mote_renderer_stage_times(gpu, &stages, &count));
    for (size_t i = 0; i < count; i++) {
        fprintf(stderr, "%s %.2f ms, ", stages[i].stage[0] ? stages[i].stage : stages[i].pass,
                stages[i].milliseconds);
    }
    fprintf(stderr, "%.0f MB of buffers\n",
            (double)mote_renderer_get_stats(gpu)->buffer_bytes / 1e6);
    return MOTE_OK;
}

// Of one more frame, after the timed ones.
static mote_status print_scene_stages(mote_scene scene) {
    const mote_steps *steps = mote_stepper_get_steps(mote_scene_stepper(scene));
    MOTE_TRY(mote_renderer_set_timing(gpu, true));
    MOTE_TRY(mote_scene_render(scene, bench_target(), steps->time + steps->step));
    return bench_print_stages();
}

mote_status bench_time_effect(mote_effect effect, double settle, double *milliseconds) {
    MOTE_TRY(mote_check(effect.id));
    const mote_scene scene = mote_scene_create(bench_gpu(), mote_effect_scene_type(effect), NULL);
    mote_status status = bench_time_scene(scene, settle, milliseconds);
    if (status == MOTE_OK && mote_renderer_get_info(gpu)->has_timestamps) {
        status = print_scene_stages(scene);
    }
    mote_scene_destroy(scene);
    return status;
}
