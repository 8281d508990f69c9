// A world that draws triangles on any device, and so has only one pipeline to compile.
#ifndef MT_EFFECT_PLAIN_WORLD_H
#define MT_EFFECT_PLAIN_WORLD_H

#include <mote/world.h>

mote_world mt_world_create_plain(mote_renderer gpu);

// Loads an effect, and says whether a world on the GPU would be worth the wait for its kernels.
mote_status mt_plain_world_load(mote_world handle, mote_effect source, bool *needs_gpu);

#endif
