// WGSL's functions on bits, and those that pack and unpack.
#include "vm/lower.h"

#define AND(a, bits) OP2(and, a, WORD(bits))
#define LEFT(a, count) OP2(shift_left, a, WORD(count))
#define RIGHT(a, count) OP2(shift_right, a, WORD(count))
#define PLUS(a, b) OP2(whole_add, a, b)
#define MINUS(a, b) OP2(whole_subtract, a, b)

// Adds or swaps neighbouring fields, of 1, 2, 4, 8 and then 16 bits.
static mt_value join_fields(mt_graph *g, mt_value x, bool swaps) {
    for (uint32_t width = 1; width < 32; width *= 2) {
        const uint32_t low = UINT32_MAX / ((1U << width) + 1);
        x = PLUS(LEFT(AND(x, low), swaps ? width : 0), AND(RIGHT(x, width), low));
    }
    return x;
}

static mt_value bit_length(mt_graph *g, mt_value x) {
    for (uint32_t width = 1; width < 32; width *= 2) {
        x = OP2(or, x, RIGHT(x, width));
    }
    return join_fields(g, x, false);
}

static mt_value trailing_zeros(mt_graph *g, mt_value x) {
    return join_fields(g, OP2(and, MINUS(x, WORD(1)), mt_not(g, x)), false);
}

// A field of at least one bit.
static mt_value field_of(mt_graph *g, bool is_signed, mt_value x, mt_value offset, mt_value count) {
    const mt_value unused = MINUS(WORD(32), count);
    return mt_op2(g, is_signed ? MT_OP_signed_shift_right : MT_OP_shift_right,
                  OP2(shift_left, x, MINUS(unused, offset)), unused);
}

static mt_value move_field(mt_graph *g, bool inserts, bool is_signed, const mt_value x[4]) {
    const mt_value offset = mt_min(g, MT_U32, x[1 + inserts], WORD(32));
    const mt_value count = mt_min(g, MT_U32, x[2 + inserts], MINUS(WORD(32), offset));
    const mt_value is_empty = OP2(whole_equal, count, MT_ZERO);
    if (!inserts) {
        return mt_select(g, is_empty, MT_ZERO, field_of(g, is_signed, x[0], offset, count));
    }
    const mt_value mask =
        OP2(shift_left, OP2(shift_right, MT_ONES, MINUS(WORD(32), count)), offset);
    const mt_value changes = OP2(and, OP2(xor, OP2(shift_left, x[1], offset), x[0]), mask);
    return mt_select(g, is_empty, x[0], OP2(xor, x[0], changes));
}

// Rounds to the nearest, ties to even.
static mt_value to_half(mt_graph *g, mt_value given) {
    const mt_value x = OP1(settle_nan, given), size = AND(x, ~SIGN_BIT);
    const mt_value tiny = MINUS(OP2(add, size, REAL(0.5f)), REAL(0.5f));
    const mt_value usual = RIGHT(PLUS(PLUS(size, WORD(0xc8000fff)), AND(RIGHT(size, 13), 1)), 13);
    const mt_value huge = mt_select(g, OP2(equal, x, x), WORD(0x7c00), WORD(0x7e00));
    const mt_value finite = mt_select(g, OP2(less, size, REAL(0x1p-14f)), tiny, usual);
    return OP2(or, mt_select(g, OP2(less, size, REAL(65536)), finite, huge),
               AND(RIGHT(x, 16), 0x8000));
}

static mt_value from_half(mt_graph *g, mt_value half) {
    const mt_value size = OP2(multiply, LEFT(AND(half, 0x7fff), 13), REAL(0x1p112f));
    const mt_value special = AND(OP2(less_equal, REAL(65536), size), 0x7f800000);
    return OP2(or, OP2(or, size, special), LEFT(AND(half, 0x8000), 16));
}

