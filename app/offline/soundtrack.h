// The sound of a video.
#ifndef APP_SOUNDTRACK_H
#define APP_SOUNDTRACK_H

#include "plan.h"

// Writes the effect's sound for exactly the plan's frames, as FLAC at 48,000 Hz. Where the sound
// is too short there is silence, and a loop starts it again.
mote_status app_soundtrack_write(const app_plan *plan, const char *path);

#endif
