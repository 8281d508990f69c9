// Files that are edited while the viewer shows them.
#include "view/rig.h"

#include <mote/io.h>

#define assert_picture(r, g, b)                                                                    \
    (look(),                                                                                       \
     check_file_pixel("screen.png", 600, 300, 1, (const int[]){r, g, b, 255}, __FILE__, __LINE__))

static void wait_for_reload(void) {
    const mote_id before = viewer.show.scene.id;
    RUN_UNTIL(viewer.show.scene.id != before);
    assert_string_equal(viewer.show.error, "");
}

TEST(a_mistake_leaves_the_last_good_picture_and_shows_its_message) {
    write_shader("sky.wgsl", "u.level, 0.0, 1.0");
    open_viewer("sky.wgsl --set level=0.4");
    assert_picture(102, 0, 255);

    write_shader("sky.wgsl", "u.level, ) 1.0");
    RUN_UNTIL(strstr(viewer.show.error, "sky.wgsl:4:"));
    assert_picture(102, 0, 255);
    assert_file_pixel("screen.png", 620, 14, 1, 115, 20, 26, 255);

    write_shader("sky.wgsl", "u.level, true, 1.0"); // only the driver's compiler finds this
    RUN_UNTIL(strstr(viewer.show.error, "sky.wgsl:4:12"));
    assert_picture(102, 0, 255);

    assert_runs("rm sky.wgsl");
    RUN_UNTIL(strstr(viewer.show.error, "No such file"));

    act("key space");
    const double moment = steps()->time + steps()->ahead;
    write_shader("draft", "0.0, u.level, 0.0");
    assert_runs("mv draft sky.wgsl");
    wait_for_reload();
    assert_picture(0, 102, 0);
    assert_file_pixel("screen.png", 620, 14, 1, 0, 102, 0, 255);
    assert_near(steps()->time + steps()->ahead, moment, 1e-6);
    close_viewer();
}

static void write_pixel(const char *name, uint8_t red, uint8_t green, uint8_t alpha) {
    assert_ok(mote_image_write_png(scratch_path(name),
                                   &(mote_image){1, 1, (uint8_t[]){red, green, 0, alpha}}));
}

TEST(an_image_that_particles_come_from_is_watched) {
    write_pixel("logo.png", 255, 0, 255);
    scratch_write(
        "logo.json",
        "{\"mote\": 1, \"simulation\": \"cpu\", \"emitters\": [{\"shape\":"
        "\"image\", \"source\": \"logo.png\", \"size\": 99, \"prewarm\": 1, \"life\": 0.2,"
        " \"rate\": 15, \"look\": {\"softness\": 0}}]}");
    open_viewer("logo.json");
    assert_picture(255, 0, 0);
    write_pixel("logo.png", 0, 0, 0);
    RUN_UNTIL(strstr(viewer.show.error, "logo.png' is blank"));
    assert_picture(255, 0, 0);
    write_pixel("logo.png", 0, 255, 255);
    wait_for_reload();
    assert_picture(0, 255, 0);
    close_viewer();
}

TEST(a_file_that_starts_broken_can_be_mended) {
    scratch_write("late.json", "{\"mote\": 1,\n \"passes\" []}");
    open_viewer("late.json --set level=0.2");
    assert_non_null(strstr(viewer.show.error, "late.json:2:"));
    act("key r p Right Home space ctrl+s");

    scratch_write("late.json", "{\"mote\": 1, \"passes\": [{\"wgsl\": \"late.wgsl\"}]}");
    RUN_UNTIL(strstr(viewer.show.error, "late.wgsl"));
    write_shader("late.wgsl", "1.0, u.level, 0.0");
    wait_for_reload();
    assert_picture(255, 51, 0);
    close_viewer();
}

static void write_effect(const char *params) {
    char text[256];
    snprintf(text, sizeof text, "{\"mote\": 1, \"passes\": [{\"wgsl\": \"sky.wgsl\"}], %s}",
             params);
    scratch_write("sky.json", text);
    if (viewer.show.scene.id) {
        wait_for_reload();
    }
}

TEST(a_value_from_the_panel_lasts_until_the_file_changes_it_or_it_is_reverted) {
    write_shader("sky.wgsl", "u.level, 0.0, 1.0");
    write_effect("\"params\": {\"level\": 1}");
    open_viewer("sky.json");
    type_value("level", "0.25");
    write_effect("\"seed\": 5, \"params\": {\"level\": 1}");
    assert_string_equal(value_of("level"), "0.25");
    assert_int_equal(mote_scene_get_context(viewer.show.scene)->seed, 5);
    write_effect("\"params\": {\"level\": 0.5}");
    assert_string_equal(value_of("level"), "0.5");
    write_effect("\"params\": {\"level\": 1}");
    assert_string_equal(value_of("level"), "1");

    type_value("level", "0.75");
    scratch_write("sky.json", "{\"mote\": 1, \"scene\": \"galaxy\", \"params\": {\"count\": 9}}");
    wait_for_reload();
    write_effect("\"params\": {\"level\": 1}");
    assert_string_equal(value_of("level"), "0.75");
    act("mousemove 300 109 click 1");
    assert_string_equal(value_of("level"), "1");
    close_viewer();
}

