// Reads an emitter back, and waits for it.
#include "gpu.h"

#include <string.h>

mote_status mote_emitter_counts_wait(mote_emitter emitter, mote_emitter_counts *counts) {
    mt_emitter *self = mt_emitter_find(emitter);
    if (!self || (!self->renderer && !mt_emitter_observe(self))) {
        return mote_error_status();
    }
    if (!counts) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "Reading an emitter's counts needs `counts`.");
    }
    uint64_t births[2] = {0};
    mt_ledger_entry totals = {0};
    if (self->renderer) {
        const mt_slots *slots = &mt_gpu_store_of(self)->slots;
        MOTE_TRY(mote_buffer_read_wait(slots->ledger, 0, births, sizeof births));
        MOTE_TRY(mote_buffer_read_wait(slots->ledger, mt_ledger_totals_at(slots), &totals,
                                       sizeof totals));
    }
    const mote_emitter_counts own = self->state.counts;
    *counts = (mote_emitter_counts){own.alive + totals.alive, own.born + births[0],
                                    own.dropped + births[1]};
    return MOTE_OK;
}

static mote_status read_slots(const mt_emitter *self, char *bytes, mote_particle *particles,
                              size_t capacity, size_t *count) {
    const mt_slots *slots = &mt_gpu_store_of(self)->slots;
    const size_t total = slots->count, planes = mt_tag_planes(self);
    char *tags = bytes + total * MT_BODY_SIZE;
    MOTE_TRY(mote_buffer_read_wait(slots->bodies, 0, bytes, total * MT_BODY_SIZE));
    MOTE_TRY(mote_buffer_read_wait(slots->tags, 0, tags, total * planes * MT_TAG_SIZE));
    const mt_transform to_world = mt_emitter_to_world(self);
    *count = 0;
    for (size_t i = 0; i < total && *count < capacity; i++) {
        mt_stored stored = {0};
        memcpy(&stored, bytes + i * MT_BODY_SIZE, MT_BODY_SIZE);
        for (size_t plane = 0; plane < planes; plane++) {
            memcpy((char *)&stored + MT_BODY_SIZE + plane * MT_TAG_SIZE,
                   tags + (plane * total + i) * MT_TAG_SIZE, MT_TAG_SIZE);
        }
        if (stored.life > 0) {
            particles[(*count)++] = mt_particle_of(self, &to_world, &stored);
        }
    }
    return MOTE_OK;
}

mote_status mote_emitter_read_wait(mote_emitter emitter, mote_particle *particles, size_t capacity,
                                   size_t *count) {
    const mt_emitter *self = mt_emitter_find(emitter);
    if (!self || !self->renderer) {
        return mote_emitter_read(emitter, particles, capacity, count);
    }
    if (!count || (!particles && capacity)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "Reading particles needs `particles` and `count`.");
    }
    char *bytes = mote_allocate(&self->allocator, mt_gpu_store_of(self)->slots.count,
                                MT_BODY_SIZE + mt_tag_planes(self) * MT_TAG_SIZE);
    if (!bytes) {
        return MOTE_ERROR_MEMORY;
    }
    const mote_status status = read_slots(self, bytes, particles, capacity, count);
    mote_release(&self->allocator, bytes);
    return status;
}
