// What every benchmark uses. A case is a function, listed in cases.c.
#ifndef BENCH_H
#define BENCH_H

#include <mote/mote.h>

enum {
    BENCH_WIDTH = 1920,
    BENCH_HEIGHT = 1080
};

// Gives the median milliseconds of one round of its work.
typedef mote_status bench_run(uint32_t count, double *milliseconds);

typedef struct bench_case {
    const char *name;
    bench_run *run;
    uint32_t counts[4]; // the standard set's; the first is the default
    const char *help;
} bench_case;

extern const bench_case bench_cases[];
extern const size_t bench_case_count;

// A renderer, and an RGBA8 target of the size above. Both are made at the first call in a case.
// When the case returns, the renderer is destroyed with all that was made on it.
mote_renderer bench_gpu(void);
mote_target bench_target(void);
void bench_close_gpu(void);

// A steady clock.
double bench_seconds(void);

// `round` counts from 0, through the warm-up too.
typedef mote_status bench_work(void *user, uint32_t round);

// Warms up, then runs `work` for about a second, and gives the median.
mote_status bench_time(bench_work *work, void *user, double *milliseconds);

// The same for frames: each round opens one, lets `work` record, submits, and waits for the GPU.
mote_status bench_time_frames(bench_work *work, void *user, double *milliseconds);

// Frames of a scene, one step each, after skipping `settle` seconds.
mote_status bench_time_scene(mote_scene scene, double settle, double *milliseconds);

// The same for an effect's scene, and then prints its stages.
mote_status bench_time_effect(mote_effect effect, double settle, double *milliseconds);

// Waits for a frame that was recorded with the renderer's timing on, and prints its stages.
mote_status bench_print_stages(void);

#endif
