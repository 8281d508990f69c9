// What the flow field asks of the device, and how it refuses.
#include "support/check.h"

#include <mote/mote.h>
#include <mote/recording.h>

#include <stdlib.h>

static size_t count_named(mote_renderer gpu, mote_event_kind kind, const char *name) {
    size_t count = 0;
    for (size_t i = 0; mote_recording_event(gpu, i); i++) {
        const mote_event *event = mote_recording_event(gpu, i);
        count += event->kind == kind && strstr(event->name, name);
    }
    return count;
}

static mote_scene flow_scene(mote_renderer gpu, const char *name, const char *value) {
    const mote_setting setting = {name, value};
    return mote_scene_create(gpu, mote_scene_flow(),
                             MOTE_SCENE(.settings = &setting, .setting_count = 1));
}

TEST(a_steady_frame_submits_once_creates_nothing_and_uploads_ahead) {
    const char *const methods[] = {"quads", "splat"};
    for (size_t i = 0; i < 2; i++) {
        counting_allocator counts = {0};
        const mote_renderer gpu =
            mote_recording_create(MOTE_RECORDING(.allocator = counting_hooks(&counts)));
        const mote_target target = mote_target_create(gpu, MOTE_TARGET(.width = 64, .height = 32));
        const mote_scene scene = flow_scene(gpu, "draw", methods[i]);
        assert_ok(mote_scene_compile(scene, target));
        assert_ok(mote_scene_render(scene, target, 0));
        assert_ok(mote_scene_render(scene, target, 0.05));
        assert_ok(mote_scene_render(scene, target, 0.1));

        const size_t allocations = counts.made;
        const double times[] = {0.105, 0.12, 0.17}; // 0, 1 and 3 steps
        for (size_t frame = 0; frame < 3; frame++) {
            mote_recording_clear(gpu);
            assert_ok(mote_scene_render(scene, target, times[frame]));
            assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_SUBMIT), 1);
            assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_CREATE), 0);
            assert_int_equal(mote_recording_bytes(gpu, MOTE_EVENT_WRITE), 4);
            assert_int_equal(count_named(gpu, MOTE_EVENT_WRITE, "ahead"), 1);
        }
        assert_int_equal(counts.made, allocations);
        assert_int_equal(count_named(gpu, MOTE_EVENT_DISPATCH, "flow:step"), 3);

        assert_ok(mote_target_resize(target, 100, 50));
        mote_recording_clear(gpu);
        assert_ok(mote_scene_render(scene, target, 0.2));
        assert_ok(mote_scene_render(scene, target, 0.25));
        assert_int_equal(count_named(gpu, MOTE_EVENT_WRITE, "viewport"), 1);
        assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_WRITE), 3);
        mote_renderer_destroy(gpu);
        assert_int_equal(counts.live, 0);
    }
}

TEST(the_module_alone_uploads_nothing_and_takes_8_bytes_a_particle) {
    const mote_renderer gpu =
        mote_recording_create(MOTE_RECORDING(.max_storage_binding_size = 1 << 20));
    const mote_target target = mote_target_create(gpu, MOTE_TARGET(.width = 64, .height = 32));
    mote_flow_settings settings = mote_flow_defaults();
    settings.count = 300000;
    const mote_flow flow = mote_flow_create(gpu, &settings);
    for (int frame = 0; frame < 2; frame++) {
        mote_recording_clear(gpu);
        assert_ok(mote_frame_begin(gpu));
        const mote_compute_pass compute = mote_compute_pass_begin(gpu, NULL);
        assert_ok(mote_compute_pass_finish(compute, mote_flow_prepare(flow, compute, target, 1)));
        const mote_render_pass pass =
            mote_render_pass_begin(gpu, MOTE_RENDER_PASS(.target = target));
        assert_ok(mote_render_pass_finish(pass, mote_flow_draw(flow, pass)));
        assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_SUBMIT), 0);
        assert_ok(mote_frame_end(gpu));
    }
    assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_WRITE), 0);
    assert_int_equal(count_named(gpu, MOTE_EVENT_DISPATCH, "step_and_splat"), 3);
    assert_near(mote_renderer_get_stats(gpu)->buffer_bytes, 8 * 300000 + 16 * 64 * 32, 2048);

    mote_flow_destroy(flow);
    assert_int_equal(mote_renderer_get_stats(gpu)->buffer_bytes, 0);
    assert_fails(mote_flow_seed(flow, 1), MOTE_ERROR_HANDLE, "The flow field was destroyed.");
    mote_renderer_destroy(gpu);
}

