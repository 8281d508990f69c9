#include "inputs.h"
#include "support/check.h"

#include <stdlib.h>

enum {
    MOST = 2000
};

static mote_backdrop_snapshot *first, *second;

static void run(mote_backdrop_sim sim, const mote_backdrop_input *input,
                mote_backdrop_snapshot *out) {
    assert_ok(mote_backdrop_sim_run(sim, input, out, mote_backdrop_snapshot_capacity(MOST)));
}

static void run_afresh(const mote_backdrop_input *input, mote_backdrop_snapshot *out) {
    const mote_backdrop_sim sim = mote_backdrop_sim_create(NULL);
    run(sim, input, out);
    mote_backdrop_sim_destroy(sim);
}

static void check_spread(const mote_backdrop_snapshot *snapshot) {
    int counts[4][4] = {0};
    for (uint32_t i = 0; i < snapshot->count; i++) {
        const mote_backdrop_particle p = particles_of(snapshot)[i];
        assert_true(p.x >= 0 && p.x <= snapshot->width && p.y >= 0 && p.y <= snapshot->height);
        counts[(int)(3.999f * p.y / snapshot->height)][(int)(3.999f * p.x / snapshot->width)]++;
    }
    for (int cell = 0; cell < 16; cell++) {
        const int row = cell / 4;
        assert_near(counts[row][cell % 4], MOST / 16.0, 4 * sqrt(MOST / 16.0));
    }
}

TEST(particles_stay_evenly_spread_through_time_and_resizes) {
    const mote_backdrop_sim sim = mote_backdrop_sim_create(NULL);
    mote_backdrop_input input = typical_input(MOST);
    input.speed = 120;
    const float sizes[][2] = {{1920, 1080}, {300, 1080}, {1, 1}, {1920, 1080}};
    for (int i = 0; i < 4; i++) {
        input.width = sizes[i][0];
        input.height = sizes[i][1];
        run(sim, &input, first);
        check_spread(first);
        input.step += input.width > 1 ? 600 : 0;
        run(sim, &input, first);
        check_spread(first);
    }
    mote_backdrop_sim_destroy(sim);
}

TEST(the_state_depends_on_the_step_and_not_on_the_runs) {
    mote_backdrop_input input = typical_input(300);
    const mote_backdrop_sim sim = mote_backdrop_sim_create(NULL);
    const uint32_t steps[] = {500, 0, 1, 8, 8, 60};
    for (size_t i = 0; i < MOTE_COUNT_OF(steps); i++) {
        input.step = steps[i];
        run(sim, &input, first);
    }
    run_afresh(&input, second);
    assert_memory_equal(first, second, first->size);

    input.step = 4000000000U;
    input.max_steps = 2;
    run(sim, &input, second);
    assert_near(particles_of(second)->x, particles_of(first)->x, 3);
    mote_backdrop_sim_destroy(sim);
}

// Compares one step with and without a force. Returns how many particles it reached.
static int check_force(const mote_backdrop_input *forced, float radius, float outward) {
    mote_backdrop_input calm = typical_input(MOST);
    calm.step = 1;
    run_afresh(&calm, first);
    run_afresh(forced, second);
    int reached = 0;
    for (int i = 0; i < MOST; i++) {
        const mote_backdrop_particle a = particles_of(first)[i], b = particles_of(second)[i];
        const float x = a.x - 900, y = a.y - 500, distance = hypotf(x, y);
        const float gained = ((b.vx - a.vx) * x + (b.vy - a.vy) * y) / distance;
        assert_near(gained, outward * fmax(1 - distance / radius, 0), 0.04 * fabsf(outward));
        assert_true(distance < radius + 1 || gained == 0);
        reached += gained != 0;
    }
    return reached;
}

TEST(the_pointer_and_clicks_act_within_their_radii) {
    mote_backdrop_input input = typical_input(MOST);
    input.step = 1;
    input.pointer = input.click = (mote_vec2){900, 500};
    input.pointer_force = 600;
    assert_uint_in_range(check_force(&input, 200, -10), 90, 150);
    input.pointer_force = -600;
    check_force(&input, 200, 10);
    input.pointer_force = 0;
    input.click_speed = 100;
    input.clicks = 1;
    assert_uint_in_range(check_force(&input, 150, 100), 45, 95);
}

