// One scan of the grid, whatever the number of levels, finds a crossing on every line. Each line
// is then followed from cell to cell, so it comes out joined. Saddles use the asymptotic decider of
// Nielson and Hamann (1991).
#include <mote/contours.h>

#include "geometry/lattice.h"

#include <float.h>
#include <math.h>
#include <string.h>

// An edge of the grid is 2 × its first node, plus 1 if it runs down.
typedef struct seed {
    uint32_t edge;
    uint32_t next; // of the same level, counted from 1; 0 ends the list
} seed;

typedef struct level {
    float value;
    uint32_t index; // as given
    uint32_t seeds; // the head of its list
} level;

typedef struct contours {
    mote_allocator allocator;
    level *levels; // ascending
    seed *seeds;
    uint8_t *crossed; // a bit an edge, for the level being traced
    mote_contour_line *lines;
    mote_vec2 *points;
    size_t level_capacity, seed_capacity, crossed_capacity, line_capacity, point_capacity;
    uint32_t level_count, seed_count;
    mt_lattice lattice;
    const float *values;
    mote_contour_map map;
} contours;

// An edge that a line crosses: from a node at or above the level, by (dx, dy), to one below.
typedef struct crossing {
    int32_t x, y, dx, dy;
} crossing;

static void release(void *state) {
    contours *self = state;
    void *arrays[] = {self->levels, self->seeds, self->crossed, self->lines, self->points};
    for (size_t i = 0; i < MOTE_COUNT_OF(arrays); i++) {
        mote_release(&self->allocator, arrays[i]);
    }
}

static const mote_kind contours_kind = {"contour tracer", release};

mote_contours mote_contours_create(const mote_contours_desc *given) {
    mote_contours_desc desc = {0};
    mote_id id = 0;
    if (mote_desc_read(&desc, sizeof desc, given, "mote_contours_desc") != MOTE_OK) {
        return (mote_contours){mote_object_finish(0, mote_error_status())};
    }
    contours *self =
        mote_object_create(MOTE_OBJECT(.kind = &contours_kind, .state_size = sizeof *self,
                                       .allocator = &desc.allocator),
                           &id);
    if (self) {
        self->allocator = desc.allocator;
    }
    return (mote_contours){id};
}

void mote_contours_destroy(mote_contours handle) {
    mote_object_destroy(handle.id, &contours_kind);
}

// Makes room for one more item.
static inline mote_status extend(contours *self, void *array, size_t *capacity, uint32_t count,
                                 size_t item_size) {
    if (count < *capacity) {
        return MOTE_OK;
    }
    if (count >= 1U << 31) {
        return mote_fail(MOTE_ERROR_LIMIT, "The contours are past the limit of %u points.", count);
    }
    return mote_reserve(&self->allocator, array, capacity, count + 1, item_size);
}

// How many levels are at or below a value.
static uint32_t find_band(const contours *self, float value) {
    uint32_t low = 0, high = self->level_count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (self->levels[middle].value <= value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static mote_status read_levels(contours *self, const float *levels, size_t count) {
    if (count > MOTE_CONTOURS_MAX_LEVELS) {
        return mote_fail(MOTE_ERROR_LIMIT, "%zu contour levels are past the limit of %u.", count,
                         MOTE_CONTOURS_MAX_LEVELS);
    }
    MOTE_TRY(
        mote_reserve(&self->allocator, &self->levels, &self->level_capacity, count, sizeof(level)));
    self->level_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!isfinite(levels[i])) {
            return mote_fail(MOTE_ERROR_ARGUMENT, "Level %u is %g; expected a finite number.", i,
                             levels[i]);
        }
        const uint32_t place = find_band(self, levels[i]);
        memmove(self->levels + place + 1, self->levels + place, (i - place) * sizeof(level));
        self->levels[place] = (level){levels[i], i, 0};
        self->level_count++;
    }
    return MOTE_OK;
}

// Seeds each level that lies between two bands.
static mote_status add_seeds(contours *self, uint32_t edge, uint32_t band, uint32_t other) {
    const uint32_t end = band > other ? band : other;
    for (uint32_t i = band + other - end; i < end; i++) {
        MOTE_TRY(extend(self, &self->seeds, &self->seed_capacity, self->seed_count, sizeof(seed)));
        self->seeds[self->seed_count++] = (seed){edge, self->levels[i].seeds};
        self->levels[i].seeds = self->seed_count;
    }
    return MOTE_OK;
}

