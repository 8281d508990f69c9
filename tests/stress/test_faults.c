// Each allocation, and each call to the device, fails in turn through the whole life of a scene.
#include "faults.h"
#include "subjects.h"

typedef struct life {
    const subject *subject;
    const char *path;
    counting_allocator counts;
    mote_renderer gpu;
    mote_target target;
    mote_scene scene;
    double time;
} life;

static mote_status make_target(life *run) {
    run->target = mote_target_create(run->gpu, MOTE_TARGET(.width = 16, .height = 16));
    return mote_check(run->target.id);
}

static mote_status load(life *run) {
    run->scene = mote_scene_load(run->gpu, run->path, MOTE_SCENE(.offline = true));
    return mote_check(run->scene.id);
}

static mote_status compile(life *run) {
    return mote_scene_compile(run->scene, run->target);
}

static mote_status render(life *run) {
    run->time += 0.04;
    return mote_scene_render(run->scene, run->target, run->time);
}

static mote_status resize(life *run) {
    const mote_status status = mote_target_resize(run->target, 24, 12);
    mote_object_recall(run->target.id);
    return status;
}

static mote_status change(life *run) {
    mote_scene_set(run->scene, run->subject->parameter, mote_string(run->subject->values[0]));
    return render(run);
}

static mote_status read_back(life *run) {
    uint8_t pixels[24 * 12 * 4];
    return mote_target_read_wait(run->target, pixels, sizeof pixels);
}

static mote_status save(life *run) {
    const mote_tree tree = mote_scene_to_tree(run->scene);
    const mote_status status = mote_tree_root(tree) ? MOTE_OK : mote_error_status();
    mote_tree_destroy(tree);
    return status;
}

// Gives whether anything failed. Unless the device is lost, trying again works, though an object
// whose setter failed also fails its next draw.
static bool live(life *run, mote_status expected) {
    static mote_status (*const stages[])(life *) = {make_target, load,   compile, render,    render,
                                                    resize,      change, render,  read_back, save};
    size_t failures = 0;
    for (size_t i = 0; i < MOTE_COUNT_OF(stages);) {
        const mote_status status = stages[i](run);
        if (status == MOTE_OK) {
            if (stages[i++] == render && failures > 0) {
                break;
            }
        } else if (status != expected || ++failures > 2) {
            fail_msg("%s\nStage %zu gave %d: %s", run->subject->json, i, status, mote_error());
        } else if (status == MOTE_ERROR_LOST) {
            assert_fails(stages[i](run), MOTE_ERROR_LOST, "lost");
            break;
        }
    }
    return failures > 0;
}

// With no `strike`, the allocation of that number fails. Gives false once there is none so late.
static bool live_with_fault(life run, size_t number, fault *strike, mote_status expected) {
    run.gpu = mote_recording_create(MOTE_RECORDING(.allocator = counting_hooks(&run.counts)));
    if (strike) {
        fault_at_call(run.gpu, number, strike);
    } else {
        run.counts.fail_at = run.counts.made + number;
    }
    const bool failed = live(&run, expected);
    const bool struck = strike ? fault_has_struck() : run.counts.made >= run.counts.fail_at;
    mote_scene_destroy(run.scene);
    mote_renderer_destroy(run.gpu);
    if (failed != struck || run.counts.live != 0) {
        fail_msg("%s\nFault %zu: %s error, and %zu blocks left.", run.subject->json, number,
                 failed ? "an" : "no", (size_t)run.counts.live);
    }
    return struck;
}

static void try_each_fault(fault *strike, mote_status expected) {
    for (const subject *each = subjects; each < subjects + subject_count; each++) {
        const life run = {each, subject_write(each)};
        size_t number = 1;
        while (live_with_fault(run, number, strike, expected)) {
            number += stress_stride();
        }
        assert_true(number > 20);
    }
}

static mote_status run_out_of_memory(mote_renderer gpu) {
    (void)gpu;
    return mote_fail(MOTE_ERROR_MEMORY, "The GPU has no memory.");
}

static mote_status lose(mote_renderer gpu) {
    mote_renderer_lose(gpu);
    return mote_renderer_poll(gpu);
}

TEST(a_failed_allocation_is_an_error_and_the_next_try_works) {
    try_each_fault(NULL, MOTE_ERROR_MEMORY);
}

TEST(a_full_gpu_is_an_error_and_the_next_try_works) {
    try_each_fault(run_out_of_memory, MOTE_ERROR_MEMORY);
}

TEST(a_lost_device_is_an_error_at_every_stage) {
    try_each_fault(lose, MOTE_ERROR_LOST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_allocation_is_an_error_and_the_next_try_works),
        cmocka_unit_test(a_full_gpu_is_an_error_and_the_next_try_works),
        cmocka_unit_test(a_lost_device_is_an_error_at_every_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
