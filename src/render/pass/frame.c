// A frame: its list of commands, and its one submit.
#include "render/renderer.h"

#include "base/object.h"

#include <string.h>

enum {
    MAX_UNSUBMITTED_BYTES = 64 << 20
};

bool mt_enter(mt_renderer *renderer) {
    mt_frame *frame = &renderer->frame;
    if (frame->open) {
        return false;
    }
    frame->open = true;
    frame->number++;
    frame->size = 0;
    frame->traffic = 0;
    frame->surface_count = 0;
    frame->error.status = MOTE_OK;
    return true;
}

static void keep_first(mt_first_error *error, mote_status status) {
    if (error->status == MOTE_OK) {
        error->status = status;
        memcpy(error->message, mote_error(), sizeof error->message);
    }
}

mote_status mt_report(mt_renderer *renderer, mote_status status) {
    if (status > MOTE_PENDING && renderer->frame.open) {
        keep_first(&renderer->frame.error, status);
        if (renderer->pass.id) {
            keep_first(&renderer->pass.error, status);
        }
    }
    return status;
}

static mote_status submit(mt_renderer *renderer) {
    mt_device *device = renderer->device;
    MOTE_TRY(mt_device_check(device));
    if (renderer->timing) {
        renderer->timing->calls.resolve(renderer);
    }
    MOTE_TRY(mt_rings_flush(renderer));
    MOTE_TRY(device->backend->submit(device, (const mt_command *)renderer->frame.commands,
                                     renderer->frame.size));
    renderer->stats.submits++;
    renderer->unsubmitted_bytes = 0;
    return MOTE_OK;
}

static void start_reading(mt_renderer *renderer, bool submitted) {
    mt_readbacks_submitted(renderer, submitted);
    if (renderer->timing) {
        renderer->timing->calls.submitted(renderer, submitted);
    }
}

// A callback may open another frame, add callbacks to it, or destroy the renderer.
static void run_callbacks(mt_renderer *renderer) {
    const mote_id id = renderer->id;
    mt_frame *frame = &renderer->frame;
    while (frame->callbacks_run < frame->callback_count) {
        const mt_callback callback = frame->callbacks[frame->callbacks_run];
        if (frame->open && callback.frame == frame->number) {
            return;
        }
        if (++frame->callbacks_run == frame->callback_count) {
            frame->callbacks_run = frame->callback_count = 0;
        }
        callback.call(callback.user);
        if (!mote_alive(id)) {
            return;
        }
    }
}

static mote_status end_frame(mt_renderer *renderer) {
    mt_frame *frame = &renderer->frame;
    mt_device *device = renderer->device;
    if (renderer->pass.id) {
        mt_report(renderer, mote_fail(MOTE_ERROR_STATE, "The frame ended with the %s still open.",
                                      mote_object_label(renderer->pass.id)));
        mt_pass_close(renderer);
    }
    const bool submitted = mt_report(renderer, submit(renderer)) == MOTE_OK;
    for (uint32_t i = 0; i < frame->surface_count; i++) {
        if (frame->surfaces[i].ready) {
            device->backend->present(device, frame->surfaces[i].surface,
                                     submitted && frame->surfaces[i].drawn);
        }
    }
    start_reading(renderer, submitted);
    mt_cache_trim(renderer);
    frame->open = false;
    mt_release_retired(renderer);
    if (frame->traffic) {
        renderer->stats.texture_traffic_bytes = frame->traffic;
    }
    if (frame->error.status == MOTE_OK) {
        run_callbacks(renderer);
        return MOTE_OK;
    }
    const mt_first_error error = frame->error;
    run_callbacks(renderer);
    return mote_fail(error.status, "%s", error.message);
}

mote_status mt_frame_split(mt_renderer *renderer) {
    mt_frame *frame = &renderer->frame;
    const mote_status status = submit(renderer);
    start_reading(renderer, status == MOTE_OK);
    mt_release_retired(renderer);
    renderer->host.frame += renderer->host.frame == frame->number;
    frame->number++;
    frame->size = 0;
    for (uint32_t i = 0; i < frame->surface_count; i++) {
        renderer->notes[frame->surfaces[i].surface].frame = frame->number;
    }
    MOTE_TRY(status);
    const mote_status polled = renderer->device->backend->poll(renderer->device);
    return polled == MOTE_PENDING ? MOTE_OK : polled;
}

