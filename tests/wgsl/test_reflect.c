#include "wgsl/parse.h"

TEST(finds_exactly_the_real_inputs) {
    const mote_reflection *r =
        reflect("struct In{@location(2)uv:vec2<f32>,// @location(3) gone: f32,\n"
                "@builtin(vertex_index)i:u32,/* a /* @location(4) b: f32, */ c */}\n"
                "alias Same=In;const AT=1;"
                "@vertex fn v(@location(0) p:vec2f,s:Same,@location(AT+4)@interpolate(flat)k:u32)"
                "->@builtin(position)vec4f{return vec4f(p,0,1);}"
                "@fragment fn f()->@location(0)vec4f{return vec4f();}");
    const mote_wgsl_entry *vertex = r->entries[0];
    assert_int_equal(vertex->stage, MOTE_STAGE_VERTEX);
    assert_int_equal(vertex->input_count, 3);
    assert_int_equal(vertex->output_count, 0);
    assert_string_equal(vertex->inputs[0]->name, "p");
    assert_string_equal(vertex->inputs[1]->name, "uv");
    assert_string_equal(vertex->inputs[1]->type->name, "vec2f");
    assert_int_equal(vertex->inputs[1]->location, 2);
    assert_int_equal(vertex->inputs[2]->location, 5);
    assert_int_equal(r->entries[1]->output_count, 1);
    assert_string_equal(r->entries[1]->outputs[0]->name, "");
}

TEST(reflects_the_element_of_a_runtime_sized_array) {
    const mote_reflection *r =
        reflect(STORAGE "all: array<Dot>; struct Dot { at: vec3f, age: f32, size: f32 }");
    const mote_wgsl_type *type = r->bindings[0]->type;
    assert_string_equal(type->name, "array<Dot>");
    assert_int_equal(type->stride, 32);
    assert_int_equal(type->length, 0);
    assert_int_equal(type->size, 32);
    assert_int_equal(r->struct_count, 1);
    assert_ptr_equal(r->structs[0], type->element);
    assert_int_equal(r->bindings[0]->access, MOTE_ACCESS_READ_WRITE);
}

TEST(reflects_textures_and_samplers_in_order) {
    const mote_reflection *r =
        reflect("alias Image = texture_2d_array<Texel>; alias Texel = u32;"
                "@group(1) @binding(0) var shadow: texture_depth_cube;"
                "@group(0) @binding(7) var out: texture_storage_3d<rgba8unorm, write,>;"
                "@binding(2) @group(0) var image: Image;"
                "@group(1) @binding(1) var compare: sampler_comparison;"
                "@group(2) @binding(0) var many: texture_multisampled_2d<f32>;"
                "var<private> mine = 1; var<workgroup> ours: array<f32, 4>;");
    assert_int_equal(r->binding_count, 5);
    assert_string_equal(r->bindings[0]->type_name, "texture_2d_array<u32>");
    assert_int_equal(r->bindings[0]->dimension, MOTE_DIMENSION_2D_ARRAY);
    assert_int_equal(r->bindings[0]->sample_type, MOTE_SCALAR_U32);
    assert_int_equal(r->bindings[1]->kind, MOTE_BINDING_STORAGE_TEXTURE);
    assert_int_equal(r->bindings[1]->access, MOTE_ACCESS_WRITE);
    assert_string_equal(r->bindings[1]->texel_format, "rgba8unorm");
    assert_true(r->bindings[2]->depth && r->bindings[2]->dimension == MOTE_DIMENSION_CUBE);
    assert_true(r->bindings[3]->depth && r->bindings[3]->kind == MOTE_BINDING_SAMPLER);
    assert_true(r->bindings[4]->multisampled);
    assert_null(find("image").type);
}

