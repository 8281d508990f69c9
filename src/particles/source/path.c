// Makes a source from a path: straight stretches between nodes, each with its distance along it.
#include "source.h"

#include "particles/model/vec3.h"

#define NODES_IN_CURVE 16

typedef struct node {
    mote_vec3 position;
    float distance;
} node;

// The ends of an open path are carried straight on.
static mote_vec3 point_at(const mote_vec3 *points, int64_t count, bool closed, int64_t index) {
    if (closed || (index >= 0 && index < count)) {
        return points[(index + count) % count];
    }
    const mote_vec3 *end = index < 0 ? points : points + count - 1;
    return vec3_subtract(vec3_scale(*end, 2), end[index < 0 ? 1 : -1]);
}

// From p[1] to p[2] on a centripetal Catmull-Rom spline, which makes no loops or cusps between
// uneven points. This is Barry and Goldman's pyramid.
static mote_vec3 on_curve(const mote_vec3 around[4], double part) {
    mote_vec3 p[4] = {around[0], around[1], around[2], around[3]};
    double knots[4] = {0};
    for (int i = 1; i < 4; i++) {
        knots[i] = knots[i - 1] + sqrt(vec3_length(vec3_subtract(p[i], p[i - 1]))) + 1e-9;
    }
    const double at = knots[1] + (knots[2] - knots[1]) * part;
    for (int level = 1; level < 4; level++) {
        for (int i = 0; i + level < 4; i++) {
            const double from = knots[level < 3 ? i : 1], to = knots[level < 3 ? i + level : 2];
            const mote_vec3 way = vec3_subtract(p[i + 1], p[i]);
            p[i] = vec3_add(p[i], vec3_scale(way, (float)((at - from) / (to - from))));
        }
    }
    return p[0];
}

// `points` has none twice in a row.
static mote_status fill(mt_source *source, const mote_path_source_desc *desc,
                        const mote_vec3 *points, uint32_t count) {
    if (count < 2) {
        return mt_source_refuse(source, MOTE_ERROR_ARGUMENT,
                                "has no length; expected two points or more, which differ.");
    }
    const uint32_t each = desc->smooth ? NODES_IN_CURVE : 1;
    const uint32_t most = (count - !desc->closed) * each + 1;
    node *nodes = mt_source_add_lines(
        source, (mt_source_head){MT_SOURCE_NODES, .steps = desc->steps, .closed = desc->closed},
        most);
    if (!nodes) {
        return MOTE_ERROR_MEMORY;
    }
    node *last = nodes;
    double length = 0;
    *last = (node){points[0]};
    for (uint32_t i = 1; i < most; i++) {
        mote_vec3 around[4];
        for (int k = 0; k < 4; k++) {
            around[k] = point_at(points, count, desc->closed, (int64_t)(i / each) + k - 1);
        }
        const mote_vec3 next = i % each ? on_curve(around, (double)(i % each) / each) : around[1];
        const double further = length + vec3_length(vec3_subtract(next, last->position));
        if ((float)further > last->distance) {
            length = further;
            *++last = (node){next, (float)length};
            source->reach = fmaxf(source->reach, (float)vec3_length(next));
        }
    }
    source->head->count = (uint32_t)(last - nodes) + 1;
    source->head->length = last->distance;
    return MOTE_OK;
}

static mote_status make(const mote_path_source_desc *given, mt_source **made) {
    mote_path_source_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_path_source_desc"));
    mt_source *source = *made = mt_source_begin(MT_SOURCE_PATH, desc.name, &desc.allocator);
    MOTE_TRY(source ? mt_source_check_places(source, "points", desc.points, desc.point_count,
                                             MOTE_SOURCE_MAX_POINTS)
                    : MOTE_ERROR_MEMORY);
    mote_vec3 *points = mote_allocate(&desc.allocator, desc.point_count, sizeof *points);
    if (!points) {
        return MOTE_ERROR_MEMORY;
    }
    uint32_t count = 0;
    for (size_t i = 0; i < desc.point_count; i++) {
        points[count] = desc.points[i];
        count += count == 0 || !vec3_equals(points[count], points[count - 1]);
    }
    count -= desc.closed && vec3_equals(points[0], points[count - 1]);
    const mote_status status = fill(source, &desc, points, count);
    mote_release(&desc.allocator, points);
    return status;
}

mote_source mote_source_from_path(const mote_path_source_desc *desc) {
    mt_source *source = NULL;
    const mote_status status = make(desc, &source);
    return mt_source_finish(source, status);
}
