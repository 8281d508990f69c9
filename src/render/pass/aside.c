// Setting a compute pass aside, so that other passes can run in the middle of it.
#include "render/renderer.h"

static void park(mt_renderer *renderer, mt_parked_pass *parked) {
    mt_open_pass *pass = &renderer->pass;
    mt_pass_break(renderer);
    *parked = (mt_parked_pass){.id = pass->id, .own_frame = pass->own_frame, .error = pass->error};
    memcpy(parked->name, pass->begin.label.name, MT_NAME_SIZE);
    memcpy(parked->stage, pass->stage, MT_NAME_SIZE);
    pass->id = 0;
    parked->outer = renderer->frame.parked;
    renderer->frame.parked = parked;
}

static void resume(mt_renderer *renderer, const mt_parked_pass *parked) {
    mt_open_pass *pass = &renderer->pass;
    renderer->frame.parked = parked->outer;
    mt_pass_reset(renderer, parked->name);
    pass->id = parked->id;
    pass->compute = true;
    pass->own_frame = parked->own_frame;
    pass->error = parked->error;
    memcpy(pass->stage, parked->stage, MT_NAME_SIZE);
}

// The first error is the one to keep, and closing a pass may raise its own.
static mote_status end_forgotten_pass(mt_renderer *renderer, mote_status recorded) {
    if (recorded <= MOTE_PENDING) {
        recorded = mote_fail(MOTE_ERROR_STATE, "The %s was left open while this one was set aside.",
                             mote_object_label(renderer->pass.id));
    }
    const mote_id failure = mote_object_finish(0, mt_report(renderer, recorded));
    mt_pass_close(renderer);
    return mote_check(failure);
}

mote_status mote_compute_pass_aside(mote_compute_pass pass, mote_status (*record)(void *user),
                                    void *user) {
    mt_renderer *renderer = mt_pass_find(pass.id, &mt_compute_pass_kind);
    if (!renderer) {
        return mt_failed();
    }
    if (!record) {
        return mt_pass_report(renderer, mote_fail(MOTE_ERROR_ARGUMENT, "The callback is NULL."));
    }
    const mote_id gpu = renderer->id;
    mt_parked_pass parked;
    park(renderer, &parked);
    mote_status status = record(user);
    if (!mote_alive(gpu)) {
        return mote_check(gpu);
    }
    if (renderer->pass.id) {
        status = end_forgotten_pass(renderer, status);
    }
    resume(renderer, &parked);
    status = mt_pass_report(renderer, status);
    if (!mote_alive(pass.id)) {
        mt_report(renderer, mote_check(pass.id));
        return mt_leave(renderer, parked.own_frame, mt_pass_close(renderer));
    }
    return status;
}
