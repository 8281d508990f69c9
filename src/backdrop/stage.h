// The modes on show: one, or two during a cross-fade. Each draws to a layer of its own.
#ifndef MT_STAGE_H
#define MT_STAGE_H

#include "backdrop/common.h"

typedef struct mt_layer {
    mote_target target;
    mote_backdrop_mode_context mode; // its type is NULL while the layer is empty
    const mote_backdrop_mode_type *given;
    mote_backdrop_mode_type type;
} mt_layer;

typedef struct mt_stage {
    mt_layer layers[2];
    uint32_t front; // the layer that is shown; the other is empty, or fading in
    float fade;     // how far, from 0 to 1
    const mote_backdrop_mode_type *custom, *refused;
} mt_stage;

mote_status mt_stage_create(mt_stage *stage, const mt_backdrop_common *common);

// Makes the mode that is wanted, unless it is showing or a fade is under way.
mote_status mt_stage_cast(mt_stage *stage, const mt_backdrop_common *common);

// What the modes need built.
uint32_t mt_stage_parts(const mt_stage *stage);

// Moves a fade on, if `built` has what the new mode needs, and runs the modes' steps.
mote_status mt_stage_update(mt_stage *stage, uint32_t built, float progress, uint32_t steps);

mote_status mt_stage_draw(const mt_stage *stage, uint32_t width, uint32_t height);

#endif
