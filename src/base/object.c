// Makes and destroys the objects of the handle table.
#include "base/object.h"

#include "base/failure.h"
#include "base/lock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // Freed slots queue up behind this many, so that their labels outlive them for a while.
    FREED_BEFORE_REUSE = 512,
};

typedef mt_handle_slot slot;

_Atomic(slot *) mt_handle_pages[MT_HANDLE_PAGES];
static uint32_t slots_made;
static uint32_t free_count;
static slot *free_head, *free_tail;
static atomic_flag lock = ATOMIC_FLAG_INIT;

static slot *make_slot(void) {
    if (slots_made == 1U << MT_HANDLE_BITS) {
        mote_fail(MOTE_ERROR_LIMIT, "There are %u objects, which is the limit.", slots_made);
        return NULL;
    }
    slot *page = atomic_load(&mt_handle_pages[slots_made >> MT_HANDLE_PAGE_BITS]);
    if (!page) {
        // Pages belong to the process, not to any one allocator, and are never freed.
        page = mote_allocate(NULL, MT_HANDLE_PAGE_SLOTS, sizeof *page);
        if (!page) {
            return NULL;
        }
        atomic_store(&mt_handle_pages[slots_made >> MT_HANDLE_PAGE_BITS], page);
    }
    slot *made = &page[slots_made & (MT_HANDLE_PAGE_SLOTS - 1)];
    made->last_id = slots_made++;
    return made;
}

static slot *take_slot(void) {
    if (free_count <= FREED_BEFORE_REUSE) {
        return make_slot();
    }
    slot *taken = free_head;
    free_head = taken->next_free;
    free_count--;
    return taken;
}

static void write_label(char *label, const char *noun, const char *name) {
    if (name && name[0]) {
        snprintf(label, MT_LABEL_SIZE, "%.24s '%.44s'", noun, name);
    } else {
        const size_t length = strnlen(noun, MT_LABEL_SIZE - 1);
        memcpy(label, noun, length);
        label[length] = '\0';
    }
}

static slot *occupy(const mote_kind *kind, const mote_kind *guise, const char *name, void *state,
                    slot *parent) {
    mt_lock(&lock);
    slot *taken = take_slot();
    if (taken) {
        taken->last_id += (mote_id)1 << MT_HANDLE_BITS;
        taken->kind = kind;
        taken->guise = guise;
        taken->state = state;
        taken->remembered = 0;
        taken->owns_state = false;
        taken->parent = parent;
        taken->newer = NULL;
        taken->older = parent ? parent->newest_child : NULL;
        if (taken->older) {
            taken->older->newer = taken;
        }
        if (parent) {
            parent->newest_child = taken;
        }
        write_label(taken->label, guise && guise->noun ? guise->noun : kind->noun, name);
        atomic_store_explicit(&taken->live_id, taken->last_id, memory_order_release);
    }
    mt_unlock(&lock);
    return taken;
}

static void unlink_from_parent(slot *child) {
    if (child->older) {
        child->older->newer = child->newer;
    }
    if (child->newer) {
        child->newer->older = child->older;
    } else if (child->parent) {
        child->parent->newest_child = child->older;
    }
}

static void destroy_slot(slot *dying) {
    // Dead first, so that destroying it again from a clean-up function does nothing.
    mt_lock(&lock);
    atomic_store_explicit(&dying->live_id, 0, memory_order_release);
    unlink_from_parent(dying);
    mt_unlock(&lock);

    while (dying->newest_child) {
        destroy_slot(dying->newest_child);
    }
    if (dying->kind->destroy) {
        dying->kind->destroy(dying->state);
    }
    if (dying->owns_state) {
        mote_release(&dying->allocator, dying->state);
    }

    mt_lock(&lock);
    dying->state = NULL;
    dying->next_free = NULL;
    *(free_count++ == 0 ? &free_head : &free_tail->next_free) = dying;
    free_tail = dying;
    mt_unlock(&lock);
}

