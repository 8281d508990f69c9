// The panel, the keys and the camera, with real pointer and key events.
#include "view/rig.h"

#include <SDL3/SDL.h>
#include <math.h>

// A white dot 2 units right of the origin, 10 from the camera.
static const char DOT[] =
    "{\"mote\": 1, \"simulation\": \"cpu\", \"camera\": {%s}, \"emitters\": [{\"name\": \"dot\","
    " \"capacity\": 8, \"position\": [2, 0, 0], \"speed\": 0, \"size\": 1, \"prewarm\": 1,"
    " \"life\": 1000}]}";

static void open_dot(const char *camera) {
    char text[512];
    snprintf(text, sizeof text, DOT, camera);
    scratch_write("dot.json", text);
    open_viewer("dot.json");
}

TEST(a_uniform_is_set_by_typing_and_by_dragging_and_reset_by_a_right_click) {
    write_shader("sky.wgsl", "u.level, 0.2, 1.0");
    open_viewer("sky.wgsl --set level=1");
    look();
    assert_file_pixel("screen.png", 600, 200, 1, 255, 51, 255, 255);
    assert_file_pixel("screen.png", 14, 100, 4, 37, 27, 44, 255); // the panel, nearly opaque

    type_value("level", "0.4");
    act("key h");
    look();
    assert_file_pixel("screen.png", 14, 100, 1, 102, 51, 255, 255);

    act("key h");
    act("mousemove 200 201 mousedown 1 mousemove 250 201");
    act("mouseup 1");
    assert_near(number_of("level"), 0.4 * (1 + 50 * 0.005), 0.01);
    act("mousemove 30 201 click 3");
    assert_string_equal(value_of("level"), "0");
    close_viewer();
}

TEST(pause_step_restart_and_reseed) {
    write_shader("sky.wgsl", "fract(u.time), 0.0, 0.0");
    open_viewer("sky.wgsl --seed 7");
    RUN_UNTIL(steps()->total > 0);
    act("mousemove 58 63 click 1");
    assert_true(viewer.show.paused);
    const uint64_t total = steps()->total;
    run_frames(5);
    assert_int_equal(steps()->total, total);
    act("key Right Right Right");
    assert_int_equal(steps()->total, total + 3);

    act("key Home");
    act("key Right Right Right Right Right Right");
    look();
    assert_file_pixel("screen.png", 600, 200, 1, 255 * 6 / 60, 0, 0, 255);
    act("key r");
    assert_int_equal(mote_scene_get_context(viewer.show.scene)->seed, 8);
    act("key space");
    RUN_UNTIL(steps()->total > 2);
    assert_true(viewer.times.cpu > 0 && viewer.times.gpu > 0 && viewer.times.frame > 0);
    act("key Escape d"); // the new seed is discarded
    assert_true(viewer.closed);
    close_viewer();
}

TEST(the_saved_effect_renders_to_the_screenshot) {
    open_dot("");
    type_value("dot.radius", "1.5");
    type_value("dot.capacity", "5");
    assert_string_equal(value_of("capacity"), "5");
    type_value("dot.life", "5000"); // the least, which may not pass the greatest
    assert_string_equal(value_of("life"), "1000,1000");
    drag("1", "500 200", "540 230");
    act("key space Home");
    act("key p p ctrl+s");
    assert_string_equal(viewer.show.fault, "");
    close_viewer();
    assert_runs("grep -q '\"radius\": 1.5' dot-1.json && cmp dot-1.png dot-2.png &&"
                "mote render dot-1.json --size 640x400 -o again.png && cmp dot-1.png again.png &&"
                "mote render dot.json --size 640x400 -o old.png && ! cmp -s dot-1.png old.png");
}

TEST(the_camera_orbits_zooms_and_pans_but_not_from_the_panel) {
    open_dot("\"field_of_view\": 1");
    drag("1", "300 27", "500 100");
    assert_string_equal(value_of("yaw"), "0");

    // Panning keeps the dot under the pointer. It starts 2 * 200 / (10 * tan 0.5) from the middle.
    drag("3", "400 200", "500 260");
    look();
    assert_file_pixel("screen.png", 320 + 73 + 100, 260, 2, 255, 255, 255, 255);
    assert_file_pixel("screen.png", 320 + 73, 200, 0, 0, 0, 0, 255);

    drag("1", "500 200", "400 240");
    assert_near(number_of("yaw"), 0.5, 1e-6);
    assert_near(number_of("pitch"), 0.2, 1e-6);
    act("click 4 click 4");
    assert_near(number_of("distance"), 8.1, 1e-5);
    drag("1", "500 10", "500 399");
    assert_near(number_of("pitch"), 1.57, 1e-6);
    close_viewer();
}

TEST(a_camera_with_a_position_circles_its_target) {
    open_dot("\"position\": [2, 0, 5], \"target\": [2, 0, 0]");
    drag("1", "500 200", "400 240");
    act("click 4");
    double at[3];
    size_t count = 0;
    assert_ok(mote_parse_numbers(value_of("camera.position"), at, 3, &count));
    assert_near(at[0], 2 + 4.5 * cos(0.2) * sin(0.5), 1e-5);
    assert_near(at[1], 4.5 * sin(0.2), 1e-5);
    assert_near(at[2], 4.5 * cos(0.2) * cos(0.5), 1e-5);
    drag("3", "400 200", "550 260");
    look();
    assert_file_pixel("screen.png", 320 + 150, 260, 2, 255, 255, 255, 255);
    assert_file_pixel("screen.png", 380, 200, 0, 0, 0, 0, 255);
    close_viewer();
}

