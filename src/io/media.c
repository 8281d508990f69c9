#include "io/media.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

mote_status mt_media_check(const char *path) {
    struct stat about;
    if (stat(path, &about) != 0 || access(path, R_OK) != 0) {
        return mote_fail(MOTE_ERROR_IO, "%s.", strerror(errno));
    }
    return S_ISREG(about.st_mode) ? MOTE_OK
                                  : mote_fail(MOTE_ERROR_IO, "It is not an ordinary file.");
}

mote_status mt_media_blame(const char *path, mote_status status) {
    return status == MOTE_OK ? MOTE_OK
                             : mote_fail(status, "Cannot read '%s': %s", path, mote_error());
}

size_t mt_pipe_read(int pipe, void *bytes, size_t size) {
    size_t done = 0;
    while (done < size) {
        const ssize_t count = read(pipe, (char *)bytes + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            break;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return done;
}
