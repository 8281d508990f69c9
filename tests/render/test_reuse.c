// What the renderer makes once and uses again: modules, pipelines and readbacks.
#include "support/gpu.h"

#include <mote/recording.h>

#include <stdio.h>

static const char FLAT[] = "@group(0) @binding(0) var<uniform> color: vec4f;"
                           "@id(7) override gain = 1.0;"
                           "@fragment fn paint() -> @location(0) vec4f { return gain * color; }";

static mote_shader named_shader(mote_renderer gpu, const char *name, const char *text) {
    const mote_shader shader =
        mote_shader_create_from(gpu, MOTE_SHADER(.parts = MOTE_PARTS(MOTE_TEXT(name, text))));
    assert_ok(mote_check(shader.id));
    return shader;
}

static size_t count_events(mote_renderer gpu, mote_event_kind kind, const char *name) {
    size_t count = 0;
    const mote_event *event;
    for (size_t i = 0; (event = mote_recording_event(gpu, i)); i++) {
        count += event->kind == kind && strcmp(event->name, name) == 0;
    }
    return count;
}

static void draw_and_destroy(mote_shader shader, mote_target target) {
    mote_shader_set(shader, "gain", MOTE_FLOATS(0.5f));
    assert_ok(mote_render(shader, target));
    mote_shader_destroy(shader);
}

TEST(the_same_text_compiles_once_under_any_name) {
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_target target = mote_target_create(gpu, MOTE_TARGET(.width = 2, .height = 2));
    const mote_shader first = named_shader(gpu, "first", FLAT);
    const mote_shader twin = named_shader(gpu, "first", FLAT);
    const mote_shader other = named_shader(gpu, "other", FLAT);
    assert_ptr_equal(mote_shader_reflection(first), mote_shader_reflection(other));
    draw_and_destroy(first, target);
    mote_recording_clear(gpu);
    draw_and_destroy(twin, target);
    draw_and_destroy(other, target);
    draw_and_destroy(named_shader(gpu, "later", FLAT), target);
    // Each makes only its uniform's buffer, and a bind group.
    assert_int_equal(count_events(gpu, MOTE_EVENT_CREATE, "color"), 3);
    assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_CREATE), 6);
    assert_int_equal(count_events(gpu, MOTE_EVENT_DRAW, "other:paint"), 1);
    assert_int_equal(count_events(gpu, MOTE_EVENT_DRAW, "later:paint"), 1);
    mote_renderer_destroy(gpu);
}

TEST(unused_code_is_bounded_and_the_oldest_goes_first) {
    counting_allocator counts = {0};
    const mote_renderer gpu =
        mote_recording_create(MOTE_RECORDING(.allocator = counting_hooks(&counts)));
    const mote_renderer_stats *stats = mote_renderer_get_stats(gpu);
    char text[64];
    for (int i = 0; i < 200; i++) {
        snprintf(text, sizeof text, "const number = %d;", i);
        mote_shader_destroy(named_shader(gpu, "many", text));
        mote_shader_destroy(named_shader(gpu, "favourite", FLAT));
    }
    assert_int_equal(stats->objects, 64);
    assert_int_equal(stats->objects_created, 201);
    named_shader(gpu, "recent", "const number = 137;");
    assert_int_equal(stats->objects_created, 201);
    named_shader(gpu, "old", "const number = 136;");
    assert_int_equal(stats->objects_created, 202);
    mote_renderer_destroy(gpu);
    assert_int_equal(counts.live, 0);
}

TEST(shaders_that_share_code_keep_their_own_values_through_a_reload) {
    const mote_target target = test_target(1, 1);
    const mote_shader red = named_shader(test_gpu(), "red", FLAT);
    const mote_shader green = named_shader(test_gpu(), "green", FLAT);
    mote_shader_set(red, "color", MOTE_FLOATS(1, 0, 0, 1));
    mote_shader_set(green, "color", MOTE_FLOATS(0, 1, 0, 1));
    mote_shader_set(green, "gain", MOTE_FLOATS(0.2f));
    assert_ok(mote_shader_reload(red, MOTE_PARTS(MOTE_TEXT("red", FLAT))));
    assert_ok(mote_render(red, target));
    assert_pixel(target, 0, 0, 255, 0, 0, 255);
    const char *const swapped = "@group(0) @binding(0) var<uniform> color: vec4f;"
                                "@fragment fn paint() -> @location(0) vec4f { return color.bgra; }";
    assert_ok(mote_shader_reload(red, MOTE_PARTS(MOTE_TEXT("red", swapped))));
    assert_ok(mote_render(red, target));
    assert_pixel(target, 0, 0, 0, 0, 255, 255);
    assert_ok(mote_render(green, target));
    assert_pixel(target, 0, 0, 0, 51, 0, 51);
}

