#include "offline/pictures.h"

#include <mote/io.h>

#include <stdio.h>

#define PROBE "ffprobe -v error -count_frames -of csv=p=0 -show_entries "
#define DECODE "ffmpeg -v error -y "
#define TO_PNGS " -fps_mode passthrough -pix_fmt rgba d%d.png"

TEST(each_format_holds_the_frames_in_order) {
    write_shaders();
    static const char *const lines[] = {
        "f=\"-it's 100%d: é \\$(x).MP4\"; " CLOCK
        "--frames 2:8 --fps 10 -o \"$f\" && mv -- \"$f\" v",
        CLOCK "--frames 2:8 --fps 10 -o v.webm && mv v.webm v",
        CLOCK "--frames 2:8 --fps 10 -o v.gif && mv v.gif v",
    };
    static const char *const streams[] = {"h264,16,16,10/1,6\n", "vp9,16,16,10/1,6\n",
                                          "gif,16,16,10/1,6\n"};
    for (size_t i = 0; i < MOTE_COUNT_OF(lines); i++) {
        assert_runs(lines[i]);
        assert_runs(PROBE "stream=codec_name,width,height,r_frame_rate,nb_read_frames v &&" DECODE
                          "-i v" TO_PNGS);
        assert_string_equal(shell_out, streams[i]);
        assert_file_pixel("d1.png", 8, 8, 5, 51, 102, 204, 255);
        assert_file_pixel("d6.png", 8, 8, 5, 179, 102, 204, 255);
    }
}

TEST(a_webm_can_be_transparent) {
    write_shaders();
    assert_runs(VEIL "--set background=#0000 --transparent --frames 0:2 -o t.webm &&" DECODE
                     "-c:v libvpx-vp9 -i t.webm" TO_PNGS);
    assert_file_pixel("d2.png", 4, 8, 5, 255, 0, 0, 128);
    assert_file_pixel("d2.png", 28, 8, 5, 0, 0, 0, 0);
}

TEST(a_failed_video_leaves_the_old_file_alone) {
    assert_runs("mkdir out && echo old > out/v.mp4");
    assert_exits("(until test -s out/.mote-*; do sleep 0.02; done; kill -TERM $$) &"
                 "exec mote render sprites --size 160x120 --frames 0:50000 -o out/v.mp4",
                 143, "Interrupted");
    // This ffmpeg runs out of room after a kilobyte.
    scratch_write("ffmpeg", "#!/bin/sh\nulimit -f 2; PATH=${PATH#*:}; exec ffmpeg \"$@\"");
    assert_exits("chmod +x ffmpeg; PATH=$PWD:$PATH "
                 "mote render sprites --size 160x120 --frames 0:20 -o out/v.mp4",
                 1, "Cannot write 'out/v.mp4'");
    assert_exits("mote render tiles --set image=missing.png --frames 0:2 -o out/v.mp4", 1,
                 "missing.png");
    assert_exits("PATH=$TEST_BUILD mote render flow --frames 0:2 -o out/v.mp4", 1,
                 "Install ffmpeg");
    assert_runs("ls -A out; cat out/v.mp4");
    assert_string_equal(shell_out, "v.mp4\nold\n");
}

TEST(wrong_calls_say_what_to_do) {
    assert_exits("mote render flow --size 641x480 --frames 0:2 -o a.mp4", 2, "--size 642x480");
    assert_exits("mote render flow --transparent --frames 0:2 -o a.mp4", 2, ".webm");
    assert_exits("mote render flow --fps 120 --frames 0:2 -o a.gif", 2, "cannot hold --fps 120");
    assert_exits("mote render flow -o a.mp4", 2, "--frames 0:300");
}

TEST(an_ffmpeg_that_only_claims_to_have_finished_replaces_nothing) {
    write_shaders();
    scratch_write("idle", "#!/bin/sh\ncat > /dev/null");
    scratch_write("hasty", "#!/bin/sh\nPATH=${PATH#*:}; ffmpeg \"$@\"; for last; do :; done\n"
                           "case \"$*\" in *'-f mp4'* | *'-f webm'* | *'-f gif'*)\n"
                           "  truncate -s -9 \"${last#file:}\"; esac");
    assert_runs("mkdir fake kept; for kind in idle:nothing hasty:incomplete; do"
                "  install ${kind%:*} fake/ffmpeg; for v in v.mp4 v.webm v.gif; do"
                "    echo old > kept/$v; PATH=$PWD/fake:$PATH " CLOCK
                "--frames 0:2 -o kept/$v 2>said;"
                "    test $? = 1 && grep -q ${kind#*:} said || exit 1; done; done;"
                "ls -A kept | xargs; cat kept/*");
    assert_string_equal(shell_out, "v.gif v.mp4 v.webm\nold\nold\nold\n");
}

