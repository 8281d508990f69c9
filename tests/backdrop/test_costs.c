// Memory, traffic, clean-up and refusals, on the recording device.
#include "rig.h"

#include <mote/recording.h>

static const char *const MODES[] = {"mode=particles", "mode=contours", "mode=flow", "mode=fluid"};

TEST(every_cross_fade_fits_100_mb_even_past_pixel_ratio_2) {
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_renderer_stats *stats = mote_renderer_get_stats(gpu);
    for (uint32_t ratio = 2; ratio <= 3; ratio++) {
        rig r = rig_open(gpu, 1920 * ratio, 1080 * ratio, true, "glass=0,0,900,90;bloom=1;blur=2");
        assert_ok(mote_target_set_pixel_ratio(r.target, ratio));
        const uint64_t own = 4ULL * 1920 * 1080 * ratio * ratio;
        rig_frame(&r, 0);
        for (int i = 1; i <= 4; i++) {
            rig_set(&r, MODES[i % 4]);
            rig_frame(&r, 100 * i - 99);
            assert_uint_in_range(stats->texture_bytes + stats->buffer_bytes - own, 66e6, 100e6);
            rig_frame(&r, 100 * i);
            assert_uint_in_range(stats->texture_bytes - own, 33e6, 50e6);
        }
        rig_close(&r);
    }
    mote_renderer_destroy(gpu);
}

TEST(a_default_frame_at_1080p_moves_under_50_mb) {
    const mote_renderer gpu = mote_recording_create(NULL);
    rig r = rig_open(gpu, 1920, 1080, false, "");
    rig_frame(&r, 0);
    rig_frame(&r, 1);
    assert_uint_in_range(mote_renderer_get_stats(gpu)->texture_traffic_bytes, 24e6, 50e6);
    mote_renderer_destroy(gpu);
}

TEST(steady_frames_make_nothing_and_upload_little) {
    for (int i = 0; i < 8; i++) {
        counting_allocator counts = {0};
        const mote_renderer gpu =
            mote_recording_create(MOTE_RECORDING(.allocator = counting_hooks(&counts)));
        const mote_renderer_stats *stats = mote_renderer_get_stats(gpu);
        rig r = rig_open(gpu, 640, 360, true, i < 4 ? "simulation=cpu" : "simulation=gpu");
        rig_set(&r, MODES[i % 4]);
        for (int step = 0; step < 30; step++) {
            rig_frame(&r, step);
        }
        const uint64_t created = stats->objects_created, made = counts.made;
        for (int step = 30; step < 60; step++) {
            const uint64_t uploaded = stats->uploaded_bytes, submits = stats->submits;
            rig_frame(&r, step);
            assert_int_equal(stats->submits, submits + 1);
            const bool has_snapshot = i < 4 && step % 3 == 0;
            assert_uint_in_range(stats->uploaded_bytes - uploaded, 4, has_snapshot ? 32000 : 2048);
        }
        assert_int_equal(stats->objects_created, created);
        assert_int_equal(counts.made, made);
        mote_renderer_destroy(gpu);
        assert_int_equal(counts.live, 0);
    }
}

TEST(running_out_of_memory_anywhere_leaks_nothing) {
    counting_allocator counts = {0};
    const mote_renderer gpu =
        mote_recording_create(MOTE_RECORDING(.allocator = counting_hooks(&counts)));
    const mote_target target = mote_target_create(gpu, MOTE_TARGET(.width = 8, .height = 8));
    size_t failures = 0;
    for (mote_status status = MOTE_ERROR_MEMORY; status != MOTE_OK; failures++) {
        counts.fail_at = counts.made + 1 + failures;
        const mote_backdrop backdrop = mote_backdrop_create(gpu, MOTE_BACKDROP(.offline = true));
        status = mote_backdrop_update(backdrop, target, &(mote_steps){0});
        assert_true(status == MOTE_OK || status == MOTE_ERROR_MEMORY);
        mote_backdrop_destroy(backdrop);
    }
    assert_true(failures > 20);
    mote_renderer_destroy(gpu);
    assert_int_equal(counts.live, 0);
}

static mote_status create_broken(const mote_backdrop_mode_context *mode) {
    const mote_shader shader = mote_backdrop_mode_shader(mode, MOTE_TEXT("broken.wgsl", "fn ("));
    return mote_pass_add_draw(mode->pass, shader, NULL);
}

TEST(bad_changes_are_refused_and_the_backdrop_goes_on) {
    const mote_renderer gpu = mote_recording_create(NULL);
    rig r = rig_open(gpu, 64, 64, true, "");
    rig_frame(&r, 5);
    mote_backdrop_settings bad = r.settings;
    bad.count = 7;
    assert_fails(mote_backdrop_set_settings(r.backdrop, &bad), MOTE_ERROR_STATE, "count");
    bad.glass_count = 1;
    bad.glass[0] = (mote_rect){0, 0, -5, 5};
    assert_fails(mote_backdrop_set_settings(r.backdrop, &bad), MOTE_ERROR_ARGUMENT, "-5 x 5");
    bad.palette_count = 0;
    assert_fails(mote_backdrop_set_settings(r.backdrop, &bad), MOTE_ERROR_ARGUMENT, "palette");
    assert_fails(mote_backdrop_set_pointer(r.backdrop, (mote_pointer){NAN, 0}), MOTE_ERROR_ARGUMENT,
                 "nan");
    assert_fails(rig_try_frame(&r, 4), MOTE_ERROR_ARGUMENT, "time");
    assert_fails(mote_backdrop_take_input(r.backdrop, NULL), MOTE_ERROR_STATE, "external");

    static const mote_backdrop_mode_type broken = {sizeof broken, "broken",
                                                   .create = create_broken};
    assert_ok(mote_backdrop_set_custom_mode(r.backdrop, &broken));
    assert_fails(rig_try_frame(&r, 6), MOTE_ERROR_SHADER, "broken.wgsl");
    assert_ok(mote_recording_clear(gpu));
    rig_frame(&r, 7);
    assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_DRAW), 7);

    mote_backdrop_destroy(r.backdrop);
    mote_backdrop_destroy(r.backdrop);
    assert_fails(mote_backdrop_prepare(r.backdrop), MOTE_ERROR_HANDLE, "backdrop");
    mote_renderer_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cross_fade_fits_100_mb_even_past_pixel_ratio_2),
        cmocka_unit_test(a_default_frame_at_1080p_moves_under_50_mb),
        cmocka_unit_test(steady_frames_make_nothing_and_upload_little),
        cmocka_unit_test(running_out_of_memory_anywhere_leaks_nothing),
        cmocka_unit_test(bad_changes_are_refused_and_the_backdrop_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
