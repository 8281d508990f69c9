// The ready scenes. `mote params NAME` lists each one's parameters.
#ifndef MOTE_SCENES_H
#define MOTE_SCENES_H

#include <mote/scene.h>

// Each lasts as long as the program, which links only those that it names. Those that are
// effects (see mote_effect_ready) are read at the first call, which gives NULL if memory runs out.
MOTE_API const mote_scene_type *mote_scene_flow(void);
MOTE_API const mote_scene_type *mote_scene_galaxy(void);
MOTE_API const mote_scene_type *mote_scene_fountain(void);
MOTE_API const mote_scene_type *mote_scene_fireworks(void);
MOTE_API const mote_scene_type *mote_scene_vortex(void);
MOTE_API const mote_scene_type *mote_scene_smoke(void);
MOTE_API const mote_scene_type *mote_scene_dam_break(void); // it has layers, so it links all
MOTE_API const mote_scene_type *mote_scene_water(void);
MOTE_API const mote_scene_type *mote_scene_murmuration(void);
MOTE_API const mote_scene_type *mote_scene_slime(void);
MOTE_API const mote_scene_type *mote_scene_sprites(void); // its counter needs files, for the font
MOTE_API const mote_scene_type *mote_scene_tiles(void);
MOTE_API const mote_scene_type *mote_scene_backdrop(void);

// These two link them all.

// The scene at `index`; NULL past the last.
MOTE_API const mote_scene_type *mote_scene_at(size_t index);

// The scene with that name, in any letter case; or NULL, with an error that lists the names.
MOTE_API const mote_scene_type *mote_scene_find(const char *name);

#endif
