// Seeking back in a minute of an effect, against simulating two seconds of it. Neither draws.
#include "cases.h"

#include <math.h>
#include <stdio.h>

enum {
    FPS = 60,
    LAST_FRAME = 60 * FPS,
    BASELINES = 10, // the last stretches of two seconds
    SEEKS = 20
};

// COUNT particles are alive at a time.
static mote_scene make_scene(uint32_t count, const char *simulation) {
    char rate[32];
    snprintf(rate, sizeof rate, "%.1f", count / 2.0);
    const mote_setting settings[] = {
        {"simulation", simulation}, {"rate", rate}, {"life", "2"}, {"prewarm", "0"}};
    return mote_scene_create(bench_gpu(), mote_scene_vortex(),
                             MOTE_SCENE(.offline = true, .settings = settings,
                                        .setting_count = MOTE_COUNT_OF(settings),
                                        .checkpoint_bytes = MOTE_CHECKPOINT_BYTES));
}

// Gives the mean seconds that two of the effect's took.
static mote_status play(mote_scene scene, double *baseline) {
    double began = 0;
    for (uint32_t frame = 0; frame <= LAST_FRAME; frame++) {
        MOTE_TRY(mote_scene_advance(scene, bench_target(), (double)frame / FPS));
        MOTE_TRY(frame % (2 * FPS) == 0 ? mote_renderer_wait(bench_gpu()) : MOTE_OK);
        began = frame == LAST_FRAME - BASELINES * 2 * FPS ? bench_seconds() : began;
    }
    *baseline = (bench_seconds() - began) / BASELINES;
    return MOTE_OK;
}

static mote_status time_seeks(const char *name, mote_scene scene, uint32_t count,
                              double *milliseconds) {
    double baseline = 0, all = 0, worst = 0;
    MOTE_TRY(play(scene, &baseline));
    for (uint32_t i = 0; i < SEEKS; i++) {
        // The first falls on a whole second, the farthest from a checkpoint; the rest everywhere.
        const uint32_t frame = LAST_FRAME - FPS - i * 177;
        const double began = bench_seconds();
        MOTE_TRY(mote_scene_seek(scene, (double)frame / FPS, frame));
        MOTE_TRY(mote_scene_advance(scene, bench_target(), 0));
        MOTE_TRY(mote_renderer_wait(bench_gpu()));
        const double taken = bench_seconds() - began;
        all += taken;
        worst = fmax(worst, taken);
    }
    const mote_checkpoint_stats stats = mote_scene_checkpoint_stats(scene);
    *milliseconds = 1000 * all / SEEKS;
    fprintf(stderr,
            "%s:%u takes %.2f of simulating 2 s (%.1f ms), and %.2f at worst; %u checkpoints, at "
            "most %.0f s apart, hold %.1f MB\n",
            name, count, all / SEEKS / baseline, 1000 * baseline, worst / baseline, stats.count,
            stats.longest_gap, (double)stats.bytes / 1e6);
    return MOTE_OK;
}

mote_status bench_seek(uint32_t count, double *milliseconds) {
    return time_seeks("seek", make_scene(count, "gpu"), count, milliseconds);
}

mote_status bench_seek_cpu(uint32_t count, double *milliseconds) {
    return time_seeks("seek-cpu", make_scene(count, "cpu"), count, milliseconds);
}
