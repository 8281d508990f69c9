// The neighbour grid: a build from unsorted points, their reordering, and one sum at each.
#include "cases.h"

#include <math.h>
#include <stdio.h>

extern const mote_part mt_wgsl_neighbours;

enum {
    NEIGHBOURS = 30, // within the radius, which is 1
    MOST = 1024,
    SAMPLES = 24
};

typedef struct particle {
    mote_vec3 position;
    float mass;
    mote_vec3 velocity;
    uint32_t id;
} particle;

typedef struct neighbours_work {
    uint32_t count;
    particle *particles, *sorted;
    float *densities; // in sorted order
    mote_neighbours_desc desc;
    mote_neighbour_grid grid;
    mote_shader shader;
    mote_neighbour_finder finder;
    double build_seconds; // of the last round
} neighbours_work;

static void scatter(neighbours_work *work) {
    const float side = cbrtf((float)work->count * (4.18879f / NEIGHBOURS));
    for (uint32_t i = 0; i < work->count; i++) {
        float unit[4];
        for (uint32_t k = 0; k < 4; k++) {
            unit[k] = mote_random_unit(mote_random(1, i, 0, k)) - 0.5f;
        }
        work->particles[i] =
            (particle){{unit[0] * side, unit[1] * side, unit[2] * side}, 1 + unit[3], .id = i};
    }
}

static float share_of(const particle *other, mote_vec3 at) {
    const mote_vec3 d = {other->position.x - at.x, other->position.y - at.y,
                         other->position.z - at.z};
    const float left = 1 - (d.x * d.x + d.y * d.y + d.z * d.z);
    return left > 0 ? other->mass * left : 0;
}

// Each particle is there once and counts itself, and some of the sums are worked out from all.
static mote_status check(neighbours_work *work) {
    bool right = true;
    for (uint32_t sample = 0; sample < SAMPLES; sample++) {
        const uint32_t index = mote_random(2, sample, 0, 0) % work->count;
        double density = 0;
        for (uint32_t i = 0; i < work->count; i++) {
            density += share_of(&work->particles[i], work->sorted[index].position);
        }
        right &= fabs(work->densities[index] - density) < 1e-3;
    }
    for (uint32_t i = 0; right && i < work->count; i++) {
        const particle *moved = &work->sorted[i];
        particle *first = &work->particles[moved->id % work->count];
        right = first->mass == moved->mass && work->densities[i] >= moved->mass;
        first->mass = -1;
    }
    return right ? MOTE_OK : mote_fail(MOTE_ERROR_STATE, "The sums or the order are wrong.");
}

static mote_status build_and_sum_in(mote_compute_pass pass, const neighbours_work *work) {
    MOTE_TRY(mote_neighbour_grid_build(work->grid, pass, &work->desc));
    MOTE_TRY(mote_neighbour_grid_bind(work->grid, work->shader));
    MOTE_TRY(mote_compute_pass_stage(pass, "sum"));
    return mote_dispatch(pass, work->shader, MOTE_DISPATCH(.items = work->count));
}

static mote_status record(void *user, uint32_t round) {
    (void)round;
    const neighbours_work *work = user;
    const mote_compute_pass pass = mote_compute_pass_begin(bench_gpu(), "build");
    return mote_compute_pass_finish(pass, build_and_sum_in(pass, work));
}

static mote_status time_on_gpu(neighbours_work *work, double *milliseconds) {
    const mote_renderer gpu = bench_gpu();
    const size_t size = work->count * sizeof(particle), sums_size = work->count * sizeof(float);
    const mote_buffer densities = mote_buffer_create(gpu, MOTE_BUFFER(.size = sums_size));
    work->desc.from = mote_buffer_create(gpu, MOTE_BUFFER(.data = work->particles, .size = size));
    work->desc.to = mote_buffer_create(gpu, MOTE_BUFFER(.size = size));
    work->grid = mote_neighbour_grid_create(gpu);
    work->shader = mote_shader_create_from(
        gpu, MOTE_SHADER(.parts = MOTE_PARTS(MOTE_LIBRARY("compute/item_index"),
                                             mote_neighbour_grid_part(), mt_wgsl_neighbours)));
    MOTE_TRY(mote_shader_set_buffer(work->shader, "sorted", work->desc.to));
    MOTE_TRY(mote_shader_set_buffer(work->shader, "densities", densities));
    MOTE_TRY(bench_time_frames(record, work, milliseconds));
    MOTE_TRY(mote_renderer_set_timing(gpu, true));
    MOTE_TRY(mote_frame_begin(gpu));
    MOTE_TRY(record(work, 0));
    MOTE_TRY(mote_frame_end(gpu));
    MOTE_TRY(bench_print_stages());
    MOTE_TRY(mote_buffer_read_wait(work->desc.to, 0, work->sorted, size));
    return mote_buffer_read_wait(densities, 0, work->densities, sums_size);
}

static mote_status build_and_sum(void *user, uint32_t round) {
    (void)round;
    neighbours_work *work = user;
    const double start = bench_seconds();
    mote_neighbour_cells cells;
    MOTE_TRY(mote_neighbour_finder_build(work->finder, &work->desc, &cells));
    work->build_seconds = bench_seconds() - start;
    for (uint32_t i = 0; i < work->count; i++) {
        const mote_vec3 at = work->sorted[i].position;
        uint32_t found[MOST];
        float density = 0, weight;
        const uint32_t count = mote_neighbours_find(&cells, at, found, MOST, &weight);
        for (uint32_t k = 0; k < count; k++) {
            density += share_of(&work->sorted[found[k]], at);
        }
        work->densities[i] = density * weight;
    }
    return MOTE_OK;
}

static mote_status time_on_cpu(neighbours_work *work, double *milliseconds) {
    work->desc.particles = work->particles;
    work->desc.sorted = work->sorted;
    work->finder = mote_neighbour_finder_create(NULL);
    const mote_status status = bench_time(build_and_sum, work, milliseconds);
    mote_neighbour_finder_destroy(work->finder);
    fprintf(stderr, "build %.2f ms\n", work->build_seconds * 1000);
    return status;
}

static mote_status run(mote_status (*measure)(neighbours_work *, double *), uint32_t count,
                       double *milliseconds) {
    neighbours_work work = {
        count, mote_allocate(NULL, count, sizeof(particle)),
        mote_allocate(NULL, count, sizeof(particle)), mote_allocate(NULL, count, sizeof(float)),
        *MOTE_NEIGHBOURS(.count = count, .stride = sizeof(particle), .radius = 1)};
    mote_status status = MOTE_ERROR_MEMORY;
    if (work.particles && work.sorted && work.densities) {
        scatter(&work);
        status = measure(&work, milliseconds);
        status = status == MOTE_OK ? check(&work) : status;
    }
    mote_release(NULL, work.particles);
    mote_release(NULL, work.sorted);
    mote_release(NULL, work.densities);
    return status;
}

mote_status bench_neighbours(uint32_t count, double *milliseconds) {
    return run(time_on_gpu, count, milliseconds);
}

mote_status bench_neighbours_cpu(uint32_t count, double *milliseconds) {
    return run(time_on_cpu, count, milliseconds);
}
