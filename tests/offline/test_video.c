#include "offline/pictures.h"

#define PROBE "ffprobe -v error -count_frames -of csv=p=0 -show_entries "
#define DECODE "ffmpeg -v error -y "
#define TO_PNGS " -vsync passthrough -pix_fmt rgba d%d.png"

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
    assert_exits("PATH=$TEST_BUILD mote render flow --frames 0:2 -o out/v.mp4", 1, "Install it");
    assert_runs("mote render flow --frames 0:2 --skip-existing -o out/v.mp4");
    assert_runs("ls -A out; cat out/v.mp4");
    assert_string_equal(shell_out, "v.mp4\nold\n");
}

TEST(wrong_calls_say_what_to_do) {
    assert_exits("mote render flow --size 641x480 --frames 0:2 -o a.mp4", 2, "--size 642x480");
    assert_exits("mote render flow --transparent --frames 0:2 -o a.mp4", 2, ".webm");
    assert_exits("mote render flow -o a.mp4", 2, "--frames 0:300");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_holds_the_frames_in_order),
        cmocka_unit_test(a_webm_can_be_transparent),
        cmocka_unit_test(a_failed_video_leaves_the_old_file_alone),
        cmocka_unit_test(wrong_calls_say_what_to_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
