// Puts a batch in painting order, and joins what can be drawn in one call within a layer.
#include "sprites/batch.h"

#include <string.h>

static bool is_in_order(const mt_batch *batch) {
    for (size_t i = 1; i < batch->run_count; i++) {
        if (batch->runs[i].layer < batch->runs[i - 1].layer) {
            return false;
        }
    }
    return true;
}

// A radix sort, which is stable, with a pass for each byte that the range of layers needs.
static void sort_by_layer(mt_run *runs, mt_run *spare, size_t count) {
    int32_t lowest = INT32_MAX;
    int32_t highest = INT32_MIN;
    for (size_t i = 0; i < count; i++) {
        lowest = runs[i].layer < lowest ? runs[i].layer : lowest;
        highest = runs[i].layer > highest ? runs[i].layer : highest;
    }
    const uint32_t base = (uint32_t)lowest;
    for (uint32_t shift = 0; shift < 32 && ((uint32_t)highest - base) >> shift; shift += 8) {
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[((((uint32_t)runs[i].layer - base) >> shift) & 255) + 1]++;
        }
        for (size_t digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (size_t i = 0; i < count; i++) {
            spare[starts[(((uint32_t)runs[i].layer - base) >> shift) & 255]++] = runs[i];
        }
        memcpy(runs, spare, count * sizeof *runs);
    }
}

static mote_status sort_and_gather(mt_batch *batch) {
    const mote_allocator *allocator = &batch->atlas->allocator;
    MOTE_TRY(mote_reserve(allocator, &batch->spare, &batch->spare_capacity, batch->run_count,
                          sizeof *batch->spare));
    sort_by_layer(batch->draws, batch->spare, batch->run_count);
    for (size_t i = 0; i < batch->stream_count; i++) {
        mt_stream *stream = &batch->streams[i];
        stream->gathered = 0;
        MOTE_TRY(mote_reserve(allocator, &stream->sorted, &stream->sorted_capacity,
                              stream->count * stream->stride, 1));
    }
    for (mt_run *run = batch->draws; run < batch->draws + batch->run_count; run++) {
        mt_stream *stream = &batch->streams[run->stream];
        memcpy(stream->sorted + stream->gathered * stream->stride,
               stream->bytes + run->first * stream->stride, run->count * stream->stride);
        run->first = (uint32_t)stream->gathered;
        stream->gathered += run->count;
    }
    return MOTE_OK;
}

mote_status mt_batch_order(mt_batch *batch, bool *moved) {
    batch->draw_count = 0;
    if (batch->run_count == 0) {
        return MOTE_OK;
    }
    MOTE_TRY(mote_reserve(&batch->atlas->allocator, &batch->draws, &batch->draw_capacity,
                          batch->run_count, sizeof *batch->draws));
    memcpy(batch->draws, batch->runs, batch->run_count * sizeof *batch->runs);
    *moved = !is_in_order(batch);
    if (*moved) {
        MOTE_TRY(sort_and_gather(batch));
    }
    mt_run *last = batch->draws;
    for (const mt_run *run = last + 1; run < batch->draws + batch->run_count; run++) {
        if (run->layer != last->layer || !mt_run_join(last, run)) {
            *++last = *run;
        }
    }
    batch->draw_count = (size_t)(last - batch->draws) + 1;
    return MOTE_OK;
}
