// Writes a file beside its destination, and renames it when it is complete.
#ifndef MT_IO_DRAFT_H
#define MT_IO_DRAFT_H

#include <mote/error.h>

#include <stdio.h>

// Gives 0, or the errno of the failure.
typedef int (*mt_file_writer)(FILE *file, const void *data);

// On failure, what was there stays. A pipe or a device is written to directly.
mote_status mt_write_whole(const char *path, mt_file_writer writer, const void *data);

#endif
