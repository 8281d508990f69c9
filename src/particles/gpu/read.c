// Reads an emitter back, and waits for it.
#include "gpu.h"

static mote_status count_alive(const mt_emitter *self, const mt_seat *seat, uint64_t *alive) {
    const mt_store *store = mt_store_of(self, seat);
    const mote_allocator *allocator = &mt_device_of(self)->allocator;
    uint32_t *marks = mote_allocate(allocator, seat->known + (size_t)1, 4);
    const uint64_t first = mt_marks_at(store, mt_alive_kind(self->recipe)) + seat->first_page;
    const mote_status status =
        marks ? mote_buffer_read_wait(store->extras, 4 * first, marks, 4 * (size_t)seat->known)
              : MOTE_ERROR_MEMORY;
    for (size_t page = 0; status == MOTE_OK && page < seat->known; page++) {
        *alive += (uint64_t)__builtin_popcount(marks[page]);
    }
    mote_release(allocator, marks);
    return status;
}

mote_status mt_count_on_gpu(const mt_emitter *self, mote_emitter_counts *counts) {
    MOTE_TRY(mt_wait_for_loops(&mt_device_of(self)->loops, mt_pools_of(self)));
    if (self->seat.counted) {
        mt_counters counters;
        MOTE_TRY(mote_buffer_read_wait(mt_store_of(self, &self->seat)->extras,
                                       4ULL * self->seat.planes[MT_PLANE_TRAILS], &counters,
                                       sizeof counters));
        counts->born += counters.born;
        counts->dropped += counters.dropped;
    }
    for (const mt_seat *seat = &self->seat; seat; seat = mt_next_part(self, seat)) {
        MOTE_TRY(count_alive(self, seat, &counts->alive));
    }
    return MOTE_OK;
}

// Where some of the words of each slot's mt_stored lie.
typedef struct plane {
    mote_buffer buffer;
    uint64_t first_byte;
    size_t size, offset;
} plane;

static mote_status read_plane(const plane *from, char *bytes, mt_stored *stored, size_t slots) {
    MOTE_TRY(mote_buffer_read_wait(from->buffer, from->first_byte, bytes, slots * from->size));
    for (size_t i = 0; i < slots; i++) {
        memcpy((char *)&stored[i] + from->offset, bytes + i * from->size, from->size);
    }
    return MOTE_OK;
}

#define SLOTS_AT_ONCE (1 << 16)

// Their own words are left after them, and then their forms.
static mote_status read_slots(const mt_emitter *self, const mt_seat *seat, size_t first,
                              size_t slots, mt_stored *stored) {
    const mt_store *store = mt_store_of(self, seat);
    const uint64_t slot = (uint64_t)seat->first_page * MT_PAGE + first;
    const size_t contact = seat->contacted ? 4 * mt_contact_words(self->recipe) : 0;
    const plane planes[] = {{store->bodies, slot * MT_BODY_SIZE, MT_BODY_SIZE, 0},
                            {store->tags, slot * MT_TAG_SIZE, MT_TAG_SIZE, offsetof(mt_stored, id)},
                            {store->extras,
                             4ULL * seat->planes[MT_PLANE_CONTACTS] + first * contact, contact,
                             offsetof(mt_stored, bounced)}};
    for (size_t i = 0; i < MOTE_COUNT_OF(planes); i++) {
        MOTE_TRY(planes[i].size ? read_plane(&planes[i], (char *)(stored + slots), stored, slots)
                                : MOTE_OK);
    }
    float *to = (float *)(stored + slots);
    for (uint32_t own = MT_PLANE_OWN; own <= MT_PLANE_OWN + (uint32_t)seat->forms; own++) {
        const uint64_t words = own == MT_PLANE_OWN ? seat->own_words : MT_FORM_WORDS;
        MOTE_TRY(mote_buffer_read_wait(store->extras, 4 * (seat->planes[own] + first * words), to,
                                       (size_t)(4 * slots * words)));
        to += slots * words;
    }
    return MOTE_OK;
}

_Static_assert(MT_PAGE == MT_SHOWN_AT_ONCE, "A page's own words lie together.");

// Adds to `count`.
static mote_status read_part(const mt_emitter *self, const mt_seat *seat, mt_runner *appear,
                             mote_particle *particles, size_t capacity, size_t *count) {
    const size_t words = seat->own_words;
    const size_t total = (size_t)seat->known * MT_PAGE;
    const mote_allocator *allocator = &mt_device_of(self)->allocator;
    const mote_transform space = mt_shown_space(self);
    mt_stored *stored = mote_allocate(allocator, total < SLOTS_AT_ONCE ? total + 1 : SLOTS_AT_ONCE,
                                      sizeof *stored + MT_BODY_SIZE + 4 * (words + MT_FORM_WORDS));
    mote_status status = stored ? MOTE_OK : MOTE_ERROR_MEMORY;
    for (size_t first = 0; status == MOTE_OK && first < total && *count < capacity;
         first += SLOTS_AT_ONCE) {
        const size_t slots = total - first < SLOTS_AT_ONCE ? total - first : SLOTS_AT_ONCE;
        status = read_slots(self, seat, first, slots, stored);
        for (size_t i = 0; i < slots && !seat->contacted; i++) {
            stored[i].spun = stored[i].age;
        }
        for (size_t page = 0; status == MOTE_OK && page < slots; page += MT_PAGE) {
            mote_particle shown[MT_PAGE];
            const float *own = (const float *)(stored + slots), *forms = own + slots * words;
            const mt_words extra = {words ? own + page * words : NULL,
                                    seat->forms ? forms + page * MT_FORM_WORDS : NULL, MT_PAGE};
            mt_show(self, appear, 0, stored + page, extra, MT_PAGE, shown);
            for (size_t i = 0; i < MT_PAGE && *count < capacity; i++) {
                if (stored[page + i].life > 0) {
                    particles[(*count)++] = mt_particle_in_world(self, &space, shown[i]);
                }
            }
        }
    }
    mote_release(allocator, stored);
    return status;
}

mote_status mt_read_on_gpu(const mt_emitter *self, mt_runner *appear, mote_particle *particles,
                           size_t capacity, size_t *count) {
    MOTE_TRY(mt_wait_for_loops(&mt_device_of(self)->loops, mt_pools_of(self)));
    *count = 0;
    for (const mt_seat *seat = &self->seat; seat; seat = mt_next_part(self, seat)) {
        MOTE_TRY(read_part(self, seat, appear, particles, capacity, count));
    }
    return MOTE_OK;
}
