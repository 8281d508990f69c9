#include "cases.h"

#include <stdio.h>

// Fresh particles are spread evenly. They soon gather into streams, where they contend for pixels.
static const double SETTLE_SECONDS = 4;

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

mote_status bench_flow_splat(uint32_t count, double *milliseconds) {
    MOTE_TRY(bench_time_scene(make_flow(count, "splat"), SETTLE_SECONDS, milliseconds));
    fprintf(stderr, "flow-splat:%u holds %.1f MB of buffers\n", count,
            mote_renderer_get_stats(bench_gpu())->buffer_bytes / 1e6);
    return MOTE_OK;
}

static mote_status step_alone(void *user, uint32_t round) {
    return mote_scene_advance(*(const mote_scene *)user, bench_target(), round * MOTE_FLOW_STEP);
}

mote_status bench_flow_step(uint32_t count, double *milliseconds) {
    mote_scene scene = make_flow(count, "quads");
    return bench_time_frames(step_alone, &scene, milliseconds);
}
