// Programs in effect files: their parameters, saving, and the command.
#include "support/gpu.h"
#include "support/shell.h"

#include <mote/io.h>

// One hard dot in the middle, whose colour is (speed, its texture's green, the emitter's speed).
static void write_effect(void) {
    scratch_write("dot é.wgsl", "\xef\xbb\xbf@group(1) @binding(0) var<uniform> speed: f32; // How "
                                "red. @default 0.2 @range 0 1\r\n"
                                "@group(1) @binding(1) var map: texture_2d<f32>;\r\n"
                                "fn appear() {\r\n"
                                "    particle.color = vec4f(speed, textureLoad(map, vec2(0), 0).g, "
                                "length(particle.velocity), 1);\r\n"
                                "}\r\n");
    scratch_write(
        "dot.json",
        "{\"mote\": 1, \"camera\": {\"projection\": \"flat\"}, \"emitters\": [{\"name\": \"dot\","
        " \"wgsl\": \"dot é.wgsl\", \"params\": {\"map\": \"dark.png\"}, \"rate\": 0, \"speed\": "
        "0.4,"
        " \"bursts\": [[0, 1, 0, 0]], \"size\": 8, \"look\": {\"softness\": 0}}]}");
    assert_ok(mote_image_write_png(scratch_path("dark.png"),
                                   &(mote_image){1, 1, (uint8_t[]){0, 30, 0, 255}}));
    assert_ok(mote_image_write_png(scratch_path("light.png"),
                                   &(mote_image){1, 1, (uint8_t[]){0, 230, 0, 255}}));
}

TEST(uniforms_are_parameters_and_a_setting_of_the_same_name_steps_aside) {
    write_effect();
    assert_runs("mote params dot.json");
    assert_non_null(strstr(shell_out, "dot.emitter_speed"));
    assert_non_null(strstr(shell_out, "How red"));
    assert_runs("mote render dot.json --size 16x16 -o plain.png");
    assert_file_pixel("plain.png", 8, 8, 1, 51, 30, 102, 255);
    assert_runs("mote render dot.json --size 16x16 --set dot.speed=1 --set dot.emitter_speed=0.8"
                " --set map=light.png --set simulation=cpu -o set.png");
    assert_file_pixel("set.png", 8, 8, 1, 255, 230, 204, 255);
    assert_exits("mote render dot.json --set dot.speed=2 -o no.png", 2, "dot.speed");
}

TEST(a_scene_follows_live_changes_and_saves_them) {
    write_effect();
    const mote_target target = test_target(16, 16);
    const mote_scene scene = mote_scene_load(test_gpu(), scratch_path("dot.json"), NULL);
    assert_ok(mote_scene_render(scene, target, 0));
    assert_ok(mote_scene_set(scene, "dot.speed", MOTE_FLOATS(0.6f)));
    assert_ok(mote_scene_set(scene, "dot.map", mote_string(scratch_path("light.png"))));
    assert_int_equal(mote_scene_set(scene, "dot.map", mote_string(scratch_path("none.png"))),
                     MOTE_ERROR_IO);
    assert_int_equal(mote_scene_render(scene, target, 0), MOTE_ERROR_IO);
    assert_ok(mote_scene_render(scene, target, 0));
    assert_pixel(target, 8, 8, 153, 230, 102, 255);
    assert_ok(mote_scene_set(scene, "dot.emitter_speed", MOTE_FLOATS(1)));
    assert_runs("mkdir other");
    assert_ok(mote_scene_save(scene, scratch_path("other/saved.json")));
    assert_runs("mote render other/saved.json --size 16x16 -o saved.png");
    assert_file_pixel("saved.png", 8, 8, 1, 153, 230, 255, 255);
    mote_scene_destroy(scene);
    mote_target_destroy(target);
}

TEST(one_from_c_is_saved_with_its_code_and_its_values) {
    const mote_emitter_desc *desc =
        MOTE_EMITTER(.name = "e", .params = MOTE_PROGRAM_PARAM("pull", MOTE_FLOATS(7)),
                     .param_count = 1,
                     .wgsl = MOTE_PARTS(MOTE_TEXT(
                         "own", "@group(1) @binding(0) var<uniform> pull: f32; // @default 3\n"
                                "fn spawn() { particle.size = pull; }")));
    const mote_effect effect =
        mote_effect_create(MOTE_EFFECT(.emitters = desc, .emitter_count = 1));
    const mote_tree tree = mote_effect_to_tree(effect);
    mote_effect_destroy(effect);
    const mote_effect again = mote_effect_create(MOTE_EFFECT(.tree = tree));
    const mote_world world = mote_world_create_cpu(NULL);
    const mote_instance instance = mote_world_play(world, again, NULL);
    mote_effect_destroy(again);
    assert_ok(mote_world_step(world, (mote_compute_pass){0}, 0.02));
    mote_particle particle;
    size_t count = 0;
    assert_ok(mote_instance_read_wait(instance, NULL, &particle, 1, &count));
    assert_near(particle.size, 7, 0);
    mote_world_destroy(world);
    mote_tree_destroy(tree);
}

