#include "support/check.h"

#include <mote/grid.h>
#include <mote/random.h>

enum {
    COLUMNS = 31,
    ROWS = 21,
    NODES = COLUMNS * ROWS
};

static const mote_grid GRID = {sizeof GRID, COLUMNS, ROWS, {-100, 50, 300, 160}};
static mote_gridder gridder;

static mote_vec2 node_at(int node) {
    const int row = node / COLUMNS;
    return (mote_vec2){-100 + 10.0f * (node % COLUMNS), 50 + 8.0f * row};
}

static void compare_with_direct_sums(const float *particles, size_t count, float radius) {
    float density[NODES], velocity[2 * NODES];
    const mote_grid_source *source =
        MOTE_GRID_SOURCE(.particles = particles, .count = count, .stride = 4, .radius = radius);
    assert_ok(mote_gridder_density(gridder, &GRID, source, density));
    assert_ok(mote_gridder_velocity(gridder, &GRID, source, velocity));
    for (int node = 0; node < NODES; node++) {
        double weight = 0, flow[2] = {0, 0};
        for (const float *p = particles; p < particles + 4 * count; p += 4) {
            const double distance = hypotf(p[0] - node_at(node).x, p[1] - node_at(node).y);
            const double share = exp(-distance * distance / radius / radius);
            weight += share;
            flow[0] += share * p[2];
            flow[1] += share * p[3];
        }
        assert_near(density[node], weight, 0.005 * (count > 1 ? 1 + weight : 1));
        for (int axis = 0; axis < 2 && weight > 0.2; axis++) {
            assert_near(velocity[2 * node + axis], flow[axis] / weight, 0.02);
        }
    }
}

TEST(grids_match_direct_sums_for_narrow_and_wide_kernels) {
    const float radii[] = {0.01f, 4, 25, 40, 55, 120, 5000};
    for (uint32_t seed = 0; seed < 70; seed++) {
        float particles[4 * 60];
        for (uint32_t i = 0; i < 4 * 60; i++) {
            const float low[] = {-130, 30, -1, -1}, span[] = {360, 200, 2, 2};
            particles[i] = low[i % 4] + span[i % 4] * mote_random_unit(mote_random(seed, i, 0, 0));
        }
        compare_with_direct_sums(particles, seed < 14 ? 60 : 1, radii[seed % 7]);
    }
    compare_with_direct_sums((const float[]){-97, 53, 1, 1}, 1, 40);
    compare_with_direct_sums((const float[]){200, 210, 1, 1}, 1, 40);
    compare_with_direct_sums((const float[]){3e38f, -3e38f, 1, 1}, 1, 40);
}

TEST(a_bad_particle_is_refused_by_index_and_nothing_is_written) {
    float density[NODES] = {7};
    const float particles[] = {0, 60, 0, NAN};
    assert_fails(mote_gridder_density(
                     gridder, &GRID,
                     MOTE_GRID_SOURCE(.particles = particles, .count = 2, .radius = 9), density),
                 MOTE_ERROR_ARGUMENT, "Particle 1");
    assert_fails(mote_gridder_density(gridder, &GRID, MOTE_GRID_SOURCE(.radius = 0), density),
                 MOTE_ERROR_ARGUMENT, "radius");
    assert_near(density[0], 7, 0);
}

TEST(streamlines_circle_a_vortex_and_stop_at_the_border) {
    float velocity[2 * NODES], sample[2];
    for (int node = 0; node < NODES; node++) {
        velocity[2 * node] = 130 - node_at(node).y;
        velocity[2 * node + 1] = node_at(node).x - 50;
    }
    assert_ok(mote_grid_sample(&GRID, velocity, 2, (mote_vec2){53, 1000}, sample));
    assert_near(sample[0], -80, 1e-4);
    assert_near(sample[1], 3, 1e-4);

    mote_vec2 points[200];
    size_t count = 0;
    for (int way = -1; way <= 1; way += 2) {
        assert_ok(mote_grid_streamline(&GRID, velocity, (mote_vec2){100, 130}, 2.0f * way, points,
                                       200, &count));
        assert_int_equal(count, 200);
        for (int i = 0; i < 200; i++) {
            assert_near(points[i].x, 50 + 50 * cos(i * 0.04), 0.1);
            assert_near(points[i].y, 130 + 50 * sin(i * 0.04) * way, 0.1);
        }
    }
    assert_ok(mote_grid_streamline(&GRID, velocity, (mote_vec2){150, 130}, 2, points, 200, &count));
    assert_near(points[count - 1].y, 209, 1);
    assert_ok(mote_grid_streamline(&GRID, velocity, (mote_vec2){50, 130}, 2, points, 200, &count));
    assert_int_equal(count, 1);
    assert_ok(mote_grid_streamline(&GRID, velocity, (mote_vec2){0, 0}, 2, points, 200, &count));
    assert_int_equal(count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grids_match_direct_sums_for_narrow_and_wide_kernels),
        cmocka_unit_test(a_bad_particle_is_refused_by_index_and_nothing_is_written),
        cmocka_unit_test(streamlines_circle_a_vortex_and_stop_at_the_border),
    };
    gridder = mote_gridder_create(NULL);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mote_gridder_destroy(gridder);
    return failures;
}
