// What the WebGPU specification promises of each texture format. The renderer checks the two
// that need a feature.
#include <mote/gpu.h>

#include <string.h>

#define COLOR .renderable = true, .blendable = true, .filterable = true, .multisample = true
#define SMALL_INTEGER .renderable = true, .multisample = true
#define WIDE .renderable = true, .storage = true
#define DEPTH .depth = true, .renderable = true, .multisample = true

static const mote_format_info formats[] = {
    [MOTE_FORMAT_R8] = {"r8unorm", 1, 1, COLOR},
    [MOTE_FORMAT_R8_SNORM] = {"r8snorm", 1, 1, .filterable = true},
    [MOTE_FORMAT_R8_UINT] = {"r8uint", 1, 1, SMALL_INTEGER, .uint = true},
    [MOTE_FORMAT_R8_SINT] = {"r8sint", 1, 1, SMALL_INTEGER, .sint = true},
    [MOTE_FORMAT_RG8] = {"rg8unorm", 2, 2, COLOR},
    [MOTE_FORMAT_RG8_SNORM] = {"rg8snorm", 2, 2, .filterable = true},
    [MOTE_FORMAT_RG8_UINT] = {"rg8uint", 2, 2, SMALL_INTEGER, .uint = true},
    [MOTE_FORMAT_RG8_SINT] = {"rg8sint", 2, 2, SMALL_INTEGER, .sint = true},
    [MOTE_FORMAT_RGBA8] = {"rgba8unorm", 4, 4, COLOR, .storage = true},
    [MOTE_FORMAT_RGBA8_SRGB] = {"rgba8unorm-srgb", 4, 4, COLOR, .srgb = true},
    [MOTE_FORMAT_RGBA8_SNORM] = {"rgba8snorm", 4, 4, .filterable = true, .storage = true},
    [MOTE_FORMAT_RGBA8_UINT] = {"rgba8uint", 4, 4, SMALL_INTEGER, .uint = true, .storage = true},
    [MOTE_FORMAT_RGBA8_SINT] = {"rgba8sint", 4, 4, SMALL_INTEGER, .sint = true, .storage = true},
    [MOTE_FORMAT_BGRA8] = {"bgra8unorm", 4, 4, COLOR},
    [MOTE_FORMAT_BGRA8_SRGB] = {"bgra8unorm-srgb", 4, 4, COLOR, .srgb = true},
    [MOTE_FORMAT_RGB10A2] = {"rgb10a2unorm", 4, 4, COLOR},
    [MOTE_FORMAT_R16_FLOAT] = {"r16float", 2, 1, COLOR},
    [MOTE_FORMAT_R16_UINT] = {"r16uint", 2, 1, SMALL_INTEGER, .uint = true},
    [MOTE_FORMAT_R16_SINT] = {"r16sint", 2, 1, SMALL_INTEGER, .sint = true},
    [MOTE_FORMAT_RG16_FLOAT] = {"rg16float", 4, 2, COLOR},
    [MOTE_FORMAT_RG16_UINT] = {"rg16uint", 4, 2, SMALL_INTEGER, .uint = true},
    [MOTE_FORMAT_RG16_SINT] = {"rg16sint", 4, 2, SMALL_INTEGER, .sint = true},
    [MOTE_FORMAT_RGBA16_FLOAT] = {"rgba16float", 8, 4, COLOR, .storage = true},
    [MOTE_FORMAT_RGBA16_UINT] = {"rgba16uint", 8, 4, SMALL_INTEGER, .uint = true, .storage = true},
    [MOTE_FORMAT_RGBA16_SINT] = {"rgba16sint", 8, 4, SMALL_INTEGER, .sint = true, .storage = true},
    [MOTE_FORMAT_R32_FLOAT] = {"r32float", 4, 1, WIDE, .multisample = true},
    [MOTE_FORMAT_R32_UINT] = {"r32uint", 4, 1, WIDE, .uint = true},
    [MOTE_FORMAT_R32_SINT] = {"r32sint", 4, 1, WIDE, .sint = true},
    [MOTE_FORMAT_RG32_FLOAT] = {"rg32float", 8, 2, WIDE},
    [MOTE_FORMAT_RG32_UINT] = {"rg32uint", 8, 2, WIDE, .uint = true},
    [MOTE_FORMAT_RG32_SINT] = {"rg32sint", 8, 2, WIDE, .sint = true},
    [MOTE_FORMAT_RGBA32_FLOAT] = {"rgba32float", 16, 4, WIDE},
    [MOTE_FORMAT_RGBA32_UINT] = {"rgba32uint", 16, 4, WIDE, .uint = true},
    [MOTE_FORMAT_RGBA32_SINT] = {"rgba32sint", 16, 4, WIDE, .sint = true},
    [MOTE_FORMAT_DEPTH16] = {"depth16unorm", 2, 1, DEPTH},
    [MOTE_FORMAT_DEPTH24] = {"depth24plus", 4, 1, DEPTH},
    [MOTE_FORMAT_DEPTH32_FLOAT] = {"depth32float", 4, 1, DEPTH},
    [MOTE_FORMAT_DEPTH24_STENCIL8] = {"depth24plus-stencil8", 4, 1, DEPTH, .stencil = true},
    [MOTE_FORMAT_DEPTH32_FLOAT_STENCIL8] = {"depth32float-stencil8", 4, 1, DEPTH, .stencil = true},
    [MOTE_FORMAT_RG11B10_FLOAT] = {"rg11b10ufloat", 4, 3, COLOR},
};

const mote_format_info *mote_format_describe(mote_format format) {
    return format != MOTE_FORMAT_NONE && (size_t)format < MOTE_COUNT_OF(formats) ? &formats[format]
                                                                                 : NULL;
}

mote_format mote_format_named(const char *name) {
    for (size_t format = 1; name && format < MOTE_COUNT_OF(formats); format++) {
        if (strcmp(formats[format].name, name) == 0) {
            return format;
        }
    }
    return MOTE_FORMAT_NONE;
}
