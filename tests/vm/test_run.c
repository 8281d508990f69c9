// Results that are worked out by hand, or by the C library.
#include "machine.h"

#include <float.h>
#include <stdlib.h>

enum {
    ITEMS = 37
};

static item items[ITEMS];

// Item i has a = (i, 0, NaN, infinity) and n = (i, 0, 2^31, -1).
static uint32_t run(const char *text, const mt_vm_binding *bindings) {
    for (uint32_t i = 0; i < ITEMS; i++) {
        items[i] = (item){{(float)i, 0, -NAN, INFINITY}, .n = {i, 0, 0x80000000, UINT32_MAX}};
    }
    assert_ok(try_checking(text, false));
    return run_on_cpu("f", bindings, items, ITEMS);
}

#define assert_bits(i, ...)                                                                        \
    assert_memory_equal(items[i].bits, ((const uint32_t[4]){__VA_ARGS__}), sizeof items->bits)
#define assert_out(i, ...)                                                                         \
    assert_memory_equal(items[i].out, ((const float[4]){__VA_ARGS__}), sizeof items->out)

TEST(abstract_numbers_and_constants_follow_wgsl) {
    run("const BIG = 1 << 40; const LIST = array(vec2(1, 2), vec2(3.5, 4)); alias V = vec2<u32>;"
        "const UNIT = normalize(vec2(0, 2)); override gain = 1.5; override twice = gain * 2;"
        "struct P { x: f32, y: array<i32, 2> } const Q = P(1, array(2, 3));"
        "var<private> start = mat2x2(1, 2, 3, 4);"
        "fn f() { const size = 1 + 2; var list: array<u32, size>; list[2] = BIG >> 38;"
        "  out = vec4(7 / 2 + 7 / 2.0, LIST[n.x].x + UNIT.y, twice + start[1].x, 16777217 - "
        "16777216.0);"
        "  bits = vec4(V(list[2], bitcast<u32>(0xfffffffe)), u32(Q.y[n.x]), u32(-7 % 3 + 5)); }",
        NULL);
    assert_out(0, 6.5f, 2, 6, 1);
    assert_out(9, 6.5f, 4.5f, 6, 1);
    assert_bits(1, 4, 0xfffffffe, 3, 4);
}

TEST(integers_are_as_safe_as_wgsl_makes_them) {
    run("fn f() { let i = vec4i(n); bits = vec4(n.x / n.y, n.x % n.y, u32(i.z / i.w), u32(i.z % "
        "i.w));"
        "  n = vec4(1u << (n.x + 32), u32(i.z >> (n.x + 32)), u32(abs(i.z)), u32(-i.x / 2)); }",
        NULL);
    assert_bits(5, 5, 0, 0x80000000, 0);
    assert_memory_equal(items[5].n, ((uint32_t[]){32, 0xfc000000, 0x80000000, -2}), 16);
    run("fn f() { bits = vec4(u32(a.z), u32(a.w), u32(i32(-a.w)), u32(i32(a.w)) + u32(-a.x)); }",
        NULL);
    assert_bits(3, 0, 0xffffff00, 0x80000000, 0x7fffff80);
}

TEST(nan_has_one_form) {
    run("fn f() { out = vec4(a.y / a.y, -sqrt(-1 - a.x), a.z + 1, sin(a.w));"
        "  bits = vec4(bitcast<vec2u>(vec2(a.w - a.w, -log(a.z))), pack2x16float(a.zz * 2), "
        "u32(a.z != a.z));"
        "  b = vec4(clamp(a.z, 1, 2), max(0, a.z), a.w * 0, 0); }",
        NULL);
    assert_memory_equal(items[1].out, ((uint32_t[]){MT_VM_NAN, MT_VM_NAN, MT_VM_NAN, MT_VM_NAN}),
                        16);
    assert_bits(1, MT_VM_NAN, MT_VM_NAN, 0x7e007e00, 1);
    assert_true(items[1].b[0] == 1 && items[1].b[1] == 0);
}

