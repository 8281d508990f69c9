// A long job's dealings with whoever watches it: a progress bar, and Ctrl-C.
#ifndef APP_TERMINAL_H
#define APP_TERMINAL_H

#include <mote/error.h>

// It shows on standard error, and only if that is a terminal. Zero it to start.
typedef struct app_progress {
    const char *stage;
    double started, shown;
    bool visible;
} app_progress;

// A new `stage` starts a new estimate of the time left.
void app_progress_show(app_progress *progress, const char *stage, uint32_t done, uint32_t total);
void app_progress_clear(app_progress *progress);

// From now on, the first SIGINT, SIGTERM or SIGHUP only makes app_check_interrupt fail, and a
// closed pipe or a limit on file sizes is an error of the write.
void app_catch_interrupts(void);
mote_status app_check_interrupt(void);

// Ends the process by the signal that was caught, if any, so that a calling script stops too.
void app_pass_on_interrupt(void);

#endif
