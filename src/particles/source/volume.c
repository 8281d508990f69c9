// Finds the inside of a mesh, as columns along z that stand on a grid. It need not be convex.
#include "source.h"

#include "particles/model/vec3.h"

#include <stdlib.h>
#include <string.h>

#define CELLS 256 // along a side
// Corners are put on a finer grid, where a ray that meets an edge meets exactly one of its sides.
#define STEPS_IN_CELL 4096

#define MOST_CROSSINGS (1 << 21)
#define MOST_TESTS (1 << 28)

typedef struct crossing {
    uint32_t cell;
    float z;
    uint32_t color;
    int32_t winding;
} crossing;

typedef struct survey {
    const mt_source *source;
    double low[2], cell[2];
    crossing *crossings;
    size_t count, capacity;
    uint64_t tests;
} survey;

static void measure(survey *out, const mt_source_piece *triangles, size_t count) {
    for (uint32_t axis = 0; axis < 2; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < 3 * count; i++) {
            const float at = vec3_part(triangles[i / 3].corners[i % 3].position, axis);
            low = fmin(low, at);
            high = fmax(high, at);
        }
        out->low[axis] = low;
        out->cell[axis] = (high - low) / CELLS;
    }
}

// `p` are its corners on the fine grid.
static mote_status cross(survey *out, const mt_source_piece *triangle, int64_t p[3][2], int64_t x,
                         int64_t y) {
    const int64_t ray[] = {x * STEPS_IN_CELL + STEPS_IN_CELL / 2,
                           y * STEPS_IN_CELL + STEPS_IN_CELL / 2};
    int64_t shares[3], total = 0;
    int32_t sides = 0;
    for (int i = 0; i < 3; i++) {
        const int64_t *a = p[(i + 1) % 3], *b = p[(i + 2) % 3];
        const int64_t across = b[0] - a[0], up = b[1] - a[1];
        total += shares[i] = across * (ray[1] - a[1]) - up * (ray[0] - a[0]);
        const int64_t side = shares[i] ? shares[i] : up ? -up : across;
        sides += (side > 0) - (side < 0);
    }
    if (abs(sides) < 3 || total == 0) {
        return MOTE_OK;
    }
    double z = 0;
    mote_color color = {0};
    int64_t taken = 0;
    for (int i = 0; i < 3; i++) {
        z += triangle->corners[i].position.z * ((double)shares[i] / (double)total);
        taken += shares[i];
        color = color_lerp(color, color_unpack(triangle->corners[i].color),
                           taken ? (float)shares[i] / (float)taken : 0);
    }
    MOTE_TRY(mote_reserve(&out->source->allocator, &out->crossings, &out->capacity, out->count + 1,
                          sizeof(crossing)));
    out->crossings[out->count++] =
        (crossing){(uint32_t)(y * CELLS + x), (float)z, color_pack(color), sides / 3};
    return MOTE_OK;
}

static mote_status add_triangle(survey *out, const mt_source_piece *triangle) {
    int64_t p[3][2], from[] = {CELLS, CELLS}, to[] = {0, 0};
    for (uint32_t i = 0; i < 6; i++) {
        const uint32_t axis = i % 2;
        const double cells =
            (vec3_part(triangle->corners[i / 2].position, axis) - out->low[axis]) / out->cell[axis];
        p[i / 2][axis] = (int64_t)(cells * STEPS_IN_CELL + 0.5);
        const int64_t rays_before = (p[i / 2][axis] + STEPS_IN_CELL / 2 - 1) / STEPS_IN_CELL;
        from[axis] = rays_before < from[axis] ? rays_before : from[axis];
        to[axis] = rays_before > to[axis] ? rays_before : to[axis];
    }
    out->tests += (uint64_t)((to[0] - from[0]) * (to[1] - from[1]));
    if (out->count > MOST_CROSSINGS || out->tests > MOST_TESTS) {
        return mt_source_refuse(out->source, MOTE_ERROR_LIMIT,
                                "has too many layers to fill: the limit is %d along z, on average.",
                                MOST_CROSSINGS / (CELLS * CELLS));
    }
    for (int64_t y = from[1]; y < to[1]; y++) {
        for (int64_t x = from[0]; x < to[0]; x++) {
            MOTE_TRY(cross(out, triangle, p, x, y));
        }
    }
    return MOTE_OK;
}

// No two compare equal unless they are, so that any qsort gives the same order.
static int by_cell_and_depth(const void *first, const void *second) {
    const crossing *a = first, *b = second;
    if (a->cell != b->cell || a->z != b->z) {
        return (a->cell != b->cell ? a->cell < b->cell : a->z < b->z) ? -1 : 1;
    }
    return a->color != b->color ? (a->color < b->color ? -1 : 1) : a->winding - b->winding;
}

static mt_source_piece column_between(const survey *in, const crossing *ends[2]) {
    mt_source_piece column = {0};
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t x = ends[i]->cell % CELLS + i, y = ends[i]->cell / CELLS + i;
        column.corners[i].position =
            (mote_vec3){in->low[0] + x * in->cell[0], in->low[1] + y * in->cell[1], ends[i]->z};
        column.corners[i].color = ends[i]->color;
    }
    const float length = ends[1]->z - ends[0]->z;
    memcpy(&column.before, &length, sizeof length);
    return column;
}

// Where a ray leaves as often as it enters, parts that overlap count once. Elsewhere the triangles
// face any way, or there is a hole, and each crossing just goes in or out.
static size_t add_columns(const survey *in, mt_source_piece *columns) {
    size_t count = 0;
    for (size_t first = 0, end = 0; first < in->count; first = end) {
        int32_t balance = 0, depth = 0;
        for (; end < in->count && in->crossings[end].cell == in->crossings[first].cell; end++) {
            balance += in->crossings[end].winding;
        }
        const crossing *ends[] = {&in->crossings[first], &in->crossings[first]};
        for (size_t i = first; i < end; i++) {
            ends[depth != 0] = &in->crossings[i];
            depth = balance ? !depth : depth + in->crossings[i].winding;
            if (depth == 0) {
                columns[count++] = column_between(in, ends);
            }
        }
    }
    return count;
}

mote_status mt_source_find_columns(const mt_source *source, const mt_source_piece *triangles,
                                   size_t triangle_count, mt_source_piece **pieces, size_t *count) {
    survey out = {source};
    measure(&out, triangles, triangle_count);
    mote_status status = MOTE_OK;
    for (size_t i = 0; out.cell[0] > 0 && out.cell[1] > 0 && i < triangle_count && !status; i++) {
        status = add_triangle(&out, &triangles[i]);
    }
    *count = 0;
    if (status == MOTE_OK && out.count > 1) {
        qsort(out.crossings, out.count, sizeof(crossing), by_cell_and_depth);
        *pieces = mote_allocate(&source->allocator, out.count / 2, sizeof **pieces);
        status = *pieces ? MOTE_OK : MOTE_ERROR_MEMORY;
        *count = *pieces ? add_columns(&out, *pieces) : 0;
    }
    mote_release(&source->allocator, out.crossings);
    return status;
}
