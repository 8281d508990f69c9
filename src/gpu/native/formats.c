#include "gpu/native/native.h"

static const WGPUTextureFormat formats[] = {
    [MOTE_FORMAT_R8] = WGPUTextureFormat_R8Unorm,
    [MOTE_FORMAT_R8_SNORM] = WGPUTextureFormat_R8Snorm,
    [MOTE_FORMAT_R8_UINT] = WGPUTextureFormat_R8Uint,
    [MOTE_FORMAT_R8_SINT] = WGPUTextureFormat_R8Sint,
    [MOTE_FORMAT_RG8] = WGPUTextureFormat_RG8Unorm,
    [MOTE_FORMAT_RG8_SNORM] = WGPUTextureFormat_RG8Snorm,
    [MOTE_FORMAT_RG8_UINT] = WGPUTextureFormat_RG8Uint,
    [MOTE_FORMAT_RG8_SINT] = WGPUTextureFormat_RG8Sint,
    [MOTE_FORMAT_RGBA8] = WGPUTextureFormat_RGBA8Unorm,
    [MOTE_FORMAT_RGBA8_SRGB] = WGPUTextureFormat_RGBA8UnormSrgb,
    [MOTE_FORMAT_RGBA8_SNORM] = WGPUTextureFormat_RGBA8Snorm,
    [MOTE_FORMAT_RGBA8_UINT] = WGPUTextureFormat_RGBA8Uint,
    [MOTE_FORMAT_RGBA8_SINT] = WGPUTextureFormat_RGBA8Sint,
    [MOTE_FORMAT_BGRA8] = WGPUTextureFormat_BGRA8Unorm,
    [MOTE_FORMAT_BGRA8_SRGB] = WGPUTextureFormat_BGRA8UnormSrgb,
    [MOTE_FORMAT_RGB10A2] = WGPUTextureFormat_RGB10A2Unorm,
    [MOTE_FORMAT_R16_FLOAT] = WGPUTextureFormat_R16Float,
    [MOTE_FORMAT_R16_UINT] = WGPUTextureFormat_R16Uint,
    [MOTE_FORMAT_R16_SINT] = WGPUTextureFormat_R16Sint,
    [MOTE_FORMAT_RG16_FLOAT] = WGPUTextureFormat_RG16Float,
    [MOTE_FORMAT_RG16_UINT] = WGPUTextureFormat_RG16Uint,
    [MOTE_FORMAT_RG16_SINT] = WGPUTextureFormat_RG16Sint,
    [MOTE_FORMAT_RGBA16_FLOAT] = WGPUTextureFormat_RGBA16Float,
    [MOTE_FORMAT_RGBA16_UINT] = WGPUTextureFormat_RGBA16Uint,
    [MOTE_FORMAT_RGBA16_SINT] = WGPUTextureFormat_RGBA16Sint,
    [MOTE_FORMAT_R32_FLOAT] = WGPUTextureFormat_R32Float,
    [MOTE_FORMAT_R32_UINT] = WGPUTextureFormat_R32Uint,
    [MOTE_FORMAT_R32_SINT] = WGPUTextureFormat_R32Sint,
    [MOTE_FORMAT_RG32_FLOAT] = WGPUTextureFormat_RG32Float,
    [MOTE_FORMAT_RG32_UINT] = WGPUTextureFormat_RG32Uint,
    [MOTE_FORMAT_RG32_SINT] = WGPUTextureFormat_RG32Sint,
    [MOTE_FORMAT_RGBA32_FLOAT] = WGPUTextureFormat_RGBA32Float,
    [MOTE_FORMAT_RGBA32_UINT] = WGPUTextureFormat_RGBA32Uint,
    [MOTE_FORMAT_RGBA32_SINT] = WGPUTextureFormat_RGBA32Sint,
    [MOTE_FORMAT_DEPTH16] = WGPUTextureFormat_Depth16Unorm,
    [MOTE_FORMAT_DEPTH24] = WGPUTextureFormat_Depth24Plus,
    [MOTE_FORMAT_DEPTH32_FLOAT] = WGPUTextureFormat_Depth32Float,
    [MOTE_FORMAT_DEPTH24_STENCIL8] = WGPUTextureFormat_Depth24PlusStencil8,
    [MOTE_FORMAT_DEPTH32_FLOAT_STENCIL8] = WGPUTextureFormat_Depth32FloatStencil8,
    [MOTE_FORMAT_RG11B10_FLOAT] = WGPUTextureFormat_RG11B10Ufloat,
};

WGPUTextureFormat mt_native_format(mote_format format) {
    return formats[format];
}

mote_format mt_format_of_native(WGPUTextureFormat native) {
    for (size_t format = 1; format < MOTE_COUNT_OF(formats); format++) {
        if (formats[format] == native) {
            return format;
        }
    }
    return MOTE_FORMAT_NONE;
}

const char *mt_foreign_format_name(WGPUTextureFormat native) {
    static const struct {
        uint32_t first, last;
        const char *name;
    } names[] = {
        {WGPUTextureFormat_RGB10A2Uint, WGPUTextureFormat_RGB10A2Uint, "rgb10a2uint"},
        {WGPUTextureFormat_RGB9E5Ufloat, WGPUTextureFormat_RGB9E5Ufloat, "rgb9e5ufloat"},
        {WGPUTextureFormat_Stencil8, WGPUTextureFormat_Stencil8, "stencil8"},
        {WGPUTextureFormat_BC1RGBAUnorm, WGPUTextureFormat_BC7RGBAUnormSrgb, "compressed with BC"},
        {WGPUTextureFormat_ETC2RGB8Unorm, WGPUTextureFormat_EACRG11Snorm,
         "compressed with ETC2 or EAC"},
        {WGPUTextureFormat_ASTC4x4Unorm, WGPUTextureFormat_ASTC12x12UnormSrgb,
         "compressed with ASTC"},
        {WGPUNativeTextureFormat_R16Unorm, WGPUNativeTextureFormat_Rgba16Snorm,
         "of 16-bit normalised numbers"},
        {WGPUNativeTextureFormat_NV12, WGPUNativeTextureFormat_P010, "in a video format"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
        if (native >= names[i].first && native <= names[i].last) {
            return names[i].name;
        }
    }
    return "in a format from outside WebGPU";
}

WGPUTextureViewDimension mt_native_shape(mt_shape shape) {
    static const WGPUTextureViewDimension shapes[] = {
        WGPUTextureViewDimension_2D,   WGPUTextureViewDimension_2DArray,
        WGPUTextureViewDimension_Cube, WGPUTextureViewDimension_CubeArray,
        WGPUTextureViewDimension_3D,   WGPUTextureViewDimension_1D};
    return shapes[shape];
}
