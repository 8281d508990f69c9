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

#endif
