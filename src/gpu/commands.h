// A frame's work, as one flat list. Each command is an mt_command and then its struct, padded to a
// multiple of 8 bytes.
#ifndef MT_GPU_COMMANDS_H
#define MT_GPU_COMMANDS_H

#include "gpu/objects.h"

// Beside each is its struct.
typedef enum mt_operation {
    MT_BEGIN_RENDER,          // mt_begin_render
    MT_BEGIN_COMPUTE,         // mt_pass_label
    MT_END_PASS,              // none
    MT_SET_PIPELINE,          // mt_binding; or mt_named_pipeline, if the back end has `logs_names`
    MT_SET_GROUP,             // mt_set_group
    MT_SET_VERTICES,          // mt_binding
    MT_SET_INDICES,           // mt_binding; indices are 32 bits
    MT_SET_AREA,              // mt_area
    MT_DRAW,                  // mt_counts: vertices, instances, and the first of each
    MT_DRAW_INDEXED,          // mt_counts
    MT_DRAW_INDIRECT,         // mt_span
    MT_DRAW_INDEXED_INDIRECT, // mt_span
    MT_DISPATCH,              // mt_counts: workgroups
    MT_DISPATCH_INDIRECT,     // mt_span
    MT_CLEAR_BUFFER,          // mt_span
    MT_COPY_BUFFER,           // mt_copy_buffer
    MT_BUFFER_TO_TEXTURE,     // mt_copy_rows
    MT_TEXTURE_TO_BUFFER,     // mt_copy_rows
    MT_COPY_TEXTURE,          // mt_copy_texture
    MT_RESOLVE_QUERIES        // mt_resolve_queries
} mt_operation;

typedef struct mt_command {
    mt_operation operation;
    uint32_t size; // in bytes, with this header
} mt_command;

enum {
    MT_NAME_SIZE = 64
};

#define MT_NO_SLICE UINT32_MAX

typedef struct mt_pass_label {
    char name[MT_NAME_SIZE];
    mt_object queries; // if not 0, the pass's start and end are stamped at `query` and the next
    uint32_t query;
} mt_pass_label;

typedef enum mt_load {
    MT_LOAD_CLEAR,
    MT_LOAD_KEEP,
    MT_LOAD_READ_ONLY // for depth
} mt_load;

typedef struct mt_attachment {
    mt_object view, resolve; // either may be an acquired surface
    uint32_t slice;          // of a 3D texture
    float clear[4];
} mt_attachment;

typedef struct mt_begin_render {
    mt_pass_label label;
    uint32_t width, height, color_count;
    mt_load color_load, depth_load;
    mt_object depth;
    float depth_clear;
    mt_attachment colors[MT_MAX_COLORS];
} mt_begin_render;

typedef struct mt_binding {
    mt_object object;
    uint32_t index;
} mt_binding;

// Shaders share pipelines, so a pipeline's own name may be another shader's.
typedef struct mt_named_pipeline {
    mt_binding binding;
    char shader[2 * MT_NAME_SIZE]; // its label
} mt_named_pipeline;

// Only the first `count` offsets are there.
typedef struct mt_set_group {
    mt_object group;
    uint32_t index, count;
    uint32_t offsets[MT_MAX_DYNAMIC_OFFSETS];
} mt_set_group;

// Each is x, y, width, height.
typedef struct mt_area {
    float viewport[4];
    uint32_t scissor[4];
} mt_area;

typedef struct mt_counts {
    uint32_t counts[4];
} mt_counts;

typedef struct mt_span {
    uint64_t offset, size;
    mt_object buffer;
} mt_span;

typedef struct mt_copy_buffer {
    uint64_t from_offset, to_offset, size;
    mt_object from, to;
} mt_copy_buffer;

typedef struct mt_copy_rows {
    uint64_t offset;
    mt_object buffer;
    uint32_t pitch; // bytes from one row to the next in the buffer
    mt_texels texels;
} mt_copy_rows;

typedef struct mt_copy_texture {
    mt_texels from, to;
} mt_copy_texture;

typedef struct mt_resolve_queries {
    mt_object queries, buffer;
    uint32_t count;
} mt_resolve_queries;

static inline const mt_command *mt_next_command(const mt_command *command) {
    return (const mt_command *)((const char *)command + command->size);
}

#endif
