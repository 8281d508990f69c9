#include "params/curve.h"

#include "params/color_spaces.h"
#include "params/param_value.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_color(const mt_curve *curve) {
    return curve->param.type == MOTE_PARAM_COLOR || curve->param.type == MOTE_PARAM_COLORS;
}

void mt_curve_begin(mt_curve *curve, const mote_param *param) {
    *curve = (mt_curve){{.type = param->type,
                         .width = param->width,
                         .capacity = param->capacity,
                         .choices = param->choices ? "" : NULL}};
    mt_param_range(param, &curve->lowest, &curve->highest);
}

static size_t count_mixable(const mote_param *param, const void *field) {
    const bool automatic =
        param->type == MOTE_PARAM_FLOAT && param->choices && *(const float *)field == MOTE_AUTO;
    return automatic || param->type == MOTE_PARAM_BOOL || param->type == MOTE_PARAM_CHOICE
               ? 0
               : mt_param_count_numbers(param, field);
}

mote_status mt_curve_add(mt_curve *curve, const mote_allocator *allocator, double time,
                         const void *field, const mt_easing *easing, bool smooth) {
    const size_t count = count_mixable(&curve->param, field);
    const size_t size = mt_param_used_size(&curve->param, field);
    const size_t points_size = easing->points ? easing->count * sizeof *easing->points : 0;
    MOTE_TRY(mote_reserve(allocator, &curve->keys, &curve->capacity, curve->count + 1,
                          sizeof(mt_keyframe)));
    double *numbers = mote_allocate(allocator, 1, count * sizeof *numbers + points_size + size);
    if (!numbers) {
        return MOTE_ERROR_MEMORY;
    }
    mt_keyframe *key = &curve->keys[curve->count];
    *key = (mt_keyframe){time, *easing, smooth, (uint32_t)curve->count++, (uint32_t)count,
                         size, numbers};
    key->easing.points =
        easing->points ? memcpy(numbers + count, easing->points, points_size) : NULL;
    key->bytes = memcpy((char *)(numbers + count) + points_size, field, size);
    for (size_t i = 0; i < count; i++) {
        numbers[i] = mt_param_load(&curve->param, field, i);
    }
    for (double *color = numbers; is_color(curve) && color < numbers + count; color += 4) {
        mt_color_to_oklab(color);
        for (size_t i = 0; i < 3; i++) {
            color[i] *= color[3];
        }
    }
    return MOTE_OK;
}

static int compare_keys(const void *left, const void *right) {
    const mt_keyframe *a = left, *b = right;
    return a->time != b->time ? (a->time > b->time ? 1 : -1) : a->order > b->order ? 1 : -1;
}

void mt_curve_close(mt_curve *curve, double period) {
    qsort(curve->keys, curve->count, sizeof(mt_keyframe), compare_keys);
    for (mt_keyframe *key = curve->keys; key + 1 < curve->keys + curve->count; key++) {
        key->rests = key->size == key[1].size && memcmp(key->bytes, key[1].bytes, key->size) == 0;
    }
    curve->period =
        curve->keys[0].time == 0 && curve->keys[curve->count - 1].time == period ? period : 0;
}

void mt_curve_free(mt_curve *curve, const mote_allocator *allocator) {
    for (size_t i = 0; i < curve->count; i++) {
        mote_release(allocator, curve->keys[i].numbers);
    }
    mote_release(allocator, curve->keys);
}

