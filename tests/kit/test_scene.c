// What the host of a scene can count on, seen through a scene that takes notes.
#include "support/check.h"

#include <mote/mote.h>

typedef struct probe_values {
    size_t struct_size;
    uint32_t count;
    float gain;
} probe_values;

static const mote_param probe_params[] = {
    {"count", MOTE_PARAM_UINT, offsetof(probe_values, count), "1", 0, 100},
    {"gain", MOTE_PARAM_FLOAT, offsetof(probe_values, gain), "1", 0, 100, .live = true},
};

static const mote_param_table probe_table = {"probe", sizeof(probe_values), probe_params, 2};

typedef struct probe_state {
    mote_buffer buffer;
    float gain;
    uint32_t steps, draws, clicks;
    mote_scene_frame last;
} probe_state;

static mote_status probe_changed(const mote_scene_context *scene) {
    const probe_values *values = scene->values;
    ((probe_state *)scene->state)->gain = values->gain;
    return values->gain == 13 || values->count == 13 ? mote_fail(MOTE_ERROR_LIMIT, "Not 13.")
                                                     : MOTE_OK;
}

static mote_status probe_create(const mote_scene_context *scene) {
    probe_state *probe = scene->state;
    probe->buffer = mote_buffer_create(scene->gpu, MOTE_BUFFER(.size = 4));
    MOTE_TRY(mote_owner_take(scene->owner, probe->buffer.id));
    return probe_changed(scene);
}

static mote_status probe_update(const mote_scene_context *scene, const mote_scene_frame *frame) {
    probe_state *probe = scene->state;
    probe->steps += frame->steps->count;
    probe->clicks += frame->clicks;
    probe->last = *frame;
    return MOTE_OK;
}

static mote_status probe_draw(const mote_scene_context *scene, const mote_scene_frame *frame) {
    ((probe_state *)scene->state)->draws += frame->drawn && mote_frame_is_open(scene->gpu);
    return MOTE_OK;
}

static const mote_scene_type probe_type = {.struct_size = sizeof probe_type,
                                           .name = "probe",
                                           .params = &probe_table,
                                           .state_size = sizeof(probe_state),
                                           .step = 0.1,
                                           .create = probe_create,
                                           .changed = probe_changed,
                                           .update = probe_update,
                                           .draw = probe_draw};

static mote_renderer gpu;
static mote_target target;

static mote_scene start(const mote_scene_desc *desc) {
    mote_renderer_destroy(gpu);
    gpu = mote_recording_create(NULL);
    target = mote_target_create(gpu, MOTE_TARGET(.width = 8, .height = 8));
    return mote_scene_create(gpu, &probe_type, desc);
}

static const probe_state *notes(mote_scene scene) {
    return mote_scene_get_context(scene)->state;
}

TEST(the_clock_starts_at_the_first_frame) {
    const mote_scene scene = start(NULL);
    assert_ok(mote_scene_render(scene, target, 50));
    assert_int_equal(notes(scene)->steps, 0);
    assert_ok(mote_scene_advance(scene, target, 50.25));
    assert_int_equal(notes(scene)->steps, 2);
    assert_int_equal(notes(scene)->draws, 1);
    assert_near(notes(scene)->last.time, 0.25, 1e-9);
    assert_int_equal(notes(scene)->last.index, 1);
    assert_fails(mote_scene_render(scene, target, 50), MOTE_ERROR_ARGUMENT, "went back");

    assert_ok(mote_stepper_set_paused(mote_scene_stepper(scene), true));
    assert_ok(mote_scene_render(scene, target, 51));
    assert_near(notes(scene)->last.dt, 0, 0);
    assert_int_equal(notes(scene)->draws, 2);
}

TEST(only_an_offline_scene_runs_every_step) {
    for (int offline = 0; offline < 2; offline++) {
        const mote_scene scene = start(MOTE_SCENE(.offline = offline));
        assert_ok(mote_scene_render(scene, target, 0));
        assert_ok(mote_scene_render(scene, target, 100));
        assert_int_equal(notes(scene)->steps, offline ? 1000 : 8);
    }
}

