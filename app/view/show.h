// What the viewer shows: a scene that follows its files, and the last picture that it drew well.
#ifndef APP_SHOW_H
#define APP_SHOW_H

#include "../what.h"
#include "edits.h"
#include "watch.h"

#include <mote/window.h>

typedef struct app_show {
    app_options options;
    app_what what;
    app_edits edits;
    app_watch watch;
    mote_renderer gpu;
    mote_scene scene;                                 // zeroed until something has loaded
    char camera[sizeof((mote_param_place *)0)->name]; // see app_find_camera
    mote_target picture, next_picture;
    double clock;
    double played; // the latest time that the scene has reached, in seconds
    float speed;
    bool paused;
    bool scrubbing; // the time slider is held, and so is time
    bool seeking;   // the next picture is of the time `sought`
    double sought;
    bool reseeded; // since the last save
    bool stale;    // something changed since the picture was drawn
    mote_dropped dropped;
    double counted_at;             // the window's time when `dropped` was found
    char error[MOTE_MESSAGE_SIZE]; // why the files do not load, or ""
    char fault[MOTE_MESSAGE_SIZE]; // why the scene stopped drawing, or ""
} app_show;

// Finds the files, with no GPU. A mistake inside one is no failure: it is left in `error`, for the
// user to mend. The show must not move after this. Close it even if this fails.
mote_status app_show_open(app_show *show, const app_options *options);
void app_show_close(app_show *show);

// Starts on a renderer: the first, or the one that replaces a lost one.
mote_status app_show_start(app_show *show, mote_renderer gpu);

// Before each frame: follows the window's size, the files, and the count of dropped births.
mote_status app_show_follow(app_show *show, const mote_window_frame *frame);

// Records the scene into the open frame, if it has moved or changed. True if `picture` is new.
bool app_show_draw(app_show *show, double dt);

// Takes that picture back, because its frame failed with the last error.
void app_show_take_back(app_show *show);

// A failure of these changes nothing.
mote_status app_show_set(app_show *show, const char *name, mote_value value);
mote_status app_show_restart(app_show *show, uint32_t seed);
mote_status app_show_seek(app_show *show, double time); // to the nearest step

// In seconds: what the slider spans, and the scene's time within that.
double app_show_span(const app_show *show);
double app_show_time(const app_show *show);

// False if each seek back runs the scene from its start.
bool app_show_seeks_quickly(const app_show *show);

// Whether a track sets the parameter, so that the user cannot.
bool app_show_is_animated(const app_show *show, const char *name);

// Writes the scene as an effect file.
mote_status app_show_save(app_show *show, const char *path);

// Whether closing would lose a value or a seed.
bool app_show_is_unsaved(const app_show *show);

// Pauses, and moves on or back by one step.
mote_status app_show_step(app_show *show);
mote_status app_show_step_back(app_show *show);

// Loads the files again, without the values set since.
void app_show_revert(app_show *show);

#endif
