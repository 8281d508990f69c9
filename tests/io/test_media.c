// Sound and video files, which ffmpeg makes here, through mote_io_files().
#include "support/gpu.h"
#include "support/shell.h"

#include <mote/io.h>

#include <stdio.h>
#include <stdlib.h>

#define FFMPEG "ffmpeg -v error -y "

// Frame N is a flat grey of 4 N.
#define COUNTING(fps, frames)                                                                      \
    "-f lavfi -i 'color=s=16x16:r=" fps ",format=gray,geq=4*N' -frames:v " frames " "

typedef struct heard {
    mote_samples last;
    size_t count;
    double worst; // distance from a ramp that is upside down in the second channel
} heard;

static mote_status hear(const mote_samples *samples, void *user) {
    heard *all = user;
    all->last = *samples;
    for (size_t i = 0; i < samples->count; i++, all->count++) {
        for (size_t c = 0; c < samples->channels; c++) {
            const double expected = (c == 1 ? -1.0 : 1.0) * (double)all->count / samples->rate;
            all->worst =
                fmax(all->worst, fabs(samples->values[i * samples->channels + c] - expected));
        }
    }
    return MOTE_OK;
}

static mote_status read_sound(const char *name, heard *all) {
    *all = (heard){0};
    return mote_io_files()->read_sound(scratch_path(name), hear, all, NULL);
}

static mote_video_source video;
static mote_texture texture;

static mote_status open_video(const char *name) {
    if (video.close) {
        video.close(video.user);
    }
    MOTE_TRY(mote_io_files()->open_video(scratch_path(name), NULL, &video, NULL));
    texture =
        mote_texture_create(test_gpu(), MOTE_TEXTURE(.width = video.width, .height = video.height));
    return mote_check(texture.id);
}

static const uint8_t *texel(uint32_t x, uint32_t y) {
    static uint8_t found[4];
    assert_ok(mote_texture_read_wait(texture, MOTE_REGION(x, y, 1, 1), found, sizeof found));
    return found;
}

static int frame_at(double time) {
    assert_ok(video.show(time, true, texture, video.user));
    return (texel(8, 8)[1] + 2) / 4;
}

static void assert_texel(uint32_t x, uint32_t y, const int expected[4]) {
    assert_ok(video.show(0, true, texture, video.user));
    const uint8_t *found = texel(x, y);
    for (int c = 0; c < 4; c++) {
        assert_near(found[c], expected[c], 2);
    }
}

TEST(sound_keeps_its_samples_its_rate_and_its_channels) {
    assert_runs(FFMPEG "-f lavfi -i 'aevalsrc=t|-t|t:s=22050:d=0.8' 'file:-é: 50%d.flac' "
                       "-af 'pan=mono|c0=c0' mono.wav");
    heard all;
    assert_ok(read_sound("-é: 50%d.flac", &all));
    assert_int_equal(all.count, 17640);
    assert_int_equal(all.last.rate, 22050);
    assert_int_equal(all.last.channels, 3);
    assert_near(all.worst, 0, 1e-6);
    assert_ok(read_sound("mono.wav", &all));
    assert_int_equal(all.last.channels, 1);
    assert_near(all.worst, 0, 1e-4);
}

TEST(every_time_gives_its_frame_in_any_order) {
    // Frame N starts at N² / 100 s, so the later ones last longer than a decoder's lead.
    assert_runs(FFMPEG COUNTING(
        "100", "40") "-vf setpts=N*N -fps_mode passthrough -pix_fmt yuv420p "
                     "-crf 4 -g 8 -bf 2 uneven.mp4 && " FFMPEG "-i uneven.mp4 -c copy uneven.ts");
    for (int kind = 0; kind < 2; kind++) {
        assert_ok(open_video(kind ? "uneven.ts" : "uneven.mp4"));
        for (int n = 1; n < 40 && kind == 0; n++) {
            assert_int_equal(frame_at(n * n / 100.0 - 0.001), n - 1);
            assert_int_equal(frame_at(n * n / 100.0), n);
        }
        static const double times[] = {12.9, 0.5, 2.56, 900, 16, -1};
        for (size_t i = 0; i < MOTE_COUNT_OF(times); i++) {
            assert_int_equal(frame_at(times[i]), (int)fmin(sqrt(100 * fmax(times[i], 0)), 39));
        }
    }
}

TEST(times_that_were_rounded_to_milliseconds_are_not_late) {
    assert_runs(FFMPEG COUNTING("30", "20") "-c:v ffv1 even.mkv");
    assert_ok(open_video("even.mkv"));
    for (int frame = 0; frame < 50; frame++) {
        assert_int_equal(frame_at(frame / 60.0), frame < 40 ? frame / 2 : 19);
    }
    // Without waiting it gets there too, and a frame that is there is not written again.
    while (texel(8, 8)[1] != 4 * 12) {
        assert_ok(video.show(0.4, false, texture, video.user));
    }
    assert_ok(mote_texture_write(texture, MOTE_REGION(8, 8, 1, 1), "\0\0\0", 4));
    assert_int_equal(frame_at(0.41), 0);
}

