// The commands of docs/shots.md, with fewer pixels, frames and particles, and what they deliver.
#include "support/shell.h"

#include <mote/io.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 160,
    HEIGHT = 90
};

typedef uint8_t frame[HEIGHT][WIDTH][4];

// Runs those of the tutorial's commands that name the file.
static void follow(const char *file, const char *options) {
    char line[1024];
    snprintf(line, sizeof line,
             "cp '" SOURCE_DIR "'/examples/shots/* . &&"
             "grep -E '^mote (render|params) %s' '" SOURCE_DIR "/docs/shots.md' >lines && sed -Ei"
             "  '/render/ { s/ --(size|fps|frames) [^ ]+//g; s/$/ --size 160x90 %s/ }' lines &&"
             "sh -ex lines",
             file, options);
    assert_runs(line);
}

static frame *decode(const char *file, size_t count) {
    char line[256], *bytes = NULL;
    size_t size = 0;
    snprintf(line, sizeof line, "ffmpeg -v error -y -i %s -f rawvideo -pix_fmt rgba raw", file);
    assert_runs(line);
    assert_ok(mote_file_read(scratch_path("raw"), NULL, &bytes, &size));
    assert_int_equal(size, count * sizeof(frame));
    return (frame *)bytes;
}

static double difference(frame a, frame b) {
    double sum = 0;
    for (size_t i = 0; i < sizeof(frame); i++) {
        sum += abs(((const uint8_t *)a)[i] - ((const uint8_t *)b)[i]);
    }
    return sum / sizeof(frame);
}

TEST(the_reveal_ends_on_the_logo_over_nothing) {
    follow("reveal", "--fps 2 --set trail.rate=6000");
    frame *frames = decode("reveal.mov", 8);
    // The SVG's first dot, #ffd166, is at 213, 75 of 1000 x 300, and those are 0.108 pixels each.
    const uint8_t *before = frames[1][37][49], *after = frames[7][37][49];
    assert_true(before[3] < 40 && after[3] == 255 && after[0] > 245);
    assert_near(after[1], 0xd1, 12);
    assert_near(after[2], 0x66, 12);
    assert_int_equal(frames[7][0][0][3], 0);
    mote_release(NULL, frames);
}

TEST(the_explosion_burns_and_clears_inside_its_cells) {
    follow("blast", "--size 24x24");
    assert_runs(
        "ffmpeg -v error -i blast.png -vf untile=8x8,pad=160:90 -fps_mode passthrough c%d.png");
    frame *cells = decode("c%d.png", 64);
    for (int cell = 0; cell < 64; cell++) {
        for (int i = 0; i < 24; i++) {
            assert_int_equal(cells[cell][0][i][3] + cells[cell][23][i][3], 0);
            assert_int_equal(cells[cell][i][0][3] + cells[cell][i][23][3], 0);
        }
    }
    const uint8_t *fire = cells[8][12][12], *smoke = cells[44][12][12];
    assert_true(fire[3] == 255 && fire[0] > 200 && fire[2] < 130);
    assert_true(smoke[3] > 150 && abs(smoke[0] - smoke[2]) < 20);
    assert_true(cells[63][12][12][3] < 10);
    mote_release(NULL, cells);
}

TEST(the_snow_loops) {
    follow("snow", "--fps 1");
    mote_release(NULL, decode("snow.mp4", 5));
    assert_runs("mote render snow.json --size 160x90 --fps 10 --frames 49:51 -o s%d.png &&"
                "mote render snow.json --size 160x90 --fps 10 --frames 0:2 -o s%d.png &&"
                "mv s49.png s2.png && mv s50.png s3.png");
    frame *frames = decode("s%d.png", 4);
    const double step = difference(frames[0], frames[1]);
    assert_true(step > 0.2);
    assert_near(difference(frames[2], frames[0]) / step, 1, 0.15);
    assert_near(difference(frames[3], frames[0]), 0, 0.001);
    mote_release(NULL, frames);
}

TEST(the_visualiser_carries_its_music_and_swells_on_the_beat) {
    follow("visualiser", "--fps 1 --set mist.rate=200");
    mote_release(NULL, decode("visualiser.mp4", 8));
    assert_runs("ffprobe -v error -select_streams a -show_entries stream=duration -of csv=p=0 "
                "visualiser.mp4");
    assert_near(strtod(shell_out, NULL), 8, 0.03);

    // The script's kicks are at each half second. The lowest bars point down.
    assert_runs("./make-music again.ogg && mote render visualiser.json --set audio=again.ogg"
                " --set mist.rate=200 --size 160x90 --fps 20 --frames 9:12 -o v%d.png && mv v9.png "
                "k1.png &&"
                "mv v11.png k2.png");
    frame *frames = decode("k%d.png", 2);
    int red[2] = {0};
    for (int x = 60; x < 100; x++) {
        red[0] += frames[0][78][x][0];
        red[1] += frames[1][78][x][0];
    }
    assert_true(red[1] > 1.3 * red[0]);
    mote_release(NULL, frames);
}

TEST(the_camera_passes_from_a_golden_core_into_a_blue_tunnel) {
    follow("flight", "--fps 1 --set shutter=0 --set galaxy.bursts=0,60000,0,1");
    frame *frames = decode("flight.mp4", 8);
    const uint8_t *core = frames[1][40][80], *tunnel = frames[7][45][86];
    assert_true(frames[0][40][80][0] < 10 && core[0] > 200 && core[0] > core[2] + 20);
    assert_true(tunnel[2] > 100 && tunnel[2] > tunnel[0] + 20);
    mote_release(NULL, frames);
}

TEST(the_other_commands_run) {
    follow("(hello|composite|caption|rings)", "--fps 1 --frames 1:2");
    assert_runs("test -s hello.mp4 && test -s fire/f0001.exr && test -s rings.mp4");
    frame *frames = decode("composite.mp4", 1);
    assert_true(frames[0][72][115][0] > 220 && frames[0][72][40][0] < 130); // fire, and snow
    mote_release(NULL, frames);

    assert_runs(
        "cp rings.mp4 clip.mp4 && sed -n '/^```json/,/^```$/ { /^`/!p }' '" SOURCE_DIR
        "/docs/timeline.md' >all.json && mote render all.json --size 16x16 --fps 1 -o a.mp4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reveal_ends_on_the_logo_over_nothing),
        cmocka_unit_test(the_explosion_burns_and_clears_inside_its_cells),
        cmocka_unit_test(the_snow_loops),
        cmocka_unit_test(the_visualiser_carries_its_music_and_swells_on_the_beat),
        cmocka_unit_test(the_camera_passes_from_a_golden_core_into_a_blue_tunnel),
        cmocka_unit_test(the_other_commands_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
