// The easing functions of CSS Easing 2.
#ifndef MT_PARAMS_EASING_H
#define MT_PARAMS_EASING_H

#include <mote/maths.h>

#define MT_EASING_MAX_POINTS 256

typedef enum mt_easing_kind {
    MT_EASE_LINEAR,
    MT_EASE_BEZIER,
    MT_EASE_STEPS,
    MT_EASE_POINTS
} mt_easing_kind;

typedef struct mt_easing {
    mt_easing_kind kind;
    uint32_t count;            // of steps, or of points
    bool jump_start, jump_end; // of steps
    float bezier[4];
    const mote_vec2 *points; // input and output; the inputs never go down
} mt_easing;

// Reads "ease-out", "cubic-bezier(...)", "steps(...)" or "linear(...)", in any letter case. The
// last points into `points`.
mote_status mt_easing_parse(const char *text, mote_vec2 points[MT_EASING_MAX_POINTS],
                            mt_easing *easing);

// `progress` is from 0 to 1. The result may overshoot.
double mt_ease(const mt_easing *easing, double progress);

#endif
