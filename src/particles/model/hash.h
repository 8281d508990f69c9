// A running 64-bit hash, a word at a time. It is the same on every platform.
#ifndef MT_PARTICLES_HASH_H
#define MT_PARTICLES_HASH_H

#include <stdint.h>
#include <string.h>

#define MT_FIRST_HASH 0xcbf29ce484222325ULL

static inline uint64_t mt_hash_word(uint64_t hash, uint32_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15ULL;
    return hash ^ hash >> 32;
}

static inline uint64_t mt_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    size_t done = 0;
    for (; done + 4 <= size; done += 4) {
        uint32_t word = 0;
        memcpy(&word, (const char *)bytes + done, 4);
        hash = mt_hash_word(hash, word);
    }
    for (; done < size; done++) {
        hash = mt_hash_word(hash, ((const uint8_t *)bytes)[done]);
    }
    return hash;
}

#endif
