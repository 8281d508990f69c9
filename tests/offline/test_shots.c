// Effects with a duration, a sound or a video, through the command. ffmpeg makes the media.
#include "offline/pictures.h"

#include <mote/io.h>

#include <stdio.h>

#define FFMPEG "ffmpeg -v error -y "
#define SHOT "mote render shot.json --size 16x16 "

// Red is the time in seconds, and green is `loud`.
#define METER "\"passes\": [{\"wgsl\": \"meter.wgsl\"}]"
#define HEARING ", \"tracks\": {\"loud\": {\"audio\": \"level\", \"range\": [0, 1]}}"

static void write_shot(const char *keys) {
    char text[1024];
    snprintf(text, sizeof text, "{\"mote\": 1, %s}", keys);
    scratch_write("shot.json", text);
    scratch_write("meter.wgsl", "@group(0) @binding(0) var<uniform> time: f32;"
                                "@group(0) @binding(1) var<uniform> loud: f32;"
                                "@fragment fn f() -> @location(0) vec4f {"
                                "  return vec4f(time, loud, 0, 1); }");
}

// The video's sound is `count` samples of a ramp that is its own time up to 0.5 s, and then silent.
static void assert_ramp(size_t first, size_t count, size_t period) {
    assert_runs(FFMPEG "-i v.mov -f f32le raw");
    char *bytes = NULL;
    size_t size = 0;
    assert_ok(mote_file_read(scratch_path("raw"), NULL, &bytes, &size));
    assert_int_equal(size, count * sizeof(float));
    for (size_t i = 0; i < count; i++) {
        const size_t at = (first + i) % period;
        assert_near(((const float *)bytes)[i], at < 24000 ? (double)at / 48000 : 0, 1e-6);
    }
    mote_release(NULL, bytes);
}

TEST(a_duration_gives_the_frames_of_a_sequence_and_a_sheet) {
    write_shot("\"duration\": 0.8, " METER);
    assert_runs(SHOT "--fps 4 -o d/f%d.png &&" SHOT "--time 0 -o d/%d.png &&" SHOT
                     "--sheet 2x2 -o d/sheet.png && ls d | xargs");
    assert_string_equal(shell_out, "%d.png f0.png f1.png f2.png f3.png sheet.png\n");
    assert_file_pixel("d/f3.png", 8, 8, 1, 191, 0, 0, 255);
    assert_file_pixel("d/sheet.png", 24, 24, 0, 153, 0, 0, 255);
}

TEST(a_loop_is_fitted_to_whole_frames_or_says_why_it_cannot_loop) {
    write_shot("\"duration\": 0.8, \"loop\": true, \"background\": \"red\", \"layers\": ["
               "{\"name\": \"bar\", \"passes\": "
               "[{\"wgsl\": \"flat.wgsl\"}]}], \"tracks\": {\"bar.level\": [[0, 0], [0.4, 0.8], "
               "[0.8, 0]]}");
    scratch_write("flat.wgsl", "@group(0) @binding(0) var<uniform> level: f32;"
                               "@fragment fn f() -> @location(0) vec4f {"
                               "  return vec4f(level, 0, 0, 1); }");
    assert_exits(SHOT "--fps 5.5 -o l/%d.png && ls l | xargs", 0, "fitted to 4");
    assert_string_equal(shell_out, "0.png 1.png 2.png 3.png\n");
    assert_file_pixel("l/3.png", 8, 8, 0, 102, 0, 0, 255);
    assert_runs(SHOT "--fps 5.5 --frames 3:4 -o part.png && cmp part.png l/3.png");
    write_shot("\"duration\": 0.8, \"loop\": true, " METER);
    assert_exits(SHOT "-o never.mp4", 1, "cannot loop");
}

TEST(transparency_clears_the_backgrounds_of_layers) {
    write_shot("\"background\": \"red\", \"layers\": [{\"name\": \"a\", \"scene\": \"flow\","
               " \"params\": {\"count\": 0}}]");
    assert_runs(SHOT "--transparent -o clear.png");
    assert_file_pixel("clear.png", 8, 8, 0, 0, 0, 0, 0);
    write_shot("\"background\": \"transparent\", \"duration\": 0.01, \"layers\": []");
    assert_runs(SHOT "-o clear.mov &&" FFMPEG "-i clear.mov -pix_fmt rgba own.png");
    assert_file_pixel("own.png", 8, 8, 0, 0, 0, 0, 0);
}

