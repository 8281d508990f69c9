// An effect's palette.
#ifndef MT_EFFECT_PALETTE_H
#define MT_EFFECT_PALETTE_H

#include "effect/document.h"
#include "particles/model/pools.h"

// Whether its scene, or a uniform of its WGSL, has the name, so that it needs none of its own.
bool mt_effect_has_other_palette(const mt_effect *effect);

// In a copy of its values. It is empty if the effect has none of its own.
const mt_palette *mt_effect_palette(const mt_effect *effect, const void *values);

// These recolour all the particles as they are drawn, the live ones too.
void mt_recolor_design(mt_design *design, const mt_palette *palette);
mote_status mt_recolor_instance(mt_instance *instance, const mt_palette *palette);

#endif
