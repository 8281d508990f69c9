// The commands of `mote`, which main.c lists.
#ifndef APP_COMMANDS_H
#define APP_COMMANDS_H

#include "options.h"

enum {
    APP_WIDTH = 1280, // without --size
    APP_HEIGHT = 720,
    APP_QUALITY = 80,
    APP_GIF_FPS = 50 // the most that its delays can say and browsers will play
};

// main prints the last error of one that fails. The exit status is then 1; or 2, for a wrong call,
// if the failure went through app_wrong_call.
typedef mote_status app_command(const app_options *options);

mote_status app_wrong_call(mote_status status);
int app_failure_exit_status(void);

// A renderer, with a notice on standard error if it is the software driver.
mote_renderer app_open_gpu(void);

app_command app_render, app_view, app_list, app_params, app_schema, app_info, app_library,
    app_reflect;

#endif
