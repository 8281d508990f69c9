// The ready scenes that are files in effects/.
#include "effects.h"

// Threads that race here each make one, and the first to finish is kept.
const mote_scene_type *mt_ready_scene_type(const char *name, _Atomic(mt_effect *) *kept) {
    mt_effect *effect = atomic_load(kept);
    if (effect) {
        return &effect->type;
    }
    const mote_effect handle = mote_effect_ready(name);
    mt_effect *made = mt_effect_find(handle);
    if (!made) {
        return NULL;
    }
    mt_effect_make_shot_type(made);
    if (atomic_compare_exchange_strong(kept, &effect, made)) {
        return &made->type;
    }
    mote_effect_destroy(handle);
    return &effect->type;
}

#define READY_SCENE(name)                                                                          \
    const mote_scene_type *mote_scene_##name(void) {                                               \
        static _Atomic(mt_effect *) kept;                                                          \
        return mt_ready_scene_type(#name, &kept);                                                  \
    }

READY_SCENE(fountain)
READY_SCENE(fireworks)
READY_SCENE(vortex)
READY_SCENE(smoke)
READY_SCENE(water)
READY_SCENE(murmuration)
READY_SCENE(slime)
