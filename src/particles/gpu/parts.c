// Gives emitters their room: one seat, or as many parts as the limit on a binding asks for.
#include "gpu.h"

// For the largest `capacity`, and as many trails that drain.
#define MOST_SLOTS (1U << 31)

typedef struct parts {
    mt_seat seats[MT_MOST_PARTS];
    uint32_t count;
} parts;

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

// It allows for every plane that the emitter may come to need, so that none can take it past this.
mote_status mt_most_slots(const mt_device *device, const mt_recipe *recipe, uint32_t *most) {
    const uint64_t binding = mt_binding_limit(device->gpu);
    if (binding == 0) {
        return mote_error_status();
    }
    const uint32_t words = mt_layout_of(recipe).words;
    const mt_seat planes = {
        .own_words = (uint8_t)(words ? words : 1), .contacts = true, .forms = true};
    const double pages = (double)mt_pages_in_store(device, recipe, planes) * MT_MOST_PARTS;
    *most = (uint32_t)fmin(pages * MT_PAGE, MOST_SLOTS);
    const mote_emitter_settings *settings = &recipe->settings;
    if (settings->capacity > *most || *most == 0) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The emitter's 'capacity' is %u; with %u trail points, this device holds "
                         "at most %u in one emitter, which spans up to %d bindings of %llu bytes.",
                         settings->capacity, settings->trail_points, *most, MT_MOST_PARTS,
                         (unsigned long long)binding);
    }
    return MOTE_OK;
}

static void list_parts(const mt_emitter *self, parts *list) {
    list->count = 0;
    for (const mt_seat *seat = &self->seat; seat && seat->store; seat = mt_next_part(self, seat)) {
        list->seats[list->count++] = *seat;
    }
}

// The parts have no places yet, but for those of `old` that can stay where they are.
static void divide(const mt_emitter *self, mt_seat whole, const parts *old, parts *list) {
    const uint32_t full = mt_pages_in_store(mt_device_of(self), self->recipe, whole);
    list->count = (whole.pages - 1) / full + 1;
    for (uint32_t i = 0; i < list->count; i++) {
        mt_seat *seat = &list->seats[i];
        *seat = whole;
        seat->store = 0;
        seat->pages = least(whole.pages - i * full, full);
        if (i < old->count && mt_seats_are_alike(seat, &old->seats[i]) &&
            (whole.pages <= full || !mt_store_of(self, &old->seats[i])->shared)) {
            *seat = old->seats[i];
        }
        seat->known = least(whole.known - least(whole.known, i * full), full);
        seat->counted = whole.counted && i == 0;
        seat->contacted = whole.contacted;
        seat->continues = i + 1 < list->count;
    }
}

static bool is_among(const parts *list, uint32_t index, const mt_seat *seat) {
    return index < list->count && list->seats[index].store == seat->store &&
           list->seats[index].first_page == seat->first_page;
}

// Fills a new part, whose pages are the emitter's from `first` on, from the old that had them.
static mote_status fill(const mt_emitter *self, const mt_seat *seat, uint32_t first,
                        const parts *old) {
    MOTE_TRY(seat->counted ? mt_copy_counters(self, seat, &old->seats[0]) : MOTE_OK);
    uint32_t old_first = 0;
    for (const mt_seat *from = old->seats; from < old->seats + old->count; from++) {
        const uint32_t start = first > old_first ? first : old_first;
        const uint32_t end = least(first + seat->known, old_first + from->known);
        MOTE_TRY(start < end ? mt_copy_pages(self, (mt_pages_of){seat, start - first},
                                             (mt_pages_of){from, start - old_first}, end - start)
                             : MOTE_OK);
        old_first += from->pages;
    }
    return MOTE_OK;
}

