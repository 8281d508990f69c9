// Blurs the stage's layers, and puts them over the background and under the glass.
#ifndef MT_COMPOSITE_H
#define MT_COMPOSITE_H

#include "backdrop/stage.h"

// As in layers.wgsl.
typedef struct mt_look {
    float weights[2], glow, bloom;
    mote_color background;
    float aberration, tint, distortion;
    uint32_t linear;
    float blur, texel;
    uint32_t pane_count, padding;
    mote_rect panes[MOTE_BACKDROP_MAX_GLASS];
    float radii[MOTE_BACKDROP_MAX_GLASS];
} mt_look;

typedef struct mt_composite {
    mote_shader blur, finish;
    mote_target blurred, half_blurred;
    mt_look look;
} mt_composite;

mote_status mt_composite_create(mt_composite *self, const mt_backdrop_common *common,
                                const mt_stage *stage);
mote_status mt_composite_compile(const mt_composite *self, const mote_render_pass_desc *pass);
mote_status mt_composite_prepare(mt_composite *self, const mt_backdrop_common *common,
                                 const mt_stage *stage);
mote_status mt_composite_draw(mt_composite *self, mote_render_pass pass);

// Eases a number from 0 to 1 in and out.
static inline float mt_ease(float t) {
    return t * t * (3 - 2 * t);
}

#endif
