// Layers, against values worked out by hand.
#include "shot/rig.h"

#include <stdio.h>

#define SOLID(color) PAINT("", "vec4f(" color ")")

TEST(each_blend_follows_its_formula) {
    static const struct {
        const char *keys;
        int expected[4];
    } cases[] = {{"'opacity': 1", {204, 102, 0, 255}},
                 {"'opacity': 0.25", {89, 102, 153, 255}},
                 {"'opacity': 0", {51, 102, 204, 255}},
                 {"'blend': 'add', 'opacity': 0.5", {153, 153, 204, 255}},
                 {"'blend': 'screen'", {214, 163, 204, 255}},
                 {"'blend': 'multiply'", {41, 41, 0, 255}},
                 {"'blend': 'multiply', 'opacity': 0.5", {46, 71, 102, 255}}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        const picture shown = run(scene_of("'layers': [{" SOLID("0.2, 0.4, 0.8, 1") "}, {" SOLID(
                                               "0.8, 0.4, 0, 1") ", %s}]",
                                           cases[i].keys),
                                  0, 60);
        check_rgba(shown.at[9][9], cases[i].expected, __FILE__, __LINE__);
    }
}

TEST(over_nothing_each_blend_shows_the_layer) {
    static const char *const blends[] = {"normal", "screen", "multiply"};
    for (size_t i = 0; i < MOTE_COUNT_OF(blends); i++) {
        const picture shown =
            run(scene_of("'background': 'transparent', 'layers': [{'blend': '%s', " SOLID(
                             "0.2, 0.1, 0, 0.5") "}]",
                         blends[i]),
                0, 60);
        assert_rgba(shown, 5, 5, 51, 26, 0, 128);
    }
}

TEST(with_linear_input_layers_mix_as_light) {
    write_image("half.png", 1, "h");
    const picture shown =
        run(scene_of("'post': {'linear_input': true}, 'layers': [{'image': 'half.png'}]"), 0, 60);
    assert_rgba(shown, 5, 5, 188, 188, 188, 255);
    assert_rgba(run(scene_of("'layers': [{'image': 'half.png'}]"), 0, 60), 5, 5, 128, 128, 128,
                255);
}

static void write_quarters(void) {
    char letters[16 * 16 + 1] = "";
    for (int i = 0; i < 16 * 16; i++) {
        letters[i] = "rgbw"[i % 16 / 8 + i / 128 * 2];
    }
    write_image("quarters.png", 16, letters);
}

TEST(an_image_covers_the_frame_or_fits_in_it) {
    write_quarters();
    const mote_scene scene =
        scene_of("'background': '#222', 'layers': [{'image': 'QUARTERS.png'}]");
    picture shown = run(scene, 0, 60);
    assert_rgba(shown, 0, 0, 255, 0, 0, 255);
    assert_rgba(shown, 63, 31, 255, 255, 255, 255);
    // Its texels are 4 pixels high, so this is 3/8 of the way from one's middle to the next.
    assert_rgba(shown, 5, 15, 159, 0, 96, 255);
    assert_ok(mote_scene_set(scene, "fit", mote_string("contain")));
    shown = run(scene, 0, 60);
    assert_rgba(shown, 15, 5, 34, 34, 34, 255);
    assert_rgba(shown, 16, 5, 255, 0, 0, 255);
    assert_rgba(shown, 47, 5, 0, 255, 0, 255);
    assert_rgba(shown, 48, 5, 34, 34, 34, 255);
}

TEST(a_layer_is_scaled_and_turned_about_its_anchor) {
    write_quarters();
    // 16 pixels square, hung from its top left corner at 32, 8, and turned to the left of that.
    const picture shown =
        run(scene_of("'layers': [{'image': 'quarters.png', 'fit': 'contain', 'scale': 0.5, "
                     "'anchor': 0, 'position': [0.5, 0.25], 'rotation': '90deg'}]"),
            0, 60);
    assert_rgba(shown, 29, 10, 255, 0, 0, 255);
    assert_rgba(shown, 29, 21, 0, 255, 0, 255);
    assert_rgba(shown, 18, 10, 0, 0, 255, 255);
    assert_rgba(shown, 33, 10, 0, 0, 0, 255);
    assert_near(light_of(&shown, NULL), 128, 1);
}

