// The scene is the module, driven by a scene's clock and pointer.
#include "rig.h"
#include "support/gpu.h"

#include <mote/recording.h>
#include <mote/scenes.h>

#include <stdlib.h>

TEST(the_scene_draws_what_the_module_draws) {
    rig r = rig_open(test_gpu(), 160, 90, true, "mode=contours;theme=light");
    rig_frame(&r, 0);
    rig_frame(&r, 30);

    const mote_setting light = {"theme", "light"};
    const mote_scene scene = mote_scene_create(
        test_gpu(), mote_scene_find("backdrop"),
        MOTE_SCENE(.seed = 3, .offline = true, .settings = &light, .setting_count = 1));
    const mote_target target = test_target(160, 90);
    assert_ok(mote_scene_set(scene, "mode", mote_string("contours")));
    assert_ok(mote_scene_advance(scene, target, 0));
    assert_ok(mote_scene_render(scene, target, 0.5));

    uint8_t *expected = test_read_target(r.target), *got = test_read_target(target);
    assert_memory_equal(got, expected, (size_t)160 * 90 * 4);
    free(expected);
    free(got);
    mote_scene_destroy(scene);
    rig_close(&r);
}

TEST(a_click_between_two_frames_reaches_the_simulation) {
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_target target = mote_target_create(gpu, MOTE_TARGET(.width = 160, .height = 90));
    const mote_setting external = {"simulation", "external"};
    const mote_scene scene = mote_scene_create(
        gpu, mote_scene_backdrop(), MOTE_SCENE(.settings = &external, .setting_count = 1));
    assert_ok(mote_scene_render(scene, target, 0));
    assert_ok(mote_scene_set_pointer(scene, (mote_pointer){40, 30, true, true}));
    assert_ok(mote_scene_set_pointer(scene, (mote_pointer){40, 30, true, false}));
    assert_ok(mote_scene_render(scene, target, 0.1));

    mote_backdrop_input input = {sizeof input};
    assert_ok(mote_backdrop_take_input(mote_backdrop_of_scene(scene), &input));
    assert_int_equal(input.clicks, 1);
    assert_near(input.click.x, 40, 0);

    const mote_scene flow = mote_scene_create(gpu, mote_scene_flow(), NULL);
    assert_fails(mote_check(mote_backdrop_of_scene(flow).id), MOTE_ERROR_ARGUMENT, "'flow'");
    mote_renderer_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scene_draws_what_the_module_draws),
        cmocka_unit_test(a_click_between_two_frames_reaches_the_simulation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
