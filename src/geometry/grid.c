// Reading grids: checks, sampling and streamlines.
#include "geometry/lattice.h"

#include <math.h>

static mt_axis make_axis(uint32_t nodes, float origin, float length) {
    const double spacing = length == 0 || nodes < 2 ? 1 : (double)length / (nodes - 1);
    return (mt_axis){(int32_t)nodes, origin, spacing};
}

mote_status mt_lattice_read(mt_lattice *lattice, const mote_grid *given, const float *values,
                            uint32_t least_nodes) {
    mote_grid grid = {0};
    MOTE_TRY(mote_desc_read(&grid, sizeof grid, given, "mote_grid"));
    const uint64_t nodes = (uint64_t)grid.columns * grid.rows;
    if (grid.columns < least_nodes || grid.rows < least_nodes || nodes > MOTE_GRID_MAX_NODES) {
        return mote_fail(nodes > MOTE_GRID_MAX_NODES ? MOTE_ERROR_LIMIT : MOTE_ERROR_ARGUMENT,
                         "The grid is %u x %u; expected at least %u a side, and at most %u nodes.",
                         grid.columns, grid.rows, least_nodes, MOTE_GRID_MAX_NODES);
    }
    const mote_rect area = grid.area;
    const bool unset = area.x == 0 && area.y == 0 && area.width == 0 && area.height == 0;
    if (!unset && !(area.width > 0 && area.height > 0 && isfinite(area.x + area.width) &&
                    isfinite(area.y + area.height))) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The grid's area is %g x %g at %g, %g; expected a finite, positive size.",
                         area.width, area.height, area.x, area.y);
    }
    if (!values && nodes > 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The grid's values are NULL.");
    }
    *lattice = (mt_lattice){make_axis(grid.columns, area.x, area.width),
                            make_axis(grid.rows, area.y, area.height)};
    return MOTE_OK;
}

// The cell that holds a coordinate, and how far across it that is.
static size_t find_cell(const mt_axis *axis, double coordinate, float *fraction) {
    const double place = mt_axis_locate(axis, coordinate), last = axis->nodes - 1;
    const double clamped = place > 0 ? (place < last ? place : last) : 0;
    const int32_t cell = clamped < last ? (int32_t)clamped : axis->nodes - 2;
    *fraction = (float)(clamped - cell);
    return (size_t)cell;
}

static void interpolate(const mt_lattice *lattice, const float *values, size_t channels,
                        mote_vec2 point, float *sample) {
    float s = 0, t = 0;
    const size_t column = find_cell(&lattice->x, point.x, &s);
    const size_t row = find_cell(&lattice->y, point.y, &t);
    const float *top = values + (row * lattice->x.nodes + column) * channels;
    const float *bottom = top + lattice->x.nodes * channels;
    for (size_t c = 0; c < channels; c++) {
        sample[c] = (top[c] * (1 - s) + top[c + channels] * s) * (1 - t) +
                    (bottom[c] * (1 - s) + bottom[c + channels] * s) * t;
    }
}

static mote_status check_point(mote_vec2 point, const void *out) {
    if (!isfinite(point.x) || !isfinite(point.y)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The point is %g, %g; expected finite numbers.",
                         point.x, point.y);
    }
    return out ? MOTE_OK : mote_fail(MOTE_ERROR_ARGUMENT, "The place for the result is NULL.");
}

mote_status mote_grid_sample(const mote_grid *grid, const float *values, uint32_t channels,
                             mote_vec2 point, float *sample) {
    mt_lattice lattice = {0};
    MOTE_TRY(mt_lattice_read(&lattice, grid, values, 2));
    MOTE_TRY(check_point(point, sample));
    interpolate(&lattice, values, channels, point, sample);
    return MOTE_OK;
}

// The flow at a point, scaled to that length. False where it has no direction.
static bool find_step(const mt_lattice *lattice, const float *velocity, mote_vec2 point,
                      float length, mote_vec2 *step) {
    float flow[2];
    interpolate(lattice, velocity, 2, point, flow);
    const double speed = sqrt((double)flow[0] * flow[0] + (double)flow[1] * flow[1]);
    if (!(speed > 0 && isfinite(speed))) {
        return false;
    }
    *step = (mote_vec2){(float)(flow[0] / speed * length), (float)(flow[1] / speed * length)};
    return true;
}

mote_status mote_grid_streamline(const mote_grid *grid, const float *velocity, mote_vec2 start,
                                 float spacing, mote_vec2 *points, size_t capacity, size_t *count) {
    mt_lattice lattice = {0};
    MOTE_TRY(mt_lattice_read(&lattice, grid, velocity, 2));
    MOTE_TRY(check_point(start, points ? count : NULL));
    if (!isfinite(spacing) || spacing == 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "A streamline's spacing is %g; expected a finite number other than 0.",
                         spacing);
    }
    *count = 0;
    mote_vec2 at = start, last = {0, 0};
    while (*count < capacity && mt_axis_holds(&lattice.x, mt_axis_locate(&lattice.x, at.x)) &&
           mt_axis_holds(&lattice.y, mt_axis_locate(&lattice.y, at.y))) {
        points[(*count)++] = at;
        mote_vec2 half = {0, 0}, step = {0, 0};
        if (!find_step(&lattice, velocity, at, spacing / 2, &half) ||
            !find_step(&lattice, velocity, (mote_vec2){at.x + half.x, at.y + half.y}, spacing,
                       &step) ||
            step.x * half.x + step.y * half.y <= 0 || step.x * last.x + step.y * last.y < 0) {
            break;
        }
        at = (mote_vec2){at.x + step.x, at.y + step.y};
        last = step;
    }
    return MOTE_OK;
}
