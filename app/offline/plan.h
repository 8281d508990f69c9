// What a render makes: which moments of the scene, in what pixels, and into which files.
#ifndef APP_PLAN_H
#define APP_PLAN_H

#include "../options.h"
#include "output.h"

#include <mote/effect.h>

typedef enum app_kind {
    KIND_STILL,
    KIND_SEQUENCE,
    KIND_VIDEO,
    KIND_SHEET
} app_kind;

typedef enum app_depth {
    DEPTH_BYTES,
    DEPTH_WORDS, // 16 bits
    DEPTH_HALVES // floats, of linear light
} app_depth;

typedef struct app_plan {
    const app_options *options;
    app_output output;
    app_kind kind;
    app_depth depth;
    uint32_t width, height; // of a picture, or of a sheet's cell
    double fps;
    bool transparent;
    mote_color surround; // what a sheet's cells fade to

    uint32_t first, end; // the pictures to draw: frames, or cells; `end` is 0 until it is known
    // The rest comes with the timeline.
    mote_timeline timeline;
    double rate;        // frames in a second of the scene: `fps`, but for a loop that is fitted
    double length;      // of the effect in frames, or 0
    double start, span; // of a sheet, in frames
} app_plan;

// From the options alone. Its failures, and those of the next, are wrong calls.
mote_status app_plan_read(app_plan *plan, const app_options *options);
mote_status app_plan_take_timeline(app_plan *plan, mote_timeline timeline);

// Of the scene, in seconds.
double app_plan_time(const app_plan *plan, uint32_t picture);

size_t app_plan_pixel_size(const app_plan *plan);

#endif