mote_status mt_leave(mt_renderer *renderer, bool entered, mote_status status) {
    if (!entered) {
        return status;
    }
    mt_report(renderer, status);
    return end_frame(renderer);
}

mote_status mote_frame_begin(mote_renderer gpu) {
    mt_renderer *renderer = mt_renderer_of(gpu);
    if (!renderer) {
        return mt_failed();
    }
    return mt_enter(renderer)
               ? MOTE_OK
               : mote_fail(MOTE_ERROR_STATE, "A frame is already open, and frames do not nest.");
}

// The renderer, even if its device is lost, so that the frame can still end.
static mt_renderer *renderer_in_frame(mote_renderer gpu) {
    mt_renderer *renderer = mote_object_state(gpu.id, &mt_renderer_kind);
    if (renderer && !renderer->frame.open) {
        if (mt_device_check(renderer->device) == MOTE_OK) {
            mote_fail(MOTE_ERROR_STATE, "No frame is open. Call mote_frame_begin first.");
        }
        return NULL;
    }
    return renderer;
}

mote_status mote_frame_end(mote_renderer gpu) {
    mt_renderer *renderer = renderer_in_frame(gpu);
    if (renderer && renderer->frame.parked) {
        return mote_fail(MOTE_ERROR_STATE, "The frame cannot end while a pass is set aside.");
    }
    return renderer ? end_frame(renderer) : mt_failed();
}

bool mote_frame_is_open(mote_renderer gpu) {
    const mt_renderer *renderer = mt_object_find(gpu.id, &mt_renderer_kind);
    return renderer && renderer->frame.open;
}

mote_status mote_frame_after_submit(mote_renderer gpu, void (*callback)(void *user), void *user) {
    mt_renderer *renderer = renderer_in_frame(gpu);
    if (!renderer) {
        return mt_failed();
    }
    if (!callback) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The callback is NULL.");
    }
    mt_frame *frame = &renderer->frame;
    MOTE_TRY(mote_reserve(&renderer->allocator, &frame->callbacks, &frame->callback_capacity,
                          frame->callback_count + 1, sizeof(mt_callback)));
    frame->callbacks[frame->callback_count++] = (mt_callback){callback, user, frame->number};
    return MOTE_OK;
}

mote_status mt_record_copy(mt_renderer *renderer, mt_operation operation, const void *body,
                           size_t size, mt_object to, mt_object from) {
    MOTE_TRY(mt_device_check(renderer->device));
    const bool entered = mt_enter(renderer);
    const mote_status status = mt_reserve_commands(renderer);
    if (status == MOTE_OK) {
        mt_pass_break(renderer);
        mt_emit(renderer, operation, body, size);
        renderer->notes[to].frame = renderer->frame.number;
        renderer->notes[from].frame = renderer->frame.number;
    }
    return mt_leave(renderer, entered, status);
}

bool mt_in_use(const mt_renderer *renderer, mt_object object) {
    return renderer->frame.open && renderer->notes[object].frame == renderer->frame.number;
}

mote_status mt_uploaded(mt_renderer *renderer, uint64_t size) {
    renderer->stats.uploaded_bytes += size;
    renderer->unsubmitted_bytes += size;
    return renderer->unsubmitted_bytes > MAX_UNSUBMITTED_BYTES
               ? mt_leave(renderer, mt_enter(renderer), MOTE_OK)
               : MOTE_OK;
}

mote_status mt_acquire(mt_renderer *renderer, mt_object surface, uint32_t width, uint32_t height) {
    mt_frame *frame = &renderer->frame;
    for (uint32_t i = 0; i < frame->surface_count; i++) {
        if (frame->surfaces[i].surface == surface) {
            return frame->surfaces[i].ready ? MOTE_OK : MOTE_PENDING;
        }
    }
    if (frame->surface_count == MOTE_COUNT_OF(frame->surfaces)) {
        return mote_fail(MOTE_ERROR_LIMIT, "A frame can draw to at most %u surfaces.",
                         frame->surface_count);
    }
    const mote_status status =
        renderer->device->backend->acquire(renderer->device, surface, width, height);
    if (status <= MOTE_PENDING) {
        frame->surfaces[frame->surface_count].surface = surface;
        frame->surfaces[frame->surface_count].ready = status == MOTE_OK;
        frame->surfaces[frame->surface_count++].drawn = false;
        renderer->notes[surface].frame = frame->number;
    }
    return status;
}
