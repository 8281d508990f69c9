// Saving, and closing with edits that are not saved.
#include "view/rig.h"

#include <SDL3/SDL.h>

#define EFFECT(rate, ramp)                                                                         \
    "{\"$schema\": \"s.json\", \"mote\": 1, \"emitters\": [{\"rate\": " rate ", \"scale\": 1,"     \
    " \"colors\": [\"tomato\"], \"size_ramp\": " ramp "}]}"
#define RAMP "[[0, 1], [1, 2]]"

static void open_effect(const char *arguments) {
    assert_runs("rm -f fx-*");
    scratch_write("fx.json", EFFECT("10", RAMP));
    open_viewer(arguments);
}

static void check_saved(const char *expected) {
    assert_runs("cat fx-1.json && rm fx-1.json");
    assert_string_equal(shell_out, expected);
}

static void request_closing(void) {
    SDL_Event event = {.window = {SDL_EVENT_WINDOW_CLOSE_REQUESTED,
                                  .windowID = SDL_GetWindowID(mote_window_sdl(viewer.window))}};
    assert_true(SDL_PushEvent(&event));
    run_frames(2);
}

// No frame runs while xdotool does, so each of these falls within one.
TEST(ctrl_s_saves_within_a_slow_frame_and_from_any_field) {
    static const char *const taps[][2] = {{"sleep 0", "key --delay 0 ctrl+s"},
                                          {"keydown ctrl", "keydown s keyup ctrl keyup s"},
                                          {"sleep 0", "key space Right ctrl+s h h"},
                                          {"key ctrl+f", "key ctrl+s"}};
    open_effect("fx.json");
    for (size_t i = 0; i < MOTE_COUNT_OF(taps); i++) {
        act(taps[i][0]);
        act(taps[i][1]);
        check_saved(EFFECT("10", RAMP));
    }
    act("keydown ctrl"); // and so for the other shortcuts
    act("keydown f keyup ctrl keyup f");
    act("type 1.rate");
    act("key Tab");
    act("key 2 5 ctrl+s");
    check_saved(EFFECT("25", RAMP));
    act("key Escape");
    assert_true(viewer.closed);
    close_viewer();
}

TEST(closing_with_unsaved_edits_asks) {
    open_effect("fx.json");
    type_value("1.rate", "20");
    act("key Escape");
    assert_false(viewer.closed);
    look();
    assert_file_pixel("screen.png", 470, 180, 1, 33, 36, 43, 255);
    act("key Escape");
    act("key d Return h");
    assert_false(viewer.closed);
    request_closing();
    assert_false(viewer.closed);
    act("key Return");
    assert_true(viewer.closed);
    check_saved(EFFECT("20", RAMP));

    open_effect("fx.json");
    type_value("1.rate", "20");
    act("key Escape d");
    assert_true(viewer.closed);
    assert_runs("test ! -e fx-1.json");
    close_viewer();
}

TEST(it_stays_open_if_saving_fails) {
    open_effect("fx.json");
    assert_runs("mkdir fx-1.json");
    act("key r Escape Return");
    assert_false(viewer.closed);
    assert_runs("rmdir fx-1.json");
    act("key ctrl+s Escape");
    assert_true(viewer.closed);
    assert_runs("grep -q '\"seed\": 1' fx-1.json");
    close_viewer();
}

TEST(it_does_not_ask_when_nothing_would_be_lost_or_after_a_signal) {
    open_effect("fx.json --set scale=2 --seed 4");
    type_value("1.rate", "20");
    type_value("1.rate", "10");
    request_closing();
    assert_true(viewer.closed);
    close_viewer();
    assert_runs("mote view fx.json --size 300x200 &"
                "xdotool search --sync --onlyvisible --name ' - Mote' windowfocus --sync key r p;"
                "until test -e fx-1.png || ! kill -0 $!; do sleep 0.05; done; kill $!; wait $!");
}

TEST(a_stop_typed_or_dragged_out_of_order_is_sorted) {
    open_effect("fx.json --set size_ramp=0.2,1,0.4,2");
    type_value("size_ramp", "0.6");
    assert_string_equal(value_of("size_ramp"), "0.4,2,0.6,1");
    look();
    act("mousemove 175 222 mousedown 1 mousemove 185 222");
    for (int i = 0; i < 3; i++) {
        act("mousemove_relative 60 0");
    }
    act("mouseup 1");
    double stops[4];
    size_t count = 0;
    assert_ok(mote_parse_numbers(value_of("size_ramp"), stops, 4, &count));
    assert_near(stops[0], 0.6, 1e-6);
    assert_near(stops[2], 0.9, 0.1);
    assert_near(stops[3], 2, 0);
    close_viewer();
}

TEST(dropped_births_are_counted_on_the_screen) {
    scratch_write("full.json", "{\"mote\": 1, \"emitters\": [{\"name\": \"jet\", \"rate\": 0,"
                               " \"capacity\": 10, \"life\": 100, \"bursts\": [[0, 25, 0, 0]]}]}");
    open_viewer("full.json");
    RUN_UNTIL(viewer.show.dropped.births == 15);
    look();
    assert_file_pixel("screen.png", 625, 335, 2, 22, 24, 29, 255);
    type_value("capacity", "25");
    RUN_UNTIL(viewer.show.dropped.births == 0);
    look();
    assert_file_pixel("screen.png", 625, 335, 0, 0, 0, 0, 255);
    close_viewer();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ctrl_s_saves_within_a_slow_frame_and_from_any_field),
        cmocka_unit_test(closing_with_unsaved_edits_asks),
        cmocka_unit_test(it_stays_open_if_saving_fails),
        cmocka_unit_test(it_does_not_ask_when_nothing_would_be_lost_or_after_a_signal),
        cmocka_unit_test(a_stop_typed_or_dragged_out_of_order_is_sorted),
        cmocka_unit_test(dropped_births_are_counted_on_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
