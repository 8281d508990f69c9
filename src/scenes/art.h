// The sample pictures of the sprite scenes, drawn by code.
#ifndef MT_SCENES_ART_H
#define MT_SCENES_ART_H

#include "params/palette.h"

#include <mote/files.h>

enum {
    MT_CREATURE_KINDS = 6,
    MT_CREATURE_SIDE = 80
};

// Each allocates the image's pixels, which the caller frees. The palette may be empty.

// A glossy sweet with a face.
mote_status mt_draw_creature(uint32_t kind, const mt_palette *palette,
                             const mote_allocator *allocator, mote_image *image);

// One repeat of seigaiha, the Japanese pattern of waves.
mote_status mt_draw_waves(const mt_palette *palette, const mote_allocator *allocator,
                          mote_image *image);

#endif
