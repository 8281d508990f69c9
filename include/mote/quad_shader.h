// Quad shaders: your own WGSL for the quads of a batch. docs/sprites.md lists what it can use.
#ifndef MOTE_QUAD_SHADER_H
#define MOTE_QUAD_SHADER_H

#include <mote/shader.h>

#define MOTE_QUAD_DATA_MAX_MEMBERS 10

typedef struct mote_quad_shader {
    mote_id id;
} mote_quad_shader;

typedef struct mote_quad_shader_desc {
    size_t struct_size;
    const char *name; // default: the last part's
    mote_parts parts; // a fragment function, and perhaps a vertex function
    // The struct of per-sprite data, whose members are scalars and vectors of f32, i32 or u32.
    // By default, the one whose members the code reads: Tile, if it has `vertex.tile_count`.
    const char *data;
} mote_quad_shader_desc;
#define MOTE_QUAD_SHADER(...) MOTE_DESC(mote_quad_shader_desc, __VA_ARGS__)

// It works with any atlas of that renderer.
MOTE_API mote_quad_shader mote_quad_shader_create(mote_renderer gpu,
                                                  const mote_quad_shader_desc *desc);
MOTE_API void mote_quad_shader_destroy(mote_quad_shader shader);

// The shader inside, for setting your own uniforms and textures. The quad shader owns it.
MOTE_API mote_shader mote_quad_shader_get_shader(mote_quad_shader shader);

// The struct of per-sprite data; NULL if there is none, or on failure.
MOTE_API const mote_wgsl_type *mote_quad_shader_get_data(mote_quad_shader shader);

#endif