static mote_status seed_down(contours *self, uint32_t node) {
    const float top = self->values[node], bottom = self->values[node + self->lattice.x.nodes];
    if (!isfinite(top) || !isfinite(bottom)) {
        return MOTE_OK;
    }
    return add_seeds(self, 2 * node + 1, find_band(self, top), find_band(self, bottom));
}

// The first node from `node` on whose value is not in [low, high).
static uint32_t skip_band(const float *values, uint32_t node, uint32_t end, float low, float high) {
    for (; node + 8 <= end; node += 8) {
        const float *block = values + node;
        int32_t inside = -1;
        for (int k = 0; k < 8; k++) {
            inside &= -(int32_t)(block[k] >= low) & -(int32_t)(block[k] < high);
        }
        if (!inside) {
            break;
        }
    }
    while (node < end && values[node] >= low && values[node] < high) {
        node++;
    }
    return node;
}

// A line that crosses no row runs straight across, and has an end at the left border or at a hole.
static mote_status seed_row(contours *self, uint32_t row) {
    const uint32_t columns = self->lattice.x.nodes, end = (row + 1) * columns;
    uint32_t band = UINT32_MAX; // after the border or a hole
    for (uint32_t node = row * columns; node < end;) {
        if (!isfinite(self->values[node])) {
            band = UINT32_MAX;
            node++;
            continue;
        }
        const uint32_t next = find_band(self, self->values[node]);
        if (band != UINT32_MAX) {
            MOTE_TRY(add_seeds(self, 2 * (node - 1), band, next));
        } else {
            MOTE_TRY(row > 0 ? seed_down(self, node - columns) : MOTE_OK);
            MOTE_TRY((int32_t)row + 1 < self->lattice.y.nodes ? seed_down(self, node) : MOTE_OK);
        }
        band = next;
        node = skip_band(self->values, node + 1, end,
                         band > 0 ? self->levels[band - 1].value : -FLT_MAX,
                         band < self->level_count ? self->levels[band].value : INFINITY);
    }
    return MOTE_OK;
}