mt_value mt_lower_bits(mt_graph *g, mt_function function, bool is_signed, const mt_value x[4]) {
    switch (function) {
    case MT_FN_countLeadingZeros:
        return MINUS(WORD(32), bit_length(g, *x));
    case MT_FN_countTrailingZeros:
        return trailing_zeros(g, *x);
    case MT_FN_firstLeadingBit: {
        const mt_value sign = is_signed ? OP2(signed_shift_right, *x, WORD(31)) : MT_ZERO;
        return MINUS(bit_length(g, OP2(xor, *x, sign)), WORD(1));
    }
    case MT_FN_firstTrailingBit:
        return OP2(or, trailing_zeros(g, *x), OP2(whole_equal, *x, MT_ZERO));
    case MT_FN_extractBits:
    case MT_FN_insertBits:
        return move_field(g, function == MT_FN_insertBits, is_signed, x);
    case MT_FN_quantizeToF16:
        return from_half(g, to_half(g, *x));
    default:
        return join_fields(g, *x, function == MT_FN_reverseBits);
    }
}

typedef enum encoding {
    WHOLE,
    CLAMPED,
    NORMALIZED,
    HALF
} encoding;

typedef struct format {
    uint8_t bits, encoding;
    bool is_signed;
} format;

static mt_value encode(mt_graph *g, format as, mt_value x) {
    const uint32_t most = (1U << (as.bits - as.is_signed)) - 1;
    const mt_number_type scalar = as.is_signed ? MT_I32 : MT_U32;
    if (as.encoding == NORMALIZED) {
        const mt_value part = mt_clamp_real(g, x, as.is_signed ? -1 : 0, 1);
        return OP1(to_signed,
                   OP1(floor, OP2(add, OP2(multiply, part, REAL((float)most)), REAL(0.5f))));
    }
    if (as.encoding == CLAMPED) {
        return mt_min(g, scalar, mt_max(g, scalar, x, WORD(as.is_signed ? ~most : 0)), WORD(most));
    }
    return as.encoding == HALF ? to_half(g, x) : x;
}

static void unpack(mt_graph *g, format as, mt_value packed, mt_value *out) {
    const mt_value most = REAL((float)((1U << (as.bits - as.is_signed)) - 1));
    for (uint32_t offset = 0; offset < 32; offset += as.bits) {
        mt_value x = field_of(g, as.is_signed, packed, WORD(offset), WORD(as.bits));
        if (as.encoding == NORMALIZED) {
            x = OP2(divide, OP1(from_signed, x), most);
            x = as.is_signed ? OP2(max, x, REAL(-1)) : x;
        }
        *out++ = as.encoding == HALF ? from_half(g, x) : x;
    }
}

void mt_lower_packing(mt_graph *g, mt_function function, const mt_arguments *given, mt_value *out) {
    // In the order of MT_FUNCTIONS. Nothing is unpacked from a clamped form.
    static const format formats[] = {{8, NORMALIZED, true},
                                     {8, NORMALIZED},
                                     {8, WHOLE, true},
                                     {8, WHOLE},
                                     {8, CLAMPED, true},
                                     {8, CLAMPED},
                                     {16, NORMALIZED, true},
                                     {16, NORMALIZED},
                                     {16, HALF}};
    if (function < MT_FN_pack4x8snorm) {
        const format as = {8, WHOLE, function == MT_FN_dot4I8Packed};
        mt_value a[4], b[4];
        unpack(g, as, *given->values[0], a);
        unpack(g, as, *given->values[1], b);
        *out = mt_dot(g, MT_I32, a, 1, b, 4);
    } else if (function >= MT_FN_unpack4x8snorm) {
        const uint32_t index = function - MT_FN_unpack4x8snorm;
        unpack(g, formats[index < 4 ? index : index + 2], *given->values[0], out);
    } else {
        const format as = formats[function - MT_FN_pack4x8snorm];
        for (uint32_t i = 0; i * as.bits < 32; i++) {
            const mt_value field = AND(encode(g, as, given->values[0][i]), (1U << as.bits) - 1);
            *out = OP2(or, *out, LEFT(field, i * as.bits));
        }
    }
}
