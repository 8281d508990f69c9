// A parameter's value through time, from keys.
#ifndef MT_PARAMS_CURVE_H
#define MT_PARAMS_CURVE_H

#include "params/easing.h"

#include <mote/memory.h>
#include <mote/params.h>

// A clock that is this near a key has reached it, in seconds.
#define MT_KEY_SLACK 1e-7

typedef struct mt_keyframe {
    double time;
    // Of the stretch after it:
    mt_easing easing;
    bool smooth; // it bends to pass through the keys on either side with no corner

    uint32_t order; // as added, which decides between keys of one time
    uint32_t count; // of its numbers; 0 if it cannot be mixed, as text or a choice cannot
    size_t size;    // of its bytes
    // One block: the numbers (colours as premultiplied Oklab), the easing's points, the bytes.
    double *numbers;
    const void *bytes;
    bool rests; // the next key has the same value
} mt_keyframe;

typedef struct mt_curve {
    mote_param param; // for its type, width and range; none of its pointers is kept
    double lowest, highest;
    double period; // of a loop that it spans, across whose seam it is smooth too; or 0
    mt_keyframe *keys;
    size_t count, capacity;
} mt_curve;

// Begin, add at least one key in any order, and close. `field` is a value of that parameter.
void mt_curve_begin(mt_curve *curve, const mote_param *param);
mote_status mt_curve_add(mt_curve *curve, const mote_allocator *allocator, double time,
                         const void *field, const mt_easing *easing, bool smooth);
void mt_curve_close(mt_curve *curve, double period);
void mt_curve_free(mt_curve *curve, const mote_allocator *allocator);

// Writes the value at that time into a parameter's field, and says whether that changed it. It is
// held before the first key and after the last, and kept in the parameter's range.
bool mt_curve_write(const mt_curve *curve, double time, void *field);

// Whether it jumps between those times, rather than passing through the values between.
bool mt_curve_cuts(const mt_curve *curve, double from, double to);

#endif
