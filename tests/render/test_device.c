// Devices that start late, lose their surface or are lost, and what the recording device logs.
#include "support/gpu.h"

#include <mote/recording.h>

static const char FLAT[] = "@group(0) @binding(0) var<uniform> color: vec4f;"
                           "@fragment fn paint() -> @location(0) vec4f { return color; }";

static mote_target small_target(mote_renderer gpu) {
    return mote_target_create(gpu, MOTE_TARGET(.width = 2, .height = 1));
}

TEST(a_lost_device_fails_every_call_and_can_be_destroyed) {
    const mote_renderer gpu = mote_renderer_create(NULL);
    const mote_target target = small_target(gpu);
    const mote_shader shader = mote_shader_create(gpu, FLAT);
    assert_ok(mote_render(shader, target));
    assert_ok(mote_frame_begin(gpu));
    const mote_readback readback = mote_target_read(target);
    assert_ok(mote_renderer_lose(gpu));
    uint8_t pixels[8];
    assert_fails(mote_render(shader, target), MOTE_ERROR_LOST, "lost");
    assert_fails(mote_frame_end(gpu), MOTE_ERROR_LOST, "lost");
    assert_fails(mote_readback_wait(readback, pixels, 8), MOTE_ERROR_LOST, "lost");
    assert_fails(mote_target_read_wait(target, pixels, 8), MOTE_ERROR_LOST, "lost");
    assert_fails(mote_renderer_wait(gpu), MOTE_ERROR_LOST, "lost");
    mote_renderer_destroy(gpu);
    assert_false(mote_alive(shader.id));
}

TEST(objects_of_another_renderer_or_kind_are_refused) {
    const mote_renderer other = mote_recording_create(NULL);
    const mote_shader shader = mote_shader_create(test_gpu(), FLAT);
    assert_fails(mote_render(shader, small_target(other)), MOTE_ERROR_HANDLE, "another renderer");
    assert_fails(mote_render(shader, (mote_target){shader.id}), MOTE_ERROR_HANDLE,
                 "Expected the handle of a target");
    mote_renderer_destroy(other);
}

TEST(a_surface_skips_frames_while_empty_or_outdated) {
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_target surface = mote_target_create_surface(
        gpu, MOTE_SURFACE(.platform = MOTE_PLATFORM_X11), MOTE_TARGET(.width = 64, .height = 64));
    const mote_shader shader = mote_shader_create(gpu, FLAT);
    const uint32_t sizes[][3] = {{64, 64, 1}, {0, 0, 0}, {64, 0, 0}, {64, 64, 1}};
    for (size_t i = 0; i < MOTE_COUNT_OF(sizes); i++) {
        mote_recording_clear(gpu);
        assert_ok(mote_target_resize(surface, sizes[i][0], sizes[i][1]));
        assert_ok(mote_render(shader, surface));
        assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_DRAW), sizes[i][2]);
        assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_PRESENT), sizes[i][2]);
    }
    mote_recording_clear(gpu);
    mote_recording_outdate_surfaces(gpu, 3);
    for (int frame = 0; frame < 4; frame++) {
        assert_ok(mote_render(shader, surface));
        assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_PRESENT), frame == 3);
    }
    mote_renderer_destroy(gpu);
}

TEST(the_log_holds_writes_passes_and_draws_in_order) {
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_target target = small_target(gpu);
    const mote_shader shader = mote_shader_create_from(
        gpu, MOTE_SHADER(.name = "flat", .parts = MOTE_PARTS(MOTE_TEXT("flat.wgsl", FLAT))));
    assert_ok(mote_render(shader, target));
    mote_recording_clear(gpu);
    mote_shader_set(shader, "color", MOTE_FLOATS(1, 2, 3, 4));
    const mote_render_pass pass = mote_render_pass_begin(
        gpu, MOTE_RENDER_PASS(.name = "sky", .target = target, .clear = {0.2f, 0, 1, 1}));
    mote_draw(pass, shader, MOTE_DRAW(.range = MOTE_RANGE(3, 7)));
    assert_ok(mote_render_pass_end(pass));

    assert_int_equal(mote_recording_event(gpu, 0)->kind, MOTE_EVENT_WRITE);
    assert_memory_equal(mote_recording_event(gpu, 0)->bytes, ((float[]){1, 2, 3, 4}), 16);
    assert_string_equal(mote_recording_event(gpu, 1)->name, "sky");
    assert_string_equal(mote_recording_event(gpu, 2)->name, "flat:paint");
    assert_int_equal(mote_recording_event(gpu, 2)->counts[1], 7);
    assert_int_equal(mote_recording_event(gpu, 3)->kind, MOTE_EVENT_SUBMIT);
    assert_null(mote_recording_event(gpu, 4));
    assert_pixel(target, 1, 0, 51, 0, 255, 255);
    mote_renderer_destroy(gpu);
}

