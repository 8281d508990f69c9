// `palette`, on every kind of scene, against colours worked out by hand.
#include "shot/rig.h"

#include <stdio.h>

// A hard dot that is 8 pixels wide, at that x from the middle.
#define DOT(x, keys) "{" ONE "'size': 8, 'position': [" #x ", 0, 0], " keys "}"
#define HARD "'look': {'softness': 0, 'blend': 'alpha'}"

static picture with_palette(mote_scene scene, const char *palette) {
    assert_ok(mote_scene_set(scene, "palette", mote_string(palette)));
    return shown_at(scene, 0.5);
}

// At half its life, its ramp has come from red to orange: half way through its hues.
#define RAMP                                                                                       \
    "'rate': 0, 'bursts': [[0, 1, 0, 0]], 'speed': 0, 'life': 1, 'size': 8, 'color_ramp': [[0, "   \
    "'#cc0000'], [1, '#cccc00']], "

TEST(live_particles_take_the_palette_by_hue_and_keep_their_brightness_and_alpha) {
    static const char *const simulations[] = {"cpu", "gpu"};
    for (size_t i = 0; i < MOTE_COUNT_OF(simulations); i++) {
        const mote_scene scene = scene_of(
            FLAT ", 'simulation': '%s', 'emitters': [{" RAMP "'look': {'softness': 0}}, " DOT(
                -20, "'colors': ['#ff000080'], " HARD) ", " DOT(20, HARD) "]",
            simulations[i]);
        const picture own = shown_at(scene, 0.5);
        assert_rgba(own, 32, 16, 204, 102, 0, 255);
        assert_rgba(with_palette(scene, "blue, cyan"), 32, 16, 0, 102, 204, 255);

        // Added light takes only the hue of a dark colour, and paint the colour itself.
        const picture dark = with_palette(scene, "#004000");
        assert_rgba(dark, 32, 16, 0, 204, 0, 255);
        assert_rgba(dark, 12, 16, 0, 32, 0, 255);
        assert_rgba(dark, 52, 16, 0, 64, 0, 255);
        const picture again = with_palette(scene, "");
        assert_memory_equal(&again, &own, sizeof own);
    }
}

TEST(a_world_gives_its_vertices_the_same_colours_and_an_instance_may_have_its_own) {
    const mote_effect effect =
        effect_of("'palette': ['blue', 'cyan'], 'emitters': [{" RAMP HARD "}]");
    const mote_world world = mote_world_create_cpu(NULL);
    const mote_instance instance =
        mote_world_play(world, effect, MOTE_PLAY(.tint = {1, 0.5f, 1, 1}));
    assert_ok(mote_world_step(world, (mote_compute_pass){0}, 0.5));
    mote_camera_matrices camera;
    assert_ok(mote_orbit_camera_get_matrices(NULL, WIDTH, HEIGHT, &camera));
    for (int round = 0; round < 2; round++) {
        mote_vertices mesh;
        assert_ok(mote_world_vertices(
            world, MOTE_VERTICES(.camera = &camera, .width = WIDTH, .height = HEIGHT), &mesh));
        const mote_color color = mesh.vertices[0].color;
        assert_near(color.r, round, 0.01);
        assert_near(color.g, round ? 0 : 0.25, 0.01);
        assert_near(color.b, 1, 0.01);
        assert_ok(mote_instance_set(instance, mote_effect_find(effect, "palette"),
                                    mote_string("magenta")));
    }
    mote_world_destroy(world);
}

TEST(distinct_colours_are_never_blended_and_all_are_used) {
    const picture shown = run(scene_of(FLAT ", 'palette': ['#f00', '#0f0', '#00f'], 'emitters': "
                                            "[{'rate': 0, 'bursts': [[0, 300, 0, 0]], "
                                            "'speed': 0, 'size': 30, 'shape': 'box', 'extent': "
                                            "[300, 300, 0], 'distinct_colors': true, "
                                            "'colors': ['yellow', 'cyan'], " HARD "}]"),
                              0.1, 60);
    int pure[3] = {0};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint8_t *pixel = shown.at[i / WIDTH][i % WIDTH];
        for (int channel = 0; channel < 3; channel++) {
            pure[channel] += pixel[channel] > 253 && pixel[0] + pixel[1] + pixel[2] < 259;
        }
    }
    assert_true(pure[0] > 0 && pure[1] > 0 && pure[2] > 0);
    assert_true(pure[0] + pure[1] + pure[2] > 0.6 * WIDTH * HEIGHT);
}

TEST(images_keep_their_colours) {
    write_image("red.png", 1, "r");
    const picture shown = with_palette(
        scene_of(FLAT ", 'layers': [{'image': 'red.png', 'scale': 0.1}, {'emitters': "
                      "[" DOT(-20, "'shape': 'image', 'source': 'red.png', 'extent': "
                                   "1, " HARD) ", " DOT(20, "'look': {'image': 'red.png'}") "]}]"),
        "blue");
    for (int x = 12; x <= 52; x += 20) {
        assert_rgba(shown, x, 16, 255, 0, 0, 255);
    }
}

#define INKS "@group(0) @binding(0) var<uniform> inks: array<vec4f, 3>; // @color\\n"

