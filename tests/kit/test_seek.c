// Seeking, with a scene that counts its work: a hash of its steps, on the CPU and on the GPU.
#include "support/gpu.h"

#include <stdlib.h>

enum {
    BALLAST = 4096,
    STEP_RATE = 10
};

typedef struct walk_values {
    size_t struct_size;
    uint32_t stride, tint;
} walk_values;

static const mote_param walk_params[] = {
    {"stride", MOTE_PARAM_UINT, offsetof(walk_values, stride), "1", 0, 100, .live = true},
    {"tint", MOTE_PARAM_UINT, offsetof(walk_values, tint), "1", 0, 100, .live = true},
};

static const mote_param_table walk_table = {"walk", sizeof(walk_values), walk_params, 2};

typedef struct walk_state {
    uint32_t hash;
    mote_buffer buffer;
    mote_texture texture;
    mote_stepper slow;
    mote_scene_frame drawn;
    uint32_t drawn_steps;
} walk_state;

static mote_renderer gpu;
static mote_target target;
static mote_scene_type walk_type;
static uint32_t starts, steps_run;
static unsigned dependencies;
static bool forgetful;

static uint32_t next_hash(uint32_t hash, uint32_t input) {
    return hash * 31 + input;
}

static mote_status walk_create(const mote_scene_context *scene) {
    walk_state *walk = scene->state;
    starts++;
    walk->buffer = mote_buffer_create(scene->gpu, MOTE_BUFFER(.size = BALLAST));
    MOTE_TRY(mote_owner_take(scene->owner, walk->buffer.id));
    walk->texture =
        mote_texture_create(scene->gpu, MOTE_TEXTURE(.width = 2, .height = 2, .levels = 2));
    MOTE_TRY(mote_owner_take(scene->owner, walk->texture.id));
    walk->slow = mote_stepper_create(MOTE_STEPPER(.step = 0.25));
    return mote_owner_take(scene->owner, walk->slow.id);
}

// The GPU's copies are each written at rare steps, so a replay seldom mends them.
static mote_status walk_update(const mote_scene_context *scene, const mote_scene_frame *frame) {
    walk_state *walk = scene->state;
    const walk_values *values = scene->values;
    const mote_steps *steps = frame->steps;
    const bool pushed = (dependencies & MOTE_DEPENDS_ON_POINTER) && frame->pointer.inside;
    const uint32_t width = dependencies & MOTE_DEPENDS_ON_SIZE ? frame->size->width : 0;
    walk->hash += frame->index == 0 ? 7 : 0;
    for (uint64_t step = steps->total - steps->count + 1; step <= steps->total; step++) {
        steps_run++;
        walk->hash = next_hash(walk->hash, values->stride + pushed + width);
        MOTE_TRY(mote_stepper_advance(walk->slow, steps->step));
        if (step % 37 == 0) {
            MOTE_TRY(mote_buffer_write(walk->buffer, 8, &walk->hash, 4));
            MOTE_TRY(mote_texture_write(
                walk->texture, MOTE_REGION(.width = 1, .height = 1, .level = 1), &walk->hash, 4));
        }
    }
    return MOTE_OK;
}

static mote_status walk_draw(const mote_scene_context *scene, const mote_scene_frame *frame) {
    walk_state *walk = scene->state;
    walk->drawn = *frame;
    walk->drawn_steps = frame->steps->count;
    return MOTE_OK;
}

static mote_status walk_keep(const mote_scene_context *scene, mote_checkpoint *checkpoint) {
    walk_state *walk = scene->state;
    const walk_values *values = scene->values;
    mote_checkpoint_depends(checkpoint, dependencies);
    mote_checkpoint_ignore(checkpoint, &values->tint, sizeof values->tint);
    if (!forgetful || !mote_checkpoint_restoring(checkpoint)) {
        MOTE_KEEP(checkpoint, walk->hash);
    }
    mote_checkpoint_buffer(checkpoint, walk->buffer, 4, BALLAST - 4);
    mote_checkpoint_texture(checkpoint, walk->texture);
    return mote_checkpoint_stepper(checkpoint, walk->slow);
}

static mote_scene start(size_t checkpoint_bytes) {
    gpu = test_gpu();
    target = test_target(4, 4);
    walk_type = (mote_scene_type){.struct_size = sizeof walk_type,
                                  .name = "walk",
                                  .params = &walk_table,
                                  .state_size = sizeof(walk_state),
                                  .step = 1.0 / STEP_RATE,
                                  .create = walk_create,
                                  .update = walk_update,
                                  .draw = walk_draw,
                                  .keep = walk_keep};
    starts = dependencies = 0;
    forgetful = false;
    return mote_scene_create(gpu, &walk_type,
                             MOTE_SCENE(.offline = true, .checkpoint_bytes = checkpoint_bytes));
}