TEST(entry_points_reach_bindings_through_calls_but_not_through_locals) {
    static const struct {
        const char *body;
        uint32_t reached; // a is 1, b is 2
    } cases[] = {
        {"", 0},
        {"_ = a;", 1},
        {"let x = outer();", 2},
        {"let a = 1; let x = a;", 0},
        {"let a = a;", 1},
        {"{ let a = 1; } let x = a;", 1},
        {"var s: S; s.a = s.b;", 0},
        {"let x = shadowed(1);", 0},
        {"for (var a = 0; a < 4; a++) { _ = a; }", 0},
        {"for (var a = 0; a < 4; a += 1) {} _ = a;", 1},
        {"loop { let b = 1; continuing { break if b > 0; } }", 0},
        {"switch 1 { case 1, 2, { let a = 1; } case default: { _ = a; } }", 1},
        {"if true { let b = 1; } else if b < 1 || 2 > a {} else { discard; }", 3},
        {"let outer = 1; while outer < 2 { return; }", 0},
        {"/* a */ // b\n", 0},
        {"var v: array<vec2<u32>,2>=array<vec2<u32>,2>(); v[0].x>>=1u; let p = &v; (*p)[1].y--;",
         0},
        {"@diagnostic(off, a) { const_assert 1 < 2; let x = 1e-3-b+0x1e-a; }", 3},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_ok(try_text("@fragment fn main(@builtin(a) z: f32) { %s }" UNIFORM "a: f32;"
                           "@group(0) @binding(1) var<uniform> b: f32; struct S { a: f32, b: f32 }"
                           "fn outer() -> f32 { return inner(); } fn inner() -> f32 { return b; }"
                           "fn shadowed(a: f32) -> f32 { return a; }",
                           cases[i].body));
        const mote_wgsl_entry *entry = mt_wgsl_reflection(parsed())->entries[0];
        uint32_t reached = 0;
        for (uint32_t j = 0; j < entry->binding_count; j++) {
            reached |= 1U << entry->bindings[j];
        }
        if (reached != cases[i].reached) {
            fail_msg("'%s' reaches %u", cases[i].body, reached);
        }
    }
}

TEST(evaluates_constant_expressions_in_any_order) {
    static const struct {
        const char *expression;
        uint32_t value;
    } cases[] = {
        {"LATE", 12},
        {"2 + 3 * 4 - 7 / 2 % 2", 13},
        {"(1 << 4) | 0x3u", 19},
        {"(0xffffffffu >> 28u) ^ 1u", 14},
        {"~-8 & 6", 6},
        {"0xffffffffu + 3u", 2},
        {"u32(2.9) + u32(true) + u32()", 3},
        {"i32(ceil(f32(LATE) / 5))", 3},
        {"i32(1.5e1 + 0x1.8p1 + .5 + 2.f)", 20},
        {"max(min(9, 4), clamp(70, 1, 5)) + abs(-2)", 7},
        {"select(1, 6, (LATE > 3) && !false)", 6},
        {"SIZE.x * SIZE[1] + SIZE.zyx.r", 11},
        {"dot(SIZE, vec3(1)) + (vec4(SIZE.xy, vec2(7)) * 2).w", 22},
        {"TABLE[2] + array<u32, 2>(1, 2)[1]", 9},
        {"i32(array(1, 2.0)[0] / 2 * 8)", 4},
        {"i32(HALVES[0] / 2 * 8)", 4},
        {"CONFIG.count + u32(CONFIG.part / 2 * 4)", 7},
        {"countOneBits(255u) + firstLeadingBit(64u) + countTrailingZeros(8u)", 17},
        {"u32(pow(2, 5) + sqrt(16.0) + log2(8.0) + round(2.5))", 41},
        {"Count(3) + bitcast<u32>(2i) + u32(all(SIZE > vec3(1)))", 6},
        {"i32(mat2x2f(vec2(1, 2), vec2(3, 4))[1].x)", 3},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_ok(try_text(STORAGE "a: array<f32, (%s)>; const LATE = LATER * 3; const LATER = 4;"
                                   "const SIZE = vec3u(3, 3, 2) + vec3(0); alias Count = u32;"
                                   "const TABLE = array(3, 5, 7); const CONFIG = Config(5, 1);"
                                   "const HALVES: array<f32, 2> = array(1, 3);"
                                   "struct Config { count: u32, part: f32 }",
                           cases[i].expression));
        if (find("a").type->length != cases[i].value) {
            fail_msg("%s is %u", cases[i].expression, find("a").type->length);
        }
    }
}

