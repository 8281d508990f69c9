// The stages of a compute pass, and other passes in the middle of one.
#include "support/gpu.h"

#include <mote/recording.h>

#include <stdio.h>
#include <stdlib.h>

#define COUNT_UP                                                                                   \
    "@group(0) @binding(0) var<storage, read_write> total: u32;"                                   \
    "@compute @workgroup_size(1) fn run() { total += 1; }"

typedef struct rig {
    mote_renderer gpu;
    mote_shader count;
    mote_target target;
    mote_compute_pass pass;
} rig;

static rig rig_on(mote_renderer gpu) {
    return (rig){gpu, mote_shader_create(gpu, COUNT_UP),
                 mote_target_create(gpu, MOTE_TARGET(.width = 4, .height = 4)),
                 mote_compute_pass_begin(gpu, "work")};
}

static mote_status count_up(void *user) {
    const rig *r = user;
    return mote_dispatch(r->pass, r->count, MOTE_DISPATCH(.items = 1));
}

static mote_render_pass begin_red(const rig *r) {
    return mote_render_pass_begin(
        r->gpu, MOTE_RENDER_PASS(.name = "red", .target = r->target, .clear = {1, 0, 0, 1}));
}

static mote_status clear_red(void *user) {
    return mote_render_pass_end(begin_red(user));
}

static double time_of(const char *name) {
    double milliseconds = -1;
    assert_ok(mote_renderer_pass_time(test_gpu(), name, &milliseconds));
    return milliseconds;
}

TEST(stages_do_not_break_a_pass_that_is_not_timed) {
    rig r = rig_on(mote_recording_create(NULL));
    assert_ok(count_up(&r));
    assert_ok(mote_compute_pass_stage(r.pass, "sort"));
    assert_ok(mote_compute_pass_finish(r.pass, count_up(&r)));
    assert_int_equal(mote_recording_count(r.gpu, MOTE_EVENT_COMPUTE_PASS), 1);
    assert_fails(mote_compute_pass_stage(r.pass, "sort"), MOTE_ERROR_HANDLE, "destroyed");
    mote_renderer_destroy(r.gpu);
}

TEST(a_pass_takes_the_time_of_all_its_stages) {
    assert_ok(mote_renderer_set_timing(test_gpu(), true));
    rig r = rig_on(test_gpu());
    assert_ok(mote_compute_pass_stage(r.pass, "list"));
    assert_ok(count_up(&r));
    assert_ok(mote_compute_pass_stage(r.pass, "sort"));
    assert_ok(mote_compute_pass_aside(r.pass, clear_red, &r));
    assert_ok(count_up(&r));
    assert_ok(mote_compute_pass_stage(r.pass, "idle"));
    assert_ok(mote_compute_pass_end(r.pass));
    assert_ok(mote_renderer_wait(r.gpu));
    assert_near(time_of("work"), time_of("list") + time_of("sort"), 1e-9);
    assert_near(time_of(NULL), time_of("work") + time_of("red"), 1e-9);
    double none;
    assert_fails(mote_renderer_pass_time(r.gpu, "idle", &none), MOTE_ERROR_NOT_FOUND, "'idle'");
    assert_ok(mote_renderer_set_timing(r.gpu, false));
}

// Ends the pass, after that many changes among 300 stages and one more to its own name.
static void run_stages(rig *r, uint32_t passes) {
    for (uint32_t i = 0; i < passes; i++) {
        char name[8];
        snprintf(name, sizeof name, "%u", i % 300);
        assert_ok(mote_compute_pass_stage(r->pass, name));
        assert_ok(count_up(r));
    }
    assert_ok(mote_compute_pass_stage(r->pass, NULL));
    assert_ok(mote_compute_pass_finish(r->pass, count_up(r)));
    assert_ok(mote_renderer_wait(r->gpu));
}

TEST(every_stage_of_the_newest_frame_is_listed_once_however_many_passes_it_has) {
    const mote_renderer gpu = test_gpu();
    const mote_stage_time *stages = NULL;
    size_t count = 1;
    assert_fails(mote_renderer_stage_times(gpu, &stages, &count), MOTE_ERROR_STATE, "is off");
    assert_ok(mote_renderer_set_timing(gpu, true));
    assert_fails(mote_renderer_stage_times(gpu, NULL, &count), MOTE_ERROR_ARGUMENT, "`stages`");
    assert_int_equal(mote_renderer_stage_times(gpu, &stages, &count), MOTE_PENDING);
    assert_int_equal(count, 0);
    rig r = rig_on(gpu);
    run_stages(&r, 1500);
    assert_ok(mote_renderer_stage_times(gpu, &stages, &count));
    assert_int_equal(count, 301);
    assert_string_equal(stages[299].pass, "work");
    assert_string_equal(stages[299].stage, "299");
    assert_string_equal(stages[300].stage, "");
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        assert_true(stages[i].milliseconds > 0);
        sum += stages[i].milliseconds;
    }
    assert_near(time_of("work"), sum, 1e-9);

    const uint64_t created = mote_renderer_get_stats(gpu)->objects_created;
    const uint32_t lengths[] = {1500, 255, 256, 2};
    for (size_t i = 0; i < MOTE_COUNT_OF(lengths); i++) {
        r.pass = mote_compute_pass_begin(gpu, "work");
        run_stages(&r, lengths[i]);
        assert_ok(mote_renderer_stage_times(gpu, &stages, &count));
        assert_int_equal(count, (lengths[i] < 300 ? lengths[i] : 300) + 1);
    }
    assert_int_equal(mote_renderer_get_stats(gpu)->objects_created, created);
    assert_ok(mote_renderer_set_timing(gpu, false));
}

