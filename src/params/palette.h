// Recolours a scene with a palette. The scene's own hues are spread over the palette, in order, and
// each colour keeps its brightness and its paleness. particles/draw/palette.wgsl has the same.
#ifndef MT_PARAMS_PALETTE_H
#define MT_PARAMS_PALETTE_H

#include <mote/params.h>

#define MT_PALETTE_COLORS 8
#define MT_PALETTE_HELP "Colours to use in place of its own, blended in order"

typedef struct mt_palette {
    uint32_t count; // 0 for the scene's own colours
    mote_color colors[MT_PALETTE_COLORS];
} mt_palette;

#define MT_PALETTE_PARAM(offset)                                                                   \
    {                                                                                              \
        "palette", MOTE_PARAM_COLORS, offset, .help = MT_PALETTE_HELP, .live = true,               \
                                              .capacity = MT_PALETTE_COLORS                        \
    }

// `place` runs from 0 to 1. The palette is not empty.
mote_color mt_palette_at(const mt_palette *palette, float place);

bool mt_is_same_palette(const mt_palette *a, const mt_palette *b);

// Whether a parameter is called `palette`, or can be by its last word.
bool mt_is_named_palette(const char *name);

#define MT_HUE_SECTORS 24

// The colours that a scene has of its own. It starts zeroed.
typedef struct mt_color_survey {
    struct {
        bool used;
        float least, most;
    } hues[MT_HUE_SECTORS];
    float saturation, brightness; // the greatest; the first is 0 if all are near grey
} mt_color_survey;

void mt_survey_color(mt_color_survey *survey, mote_color color);

// All zeros changes nothing. Shaders read it as lines of four floats.
typedef struct mt_recoloring {
    float first_hue, hue_span;    // in turns; with no span, chance picks from the palette
    float saturation, brightness; // those that become the palette's own
    float count;
    float least_share; // how far white goes toward the palette
    float distinct;    // 1 to pick one colour, and not to blend
    float padding;
    mote_color colors[MT_PALETTE_COLORS];
} mt_recoloring;

static inline mote_value mt_recoloring_value(const mt_recoloring *how) {
    return mote_floats((const float *)how, sizeof *how / sizeof(float));
}

// Light has no dark colours, so `is_light` takes only the palette's hues and saturations.
mt_recoloring mt_recoloring_of(const mt_palette *palette, const mt_color_survey *survey,
                               bool is_light);

// `chance`, from 0 to 1, is the place in the palette of a colour with no hue. Alpha is kept.
mote_color mt_recolored(const mt_recoloring *how, mote_color color, float chance);

#endif