static int polls_until_ready(mote_renderer gpu) {
    int polls = 1;
    while (mote_renderer_poll(gpu) == MOTE_PENDING) {
        assert_true(++polls < 100);
    }
    assert_ok(mote_renderer_poll(gpu));
    return polls;
}

TEST(a_slow_device_starts_compiles_and_reads_back_late) {
    const mote_renderer gpu = mote_recording_create(MOTE_RECORDING(.delay = 3));
    assert_fails(mote_check(small_target(gpu).id), MOTE_ERROR_STATE, "start");
    assert_true(polls_until_ready(gpu) >= 3);
    const mote_shader shader = mote_shader_create(gpu, FLAT);
    assert_int_equal(mote_shader_poll(shader), MOTE_PENDING);
    polls_until_ready(gpu);
    assert_ok(mote_shader_poll(shader));

    const mote_buffer from = mote_buffer_create(gpu, MOTE_BUFFER(.size = 4, .data = "mote"));
    const mote_buffer to = mote_buffer_create(gpu, MOTE_BUFFER(.size = 4));
    assert_ok(mote_buffer_copy(to, 0, from, 0, 4));
    const mote_readback readback = mote_buffer_read(to, 0, 4);
    char bytes[4];
    int polls = 0;
    while (mote_readback_poll(readback, bytes, 4) == MOTE_PENDING) {
        assert_true(++polls < 100);
    }
    assert_true(polls >= 2);
    assert_memory_equal(bytes, "mote", 4);
    mote_renderer_destroy(gpu);
}

TEST(a_steady_frame_of_many_draws_allocates_and_creates_nothing) {
    counting_allocator counts = {0};
    const mote_renderer gpu =
        mote_renderer_create(MOTE_RENDERER(.allocator = counting_hooks(&counts)));
    const mote_target target = small_target(gpu);
    const mote_shader shader = mote_shader_create(gpu, FLAT);
    size_t made[4];
    for (size_t frame = 0; frame < 4; frame++) {
        const mote_render_pass pass =
            mote_render_pass_begin(gpu, MOTE_RENDER_PASS(.target = target));
        for (int i = 0; i < 1000; i++) {
            mote_shader_set(shader, "color", MOTE_INTS(i, frame, 0, 1));
            mote_draw(pass, shader, NULL);
        }
        assert_ok(mote_render_pass_end(pass));
        made[frame] = counts.made + mote_renderer_get_stats(gpu)->objects_created;
    }
    assert_int_equal(made[3], made[1]);
    mote_renderer_destroy(gpu);
    assert_int_equal(counts.live, 0);
}

TEST(calls_out_of_order_are_refused) {
    const mote_renderer gpu = test_gpu();
    const mote_target target = small_target(gpu);
    const mote_shader shader = mote_shader_create(gpu, FLAT);
    assert_fails(mote_frame_end(gpu), MOTE_ERROR_STATE, "No frame is open");
    assert_ok(mote_frame_begin(gpu));
    const mote_render_pass pass =
        mote_render_pass_begin(gpu, MOTE_RENDER_PASS(.name = "sky", .target = target));
    assert_fails(mote_target_resize(target, 5, 5), MOTE_ERROR_STATE, "while it is drawn to");
    assert_fails(mote_render(shader, target), MOTE_ERROR_STATE, "'sky' is still open");
    assert_fails(mote_frame_end(gpu), MOTE_ERROR_STATE, "'sky'");
    assert_fails(mote_draw(pass, shader, NULL), MOTE_ERROR_HANDLE, "'sky'");
    assert_ok(mote_render(shader, target));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lost_device_fails_every_call_and_can_be_destroyed),
        cmocka_unit_test(objects_of_another_renderer_or_kind_are_refused),
        cmocka_unit_test(a_surface_skips_frames_while_empty_or_outdated),
        cmocka_unit_test(the_log_holds_writes_passes_and_draws_in_order),
        cmocka_unit_test(a_slow_device_starts_compiles_and_reads_back_late),
        cmocka_unit_test(a_steady_frame_of_many_draws_allocates_and_creates_nothing),
        cmocka_unit_test(calls_out_of_order_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