TEST(a_live_change_keeps_the_state_and_any_other_starts_again) {
    const mote_scene scene = start(MOTE_SCENE(.seed = 4));
    assert_ok(mote_scene_render(scene, target, 0));
    const mote_buffer first = notes(scene)->buffer;
    assert_ok(mote_scene_set(scene, "gain", mote_string("2.5")));
    assert_int_equal(notes(scene)->draws, 1);
    assert_ok(mote_scene_set(scene, "count", MOTE_UINTS(7)));
    assert_int_equal(notes(scene)->draws, 0);
    assert_near(notes(scene)->gain, 2.5, 0);
    assert_int_equal(mote_scene_get_context(scene)->seed, 4);
    assert_false(mote_alive(first.id));

    assert_ok(mote_scene_reseed(scene, 5));
    assert_int_equal(mote_scene_get_context(scene)->seed, 5);
    const mote_buffer last = notes(scene)->buffer;
    mote_scene_destroy(scene);
    assert_false(mote_alive(last.id));
}

TEST(a_refused_change_leaves_the_scene_as_it_was) {
    const mote_scene scene = start(NULL);
    assert_ok(mote_scene_render(scene, target, 0));
    const char *const names[] = {"gain", "count"};
    for (size_t i = 0; i < 2; i++) {
        assert_fails(mote_scene_set(scene, names[i], MOTE_UINTS(13)), MOTE_ERROR_LIMIT, "Not 13");
        assert_fails(mote_scene_render(scene, target, 0), MOTE_ERROR_LIMIT, "Not 13");
        assert_ok(mote_scene_render(scene, target, 0));
        char text[16];
        assert_ok(mote_scene_get(scene, names[i], text, sizeof text));
        assert_string_equal(text, "1");
        assert_near(notes(scene)->gain, 1, 0);
        assert_int_equal(notes(scene)->draws, 2 + i);
    }
    const mote_setting typo = {"gian", "2"};
    assert_fails(mote_check(start(MOTE_SCENE(.settings = &typo, .setting_count = 1)).id),
                 MOTE_ERROR_NOT_FOUND, "gain");
}

TEST(clicks_between_frames_all_count_once) {
    const mote_scene scene = start(NULL);
    for (int i = 0; i < 4; i++) {
        assert_ok(mote_scene_set_pointer(scene, (mote_pointer){3, 4, true, i % 2 == 0}));
    }
    assert_fails(mote_scene_set_pointer(scene, (mote_pointer){NAN}), MOTE_ERROR_ARGUMENT, "finite");
    assert_ok(mote_scene_render(scene, target, 0));
    assert_ok(mote_scene_render(scene, target, 1));
    assert_int_equal(notes(scene)->clicks, 2);
    assert_near(notes(scene)->last.pointer.y, 4, 0);
}

TEST(an_empty_target_is_skipped_and_an_open_pass_refused) {
    const mote_scene scene = start(NULL);
    assert_ok(mote_target_resize(target, 64, 0));
    assert_ok(mote_scene_render(scene, target, 0));
    assert_int_equal(notes(scene)->draws, 0);
    const mote_compute_pass pass = mote_compute_pass_begin(gpu, "mine");
    assert_fails(mote_scene_render(scene, target, 1), MOTE_ERROR_STATE, "'mine'");
    mote_compute_pass_end(pass);
}

TEST(ready_scenes_are_found_by_name) {
    assert_ptr_equal(mote_scene_find("Flow"), mote_scene_flow());
    assert_null(mote_scene_find("flwo"));
    assert_fails(mote_error_status(), MOTE_ERROR_NOT_FOUND, "flow");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_clock_starts_at_the_first_frame),
        cmocka_unit_test(only_an_offline_scene_runs_every_step),
        cmocka_unit_test(a_live_change_keeps_the_state_and_any_other_starts_again),
        cmocka_unit_test(a_refused_change_leaves_the_scene_as_it_was),
        cmocka_unit_test(clicks_between_frames_all_count_once),
        cmocka_unit_test(an_empty_target_is_skipped_and_an_open_pass_refused),
        cmocka_unit_test(ready_scenes_are_found_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
