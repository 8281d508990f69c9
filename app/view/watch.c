// It polls, which also works on network folders, through links, and for editors that save by
// renaming a new file over the old.
#include "watch.h"

#include <mote/memory.h>

#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

static const double CHECK_SECONDS = 0.025;

// All zeros for a file that is not there.
typedef struct stamp {
    int64_t seconds, nanoseconds, size, inode;
} stamp;

typedef struct app_watched {
    char *path;
    stamp seen;
} app_watched;

static stamp stamp_of(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0) {
        return (stamp){0};
    }
    return (stamp){file.st_ctim.tv_sec, file.st_ctim.tv_nsec, file.st_size, (int64_t)file.st_ino};
}

void app_watch_add(app_watch *watch, const char *path) {
    for (size_t i = 0; i < watch->count; i++) {
        if (strcmp(watch->files[i].path, path) == 0) {
            return;
        }
    }
    char *copy = mote_copy_text(NULL, path);
    if (copy && mote_reserve(NULL, &watch->files, &watch->capacity, watch->count + 1,
                             sizeof *watch->files) == MOTE_OK) {
        watch->files[watch->count++] = (app_watched){copy, stamp_of(path)};
    } else {
        mote_release(NULL, copy);
    }
}

void app_watch_clear(app_watch *watch) {
    for (size_t i = 0; i < watch->count; i++) {
        mote_release(NULL, watch->files[i].path);
    }
    mote_release(NULL, watch->files);
    *watch = (app_watch){0};
}

bool app_watch_changed(app_watch *watch, double now) {
    if (now < watch->checked_at + CHECK_SECONDS) {
        return false;
    }
    const bool was_changing = watch->changing;
    watch->checked_at = now;
    watch->changing = false;
    for (size_t i = 0; i < watch->count; i++) {
        app_watched *file = &watch->files[i];
        const stamp latest = stamp_of(file->path);
        watch->changing |= memcmp(&latest, &file->seen, sizeof latest) != 0;
        file->seen = latest;
    }
    return was_changing && !watch->changing;
}
