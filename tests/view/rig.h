// The viewer in a real window under Xvfb, run a frame at a time.
#ifndef TEST_VIEW_RIG_H
#define TEST_VIEW_RIG_H

#include "support/display.h"

#include "../../app/view/viewer.h"

#include <time.h>

extern app_viewer viewer;

// Opens it at the screen's top left, 640 x 400, in the scratch folder. The arguments are those of
// `mote view`, with single spaces between them.
void open_viewer(const char *arguments);
void close_viewer(void);

void run_frames(int count);

// Events arrive when the server gets to them, and saved files a moment after that.
#define RUN_UNTIL(condition)                                                                       \
    for (const time_t began = time(NULL); run_frames(1), !(condition);) {                          \
        assert_true(time(NULL) < began + 30);                                                      \
    }

// Sends xdotool's commands, and runs frames until the panel has seen what they did.
void act(const char *commands);

// The places are "X Y".
void drag(const char *button, const char *from, const char *to);

// Types a value for a parameter into the panel, by the keyboard alone.
void type_value(const char *name, const char *value);

// The text lasts until the next call.
const char *value_of(const char *name);
double number_of(const char *name);
const mote_steps *steps(void);

// Saves the screen as screen.png.
void look(void);

// A shader whose whole picture is this WGSL expression, which may use u.level and u.time.
void write_shader(const char *name, const char *color);

#endif
