// The neighbour grid on the CPU: a counting sort into the cells of cells.wgsl.
#include "table.h"

#include <math.h>
#include <string.h>

#define MOST_ROWS 9
#define AHEAD 24  // particles whose memory is fetched early, since it lies in no order
#define COLUMNS 5 // x, y, z, items and keys

typedef struct finder_state {
    mote_allocator allocator;
    uint32_t *words;
    size_t capacity;
} finder_state;

static void destroy(void *state) {
    const finder_state *finder = state;
    mote_release(&finder->allocator, finder->words);
}

static const mote_kind finder_kind = {"neighbour finder", destroy};

mote_neighbour_finder mote_neighbour_finder_create(const mote_allocator *allocator) {
    mote_id id = 0;
    finder_state *finder =
        mote_object_create(MOTE_OBJECT(.kind = &finder_kind, .state_size = sizeof(finder_state),
                                       .allocator = allocator),
                           &id);
    if (finder && allocator) {
        finder->allocator = *allocator;
    }
    return (mote_neighbour_finder){id};
}

void mote_neighbour_finder_destroy(mote_neighbour_finder finder) {
    mote_object_destroy(finder.id, &finder_kind);
}

static bool is_finite(mote_vec3 position) {
    return isfinite(position.x) && isfinite(position.y) && isfinite(position.z);
}

static uint32_t cell_of(float coordinate, float per_cell) {
    const float cells = coordinate * per_cell;
    const float kept = cells < -1e9f ? -1e9f : cells > 1e9f ? 1e9f : cells;
    const int32_t whole = (int32_t)kept;
    return (uint32_t)(whole - ((float)whole > kept));
}

static uint32_t place_of(uint32_t bits, uint32_t x, uint32_t y, uint32_t z) {
    return (((y * 0xc13fa9a9U + z * 0x91e10da5U) >> (32 - bits)) + x) & ((1U << bits) - 1);
}

static uint32_t key_of(const mt_neighbour_table *table, mote_vec3 at) {
    return is_finite(at) ? place_of(table->bits, cell_of(at.x, table->per_cell),
                                    cell_of(at.y, table->per_cell), cell_of(at.z, table->per_cell))
                         : 1U << table->bits;
}

static mote_vec3 position_of(const mote_neighbours_desc *desc, size_t item) {
    const char *at = (const char *)desc->particles + item * desc->stride + desc->position_at;
    mote_vec3 position = {0};
    memcpy(&position, at, 2 * sizeof(float));
    if (desc->dimensions == 3) {
        memcpy(&position.z, at + 2 * sizeof(float), sizeof(float));
    }
    return position;
}

// `starts` has three words more than there are cells.
static void sort(const mote_neighbours_desc *desc, const mt_neighbour_table *table, uint32_t *keys,
                 uint32_t *starts, uint32_t *items) {
    const size_t cells = (size_t)1 << table->bits;
    memset(starts, 0, (cells + 3) * sizeof *starts);
    for (size_t item = 0; item < desc->count; item++) {
        keys[item] = key_of(table, position_of(desc, item));
    }
    for (size_t item = 0; item < desc->count; item++) {
        starts[keys[item] + 2]++;
    }
    for (size_t cell = 2; cell < cells + 2; cell++) {
        starts[cell] += starts[cell - 1];
    }
    // Each cell's cursor ends as the start of the next.
    for (uint32_t item = 0; item < desc->count; item++) {
        if (item + AHEAD < desc->count) {
            __builtin_prefetch(&items[starts[keys[item + AHEAD] + 1]]);
        }
        items[starts[keys[item] + 1]++] = item;
    }
}

static mote_status check_arrays(const mote_neighbours_desc *desc,
                                const mote_neighbour_cells *cells) {
    if (!cells || (desc->count > 0 && !desc->particles)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' is NULL.", cells ? "particles" : "cells");
    }
    if (desc->sorted && desc->sorted == desc->particles) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'sorted' is written, so it needs memory to itself.");
    }
    return MOTE_OK;
}

