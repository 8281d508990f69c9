#include "particles/model/checkpoint.h"

#include "gpu.h"

// Births take the lowest free slots, so none has had one past the most that were ever in use.
static uint32_t pages_reached(const mt_emitter *self, uint32_t known) {
    const double slots = 1.1 * mt_own_of(self)->census.most_in_use;
    return (uint32_t)fmin(slots / MT_PAGE + 1, known);
}

// Particles have reached that many of its pages.
static mote_status keep_part(const mt_emitter *self, const mt_seat *seat, uint64_t pages,
                             mote_checkpoint *checkpoint) {
    const bool restoring = mote_checkpoint_restoring(checkpoint);
    mt_store *store = mt_store_of(self, seat);
    store->unsummed |= restoring;
    const uint64_t first = seat->first_page;
    const uint64_t body = (uint64_t)MT_PAGE * MT_BODY_SIZE, tag = (uint64_t)MT_PAGE * MT_TAG_SIZE;
    mote_checkpoint_buffer(checkpoint, store->bodies, first * body, pages * body);
    mote_checkpoint_buffer(checkpoint, store->tags, first * tag, pages * tag);
    for (uint32_t kind = 0; kind < mt_kinds_for(self->recipe, false); kind++) {
        mote_checkpoint_buffer(checkpoint, store->extras, 4 * (mt_marks_at(store, kind) + first),
                               4ULL * seat->known);
    }
    mt_seat kept = *seat;
    kept.pages = (uint32_t)pages;
    for (uint32_t plane = 0; plane < MT_PLANES; plane++) {
        MOTE_TRY(mote_checkpoint_buffer(checkpoint, store->extras, 4ULL * seat->planes[plane],
                                        4ULL * mt_plane_words(self->recipe, &kept, plane)));
    }
    return restoring ? mote_buffer_clear(store->bodies, (first + pages) * body,
                                         (seat->known - pages) * body)
                     : MOTE_OK;
}

// Only the room is as it was: the emitter may have other places, in other stores.
mote_status mt_keep_seat(mt_emitter *self, mote_checkpoint *checkpoint) {
    mt_seat whole = mt_whole_seat(self);
    MOTE_TRY(MOTE_KEEP(checkpoint, whole));
    MOTE_TRY(mote_checkpoint_restoring(checkpoint) ? mt_seat_exchange(self, whole, false)
                                                   : MOTE_OK);
    uint32_t left = pages_reached(self, whole.known);
    for (const mt_seat *seat = &self->seat; seat; seat = mt_next_part(self, seat)) {
        const uint32_t pages = left < seat->known ? left : seat->known;
        MOTE_TRY(keep_part(self, seat, pages, checkpoint));
        left -= pages;
    }
    return MOTE_OK;
}

void mt_forget_reports(mt_pools *pools) {
    mt_device *device = pools->device;
    mt_mail *const both[] = {&device->events, &device->counts};
    for (size_t i = 0; i < MOTE_COUNT_OF(both); i++) {
        for (size_t k = 0; k < MT_MOST_LETTERS; k++) {
            mote_readback_destroy(both[i]->letters[k].readback);
        }
        both[i]->count = 0;
    }
}
