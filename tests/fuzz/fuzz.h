// What the libFuzzer targets share.
#ifndef TEST_FUZZ_H
#define TEST_FUZZ_H

#include <mote/io.h>
#include <mote/mote.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Stops with a finding unless the condition holds.
#define require(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

// The input with a terminator. Free it with free().
char *fuzz_text(const uint8_t *data, size_t size);

// The path of a file in memory that holds the input, until the next call.
const char *fuzz_file(const uint8_t *data, size_t size);

// Reads no real file: every image is the same 64 x 64, and every other file the same WGSL.
const mote_files *fuzz_files(void);

// A recording device that refuses large allocations. Destroy it after each input.
mote_renderer fuzz_renderer(void);

#endif
