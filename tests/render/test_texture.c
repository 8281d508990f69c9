// Textures, samplers and targets on the real driver.
#include "support/gpu.h"

#include <stdio.h>
#include <stdlib.h>

// A shader that returns `color`, which may use `uv` and the texture `t`.
static mote_shader sampling(const char *type, const char *color, mote_texture texture) {
    char source[512];
    snprintf(source, sizeof source,
             "@group(0) @binding(0) var t: %s; @group(0) @binding(1) var t_sampler: sampler;"
             "@group(0) @binding(2) var other: sampler;"
             "@fragment fn f(@location(0) uv: vec2f) -> @location(0) vec4f { return %s; }",
             type, color);
    const mote_shader shader = mote_shader_create(test_gpu(), source);
    assert_ok(mote_shader_set_texture(shader, "t", texture));
    return shader;
}

static void assert_red(mote_shader shader, int red) {
    const mote_target target = test_target(1, 1);
    assert_ok(mote_render(shader, target));
    assert_pixel(target, 0, 0, red, 0, 0, 255);
}

TEST(every_colour_format_reads_back_exactly_at_any_width) {
    const uint32_t widths[] = {1, 63, 64, 65};
    uint8_t written[65 * 3 * 16];
    uint8_t read[sizeof written];
    for (size_t i = 0; i < sizeof written; i++) {
        written[i] = (uint8_t)(i * 7 % 113);
    }
    for (mote_format format = MOTE_FORMAT_R8; format < MOTE_FORMAT_DEPTH16; format++) {
        for (size_t i = 0; i < MOTE_COUNT_OF(widths); i++) {
            const size_t size = (size_t)widths[i] * 3 * mote_format_describe(format)->bytes;
            const mote_texture texture = mote_texture_create(
                test_gpu(), MOTE_TEXTURE(.width = widths[i], .height = 3, .format = format,
                                         .pixels = written, .pixels_size = size));
            memset(read, 255, sizeof read);
            assert_ok(mote_texture_read_wait(texture, NULL, read, size));
            assert_memory_equal(read, written, size);
            mote_texture_destroy(texture);
        }
    }
}

TEST(regions_are_written_copied_and_kept_through_growth) {
    const mote_texture array = mote_texture_create(
        test_gpu(), MOTE_TEXTURE(.width = 3, .height = 2, .dimension = MOTE_DIMENSION_2D_ARRAY,
                                 .format = MOTE_FORMAT_R8));
    const mote_shader shader =
        sampling("texture_2d_array<f32>", "textureLoad(t, vec2u(0, 1), 1, 0)", array);
    assert_ok(mote_texture_write(array, MOTE_REGION(1, 0, 2, 2), "abcd", 4));
    assert_ok(mote_texture_add_layers(array, 1));
    assert_ok(
        mote_texture_copy(array, MOTE_REGION(.y = 1, .layer = 1), array, MOTE_REGION(1, 0, 2, 1)));
    assert_fails(mote_texture_write(array, MOTE_REGION(2, 0, 2, 1), "xy", 2), MOTE_ERROR_ARGUMENT,
                 "does not fit");
    assert_fails(mote_texture_write(array, NULL, "xy", 2), MOTE_ERROR_ARGUMENT, "12 bytes");
    char read[12];
    assert_ok(mote_texture_read_wait(array, NULL, read, sizeof read));
    assert_memory_equal(read, "\0ab\0cd\0\0\0ab\0", sizeof read);
    assert_red(shader, 'a');
}

TEST(cubes_volumes_floats_and_integers_are_sampled) {
    const uint8_t six[] = {10, 20, 30, 40, 50, 60};
    mote_texture_desc desc =
        *MOTE_TEXTURE(.width = 1, .height = 1, .layers = 6, .dimension = MOTE_DIMENSION_CUBE,
                      .format = MOTE_FORMAT_R8, .pixels = six, .pixels_size = 6);
    const mote_texture cube = mote_texture_create(test_gpu(), &desc);
    assert_red(sampling("texture_cube<f32>", "textureSample(t, t_sampler, vec3f(0, -1, 0))", cube),
               40);
    desc.dimension = MOTE_DIMENSION_3D;
    assert_red(sampling("texture_3d<f32>", "textureSample(t, t_sampler, vec3f(0.5))",
                        mote_texture_create(test_gpu(), &desc)),
               35);

    desc = *MOTE_TEXTURE(.width = 1, .height = 1, .format = MOTE_FORMAT_R32_FLOAT,
                         .pixels = &(float){0.2f}, .pixels_size = 4);
    assert_red(sampling("texture_2d<f32>", "textureSample(t, t_sampler, uv)",
                        mote_texture_create(test_gpu(), &desc)),
               51);
    desc.format = MOTE_FORMAT_R32_SINT;
    desc.pixels = &(int32_t){-77};
    const mote_shader integers =
        sampling("texture_2d<i32>", "vec4f(f32(textureLoad(t, vec2u(), 0).r) / -255, 0, 0, 1)",
                 mote_texture_create(test_gpu(), &desc));
    assert_red(integers, 77);
    assert_fails(mote_shader_set_texture(integers, "t", cube), MOTE_ERROR_ARGUMENT,
                 "texture_2d<i32>");
}