static bool is_same_point(mote_vec2 a, mote_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

// Appends the points from a crossing on, going forward (turn = 1) or backward (-1), until the line
// ends or closes.
static mote_status follow(contours *self, double height, crossing start, int32_t turn,
                          mote_contour_line *line) {
    const mt_axis across = self->lattice.x, down = self->lattice.y;
    const int32_t columns = across.nodes;
    const float *values = self->values;
    crossing at = start;
    int32_t node = at.y * columns + at.x;
    double high = values[node] - height, low = values[node + at.dy * columns + at.dx] - height;
    do {
        const int32_t lower = node + at.dy * columns + at.dx;
        const uint32_t edge = 2 * (uint32_t)(lower < node ? lower : node) + (at.dy != 0);
        self->crossed[edge / 8] |= 1U << edge % 8;
        const double t = high / (high - low);
        const mote_vec2 point = {(float)(across.origin + (at.x + t * at.dx) * across.spacing),
                                 (float)(down.origin + (at.y + t * at.dy) * down.spacing)};
        const uint32_t count = self->map.point_count;
        if (count == line->first || !is_same_point(point, self->points[count - 1])) {
            MOTE_TRY(extend(self, &self->points, &self->point_capacity, count, sizeof point));
            self->points[self->map.point_count++] = point;
        }

        const int32_t ahead_x = -at.dy * turn, ahead_y = at.dx * turn;
        if ((uint32_t)(at.x + ahead_x) >= (uint32_t)columns ||
            (uint32_t)(at.y + ahead_y) >= (uint32_t)down.nodes) {
            return MOTE_OK;
        }
        const int32_t ahead = ahead_y * columns + ahead_x;
        const double past_high = values[node + ahead] - height;
        const double past_low = values[lower + ahead] - height;
        if (!isfinite(past_high + past_low)) {
            return MOTE_OK;
        }
        if (past_low >= 0 && (past_high >= 0 || high * past_low >= low * past_high)) {
            at = (crossing){at.x + at.dx + ahead_x, at.y + at.dy + ahead_y, -ahead_x, -ahead_y};
            high = past_low;
        } else if (past_high >= 0) {
            at = (crossing){at.x + ahead_x, at.y + ahead_y, at.dx, at.dy};
            high = past_high;
            low = past_low;
        } else {
            at = (crossing){at.x, at.y, ahead_x, ahead_y};
            low = past_high;
        }
        node = at.y * columns + at.x;
    } while (at.x != start.x || at.y != start.y || at.dx != start.dx || at.dy != start.dy);
    line->closed = true;
    return MOTE_OK;
}

static mote_status trace_line(contours *self, const level *height, uint32_t edge) {
    const int32_t columns = self->lattice.x.nodes, node = (int32_t)(edge / 2);
    crossing start = {node % columns, node / columns, edge % 2 == 0, edge % 2 == 1};
    if (self->values[node] < height->value) {
        start = (crossing){start.x + start.dx, start.y + start.dy, -start.dx, -start.dy};
    }
    mote_contour_map *map = &self->map;
    mote_contour_line line = {.first = map->point_count, .level = height->index};
    MOTE_TRY(follow(self, height->value, start, -1, &line));
    for (uint32_t i = line.first, j = map->point_count - 1; i < j; i++, j--) {
        const mote_vec2 point = self->points[i];
        self->points[i] = self->points[j];
        self->points[j] = point;
    }
    if (!line.closed) {
        MOTE_TRY(follow(self, height->value, start, 1, &line));
    } else if (is_same_point(self->points[line.first], self->points[map->point_count - 1])) {
        map->point_count--;
    }
    line.count = map->point_count - line.first;
    if (line.count < 2) {
        map->point_count = line.first;
        return MOTE_OK;
    }
    MOTE_TRY(extend(self, &self->lines, &self->line_capacity, map->line_count, sizeof line));
    self->lines[map->line_count++] = line;
    return MOTE_OK;
}

static mote_status trace_level(contours *self, const level *height) {
    // Only the seeds' bits are read, so only those need clearing.
    for (uint32_t i = height->seeds; i != 0; i = self->seeds[i - 1].next) {
        self->crossed[self->seeds[i - 1].edge / 8] = 0;
    }
    for (uint32_t i = height->seeds; i != 0; i = self->seeds[i - 1].next) {
        const uint32_t edge = self->seeds[i - 1].edge;
        if (!(self->crossed[edge / 8] >> edge % 8 & 1)) {
            MOTE_TRY(trace_line(self, height, edge));
        }
    }
    return MOTE_OK;
}

mote_status mote_contours_trace(mote_contours handle, const mote_grid *grid, const float *values,
                                const float *levels, size_t level_count,
                                const mote_contour_map **map) {
    contours *self = mote_object_state(handle.id, &contours_kind);
    if (!self) {
        return mote_error_status();
    }
    if (!map || (level_count > 0 && !levels)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The levels, or the place for the map, are NULL.");
    }
    self->map = (mote_contour_map){0};
    self->seed_count = 0;
    self->values = values;
    MOTE_TRY(mt_lattice_read(&self->lattice, grid, values, 0));
    MOTE_TRY(read_levels(self, levels, level_count));
    const size_t nodes = (size_t)self->lattice.x.nodes * self->lattice.y.nodes;
    MOTE_TRY(
        mote_reserve(&self->allocator, &self->crossed, &self->crossed_capacity, nodes / 4 + 1, 1));

    mote_status status = MOTE_OK;
    for (int32_t row = 0; nodes > 0 && row < self->lattice.y.nodes && status == MOTE_OK; row++) {
        status = seed_row(self, (uint32_t)row);
    }
    for (uint32_t i = 0; i < self->level_count && status == MOTE_OK; i++) {
        status = trace_level(self, &self->levels[i]);
    }
    if (status != MOTE_OK) {
        self->map = (mote_contour_map){0};
        return status;
    }
    self->map.lines = self->lines;
    self->map.points = self->points;
    *map = &self->map;
    return MOTE_OK;
}
