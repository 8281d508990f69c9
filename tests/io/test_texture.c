#include "support/gpu.h"
#include "support/scratch.h"

#include <mote/io.h>

#include <stdio.h>

TEST(a_loaded_texture_is_premultiplied) {
    uint8_t pixels[] = {200, 100, 50, 255, 200, 100, 50, 128, 200, 100, 50, 0};
    const char *path = scratch_path("three pixels é.PNG");
    assert_ok(mote_image_write_png(path, &(mote_image){3, 1, pixels}));
    uint8_t texels[12];
    assert_ok(mote_texture_read_wait(mote_texture_load(test_gpu(), path, NULL), NULL, texels, 12));
    assert_memory_equal(texels,
                        MOTE_ARRAY(uint8_t, 200, 100, 50, 255, 100, 50, 25, 128, 0, 0, 0, 0), 12);

    const mote_texture srgb = mote_texture_load(
        test_gpu(), path,
        MOTE_TEXTURE(.format = MOTE_FORMAT_RGBA8_SRGB, .levels = MOTE_ALL_LEVELS));
    assert_ok(mote_texture_read_wait(srgb, NULL, texels, 12));
    assert_int_equal(mote_texture_get_info(srgb)->levels, 2);
    assert_near(texels[4], 147, 1); // 200 is 0.578 in linear light, and 0.290 encodes as 147

    assert_fails(mote_check(mote_texture_load(test_gpu(), "absent.png", NULL).id), MOTE_ERROR_IO,
                 "absent.png");
    assert_fails(
        mote_check(mote_texture_load(test_gpu(), path, MOTE_TEXTURE(.format = MOTE_FORMAT_R8)).id),
        MOTE_ERROR_ARGUMENT, "r8unorm");
}

TEST(targets_of_every_colour_format_save_alike) {
    const mote_shader shader = mote_shader_create(
        test_gpu(),
        "@fragment fn main() -> @location(0) vec4f { return vec4f(1, 0.6, 0.2, 1) / 3; }");
    const mote_format formats[] = {MOTE_FORMAT_RGBA8, MOTE_FORMAT_BGRA8, MOTE_FORMAT_RGB10A2,
                                   MOTE_FORMAT_RGBA16_FLOAT, MOTE_FORMAT_RGBA32_FLOAT};
    const char *path = scratch_path("saved.png");
    for (size_t i = 0; i < MOTE_COUNT_OF(formats); i++) {
        const mote_target target = mote_target_create(
            test_gpu(), MOTE_TARGET(.width = 65, .height = 2, .format = formats[i]));
        assert_ok(mote_render(shader, target));
        assert_ok(mote_target_save_png(target, path));
        mote_image image;
        assert_ok(mote_image_read(path, NULL, &image));
        assert_int_equal(image.width * image.height, 130);
        for (size_t c = 0; c < 4; c++) {
            assert_near(image.pixels[516 + c], MOTE_ARRAY(int, 255, 153, 51, 85)[c], 2);
        }
        mote_release(NULL, image.pixels);
    }
    const mote_target integers = mote_target_create(
        test_gpu(), MOTE_TARGET(.width = 1, .height = 1, .format = MOTE_FORMAT_R32_UINT));
    assert_fails(mote_target_save_png(integers, path), MOTE_ERROR_ARGUMENT, "r32uint");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_texture_is_premultiplied),
        cmocka_unit_test(targets_of_every_colour_format_save_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