TEST(an_unknown_constant_matters_only_to_layouts) {
    const char *odd = "const ODD = i32(determinant(mat2x2f(2, 0, 0, 2)));"
                      "struct Tile { cells: array<f32, ODD> } var<workgroup> tile: Tile;\n";
    assert_ok(try_text("%s", odd));
    assert_fails(try_text("%s" STORAGE "t: Tile;", odd), MOTE_ERROR_SHADER,
                 "main.wgsl:1:83: Cannot work out this array's length");
    assert_fails(try_text("%s@compute @workgroup_size(ODD) fn c() {}", odd), MOTE_ERROR_SHADER,
                 "main.wgsl:2:11: Cannot work out @workgroup_size");
}

TEST(overrides_set_the_workgroup_size) {
    const mote_reflection *r =
        reflect("override twice = width * 2; @id(7) override width: u32 = 8; override depth: i32;"
                "override gain = 0.5; override on = true;"
                "@compute @workgroup_size(twice, 2, depth) fn a() {}"
                "@compute @workgroup_size(64) fn b() {}");
    assert_int_equal(r->overrides[0]->scalar, MOTE_SCALAR_U32);
    assert_true(r->overrides[0]->has_default && isnan(r->overrides[0]->default_value));
    assert_true(r->overrides[1]->id == 7 && r->overrides[1]->default_value == 8);
    assert_true(r->overrides[2]->id == -1 && !r->overrides[2]->has_default);
    assert_true(r->overrides[3]->scalar == MOTE_SCALAR_F32 &&
                r->overrides[3]->default_value == 0.5);
    assert_int_equal(r->overrides[4]->scalar, MOTE_SCALAR_BOOL);
    assert_memory_equal(r->entries[0]->workgroup_size, ((uint32_t[]){16, 2, 0}), 12);

    uint32_t size[3];
    double values[] = {NAN, 3, NAN, NAN, NAN};
    assert_fails(mt_wgsl_workgroup_size(parsed(), 0, values, size), MOTE_ERROR_SHADER, "'depth'");
    values[2] = 0;
    assert_fails(mt_wgsl_workgroup_size(parsed(), 0, values, size), MOTE_ERROR_SHADER, "above 0");
    values[2] = 5;
    assert_ok(mt_wgsl_workgroup_size(parsed(), 0, values, size));
    assert_memory_equal(size, ((uint32_t[]){6, 2, 5}), sizeof size);
    assert_ok(mt_wgsl_workgroup_size(parsed(), 1, values, size));
    assert_memory_equal(size, ((uint32_t[]){64, 1, 1}), sizeof size);
}

