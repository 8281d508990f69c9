// Binding a range of words that may start anywhere, in a buffer of any size.
#ifndef MT_COMPUTE_WORDS_H
#define MT_COMPUTE_WORDS_H

#include <mote/shader.h>

typedef struct mt_words {
    const char *field; // of the caller's descriptor, for messages
    mote_buffer buffer;
    uint64_t first, count;
} mt_words;

// Checks the range and binds it, and gives the index of its first word in the binding if `first`
// is not NULL. What is bound does not depend on the count, so a new count makes no bind group.
mote_status mt_bind_words(mote_renderer gpu, mote_shader shader, const char *variable,
                          mt_words words, uint32_t *first);

// How many workgroups share `count` items, in tiles of that size: from 1 to 1,024.
uint32_t mt_run_count(uint32_t count, uint32_t tile);

#endif