// `old` is NULL if there are no particles to bring along.
static mote_status place(const mt_emitter *self, parts *list, const parts *old) {
    MOTE_TRY(list->count > 1 ? mt_need_survey(mt_device_of(self)) : MOTE_OK);
    uint32_t first = 0;
    for (mt_seat *seat = list->seats; seat < list->seats + list->count; seat++) {
        if (!seat->store) {
            MOTE_TRY(mt_seat_take(self, list->count > 1, seat));
            MOTE_TRY(mt_store_cover(mt_pools_of(self), mt_store_of(self, seat)));
            MOTE_TRY(old ? fill(self, seat, first, old) : MOTE_OK);
        }
        first += seat->pages;
    }
    return MOTE_OK;
}

mote_status mt_seat_exchange(mt_emitter *self, mt_seat whole, bool copies) {
    parts old, made;
    list_parts(self, &old);
    divide(self, whole, &old, &made);
    const mote_status status = place(self, &made, copies ? &old : NULL);
    const parts *kept = status == MOTE_OK ? &made : &old, *left = status == MOTE_OK ? &old : &made;
    for (uint32_t i = 0; i < left->count; i++) {
        if (left->seats[i].store && !is_among(kept, i, &left->seats[i])) {
            mt_seat_leave(self, &left->seats[i], true);
        }
    }
    MOTE_TRY(status);
    self->seat = made.seats[0];
    for (uint32_t i = 1; i < made.count; i++) {
        mt_store_of(self, &made.seats[i - 1])->next_part = made.seats[i];
    }
    return MOTE_OK;
}

// The dead hold their slots while their trails drain, for no longer than they lived.
static uint32_t most_room(const mt_emitter *self, bool drains) {
    const mt_recipe *recipe = self->recipe;
    const uint32_t given = recipe->settings.capacity;
    return given && drains ? least(2 * given, recipe->most_slots) : recipe->capacity;
}

// Stores are covered last, so that one which many emitters share grows only once.
mote_status mt_seat_instance(mt_instance *instance, const uint32_t *rooms) {
    mt_emitter *const end = instance->emitters + instance->design->count;
    for (mt_emitter *self = instance->emitters; self < end; self++) {
        const mt_recipe *recipe = self->recipe;
        const uint32_t room = rooms[recipe->index] == recipe->settings.capacity
                                  ? most_room(self, recipe->around.drain > 0)
                                  : rooms[recipe->index];
        mt_seat seat = {.pages = mt_pages_for(room),
                        .contacts = mt_collides(self),
                        .own_words = (uint8_t)mt_own_words(self)};
        // One store is sure to hold its share of the most that an emitter can have.
        if (room > recipe->most_slots / MT_MOST_PARTS &&
            seat.pages > mt_pages_in_store(mt_device_of(self), recipe, seat)) {
            MOTE_TRY(mt_seat_exchange(self, seat, false));
        } else {
            MOTE_TRY(mt_seat_take(self, false, &seat));
            self->seat = seat;
        }
    }
    for (const mt_emitter *self = instance->emitters; self < end; self++) {
        MOTE_TRY(mt_store_cover(instance->pools, mt_store_of(self, &self->seat)));
    }
    return MOTE_OK;
}

void mt_unseat(mt_emitter *self) {
    for (const mt_seat *seat = &self->seat; seat && seat->store; seat = mt_next_part(self, seat)) {
        mt_seat_leave(self, seat, false);
    }
}

mote_status mt_seat_fit(mt_emitter *self, double slots) {
    const mt_seat old = mt_whole_seat(self);
    mt_seat seat = old;
    seat.contacts |= mt_collides(self);
    seat.own_words = (uint8_t)mt_own_words(self);
    seat.forms = self->formed;
    if (slots > old.pages * MT_PAGE) {
        const bool trails = self->recipe->settings.trail_points > 0;
        seat.pages = mt_pages_for(mt_grown_room(slots, most_room(self, trails)));
    }
    return mt_seats_are_alike(&seat, &old) ? MOTE_OK : mt_seat_exchange(self, seat, true);
}