static mote_status explain_dead(mote_id id, const char *noun) {
    if (id == 0) {
        return mote_fail(MOTE_ERROR_HANDLE, "The %s is a null handle.", noun);
    }
    if (id & MT_FAILURE_BIT) {
        return mt_failure_raise(id);
    }
    mt_lock(&lock);
    const slot *found = mt_slot_of(id);
    if (!found || id > found->last_id || id >> MT_HANDLE_BITS == 0) {
        mote_fail(MOTE_ERROR_HANDLE, "The %s is not a handle that Mote made.", noun);
    } else {
        mote_fail(MOTE_ERROR_HANDLE, "The %s was destroyed.",
                  id == found->last_id ? found->label : noun);
    }
    mt_unlock(&lock);
    return MOTE_ERROR_HANDLE;
}

mote_status mote_check(mote_id id) {
    return mt_live_slot(id) ? MOTE_OK : explain_dead(id, "object");
}

bool mote_alive(mote_id id) {
    return mt_live_slot(id) != NULL;
}

void mote_destroy(mote_id id) {
    slot *found = mt_live_slot(id);
    if (found) {
        destroy_slot(found);
    }
}

void mote_object_destroy(mote_id id, const mote_kind *kind) {
    const slot *found = mt_live_slot(id);
    if (found && kind && (found->kind == kind || found->guise == kind)) {
        mote_destroy(id);
    }
}

static slot *create_slot(const mote_object_desc *given, const mote_kind *guise) {
    mote_object_desc desc = {0};
    if (mote_desc_read(&desc, sizeof desc, given, "mote_object_desc") != MOTE_OK ||
        (desc.parent && mote_check(desc.parent) != MOTE_OK)) {
        return NULL;
    }
    if (!desc.kind || !desc.kind->noun) {
        mote_fail(MOTE_ERROR_ARGUMENT, "An object needs a kind with a noun.");
        return NULL;
    }
    void *state = mote_allocate(desc.allocator, 1, desc.state_size);
    if (!state) {
        return NULL;
    }
    slot *made = occupy(desc.kind, guise, desc.name, state, mt_live_slot(desc.parent));
    if (!made) {
        mote_release(desc.allocator, state);
        return NULL;
    }
    made->owns_state = true;
    made->allocator = desc.allocator ? *desc.allocator : (mote_allocator){0};
    return made;
}

void *mt_object_create_as(const mote_object_desc *desc, const mote_kind *guise, mote_id *id) {
    const slot *made = create_slot(desc, guise);
    *id = made ? made->last_id : mt_failure_keep(mote_error_status());
    return made ? made->state : NULL;
}

void *mote_object_create(const mote_object_desc *desc, mote_id *id) {
    return mt_object_create_as(desc, NULL, id);
}

mote_id mt_object_wrap(const mote_kind *kind, void *state, const char *name, mote_id parent) {
    const slot *made = occupy(kind, NULL, name, state, mt_live_slot(parent));
    return made ? made->last_id : mt_failure_keep(mote_error_status());
}

mote_id mote_object_finish(mote_id id, mote_status status) {
    if (status == MOTE_OK) {
        return id;
    }
    const mote_id failure = mt_failure_keep(status);
    mote_destroy(id);
    mt_failure_raise(failure); // clean-up functions may have left errors of their own
    return failure;
}

void *mt_object_state_as(mote_id id, const mote_kind *kind, const char *noun) {
    const slot *found = mt_live_slot(id);
    if (!found) {
        explain_dead(id, noun);
        return NULL;
    }
    if (found->kind != kind) {
        mote_fail(MOTE_ERROR_HANDLE, "Expected the handle of a %s, but got the %s.", noun,
                  found->label);
        return NULL;
    }
    return found->state;
}

void *mote_object_state(mote_id id, const mote_kind *kind) {
    return mt_object_state_as(id, kind, kind->noun);
}

const char *mote_object_label(mote_id id) {
    const slot *found = mt_live_slot(id);
    return found ? found->label : "object";
}

mote_status mote_object_remember(mote_id id, mote_status status) {
    if (status > MOTE_PENDING) {
        slot *found = mt_live_slot(id);
        if (found && !found->remembered) {
            found->remembered = mt_failure_keep(status);
        }
    }
    return status;
}

mote_status mote_object_recall(mote_id id) {
    slot *found = mt_live_slot(id);
    if (!found || !found->remembered) {
        return MOTE_OK;
    }
    const mote_id failure = found->remembered;
    found->remembered = 0;
    return mt_failure_raise(failure);
}
