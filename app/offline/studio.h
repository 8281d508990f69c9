// Draws a scene's frames in order, and reads them back while later ones are drawn.
#ifndef APP_STUDIO_H
#define APP_STUDIO_H

#include "../stats.h"
#include "plan.h"
#include "writers.h"

enum {
    APP_FRAMES_IN_FLIGHT = 3
};

typedef struct app_studio {
    // Set these, and zero the rest.
    const app_plan *plan;
    mote_renderer gpu;
    mote_scene scene;
    app_writers *writers;
    app_stats *stats; // gets each frame that is drawn; may be NULL

    mote_target canvas;  // in floats, and larger with supersampling
    mote_target picture; // as the file has it
    mote_shader develop; // from the one to the other
    mote_readback readbacks[APP_FRAMES_IN_FLIGHT];
    uint32_t frames[APP_FRAMES_IN_FLIGHT];
    size_t drawn, collected, skipped;
} app_studio;

// What it makes goes with the renderer.
mote_status app_studio_open(app_studio *studio);

// Runs a frame unseen, so that what builds up from frame to frame is there.
mote_status app_studio_skip(app_studio *studio, double time);

// Draws a frame. The writers get it later, by that number.
mote_status app_studio_draw(app_studio *studio, uint32_t frame, double time);

// Hands the writers all that was drawn.
mote_status app_studio_flush(app_studio *studio);

#endif
