// Finds a file whose name was typed otherwise than it was saved.
#ifndef MT_IO_FIND_FILE_H
#define MT_IO_FIND_FILE_H

#include <mote/memory.h>

// The `find` of mote_files. A name that fits two files, and neither exactly, finds none.
char *mt_find_file(const char *path, const mote_allocator *allocator, void *user);

#endif