TEST(a_solid_is_a_rectangle) {
    const picture shown = run(scene_of("'layers': [{'solid': 'blue'}, {'solid': '#ff000080', "
                                       "'anchor': 0, 'position': 0.25, 'scale': [0.5, 0.25]}]"),
                              0, 60);
    assert_rgba(shown, 16, 8, 128, 0, 127, 255);
    assert_rgba(shown, 47, 15, 128, 0, 127, 255);
    assert_rgba(shown, 48, 15, 0, 0, 255, 255);
    assert_near(light_of(&shown, NULL), 32 * 8 * 128 / 255.0, 1);
    assert_ok(mote_check(effect_of("'layers': [{'text': 3}, {'solid': [1, 0, 0]}]").id));
}

TEST(a_moved_layer_of_particles_has_no_edge) {
    static const char *const methods[] = {"quads", "splat"};
    for (size_t i = 0; i < MOTE_COUNT_OF(methods); i++) {
        // A unit is a pixel, so the dot lies outside its layer's frame.
        const mote_scene scene =
            scene_of(FLAT ", 'layers': [{'emitters': [{" ONE "'position': [40, 4, 0], 'size': 8, "
                          "'look': {'method': '%s', 'brightness': 0.5}}]}]",
                     methods[i]);
        mote_vec2 center;
        assert_ok(mote_scene_set(scene, "layer1.position", MOTE_FLOATS(0.25f, 0.5f)));
        picture shown = run(scene, 0, 60);
        const double light = light_of(&shown, &center);
        assert_near(center.x, 16 + 40, 0.1);
        assert_near(center.y, 16 - 4, 0.1);
        assert_ok(mote_scene_set(scene, "layer1.anchor", MOTE_FLOATS(1, 0.5f)));
        assert_ok(mote_scene_set(scene, "layer1.scale", MOTE_FLOATS(0.75f, 1.5f)));
        assert_ok(mote_scene_set(scene, "layer1.rotation", mote_string("90deg")));
        shown = run(scene, 0, 60);
        assert_near(light_of(&shown, &center) / light, 0.75 * 1.5, 0.05);
        assert_near(center.x, 16 + 4 * 1.5, 0.1);
        assert_near(center.y, 16 + 8 * 0.75, 0.1);
    }
}

TEST(text_is_centred_and_keeps_its_ink_when_moved) {
    const mote_scene scene =
        scene_of("'layers': [{'name': 'title', 'text': 'HH', 'size': 0.5, 'color': 'red'}]");
    mote_vec2 center;
    picture shown = run(scene, 0, 60);
    const double ink = light_of(&shown, &center);
    assert_near(center.x, 32, 0.3);
    assert_near(center.y, 16, 1);
    // In DejaVu Sans, an H is two stems of 0.099 by 0.729 em, and a bar of 0.358 by 0.083.
    assert_near(ink, 2 * 16 * 16 * (2 * 0.099 * 0.729 + 0.358 * 0.083), 8);
    assert_true(shown.at[12][30][0] > 50 && shown.at[12][22][0] > 50);
    assert_ok(mote_scene_set(scene, "letter_spacing", MOTE_FLOATS(1)));
    const picture spaced = run(scene, 0, 60);
    for (int x = 8; x < 32; x++) {
        assert_near(spaced.at[12][x - 8][0], shown.at[12][x][0], 1);
        assert_near(spaced.at[12][71 - x][0], shown.at[12][63 - x][0], 1);
    }
    assert_ok(mote_scene_set(scene, "letter_spacing", MOTE_FLOATS(0)));
    assert_ok(mote_scene_set(scene, "title.position", MOTE_FLOATS(0.25f, 0.5f)));
    assert_ok(mote_scene_set(scene, "title.scale", MOTE_FLOATS(1, 1.5f)));
    assert_ok(mote_scene_set(scene, "title.rotation", mote_string("90deg")));
    shown = run(scene, 0, 60);
    assert_near(light_of(&shown, &center), 1.5 * ink, 4);
    assert_near(center.x, 16, 1);
    assert_near(center.y, 16, 0.3);
    assert_ok(mote_scene_set(scene, "title.text", mote_string("")));
    shown = run(scene, 0, 60);
    assert_near(light_of(&shown, NULL), 0, 0);
}

