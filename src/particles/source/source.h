// A source is an array of 16-byte lines, which sample.wgsl reads on either processor.
#ifndef MT_PARTICLES_SOURCE_H
#define MT_PARTICLES_SOURCE_H

#include <mote/source.h>

// In the order of their shapes, from MOTE_EMIT_IMAGE.
typedef enum mt_source_kind {
    MT_SOURCE_IMAGE,
    MT_SOURCE_TEXT,
    MT_SOURCE_MESH,
    MT_SOURCE_PATH
} mt_source_kind;

// What a source's items are.
enum {
    MT_SOURCE_SPOTS,     // cells of a picture, four to a line; with none, it is evenly covered
    MT_SOURCE_TRIANGLES, // these three are mt_source_pieces, in the order of mote_mesh_sample
    MT_SOURCE_VERTICES,
    MT_SOURCE_COLUMNS,
    MT_SOURCE_NODES // of a path: a place, and its distance along it
};

// The first lines. A picture's texels follow, four to a line, in rows from the top.
typedef struct mt_source_head {
    uint32_t form, count;
    uint32_t first; // the line of the first item
    uint32_t steps;
    union {
        struct {
            uint32_t texels[2], cells[2];
        };
        struct {
            float length;
            uint32_t closed;
        };
    };
} mt_source_head;

#define MT_SOURCE_HEAD_LINES 2

// A vertex uses one corner, and a column two: the ends of its box's diagonal.
typedef struct mt_source_piece {
    struct {
        mote_vec3 position;
        uint32_t color;
    } corners[3];
    uint32_t normals[3]; // 10 bits an axis
    uint32_t before;     // the share of the pieces before it, out of 2^32
} mt_source_piece;

typedef struct mt_source {
    _Atomic uint32_t users;
    mote_allocator allocator;
    mt_source_kind kind;
    char label[160]; // for messages: "image 'logo.png'"
    float reach;     // of a mesh or a path, from its origin
    float aspect;    // of a picture: its width over its height
    void *origin;    // the values in an effect that it was made from, or NULL
    uint32_t line_count;
    union {
        uint32_t (*lines)[4];
        mt_source_head *head;
    };
} mt_source;

// NULL, with an error, if it is not alive.
mt_source *mt_source_find(mote_source source);

// Another handle, which is destroyed with `parent` unless that is 0.
mote_source mt_source_share(mt_source *source, mote_id parent);
void mt_source_release(mt_source *source);

// The size of a picture that fits inside the x and y of `extent`. A 0 there sets no limit.
mote_vec3 mt_source_size(const mt_source *source, mote_vec3 extent, float depth);

// How far its points are from its origin, at that size.
float mt_source_reach(const mt_source *source, mote_vec3 size);

// For making one. It starts with no lines, and `name` may be NULL. Both give NULL on failure.
mt_source *mt_source_begin(mt_source_kind kind, const char *name, const mote_allocator *allocator);
void *mt_source_add_lines(mt_source *source, mt_source_head head, size_t item_lines);

// Gives its handle, or drops it (it may be NULL) and gives the error.
mote_source mt_source_finish(mt_source *source, mote_status status);

// Fails with "The image 'logo.png' " and the rest.
mote_status mt_source_refuse(const mt_source *source, mote_status status, const char *format, ...)
    MOTE_PRINTF(3);

// Checks that there are not too many places, and that they are finite, and widens its reach.
mote_status mt_source_check_places(mt_source *source, const char *noun, const mote_vec3 *places,
                                   size_t count, size_t most);

// Makes a picture's lines, from a weight for each of its cells. `texels` give the colours.
mote_status mt_source_fill_picture(mt_source *source, const uint8_t *weights, uint32_t width,
                                   uint32_t height, const mote_image *texels);

// Fills `pieces` with the columns inside the triangles, and gives how many there are. The caller
// frees them. Each `before` holds the column's length, as a float.
mote_status mt_source_find_columns(const mt_source *source, const mt_source_piece *triangles,
                                   size_t triangle_count, mt_source_piece **pieces, size_t *count);

// A source that pools hold, for as long as any of their recipes uses it.
typedef struct mt_held_source {
    struct mt_held_source *next;
    mt_source *source;
    uint32_t line; // its first, on the GPU
    bool used;
} mt_held_source;

#endif
