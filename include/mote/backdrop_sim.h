// The backdrop's CPU simulation, alone: one flat struct goes in, and one flat snapshot comes out.
// It links no GPU code, and neither holds a pointer, so both can cross to a Web Worker as bytes.
// mote/backdrop.h runs it for you, unless you ask it not to.
#ifndef MOTE_BACKDROP_SIM_H
#define MOTE_BACKDROP_SIM_H

#include <mote/maths.h>
#include <mote/object.h>

#define MOTE_BACKDROP_MAX_COUNT 2000000
#define MOTE_BACKDROP_MAX_COLORS 8
#define MOTE_BACKDROP_STEP_RATE 60 // steps a second

// The grids' nodes run from corner to corner of the canvas. Radii are as in mote_grid_source.
#define MOTE_BACKDROP_DENSITY_COLUMNS 81
#define MOTE_BACKDROP_DENSITY_ROWS 51
#define MOTE_BACKDROP_DENSITY_RADIUS 120
#define MOTE_BACKDROP_VELOCITY_COLUMNS 61
#define MOTE_BACKDROP_VELOCITY_ROWS 39
#define MOTE_BACKDROP_VELOCITY_RADIUS 180

// With MOTE_BACKDROP_LINKS, a click adds particles in place of its kick. They follow the first
// `count`: the nth to be added has the index count + n % MOTE_BACKDROP_MAX_ADDED.
#define MOTE_BACKDROP_ADDED_BY_CLICK 4
#define MOTE_BACKDROP_MAX_ADDED 128

// A particle links to at most this many, or to fewer if that could pass MOTE_BACKDROP_MAX_LINKS.
#define MOTE_BACKDROP_MAX_NEIGHBOURS 24
#define MOTE_BACKDROP_MAX_LINKS 1048576

// What can be built from the particles. Combine them with |.
enum {
    MOTE_BACKDROP_MESH = 1,
    MOTE_BACKDROP_DENSITY = 2,
    MOTE_BACKDROP_VELOCITY = 4,
    MOTE_BACKDROP_LINKS = 8
};

// Lengths are logical pixels, and times are seconds. Every number is finite, and within a million.
typedef struct mote_backdrop_input {
    uint32_t struct_size;
    uint32_t seed, count; // changing either, or going back a step, starts the simulation again
    uint32_t step;        // the step to run up to
    uint32_t max_steps;   // in one run; the steps before those are skipped; 0 for no limit
    uint32_t parts;       // what to build
    float width, height;  // at least 1; a new size stretches the positions
    mote_vec2 pointer;
    float pointer_radius;
    float pointer_force; // the acceleration toward the pointer, beside it; negative repels
    mote_vec2 click;
    float click_radius;
    float click_speed; // gained away from a click, beside it
    uint32_t clicks;   // since the start; a new total kicks once
    float speed;       // of the drift
    float max_distance;
    uint32_t color_count; // at least 1
    mote_color colors[MOTE_BACKDROP_MAX_COLORS];
} mote_backdrop_input;

typedef struct mote_backdrop_particle {
    float x, y, vx, vy;
    mote_color color;
} mote_backdrop_particle;

// Indices of particles: the two ends, then the third corners of the Delaunay triangles on each
// side, with the left as seen when y points up. On the hull, one is UINT32_MAX.
typedef struct mote_backdrop_edge {
    uint32_t start, end, left, right;
} mote_backdrop_edge;

// Two particles, each within the other's reach. A particle reaches as far as max_distance, or in a
// crowd, up to the first neighbour past its limit. So the longest links go first, and only there.
typedef struct mote_backdrop_link {
    uint32_t start, end; // start < end
    float reach;         // the lesser of the two: the length at which the link has faded away
} mote_backdrop_link;

// The start of a snapshot.
typedef struct mote_backdrop_snapshot {
    uint32_t size; // the bytes in use, with this header
    uint32_t seed, count, step, parts;
    float width, height;
    uint32_t edge_count, triangle_count; // of those with no side over max_distance
    // Where each array starts, in bytes from here. Only those in `parts` are filled in.
    uint32_t particles; // mote_backdrop_particle: `count`, then the added ones
    uint32_t density;   // a float a node
    uint32_t velocity;  // two floats a node
    uint32_t edges;     // mote_backdrop_edge
    uint32_t triangles; // three uint32_t each
    uint32_t links;     // mote_backdrop_link
    uint32_t link_count;
    uint32_t added; // by clicks since the start; only the last MOTE_BACKDROP_MAX_ADDED are kept
} mote_backdrop_snapshot;

// mote_backdrop_snapshot_at(snapshot, snapshot->edges) is the edges.
MOTE_INLINE const void *mote_backdrop_snapshot_at(const mote_backdrop_snapshot *snapshot,
                                                  uint32_t offset) {
    return (const char *)snapshot + offset;
}

// The bytes that any snapshot of that many particles fits in.
MOTE_API size_t mote_backdrop_snapshot_capacity(uint32_t count);

// One thread uses it at a time.
typedef struct mote_backdrop_sim {
    mote_id id;
} mote_backdrop_sim;

typedef struct mote_backdrop_sim_desc {
    size_t struct_size;
    mote_allocator allocator;
} mote_backdrop_sim_desc;
#define MOTE_BACKDROP_SIM(...) MOTE_DESC(mote_backdrop_sim_desc, __VA_ARGS__)

// `desc` may be NULL.
MOTE_API mote_backdrop_sim mote_backdrop_sim_create(const mote_backdrop_sim_desc *desc);
MOTE_API void mote_backdrop_sim_destroy(mote_backdrop_sim sim);

// Runs up to the input's step, and writes a snapshot into memory of `capacity` bytes that you own.
// The same inputs give the same bits on every platform. It allocates only for a larger count, or
// a part that it has not built before. A wrong input changes nothing.
MOTE_API mote_status mote_backdrop_sim_run(mote_backdrop_sim sim, const mote_backdrop_input *input,
                                           mote_backdrop_snapshot *snapshot, size_t capacity);

#endif