static float distance_between(const mote_backdrop_snapshot *snapshot, uint32_t a, uint32_t b) {
    const mote_backdrop_particle *p = particles_of(snapshot);
    return hypotf(p[a].x - p[b].x, p[a].y - p[b].y);
}

TEST(the_mesh_keeps_exactly_the_short_edges) {
    mote_backdrop_input input = typical_input(200);
    run_afresh(&input, first);
    input.max_distance = 1e6f;
    run_afresh(&input, second);
    assert_int_equal(200 - second->edge_count + second->triangle_count, 1); // Euler's formula

    const mote_backdrop_edge *all = mote_backdrop_snapshot_at(second, second->edges);
    const mote_backdrop_edge *kept = mote_backdrop_snapshot_at(first, first->edges);
    uint32_t count = 0;
    for (uint32_t i = 0; i < second->edge_count; i++) {
        if (distance_between(second, all[i].start, all[i].end) <= 150) {
            assert_memory_equal(&all[i], &kept[count++], sizeof *all);
        }
    }
    assert_int_equal(first->edge_count, count);
    assert_uint_in_range(first->triangle_count, 100, second->triangle_count - 50);
    const uint32_t *corners = mote_backdrop_snapshot_at(first, first->triangles);
    for (uint32_t i = 0; i < 3 * first->triangle_count; i++) {
        assert_true(distance_between(first, corners[i], corners[i - i % 3 + (i + 1) % 3]) <= 150);
    }
    for (input.count = 0; input.count < 4; input.count++) {
        run_afresh(&input, first);
        assert_int_equal(first->edge_count, input.count * (input.count - 1) / 2);
    }
}

TEST(the_grids_follow_their_kernels) {
    const mote_backdrop_input input = typical_input(200);
    run_afresh(&input, first);
    double density = 0, weight = 0, flow = 0;
    for (int i = 0; i < 200; i++) {
        const mote_backdrop_particle p = particles_of(first)[i];
        const double squared = pow(p.x - 960, 2) + pow(p.y - 540, 2);
        density += exp(-squared / (120 * 120));
        weight += exp(-squared / (180 * 180));
        flow += exp(-squared / (180 * 180)) * p.vy;
    }
    const float *densities = mote_backdrop_snapshot_at(first, first->density);
    const mote_vec2 *velocities = mote_backdrop_snapshot_at(first, first->velocity);
    assert_near(densities[25 * 81 + 40], density, 0.01);
    assert_near(velocities[19 * 61 + 30].y, flow / weight, 0.02);
}

TEST(bad_input_changes_nothing_and_steady_runs_do_not_allocate) {
    counting_allocator counts = {0};
    const mote_backdrop_sim sim =
        mote_backdrop_sim_create(MOTE_BACKDROP_SIM(.allocator = counting_hooks(&counts)));
    mote_backdrop_input input = typical_input(100), bad = input;
    run(sim, &input, first);
    const size_t made = counts.made;
    bad.pointer.x = NAN;
    assert_fails(mote_backdrop_sim_run(sim, &bad, first, 1 << 20), MOTE_ERROR_ARGUMENT,
                 "pointer.x");
    bad.width = 0;
    assert_fails(mote_backdrop_sim_run(sim, &bad, first, 1 << 20), MOTE_ERROR_ARGUMENT,
                 "width is 0");
    assert_fails(mote_backdrop_sim_run(sim, &input, first, 99), MOTE_ERROR_ARGUMENT, "99 bytes");
    input.step = 30;
    run(sim, &input, first);
    run_afresh(&input, second);
    assert_memory_equal(first, second, first->size);
    assert_int_equal(counts.made, made);
    mote_backdrop_sim_destroy(sim);
    assert_int_equal(counts.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(particles_stay_evenly_spread_through_time_and_resizes),
        cmocka_unit_test(the_state_depends_on_the_step_and_not_on_the_runs),
        cmocka_unit_test(the_pointer_and_clicks_act_within_their_radii),
        cmocka_unit_test(the_mesh_keeps_exactly_the_short_edges),
        cmocka_unit_test(the_grids_follow_their_kernels),
        cmocka_unit_test(bad_input_changes_nothing_and_steady_runs_do_not_allocate),
    };
    first = malloc(mote_backdrop_snapshot_capacity(MOST));
    second = malloc(mote_backdrop_snapshot_capacity(MOST));
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(first);
    free(second);
    return failures;
}
