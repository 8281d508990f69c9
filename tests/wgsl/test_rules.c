// WGSL means the same natively as in a browser. Chromium refuses and takes the same snippets.
#include "support/gpu.h"
#include "wgsl/parse.h"

#include <mote/library.h>

#include <stdio.h>
#include <stdlib.h>

static void expect_refused(const char *const (*cases)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_fails(try_text("%s", cases[i][0]), MOTE_ERROR_SHADER, cases[i][1]);
    }
}

// Each row is an operator, and has a letter for each that may follow it without parentheses.
TEST(operators_mix_as_the_grammar_says) {
    static const char *const operators[] = {"*", "+", "<<", "==", "&", "|", "^", "&&", "||"};
    static const char *const allowed[] = {"yy-y---yy", "yy-y---yy", "---y---yy",
                                          "yyy----yy", "----y----", "-----y---",
                                          "------y--", "yyyy---y-", "yyyy----y"};
    for (size_t i = 0; i < MOTE_COUNT_OF(operators); i++) {
        for (size_t j = 0; j < MOTE_COUNT_OF(operators); j++) {
            const char *first = operators[i], *second = operators[j];
            const mote_status status = try_text("fn f() {\n_ = a %s -b[1] %s\nc; }", first, second);
            if (allowed[i][j] == 'y') {
                assert_ok(status);
            } else {
                char words[64];
                snprintf(words, sizeof words, "main.wgsl:2:%zu: Mixing '%s' and '%s'",
                         14 + strlen(first), first, second);
                assert_fails(status, MOTE_ERROR_SHADER, words);
            }
            assert_ok(try_text("fn f() { _ = (a %s b) %s c; }", first, second));
            assert_ok(try_text("fn f() { a |= a %s (b %s c); }", first, second));
        }
    }
    assert_ok(try_text("fn f() { _ = a << 1 == a + 2 * b && a != b && c; }"));
    assert_fails(try_text("fn f() { _ = a == b + 1 == c; }"), MOTE_ERROR_SHADER, "'==' and '=='");
    assert_fails(try_text("fn f() { _ = a && b == c || d; }"), MOTE_ERROR_SHADER, "'&&' and '||'");
}

#define VARYINGS(member) "struct V { @builtin(position) p: vec4f,\n@location(0) " member " }\n"

TEST(what_browsers_refuse_is_refused_by_line) {
    static const char *const cases[][2] = {
        {VARYINGS("i: u32") "@vertex fn v() -> V { return V(); }", ":2:14: 'i' is u32"},
        {VARYINGS("i: vec2i") "alias W = V; @fragment fn f(v: W) {}", "@interpolate(flat)"},
        {"@fragment fn f(@location(0) @interpolate(linear) i: i32) {}", "@interpolate(flat)"},
        {"fn f() { let step = 1.0;\n_ = step(0.0, step); }", ":2:5: 'step' cannot be called"},
        {"fn f(a: f32) { _ = smoothstep(1, 1.0, a); }", "edges of smoothstep"},
        {"fn f(a: f32) { _ = clamp(a, 1, -1); }", "limit of clamp"},
        {"struct S { a: array<atomic<u32>, 2> } @group(0) @binding(0) var<storage> s: S;",
         "read_write"},
        {"var<workgroup> w: f32; fn g() {\nw = 1; } @fragment fn f() { g(); }",
         ":2:1: 'w' is var<workgroup>"},
        {"@workgroup_size(1) fn f() {}", "needs @compute"},
        {"@compute @workgroup_size(1) fn c(@location(0) a: f32) {}", "only @builtin"},
        {"@id(1) const a = 1;", "takes attributes"},
    };
    expect_refused(cases, MOTE_COUNT_OF(cases));
    assert_ok(try_text(VARYINGS(
        "@interpolate(flat, either) i: u32") "@vertex fn v(@location(0) n: u32) -> V { let step = "
                                             "step(0.0, 1.0); return V(); }"
                                             "@fragment fn f(v: V) -> @location(0) vec4u { _ = "
                                             "smoothstep(1, 0, v.p.x); return vec4u(); }"));
    assert_ok(try_text("fn f() { clamp(0, 1, 0); } fn clamp(a: i32, b: i32, c: i32) {}"));
}

