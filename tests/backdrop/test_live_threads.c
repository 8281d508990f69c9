// The backdrop with its worker thread, on the recording device.
#include "rig.h"

#include <mote/recording.h>

#include <time.h>

static uint32_t shown_edges(const mote_backdrop_mode_context *probe) {
    mote_range draws[3];
    assert_ok(mote_buffer_read_wait(probe->buffers->draws, 0, draws, sizeof draws));
    return draws[1].instances;
}

TEST(the_first_frame_has_a_mesh_and_the_worker_brings_later_ones) {
    const mote_renderer gpu = mote_recording_create(NULL);
    rig r = rig_open(gpu, 640, 360, false, "");
    const mote_backdrop_mode_context *probe = rig_probe(&r, MOTE_BACKDROP_MESH);
    assert_uint_in_range(shown_edges(probe), 500, 600);
    rig_set(&r, "max_distance=0");
    for (int step = 1; shown_edges(probe) > 0; step++) {
        assert_true(step < 20000);
        rig_frame(&r, step);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    mote_renderer_destroy(gpu);
}

TEST(creating_and_destroying_at_any_stage_ends_where_it_began) {
    counting_allocator counts = {0};
    const mote_renderer gpu =
        mote_recording_create(MOTE_RECORDING(.allocator = counting_hooks(&counts)));
    const mote_renderer_stats *stats = mote_renderer_get_stats(gpu);
    uint64_t live = 0, objects = 0;
    for (int round = 0; round <= 1000; round++) {
        // The first round is in lockstep, so that the renderer's own arrays reach their full size.
        rig r = rig_open(gpu, 16, 16, round == 0, "count=20");
        for (int step = 0; step < (round % 10 == 0 ? 4 : 0); step++) {
            rig_frame(&r, step);
        }
        rig_close(&r);
        assert_ok(mote_renderer_wait(gpu));
        assert_ok(mote_recording_clear(gpu));
        live = round == 0 ? counts.live : live;
        objects = round == 0 ? stats->objects : objects;
    }
    assert_int_equal(counts.live, live);
    assert_int_equal(stats->objects, objects);
    mote_renderer_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_frame_has_a_mesh_and_the_worker_brings_later_ones),
        cmocka_unit_test(creating_and_destroying_at_any_stage_ends_where_it_began),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
