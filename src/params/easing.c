#include "params/easing.h"

#include "params/scan.h"

#include <mote/text.h>

#include <math.h>
#include <string.h>

static const struct {
    const char *name, *meaning;
} keywords[] = {{"linear", NULL},
                {"ease", "cubic-bezier(.25,.1,.25,1)"},
                {"ease-in", "cubic-bezier(.42,0,1,1)"},
                {"ease-out", "cubic-bezier(0,0,.58,1)"},
                {"ease-in-out", "cubic-bezier(.42,0,.58,1)"},
                {"step-start", "steps(1,start)"},
                {"step-end", "steps(1)"}};

static size_t word_length(const char *text) {
    return strcspn(text, " \t\r\n(),");
}

// Each of these reads what follows the bracket, and gives where it stopped; or NULL.

static const char *scan_bezier(const char *at, mt_easing *easing) {
    easing->kind = MT_EASE_BEZIER;
    for (size_t i = 0; i < 4; i++) {
        double number = 0;
        at = mt_scan_number(i ? mt_skip_separator(at) : at, &number);
        if (!at || !(i % 2 ? fabs(number) <= 1e6 : number >= 0 && number <= 1)) {
            return NULL;
        }
        easing->bezier[i] = (float)number;
    }
    return at;
}

static const char *scan_steps(const char *at, mt_easing *easing) {
    static const char *const jumps[] = {"jump-none", "jump-start", "jump-end",
                                        "jump-both", "start",      "end"};
    double count = 0;
    at = mt_scan_number(at, &count);
    if (!at || !(count >= 1 && count <= 1e6) || count != floor(count)) {
        return NULL;
    }
    at = mt_skip_separator(at);
    const size_t length = word_length(at);
    for (size_t i = 0; i < MOTE_COUNT_OF(jumps); i++) {
        if (length ? mt_is_word(at, length, jumps[i]) : i == 2) {
            const size_t ends = i < 4 ? i : i - 3;
            *easing = (mt_easing){MT_EASE_STEPS, (uint32_t)count, ends & 1, ends & 2};
            return count > 1 || ends ? at + length : NULL;
        }
    }
    return NULL;
}

// Inputs that were left out are spread evenly between their neighbours.
static void fill_inputs(mote_vec2 *points, uint32_t count) {
    points[0].x = isnan(points[0].x) ? 0 : points[0].x;
    points[count - 1].x = isnan(points[count - 1].x) ? 1 : points[count - 1].x;
    for (uint32_t known = 0, i = 1; i < count; i++) {
        if (isnan(points[i].x)) {
            continue;
        }
        const float from = points[known].x, to = points[i].x = fmaxf(points[i].x, from);
        for (uint32_t k = known + 1; k < i; k++) {
            points[k].x = from + (to - from) * (float)(k - known) / (float)(i - known);
        }
        known = i;
    }
}

// Each stop is an output, with up to two inputs in per cent.
static const char *scan_points(const char *at, mote_vec2 *points, mt_easing *easing) {
    uint32_t count = 0;
    for (bool more = true; more; more = *at == ',', at = mt_skip_spaces(at + more)) {
        double output = NAN, inputs[2] = {NAN}, number = 0;
        uint32_t input_count = 0;
        for (const char *end; (end = mt_scan_number(at, &number)); at = mt_skip_spaces(end)) {
            const bool input = *end == '%';
            if (!(fabs(number) <= 1e6) || (input ? input_count == 2 : !isnan(output))) {
                return NULL;
            }
            *(input ? &inputs[input_count++] : &output) = input ? number / 100 : number;
            end += input;
        }
        for (uint32_t i = 0; i == 0 || i < input_count; i++) {
            if (isnan(output) || count == MT_EASING_MAX_POINTS) {
                return NULL;
            }
            points[count++] = (mote_vec2){(float)inputs[i], (float)output};
        }
    }
    fill_inputs(points, count);
    *easing = (mt_easing){MT_EASE_POINTS, count, .points = points};
    return count > 1 ? at : NULL;
}