static void write_described(const char *tags) {
    char text[256];
    snprintf(text, sizeof text,
             "@group(0) @binding(0) var<uniform> level: f32; // %s\n"
             "@fragment fn paint() -> @location(0) vec4f { return vec4f(level, 0, 1, 1); }",
             tags);
    scratch_write("told.wgsl", text);
}

TEST(a_default_in_a_comment_is_followed) {
    write_described("@default 0.4 @range 0 1");
    open_viewer("told.wgsl");
    assert_picture(102, 0, 255);
    write_described("@default 2 @range 0 1");
    RUN_UNTIL(strstr(viewer.show.error, "told.wgsl:1:51"));
    assert_picture(102, 0, 255);
    write_described("@default 0.2 @range 0 1");
    wait_for_reload();
    assert_picture(51, 0, 255);
    close_viewer();
}

static void write_program(const char *color) {
    char text[256];
    snprintf(text, sizeof text,
             "@group(1) @binding(0) var<uniform> level: f32; // @default 0.4\n"
             "fn shade(uv: vec2f) -> vec4f { return vec4f(%s, 1); }",
             color);
    scratch_write("own.wgsl", text);
}

TEST(a_particle_program_is_followed_and_a_mistake_keeps_the_last_good_one) {
    write_program("level, 0, 1");
    scratch_write("own.json",
                  "{\"mote\": 1, \"emitters\": [{\"wgsl\": \"own.wgsl\", \"rate\": 0, \"speed\": 0,"
                  " \"bursts\": [[0, 1, 0, 0]], \"life\": 1e6, \"size\": 100}]}");
    open_viewer("own.json");
    assert_picture(102, 0, 255);
    write_program("level, 0, lvel");
    RUN_UNTIL(strstr(viewer.show.error, "own.wgsl:2:55"));
    assert_picture(102, 0, 255);
    write_program("0, level, 0");
    wait_for_reload();
    assert_picture(0, 102, 0);
    close_viewer();
}

TEST(an_image_can_be_named_in_the_panel_and_is_then_followed) {
    scratch_write("photo.wgsl", "@group(0) @binding(0) var photo: texture_2d<f32>;\n"
                                "@fragment fn paint() -> @location(0) vec4f {\n"
                                "    return textureLoad(photo, vec2i(0), 0);\n"
                                "}\n");
    write_shader("sky.wgsl", "u.level, 0.0, 1.0");
    assert_runs("mote render sky.wgsl --size 1x1 -o a.png");
    open_viewer("photo.wgsl");
    assert_non_null(strstr(viewer.show.fault, "photo"));
    type_value("photo", "a.png");
    assert_picture(0, 0, 255);
    assert_runs("mote render sky.wgsl --size 1x1 --set level=1 -o a.png");
    wait_for_reload();
    assert_picture(255, 0, 255);
    close_viewer();
}

TEST(reloads_and_steady_frames_leave_nothing_behind) {
    write_shader("sky.wgsl", "u.level, 0.0, 1.0");
    open_viewer("sky.wgsl");
    const mote_renderer_stats *stats = mote_renderer_get_stats(viewer.gpu);
    mote_renderer_stats before = {0};
    for (int round = 0; round < 6; round++) {
        write_shader("sky.wgsl", "broken");
        RUN_UNTIL(*viewer.show.error);
        write_shader("sky.wgsl", "u.level, 0.0, 1.0");
        wait_for_reload();
        run_frames(3);
        assert_ok(mote_renderer_wait(viewer.gpu));
        before = round == 1 ? *stats : before;
    }
    assert_int_equal(stats->objects, before.objects);
    before = *stats;
    run_frames(50);
    assert_int_equal(stats->objects_created, before.objects_created);
    close_viewer();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_leaves_the_last_good_picture_and_shows_its_message),
        cmocka_unit_test(an_image_that_particles_come_from_is_watched),
        cmocka_unit_test(a_file_that_starts_broken_can_be_mended),
        cmocka_unit_test(a_value_from_the_panel_lasts_until_the_file_changes_it_or_it_is_reverted),
        cmocka_unit_test(a_default_in_a_comment_is_followed),
        cmocka_unit_test(a_particle_program_is_followed_and_a_mistake_keeps_the_last_good_one),
        cmocka_unit_test(an_image_can_be_named_in_the_panel_and_is_then_followed),
        cmocka_unit_test(reloads_and_steady_frames_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
