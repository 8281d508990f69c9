// `mote render` of WGSL parts.
#include "support/shell.h"

#include <stdio.h>

TEST(a_fragment_shader_covers_the_target_and_gets_the_standard_uniforms) {
    scratch_write("standard.wgsl",
                  "struct U { time: f32, frame: u32, resolution: vec2f }\n"
                  "@group(0) @binding(0) var<uniform> u: U;\n"
                  "@group(0) @binding(1) var<uniform> mouse: vec2f;\n"
                  "@fragment fn paint(@builtin(position) p: vec4f) -> @location(0) vec4f {\n"
                  "  if p.x < 1 { return vec4f(u.time * 10, f32(u.frame), 0, 255) / 255; }\n"
                  "  return vec4f(u.resolution, mouse.y, 255) / 255;\n"
                  "}");
    assert_runs("mote render standard.wgsl --size 40x30 --time 2 --set mouse=5,9 -o out.png");
    assert_file_pixel("out.png", 0, 29, 0, 20, 120, 0, 255);
    assert_file_pixel("out.png", 39, 0, 0, 40, 30, 9, 255);
}

TEST(values_and_textures_are_set_by_name) {
    scratch_write("flat.wgsl", "@group(0) @binding(0) var<uniform> color: vec4f;\n"
                               "@fragment fn paint() -> @location(0) vec4f { return color; }");
    assert_runs("mote render flat.wgsl --size 4x4 --set color=1,0,0.2,1 -o 'un café.png'");
    assert_file_pixel("un café.png", 2, 2, 0, 255, 0, 51, 255);
    assert_runs("mote render flat.wgsl --size 4x4 --set color=teal -o teal.png");
    assert_file_pixel("teal.png", 2, 2, 0, 0, 128, 128, 255);
    assert_exits("mote render flat.wgsl --set colour=red -o x.png", 2, "color");
    assert_exits("mote render flat.wgsl --set color=1,2 -o x.png", 2, "given 2");

    scratch_write("swap.wgsl",
                  "\xEF\xBB\xBF@group(0) @binding(0) var scene: texture_2d<f32>;\r\n"
                  "@group(0) @binding(1) var scene_sampler: sampler;\r\n"
                  "@fragment fn paint(@location(0) uv: vec2f) -> @location(0) vec4f {\r\n"
                  "  return textureSample(scene, scene_sampler, uv).bgra;\r\n"
                  "}\r\n");
    assert_runs("mote render swap.wgsl --size 8x8 --set 'scene=un café.png' -o out.png");
    assert_file_pixel("out.png", 5, 1, 0, 51, 0, 255, 255);
    assert_exits("mote render swap.wgsl --set scene=none.png -o x.png", 1, "none.png");
    assert_exits("mote render swap.wgsl -o x.png", 1, "scene");
}

TEST(comments_give_defaults_ranges_and_descriptions_that_passes_share) {
    static const char plain[] =
        "@group(0) @binding(0) var<uniform> tint: vec3f;\n"
        "@fragment fn paint() -> @location(0) vec4f { return vec4f(tint, 1); }";
    scratch_write("plain.wgsl", plain);
    scratch_write("told.wgsl",
                  "@group(0) @binding(0) var<uniform> tint: vec3f; // @color @default #ff8800\n"
                  "@group(0) @binding(1) var<uniform> fade: f32; // Cover. @default 1 @range 0 1\n"
                  "@fragment fn paint() -> @location(0) vec4f { return vec4f(tint * fade, 1); }");
    assert_runs("mote render told.wgsl --size 2x2 -o out.png");
    assert_file_pixel("out.png", 1, 1, 0, 255, 136, 0, 255);
    assert_runs("mote render told.wgsl --size 2x2 --set fade=0.2 --set tint=0,255,255 -o out.png");
    assert_file_pixel("out.png", 1, 1, 0, 0, 51, 51, 255);
    assert_exits("mote render told.wgsl --set fade=2 -o x.png", 2, "from 0 to 1");
    assert_runs("mote params told.wgsl | grep 'fade  *1  *Cover. (number, 0 to 1)'");

    scratch_write("two.json", "{\"mote\": 1, \"passes\": [{\"wgsl\": \"plain.wgsl\"},"
                              "{\"wgsl\": \"told.wgsl\"}, {\"wgsl\": \"plain.wgsl\"}]}");
    assert_runs("mote render two.json --size 2x2 -o out.png");
    assert_file_pixel("out.png", 1, 1, 0, 255, 136, 0, 255);
    assert_runs("sed -i '1s|$| // @color @default red|' plain.wgsl");
    assert_exits("mote render two.json -o x.png", 1, "Two passes give 'tint' different tags");
    assert_runs("sed -i 's/red/rad/' plain.wgsl");
    assert_exits("mote render two.json -o x.png", 1, "plain.wgsl:1:59: 'tint' cannot be set");
}

