// Draws and passes on the real driver.
#include "support/gpu.h"

#include <stdlib.h>
#include <string.h>

#define FLAT                                                                                       \
    "@group(0) @binding(0) var<uniform> color: vec4f;"                                             \
    "@fragment fn paint() -> @location(0) vec4f { return color; }"

#define COVER_AT_DEPTH                                                                             \
    "@group(0) @binding(1) var<uniform> depth: f32;"                                               \
    "@vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {"               \
    "  return vec4f(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, depth, 1); }"

static mote_shader flat_shader(float r, float g, float b, float a) {
    const mote_shader shader = mote_shader_create(test_gpu(), FLAT COVER_AT_DEPTH);
    assert_ok(mote_shader_set(shader, "color", MOTE_FLOATS(r, g, b, a)));
    return shader;
}

TEST(a_triangle_takes_five_calls) {
    const mote_target target = test_target(64, 64);
    const mote_shader shader = mote_shader_create(
        test_gpu(),
        FLAT "@vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {"
             "  return vec4f(f32(i) - 1, f32(i & 1) * 2 - 1, 0, 1); }");
    mote_shader_set(shader, "color", MOTE_FLOATS(0.8f, 0.2f, 0.4f, 1));
    assert_ok(mote_render(shader, target));
    assert_pixel(target, 32, 32, 204, 51, 102, 255);
    assert_pixel(target, 2, 2, 0, 0, 0, 0);
    assert_pixel(target, 2, 62, 204, 51, 102, 255);
}

TEST(a_fragment_stage_alone_covers_the_target) {
    const mote_target target = test_target(4, 2);
    const mote_shader shader = mote_shader_create(
        test_gpu(), "@fragment fn f(@location(0) uv: vec2f) -> @location(0) vec4f {"
                    "  return vec4f(uv, 0, 1); }");
    assert_ok(mote_render(shader, target));
    assert_pixel(target, 0, 0, 32, 64, 0, 255);
    assert_pixel(target, 3, 1, 223, 191, 0, 255);
}

static void draw_column(mote_render_pass pass, mote_shader shader, int x, mote_value color) {
    mote_shader_set(shader, "color", color);
    mote_render_pass_set_scissor(pass, (mote_rect){x, 0, 1, 1});
    assert_ok(mote_draw(pass, shader, NULL));
}

TEST(each_draw_keeps_the_values_it_was_recorded_with) {
    const mote_target target = test_target(256, 1);
    const mote_shader shader = flat_shader(0, 0, 0, 0);
    for (int frame = 0; frame < 2; frame++) {
        assert_ok(mote_frame_begin(test_gpu()));
        for (int half = 0; half < 2; half++) {
            const mote_render_pass pass = mote_render_pass_begin(
                test_gpu(), MOTE_RENDER_PASS(.target = target, .keep = half));
            for (int x = 128 * half; x < 128 * half + 128; x++) {
                draw_column(pass, shader, x, MOTE_FLOATS(x / 255.0f, frame, 0, 1));
            }
            assert_ok(mote_render_pass_end(pass));
        }
        mote_shader_set(shader, "color", MOTE_FLOATS(0, 0, 1, 1));
        assert_ok(mote_frame_end(test_gpu()));
        uint8_t *pixels = test_read_target(target);
        for (int x = 0; x < 256; x++) {
            assert_memory_equal(pixels + 4 * x, ((uint8_t[]){x, 255 * frame, 0, 255}), 4);
        }
        free(pixels);
    }
}

TEST(storage_and_buffers_change_between_draws_of_one_pass) {
    const mote_target target = test_target(3, 1);
    const mote_shader shader = mote_shader_create(
        test_gpu(), "@group(0) @binding(0) var<storage> color: vec4f;"
                    "@group(2) @binding(0) var<uniform> scale: f32;"
                    "@fragment fn f() -> @location(0) vec4f { return color * scale; }");
    const mote_buffer scale =
        mote_buffer_create(test_gpu(), MOTE_BUFFER(.size = 4, .data = &(float){1}));
    mote_shader_set_buffer(shader, "scale", scale);
    const mote_render_pass pass =
        mote_render_pass_begin(test_gpu(), MOTE_RENDER_PASS(.target = target));
    draw_column(pass, shader, 0, MOTE_FLOATS(1, 0, 0, 1));
    draw_column(pass, shader, 1, MOTE_FLOATS(0, 0, 1, 1));
    assert_ok(mote_buffer_write(scale, 0, &(float){0.2f}, 4));
    draw_column(pass, shader, 2, MOTE_FLOATS(0, 0, 1, 1));
    mote_buffer_destroy(scale);
    mote_shader_destroy(shader);
    assert_ok(mote_render_pass_end(pass));
    assert_pixel(target, 0, 0, 255, 0, 0, 255);
    assert_pixel(target, 1, 0, 0, 0, 255, 255);
    assert_pixel(target, 2, 0, 0, 0, 51, 51);
}

