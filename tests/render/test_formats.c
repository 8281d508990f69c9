// The formats that a game's frame has: depth with a stencil, rg11b10, and several samples.
#include "support/gpu.h"

#include <mote/io.h>
#include <mote/recording.h>

// Covers the target at a depth, in a colour.
static const char WALL[] =
    "@group(0) @binding(0) var<uniform> z: f32;"
    "@vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {"
    "    return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, z, 1); }"
    "@fragment fn f() -> @location(0) vec4f { return vec4f(0, 0, 1, 1); }";

// At depth 0.5, shows in red how far the depth buffer is behind it.
static const char SOFT[] =
    "@vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {"
    "    return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0.5, 1); }"
    "@fragment fn f(@builtin(position) at: vec4f) -> @location(0) vec4f {"
    "    return vec4f(abs(textureLoad(depth, vec2u(at.xy), 0) - at.z), 0, 0, 0); }";

// The left pixel's wall is at 0.25, and the right one's at 0.75.
static void draw_walls(mote_renderer gpu, mote_target target) {
    const mote_shader wall = mote_shader_create(gpu, WALL);
    const mote_render_pass pass = mote_render_pass_begin(gpu, MOTE_RENDER_PASS(.target = target));
    for (int x = 0; x < 2; x++) {
        mote_render_pass_set_scissor(pass, (mote_rect){x, 0, 1, 1});
        mote_shader_set(wall, "z", MOTE_FLOATS(0.25f + 0.5f * x));
        mote_draw(pass, wall, NULL);
    }
    assert_ok(mote_render_pass_end(pass));
}

static mote_target draw_softly(mote_renderer gpu, mote_format format, mote_format depth,
                               uint32_t samples) {
    const mote_target target =
        mote_target_create(gpu, MOTE_TARGET(.width = 2, .height = 1, .format = format,
                                            .depth_format = depth, .samples = samples));
    draw_walls(gpu, target);
    const char *declaration =
        samples > 1 ? "@group(0) @binding(0) var depth: texture_depth_multisampled_2d;"
                    : "@group(0) @binding(0) var depth: texture_depth_2d;";
    const mote_shader soft = mote_shader_create_from(
        gpu,
        MOTE_SHADER(.parts = MOTE_PARTS(MOTE_TEXT("depth", declaration), MOTE_TEXT("soft", SOFT))));
    mote_shader_set_texture(soft, "depth", mote_target_depth_texture(target));
    const mote_render_pass pass = mote_render_pass_begin(
        gpu, MOTE_RENDER_PASS(.target = target, .keep = true, .read_only_depth = true));
    assert_ok(
        mote_render_pass_finish(pass, mote_draw(pass, soft, MOTE_DRAW(.blend = MOTE_BLEND_ADD))));
    return target;
}

TEST(each_depth_format_is_tested_and_sampled_in_one_pass) {
    const mote_renderer recording = mote_recording_create(NULL);
    for (mote_format depth = MOTE_FORMAT_DEPTH16; depth <= MOTE_FORMAT_DEPTH32_FLOAT_STENCIL8;
         depth++) {
        for (uint32_t samples = 1; samples <= 4; samples += 3) {
            const mote_target target = draw_softly(test_gpu(), MOTE_FORMAT_RGBA8, depth, samples);
            assert_pixel(target, 0, 0, 0, 0, 255, 255);
            assert_pixel(target, 1, 0, 64, 0, 255, 255);
            mote_recording_clear(recording);
            draw_softly(recording, MOTE_FORMAT_RG11B10_FLOAT, depth, samples);
            assert_int_equal(mote_recording_count(recording, MOTE_EVENT_DRAW), 3);
        }
    }
    mote_renderer_destroy(recording);
}

TEST(rg11b10_is_blended_resolved_and_saved) {
    const mote_target target =
        draw_softly(test_gpu(), MOTE_FORMAT_RG11B10_FLOAT, MOTE_FORMAT_DEPTH32_FLOAT, 4);
    uint32_t texels[2];
    assert_ok(mote_target_read_wait(target, texels, sizeof texels));
    // Exponents have a bias of 15: red's is at bit 6, and blue's at bit 27.
    assert_int_equal(texels[0], 15U << 27);
    assert_int_equal(texels[1], 15U << 27 | 13U << 6);
    mote_image image;
    assert_ok(mote_target_read_image_wait(target, NULL, &image));
    assert_memory_equal(image.pixels, ((uint8_t[]){0, 0, 255, 255, 64, 0, 255, 255}), 8);
    mote_release(NULL, image.pixels);
}

TEST(depth_beside_a_stencil_is_read_back_only_if_it_is_float) {
    const mote_texture exact = mote_target_depth_texture(
        draw_softly(test_gpu(), MOTE_FORMAT_RGBA8, MOTE_FORMAT_DEPTH32_FLOAT_STENCIL8, 1));
    const mote_texture copy =
        mote_texture_create(test_gpu(), MOTE_TEXTURE(.width = 2, .height = 1,
                                                     .format = MOTE_FORMAT_DEPTH32_FLOAT_STENCIL8));
    float depths[2];
    assert_ok(mote_texture_copy(copy, NULL, exact, NULL));
    assert_ok(mote_texture_read_wait(copy, NULL, depths, sizeof depths));
    assert_memory_equal(depths, ((float[]){0.25f, 0.75f}), sizeof depths);
    assert_fails(mote_texture_write(copy, NULL, depths, sizeof depths), MOTE_ERROR_ARGUMENT,
                 "only drawing");
    const mote_texture packed = mote_target_depth_texture(
        draw_softly(test_gpu(), MOTE_FORMAT_RGBA8, MOTE_FORMAT_DEPTH24_STENCIL8, 1));
    assert_fails(mote_texture_read_wait(packed, NULL, depths, sizeof depths), MOTE_ERROR_ARGUMENT,
                 "depth24plus-stencil8, which cannot be read back");
}

TEST(a_target_that_only_describes_costs_nothing_and_compiles_ahead) {
    const mote_renderer gpu = mote_recording_create(NULL);
    mote_target_desc desc =
        *MOTE_TARGET(.width = 2, .height = 1, .samples = 4, .describes_only = true,
                     .depth_format = MOTE_FORMAT_DEPTH24_STENCIL8);
    const mote_target shape = mote_target_create(gpu, &desc);
    assert_ok(mote_target_resize(shape, 1920, 1080));
    assert_int_equal(mote_target_get_info(shape)->width, 1920);
    assert_int_equal(mote_target_get_info(shape)->depth_format, MOTE_FORMAT_DEPTH24_STENCIL8);
    assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_CREATE), 0);
    const mote_shader wall = mote_shader_create(gpu, WALL);
    assert_ok(mote_compile_draw(wall, MOTE_RENDER_PASS(.target = shape), NULL));
    assert_fails(mote_render(wall, shape), MOTE_ERROR_ARGUMENT, "only describes");
    assert_fails(mote_check(mote_target_texture(shape).id), MOTE_ERROR_STATE, "no colour texture");
    desc.depth_format = MOTE_FORMAT_RGBA8;
    assert_fails(mote_check(mote_target_create(gpu, &desc).id), MOTE_ERROR_ARGUMENT,
                 "depth_format is rgba8unorm");
    mote_renderer_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_depth_format_is_tested_and_sampled_in_one_pass),
        cmocka_unit_test(rg11b10_is_blended_resolved_and_saved),
        cmocka_unit_test(depth_beside_a_stencil_is_read_back_only_if_it_is_float),
        cmocka_unit_test(a_target_that_only_describes_costs_nothing_and_compiles_ahead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
