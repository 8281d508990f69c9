#include "cases.h"

#include <math.h>
#include <stdio.h>

// Fresh particles are spread evenly. They soon gather into streams, where they contend for pixels.
static const double SETTLE_SECONDS = 4;

// A slow device stops after the seconds.
static const int SPREAD_FRAMES = 240;
static const double SPREAD_SECONDS = 6;

static mote_scene make_flow(uint32_t count, const char *method) {
    char number[16];
    snprintf(number, sizeof number, "%u", count);
    const mote_setting settings[] = {{"count", number}, {"draw", method}};
    return mote_scene_create(
        bench_gpu(), mote_scene_flow(),
        MOTE_SCENE(.settings = settings, .setting_count = MOTE_COUNT_OF(settings)));
}

mote_status bench_flow_quads(uint32_t count, double *milliseconds) {
    return bench_time_scene(make_flow(count, "quads"), SETTLE_SECONDS, milliseconds);
}

// A crowd is sorted in some frames and not in others, which a median would hide.
static mote_status report_spread(mote_scene scene, uint32_t count) {
    const double now = mote_stepper_get_steps(mote_scene_stepper(scene))->time;
    double total = 0, worst = 0;
    int frames = 0;
    while (frames < SPREAD_FRAMES && total < SPREAD_SECONDS) {
        const double start = bench_seconds();
        MOTE_TRY(mote_scene_render(scene, bench_target(), now + ++frames * MOTE_FLOW_STEP));
        MOTE_TRY(mote_renderer_wait(bench_gpu()));
        const double seconds = bench_seconds() - start;
        total += seconds;
        worst = fmax(worst, seconds);
    }
    const double bytes = (double)mote_renderer_get_stats(bench_gpu())->buffer_bytes;
    fprintf(stderr,
            "flow-splat:%u: %d frames, mean %.2f ms, worst %.2f ms; %.1f MB of buffers, %.2f bytes "
            "a particle\n",
            count, frames, total / frames * 1000, worst * 1000, bytes / 1e6,
            bytes / fmax(count, 1));
    return MOTE_OK;
}

mote_status bench_flow_splat(uint32_t count, double *milliseconds) {
    const mote_scene scene = make_flow(count, "splat");
    MOTE_TRY(bench_time_scene(scene, SETTLE_SECONDS, milliseconds));
    return report_spread(scene, count);
}

static mote_status step_alone(void *user, uint32_t round) {
    return mote_scene_advance(*(const mote_scene *)user, bench_target(), round * MOTE_FLOW_STEP);
}

mote_status bench_flow_step(uint32_t count, double *milliseconds) {
    mote_scene scene = make_flow(count, "quads");
    return bench_time_frames(step_alone, &scene, milliseconds);
}
