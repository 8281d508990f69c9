// The objects that a back end makes. Descriptors are flat, so that the web back end can read them
// from wasm memory, and so that the renderer can use their bytes as the keys of its cache.
#ifndef MT_GPU_OBJECTS_H
#define MT_GPU_OBJECTS_H

#include <mote/gpu.h>

// A number for an object of one device; 0 is none. Numbers are used again after a release.
typedef uint32_t mt_object;

typedef enum mt_object_kind {
    MT_BUFFER = 1,
    MT_TEXTURE,
    MT_VIEW,
    MT_SAMPLER,
    MT_MODULE,
    MT_LAYOUT,
    MT_GROUP,
    MT_PIPELINE,
    MT_QUERIES,
    MT_SURFACE
} mt_object_kind;

// WebGPU's default limits, which the renderer keeps to on every device.
enum {
    MT_MAX_GROUPS = 4,
    MT_MAX_BINDINGS = 64, // in one pipeline: more than its stages can use
    MT_MAX_DYNAMIC_OFFSETS = 8,
    MT_MAX_VERTEX_BUFFERS = 8,
    MT_MAX_ATTRIBUTES = 16,
    MT_MAX_COLORS = 8,
    MT_MAX_WORKGROUPS = 65535,
    MT_ALIGNMENT = 256 // of bound ranges, and of the rows in a copy
};

// The two sets of flags have WebGPU's values.
enum {
    MT_BUFFER_MAP = 0x001,
    MT_BUFFER_MAP_TO_WRITE = 0x002,
    MT_BUFFER_SOURCE = 0x004,
    MT_BUFFER_DESTINATION = 0x008,
    MT_BUFFER_INDEX = 0x010,
    MT_BUFFER_VERTEX = 0x020,
    MT_BUFFER_UNIFORM = 0x040,
    MT_BUFFER_STORAGE = 0x080,
    MT_BUFFER_INDIRECT = 0x100,
    MT_BUFFER_QUERIES = 0x200
};

enum {
    MT_TEXTURE_SOURCE = 0x01,
    MT_TEXTURE_DESTINATION = 0x02,
    MT_TEXTURE_SAMPLED = 0x04,
    MT_TEXTURE_STORAGE = 0x08,
    MT_TEXTURE_ATTACHMENT = 0x10
};

// In the order of mote_dimension.
typedef enum mt_shape {
    MT_SHAPE_2D,
    MT_SHAPE_2D_ARRAY,
    MT_SHAPE_CUBE,
    MT_SHAPE_CUBE_ARRAY,
    MT_SHAPE_3D,
    MT_SHAPE_1D
} mt_shape;

typedef struct mt_buffer_desc {
    uint64_t size;
    uint32_t usage;
    void *lent; // as a texture's
} mt_buffer_desc;

typedef struct mt_texture_desc {
    uint32_t width, height, layers, levels, samples;
    mt_shape shape;
    mote_format format;
    uint32_t usage;
    void *lent; // a texture of the back end's own type, to use in place of a new one
} mt_texture_desc;

typedef struct mt_view_desc {
    mt_object texture;
    mt_shape shape;
    uint32_t level, levels, layer, layers;
    uint32_t depth_only; // for sampling a format that has a stencil too
} mt_view_desc;

typedef struct mt_sampler_desc {
    mote_filter filter;
    mote_wrap wrap[3];
    uint32_t anisotropy;
    mote_compare compare; // DEFAULT for none
} mt_sampler_desc;

// A module's descriptor is its WGSL, terminated. That of MT_QUERIES is a uint32_t count.

typedef enum mt_slot_type {
    MT_SLOT_UNIFORM,
    MT_SLOT_DYNAMIC_UNIFORM,
    MT_SLOT_STORAGE,
    MT_SLOT_READ_STORAGE,
    MT_SLOT_SAMPLER,
    MT_SLOT_NEAREST_SAMPLER,
    MT_SLOT_COMPARING_SAMPLER,
    MT_SLOT_FLOAT_TEXTURE,
    MT_SLOT_UNFILTERED_TEXTURE,
    MT_SLOT_DEPTH_TEXTURE,
    MT_SLOT_SINT_TEXTURE,
    MT_SLOT_UINT_TEXTURE,
    MT_SLOT_WRITE_TEXTURE,
    MT_SLOT_READ_TEXTURE,
    MT_SLOT_READ_WRITE_TEXTURE
} mt_slot_type;

typedef struct mt_layout_entry {
    uint32_t binding;
    uint32_t stages; // WebGPU's flags
    mt_slot_type type;
    mt_shape shape;
    mote_format format; // of a storage texture
    uint32_t multisampled;
    uint32_t min_size;
} mt_layout_entry;

// Here and below, only the first `count` entries need be there.
typedef struct mt_layout_desc {
    mt_object module; // that it was made for
    uint32_t count;
    mt_layout_entry entries[MT_MAX_BINDINGS];
} mt_layout_desc;

typedef struct mt_group_entry {
    uint32_t binding;
    mt_object object; // a buffer, a view or a sampler
    uint64_t offset, size;
} mt_group_entry;

typedef struct mt_group_desc {
    mt_object layout;
    uint32_t count;
    mt_group_entry entries[MT_MAX_BINDINGS];
} mt_group_desc;

typedef struct mt_vertex_input {
    uint8_t buffer, location;
    uint8_t type; // a mote_vertex_type
    uint8_t components;
    uint32_t offset;
} mt_vertex_input;

typedef struct mt_vertex_stream {
    uint16_t stride, per_instance;
} mt_vertex_stream;

typedef struct mt_color_output {
    uint8_t format; // a mote_format
    uint8_t blended, written, unused;
} mt_color_output;

typedef struct mt_constant {
    double value;
    const char *key;
} mt_constant;

// A compute pipeline has no vertex module. `constant_count` mt_constant follow the struct.
typedef struct mt_pipeline_desc {
    _Alignas(8) const char *entry; // compute or fragment; NULL for no fragment stage
    const char *vertex_entry;
    mt_object module, vertex_module;
    mt_object layouts[MT_MAX_GROUPS];
    uint32_t layout_count, constant_count, stream_count, input_count, color_count;
    mote_topology topology;
    mote_cull cull;
    uint32_t samples;
    mote_format depth_format;
    mote_compare depth_test;
    uint32_t depth_write;
    mote_blend_rule color_blend, alpha_blend;
    mt_color_output colors[MT_MAX_COLORS];
    mt_vertex_stream streams[MT_MAX_VERTEX_BUFFERS];
    mt_vertex_input inputs[MT_MAX_ATTRIBUTES];
} mt_pipeline_desc;

typedef struct mt_surface_desc {
    uint64_t number;
    void *display, *window;
    mote_platform platform;
    uint32_t no_vsync, transparent;
} mt_surface_desc;

// A box of texels. A 3D texture's slices count as its layers.
typedef struct mt_texels {
    mt_object texture;
    uint32_t level, x, y, layer, width, height, layers;
} mt_texels;

// The size of a mip level along one axis.
static inline uint32_t mt_level_size(uint32_t size, uint32_t level) {
    return size >> level ? size >> level : 1;
}

// The bytes in the levels before `level`.
uint64_t mt_texture_bytes(const mt_texture_desc *desc, uint32_t level);

#endif
