#include "compute/buffers.h"

#include <stdlib.h>

enum {
    TILE = 3072,
    SPARE = 5 // words past the count, which must stay
};

static mote_sorter shared_sorter(void) {
    static mote_sorter sorter;
    if (!sorter.id) {
        sorter = mote_sorter_create(test_gpu());
    }
    return sorter;
}

static mote_status sort(mote_renderer gpu, mote_sorter sorter, const mote_sort_desc *desc) {
    const mote_compute_pass pass = mote_compute_pass_begin(gpu, "sort");
    return mote_compute_pass_finish(pass, mote_sort(sorter, pass, desc));
}

static int compare(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

// Sorts `desc.count + SPARE` keys, which it frees, and expects the first `sorted` to be in order.
static void check_sort(uint32_t *keys, uint32_t sorted, mote_sort_desc desc) {
    const size_t size = desc.count + SPARE;
    const uint32_t mask = desc.key_bits % 32 ? (1U << desc.key_bits) - 1 : UINT32_MAX;
    uint32_t *values = random_words(size, 99, UINT32_MAX);
    desc.keys = buffer_of(test_gpu(), keys, size);
    desc.values = buffer_of(test_gpu(), values, size);
    assert_ok(sort(test_gpu(), shared_sorter(), &desc));

    uint64_t *order = calloc(size, sizeof *order);
    uint32_t *expected = calloc(size, sizeof *expected);
    for (size_t i = 0; i < size; i++) {
        order[i] = (uint64_t)(keys[i] & mask) << 32 | i;
    }
    qsort(order, sorted, sizeof *order, compare);
    for (int is_values = 0; is_values < 2; is_values++) {
        for (size_t i = 0; i < size; i++) {
            expected[i] = (is_values ? values : keys)[(uint32_t)order[i]];
        }
        assert_words(is_values ? desc.values : desc.keys, expected, size);
    }
    mote_buffer_destroy(desc.keys);
    mote_buffer_destroy(desc.values);
    free(expected);
    free(order);
    free(values);
    free(keys);
}

static void check_random(uint32_t count, uint32_t mask, uint32_t key_bits) {
    check_sort(random_words(count + SPARE, count + key_bits, mask), count,
               *MOTE_SORT(.count = count, .key_bits = key_bits));
}

TEST(it_sorts_any_count) {
    const uint32_t counts[] = {0,    1,        2,        13,        255,           257,   TILE - 1,
                               TILE, TILE + 1, 2 * TILE, 32 * TILE, 32 * TILE + 1, 250007};
    for (size_t i = 0; i < MOTE_COUNT_OF(counts); i++) {
        check_random(counts[i], UINT32_MAX, 0);
    }
}

TEST(a_workgroup_takes_several_tiles) {
    check_random(1024 * TILE + 77, UINT32_MAX, 16);
}

TEST(equal_keys_keep_their_order) {
    for (uint32_t count = 1000; count < 200000; count *= 11) {
        check_random(count, 0, 0);
        check_random(count, 0x80010081, 0);
        uint32_t *highest = random_words(count + SPARE, 0, 0);
        memset(highest, 0xff, (count + SPARE) * sizeof *highest);
        check_sort(highest, count, *MOTE_SORT(.count = count));
    }
}

TEST(it_sorts_keys_that_rise_or_fall) {
    const uint32_t count = 20000;
    for (uint32_t flip = 0; flip < 2; flip++) {
        uint32_t *keys = random_words(count + SPARE, 0, 0);
        for (uint32_t i = 0; i < count; i++) {
            keys[i] = flip ? ~i : i;
        }
        check_sort(keys, count, *MOTE_SORT(.count = count));
    }
}

TEST(only_the_key_bits_are_compared) {
    for (uint32_t bits = 1; bits <= 32; bits++) {
        check_random(700, UINT32_MAX, bits);
        check_random(7001, UINT32_MAX, bits);
    }
}

TEST(indices_are_sorted_by_keys_that_stay_put) {
    const mote_renderer gpu = test_gpu();
    const mote_sorter sorter = mote_sorter_create(gpu);
    const uint32_t counts[] = {700, 20011, 9000, 9000, 40000}, bits[] = {32, 32, 20, 5, 32};
    for (size_t c = 0; c < MOTE_COUNT_OF(counts); c++) {
        const uint32_t count = counts[c], key_count = count / 2;
        uint32_t *keys = random_words(key_count, count, UINT32_MAX);
        uint32_t *indices = random_words(count, 7, UINT32_MAX);
        uint32_t *expected = calloc(count, sizeof *expected);
        uint64_t *order = calloc(count, sizeof *order);
        for (uint32_t i = 0; i < count; i++) {
            indices[i] %= key_count;
            order[i] = (uint64_t)(keys[indices[i]] & (UINT32_MAX >> (32 - bits[c]))) << 32 | i;
        }
        qsort(order, count, sizeof *order, compare);
        for (uint32_t i = 0; i < count; i++) {
            expected[i] = indices[(uint32_t)order[i]];
        }
        mote_sort_desc desc = *MOTE_SORT(.keys = buffer_of(gpu, keys, key_count),
                                         .values = buffer_of(gpu, indices, count), .count = count,
                                         .key_bits = bits[c], .indexed = true);
        assert_ok(sort(gpu, sorter, &desc));
        assert_words(desc.values, expected, count);
        assert_words(desc.keys, keys, key_count);

        // The same sorter then makes room to move keys too.
        if (c == 2) {
            desc = *MOTE_SORT(.keys = buffer_of(gpu, expected, count), .values = desc.values,
                              .count = count);
            assert_ok(sort(gpu, sorter, &desc));
            for (uint32_t i = 0; i < count; i++) {
                order[i] = expected[i];
            }
            qsort(order, count, sizeof *order, compare);
            for (uint32_t i = 0; i < count; i++) {
                expected[i] = (uint32_t)order[i];
            }
            assert_words(desc.keys, expected, count);
        }
        free(order);
        free(expected);
        free(indices);
        free(keys);
    }
    mote_sorter_destroy(sorter);
}

TEST(the_count_may_come_from_the_gpu) {
    const uint32_t counts[] = {0, 1, 2, 999, TILE, 11111, 120000, 120001, UINT32_MAX};
    const mote_buffer buffer = buffer_of(test_gpu(), counts, MOTE_COUNT_OF(counts));
    for (uint32_t most = 1000; most <= 120000; most *= 120) {
        for (uint32_t i = 0; i < MOTE_COUNT_OF(counts); i++) {
            check_sort(random_words(most + SPARE, i, UINT32_MAX),
                       counts[i] < most ? counts[i] : most,
                       *MOTE_SORT(.count = most, .count_buffer = buffer, .count_at = i,
                                  .key_bits = i % 2 ? 20 : 32));
        }
    }
    mote_buffer_destroy(buffer);
}

TEST(the_scratch_may_grow_between_two_sorts_in_a_pass) {
    enum {
        COUNT = 9000
    };
    uint32_t *keys = random_words(COUNT, 1, UINT32_MAX);
    const mote_renderer gpu = test_gpu();
    const mote_sorter sorter = mote_sorter_create(gpu);
    const mote_buffer a = buffer_of(gpu, keys, COUNT);
    const mote_buffer b = buffer_of(gpu, keys, COUNT);
    const mote_compute_pass pass = mote_compute_pass_begin(gpu, "sorts");
    assert_ok(mote_sort(sorter, pass,
                        MOTE_SORT(.keys = a, .values = b, .count = COUNT / 2, .key_bits = 20)));
    assert_ok(mote_sort(sorter, pass, MOTE_SORT(.keys = b, .values = a, .count = COUNT)));
    assert_ok(mote_compute_pass_end(pass));
    uint64_t order[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        order[i] = keys[i];
    }
    qsort(order, COUNT, sizeof *order, compare);
    for (size_t i = 0; i < COUNT; i++) {
        keys[i] = (uint32_t)order[i];
    }
    assert_words(a, keys, COUNT);
    assert_words(b, keys, COUNT);
    mote_sorter_destroy(sorter);
    free(keys);
}

TEST(a_steady_frame_makes_and_uploads_nothing) {
    counting_allocator counts = {0};
    const mote_renderer gpu =
        mote_recording_create(MOTE_RECORDING(.allocator = counting_hooks(&counts)));
    const mote_sorter sorter = mote_sorter_create(gpu);
    mote_sort_desc desc = *MOTE_SORT(.keys = buffer_of(gpu, NULL, 100000),
                                     .values = buffer_of(gpu, NULL, 100000), .count = 100000);
    assert_ok(mote_sorter_compile(sorter));
    for (int frame = 0; frame < 6; frame++) {
        const size_t made = counts.made;
        desc.count -= frame == 5;
        mote_recording_clear(gpu);
        const mote_compute_pass pass = mote_compute_pass_begin(gpu, "sorts");
        for (desc.key_bits = 20; desc.key_bits <= 32; desc.key_bits += 12) {
            assert_ok(mote_sort(sorter, pass, &desc));
        }
        assert_ok(mote_compute_pass_end(pass));
        assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_DISPATCH), 6 + 8);
        assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_COMPUTE_PASS), 1);
        if (frame >= 3) {
            assert_int_equal(counts.made, made);
            assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_CREATE), 0);
            assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_WRITE), frame == 5);
        }
    }
    mote_renderer_destroy(gpu);
    assert_int_equal(counts.live, 0);
}

