// The parameters of uniforms, and the comments that describe them.
#include "wgsl/parameters.h"
#include "wgsl/parse.h"

#include <mote/random.h>

static mt_uniforms uniforms;

static mote_status describe(const char *text) {
    MOTE_TRY(try_text("%s", text));
    return mt_wgsl_uniforms((mt_wgsl *)parsed(), 0, 64, &uniforms);
}

static const mote_param *param(const char *name) {
    mote_param_place place;
    assert_ok(mote_params_find(&uniforms.table, name, &place));
    return place.param;
}

TEST(defaults_are_packed_in_the_layout_of_wgsl) {
    assert_ok(describe("struct U {\r\n"
                       "    pull: f32, // How  hard. @default 4 @range 0 20 @unit per second\r\n"
                       "    // A colour that\r\n"
                       "    // takes two lines. @color\r\n"
                       "    @align(16) tint: vec3f, // @default #ff0033\r\n"
                       "    mode: u32, // @choices dots|lines|rings @default rings\r\n"
                       "    ramp: array<vec4f, 2>, // @color @default blue\r\n"
                       "    least: i32, // @range -9 -3\r\n"
                       "    on: u32 // @toggle @default yes\r\n"
                       "}\r\n" UNIFORM "u: U; // All of them\r\n"
                       "@group(1) @binding(0) var<uniform> other: f32;\n"
                       "@group(0) @binding(1) var photo: texture_2d<f32>; // What it shows\n"
                       "@group(0) @binding(2) var<uniform> turn: vec2f; ///@unit radians @default "
                       "0.5turn"));
    const struct {
        float pull, gap[3], tint[3];
        uint32_t mode;
        float ramp[8];
        int32_t least, on, end[2];
        float turn[4];
    } expected = {4, {0}, {1, 0, 0.2f}, 2, {0, 0, 1, 1}, -3, 1, {0}, {MOTE_PI, MOTE_PI}};
    assert_int_equal(uniforms.size, sizeof expected);
    assert_memory_equal(uniforms.defaults, &expected, sizeof expected);
    assert_int_equal(uniforms.starts[2], 80);
    assert_int_equal(uniforms.table.count, 8);
    assert_string_equal(param("pull")->help, "How hard.");
    assert_string_equal(param("pull")->unit, "per second");
    assert_string_equal(param("tint")->help, "A colour that takes two lines.");
    assert_string_equal(param("photo")->help, "What it shows");

    size_t values[64];
    float block[24] = {0};
    assert_ok(mote_params_init(&uniforms.table, values, uniforms.table.values_size));
    assert_fails(mote_params_set(&uniforms.table, values, "pull", MOTE_FLOATS(21)),
                 MOTE_ERROR_ARGUMENT, "from 0 to 20");
    assert_ok(mote_params_set(&uniforms.table, values, "tint", mote_string("lime")));
    assert_ok(mt_uniforms_pack(&uniforms, values, block));
    assert_memory_equal(block + 4, ((const float[]){0, 1, 0}), 12);
    assert_memory_equal(block + 7, &expected.mode, sizeof expected - 28);
}

TEST(other_comments_change_nothing) {
    assert_ok(describe("// @default 9\n\n"
                       "struct U { a: f32, b: f32 } // Two of them\n"
                       "const K = 1; // @default 8\n" UNIFORM "u: U;\n"
                       "// @group(0) @binding(1) var<uniform> old: f32;\n"
                       "@group(0) @binding(1) var<uniform> c: f32; // me@range.org, @param c"));
    assert_memory_equal(uniforms.defaults, (const float[8]){0}, 32);
    assert_string_equal(param("b")->help, "f32");
    assert_string_equal(param("c")->help, "me@range.org, @param c");

    assert_ok(describe("struct U { a: f32, b: f32 } // @default 2\n" UNIFORM "u: U;"));
    assert_memory_equal(uniforms.defaults, ((const float[]){0, 2}), 8);
}

TEST(a_wrong_tag_is_refused_at_its_place) {
    static const char *const cases[][2] = {
        {"f32; // @defualt 1", ":2:9: There is no tag '@defualt'. Did you mean '@default'?"},
        {"f32; // @default 1 @min 0", ":2:20: There is no tag '@min'"},
        {"f32; // @default 1 @default 2", ":2:20: '@default' is given twice"},
        {"f32; // é @default", ":2:11: @default needs a value"},
        {"f32; // @default lots", ":2:9: 'x' cannot be set"},
        {"f32; // @default 5 @range 0 1", ":2:9: 'x' is 5; expected a number from 0 to 1"},
        {"f32; // @range 2 1", ":2:9: @range is '2 1'"},
        {"f32; // @range 0 1 2", ":2:9: @range is '0 1 2'"},
        {"f32; // @color", ":2:9: @color is for a vec3f"},
        {"f32; // @toggle", ":2:9: @toggle is for a u32 or an i32, but 'x' is f32"},
        {"u32; // @default 0.5", ":2:9: 'x' is 0.5; expected a whole number"},
        {"u32; // @choices a, b", ":2:9: @choices is 'a, b'"},
        {"vec3f; // @default 1 2", ":2:11: 'x' takes 3 numbers"},
        {"vec3f; // @color The tint", ":2:11: @color takes no value"},
        {"vec3f; // @color @range 0 1", ":2:18: @range is for plain numbers"},
        {"array<vec4u, 1>; // @default 1 2 3 -4", ":2:21: 'x' is array<vec4u, 1>: number 4"},
        {"S; // @default 1\nstruct S { a: f32 }", ":2:7: @default is for a struct's members"}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        text_clear();
        text_add(UNIFORM "x:\n%s", cases[i][0]);
        assert_fails(describe(text_get()), MOTE_ERROR_SHADER, cases[i][1]);
    }
}

TEST(any_comment_gives_a_place_or_defaults_that_can_be_set) {
    static const char *const types[] = {"f32", "u32", "vec3f", "vec4i", "array<vec4f, 2>"};
    static const char *const pieces[] = {" @default", " @range", " @color", " @toggle", " @choices",
                                         " @unit",    " @",      " 1",      " -2",      " 0.5",
                                         " 1e40",     " a|b",    " red",    "\n//",     " é"};
    size_t accepted = 0;
    for (uint32_t round = 0, draw = 0; round < 4000; round++) {
        text_clear();
        text_add("//");
        for (uint32_t i = 0; i < round % 6; i++) {
            text_add("%s", pieces[mote_mix(draw++) % MOTE_COUNT_OF(pieces)]);
        }
        text_add("\n" UNIFORM "x: %s;", types[round % MOTE_COUNT_OF(types)]);
        size_t values[8];
        if (describe(text_get()) == MOTE_OK) {
            assert_ok(mote_params_read(&uniforms.table, values, NULL));
            accepted++;
        } else {
            assert_non_null(strstr(mote_error(), "main.wgsl:"));
        }
    }
    assert_uint_in_range(accepted, 1000, 3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_packed_in_the_layout_of_wgsl),
        cmocka_unit_test(other_comments_change_nothing),
        cmocka_unit_test(a_wrong_tag_is_refused_at_its_place),
        cmocka_unit_test(any_comment_gives_a_place_or_defaults_that_can_be_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
