// The exact stage scales the coordinates to integers, and works modulo a power of two that is just
// large enough for the result. The failed filter has already shown that to be small, so it usually
// takes a few limbs; and unlike floating-point expansions, it cannot overflow or underflow.
#include "geometry/predicates.h"

#include <limits.h>
#include <stdbool.h>
#include <string.h>

enum {
    // Doubles span 2,098 bits, and the in-circle determinant has degree four.
    MOST_LIMBS = (4 * 2099 + 5) / 32 + 1
};

typedef uint32_t integer[MOST_LIMBS]; // two's complement, lowest limb first

// A double as ±odd × 2^low, with a magnitude below 2^high.
typedef struct split {
    uint64_t odd;
    int low, high;
    bool negative;
} split;

static int biased_exponent(double value, uint64_t *bits) {
    memcpy(bits, &value, sizeof *bits);
    return (int)(*bits >> 52 & 0x7ff);
}

static split split_double(double value) {
    uint64_t bits = 0;
    const int exponent = biased_exponent(value, &bits);
    const uint64_t mantissa = (bits & ((1ULL << 52) - 1)) | (uint64_t)(exponent > 0) << 52;
    if (mantissa == 0) {
        return (split){0, INT_MAX, INT_MIN, false};
    }
    const int zeros = biased_exponent((double)(int64_t)(mantissa & -mantissa), &bits) - 1023;
    const int low = (exponent > 0 ? exponent : 1) - 1075;
    return (split){mantissa >> zeros, low + zeros, low + 53, value < 0};
}

// sum += ±value × 2^(32 × first)
static void add_limbs(uint32_t *sum, int limbs, int first, const uint32_t value[3], bool negative) {
    const uint32_t flip = negative ? UINT32_MAX : 0;
    uint64_t carry = negative;
    for (int i = first; i < limbs; i++) {
        carry += (uint64_t)sum[i] + ((i - first < 3 ? value[i - first] : 0) ^ flip);
        sum[i] = (uint32_t)carry;
        carry >>= 32;
    }
}

static void add_split(uint32_t *sum, int limbs, split value, int unit, bool subtract) {
    if (value.odd != 0) {
        const int shift = (value.low - unit) % 32;
        const uint64_t upper = value.odd >> (32 - shift);
        const uint32_t shifted[3] = {(uint32_t)(value.odd << shift), (uint32_t)upper,
                                     (uint32_t)(upper >> 32)};
        add_limbs(sum, limbs, (value.low - unit) / 32, shifted, value.negative != subtract);
    }
}

// sum += a × b
static void add_product(uint32_t *sum, int limbs, const uint32_t *a, const uint32_t *b) {
    for (int i = 0; i < limbs; i++) {
        uint64_t carry = 0;
        for (int j = i; j < limbs; j++) {
            carry += (uint64_t)a[i] * b[j - i] + sum[j];
            sum[j] = (uint32_t)carry;
            carry >>= 32;
        }
    }
}

static void clear(uint32_t *value, int limbs) {
    // A fixed size is cleared inline.
    memset(value, 0, 32);
    if (limbs > 8) {
        memset(value, 0, (size_t)limbs * sizeof *value);
    }
}

// out = a.x × b.y - a.y × b.x, using x - y = ~(~x + y).
static void cross(uint32_t *out, int limbs, integer a[2], integer b[2]) {
    clear(out, limbs);
    for (int term = 0; term < 2; term++) {
        add_product(out, limbs, a[term], b[1 - term]);
        for (int i = 0; i < limbs; i++) {
            out[i] = ~out[i];
        }
    }
}

// The sign of the orientation (3 sites) or in-circle (4 sites) determinant, whose estimate was
// within `error` of both zero and the truth.
static int exact_sign(const mt_site *const sites[], int count, double error) {
    split splits[4][2];
    int unit = INT_MAX, top = INT_MIN;
    for (int i = 0; i < 2 * count; i++) {
        const split value = split_double(i % 2 ? sites[i / 2]->y : sites[i / 2]->x);
        splits[i / 2][i % 2] = value;
        unit = value.low < unit ? value.low : unit;
        top = value.high > top ? value.high : top;
    }
    if (unit == INT_MAX) {
        return 0;
    }
    const int degree = count == 3 ? 2 : 4;
    int bits = degree * (top - unit + 1) + 5;
    if (isfinite(error)) {
        const int bounded = split_double(error).high + 2 - degree * unit;
        bits = bounded < bits ? bounded : bits;
    }
    if (bits <= 0) {
        return 0;
    }
    const int limbs = bits / 32 + 1;

    integer offsets[3][2], total, area, lift;
    for (int i = 0; i < 2 * (count - 1); i++) {
        uint32_t *offset = offsets[i / 2][i % 2];
        clear(offset, limbs);
        add_split(offset, limbs, splits[i / 2][i % 2], unit, false);
        add_split(offset, limbs, splits[count - 1][i % 2], unit, true);
    }
    if (count == 3) {
        cross(total, limbs, offsets[0], offsets[1]);
    } else {
        clear(total, limbs);
        for (int i = 0; i < 3; i++) {
            cross(area, limbs, offsets[(i + 1) % 3], offsets[(i + 2) % 3]);
            clear(lift, limbs);
            add_product(lift, limbs, offsets[i][0], offsets[i][0]);
            add_product(lift, limbs, offsets[i][1], offsets[i][1]);
            add_product(total, limbs, area, lift);
        }
    }
    uint32_t any = 0;
    for (int i = 0; i < limbs; i++) {
        any |= total[i];
    }
    return total[limbs - 1] >> 31 ? -1 : any != 0;
}

