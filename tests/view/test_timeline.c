// The time slider, and effects with layers and tracks.
#include "view/rig.h"

// The sky's red is the time over the duration, and a spray lies over its middle.
#define SHOT(top, opacity)                                                                         \
    "{\"mote\": 1, " top ", \"simulation\": \"cpu\",\n"                                            \
    " \"camera\": {\"position\": [0, 0, 9], \"target\": [0, 0, 0]},\n"                             \
    " \"layers\": [{\"name\": \"sky\", \"passes\": [{\"wgsl\": \"sky.wgsl\"}]},\n"                 \
    "  {\"name\": \"spray\", \"opacity\": " opacity ",\n"                                          \
    "   \"emitters\": [{\"name\": \"jet\", \"rate\": 30, \"life\": 1, \"spread\": 1}]}],\n"        \
    " \"tracks\": {\"sky.u.level\": [[0, 0], [4, 1, \"ease-in\"], [4, 0]],\n"                      \
    "  \"camera.position\": [[0, [0, 0, 9]], [2, [0, 0, 5]], [4, [0, 0, 9]]]}}\n"
#define FOUR_SECONDS "\"duration\": 4"

// On the slider.
#define START "376 375"
#define MIDDLE "445 375"
#define PAST_THE_END "639 375"

static void open_shot(const char *text) {
    assert_runs("rm -f shot-*");
    write_shader("sky.wgsl", "u.level, 0.2, 0.0");
    scratch_write("shot.json", text);
    open_viewer("shot.json");
}

static double now(void) {
    return app_show_time(&viewer.show);
}

static void check_sky(void) {
    look();
    assert_file_pixel("screen.png", 630, 10, 1, (int)(255 * now() / 4 + 0.5), 51, 0, 255);
}

TEST(the_slider_scrubs_both_ways_to_the_frames_of_a_render) {
    open_shot(SHOT(FOUR_SECONDS, "1"));
    act("mousemove " MIDDLE " mousedown 1");
    const double middle = now();
    assert_near(middle, 2, 0.05);
    check_sky();
    assert_near(now(), middle, 0); // it waits while it is held
    act("key space mousemove " PAST_THE_END);
    act("mouseup 1 key Right Right");
    assert_near(now(), 4, 1e-6);
    act("key Left");
    check_sky();
    drag("1", MIDDLE, "0 0");
    assert_near(now(), 0, 0);
    act("mousemove " MIDDLE " click 1");
    act("key Left Left Left Right");
    assert_near(now(), middle - 2.0 / 60, 1e-6);
    act("key p Home Left");
    assert_near(now(), 0, 0);
    assert_string_equal(viewer.show.fault, "");
    close_viewer();
    char line[256];
    snprintf(
        line, sizeof line,
        "mote render shot.json --size 640x400 --time %.9f -o run.png && cmp run.png shot-1.png",
        middle - 2.0 / 60);
    assert_runs(line);
}

TEST(a_shot_plays_again_from_its_end_and_so_does_a_loop) {
    static const char *const shots[] = {SHOT(FOUR_SECONDS, "1"),
                                        SHOT(FOUR_SECONDS ", \"loop\": true", "1")};
    for (size_t i = 0; i < MOTE_COUNT_OF(shots); i++) {
        open_shot(shots[i]);
        act("key space");
        drag("1", MIDDLE, PAST_THE_END);
        assert_near(now(), 4 - (double)i / 60, 1e-6);
        act("key space");
        RUN_UNTIL(now() > 0.1 && now() < 3);
        viewer.show.paused = true;
        check_sky();
        close_viewer();
    }
}

TEST(an_edit_of_the_file_keeps_the_time) {
    open_shot(SHOT(FOUR_SECONDS, "1"));
    act("key space mousemove " MIDDLE " click 1");
    const double before = now();
    scratch_write("shot.json", SHOT(FOUR_SECONDS, "0.5"));
    RUN_UNTIL(number_of("spray.opacity") == 0.5);
    check_sky();
    assert_near(now(), before, 1e-6);
    close_viewer();
}

TEST(with_no_duration_it_spans_what_has_played_and_a_slow_scene_seeks_on_release) {
    open_viewer("backdrop --set count=20");
    RUN_UNTIL(now() > 0.2);
    act("key space");
    const double played = now();
    act("mousemove " START " mousedown 1 mousemove 0 375");
    assert_near(now(), played, 0);
    act("mouseup 1");
    assert_near(now(), 0, 0);
    drag("1", MIDDLE, PAST_THE_END);
    assert_near(now(), played, 1.0 / 60);
    close_viewer();
}

TEST(tracked_values_cannot_be_edited_and_saving_keeps_the_layers_and_tracks) {
    open_shot(SHOT(FOUR_SECONDS, "1"));
    act("key space Home");
    type_value("spray.opacity", "0.25");
    drag("1", "500 200", "400 240");
    act("click 4 key ctrl+f");
    act("type --delay 0 sky.u.level");
    act("key Return");
    drag("1", "200 224", "260 224");
    act("mousemove 30 224 click 3");
    check_sky();
    assert_int_equal(viewer.show.edits.count, 1);
    act("key ctrl+s");
    close_viewer();
    assert_runs("cat shot-1.json");
    assert_string_equal(shell_out, SHOT(FOUR_SECONDS, "0.25"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_slider_scrubs_both_ways_to_the_frames_of_a_render),
        cmocka_unit_test(a_shot_plays_again_from_its_end_and_so_does_a_loop),
        cmocka_unit_test(an_edit_of_the_file_keeps_the_time),
        cmocka_unit_test(
            with_no_duration_it_spans_what_has_played_and_a_slow_scene_seeks_on_release),
        cmocka_unit_test(tracked_values_cannot_be_edited_and_saving_keeps_the_layers_and_tracks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
