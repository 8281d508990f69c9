// Effects as scenes.
#ifndef MT_EFFECT_SCENE_TYPE_H
#define MT_EFFECT_SCENE_TYPE_H

#include "effect/document.h"

// The last step in making an effect: finds the scene that it names or makes that of its passes,
// reads their parameters, and fills its `type`. `root` is NULL for an effect from C.
//
// That takes every scene. So effect.c has a weak definition that does nothing, and scene_type.c has
// the real one, which is linked only into a program that can ask for the type.
mote_status mt_effect_make_scene_type(mt_effect *effect, const mote_tree_value *root);

// Fills the `type` of an effect of emitters.
void mt_effect_make_emitter_type(mt_effect *effect);

#endif
