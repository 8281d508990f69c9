// The small module that unpacks the others. web/tools/pack.ts describes what it reads.
#ifndef WEB_UNPACK_H
#define WEB_UNPACK_H

#include <stdbool.h>
#include <stdint.h>

// A module packs a twelfth smaller once its bytes are sorted by what they mean.
typedef enum web_stream {
    WEB_OTHER,
    WEB_SIZES,
    WEB_OPERATIONS,
    WEB_READS,
    WEB_WRITES,
    WEB_CONSTANTS,
    WEB_ALIGNMENTS,
    WEB_OFFSETS,
    WEB_LABELS,
    WEB_CALLS,
    WEB_FLOATS,
    WEB_STREAM_COUNT
} web_stream;

// Raw LZMA with no position bits. `context_bits` is its `lc`, up to 4.
void web_decode_lzma(const uint8_t *packed, uint8_t *out, uint32_t size, uint32_t context_bits);

// Joins a module from its streams, or splits it into them. It moves each pointer to its stream's
// end.
void web_walk_module(uint8_t *module, uint32_t size, uint8_t **streams, bool joins);

#endif