TEST(a_buffer_written_by_one_draw_is_read_by_the_next) {
    const mote_target target = test_target(1, 1);
    const mote_shader writer = mote_shader_create(
        test_gpu(), "@group(0) @binding(0) var<storage, read_write> shared_color: vec4f;"
                    "@fragment fn f() -> @location(0) vec4f {"
                    "  shared_color = vec4f(0, 1, 0, 1); return vec4f(1); }");
    const mote_shader reader = flat_shader(0, 0, 0, 0);
    mote_shader_set_buffer(reader, "color", mote_shader_buffer(writer, "shared_color"));
    const mote_render_pass pass =
        mote_render_pass_begin(test_gpu(), MOTE_RENDER_PASS(.target = target));
    mote_draw(pass, writer, NULL);
    mote_draw(pass, reader, NULL);
    assert_ok(mote_render_pass_end(pass));
    assert_pixel(target, 0, 0, 0, 255, 0, 255);
}

TEST(blend_presets_follow_their_formulas) {
    const double source[] = {0.3, 0.1, 0.5, 0.5};
    const double under[] = {0.4, 0.8, 0.2, 1};
    const mote_target target = test_target(1, 1);
    const mote_shader shader = flat_shader(source[0], source[1], source[2], source[3]);
    for (mote_blend blend = MOTE_BLEND_REPLACE; blend <= MOTE_BLEND_CUSTOM; blend++) {
        const mote_render_pass pass = mote_render_pass_begin(
            test_gpu(), MOTE_RENDER_PASS(.target = target, .clear = {0.4f, 0.8f, 0.2f, 1}));
        mote_draw(pass, shader,
                  MOTE_DRAW(.blend = blend, .color_blend.operation = MOTE_OPERATION_MAX,
                            .alpha_blend.target = MOTE_FACTOR_ONE));
        assert_ok(mote_render_pass_end(pass));
        int bytes[3];
        for (int i = 0; i < 3; i++) {
            const double s = source[i];
            const double d = under[i];
            const double results[] = {
                s, s + d / 2, (s + d) / 2, s + d, s * d + d / 2, s + d - s * d, fmax(s, d)};
            bytes[i] = (int)lround(255 * results[blend]);
        }
        assert_pixel(target, 0, 0, bytes[0], bytes[1], bytes[2],
                     blend == MOTE_BLEND_REPLACE ? 128 : 255);
    }
}

TEST(the_nearer_draw_wins_and_its_depth_reads_back) {
    const mote_target target =
        mote_target_create(test_gpu(), MOTE_TARGET(.width = 1, .height = 1, .depth = true));
    const mote_shader shader = flat_shader(0, 0, 0, 0);
    for (int reverse = 0; reverse < 2; reverse++) {
        const mote_render_pass pass = mote_render_pass_begin(
            test_gpu(), MOTE_RENDER_PASS(.target = target, .reverse_depth = reverse));
        const float depths[] = {0.25f, 0.75f, 0.5f};
        for (size_t i = 0; i < 3; i++) {
            mote_shader_set(shader, "depth", MOTE_FLOATS(depths[i]));
            draw_column(pass, shader, 0, MOTE_FLOATS(depths[i], 0, 0, 1));
        }
        assert_ok(mote_render_pass_end(pass));
        assert_pixel(target, 0, 0, reverse ? 191 : 64, 0, 0, 255);
        float depth;
        assert_ok(mote_texture_read_wait(mote_target_depth_texture(target), NULL, &depth, 4));
        assert_near(depth, reverse ? 0.75 : 0.25, 0);
    }
}