TEST(skip_existing_leaves_only_a_whole_video_of_the_same_frames) {
    write_shaders();
    assert_runs("render() { " CLOCK "--fps 10 --frames $1 $2 -o made/$v &&" PROBE
                "  stream=nb_read_frames made/$v; }; for v in v.mp4 v.webm v.gif; do"
                "  render 0:3; render 0:5 --skip-existing; cp made/$v whole;"
                "  PATH=$TEST_BUILD " CLOCK "--fps 10 --frames 0:5 --skip-existing -o made/$v &&"
                "  truncate -s -3 made/$v && render 0:5 --skip-existing &&"
                "  test $(wc -c < whole) = $(wc -c < made/$v) || exit 1; done");
    assert_string_equal(shell_out, "3\n5\n5\n3\n5\n5\n3\n5\n5\n");
}

TEST(a_video_has_its_exact_rate_and_says_what_its_colours_are) {
    write_shaders();
    assert_runs(
        "for v in ntsc.mp4 ntsc.webm; do " CLOCK "--fps 30000/1001 --frames 0:4 -o $v &&" PROBE
        "stream=r_frame_rate,color_range,color_space,color_transfer,color_primaries $v; done");
    assert_string_equal(shell_out, "tv,bt709,iec61966-2-1,bt709,30000/1001\n"
                                   "tv,bt709,iec61966-2-1,bt709,30000/1001\n");
}

TEST(the_manuals_own_line_joins_frames_in_bt709) {
    write_shaders();
    assert_runs(CLOCK "--frames 0:2 -o 'frames/f%04d.png' &&"
                      "sed -n '/^ffmpeg /,/^```/p' '" SOURCE_DIR
                      "/docs/command.md' | sed '$d' | sh &&" PROBE
                      "stream=color_space,color_transfer,color_primaries flow.mp4 &&" DECODE
                      "-i flow.mp4" TO_PNGS);
    assert_string_equal(shell_out, "bt709,iec61966-2-1,bt709\n");
    assert_file_pixel("d1.png", 8, 8, 3, 0, 102, 204, 255);
}

TEST(still_pixels_of_a_gif_stay_still) {
    // Thousands of still colours, under a top row that changes.
    scratch_write("snow.wgsl",
                  "@group(0) @binding(0) var<uniform> time: f32;"
                  "@fragment fn f(@location(0) uv: vec2f) -> @location(0) vec4f {"
                  "  let flakes = fract(uv.x * vec3f(3, 5, 7) * time);"
                  "  return vec4f(select(vec3f(uv, 0.5), flakes, uv.y < 0.125), 1); }");
    assert_runs("mote render snow.wgsl --size 64x64 --fps 2 --frames 0:4 -o snow.gif &&" DECODE
                "-i snow.gif" TO_PNGS);
    const size_t top = (size_t)8 * 64 * 4, all = (size_t)64 * 64 * 4;
    mote_image first, later;
    assert_ok(mote_image_read(scratch_path("d1.png"), NULL, &first));
    for (int frame = 2; frame <= 4; frame++) {
        char name[32];
        snprintf(name, sizeof name, "d%d.png", frame);
        assert_ok(mote_image_read(scratch_path(name), NULL, &later));
        assert_memory_not_equal(first.pixels, later.pixels, top);
        assert_memory_equal(first.pixels + top, later.pixels + top, all - top);
        mote_release(NULL, later.pixels);
    }
    mote_release(NULL, first.pixels);
    assert_file_pixel("d4.png", 48, 48, 20, 193, 193, 128, 255);
}

TEST(a_gif_can_be_transparent) {
    write_shaders();
    assert_runs(VEIL "--set background=#0000 --transparent --frames 0:2 -o t.gif &&" DECODE
                     "-i t.gif -vf format=rgba,alphaextract" TO_PNGS);
    assert_file_pixel("d2.png", 4, 8, 0, 255, 255, 255, 255);
    assert_file_pixel("d2.png", 28, 8, 0, 0, 0, 0, 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_holds_the_frames_in_order),
        cmocka_unit_test(a_webm_can_be_transparent),
        cmocka_unit_test(a_failed_video_leaves_the_old_file_alone),
        cmocka_unit_test(wrong_calls_say_what_to_do),
        cmocka_unit_test(an_ffmpeg_that_only_claims_to_have_finished_replaces_nothing),
        cmocka_unit_test(skip_existing_leaves_only_a_whole_video_of_the_same_frames),
        cmocka_unit_test(a_video_has_its_exact_rate_and_says_what_its_colours_are),
        cmocka_unit_test(the_manuals_own_line_joins_frames_in_bt709),
        cmocka_unit_test(still_pixels_of_a_gif_stay_still),
        cmocka_unit_test(a_gif_can_be_transparent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
