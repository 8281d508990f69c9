// The same searches among the same particles, on either processor.
#ifndef TEST_SEARCHES_H
#define TEST_SEARCHES_H

#include "support/gpu.h"

// Its position is neither first nor aligned as a vec3f would be.
typedef struct dot {
    uint32_t number;
    mote_vec3 position;
    uint32_t tag;
} dot;

typedef struct searches {
    const dot *dots;
    uint32_t count, dimensions;
    float radius;
    const mote_vec3 *places; // to search from
    uint32_t place_count;
    uint32_t most; // the room in each row of `found`, too
} searches;

// Free it with findings_free.
typedef struct findings {
    dot *sorted;
    uint32_t *counts, *weights; // for each place
    uint32_t *found;            // a row of the dots' numbers for each place, in the order found
} findings;

// Each checks that all it is told of a neighbour is true of that dot.
findings search_on_gpu(const searches *plan);
findings search_on_cpu(const searches *plan);

void findings_free(findings *all);

#endif