TEST(indexes_are_clamped) {
    static const struct {
        float head[4];
        float matrix[3][4];
        uint32_t tail[3];
    } given = {{1, 2}, {{3, 4, 5}, {6, 7, 8}, {9, 10, 11}}, {20, 21, 22}};
    static const char text[] =
        "struct G { head: vec2f, m: mat3x3f, tail: array<u32> } const T = array(5u, 6, 7, 8, 9, "
        "10);"
        "@group(1) @binding(0) var<storage> g: G;"
        "fn f() { var own = array(1u, 2, 3); own[n.x] = 50; own[n.w] += 1;"
        "  bits = vec4(T[n.x], own[0] + own[2], g.tail[n.x], arrayLength(&g.tail));"
        "  let m = g.m; out = vec4(g.m[n.x].yz, m[n.x][n.x], g.head[n.x]); }";
    run(text, &(mt_vm_binding){.buffer = {&given, sizeof given}});
    assert_bits(0, 5, 54, 20, 3);
    assert_bits(36, 10, 52, 22, 3);
    assert_out(0, 4, 5, 3, 1);
    assert_out(36, 10, 11, 11, 2);
    run(text, &(mt_vm_binding){.buffer = {&given, 4}});
    assert_bits(0, 5, 54, 0, 1);
    assert_out(0, 0, 0, 0, 1);
}

TEST(each_item_takes_its_own_way) {
    run("var<private> calls: u32; fn called() -> bool { calls++; return true; }"
        "fn steps(start: u32) -> u32 { var x = start; for (var i = 0u; ; i++) {"
        "  if x <= 1 { return i; } else if x % 2 == 0 { x /= 2; continue; } x = 3 * x + 1; } }"
        "fn swap(p: ptr<private, vec4f>) { *p = (*p).yxzw; p.z = 0; }"
        "fn f() { bits.x = steps(n.x); _ = n.x > 3 && called(); _ = n.x > 5 || called();"
        "  bits.y = calls; var p = 0u; var q = 1u;"
        "  for (var i = 0u; i < n.x; i++) { let sum = p + q; p = q; q = sum; } bits.z = p;"
        "  switch n.x { case 4, 5 { if n.x == 4 { break; } bits.w = 1; } default { bits.w = 2; } }"
        "  swap(&a); }",
        NULL);
    assert_bits(0, 0, 1, 0, 2);
    assert_bits(4, 2, 2, 3, 0);
    assert_bits(5, 5, 2, 5, 1);
    assert_bits(27, 111, 1, 196418, 2);
    assert_true(items[27].a[0] == 0 && items[27].a[1] == 27);
}

TEST(a_loop_that_never_ends_is_cut_off_and_named) {
    assert_int_equal(run("fn f() { for (var i = 0; i < 16384; i++) { bits.x++; } }", NULL), 0);
    assert_bits(0, MT_VM_MAX_TURNS);
    assert_int_equal(run("fn endless() -> u32 {\n"
                         "  loop { bits.y++; if n.x != 7 { return 9; } } }\n"
                         "fn f() { for (var i = 0; i < 2; i++) { bits.x++; bits.z += endless(); }\n"
                         "  for (var i = 0; i < 3; i++) { bits.w++; } }",
                         NULL),
                     2);
    assert_bits(6, 2, 2, 18, 3);
    assert_bits(7, 1, MT_VM_MAX_TURNS - 1, 0, 0);
    assert_int_equal(
        run("fn f() {\n while true {\n for (var i = 0; i < 3; i++) { bits.x++; } } }", NULL), 2);
    assert_bits(0, MT_VM_MAX_TURNS / 4 * 3);
}

TEST(columns_say_how_they_are_used) {
    assert_ok(try_checking("fn f() { out.x = a.x; if b.x > 0 { out.y = 1; } out.z = out.z;"
                           "  let unused = a.y; if false { out.w = a.z; } }",
                           false));
    mt_vm_code *code = NULL;
    assert_ok(try_compiling("f", &code));
    const uint8_t expected[20] = {MT_VM_READS, [4] = MT_VM_READS, [12] = MT_VM_WRITES,
                                  MT_VM_READS | MT_VM_WRITES};
    assert_memory_equal(mt_vm_column_uses(code), expected, sizeof expected);
    mt_vm_free(code);
}

TEST(textures_of_floats_and_of_nothing_are_read) {
    static const float texels[2][4] = {{1, 2, 3, 4}, {5, 10, 15, 20}};
    static const char text[] =
        "@group(1) @binding(0) var t: texture_2d<f32>; @group(1) @binding(1) var s: sampler;"
        "fn look(image: texture_2d<f32>, uv: vec2f) -> vec4f { return textureSampleLevel(image, s, "
        "uv, 0); }"
        "fn f() { out = look(t, vec2(a.x / 8, 9)); b = textureLoad(t, n.ww, 0) + look(t, a.zw);"
        "  bits.x = textureDimensions(t).x; }";
    run(text, (mt_vm_binding[]){{.texture = {texels, 2, 1, true}}, {.sampler = {false}}});
    assert_out(1, 1, 2, 3, 4);
    assert_out(3, 2, 4, 6, 8);
    assert_out(30, 5, 10, 15, 20);
    run(text, (mt_vm_binding[]){{.texture = {NULL}}, {.sampler = {true, MT_VM_MIRROR}}});
    assert_out(3, 0, 0, 0, 0);
    assert_bits(3, 1);
}