// How many keys come at that time or before.
static size_t keys_by(const mt_curve *curve, double time) {
    size_t low = 0, high = curve->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (curve->keys[middle].time <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Whether the stretch after a key passes through the values between its ends.
static bool flows(const mt_keyframe *from) {
    return from->count > 0 && from->count == from[1].count && from[1].time > from->time;
}

// The stretch beside `own`, on the side of `way` (-1 or 1); `own` again where there is none.
static const mt_keyframe *stretch_beside(const mt_curve *curve, const mt_keyframe *own, int way) {
    const mt_keyframe *first = curve->keys, *last = first + curve->count - 2;
    const mt_keyframe *other = own != (way < 0 ? first : last) ? own + way
                               : curve->period > 0             ? (way < 0 ? last : first)
                                                               : own;
    return flows(other) && other->count == own->count && other->easing.kind != MT_EASE_STEPS ? other
                                                                                             : own;
}

// How far a number would go through `own` at the speed that it has where that meets `other`
// (Catmull and Rom, 1974).
static double tangent(const mt_keyframe *own, const mt_keyframe *other, size_t i) {
    const double length = own[1].time - own->time;
    return (own[1].numbers[i] - own->numbers[i] + other[1].numbers[i] - other->numbers[i]) *
           length / (length + other[1].time - other->time);
}

static bool store(const mt_curve *curve, void *field, size_t index, double number) {
    const mote_param *param = &curve->param;
    number = number < curve->lowest ? curve->lowest : number;
    number = number > curve->highest ? curve->highest : number;
    if (param->type == MOTE_PARAM_FLOAT) { // most are, so they take the short way
        float *own = (float *)field + index;
        const bool changed = *own != (float)number;
        *own = (float)number;
        return changed;
    }
    const bool whole = param->type == MOTE_PARAM_INT || param->type == MOTE_PARAM_UINT;
    const double old = mt_param_load(param, field, index);
    mt_param_store(param, field, index, whole ? floor(number + 0.5) : number);
    return mt_param_load(param, field, index) != old;
}

// As CSS mixes colours: in Oklab, premultiplied.
static bool store_color(const mt_curve *curve, void *field, size_t index, double color[4]) {
    bool changed = store(curve, field, index + 3, fmin(fmax(color[3], 0), 1));
    for (size_t i = 0; i < 3; i++) {
        color[i] = color[3] > 0 ? color[i] / color[3] : 0;
    }
    mt_color_from_bright_oklab(color);
    for (size_t i = 0; i < 3; i++) {
        changed |= store(curve, field, index + i, fmax(color[i], 0));
    }
    return changed;
}

// Gives a list or a text the length of a key's, and leaves nothing of a longer one.
static bool take_length(const mt_curve *curve, const mt_keyframe *key, void *field) {
    const size_t old = curve->param.capacity ? mt_param_used_size(&curve->param, field) : key->size;
    if (old != key->size) {
        memcpy(memset(field, 0, old), key->bytes, key->size);
    }
    return old != key->size;
}

static bool write_between(const mt_curve *curve, const mt_keyframe *from, double part,
                          void *field) {
    const mt_keyframe *before = from->smooth ? stretch_beside(curve, from, -1) : from;
    const mt_keyframe *after = from->smooth ? stretch_beside(curve, from, 1) : from;
    // It comes to a stop where it is to rest.
    const double leaves = from->smooth && before->rests ? 0 : part * (1 - part) * (1 - part);
    const double arrives = from->smooth && after->rests ? 0 : part * part * (part - 1);
    const double share = from->smooth ? part * part * (3 - 2 * part) : part;
    bool changed = take_length(curve, from, field);
    double color[4];
    for (size_t i = 0; i < from->count; i++) {
        double number = from->numbers[i] + (from[1].numbers[i] - from->numbers[i]) * share;
        if (from->smooth) {
            number += leaves * tangent(from, before, i) + arrives * tangent(from, after, i);
        }
        color[i % 4] = number;
        changed |= !is_color(curve) ? store(curve, field, i, number)
                                    : i % 4 == 3 && store_color(curve, field, i - 3, color);
    }
    return changed;
}

bool mt_curve_write(const mt_curve *curve, double time, void *field) {
    const size_t passed = keys_by(curve, time);
    const mt_keyframe *key = &curve->keys[passed ? passed - 1 : 0];
    if (passed > 0 && passed < curve->count && flows(key) && !key->rests) {
        const double part = mt_ease(&key->easing, (time - key->time) / (key[1].time - key->time));
        if (part != 0 && part != 1) {
            return write_between(curve, key, part, field);
        }
        key += part == 1;
    }
    const bool changed =
        take_length(curve, key, field) || memcmp(field, key->bytes, key->size) != 0;
    memcpy(field, key->bytes, key->size);
    return changed;
}

bool mt_curve_cuts(const mt_curve *curve, double from, double to) {
    const size_t first = keys_by(curve, from), last = keys_by(curve, to);
    for (size_t i = first ? first : 1; i <= last && i < curve->count; i++) {
        const mt_keyframe *key = &curve->keys[i - 1];
        if (!flows(key) || key->easing.kind == MT_EASE_STEPS) {
            return true;
        }
    }
    return false;
}
