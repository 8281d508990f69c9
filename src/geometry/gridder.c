// Sums of Gaussians on a grid. The kernel is separable, and that is used in two ways. A narrow one
// is stamped for each particle, as the product of a row and a column. A wide one is smooth on the
// scale of a cell: each particle is shared among 4 x 4 nodes with the weights of cubic
// interpolation, and the grid is then blurred along each axis, whatever the number of particles.
#include "geometry/lattice.h"

#include <math.h>
#include <string.h>

static const double REACH = 3;       // radii, past which a weight counts as zero
static const double WIDE_KERNEL = 4; // cells in a radius
static const float LEAST_WEIGHT = 0.01f;

typedef struct gridder {
    mote_allocator allocator;
    float *memory;
    size_t capacity;
} gridder;

// Weights for a run of nodes along one axis.
typedef struct profile {
    int32_t first, count;
    float *weights;
} profile;

// Sums of the weight alone (1 channel), or of the weight, weight × vx and weight × vy (3).
typedef struct job {
    mt_lattice lattice;
    mote_grid_source source;
    size_t channels, row_size, size;
    float *sums, *spare, *row;
    profile across, down;
} job;

static void release(void *state) {
    gridder *self = state;
    mote_release(&self->allocator, self->memory);
}

static const mote_kind gridder_kind = {"gridder", release};

mote_gridder mote_gridder_create(const mote_gridder_desc *given) {
    mote_gridder_desc desc = {0};
    mote_id id = 0;
    if (mote_desc_read(&desc, sizeof desc, given, "mote_gridder_desc") != MOTE_OK) {
        return (mote_gridder){mote_object_finish(0, mote_error_status())};
    }
    gridder *self =
        mote_object_create(MOTE_OBJECT(.kind = &gridder_kind, .state_size = sizeof *self,
                                       .allocator = &desc.allocator),
                           &id);
    if (self) {
        self->allocator = desc.allocator;
    }
    return (mote_gridder){id};
}

void mote_gridder_destroy(mote_gridder handle) {
    mote_object_destroy(handle.id, &gridder_kind);
}

// In fours, which compilers turn into vector instructions.
static inline void add_scaled(float *restrict to, const float *restrict from, float scale,
                              size_t count) {
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        for (size_t k = 0; k < 4; k++) {
            to[i + k] += from[i + k] * scale;
        }
    }
    for (; i < count; i++) {
        to[i] += from[i] * scale;
    }
}

static inline void add_pairs(float *restrict to, const float *restrict a, const float *restrict b,
                             float scale, size_t count) {
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        for (size_t k = 0; k < 4; k++) {
            to[i + k] += (a[i + k] + b[i + k]) * scale;
        }
    }
    for (; i < count; i++) {
        to[i] += (a[i] + b[i]) * scale;
    }
}

static void gaussian_profile(profile *out, const mt_axis *axis, double place, double radius) {
    const double width = radius / axis->spacing;
    const double first = fmax(ceil(place - REACH * width), 0);
    const double last = fmin(floor(place + REACH * width), axis->nodes - 1);
    out->count = last >= first ? (int32_t)(last - first) + 1 : 0;
    if (out->count == 0) {
        return;
    }
    out->first = (int32_t)first;
    // From node to node the weight changes by a ratio, and that ratio by a constant.
    const double offset = (first - place) / width, step = 1 / width;
    const double change = mote_exp(-2 * step * step);
    double weight = mote_exp(-offset * offset), ratio = mote_exp(-(2 * offset + step) * step);
    for (int32_t i = 0; i < out->count; i++) {
        out->weights[i] = (float)weight;
        weight *= ratio;
        ratio *= change;
    }
}

static void cubic_profile(profile *out, const mt_axis *axis, double place) {
    const int32_t first = (int32_t)place - 1, latest = axis->nodes - 4;
    out->first = first < 0 ? 0 : first > latest ? latest : first;
    out->count = 4;
    const float t = (float)(place - out->first);
    out->weights[0] = (1 - t) * (t - 2) * (t - 3) * (1.0f / 6);
    out->weights[1] = t * (t - 2) * (t - 3) * 0.5f;
    out->weights[2] = t * (1 - t) * (t - 3) * 0.5f;
    out->weights[3] = t * (t - 1) * (t - 2) * (1.0f / 6);
}

static void stamp(const job *work, const float *particle) {
    const profile across = work->across, down = work->down;
    const size_t length = across.count * work->channels;
    const float *row = across.weights;
    if (work->channels == 3) {
        for (int32_t i = 0; i < across.count; i++) {
            work->row[3 * i] = row[i];
            work->row[3 * i + 1] = row[i] * particle[2];
            work->row[3 * i + 2] = row[i] * particle[3];
        }
        row = work->row;
    }
    for (int32_t j = 0; j < down.count; j++) {
        float *to = work->sums + (down.first + j) * work->row_size + across.first * work->channels;
        add_scaled(to, row, down.weights[j], length);
    }
}

