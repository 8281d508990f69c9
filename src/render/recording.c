// The public face of the recording back end.
#include "gpu/recording/recording.h"
#include "render/renderer.h"

mote_renderer mote_recording_create(const mote_recording_desc *desc) {
    mote_recording_desc read = {0};
    mt_device *device = NULL;
    mote_status status = mote_desc_read(&read, sizeof read, desc, "mote_recording_desc");
    if (status == MOTE_OK) {
        status = mt_recording_open(&read, &device);
    }
    return mt_renderer_on(device, status);
}

static mt_recorder *recorder_of(mote_renderer gpu) {
    const mt_renderer *renderer = mote_object_state(gpu.id, &mt_renderer_kind);
    if (renderer && renderer->device->backend != &mt_recording_backend) {
        mote_fail(MOTE_ERROR_ARGUMENT, "The renderer is not from mote_recording_create.");
        return NULL;
    }
    return renderer ? (mt_recorder *)renderer->device : NULL;
}

const mote_event *mote_recording_event(mote_renderer gpu, size_t index) {
    const mt_recorder *recorder = recorder_of(gpu);
    return recorder && index < recorder->event_count ? &recorder->events[index] : NULL;
}

static uint64_t sum_events(mote_renderer gpu, mote_event_kind kind, bool sizes) {
    const mt_recorder *recorder = recorder_of(gpu);
    uint64_t sum = 0;
    for (size_t i = 0; recorder && i < recorder->event_count; i++) {
        if (recorder->events[i].kind == kind) {
            sum += sizes ? recorder->events[i].size : 1;
        }
    }
    return sum;
}

size_t mote_recording_count(mote_renderer gpu, mote_event_kind kind) {
    return sum_events(gpu, kind, false);
}

uint64_t mote_recording_bytes(mote_renderer gpu, mote_event_kind kind) {
    return sum_events(gpu, kind, true);
}

mote_status mote_recording_clear(mote_renderer gpu) {
    mt_recorder *recorder = recorder_of(gpu);
    if (!recorder) {
        return mt_failed();
    }
    mt_recording_clear(recorder);
    return MOTE_OK;
}

mote_status mote_recording_outdate_surfaces(mote_renderer gpu, uint32_t frames) {
    mt_recorder *recorder = recorder_of(gpu);
    if (!recorder) {
        return mt_failed();
    }
    recorder->outdated_frames = frames;
    return MOTE_OK;
}