TEST(a_sampler_follows_its_texture_until_it_is_set) {
    const mote_texture pair = mote_texture_create(
        test_gpu(), MOTE_TEXTURE(.width = 2, .height = 1, .format = MOTE_FORMAT_R8,
                                 .filter = MOTE_FILTER_NEAREST, .wrap = MOTE_WRAP_REPEAT,
                                 .pixels = (uint8_t[]){100, 200}, .pixels_size = 2));
    const char *type = "texture_2d<f32>";
    assert_red(sampling(type, "textureSample(t, other, vec2f(1.375))", pair), 200);
    assert_red(sampling(type, "textureSample(t, other, vec2f(0.375))", pair), 125);
    const mote_shader shader = sampling(type, "textureSample(t, t_sampler, vec2f(1.375))", pair);
    assert_red(shader, 100);
    mote_shader_set_sampler(shader, "t_sampler", MOTE_SAMPLER(.wrap_x = MOTE_WRAP_MIRROR));
    assert_red(shader, 175);
    mote_shader_set_sampler(shader, "t_sampler", NULL);
    assert_red(shader, 100);
}

TEST(mipmaps_are_means_also_of_odd_sizes_and_in_linear_light) {
    uint8_t ramp[2][5 * 3];
    for (size_t i = 0; i < sizeof ramp; i++) {
        ramp[i / 15][i % 15] = (uint8_t)(i % 5 * 40 + i / 15 * 20);
    }
    const mote_texture layers = mote_texture_create(
        test_gpu(), MOTE_TEXTURE(.width = 5, .height = 3, .layers = 2,
                                 .dimension = MOTE_DIMENSION_2D_ARRAY, .format = MOTE_FORMAT_R8,
                                 .levels = MOTE_ALL_LEVELS, .pixels = ramp, .pixels_size = 30));
    assert_int_equal(mote_texture_get_info(layers)->levels, 3);
    uint8_t read[4];
    assert_ok(mote_texture_read_wait(
        layers, MOTE_REGION(.width = 2, .height = 1, .layers = 2, .level = 1), read, 4));
    assert_near(read[0], (40 + 80 / 2.0) / 2.5, 1);
    assert_near(read[3], (80 / 2.0 + 120 + 160) / 2.5 + 20, 1);

    const mote_texture srgb = mote_texture_create(
        test_gpu(),
        MOTE_TEXTURE(.width = 2, .height = 1, .format = MOTE_FORMAT_RGBA8_SRGB, .levels = 2,
                     .pixels = (uint8_t[]){0, 0, 0, 255, 255, 0, 0, 255}, .pixels_size = 8));
    assert_ok(mote_texture_read_wait(srgb, MOTE_REGION(0, 0, 1, 1, .level = 1), read, 4));
    assert_near(read[0], 188, 1);

    const mote_texture volume = mote_texture_create(
        test_gpu(), MOTE_TEXTURE(.width = 1, .height = 1, .layers = 2, .levels = 2,
                                 .dimension = MOTE_DIMENSION_3D, .format = MOTE_FORMAT_R8,
                                 .pixels = (uint8_t[]){40, 80}, .pixels_size = 2));
    assert_ok(mote_texture_read_wait(volume, MOTE_REGION(0, 0, 1, 1, .level = 1), read, 1));
    assert_near(read[0], 60, 1);
}

