// Buffers of words, for the tests of mote/compute.h.
#ifndef TEST_BUFFERS_H
#define TEST_BUFFERS_H

#include "support/gpu.h"

// Seeded words, with only the bits of `mask`. Free them with free().
uint32_t *random_words(size_t count, uint32_t seed, uint32_t mask);

mote_buffer buffer_of(mote_renderer gpu, const uint32_t *words, size_t count);

// The buffer starts with those words.
void assert_words(mote_buffer buffer, const uint32_t *expected, size_t count);

uint64_t dispatch_count(mote_renderer gpu);

#endif
