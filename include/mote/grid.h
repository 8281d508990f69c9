// Regular grids: Gaussian density and velocity from particles, sampling, and streamlines.
#ifndef MOTE_GRID_H
#define MOTE_GRID_H

#include <mote/maths.h>
#include <mote/object.h>

#define MOTE_GRID_MAX_NODES (1U << 28)

// Where a grid's nodes lie. Its values are a separate array of floats, row after row.
typedef struct mote_grid {
    size_t struct_size;
    uint32_t columns, rows;
    // From the first node to the last. All zeros puts each node at (column, row).
    mote_rect area;
} mote_grid;
#define MOTE_GRID(...) MOTE_DESC(mote_grid, __VA_ARGS__)

// Holds the working memory for filling grids. One thread uses it at a time.
typedef struct mote_gridder {
    mote_id id;
} mote_gridder;

typedef struct mote_gridder_desc {
    size_t struct_size;
    mote_allocator allocator;
} mote_gridder_desc;
#define MOTE_GRIDDER(...) MOTE_DESC(mote_gridder_desc, __VA_ARGS__)

// `desc` may be NULL.
MOTE_API mote_gridder mote_gridder_create(const mote_gridder_desc *desc);
MOTE_API void mote_gridder_destroy(mote_gridder gridder);

// Particles to spread over a grid. At distance d, one weighs exp(-d² / radius²), to within 0.005.
typedef struct mote_grid_source {
    size_t struct_size;
    const float *particles; // each starts x, y; and for velocity, x, y, vx, vy
    size_t count;
    size_t stride; // floats from one particle to the next; default 2 for density, 4 for velocity
    float radius;
} mote_grid_source;
#define MOTE_GRID_SOURCE(...) MOTE_DESC(mote_grid_source, __VA_ARGS__)

// The calls from here on need at least 2 x 2 nodes. These two refuse a particle that is not finite,
// by its index, and then write nothing. They allocate only for a grid larger than any before.

// Writes one float a node: the sum of the weights.
MOTE_API mote_status mote_gridder_density(mote_gridder gridder, const mote_grid *grid,
                                          const mote_grid_source *source, float *density);

// Writes two floats a node: the weighted mean velocity. Where the weights sum to less than 0.01
// it is divided by that instead, so that it fades to zero far from every particle.
MOTE_API mote_status mote_gridder_velocity(mote_gridder gridder, const mote_grid *grid,
                                           const mote_grid_source *source, float *velocity);

// Interpolates `channels` floats a node bilinearly. A point outside takes the nearest edge's.
MOTE_API mote_status mote_grid_sample(const mote_grid *grid, const float *values, uint32_t channels,
                                      mote_vec2 point, float *sample);

// Follows a velocity grid from `start`, by the midpoint method, with points `spacing` apart; a
// negative spacing goes upstream. It stops after `capacity` points, before leaving the area, and
// where the flow is still, turns back or is not finite. A start outside the area gives no points.
MOTE_API mote_status mote_grid_streamline(const mote_grid *grid, const float *velocity,
                                          mote_vec2 start, float spacing, mote_vec2 *points,
                                          size_t capacity, size_t *count);

#endif
