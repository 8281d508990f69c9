// Where frames go: GPU times, counts and memory, gathered over many frames.
#ifndef APP_STATS_H
#define APP_STATS_H

#include <mote/scene.h>

#include <stdio.h>

// A pass or a kind of thing, or with a `part` one of its stages or emitters.
typedef struct app_figure {
    char name[64], part[128];
    double now; // in the frame that is being gathered
    double sum, most;
} app_figure;

// In the order of a frame, with each figure's parts after it.
typedef struct app_figures {
    app_figure *items;
    size_t count, capacity;
    size_t next; // past the last whole figure that this frame has had
    uint32_t frames;
} app_figures;

enum {
    STATS_TIMES,
    STATS_THINGS,
    STATS_CALLS,
    STATS_MEMORY,
    STATS_GROUPS
};

// Zero it to start.
typedef struct app_stats {
    app_figures groups[STATS_GROUPS];
} app_stats;

void app_stats_free(app_stats *stats);

// Each of these three adds one frame.

// Leaves out the pass `own`, which may be NULL, and a frame that has no other.
mote_status app_stats_add_times(app_stats *stats, const mote_stage_time *stages, size_t count,
                                const char *own);

// The draws and dispatches between two moments.
mote_status app_stats_add_calls(app_stats *stats, const mote_renderer_stats *before,
                                const mote_renderer_stats *after);

// What the scene has now, and the renderer's memory. It waits for the GPU.
mote_status app_stats_add_counts(app_stats *stats, mote_scene scene);

// Replaces each group of `shown` for which `gathered` has a frame, and empties `gathered`.
void app_stats_hand_over(app_stats *gathered, app_stats *shown);

#define APP_STATS_CELL 32

// A line of the table. One with no figures is a remark.
typedef struct app_stats_row {
    int depth; // 0 for a heading
    const char *label;
    char mean[APP_STATS_CELL], most[APP_STATS_CELL];
} app_stats_row;

// `timed` says whether the device has timestamps.
void app_stats_list(const app_stats *stats, bool timed,
                    void (*show)(const app_stats_row *row, void *user), void *user);
void app_stats_print(const app_stats *stats, bool timed, FILE *out);

#endif
