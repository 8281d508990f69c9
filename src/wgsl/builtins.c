// The built-in functions that sizes and lengths are computed with. Others give an unknown value.
#include "wgsl/syntax.h"

#include <math.h>
#include <string.h>

// The lanes of `a` become those of `b` where `condition` holds.
static void choose(mt_constant *a, mt_constant *b, const mt_constant *condition) {
    mt_constant_unify(a, b);
    a->known &= condition->known && !condition->items && condition->type == MT_BOOL &&
                (condition->count == 1 || condition->count == a->count);
    for (uint32_t i = 0; a->known && i < a->count; i++) {
        if (condition->lanes[condition->count == 1 ? 0 : i].whole) {
            a->lanes[i] = b->lanes[i];
        }
    }
}

// Takes `b` where `a comparison b` holds.
static void replace_if(int comparison, mt_constant *a, mt_constant *b) {
    mt_constant condition = *a;
    mt_constant other = *b;
    mt_constant_binary(comparison, &condition, &other);
    choose(a, b, &condition);
}

static void fold(int operation, mt_constant *value) {
    mt_constant result = *value;
    result.count = 1;
    result.known &= !value->items;
    for (uint32_t i = 1; result.known && i < value->count; i++) {
        mt_constant lane = result;
        lane.lanes[0] = value->lanes[i];
        mt_constant_binary(operation, &result, &lane);
    }
    *value = result;
}

static double sign(double x) {
    return (x > 0) - (x < 0);
}

static double fract(double x) {
    return x - floor(x);
}

static double radians(double x) {
    return x * (M_PI / 180);
}

static double degrees(double x) {
    return x * (180 / M_PI);
}

static bool call_real(const char *name, mt_constant *value) {
    static const struct {
        const char *name;
        double (*function)(double);
        bool takes_integers;
    } functions[] = {
        {"abs", fabs, true},  {"sign", sign, true}, {"floor", floor}, {"ceil", ceil},
        {"round", rint},      {"trunc", trunc},     {"fract", fract}, {"sqrt", sqrt},
        {"exp", exp},         {"exp2", exp2},       {"log", log},     {"log2", log2},
        {"sin", sin},         {"cos", cos},         {"tan", tan},     {"radians", radians},
        {"degrees", degrees},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(functions); i++) {
        if (strcmp(name, functions[i].name) != 0) {
            continue;
        }
        const bool becomes_real = value->type == MT_ABSTRACT_INT && !functions[i].takes_integers;
        const mt_number_type type = becomes_real ? MT_ABSTRACT_FLOAT : value->type;
        mt_constant_convert(value, MT_ABSTRACT_FLOAT);
        for (uint32_t lane = 0; value->known && lane < value->count; lane++) {
            value->lanes[lane].real = functions[i].function(value->lanes[lane].real);
            // Past this, a conversion to an integer would clamp.
            value->known = type != MT_ABSTRACT_INT || value->lanes[lane].real <= INT32_MAX;
        }
        mt_constant_convert(value, type);
        return true;
    }
    return false;
}

static bool count_bits(const char *name, mt_constant *value) {
    static const char *const names[] = {"countOneBits", "countLeadingZeros", "countTrailingZeros",
                                        "firstLeadingBit", "firstTrailingBit"};
    size_t which = 0;
    while (which < MOTE_COUNT_OF(names) && strcmp(name, names[which]) != 0) {
        which++;
    }
    if (which == MOTE_COUNT_OF(names) || mt_is_real(value->type)) {
        return false;
    }
    for (uint32_t i = 0; value->known && i < value->count; i++) {
        const int64_t whole = value->lanes[i].whole;
        int ones = 0;
        int highest = -1;
        int lowest = -1;
        int leading = -1; // the highest bit that differs from the sign
        for (int bit = 0; bit < 32; bit++) {
            const bool is_set = ((uint64_t)whole >> bit) & 1;
            ones += is_set;
            highest = is_set ? bit : highest;
            lowest = is_set && lowest < 0 ? bit : lowest;
            leading = is_set != (whole < 0) ? bit : leading;
        }
        const int results[] = {ones, 31 - highest, lowest < 0 ? 32 : lowest, leading, lowest};
        value->lanes[i].whole = results[which];
    }
    mt_constant_convert(value, value->type == MT_U32 ? MT_U32 : MT_I32);
    return true;
}

static void power(mt_constant *base, mt_constant *exponent) {
    if (base->type == MT_ABSTRACT_INT) {
        mt_constant_convert(base, MT_ABSTRACT_FLOAT);
    }
    mt_constant_unify(base, exponent);
    base->known &= mt_is_real(base->type);
    for (uint32_t i = 0; base->known && i < base->count; i++) {
        base->lanes[i].real = pow(base->lanes[i].real, exponent->lanes[i].real);
    }
    mt_constant_convert(base, base->type);
}

void mt_constant_call(const char *name, mt_constant *arguments, uint32_t count) {
    mt_constant *first = &arguments[0];
    first->known &= !first->items;
    if (count == 1 && (call_real(name, first) || count_bits(name, first))) {
        return;
    }
    if (count == 1 && (strcmp(name, "all") == 0 || strcmp(name, "any") == 0)) {
        fold(strcmp(name, "all") == 0 ? '&' : '|', first);
    } else if (count == 2 && (strcmp(name, "min") == 0 || strcmp(name, "max") == 0)) {
        replace_if(strcmp(name, "min") == 0 ? '>' : '<', first, &arguments[1]);
    } else if (count == 2 && strcmp(name, "dot") == 0) {
        mt_constant_binary('*', first, &arguments[1]);
        fold('+', first);
    } else if (count == 2 && strcmp(name, "pow") == 0) {
        power(first, &arguments[1]);
    } else if (count == 3 && strcmp(name, "clamp") == 0) {
        replace_if('<', first, &arguments[1]);
        replace_if('>', first, &arguments[2]);
    } else if (count == 3 && strcmp(name, "select") == 0) {
        choose(first, &arguments[1], &arguments[2]);
    } else {
        first->known = false; // most have the type of their first argument
    }
}