TEST(errors_name_each_shaders_own_part) {
    const char *const unsized = "override n: u32;\n@compute @workgroup_size(n) fn run() {}";
    const char *const wrong = "fn f() -> f32 {\n return vec2f(1); }";
    const char *const names[] = {"one.wgsl", "two.wgsl"};
    for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
        const mote_shader shader = named_shader(test_gpu(), names[i], unsized);
        assert_int_not_equal(mote_compute(shader, MOTE_DISPATCH(.items = 1)), MOTE_OK);
        assert_null(strstr(mote_error(), names[1 - i]));
        assert_fails(mote_shader_reload(shader, MOTE_PARTS(MOTE_TEXT(names[i], wrong))),
                     MOTE_ERROR_SHADER, names[i]);
    }
}

TEST(code_that_skips_zeroing_is_not_shared_with_code_that_needs_it) {
    const mote_renderer gpu = mote_recording_create(NULL);
    mote_part part = MOTE_TEXT("sum", "var<workgroup> sum: u32;");
    mote_shader_create_from(gpu, MOTE_SHADER(.parts = {&part, 1}));
    part.skip_zeroing = true;
    mote_shader_create_from(gpu, MOTE_SHADER(.parts = {&part, 1}));
    mote_shader_create_from(gpu, MOTE_SHADER(.parts = {&part, 1}));
    assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_CREATE), 2);
    mote_renderer_destroy(gpu);
}

enum {
    LAG = 4,
    READS = 12
};

// Each frame reads several sizes back, and polls those of an earlier frame inside a pass.
static void check_steady_readbacks(mote_renderer gpu, const counting_allocator *counts) {
    assert_ok(mote_renderer_wait(gpu));
    const mote_buffer buffer = mote_buffer_create(gpu, MOTE_BUFFER(.size = 4096));
    mote_readback reads[LAG][READS] = {0};
    size_t made = 0;
    for (uint32_t frame = 0; frame < 60; frame++) {
        assert_ok(mote_buffer_write(buffer, 0, &frame, sizeof frame));
        const mote_compute_pass pass = mote_compute_pass_begin(gpu, NULL);
        for (uint32_t i = 0; i < READS; i++) {
            mote_readback *read = &reads[frame % LAG][i];
            uint32_t words[1024];
            if (read->id) {
                assert_ok(mote_readback_poll(*read, words, sizeof words));
                assert_int_equal(words[0], frame - LAG);
            }
            mote_readback_destroy(*read);
            *read = mote_buffer_read(buffer, 0, 1100 + 4 * ((frame * 37 + i * 11) % 200));
            assert_int_equal(mote_readback_poll(*read, words, sizeof words), MOTE_PENDING);
        }
        mote_readback_destroy(mote_buffer_read(buffer, 0, 4));
        assert_ok(mote_compute_pass_end(pass));
        mote_readback_destroy(mote_buffer_read(buffer, 0, 4)); // while it is on its way
        assert_ok(mote_renderer_wait(gpu));
        const size_t now = counts->made + mote_renderer_get_stats(gpu)->objects_created;
        assert_true(frame < 2 * LAG || now == made);
        made = now;
    }
    mote_renderer_destroy(gpu);
    assert_false(mote_alive(reads[0][0].id));
    assert_int_equal(counts->live, 0);
}

TEST(reading_back_each_frame_allocates_and_creates_nothing) {
    counting_allocator counts = {0};
    const mote_allocator hooks = counting_hooks(&counts);
    check_steady_readbacks(mote_recording_create(MOTE_RECORDING(.allocator = hooks, .delay = 2)),
                           &counts);
    check_steady_readbacks(mote_renderer_create(MOTE_RENDERER(.allocator = hooks)), &counts);
}

TEST(spare_readbacks_are_bounded) {
    const mote_renderer gpu = mote_recording_create(MOTE_RECORDING(.delay = 1));
    assert_ok(mote_renderer_wait(gpu));
    const mote_buffer buffer = mote_buffer_create(gpu, MOTE_BUFFER(.size = 4));
    for (int i = 0; i < 1000; i++) {
        mote_readback_destroy(mote_buffer_read(buffer, 0, 4)); // nothing polls, so none arrives
    }
    assert_int_equal(mote_renderer_get_stats(gpu)->objects, 1 + 256);
    mote_renderer_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_text_compiles_once_under_any_name),
        cmocka_unit_test(unused_code_is_bounded_and_the_oldest_goes_first),
        cmocka_unit_test(shaders_that_share_code_keep_their_own_values_through_a_reload),
        cmocka_unit_test(errors_name_each_shaders_own_part),
        cmocka_unit_test(code_that_skips_zeroing_is_not_shared_with_code_that_needs_it),
        cmocka_unit_test(reading_back_each_frame_allocates_and_creates_nothing),
        cmocka_unit_test(spare_readbacks_are_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
