// The module of mote-scene/geometry. A failure gives NULL.
#include "host.h"

#include <mote/contours.h>
#include <mote/delaunay.h>

// Where the page writes a call's numbers.
WEB_EXPORT(room) void *web_room(size_t size) {
    static char *room;
    static size_t capacity;
    return mote_reserve(NULL, &room, &capacity, size ? size : 1, 1) == MOTE_OK ? room : NULL;
}

WEB_EXPORT(triangulate)
const mote_triangulation *web_triangulate(const double *points, size_t count) {
    static mote_delaunay delaunay;
    if (!mote_alive(delaunay.id)) {
        delaunay = mote_delaunay_create(NULL);
    }
    const mote_triangulation *result = NULL;
    const mote_status status =
        mote_delaunay_triangulate(delaunay, mote_doubles(points, count), &result);
    return status == MOTE_OK ? result : NULL;
}

// The levels follow the area, and the values follow those.
WEB_EXPORT(trace)
const mote_contour_map *web_trace(uint32_t columns, uint32_t rows, const mote_rect *area,
                                  size_t level_count) {
    static mote_contours contours;
    if (!mote_alive(contours.id)) {
        contours = mote_contours_create(NULL);
    }
    const float *levels = (const float *)(area + 1);
    const mote_contour_map *map = NULL;
    const mote_status status =
        mote_contours_trace(contours, MOTE_GRID(.columns = columns, .rows = rows, .area = *area),
                            levels + level_count, levels, level_count, &map);
    return status == MOTE_OK ? map : NULL;
}
