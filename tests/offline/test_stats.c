// mote render --stats, and the table behind it.
#include "support/shell.h"

#include "../../app/stats.h"

#include <stdlib.h>

// Bursts of 300 and 1,200, of which the second dies after half a second.
static const char TWO[] =
    "{\"mote\": 1, \"post\": {\"bloom\": 1}, \"emitters\": ["
    "{\"name\": \"few\", \"rate\": 0, \"bursts\": [[0, 300, 0, 1]], \"life\": 9},"
    "{\"name\": \"many\", \"rate\": 0, \"bursts\": [[0, 1200, 0, 1]], \"life\": 0.5}]}";

// The two figures on that line of what the last command printed.
static void read_row(const char *label, double figures[2]) {
    char start[64];
    snprintf(start, sizeof start, "  %s  ", label);
    const char *at = strstr(shell_err, start);
    if (!at) {
        fail_msg("There is no row '%s' in:\n%s", label, shell_err);
        return;
    }
    char line[128], *end = line;
    for (at += strlen(start); *at != '\n'; at++) {
        *end = *at;
        end += *at != ',';
    }
    *end = '\0';
    figures[0] = strtod(line, &end);
    figures[1] = strtod(end, NULL);
}

static void assert_row(const char *label, double mean, double most) {
    double figures[2] = {0};
    read_row(label, figures);
    assert_near(figures[0], mean, 0);
    assert_near(figures[1], most, 0);
}

static double mean_of(const char *label) {
    double figures[2] = {0};
    read_row(label, figures);
    assert_true(figures[0] <= figures[1]);
    return figures[0];
}

TEST(an_effect_gives_its_stages_and_its_emitters_counts) {
    scratch_write("two.json", TWO);
    assert_exits("mote render two.json --size 32x32 --fps 5 --frames 1:5 --stats -o 'f%d.png'", 0,
                 "4 frames of 32x32");
    assert_string_equal(shell_out, "");
    assert_non_null(strstr(shell_err, "Not counted: 1 frame "));
    assert_row("few", 300, 300);
    assert_row("many", 600, 1200);
    assert_row("live particles", 900, 1500);
    assert_near(mean_of("simulate") + mean_of("prepare particles") + mean_of("draw particles") +
                    mean_of("bloom") + mean_of("post effects") + mean_of("output"),
                mean_of("total"), 0.004);
    assert_true(mean_of("total") > 0);

    assert_runs("mote render two.json --size 32x32 --fps 5 --frames 1:5 -o 'plain%d.png'");
    assert_null(strstr(shell_err, "GPU time"));
    assert_runs("for i in 1 2 3 4; do cmp f$i.png plain$i.png || exit; done");
}

TEST(catching_up_is_not_a_frame) {
    assert_exits("mote render flow --set count=500 --size 16x16 --time 0.1 --stats -o a.png", 0,
                 "1 frame of 16x16");
    const double dispatches = mean_of("dispatches");
    assert_exits("mote render flow --set count=500 --size 16x16 --time 1 --stats -o a.png", 0,
                 "Not counted: 60 frames ");
    assert_row("dispatches", dispatches, dispatches);
    assert_row("live particles", 500, 500);
    assert_row("total", mean_of("total"), mean_of("total"));
}

