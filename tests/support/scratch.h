// Files for one test program, in a folder that is removed when it ends.
#ifndef TEST_SCRATCH_H
#define TEST_SCRATCH_H

#include <stddef.h>

// The path of a file there ("" for the folder). The last eight stay valid.
const char *scratch_path(const char *name);

// Writes such a file, and returns its path.
const char *scratch_write(const char *name, const char *text);

#endif