TEST(a_crowd_takes_under_10_bytes_a_particle_and_its_frames_create_nothing) {
    const char *const counts[] = {"33554431", "33554432", "5e7"};
    for (size_t i = 0; i < MOTE_COUNT_OF(counts); i++) {
        const mote_renderer gpu = mote_recording_create(NULL);
        const mote_target target =
            mote_target_create(gpu, MOTE_TARGET(.width = 1024, .height = 256));
        const mote_scene scene = flow_scene(gpu, "count", counts[i]);
        assert_ok(mote_scene_compile(scene, target));
        for (int frame = 0; frame < 52; frame++) {
            if (frame == 4) {
                mote_recording_clear(gpu);
            }
            assert_ok(mote_scene_render(scene, target, frame / 60.0));
        }
        assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_CREATE), 0);
        assert_int_equal(count_named(gpu, MOTE_EVENT_DISPATCH, "split") > 0, i > 0);
        assert_int_equal(count_named(gpu, MOTE_EVENT_DISPATCH, "step_runs") > 0, i > 0);
        assert_true(mote_renderer_get_stats(gpu)->buffer_bytes < 10 * strtod(counts[i], NULL));

        // Dots this wide light many pixels each, which no window takes.
        assert_ok(mote_scene_set(scene, "point_size", mote_string("20")));
        mote_recording_clear(gpu);
        assert_ok(mote_scene_render(scene, target, 1));
        assert_int_equal(count_named(gpu, MOTE_EVENT_DISPATCH, "split"), 0);
        assert_int_equal(count_named(gpu, MOTE_EVENT_DISPATCH, "step_runs"), 0);
        mote_renderer_destroy(gpu);
    }
}

TEST(bad_settings_are_named_with_their_limits) {
    const mote_renderer gpu = mote_recording_create(
        MOTE_RECORDING(.memory_limit = 4 << 20, .max_storage_binding_size = 1 << 20));
    assert_fails(mote_check(flow_scene(gpu, "count", "1e6").id), MOTE_ERROR_MEMORY,
                 "'count' is 1000000, which needs 8 MB");
    assert_fails(mote_check(flow_scene(gpu, "count", "4e9").id), MOTE_ERROR_LIMIT,
                 "the limit is 33554432");
    assert_fails(mote_check(flow_scene(gpu, "count", "-1").id), MOTE_ERROR_ARGUMENT, "'count'");
    assert_fails(mote_check(flow_scene(gpu, "sped", "1").id), MOTE_ERROR_NOT_FOUND, "'speed'");
    assert_int_equal(mote_renderer_get_stats(gpu)->buffer_bytes, 0);

    mote_flow_settings settings = mote_flow_defaults();
    const mote_flow flow = mote_flow_create(gpu, &settings);
    const mote_target target = mote_target_create(gpu, MOTE_TARGET(.width = 4, .height = 4));
    const mote_render_pass pass = mote_render_pass_begin(gpu, MOTE_RENDER_PASS(.target = target));
    assert_fails(mote_flow_draw(flow, pass), MOTE_ERROR_STATE, "mote_flow_prepare");
    settings.count = 5;
    assert_fails(mote_flow_set_settings(flow, &settings), MOTE_ERROR_STATE, "'count'");
    settings.scale = NAN;
    assert_fails(mote_check(mote_flow_create(gpu, &settings).id), MOTE_ERROR_ARGUMENT, "'scale'");
    mote_renderer_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_frame_submits_once_creates_nothing_and_uploads_ahead),
        cmocka_unit_test(the_module_alone_uploads_nothing_and_takes_8_bytes_a_particle),
        cmocka_unit_test(a_crowd_takes_under_10_bytes_a_particle_and_its_frames_create_nothing),
        cmocka_unit_test(bad_settings_are_named_with_their_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