TEST(a_dispatch_reads_what_was_drawn_aside) {
    rig r = rig_on(test_gpu());
    const mote_shader add_red = mote_shader_create(
        r.gpu, "@group(0) @binding(0) var<storage, read_write> total: u32;"
               "@group(0) @binding(1) var picture: texture_2d<f32>;"
               "@compute @workgroup_size(1) fn run() {"
               "  total = total * 10 + 1 + u32(textureLoad(picture, vec2(0), 0).r); }");
    const mote_buffer total = mote_buffer_create(r.gpu, MOTE_BUFFER(.size = 4));
    assert_ok(mote_shader_set_buffer(add_red, "total", total));
    assert_ok(mote_shader_set_texture(add_red, "picture", mote_target_texture(r.target)));
    r.count = add_red;
    const uint64_t submits = mote_renderer_get_stats(r.gpu)->submits;
    assert_ok(count_up(&r));
    assert_ok(mote_compute_pass_aside(r.pass, clear_red, &r));
    assert_ok(mote_compute_pass_finish(r.pass, count_up(&r)));
    assert_false(mote_frame_is_open(r.gpu));
    assert_int_equal(mote_renderer_get_stats(r.gpu)->submits, submits + 1);
    uint32_t *read = test_read_buffer(total);
    assert_int_equal(*read, 12);
    free(read);
}

static mote_status set_another_aside(void *user) {
    rig inner = *(rig *)user;
    inner.pass = mote_compute_pass_begin(inner.gpu, "inner");
    MOTE_TRY(mote_compute_pass_aside(inner.pass, clear_red, &inner));
    return mote_compute_pass_finish(inner.pass, count_up(&inner));
}

TEST(asides_nest) {
    rig r = rig_on(mote_recording_create(NULL));
    assert_ok(mote_compute_pass_aside(r.pass, set_another_aside, &r));
    assert_ok(mote_compute_pass_finish(r.pass, count_up(&r)));
    assert_int_equal(mote_recording_count(r.gpu, MOTE_EVENT_COMPUTE_PASS), 2);
    assert_int_equal(mote_recording_count(r.gpu, MOTE_EVENT_RENDER_PASS), 1);
    assert_int_equal(mote_recording_count(r.gpu, MOTE_EVENT_SUBMIT), 1);
    mote_renderer_destroy(r.gpu);
}

static mote_status refuse(void *user) {
    (void)user;
    return mote_fail(MOTE_ERROR_LIMIT, "No room.");
}

static mote_status leave_open(void *user) {
    return mote_check(begin_red(user).id);
}

static mote_status end_pass(void *user) {
    return mote_compute_pass_end(((rig *)user)->pass);
}

static mote_status end_frame(void *user) {
    return mote_frame_end(((rig *)user)->gpu);
}

TEST(a_mistake_aside_is_the_error_of_a_pass_that_carries_on) {
    const struct {
        mote_status (*record)(void *user);
        mote_status status;
        const char *words;
    } mistakes[] = {
        {NULL, MOTE_ERROR_ARGUMENT, "NULL"},
        {refuse, MOTE_ERROR_LIMIT, "In the pass 'work': No room."},
        {leave_open, MOTE_ERROR_STATE, "'red' was left open"},
        {count_up, MOTE_ERROR_STATE, "'work' is set aside"},
        {end_pass, MOTE_ERROR_STATE, "'work' is set aside"},
        {end_frame, MOTE_ERROR_STATE, "cannot end"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(mistakes); i++) {
        rig r = rig_on(mote_recording_create(NULL));
        assert_fails(mote_compute_pass_aside(r.pass, mistakes[i].record, &r), mistakes[i].status,
                     mistakes[i].words);
        assert_ok(mote_compute_pass_aside(r.pass, clear_red, &r));
        assert_ok(count_up(&r));
        assert_fails(mote_compute_pass_end(r.pass), mistakes[i].status, mistakes[i].words);
        assert_false(mote_frame_is_open(r.gpu));
        assert_int_equal(mote_recording_count(r.gpu, MOTE_EVENT_DISPATCH), 1);
        mote_renderer_destroy(r.gpu);
    }
}

static mote_status destroy_pass(void *user) {
    const mote_render_pass red = begin_red(user);
    mote_destroy(((rig *)user)->pass.id);
    return mote_render_pass_end(red);
}

static mote_status destroy_renderer(void *user) {
    mote_renderer_destroy(((rig *)user)->gpu);
    return MOTE_OK;
}

TEST(the_pass_or_its_renderer_may_be_destroyed_aside) {
    rig r = rig_on(mote_recording_create(NULL));
    assert_fails(mote_compute_pass_aside(r.pass, destroy_pass, &r), MOTE_ERROR_HANDLE,
                 "'work' was destroyed");
    assert_false(mote_frame_is_open(r.gpu));
    assert_int_equal(mote_recording_count(r.gpu, MOTE_EVENT_RENDER_PASS), 1);
    r.pass = mote_compute_pass_begin(r.gpu, NULL);
    assert_fails(mote_compute_pass_aside(r.pass, destroy_renderer, &r), MOTE_ERROR_HANDLE,
                 "renderer was destroyed");
    assert_false(mote_alive(r.pass.id));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stages_do_not_break_a_pass_that_is_not_timed),
        cmocka_unit_test(a_pass_takes_the_time_of_all_its_stages),
        cmocka_unit_test(every_stage_of_the_newest_frame_is_listed_once_however_many_passes_it_has),
        cmocka_unit_test(a_dispatch_reads_what_was_drawn_aside),
        cmocka_unit_test(asides_nest),
        cmocka_unit_test(a_mistake_aside_is_the_error_of_a_pass_that_carries_on),
        cmocka_unit_test(the_pass_or_its_renderer_may_be_destroyed_aside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
