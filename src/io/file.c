// Reads whole files.
#include <mote/io.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static mote_status refuse_file(const char *path) {
    return mote_fail(MOTE_ERROR_IO, "Cannot read '%s': %s.", path, strerror(errno));
}

static mote_status check_size(const char *path, uint64_t size) {
    if (size > MOTE_FILE_MAX_SIZE) {
        return mote_fail(MOTE_ERROR_LIMIT, "'%s' is past the limit of %d bytes in a file.", path,
                         MOTE_FILE_MAX_SIZE);
    }
    return MOTE_OK;
}

static mote_status read_all(FILE *file, const char *path, const mote_allocator *allocator,
                            char **bytes, size_t *size) {
    struct stat about;
    if (fstat(fileno(file), &about) != 0) {
        return refuse_file(path);
    }
    if (S_ISCHR(about.st_mode)) {
        return mote_fail(MOTE_ERROR_IO, "Cannot read '%s': it is a device; expected a file.", path);
    }
    MOTE_TRY(check_size(path, (uint64_t)about.st_size));
    // A pipe has no size to ask for, so go on to the end.
    size_t capacity = 0;
    size_t wanted = (size_t)about.st_size + 2;
    do {
        MOTE_TRY(mote_reserve(allocator, bytes, &capacity, wanted, 1));
        *size += fread(*bytes + *size, 1, capacity - *size - 1, file);
        if (ferror(file)) {
            return refuse_file(path);
        }
        MOTE_TRY(check_size(path, *size));
        wanted = *size + 4096;
    } while (!feof(file));
    return MOTE_OK;
}

mote_status mote_file_read(const char *path, const mote_allocator *allocator, char **bytes,
                           size_t *size) {
    if (!path || !bytes || !size) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "mote_file_read needs a path, bytes and a size.");
    }
    *bytes = NULL;
    *size = 0;
    FILE *file = fopen(path, "rb");
    if (!file) {
        return refuse_file(path);
    }
    const mote_status status = read_all(file, path, allocator, bytes, size);
    fclose(file);
    if (status != MOTE_OK) {
        mote_release(allocator, *bytes);
        *bytes = NULL;
        *size = 0;
    }
    return status;
}
