// The time from starting a process to the GPU's finishing its first frame.
#include "cases.h"
#include "raw.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;
extern const mote_part mt_wgsl_raw_triangle;

static char *program;

static mote_status draw_flow(const char *count) {
    const mote_renderer gpu = mote_renderer_create(NULL);
    const mote_target target =
        mote_target_create(gpu, MOTE_TARGET(.width = BENCH_WIDTH, .height = BENCH_HEIGHT));
    const mote_scene scene = mote_scene_create(
        gpu, mote_scene_flow(),
        MOTE_SCENE(.settings = &(mote_setting){"count", count}, .setting_count = 1));
    MOTE_TRY(mote_scene_render(scene, target, 0));
    return mote_renderer_wait(gpu);
}

static mote_status draw_triangle(void) {
    raw_gpu gpu;
    MOTE_TRY(raw_open_alone(&gpu));
    WGPURenderPipeline pipeline = raw_pipeline(
        &gpu, (raw_pipeline_desc){mt_wgsl_raw_triangle.text,
                                  .primitive.topology = WGPUPrimitiveTopology_TriangleList});
    WGPURenderPassEncoder pass = raw_begin_frame(&gpu, (WGPUColor){0});
    wgpuRenderPassEncoderSetPipeline(pass, pipeline);
    wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
    raw_end_frame(&gpu, pass);
    return MOTE_OK;
}

void bench_startup_hook(int argc, char **argv) {
    program = argv[0];
    if (argc == 3 && strcmp(argv[1], "--first-frame") == 0) {
        const mote_status status =
            strcmp(argv[2], "triangle") == 0 ? draw_triangle() : draw_flow(argv[2]);
        if (status != MOTE_OK) {
            fprintf(stderr, "mote-bench: %s\n", mote_error());
        }
        _exit(status != MOTE_OK);
    }
}

static mote_status run_again(void *what, uint32_t round) {
    (void)round;
    pid_t child = 0;
    int result = -1;
    if (posix_spawnp(&child, program, NULL, NULL, (char *[]){program, "--first-frame", what, NULL},
                     environ) == 0) {
        waitpid(child, &result, 0);
    }
    return result == 0 ? MOTE_OK : mote_fail(MOTE_ERROR_DEVICE, "'%s' drew no frame.", program);
}

// Opening a device here tells both kinds of child where the software driver is.
static mote_status time_children(char *what, double *milliseconds) {
    MOTE_TRY(mote_check(bench_gpu().id));
    return bench_time(run_again, what, milliseconds);
}

mote_status bench_startup(uint32_t count, double *milliseconds) {
    char number[16];
    snprintf(number, sizeof number, "%u", count);
    return time_children(number, milliseconds);
}

mote_status bench_startup_raw(uint32_t count, double *milliseconds) {
    (void)count;
    return time_children("triangle", milliseconds);
}