int mt_orientation(const mt_site *a, const mt_site *b, const mt_site *c) {
    const double ax = a->x - c->x, ay = a->y - c->y, bx = b->x - c->x, by = b->y - c->y;
    const double area = ax * by - ay * bx;
    const double error = (fabs(ax * by) + fabs(ay * bx)) * 4e-16 + MT_UNDERFLOW;
    if (fabs(area) > error) {
        return area > 0 ? 1 : -1;
    }
    if ((ax == 0 || by == 0) && (ay == 0 || bx == 0)) {
        return 0;
    }
    return exact_sign((const mt_site *[]){a, b, c}, 3, error);
}

// A number as an unevaluated sum, with twice a double's precision (Dekker, 1971).
typedef struct wide {
    double high, low;
} wide;

static inline wide wide_add(wide a, wide b) {
    const double sum = a.high + b.high, part = sum - a.high;
    return (wide){sum, (a.high - (sum - part)) + (b.high - part) + (a.low + b.low)};
}

static inline double upper_half(double value) {
    const double spread = value * (0x1p27 + 1);
    return spread - (spread - value);
}

static inline wide wide_multiply(wide a, wide b) {
    const double product = a.high * b.high;
    const double a1 = upper_half(a.high), a2 = a.high - a1;
    const double b1 = upper_half(b.high), b2 = b.high - b1;
    const double rounding = a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2;
    return (wide){product, rounding + (a.high * b.low + a.low * b.high)};
}

// The in-circle determinant, to within 1e-28 of its permanent. That settles points which are on a
// circle but for rounding.
static double refine_in_circle(const mt_site *const sites[4]) {
    wide x[3], y[3], total = {0, 0};
    for (int i = 0; i < 3; i++) {
        x[i] = wide_add((wide){sites[i]->x, 0}, (wide){-sites[3]->x, 0});
        y[i] = wide_add((wide){sites[i]->y, 0}, (wide){-sites[3]->y, 0});
    }
    for (int i = 0, u = 1, v = 2; i < 3; u = v, v = i, i++) {
        const wide lift = wide_add(wide_multiply(x[i], x[i]), wide_multiply(y[i], y[i]));
        const wide area =
            wide_add(wide_multiply(x[u], y[v]), wide_multiply((wide){-y[u].high, -y[u].low}, x[v]));
        total = wide_add(total, wide_multiply(lift, area));
    }
    return total.high + total.low;
}

// Whether a and c are opposite corners of an upright rectangle, and b and d the others.
static bool is_rectangle(const mt_site *a, const mt_site *b, const mt_site *c, const mt_site *d) {
    return (a->x == b->x && b->y == c->y && c->x == d->x && d->y == a->y) ||
           (a->y == b->y && b->x == c->x && c->y == d->y && d->x == a->x);
}

int mt_in_circle(const mt_site *a, const mt_site *b, const mt_site *c, const mt_site *p) {
    const double ax = a->x - p->x, ay = a->y - p->y, a2 = ax * ax + ay * ay;
    const double bx = b->x - p->x, by = b->y - p->y, b2 = bx * bx + by * by;
    const double cx = c->x - p->x, cy = c->y - p->y, c2 = cx * cx + cy * cy;
    const double estimate =
        a2 * (bx * cy - by * cx) + b2 * (cx * ay - cy * ax) + c2 * (ax * by - ay * bx);
    const double permanent = a2 * (fabs(bx * cy) + fabs(by * cx)) +
                             b2 * (fabs(cx * ay) + fabs(cy * ax)) +
                             c2 * (fabs(ax * by) + fabs(ay * bx));
    const double underflow = (1 + a2 + b2 + c2) * MT_UNDERFLOW;
    if (fabs(estimate) > permanent * 12e-16 + underflow) {
        return estimate > 0 ? 1 : -1;
    }
    // The usual tie in a grid.
    if (is_rectangle(a, b, c, p) || is_rectangle(b, c, a, p) || is_rectangle(c, a, b, p)) {
        return 0;
    }
    const mt_site *const sites[] = {a, b, c, p};
    const double refined = refine_in_circle(sites);
    const double error = isfinite(refined) ? permanent * 1e-28 + underflow : INFINITY;
    if (fabs(refined) > error) {
        return refined > 0 ? 1 : -1;
    }
    return exact_sign(sites, 4, error);
}
