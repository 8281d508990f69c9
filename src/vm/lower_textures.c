// Reads and filters textures, which have one level. Texels are placed in floats, which hold any
// index exactly and cannot overflow.
#include "vm/lower.h"

static mt_value measure(mt_graph *g, mt_value handle, mt_measure what) {
    return mt_graph_op(g, MT_OP_MEASURE, g->ops[handle].number, WORD(what), MT_ZERO, MT_ZERO);
}

static mt_value texel(mt_graph *g, mt_value texture, mt_value x, mt_value y, mt_value channel) {
    const mt_value row = OP2(whole_multiply, y, measure(g, texture, MT_TEXTURE_WIDTH));
    return mt_graph_op(g, MT_OP_TEXEL, g->ops[texture].number, OP2(whole_add, row, x), channel,
                       MT_ZERO);
}

static mt_value wrapped(mt_graph *g, mt_value place, mt_value size, mt_value wrap) {
    const mt_value last = OP2(subtract, size, REAL(1)), twice = OP2(add, size, size);
    const mt_value period = mt_select(g, OP2(whole_equal, wrap, WORD(MT_VM_MIRROR)), twice, size);
    const mt_value passed = OP2(multiply, OP1(floor, OP2(divide, place, period)), period);
    const mt_value within = OP2(subtract, place, passed);
    const mt_value turned = OP2(min, within, OP2(subtract, OP2(add, size, last), within));
    place = mt_select(g, OP2(whole_equal, wrap, WORD(MT_VM_CLAMP)), place, turned);
    return OP1(to_signed, OP2(min, OP2(max, place, MT_ZERO), last));
}

// The two texels on one axis that a sample lies between.
typedef struct span {
    mt_value low, high, part;
} span;

static span span_of(mt_graph *g, mt_value coordinate, mt_value offset, mt_value length,
                    mt_value wrap, mt_value nearest) {
    const mt_value size = OP1(from_signed, length);
    const mt_value shift =
        OP2(subtract, OP1(from_signed, offset), mt_select(g, nearest, MT_ZERO, REAL(0.5f)));
    const mt_value place = OP2(add, OP2(multiply, coordinate, size), shift);
    const mt_value low = OP1(floor, place);
    return (span){wrapped(g, low, size, wrap), wrapped(g, OP2(add, low, REAL(1)), size, wrap),
                  mt_select(g, nearest, MT_ZERO, OP2(subtract, place, low))};
}

static void sample(mt_graph *g, mt_function function, const mt_value *const *given, mt_value *out) {
    const bool gathers = function == MT_FN_textureGather;
    const mt_value channel = *given[0];
    given += gathers;
    const mt_value texture = *given[0], sampler = *given[1];
    const mt_value *offset = given[gathers ? 3 : function == MT_FN_textureSampleGrad ? 5 : 4];
    const mt_value wrap = function == MT_FN_textureSampleBaseClampToEdge
                              ? WORD(MT_VM_CLAMP)
                              : measure(g, sampler, MT_SAMPLER_WRAP);
    const mt_value nearest = gathers ? MT_ZERO : measure(g, sampler, MT_SAMPLER_NEAREST);
    const span x =
        span_of(g, given[2][0], offset[0], measure(g, texture, MT_TEXTURE_WIDTH), wrap, nearest);
    const span y =
        span_of(g, given[2][1], offset[1], measure(g, texture, MT_TEXTURE_HEIGHT), wrap, nearest);
    for (uint32_t i = 0; i < 4; i++) {
        if (gathers) {
            out[i] = texel(g, texture, i == 1 || i == 2 ? x.high : x.low, i < 2 ? y.high : y.low,
                           channel);
            continue;
        }
        mt_value rows[2];
        for (int k = 0; k < 2; k++) {
            const mt_value left = texel(g, texture, x.low, k ? y.high : y.low, WORD(i));
            rows[k] =
                mt_mix(g, left, texel(g, texture, x.high, k ? y.high : y.low, WORD(i)), x.part);
        }
        out[i] = mt_mix(g, rows[0], rows[1], y.part);
    }
}

void mt_lower_texture(mt_graph *g, mt_function function, const mt_arguments *given, mt_value *out) {
    const mt_value texture = *given->values[0];
    if (function == MT_FN_textureNumLevels) {
        *out = WORD(1);
    } else if (function == MT_FN_textureDimensions) {
        out[0] = measure(g, texture, MT_TEXTURE_WIDTH);
        out[1] = measure(g, texture, MT_TEXTURE_HEIGHT);
    } else if (function == MT_FN_textureLoad) {
        mt_value at[2];
        for (int i = 0; i < 2; i++) {
            const mt_value size = measure(g, texture, i ? MT_TEXTURE_HEIGHT : MT_TEXTURE_WIDTH);
            at[i] = mt_min(g, MT_U32, given->values[1][i], OP2(whole_subtract, size, WORD(1)));
        }
        for (uint32_t i = 0; i < 4; i++) {
            out[i] = texel(g, texture, at[0], at[1], WORD(i));
        }
    } else {
        sample(g, function, given->values, out);
    }
}
