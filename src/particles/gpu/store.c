// The buffers that hold particles, and each emitter's runs in them.
#include "gpu.h"

#define MOST_SLOTS (1U << 29) // of one store
#define MOST_STORES UINT16_MAX

// A shared store of a world starts with this many pages.
#define FEW_PAGES 256

static uint32_t most_pages(const mt_device *device) {
    const uint64_t slots = mt_binding_limit(device->gpu) / MT_BODY_SIZE;
    return (uint32_t)(slots < MOST_SLOTS ? slots : MOST_SLOTS) / MT_PAGE;
}

static uint32_t most_words(mote_renderer gpu) {
    const uint64_t limit = mt_binding_limit(gpu) / 4, words = limit < INT32_MAX ? limit : INT32_MAX;
    const uint64_t largest_ledger = words * 4 / MT_BODY_SIZE / MT_PAGE * 2 * MT_KINDS + 1;
    return (uint32_t)(words - largest_ledger);
}

uint32_t mt_plane_words(const mt_recipe *recipe, const mt_seat *seat, uint32_t plane) {
    const uint32_t slots = seat->pages * MT_PAGE;
    if (plane == MT_PLANE_TRAILS) {
        return MT_COUNTER_WORDS + slots * 3 * recipe->settings.trail_points;
    }
    if (plane == MT_PLANE_CONTACTS) {
        return seat->contacts ? slots * mt_contact_words(recipe) : 0;
    }
    return slots * (plane == MT_PLANE_OWN ? seat->own_words : seat->forms * MT_FORM_WORDS);
}

// The forms follow the own words, which is where shaders look for them.
static uint32_t run_words(const mt_recipe *recipe, const mt_seat *seat, uint32_t plane) {
    return mt_plane_words(recipe, seat, plane) +
           (plane == MT_PLANE_OWN ? mt_plane_words(recipe, seat, MT_PLANE_FORMS) : 0);
}

uint32_t mt_pages_in_store(const mt_device *device, const mt_recipe *recipe, mt_seat planes) {
    planes.pages = 1;
    uint32_t words = 0;
    for (uint32_t plane = 0; plane < MT_PLANES; plane++) {
        words += mt_plane_words(recipe, &planes, plane);
    }
    words -= MT_COUNTER_WORDS;
    const uint32_t bodies = most_pages(device);
    const uint32_t extras = words ? (most_words(device->gpu) - MT_COUNTER_WORDS) / words : bodies;
    return bodies < extras ? bodies : extras;
}

static void give_runs(const mt_device *device, mt_store *store, const mt_recipe *recipe,
                      const mt_seat *seat, uint32_t planes) {
    while (planes-- > 0) {
        mt_heap_give(&store->word_heap, &device->allocator, seat->planes[planes],
                     run_words(recipe, seat, planes));
    }
    mt_heap_give(&store->page_heap, &device->allocator, seat->first_page, seat->pages);
}

// Gives whether it fits.
static bool take_runs(const mt_device *device, mt_store *store, const mt_recipe *recipe,
                      mt_seat *seat) {
    seat->first_page = mt_heap_take(&store->page_heap, seat->pages, most_pages(device));
    if (seat->first_page == UINT32_MAX) {
        return false;
    }
    const uint32_t most = most_words(device->gpu);
    for (uint32_t plane = 0; plane < MT_PLANE_FORMS; plane++) {
        seat->planes[plane] = mt_heap_take(&store->word_heap, run_words(recipe, seat, plane), most);
        if (seat->planes[plane] == UINT32_MAX) {
            give_runs(device, store, recipe, seat, plane);
            return false;
        }
    }
    seat->planes[MT_PLANE_FORMS] =
        seat->planes[MT_PLANE_OWN] + mt_plane_words(recipe, seat, MT_PLANE_OWN);
    seat->store = (uint16_t)(store - device->stores + 1);
    store->emitters++;
    return true;
}

static void destroy_buffers(mt_store *store) {
    mote_buffer_destroy(store->bodies);
    mote_buffer_destroy(store->tags);
    mote_buffer_destroy(store->extras);
    store->bodies = store->tags = store->extras = (mote_buffer){0};
    store->pages = store->words = 0;
}

uint32_t mt_kinds_for(const mt_recipe *recipe, bool shared) {
    if (shared || recipe->child_count) {
        return shared || mt_has_events(recipe) ? MT_KINDS : MT_HIT + 1;
    }
    return recipe->settings.trail_points ? MT_ALIVE + 1 : MT_IN_USE + 1;
}