TEST(compute_writes_a_storage_texture) {
    const mote_shader shader = mote_shader_create(
        test_gpu(),
        "@group(0) @binding(0) var image: texture_storage_2d<rgba8unorm, write>;"
        "@compute @workgroup_size(2, 2) fn c(@builtin(global_invocation_id) id: vec3u) {"
        "  textureStore(image, id.xy, vec4f(vec3f(id) / 5, 1)); }");
    assert_fails(mote_shader_set_texture(shader, "image", mote_target_texture(test_target(4, 4))),
                 MOTE_ERROR_ARGUMENT, "storage");
    assert_int_not_equal(mote_compute(shader, MOTE_DISPATCH(.grid = {4, 4})), MOTE_OK);
    const mote_target target =
        mote_target_create(test_gpu(), MOTE_TARGET(.width = 4, .height = 4, .storage = true));
    mote_shader_set_texture(shader, "image", mote_target_texture(target));
    assert_ok(mote_compute(shader, MOTE_DISPATCH(.grid = {4, 4})));
    assert_pixel(target, 3, 1, 153, 51, 0, 255);
}

TEST(only_a_texture_that_is_used_must_be_set) {
    const char *source = "@group(0) @binding(0) var t: texture_2d<f32>;"
                         "@group(0) @binding(1) var s: sampler;"
                         "@fragment fn plain() -> @location(0) vec4f { return vec4f(1, 0, 0, 1); }"
                         "@fragment fn read() -> @location(0) vec4f {"
                         "  return textureSample(t, s, vec2f()); }";
    const mote_shader shader = mote_shader_create(test_gpu(), source);
    const mote_target target = test_target(1, 1);
    const mote_draw_desc *read = MOTE_DRAW(.fragment_entry = "read");
    assert_ok(mote_render_with(shader, target, MOTE_DRAW(.fragment_entry = "plain")));
    assert_fails(mote_render_with(shader, target, read), MOTE_ERROR_STATE, "'t'");
    mote_shader_set_texture(shader, "t", mote_target_texture(target));
    assert_fails(mote_render_with(shader, target, read), MOTE_ERROR_STATE, "drawn into");
    const mote_texture gone =
        mote_texture_create(test_gpu(), MOTE_TEXTURE(.name = "moon", .width = 1, .height = 1));
    mote_shader_set_texture(shader, "t", gone);
    mote_texture_destroy(gone);
    assert_fails(mote_render_with(shader, target, read), MOTE_ERROR_HANDLE, "'moon'");
    assert_pixel(target, 0, 0, 255, 0, 0, 255);
}

TEST(a_shader_follows_a_target_through_resizes) {
    const mote_target source = test_target(10, 1);
    const mote_shader shader =
        sampling("texture_2d<f32>", "vec4f(f32(textureDimensions(t).x) / 255, 0, 0, 1)",
                 mote_target_texture(source));
    assert_red(shader, 10);
    assert_ok(mote_target_resize(source, 90, 2));
    assert_red(shader, 90);

    char limit[16];
    const uint32_t most = mote_renderer_get_info(test_gpu())->max_texture_size;
    snprintf(limit, sizeof limit, "%u", most);
    assert_fails(mote_target_resize(source, most + 1, 1), MOTE_ERROR_LIMIT, limit);
    assert_int_equal(mote_target_get_info(source)->width, 90);
    assert_red(shader, 90);
}

TEST(a_target_can_be_one_layer_and_level_of_a_texture) {
    const mote_texture texture = mote_texture_create(
        test_gpu(), MOTE_TEXTURE(.width = 2, .height = 2, .layers = 2, .levels = 2,
                                 .dimension = MOTE_DIMENSION_2D_ARRAY, .format = MOTE_FORMAT_R8));
    const mote_target target =
        mote_target_create(test_gpu(), MOTE_TARGET(.texture = texture, .layer = 1, .level = 1));
    assert_ok(mote_render_pass_end(mote_render_pass_begin(
        test_gpu(), MOTE_RENDER_PASS(.target = target, .clear = {0.2f, 0, 0, 1}))));
    uint8_t read[2];
    assert_ok(
        mote_texture_read_wait(texture, MOTE_REGION(0, 0, 1, 1, .layers = 2, .level = 1), read, 2));
    assert_memory_equal(read, ((uint8_t[]){0, 51}), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_colour_format_reads_back_exactly_at_any_width),
        cmocka_unit_test(regions_are_written_copied_and_kept_through_growth),
        cmocka_unit_test(cubes_volumes_floats_and_integers_are_sampled),
        cmocka_unit_test(a_sampler_follows_its_texture_until_it_is_set),
        cmocka_unit_test(mipmaps_are_means_also_of_odd_sizes_and_in_linear_light),
        cmocka_unit_test(compute_writes_a_storage_texture),
        cmocka_unit_test(only_a_texture_that_is_used_must_be_set),
        cmocka_unit_test(a_shader_follows_a_target_through_resizes),
        cmocka_unit_test(a_target_can_be_one_layer_and_level_of_a_texture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