TEST(scratch_grows_seldom_and_a_few_pairs_need_none) {
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_sorter sorter = mote_sorter_create(gpu);
    mote_sort_desc desc = *MOTE_SORT(.keys = buffer_of(gpu, NULL, 1000000),
                                     .values = buffer_of(gpu, NULL, 1000000), .count = TILE);
    const uint64_t before = mote_renderer_get_stats(gpu)->buffer_bytes;
    assert_ok(sort(gpu, sorter, &desc));
    assert_int_equal(dispatch_count(gpu), 1);
    uint64_t bytes = mote_renderer_get_stats(gpu)->buffer_bytes - before;
    assert_true(bytes < 1000);
    int growths = 0;
    for (desc.count = 100000; desc.count <= 1000000; desc.count += 10000) {
        assert_ok(sort(gpu, sorter, &desc));
        const uint64_t now = mote_renderer_get_stats(gpu)->buffer_bytes - before;
        growths += now > bytes + 10000;
        bytes = now;
        assert_true(bytes < 12 * desc.count + 1200000);
    }
    assert_int_in_range(growths, 1, 7);
    mote_renderer_destroy(gpu);
}

TEST(bad_descs_are_refused_and_harm_nothing) {
    const mote_renderer gpu = mote_recording_create(
        MOTE_RECORDING(.max_storage_binding_size = 1 << 20, .memory_limit = 4 << 20));
    const mote_sorter sorter = mote_sorter_create(gpu);
    const mote_buffer a = buffer_of(gpu, NULL, 300000);
    const mote_buffer b = buffer_of(gpu, NULL, 300000);
    const mote_buffer small = buffer_of(gpu, NULL, 10);
    const mote_buffer foreign = buffer_of(test_gpu(), NULL, 10);
    const mote_buffer dead = buffer_of(gpu, NULL, 10);
    mote_buffer_destroy(dead);
    const struct {
        const mote_sort_desc *desc;
        mote_status status;
        const char *words;
    } cases[] = {
        {NULL, MOTE_ERROR_ARGUMENT, "'keys' needs a buffer"},
        {MOTE_SORT(.keys = a), MOTE_ERROR_ARGUMENT, "'values' needs a buffer"},
        {MOTE_SORT(.keys = a, .values = a), MOTE_ERROR_ARGUMENT, "a buffer to itself"},
        {MOTE_SORT(.keys = a, .values = b, .count_buffer = b), MOTE_ERROR_ARGUMENT, "to itself"},
        {MOTE_SORT(.keys = a, .values = small, .count = 11), MOTE_ERROR_ARGUMENT,
         "'values' needs 11 words, but the buffer 'words' has 10"},
        {MOTE_SORT(.keys = a, .values = b, .count_buffer = small, .count_at = UINT32_MAX),
         MOTE_ERROR_ARGUMENT, "'count_buffer' needs 4294967296 words"},
        {MOTE_SORT(.keys = a, .values = b, .key_bits = 33), MOTE_ERROR_ARGUMENT, "1 to 32"},
        {MOTE_SORT(.keys = a, .values = b, .count = 300000), MOTE_ERROR_LIMIT, "262144"},
        {MOTE_SORT(.keys = a, .values = b, .count = 262144), MOTE_ERROR_MEMORY, ""},
        {MOTE_SORT(.keys = a, .values = dead), MOTE_ERROR_HANDLE, "destroyed"},
        {MOTE_SORT(.keys = a, .values = foreign), MOTE_ERROR_HANDLE, "renderer"}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        const uint64_t dispatches = dispatch_count(gpu);
        assert_fails(sort(gpu, sorter, cases[i].desc), cases[i].status, cases[i].words);
        assert_int_equal(dispatch_count(gpu), dispatches);
        assert_ok(sort(gpu, sorter, MOTE_SORT(.keys = a, .values = b, .count = 5000)));
    }
    mote_sorter_destroy(sorter);
    assert_fails(sort(gpu, sorter, NULL), MOTE_ERROR_HANDLE, "The sorter was destroyed");
    mote_renderer_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_sorts_any_count),
        cmocka_unit_test(a_workgroup_takes_several_tiles),
        cmocka_unit_test(equal_keys_keep_their_order),
        cmocka_unit_test(it_sorts_keys_that_rise_or_fall),
        cmocka_unit_test(only_the_key_bits_are_compared),
        cmocka_unit_test(indices_are_sorted_by_keys_that_stay_put),
        cmocka_unit_test(the_count_may_come_from_the_gpu),
        cmocka_unit_test(the_scratch_may_grow_between_two_sorts_in_a_pass),
        cmocka_unit_test(a_steady_frame_makes_and_uploads_nothing),
        cmocka_unit_test(scratch_grows_seldom_and_a_few_pairs_need_none),
        cmocka_unit_test(bad_descs_are_refused_and_harm_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