TEST(passes_have_their_colours_replaced_or_else_their_picture) {
    const picture inks = with_palette(
        scene_of(
            PAINT(INKS, "inks[u32(3 * uv.x)]") ", 'params': {'inks': ['red', 'white', '#808000']}"),
        "blue, lime");
    assert_rgba(inks, 5, 5, 0, 0, 255, 255);
    assert_rgba(inks, 32, 5, 255, 255, 255, 255);
    assert_rgba(inks, 60, 5, 0, 128, 0, 255);

    const mote_scene plain = scene_of(PAINT("", "vec4f(0.4, 0, 0, 0.8)"));
    assert_rgba(with_palette(plain, "blue"), 5, 5, 0, 0, 102, 204);
    assert_rgba(with_palette(plain, ""), 5, 5, 102, 0, 0, 204);
}

TEST(a_uniform_named_palette_keeps_its_meaning) {
#define OWN PAINT("struct U { palette: vec3f } " UNIFORM("u: U"), "vec4f(u.palette, 1)")
    const mote_scene scene = scene_of("'palette': [0.2, 0.4, 0.6], " OWN);
    assert_rgba(shown_at(scene, 0), 5, 5, 51, 102, 153, 255);
    assert_rgba(with_palette(scene, "1, 0, 0.2"), 5, 5, 255, 0, 51, 255);
    assert_rgba(with_palette(scene_of("'layers': [{" OWN "}]"), "0, 1, 0.2"), 5, 5, 0, 255, 51,
                255);
}

TEST(layers_follow_the_effects_palette_and_its_track) {
    const mote_scene scene = scene_of(
        "'layers': [{" PAINT("", "vec4f(1, 0, 0, 1)") ", 'params': {'palette': ['lime']}}]");
    assert_rgba(with_palette(scene, "blue"), 5, 5, 0, 0, 255, 255);
    assert_rgba(with_palette(scene, ""), 5, 5, 0, 255, 0, 255);

    const mote_scene tracked = scene_of(FLAT ", 'emitters': [" DOT(
        0, HARD) "], 'tracks': {'palette': [[0, ['red']], [1, ['blue']]]}");
    assert_rgba(shown_at(tracked, 0.001), 32, 16, 255, 0, 0, 255);
    assert_rgba(shown_at(tracked, 1), 32, 16, 0, 0, 255, 255);
}

// Red and blue light, but for what all channels have.
static mote_vec2 tints_of(const picture *shown) {
    mote_vec2 sum = {0};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint8_t *pixel = shown->at[i / WIDTH][i % WIDTH];
        sum.x += fmaxf(pixel[0] - pixel[2], 0);
        sum.y += fmaxf(pixel[2] - pixel[0], 0);
    }
    return sum;
}

TEST(every_ready_scene_follows_its_palette_while_it_runs_and_saves_it) {
    static const char *const small[][2] = {
        {"count", "60"},          {"counter", "false"},  {"size", "0.5"},  {"simulation", "cpu"},
        {"rate", "300"},          {"crown.rate", "300"}, {"prewarm", "1"}, {"background", "black"},
        {"pool.capacity", "300"}, {"capacity", "2000"}};
    for (size_t i = 0; mote_scene_at(i); i++) {
        const mote_scene_type *type = mote_scene_at(i);
        char params[256] = "";
        for (size_t k = 0; k < MOTE_COUNT_OF(small); k++) {
            mote_param_place place;
            const bool is_pixels = k == 2 && strcmp(type->name, "sprites") == 0;
            if (!is_pixels && mote_params_find(type->params, small[k][0], &place) == MOTE_OK) {
                snprintf(params + strlen(params), sizeof params - strlen(params), "%s'%s': '%s'",
                         *params ? ", " : "", small[k][0], small[k][1]);
            }
        }
        const mote_scene scene =
            scene_of("'scene': '%s', 'palette': ['red'], 'params': {%s}", type->name, params);
        const picture red = shown_at(scene, 0.1);
        assert_ok(mote_scene_set(scene, "palette", mote_string("blue")));
        const picture blue = shown_at(scene, 0.2);
        const mote_vec2 before = tints_of(&red), after = tints_of(&blue);
        assert_true(before.x > 100 + 3 * after.x && after.y > before.y + 100);

        const mote_tree saved = mote_scene_to_tree(scene);
        const mote_scene loaded = mote_scene_create_from_tree(test_gpu(), saved, NULL, NULL);
        const mote_scene_context *context = mote_scene_get_context(loaded);
        char text[64];
        assert_ok(mote_params_format(context->type->params, context->values, "palette", text,
                                     sizeof text));
        assert_string_equal(text, "#0000ff");
        mote_scene_destroy(loaded);
        mote_tree_destroy(saved);
    }
}

TEST(a_wrong_palette_is_refused_with_its_place) {
    assert_refused("palette[1]", "'palette': ['red', 'bleu'], 'emitters': [{}]");
    assert_fails(
        mote_check(effect_of("'palette': ['red', 'red', 'red', 'red', 'red', 'red', 'red', 'red', "
                             "'red'], 'emitters': [{}]")
                       .id),
        MOTE_ERROR_LIMIT, "at most 8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            live_particles_take_the_palette_by_hue_and_keep_their_brightness_and_alpha),
        cmocka_unit_test(
            a_world_gives_its_vertices_the_same_colours_and_an_instance_may_have_its_own),
        cmocka_unit_test(distinct_colours_are_never_blended_and_all_are_used),
        cmocka_unit_test(images_keep_their_colours),
        cmocka_unit_test(passes_have_their_colours_replaced_or_else_their_picture),
        cmocka_unit_test(a_uniform_named_palette_keeps_its_meaning),
        cmocka_unit_test(layers_follow_the_effects_palette_and_its_track),
        cmocka_unit_test(every_ready_scene_follows_its_palette_while_it_runs_and_saves_it),
        cmocka_unit_test(a_wrong_palette_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
