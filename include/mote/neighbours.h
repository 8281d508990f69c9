// Finds the particles near a point, in 2D or 3D, with no bounds to set. See docs/compute.md.
//
// A build sorts the particles by cell; within a cell they keep their order, so results repeat. A
// search gives each particle that is nearer than the radius, even one at the point itself. One
// whose position is not finite is sorted last, and never found.
//
// A search looks at the particles of 27 cells, or in 2D of 9: about six or three times as many as
// it finds. If those are more than `most`, it looks at every nth, and gives n as each one's weight.
#ifndef MOTE_NEIGHBOURS_H
#define MOTE_NEIGHBOURS_H

#include <mote/frame.h>
#include <mote/maths.h>

#define MOTE_NEIGHBOURS_MAX_COUNT (1U << 30)

typedef struct mote_neighbours_desc {
    size_t struct_size;
    uint32_t count;       // of particles
    uint32_t stride;      // bytes from one to the next: a multiple of 4
    uint32_t position_at; // the byte of each at which its two or three floats start; likewise
    uint32_t dimensions;  // 2 or 3; default 3
    float radius;         // of every search, in the units of the positions; 0 finds nothing

    // For a grid on the GPU. `to` is optional: another buffer, for the particles in sorted order.
    mote_buffer from, to;
    uint32_t most; // particles that a search looks at; default 4,096

    // For one on the CPU, likewise.
    const void *particles;
    void *sorted;
} mote_neighbours_desc;
#define MOTE_NEIGHBOURS(...) MOTE_DESC(mote_neighbours_desc, __VA_ARGS__)

// On the GPU. It keeps up to 36 bytes for each particle of its largest build, and half as much
// again once it has grown. One binding must hold the particles, and 16 bytes for each.

typedef struct mote_neighbour_grid {
    mote_id id;
} mote_neighbour_grid;

MOTE_API mote_neighbour_grid mote_neighbour_grid_create(mote_renderer gpu);
MOTE_API void mote_neighbour_grid_destroy(mote_neighbour_grid grid);

// Compiles ahead every pipeline that it may use.
MOTE_API mote_status mote_neighbour_grid_compile(mote_neighbour_grid grid);

// Takes a sort, and two dispatches more.
MOTE_API mote_status mote_neighbour_grid_build(mote_neighbour_grid grid, mote_compute_pass pass,
                                               const mote_neighbours_desc *desc);

// Join this before your own WGSL. It uses @group(2), with two storage buffers, and gives:
//
//   var near = neighbours_of(position);    a vec3f; in 2D its z is ignored
//   while next_neighbour(&near) {
//       near.index               u32: its place in sorted order
//       near.item                u32: its place in `from`
//       near.offset              vec3f: from the position to it
//       near.distance_squared    f32
//       near.weight              f32: how many it stands for
//   }
//
// Searches are fastest when each invocation takes the next particle in sorted order.
// `neighbour_at(index)` has that one's `position` and `item`.
MOTE_API mote_part mote_neighbour_grid_part(void);

// Gives such a shader the last build. Call it after each.
MOTE_API mote_status mote_neighbour_grid_bind(mote_neighbour_grid grid, mote_shader shader);

// On the CPU, in the same order. It keeps up to 24 bytes for each particle of its largest build, or
// twice that once it has grown.

typedef struct mote_neighbour_finder {
    mote_id id;
} mote_neighbour_finder;

// `allocator` may be NULL.
MOTE_API mote_neighbour_finder mote_neighbour_finder_create(const mote_allocator *allocator);
MOTE_API void mote_neighbour_finder_destroy(mote_neighbour_finder finder);

// What a build gives. It lasts until the finder's next, and any number of threads may search it.
typedef struct mote_neighbour_cells {
    // In sorted order:
    const uint32_t *items;  // each one's place in `particles`
    const float *x, *y, *z; // in 2D, z is 0
    // Private:
    const uint32_t *starts;
    uint32_t bits, rows;
    float per_cell, radius_squared;
} mote_neighbour_cells;

// A failure leaves `cells`, and what it points to, as they were.
MOTE_API mote_status mote_neighbour_finder_build(mote_neighbour_finder finder,
                                                 const mote_neighbours_desc *desc,
                                                 mote_neighbour_cells *cells);

// Writes places in sorted order to `found`, which has room for `most`, and gives how many.
// `weight` may be NULL.
MOTE_API uint32_t mote_neighbours_find(const mote_neighbour_cells *cells, mote_vec3 position,
                                       uint32_t *found, uint32_t most, float *weight);

#endif
