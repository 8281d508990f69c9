// The ready effect that has a layer of passes. Only mote_effect_scene_type links what reads those,
// so this lies apart from the others, which need not pay for that.
#include "effects.h"

const mote_scene_type *mote_scene_dam_break(void) {
    static _Atomic(mt_effect *) kept;
    return mt_ready_scene_type("dam_break", &kept)
               ? mote_effect_scene_type((mote_effect){atomic_load(&kept)->id})
               : NULL;
}
