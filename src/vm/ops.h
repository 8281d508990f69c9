// The operations of a graph, for one vector width. The interpreter and generated C both use them.
// Each takes and gives `floats`, whatever their bits mean. They use only arithmetic that IEEE 754
// defines exactly, so every processor gives the same bits, but for those inside a NaN.
#ifndef MT_VM_OPS_H
#define MT_VM_OPS_H

#include "vm/bindings.h"
#include "vm/lanes.h"

typedef double doubles __attribute__((vector_size(LANES * 8)));
typedef uint64_t longs __attribute__((vector_size(LANES * 8)));

#define AS(type, vector) __builtin_convertvector(vector, type)

INLINE floats all_bits(uint32_t bits) {
    return (floats)(bits + (uints){0});
}

INLINE ints is_number(floats a) {
    return a == a; // NOLINT(misc-redundant-expression): it is false for NaN
}

#define UNARY(name, result)                                                                        \
    INLINE floats op_##name(floats a) {                                                            \
        return (floats)(result);                                                                   \
    }
#define BINARY(name, result)                                                                       \
    INLINE floats op_##name(floats a, floats b) {                                                  \
        return (floats)(result);                                                                   \
    }
#define TERNARY(name, result)                                                                      \
    INLINE floats op_##name(floats a, floats b, floats c) {                                        \
        return (floats)(result);                                                                   \
    }

// clang-format off
UNARY(copy, a)
UNARY(sqrt, root(a))
UNARY(settle_nan, choose(is_number(a), a, all_bits(MT_VM_NAN)))
UNARY(from_signed, AS(floats, (ints)a))
UNARY(from_unsigned, AS(floats, (ints)((uints)a >> 16)) * 65536 + AS(floats, (ints)a & 0xffff))
BINARY(add, a + b)
BINARY(subtract, a - b)
BINARY(multiply, a * b)
BINARY(divide, a / b)
BINARY(min, smaller(a, b))
BINARY(max, larger(a, b))
BINARY(less, a < b)
BINARY(less_equal, a <= b)
BINARY(equal, a == b)
BINARY(and, (ints)a & (ints)b)
BINARY(or, (ints)a | (ints)b)
BINARY(xor, (ints)a ^ (ints)b)
BINARY(and_not, (ints)a & ~(ints)b)
BINARY(whole_add, (uints)a + (uints)b)
BINARY(whole_subtract, (uints)a - (uints)b)
BINARY(whole_multiply, (uints)a * (uints)b)
BINARY(whole_equal, (ints)a == (ints)b)
BINARY(signed_less, (ints)a < (ints)b)
BINARY(unsigned_less, (uints)a < (uints)b)
BINARY(shift_left, (uints)a << ((uints)b & 31))
BINARY(shift_right, (uints)a >> ((uints)b & 31))
BINARY(signed_shift_right, (ints)a >> ((ints)b & 31))
BINARY(shift_all_left, (uints)a << (((uints)b)[0] & 31))
BINARY(shift_all_right, (uints)a >> (((uints)b)[0] & 31))
BINARY(signed_shift_all_right, (ints)a >> (((ints)b)[0] & 31))
#if LANES == 8
TERNARY(select, _mm256_blendv_ps(c, b, a))
#else
TERNARY(select, choose((ints)a, b, c))
#endif
TERNARY(multiply_add, a * b + c)
TERNARY(multiply_subtract, a * b - c)
TERNARY(subtract_product, c - a * b)
TERNARY(product, a * b * c)
TERNARY(over_product, c / (a * b))
TERNARY(root_of_multiply_add, root(a * b + c))
TERNARY(settled_multiply_add, op_settle_nan(a * b + c))
BINARY(settled_add, op_settle_nan(a + b))
TERNARY(only_if_less, only(a < b, c))
// clang-format on

#undef UNARY
#undef BINARY
#undef TERNARY

INLINE floats op_add_products(floats a, floats b, floats c, floats d) {
    return a * b + c * d;
}

INLINE floats op_subtract_products(floats a, floats b, floats c, floats d) {
    return a * b - c * d;
}

INLINE floats op_select_if_less(floats a, floats b, floats c, floats d) {
    return op_select((floats)(a < b), c, d);
}

// By 0, and where it would overflow, WGSL gives the dividend.
BULKY floats op_signed_divide(floats a, floats b) {
    const ints is_odd = ((ints)b == 0) | (((ints)b == -1) & ((ints)a == INT32_MIN));
    const ints divisor = (ints)choose(is_odd, all_bits(1), b);
    return (floats)((ints)a / divisor);
}

