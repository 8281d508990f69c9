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

// Likewise while a layer other than one of emitters is read: fills in its `calls`, and for a scene
// or passes its `type`.
mote_status mt_effect_find_layer_type(mt_effect *effect, mt_layer *layer,
                                      const mote_tree_value *map);

// Fills the `type` of an effect that has layers.
void mt_effect_make_shot_type(mt_effect *effect);

#endif
