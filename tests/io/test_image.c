#include "support/check.h"

#include <mote/io.h>
#include <mote/random.h>

#include <dirent.h>
#include <png.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <jpeglib.h>

enum {
    WIDTH = 32,
    HEIGHT = 16
};

static char *encoded;
static size_t encoded_size;

static FILE *start_encoding(void) {
    free(encoded);
    return open_memstream(&encoded, &encoded_size);
}

static mote_status decode(size_t size, mote_image *image) {
    return mote_image_decode("art", encoded, size, NULL, image);
}

static uint32_t sample(uint32_t pixel, uint32_t channel, int depth) {
    return mote_random(1, pixel, channel, 0) >> (32 - depth);
}

static void encode_png(int type, int depth, int interlace) {
    FILE *file = start_encoding();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, WIDTH, HEIGHT, depth, type, interlace, 0, 0);
    png_set_gAMA(png, info, 1.0);
    if (type == PNG_COLOR_TYPE_PALETTE) {
        png_color colors[256];
        png_byte alphas[256];
        for (int i = 0; i < 256; i++) {
            colors[i] = (png_color){i, 255 - i, 7};
            alphas[i] = i ^ 85;
        }
        png_set_PLTE(png, info, colors, 1 << depth);
        png_set_tRNS(png, info, alphas, 1 << depth, NULL);
    }
    const uint32_t channels = png_get_channels(png, info);
    png_write_info(png, info);
    png_set_packing(png);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--) {
        for (uint32_t y = 0; y < HEIGHT; y++) {
            uint8_t row[WIDTH * 8];
            uint8_t *out = row;
            for (uint32_t i = 0; i < WIDTH * channels; i++) {
                const uint32_t value = sample(y * WIDTH + i / channels, i % channels, depth);
                if (depth == 16) {
                    *out++ = value >> 8;
                }
                *out++ = value & 255;
            }
            png_write_row(png, row);
        }
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static double expected_channel(int type, int depth, uint32_t pixel, uint32_t channel) {
    if (type == PNG_COLOR_TYPE_PALETTE) {
        const uint32_t index = sample(pixel, 0, depth);
        return (uint32_t[]){index, 255 - index, 7, index ^ 85}[channel];
    }
    if (channel == 3 && !(type & PNG_COLOR_MASK_ALPHA)) {
        return 255;
    }
    const uint32_t stored = type & PNG_COLOR_MASK_COLOR ? channel : channel / 3;
    return sample(pixel, stored, depth) * 255.0 / ((1 << depth) - 1);
}

TEST(reads_every_type_of_png) {
    static const int types[][2] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
                                   {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
    for (size_t i = 0; i < 2 * MOTE_COUNT_OF(types); i++) {
        const int type = types[i / 2][0];
        const int depth = types[i / 2][1];
        encode_png(type, depth, i % 2);
        mote_image image;
        assert_ok(decode(encoded_size, &image));
        assert_true(image.width == WIDTH && image.height == HEIGHT);
        for (uint32_t j = 0; j < WIDTH * HEIGHT * 4; j++) {
            assert_near(image.pixels[j], expected_channel(type, depth, j / 4, j % 4), 0.5);
        }
        mote_release(NULL, image.pixels);
    }
}

// Grey 40, but for 200 in the top left quarter.
static void encode_jpeg(J_COLOR_SPACE space, int channels, bool progressive, uint8_t orientation) {
    FILE *file = start_encoding();
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = WIDTH;
    jpeg.image_height = HEIGHT;
    jpeg.input_components = channels;
    jpeg.in_color_space = space;
    jpeg_set_defaults(&jpeg);
    if (progressive) {
        jpeg_simple_progression(&jpeg);
    }
    jpeg_start_compress(&jpeg, TRUE);
    uint8_t exif[28] = "Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1";
    exif[25] = orientation;
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif, sizeof exif);
    for (int y = 0; y < HEIGHT; y++) {
        uint8_t row[WIDTH * 4];
        for (int i = 0; i < WIDTH * channels; i++) {
            const bool bright = i / channels < WIDTH / 2 && y < HEIGHT / 2;
            row[i] = i % channels == 3 ? 255 : (bright ? 200 : 40);
        }
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fclose(file);
}

TEST(reads_every_type_of_jpeg_upright) {
    static const J_COLOR_SPACE spaces[] = {JCS_GRAYSCALE, JCS_RGB, JCS_CMYK};
    static const int channels[] = {1, 3, 4};
    for (uint32_t i = 0; i < 48; i++) {
        const uint32_t turn = i % 8;
        encode_jpeg(spaces[i % 3], channels[i % 3], i >= 24, turn + 1);
        mote_image image;
        assert_ok(decode(encoded_size, &image));
        assert_int_equal(image.width, turn < 4 ? WIDTH : HEIGHT);
        // Exif's orientations take the first pixel to each corner in turn, clockwise.
        const bool right = turn % 4 == 1 || turn % 4 == 2;
        const bool bottom = turn % 4 >= 2;
        for (uint32_t j = 0; j < WIDTH * HEIGHT * 4; j++) {
            const bool bright = (j / 4 % image.width >= image.width / 2) == right &&
                                (j / 4 / image.width >= image.height / 2) == bottom;
            assert_near(image.pixels[j], j % 4 == 3 ? 255 : (bright ? 200 : 40), 2);
        }
        mote_release(NULL, image.pixels);
    }
}

TEST(refuses_broken_and_oversized_images) {
    mote_image image;
    encode_png(PNG_COLOR_TYPE_RGB, 8, 0);
    for (size_t size = 0; size < encoded_size; size += 13) {
        assert_fails(decode(size, &image), MOTE_ERROR_FORMAT, "'art' is");
        assert_null(image.pixels);
    }
    encoded[encoded_size / 2] ^= 1;
    assert_fails(decode(encoded_size, &image), MOTE_ERROR_FORMAT, "broken PNG");

    encode_jpeg(JCS_RGB, 3, false, 1);
    for (size_t size = 2; size < encoded_size - 2; size += 3) {
        assert_fails(decode(size, &image), MOTE_ERROR_FORMAT, "broken JPEG");
    }
    char *frame = encoded;
    while (memcmp(frame, "\xff\xc0", 2) != 0) {
        frame++;
    }
    memset(frame + 5, 0x70, 4);
    assert_fails(decode(encoded_size, &image), MOTE_ERROR_LIMIT, "28784 x 28784");
    assert_fails(mote_image_read("absent.png", NULL, &image), MOTE_ERROR_IO, "'absent.png'");
    assert_fails(mote_image_read(".", NULL, &image), MOTE_ERROR_IO, "directory");
}

static size_t count_files(void) {
    DIR *folder = opendir(".");
    size_t count = 0;
    while (readdir(folder)) {
        count++;
    }
    closedir(folder);
    return count - 2;
}

TEST(a_written_png_is_whole_or_absent) {
    char folder[] = BUILD_DIR "/images-XXXXXX";
    assert_int_equal(chdir(mkdtemp(folder)), 0);
    static uint8_t pixels[64 * 64 * 4];
    for (uint32_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = sample(i, 0, 8);
    }
    const char *name = "café 1.PNG";
    const mote_image large = {64, 64, pixels};
    const mote_image small = {7, 5, pixels};
    assert_ok(mote_image_write_png(name, &large));
    assert_int_equal(symlink(name, "link"), 0);
    assert_ok(mote_image_write_png("link", &small));

    // A limit on file size fails writes as a full disk does: early on, or only at the close.
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, limit.rlim_max});
    const mote_status replacing = mote_image_write_png(name, &large);
    const mote_status creating = mote_image_write_png("new.png", &small);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_int_equal(replacing, MOTE_ERROR_IO);
    assert_fails(creating, MOTE_ERROR_IO, "Cannot write 'new.png': File too large");
    assert_fails(mote_image_write_png("no/a.png", &small), MOTE_ERROR_IO, "'no/a.png'");
    assert_fails(mote_image_write_png(name, &(mote_image){0, 1, pixels}), MOTE_ERROR_ARGUMENT,
                 "0 x 1");
    assert_int_equal(count_files(), 2);

    counting_allocator counts = {0};
    const mote_allocator hooks = counting_hooks(&counts);
    mote_image image;
    assert_ok(mote_io_files()->read_image(name, &hooks, &image, NULL));
    assert_true(image.width == 7 && image.height == 5 && counts.live == 1);
    assert_memory_equal(image.pixels, pixels, 7 * 5 * 4);
    mote_release(&hooks, image.pixels);

    assert_int_equal(truncate(name, MOTE_FILE_MAX_SIZE + 1L), 0);
    assert_fails(mote_image_read(name, NULL, &image), MOTE_ERROR_LIMIT, "1073741824 bytes");
    assert_int_equal(remove(name) | remove("link") | rmdir(folder), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_type_of_png),
        cmocka_unit_test(reads_every_type_of_jpeg_upright),
        cmocka_unit_test(refuses_broken_and_oversized_images),
        cmocka_unit_test(a_written_png_is_whole_or_absent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