TEST(post_effects_belong_to_their_layer) {
    const picture shown =
        run(scene_of("'layers': [{" SOLID("0, 0, 0.5, 1") "}, {'post': {'exposure': 2}, " PAINT(
                "", "vec4f(0.5, 0, 0, 1) * step(uv.x, 0.5)") "}]"),
            0, 60);
    assert_rgba(shown, 5, 5, 175, 0, 0, 255); // twice the light of 0.5
    assert_rgba(shown, 50, 5, 0, 0, 128, 255);
}

#define MIRROR                                                                                     \
    PAINT("@group(0) @binding(0) var beneath: texture_2d<f32>; @group(0) @binding(1) var s: "      \
          "sampler;",                                                                              \
          "textureSample(beneath, s, vec2f(1 - uv.x, uv.y))")

TEST(a_pass_that_reads_the_layers_beneath_takes_their_place) {
    const mote_scene scene = scene_of("'background': 'transparent', 'layers': [{" PAINT(
        "", "vec4f(1, 0, 0, 1) * step(uv.x, 0.25)") "}, {'name': 'mirror', " MIRROR "}]");
    picture shown = run(scene, 0, 60);
    assert_rgba(shown, 5, 5, 0, 0, 0, 0);
    assert_rgba(shown, 60, 5, 255, 0, 0, 255);
    assert_ok(mote_scene_set(scene, "mirror.opacity", MOTE_FLOATS(0.25f)));
    shown = run(scene, 0, 60);
    assert_rgba(shown, 5, 5, 191, 0, 0, 191);
    assert_rgba(shown, 60, 5, 64, 0, 0, 64);
}

#define CARD(color, z)                                                                             \
    "'emitters': [{" ONE "'size': 20, 'position': [0, 0, " #z "], 'colors': ['" color "'], "       \
    "'look': {'blend': 'alpha', 'softness': 0}}]"

TEST(particle_layers_with_one_camera_are_sorted_together) {
    const mote_scene scene =
        scene_of(FLAT ", 'layers': [{'name': 'near', " CARD("red", 5) "}, {" CARD("blue", 0) "}]");
    assert_rgba(run(scene, 0, 60), 32, 16, 255, 0, 0, 255);
    assert_ok(mote_scene_set(scene, "near.opacity", MOTE_FLOATS(0.6f)));
    assert_rgba(run(scene, 0, 60), 32, 16, 153, 0, 102, 255);
    assert_rgba(
        run(scene_of("'layers': [{" FLAT ", " CARD("red", 5) "}, {" FLAT ", " CARD("blue", 0) "}]"),
            0, 60),
        32, 16, 255, 0, 0, 255);
    assert_rgba(run(scene_of(FLAT ", 'layers': [{" CARD(
                        "red", 5) "}, {'camera': {'projection': 'flat'}, " CARD("blue", 0) "}]"),
                    0, 60),
                32, 16, 0, 0, 255, 255);
}

// Each side of it shows the other side of what lies beneath.
TEST(a_drop_of_liquid_is_a_lens_over_the_layers_beneath) {
    static const char *const keys[] = {"", "'opacity': 0.999, "};
    for (size_t i = 0; i < MOTE_COUNT_OF(keys); i++) {
        const picture shown = run(
            scene_of(FLAT ", 'layers': [{" PAINT("", "vec4f(step(uv.x, 0.5), step(0.5, uv.x), 0, "
                                                     "1)") "}, {%s'emitters': [{" ONE
                                                           "'planar': true, 'size': 16, 'colors': "
                                                           "['#fefefe'], 'look': {'surface': true, "
                                                           "'clarity': 1e9}}]}]",
                     keys[i]),
            0, 60);
        assert_rgba(shown, 4, 16, 255, 0, 0, 255);
        assert_true(shown.at[16][27][1] > 200 && shown.at[16][27][0] < 100);
        assert_true(shown.at[16][36][0] > 200 && shown.at[16][36][1] < 100);
    }
}

