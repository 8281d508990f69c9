// Handles. Every object is reached through a one-member struct, such as mote_shader, whose `id`
// holds a slot and a generation. They are checked in every build:
//   - Use after destroy is an error that names the object. Destroying twice is harmless.
//   - A failed create gives a handle that carries its error to each call it is passed to.
//     It needs no destroying.
//   - A zeroed handle means "none".
#ifndef MOTE_OBJECT_H
#define MOTE_OBJECT_H

#include <mote/memory.h>

typedef uint64_t mote_id;

// MOTE_OK if the handle is alive; otherwise why not. Call it as mote_check(shader.id).
MOTE_API mote_status mote_check(mote_id id);

// Whether the handle is alive. Sets no error.
MOTE_API bool mote_alive(mote_id id);

// Destroys an object of any kind, as its own destroy call does.
MOTE_API void mote_destroy(mote_id id);

// The rest is for defining new kinds of object. A module on the GPU uses mote/owner.h instead.

// One static constant for each kind.
typedef struct mote_kind {
    const char *noun;             // for messages: "shader", "flow field"
    void (*destroy)(void *state); // frees what the state holds, even if half made; may be NULL
} mote_kind;

typedef struct mote_object_desc {
    size_t struct_size;
    const mote_kind *kind;
    size_t state_size;
    const char *name;                // for messages; copied; may be NULL
    mote_id parent;                  // destroying the parent destroys this first; may be 0
    const mote_allocator *allocator; // for the state; may be NULL
} mote_object_desc;
#define MOTE_OBJECT(...) MOTE_DESC(mote_object_desc, __VA_ARGS__)

// Makes an object with zeroed state, and returns the state. On failure it returns NULL, and `id`
// carries the error. At most 16,777,216 objects are alive at once.
MOTE_API void *mote_object_create(const mote_object_desc *desc, mote_id *id);

// Ends a create call: returns `id` if `status` is MOTE_OK. Otherwise destroys it (it may be 0) and
// returns an id that carries this thread's last error.
MOTE_API mote_id mote_object_finish(mote_id id, mote_status status);

// The state of a live object of that kind; otherwise NULL, with the cause as the last error.
MOTE_API void *mote_object_state(mote_id id, const mote_kind *kind);

// Destroys the object if it is alive and of that kind.
MOTE_API void mote_object_destroy(mote_id id, const mote_kind *kind);

// The object as messages name it: "shader 'sky'", or "shader".
MOTE_API const char *mote_object_label(mote_id id);

// For setters. If `status` is an error, the object keeps it (the first one only), with this
// thread's message, for mote_object_recall(). Returns `status`.
MOTE_API mote_status mote_object_remember(mote_id id, mote_status status);

// For draws. Raises the error that the object kept, once; or returns MOTE_OK.
MOTE_API mote_status mote_object_recall(mote_id id);

#endif
