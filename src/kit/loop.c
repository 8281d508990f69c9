#include "kit/clock.h"

#include <math.h>

typedef struct loop_state {
    mote_renderer gpu;
    mt_clock clock;
} loop_state;

static const mote_kind loop_kind = {"frame loop", NULL};

mote_status mt_clock_peek(const mt_clock *clock, double time, double *dt) {
    if (!isfinite(time)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The time is %g; expected a finite number.", time);
    }
    if (clock->started && time < clock->time) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The time went back, from %.10g to %.10g.",
                         clock->time, time);
    }
    *dt = clock->started ? time - clock->time : 0;
    return MOTE_OK;
}

mote_loop mote_loop_create(mote_renderer gpu) {
    const mote_allocator *allocator = mote_renderer_allocator(gpu);
    if (!allocator) {
        return (mote_loop){mote_object_finish(0, mote_error_status())};
    }
    mote_id id;
    loop_state *loop =
        mote_object_create(MOTE_OBJECT(.kind = &loop_kind, .state_size = sizeof *loop,
                                       .parent = gpu.id, .allocator = allocator),
                           &id);
    if (loop) {
        loop->gpu = gpu;
    }
    return (mote_loop){id};
}

void mote_loop_destroy(mote_loop loop) {
    mote_object_destroy(loop.id, &loop_kind);
}

mote_status mote_loop_begin(mote_loop loop, double time, double *dt) {
    loop_state *state = mote_object_state(loop.id, &loop_kind);
    if (!state) {
        return mote_error_status();
    }
    double elapsed = 0;
    MOTE_TRY(mt_clock_peek(&state->clock, time, &elapsed));
    MOTE_TRY(mote_frame_begin(state->gpu));
    state->clock = (mt_clock){true, time};
    if (dt) {
        *dt = elapsed;
    }
    return MOTE_OK;
}

mote_status mote_loop_end(mote_loop loop) {
    const loop_state *state = mote_object_state(loop.id, &loop_kind);
    return state ? mote_frame_end(state->gpu) : mote_error_status();
}