TEST(transparent_layers_are_laid_over_each_other_in_pictures_and_video) {
    assert_runs(FFMPEG "-f lavfi -i color=blue:s=8x16:d=0.1,format=rgba,pad=16:16:color=black@0 "
                       "-c:v png half.mov");
    write_shot("\"duration\": 0.1, \"background\": \"white\", \"layers\": ["
               "{\"name\": \"a\", \"video\": \"half.mov\", \"opacity\": 0.5},"
               "{\"name\": \"b\", \"opacity\": 0.5, " METER "}]");
    assert_runs(SHOT "--transparent --time 0 -o t.png &&" SHOT
                     "--transparent --fps 10 -o t.mov &&" FFMPEG "-i t.mov -pix_fmt rgba m.png");
    // Half of black over half of blue covers 3/4, of which a third is blue.
    for (int video = 0; video < 2; video++) {
        assert_file_pixel(video ? "m.png" : "t.png", 2, 8, 2, 0, 0, 85, 191);
        assert_file_pixel(video ? "m.png" : "t.png", 13, 8, 2, 0, 0, 0, 128);
    }
}

TEST(a_video_carries_its_sound_cut_padded_or_repeated) {
    assert_runs(FFMPEG "-f lavfi -i aevalsrc=t:s=48000:d=0.5 -c:a pcm_f32le 'file:-ramp: é.wav'");
    write_shot("\"audio\": \"-ramp: é.wav\", " METER);
    assert_runs("for v in v.mp4 v.webm; do " SHOT
                "--fps 10 -o $v && ffprobe -v error -count_packets"
                " -of csv=p=0 -show_entries stream=codec_name,nb_read_packets $v; done | xargs");
    assert_string_equal(shell_out, "h264,5 aac,25 vp9,5 opus,26\n");
    assert_runs(SHOT "--fps 10 --frames 3:7 -o v.mov");
    assert_ramp(14400, 19200, SIZE_MAX);
    write_shot(
        "\"audio\": \"-ramp: é.wav\", \"duration\": 0.6, \"loop\": true, \"emitters\": [{}]");
    assert_runs(SHOT "--fps 10 --frames 8:21 -o v.mov && ! ls -A | grep mote-");
    assert_ramp(38400, 62400, 28800);
}

TEST(a_clip_gives_its_length_and_its_sound_stays_with_its_picture) {
    // 1 s of picture. Its sound starts at 0.3 s, and steps up to 0.6 at 0.5 s.
    assert_runs(FFMPEG "-f lavfi -i color=s=16x16:r=10:d=1 -itsoffset 0.3 -f lavfi -i "
                       "'aevalsrc=0.6*gte(t\\,0.2):s=48000:d=0.6' -c:a pcm_s16le clip.mkv &&" FFMPEG
                       "-f lavfi -i sine=r=48000:d=0.5 padded.m4a");
    static const struct {
        const char *keys;
        size_t frames, step; // in tenths of a second
    } cases[] = {{"}]", 10, 5},
                 {", \"trim\": 0.4, \"start\": 0.2}]", 8, 3},
                 {"}], \"audio_trim\": 0.1", 10, 4},
                 {"}], \"audio_start\": 0.2", 10, 7}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        char keys[512], name[32], *bytes = NULL;
        snprintf(keys, sizeof keys,
                 "\"audio\": \"clip.mkv\", \"layers\": [{\"solid\": \"black\"}, {\"video\": "
                 "\"clip.mkv\"%s,"
                 "\"tracks\": {\"layer2.opacity\": {\"audio\": \"level\", \"range\": [1, 0], "
                 "\"gain\": 99, \"attack\": 0}, \"solid\": [[0, \"red\"]]}",
                 cases[i].keys);
        write_shot(keys);
        assert_runs(SHOT "--fps 10 -o v.mov &&" FFMPEG
                         "-i v.mov -f f32le raw -pix_fmt rgba -start_number 0 p%d.png");
        size_t size = 0;
        assert_ok(mote_file_read(scratch_path("raw"), NULL, &bytes, &size));
        assert_int_equal(size, cases[i].frames * 4800 * sizeof(float));
        assert_near(((const float *)bytes)[cases[i].step * 4800 - 50], 0, 0);
        assert_near(((const float *)bytes)[cases[i].step * 4800 + 50], 0.6, 1e-3);
        mote_release(NULL, bytes);
        for (int late = 0; late < 2; late++) {
            snprintf(name, sizeof name, "p%zu.png", cases[i].step - 1 + 2 * (size_t)late);
            assert_file_pixel(name, 8, 8, 3, late ? 255 : 0, 0, 0, 255);
        }
    }
    write_shot("\"audio\": \"padded.m4a\", " METER);
    assert_runs(SHOT "--fps 100 -o padded/%d.png && test $(ls padded | wc -l) = 50");
}

