#include "compute/buffers.h"

#include <stdlib.h>

uint32_t *random_words(size_t count, uint32_t seed, uint32_t mask) {
    uint32_t *words = calloc(count + 1, sizeof *words);
    assert_non_null(words);
    for (size_t i = 0; i < count; i++) {
        words[i] = mote_random(seed, (uint32_t)i, 0, 0) & mask;
    }
    return words;
}

mote_buffer buffer_of(mote_renderer gpu, const uint32_t *words, size_t count) {
    const mote_buffer buffer =
        mote_buffer_create(gpu, MOTE_BUFFER(.name = "words", .size = count * 4, .data = words));
    assert_ok(mote_check(buffer.id));
    return buffer;
}

void assert_words(mote_buffer buffer, const uint32_t *expected, size_t count) {
    uint32_t *got = test_read_buffer(buffer);
    for (size_t i = 0; i < count; i++) {
        if (got[i] != expected[i]) {
            fail_msg("word %zu of %zu is %u, not %u", i, count, got[i], expected[i]);
        }
    }
    free(got);
}

uint64_t dispatch_count(mote_renderer gpu) {
    return mote_renderer_get_stats(gpu)->dispatches;
}