// The ray through the pixel at (48.5, 8.5), where it meets the plane z = 0, by similar triangles.
TEST(a_pass_is_given_the_camera_of_the_particles) {
    const picture shown = run(
        scene_of(
            "'camera': {'look_at': [1, 2, 0], 'distance': 8, 'field_of_view': 1.5707963}, "
            "'layers': [{" PAINT(
                UNIFORM(
                    "clip_to_world: mat4x4f") " fn at(uv: vec2f, z: f32) -> vec3f {"
                                              " let p = clip_to_world * vec4f(uv * vec2f(2, -2) + "
                                              "vec2f(-1, 1), z, 1); return p.xyz / p.w; }",
                "vec4f(mix(at(uv, 0), at(uv, 0.9), at(uv, 0).z / (at(uv, 0).z - at(uv, 0.9).z)) / "
                "12.75, 1)") "}, {'emitters': [{'rate': 0}]}]"),
        0, 60);
    assert_rgba(shown, 48, 8, 20 + 165, 40 + 75, 0, 255);
}

TEST(the_ready_water_gathers_at_the_pointer_and_leaves_it_at_a_press) {
    const mote_scene scene =
        scene_of("'scene': 'water', 'params': {'simulation': 'cpu', 'bursts': '0,600,0,1'}");
    assert_ok(mote_scene_set_pointer(scene, (mote_pointer){14, 16, .inside = true}));
    const picture gathered = run(scene, 6, 1);
    assert_true(gathered.at[16][14][3] > 128);
    assert_rgba(gathered, 32, 16, 0, 0, 0, 0);
    assert_ok(mote_scene_set_pointer(scene, (mote_pointer){14, 16, .down = true, .inside = true}));
    const picture burst = shown_at(scene, 6.6);
    assert_true(burst.at[16][14][3] < 16);
}

#define SPRAY "'emitters': [{'name': 'spray', 'rate': 300, 'spread': 3, 'speed': 4, 'size': 0.4}]"

TEST(a_file_is_one_layer) {
    static const char *const contents[] = {SPRAY, "'scene': 'galaxy', 'params': {'count': 9000}",
                                           "'scene': 'flow', 'params': {'count': 500}",
                                           "'scene': 'smoke', 'params': {'prewarm': 0.3}"};
    for (size_t i = 0; i < MOTE_COUNT_OF(contents); i++) {
        const picture alone = run(scene_of("%s", contents[i]), 0.25, 8);
        const picture layered = run(scene_of("'layers': [{%s}]", contents[i]), 0.25, 8);
        const picture timed = run(scene_of("'duration': 3, %s", contents[i]), 0.25, 8);
        assert_true(light_of(&alone, NULL) > 5);
        assert_true(difference(&alone, &layered) <
                    (i == 1 ? 6 : 0.5)); // its stars add up in floats
        assert_true(difference(&alone, &timed) == 0);
    }
}

TEST(parameters_are_named_by_their_layer) {
    const mote_scene scene =
        scene_of("'layers': [{'name': 'fx', 'camera': {}, " SPRAY
                 "}, {'name': 'sky', " PAINT(UNIFORM("scale: f32"), "vec4f(scale)") "}]");
    static const char *const names[] = {"fx.spray.rate", "spray.rate",    "fx.camera.yaw",
                                        "camera.yaw",    "fx.post_bloom", "post_bloom",
                                        "fx.scale",      "sky.scale",     "sky.layer_scale"};
    for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
        assert_ok(mote_scene_set(scene, names[i], MOTE_FLOATS(0.25f)));
    }
    const picture shown = run(scene, 0, 60);
    assert_true(shown.at[16][32][0] > 50 && shown.at[2][2][0] < 5);
}