TEST(a_read_only_depth_buffer_can_be_sampled) {
    const mote_target target =
        mote_target_create(test_gpu(), MOTE_TARGET(.width = 1, .height = 1, .depth = true));
    const mote_shader writer = flat_shader(1, 1, 1, 1);
    mote_shader_set(writer, "depth", MOTE_FLOATS(0.4f));
    assert_ok(mote_render(writer, target));
    const mote_shader reader =
        mote_shader_create(test_gpu(), "@group(0) @binding(0) var depth: texture_depth_2d;"
                                       "@fragment fn f() -> @location(0) vec4f {"
                                       "  return vec4f(textureLoad(depth, vec2u(), 0)); }");
    mote_shader_set_texture(reader, "depth", mote_target_depth_texture(target));
    assert_fails(mote_render(reader, target), MOTE_ERROR_STATE, "drawn into");
    const mote_render_pass pass = mote_render_pass_begin(
        test_gpu(), MOTE_RENDER_PASS(.target = target, .read_only_depth = true));
    mote_draw(pass, reader, NULL);
    assert_ok(mote_render_pass_end(pass));
    assert_pixel(target, 0, 0, 102, 102, 102, 102);
}

TEST(msaa_covers_half_of_a_pixel_that_an_edge_halves) {
    const mote_target target = mote_target_create(
        test_gpu(), MOTE_TARGET(.width = 3, .height = 1, .samples = 4, .depth = true));
    const mote_shader shader = mote_shader_create(
        test_gpu(),
        FLAT "@vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {"
             "  return vec4f(f32(i & 1) * -9, f32(i) * 9 - 9, 0, 1); }");
    mote_shader_set(shader, "color", MOTE_FLOATS(1, 1, 1, 1));
    assert_ok(mote_render(shader, target));
    assert_pixel(target, 0, 0, 255, 255, 255, 255);
    assert_pixel(target, 1, 0, 128, 128, 128, 128);
    assert_pixel(target, 2, 0, 0, 0, 0, 0);
}

TEST(several_targets_each_take_their_location) {
    const mote_target color = test_target(2, 1);
    const mote_target numbers = mote_target_create(
        test_gpu(), MOTE_TARGET(.width = 2, .height = 1, .format = MOTE_FORMAT_R32_UINT));
    const mote_shader shader = mote_shader_create(
        test_gpu(), "struct Out { @location(0) color: vec4f, @location(1) number: u32 }"
                    "@fragment fn f() -> Out { return Out(vec4f(1, 0, 1, 1), 123456); }");
    const mote_render_pass pass = mote_render_pass_begin(
        test_gpu(),
        MOTE_RENDER_PASS(.target = color, .more_targets = {numbers}, .viewport = {1, 0, 1, 1}));
    mote_draw(pass, shader, NULL);
    assert_ok(mote_render_pass_end(pass));
    assert_pixel(color, 0, 0, 0, 0, 0, 0);
    assert_pixel(color, 1, 0, 255, 0, 255, 255);
    uint32_t read[2];
    assert_ok(mote_target_read_wait(numbers, read, sizeof read));
    assert_memory_equal(read, ((uint32_t[]){0, 123456}), sizeof read);
    assert_fails(mote_render(shader, numbers), MOTE_ERROR_SHADER,
                 "vec4f at location 0, which is r32uint");
}

TEST(a_clear_colour_is_stored_as_given_and_premultiplied) {
    for (mote_format format = MOTE_FORMAT_RGBA8; format <= MOTE_FORMAT_RGBA8_SRGB; format++) {
        const mote_target target =
            mote_target_create(test_gpu(), MOTE_TARGET(.width = 1, .height = 1, .format = format));
        assert_ok(mote_render_pass_end(mote_render_pass_begin(
            test_gpu(), MOTE_RENDER_PASS(.target = target, .clear = {128 / 255.0f, 0, 1, 1}))));
        assert_pixel(target, 0, 0, 128, 0, 255, 255);
    }
    const mote_target target = test_target(1, 1);
    assert_ok(mote_render_pass_end(mote_render_pass_begin(
        test_gpu(), MOTE_RENDER_PASS(.target = target, .clear = {1, 0.5f, 0, 0.4f}))));
    assert_pixel(target, 0, 0, 102, 51, 0, 102);
}

// In a browser, the compiler's errors come by this way too.
TEST(a_shaders_error_reads_the_same_in_a_pass) {
    const mote_shader shader =
        mote_shader_create(test_gpu(), "@compute @workgroup_size(1) fn nothing() {}");
    const mote_render_pass pass = mote_render_pass_begin(
        test_gpu(), MOTE_RENDER_PASS(.name = "sky", .target = test_target(1, 1)));
    assert_fails(mote_draw(pass, shader, NULL), MOTE_ERROR_SHADER, "no @fragment");
    assert_null(strstr(mote_error(), "sky"));
    assert_fails(mote_render_pass_end(pass), MOTE_ERROR_SHADER, "no @fragment");
}

