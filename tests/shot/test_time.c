// Loops and motion blur.
#include "shot/rig.h"

#define TIMED(color) PAINT(UNIFORM("time: f32"), "vec4f(vec3f(" color "), 1)")

TEST(a_loop_comes_back_to_its_first_frame_with_no_jump) {
    const mote_scene scene =
        scene_of("'duration': 0.71, 'loop': true, 'post': {'grain': 0.05}, 'layers': [{" TIMED(
            "0.1 + 0.05 * sin(time * 8.849557)") "}, "
                                                 "{'emitters': [{'rate': 33, 'life': 1.7, "
                                                 "'spread': 3, 'size': 0.9, 'color_ramp': [[0, "
                                                 "'#fff0'], [0.5, '#fff'], [1, '#fff0']], "
                                                 "'fields': [{'type': 'turbulence', 'strength': 3, "
                                                 "'scroll': [0, 1, 0]}]}]}], "
                                                 "'tracks': {'emitter1.position': [[0, -1, "
                                                 "'smooth'], [0.3, 1, 'smooth'], [0.71, -1]], "
                                                 "'camera.yaw': [[0, 0], [0.71, '1turn']]}");
    assert_ok(mote_scene_check_loop_wait(scene));
    const picture first = run(scene, 0, 60), second = run(scene, 1 / 60.0, 60);
    const picture last = run(scene, 0.71 - 1 / 60.0, 60), again = run(scene, 0.71, 60);
    const picture later = run(scene, 3 * 0.71, 25);
    shown_at(scene, 0.2);
    const picture sought = shown_at(scene, 3 * 0.71);
    assert_true(light_of(&first, NULL) > 0.1 * WIDTH * HEIGHT + 20);
    // Added light is summed in another order in each lap, which can change its rounding.
    assert_near(difference(&first, &again), 0, 0.003);
    assert_near(difference(&first, &later), 0, 0.003);
    assert_near(difference(&later, &sought), 0, 0);
    assert_near(difference(&last, &first) / difference(&first, &second), 1, 0.3);
    assert_true(mote_scene_timeline(scene).loops && mote_scene_timeline(scene).duration == 0.71);
}

TEST(what_cannot_loop_says_why) {
#define LOOP "'duration': 2, 'loop': true, "
    assert_refused("A loop needs a \"duration\"", "'loop': true, 'emitters': []");
    assert_refused("duration: This is -1", "'duration': -1, 'emitters': []");
    assert_refused("cannot loop: flow never comes back", LOOP "'scene': 'flow'");
    assert_refused("in the layer 'layer1', smoke never", LOOP "'layers': [{'scene': 'smoke'}]");
    assert_refused("a pass that feeds back or computes",
                   LOOP "'passes': [{'items': 1, 'wgsl': {'code': '@compute @workgroup_size(1) fn "
                        "c() {} @fragment fn f() -> @location(0) vec4f { return vec4f(); }'}}]");
    assert_refused("3.1416 for each whole turn",
                   LOOP "'emitters': [], 'camera': {'turn_speed': 1}");
    assert_refused("tracks.rate: This cannot loop: at 2 s",
                   LOOP "'emitters': [{}], 'tracks': {'rate': [[0, 1], [2, 5]]}");
    assert_fails(mote_check(effect_of(LOOP "'emitters': [{'life': 1e6}]").id), MOTE_ERROR_LIMIT,
                 "Emitter 'emitter1'");
    assert_ok(mote_check(effect_of(LOOP "'emitters': [{}], 'camera': {'turn_speed': 3.14}, "
                                        "'tracks': {'rate': [[0, 1], [2, 5], [2, 1]]}")
                             .id));

    assert_fails(mote_scene_check_loop_wait(
                     scene_of(LOOP "'layers': [{'name': 'sky', " TIMED("time / 3") "}]")),
                 MOTE_ERROR_FORMAT, "the layer 'sky' draws another picture at 2 s");
    assert_exits("mote render shot.json -o f%d.png; ls f0.png", 2, "cannot loop");
    assert_ok(mote_scene_check_loop_wait(
        scene_of(LOOP TIMED("fract(sin(dot(uv, vec2f(129.8, 782.3)) + time) * 43758.5)"))));
}

