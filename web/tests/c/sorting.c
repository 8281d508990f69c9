// Every kernel of mote/compute.h, which the browser's stricter compiler must take too.
#include "report.h"

enum {
    COUNT = 10000,
    SHOWN = 64
};

static mote_buffer random_buffer(mote_renderer gpu, uint32_t seed, uint32_t mask) {
    static uint32_t words[COUNT + 1];
    for (uint32_t i = 0; i < COUNT; i++) {
        words[i] = mote_random(seed, i, 0, 0) & mask;
    }
    return mote_buffer_create(gpu, MOTE_BUFFER(.data = words, .size = sizeof words));
}

static mote_status record(mote_renderer gpu, mote_compute_pass pass, mote_buffer values) {
    const mote_scanner scanner = mote_scanner_create(gpu);
    const mote_sorter sorter = mote_sorter_create(gpu);
    const mote_buffer keys = random_buffer(gpu, 1, UINT32_MAX);
    const mote_buffer kept = mote_buffer_create(gpu, MOTE_BUFFER(.size = 4));
    MOTE_TRY(mote_compact(scanner, pass,
                          MOTE_COMPACT(.flags = random_buffer(gpu, 2, 3), .to = values,
                                       .count = COUNT, .count_buffer = kept)));
    MOTE_TRY(mote_sort(sorter, pass,
                       MOTE_SORT(.keys = keys, .values = values, .count = COUNT,
                                 .count_buffer = kept, .key_bits = 20)));
    MOTE_TRY(mote_sort(sorter, pass, MOTE_SORT(.keys = keys, .values = values, .count = 1000)));
    // The sums of sums depend on every value's place.
    const mote_scan_desc *in_place = MOTE_SCAN(.from = values, .to = values, .count = COUNT);
    MOTE_TRY(mote_scan(scanner, pass, in_place));
    return mote_scan(scanner, pass, in_place);
}

mote_status report_sorting(mote_renderer gpu) {
    const mote_buffer values = random_buffer(gpu, 0, UINT32_MAX);
    const mote_compute_pass pass = mote_compute_pass_begin(gpu, "sorting");
    MOTE_TRY(mote_compute_pass_finish(pass, record(gpu, pass, values)));
    return report_later("sorted sums", mote_buffer_read(values, COUNT * 4 - SHOWN, SHOWN), SHOWN);
}