TEST(a_failed_draw_names_its_pass_and_leaves_the_target) {
    const mote_target target = test_target(1, 1);
    const mote_shader shader = flat_shader(1, 0, 0, 1);
    assert_ok(mote_render(shader, target));
    mote_shader_set(shader, "colour", MOTE_FLOATS(0, 1, 0, 1));
    const mote_render_pass pass =
        mote_render_pass_begin(test_gpu(), MOTE_RENDER_PASS(.name = "sky", .target = target));
    assert_fails(mote_draw(pass, shader, NULL), MOTE_ERROR_NOT_FOUND, "Did you mean 'color'?");
    assert_fails(mote_render_pass_end(pass), MOTE_ERROR_NOT_FOUND, "In the pass 'sky'");
    assert_pixel(target, 0, 0, 255, 0, 0, 255);
    assert_ok(mote_render(shader, target));
}

TEST(an_indirect_draw_takes_its_counts_from_the_gpu) {
    const mote_target target = test_target(1, 1);
    const mote_shader counter = mote_shader_create(
        test_gpu(), "@group(0) @binding(0) var<storage, read_write> counts: vec4u;"
                    "@compute @workgroup_size(1) fn c() { counts = vec4u(3, 5, 0, 0); }");
    assert_ok(mote_compute(counter, MOTE_DISPATCH(.items = 1)));
    const mote_buffer counts = mote_shader_buffer(counter, "counts");
    const mote_shader shader = flat_shader(10 / 255.0f, 0, 0, 0);
    assert_ok(
        mote_render_with(shader, target, MOTE_DRAW(.blend = MOTE_BLEND_ADD, .indirect = counts)));
    assert_pixel(target, 0, 0, 50, 0, 0, 0);
    assert_fails(
        mote_render_with(shader, target, MOTE_DRAW(.indirect = counts, .indirect_offset = 4)),
        MOTE_ERROR_ARGUMENT, "do not fit");
}

TEST(passes_are_timed_by_name) {
    const mote_renderer gpu = test_gpu();
    const mote_target target = test_target(64, 64);
    assert_ok(mote_renderer_set_timing(gpu, true));
    double named = -1;
    double all = -1;
    assert_int_equal(mote_renderer_pass_time(gpu, NULL, &all), MOTE_PENDING);
    const mote_shader shader = flat_shader(1, 1, 1, 1);
    assert_ok(mote_frame_begin(gpu));
    const mote_render_pass pass =
        mote_render_pass_begin(gpu, MOTE_RENDER_PASS(.name = "sky", .target = target));
    mote_draw(pass, shader, NULL);
    mote_render_pass_end(pass);
    mote_render(shader, target);
    assert_ok(mote_frame_end(gpu));
    assert_ok(mote_renderer_wait(gpu));
    assert_ok(mote_renderer_pass_time(gpu, "sky", &named));
    assert_ok(mote_renderer_pass_time(gpu, NULL, &all));
    assert_true(named > 0 && all > named);
    assert_fails(mote_renderer_pass_time(gpu, "ski", &named), MOTE_ERROR_NOT_FOUND, "'sky'");
    assert_ok(mote_render(shader, target));
    assert_ok(mote_renderer_set_timing(gpu, false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_triangle_takes_five_calls),
        cmocka_unit_test(a_fragment_stage_alone_covers_the_target),
        cmocka_unit_test(each_draw_keeps_the_values_it_was_recorded_with),
        cmocka_unit_test(storage_and_buffers_change_between_draws_of_one_pass),
        cmocka_unit_test(a_buffer_written_by_one_draw_is_read_by_the_next),
        cmocka_unit_test(blend_presets_follow_their_formulas),
        cmocka_unit_test(the_nearer_draw_wins_and_its_depth_reads_back),
        cmocka_unit_test(a_read_only_depth_buffer_can_be_sampled),
        cmocka_unit_test(msaa_covers_half_of_a_pixel_that_an_edge_halves),
        cmocka_unit_test(several_targets_each_take_their_location),
        cmocka_unit_test(a_clear_colour_is_stored_as_given_and_premultiplied),
        cmocka_unit_test(a_shaders_error_reads_the_same_in_a_pass),
        cmocka_unit_test(a_failed_draw_names_its_pass_and_leaves_the_target),
        cmocka_unit_test(an_indirect_draw_takes_its_counts_from_the_gpu),
        cmocka_unit_test(passes_are_timed_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
