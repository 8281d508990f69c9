// The sorter and the scanner, by themselves.
#include "cases.h"

typedef struct compute_work {
    uint32_t count;
    mote_sorter sorter;
    mote_scanner scanner;
    mote_buffer buffers[2];
    uint32_t *words[2];
    uint32_t last_round;
} compute_work;

// Fills both buffers with random words. They have one to spare, for a scan's total.
static mote_status fill(compute_work *work) {
    const size_t size = work->count + (size_t)1;
    for (uint32_t side = 0; side < 2; side++) {
        work->buffers[side] = mote_buffer_create(bench_gpu(), MOTE_BUFFER(.size = size * 4));
        MOTE_TRY(mote_check(work->buffers[side].id));
        uint32_t *words = work->words[side] = mote_allocate(NULL, size, sizeof *words);
        if (!words) {
            return MOTE_ERROR_MEMORY;
        }
        for (uint32_t i = 0; i < work->count; i++) {
            words[i] = mote_random(1, i, 0, side);
        }
        MOTE_TRY(mote_buffer_write(work->buffers[side], 0, words, size * 4));
    }
    return MOTE_OK;
}

static mote_status read_back(compute_work *work, uint32_t side) {
    return mote_buffer_read_wait(work->buffers[side], 0, work->words[side],
                                 (work->count + (size_t)1) * 4);
}

// Keys and values change places each round. Sorting by one shuffles the other, so every round has
// keys in a random order, and there is nothing to restore.
static mote_status sort(void *user, uint32_t round) {
    compute_work *work = user;
    work->last_round = round;
    const mote_sort_desc *desc =
        MOTE_SORT(.keys = work->buffers[round % 2], .values = work->buffers[1 - round % 2],
                  .count = work->count);
    const mote_compute_pass pass = mote_compute_pass_begin(bench_gpu(), "sort");
    return mote_compute_pass_finish(pass, mote_sort(work->sorter, pass, desc));
}

// The same for the same pairs in any order.
static uint64_t hash_pairs(const compute_work *work) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < work->count; i++) {
        hash += mote_random(work->words[0][i], work->words[1][i], 0, 0);
    }
    return hash;
}

static mote_status time_sort(compute_work *work, double *milliseconds) {
    work->sorter = mote_sorter_create(bench_gpu());
    const uint64_t hash = hash_pairs(work);
    MOTE_TRY(bench_time_frames(sort, work, milliseconds));
    MOTE_TRY(read_back(work, 0));
    MOTE_TRY(read_back(work, 1));
    const uint32_t *keys = work->words[work->last_round % 2];
    bool right = hash_pairs(work) == hash;
    for (uint32_t i = 1; i < work->count; i++) {
        right &= keys[i - 1] <= keys[i];
    }
    return right ? MOTE_OK : mote_fail(MOTE_ERROR_STATE, "The pairs are not sorted.");
}

static mote_status scan(void *user, uint32_t round) {
    (void)round;
    const compute_work *work = user;
    const mote_scan_desc *desc =
        MOTE_SCAN(.from = work->buffers[0], .to = work->buffers[1], .count = work->count);
    const mote_compute_pass pass = mote_compute_pass_begin(bench_gpu(), "scan");
    return mote_compute_pass_finish(pass, mote_scan(work->scanner, pass, desc));
}

static mote_status time_scan(compute_work *work, double *milliseconds) {
    work->scanner = mote_scanner_create(bench_gpu());
    MOTE_TRY(bench_time_frames(scan, work, milliseconds));
    MOTE_TRY(read_back(work, 1));
    uint32_t sum = 0;
    bool right = true;
    for (size_t i = 0; i <= work->count; sum += work->words[0][i++]) {
        right &= work->words[1][i] == sum;
    }
    return right ? MOTE_OK : mote_fail(MOTE_ERROR_STATE, "The sums are wrong.");
}

static mote_status run(mote_status (*measure)(compute_work *, double *), uint32_t count,
                       double *milliseconds) {
    compute_work work = {count};
    mote_status status = fill(&work);
    status = status == MOTE_OK ? measure(&work, milliseconds) : status;
    mote_release(NULL, work.words[0]);
    mote_release(NULL, work.words[1]);
    return status;
}

mote_status bench_sort(uint32_t count, double *milliseconds) {
    return run(time_sort, count, milliseconds);
}

mote_status bench_scan(uint32_t count, double *milliseconds) {
    return run(time_scan, count, milliseconds);
}
