// Small effects that between them use every scene, module and way of drawing.
#ifndef TEST_SUBJECTS_H
#define TEST_SUBJECTS_H

#include "support/gpu.h"

#include <mote/io.h>

typedef struct subject {
    const char *json;      // the members after "mote"
    const char *parameter; // one that changes how it is drawn
    const char *values[4]; // the last is the one that it starts with
} subject;

extern const subject subjects[];
extern const size_t subject_count;

// Writes its effect file, and the image that some of them use. Gives the file's path.
const char *subject_write(const subject *which);

// Whether `make stress` is running the tests, at their full length.
bool stress_is_long(void);

// 1; or more, to leave out some of the work in an ordinary run under a sanitizer.
size_t stress_stride(void);

#endif