#define EMITTER(keys) "{\"mote\": 1, \"emitters\": [{\"name\": \"e\", " keys "}]}"

TEST(the_command_names_what_is_wrong_and_where) {
    static const char *const cases[][3] = {
        {EMITTER("\"wgsl\": \"p.wgsl\""), "fn update(dt: f32) {\n    particle.sise = 1;\n}",
         "p.wgsl:2:14:"},
        {EMITTER("\"wgsl\": [\"noise/curl3\", {\"code\": \"fn spawn() { x(); }\"}]"), "",
         "emitters[0].wgsl: code:1:14:"},
        {EMITTER("\"wgsl\": \"p.wgsl\", \"pull\": 1"),
         "@group(1) @binding(0) var<uniform> pull: f32; fn spawn() {}",
         "emitters[0].pull: This is a value for the program. Put it in \"params\""},
        {EMITTER("\"wgsl\": \"p.wgsl\", \"sise\": 1"), "fn spawn(", "Did you mean 'size'?"},
        {EMITTER("\"program\": \"p.wgsl\""), "", "Did you mean 'wgsl'?"},
        {EMITTER("\"children\": [{\"trigger\": {\"on\": \"event\"}}]"), "",
         "children[0].trigger: A child that waits for an 'event' would never give birth: its "
         "parent has no program"},
        {EMITTER("\"wgsl\": \"p.wgsl\", \"children\": [{\"trigger\": {\"on\": \"event\"}}]"),
         "fn spawn() {}", "does not call raise()"},
        {EMITTER("\"children\": [{\"wgsl\": \"p.wgsl\"}]"),
         "fn spawn() { particle.size = parent.attributes.b; }", "The parent has no attributes"},
        {EMITTER("\"wgsl\": {\"code\": \"struct Attributes { a: f32 } fn spawn() {}\"},"
                 "\"children\": [{\"wgsl\": \"p.wgsl\"}]"),
         "fn spawn() { particle.size = parent.attributes.b; }",
         "`parent.attributes` has no member 'b'"},
        {EMITTER("\"params\": {\"pull\": 1}"), "",
         "emitters[0].params: These are values for a program"},
        {EMITTER("\"wgsl\": \"p.wgsl\", \"params\": {\"pul\": 1}"),
         "@group(1) @binding(0) var<uniform> pull: f32; fn spawn() {}", "'pull'"},
        {EMITTER("\"wgsl\": \"p.wgsl\""),
         "@group(1) @binding(0) var<uniform> look_size: f32; fn spawn() {}",
         "'e.look_size' already"},
        {EMITTER("\"wgsl\": \"p.wgsl\""),
         "@group(1) @binding(0) var map: texture_2d<f32>; fn spawn() { particle.color = "
         "textureLoad(map, vec2(0), 0); }",
         "\"params\": {\"map\": \"picture.png\"}"},
        {EMITTER("\"wgsl\": \"p.wgsl\""),
         "fn update(dt: f32) {\n  while true { particle.size += 1; }\n}",
         "p.wgsl:2:3: This loop was cut off"},
        {EMITTER("\"wgsl\": \"p.wgsl\", \"size\": 1"),
         "fn appear() {\n  loop { particle.rotation += 1; }\n}",
         "p.wgsl:2:3: This loop was cut off"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        scratch_write("p.json", cases[i][0]);
        scratch_write("p.wgsl", cases[i][1]);
        assert_exits("mote render p.json --size 16x16 --time 0.1 -o p.png", 1, cases[i][2]);
        assert_exits("mote render p.json --size 16x16 --time 0.1 --set simulation=cpu -o p.png", 1,
                     cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uniforms_are_parameters_and_a_setting_of_the_same_name_steps_aside),
        cmocka_unit_test(a_scene_follows_live_changes_and_saves_them),
        cmocka_unit_test(one_from_c_is_saved_with_its_code_and_its_values),
        cmocka_unit_test(the_command_names_what_is_wrong_and_where),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
