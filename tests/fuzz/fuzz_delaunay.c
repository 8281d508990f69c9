// Any points give a consistent mesh. Small whole numbers are also checked exactly for the
// Delaunay property; raw doubles reach the ends of the exact predicates' range.
#include "fuzz.h"

#include <string.h>

enum {
    MAX_POINTS = 512
};

static void check_topology(const mote_triangulation *mesh) {
    uint32_t open_edges = 0;
    for (uint32_t edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        const uint32_t point = mesh->triangles[edge];
        const uint32_t twin = mesh->halfedges[edge];
        require(point < mesh->point_count && mesh->merged_into[point] == point);
        if (twin == MOTE_NO_EDGE) {
            open_edges++;
        } else {
            require(mesh->halfedges[twin] == edge);
            require(mesh->triangles[mote_next_edge(twin)] == point);
        }
    }
    const uint32_t distinct = mesh->point_count - mesh->merged_count;
    if (mesh->triangle_count == 0) {
        require(mesh->hull_count == distinct);
    } else {
        require(open_edges == mesh->hull_count);
        require(mesh->triangle_count == 2 * distinct - 2 - mesh->hull_count);
    }
}

// With coordinates below 256, every product here is exact.
static void check_circles(const mote_triangulation *mesh, const double *points) {
    for (uint32_t edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        const uint32_t twin = mesh->halfedges[edge];
        const uint32_t facing = twin == MOTE_NO_EDGE ? edge : mote_next_edge(mote_next_edge(twin));
        const double *origin = points + 2 * mesh->triangles[facing];
        double x[3];
        double y[3];
        for (uint32_t i = 0; i < 3; i++) {
            const double *corner = points + 2 * mesh->triangles[edge - edge % 3 + i];
            x[i] = corner[0] - origin[0];
            y[i] = corner[1] - origin[1];
        }
        double area = 0;
        double inside = 0;
        for (int i = 0; i < 3; i++) {
            const double cross = x[(i + 1) % 3] * y[(i + 2) % 3] - x[(i + 2) % 3] * y[(i + 1) % 3];
            area += cross;
            inside += (x[i] * x[i] + y[i] * y[i]) * cross;
        }
        require(area > 0 && inside <= 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static double points[2 * MAX_POINTS];
    if (size == 0) {
        return 0;
    }
    const uint8_t mask = data[0];
    const bool raw = mask % 2 == 0;
    size_t count = (size - 1) / (raw ? 2 * sizeof(double) : 2);
    count = count < MAX_POINTS ? count : MAX_POINTS;
    bool finite = true;
    for (size_t i = 0; i < 2 * count; i++) {
        if (raw) {
            memcpy(&points[i], data + 1 + i * sizeof(double), sizeof(double));
        } else {
            points[i] = data[1 + i] & mask;
        }
        finite &= isfinite(points[i]) != 0;
    }
    const mote_delaunay delaunay = mote_delaunay_create(NULL);
    const mote_triangulation *mesh = NULL;
    const mote_status status =
        mote_delaunay_triangulate(delaunay, mote_doubles(points, 2 * count), &mesh);
    require((status == MOTE_OK) == finite);
    if (finite) {
        check_topology(mesh);
    }
    if (!raw) {
        check_circles(mesh, points);
    }
    mote_delaunay_destroy(delaunay);
    return 0;
}