TEST(attributes_make_a_mesh_and_instances_repeat_it) {
    scratch_write("bars.wgsl",
                  "struct Out { @builtin(position) at: vec4f, @location(0) shade: f32 }\n"
                  "@vertex fn corner(@location(0) position: vec2f, @location(1) shade: f32,\n"
                  "                  @builtin(instance_index) i: u32) -> Out {\n"
                  "  return Out(vec4f(position + vec2f(f32(i) / 2, 0), 0, 1), shade);\n"
                  "}\n"
                  "@fragment fn paint(in: Out) -> @location(0) vec4f {\n"
                  "  return vec4f(in.shade, 0, 1, 1);\n"
                  "}");
    assert_runs("mote render bars.wgsl --size 16x16 --attribute position=-1,-1,-0.5,-1,-1,1"
                " --attribute shade=.4,.4,.4 --instances 3 -o out.png");
    for (size_t bar = 0; bar < 3; bar++) {
        assert_file_pixel("out.png", bar * 4, 14, 0, 102, 0, 255, 255);
        assert_file_pixel("out.png", bar * 4 + 3, 2, 0, 0, 0, 0, 0);
    }
    assert_file_pixel("out.png", 12, 14, 0, 0, 0, 0, 0);
    assert_exits("mote render bars.wgsl --attribute position=0,0,1,0,0,1 -o x.png", 1, "'shade'");
}

TEST(library_entries_join_files_and_errors_give_the_files_own_line) {
    scratch_write("grey.wgsl", "@fragment fn paint() -> @location(0) vec4f {\n"
                               "  return vec4f(linear_to_srgb(vec3f(0.5)), 1);\n"
                               "}");
    assert_runs("mote render color/linear_to_srgb grey.wgsl --size 2x2 -o out.png");
    assert_file_pixel("out.png", 1, 1, 1, 188, 188, 188, 255);
    assert_exits("mote render noise/simplex2 grey.wgsl -o x.png", 1, "grey.wgsl:2:");
    assert_exits("mote render noise/simplx2 grey.wgsl -o x.png", 1, "noise/simplex2");
}

TEST(compute_runs_once_for_each_step) {
    scratch_write("count.wgsl",
                  "@group(0) @binding(0) var<storage, read_write> total: array<u32, 1>;\n"
                  "@compute @workgroup_size(1) fn setup() { total[0] += 100; }\n"
                  "@compute @workgroup_size(1) fn add() { total[0] += 1; }\n"
                  "@fragment fn paint() -> @location(0) vec4f {\n"
                  "  return vec4f(f32(total[0]) / 255, 0, 0, 1);\n"
                  "}");
    scratch_write("count.json",
                  "{\"mote\": 1, \"passes\": [{\"wgsl\": [\"count.wgsl\"], \"items\": 1}]}");
    assert_runs("mote render count.json --size 2x2 --time 1 -o out.png");
    assert_file_pixel("out.png", 0, 0, 0, 160, 0, 0, 255);
}

