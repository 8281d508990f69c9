// A world's particles as textured triangles, for any other renderer. Nothing here needs or links a
// GPU. See docs/vertices.md.
//
// Draw them in order. Multiply the texel by the vertex's colour, and blend that with ONE and
// ONE_MINUS_SRC_ALPHA. Cull no faces, and write no depth.
#ifndef MOTE_VERTICES_H
#define MOTE_VERTICES_H

#include <mote/world.h>

#define MOTE_VERTICES_MAX_QUADS 16777216 // in one call; past it, MOTE_ERROR_LIMIT
#define MOTE_DOT_IMAGE_SIZE 512          // its width and its height

typedef struct mote_vertex {
    mote_vec3 position; // in the world
    mote_vec2 uv;       // from the top left of the image
    mote_color color;   // premultiplied, and may pass 1; added light has an alpha of 0
} mote_vertex;

// The image of a draw. Sample it with premultiplied alpha, clamped to its edges.
typedef struct mote_vertex_material {
    bool dots;            // it is the one that mote_dot_image_fill gives, and the rest is zeros
    const char *path;     // its file, as the effect's `read_image` was given it; or NULL
    mote_texture texture; // if there is no path: the one that a look borrowed
    uint32_t layer;       // of that texture
    bool premultiplied;   // that texture's colours are already multiplied by its alpha
} mote_vertex_material;

typedef struct mote_vertex_draw {
    uint32_t material; // its place in `materials`
    uint32_t first_index, index_count;
    uint32_t first_vertex, vertex_count; // those that its indices name
} mote_vertex_draw;

// Each four vertices go round a quad, and the quads lie in the order that they are drawn. The
// indices are always 0 1 3 3 1 2, then 4 5 7 7 5 6, and so on.
typedef struct mote_vertices {
    const mote_vertex *vertices;
    const uint32_t *indices;
    const mote_vertex_draw *draws;
    const mote_vertex_material *materials;
    uint32_t vertex_count, index_count, draw_count, material_count;
} mote_vertices;

typedef struct mote_layer_range {
    int32_t first, last; // both are in it
} mote_layer_range;

typedef struct mote_vertices_desc {
    size_t struct_size;
    const mote_camera_matrices *camera; // of either hand, and with any range of depth
    float width, height;                // of the viewport, in pixels; with 0, nothing is drawn
    float time_offset;                  // seconds, as a mote_shot's
    bool linear_light;                  // give colours as linear light, not encoded for display
    const mote_layer_range *layers;     // NULL for all
} mote_vertices_desc;
#define MOTE_VERTICES(...) MOTE_DESC(mote_vertices_desc, __VA_ARGS__)

// In place of a prepare and a draw, for a world whose particles are on the CPU. The world owns all
// that `vertices` points to, which lasts until this is next called on it. A failure gives zeros.
MOTE_API mote_status mote_world_vertices(mote_world world, const mote_vertices_desc *desc,
                                         mote_vertices *vertices);

// Writes the image that all dots and plain ribbons share: RGBA8, premultiplied, rows from the top.
// It never changes. Filter it linearly, with no mipmaps, and not as sRGB. `size` is in bytes.
MOTE_API mote_status mote_dot_image_fill(uint8_t *pixels, size_t size);

#endif