// An empty store, and if there is one, one whose buffers will do.
static mt_store *empty_store(mt_device *device, uint32_t kinds, uint32_t pages) {
    mt_store *unused = NULL;
    for (mt_store *store = device->stores; store < device->stores + device->store_count; store++) {
        if (store->emitters || (store->shared && store->pages)) {
            continue;
        }
        if (store->kinds == kinds && store->pages >= pages && store->pages / 2 <= pages) {
            return store;
        }
        unused = unused && !unused->pages ? unused : store;
    }
    if (unused) {
        destroy_buffers(unused);
        return unused;
    }
    if (device->store_count == MOST_STORES) {
        mote_fail(MOTE_ERROR_LIMIT, "A world holds at most %d large emitters.", MOST_STORES);
        return NULL;
    }
    return mote_reserve(&device->allocator, &device->stores, &device->store_capacity,
                        device->store_count + 1, sizeof(mt_store)) == MOTE_OK
               ? &device->stores[device->store_count++]
               : NULL;
}

static bool is_alone_in(const mt_emitter *self, const mt_store *store) {
    return store->emitters == 1 && (mt_pools_of(self)->single || !store->shared);
}

// Blended particles share a store whatever their number, so that they can be sorted together.
mote_status mt_seat_take(const mt_emitter *self, bool part, mt_seat *seat) {
    mt_device *device = mt_device_of(self);
    const mt_recipe *recipe = self->recipe;
    const bool shared = !part && (!recipe->large || recipe->look.blend == MOTE_LOOK_ALPHA);
    // One that has a store to itself takes a new one, and so leaves no gap.
    const bool afresh = self->seat.store && is_alone_in(self, mt_store_of(self, &self->seat));
    for (size_t i = 0; shared && !afresh && i < device->store_count; i++) {
        if (device->stores[i].shared && take_runs(device, &device->stores[i], recipe, seat)) {
            return MOTE_OK;
        }
    }
    const uint32_t kinds = mt_kinds_for(recipe, shared);
    mt_store *store = empty_store(device, kinds, seat->pages);
    if (!store) {
        return mote_error_status();
    }
    store->shared = shared;
    store->kinds = kinds;
    return take_runs(device, store, recipe, seat)
               ? MOTE_OK
               : mote_fail(MOTE_ERROR_LIMIT, "The device cannot hold that many particles.");
}

static mote_status make_slots(const mt_device *device, const mt_store *old, mt_store *made) {
    const uint64_t body = (uint64_t)MT_PAGE * MT_BODY_SIZE, tag = (uint64_t)MT_PAGE * MT_TAG_SIZE;
    const mote_renderer gpu = device->gpu;
    MOTE_TRY(mt_make_buffer(gpu, device->owner, "particles", made->pages * body, &made->bodies));
    MOTE_TRY(mt_make_buffer(gpu, device->owner, "particle tags", made->pages * tag, &made->tags));
    if (old->pages == 0) {
        return MOTE_OK;
    }
    MOTE_TRY(mote_buffer_copy(made->bodies, 0, old->bodies, 0, old->pages * body));
    return mote_buffer_copy(made->tags, 0, old->tags, 0, old->pages * tag);
}

static mote_status make_extras(const mt_device *device, const mt_store *old, mt_store *made) {
    MOTE_TRY(mt_make_buffer(device->gpu, device->owner, "particle extras",
                            4 * (mt_marks_at(made, 2ULL * made->kinds) + 1), &made->extras));
    if (old->pages == 0) {
        return MOTE_OK;
    }
    for (uint32_t kind = 0; kind < made->kinds; kind++) {
        MOTE_TRY(mote_buffer_copy(made->extras, 4 * mt_marks_at(made, kind), old->extras,
                                  4 * mt_marks_at(old, kind), 4ULL * old->pages));
    }
    return mote_buffer_copy(made->extras, 0, old->extras, 0, 4ULL * old->words);
}

static uint32_t grown(uint32_t needed, uint32_t had, uint32_t most, bool exactly) {
    if (needed <= had) {
        return had;
    }
    const uint64_t wanted = exactly ? needed : had + (uint64_t)had / 2 + FEW_PAGES;
    return wanted < needed ? needed : wanted < most ? (uint32_t)wanted : most;
}

mote_status mt_store_cover(const mt_pools *pools, mt_store *store) {
    const mt_device *device = pools->device;
    const bool exactly = pools->single || !store->shared;
    if (store->page_heap.end <= store->pages && store->word_heap.end <= store->words) {
        return MOTE_OK;
    }
    mt_store made = {
        .pages = grown(store->page_heap.end, store->pages, most_pages(device), exactly),
        .words = grown(store->word_heap.end, store->words, most_words(device->gpu), exactly),
        .kinds = store->kinds};
    const bool more_slots = made.pages > store->pages;
    mote_status status = more_slots ? make_slots(device, store, &made) : MOTE_OK;
    status = status == MOTE_OK ? make_extras(device, store, &made) : status;
    if (status == MOTE_OK) {
        const mt_store old = *store;
        store->bodies = more_slots ? made.bodies : old.bodies;
        store->tags = more_slots ? made.tags : old.tags;
        store->extras = made.extras;
        store->pages = made.pages;
        store->words = made.words;
        store->unsummed = old.pages > 0;
        made = more_slots ? old : (mt_store){.extras = old.extras};
    }
    destroy_buffers(&made);
    return status;
}