TEST(errors_give_the_place_and_the_cause) {
    static const char *const cases[][2] = {
        {"const a = 1;\n  stray words\nconst b = 2;", "main.wgsl:2:3: Expected a declaration"},
        {"/* é */ oops", ":1:9: Expected a declaration"},
        {"fn f() {\n let a = 1\n}", ":3:1: Expected ';', but found '}'"},
        {"fn f() {", "Expected '}', but the text ends"},
        {"fn f() { a b; }", "an assignment or a call"},
        {"\n/* /* */", ":2:1: This comment is never closed"},
        {"#version 300", "The character '#'"},
        {"const \xe9 = 1;", "the byte 0xe9"},
        {"const a = b; const b = a;", "'a' depends on itself"},
        {"struct A { a: array<A, 2> }", "'A' depends on itself"},
        {"fn f() { g(); } fn g() { f(); }", "'f' depends on itself"},
        {"fn f() {}\nconst f = 1;", ":2:7: 'f' is already declared at main.wgsl:1:4"},
        {"struct A { a: f32; }", "Expected ',' or '}'"},
        {"struct A { a: f32, a: u32 }", "two members called 'a'"},
        {"struct A {}", "is empty"},
        {"struct A { a: array<f32>, b: f32 }", "'a' has no fixed size"},
        {"struct A { @align(12) a: f32 }", "a power of two"},
        {"struct A { @size(8) a: vec3f }", "at least 12"},
        {"struct Light { a: f32 }" UNIFORM "u: light;", "Did you mean 'Light'?"},
        {UNIFORM "u: array<f32, 0>;", "length is 0"},
        {UNIFORM "u: array<f32, 1 / 0>;", "Cannot work out"},
        {UNIFORM "u: array<mat4x4f, 100000000>;", "4 GiB"},
        {UNIFORM "u: array<vec4f>;", "no fixed size"},
        {UNIFORM "u: vec2<bool>;", "holds a bool"},
        {UNIFORM "u: mat2x2<i32>;", "expected f32 or f16"},
        {STORAGE "u: atomic<f32>;", "expected i32 or u32"},
        {"var<uniform> u: f32;", "needs both @group and @binding"},
        {"@group(0) @binding(0) var u: f32;", "var<uniform>"},
        {"@group(-1) @binding(0) var s: sampler;", "@group"},
        {"@compute fn c() {}", "needs a @workgroup_size"},
        {"const_assert 1 > 2;", "is false"},
        {UNIFORM "a: f32;" UNIFORM "b: f32; @fragment fn f() { _ = a + b; }", "'f' uses both"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_fails(try_text("%s", cases[i][0]), MOTE_ERROR_SHADER, cases[i][1]);
        assert_null(parsed());
    }
}

static mote_status list_field(const mote_wgsl_field *field, void *user) {
    text_add("%s %s %u %u; ", field->path, field->type->name, field->offset, field->size);
    return --*(int *)user > 0 ? MOTE_OK : MOTE_PENDING;
}

TEST(the_public_handle_lists_fields) {
    const mote_wgsl wgsl = mote_wgsl_create(MOTE_WGSL(
            .parts = MOTE_PARTS(MOTE_TEXT(
                "a",
                "struct L { on: u32, color: vec3f } struct U { t: f32, l: L, all: array<L, 2> }"
                "@group(1) @binding(0) var<uniform> tint: vec4f;" UNIFORM "u: U;"
                "@group(0) @binding(1) var s: sampler;"))));
    int allowed = 100;
    text_clear();
    assert_ok(mote_reflection_visit(mote_wgsl_reflection(wgsl), list_field, &allowed));
    assert_string_equal(text_get(), "u.t f32 0 4; u.l.on u32 16 4; u.l.color vec3f 32 12; "
                                    "u.all array<L, 2> 48 64; tint vec4f 0 16; ");
    allowed = 1;
    assert_int_equal(mote_reflection_visit(mote_wgsl_reflection(wgsl), list_field, &allowed),
                     MOTE_PENDING);
    assert_int_equal(allowed, 0);
    assert_non_null(strstr(mote_wgsl_text(wgsl), "struct L"));
    mote_wgsl_destroy(wgsl);
    assert_null(mote_wgsl_reflection(wgsl));
    assert_non_null(strstr(mote_error(), "was destroyed"));
    assert_fails(mote_check(mote_wgsl_create(NULL).id), MOTE_ERROR_ARGUMENT, "at least one part");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_exactly_the_real_inputs),
        cmocka_unit_test(reflects_the_element_of_a_runtime_sized_array),
        cmocka_unit_test(reflects_textures_and_samplers_in_order),
        cmocka_unit_test(entry_points_reach_bindings_through_calls_but_not_through_locals),
        cmocka_unit_test(evaluates_constant_expressions_in_any_order),
        cmocka_unit_test(an_unknown_constant_matters_only_to_layouts),
        cmocka_unit_test(overrides_set_the_workgroup_size),
        cmocka_unit_test(errors_give_the_place_and_the_cause),
        cmocka_unit_test(the_public_handle_lists_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
