// What goes wrong inside wgpu-native itself must come back as an error: it aborts if pressed.
#include "faults.h"

#include "gpu/native/native.h"
#include "render/renderer.h"

#include <mote/wgpu.h>

// Mote leaves a lost device of its own unreleased, since wgpu-native may abort on that.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#else
#define __lsan_disable() // NOLINT(bugprone-reserved-identifier)
#define __lsan_enable()  // NOLINT(bugprone-reserved-identifier)
#endif

static const char FILL[] = "@group(0) @binding(0) var<uniform> color: vec4f;\n"
                           "@fragment fn f() -> @location(0) vec4f { return color; }";

static WGPUDevice device_of(mote_renderer gpu) {
    return ((mt_native *)mt_renderer_of(gpu)->device)->device;
}

// Behind Mote's back, as a driver or a lender would.
static mote_status destroy_device(mote_renderer gpu) {
    wgpuDeviceDestroy(device_of(gpu));
    return MOTE_OK;
}

static mote_status draw_and_read(mote_renderer gpu) {
    uint8_t pixel[4] = {0};
    MOTE_TRY(mote_renderer_set_timing(gpu, mote_renderer_get_info(gpu)->has_timestamps));
    const mote_target target = mote_target_create(gpu, MOTE_TARGET(.width = 1, .height = 1));
    MOTE_TRY(mote_check(mote_texture_create(gpu, MOTE_TEXTURE(.width = 1, .height = 1,
                                                              .pixels = pixel, .pixels_size = 4))
                            .id));
    const mote_shader shader = mote_shader_create(gpu, FILL);
    mote_shader_set(shader, "color", MOTE_FLOATS(1, 0, 0, 1));
    MOTE_TRY(mote_render(shader, target));
    MOTE_TRY(mote_target_read_wait(target, pixel, sizeof pixel));
    assert_int_equal(pixel[0], 255);
    return mote_renderer_poll(gpu);
}

static void lose_at_each_call(bool lent) {
    bool struck = true;
    size_t number = 0;
    while (struck) {
        const mote_renderer owner = mote_renderer_create(NULL);
        const mote_renderer gpu = lent ? mote_renderer_borrow(device_of(owner), NULL) : owner;
        fault_at_call(gpu, ++number, destroy_device);
        const mote_status status = draw_and_read(gpu);
        struck = fault_has_struck();
        assert_fails(status, struck ? MOTE_ERROR_LOST : MOTE_OK, "");
        mote_renderer_destroy(gpu);
        mote_renderer_destroy(owner);
    }
    assert_true(number > 10);
}

TEST(its_own_device_is_destroyed_at_each_stage) {
    __lsan_disable();
    lose_at_each_call(false);
    __lsan_enable();
}

TEST(a_lent_device_is_destroyed_at_each_stage) {
    lose_at_each_call(true);
}

TEST(a_device_is_lost_with_a_readback_ready) {
    const mote_renderer owner = mote_renderer_create(NULL);
    WGPUDevice device = device_of(owner);
    const mote_renderer gpu = mote_renderer_borrow(device, NULL);
    const mote_readback readback =
        mote_target_read(mote_target_create(gpu, MOTE_TARGET(.width = 1, .height = 1)));
    assert_ok(mote_renderer_wait(gpu));
    wgpuDeviceDestroy(device);
    wgpuDevicePoll(device, true, NULL);
    uint8_t pixel[4];
    assert_fails(mote_readback_poll(readback, pixel, sizeof pixel), MOTE_ERROR_LOST, "lost");
    mote_renderer_destroy(gpu);
    mote_renderer_destroy(owner);
}

TEST(a_name_need_not_be_utf8) {
    const mote_part part = MOTE_TEXT("caf\xe9\xf0", "@fragment fn f() -> @location(0) vec4f {\n"
                                                    "    return vec4f(1) + vec3f(1);\n}");
    const mote_shader shader =
        mote_shader_create_from(test_gpu(), MOTE_SHADER(.parts = MOTE_PARTS(part)));
    assert_fails(mote_check(shader.id), MOTE_ERROR_SHADER, "caf\xe9\xf0:2:");
}

TEST(a_lent_texture_of_another_format_is_refused_by_name) {
    WGPUDevice device = device_of(test_gpu());
    const mote_renderer gpu = mote_renderer_borrow(device, NULL);
    WGPUTexture texture = wgpuDeviceCreateTexture(
        device, &(WGPUTextureDescriptor){.usage = WGPUTextureUsage_RenderAttachment,
                                         .dimension = WGPUTextureDimension_2D,
                                         .size = {1, 1, 1},
                                         .format = WGPUTextureFormat_Stencil8,
                                         .mipLevelCount = 1,
                                         .sampleCount = 1});
    assert_fails(mote_check(mote_texture_borrow(gpu, texture).id), MOTE_ERROR_UNSUPPORTED,
                 "is stencil8");
    wgpuTextureRelease(texture);
    mote_renderer_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_own_device_is_destroyed_at_each_stage),
        cmocka_unit_test(a_lent_device_is_destroyed_at_each_stage),
        cmocka_unit_test(a_device_is_lost_with_a_readback_ready),
        cmocka_unit_test(a_name_need_not_be_utf8),
        cmocka_unit_test(a_lent_texture_of_another_format_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
