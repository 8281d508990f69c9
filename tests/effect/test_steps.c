// What a scene carries along advances by steps, whatever the frames do.
#include "support/gpu.h"
#include "support/scratch.h"

#include <mote/io.h>

#include <stdio.h>
#include <stdlib.h>

#define PAINT "@fragment fn f(@builtin(position) p: vec4f) -> @location(0) vec4f "
#define SUM "@group(0) @binding(0) var sum: texture_2d<f32>;"
#define LOAD(name) "textureLoad(" #name ", vec2u(p.xy), 0)"
#define PASS(name, code) "{\"name\": \"" #name "\", \"wgsl\": {\"code\": \"" code "\"}}"

// Red counts the draws; green is the last one's time, and blue the shown frame's number.
#define COUNTER                                                                                    \
    PASS(sum, SUM "@group(0) @binding(1) var<uniform> time: f32;" PAINT                            \
                  "{ return vec4f(" LOAD(sum) ".r + 1, time, 0, 0); }")                            \
    "," PASS(show, SUM "@group(0) @binding(1) var<uniform> frame: f32;" PAINT                      \
                       "{ let s = " LOAD(sum) "; return vec4f(s.r / 255, s.g, frame / 255, 1); }")

static mote_scene scene_of(const char *passes) {
    char text[2048];
    snprintf(text, sizeof text, "{\"mote\": 1, \"passes\": [%s]}", passes);
    return mote_scene_load(test_gpu(), scratch_write("steps.json", text),
                           MOTE_SCENE(.offline = true));
}

static void play(mote_scene scene, mote_target target, double fps, double seconds) {
    for (int frame = 0; frame / fps < seconds; frame++) {
        assert_ok((frame % 2 ? mote_scene_render : mote_scene_advance)(scene, target, frame / fps));
    }
    assert_ok(mote_scene_render(scene, target, seconds));
}

static void check_at_each_rate(const char *passes, int red, int green, int blue) {
    static const double rates[] = {1, 24, 60, 144};
    for (size_t i = 0; i < MOTE_COUNT_OF(rates); i++) {
        const mote_scene scene = scene_of(passes);
        const mote_target target = test_target(1, 1);
        assert_ok(mote_scene_compile(scene, target));
        play(scene, target, rates[i], 0.8);
        assert_pixel(target, 0, 0, red, green, blue, 255);
        mote_target_destroy(target);
        mote_scene_destroy(scene);
    }
}

TEST(a_picture_that_reads_itself_is_drawn_once_in_each_step) {
    check_at_each_rate(COUNTER, 49, 204, 48);
}

TEST(so_are_two_that_read_each_other) {
    check_at_each_rate(
        PASS(echo, SUM PAINT "{ return " LOAD(sum) " + 1; }") "," PASS(
            sum, "@group(0) @binding(0) var echo: texture_2d<f32>;" PAINT "{ return " LOAD(
                     echo) " + 2; }") "," PASS(show, SUM PAINT
                                               "{ return vec4f(" LOAD(sum) ".rgb / 255, 1); }"),
        147, 147, 147);
}

TEST(and_a_draw_that_writes_storage) {
    check_at_each_rate(PASS(show, "@group(0) @binding(0) var<storage, read_write> n: f32;" PAINT
                                  "{ if p.x + p.y < 1.5 { n += 4; }"
                                  "  return vec4f(n / 255, 0, 0, 1); }"),
                       196, 0, 0);
}

TEST(feedback_holds_still_while_paused_and_is_not_empty_after_a_resize) {
    const mote_scene scene = scene_of(COUNTER);
    const mote_target target = test_target(1, 1);
    play(scene, target, 60, 0.2);
    assert_ok(mote_stepper_set_paused(mote_scene_stepper(scene), true));
    for (int i = 1; i < 9; i++) {
        assert_ok(mote_scene_render(scene, target, i));
    }
    assert_pixel(target, 0, 0, 13, 51, 12, 255);
    assert_ok(mote_target_resize(target, 2, 2));
    assert_ok(mote_scene_render(scene, target, 9));
    assert_pixel(target, 1, 1, 1, 51, 13, 255);
    mote_scene_destroy(scene);
}

static uint8_t *picture_at(mote_scene scene, double fps, double seconds) {
    const mote_target target = test_target(48, 32);
    play(scene, target, fps, seconds);
    uint8_t *pixels = test_read_target(target);
    mote_target_destroy(target);
    mote_scene_destroy(scene);
    return pixels;
}

static void check_rates_agree(const mote_scene_type *type, const mote_setting *settings,
                              size_t count) {
    const mote_scene_desc *desc = MOTE_SCENE(.offline = true, .settings = settings,
                                             .setting_count = count, .files = mote_io_files());
    uint8_t *slow = picture_at(mote_scene_create(test_gpu(), type, desc), 24, 0.41);
    uint8_t *fast = picture_at(mote_scene_create(test_gpu(), type, desc), 90, 0.41);
    int differing = 0;
    for (size_t i = 0; i < (size_t)48 * 32 * 4; i++) {
        assert_near(slow[i], fast[i], 1);
        differing += slow[i] != slow[i % 4];
    }
    assert_true(differing > 100);
    free(slow);
    free(fast);
}

TEST(marble_trails_and_backdrops_look_the_same_at_any_frame_rate) {
    const mote_effect marble = mote_effect_load(SOURCE_DIR "/examples/effects/marble.json", NULL);
    check_rates_agree(mote_effect_scene_type(marble), NULL, 0);
    mote_effect_destroy(marble);
    check_rates_agree(mote_scene_flow(), (mote_setting[]){{"count", "300"}, {"trails", "0.3"}}, 2);
    check_rates_agree(mote_scene_backdrop(), &(mote_setting){"mode", "flow"}, 1);
    check_rates_agree(mote_scene_backdrop(), &(mote_setting){"mode", "fluid"}, 1);
}

TEST(a_scene_with_no_state_jumps_to_any_frame) {
    const mote_scene scene =
        scene_of(PASS(show, "@group(0) @binding(0) var<uniform> time: f32;"
                            "@group(0) @binding(1) var<uniform> frame: u32;" PAINT
                            "{ return vec4f(time / 45000, f32(frame % 251) / 255, 0, 1); }"));
    const mote_target target = test_target(1, 1);
    assert_null(mote_scene_get_context(scene)->type->update);
    assert_ok(mote_scene_seek(scene, 36000, 2160000));
    assert_ok(mote_scene_render(scene, target, 5));
    assert_pixel(target, 0, 0, 204, 2160000 % 251, 0, 255);
    assert_ok(mote_scene_seek(scene, 9000, 7));
    assert_ok(mote_scene_render(scene, target, 5));
    assert_pixel(target, 0, 0, 51, 7, 0, 255);
    assert_fails(mote_scene_seek(scene, -1, 0), MOTE_ERROR_ARGUMENT, "-1");
    mote_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_that_reads_itself_is_drawn_once_in_each_step),
        cmocka_unit_test(so_are_two_that_read_each_other),
        cmocka_unit_test(and_a_draw_that_writes_storage),
        cmocka_unit_test(feedback_holds_still_while_paused_and_is_not_empty_after_a_resize),
        cmocka_unit_test(marble_trails_and_backdrops_look_the_same_at_any_frame_rate),
        cmocka_unit_test(a_scene_with_no_state_jumps_to_any_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
