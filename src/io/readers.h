// The functions of mote_io_files() that need no fonts.
#ifndef MT_IO_READERS_H
#define MT_IO_READERS_H

#include <mote/files.h>

mote_status mt_io_read(const char *path, const mote_allocator *allocator, char **bytes,
                       size_t *size, void *user);
mote_status mt_io_read_image(const char *path, const mote_allocator *allocator, mote_image *image,
                             void *user);
void mt_io_match_case(char *path, void *user);

#endif
