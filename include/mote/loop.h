// Time: the frame loop, and the fixed step. All times are in seconds.
#ifndef MOTE_LOOP_H
#define MOTE_LOOP_H

#include <mote/frame.h>

// Frames with a time. Add callbacks with mote_frame_after_submit.
typedef struct mote_loop {
    mote_id id;
} mote_loop;

MOTE_API mote_loop mote_loop_create(mote_renderer gpu);
MOTE_API void mote_loop_destroy(mote_loop loop);

// Opens a frame, and gives the time since the last (0 for the first) in `dt`, which may be NULL.
// Time must be finite and never go back. A nested frame is an error.
MOTE_API mote_status mote_loop_begin(mote_loop loop, double time, double *dt);

// Submits the frame, and runs its callbacks.
MOTE_API mote_status mote_loop_end(mote_loop loop);

// Turns frames of any length into steps of one length. It needs no GPU.
typedef struct mote_stepper {
    mote_id id;
} mote_stepper;

typedef struct mote_stepper_desc {
    size_t struct_size;
    double step;        // default 1/60
    uint32_t max_steps; // in one frame; time past that is dropped; default 8
    bool offline;       // run every step, with no cap
    mote_allocator allocator;
} mote_stepper_desc;
#define MOTE_STEPPER(...) MOTE_DESC(mote_stepper_desc, __VA_ARGS__)

MOTE_API mote_stepper mote_stepper_create(const mote_stepper_desc *desc);
MOTE_API void mote_stepper_destroy(mote_stepper stepper);

typedef struct mote_steps {
    uint32_t count; // steps to run in this frame
    uint64_t total; // since the start, with those
    double step;
    double time;    // simulated, after those steps
    double ahead;   // time since the last step: draw this far ahead of it
    double alpha;   // ahead / step, in [0, 1)
    double dropped; // time lost to the cap, since the start
    double time_scale;
    bool paused;
} mote_steps;

// Adds a frame's dt (finite, not negative), times the time scale, unless paused.
MOTE_API mote_status mote_stepper_advance(mote_stepper stepper, double dt);

// The result of the last advance. Owned by the stepper, and kept up to date; NULL on failure.
MOTE_API const mote_steps *mote_stepper_get_steps(mote_stepper stepper);

// A new step length keeps `alpha`.
MOTE_API mote_status mote_stepper_set_step(mote_stepper stepper, double step);
MOTE_API mote_status mote_stepper_set_time_scale(mote_stepper stepper, double time_scale);
MOTE_API mote_status mote_stepper_set_paused(mote_stepper stepper, bool paused);

// Jumps to a time, as if every step up to it had been run. For a scene, see mote_scene_seek.
MOTE_API mote_status mote_stepper_seek(mote_stepper stepper, double time);

// Adds one step to the next advance, even while paused.
MOTE_API mote_status mote_stepper_step_once(mote_stepper stepper);

#endif
