// Values set by path, as a shader on the real driver reads them.
#include "support/gpu.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>

// A shader whose `body` fills `out`, sixteen floats.
static const char *reader_source(const char *declarations, const char *body) {
    static char source[2048];
    snprintf(source, sizeof source,
             "%s\n@group(1) @binding(0) var<storage, read_write> out: array<f32, 16>;\n"
             "@compute @workgroup_size(1) fn read() { %s }",
             declarations, body);
    return source;
}

static mote_shader reader(const char *declarations, const char *body) {
    return mote_shader_create(test_gpu(), reader_source(declarations, body));
}

static void assert_reads(mote_shader shader, mote_value expected) {
    assert_ok(mote_compute(shader, MOTE_DISPATCH(.items = 1)));
    float *out = test_read_buffer(mote_shader_buffer(shader, "out"));
    for (size_t i = 0; i < expected.count; i++) {
        assert_near(out[i], mote_value_number(expected, i), 0);
    }
    free(out);
}

TEST(every_matrix_shape_fills_by_column) {
    const float numbers[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
    for (int columns = 2; columns <= 4; columns++) {
        for (int rows = 2; rows <= 4; rows++) {
            char declaration[128];
            snprintf(declaration, sizeof declaration,
                     "const C = %d; const R = %d; @group(0) @binding(0) var<storage> m: mat%dx%df;",
                     columns, rows, columns, rows);
            const mote_shader shader = reader(
                declaration, "for (var i = 0; i < C * R; i++) { out[i] = m[i / R][i % R]; }");
            const mote_value value = mote_floats(numbers, columns * rows);
            mote_shader_set(shader, "m", value);
            assert_reads(shader, value);
        }
    }
}

static const char STYLE[] =
    "struct Shadow { blur: f32, offset: vec2f }"
    "struct Light { color: vec3f, @size(20) power: i32, @align(32) mask: u32 }"
    "struct Style { alpha: f32, @align(16) shadow: Shadow, lights: array<Light, 3>, turn: mat3x3f }"
    "@group(0) @binding(0) var<uniform> style: Style;"
    "@group(0) @binding(1) var<uniform> bare: vec3f;";

TEST(paths_reach_nested_structs_arrays_and_components) {
    const mote_shader shader =
        reader(STYLE, "out[0] = style.shadow.offset.y; out[1] = style.lights[2].color.z;"
                      "out[2] = f32(style.lights[1].power); out[3] = f32(style.lights[1].mask);"
                      "out[4] = style.turn[2][1]; out[5] = style.turn[1][2]; out[6] = bare.z;"
                      "out[7] = style.alpha; out[8] = bare.y;");
    mote_shader_set(shader, "style.shadow.offset", MOTE_DOUBLES(1, 2));
    mote_shader_set(shader, "style.lights[2].color", MOTE_INTS(3, 4, 5));
    mote_shader_set(shader, "style.lights[1]", MOTE_FLOATS(0, 0, 0, -6, 7));
    mote_shader_set(shader, "style.turn", MOTE_FLOATS(1, 2, 3, 4, 5, 6, 7, 8, 9));
    mote_shader_set(shader, "style.turn[1][2]", MOTE_UINTS(60));
    mote_shader_set(shader, "bare", MOTE_FLOATS(10, 11, 12));
    assert_ok(mote_slot_set(mote_shader_slot(shader, "bare.y"), MOTE_FLOATS(0.5f)));
    assert_reads(shader, MOTE_FLOATS(2, 5, -6, 7, 8, 60, 12, 0, 0.5f));

    double numbers[5];
    size_t count = 0;
    assert_ok(mote_shader_get(shader, "style.lights[1]", numbers, 5, &count));
    assert_int_equal(count, 5);
    assert_near(numbers[3], -6, 0);
    assert_near(numbers[4], 7, 0);
}

TEST(wrong_values_say_what_was_expected_and_change_nothing) {
    const mote_shader shader =
        reader(STYLE, "out[0] = bare.x; out[1] = f32(style.lights[0].mask);");
    mote_shader_set(shader, "bare", MOTE_FLOATS(1, 2, 3));
    assert_fails(mote_shader_set(shader, "bare", MOTE_FLOATS(4, 5)), MOTE_ERROR_ARGUMENT, "vec3f");
    assert_fails(mote_shader_set(shader, "bare", mote_string("red")), MOTE_ERROR_ARGUMENT,
                 "'bare'");
    assert_fails(mote_shader_set(shader, "style.shadow.ofset", MOTE_FLOATS(1)),
                 MOTE_ERROR_NOT_FOUND, "blur, offset");
    assert_fails(mote_shader_set(shader, "style.lights[3].mask", MOTE_UINTS(1)),
                 MOTE_ERROR_ARGUMENT, "3");
    assert_fails(mote_shader_set(shader, "style.lights[0].mask", MOTE_INTS(-1)),
                 MOTE_ERROR_ARGUMENT, "-1");
    assert_fails(mote_shader_set(shader, "style.lights[0].mask", MOTE_FLOATS(0.5f)),
                 MOTE_ERROR_ARGUMENT, "0.5");
    assert_fails(mote_compute(shader, MOTE_DISPATCH(.items = 1)), MOTE_ERROR_ARGUMENT, "vec3f");
    assert_reads(shader, MOTE_FLOATS(1, 0));
}

TEST(runtime_sized_arrays_and_atomics_take_values) {
    const mote_shader shader =
        reader("struct Item { at: vec3f, tag: atomic<i32> }"
               "struct List { used: atomic<u32>, items: array<Item> }"
               "@group(0) @binding(0) var<storage, read_write> list: List;",
               "let last = arrayLength(&list.items) - 1; out[0] = f32(last);"
               "out[1] = list.items[last].at.y; out[2] = f32(atomicLoad(&list.items[last].tag));"
               "out[3] = f32(atomicAdd(&list.used, 1u));");
    mote_shader_set(shader, "list.used", MOTE_UINTS(40));
    mote_shader_set(shader, "list.items", MOTE_FLOATS(1, 2, 3, 4, 5, 6, 7, -8));
    assert_reads(shader, MOTE_FLOATS(1, 6, -8, 40));

    // What the GPU wrote stays when something else is set.
    mote_shader_set(shader, "list.items[1].at.y", MOTE_FLOATS(9));
    assert_reads(shader, MOTE_FLOATS(1, 9, -8, 41));

    assert_ok(mote_shader_set_length(shader, "list", 1000));
    mote_shader_set(shader, "list.items[999].tag", MOTE_INTS(3));
    assert_reads(shader, MOTE_FLOATS(999, 0, 3));
    assert_fails(mote_shader_set(shader, "list.items[1000].tag", MOTE_INTS(3)), MOTE_ERROR_ARGUMENT,
                 "whose length is 1000");
    assert_fails(mote_shader_set_length(shader, "list", 1ULL << 60), MOTE_ERROR_LIMIT, "'list'");
}

TEST(half_floats_work_or_are_refused_as_the_device_allows) {
    const mote_shader shader =
        reader("enable f16; struct H { a: f16, b: vec3h, m: mat2x2h }"
               "@group(0) @binding(0) var<storage> h: H;",
               "out[0] = f32(h.a); out[1] = f32(h.b.z); out[2] = f32(h.m[1].x);");
    if (!mote_renderer_get_info(test_gpu())->has_f16) {
        assert_fails(mote_check(shader.id), MOTE_ERROR_UNSUPPORTED, "f16");
        return;
    }
    mote_shader_set(shader, "h", MOTE_FLOATS(0.1f, 0, 0, -65504, 0, 0, 2049, 0));
    assert_reads(shader, MOTE_FLOATS(1638 / 16384.0f, -65504, 2048));
}

TEST(overrides_have_defaults_and_can_be_set) {
    const mote_shader shader =
        reader("override gain = 2.0; @id(7) override count: i32; override on = false;",
               "out[0] = gain * f32(count); out[1] = f32(on);");
    assert_fails(mote_compute(shader, MOTE_DISPATCH(.items = 1)), MOTE_ERROR_SHADER, "'count'");
    mote_shader_set(shader, "count", MOTE_INTS(-3));
    assert_reads(shader, MOTE_FLOATS(-6, 0));
    mote_shader_set(shader, "gain", MOTE_FLOATS(0.5f));
    mote_shader_set(shader, "on", MOTE_UINTS(1));
    assert_reads(shader, MOTE_FLOATS(-1.5f, 1));
}

TEST(a_reload_keeps_values_and_a_failed_one_the_old_code) {
    const char *path = scratch_write(
        "lüne.wgsl", reader_source("struct U { a: f32, b: f32, c: f32 } override k = 1.0;"
                                   "@group(0) @binding(0) var<uniform> u: U;",
                                   "out[0] = u.a * k; out[1] = u.b; out[2] = u.c; out[3] += 1;"));
    const mote_shader shader =
        mote_shader_create_from(test_gpu(), MOTE_SHADER(.parts = MOTE_PARTS(MOTE_FILE(path))));
    mote_shader_set(shader, "u", MOTE_FLOATS(1, 2, 3));
    mote_shader_set(shader, "k", MOTE_FLOATS(10));
    const mote_slot slot = mote_shader_slot(shader, "u.a");
    assert_reads(shader, MOTE_FLOATS(10, 2, 3, 1));

    scratch_write("lüne.wgsl", "@compute @workgroup_size(1) fn read() {\n  let x: f32 = true;\n}");
    assert_fails(mote_shader_reload(shader, MOTE_PARTS(MOTE_FILE(path))), MOTE_ERROR_SHADER,
                 "lüne.wgsl:2:");
    assert_reads(shader, MOTE_FLOATS(10, 2, 3, 2));

    scratch_write(
        "lüne.wgsl",
        reader_source("struct U { c: f32, b: i32, a: f32 } override k = 1.0;"
                      "@group(0) @binding(3) var<uniform> u: U;",
                      "out[0] = -u.a * k; out[1] = f32(u.b); out[2] = u.c; out[3] += 1;"));
    assert_ok(mote_shader_reload(shader, MOTE_PARTS(MOTE_FILE(path))));
    assert_reads(shader, MOTE_FLOATS(-10, 0, 3, 3));
    assert_fails(mote_slot_set(slot, MOTE_FLOATS(1)), MOTE_ERROR_STATE, "reloaded");
}

TEST(the_compilers_errors_give_the_parts_own_place) {
    const mote_part good = MOTE_TEXT("good.wgsl", "fn one() -> f32 {\n  return 1.0;\n}\n");
    const mote_part bad = MOTE_TEXT("bad.wgsl", "// é\nfn two() -> f32 {\n  return onne();\n}");
    const mote_shader shader = mote_shader_create_from(
        test_gpu(), MOTE_SHADER(.parts = MOTE_PARTS(MOTE_LIBRARY("noise/simplex2"), good, bad)));
    assert_fails(mote_check(shader.id), MOTE_ERROR_SHADER, "bad.wgsl:3:10");
    assert_fails(mote_render(shader, test_target(1, 1)), MOTE_ERROR_SHADER, "onne");
}

TEST(shaders_with_the_same_names_have_their_own_buffers) {
    const mote_shader first = reader("", "out[0] += 1;");
    const mote_shader second = reader("", "out[0] += 10;");
    assert_reads(first, MOTE_FLOATS(1));
    assert_reads(second, MOTE_FLOATS(10));
    mote_shader_set_buffer(second, "out", mote_shader_buffer(first, "out"));
    assert_reads(second, MOTE_FLOATS(11));
    assert_reads(first, MOTE_FLOATS(12));
}

TEST(each_item_is_visited_once) {
    const uint32_t counts[] = {0, 1, 63, 64, 65, 4194241, 8000000};
    const mote_part visit = MOTE_TEXT(
        "visit", "@group(0) @binding(0) var<uniform> count: u32;"
                 "@group(0) @binding(1) var<storage, read_write> visits: array<atomic<u32>>;"
                 "@compute @workgroup_size(64) fn c(@builtin(global_invocation_id) id: vec3u) {"
                 "  if item_index(id) < count { atomicAdd(&visits[item_index(id)], 1u); } }");
    const mote_shader shader = mote_shader_create_from(
        test_gpu(), MOTE_SHADER(.parts = MOTE_PARTS(MOTE_LIBRARY("compute/item_index"), visit)));
    for (size_t i = 0; i < MOTE_COUNT_OF(counts); i++) {
        mote_shader_set(shader, "count", MOTE_UINTS(counts[i]));
        mote_shader_set_length(shader, "visits", counts[i] + 1);
        assert_ok(mote_compute(shader, MOTE_DISPATCH(.items = counts[i])));
        uint32_t *visits = test_read_buffer(mote_shader_buffer(shader, "visits"));
        size_t wrong = 0;
        for (uint32_t item = 0; item <= counts[i]; item++) {
            wrong += visits[item] != (item < counts[i]);
        }
        assert_int_equal(wrong, 0);
        free(visits);
    }
}

TEST(entry_points_are_chosen_by_name_and_sized_by_grid_or_buffer) {
    const mote_shader shader = mote_shader_create(
        test_gpu(), "@group(0) @binding(0) var<storage, read_write> runs: atomic<u32>;"
                    "@compute @workgroup_size(4, 2) fn wide() { atomicAdd(&runs, 1u); }"
                    "@compute @workgroup_size(1) fn lone() { atomicAdd(&runs, 1000u); }");
    const mote_buffer groups =
        mote_buffer_create(test_gpu(), MOTE_BUFFER(.size = 12, .data = (uint32_t[]){2, 3, 1}));
    assert_fails(mote_compute(shader, MOTE_DISPATCH(.items = 1)), MOTE_ERROR_ARGUMENT,
                 "wide, lone");
    assert_fails(mote_compute(shader, MOTE_DISPATCH(.entry = "lone", .workgroups = {65536})),
                 MOTE_ERROR_LIMIT, "65535");
    assert_ok(mote_compute(shader, MOTE_DISPATCH(.entry = "wide", .grid = {5, 3})));
    assert_ok(mote_compute(shader, MOTE_DISPATCH(.entry = "lone", .indirect = groups)));
    uint32_t *runs = test_read_buffer(mote_shader_buffer(shader, "runs"));
    assert_int_equal(*runs, 6000 + 8 * 4);
    free(runs);
}

TEST(buffer_writes_copies_and_clears_keep_their_order) {
    const mote_renderer gpu = test_gpu();
    const mote_buffer a = mote_buffer_create(gpu, MOTE_BUFFER(.size = 7, .data = "abcdefg"));
    const mote_buffer b = mote_buffer_create(gpu, MOTE_BUFFER(.size = 12));
    assert_fails(mote_buffer_write(a, 1, "xyz", 3), MOTE_ERROR_ARGUMENT, "multiples of 4");
    assert_fails(mote_buffer_write(a, 8, "wxyz", 4), MOTE_ERROR_ARGUMENT, "which has 8");
    assert_ok(mote_frame_begin(gpu));
    mote_buffer_copy(b, 0, a, 0, 8);
    mote_buffer_write(a, 0, "ABCD", 4);
    const mote_readback midway = mote_buffer_read(a, 3, 3);
    mote_buffer_copy(b, 8, a, 0, 4);
    mote_buffer_clear(a, 0, 8);
    assert_ok(mote_frame_end(gpu));
    char bytes[12];
    assert_ok(mote_readback_wait(midway, bytes, 3));
    assert_memory_equal(bytes, "Def", 3);
    assert_ok(mote_buffer_read_wait(b, 0, bytes, 12));
    assert_memory_equal(bytes, "abcdefg\0ABCD", 12);
    assert_ok(mote_buffer_read_wait(a, 0, bytes, 8));
    assert_memory_equal(bytes, (char[8]){0}, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_matrix_shape_fills_by_column),
        cmocka_unit_test(paths_reach_nested_structs_arrays_and_components),
        cmocka_unit_test(wrong_values_say_what_was_expected_and_change_nothing),
        cmocka_unit_test(runtime_sized_arrays_and_atomics_take_values),
        cmocka_unit_test(half_floats_work_or_are_refused_as_the_device_allows),
        cmocka_unit_test(overrides_have_defaults_and_can_be_set),
        cmocka_unit_test(a_reload_keeps_values_and_a_failed_one_the_old_code),
        cmocka_unit_test(the_compilers_errors_give_the_parts_own_place),
        cmocka_unit_test(shaders_with_the_same_names_have_their_own_buffers),
        cmocka_unit_test(each_item_is_visited_once),
        cmocka_unit_test(entry_points_are_chosen_by_name_and_sized_by_grid_or_buffer),
        cmocka_unit_test(buffer_writes_copies_and_clears_keep_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
