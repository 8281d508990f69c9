// A backdrop with a target, and a clock that the test sets.
#ifndef TEST_RIG_H
#define TEST_RIG_H

#include "support/check.h"

#include <mote/backdrop.h>

typedef struct rig {
    mote_renderer gpu;
    mote_backdrop backdrop;
    mote_target target;
    mote_backdrop_settings settings;
    mote_steps steps;
} rig;

// `changes` is as in "mode=flow;count=3". The seed is 3.
rig rig_open(mote_renderer gpu, uint32_t width, uint32_t height, bool offline, const char *changes);
void rig_close(const rig *self);
void rig_set(rig *self, const char *changes);

// Renders the frame at that many steps.
mote_status rig_try_frame(rig *self, double step);
void rig_frame(rig *self, double step);

// Switches at once to a mode that needs these parts and draws nothing, and gives its context.
const mote_backdrop_mode_context *rig_probe(rig *self, uint32_t parts);

// With no wash or bloom, on black or white, a picture is only what the mode drew.
#define PLAIN "glow=0;bloom=0;dark_background=black;light_background=white;"

#endif
