// The fixed step, after Glenn Fiedler's "Fix Your Timestep!".
#include "kit/clock.h"

#include <math.h>

typedef struct stepper_state {
    mote_steps steps;
    uint32_t max_steps; // 0 for no cap
    uint32_t extra_steps;
    double remainder; // in steps; a little below 0 after a step that was taken early
    // When the step length last changed, so that `time` gathers no rounding errors.
    double base_time;
    uint64_t base_total;
} stepper_state;

static const mote_kind stepper_kind = {"stepper", NULL};

// A step that is due within this fraction of one is taken, so that frames whose lengths add up to
// a step but for rounding do not lose it.
static const double tolerance = 1e-6;

static mote_status check_step(double step) {
    return step >= 1e-9 && step <= 1e9
               ? MOTE_OK
               : mote_fail(MOTE_ERROR_ARGUMENT, "The step is %g; expected 1e-9 to 1e9 seconds.",
                           step);
}

mote_stepper mote_stepper_create(const mote_stepper_desc *desc) {
    mote_stepper_desc read = {0};
    if (mote_desc_read(&read, sizeof read, desc, "mote_stepper_desc") != MOTE_OK ||
        (read.step != 0 && check_step(read.step) != MOTE_OK)) {
        return (mote_stepper){mote_object_finish(0, mote_error_status())};
    }
    mote_id id;
    stepper_state *state =
        mote_object_create(MOTE_OBJECT(.kind = &stepper_kind, .state_size = sizeof *state,
                                       .allocator = &read.allocator),
                           &id);
    if (state) {
        state->steps.step = read.step != 0 ? read.step : 1.0 / 60;
        state->steps.time_scale = 1;
        state->max_steps = read.offline ? 0 : read.max_steps ? read.max_steps : 8;
    }
    return (mote_stepper){id};
}

void mote_stepper_destroy(mote_stepper stepper) {
    mote_object_destroy(stepper.id, &stepper_kind);
}

void mt_stepper_rewind(mote_stepper stepper) {
    stepper_state *state = mote_object_state(stepper.id, &stepper_kind);
    if (state) {
        const mote_steps old = state->steps;
        *state = (stepper_state){
            .steps = {.step = old.step, .time_scale = old.time_scale, .paused = old.paused},
            .max_steps = state->max_steps};
    }
}

mote_status mote_stepper_advance(mote_stepper stepper, double dt) {
    stepper_state *state = mote_object_state(stepper.id, &stepper_kind);
    if (!state) {
        return mote_error_status();
    }
    mote_steps *steps = &state->steps;
    const double due =
        state->remainder + (steps->paused ? 0 : dt * steps->time_scale / steps->step);
    if (!(dt >= 0) || !isfinite(dt) || !isfinite(due)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "dt is %g; expected a finite number, 0 or more.", dt);
    }
    const double whole = fmax(floor(due + tolerance), 0);
    const double taken = state->max_steps ? fmin(whole, state->max_steps) : whole;
    if (taken + state->extra_steps > UINT32_MAX) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "%g seconds are more steps than one frame can count (%u).", dt,
                         UINT32_MAX);
    }
    state->remainder = due - whole;
    steps->dropped += (whole - taken) * steps->step;
    steps->count = (uint32_t)taken + state->extra_steps;
    state->extra_steps = 0;
    steps->total += steps->count;
    steps->time = state->base_time + (double)(steps->total - state->base_total) * steps->step;
    steps->alpha = state->remainder > tolerance ? state->remainder : 0;
    steps->ahead = steps->alpha * steps->step;
    return MOTE_OK;
}

const mote_steps *mote_stepper_get_steps(mote_stepper stepper) {
    const stepper_state *state = mote_object_state(stepper.id, &stepper_kind);
    return state ? &state->steps : NULL;
}

mote_status mote_stepper_set_step(mote_stepper stepper, double step) {
    stepper_state *state = mote_object_state(stepper.id, &stepper_kind);
    if (!state) {
        return mote_error_status();
    }
    MOTE_TRY(check_step(step));
    state->base_time = state->steps.time;
    state->base_total = state->steps.total;
    state->steps.step = step;
    state->steps.ahead = state->steps.alpha * step;
    return MOTE_OK;
}

mote_status mote_stepper_set_time_scale(mote_stepper stepper, double time_scale) {
    stepper_state *state = mote_object_state(stepper.id, &stepper_kind);
    if (!state) {
        return mote_error_status();
    }
    if (!(time_scale >= 0) || !isfinite(time_scale)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The time scale is %g; expected a finite number, 0 or more.", time_scale);
    }
    state->steps.time_scale = time_scale;
    return MOTE_OK;
}

mote_status mote_stepper_set_paused(mote_stepper stepper, bool paused) {
    stepper_state *state = mote_object_state(stepper.id, &stepper_kind);
    if (!state) {
        return mote_error_status();
    }
    state->steps.paused = paused;
    return MOTE_OK;
}

mote_status mote_stepper_seek(mote_stepper stepper, double time) {
    stepper_state *state = mote_object_state(stepper.id, &stepper_kind);
    if (!state) {
        return mote_error_status();
    }
    if (!(time >= 0 && time <= 1e9)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The time is %g; expected 0 to 1e9 seconds.", time);
    }
    const double due = time / state->steps.step, whole = floor(due + tolerance);
    mt_stepper_rewind(stepper);
    state->steps.total = (uint64_t)whole;
    state->remainder = due - whole;
    return mote_stepper_advance(stepper, 0);
}

void mt_stepper_run_to(mote_stepper stepper, double time) {
    stepper_state *state = mote_object_state(stepper.id, &stepper_kind);
    const uint64_t before = state ? state->steps.total : 0;
    if (state && mote_stepper_seek(stepper, time) == MOTE_OK && state->steps.total > before) {
        state->steps.count = (uint32_t)(state->steps.total - before);
    }
}

void *mt_stepper_state(mote_stepper stepper, size_t *size) {
    *size = sizeof(stepper_state);
    return mote_object_state(stepper.id, &stepper_kind);
}

mote_status mote_stepper_step_once(mote_stepper stepper) {
    stepper_state *state = mote_object_state(stepper.id, &stepper_kind);
    if (!state) {
        return mote_error_status();
    }
    state->extra_steps++;
    return MOTE_OK;
}