mote_status mote_neighbour_finder_build(mote_neighbour_finder handle,
                                        const mote_neighbours_desc *given,
                                        mote_neighbour_cells *cells) {
    finder_state *finder = mote_object_state(handle.id, &finder_kind);
    if (!finder) {
        return mote_error_status();
    }
    mote_neighbours_desc desc;
    mt_neighbour_table table;
    MOTE_TRY(mt_neighbours_read(&desc, given, &table));
    MOTE_TRY(check_arrays(&desc, cells));
    const size_t count = desc.count;
    const uint64_t words = (uint64_t)COLUMNS * count + (1ULL << table.bits) + 3;
    MOTE_TRY(mote_reserve(&finder->allocator, &finder->words, &finder->capacity,
                          words < SIZE_MAX ? (size_t)words : SIZE_MAX, sizeof(uint32_t)));
    float *x = (float *)finder->words, *y = x + count, *z = y + count;
    uint32_t *items = finder->words + 3 * count, *keys = items + count, *starts = keys + count;
    sort(&desc, &table, keys, starts, items);
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count) {
            __builtin_prefetch((const char *)desc.particles +
                               (size_t)items[i + AHEAD] * desc.stride);
        }
        const mote_vec3 position = position_of(&desc, items[i]);
        x[i] = position.x;
        y[i] = position.y;
        z[i] = position.z;
        if (desc.sorted) {
            memcpy((char *)desc.sorted + i * desc.stride,
                   (const char *)desc.particles + (size_t)items[i] * desc.stride, desc.stride);
        }
    }
    *cells = (mote_neighbour_cells){
        items, x, y, z, starts, table.bits, table.rows, table.per_cell, desc.radius * desc.radius};
    return MOTE_OK;
}

typedef struct run {
    uint32_t first, end;
} run;

// A run that passes the end of the table is given as two. Gives how many there are.
static uint32_t find_runs(const mote_neighbour_cells *cells, mote_vec3 at,
                          run runs[MOST_ROWS + 1]) {
    const uint32_t x = cell_of(at.x, cells->per_cell), y = cell_of(at.y, cells->per_cell);
    const uint32_t z = cell_of(at.z, cells->per_cell), size = 1U << cells->bits;
    uint32_t count = 0;
    for (uint32_t row = 0; row < cells->rows; row++) {
        const uint32_t low =
            place_of(cells->bits, x - 1, y + row % 3 - 1, z + row / 3 - cells->rows / MOST_ROWS);
        runs[count++] = (run){cells->starts[low], cells->starts[low + 3 < size ? low + 3 : size]};
        if (low + 3 > size) {
            runs[count++] = (run){0, cells->starts[low + 3 - size]};
        }
    }
    return count;
}

typedef float four __attribute__((vector_size(16)));
typedef int32_t four_masks __attribute__((vector_size(16)));

static four four_from(const float *column, float center) {
    four values;
    memcpy(&values, column, sizeof values);
    return values - center;
}

// Writes each that it looks at, and keeps it only if it is near: a branch would often be missed.
static uint32_t *look_at_fours(const mote_neighbour_cells *cells, mote_vec3 at, run *left,
                               uint32_t *found) {
    const float *xs = cells->x, *ys = cells->y, *zs = cells->z, reach = cells->radius_squared;
    uint32_t i = left->first;
    for (const uint32_t end = left->end; i + 4 <= end; i += 4) {
        const four x = four_from(xs + i, at.x), y = four_from(ys + i, at.y);
        const four z = four_from(zs + i, at.z);
        const four_masks near = x * x + y * y + z * z < reach;
        *found = i;
        found -= near[0];
        *found = i + 1;
        found -= near[1];
        *found = i + 2;
        found -= near[2];
        *found = i + 3;
        found -= near[3];
    }
    left->first = i;
    return found;
}

uint32_t mote_neighbours_find(const mote_neighbour_cells *cells, mote_vec3 position,
                              uint32_t *found, uint32_t most, float *weight) {
    const bool ready = cells && cells->starts && cells->radius_squared > 0 && found && most > 0;
    const mote_vec3 at = {position.x, position.y, ready && cells->rows == 3 ? 0 : position.z};
    run runs[MOST_ROWS + 1];
    const uint32_t run_count = ready && is_finite(at) ? find_runs(cells, at, runs) : 0;
    uint32_t count = 0, step = 1, skip = 0, *next = found;
    for (uint32_t i = 0; i < run_count; i++) {
        count += runs[i].end - runs[i].first;
    }
    if (count > most) {
        uint32_t bits[2];
        memcpy(bits, &at, sizeof bits);
        step = (count - 1) / most + 1;
        skip = ((bits[0] ^ bits[1] >> 3) * 0x9e3779b9U >> 8) % step;
    }
    for (run *left = runs; left < runs + run_count; left++) {
        next = step == 1 ? look_at_fours(cells, at, left, next) : next;
        uint32_t i = left->first + skip;
        for (; i < left->end; i += step) {
            const float x = cells->x[i] - at.x, y = cells->y[i] - at.y, z = cells->z[i] - at.z;
            *next = i;
            next += x * x + y * y + z * z < cells->radius_squared;
        }
        skip = i - left->end;
    }
    if (weight) {
        *weight = (float)step;
    }
    return run_count ? (uint32_t)(next - found) : 0;
}
