// Makes the trees of boxes over a world's colliders, and the grid of shortcuts into them.
#include "obstacles.h"

#include <string.h>

// Rounding stays well within this part of a box's coordinates.
#define BOX_ERROR 4e-6f

// Half way through its widest turn, a box is this much larger.
#define SWELLING 1.2f

static mt_box joined(mt_box a, mt_box b) {
    return (mt_box){{a.low.x < b.low.x ? a.low.x : b.low.x, a.low.y < b.low.y ? a.low.y : b.low.y,
                     a.low.z < b.low.z ? a.low.z : b.low.z},
                    {a.high.x > b.high.x ? a.high.x : b.high.x,
                     a.high.y > b.high.y ? a.high.y : b.high.y,
                     a.high.z > b.high.z ? a.high.z : b.high.z}};
}

static mt_box box_at(const mt_solid *solid, float time) {
    const mote_vec3 center = vec3_add(solid->center, vec3_scale(solid->velocity, time));
    mote_vec3 half = vec3_add(solid->vector, vec3_scale(solid->change, time));
    float margin = 0;
    if (mt_solid_is_round(solid)) {
        half = vec3_magnitudes(half);
        margin = solid->radius + solid->growth * time;
    } else if (solid->spin > 0) {
        margin = SWELLING * (float)vec3_length(half);
        half = (mote_vec3){0};
    } else {
        half = transform_vector(&(mote_transform){vec3_magnitudes(solid->axes[0]),
                                                  vec3_magnitudes(solid->axes[1]),
                                                  vec3_magnitudes(solid->axes[2])},
                                half);
    }
    margin += BOX_ERROR * (float)(vec3_length(center) + vec3_length(half) + margin);
    half = vec3_add(half, (mote_vec3){margin, margin, margin});
    return (mt_box){vec3_subtract(center, half), vec3_add(center, half)};
}

mt_box mt_box_of(const mt_solid *solid) {
    if (solid->shape == MOTE_COLLIDER_PLANE || solid->side < 0) {
        return (mt_box){{-MT_EVERYWHERE, -MT_EVERYWHERE, -MT_EVERYWHERE},
                        {MT_EVERYWHERE, MT_EVERYWHERE, MT_EVERYWHERE}};
    }
    return joined(box_at(solid, 0), box_at(solid, 1));
}

static bool is_boundless(const mt_leaf *leaf) {
    return leaf->box.high.x == MT_EVERYWHERE;
}

static float middle_of(const mt_leaf *leaf, int axis) {
    return (vec3_part(leaf->box.low, axis) + vec3_part(leaf->box.high, axis)) / 2;
}

static void swap(mt_leaf *a, mt_leaf *b) {
    const mt_leaf was = *a;
    *a = *b;
    *b = was;
}

// Hoare's selection: leaves none before `place` whose middle is further along the axis.
static float select_leaf(mt_leaf *leaves, int count, int place, int axis) {
    for (int low = 0, high = count - 1; low < high;) {
        const uint32_t pick = mote_random_key((uint32_t)low, (uint32_t)high, 0);
        const float pivot =
            middle_of(&leaves[low + (int)(pick % (uint32_t)(high - low + 1))], axis);
        int i = low, j = high;
        while (i <= j) {
            while (middle_of(&leaves[i], axis) < pivot) {
                i++;
            }
            while (middle_of(&leaves[j], axis) > pivot) {
                j--;
            }
            if (i <= j) {
                swap(&leaves[i++], &leaves[j--]);
            }
        }
        low = j < place ? i : low;
        high = place < i ? j : high;
    }
    return middle_of(&leaves[place], axis);
}

static int widest_axis(const mt_leaf *leaves, uint32_t count) {
    const mote_vec3 first = vec3_add(leaves->box.low, leaves->box.high);
    mt_box middles = {first, first};
    for (uint32_t i = 1; i < count; i++) {
        const mote_vec3 twice = vec3_add(leaves[i].box.low, leaves[i].box.high);
        middles = joined(middles, (mt_box){twice, twice});
    }
    const mote_vec3 size = vec3_subtract(middles.high, middles.low);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

// Halving the number keeps the tree shallow, however the leaves lie.
static uint32_t add_subtree(mt_node *nodes, uint32_t at, mt_leaf *leaves, uint32_t count) {
    if (count == 1) {
        nodes[at] = (mt_node){leaves->box.low, at + 1, leaves->box.high, leaves->solid};
        return at + 1;
    }
    const uint32_t half = count / 2;
    select_leaf(leaves, (int)count, (int)half, widest_axis(leaves, count));
    const uint32_t second = add_subtree(nodes, at + 1, leaves, half);
    const uint32_t end = add_subtree(nodes, second, leaves + half, count - half);
    const mt_box box = joined((mt_box){nodes[at + 1].low, nodes[at + 1].high},
                              (mt_box){nodes[second].low, nodes[second].high});
    nodes[at] = (mt_node){box.low, end, box.high, MT_NO_SOLID};
    return end;
}

// Gives the number of those that are left before them.
static uint32_t put_boundless_last(mt_leaf *leaves, uint32_t count) {
    uint32_t bounded = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_boundless(&leaves[i])) {
            swap(&leaves[bounded++], &leaves[i]);
        }
    }
    return bounded;
}

