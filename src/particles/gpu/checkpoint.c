#include "particles/model/checkpoint.h"

#include "gpu.h"

// Births take the lowest free slots, so none has had one past the most that were ever in use.
static uint32_t pages_reached(const mt_emitter *self) {
    const double slots = 1.1 * mt_own_of(self)->census.most_in_use;
    return (uint32_t)fmin(slots / MT_PAGE + 1, self->seat.known);
}

// Only the room is as it was: the emitter may have another place, in another store.
static mote_status take_seat_like(mt_emitter *self, const mt_seat *like) {
    mt_seat *seat = &self->seat;
    if (!mt_seats_are_alike(seat, like)) {
        MOTE_TRY(mt_seat_exchange(self, *like, false));
    }
    seat->known = like->known;
    seat->counted = like->counted;
    seat->contacted = like->contacted;
    mt_store_of(self)->unsummed = true;
    return MOTE_OK;
}

mote_status mt_keep_seat(mt_emitter *self, mote_checkpoint *checkpoint) {
    const bool restoring = mote_checkpoint_restoring(checkpoint);
    mt_seat kept = self->seat;
    MOTE_TRY(MOTE_KEEP(checkpoint, kept));
    MOTE_TRY(restoring ? take_seat_like(self, &kept) : MOTE_OK);
    const mt_seat *seat = &self->seat;
    const mt_store *store = mt_store_of(self);
    const uint64_t first = seat->first_page, pages = pages_reached(self);
    const uint64_t body = (uint64_t)MT_PAGE * MT_BODY_SIZE, tag = (uint64_t)MT_PAGE * MT_TAG_SIZE;
    mote_checkpoint_buffer(checkpoint, store->bodies, first * body, pages * body);
    mote_checkpoint_buffer(checkpoint, store->tags, first * tag, pages * tag);
    for (uint32_t kind = 0; kind < mt_kinds_for(self->recipe, false); kind++) {
        mote_checkpoint_buffer(checkpoint, store->extras, 4 * (mt_marks_at(store, kind) + first),
                               4ULL * seat->known);
    }
    kept.pages = (uint32_t)pages;
    for (uint32_t plane = 0; plane < MT_PLANES; plane++) {
        MOTE_TRY(mote_checkpoint_buffer(checkpoint, store->extras, 4ULL * seat->planes[plane],
                                        4ULL * mt_plane_words(self->recipe, &kept, plane)));
    }
    return restoring ? mote_buffer_clear(store->bodies, (first + pages) * body,
                                         (seat->known - pages) * body)
                     : MOTE_OK;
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
