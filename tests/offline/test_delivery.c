// Deep pictures, dither, sheets, ProRes and quality. ffmpeg decodes each file.
#include "offline/pictures.h"

#include <mote/io.h>

#include <stdio.h>

#define SHADER(color)                                                                              \
    "@fragment fn f(@builtin(position) at: vec4f) -> @location(0) vec4f { return " color "; }"

static union {
    uint8_t bytes[1 << 16];
    uint16_t words[1 << 15];
    float floats[1 << 14];
} raw;

static void decode(const char *name, const char *pixel_format) {
    char line[200], *bytes = NULL;
    size_t size = 0;
    snprintf(line, sizeof line, "ffmpeg -v error -y -i %s -pix_fmt %s -f rawvideo raw", name,
             pixel_format);
    assert_runs(line);
    assert_ok(mote_file_read(scratch_path("raw"), NULL, &bytes, &size));
    assert_uint_in_range(size, 1, sizeof raw);
    memcpy(&raw, bytes, size);
    mote_release(NULL, bytes);
}

static double linear(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

TEST(a_slow_gradient_has_no_bands_and_exact_levels_stay_exact) {
    // Red climbs two levels in all. Green has every level in turn.
    scratch_write("slow.wgsl",
                  "@fragment fn f(@location(0) uv: vec2f) -> @location(0) vec4f {"
                  "  return vec4f(vec3f(40 + 2 * uv.x, floor(uv.x * 256), 0) / 255, 1); }");
    for (int run = 0; run < 2; run++) {
        assert_runs(run ? "mote render slow.wgsl --size 256x8 --supersample 3 -o s1.png"
                        : "mote render slow.wgsl --size 256x8 --frames 0:2 -o s%d.png");
        decode("s1.png", "rgba");
        double sums[32] = {0};
        for (size_t i = 0; i < (size_t)256 * 8; i++) {
            sums[i % 256 / 8] += raw.bytes[4 * i];
            assert_int_equal(raw.bytes[4 * i + 1], i % 256);
            assert_int_equal(raw.bytes[4 * i + 2], 0);
            assert_int_equal(raw.bytes[4 * i + 3], 255);
        }
        for (int block = 0; block < 32; block++) {
            assert_near(sums[block] / 64, 40 + 2 * (block + 0.5) / 32, 0.1);
        }
        assert_runs(run ? ":" : "cmp -n $(($(wc -c < s0.png) - 60)) s0.png s1.png");
    }
}

TEST(a_faint_glow_keeps_its_colour) {
    scratch_write("faint.wgsl", SHADER("vec4f(0.8, 0.4, 0.2, 1) * 2 / 255"));
    assert_runs("mote render faint.wgsl --size 8x8 --transparent -o faint.png");
    assert_file_pixel("faint.png", 5, 3, 0, 204, 102, 51, 2);
}

TEST(sixteen_bits_and_prores_hold_more_than_eight) {
    // Over 256 pixels, it rises by 32 levels of 8 bits.
    scratch_write("deep.wgsl", SHADER("vec4f(vec3f(0.25 + at.x / 2048), 1) * 0.5"));
    assert_runs(
        "deep='mote render deep.wgsl --size 256x16 --transparent';"
        "$deep --depth 16 -o deep.png && $deep --frames 0:1 -o deep.mov && ffprobe -v error "
        "-of csv=p=0 -show_entries stream=codec_tag_string,color_space,color_primaries "
        "deep.mov");
    assert_string_equal(shell_out, "ap4h,bt709,bt709\n");
    for (int video = 0; video < 2; video++) {
        decode(video ? "deep.mov" : "deep.png", "rgba64");
        int steps = 0;
        for (size_t x = 0; x < 256; x++) {
            const uint16_t *pixel = raw.words + 4 * x;
            assert_near(pixel[1] / 65535.0, 0.25 + ((double)x + 0.5) / 2048, video ? 3e-3 : 3e-4);
            assert_near(pixel[3] / 65535.0, 0.5, video ? 3e-3 : 2e-5);
            steps += x > 0 && pixel[1] > pixel[-3];
        }
        assert_int_in_range(steps, video ? 80 : 255, 255);
    }
}

TEST(an_exr_is_linear_and_premultiplied_and_passes_white) {
    // A colour at half alpha, a very bright one, light alone, and nothing; in 20 rows, for two
    // blocks.
    scratch_write("hdr.wgsl", SHADER("array(vec4f(0.4, 0.2, 0.1, 0.5), vec4f(2, 1, at.y / 20, 1),"
                                     "vec4f(0.5, 0.25, 0, 0), vec4f())[u32(at.x)]"));
    assert_runs("mote render hdr.wgsl --size 4x20 --transparent -o hdr.exr");
    decode("hdr.exr", "gbrapf32");
    for (size_t y = 0; y < 20; y++) {
        const double expected[4][4] = {{linear(0.8) / 2, linear(0.4) / 2, linear(0.2) / 2, 0.5},
                                       {linear(2), 1, linear(((double)y + 0.5) / 20), 1},
                                       {linear(0.5), linear(0.25), 0, linear(0.5)}};
        for (size_t i = 0; i < 16; i++) {
            const size_t x = i / 4, plane = (const size_t[]){2, 0, 1, 3}[i % 4];
            assert_near(raw.floats[plane * 80 + y * 4 + x], expected[x][i % 4],
                        expected[x][i % 4] / 250);
        }
    }
}

TEST(skip_existing_knows_a_whole_exr_and_a_whole_mov) {
    write_shaders();
    assert_runs(
        "for name in f%d.exr f.mov; do mkdir out; again=\"" CLOCK
        "--size 8x40 --frames 0:2 --skip-existing -o out/$name\"; $again && cp -r out all &&"
        "truncate -s -1 $(ls out/* | tail -1) && touch -t 200001010000 out/* && $again &&"
        "diff -r all out && find out -type f -mtime -1 && rm -r all out; done;"
        "mkdir tight; ln -s /dev/full tight/a.exr");
    assert_string_equal(shell_out, "out/f1.exr\nout/f.mov\n");
    assert_exits(CLOCK "-o tight/a.exr", 1, "'tight/a.exr': No space left");
}

TEST(a_sheet_has_its_frames_row_by_row_and_fades_to_clear) {
    write_shaders();
    assert_runs(CLOCK "--size 40x20 --sheet 3x2 --fps 10 --frames 1:10 -o sheet.png");
    decode("sheet.png", "rgba");
    for (size_t i = 0; i < (size_t)120 * 40; i++) {
        const size_t column = i % 120 / 40, row = i / 120 / 20, x = i % 40, y = i / 120 % 20;
        const uint8_t *pixel = raw.bytes + 4 * i;
        if (x == 0 || x == 39 || y == 0 || y == 19) {
            assert_memory_equal(pixel, "\0\0\0", 4);
        } else if (pixel[3] > 0) {
            assert_near(pixel[0], 255 * (0.1 + 0.15 * (double)(3 * row + column)), 1);
        }
        if (y == 10 && x > 0 && x <= 20) {
            assert_true(x < 5 ? pixel[3] > pixel[-1] && pixel[3] < 255 : pixel[3] == 255);
        }
    }
    assert_runs(CLOCK "--sheet 2x1 --fps 5 --set background=red -o solid.png");
    assert_file_pixel("solid.png", 16, 8, 0, 255, 0, 0, 255);
    assert_file_pixel("solid.png", 24, 8, 0, 51, 102, 204, 255);
}

TEST(a_cell_is_the_frame_of_a_full_run) {
    assert_runs("flow='mote render flow --size 40x40 --set count=300 --set trails=0.3 --depth 16';"
                "$flow --sheet 2x2 --frames 4:20 -o cells.png &&"
                "$flow --transparent --frames 16:17 -o frame.png &&"
                "ffmpeg -v error -i cells.png -vf crop=30:30:45:45 -f md5 - &&"
                "ffmpeg -v error -i frame.png -vf crop=30:30:5:5 -f md5 -");
    assert_int_equal(strlen(shell_out), 74);
    assert_memory_equal(shell_out, shell_out + 37, 37);
}

TEST(a_lower_quality_makes_a_smaller_video) {
    assert_runs(
        "for kind in mp4 webm mov gif; do for quality in 1 100; do"
        "  mote render sprites --size 96x64 --frames 0:2 --quality $quality -o $quality.$kind;"
        "done; test $((2 * $(wc -c < 1.$kind))) -lt $(wc -c < 100.$kind) || exit 1; done");
}

TEST(wrong_calls_say_what_to_do) {
    assert_exits("mote render flow --sheet 8 -o a.png", 2, "such as 8x8");
    assert_exits("mote render flow --sheet 2x2 -o a.mp4", 2, "one .png or .exr");
    assert_exits("mote render flow --sheet 65536x65536 -o a.png", 2, "that of one cell");
    assert_exits("mote render flow --depth 12 -o a.png", 2, "8 or 16");
    assert_exits("mote render flow --depth 16 --frames 0:1 -o a.mp4", 2, "for a .png");
    assert_exits("mote render flow --quality 50 -o a.png", 2, "for a video");
    assert_exits("mote render flow --frames 0:2 -o a.exr", 2, "frame%04d.exr");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_gradient_has_no_bands_and_exact_levels_stay_exact),
        cmocka_unit_test(a_faint_glow_keeps_its_colour),
        cmocka_unit_test(sixteen_bits_and_prores_hold_more_than_eight),
        cmocka_unit_test(an_exr_is_linear_and_premultiplied_and_passes_white),
        cmocka_unit_test(skip_existing_knows_a_whole_exr_and_a_whole_mov),
        cmocka_unit_test(a_sheet_has_its_frames_row_by_row_and_fades_to_clear),
        cmocka_unit_test(a_cell_is_the_frame_of_a_full_run),
        cmocka_unit_test(a_lower_quality_makes_a_smaller_video),
        cmocka_unit_test(wrong_calls_say_what_to_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