TEST(other_languages_are_named) {
    static const char *const cases[][2] = {
        {"#version 300 es\nprecision highp float;",
         ":1:1: The character '#' has no meaning in WGSL. This looks like GLSL"},
        {"void mainImage(out vec4 color, in vec2 at) {\n color = at.x > 0. ? a : b; }", "GLSL"},
        {"// A sky.\nuniform float time;\nvoid main() { gl_FragColor = vec4(time); }", "GLSL"},
        {"float4 main(float2 uv : TEXCOORD) : SV_Target { return 0; }", "HLSL"},
        {"fn f() {\n  vec3 color = vec3(0);\n}", "GLSL"},
        {"fn f() { for (int i = 0; i < 2; i++) {} }", "GLSL"},
    };
    expect_refused(cases, MOTE_COUNT_OF(cases));
    assert_fails(try_text("/*\nfloat a = 1.; */\nfn f() { let a = 1 }"), MOTE_ERROR_SHADER, "';'");
    assert_null(strstr(mote_error(), "GLSL"));
}

TEST(a_character_that_only_looks_right_is_named) {
    static const char *const cases[][2] = {
        {"fn f() { let\u00a0a = 1; }", ":1:13: U+00A0 is a typographic space"},
        {"fn f() { let a = 1 \u2013 2; }", ":1:20: U+2013"},
        {"fn f() { let a = \u22121; }", ":1:18: U+2212"},
        {"fn f\u200b() {}", ":1:5: U+200B"},
    };
    expect_refused(cases, MOTE_COUNT_OF(cases));
    assert_ok(try_text("// 1\u00a0\u2013 2\nfn f() { let \u03b8 = 1; }"));
}

TEST(a_library_function_names_its_entry) {
    const mote_renderer gpu = mote_recording_create(NULL);
    assert_fails(mote_check(mote_shader_create(gpu, "fn f() {\n_ = rotate_2d(1); }").id),
                 MOTE_ERROR_SHADER,
                 "wgsl:2:5: 'rotate_2d' is not declared. It is in the library: give the entry "
                 "'geom/rotate_2d'");
    for (size_t i = 0; i < mote_library_count(); i++) {
        const mote_library_entry *entry = mote_library_at(i);
        for (const char *const *signature = entry->signatures; *signature; signature++) {
            char text[128];
            const char *name = *signature + strlen("fn ");
            snprintf(text, sizeof text, "fn f() { _ = %.*s(); }", (int)strcspn(name, "("), name);
            const bool is_built_in = strncmp(name, "saturate(", strlen("saturate(")) == 0;
            assert_fails(mote_check(mote_shader_create(gpu, text).id),
                         is_built_in ? MOTE_OK : MOTE_ERROR_SHADER,
                         is_built_in ? "" : "It is in the library");
        }
    }
    assert_ok(mote_check(
        mote_shader_create(
            gpu, "fn f(scale: f32) { _ = wave(scale); } fn wave(a: f32) -> f32 { return a; }")
            .id));
    mote_renderer_destroy(gpu);
}

TEST(an_external_texture_is_reflected) {
    const char *text = "@group(0) @binding(1) var video: texture_external;";
    const mote_wgsl_binding *binding = reflect(text)->bindings[0];
    assert_string_equal(binding->type_name, "texture_external");
    assert_true(binding->kind == MOTE_BINDING_TEXTURE && binding->external &&
                binding->binding == 1);
    assert_fails(mote_check(mote_shader_create(test_gpu(), text).id), MOTE_ERROR_UNSUPPORTED,
                 "texture_2d<f32>");
}

#define OUT "@group(0) @binding(0) var<storage, read_write> out: array<u32, 64>;\n"

