// What the type checker refuses, and where it says that the fault is.
#include "machine.h"

#include <stdio.h>

// A '$' marks the place of the error.
static void assert_refused(const char *form, const char *given, const char *words) {
    char text[1024], expected[256];
    snprintf(text, sizeof text, form, given);
    char *mark = strchr(text, '$');
    memmove(mark, mark + 1, strlen(mark));
    snprintf(expected, sizeof expected, "main.wgsl:2:%d: ", (int)(mark - strchr(text, '\n')));
    if (try_checking(text, false) != MOTE_ERROR_SHADER || !strstr(mote_error(), words) ||
        strncmp(mote_error(), expected, strlen(expected)) != 0) {
        fail_msg("%s\ngave: %s\nnot:  %s%s", given, mote_error(), expected, words);
    }
}

#define DECLARED                                                                                   \
    "struct S { speed: f32 } fn half(x: f32) -> f32 { return x / 2; } fn nothing() {} "            \
    "@group(1) @binding(0) var<uniform> pull: S; @group(1) @binding(1) var t: texture_2d<f32>; "   \
    "@group(1) @binding(2) var how: sampler; "

TEST(wrong_statements_are_refused) {
    static const char *const cases[][2] = {
        {"let speed = 1; out.x = $sped;", "no variable or constant 'sped'. Did you mean 'speed'?"},
        {"out.x = $lenght(a);", "no function 'lenght'. Did you mean 'length'?"},
        {"out.x = $simplex2(a.xy);", "It is in the library"},
        {"out.x = pull.$sped;", "S has no member 'sped'. Did you mean 'speed'?"},
        {"out.x = a.xy.$z;", "vec2f has no 'z'"},
        {"out = a.$xgzw;", "has no 'xgzw'"},
        {"out.x = a.x.$x;", "f32 has no member 'x'."},
        {"let x = 1; $x = 2;", "'x' cannot be changed"},
        {"$pull.speed = 2;", "'pull' is given from outside"},
        {"out.$xy = a.xy;", "A swizzle cannot be assigned to"},
        {"$half(1) = 2;", "not a variable"},
        {"out = $1.0;", "is f32; expected vec4f. Convert it with vec4f(...)."},
        {"let x: u32 = $1.5;", "The value of 'x' is f32; expected u32"},
        {"let x: u32 = $-1;", "does not fit in u32"},
        {"let x = $3000000000;", "does not fit in i32"},
        {"let x = $1e39;", "does not fit in f32"},
        {"let x = $012;", "not a number"},
        {"let x = 1.0 $/ 0.0;", "has no value"},
        {"let x = $sqrt(-1.0);", "has no value"},
        {"let x = n.x $/ 0;", "divides an integer by zero"},
        {"let x = n.x << $32;", "at most 31"},
        {"let x = n << $1;", "expected vec4u"},
        {"let x = 1; out.x = a.x $* x;", "'*' cannot be applied to f32 and i32. Convert one"},
        {"let x = a $+ a.xy;", "vec4f and vec2f"},
        {"let x = a $> 0;", "vec4f and i32"},
        {"let x = true $^ false;", "bool and bool"},
        {"let x = 1 $&& true;", "i32 and bool"},
        {"let x = $-n.x;", "'-' cannot be applied to u32"},
        {"let x = $!1;", "'!' cannot be applied to i32"},
        {"let x = mat2x2f() $* a;", "mat2x2f and vec4f"},
        {"out.x $+= a;", "cannot be stored in f32"},
        {"out.x$++;", "need an integer"},
        {"let x = a[$4];", "outside vec4f"},
        {"let x = a[$1.0];", "The index is f32"},
        {"let x = a.x$[0];", "only an array"},
        {"let x = $vec3f(1, 2);", "needs 3 numbers, but is given 2"},
        {"let x = vec2f(n.$x, 2);", "is u32; expected f32"},
        {"let x = $S(1, 2);", "takes 1 argument, but is given 2"},
        {"let x = array(1, $true);", "is bool; expected i32"},
        {"let x = $half();", "'half' takes 1 argument, but is given 0"},
        {"let x = half($n);", "This argument of 'half' is vec4u; expected f32"},
        {"let x = $nothing();", "returns nothing"},
        {"let x = $half;", "is a function"},
        {"let x = $vec3f;", "as a type"},
        {"let x = max(a, $0.0);", "is f32; expected vec4f"},
        {"let x = sin($n);", "expected f32, or a vector"},
        {"let x = cross($a, b);", "expected vec3f"},
        {"let x = $clamp(a, vec4(1.0), vec4(0.0));", "low limit"},
        {"let x = $bitcast<f32>(n);", "cannot be taken as f32"},
        {"let x = $&a.x;", "'&' needs a var"},
        {"let x = textureSampleLevel(t, how, a.xy, 0, $vec2i(n.xy));", "a constant from -8 to 7"},
        {"let $x = t;", "cannot hold texture_2d<f32>"},
        {"const x = a.$x;", "must be a constant"},
        {"var x: array<f32, n.$x>;", "constant whole number"},
        {"$normalize(a);", "is not used"},
        {"let x = 1; let $x = 2;", "already declared"},
        {"let $target = 1;", "reserves the name 'target'"},
        {"var<private> $x = 1;", "outside functions"},
        {"if a.$x {}", "is f32; expected bool"},
        {"if a $> b {}", "Use all(...) or any(...)"},
        {"$break;", "'break' must be in"},
        {"switch 1 { default { $continue; } }", "'continue' must be in"},
        {"loop { $break if true; }", "must end a 'continuing'"},
        {"loop { continuing { $break; } }", "'break' must be in"},
        {"loop { continuing { $return; } }", "cannot return"},
        {"loop { $continuing {} break; }", "must be the last"},
        {"loop { if a.x > 0 { continue; } let x = 1; continuing { break if $x > 0; } }", "skips"},
        {"$switch n.x { case 1 {} }", "needs a 'default'"},
        {"switch n.x { case 1, $1 {} default {} }", "has this case already"},
        {"switch n.x { case $1i {} default {} }", "is i32; expected u32"},
        {"switch a.$x { default {} }", "The selector is f32"},
        {"$return 1;", "no result type"},
        {"const k = 2; const_assert k $> 2;", "is false"},
        {"$workgroupBarrier();", "cannot use 'workgroupBarrier'"},
        {"let x = $1h;", "cannot use f16"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_refused(DECLARED "fn f() {\n%s }", cases[i][0], cases[i][1]);
    }
}

TEST(wrong_declarations_are_refused) {
    static const char *const cases[][2] = {
        {"fn f() -> f32 { if a.x > 0 { return 1; } $}", "can end here without returning f32"},
        {"fn f() -> f32 { while true { return 1; } $}", "can end here"},
        {"fn f() -> f32 { $return; }", "must return f32"},
        {"fn f() -> f32 { return $a; }", "The result of 'f' is vec4f; expected f32"},
        {"fn f(x: f32) { $x = 1; }", "cannot be changed"},
        {"fn f(x: f32) { let $x = 1; }", "already declared"},
        {"fn f(p: ptr<function, f32>) { $p = 1; }", "put '*' first"},
        {"fn f(p: ptr<function, vec4f>) {} fn g() { f($&a); }", "is ptr<private, vec4f>"},
        {"fn f(x: $float) {}", "no type 'float'"},
        {"var<private> x = a.$x;", "must be a constant"},
        {"struct A { $from: f32 }", "reserves"},
        {"struct A { count: $atomic<u32> }", "cannot use atomics"},
        {"var<workgroup> $x: f32;", "workgroup memory"},
        {"@group(1) @binding(0) var<storage, read_write> $x: f32;", "cannot write to 'x'"},
        {"@group(1) @binding(0) var x: $texture_3d<f32>;", "only texture_2d<f32>"},
        {"@group(1) @binding(0) var x: $texture_2d<u32>;", "only texture_2d<f32>"},
        {"@group(1) @binding(0) var<uniform> $x: array<f32, 4>;", "16 bytes apart"},
        {"@group(1) @binding(0) var<uniform> x: f32; @group(1) @binding(0) var<uniform> $y: f32;",
         "same @group and @binding as 'x'"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_refused("\n%s", cases[i][0], cases[i][1]);
    }
}

TEST(what_needs_a_pixel_is_refused_only_where_it_is_reached) {
    assert_ok(try_checking(DECLARED "fn plain() { out = a; }\n"
                                    "fn cut() { discard; } fn uses_cut() { cut(); }\n"
                                    "fn slope() { out = dpdx(a) + fwidthFine(b); }\n"
                                    "fn look() { out = textureSampleBias(t, how, a.xy, 1); }\n"
                                    "override k: f32; fn unset() { out.x = k; }\n"
                                    "fn undefined() { out = normalize(vec4f()); }",
                           false));
    mt_vm_code *code = NULL;
    assert_fails(try_compiling("uses_cut", &code), MOTE_ERROR_SHADER, "main.wgsl:2:12: 'discard'");
    assert_fails(try_compiling("slope", &code), MOTE_ERROR_SHADER, "main.wgsl:3:20: 'dpdx'");
    assert_fails(try_compiling("look", &code), MOTE_ERROR_SHADER, "Use textureSampleLevel");
    assert_fails(try_compiling("unset", &code), MOTE_ERROR_SHADER, "main.wgsl:5:10: The override");
    assert_fails(try_compiling("undefined", &code), MOTE_ERROR_SHADER,
                 "main.wgsl:6:24: This constant");
    assert_fails(try_compiling("absent", &code), MOTE_ERROR_NOT_FOUND, "'absent'");
    assert_ok(try_compiling("plain", &code));
    mt_vm_free(code);
}

static void assert_past_limit(const char *words) {
    mt_vm_code *code = NULL;
    assert_ok(try_checking(said(), false));
    assert_fails(try_compiling("f", &code), MOTE_ERROR_LIMIT, words);
    assert_non_null(strstr(mote_error(), "main.wgsl:"));
    clear_text();
}

TEST(limits_are_named) {
    assert_fails(try_checking("@group(1) @binding(0) var<uniform> x: array<vec4f, 4097>;", false),
                 MOTE_ERROR_LIMIT, "limit of 65536");
    clear_text();
    say("fn f() { var x: array<vec4f, 100000000>; out = x[n.x]; }");
    assert_past_limit("past the limit of 4096");
    say("fn f() { var x: array<f32, 3000>; var y = x; out.x = y[n.x]; }");
    assert_past_limit("limit of 4096 numbers");
    say("fn g0() { out = sin(out + a); }");
    for (int i = 1; i <= 16; i++) {
        say("fn g%d() { g%d(); g%d(); }", i, i - 1, i - 1);
    }
    say("fn f() { g16(); }");
    assert_past_limit("131072 operations");
    say("fn g0() { out.x += 1; }");
    for (int i = 1; i <= 100; i++) {
        say("fn g%d() { {{{{{{{{ g%d(); }}}}}}}} }", i, i - 1);
    }
    say("fn f() { g100(); }");
    assert_past_limit("nesting");
}

TEST(any_allocation_may_fail) {
    static const char text[] =
        "const T = array(1, 2, 3, 4, 5, 6); var<private> x: vec2f;"
        "fn g(p: ptr<function, f32>) { *p = modf(*p).fract; }"
        "fn f() { for (var i = 0; i < i32(x.y); i++) { var y = x.x; if y > 2 { break; } g(&y); "
        "x.x = y + f32(T[i]); } }";
    mote_status status = MOTE_ERROR_MEMORY;
    for (size_t fail_at = 1; status != MOTE_OK; fail_at++) {
        counting_allocator counts = {.fail_at = fail_at};
        const mote_allocator hooks = counting_hooks(&counts);
        mt_wgsl *module = NULL;
        mt_vm_code *code = NULL;
        status = mt_wgsl_parse(MOTE_PARTS(MOTE_TEXT("main", text)), &hooks, &module);
        status = status == MOTE_OK ? mt_wgsl_check_bodies(module) : status;
        if (status == MOTE_OK) {
            status =
                mt_vm_compile(module, &(mt_vm_desc){"f", (const char *[]){"x"}, 1}, &hooks, &code);
        }
        assert_int_equal(status, counts.made >= fail_at ? MOTE_ERROR_MEMORY : MOTE_OK);
        mt_wgsl_free(module);
        mt_vm_free(code);
        assert_int_equal(counts.live, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_statements_are_refused),
        cmocka_unit_test(wrong_declarations_are_refused),
        cmocka_unit_test(what_needs_a_pixel_is_refused_only_where_it_is_reached),
        cmocka_unit_test(limits_are_named),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
