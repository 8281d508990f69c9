#ifndef APP_SCREENSHOT_H
#define APP_SCREENSHOT_H

#include "show.h"

// Writes the picture as a PNG, with the pixels that `mote render` would give it. Not in a frame.
mote_status app_write_screenshot(const app_show *show, const char *path);

#endif