void mt_seat_leave(const mt_emitter *self, const mt_seat *seat, bool frees) {
    mt_store *store = mt_store_of(self, seat);
    if (frees && is_alone_in(self, store)) {
        destroy_buffers(store);
        store->shared = store->unsummed = false;
    }
    give_runs(mt_device_of(self), store, self->recipe, seat, MT_PLANE_FORMS);
    store->emitters--;
}

static mote_status copy(mt_device *device, mote_buffer to, uint64_t to_first, mote_buffer from,
                        uint64_t from_first, uint64_t count, uint64_t unit) {
    const uint64_t size = count * unit;
    if (size == 0) {
        return MOTE_OK;
    }
    if (to.id != from.id) {
        return mote_buffer_copy(to, to_first * unit, from, from_first * unit, size);
    }
    MOTE_TRY(mt_need_buffer(device->gpu, device->owner, "moving particles", size, &device->bounce));
    MOTE_TRY(mote_buffer_copy(device->bounce, 0, from, from_first * unit, size));
    return mote_buffer_copy(to, to_first * unit, device->bounce, 0, size);
}

// The word of the extras where a plane has one of a seat's pages.
static uint64_t word_of(const mt_recipe *recipe, mt_pages_of pages, uint32_t page, uint32_t plane) {
    mt_seat before = *pages.seat;
    before.pages = pages.first + page;
    return (uint64_t)before.planes[plane] + mt_plane_words(recipe, &before, plane);
}

mote_status mt_copy_pages(const mt_emitter *self, mt_pages_of to, mt_pages_of from,
                          uint32_t count) {
    mt_device *device = mt_device_of(self);
    const mt_recipe *recipe = self->recipe;
    mt_store *target = mt_store_of(self, to.seat);
    const mt_store *source = mt_store_of(self, from.seat);
    const uint32_t to_page = to.seat->first_page + to.first;
    const uint32_t from_page = from.seat->first_page + from.first;
    MOTE_TRY(copy(device, target->bodies, to_page, source->bodies, from_page, count,
                  (uint64_t)MT_PAGE * MT_BODY_SIZE));
    MOTE_TRY(copy(device, target->tags, to_page, source->tags, from_page, count,
                  (uint64_t)MT_PAGE * MT_TAG_SIZE));
    for (uint64_t kind = 0; kind < target->kinds; kind++) {
        MOTE_TRY(copy(device, target->extras, mt_marks_at(target, kind) + to_page, source->extras,
                      mt_marks_at(source, kind) + from_page, count, 4));
    }
    for (uint32_t plane = 0; plane < MT_PLANES; plane++) {
        const uint64_t to_word = word_of(recipe, to, 0, plane);
        const uint64_t from_word = word_of(recipe, from, 0, plane);
        const uint64_t words = word_of(recipe, from, count, plane) - from_word;
        const uint64_t zeros =
            words == 0 && plane >= MT_PLANE_OWN ? word_of(recipe, to, count, plane) - to_word : 0;
        MOTE_TRY(zeros
                     ? mote_buffer_clear(target->extras, 4 * to_word, 4 * zeros)
                     : copy(device, target->extras, to_word, source->extras, from_word, words, 4));
    }
    target->unsummed = true;
    return MOTE_OK;
}

mote_status mt_copy_counters(const mt_emitter *self, const mt_seat *to, const mt_seat *from) {
    return copy(mt_device_of(self), mt_store_of(self, to)->extras, to->planes[MT_PLANE_TRAILS],
                mt_store_of(self, from)->extras, from->planes[MT_PLANE_TRAILS], MT_COUNTER_WORDS,
                4);
}

mote_status mt_store_sum(mt_device *device, mt_store *store, mote_compute_pass pass) {
    if (!store->unsummed || !store->pages) {
        return MOTE_OK;
    }
    const uint32_t words = store->kinds * store->pages;
    MOTE_TRY(
        mote_scan(device->scanner, pass,
                  MOTE_SCAN(.from = store->extras, .to = store->extras, .from_first = store->words,
                            .to_first = store->words + words, .count = words, .count_bits = true)));
    store->unsummed = false;
    return MOTE_OK;
}

mote_status mt_bind_store(mote_shader shader, const mt_store *store) {
    MOTE_TRY(mote_shader_set_buffer(shader, "emitter_bodies", store->bodies));
    MOTE_TRY(mote_shader_set_buffer(shader, "emitter_tags", store->tags));
    return mote_shader_set_buffer(shader, "emitter_extras", store->extras);
}
