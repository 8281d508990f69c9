// Sources: an image, some text, a mesh or a path, as places for particles. See docs/sources.md.
// A source never changes, needs no GPU, and can serve any number of emitters and fields, on any
// thread. They keep it for as long as they need it, so its handle can be destroyed once it is
// given; its allocator must last as long as they do.
#ifndef MOTE_SOURCE_H
#define MOTE_SOURCE_H

#include <mote/files.h>

#define MOTE_SOURCE_MAX_SIDE 32768        // pixels in a row or a column of an image
#define MOTE_SOURCE_KEPT_PIXELS 4194304   // a larger image is shrunk to this, as in 2048 x 2048
#define MOTE_SOURCE_MAX_TEXT 4096         // bytes
#define MOTE_SOURCE_MAX_TRIANGLES 1048576 // and as many vertices
#define MOTE_SOURCE_MAX_POINTS 16384      // of a path

typedef struct mote_source {
    mote_id id;
} mote_source;

// What particles are spread over.
typedef enum mote_image_sample {
    MOTE_SAMPLE_ALPHA,     // the more opaque a pixel, the more of them it gets
    MOTE_SAMPLE_BRIGHTNESS // the same for its alpha times its brightness
} mote_image_sample;

typedef enum mote_mesh_sample {
    MOTE_SAMPLE_SURFACE,  // evenly by area
    MOTE_SAMPLE_VERTICES, // each in turn
    MOTE_SAMPLE_VOLUME    // evenly inside it, to within 1/256 of its size
} mote_mesh_sample;

// Give `image`, or `path` and `files`. Nothing is borrowed past the call, here or below.
typedef struct mote_image_source_desc {
    size_t struct_size;
    const char *name; // for messages; default: the path
    mote_image image;
    const char *path;
    const mote_files *files; // such as mote_io_files()
    mote_image_sample sample;
    mote_allocator allocator;
} mote_image_source_desc;
#define MOTE_IMAGE_SOURCE(...) MOTE_DESC(mote_image_source_desc, __VA_ARGS__)

// Each of these fails if it would have nowhere to put a particle.
MOTE_API mote_source mote_source_from_image(const mote_image_source_desc *desc);

typedef enum mote_text_align {
    MOTE_TEXT_CENTER,
    MOTE_TEXT_LEFT,
    MOTE_TEXT_RIGHT
} mote_text_align;

// Give `files`, or `glyphs`.
typedef struct mote_text_source_desc {
    size_t struct_size;
    const char *text;               // UTF-8; LF, CRLF or CR ends a line
    const char *font;               // a file; NULL or "" for the default font
    const mote_files *files;        // they open the font
    const mote_font_source *glyphs; // a font that is open already, and is left so
    mote_text_align align;          // of each line among the others
    mote_allocator allocator;
} mote_text_source_desc;
#define MOTE_TEXT_SOURCE(...) MOTE_DESC(mote_text_source_desc, __VA_ARGS__)

MOTE_API mote_source mote_source_from_text(const mote_text_source_desc *desc);

typedef struct mote_mesh_source_desc {
    size_t struct_size;
    const char *name;
    const mote_vec3 *positions; // in the emitter's space
    const mote_color *colors;   // NULL for white
    const mote_vec3 *normals;   // NULL for the triangles' own, which go anticlockwise from outside
    size_t vertex_count;
    const uint32_t *triangles; // three vertices for each; NULL takes them in order
    size_t triangle_count;
    mote_mesh_sample sample;
    mote_allocator allocator;
} mote_mesh_source_desc;
#define MOTE_MESH_SOURCE(...) MOTE_DESC(mote_mesh_source_desc, __VA_ARGS__)

MOTE_API mote_source mote_source_from_mesh(const mote_mesh_source_desc *desc);

typedef struct mote_path_source_desc {
    size_t struct_size;
    const char *name;
    const mote_vec3 *points; // in the emitter's space
    size_t point_count;
    bool smooth; // a curve through the points, and not straight lines
    bool closed;
    uint32_t steps; // births go along it in order, this many from end to end; 0 scatters them
    mote_allocator allocator;
} mote_path_source_desc;
#define MOTE_PATH_SOURCE(...) MOTE_DESC(mote_path_source_desc, __VA_ARGS__)

MOTE_API mote_source mote_source_from_path(const mote_path_source_desc *desc);

MOTE_API void mote_source_destroy(mote_source source);

#endif
