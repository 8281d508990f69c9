#include "compute/words.h"

enum {
    ALIGNMENT_WORDS = 64,
    MOST_RUNS = 1024
};

mote_status mt_bind_words(mote_renderer gpu, mote_shader shader, const char *variable,
                          mt_words words, uint32_t *first) {
    if (!words.buffer.id) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' needs a buffer.", words.field);
    }
    const mote_device_info *device = mote_renderer_get_info(gpu);
    const uint64_t size = device ? mote_buffer_size(words.buffer) / 4 : 0;
    if (size == 0) {
        return mote_error_status();
    }
    const uint64_t limit = device->max_storage_binding_size / 4;
    const uint64_t end = words.first + words.count;
    if (end > size) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' needs %llu words, but the %s has %llu.",
                         words.field, (unsigned long long)end, mote_object_label(words.buffer.id),
                         (unsigned long long)size);
    }
    const uint64_t start = end > limit ? words.first / ALIGNMENT_WORDS * ALIGNMENT_WORDS : 0;
    if (end - start > limit) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "'%s' spans %llu words, but this device's limit for one binding is %llu.",
                         words.field, (unsigned long long)(end - start), (unsigned long long)limit);
    }
    if (first) {
        *first = (uint32_t)(words.first - start);
    }
    mote_shader_set_buffer_range(shader, variable, words.buffer, start * 4,
                                 (size - start < limit ? size - start : limit) * 4);
    // Takes a failure back, so that it does not fail the next call too.
    return mote_object_recall(shader.id);
}

uint32_t mt_run_count(uint32_t count, uint32_t tile) {
    const uint32_t tiles = count / tile + 1 - (count > 0 && count % tile == 0);
    return tiles < MOST_RUNS ? tiles : MOST_RUNS;
}
