// A real X server for one test program: Xvfb, with no window manager.
#ifndef TEST_DISPLAY_H
#define TEST_DISPLAY_H

#include "support/shell.h"

// Starts it, 1280 x 800, at the first call, and points DISPLAY at it. It stops when the test ends.
void test_display(void);

// Saves what the screen shows as a PNG of that name in the scratch folder.
void test_screenshot(const char *name);

#endif