TEST(colours_follow_the_tags) {
    // Orange (220, 120, 40), by each standard's own formulas.
    static const struct {
        const char *size, *tags;
        double red, blue, luma_range, chroma_range;
    } cases[] = {{"16x16", "-colorspace bt709", 0.2126, 0.0722, 219, 224},
                 {"16x16", "", 0.299, 0.114, 219, 224},
                 {"1280x2", "", 0.2126, 0.0722, 219, 224},
                 {"1280x2", "-colorspace smpte170m -color_range pc", 0.299, 0.114, 255, 255}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        const double kr = cases[i].red, kb = cases[i].blue, chroma = cases[i].chroma_range / 255;
        const double y = kr * 220 + (1 - kr - kb) * 120 + kb * 40;
        char line[400];
        snprintf(line, sizeof line,
                 FFMPEG "-f lavfi -i color=s=%s,format=yuv420p,lutyuv=%.0f:%.0f:%.0f -frames:v 1 "
                        "-c:v ffv1 %s orange.mkv",
                 cases[i].size, (cases[i].luma_range < 255) * 16 + y * cases[i].luma_range / 255,
                 128 + chroma * (40 - y) / (2 - 2 * kb), 128 + chroma * (220 - y) / (2 - 2 * kr),
                 cases[i].tags);
        assert_runs(line);
        assert_ok(open_video("orange.mkv"));
        assert_texel(1, 1, (const int[]){220, 120, 40, 255});
    }
}

TEST(alpha_is_kept_and_multiplied_in) {
    assert_runs(FFMPEG "-f lavfi -i \"color=s=32x16:d=0.04,format=rgba,geq=r=200:g=100:b=0:"
                       "a='160*lt(X,16)'\" -c:v prores_ks -pix_fmt yuva444p10le a.mov "
                       "-c:v libvpx-vp9 -lossless 1 -pix_fmt yuva420p a.webm "
                       "-vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse' a.gif");
    for (int i = 0; i < 3; i++) {
        assert_ok(open_video((const char *[]){"a.mov", "a.webm", "a.gif"}[i]));
        const int alpha = i < 2 ? 160 : 255;
        assert_texel(4, 8, (const int[]){200 * alpha / 255, 100 * alpha / 255, 0, alpha});
        assert_texel(28, 8, (const int[]){0, 0, 0, 0});
    }
}

TEST(a_video_is_turned_upright_with_square_pixels) {
    // White on the left.
    assert_runs(FFMPEG "-f lavfi -i \"color=s=32x16:d=0.04,format=gray,geq='255*lt(X,16)',"
                       "setsar=3/2\" -pix_fmt yuv420p wide.mp4");
    assert_ok(open_video("wide.mp4"));
    assert_true(video.width == 48 && video.height == 16);
    assert_texel(18, 8, (const int[]){255, 255, 255, 255});
    turn_video("wide.mp4");
    assert_ok(open_video("wide.mp4"));
    assert_true(video.width == 16 && video.height == 48);
    assert_texel(8, 4, (const int[]){0, 0, 0, 255});
    assert_texel(8, 44, (const int[]){255, 255, 255, 255});
}

TEST(bad_files_are_refused_by_name) {
    assert_runs(FFMPEG "-f lavfi -i testsrc=s=64x64:d=2 -movflags +faststart mute.mp4 && "
                       "head -c $(($(wc -c < mute.mp4) - 200)) mute.mp4 > cut.mp4 && " FFMPEG
                       "-f lavfi -i sine=d=0.1 tone.wav && mkfifo pipe.mp4");
    scratch_write("junk.mp4", "This is neither sound nor video.");
    heard all;
    assert_fails(read_sound("none.wav", &all), MOTE_ERROR_IO, "none.wav': No such file");
    assert_fails(read_sound("junk.mp4", &all), MOTE_ERROR_FORMAT, "junk.mp4': ffmpeg says");
    assert_fails(read_sound("mute.mp4", &all), MOTE_ERROR_FORMAT, "mute.mp4': It has no sound");
    assert_fails(open_video("pipe.mp4"), MOTE_ERROR_IO, "pipe.mp4': It is not an ordinary file");
    assert_fails(open_video("junk.mp4"), MOTE_ERROR_FORMAT, "junk.mp4': ffmpeg says");
    assert_fails(open_video("cut.mp4"), MOTE_ERROR_FORMAT, "cut.mp4': The file is cut short");
    assert_fails(open_video("tone.wav"), MOTE_ERROR_FORMAT, "tone.wav': It has no video");

    char *path = mote_copy_text(NULL, getenv("PATH"));
    setenv("PATH", scratch_path(""), 1);
    assert_fails(read_sound("tone.wav", &all), MOTE_ERROR_UNSUPPORTED, "wav': ffprobe cannot be");
    assert_fails(open_video("mute.mp4"), MOTE_ERROR_UNSUPPORTED, "Install ffmpeg");
    setenv("PATH", path, 1);
    mote_release(NULL, path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_keeps_its_samples_its_rate_and_its_channels),
        cmocka_unit_test(every_time_gives_its_frame_in_any_order),
        cmocka_unit_test(times_that_were_rounded_to_milliseconds_are_not_late),
        cmocka_unit_test(colours_follow_the_tags),
        cmocka_unit_test(alpha_is_kept_and_multiplied_in),
        cmocka_unit_test(a_video_is_turned_upright_with_square_pixels),
        cmocka_unit_test(bad_files_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