TEST(each_kind_of_scene_and_of_file_has_stats) {
    assert_exits("mote render galaxy --set count=70 --size 512x512 --sheet 2x1 --stats -o a.png", 0,
                 "2 frames of");
    assert_row("stars", 70, 70);
    assert_row("draws", 2, 2);
    assert_row("dispatches", 0, 0);
    assert_row("textures", 3, 3); // half floats to draw in, and bytes to read back
    assert_exits("mote render sprites --set count=9 --set post_bloom=1 --size 16x16 --frames 0:3"
                 " --stats -o a.mp4",
                 0, "3 frames of");
    assert_non_null(strstr(strstr(shell_err, "Counts"), "sprites  "));

    scratch_write("layers.json", "{\"mote\": 1, \"layers\": [{\"scene\": \"backdrop\"}, {\"name\": "
                                 "\"fx\", \"emitters\": [{\"name\": \"dust\", \"rate\": 0}]}]}");
    assert_runs("mote render layers.json --size 16x16 --stats -o a.png");
    assert_row("points", 200, 200);
    assert_row("fx.dust", 0, 0);

    scratch_write("red.wgsl", "@fragment fn paint() -> @location(0) vec4f { return vec4f(1); }");
    assert_runs("mote render red.wgsl --size 16x16 --instances 5 --stats -o a.png");
    assert_near(mean_of("shader") + mean_of("output"), mean_of("total"), 0.002);
    assert_row("instances", 5, 5);
    assert_exits("for i in 1 2; do mote render red.wgsl --size 16x16 --frames 0:1 --stats"
                 " --skip-existing -o 'r%d.png'; done",
                 0, "there are no stats");
}

TEST(the_manuals_command_runs) {
    assert_exits("grep '^mote render .*--stats' '" SOURCE_DIR "/docs/command.md' | sh", 0,
                 "10 frames of 1280x720");
    assert_near(mean_of("rocket") + mean_of("exhaust") + mean_of("stars") + mean_of("glitter") +
                    mean_of("heart"),
                mean_of("live particles"), 2);
}

static void assert_table(app_stats *stats, bool timed, const char *start) {
    char text[1024] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    app_stats_print(stats, timed, out);
    fclose(out);
    text[strlen(start)] = '\0';
    assert_string_equal(text, start);
}

TEST(stages_keep_a_frames_order_and_count_as_nothing_where_they_did_not_run) {
    const mote_stage_time first[] = {{"prepare", "sort", 1}, {"glöw", "", 2}, {"own", "", 50}};
    const mote_stage_time second[] = {{"simulate", "", 2000}, {"prepare", "sort", 3},
                                      {"half size", "", 1},   {"prepare", "splat", 1},
                                      {"prepare", "", 1},     {"", "", 4}};
    app_stats stats = {0};
    assert_ok(app_stats_add_times(&stats, first, 3, "own"));
    assert_ok(app_stats_add_times(&stats, first + 2, 1, "own"));
    assert_ok(app_stats_add_times(&stats, second, 6, "own"));
    assert_table(&stats, true,
                 "\n"
                 "GPU time, ms           mean       worst\n"
                 "  simulate        1,000.000   2,000.000\n"
                 "  prepare             3.000       5.000\n"
                 "    sort              2.000       3.000\n"
                 "    splat             0.500       1.000\n"
                 "  half size           0.500       1.000\n"
                 "  other               2.000       4.000\n"
                 "  glöw                1.000       2.000\n"
                 "  total           1,006.500   2,010.000\n");
    app_stats_free(&stats);
}

TEST(a_device_with_no_timestamps_says_so_and_still_counts) {
    app_stats stats = {0};
    assert_ok(app_stats_add_calls(&stats, &(mote_renderer_stats){.draws = 5},
                                  &(mote_renderer_stats){.draws = 8}));
    assert_table(&stats, false,
                 "\n"
                 "GPU time\n"
                 "  not measured: this device has no timestamps\n"
                 "\n"
                 "Counts            mean   most\n"
                 "  draws              3      3\n");
    app_stats_free(&stats);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_effect_gives_its_stages_and_its_emitters_counts),
        cmocka_unit_test(catching_up_is_not_a_frame),
        cmocka_unit_test(each_kind_of_scene_and_of_file_has_stats),
        cmocka_unit_test(the_manuals_command_runs),
        cmocka_unit_test(stages_keep_a_frames_order_and_count_as_nothing_where_they_did_not_run),
        cmocka_unit_test(a_device_with_no_timestamps_says_so_and_still_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
