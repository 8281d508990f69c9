// Drawing effects, and saving them.
#include "support/gpu.h"
#include "support/shell.h"

#include <mote/io.h>

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 96,
    HEIGHT = 54,
    BYTES = WIDTH * HEIGHT * 4
};

// A few frames in. It destroys the scene.
static uint8_t *picture_of(mote_scene scene) {
    const mote_target target = test_target(WIDTH, HEIGHT);
    assert_ok(mote_scene_advance(scene, target, 0));
    assert_ok(mote_scene_render(scene, target, 0.11));
    uint8_t *pixels = test_read_target(target);
    mote_target_destroy(target);
    mote_scene_destroy(scene);
    return pixels;
}

static int contrast_of(const uint8_t *pixels) {
    int darkest = 765, lightest = 0;
    for (const uint8_t *at = pixels; at < pixels + BYTES; at += 4) {
        const int sum = at[0] + at[1] + at[2];
        darkest = sum < darkest ? sum : darkest;
        lightest = sum > lightest ? sum : lightest;
    }
    return lightest - darkest;
}

// Saved far from where it came, with a new seed and a changed value.
static void check_round_trip(mote_scene scene) {
    assert_ok(mote_scene_reseed(scene, 77));
    assert_ok(mote_scene_set(scene, "post_exposure", MOTE_FLOATS(1.0f / 0.7f)));
    assert_ok(mote_scene_save(scene, scratch_path("saved.json")));
    uint8_t *before = picture_of(scene);
    uint8_t *after = picture_of(
        mote_scene_load(test_gpu(), scratch_path("saved.json"), MOTE_SCENE(.offline = true)));
    assert_true(contrast_of(before) > 60);
    assert_memory_equal(before, after, BYTES);
    free(before);
    free(after);
}

// A software driver takes long to warm up a large emitter.
static void shorten_prewarms(mote_scene scene, const mote_param_table *table) {
    for (mote_param_place place = {0}; table && mote_params_next(table, &place);) {
        char seconds[32];
        if (strcmp(place.param->name, "prewarm") == 0) {
            assert_ok(mote_scene_get(scene, place.name, seconds, sizeof seconds));
            assert_ok(mote_scene_set(scene, place.name, MOTE_FLOATS(strtof(seconds, NULL) / 4)));
        }
    }
}

TEST(each_example_draws_the_same_after_saving_and_loading) {
    glob_t found;
    assert_int_equal(glob(SOURCE_DIR "/examples/effects/*.json", 0, NULL, &found), 0);
    assert_true(found.gl_pathc >= 8);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        print_message("%s\n", found.gl_pathv[i]);
        const mote_effect effect = mote_effect_load(found.gl_pathv[i], NULL);
        const mote_scene scene =
            mote_scene_load(test_gpu(), found.gl_pathv[i], MOTE_SCENE(.offline = true));
        shorten_prewarms(scene, mote_effect_scene_type(effect)->params);
        mote_effect_destroy(effect);
        check_round_trip(scene);
    }
    globfree(&found);
}

TEST(a_ready_scene_draws_the_same_after_saving_and_loading) {
    const mote_setting settings[] = {{"stars.color_ramp", "0 1 0.3 0.1 1, 1 0.1 0.2 1 0.7"},
                                     {"colors", "0.1,0.2,0.3,1, 1,0.7,0.3,1"},
                                     {"yaw", "0.3"}};
    check_round_trip(
        mote_scene_create(test_gpu(), mote_scene_fireworks(),
                          MOTE_SCENE(.offline = true, .settings = settings, .setting_count = 3)));
    assert_runs("grep -q '\"camera.yaw\": 0.3,' saved.json && ! grep -q gravity saved.json");

    const mote_post_wrapper wrapper = mote_post_wrapper_create(mote_scene_backdrop(), NULL);
    check_round_trip(mote_scene_create(test_gpu(), mote_post_wrapper_scene_type(wrapper),
                                       MOTE_SCENE(.offline = true)));
    mote_post_wrapper_destroy(wrapper);
}

TEST(a_scene_of_your_own_cannot_be_saved) {
    mote_scene_type own = *mote_scene_galaxy();
    own.help = "Another scene of that name";
    const mote_scene scene = mote_scene_create(test_gpu(), &own, NULL);
    assert_fails(mote_scene_save(scene, scratch_path("own.json")), MOTE_ERROR_UNSUPPORTED,
                 "cannot be saved");
    mote_scene_destroy(scene);
}

TEST(the_emitter_scenes_look_alike_on_the_cpu_and_the_gpu) {
    static const char *const names[] = {"fireworks", "vortex", "smoke"};
    for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
        uint8_t *pictures[2];
        for (int cpu = 0; cpu < 2; cpu++) {
            const mote_setting settings[] = {{"simulation", cpu ? "cpu" : "gpu"}, {"prewarm", "2"}};
            pictures[cpu] = picture_of(mote_scene_create(
                test_gpu(), mote_scene_find(names[i]),
                MOTE_SCENE(.offline = true, .settings = settings, .setting_count = 2)));
        }
        double difference = 0;
        for (size_t k = 0; k < BYTES; k++) {
            difference += abs(pictures[0][k] - pictures[1][k]);
        }
        assert_true(contrast_of(pictures[0]) > 100);
        assert_near(difference / BYTES, 0, 0.25);
        free(pictures[0]);
        free(pictures[1]);
    }
}

