// GPU times of passes, from timestamps that come back a few frames later.
#include "render/renderer.h"

#include <mote/text.h>

#include <string.h>

enum {
    MAX_PASSES = 256,
    FRAMES_IN_FLIGHT = 4
};

typedef struct timed_pass {
    char name[MT_NAME_SIZE], stage[MT_NAME_SIZE];
} timed_pass;

typedef struct timed_frame {
    uint64_t number; // 0 while it is free
    uint32_t count;
    timed_pass passes[MAX_PASSES];
} timed_frame;

typedef struct mt_timing {
    mt_object queries, resolved, buffers[FRAMES_IN_FLIGHT];
    timed_frame frames[FRAMES_IN_FLIGHT];
    timed_frame *recording;
    timed_frame newest;
    uint64_t stamps[MAX_PASSES][2]; // of the newest
} mt_timing;

static void stop(mt_renderer *renderer) {
    mt_timing *timing = renderer->timing;
    for (size_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        if (timing->frames[i].number && &timing->frames[i] != timing->recording) {
            renderer->device->backend->unmap(renderer->device, timing->buffers[i]);
        }
        mt_retire(renderer, &timing->buffers[i]);
    }
    mt_retire(renderer, &timing->queries);
    mt_retire(renderer, &timing->resolved);
    mote_release(&renderer->allocator, timing);
    renderer->timing = NULL;
}

static mote_status make_objects(mt_renderer *renderer, mt_timing *timing) {
    const uint32_t count = 2 * MAX_PASSES;
    const mt_buffer_desc resolved = {sizeof timing->stamps, MT_BUFFER_QUERIES | MT_BUFFER_SOURCE};
    const mt_buffer_desc mapped = {sizeof timing->stamps, MT_BUFFER_MAP | MT_BUFFER_DESTINATION};
    MOTE_TRY(mt_create(renderer, MT_QUERIES, "timestamps", &count, &timing->queries));
    MOTE_TRY(mt_create(renderer, MT_BUFFER, "timestamps", &resolved, &timing->resolved));
    for (size_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        MOTE_TRY(mt_create(renderer, MT_BUFFER, "timestamps", &mapped, &timing->buffers[i]));
    }
    return MOTE_OK;
}

mote_status mote_renderer_set_timing(mote_renderer gpu, bool enabled) {
    mt_renderer *renderer = mt_renderer_of(gpu);
    if (!renderer || enabled == (renderer->timing != NULL)) {
        return renderer ? MOTE_OK : mt_failed();
    }
    if (!enabled) {
        stop(renderer);
        return MOTE_OK;
    }
    if (!renderer->device->info.has_timestamps) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED, "Passes cannot be timed: %s has no timestamps.",
                         renderer->device->info.name);
    }
    renderer->timing = mote_allocate(&renderer->allocator, 1, sizeof(mt_timing));
    if (!renderer->timing) {
        return MOTE_ERROR_MEMORY;
    }
    const mote_status status = make_objects(renderer, renderer->timing);
    if (status != MOTE_OK) {
        stop(renderer);
    }
    return status;
}

static void collect(mt_renderer *renderer) {
    mt_timing *timing = renderer->timing;
    mt_device *device = renderer->device;
    for (size_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        timed_frame *frame = &timing->frames[i];
        if (!frame->number || frame == timing->recording) {
            continue;
        }
        const mote_status status = device->backend->state(device, timing->buffers[i]);
        if (status == MOTE_OK && frame->number > timing->newest.number) {
            memcpy(&timing->newest, frame,
                   offsetof(timed_frame, passes) + frame->count * sizeof(timed_pass));
            const mt_rows rows = {.length = frame->count * sizeof timing->stamps[0], .count = 1};
            device->backend->read(device, timing->buffers[i], &rows, timing->stamps);
        }
        if (status != MOTE_PENDING) {
            device->backend->unmap(device, timing->buffers[i]);
            frame->number = 0;
        }
    }
}

void mt_timing_stamp(mt_renderer *renderer, mt_pass_label *label) {
    mt_timing *timing = renderer->timing;
    label->queries = 0;
    if (!timing) {
        return;
    }
    if (!timing->recording) {
        collect(renderer);
    }
    for (size_t i = 0; i < FRAMES_IN_FLIGHT && !timing->recording; i++) {
        if (!timing->frames[i].number) {
            timing->recording = &timing->frames[i];
            timing->recording->number = renderer->frame.number;
            timing->recording->count = 0;
        }
    }
    timed_frame *frame = timing->recording;
    if (frame && frame->count < MAX_PASSES) {
        label->queries = timing->queries;
        label->query = 2 * frame->count;
        timed_pass *pass = &frame->passes[frame->count++];
        memcpy(pass->name, label->name, MT_NAME_SIZE);
        memcpy(pass->stage, renderer->pass.stage, MT_NAME_SIZE);
    }
}

void mt_timing_resolve(mt_renderer *renderer) {
    mt_timing *timing = renderer->timing;
    if (!timing || !timing->recording) {
        return;
    }
    // The last reservation left room for these.
    const mt_resolve_queries resolve = {timing->queries, timing->resolved,
                                        2 * timing->recording->count};
    const mt_copy_buffer copy = {.size = resolve.count * sizeof(uint64_t),
                                 .from = timing->resolved,
                                 .to = timing->buffers[timing->recording - timing->frames]};
    mt_emit(renderer, MT_RESOLVE_QUERIES, &resolve, sizeof resolve);
    mt_emit(renderer, MT_COPY_BUFFER, &copy, sizeof copy);
}

void mt_timing_submitted(mt_renderer *renderer, bool submitted) {
    mt_timing *timing = renderer->timing;
    if (!timing || !timing->recording) {
        return;
    }
    if (submitted) {
        renderer->device->backend->map(renderer->device,
                                       timing->buffers[timing->recording - timing->frames]);
    } else {
        timing->recording->number = 0;
    }
    timing->recording = NULL;
}

mote_status mote_renderer_pass_time(mote_renderer gpu, const char *name, double *milliseconds) {
    mt_renderer *renderer = mt_renderer_of(gpu);
    if (!renderer || mote_renderer_poll(gpu) > MOTE_PENDING) {
        return mt_failed();
    }
    const mt_timing *timing = renderer->timing;
    if (!milliseconds) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The place for the time is NULL.");
    }
    if (!timing) {
        return mote_fail(MOTE_ERROR_STATE, "Timing is off. Call mote_renderer_set_timing first.");
    }
    collect(renderer);
    if (!timing->newest.number) {
        return MOTE_PENDING;
    }
    mote_names names = {.given = name};
    uint64_t ticks = 0;
    bool found = false;
    for (uint32_t i = 0; i < timing->newest.count; i++) {
        const uint64_t *stamps = timing->stamps[i];
        const timed_pass *pass = &timing->newest.passes[i];
        if (!name || strncmp(name, pass->name, MT_NAME_SIZE - 1) == 0 ||
            (name[0] && strncmp(name, pass->stage, MT_NAME_SIZE - 1) == 0)) {
            ticks += stamps[1] > stamps[0] ? stamps[1] - stamps[0] : 0;
            found = true;
        } else if (!found && pass->name[0]) {
            mote_names_add(&names, pass->name);
        }
    }
    if (!found) {
        return mote_fail(MOTE_ERROR_NOT_FOUND, "The last timed frame has no pass '%s'. %s", name,
                         mote_names_hint(&names));
    }
    *milliseconds = (double)ticks * renderer->device->tick_nanoseconds * 1e-6;
    return MOTE_OK;
}