static const walk_state *walk_of(mote_scene scene) {
    return mote_scene_get_context(scene)->state;
}

static void play(mote_scene scene, int seconds) {
    for (int frame = 0; frame <= seconds * 7; frame++) {
        assert_ok(mote_scene_render(scene, target, 1000 + frame / 7.0));
    }
}

static void check_state(mote_scene scene, uint32_t steps, uint32_t input) {
    uint32_t hash = 7, rare = 0, got = 0;
    for (uint32_t step = 1; step <= steps; step++) {
        hash = next_hash(hash, input);
        rare = step % 37 == 0 ? hash : rare;
    }
    const walk_state *walk = walk_of(scene);
    assert_int_equal(walk->hash, hash);
    assert_int_equal(mote_stepper_get_steps(walk->slow)->total, steps * 4 / STEP_RATE);
    assert_ok(mote_buffer_read_wait(walk->buffer, 8, &got, 4));
    assert_int_equal(got, rare);
    assert_ok(mote_texture_read_wait(walk->texture,
                                     MOTE_REGION(.width = 1, .height = 1, .level = 1), &got, 4));
    assert_int_equal(got, rare);
}

// To a frame of 4 a second. Gives the steps that it took.
static uint32_t seek(mote_scene scene, uint32_t frame, uint32_t input) {
    steps_run = 0;
    assert_ok(mote_scene_seek(scene, frame / 4.0, frame));
    assert_ok(mote_scene_render(scene, target, 0));
    check_state(scene, frame * STEP_RATE / 4, input);
    const walk_state *walk = walk_of(scene);
    assert_int_equal(walk->drawn.index, frame);
    assert_near(walk->drawn.time, frame / 4.0, 1e-9);
    assert_near(walk->drawn.dt, frame ? 0.25 : 0, 1e-9);
    assert_int_equal(walk->drawn_steps,
                     frame ? frame * STEP_RATE / 4 - (frame - 1) * STEP_RATE / 4 : 0);
    return steps_run;
}

TEST(any_seek_gives_the_frame_of_a_full_run_within_two_seconds_of_work) {
    const mote_scene scene = start(MOTE_CHECKPOINT_BYTES);
    play(scene, 60);
    assert_int_equal(mote_scene_checkpoint_stats(scene).count, 61);
    for (uint32_t i = 0; i < 60; i++) {
        const uint32_t frame = i % 20 == 3 ? 0 : mote_random_key(1, i, 0) % 241;
        assert_uint_in_range(seek(scene, frame, 1), 0, 13);
        assert_ok(mote_scene_render(scene, target, 0.5));
        check_state(scene, (frame + 2) * STEP_RATE / 4, 1);
        assert_int_equal(walk_of(scene)->drawn.index, frame + 1);
    }
    assert_int_equal(starts, 1);
    mote_scene_destroy(scene);
}

TEST(checkpoints_are_first_taken_when_a_seek_goes_back) {
    const mote_scene scene = start(0);
    assert_int_equal(seek(scene, 40, 1), 100);
    assert_int_equal(seek(scene, 80, 1), 100);
    assert_int_equal(mote_scene_checkpoint_stats(scene).count, 0);
    assert_int_equal(seek(scene, 60, 1), 150);
    assert_int_equal(seek(scene, 30, 1), 5);
    assert_int_equal(starts, 2);
    mote_scene_destroy(scene);
}

TEST(a_type_that_keeps_nothing_starts_again) {
    mote_scene_destroy(start(0));
    walk_type.keep = NULL;
    const mote_scene scene = mote_scene_create(gpu, &walk_type, NULL);
    assert_ok(mote_stepper_set_paused(mote_scene_stepper(scene), true));
    assert_int_equal(seek(scene, 40, 1), 100);
    assert_int_equal(seek(scene, 30, 1), 75);
    assert_int_equal(seek(scene, 0, 1), 0);
    assert_int_equal(seek(scene, 2, 1), 5);
    assert_true(mote_stepper_get_steps(mote_scene_stepper(scene))->paused);
    mote_scene_destroy(scene);
}

