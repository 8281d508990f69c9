#include "io/draft.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct contents {
    mt_file_writer write;
    const void *data;
} contents;

// Like a writer, the functions here give 0, or the errno of the failure.
static int write_and_close(FILE *file, const contents *what) {
    const int error = what->write(file, what->data);
    return fclose(file) != 0 && !error ? errno : error;
}

// The draft's name is short, since the destination's may be as long as a name can be.
static FILE *open_draft(const char *path, char *draft, size_t size) {
    const char *slash = strrchr(path, '/');
    const int folder_length = slash ? (int)(slash - path) + 1 : 0;
    for (unsigned attempt = 0;; attempt++) {
        if (snprintf(draft, size, "%.*s.mote-%ld-%u.tmp", folder_length, path, (long)getpid(),
                     attempt) >= (int)size) {
            errno = ENAMETOOLONG;
            return NULL;
        }
        FILE *file = fopen(draft, "wbx");
        if (file || errno != EEXIST) {
            return file;
        }
    }
}

static int write_by_draft(const char *path, const struct stat *old, const contents *what) {
    char draft[PATH_MAX];
    FILE *file = open_draft(path, draft, sizeof draft);
    if (!file) {
        return errno;
    }
    if (old) {
        fchmod(fileno(file), old->st_mode & 0777);
    }
    int error = write_and_close(file, what);
    if (!error && rename(draft, path) != 0) {
        error = errno;
    }
    if (error) {
        remove(draft);
    }
    return error;
}

static int write_file(const char *path, const contents *what) {
    struct stat old;
    if (stat(path, &old) != 0) {
        return write_by_draft(path, NULL, what);
    }
    if (!S_ISREG(old.st_mode)) {
        FILE *file = fopen(path, "wb");
        return file ? write_and_close(file, what) : errno;
    }
    // A link stays a link, and a read-only file stays as it is.
    char real[PATH_MAX];
    if (!realpath(path, real) || access(real, W_OK) != 0) {
        return errno;
    }
    return write_by_draft(real, &old, what);
}

mote_status mt_write_whole(const char *path, mt_file_writer writer, const void *data) {
    const int error = write_file(path, &(contents){writer, data});
    return error ? mote_fail(MOTE_ERROR_IO, "Cannot write '%s': %s.", path, strerror(error))
                 : MOTE_OK;
}