TEST(a_message_names_what_the_writer_of_a_shader_can_change) {
    static const char *const cases[][2] = {
        {"var t: texture_2d<f32>", "Set the parameter 't' to an image file"},
        {"var t: texture_cube<f32>", "'t' is texture_cube<f32>, but a pass can only read"},
        {"var t: texture_storage_2d<rgba8unorm, write>", "but a pass can only read"},
        {"var t: texture_2d<f32>; @fragment fn g() {}", "'f' is a second @fragment function"}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "@group(0) @binding(0) %s; @fragment fn f() -> @location(0) vec4f {"
                 "  return vec4f(f32(textureDimensions(t).x)); }",
                 cases[i][0]);
        scratch_write("texture.wgsl", text);
        assert_exits("mote render texture.wgsl --size 2x2 -o a.png", 1, cases[i][1]);
        assert_null(strstr(shell_err, "mote_"));
    }
}

TEST(a_type_error_is_put_in_wgsls_words_at_its_own_line) {
    static const char *const cases[][2] = {
        {"let q = p + p.xy;",
         ":5:9: In 'f': Operation Add can't work with vec4<f32> and vec2<f32>"},
        {"let q = p.x * a;", "Multiply can't work with f32 and u32"},
        {"let q = mat3x2f() * p;", "with mat3x2<f32> and vec4<f32>"},
        {"let q = g(a);", ":5:9: In 'f': An argument of this call is not of its parameter's type"},
        {"let q = g(1, 2);", "needs 1 argument(s), but 2 are provided"},
        {"return p.xyz;", ":5:8: In 'f': The value that it returns is not of the type after ->"},
        {"return;", "It can end without returning its value"},
        {"var q = 1.0; q = a;", ":5:14: automatic conversions cannot convert"},
        {"var q = vec3f(); q = p;", "The value is not of the type of the variable"},
        {"u = 1;", ":5:1: In 'f': This is read-only."},
        {"let q = vec4f(p.xy, 1);", "The constructor needs 4 components, but 3 were given"},
        {"let q = p[p.x];", "An index must be an i32 or a u32"},
        {"let q = max(p, 0.0);", ":5:9: Argument 2 of `max` must match argument 1, which is vec4"},
        {"let q = select(1, p, true);", "but has f32 and vec4<f32>"},
        {"return p; }\nfn h(x: f32) -> vec4f {\nlet q = x * 2u;", ":7:9: In 'h': Operation"},
        {"return p; }\nfn h(x: u32) -> vec4f {\nlet q = vec2f(u,\nx);", ":7:9: In 'h': An arg"}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "@group(0) @binding(0) var<uniform> u: f32;\n"
                 "fn g(x: f32) -> f32 { return x; }\n"
                 "@fragment fn f(@builtin(position) p: vec4f) -> @location(0) vec4f {\n"
                 "let a = u32(p.x);\n%s\nreturn vec4f(); }\n",
                 cases[i][0]);
        scratch_write("types.wgsl", text);
        assert_exits("mote render types.wgsl --size 2x2 -o a.png", 1, cases[i][1]);
        assert_null(strpbrk(shell_err, "[{"));
    }
    scratch_write("stages.wgsl", "@vertex fn v() -> @builtin(position) vec4f { return vec4f(); }"
                                 "@fragment fn f(@location(2) c: vec4f) -> @location(0) vec4f {"
                                 "  return c; }");
    assert_exits("mote render stages.wgsl --size 2x2 -o a.png", 1,
                 "takes @location(2), and the vertex stage gives none");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fragment_shader_covers_the_target_and_gets_the_standard_uniforms),
        cmocka_unit_test(values_and_textures_are_set_by_name),
        cmocka_unit_test(comments_give_defaults_ranges_and_descriptions_that_passes_share),
        cmocka_unit_test(attributes_make_a_mesh_and_instances_repeat_it),
        cmocka_unit_test(library_entries_join_files_and_errors_give_the_files_own_line),
        cmocka_unit_test(compute_runs_once_for_each_step),
        cmocka_unit_test(a_message_names_what_the_writer_of_a_shader_can_change),
        cmocka_unit_test(a_type_error_is_put_in_wgsls_words_at_its_own_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
