// Delaunay triangulation in the plane. Its predicates are exact for all finite doubles.
#ifndef MOTE_DELAUNAY_H
#define MOTE_DELAUNAY_H

#include <mote/object.h>
#include <mote/value.h>

#define MOTE_DELAUNAY_MAX_POINTS 100000000U

// The twin of a half-edge on the hull.
#define MOTE_NO_EDGE UINT32_MAX

// Holds the memory for one triangulation at a time. One thread uses it at a time.
typedef struct mote_delaunay {
    mote_id id;
} mote_delaunay;

typedef struct mote_delaunay_desc {
    size_t struct_size;
    uint32_t capacity; // points to make room for now; it grows when it is given more
    mote_allocator allocator;
} mote_delaunay_desc;
#define MOTE_DELAUNAY(...) MOTE_DESC(mote_delaunay_desc, __VA_ARGS__)

// `desc` may be NULL.
MOTE_API mote_delaunay mote_delaunay_create(const mote_delaunay_desc *desc);
MOTE_API void mote_delaunay_destroy(mote_delaunay delaunay);

typedef struct mote_triangulation {
    uint32_t point_count, triangle_count, hull_count;
    uint32_t merged_count; // points that equal an earlier one, and so are in no triangle
    // Three point indices a triangle, counter-clockwise when y points up.
    const uint32_t *triangles;
    // Half-edge e runs from point triangles[e] to point triangles[mote_next_edge(e)], in triangle
    // e / 3. halfedges[e] is the one that runs the other way, or MOTE_NO_EDGE.
    const uint32_t *halfedges;
    // Every point on the convex hull, counter-clockwise. If there are no triangles, it is the
    // distinct points in order along their line.
    const uint32_t *hull;
    // For each point, the index of the first that is exactly equal to it: usually its own.
    const uint32_t *merged_into;
} mote_triangulation;

MOTE_INLINE uint32_t mote_next_edge(uint32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

// Triangulates x, y pairs of any type of number. Fewer than three points, or points on one line,
// give no triangles and no error. A point that is not finite is refused, by its index.
//
// The result belongs to `delaunay` and lasts until its next success. Nothing is allocated unless
// there are more points than ever before.
MOTE_API mote_status mote_delaunay_triangulate(mote_delaunay delaunay, mote_value points,
                                               const mote_triangulation **result);

#endif
