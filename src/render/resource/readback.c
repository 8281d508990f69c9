// Data on its way back from the GPU, through buffers that are kept for the next readback.
#include "render/resource/buffer.h"

typedef struct mt_readback {
    mt_child base;
    mt_object buffer;
    mt_rows rows;
    enum {
        RECORDED,
        MAPPED, // or on its way to that
        DROPPED
    } stage;
    struct mt_readback *next; // in the frame's list, while RECORDED
} mt_readback;

static void keep_spare(mt_renderer *renderer, mt_object *buffer) {
    mt_object *spares = renderer->spare_read_buffers;
    mt_retire(renderer, &spares[MT_SPARE_READ_BUFFERS - 1]);
    for (size_t i = MT_SPARE_READ_BUFFERS - 1; i > 0; i--) {
        spares[i] = spares[i - 1];
    }
    spares[0] = *buffer;
    *buffer = 0;
}

static mt_object take_spare(mt_renderer *renderer, uint64_t size) {
    mt_object *spares = renderer->spare_read_buffers;
    for (size_t i = 0; i < MT_SPARE_READ_BUFFERS && spares[i]; i++) {
        const mt_object spare = spares[i];
        if (renderer->device->entries[spare].bytes == size) {
            for (; i + 1 < MT_SPARE_READ_BUFFERS; i++) {
                spares[i] = spares[i + 1];
            }
            spares[i] = 0;
            return spare;
        }
    }
    return 0;
}

static void destroy_readback(void *state) {
    enum {
        LARGEST_SPARE = 64 << 20
    };
    mt_readback *readback = state;
    mt_renderer *renderer = readback->base.renderer;
    mt_device *device = renderer->device;
    if (readback->stage == MAPPED) {
        // One that the GPU is still filling would hold up its next user.
        const bool idle =
            !device->lost && device->backend->state(device, readback->buffer) == MOTE_OK;
        device->backend->unmap(device, readback->buffer);
        if (idle && device->entries[readback->buffer].bytes <= LARGEST_SPARE) {
            keep_spare(renderer, &readback->buffer);
        }
    } else if (readback->stage == RECORDED) {
        mt_readback **place = &renderer->frame.readbacks;
        while (*place != readback) {
            place = &(*place)->next;
        }
        *place = readback->next;
    }
    mt_retire(renderer, &readback->buffer);
}

static const mote_kind readback_kind = {"readback", destroy_readback};

mote_status mt_readback_create(mt_renderer *renderer, const mt_rows *rows, uint64_t size,
                               mote_id *id, mt_object *buffer) {
    MOTE_TRY(mt_check_buffer_size(renderer, "readback", size));
    mt_readback *readback =
        mt_child_create(renderer, renderer->id, &readback_kind, sizeof *readback, NULL, id);
    if (!readback) {
        return mt_failed();
    }
    readback->stage = DROPPED;
    readback->rows = *rows;
    const mt_buffer_desc desc = {size ? size : 4, MT_BUFFER_MAP | MT_BUFFER_DESTINATION};
    readback->buffer = take_spare(renderer, desc.size);
    if (!readback->buffer) {
        MOTE_TRY(mt_create(renderer, MT_BUFFER, "readback", &desc, &readback->buffer));
    }
    readback->stage = RECORDED;
    readback->next = renderer->frame.readbacks;
    renderer->frame.readbacks = readback;
    *buffer = readback->buffer;
    return MOTE_OK;
}

void mt_readbacks_submitted(mt_renderer *renderer, bool submitted) {
    for (mt_readback *readback = renderer->frame.readbacks; readback; readback = readback->next) {
        readback->stage = submitted ? MAPPED : DROPPED;
        if (submitted) {
            renderer->device->backend->map(renderer->device, readback->buffer);
        }
    }
    renderer->frame.readbacks = NULL;
}

static mote_status collect(mote_readback handle, void *out, size_t size, bool wait) {
    const mt_readback *readback = mote_object_state(handle.id, &readback_kind);
    if (!readback) {
        return mt_failed();
    }
    mt_device *device = readback->base.renderer->device;
    MOTE_TRY(mt_device_check(device));
    const uint64_t needed = readback->rows.length * readback->rows.count;
    if (size < needed || (!out && needed)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The readback has %llu bytes, but was given room for %zu.",
                         (unsigned long long)needed, out ? size : 0);
    }
    if (readback->stage == DROPPED) {
        return mote_fail(MOTE_ERROR_STATE, "The readback's frame could not be submitted.");
    }
    if (readback->stage == RECORDED) {
        return wait ? mote_fail(MOTE_ERROR_STATE, "A readback cannot be waited for inside its "
                                                  "frame. End the frame first.")
                    : MOTE_PENDING;
    }
    const mote_renderer gpu = {readback->base.renderer->id};
    if (device->backend->state(device, readback->buffer) == MOTE_PENDING) {
        const mote_status status = wait ? mote_renderer_wait(gpu) : mote_renderer_poll(gpu);
        if (status > MOTE_PENDING) {
            return status;
        }
    }
    MOTE_TRY(device->backend->state(device, readback->buffer));
    device->backend->read(device, readback->buffer, &readback->rows, out);
    return MOTE_OK;
}

mote_status mote_readback_poll(mote_readback readback, void *out, size_t size) {
    return collect(readback, out, size, false);
}

mote_status mote_readback_wait(mote_readback readback, void *out, size_t size) {
    return collect(readback, out, size, true);
}

void mote_readback_destroy(mote_readback readback) {
    mote_object_destroy(readback.id, &readback_kind);
}

mote_status mt_readback_finish(mote_readback readback, void *out, size_t size) {
    const mote_status status = mote_readback_wait(readback, out, size);
    if (status == MOTE_OK) {
        mote_readback_destroy(readback);
    } else {
        mote_object_finish(readback.id, status);
    }
    return status;
}
