// What the core's own objects need from the handle table, beyond mote/object.h.
#ifndef MT_OBJECT_H
#define MT_OBJECT_H

#include "base/handles.h"

// Like mote_object_create, for an object that messages and mote_object_destroy take for another
// kind, which may be NULL.
void *mt_object_create_as(const mote_object_desc *desc, const mote_kind *guise, mote_id *id);

// Like mote_object_state, with another noun than the kind's in messages.
void *mt_object_state_as(mote_id id, const mote_kind *kind, const char *noun);

// A handle to state that the caller owns, so that making one allocates nothing. On failure the
// id carries the error. `parent` is alive, or 0.
mote_id mt_object_wrap(const mote_kind *kind, void *state, const char *name, mote_id parent);

#endif