static double decoded(uint8_t byte) {
    return byte <= 10 ? byte / 255.0 / 12.92 : pow((byte / 255.0 + 0.055) / 1.055, 2.4);
}

// Along the middle row: its light, and how widely that is spread about the middle.
static double spread_of(const picture *shown, double *light, double *center) {
    double squares = *light = *center = 0;
    for (int x = 0; x < WIDTH; x++) {
        const double own = decoded(shown->at[HEIGHT / 2][x][0]);
        *light += own;
        *center += own * (x + 0.5);
        squares += own * (x + 0.5) * (x + 0.5);
    }
    *center /= *light;
    return squares / *light - *center * *center;
}

// Each crosses the middle at 0.11 s, at 1,200 pixels a second.
TEST(the_shutter_spreads_what_moves_along_its_way_and_keeps_its_light) {
    static const char *const movers[] = {
        FLAT ", 'emitters': [{'rate': 0, 'bursts': [[0, 1, 0, 0]], 'size': 6, 'position': [-132, "
             "0, 0], 'direction': [1, 0, 0], 'spread': 0, 'speed': 1200}]",
        FLAT ", 'emitters': [{" ONE
             "'size': 6}], 'tracks': {'look_at': [[0, [132, 0, 0]], [0.22, [-132, 0, 0]]]}",
        FLAT ", 'emitters': [{" ONE "'size': 6, 'space': 'local'}], 'tracks': {'position': [[0, "
             "[-132, 0, 0]], [0.22, [132, 0, 0]]]}",
        "'layers': [{'text': 'I', 'size': 0.9}], 'tracks': {'position': [[0, [-1.5625, 0.5]], "
        "[0.22, [2.5625, 0.5]]]}",
        TIMED("step(abs(uv.x * 64 - 32 - (time - 0.11) * 1200), 2)")};
    for (size_t i = 0; i < MOTE_COUNT_OF(movers); i++) {
        const mote_scene scene = scene_of("'shutter': 0, %s", movers[i]);
        double light[2], center[2];
        const picture sharp = run(scene, 0.11, 50);
        assert_ok(mote_scene_set(scene, "shutter", MOTE_FLOATS(0.02f)));
        const picture blurred = run(scene, 0.11, 50);
        const double before = spread_of(&sharp, &light[0], &center[0]);
        // The variance of an even spread over 24 pixels.
        assert_near(spread_of(&blurred, &light[1], &center[1]) - before, 24 * 24 / 12.0, 2.5);
        assert_near(center[1], center[0], 0.3);
        assert_near(light[1] / light[0], 1, 0.06);
    }
}

TEST(the_shutter_does_not_cross_a_cut) {
    const mote_scene scene =
        scene_of(FLAT ", 'shutter': 0.04, 'layers': [{'solid': 'red'}, {'emitters': [{" ONE
                      "'size': 9, 'colors': 'blue', 'look': {'softness': 0}}]}], "
                      "'tracks': {'solid': [[0, 'red', 'step-end'], [0.5, 'lime']], "
                      "'look_opacity': [[0.5, 0], [0.5, 1]]}");
    assert_rgba(shown_at(scene, 0.49), 32, 16, 255, 0, 0, 255);
    assert_rgba(shown_at(scene, 0.5), 32, 16, 0, 255, 255, 255);
}

TEST(the_shutter_leaves_what_is_still_alone) {
    const mote_scene scene =
        scene_of("'background': 'transparent', 'shutter': 0.03, 'layers': [{" PAINT(
            "", "vec4f(0.1, 0.3, 0.5, 0.6)") "}]");
    assert_rgba(run(scene, 0, 60), 9, 9, 26, 77, 128, 153);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_comes_back_to_its_first_frame_with_no_jump),
        cmocka_unit_test(what_cannot_loop_says_why),
        cmocka_unit_test(the_shutter_spreads_what_moves_along_its_way_and_keeps_its_light),
        cmocka_unit_test(the_shutter_does_not_cross_a_cut),
        cmocka_unit_test(the_shutter_leaves_what_is_still_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