TEST(a_flat_camera_pans_and_zooms) {
    open_dot("\"projection\": \"flat\", \"view_height\": 8");
    drag("1", "400 200", "450 100");
    assert_string_equal(value_of("look_at"), "-1,-2,0");
    act("click 4");
    assert_near(number_of("view_height"), 7.2, 1e-6);
    close_viewer();
}

TEST(a_scene_gets_the_pointer_and_follows_the_window) {
    scratch_write("spot.wgsl",
                  "@group(0) @binding(0) var<uniform> mouse: vec4f;\n"
                  "@fragment fn paint(@builtin(position) at: vec4f) -> @location(0) vec4f {\n"
                  "    return vec4f(f32(distance(at.xy, mouse.xy) < 9.0), mouse.z, 1.0, 1.0);\n"
                  "}\n");
    open_viewer("spot.wgsl");
    act("search --name ' - Mote' windowsize --sync 800 500");
    act("mousemove 700 450 mousedown 1");
    look();
    assert_file_pixel("screen.png", 700, 450, 0, 255, 255, 255, 255);
    assert_file_pixel("screen.png", 799, 499, 0, 0, 255, 255, 255);
    act("mouseup 1 mousemove 300 27");
    act("mousedown 1");
    look();
    assert_file_pixel("screen.png", 799, 499, 0, 0, 0, 255, 255);
    act("mouseup 1");
    close_viewer();
}

TEST(a_lost_device_is_replaced_and_the_values_stay) {
    write_shader("sky.wgsl", "u.level, 0.2, 1.0");
    open_viewer("sky.wgsl");
    type_value("level", "0.4");
    assert_ok(mote_renderer_lose(viewer.gpu));
    look();
    assert_file_pixel("screen.png", 600, 200, 1, 102, 51, 255, 255);
    assert_file_pixel("screen.png", 14, 100, 4, 28, 27, 44, 255);
    assert_string_equal(viewer.show.fault, "");
    close_viewer();
}

// The mean that the panel has for it, or -1.
static double shown(size_t group, const char *name, const char *part) {
    const app_figures *figures = &viewer.times.stats.groups[group];
    for (size_t i = 0; i < figures->count; i++) {
        const app_figure *figure = &figures->items[i];
        if (strcmp(figure->name, name) == 0 && strcmp(figure->part, part) == 0) {
            return figure->sum / figures->frames;
        }
    }
    return -1;
}

TEST(the_stats_follow_the_scene_and_leave_out_the_panel) {
    open_viewer("flow --set count=700");
    act("key t");
    RUN_UNTIL(shown(STATS_THINGS, "live particles", "") == 700 &&
              shown(STATS_TIMES, "simulate", "") > 0);
    assert_near(shown(STATS_TIMES, "simulate", "") + shown(STATS_TIMES, "draw particles", ""),
                shown(STATS_TIMES, "total", ""), 1e-9);
    assert_near(shown(STATS_CALLS, "draws", ""), 1, 0);
    act("key space");
    assert_ok(app_show_set(&viewer.show, "count", MOTE_UINTS(900)));
    RUN_UNTIL(shown(STATS_THINGS, "live particles", "") == 900);
    act("mousemove 260 132 click 1");
    assert_false(viewer.show.options.stats);
    close_viewer();
}

TEST(the_command_opens_a_window_of_the_screens_density_or_says_why_not) {
    test_display();
    write_shader("-d\303\251j\303\240 'vu' %s.WGSL", "1.0, 0.0, 0.0");
    assert_exits("SDL_VIDEO_X11_SCALING_FACTOR=2 timeout 100 mote view --size 300x200 -- -d* &"
                 "xdotool search --sync --onlyvisible --name ' - Mote' windowfocus --sync key p;"
                 "until test -e ./-d*-1.png || ! kill -0 $!; do sleep 0.05; done;"
                 "xdotool key Escape; wait $!",
                 0, "Wrote -d\303\251j\303\240 'vu' %s-1.png");
    assert_file_pixel("-d\303\251j\303\240 'vu' %s-1.png", 599, 399, 0, 255, 0, 0, 255);
    assert_exits("env -u DISPLAY mote view flow", 1, "no display");
    assert_exits("mote view flwo", 2, "'flow'");
    assert_exits("mote view flow --set cuont=1", 2, "'count'");
    assert_exits("mote view absent.wgsl", 1, "absent.wgsl");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_uniform_is_set_by_typing_and_by_dragging_and_reset_by_a_right_click),
        cmocka_unit_test(pause_step_restart_and_reseed),
        cmocka_unit_test(the_saved_effect_renders_to_the_screenshot),
        cmocka_unit_test(the_camera_orbits_zooms_and_pans_but_not_from_the_panel),
        cmocka_unit_test(a_camera_with_a_position_circles_its_target),
        cmocka_unit_test(a_flat_camera_pans_and_zooms),
        cmocka_unit_test(a_scene_gets_the_pointer_and_follows_the_window),
        cmocka_unit_test(a_lost_device_is_replaced_and_the_values_stay),
        cmocka_unit_test(the_stats_follow_the_scene_and_leave_out_the_panel),
        cmocka_unit_test(the_command_opens_a_window_of_the_screens_density_or_says_why_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