static mote_status parse_keyword(const char *text, mote_vec2 *points, mt_easing *easing) {
    mote_names names = {.given = text};
    const size_t length = word_length(text);
    for (size_t i = 0; i < MOTE_COUNT_OF(keywords); i++) {
        if (mt_is_word(text, length, keywords[i].name) && !*mt_skip_spaces(text + length)) {
            return keywords[i].meaning ? mt_easing_parse(keywords[i].meaning, points, easing)
                                       : MOTE_OK;
        }
        mote_names_add(&names, keywords[i].name);
    }
    static const char *const others[] = {"cubic-bezier()", "steps()", "linear()", "smooth"};
    for (size_t i = 0; i < MOTE_COUNT_OF(others); i++) {
        mote_names_add(&names, others[i]);
    }
    return mote_fail(MOTE_ERROR_ARGUMENT, "'%.60s' is not an easing. %s", text,
                     mote_names_hint(&names));
}

mote_status mt_easing_parse(const char *text, mote_vec2 points[MT_EASING_MAX_POINTS],
                            mt_easing *easing) {
    *easing = (mt_easing){0};
    text = mt_skip_spaces(text);
    const size_t length = word_length(text);
    const char *at = mt_skip_spaces(text + length), *expected = NULL;
    if (*at != '(') {
        return parse_keyword(text, points, easing);
    }
    at = mt_skip_spaces(at + 1);
    if (mt_is_word(text, length, "cubic-bezier")) {
        at = scan_bezier(at, easing);
        expected = "cubic-bezier(x1, y1, x2, y2), with each x from 0 to 1";
    } else if (mt_is_word(text, length, "steps")) {
        at = scan_steps(at, easing);
        expected = "steps(4), or with jump-start, jump-end, jump-none or jump-both after a comma";
    } else if (mt_is_word(text, length, "linear")) {
        at = scan_points(at, points, easing);
        expected = "2 to 256 points, as in linear(0, 0.25 75%, 1)";
    } else {
        return parse_keyword(text, points, easing);
    }
    at = at ? mt_skip_spaces(at) : "";
    return *at == ')' && !*mt_skip_spaces(at + 1)
               ? MOTE_OK
               : mote_fail(MOTE_ERROR_ARGUMENT, "'%.60s' is not an easing; expected %s.", text,
                           expected);
}

static double bezier_at(double first, double second, double t) {
    return ((((1 - 3 * second) + 3 * first) * t + (3 * second - 6 * first)) * t + 3 * first) * t;
}

// Halley's method, which falls back on halving where the curve is flat.
static double ease_bezier(const float p[4], double progress) {
    const double c = 3.0 * p[0], b = 3.0 * p[2] - 2 * c, a = 1 - b - c;
    double t = progress, low = 0, high = 1;
    for (int i = 0; i < 60; i++) {
        const double miss = (a * t + b) * (t * t) + (c * t - progress);
        if (fabs(miss) < 1e-9) {
            break;
        }
        high = miss > 0 ? t : high;
        low = miss > 0 ? low : t;
        const double slope = (3 * a * t + 2 * b) * t + c;
        const double divisor = slope * slope - miss * (3 * a * t + b);
        const double next = slope > 1e-4 && divisor > 0 ? t - miss * slope / divisor : low;
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return bezier_at(p[1], p[3], t);
}

static double ease_points(const mt_easing *easing, double progress) {
    const mote_vec2 *to = easing->points + 1;
    while (to < easing->points + easing->count - 1 && to->x <= progress) {
        to++;
    }
    const mote_vec2 *from = to - 1;
    return to->x > from->x ? from->y + (to->y - from->y) * (progress - from->x) / (to->x - from->x)
                           : to->y;
}

double mt_ease(const mt_easing *easing, double progress) {
    const double jumps = (double)easing->count - 1 + easing->jump_start + easing->jump_end;
    switch (easing->kind) {
    case MT_EASE_BEZIER:
        return ease_bezier(easing->bezier, progress);
    case MT_EASE_STEPS:
        return fmin(floor(progress * easing->count) + easing->jump_start, jumps) / jumps;
    case MT_EASE_POINTS:
        return ease_points(easing, progress);
    default:
        return progress;
    }
}