TEST(saving_changes_only_what_was_edited_and_paths_follow) {
    write_quarters();
    write_image("other.png", 1, "g");
    const mote_scene scene = scene_of(
        "'duration': 2, 'camera': {'position': [0, 1, 9]}, 'layers': [{'name': 'photo', 'image': "
        "'quarters.png'}, {'name': 'fx', " SPRAY "}, "
        "{'name': 'sky', 'opacity': 0.3, " PAINT(
            UNIFORM("scale: f32"),
            "vec4f(scale)") "}, {'name': 'title', 'text': 'a'}], "
                            "'tracks': {'photo.image': [[0, 'quarters.png'], [0.2, 'other.png', "
                            "'step-end']], 'spray.size': [[0, 0.1], [1, 2]]}");
    assert_ok(mote_scene_save(scene, scratch_path("same.json")));
    assert_runs("cmp shot.json same.json && mkdir far");
    static const char *const edits[][2] = {
        {"photo.fit", "stretch"}, {"spray.rate", "90"},       {"fx.post_bloom", "1"},
        {"sky.scale", "0.5"},     {"sky.layer_scale", "0.5"}, {"title.text", "b"},
        {"title.size", "0.9"},    {"camera.target", "1,0,0"}, {"shutter", "0.01"},
        {"post_exposure", "0.5"}, {"background", "navy"}};
    for (size_t i = 0; i < MOTE_COUNT_OF(edits); i++) {
        assert_ok(mote_scene_set(scene, edits[i][0], mote_string(edits[i][1])));
    }
    assert_ok(mote_scene_save(scene, scratch_path("far/edited.json")));
    const mote_scene loaded =
        mote_scene_load(test_gpu(), scratch_path("far/edited.json"), MOTE_SCENE(.offline = true));
    const picture before = run(scene, 0.25, 4), after = run(loaded, 0.25, 4);
    assert_near(difference(&before, &after), 0, 0);
    assert_true(before.at[0][0][1] > 150 && before.at[0][0][0] < 30);
    mote_scene_destroy(loaded);
}

TEST(a_wrong_layer_is_named) {
    assert_refused("layers[0]: A layer needs exactly one of", "'layers': [{'name': 'a'}]");
    assert_refused("layers[0]: A layer needs exactly one",
                   "'layers': [{'text': '', 'image': 'a'}]");
    assert_refused("layers[0]: This is a number", "'layers': [1]");
    assert_refused("Two layers are named 'layer2'",
                   "'layers': [{'name': 'layer2', 'text': ''}, {'text': ''}]");
    assert_refused("layers[0].opacty: There is no such key. Did you mean 'opacity'",
                   "'layers': [{'text': '', 'opacty': 1}]");
    assert_refused("give its opacity a track", "'layers': [{'text': '', 'start': 1}]");
    assert_refused("give \"shutter\"", "'layers': [], 'motion_blur': true");
    assert_refused("from 0 to 0.1 s", "'layers': [], 'shutter': 180");
    assert_refused("layers[0].blend", "'layers': [{'text': '', 'blend': 'overlay'}]");
    assert_refused("layers[0].image: This is empty", "'layers': [{'image': ''}]");
    assert_refused("layers[0].scene: There is no scene 'flaw'", "'layers': [{'scene': 'flaw'}]");
    assert_refused("exactly one of", "'layers': [], 'emitters': []");
    assert_fails(mote_check(scene_of("'layers': [{'image': 'lost.png'}]").id), MOTE_ERROR_IO,
                 "lost.png");
    assert_fails(mote_check(scene_of("'layers': [{'text': '', 'font': 'lost.ttf'}]").id),
                 MOTE_ERROR_IO, "lost.ttf");
    write_quarters();
    assert_fails(mote_check(scene_of("'layers': [{'image': 'quarters.png'}], 'tracks': {'image': "
                                     "[[0, 'quarters.png'], [9, 'late.png']]}")
                                .id),
                 MOTE_ERROR_IO, "late.png");
    assert_rgba(run(scene_of("'layers': [], 'background': 'red'"), 0, 60), 0, 0, 255, 0, 0, 255);
}

