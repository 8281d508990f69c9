// The GPU's vocabulary: pixel formats, drawing state, and what a device can do.
#ifndef MOTE_GPU_H
#define MOTE_GPU_H

#include <mote/error.h>

// Plain names hold 0 to 1 ("unorm"). Only the SRGB ones convert to and from linear light.
typedef enum mote_format {
    MOTE_FORMAT_NONE, // in a descriptor: the default
    MOTE_FORMAT_R8,
    MOTE_FORMAT_R8_SNORM,
    MOTE_FORMAT_R8_UINT,
    MOTE_FORMAT_R8_SINT,
    MOTE_FORMAT_RG8,
    MOTE_FORMAT_RG8_SNORM,
    MOTE_FORMAT_RG8_UINT,
    MOTE_FORMAT_RG8_SINT,
    MOTE_FORMAT_RGBA8,
    MOTE_FORMAT_RGBA8_SRGB,
    MOTE_FORMAT_RGBA8_SNORM,
    MOTE_FORMAT_RGBA8_UINT,
    MOTE_FORMAT_RGBA8_SINT,
    MOTE_FORMAT_BGRA8,
    MOTE_FORMAT_BGRA8_SRGB,
    MOTE_FORMAT_RGB10A2,
    MOTE_FORMAT_R16_FLOAT,
    MOTE_FORMAT_R16_UINT,
    MOTE_FORMAT_R16_SINT,
    MOTE_FORMAT_RG16_FLOAT,
    MOTE_FORMAT_RG16_UINT,
    MOTE_FORMAT_RG16_SINT,
    MOTE_FORMAT_RGBA16_FLOAT,
    MOTE_FORMAT_RGBA16_UINT,
    MOTE_FORMAT_RGBA16_SINT,
    MOTE_FORMAT_R32_FLOAT,
    MOTE_FORMAT_R32_UINT,
    MOTE_FORMAT_R32_SINT,
    MOTE_FORMAT_RG32_FLOAT,
    MOTE_FORMAT_RG32_UINT,
    MOTE_FORMAT_RG32_SINT,
    MOTE_FORMAT_RGBA32_FLOAT,
    MOTE_FORMAT_RGBA32_UINT,
    MOTE_FORMAT_RGBA32_SINT,
    MOTE_FORMAT_DEPTH16,
    MOTE_FORMAT_DEPTH24, // cannot be read back
    MOTE_FORMAT_DEPTH32_FLOAT,
    // Mote tests, writes, samples and reads back only the depth of these two, and keeps the
    // stencil.
    MOTE_FORMAT_DEPTH24_STENCIL8,       // cannot be read back
    MOTE_FORMAT_DEPTH32_FLOAT_STENCIL8, // needs the device's has_depth32_stencil8
    MOTE_FORMAT_RG11B10_FLOAT           // drawing into it needs the device's has_rg11b10_targets
} mote_format;

typedef struct mote_format_info {
    const char *name; // as in WebGPU: "rgba8unorm"
    uint8_t bytes, channels;
    bool uint, sint, depth, srgb;
    bool renderable, blendable, filterable, multisample, storage;
    bool stencil; // which `bytes` does not count, unless it shares the depth's four
} mote_format_info;

// What every device can do with a format, but for the notes above; NULL if it is not one.
MOTE_API const mote_format_info *mote_format_describe(mote_format format);

// The format with that WebGPU name, or MOTE_FORMAT_NONE.
MOTE_API mote_format mote_format_named(const char *name);

// The type of an attribute in a buffer of your own (see mote_mesh_set_buffer).
typedef enum mote_vertex_type {
    MOTE_VERTEX_FLOAT32, // 1 to 4 components
    MOTE_VERTEX_UINT32,
    MOTE_VERTEX_SINT32,
    MOTE_VERTEX_FLOAT16, // from here on, 2 or 4 components
    MOTE_VERTEX_UNORM16,
    MOTE_VERTEX_SNORM16,
    MOTE_VERTEX_UINT16,
    MOTE_VERTEX_SINT16,
    MOTE_VERTEX_UNORM8,
    MOTE_VERTEX_SNORM8,
    MOTE_VERTEX_UINT8,
    MOTE_VERTEX_SINT8
} mote_vertex_type;

