// Owners, for writing modules. An owner holds a module's state, takes the objects that it makes,
// and frees them last first, once. Its id is the module's handle. See docs/modules.md.
#ifndef MOTE_OWNER_H
#define MOTE_OWNER_H

#include <mote/renderer.h>

typedef struct mote_owner {
    mote_id id;
} mote_owner;

typedef struct mote_owner_desc {
    size_t struct_size;
    // The module's kind. Its noun makes the messages ("The flow field was destroyed."), and its
    // destroy function, if any, runs after all that the owner took is freed. May be NULL.
    const mote_kind *kind;
    size_t state_size; // zeroed
    const char *name;
} mote_owner_desc;
#define MOTE_OWNER(...) MOTE_DESC(mote_owner_desc, __VA_ARGS__)

// Destroying the renderer destroys the owner too. A module's own destroy call is
// mote_object_destroy(id, &kind), which leaves other kinds of module alone.
MOTE_API mote_owner mote_owner_create(mote_renderer gpu, const mote_owner_desc *desc);
MOTE_API void mote_owner_destroy(mote_owner owner);

// The state of a live module of that kind; otherwise NULL, with the cause as the last error.
// Each of a module's methods starts with this.
MOTE_API void *mote_owner_state(mote_id id, const mote_kind *kind);

// Takes an object of any kind. It fails if the handle carries an error, so it also checks the
// create call. If the owner is dead or cannot take it, the object is destroyed at once.
// An object may be destroyed early; the owner forgets it.
MOTE_API mote_status mote_owner_take(mote_owner owner, mote_id object);

// Takes a clean-up function, likewise.
MOTE_API mote_status mote_owner_defer(mote_owner owner, void (*clean_up)(void *user), void *user);

#endif