BULKY floats op_unsigned_divide(floats a, floats b) {
    return (floats)((uints)a / ((uints)b - (uints)((uints)b == 0)));
}

// They give the nearest integer in range that a float can hold, and 0 for NaN.
INLINE floats op_to_signed(floats a) {
    return (floats)AS(ints,
                      smaller(larger(only(is_number(a), a), all(-0x1p31f)), all(0x1.fffffep30f)));
}

INLINE floats op_to_unsigned(floats a) {
    const floats bounded = smaller(larger(a, all(0)), all(0x1.fffffep31f));
    const ints is_high = bounded >= 0x1p31f;
    return (floats)(AS(ints, bounded - only(is_high, all(0x1p31f))) | (is_high & INT32_MIN));
}

INLINE floats times_sign_of(floats a, floats b) {
    return (floats)((ints)a ^ ((ints)b & INT32_MIN));
}

INLINE floats op_round(floats a) {
#if LANES == 8
    return _mm256_round_ps(a, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
#else
    const floats size = magnitude(a);
    return choose(size < 0x1p23f, times_sign_of(size + 0x1p23f - 0x1p23f, a), a);
#endif
}

INLINE floats op_floor(floats a) {
#if LANES == 16
    return _mm512_floor_ps(a);
#elif LANES == 8
    return _mm256_floor_ps(a);
#else
    const floats nearest = op_round(a);
    return nearest - only(nearest > a, all(1));
#endif
}

// Adding it rounds a double to a whole number, which its low bits then hold.
#define ROUNDER 0x1.8p52

// The sine of `a` plus `shift` half turns. Doubles keep the digits of an angle of up to 10^8, and
// a larger one still gives a number from -1 to 1.
BULKY floats shifted_sine(floats a, double shift) {
    const doubles x = AS(doubles, a), rounded = x * 0.31830988618379067 + shift + ROUNDER;
    const doubles turns = rounded - ROUNDER - shift;
    const floats rest = AS(floats, x - turns * 0x1.921fb54p1 - turns * 0x1.10b4611a62633p-29);
    const floats r = smaller(all(1.5707964f), larger(all(-1.5707964f), rest)), s = r * r;
    const floats series =
        -0.166666597f + s * (8.33307858e-3f + s * (-1.98106907e-4f + s * 2.60831598e-6f));
    const floats sine = smaller(all(1), larger(all(-1), r + r * s * series));
    return (floats)((uints)sine ^ AS(uints, (longs)rounded) << 31);
}

INLINE floats op_sin(floats a) {
    return choose(a == 0, a, shifted_sine(a, 0));
}

INLINE floats op_cos(floats a) {
    return choose(magnitude(a) < 0x1p-12f, all(1), shifted_sine(a, 0.5));
}

// e^rest times 2^whole, where `rest` is within ln(2) / 2 of 0.
BULKY floats scaled_exp(floats rest, floats whole) {
    floats series = all(1.0f / 5040);
    series = 1.0f / 120 + rest * (1.0f / 720 + rest * series);
    series = 0.5f + rest * (1.0f / 6 + rest * (1.0f / 24 + rest * series));
    const ints exponent = AS(ints, only(is_number(whole), whole)), half = exponent >> 1;
    return (1 + (rest + rest * rest * series)) * (floats)((uints)(half + 127) << 23) *
           (floats)((uints)(exponent - half + 127) << 23);
}

// It keeps NaN.
INLINE floats kept_within(floats a, float limit) {
    return smaller(all(limit), larger(all(-limit), a));
}

INLINE floats op_exp2(floats a) {
    const floats x = kept_within(a, 200), whole = op_round(x);
    return scaled_exp((x - whole) * 0.69314718f, whole);
}

INLINE floats op_exp(floats a) {
    const floats x = kept_within(a, 130), whole = op_round(x * 1.44269504f);
    return scaled_exp(x - whole * 0.693359375f + whole * 2.12194440e-4f, whole);
}

// A positive number is 2^exponent times a fraction between the roots of 1/2 and 2.
INLINE floats fraction_of(floats a, ints *exponent) {
    const ints is_tiny = a < 0x1p-126f;
    const uints bits = (uints)choose(is_tiny, a * 0x1p24f, a);
    const ints above = (ints)(bits - 0x3f3504f3) >> 23;
    *exponent = above - (is_tiny & 24);
    return (floats)(bits - ((uints)above << 23));
}

// Gives `usual` for a number that is finite and positive.
INLINE floats log2_or(floats a, floats usual) {
    const floats infinity = all_bits(0x7f800000);
    return choose((a > 0) & (a < infinity), usual,
                  choose(a == 0, -infinity, choose(a > 0, a, all_bits(MT_VM_NAN))));
}

BULKY floats op_log2(floats a) {
    ints exponent;
    const floats f = fraction_of(a, &exponent), t = (f - 1) / (f + 1), s = t * t;
    const floats series = 0.961796694f + s * (0.577078016f + s * (0.412198583f + s * 0.3205989f));
    return log2_or(a, AS(floats, exponent) + (t * 2.88539008f + t * s * series));
}

// The logarithm is in doubles, since the power multiplies its error. WGSL leaves a negative base
// undefined; this gives the power of its magnitude, which is right for the even ones.
BULKY floats op_pow(floats a, floats b) {
    ints exponent;
    const doubles f = AS(doubles, fraction_of(magnitude(a), &exponent));
    const doubles t = (f - 1) / (f + 1), s = t * t;
    const doubles series =
        1 + s * (1.0 / 3 + s * (1.0 / 5 + s * (1.0 / 7 + s * (1.0 / 9 + s * (1.0 / 11)))));
    const doubles special = AS(doubles, log2_or(magnitude(a), all(0)));
    const doubles x =
        (AS(doubles, exponent) + t * series * 2.8853900817779268 + special) * AS(doubles, b);
    const floats whole = op_round(kept_within(AS(floats, x), 200));
    const floats rest =
        kept_within(AS(floats, (x - AS(doubles, whole)) * 0.69314718055994531), 0.4f);
    return choose(b == 0, all(1), scaled_exp(rest, whole));
}

BULKY floats op_atan2(floats a, floats b) {
    const floats y = magnitude(a), x = magnitude(b);
    const ints is_steep = y > x;
    const floats low = choose(is_steep, x, y), high = choose(is_steep, y, x);
    const floats ratio = only(high != 0, choose(low == high, all(1), low / high));
    const ints is_far = ratio > 0.41421356f;
    const floats t = choose(is_far, (ratio - 1) / (ratio + 1), ratio), s = t * t;
    const floats series =
        -0.333329492f + s * (0.199777106f + s * (-0.138776856f + s * 0.0805374450f));
    floats angle = only(is_far, all(0.78539816f)) + (t + t * s * series);
    angle = choose(is_steep, 1.57079633f - angle, angle);
    angle = choose((ints)b < 0, 3.14159265f - angle, angle);
    return choose(is_number(a) & is_number(b), times_sign_of(angle, a), all_bits(MT_VM_NAN));
}

// These three check their indexes, which are anything in lanes that no item is in.
BULKY floats op_load(mt_vm_buffer buffer, floats offsets, uint32_t start) {
    uints words = (uints)offsets;
    for (int lane = 0; lane < LANES; lane++) {
        words[lane] = buffer_word(buffer, (uint64_t)words[lane] + start);
    }
    return (floats)words;
}

BULKY floats op_table(const uint32_t *table, floats indexes, uint32_t last) {
    uints words = (uints)indexes;
    for (int lane = 0; lane < LANES; lane++) {
        words[lane] = table[words[lane] < last ? words[lane] : last];
    }
    return (floats)words;
}

BULKY floats op_texel(const mt_vm_texture *texture, floats indexes, uint32_t channel) {
    const size_t count = texture->texels ? (size_t)texture->width * texture->height : 0;
    floats values = {0};
    for (int lane = 0; lane < LANES; lane++) {
        const size_t index = ((uints)indexes)[lane], at = index * 4 + channel % 4;
        if (index < count) {
            values[lane] = texture->floats ? ((const float *)texture->texels)[at]
                                           : (float)((const uint8_t *)texture->texels)[at];
        }
    }
    return texture->floats ? values : values / 255;
}

// The amounts are 0 in lanes that no item is in.
BULKY floats op_sum(mt_vm_sums sums, floats indexes, floats amounts, floats passed) {
    const floats scaled = only(is_number(amounts), kept_within(amounts, 1e9f)) * MT_VM_SUM_UNIT;
    for (int lane = 0; lane < LANES; lane++) {
        const uint32_t index = ((uints)indexes)[lane];
        const uint64_t amount = (uint64_t)(int64_t)scaled[lane];
        if (amount && index < sums.count && sums.shared) {
            __atomic_fetch_add((uint64_t *)sums.items + index, amount, __ATOMIC_RELAXED);
        } else if (amount && index < sums.count) {
            ((uint64_t *)sums.items)[index] += amount;
        }
    }
    return passed;
}

#endif
