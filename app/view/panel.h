// The settings panel. Dear ImGui stays behind this header, in panel/.
#ifndef APP_PANEL_H
#define APP_PANEL_H

#include "../stats.h"
#include "show.h"

typedef struct app_panel app_panel;

// In milliseconds, averaged over the last moment. `gpu` is negative where it cannot be measured.
typedef struct app_times {
    double frame, cpu, gpu;
    app_stats stats; // its counts are kept up only while the show's options have `stats`
} app_times;

app_panel *app_panel_create(app_show *show);
void app_panel_destroy(app_panel *panel);

// Makes what it draws with, on the show's renderer. Call it again after that is replaced.
mote_status app_panel_start(app_panel *panel);

// For a window's `on_event`.
bool app_panel_take_event(const union SDL_Event *event, void *panel);

// Lays the panel out, and does what the user asked. False if that was to quit. Not in a frame.
bool app_panel_update(app_panel *panel, mote_window window, const mote_window_frame *frame,
                      const app_times *times);

// In its place while the window is minimised.
bool app_panel_wait(app_panel *panel, mote_window window);

mote_status app_panel_draw(app_panel *panel, mote_render_pass pass);

#endif
