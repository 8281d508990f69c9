// What mt_wgsl_check_bodies learns about each node, for src/vm to compile from.
#ifndef MT_WGSL_FACTS_H
#define MT_WGSL_FACTS_H

#include "wgsl/syntax.h"

// Kinds of type that reflection never shows. A pointer's `length` is its mt_space.
#define MT_TYPE_POINTER ((mote_type_kind)(MOTE_TYPE_STRUCT + 1))
#define MT_TYPE_HANDLE ((mote_type_kind)(MOTE_TYPE_STRUCT + 2))

typedef enum mt_space {
    MT_NO_SPACE, // it is a value
    MT_SPACE_FUNCTION,
    MT_SPACE_PRIVATE,
    MT_SPACE_UNIFORM,
    MT_SPACE_STORAGE
} mt_space;

// When an expression's value is settled.
typedef enum mt_phase {
    MT_PHASE_CONST,
    MT_PHASE_OVERRIDE,
    MT_PHASE_RUN
} mt_phase;

typedef enum mt_callee {
    MT_CALLS_CONSTRUCTOR,
    MT_CALLS_DECLARED,
    MT_CALLS_BITCAST,
    MT_CALLS_BUILT_IN // plus an mt_function
} mt_callee;

typedef struct mt_fact {
    const mote_wgsl_type *type;    // of a reference, the type that it refers to
    const mote_wgsl_type *used_as; // the same after automatic conversion
    const mt_constant *value;      // as used; NULL if it is not worked out here
    // Names, declarations and loops: a symbol, below the module's `symbol_count`. Members: their
    // index, or a swizzle's lanes in two bits each. Calls: an mt_callee.
    uint32_t number;
    uint8_t space, phase;
} mt_fact;

#define MT_NO_CONSTANT "This constant has no value: it is too large, or undefined."

// The built-in functions. A signature is a class, a result and the parameters; those after '?'
// may be left out. The class limits the type T:
//   f floats, i integers, n either, b bools, a any: as scalars or vectors
//   v vectors of floats, w of any numbers, x of three floats; m matrices; - there is no T
// The rest are types:
//   T; S its scalar; M either; B bool, or bools in its shape; E i32 in its shape; X it transposed
//   F and D the results of frexp and modf; b bool; f, i, u as in f32; 2 vec2f; 4 vec4f; d vec2u
//   I vec4i; U vec4u; l any integer; c two of them; k a channel; o an offset in texels
//   t a texture; s a sampler; p a pointer to an array of no fixed size
// clang-format off
#define MT_FUNCTIONS(X) \
    X(abs, "nTT") X(acos, "fTT") X(acosh, "fTT") X(asin, "fTT") X(asinh, "fTT") X(atan, "fTT") \
    X(atanh, "fTT") X(atan2, "fTTT") X(ceil, "fTT") X(clamp, "nTTTT") X(cos, "fTT") \
    X(cosh, "fTT") X(countLeadingZeros, "iTT") X(countOneBits, "iTT") \
    X(countTrailingZeros, "iTT") X(degrees, "fTT") X(exp, "fTT") X(exp2, "fTT") \
    X(extractBits, "iTTuu") X(firstLeadingBit, "iTT") X(firstTrailingBit, "iTT") X(floor, "fTT") \
    X(fma, "fTTTT") X(fract, "fTT") X(insertBits, "iTTTuu") X(inverseSqrt, "fTT") \
    X(ldexp, "fTTE") X(log, "fTT") X(log2, "fTT") X(max, "nTTT") X(min, "nTTT") X(mix, "fTTTM") \
    X(pow, "fTTT") X(quantizeToF16, "fTT") X(radians, "fTT") X(reverseBits, "iTT") \
    X(round, "fTT") X(saturate, "fTT") X(select, "aTTTB") X(sign, "nTT") X(sin, "fTT") \
    X(sinh, "fTT") X(smoothstep, "fTTTT") X(sqrt, "fTT") X(step, "fTTT") X(tan, "fTT") \
    X(tanh, "fTT") X(trunc, "fTT") \
    /* Those above work on each component alone. */ \
    X(all, "bST") X(any, "bST") X(cross, "xTTT") X(determinant, "mST") X(distance, "fSTT") \
    X(dot, "wSTT") X(dot4I8Packed, "-iuu") X(dot4U8Packed, "-uuu") X(faceForward, "vTTTT") \
    X(frexp, "fFT") X(length, "fST") X(modf, "fDT") X(normalize, "vTT") X(reflect, "vTTT") \
    X(refract, "vTTTS") X(transpose, "mXT") \
    X(pack4x8snorm, "-u4") X(pack4x8unorm, "-u4") X(pack4xI8, "-uI") X(pack4xU8, "-uU") \
    X(pack4xI8Clamp, "-uI") X(pack4xU8Clamp, "-uU") X(pack2x16snorm, "-u2") \
    X(pack2x16unorm, "-u2") X(pack2x16float, "-u2") \
    X(unpack4x8snorm, "-4u") X(unpack4x8unorm, "-4u") X(unpack4xI8, "-Iu") X(unpack4xU8, "-Uu") \
    X(unpack2x16snorm, "-2u") X(unpack2x16unorm, "-2u") X(unpack2x16float, "-2u") \
    /* From here on, they are never constant. */ \
    X(arrayLength, "-up") X(textureDimensions, "-dt?l") X(textureNumLevels, "-ut") \
    X(textureLoad, "-4tcl") X(textureGather, "-4kts2?o") X(textureSampleLevel, "-4ts2f?o") \
    X(textureSampleBaseClampToEdge, "-4ts2") X(textureSampleGrad, "-4ts222?o") \
    /* From here on, they need a pixel's neighbours. */ \
    X(textureSample, "-4ts2?o") X(textureSampleBias, "-4ts2f?o") X(dpdx, "fTT") X(dpdy, "fTT") \
    X(fwidth, "fTT") X(dpdxCoarse, "fTT") X(dpdyCoarse, "fTT") X(fwidthCoarse, "fTT") \
    X(dpdxFine, "fTT") X(dpdyFine, "fTT") X(fwidthFine, "fTT")
// clang-format on

typedef enum mt_function {
#define MT_FUNCTION_NAME(name, signature) MT_FN_##name,
    MT_FUNCTIONS(MT_FUNCTION_NAME) MT_FUNCTION_COUNT
} mt_function;

// The kind of number at the bottom of a type that is not a struct.
static inline mt_number_type mt_scalar_in(const mote_wgsl_type *type) {
    while (type->kind == MOTE_TYPE_ARRAY) {
        type = type->element;
    }
    return (mt_number_type)type->scalar;
}

// The members, elements, columns or components of a type that is not a scalar.
static inline uint32_t mt_part_count(const mote_wgsl_type *type) {
    return type->members                    ? type->member_count
           : type->kind == MOTE_TYPE_MATRIX ? type->columns
           : type->kind == MOTE_TYPE_VECTOR ? type->rows
                                            : type->length;
}

static inline const mote_wgsl_type *mt_part_type(const mote_wgsl_type *type, uint32_t index) {
    return type->members ? type->members[index]->type : type->element;
}

// The binary operator in a token such as `+=` or `++`.
static inline int mt_updating_operator(const mt_wgsl *module, uint32_t token) {
    const char first = module->source[module->tokens[token].offset];
    return first == '<' ? MT_SHIFT_LEFT : first == '>' ? MT_SHIFT_RIGHT : first;
}

static inline bool mt_is_comparison(int operation) {
    return operation == '<' || operation == '>' ||
           (operation >= MT_EQUAL && operation <= MT_GREATER_EQUAL);
}

#endif
