// What the examples share: each opens a window, or writes a picture if it is given a path or there
// is no display.
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <mote/mote.h>
#include <mote/window.h>

#include <stdio.h>

// The folder that holds this file. Unless the build says, run an example from the folder above it.
#ifndef EXAMPLES
#define EXAMPLES "examples"
#endif

// The picture is the last of `frames` frames, and shows the moment three seconds in.
static inline mote_window example_window(mote_renderer gpu, int argc, char **argv,
                                         const char *default_picture, uint32_t frames) {
    return mote_window_create(gpu, MOTE_WINDOW(.picture = argc > 1 ? argv[1] : NULL,
                                               .fallback_picture = default_picture,
                                               .picture_time = 3, .picture_frames = frames));
}

static inline float example_aspect(const mote_window_frame *frame) {
    return frame->height > 0 ? (float)frame->width / frame->height : 1;
}

static inline int example_fail(mote_renderer gpu) {
    fprintf(stderr, "%s\n", mote_error());
    mote_renderer_destroy(gpu);
    return 1;
}

// Errors travel along with the handles, so this one check reports the first that happened.
static inline int example_finish(mote_renderer gpu, mote_window window) {
    if (mote_window_close(window) != MOTE_OK) {
        return example_fail(gpu);
    }
    mote_renderer_destroy(gpu);
    return 0;
}

#endif
