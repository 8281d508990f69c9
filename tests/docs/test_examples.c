// Runs the examples as the tutorial says to.
#include "support/shell.h"

#include <mote/io.h>

#include <stdio.h>

static void run_example(const char *name) {
    char line[128];
    snprintf(line, sizeof line, "\"$TEST_BUILD/examples/%s\" out.png", name);
    assert_runs(line);
}

TEST(the_triangles_have_their_colours) {
    run_example("five_calls");
    assert_file_pixel("out.png", 640, 360, 1, 230, 77, 102, 255);
    assert_file_pixel("out.png", 10, 10, 0, 0, 0, 0, 0);
    run_example("triangle"); // at 3 s, where the sine is 0.141
    assert_file_pixel("out.png", 640, 360, 1, 230, 84, 104, 255);
}

TEST(the_hexagon_blends_from_white_to_each_corner) {
    run_example("vertex_colors");
    assert_file_pixel("out.png", 640, 360, 2, 255, 255, 255, 255);
    assert_file_pixel("out.png", 640 + 162, 360, 2, 255, 153, 166, 255); // half way to red
}

TEST(the_rings_are_round) {
    run_example("aspect");
    mote_image image;
    assert_ok(mote_image_read(scratch_path("out.png"), NULL, &image));
    for (size_t away = 0; away < 360; away++) {
        const size_t right = (size_t)360 * 1280 + 640 + away;
        const size_t below = (360 + away) * 1280 + 640;
        assert_near(image.pixels[right * 4], image.pixels[below * 4], 2);
    }
    mote_release(NULL, image.pixels);
}

// Their parts are checked against formulas elsewhere. Here, each must fill its picture with detail.
TEST(the_other_examples_draw_something) {
    const char *const names[] = {"noise",         "instances", "film",        "galaxy",
                                 "particles",     "boids",     "flow",        "sparks",
                                 "backdrop_mode", "orrery",    "own_renderer"};
    for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
        run_example(names[i]);
        mote_image image;
        assert_ok(mote_image_read(scratch_path("out.png"), NULL, &image));
        bool seen[256] = {0};
        int shades = 0;
        for (size_t at = 0; at < (size_t)image.width * image.height * 4; at += 4) {
            shades += !seen[image.pixels[at]];
            seen[image.pixels[at]] = true;
        }
        mote_release(NULL, image.pixels);
        if (shades < 100) {
            fail_msg("The example %s drew only %d shades of red.", names[i], shades);
        }
    }
}

// The pixels of that part of out.png that are warm, and have more than that much red.
static int glow_in(int red, size_t left, size_t top, size_t width, size_t height) {
    mote_image image;
    assert_ok(mote_image_read(scratch_path("out.png"), NULL, &image));
    int count = 0;
    for (size_t y = top; y < top + height; y++) {
        for (size_t x = left; x < left + width; x++) {
            const uint8_t *pixel = image.pixels + (y * image.width + x) * 4;
            count += pixel[0] > red && pixel[1] > red - 85 && pixel[2] < pixel[0] - 50;
        }
    }
    mote_release(NULL, image.pixels);
    return count;
}

static int fire_in(size_t left, size_t top, size_t width, size_t height) {
    return glow_in(235, left, top, width, height);
}

TEST(the_second_explosion_burns_while_the_first_is_smoke) {
    run_example("explode");
    assert_true(fire_in(240, 210, 280, 300) > 10000);
    assert_true(fire_in(680, 210, 280, 300) < 500);
    assert_file_pixel("out.png", 10, 10, 1, 13, 15, 26, 255);
}

TEST(a_rock_blows_up_where_the_ship_shot_it) {
    run_example("asteroids");
    assert_true(fire_in(130, 170, 180, 200) > 500);
    assert_int_equal(fire_in(450, 150, 830, 570), 0);
}

TEST(both_cameras_see_the_temple_burn) {
    run_example("temple");
    assert_true(fire_in(0, 0, 1280, 220) > 500);       // rockets in the sky
    assert_true(fire_in(630, 570, 60, 60) > 500);      // the nearest torch
    assert_true(glow_in(170, 140, 590, 70, 45) > 200); // the inset
    assert_true(glow_in(170, 480, 660, 110, 60) > 60); // embers, where sparks hit the floor
    assert_int_equal(fire_in(370, 300, 60, 150), 0);   // a pillar hides what is behind it
}

TEST(the_games_effects_each_play_alone) {
    assert_runs("for file in '" SOURCE_DIR "'/examples/temple/*.json '" SOURCE_DIR
                "'/examples/asteroids/*.json; do"
                "  mote render \"$file\" --size 64x36 --time 0 -o start.png &&"
                "  mote render \"$file\" --size 64x36 --time 0.3 -o later.png &&"
                "  ! cmp -s start.png later.png || exit 1; "
                "done");
}

TEST(the_modules_own_test_passes) {
    assert_runs("\"$TEST_BUILD/examples/boids_test\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_triangles_have_their_colours),
        cmocka_unit_test(the_hexagon_blends_from_white_to_each_corner),
        cmocka_unit_test(the_rings_are_round),
        cmocka_unit_test(the_other_examples_draw_something),
        cmocka_unit_test(the_second_explosion_burns_while_the_first_is_smoke),
        cmocka_unit_test(a_rock_blows_up_where_the_ship_shot_it),
        cmocka_unit_test(both_cameras_see_the_temple_burn),
        cmocka_unit_test(the_games_effects_each_play_alone),
        cmocka_unit_test(the_modules_own_test_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