// Convolves `size` floats, in which neighbouring nodes are `step` apart, with an even kernel.
static void blur_run(float *to, const float *from, size_t size, size_t step,
                     const profile *kernel) {
    memcpy(to, from, size * sizeof *to);
    for (int32_t k = 1; k < kernel->count; k++) {
        // The ends have a neighbour on one side only, and the middle on both or neither.
        const size_t shift = k * step, end = 2 * shift < size ? shift : size - shift;
        add_scaled(to, from + shift, kernel->weights[k], end);
        add_scaled(to + size - end, from + size - end - shift, kernel->weights[k], end);
        if (2 * shift < size) {
            add_pairs(to + shift, from, from + 2 * shift, kernel->weights[k], size - 2 * shift);
        }
    }
}

static void blur(job *work) {
    gaussian_profile(&work->across, &work->lattice.x, 0, work->source.radius);
    gaussian_profile(&work->down, &work->lattice.y, 0, work->source.radius);
    for (size_t row = 0; row < work->size; row += work->row_size) {
        blur_run(work->spare + row, work->sums + row, work->row_size, work->channels,
                 &work->across);
    }
    blur_run(work->sums, work->spare, work->size, work->row_size, &work->down);
}

static bool suits_blur(const mt_axis *axis, double radius) {
    return axis->nodes >= 4 && radius >= WIDE_KERNEL * axis->spacing;
}

static void sum_particles(job *work) {
    const mote_grid_source *source = &work->source;
    const mt_axis *x = &work->lattice.x, *y = &work->lattice.y;
    const bool blurred = suits_blur(x, source->radius) && suits_blur(y, source->radius);
    memset(work->sums, 0, work->size * sizeof *work->sums);
    // First those that the blur will spread; then the others, such as those outside the area.
    for (int exact = !blurred; exact < 2; exact++) {
        for (size_t i = 0; i < source->count; i++) {
            const float *particle = source->particles + i * source->stride;
            const double column = mt_axis_locate(x, particle[0]);
            const double row = mt_axis_locate(y, particle[1]);
            if ((blurred && mt_axis_holds(x, column) && mt_axis_holds(y, row)) == exact) {
                continue;
            }
            if (exact) {
                gaussian_profile(&work->across, x, column, source->radius);
                gaussian_profile(&work->down, y, row, source->radius);
            } else {
                cubic_profile(&work->across, x, column);
                cubic_profile(&work->down, y, row);
            }
            stamp(work, particle);
        }
        if (!exact) {
            blur(work);
        }
    }
}

static mote_status read_source(mote_grid_source *source, const mote_grid_source *given,
                               size_t numbers) {
    MOTE_TRY(mote_desc_read(source, sizeof *source, given, "mote_grid_source"));
    source->stride = source->stride ? source->stride : numbers;
    if (!(source->radius > 0 && isfinite(source->radius))) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The kernel's radius is %g; expected more than 0.",
                         source->radius);
    }
    if (source->stride < numbers || (source->count > 0 && !source->particles)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The particles are %s, with a stride of %zu; expected %zu floats each.",
                         source->particles ? "given" : "NULL", source->stride, numbers);
    }
    for (size_t i = 0; i < source->count; i++) {
        const float *particle = source->particles + i * source->stride;
        for (size_t k = 0; k < numbers; k++) {
            if (!isfinite(particle[k])) {
                return mote_fail(MOTE_ERROR_ARGUMENT,
                                 "Particle %zu holds %g; expected finite numbers.", i, particle[k]);
            }
        }
    }
    return MOTE_OK;
}

static mote_status fill(mote_gridder handle, const mote_grid *grid, const mote_grid_source *source,
                        size_t channels, float *out) {
    gridder *self = mote_object_state(handle.id, &gridder_kind);
    if (!self) {
        return mote_error_status();
    }
    job work = {.channels = channels};
    MOTE_TRY(mt_lattice_read(&work.lattice, grid, out, 2));
    MOTE_TRY(read_source(&work.source, source, channels + 1));
    const size_t columns = work.lattice.x.nodes, rows = work.lattice.y.nodes;
    work.row_size = columns * channels;
    work.size = work.row_size * rows;
    MOTE_TRY(mote_reserve(&self->allocator, &self->memory, &self->capacity,
                          2 * work.size + work.row_size + columns + rows, sizeof(float)));
    work.sums = self->memory;
    work.spare = work.sums + work.size;
    work.row = work.spare + work.size;
    work.across.weights = work.row + work.row_size;
    work.down.weights = work.across.weights + columns;

    sum_particles(&work);
    for (const float *sum = work.sums; sum < work.sums + work.size; sum += channels) {
        if (channels == 1) {
            *out++ = sum[0] > 0 ? sum[0] : 0;
        } else {
            const float weight = sum[0] > LEAST_WEIGHT ? sum[0] : LEAST_WEIGHT;
            *out++ = sum[1] / weight;
            *out++ = sum[2] / weight;
        }
    }
    return MOTE_OK;
}

mote_status mote_gridder_density(mote_gridder handle, const mote_grid *grid,
                                 const mote_grid_source *source, float *density) {
    return fill(handle, grid, source, 1, density);
}

mote_status mote_gridder_velocity(mote_gridder handle, const mote_grid *grid,
                                  const mote_grid_source *source, float *velocity) {
    return fill(handle, grid, source, 3, velocity);
}
