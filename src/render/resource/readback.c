// Data on its way back from the GPU. A readback that is destroyed is kept, with its buffer, for the
// next of about its size.
#include "render/resource/buffer.h"

#include "base/object.h"

enum {
    SMALLEST_BUFFER = 256,
    MAX_SPARES = 256,
    MAX_SPARE_BYTES = 256 << 20
};

typedef struct mt_readback {
    mt_child base;
    mt_object buffer;
    mt_rows rows;
    enum {
        DROPPED,
        RECORDED,
        MAPPED // or on its way to that
    } stage;
    struct mt_readback *next; // in the frame's list while RECORDED, or among the spares
} mt_readback;

static uint64_t capacity_of(const mt_readback *readback) {
    return readback->base.renderer->device->entries[readback->buffer].bytes;
}

static void unmap(mt_readback *readback) {
    if (readback->stage == MAPPED) {
        mt_device *device = readback->base.renderer->device;
        device->backend->unmap(device, readback->buffer);
    }
    readback->stage = DROPPED;
}

// Frees the oldest spares, until there are at most `count`.
static void trim_spares(mt_renderer *renderer, size_t count) {
    uint64_t room = MAX_SPARE_BYTES;
    for (mt_readback **place = &renderer->spare_readbacks; *place;) {
        mt_readback *spare = *place;
        if (count > 0 && capacity_of(spare) <= room) {
            count--;
            room -= capacity_of(spare);
            place = &spare->next;
        } else {
            *place = spare->next;
            unmap(spare);
            mt_retire(renderer, &spare->buffer);
            mote_release(&renderer->allocator, spare);
        }
    }
}

void mt_readbacks_free(mt_renderer *renderer) {
    trim_spares(renderer, 0);
}

static void destroy_readback(void *state) {
    mt_readback *readback = state;
    mt_renderer *renderer = readback->base.renderer;
    if (readback->stage == RECORDED) {
        mt_readback **place = &renderer->frame.readbacks;
        while (*place != readback) {
            place = &(*place)->next;
        }
        *place = readback->next;
        readback->stage = DROPPED;
    }
    readback->next = renderer->spare_readbacks;
    renderer->spare_readbacks = readback;
    trim_spares(renderer, MAX_SPARES);
}

static const mote_kind readback_kind = {"readback", destroy_readback};

// Rounds up, so that a buffer serves similar sizes: by up to twice when small, an eighth when
// large.
static uint64_t capacity_for(const mt_renderer *renderer, uint64_t size) {
    uint64_t step = SMALLEST_BUFFER;
    while (step < (size > 1 << 20 ? size / 16 : size)) {
        step *= 2;
    }
    const uint64_t rounded = size ? (size + step - 1) / step * step : step;
    return rounded <= renderer->device->info.max_buffer_size ? rounded : size;
}

// The smallest that will do. One that is still mapping cannot: were that cancelled, wgpu would take
// the end of the old copy for the end of the new.
static mt_readback *take_spare(mt_renderer *renderer, uint64_t capacity) {
    mt_device *device = renderer->device;
    mt_readback **best = NULL;
    uint64_t limit = 4 * capacity + 1;
    for (mt_readback **place = &renderer->spare_readbacks; *place; place = &(*place)->next) {
        const mt_readback *spare = *place;
        if (capacity_of(spare) >= capacity && capacity_of(spare) < limit &&
            (spare->stage != MAPPED || device->backend->state(device, spare->buffer) == MOTE_OK)) {
            best = place;
            limit = capacity_of(spare);
        }
    }
    mt_readback *taken = best ? *best : NULL;
    if (taken) {
        *best = taken->next;
        unmap(taken);
    }
    return taken;
}

static mt_readback *make_readback(mt_renderer *renderer, uint64_t capacity) {
    const mt_buffer_desc desc = {capacity, MT_BUFFER_MAP | MT_BUFFER_DESTINATION};
    mt_readback *made = mote_allocate(&renderer->allocator, 1, sizeof *made);
    if (!made || mt_create(renderer, MT_BUFFER, "readback", &desc, &made->buffer) != MOTE_OK) {
        mote_release(&renderer->allocator, made);
        return NULL;
    }
    made->base.renderer = renderer;
    return made;
}

mote_status mt_readback_create(mt_renderer *renderer, const mt_rows *rows, uint64_t size,
                               mote_id *id, mt_object *buffer) {
    MOTE_TRY(mt_device_check(renderer->device));
    MOTE_TRY(mt_check_buffer_size(renderer, "readback", size));
    const uint64_t capacity = capacity_for(renderer, size);
    mt_readback *readback = take_spare(renderer, capacity);
    if (!readback && !(readback = make_readback(renderer, capacity))) {
        return mt_failed();
    }
    *id = readback->base.id = mt_object_wrap(&readback_kind, readback, NULL, renderer->id);
    if (!mote_alive(*id)) {
        destroy_readback(readback);
        return mote_check(*id);
    }
    readback->rows = *rows;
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