static double ulps_between(float got, double expected) {
    const float rounded = (float)expected;
    if (!isfinite(rounded) || !isfinite(got)) {
        return got == rounded || (isnan(got) && isnan(rounded)) ? 0 : INFINITY;
    }
    return fabs(got - expected) / fmax(ldexp(1, ilogb(fmax(fabs(expected), FLT_MIN)) - 23), 0);
}

// Sizes are spread evenly over the powers of two from `low` to `high`, with either sign.
static void assert_accurate(const char *call, double (*one)(double), double (*two)(double, double),
                            int low, int high, double most_ulps) {
    enum {
        COUNT = 20000
    };
    static const float special[] = {0, -0.0f, 1, -1, INFINITY, -INFINITY, NAN, 2, 0.5f};
    item *many = malloc(COUNT * sizeof *many);
    fill_items(many, COUNT, 1);
    for (size_t i = 0; i < COUNT; i++) {
        float *x = &many[i].a[0];
        *x = ldexpf(1 + *x, low + (int)(many[i].n[0] % (uint32_t)(high - low)));
        *x = i < MOTE_COUNT_OF(special) ? special[i] : copysignf(*x, many[i].b[0]);
        many[i].b[1] *= i % 2 ? 40 : 2;
    }
    clear_text();
    say("fn f() { let x = a.x; let y = b.y; out.x = %s; }", call);
    assert_ok(try_checking(said(), false));
    run_on_cpu("f", NULL, many, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        const double expected = one ? one(many[i].a[0]) : two(many[i].a[0], many[i].b[1]);
        if (!(ulps_between(many[i].out[0], expected) <= most_ulps)) {
            fail_msg("%s is %.9g for %.9g and %.9g; expected %.9g.", call, many[i].out[0],
                     many[i].a[0], many[i].b[1], expected);
        }
    }
    free(many);
}

static double power_of_size(double x, double y) {
    return pow(fabs(x), y);
}

TEST(maths_is_within_a_few_ulp) {
    assert_accurate("sin(x)", sin, NULL, -30, 24, 3);
    assert_accurate("cos(x)", cos, NULL, -30, 24, 3);
    assert_accurate("tan(x)", tan, NULL, -30, 24, 5);
    assert_accurate("exp(x)", exp, NULL, -30, 9, 2);
    assert_accurate("exp2(x)", exp2, NULL, -30, 9, 2);
    assert_accurate("log(x)", log, NULL, -148, 127, 4);
    assert_accurate("log2(x)", log2, NULL, -2, 2, 4);
    assert_accurate("pow(x, y)", NULL, power_of_size, -12, 12, 2);
    assert_accurate("atan2(x, y)", NULL, atan2, -20, 20, 4);
    assert_accurate("atan(x)", atan, NULL, -30, 30, 4);
    assert_accurate("asin(x)", asin, NULL, -20, 1, 5);
    assert_accurate("acos(x)", acos, NULL, -20, 1, 5);
    assert_accurate("sinh(x)", sinh, NULL, -20, 8, 5);
    assert_accurate("cosh(x)", cosh, NULL, -20, 8, 5);
    assert_accurate("tanh(x)", tanh, NULL, -20, 8, 6);
    assert_accurate("asinh(x)", asinh, NULL, -30, 100, 6);
    assert_accurate("acosh(x)", acosh, NULL, -1, 40, 6);
    assert_accurate("atanh(x)", atanh, NULL, -20, 1, 6);
    assert_accurate("round(x)", rint, NULL, -3, 30, 0);
    assert_accurate("floor(x)", floor, NULL, -3, 30, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(abstract_numbers_and_constants_follow_wgsl),
        cmocka_unit_test(integers_are_as_safe_as_wgsl_makes_them),
        cmocka_unit_test(nan_has_one_form),
        cmocka_unit_test(indexes_are_clamped),
        cmocka_unit_test(each_item_takes_its_own_way),
        cmocka_unit_test(a_loop_that_never_ends_is_cut_off_and_named),
        cmocka_unit_test(columns_say_how_they_are_used),
        cmocka_unit_test(textures_of_floats_and_of_nothing_are_read),
        cmocka_unit_test(maths_is_within_a_few_ulp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
