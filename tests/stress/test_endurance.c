// Through many frames, resizes and switches of mode, memory and the counts of objects stay flat.
#include "subjects.h"

#include <malloc.h>
#include <math.h>

enum {
    FRAMES_A_SIZE = 10,
    FRAMES_A_MODE = 30,
    ROUND = 4 * FRAMES_A_MODE,
    WARM_ROUNDS = 3,
    HEAP_SLACK = 1 << 20
};

typedef struct usage {
    uint64_t objects, gpu_bytes, blocks, heap_bytes;
} usage;

// Each round is the same as the last.
static void play_round(const subject *which, mote_scene scene, mote_target target, size_t round) {
    static const uint32_t sizes[][2] = {{32, 18}, {5, 40}, {0, 0}, {17, 17}, {48, 1}, {24, 16}};
    for (size_t frame = 0; frame < ROUND; frame++) {
        if (frame % FRAMES_A_SIZE == 0) {
            const uint32_t *size = sizes[frame / FRAMES_A_SIZE % MOTE_COUNT_OF(sizes)];
            assert_ok(mote_target_resize(target, size[0], size[1]));
        }
        if (frame % FRAMES_A_MODE == 0) {
            const char *value = which->values[frame / FRAMES_A_MODE];
            assert_ok(mote_scene_set(scene, which->parameter, mote_string(value)));
        }
        assert_ok(mote_scene_render(scene, target, (double)(round * ROUND + frame) / 60));
    }
    uint8_t pixels[24 * 16 * 4];
    assert_ok(mote_target_read_wait(target, pixels, sizeof pixels));
}

// The heap has what wgpu-native and the driver hold, too.
static usage measure(mote_renderer gpu, const counting_allocator *counts) {
    assert_ok(mote_renderer_wait(gpu));
    mote_recording_clear(gpu);
    const mote_renderer_stats *stats = mote_renderer_get_stats(gpu);
    const struct mallinfo2 heap = mallinfo2();
    return (usage){stats->objects, stats->buffer_bytes + stats->texture_bytes, counts->live,
                   heap.uordblks + heap.hblkhd};
}

static void endure(const subject *which, size_t frames, bool real_driver) {
    counting_allocator counts = {0};
    const mote_allocator hooks = counting_hooks(&counts);
    const mote_renderer gpu =
        real_driver
            ? mote_renderer_create(MOTE_RENDERER(.allocator = hooks, .default_limits = true))
            : mote_recording_create(MOTE_RECORDING(.allocator = hooks));
    const mote_target target = mote_target_create(gpu, MOTE_TARGET(.width = 1, .height = 1));
    const mote_scene scene =
        mote_scene_load(gpu, subject_write(which), MOTE_SCENE(.offline = true));
    usage warm = {0};
    // The software driver takes 2 MB more once, whenever its threads first overlap. A leak goes on.
    double last_heap = 0, largest_step = 0;
    for (size_t round = 0; round <= WARM_ROUNDS || round * ROUND < frames; round++) {
        play_round(which, scene, target, round);
        const usage now = measure(gpu, &counts);
        if (real_driver && round >= WARM_ROUNDS) {
            largest_step =
                fmax(largest_step, fmin((double)now.heap_bytes - last_heap, 3 * HEAP_SLACK));
        }
        last_heap = (double)now.heap_bytes;
        if (round < WARM_ROUNDS) {
            warm = now;
        } else if (now.objects > warm.objects || now.gpu_bytes > warm.gpu_bytes ||
                   now.blocks > warm.blocks ||
                   now.heap_bytes > warm.heap_bytes + HEAP_SLACK + (uint64_t)largest_step) {
            fail_msg("%s\nBy round %zu it gained %d GPU objects, %d bytes in them, %d blocks, and "
                     "%d bytes of heap.",
                     which->json, round, (int)(now.objects - warm.objects),
                     (int)(now.gpu_bytes - warm.gpu_bytes), (int)(now.blocks - warm.blocks),
                     (int)(now.heap_bytes - warm.heap_bytes));
        }
    }
    mote_renderer_destroy(gpu);
    assert_int_equal(counts.live, 0);
}

TEST(a_hundred_thousand_frames_on_the_recording_device) {
    const size_t frames = stress_is_long() ? 100000 : 100000 / subject_count / stress_stride();
    for (size_t i = 0; i < subject_count; i++) {
        endure(&subjects[i], frames, false);
    }
}

TEST(on_the_driver_within_the_default_limits) {
    for (size_t i = 0; i < (stress_is_long() ? subject_count : 1); i++) {
        endure(&subjects[i], stress_is_long() ? 100000 / subject_count : 1000, true);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_thousand_frames_on_the_recording_device),
        cmocka_unit_test(on_the_driver_within_the_default_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
