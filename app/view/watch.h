// Notices when files are saved.
#ifndef APP_WATCH_H
#define APP_WATCH_H

#include <mote/base.h>

// Zero it to start.
typedef struct app_watch {
    struct app_watched *files;
    size_t count, capacity;
    double checked_at;
    bool changing;
} app_watch;

// Call it before reading the file, which need not exist.
void app_watch_add(app_watch *watch, const char *path);
void app_watch_clear(app_watch *watch);

// True once for each change, when the files have stopped changing. `now` is in seconds.
bool app_watch_changed(app_watch *watch, double now);

#endif
