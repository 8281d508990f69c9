// An emitter's program in an effect. The effect compiles it to learn its parameters, which are a
// part of its values; each world that plays it compiles its own.
#ifndef MT_EFFECT_PROGRAMS_H
#define MT_EFFECT_PROGRAMS_H

#include "effect/document.h"
#include "particles/model/pools.h"

// These give one to the newest emitter, after its other parts: from the "wgsl" and "params" of its
// map, or from those of a description. Either may have none.
mote_status mt_effect_read_program(mt_effect *effect, const mote_tree_value *map);
// After the newest emitter's settings were refused: fails with a better message if one of its keys
// is a uniform of its program, and otherwise with the same.
mote_status mt_effect_blame_stray_uniform(mt_effect *effect, const mote_tree_value *map);

mote_status mt_effect_copy_program(mt_effect *effect, const mote_emitter_desc *desc);

// Checks what the programs of a list of emitters, from `first` on, ask of each other.
mote_status mt_effect_link_programs(mt_effect *effect, const mote_tree_value *list, size_t first);

// Gives each recipe of a new design its uniforms and images, from a copy of the effect's values.
// The design has `count` of its emitters, from `first` on.
mote_status mt_dress_programs(const mt_effect *effect, const void *values, const mote_files *files,
                              mt_recipe *const *recipes, uint32_t first, uint32_t count,
                              bool on_gpu);

// After the byte at `offset` of an emitter's part of a scene's values has changed.
mote_status mt_follow_program(const mt_effect_emitter *written, mt_emitter *emitter,
                              const void *part, size_t offset, const mote_files *files);

#endif