TEST(sound_drives_the_picture_in_any_range) {
    // Silent, and from 0.5 s a tone at 0.6 of full scale.
    assert_runs(FFMPEG "-f lavfi -i 'aevalsrc=0.6*gte(t\\,0.5)*sin(2*PI*1000*t):d=2' mono.wav "
                       "-af 'pan=stereo|c0=c0|c1=c0' stereo.wav -af volume=0 silent.wav");
    write_shot("\"audio\": \"song.wav\", " METER HEARING);
    assert_runs("cp mono.wav song.wav &&" SHOT "--fps 10 -o s/%d.png &&" SHOT
                "--fps 10 --frames 6:7 -o part.png && cmp part.png s/6.png");
    assert_file_pixel("s/4.png", 8, 8, 0, 102, 0, 0, 255);
    assert_file_pixel("s/19.png", 8, 8, 1, 255, 153, 0, 255);
    // Another sound under the same name is another render.
    for (int silent = 0; silent < 2; silent++) {
        assert_runs(silent ? "cp silent.wav song.wav" : "cp stereo.wav song.wav");
        assert_runs(SHOT "--fps 10 --frames 19:20 --skip-existing -o s/%d.png");
        assert_file_pixel("s/19.png", 8, 8, 1, 255, silent ? 0 : 153, 0, 255);
    }
}

TEST(a_sound_that_is_too_short_is_followed_by_silence) {
    assert_runs(FFMPEG
                "-f lavfi -i 'aevalsrc=0.6*sin(2*PI*1000*t):d=0.3' short.wav -t 0.001 tick.wav");
    write_shot("\"duration\": 4, \"audio\": \"short.wav\", " METER HEARING);
    assert_runs(SHOT "--fps 5 -o short/%d.png &&" SHOT "--set audio=tick.wav --time 3 -o tick.png");
    assert_file_pixel("short/1.png", 8, 8, 1, 51, 153, 0, 255);
    assert_file_pixel("short/19.png", 8, 8, 0, 255, 0, 0, 255);
    assert_file_pixel("tick.png", 8, 8, 0, 255, 0, 0, 255);
}

// Each job must know what was heard before its range: live particles and a slow release carry it.
TEST(parallel_and_slurm_jobs_of_a_sound_driven_effect_equal_a_full_run) {
    assert_runs(FFMPEG
                "-f lavfi -i 'aevalsrc=lt(mod(t\\,0.4)\\,0.1)*sin(2*PI*80*t):d=1.2' kicks.wav"
                " -af volume=0 hush.wav && " FFMPEG "-f lavfi -i testsrc2=s=16x16:d=1 under.mp4");
    write_shot(
        "\"audio\": \"kicks.wav\", \"layers\": [{\"video\": \"under.mp4\"}, {\"name\": \"top\","
        " \"emitters\": [{\"name\": \"e\", \"size\": 0.5, \"spread\": 3}]}], \"tracks\": {"
        "\"e.rate\": {\"audio\": \"bass\", \"range\": [0, 200], \"release\": 0.3},"
        "\"top.opacity\": {\"audio\": \"beat\", \"range\": [0.5, 1], \"release\": 0.5}}");
    assert_runs(SHOT "--fps 10 -o full/%d.png &&" SHOT
                     "--fps 10 --set audio=hush.wav --frames 7:8 -o quiet.png &&"
                     " ! (" SAME_PIXELS("quiet.png", "full/7.png") ")");
    assert_runs("PARALLEL_HOME=. parallel -j 2 " SHOT "--fps 10 --skip-existing --frames {1}:{2} "
                "-o jobs/%d.png ::: 0 7 :::+ 7 12 && diff -r full jobs");
    // As Slurm runs an array: one script, in any order, with the number in its environment.
    scratch_write("job.sh",
                  "first=$((SLURM_ARRAY_TASK_ID * 6))\n" SHOT
                  "--fps 10 --skip-existing --frames $first:$((first + 6)) -o array/%d.png");
    assert_runs("SLURM_ARRAY_TASK_ID=1 sh job.sh && SLURM_ARRAY_TASK_ID=0 sh job.sh &&"
                " diff -r full array");
}