uint32_t mt_tree_make(mt_node *nodes, uint32_t first, mt_leaf *leaves, uint32_t count) {
    const uint32_t bounded = put_boundless_last(leaves, count);
    const uint32_t end = bounded ? add_subtree(nodes, first, leaves, bounded) : first;
    return bounded < count ? add_subtree(nodes, end, leaves + bounded, count - bounded) : end;
}

uint32_t mt_tree_depth_at(const mt_node *nodes, uint32_t end, mote_vec3 point, uint32_t most) {
    uint32_t depth = 0;
    for (uint32_t at = 0; at < end && depth < most;) {
        const mt_node *node = &nodes[at];
        const bool holds = mt_boxes_meet(node->low, node->high, &(mt_box){point, point});
        depth += holds && node->solid != MT_NO_SOLID;
        at = holds ? at + 1 : node->after;
    }
    return depth;
}

// The outermost cells reach out for ever, so the grid can leave out the furthest few colliders.
void mt_grid_plan(mt_grid *grid, mt_leaf *leaves, uint32_t count, float grain) {
    const int bounded = (int)put_boundless_last(leaves, count), outliers = bounded / 64;
    float low[3] = {0}, size[3] = {0};
    for (int axis = 0; bounded && axis < 3; axis++) {
        low[axis] = select_leaf(leaves, bounded, outliers, axis);
        size[axis] = select_leaf(leaves, bounded, bounded - 1 - outliers, axis) - low[axis];
    }
    double side = fmax(grain, 1e-9);
    while ((floor(size[0] / side) + 1) * (floor(size[1] / side) + 1) * (floor(size[2] / side) + 1) >
           2.0 * bounded + 1) {
        side *= 1.25;
    }
    grid->corner = (mote_vec3){low[0], low[1], low[2]};
    grid->density = (float)(1 / side);
    for (int axis = 0; axis < 3; axis++) {
        grid->cells[axis] = (uint32_t)(size[axis] / side) + 1;
    }
}

typedef struct shortcuts {
    uint32_t nodes[MT_SHORTCUTS + 1], count;
} shortcuts;

static void add_if_near(shortcuts *list, const mt_node *nodes, uint32_t at, const mt_box *box) {
    if (mt_boxes_meet(nodes[at].low, nodes[at].high, box)) {
        list->nodes[list->count++] = at;
    }
}

// Replaces the largest subtree by those of its halves that meet the box, while there is room.
static shortcuts narrowed(shortcuts list, const mt_node *nodes, const mt_box *box) {
    for (;;) {
        uint32_t largest = 0, most = 1;
        shortcuts next = {.count = 0};
        for (uint32_t i = 0; i < list.count; i++) {
            const uint32_t size = nodes[list.nodes[i]].after - list.nodes[i];
            largest = size > most ? list.nodes[i] : largest;
            most = size > most ? size : most;
        }
        for (uint32_t i = 0; i < list.count; i++) {
            const bool splits = most > 1 && list.nodes[i] == largest;
            add_if_near(&next, nodes, list.nodes[i] + splits, box);
            if (splits) {
                add_if_near(&next, nodes, nodes[largest + 1].after, box);
            }
        }
        if (next.count > MT_SHORTCUTS) {
            return list;
        }
        if (most == 1) {
            return next;
        }
        list = next;
    }
}

typedef struct cell_range {
    uint32_t first[3], end[3];
} cell_range;

static mt_box reach_of(const mt_grid *grid, const cell_range *range) {
    float low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        const double corner = vec3_part(grid->corner, axis), side = 1.0 / grid->density;
        const double margin = 0.5 * side + BOX_ERROR * (fabs(corner) + side * range->end[axis]);
        low[axis] =
            range->first[axis] ? (float)(corner + range->first[axis] * side - margin) : -INFINITY;
        high[axis] = range->end[axis] < grid->cells[axis]
                         ? (float)(corner + range->end[axis] * side + margin)
                         : INFINITY;
    }
    return (mt_box){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

static void fill_range(const mt_grid *grid, const mt_node *nodes, cell_range range, shortcuts list,
                       uint32_t (*cells)[MT_SHORTCUTS]) {
    const mt_box reach = reach_of(grid, &range);
    list = narrowed(list, nodes, &reach);
    int axis = 0;
    for (int i = 1; i < 3; i++) {
        axis = range.end[i] - range.first[i] > range.end[axis] - range.first[axis] ? i : axis;
    }
    if (range.end[axis] - range.first[axis] == 1) {
        uint32_t *cell = cells[(range.first[2] * grid->cells[1] + range.first[1]) * grid->cells[0] +
                               range.first[0]];
        memset(cell, 0xff, sizeof *cells);
        memcpy(cell, list.nodes, list.count * sizeof *cell);
        return;
    }
    cell_range second = range;
    range.end[axis] = second.first[axis] = (range.first[axis] + range.end[axis]) / 2;
    fill_range(grid, nodes, range, list, cells);
    fill_range(grid, nodes, second, list, cells);
}

void mt_grid_fill(const mt_grid *grid, const mt_node *nodes, uint32_t (*cells)[MT_SHORTCUTS]) {
    shortcuts roots = {.count = 0};
    for (uint32_t at = 0; at < grid->still_nodes; at = nodes[at].after) {
        roots.nodes[roots.count++] = at;
    }
    fill_range(grid, nodes, (cell_range){.end = {grid->cells[0], grid->cells[1], grid->cells[2]}},
               roots, cells);
}
