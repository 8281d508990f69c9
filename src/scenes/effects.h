#ifndef MT_SCENES_EFFECTS_H
#define MT_SCENES_EFFECTS_H

#include "effect/scene_type.h"

#include <mote/scenes.h>

#include <stdatomic.h>

// That of a file in effects/, which is read into `kept` at the first call. NULL if memory runs out.
const mote_scene_type *mt_ready_scene_type(const char *name, _Atomic(mt_effect *) *kept);

#endif
