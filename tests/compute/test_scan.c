#include "compute/buffers.h"

#include <stdlib.h>

static const uint32_t counts[] = {0,    1,    7,    9,      2047,       2048,
                                  2049, 8192, 8193, 100003, 257 * 2048, 1024 * 2048 + 1};

static mote_scanner shared_scanner(void) {
    static mote_scanner scanner;
    if (!scanner.id) {
        scanner = mote_scanner_create(test_gpu());
    }
    return scanner;
}

static mote_status scan(mote_renderer gpu, mote_scanner scanner, const mote_scan_desc *desc) {
    const mote_compute_pass pass = mote_compute_pass_begin(gpu, "scan");
    return mote_compute_pass_finish(pass, mote_scan(scanner, pass, desc));
}

static mote_status compact(mote_renderer gpu, mote_scanner scanner, const mote_compact_desc *desc) {
    const mote_compute_pass pass = mote_compute_pass_begin(gpu, "compact");
    return mote_compute_pass_finish(pass, mote_compact(scanner, pass, desc));
}

// Every word of the destination is checked, so also that the others stay.
static void check_scan(mote_scan_desc desc, bool one_buffer) {
    const size_t size = (size_t)desc.from_first + desc.to_first + desc.count + 4;
    uint32_t *words = random_words(size, desc.count, UINT32_MAX);
    uint32_t *expected = random_words(size, desc.count + !one_buffer, UINT32_MAX);
    desc.from = buffer_of(test_gpu(), words, size);
    desc.to = one_buffer ? desc.from : buffer_of(test_gpu(), expected, size);
    const uint64_t dispatches = dispatch_count(test_gpu());
    assert_ok(scan(test_gpu(), shared_scanner(), &desc));
    assert_int_equal(dispatch_count(test_gpu()) - dispatches, desc.count <= 8192 ? 1 : 2);
    uint32_t sum = 0;
    for (size_t i = 0; i <= desc.count; i++) {
        expected[desc.to_first + i] = sum;
        const uint32_t word = words[desc.from_first + i];
        sum += desc.count_bits ? (uint32_t)__builtin_popcount(word) : word;
    }
    assert_words(desc.to, expected, size);
    mote_buffer_destroy(desc.from);
    mote_buffer_destroy(desc.to);
    free(expected);
    free(words);
}

TEST(it_sums_words_or_their_bits) {
    for (uint32_t i = 0; i < MOTE_COUNT_OF(counts); i++) {
        check_scan(*MOTE_SCAN(.count = counts[i]), false);
        check_scan(
            *MOTE_SCAN(.count = counts[i], .from_first = i, .to_first = 67 - i, .count_bits = true),
            false);
    }
}

TEST(it_sums_within_one_buffer) {
    for (uint32_t i = 0; i < MOTE_COUNT_OF(counts) - 1; i++) {
        const uint32_t count = counts[i];
        check_scan(*MOTE_SCAN(.count = count, .from_first = i, .to_first = i), true);
        check_scan(*MOTE_SCAN(.count = count, .from_first = 3, .to_first = count + 3), true);
        check_scan(*MOTE_SCAN(.count = count, .from_first = count + 1, .count_bits = true), true);
    }
}

TEST(sizes_become_offsets) {
    const mote_buffer sizes = buffer_of(test_gpu(), (uint32_t[]){3, 4, 5, 99}, 4);
    const mote_scan_desc *in_place = MOTE_SCAN(.from = sizes, .to = sizes, .count = 3);
    assert_ok(scan(test_gpu(), shared_scanner(), in_place));
    assert_words(sizes, (uint32_t[]){0, 3, 7, 12}, 4);
}

// On a device that binds no more than WebGPU promises, these words are out of a whole binding.
TEST(it_reaches_the_far_end_of_a_large_buffer) {
    const uint32_t first = (128 << 20) / 4 + 1001;
    const mote_buffer large = buffer_of(test_gpu(), NULL, first + 9);
    assert_ok(mote_buffer_write(large, first * 4ULL, (uint32_t[]){3, 4, 5}, 12));
    assert_ok(scan(test_gpu(), shared_scanner(),
                   MOTE_SCAN(.from = large, .to = large, .from_first = first, .to_first = first + 5,
                             .count = 3)));
    uint32_t got[9];
    assert_ok(mote_buffer_read_wait(large, first * 4ULL, got, sizeof got));
    assert_memory_equal(got, ((uint32_t[]){3, 4, 5, 0, 0, 0, 3, 7, 12}), sizeof got);
    mote_buffer_destroy(large);
}

static void check_compact(uint32_t count, uint32_t flag_mask, bool has_items) {
    const mote_renderer gpu = test_gpu();
    const size_t size = count + 3;
    uint32_t *flags = random_words(size, count, flag_mask);
    uint32_t *items = random_words(size, 1, UINT32_MAX);
    uint32_t *expected = random_words(size, 2, UINT32_MAX);
    const mote_compact_desc desc =
        *MOTE_COMPACT(.flags = buffer_of(gpu, flags, size),
                      .items = has_items ? buffer_of(gpu, items, size) : (mote_buffer){0},
                      .to = buffer_of(gpu, expected, size), .count = count,
                      .count_buffer = buffer_of(gpu, (uint32_t[]){7, 7, 7}, 3), .count_at = 1);
    assert_ok(compact(gpu, shared_scanner(), &desc));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (flags[i]) {
            expected[kept++] = has_items ? items[i] : i;
        }
    }
    assert_words(desc.to, expected, size);
    assert_words(desc.count_buffer, (uint32_t[]){7, kept, 7}, 3);
    mote_buffer_destroy(desc.flags);
    mote_buffer_destroy(desc.items);
    mote_buffer_destroy(desc.to);
    mote_buffer_destroy(desc.count_buffer);
    free(expected);
    free(items);
    free(flags);
}

