// WGSL's numeric functions, from the few operations that the machine has.
#include "vm/lower.h"

#define ADD(a, b) OP2(add, a, b)
#define SUB(a, b) OP2(subtract, a, b)
#define MUL(a, b) OP2(multiply, a, b)
#define DIV(a, b) OP2(divide, a, b)
#define ABS(a) OP2(and, a, WORD(~SIGN_BIT))
#define NEGATED(a) OP2(xor, a, WORD(SIGN_BIT))

#define LN_2 0.69314718f

// Of a NaN and a number, the machine's min and max give the second. So a limit goes there.
static mt_value extreme(mt_graph *g, mt_opcode code, mt_number_type scalar, mt_value a,
                        mt_value b) {
    if (mt_is_real(scalar)) {
        return mt_is_constant(g, a) ? mt_op2(g, code, b, a) : mt_op2(g, code, a, b);
    }
    const mt_value is_less = mt_scalar_operator(g, '<', scalar, a, b);
    return code == MT_OP_min ? mt_select(g, is_less, a, b) : mt_select(g, is_less, b, a);
}

mt_value mt_min(mt_graph *g, mt_number_type scalar, mt_value a, mt_value b) {
    return extreme(g, MT_OP_min, scalar, a, b);
}

mt_value mt_max(mt_graph *g, mt_number_type scalar, mt_value a, mt_value b) {
    return extreme(g, MT_OP_max, scalar, a, b);
}

mt_value mt_clamp_real(mt_graph *g, mt_value x, float low, float high) {
    return OP2(min, OP2(max, x, REAL(low)), REAL(high));
}

mt_value mt_mix(mt_graph *g, mt_value a, mt_value b, mt_value part) {
    return ADD(MUL(a, SUB(REAL(1), part)), MUL(b, part));
}

static mt_value with_sign_of(mt_graph *g, mt_value magnitude, mt_value x) {
    return OP2(or, magnitude, OP2(and, x, WORD(SIGN_BIT)));
}

mt_value mt_truncate(mt_graph *g, mt_value x) {
    return with_sign_of(g, OP1(floor, ABS(x)), x);
}

// log(1 + x), which keeps its digits near 0 (Goldberg, 1991).
static mt_value log_above_one(mt_graph *g, mt_value x) {
    const mt_value sum = ADD(x, REAL(1)), added = SUB(sum, REAL(1));
    const mt_value scale = mt_select(g, OP2(equal, added, x), REAL(1), DIV(x, added));
    return mt_select(g, OP2(equal, added, MT_ZERO), x, MUL(MUL(OP1(log2, sum), REAL(LN_2)), scale));
}

// e^x / 2, which overflows no sooner than it must.
static mt_value half_exp(mt_graph *g, mt_value x) {
    const mt_value root = OP1(exp, MUL(x, REAL(0.5f)));
    return MUL(MUL(root, REAL(0.5f)), root);
}

static mt_value cosh_of(mt_graph *g, mt_value x) {
    const mt_value half = half_exp(g, ABS(x));
    return ADD(half, DIV(REAL(0.25f), half));
}

static mt_value sinh_of(mt_graph *g, mt_value x) {
    const mt_value half = half_exp(g, ABS(x)), square = MUL(x, x);
    mt_value series = REAL(1);
    for (int k = 10; k >= 2; k -= 2) {
        series = ADD(MUL(series, MUL(square, REAL(1.0f / (float)(k * (k + 1))))), REAL(1));
    }
    return mt_select(g, OP2(less, square, REAL(1)), MUL(series, x),
                     with_sign_of(g, SUB(half, DIV(REAL(0.25f), half)), x));
}

// asinh or acosh, of a number that is not negative.
static mt_value area(mt_graph *g, bool is_sine, mt_value x) {
    const mt_value one = REAL(1), square = MUL(x, x), above = SUB(x, one);
    const mt_value near = is_sine ? ADD(x, DIV(square, ADD(OP1(sqrt, ADD(square, one)), one)))
                                  : ADD(above, MUL(OP1(sqrt, above), OP1(sqrt, ADD(x, one))));
    return mt_select(g, OP2(less, x, REAL(1e9f)), log_above_one(g, near),
                     MUL(ADD(OP1(log2, x), one), REAL(LN_2)));
}

static mt_value other_side(mt_graph *g, mt_value x) {
    return OP1(sqrt, MUL(SUB(REAL(1), x), ADD(x, REAL(1))));
}

static mt_value power_of_two(mt_graph *g, mt_value exponent) {
    return OP2(shift_left, OP2(whole_add, exponent, WORD(127)), WORD(23));
}

static mt_value ldexp_of(mt_graph *g, mt_value x, mt_value given) {
    const mt_value exponent =
        mt_min(g, MT_I32, mt_max(g, MT_I32, given, WORD((uint32_t)-252)), WORD(254));
    const mt_value half = OP2(signed_shift_right, exponent, WORD(1));
    return MUL(MUL(x, power_of_two(g, half)), power_of_two(g, OP2(whole_subtract, exponent, half)));
}