typedef enum mote_topology {
    MOTE_TOPOLOGY_TRIANGLES,
    MOTE_TOPOLOGY_TRIANGLE_STRIP,
    MOTE_TOPOLOGY_LINES,
    MOTE_TOPOLOGY_LINE_STRIP,
    MOTE_TOPOLOGY_POINTS
} mote_topology;

// Front faces wind counter-clockwise.
typedef enum mote_cull {
    MOTE_CULL_NONE,
    MOTE_CULL_FRONT,
    MOTE_CULL_BACK
} mote_cull;

typedef enum mote_compare {
    MOTE_COMPARE_DEFAULT, // less or equal
    MOTE_COMPARE_NEVER,
    MOTE_COMPARE_LESS,
    MOTE_COMPARE_EQUAL,
    MOTE_COMPARE_LESS_EQUAL,
    MOTE_COMPARE_GREATER,
    MOTE_COMPARE_NOT_EQUAL,
    MOTE_COMPARE_GREATER_EQUAL,
    MOTE_COMPARE_ALWAYS
} mote_compare;

typedef enum mote_filter {
    MOTE_FILTER_LINEAR, // nearest for formats that cannot be filtered
    MOTE_FILTER_NEAREST
} mote_filter;

typedef enum mote_wrap {
    MOTE_WRAP_CLAMP,
    MOTE_WRAP_REPEAT,
    MOTE_WRAP_MIRROR
} mote_wrap;

// All but STRAIGHT expect the shader to return premultiplied alpha.
typedef enum mote_blend {
    MOTE_BLEND_REPLACE,
    MOTE_BLEND_ALPHA,
    MOTE_BLEND_STRAIGHT,
    MOTE_BLEND_ADD,
    MOTE_BLEND_MULTIPLY,
    MOTE_BLEND_SCREEN, // adds, rolling off softly toward 1
    MOTE_BLEND_CUSTOM
} mote_blend;

typedef enum mote_blend_factor {
    MOTE_FACTOR_ZERO,
    MOTE_FACTOR_ONE,
    MOTE_FACTOR_SOURCE,
    MOTE_FACTOR_ONE_MINUS_SOURCE,
    MOTE_FACTOR_SOURCE_ALPHA,
    MOTE_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    MOTE_FACTOR_TARGET,
    MOTE_FACTOR_ONE_MINUS_TARGET,
    MOTE_FACTOR_TARGET_ALPHA,
    MOTE_FACTOR_ONE_MINUS_TARGET_ALPHA,
    MOTE_FACTOR_SOURCE_ALPHA_SATURATED
} mote_blend_factor;

typedef enum mote_blend_operation {
    MOTE_OPERATION_ADD,
    MOTE_OPERATION_SUBTRACT,         // source - target
    MOTE_OPERATION_REVERSE_SUBTRACT, // target - source
    MOTE_OPERATION_MIN,              // these two ignore the factors
    MOTE_OPERATION_MAX
} mote_blend_operation;

typedef struct mote_blend_rule {
    mote_blend_factor source, target;
    mote_blend_operation operation;
} mote_blend_rule;

typedef struct mote_device_info {
    char name[128];
    char driver[128];
    char api[16]; // "Vulkan", "Metal", "D3D12", "OpenGL", "WebGPU" or "recording"
    uint64_t max_buffer_size;
    uint64_t max_storage_binding_size;
    uint64_t max_uniform_binding_size;
    uint32_t max_texture_size;
    uint32_t max_texture_size_3d;
    uint32_t max_texture_layers;
    uint32_t max_storage_buffers; // in one shader stage
    uint32_t max_workgroup_invocations;
    uint32_t max_workgroup_memory;
    // 0, but for WebGL 2, which runs only some of Mote's own shaders: there, worlds keep their
    // particles on the CPU, and thin their births to about this many quads.
    uint32_t max_quads;
    bool software;
    bool has_f16;
    bool has_timestamps;
    bool has_depth32_stencil8;
    bool has_rg11b10_targets;
} mote_device_info;

// The window system behind a surface (see mote_target_create_surface).
typedef enum mote_platform {
    MOTE_PLATFORM_X11 = 1, // display: Display *; number: the Window
    MOTE_PLATFORM_WAYLAND, // display: wl_display *; window: wl_surface *
    MOTE_PLATFORM_WINDOWS, // display: HINSTANCE; window: HWND
    MOTE_PLATFORM_METAL,   // window: CAMetalLayer *
    MOTE_PLATFORM_CANVAS   // the one that the scene is mounted on
} mote_platform;

#endif
