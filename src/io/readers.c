#include "io/readers.h"

#include "io/paths.h"

#include <mote/io.h>

mote_status mt_io_read(const char *path, const mote_allocator *allocator, char **bytes,
                       size_t *size, void *user) {
    (void)user;
    return mote_file_read(path, allocator, bytes, size);
}

mote_status mt_io_read_image(const char *path, const mote_allocator *allocator, mote_image *image,
                             void *user) {
    (void)user;
    return mote_image_read(path, allocator, image);
}

void mt_io_match_case(char *path, void *user) {
    (void)user;
    mt_path_match_case(path);
}