// Each of 64 workgroups leaves its memory dirty for the next.
static void expect_from_each_group(const char *text, uint32_t expected) {
    const mote_shader shader = mote_shader_create(test_gpu(), text);
    assert_ok(mote_compute(shader, MOTE_DISPATCH(.entry = "main", .workgroups = {64})));
    uint32_t *out = test_read_buffer(mote_shader_buffer(shader, "out"));
    for (size_t i = 0; i < 64; i++) {
        assert_int_equal(out[i], expected);
    }
    free(out);
    mote_shader_destroy(shader);
}

TEST(workgroup_memory_starts_as_zeros) {
    expect_from_each_group(
        OUT "var<workgroup> sum: atomic<u32>;"
            "@compute @workgroup_size(64) fn main(@builtin(workgroup_id) group: vec3u) {"
            "  atomicAdd(&sum, 1); workgroupBarrier(); out[group.x] = atomicLoad(&sum); }",
        64);
    expect_from_each_group(
        OUT
        "diagnostic(off, derivative_uniformity); override SIDE = 3; alias Real = f32;"
        "struct Cell { hits: array<atomic<i32>, 2,>, turn: mat2x2<Real>, on: bool }"
        "alias Row = array<Cell, max(1, 2) << 1>; var<workgroup> cells: array<Row, SIDE * 5>;"
        "var<workgroup> lone: Cell; var<workgroup> unused: array<f32, 100000>;"
        "struct In { @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) i: u32 }"
        "fn dirt(i: u32) -> u32 { let c = &cells[i / 4][i % 4];"
        "  let found = atomicExchange(&(*c).hits[1], 9) + i32((*c).turn[1].y) + i32((*c).on);"
        "  (*c).turn[1].y = 9; (*c).on = true; return u32(found + i32(lone.on)); }"
        "@compute @workgroup_size(1) fn other() { lone.on = true; }"
        "@compute @workgroup_size(SIDE, 2) fn main(cells: In) { if cells.i == 5 { var sum = 7u;"
        "  for (var i = 0u; i < 60; i++) { sum += dirt(i); } lone.on = true; out[cells.group.x] = "
        "sum; } }",
        7);
    expect_from_each_group(
        OUT
        "var<workgroup> a: array<vec2u, 1000>; @compute @workgroup_size(8, 4, 2)"
        "fn main(@builtin(workgroup_id) g: vec3u, @builtin(local_invocation_index) i: u32) {"
        "  if i == 0 { for (var k = 0; k < 1000; k++) { out[g.x] += a[k].y + 1; a[k].y = 5; } } }",
        1000);
}

TEST(zeroing_moves_no_error_and_spares_motes_own_kernels) {
    const char *wrong = "var<workgroup> a: u32;\n@compute @workgroup_size(1) fn f() { a = b; }";
    assert_fails(mote_check(mote_shader_create(test_gpu(), wrong).id), MOTE_ERROR_SHADER,
                 "wgsl:2:42: ");
    extern const mote_part mt_wgsl_compute_scan_scan;
    mt_wgsl *module = NULL;
    char *text = NULL;
    assert_ok(mt_wgsl_parse(MOTE_PARTS(mt_wgsl_compute_scan_scan), NULL, &module));
    assert_non_null(strstr(mt_wgsl_text(module), "var<workgroup>"));
    assert_ok(mt_wgsl_zeroing_text(module, &text));
    assert_null(text);
    mt_wgsl_free(module);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_mix_as_the_grammar_says),
        cmocka_unit_test(what_browsers_refuse_is_refused_by_line),
        cmocka_unit_test(other_languages_are_named),
        cmocka_unit_test(a_character_that_only_looks_right_is_named),
        cmocka_unit_test(a_library_function_names_its_entry),
        cmocka_unit_test(an_external_texture_is_reflected),
        cmocka_unit_test(workgroup_memory_starts_as_zeros),
        cmocka_unit_test(zeroing_moves_no_error_and_spares_motes_own_kernels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