TEST(under_a_cap_they_are_thinned_evenly) {
    const size_t caps[] = {1, 5000, 20000, 50000, 150000};
    for (size_t i = 0; i < MOTE_COUNT_OF(caps); i++) {
        const mote_scene scene = start(caps[i]);
        const uint64_t before = mote_renderer_get_stats(gpu)->buffer_bytes;
        for (int frame = 0; frame <= 200; frame++) {
            assert_ok(mote_scene_advance(scene, target, frame));
            assert_true(mote_scene_checkpoint_stats(scene).bytes <= caps[i]);
        }
        assert_true(mote_renderer_get_stats(gpu)->buffer_bytes <= before + caps[i] + 1024);
        for (uint32_t k = 0; k < 6; k++) {
            const mote_checkpoint_stats stats = mote_scene_checkpoint_stats(scene);
            assert_int_equal(stats.count, caps[i] / (BALLAST + 160));
            assert_true(fmax(stats.longest_gap, 200 - stats.last) <= 2.2 * 200 / stats.count);
            seek(scene, mote_random_key(2, k, 0) % 800, 1);
        }
        mote_scene_destroy(scene);
    }
}

TEST(a_change_costs_the_checkpoints_unless_it_is_ignored) {
    const mote_scene scene = start(MOTE_CHECKPOINT_BYTES);
    play(scene, 10);
    assert_ok(mote_scene_set(scene, "tint", MOTE_UINTS(5)));
    assert_int_equal(seek(scene, 30, 1), 5);
    assert_ok(mote_scene_set(scene, "stride", MOTE_UINTS(5)));
    assert_ok(mote_scene_render(scene, target, 0));
    assert_int_equal(seek(scene, 38, 5), 95);
    assert_int_equal(seek(scene, 30, 5), 5);
    assert_ok(mote_scene_reseed(scene, 3));
    assert_int_equal(mote_scene_checkpoint_stats(scene).count, 0);
    mote_scene_destroy(scene);
}

TEST(the_pointer_and_the_size_count_only_where_the_scene_depends_on_them) {
    for (unsigned depends = 0; depends < 4; depends++) {
        const mote_scene scene = start(MOTE_CHECKPOINT_BYTES);
        dependencies = depends;
        const bool pointed = depends & MOTE_DEPENDS_ON_POINTER;
        const bool sized = depends & MOTE_DEPENDS_ON_SIZE;
        seek(scene, 18, sized ? 5 : 1);
        assert_ok(mote_scene_set_pointer(scene, (mote_pointer){.inside = true}));
        assert_ok(mote_scene_render(scene, target, 0));
        assert_ok(mote_scene_set_pointer(scene, (mote_pointer){0}));
        assert_int_equal(seek(scene, 42, sized ? 5 : 1), pointed ? 65 : 60);
        assert_ok(mote_target_resize(target, 6, 4));
        assert_int_equal(seek(scene, 30, sized ? 7 : 1), sized ? 75 : 5);
        mote_scene_destroy(scene);
    }
}

TEST(a_long_seek_is_submitted_in_parts_inside_the_open_frame) {
    const mote_scene scene = start(0);
    const uint64_t before = mote_renderer_get_stats(gpu)->submits;
    assert_ok(mote_scene_seek(scene, 32, 32));
    assert_ok(mote_frame_begin(gpu));
    assert_ok(mote_scene_render(scene, target, 0));
    assert_uint_in_range(mote_renderer_get_stats(gpu)->submits - before, 10, 40);
    assert_ok(mote_frame_end(gpu));
    check_state(scene, 320, 1);
    mote_scene_destroy(scene);
}

TEST(mistakes_are_named) {
    const mote_scene scene = start(MOTE_CHECKPOINT_BYTES);
    assert_fails(mote_scene_seek(scene, NAN, 0), MOTE_ERROR_ARGUMENT, "nan");
    assert_fails(mote_scene_seek(scene, 1e8, 0), MOTE_ERROR_LIMIT, "steps from the start");
    assert_fails(mote_checkpoint_bytes(NULL, NULL, 0), MOTE_ERROR_ARGUMENT, "NULL");
    play(scene, 3);
    forgetful = true;
    assert_ok(mote_scene_seek(scene, 2, 8));
    assert_fails(mote_scene_render(scene, target, 0), MOTE_ERROR_STATE, "the same calls");
    assert_int_equal(seek(scene, 8, 1), 20);
    mote_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_seek_gives_the_frame_of_a_full_run_within_two_seconds_of_work),
        cmocka_unit_test(checkpoints_are_first_taken_when_a_seek_goes_back),
        cmocka_unit_test(a_type_that_keeps_nothing_starts_again),
        cmocka_unit_test(under_a_cap_they_are_thinned_evenly),
        cmocka_unit_test(a_change_costs_the_checkpoints_unless_it_is_ignored),
        cmocka_unit_test(the_pointer_and_the_size_count_only_where_the_scene_depends_on_them),
        cmocka_unit_test(a_long_seek_is_submitted_in_parts_inside_the_open_frame),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