// With a flat camera a unit is a pixel, so each dot is where its numbers put it.
TEST(children_fields_and_colliders_reach_the_right_emitters) {
    scratch_write("push.wgsl",
                  "fn push(p: vec3f, v: vec3f, t: f32) -> vec3f { return vec3f(20, 0, 0) - v; }");
    const char *path = scratch_write(
        "dots.json",
        "{\"mote\": 1, \"camera\": {\"projection\": \"flat\"}, \"emitters\": ["
        "{\"rate\": 0, \"bursts\": [[0, 1, 0, 0]], \"speed\": 0, \"life\": 0.1, \"children\": ["
        "  {\"position\": [-20, 0, 0], \"speed\": 0, \"life\": 0.1, \"children\": ["
        "    {\"position\": [0, 20, 0], \"speed\": 0, \"size\": 8, \"colors\": \"red\","
        "     \"look\": {\"softness\": 0}}]},"
        "  {\"name\": \"green\", \"speed\": 0, \"size\": 8, \"colors\": \"lime\","
        "   \"look\": {\"softness\": 0},"
        "   \"fields\": [{\"type\": \"custom\", \"name\": \"push\", \"strength\": 60,"
        "                 \"wgsl\": \"push.wgsl\"}]}]},"
        "{\"rate\": 0, \"bursts\": [[0, 1, 0, 0]], \"gravity\": [0, -900, 0], \"size\": 8,"
        " \"colors\": \"blue\", \"look\": {\"softness\": 0},"
        " \"colliders\": [{\"center\": [0, -99, 0]}, {\"center\": [0, -20, 0], \"bounce\": 0}]}]}");
    const mote_scene scene = mote_scene_load(test_gpu(), path, MOTE_SCENE(.offline = true));
    const mote_target target = test_target(64, 64);
    assert_ok(mote_scene_compile(scene, target));
    assert_ok(mote_scene_render(scene, target, 0));
    assert_ok(mote_scene_render(scene, target, 1.1));
    assert_pixel(target, 12, 12, 255, 0, 0, 255);
    assert_pixel(target, 51, 32, 0, 255, 0, 255);
    assert_pixel(target, 32, 52, 0, 0, 255, 255);
    assert_pixel(target, 32, 32, 0, 0, 0, 255);

    // A live change leaves the particles where they are, and a refused one changes nothing.
    assert_ok(mote_scene_set(scene, "green.look_brightness", MOTE_FLOATS(0.4f)));
    assert_fails(mote_scene_set(scene, "green.size", MOTE_FLOATS(2, 1)), MOTE_ERROR_ARGUMENT,
                 "size");
    assert_fails(mote_scene_render(scene, target, 1.1), MOTE_ERROR_ARGUMENT, "size");
    assert_ok(mote_scene_render(scene, target, 1.1));
    assert_pixel(target, 51, 32, 0, 102, 0, 255);
    mote_scene_destroy(scene);

    const mote_setting cpu = {"simulation", "cpu"};
    const mote_scene on_cpu = mote_scene_load(
        test_gpu(), path, MOTE_SCENE(.offline = true, .settings = &cpu, .setting_count = 1));
    assert_ok(mote_scene_render(on_cpu, target, 0));
    assert_ok(mote_scene_render(on_cpu, target, 1.1));
    assert_pixel(target, 51, 32, 0, 255, 0, 255);
    mote_scene_destroy(on_cpu);
}

TEST(the_command_takes_effects_however_they_are_saved_and_named) {
    assert_runs("mkdir -p 'é \"x\"'");
    scratch_write("é \"x\"/100% tint.wgsl",
                  "\xef\xbb\xbf@group(0) @binding(0) var<uniform> tint: vec4f;\r\n"
                  "@fragment fn f() -> @location(0) vec4f { return tint; }\r\n");
    scratch_write("é \"x\"/-it's %d.JSON",
                  "\xef\xbb\xbf{\"mote\": 1,\r\n\"passes\": [{\"wgsl\": \"100% tint.wgsl\"}],\r\n"
                  "\"params\": {\"tint\": \"#336699\"}}\r\n");
    assert_runs("mote render é*/*.JSON --size 4x4 -o a.png && cd é* &&"
                "mote render --size 4x4 -o ../b.png -- *.JSON &&"
                "mote render 100* --set tint=#336699 --size 4x4 -o ../c.png && cd .. &&"
                "cmp a.png b.png && cmp a.png c.png");
    assert_runs("mote params é*/*.JSON | grep -q '^tint  *0.2,0.4,0.6,1 '");

    scratch_write("seeded.json", "{\"mote\": 1, \"seed\": 5, \"scene\": \"flow\","
                                 " \"params\": {\"count\": 50}}");
    assert_runs(
        "mote render seeded.json --size 32x32 -o a.png &&"
        "mote render flow --seed 5 --set count=50 --size 32x32 -o b.png && cmp a.png b.png &&"
        "mote render seeded.json --seed 0 --size 32x32 -o c.png && ! cmp -s a.png c.png");
    assert_exits("mote render missing.json -o a.png", 1, "missing.json");
    assert_exits("mote render seeded.json --set cont=1 -o a.png", 2, "Did you mean 'count'?");
    assert_exits("iconv -t UTF-16 seeded.json > wide.json; mote params wide.json", 1, "UTF-8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_example_draws_the_same_after_saving_and_loading),
        cmocka_unit_test(a_ready_scene_draws_the_same_after_saving_and_loading),
        cmocka_unit_test(a_scene_of_your_own_cannot_be_saved),
        cmocka_unit_test(the_emitter_scenes_look_alike_on_the_cpu_and_the_gpu),
        cmocka_unit_test(children_fields_and_colliders_reach_the_right_emitters),
        cmocka_unit_test(the_command_takes_effects_however_they_are_saved_and_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
