// Moves the camera of any scene whose parameters include a `yaw` and a `pitch`, or a camera's
// `position`.
#ifndef APP_ORBIT_H
#define APP_ORBIT_H

#include "show.h"

// Drags are in logical pixels, with y down.
typedef struct app_gesture {
    mote_vec2 turn, pan;
    float zoom;   // notches of the wheel
    float height; // of the window
} app_gesture;

// After a scene is made. Sets `camera` to the name of its `yaw` or `position`, or to "" if it has
// no camera that the user can move. Of several layers' cameras, it takes the top one.
void app_find_camera(app_show *show);

bool app_can_orbit(const app_show *show);
void app_orbit(app_show *show, const app_gesture *gesture);

#endif