TEST(a_video_layer_is_upright_and_on_time_and_holds_its_last_frame) {
    // Frame N starts at N² / 10 s. Its left half is a grey of 50 N + 50, and turns to the bottom.
    assert_runs(FFMPEG "-f lavfi -i \"color=s=32x32:r=10,format=gray,geq='(50*N+50)*lt(X,16)',"
                       "setpts=N*N\" -frames:v 4 -fps_mode passthrough -pix_fmt yuv420p clip.mp4");
    turn_video("clip.mp4");
    write_shot("\"duration\": 1.3, \"layers\": [{\"video\": \"clip.mp4\"}]");
    assert_runs(SHOT "--fps 10 -o c/%d.png &&" SHOT
                     "--fps 10 --frames 8:9 -o part.png && cmp part.png c/8.png");
    for (int frame = 0; frame < 13; frame++) {
        char name[32];
        snprintf(name, sizeof name, "c/%d.png", frame);
        const int grey = 50 + 50 * (int)sqrt(frame);
        assert_file_pixel(name, 2, 13, 3, grey, grey, grey, 255);
        assert_file_pixel(name, 2, 2, 3, 0, 0, 0, 255);
    }
}

TEST(missing_or_broken_media_write_nothing) {
    scratch_write("junk.bin", "This is neither sound nor video.");
    write_shot("\"audio\": \"none.wav\", " METER);
    assert_exits(SHOT "-o no/v.mp4", 1, "none.wav");
    write_shot("\"audio\": \"junk.bin\", " METER);
    assert_exits(SHOT "--frames 0:2 -o no/%d.png", 1, "junk.bin");
    write_shot("\"duration\": 1, \"layers\": [{\"name\": \"clip\", \"video\": \"junk.bin\"}]");
    assert_exits(SHOT "-o no/v.webm", 1, "junk.bin");
    assert_exits(SHOT "--set clip.video=none.mp4 -o no/v.webm", 1, "none.mp4");
    assert_runs(
        FFMPEG
        "-f lavfi -i testsrc2=s=32x32:d=2 -movflags faststart mute.mp4 &&" FFMPEG
        "-f lavfi -i sine=d=2 blind.mka && : > empty.mp4 &&"
        "for f in mute.mp4 blind.mka; do head -c $(($(wc -c < $f) * 3 / 4)) $f > cut-$f; done");
    write_shot("\"duration\": 2, \"layers\": [{\"name\": \"clip\", \"video\": \"mute.mp4\"}]");
    static const char *const wrong[] = {"clip.video=cut-mute.mp4", "clip.video=blind.mka",
                                        "clip.video=empty.mp4", "audio=cut-blind.mka",
                                        "audio=mute.mp4"};
    for (size_t i = 0; i < MOTE_COUNT_OF(wrong); i++) {
        char line[128];
        snprintf(line, sizeof line, SHOT "--set %s -o no/%%d.png", wrong[i]);
        assert_exits(line, 1, strchr(wrong[i], '=') + 1);
    }
    assert_runs("test ! -e no");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_duration_gives_the_frames_of_a_sequence_and_a_sheet),
        cmocka_unit_test(a_loop_is_fitted_to_whole_frames_or_says_why_it_cannot_loop),
        cmocka_unit_test(transparency_clears_the_backgrounds_of_layers),
        cmocka_unit_test(transparent_layers_are_laid_over_each_other_in_pictures_and_video),
        cmocka_unit_test(a_video_carries_its_sound_cut_padded_or_repeated),
        cmocka_unit_test(a_clip_gives_its_length_and_its_sound_stays_with_its_picture),
        cmocka_unit_test(sound_drives_the_picture_in_any_range),
        cmocka_unit_test(a_sound_that_is_too_short_is_followed_by_silence),
        cmocka_unit_test(parallel_and_slurm_jobs_of_a_sound_driven_effect_equal_a_full_run),
        cmocka_unit_test(a_video_layer_is_upright_and_on_time_and_holds_its_last_frame),
        cmocka_unit_test(missing_or_broken_media_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
