// Literals, conversions and operators. Overflow and division by zero give an unknown value.
#include "wgsl/syntax.h"

#include <math.h>

// Brings a lane into its type's range, as concrete arithmetic does.
static bool narrow(mt_lane *lane, int type) {
    if (type == MT_U32) {
        lane->whole = (uint32_t)lane->whole;
    } else if (type == MT_I32) {
        lane->whole = (int32_t)(uint32_t)lane->whole;
    } else if (type == MT_F32 || type == MT_F16) {
        lane->real = (float)lane->real;
    }
    return !mt_is_real(type) || isfinite(lane->real);
}

static int digit_value(char c, int base) {
    if (c >= '0' && c <= '9') {
        return c - '0';
    }
    return base == 16 && (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

static int parse_exponent(const char **text, const char *end) {
    const int sign = **text == '-' ? -1 : 1;
    *text += **text == '-' || **text == '+';
    int exponent = 0;
    for (; *text < end && digit_value(**text, 10) >= 0; ++*text) {
        exponent = exponent < 10000 ? exponent * 10 + (**text - '0') : exponent;
    }
    return sign * exponent;
}

// Not strtod, which follows the locale.
void mt_constant_parse(const char *text, size_t length, mt_constant *out) {
    const char *end = text + length;
    const int base = length > 2 && text[0] == '0' && (text[1] | 0x20) == 'x' ? 16 : 10;
    int64_t digits = 0;
    int shift = 0; // the value is digits * base^shift
    bool is_real = false;
    for (text += base == 16 ? 2 : 0; text < end; text++) {
        const int digit = digit_value(*text, base);
        if (*text == '.' && !is_real) {
            is_real = true;
        } else if (digit < 0) {
            break;
        } else if (digits <= (INT64_MAX - digit) / base) {
            digits = digits * base + digit;
            shift -= is_real;
        } else {
            shift += !is_real;
        }
    }
    int exponent = 0;
    if (text < end && (*text | 0x20) == (base == 16 ? 'p' : 'e')) {
        text++;
        exponent = parse_exponent(&text, end);
        is_real = true;
    }
    const int suffix = text < end ? *text++ : 0;
    *out = (mt_constant){.known = text == end, .count = 1};
    if (!is_real && suffix != 'f' && suffix != 'h') {
        out->type = suffix == 'u' ? MT_U32 : suffix == 'i' ? MT_I32 : MT_ABSTRACT_INT;
        out->lanes[0].whole = digits;
        narrow(&out->lanes[0], out->type);
        out->known &= shift == 0 && out->lanes[0].whole == digits &&
                      (!suffix || out->type != MT_ABSTRACT_INT);
        return;
    }
    out->type = suffix == 'f' ? MT_F32 : suffix == 'h' ? MT_F16 : MT_ABSTRACT_FLOAT;
    if (base == 16) {
        out->lanes[0].real = ldexp((double)digits, shift * 4 + exponent);
    } else if (shift + exponent < 0) {
        out->lanes[0].real = (double)digits / pow(10, -(shift + exponent));
    } else {
        out->lanes[0].real = (double)digits * pow(10, shift + exponent);
    }
    out->known &= narrow(&out->lanes[0], out->type);
}

void mt_constant_of(double number, mt_number_type type, mt_constant *out) {
    *out = (mt_constant){.known = isfinite(number), .type = MT_ABSTRACT_FLOAT, .count = 1};
    out->lanes[0].real = number;
    mt_constant_convert(out, type);
}

double mt_constant_number(const mt_constant *value) {
    if (!value->known || value->items || value->count != 1) {
        return NAN;
    }
    return mt_is_real(value->type) ? value->lanes[0].real : (double)value->lanes[0].whole;
}

void mt_constant_convert(mt_constant *value, mt_number_type type) {
    const bool was_real = mt_is_real(value->type);
    for (uint32_t i = 0; value->known && !value->items && i < value->count; i++) {
        mt_lane *lane = &value->lanes[i];
        if (type == MT_BOOL) {
            lane->whole = was_real ? lane->real != 0 : lane->whole != 0;
        } else if (mt_is_real(type) && !was_real) {
            lane->real = (double)lane->whole;
        } else if (!mt_is_real(type) && was_real) {
            const double lowest = type == MT_U32 ? 0 : INT32_MIN;
            const double highest = type == MT_U32 ? UINT32_MAX : INT32_MAX;
            lane->whole = (int64_t)fmin(fmax(lane->real, lowest), highest);
        }
        value->known = narrow(lane, type);
    }
    value->type = (uint8_t)type;
}

static void widen(mt_constant *value, uint32_t count) {
    if (value->count == 1) {
        for (; value->count < count; value->count++) {
            value->lanes[value->count] = value->lanes[0];
        }
    }
}

static void match_lanes(mt_constant *a, mt_constant *b) {
    if (a->known && b->known && !a->items && !b->items) {
        widen(a, b->count);
        widen(b, a->count);
    }
    a->known = b->known = a->known && b->known && !a->items && !b->items && a->count == b->count;
}

void mt_constant_unify(mt_constant *a, mt_constant *b) {
    const bool takes_b =
        a->type == MT_ABSTRACT_INT || (a->type == MT_ABSTRACT_FLOAT && mt_is_real(b->type));
    const mt_number_type type = takes_b ? b->type : a->type;
    mt_constant_convert(a, type);
    mt_constant_convert(b, type);
    match_lanes(a, b);
}

void mt_constant_unary(int operation, mt_constant *value) {
    value->known &= !value->items;
    for (uint32_t i = 0; value->known && i < value->count; i++) {
        mt_lane *lane = &value->lanes[i];
        if (mt_is_real(value->type)) {
            lane->real = -lane->real;
            value->known = operation == '-';
        } else if (operation == '-' && lane->whole != INT64_MIN) {
            lane->whole = -lane->whole;
        } else if (operation == '~' || operation == '!') {
            lane->whole = operation == '~' ? ~lane->whole : !lane->whole;
        } else {
            value->known = false;
        }
        value->known &= narrow(lane, value->type);
    }
}

static double apply_real(int operation, double a, double b) {
    switch (operation) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
        return b != 0 ? a / b : NAN;
    case '%':
        return fmod(a, b);
    default:
        return NAN;
    }
}

static bool apply_whole(int operation, int type, int64_t *a, int64_t b) {
    const uint64_t x = (uint64_t)*a;
    const uint64_t y = (uint64_t)b;
    const bool can_shift = b >= 0 && b < (type == MT_ABSTRACT_INT ? 63 : 32);
    double estimate = apply_real(operation, (double)*a, (double)b);
    switch (operation) {
    case '+':
        *a = (int64_t)(x + y);
        break;
    case '-':
        *a = (int64_t)(x - y);
        break;
    case '*':
        *a = (int64_t)(x * y);
        break;
    case '/':
    case '%':
        if (b == 0 || (b == -1 && *a == INT64_MIN)) {
            return false;
        }
        *a = operation == '/' ? *a / b : *a % b;
        break;
    case '&':
    case MT_AND_AND:
        *a &= b;
        return true;
    case '|':
    case MT_OR_OR:
        *a |= b;
        return true;
    case '^':
        *a ^= b;
        return true;
    case MT_SHIFT_RIGHT:
        *a >>= can_shift ? b : 0;
        return can_shift;
    default:
        if (!can_shift) {
            return false;
        }
        estimate = ldexp((double)*a, (int)b);
        *a = (int64_t)(x << b);
        break;
    }
    return type != MT_ABSTRACT_INT || fabs(estimate) < 0x1p63;
}

// Whether a comparison holds, given the sign of a - b; or -1 for any other operator.
static int compare(int operation, int sign) {
    switch (operation) {
    case '<':
        return sign < 0;
    case '>':
        return sign > 0;
    case MT_LESS_EQUAL:
        return sign <= 0;
    case MT_GREATER_EQUAL:
        return sign >= 0;
    case MT_EQUAL:
        return sign == 0;
    case MT_NOT_EQUAL:
        return sign != 0;
    default:
        return -1;
    }
}

void mt_constant_binary(int operation, mt_constant *a, mt_constant *b) {
    if (operation == MT_SHIFT_LEFT || operation == MT_SHIFT_RIGHT) {
        match_lanes(a, b);
        a->known &= !mt_is_real(b->type);
    } else {
        mt_constant_unify(a, b);
    }
    const bool is_comparison = compare(operation, 0) >= 0;
    const bool is_real = mt_is_real(a->type);
    for (uint32_t i = 0; a->known && i < a->count; i++) {
        mt_lane *x = &a->lanes[i];
        const mt_lane y = b->lanes[i];
        if (is_comparison) {
            x->whole = compare(operation, is_real ? (x->real > y.real) - (x->real < y.real)
                                                  : (x->whole > y.whole) - (x->whole < y.whole));
        } else if (is_real) {
            x->real = apply_real(operation, x->real, y.real);
            a->known = narrow(x, a->type);
        } else {
            a->known = apply_whole(operation, a->type, &x->whole, y.whole) && narrow(x, a->type);
        }
    }
    if (is_comparison) {
        a->type = MT_BOOL;
    }
}
