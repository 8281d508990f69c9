// What C that is written from WGSL needs, besides the operations.
#ifndef MT_VM_WRITTEN_H
#define MT_VM_WRITTEN_H

#include "vm/ops.h"

#define UNUSED __attribute__((unused))

// One of the words that make up a member. It does not compile if the member is too short.
#define WORD_OF(member, index)                                                                     \
    word_at(&(member), (index) * sizeof(char[sizeof(member) / 4 > (index) ? 4 : -1]))

INLINE uint32_t word_at(const void *bytes, size_t offset) {
    uint32_t word;
    memcpy(&word, (const char *)bytes + offset, sizeof word);
    return word;
}

INLINE float float_of(uint32_t word) {
    float number;
    memcpy(&number, &word, sizeof number);
    return number;
}

INLINE uint32_t first_word(floats vector) {
    return ((uints)vector)[0];
}

INLINE uint32_t mask_of(bool holds) {
    return holds ? UINT32_MAX : 0;
}

// As a function, so that no compiler warns of a comparison with 0.
INLINE bool is_below(uint32_t a, uint32_t b) {
    return a < b;
}

#endif
