// The viewer: a show and its panel in a window.
#ifndef APP_VIEWER_H
#define APP_VIEWER_H

#include "panel.h"

typedef struct app_viewer {
    app_show show;
    app_panel *panel;
    mote_renderer gpu;
    mote_window window;
    mote_shader copier;
    app_times times;
    app_stats gathered; // since `times.stats` was renewed
    double renewed_at;  // the window's time
    uint32_t losses;    // of the device, since the last good frame
    bool closed;
} app_viewer;

// The viewer must not move after this. Close it even if this fails.
mote_status app_viewer_open(app_viewer *viewer, const app_options *options);
void app_viewer_close(app_viewer *viewer);

// Runs one frame, or sets `closed`.
mote_status app_viewer_run_frame(app_viewer *viewer);

#endif
