// Moves the camera of any scene whose parameters include a `yaw` and a `pitch`.
#ifndef APP_ORBIT_H
#define APP_ORBIT_H

#include "show.h"

// Drags are in logical pixels, with y down.
typedef struct app_gesture {
    mote_vec2 turn, pan;
    float zoom;   // notches of the wheel
    float height; // of the window
} app_gesture;

bool app_can_orbit(const app_show *show);
void app_orbit(app_show *show, const app_gesture *gesture);

#endif