static mt_value power(mt_graph *g, mt_value x, mt_value y) {
    return y == REAL(2) ? MUL(x, x) : OP2(pow, x, y);
}

static mt_value sign_of(mt_graph *g, mt_number_type scalar, mt_value x) {
    const mt_value above = mt_scalar_operator(g, '>', scalar, x, MT_ZERO);
    const mt_value below = mt_scalar_operator(g, '<', scalar, x, MT_ZERO);
    return scalar == MT_F32 ? OP2(or, OP2(and, above, REAL(1)), OP2(and, below, REAL(-1)))
                            : OP2(whole_subtract, below, above);
}

static mt_value component(mt_graph *g, mt_function function, mt_number_type scalar,
                          const mt_value given[4]) {
    static const uint8_t direct[][2] = {
        {MT_FN_sin, MT_OP_sin},     {MT_FN_cos, MT_OP_cos},     {MT_FN_exp, MT_OP_exp},
        {MT_FN_exp2, MT_OP_exp2},   {MT_FN_log2, MT_OP_log2},   {MT_FN_sqrt, MT_OP_sqrt},
        {MT_FN_floor, MT_OP_floor}, {MT_FN_round, MT_OP_round}, {MT_FN_atan2, MT_OP_atan2}};
    const mt_value x = given[0], y = given[1], z = given[2];
    for (size_t i = 0; i < MOTE_COUNT_OF(direct); i++) {
        if (direct[i][0] == function) {
            return mt_op2(g, direct[i][1], x, y);
        }
    }
    switch (function) {
    case MT_FN_abs:
        return scalar == MT_F32   ? ABS(x)
               : scalar == MT_I32 ? mt_max(g, scalar, x, OP2(whole_subtract, MT_ZERO, x))
                                  : x;
    case MT_FN_acos:
        return OP2(atan2, other_side(g, x), x);
    case MT_FN_acosh:
        return area(g, false, x);
    case MT_FN_asin:
        return OP2(atan2, x, other_side(g, x));
    case MT_FN_asinh:
        return with_sign_of(g, area(g, true, ABS(x)), x);
    case MT_FN_atan:
        return OP2(atan2, x, REAL(1));
    case MT_FN_atanh: {
        const mt_value size = ABS(x), ratio = DIV(ADD(size, size), SUB(REAL(1), size));
        return with_sign_of(g, MUL(log_above_one(g, ratio), REAL(0.5f)), x);
    }
    case MT_FN_ceil:
        return NEGATED(OP1(floor, NEGATED(x)));
    case MT_FN_clamp:
        return mt_min(g, scalar, mt_max(g, scalar, x, y), z);
    case MT_FN_cosh:
        return cosh_of(g, x);
    case MT_FN_degrees:
        return MUL(x, REAL(57.2957795f));
    case MT_FN_fma:
        return ADD(MUL(x, y), z);
    case MT_FN_fract:
        return SUB(x, OP1(floor, x));
    case MT_FN_inverseSqrt:
        return DIV(REAL(1), OP1(sqrt, x));
    case MT_FN_ldexp:
        return ldexp_of(g, x, y);
    case MT_FN_log:
        return MUL(OP1(log2, x), REAL(LN_2));
    case MT_FN_max:
        return mt_max(g, scalar, x, y);
    case MT_FN_min:
        return mt_min(g, scalar, x, y);
    case MT_FN_mix:
        return mt_mix(g, x, y, z);
    case MT_FN_pow:
        return power(g, x, y);
    case MT_FN_radians:
        return MUL(x, REAL(0.0174532925f));
    case MT_FN_saturate:
        return mt_clamp_real(g, x, 0, 1);
    case MT_FN_select:
        return mt_select(g, z, y, x);
    case MT_FN_sign:
        return sign_of(g, scalar, x);
    case MT_FN_sinh:
        return sinh_of(g, x);
    case MT_FN_smoothstep: {
        const mt_value t = mt_clamp_real(g, DIV(SUB(z, x), SUB(y, x)), 0, 1);
        return MUL(MUL(t, t), SUB(REAL(3), MUL(t, REAL(2))));
    }
    case MT_FN_step:
        return OP2(and, OP2(less_equal, x, y), REAL(1));
    case MT_FN_tan:
        return DIV(OP1(sin, x), OP1(cos, x));
    case MT_FN_tanh: {
        const mt_value bounded = OP2(min, REAL(10), OP2(max, REAL(-10), x));
        return mt_select(g, OP2(less, REAL(8.5f), ABS(x)), with_sign_of(g, REAL(1), x),
                         DIV(sinh_of(g, bounded), cosh_of(g, bounded)));
    }
    case MT_FN_trunc:
        return mt_truncate(g, x);
    default:
        return mt_lower_bits(g, function, scalar == MT_I32, given);
    }
}

// Of the columns from `column` on, and the rows whose bits are set.
static mt_value determinant(mt_graph *g, const mt_value *column, uint32_t size, uint32_t rows) {
    mt_value sum = REAL(1);
    for (uint32_t row = 0, terms = 0; row < size; row++) {
        if (rows >> row & 1) {
            const mt_value term =
                MUL(column[row], determinant(g, column + size, size, rows ^ 1U << row));
            sum = terms == 0 ? term : terms % 2 ? SUB(sum, term) : ADD(sum, term);
            terms++;
        }
    }
    return sum;
}

