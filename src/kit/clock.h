// What the frame loop and scenes share.
#ifndef MT_KIT_CLOCK_H
#define MT_KIT_CLOCK_H

#include <mote/loop.h>

typedef struct mt_clock {
    bool started;
    double time;
} mt_clock;

// Gives the time since the last tick, 0 for the first, if `time` is finite and has not gone back.
mote_status mt_clock_peek(const mt_clock *clock, double time, double *dt);

// Takes a stepper back to its start, keeping its settings.
void mt_stepper_rewind(mote_stepper stepper);

// Counts the steps up to a later time, as an advance does, but with no pause, time scale or cap.
void mt_stepper_run_to(mote_stepper stepper, double time);

// All of its state, which holds no pointers; NULL on failure.
void *mt_stepper_state(mote_stepper stepper, size_t *size);

#endif