TEST(compaction_keeps_the_flagged_in_order) {
    for (uint32_t i = 0; i < MOTE_COUNT_OF(counts); i++) {
        check_compact(counts[i], 0x80000000, i % 2);
    }
    check_compact(10000, 0, true);
    check_compact(10000, UINT32_MAX, false);
}

TEST(the_kept_count_drives_an_indirect_dispatch) {
    const mote_renderer gpu = test_gpu();
    const mote_shader marker = mote_shader_create(
        gpu, "fn item_index(id: vec3u) -> u32 { return id.x + id.y * 61440u; }\n"
             "@group(0) @binding(0) var<storage> kept: u32;\n"
             "@group(0) @binding(1) var<storage, read_write> marks: array<u32>;\n"
             "@compute @workgroup_size(2) fn mark(@builtin(global_invocation_id) id: vec3u) {\n"
             "    if item_index(id) < kept { marks[item_index(id)] += 1u; }\n"
             "}\n");
    // The last needs more than one row of workgroups.
    for (uint32_t count = 15; count <= 150000; count *= 100) {
        uint32_t *expected = random_words(count, 0, 0);
        for (uint32_t i = 0; i < count; i++) {
            expected[i] = i + 1;
        }
        const mote_buffer flags = buffer_of(gpu, expected, count);
        const mote_buffer to = buffer_of(gpu, NULL, count);
        const mote_buffer kept = buffer_of(gpu, NULL, 4);
        mote_shader_set_buffer(marker, "kept", kept);
        mote_shader_set_buffer(marker, "marks", to);
        assert_ok(compact(gpu, shared_scanner(),
                          MOTE_COMPACT(.flags = flags, .to = to, .count = count,
                                       .count_buffer = kept, .workgroup_size = 2)));
        assert_ok(mote_compute(marker, MOTE_DISPATCH(.indirect = kept, .indirect_offset = 4)));
        assert_words(to, expected, count);
        free(expected);
    }
}

TEST(a_steady_frame_makes_and_uploads_nothing) {
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_scanner scanner = mote_scanner_create(gpu);
    const mote_buffer words = buffer_of(gpu, NULL, 100000);
    assert_ok(mote_scanner_compile(scanner));
    for (uint32_t frame = 0; frame < 4; frame++) {
        mote_recording_clear(gpu);
        assert_ok(
            scan(gpu, scanner, MOTE_SCAN(.from = words, .to = words, .count = 50000 + frame / 3)));
        if (frame > 0) {
            assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_CREATE), 0);
            assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_WRITE), frame / 3);
        }
    }
    mote_renderer_destroy(gpu);
}

TEST(bad_descs_are_refused) {
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_scanner scanner = mote_scanner_create(gpu);
    const mote_buffer a = buffer_of(gpu, NULL, 10);
    const mote_buffer b = buffer_of(gpu, NULL, 10);
    const mote_buffer c = buffer_of(gpu, NULL, 4);
    const struct {
        const mote_scan_desc *scan;
        const mote_compact_desc *compact;
        const char *words;
    } cases[] = {
        {MOTE_SCAN(.to = b), NULL, "'from' needs a buffer"},
        {MOTE_SCAN(.from = a, .to = b, .count = 10), NULL, "'to' needs 11 words"},
        {MOTE_SCAN(.from = a, .to = a, .count = UINT32_MAX), NULL, "'to' needs 4294967296 words"},
        {MOTE_SCAN(.from = a, .to = a, .from_first = 9, .count = 2), NULL, "'from' needs 11"},
        {MOTE_SCAN(.from = a, .to = a, .from_first = 4, .count = 4), NULL, "overlap"},
        {MOTE_SCAN(.from = a, .to = a, .to_first = 3, .count = 4), NULL, "overlap"},
        {NULL, MOTE_COMPACT(.flags = a, .to = b), "'count_buffer' needs a buffer"},
        {NULL, MOTE_COMPACT(.flags = a, .items = c, .count = 5), "'items' needs 5 words"},
        {NULL, MOTE_COMPACT(.flags = a, .to = a, .count_buffer = c), "a buffer to itself"},
        {NULL, MOTE_COMPACT(.flags = a, .to = b, .count_buffer = b), "a buffer to itself"},
        {NULL, MOTE_COMPACT(.workgroup_size = 100), "divides 61440"},
        {NULL,
         MOTE_COMPACT(.flags = a, .to = b, .count_buffer = c, .count_at = 1, .workgroup_size = 64),
         "'count_buffer' needs 5 words"}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_fails(cases[i].scan ? scan(gpu, scanner, cases[i].scan)
                                   : compact(gpu, scanner, cases[i].compact),
                     MOTE_ERROR_ARGUMENT, cases[i].words);
    }
    assert_int_equal(dispatch_count(gpu), 0);
    assert_ok(scan(gpu, scanner, MOTE_SCAN(.from = a, .to = b, .count = 9)));
    mote_scanner_destroy(scanner);
    assert_fails(scan(gpu, scanner, NULL), MOTE_ERROR_HANDLE, "The scanner was destroyed");
    mote_renderer_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_sums_words_or_their_bits),
                                       cmocka_unit_test(it_sums_within_one_buffer),
                                       cmocka_unit_test(sizes_become_offsets),
                                       cmocka_unit_test(it_reaches_the_far_end_of_a_large_buffer),
                                       cmocka_unit_test(compaction_keeps_the_flagged_in_order),
                                       cmocka_unit_test(the_kept_count_drives_an_indirect_dispatch),
                                       cmocka_unit_test(a_steady_frame_makes_and_uploads_nothing),
                                       cmocka_unit_test(bad_descs_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
