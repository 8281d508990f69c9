#include <mote/owner.h>

#include "base/object.h"

typedef struct possession {
    mote_id object;
    void (*clean_up)(void *user);
    void *user;
} possession;

typedef struct owner_state {
    const mote_kind *kind;
    mote_allocator allocator;
    possession *possessions;
    size_t count, capacity;
    max_align_t module_state[];
} owner_state;

static void free_possession(possession freed) {
    if (freed.clean_up) {
        freed.clean_up(freed.user);
    }
    mote_destroy(freed.object);
}

static void destroy_owner(void *state) {
    owner_state *owner = state;
    while (owner->count > 0) {
        free_possession(owner->possessions[--owner->count]);
    }
    if (owner->kind && owner->kind->destroy) {
        owner->kind->destroy(owner->module_state);
    }
    mote_release(&owner->allocator, owner->possessions);
}

static const mote_kind owner_kind = {"owner", destroy_owner};

static const char *noun_of(const mote_kind *kind) {
    return kind && kind->noun ? kind->noun : owner_kind.noun;
}

mote_owner mote_owner_create(mote_renderer gpu, const mote_owner_desc *desc) {
    const mote_allocator *allocator = mote_renderer_allocator(gpu);
    mote_owner_desc read = {0};
    if (!allocator || mote_desc_read(&read, sizeof read, desc, "mote_owner_desc") != MOTE_OK) {
        return (mote_owner){mote_object_finish(0, mote_error_status())};
    }
    const size_t size = sizeof(owner_state) + read.state_size;
    mote_id id;
    owner_state *owner = mt_object_create_as(
        MOTE_OBJECT(.kind = &owner_kind, .state_size = size < read.state_size ? SIZE_MAX : size,
                    .name = read.name, .parent = gpu.id, .allocator = allocator),
        read.kind, &id);
    if (owner) {
        owner->kind = read.kind;
        owner->allocator = *allocator;
    }
    return (mote_owner){id};
}

void mote_owner_destroy(mote_owner owner) {
    mote_object_destroy(owner.id, &owner_kind);
}

void *mote_owner_state(mote_id id, const mote_kind *kind) {
    owner_state *owner = mt_object_state_as(id, &owner_kind, noun_of(kind));
    if (owner && owner->kind != kind) {
        mote_fail(MOTE_ERROR_HANDLE, "Expected the handle of a %s, but got the %s.", noun_of(kind),
                  mote_object_label(id));
        return NULL;
    }
    return owner ? owner->module_state : NULL;
}

// When the list is full, it drops the objects that were destroyed early, and grows unless that
// freed half of it.
static mote_status make_room(owner_state *owner) {
    if (owner->count < owner->capacity) {
        return MOTE_OK;
    }
    size_t kept = 0;
    for (size_t i = 0; i < owner->count; i++) {
        if (owner->possessions[i].clean_up || mote_alive(owner->possessions[i].object)) {
            owner->possessions[kept++] = owner->possessions[i];
        }
    }
    owner->count = kept;
    return mote_reserve(&owner->allocator, &owner->possessions, &owner->capacity, 2 * kept + 1,
                        sizeof(possession));
}

static mote_status take(mote_owner handle, possession taken) {
    owner_state *owner = mote_object_state(handle.id, &owner_kind);
    if (owner && (taken.clean_up || mote_check(taken.object) == MOTE_OK) &&
        make_room(owner) == MOTE_OK) {
        owner->possessions[owner->count++] = taken;
        return MOTE_OK;
    }
    const mote_id failure = mote_object_finish(0, mote_error_status());
    free_possession(taken);
    return mote_check(failure);
}

mote_status mote_owner_take(mote_owner owner, mote_id object) {
    return take(owner, (possession){.object = object});
}

mote_status mote_owner_defer(mote_owner owner, void (*clean_up)(void *user), void *user) {
    return clean_up ? take(owner, (possession){.clean_up = clean_up, .user = user})
                    : mote_fail(MOTE_ERROR_ARGUMENT, "The clean-up function is NULL.");
}
