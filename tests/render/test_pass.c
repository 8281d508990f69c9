// Kept passes, and the order that they run in.
#include "support/gpu.h"

#include <stdlib.h>

// A compute pass that appends its digit to the number in `digits`.
static mote_pass appending(const char *name, uint32_t digit, mote_buffer digits) {
    const mote_shader shader = mote_shader_create(
        test_gpu(), "@group(0) @binding(0) var<uniform> digit: u32;"
                    "@group(0) @binding(1) var<storage, read_write> digits: u32;"
                    "@compute @workgroup_size(1) fn c() { digits = digits * 10 + digit; }");
    mote_shader_set(shader, "digit", MOTE_UINTS(digit));
    mote_shader_set_buffer(shader, "digits", digits);
    const mote_pass pass = mote_pass_create_compute(test_gpu(), name);
    assert_ok(mote_pass_add_dispatch(pass, shader, MOTE_DISPATCH(.items = 1)));
    return pass;
}

TEST(what_is_needed_runs_once_and_first_and_a_cycle_is_named) {
    const mote_buffer digits = mote_buffer_create(test_gpu(), MOTE_BUFFER(.size = 4));
    const mote_pass root = appending("root", 1, digits);
    const mote_pass left = appending("left", 2, digits);
    const mote_pass right = appending("right", 3, digits);
    const mote_pass last = appending("last", 4, digits);
    mote_pass_require(last, right);
    mote_pass_require(last, left);
    mote_pass_require(left, root);
    mote_pass_require(right, root);
    const uint64_t submits = mote_renderer_get_stats(test_gpu())->submits;
    assert_ok(mote_pass_render(last, (mote_target){0}));
    assert_int_equal(mote_renderer_get_stats(test_gpu())->submits, submits + 1);
    uint32_t *order = test_read_buffer(digits);
    assert_int_equal(*order, 1324);
    free(order);

    assert_fails(mote_pass_require(root, last), MOTE_ERROR_ARGUMENT,
                 "'root' needs 'last' needs 'right' needs 'root'");
    assert_fails(mote_pass_require(left, left), MOTE_ERROR_ARGUMENT, "'left' needs 'left'");
}

TEST(a_pass_with_no_target_draws_to_the_one_given) {
    const mote_renderer gpu = test_gpu();
    const mote_shader paint =
        mote_shader_create(gpu, "@group(0) @binding(0) var<uniform> color: vec4f;"
                                "@fragment fn f() -> @location(0) vec4f { return color; }");
    const mote_shader swap = mote_shader_create(
        gpu, "@group(0) @binding(0) var t: texture_2d<f32>;"
             "@fragment fn f() -> @location(0) vec4f { return textureLoad(t, vec2u(), 0).bgra; }");
    const mote_target between = test_target(1, 1);
    mote_shader_set_texture(swap, "t", mote_target_texture(between));
    const mote_pass first = mote_pass_create(gpu, MOTE_RENDER_PASS(.target = between));
    const mote_pass second = mote_pass_create(gpu, MOTE_RENDER_PASS(.name = "swap"));
    mote_pass_add_draw(first, paint, NULL);
    mote_pass_add_draw(second, swap, NULL);
    mote_pass_require(second, first);

    const mote_target target = test_target(2, 2);
    assert_ok(mote_pass_compile(second, target));
    for (int red = 0; red < 2; red++) {
        const uint64_t created = mote_renderer_get_stats(gpu)->objects_created;
        mote_shader_set(paint, "color", MOTE_FLOATS(red, 0.2f, 0, 1));
        assert_ok(mote_pass_render(second, target));
        assert_true(red == 0 || mote_renderer_get_stats(gpu)->objects_created == created);
        assert_pixel(target, 1, 1, 0, 51, 255 * red, 255);
    }
    assert_fails(mote_pass_render(second, (mote_target){0}), MOTE_ERROR_HANDLE, "target");
    mote_shader_destroy(swap);
    assert_fails(mote_pass_render(second, target), MOTE_ERROR_HANDLE, "In the pass 'swap'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_needed_runs_once_and_first_and_a_cycle_is_named),
        cmocka_unit_test(a_pass_with_no_target_draws_to_the_one_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
