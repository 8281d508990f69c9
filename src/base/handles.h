// The handle table. Slots lie in pages that never move, so a look-up takes no lock. It is inline
// for the calls that a program makes a million times a frame.
#ifndef MT_HANDLES_H
#define MT_HANDLES_H

#include <mote/object.h>

#include <stdatomic.h>

enum {
    MT_HANDLE_BITS = 24, // of an id that name its slot
    MT_HANDLE_PAGE_BITS = 10,
    MT_HANDLE_PAGE_SLOTS = 1 << MT_HANDLE_PAGE_BITS,
    MT_HANDLE_PAGES = 1 << (MT_HANDLE_BITS - MT_HANDLE_PAGE_BITS),
    MT_LABEL_SIZE = 72
};

typedef struct mt_handle_slot {
    _Atomic mote_id live_id; // 0 unless alive
    const mote_kind *kind;
    const mote_kind *guise; // the kind that it passes for, or NULL
    void *state;
    mote_id remembered;
    mote_id last_id;
    bool owns_state;
    mote_allocator allocator;
    struct mt_handle_slot *parent, *newest_child, *older, *newer;
    struct mt_handle_slot *next_free;
    char label[MT_LABEL_SIZE];
} mt_handle_slot;

extern _Atomic(mt_handle_slot *) mt_handle_pages[MT_HANDLE_PAGES];

static inline mt_handle_slot *mt_slot_of(mote_id id) {
    const uint32_t index = id & ((1U << MT_HANDLE_BITS) - 1);
    mt_handle_slot *page =
        atomic_load_explicit(&mt_handle_pages[index >> MT_HANDLE_PAGE_BITS], memory_order_acquire);
    return page && id != 0 ? &page[index & (MT_HANDLE_PAGE_SLOTS - 1)] : NULL;
}

static inline mt_handle_slot *mt_live_slot(mote_id id) {
    mt_handle_slot *found = mt_slot_of(id);
    const bool alive = found && atomic_load_explicit(&found->live_id, memory_order_acquire) == id;
    return alive ? found : NULL;
}

// Like mote_object_state, but it sets no error.
static inline void *mt_object_find(mote_id id, const mote_kind *kind) {
    const mt_handle_slot *found = mt_live_slot(id);
    return found && found->kind == kind ? found->state : NULL;
}

#endif