static mt_value length_of(mt_graph *g, const mt_value *v, uint32_t rows) {
    return rows == 1 ? ABS(*v) : OP1(sqrt, mt_dot(g, MT_F32, v, 1, v, rows));
}

static void split_exponent(mt_graph *g, mt_value given, mt_value *fraction, mt_value *exponent) {
    const mt_value is_tiny = OP2(less, ABS(given), REAL(0x1p-126f));
    const mt_value x = OP1(settle_nan, mt_select(g, is_tiny, MUL(given, REAL(0x1p24f)), given));
    const mt_value is_zero = OP2(equal, x, MT_ZERO);
    const mt_value bias = mt_select(g, is_tiny, WORD(150), WORD(126));
    *fraction = mt_select(g, is_zero, x, OP2(or, OP2(and, x, WORD(0x807fffff)), REAL(0.5f)));
    *exponent = mt_select(g, is_zero, MT_ZERO,
                          OP2(whole_subtract, OP2(shift_right, ABS(x), WORD(23)), bias));
}

static mt_value refracted(mt_graph *g, const mt_arguments *given, uint32_t rows, uint32_t i) {
    const mt_value *ray = given->values[0], *normal = given->values[1], ratio = *given->values[2];
    const mt_value along = mt_dot(g, MT_F32, normal, 1, ray, rows);
    const mt_value k = SUB(REAL(1), MUL(MUL(ratio, ratio), SUB(REAL(1), MUL(along, along))));
    const mt_value back = ADD(MUL(ratio, along), OP1(sqrt, k));
    return mt_select(g, OP2(less, k, MT_ZERO), MT_ZERO,
                     SUB(MUL(ratio, ray[i]), MUL(back, normal[i])));
}

// Those whose results are as long as their first argument. What components share is found again
// for each, at no cost to the graph.
static void lower_component(mt_graph *g, mt_function function, const mt_arguments *given,
                            uint32_t i, mt_value *out) {
    const mote_wgsl_type *type = given->types[0];
    const mt_value *a = given->values[0], *b = given->values[1];
    const uint32_t rows = type->rows, next = (i + 1) % 3, last = (i + 2) % 3;
    mt_value own[4] = {0};
    switch (function) {
    case MT_FN_cross:
        out[i] = SUB(MUL(a[next], b[last]), MUL(a[last], b[next]));
        break;
    case MT_FN_faceForward:
        out[i] = mt_select(g, OP2(less, mt_dot(g, MT_F32, b, 1, given->values[2], rows), MT_ZERO),
                           a[i], NEGATED(a[i]));
        break;
    case MT_FN_frexp:
        split_exponent(g, a[i], &out[i], &out[rows + i]);
        break;
    case MT_FN_modf:
        out[rows + i] = mt_truncate(g, a[i]);
        out[i] = SUB(a[i], out[rows + i]);
        break;
    case MT_FN_normalize:
        out[i] = MUL(a[i], DIV(REAL(1), length_of(g, a, rows)));
        break;
    case MT_FN_reflect:
        out[i] = SUB(a[i], MUL(MUL(mt_dot(g, MT_F32, a, 1, b, rows), REAL(2)), b[i]));
        break;
    case MT_FN_refract:
        out[i] = refracted(g, given, rows, i);
        break;
    case MT_FN_transpose:
        out[i % rows * type->columns + i / rows] = a[i];
        break;
    default:
        for (size_t k = 0; k < MOTE_COUNT_OF(own) && given->types[k]; k++) {
            own[k] = given->values[k][given->types[k]->rows > 1 ? i : 0];
        }
        out[i] = component(g, function, mt_concrete(mt_scalar_in(type)), own);
    }
}

void mt_lower_maths(mt_graph *g, mt_function function, const mt_arguments *given, mt_value *out) {
    const mote_wgsl_type *type = given->types[0];
    const mt_value *a = given->values[0], *b = given->values[1];
    const uint32_t rows = type->rows;
    mt_value apart[4] = {0};
    switch (function) {
    case MT_FN_all:
    case MT_FN_any:
        *out = a[0];
        for (uint32_t i = 1; i < rows; i++) {
            *out = mt_op2(g, function == MT_FN_all ? MT_OP_and : MT_OP_or, *out, a[i]);
        }
        break;
    case MT_FN_determinant:
        *out = determinant(g, a, rows, (1U << rows) - 1);
        break;
    case MT_FN_distance:
        for (uint32_t i = 0; i < rows; i++) {
            apart[i] = SUB(a[i], b[i]);
        }
        *out = length_of(g, apart, rows);
        break;
    case MT_FN_dot:
        *out = mt_dot(g, mt_scalar_in(type), a, 1, b, rows);
        break;
    case MT_FN_length:
        *out = length_of(g, a, rows);
        break;
    default:
        for (uint32_t i = 0; i < rows * type->columns; i++) {
            lower_component(g, function, given, i, out);
        }
    }
}