TEST(a_steady_frame_of_every_kind_of_layer_creates_nothing) {
    write_quarters();
    counting_allocator counts = {0};
    const mote_renderer gpu =
        mote_recording_create(MOTE_RECORDING(.allocator = counting_hooks(&counts)));
    const mote_target target = mote_target_create(gpu, MOTE_TARGET(.width = 64, .height = 64));
    const mote_effect effect = effect_of(
        "'shutter': 0.01, 'shutter_samples': 2, 'layers': [{'image': 'quarters.png', 'post': "
        "{'bloom': 1}}, {'blend': 'screen', " SPRAY "}, {" MIRROR "}, {'text': 'a'}], "
        "'tracks': {'layer4.scale': [[0, 1], [9, 2]], 'spray.position': [[0, 0], [9, 1]]}");
    const mote_scene scene = mote_scene_create(gpu, mote_effect_scene_type(effect),
                                               MOTE_SCENE(.files = mote_io_files()));
    assert_ok(mote_scene_compile(scene, target));
    size_t made = 0;
    for (int frame = 0; frame < 240; frame++) {
        made = frame == 200 ? counts.made : made;
        assert_ok(mote_scene_render(scene, target, frame / 60.0));
    }
    assert_int_equal(counts.made, made);
    mote_renderer_destroy(gpu);
    assert_int_equal(counts.live, 0);
}

TEST(a_fields_text_is_a_parameter_and_a_flat_camera_can_fit_a_width) {
    const mote_scene scene = scene_of(
        "'camera': {'projection': 'flat', 'view_height': 1, 'view_width': 8}, 'simulation': 'cpu', "
        "'emitters': [{'name': 'title', 'rate': 0, 'bursts': [[0, 400, 0, 0]], 'life': 100, "
        "'size': 0.2, "
        "'fields': [{'type': 'target', 'text': 'a.png', 'extent': [4, 100, 0], 'strength': 30}]}]");
    assert_ok(mote_scene_set(scene, "text", mote_string("_")));
    const picture shown = shown_at(scene, 1);
    // The line is half as wide as the picture.
    assert_true(shown.at[16][17][0] > 100 && shown.at[16][46][0] > 100);
    assert_int_equal(shown.at[16][13][0] + shown.at[16][50][0], 0);
    assert_refused("not both",
                   "'emitters': [{'fields': [{'type': 'target', 'text': 'a', 'source': 'b'}]}]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_blend_follows_its_formula),
        cmocka_unit_test(over_nothing_each_blend_shows_the_layer),
        cmocka_unit_test(with_linear_input_layers_mix_as_light),
        cmocka_unit_test(an_image_covers_the_frame_or_fits_in_it),
        cmocka_unit_test(a_layer_is_scaled_and_turned_about_its_anchor),
        cmocka_unit_test(a_solid_is_a_rectangle),
        cmocka_unit_test(a_moved_layer_of_particles_has_no_edge),
        cmocka_unit_test(text_is_centred_and_keeps_its_ink_when_moved),
        cmocka_unit_test(post_effects_belong_to_their_layer),
        cmocka_unit_test(a_pass_that_reads_the_layers_beneath_takes_their_place),
        cmocka_unit_test(particle_layers_with_one_camera_are_sorted_together),
        cmocka_unit_test(a_drop_of_liquid_is_a_lens_over_the_layers_beneath),
        cmocka_unit_test(a_pass_is_given_the_camera_of_the_particles),
        cmocka_unit_test(the_ready_water_gathers_at_the_pointer_and_leaves_it_at_a_press),
        cmocka_unit_test(a_file_is_one_layer),
        cmocka_unit_test(parameters_are_named_by_their_layer),
        cmocka_unit_test(saving_changes_only_what_was_edited_and_paths_follow),
        cmocka_unit_test(a_wrong_layer_is_named),
        cmocka_unit_test(a_fields_text_is_a_parameter_and_a_flat_camera_can_fit_a_width),
        cmocka_unit_test(a_steady_frame_of_every_kind_of_layer_creates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
