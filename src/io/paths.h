// Finds the files that a file names. Free a path with mote_release(NULL, ...).
#ifndef MT_IO_PATHS_H
#define MT_IO_PATHS_H

#include <stdbool.h>

// The file that the one at `path` calls `named`. An exporter may have written a Windows path, a URL
// or a folder of its own machine; if no such reading finds a file, it is taken as it stands.
char *mt_path_beside(const char *path, const char *named);

// The path with .png in place of its ending.
char *mt_path_as_png(const char *path);

// Whether both name one file.
bool mt_path_is_same(const char *first, const char *second);

#endif
