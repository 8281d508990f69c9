// Prefix sums, compaction and sorting of u32 in buffers, recorded into your compute pass. They keep
// within WebGPU's default limits, and no workgroup waits for another. See docs/compute.md.
//
// Places and counts are in words of 4 bytes. What one call uses of a buffer must fit in one storage
// binding: 128 MiB on any device. One scanner or sorter serves any number of calls in a frame.
#ifndef MOTE_COMPUTE_H
#define MOTE_COMPUTE_H

#include <mote/frame.h>

typedef struct mote_scanner {
    mote_id id;
} mote_scanner;

MOTE_API mote_scanner mote_scanner_create(mote_renderer gpu);
MOTE_API void mote_scanner_destroy(mote_scanner scanner);

// Compiles ahead every pipeline that it may use.
MOTE_API mote_status mote_scanner_compile(mote_scanner scanner);

typedef struct mote_scan_desc {
    size_t struct_size;
    // They may be one buffer, if the ranges are apart or start at the same word.
    mote_buffer from, to;
    uint32_t from_first, to_first; // where each range starts
    uint32_t count;                // of words read; one more is written
    bool count_bits;               // sums how many bits are set in each word
} mote_scan_desc;
#define MOTE_SCAN(...) MOTE_DESC(mote_scan_desc, __VA_ARGS__)

// Writes for each word the sum of those before it, and then the total. Sums wrap at 2^32.
// It takes one dispatch for up to 8,192 words, and two for more.
MOTE_API mote_status mote_scan(mote_scanner scanner, mote_compute_pass pass,
                               const mote_scan_desc *desc);

typedef struct mote_compact_desc {
    size_t struct_size;
    mote_buffer flags; // a word for each item, which is kept unless that is 0
    mote_buffer items; // a word each, and may be `flags`; default: the items' indices
    mote_buffer to;    // another buffer, with room for `count` words
    uint32_t count;    // of items
    // A further buffer, whose word `count_at` is set to how many were kept.
    mote_buffer count_buffer;
    uint32_t count_at;
    // If given, the three words after that one are set for an indirect dispatch with an invocation
    // for each kept item, as `items` of mote_dispatch_desc. It divides 61,440, as 64 and 256 do.
    uint32_t workgroup_size;
} mote_compact_desc;
#define MOTE_COMPACT(...) MOTE_DESC(mote_compact_desc, __VA_ARGS__)

// Writes the flagged items at the start of `to`, in order, in as many dispatches as a scan.
MOTE_API mote_status mote_compact(mote_scanner scanner, mote_compute_pass pass,
                                  const mote_compact_desc *desc);

typedef struct mote_sorter {
    mote_id id;
} mote_sorter;

// It keeps 8 bytes for each pair of its largest sort, and up to half as much again once it has
// grown; and at most 1.2 MB of tallies.
MOTE_API mote_sorter mote_sorter_create(mote_renderer gpu);
MOTE_API void mote_sorter_destroy(mote_sorter sorter);

// Compiles ahead every pipeline that it may use.
MOTE_API mote_status mote_sorter_compile(mote_sorter sorter);

typedef struct mote_sort_desc {
    size_t struct_size;
    mote_buffer keys, values; // two buffers, with a word for each pair
    uint32_t count;           // of pairs; with a `count_buffer`, the most that there can be
    // Optional: a third buffer, whose word `count_at` says how many pairs there are. That is cut
    // to `count`, and the time taken follows it.
    mote_buffer count_buffer;
    uint32_t count_at;
    uint32_t key_bits; // only this many of a key's lowest bits are compared; default 32
    // Each value is the index of its key, and only the values move. That takes half the scratch.
    bool indexed;
} mote_sort_desc;
#define MOTE_SORT(...) MOTE_DESC(mote_sort_desc, __VA_ARGS__)

// Sorts the pairs by ascending key, in their own buffers. Equal keys keep their order, and words
// past the count are left alone. It takes one dispatch for a `count` of up to 3,072; otherwise two
// for each 8 of `key_bits`, and at least four.
MOTE_API mote_status mote_sort(mote_sorter sorter, mote_compute_pass pass,
                               const mote_sort_desc *desc);

#endif
