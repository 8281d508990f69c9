// What the GPU holds, against the CPU simulation and exact geometry.
#include "inputs.h"
#include "rig.h"
#include "support/gpu.h"

#include <mote/delaunay.h>
#include <mote/random.h>

#include <stdlib.h>

extern const mote_part mt_wgsl_backdrop_modes_fluid_solver;

enum {
    MOST = 8000
};

static mote_renderer gpu;
static mote_backdrop_particle particles[MOST];
static mote_backdrop_snapshot *snapshot;

static void read_particles(const mote_backdrop_mode_context *probe, size_t count) {
    assert_ok(
        mote_buffer_read_wait(probe->buffers->particles, 0, particles, count * sizeof *particles));
}

// A canvas of 1920 x 1080 logical pixels that is cheap to draw.
static rig open_wide(bool offline, const char *changes) {
    rig r = rig_open(gpu, 240, 135, offline, changes);
    assert_ok(mote_target_set_pixel_ratio(r.target, 0.125f));
    rig_set(&r, PLAIN "palette=red,blue");
    return r;
}

static void simulate(mote_backdrop_sim sim, const mote_backdrop_input *input) {
    assert_ok(mote_backdrop_sim_run(sim, input, snapshot, mote_backdrop_snapshot_capacity(MOST)));
}

static void compare_floats(mote_buffer buffer, uint32_t offset, size_t count, double tolerance) {
    static float got[8 * MOST];
    assert_ok(mote_buffer_read_wait(buffer, 0, got, count * sizeof *got));
    const float *expected = mote_backdrop_snapshot_at(snapshot, offset);
    for (size_t i = 0; i < count; i++) {
        assert_near(got[i], expected[i], tolerance);
    }
}

TEST(both_simulations_agree_through_a_pointer_a_click_and_a_resize) {
    const char *const simulations[] = {"simulation=cpu", "simulation=gpu"};
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        rig r = open_wide(true, simulations[on_gpu]);
        const mote_backdrop_mode_context *probe =
            rig_probe(&r, MOTE_BACKDROP_DENSITY | MOTE_BACKDROP_VELOCITY);
        assert_ok(mote_backdrop_set_pointer(r.backdrop, (mote_pointer){900, 500, true, true}));
        rig_frame(&r, 30);

        const mote_backdrop_sim sim = mote_backdrop_sim_create(NULL);
        mote_backdrop_input input = typical_input(200);
        input.pointer = input.click = (mote_vec2){900, 500};
        input.pointer_force = r.settings.pointer_force;
        input.click_speed = r.settings.click_speed;
        input.clicks = 1;
        input.step = 30;
        simulate(sim, &input);
        compare_floats(probe->buffers->density, snapshot->density, 81 * 51, 0.02);
        compare_floats(probe->buffers->velocity, snapshot->velocity, 2 * 61 * 39, 0.5);
        compare_floats(probe->buffers->particles, snapshot->particles, 8 * 200, 0.02);

        assert_ok(mote_target_resize(r.target, 0, 0));
        rig_frame(&r, 30);
        assert_ok(mote_target_resize(r.target, 40, 135));
        rig_frame(&r, 30);
        read_particles(probe, 200);
        for (int i = 0; i < 200; i++) {
            assert_near(particles[i].x, particles_of(snapshot)[i].x / 6, 0.02);
            assert_near(particles[i].y, particles_of(snapshot)[i].y, 0.02);
        }
        mote_backdrop_sim_destroy(sim);
        rig_close(&r);
    }
}

TEST(snapshots_from_elsewhere_are_followed_smoothly_even_when_late) {
    const mote_backdrop_sim sim = mote_backdrop_sim_create(NULL);
    rig r = open_wide(false, "simulation=external;count=50;speed=60");
    const mote_backdrop_mode_context *probe = rig_probe(&r, 0);
    read_particles(probe, 50);
    mote_backdrop_input input = {.struct_size = sizeof input};
    for (int frame = 1; frame < 120; frame++) {
        const mote_backdrop_particle before = particles[0];
        rig_frame(&r, frame / 2.0);
        read_particles(probe, 50);
        const float moved = hypotf(particles[0].x - before.x, particles[0].y - before.y);
        const float due = hypotf(before.vx, before.vy) / 120;
        const bool is_stalled = frame >= 40 && frame < 60;
        assert_true(moved < 6 * due);
        if ((frame > 20 && frame < 40) || frame > 100) {
            assert_near(moved / due, 1, 0.15);
        }
        if (!is_stalled && mote_backdrop_take_input(r.backdrop, &input) == MOTE_OK) {
            simulate(sim, &input);
            assert_ok(mote_backdrop_put_snapshot(r.backdrop, snapshot, snapshot->size));
        }
    }
    assert_int_equal(mote_backdrop_take_input(r.backdrop, &input), MOTE_PENDING);
    assert_fails(mote_backdrop_put_snapshot(r.backdrop, snapshot, snapshot->size - 1),
                 MOTE_ERROR_FORMAT, "not a whole");

    // One from another run is dropped.
    const float x = particles[0].x;
    input.seed++;
    simulate(sim, &input);
    assert_ok(mote_backdrop_put_snapshot(r.backdrop, snapshot, snapshot->size));
    rig_frame(&r, 63);
    read_particles(probe, 50);
    assert_near(particles[0].x, x, 10);
    snapshot->edges = UINT32_MAX - 3;
    assert_fails(mote_backdrop_put_snapshot(r.backdrop, snapshot, snapshot->size),
                 MOTE_ERROR_FORMAT, "not a whole");
    mote_backdrop_sim_destroy(sim);
    rig_close(&r);
}

static int compare_edges(const void *a, const void *b) {
    return memcmp(a, b, sizeof(mote_backdrop_edge));
}

static bool is_short(uint32_t a, uint32_t b) {
    return hypotf(particles[a].x - particles[b].x, particles[a].y - particles[b].y) <= 150;
}

// Edges count as equal only if the triangles on both sides are too.
static void compare_meshes(const mote_backdrop_mode_context *probe) {
    static mote_backdrop_edge edges[3 * MOST];
    static mote_vec2 points[MOST];
    mote_range draws[3];
    assert_ok(mote_buffer_read_wait(probe->buffers->draws, 0, draws, sizeof draws));
    assert_ok(mote_buffer_read_wait(probe->buffers->edges, 0, edges, sizeof edges));
    qsort(edges, draws[1].instances, sizeof *edges, compare_edges);
    read_particles(probe, MOST);
    for (int i = 0; i < MOST; i++) {
        points[i] = (mote_vec2){particles[i].x, particles[i].y};
    }
    const mote_delaunay delaunay = mote_delaunay_create(NULL);
    const mote_triangulation *mesh = NULL;
    assert_ok(mote_delaunay_triangulate(delaunay, mote_floats((float *)points, 2 * MOST), &mesh));

    const uint32_t *corners = mesh->triangles;
    uint32_t visible = 0, shared = 0, triangles = 0;
    for (uint32_t e = 0; e < 3 * mesh->triangle_count; e++) {
        const uint32_t twin = mesh->halfedges[e], a = corners[e], b = corners[mote_next_edge(e)];
        const uint32_t left = corners[mote_next_edge(mote_next_edge(e))];
        const uint32_t right =
            twin == MOTE_NO_EDGE ? twin : corners[mote_next_edge(mote_next_edge(twin))];
        triangles += e % 3 == 0 && is_short(a, b) && is_short(b, left) && is_short(left, a);
        if (e < twin && is_short(a, b)) {
            const mote_backdrop_edge edge = a < b ? (mote_backdrop_edge){a, b, left, right}
                                                  : (mote_backdrop_edge){b, a, right, left};
            visible++;
            shared += bsearch(&edge, edges, draws[1].instances, sizeof edge, compare_edges) != NULL;
        }
    }
    print_message("%u of %u edges agree; the GPU has %u\n", shared, visible, draws[1].instances);
    assert_true(visible > MOST && shared >= 0.999 * visible &&
                shared >= 0.999 * draws[1].instances);
    assert_near(draws[2].instances, triangles, 0.001 * triangles);
    mote_delaunay_destroy(delaunay);
}

TEST(the_gpu_mesh_agrees_on_uniform_clustered_and_repeated_points) {
    rig r = open_wide(true, "simulation=gpu;count=8000;speed=0");
    const mote_backdrop_mode_context *probe = rig_probe(&r, MOTE_BACKDROP_MESH);
    compare_meshes(probe);
    const float spreads[] = {90, 12, 1};
    for (uint32_t round = 0; round < 3; round++) {
        for (uint32_t i = 0; i < MOST; i++) {
            const uint32_t id = round == 2 ? i % 7000 : i;
            const float radius =
                spreads[round] * sqrtf(-2 * logf(1 - mote_random_unit(mote_random(1, id, 0, 0))));
            const float angle = 6.2832f * mote_random_unit(mote_random(1, id, 0, 1));
            particles[i].x = 400 + (float)(mote_mix(id % 9) % 1100) + radius * cosf(angle);
            particles[i].y = 400 + (float)(mote_mix(id % 9 + 9) % 280) + radius * sinf(angle);
        }
        assert_ok(mote_buffer_write(probe->buffers->particles, 0, particles, sizeof particles));
        rig_frame(&r, 1 + round);
        compare_meshes(probe);
    }
    rig_close(&r);
}

static double total_divergence(const mote_vec2 *faces) {
    double sum = 0;
    for (int i = 0; i < 4096; i++) {
        const double across = (i % 64 < 63 ? faces[i + 1].x : 0) - faces[i].x;
        const double down = (i / 64 < 63 ? faces[i + 64].y : 0) - faces[i].y;
        sum += pow(across / 1920 + down / 1080, 2);
    }
    return sqrt(sum);
}

static float whirl(int x, int y) {
    return 1e5f * sinf((float)MOTE_PI * x / 64) * sinf((float)MOTE_PI * y / 64);
}

TEST(projection_removes_divergence_and_keeps_a_whirl) {
    rig r = open_wide(true, "count=0");
    const mote_shader solver =
        mote_backdrop_mode_shader(rig_probe(&r, 0), mt_wgsl_backdrop_modes_fluid_solver);
    static mote_vec2 curl[4096], given[4096], projected[4096];
    for (int i = 0; i < 4096; i++) {
        const int x = i % 64, y = i / 64;
        curl[i] = (mote_vec2){(whirl(x, y + 1) - whirl(x, y)) / 1080,
                              (whirl(x, y) - whirl(x + 1, y)) / 1920};
        given[i] = (mote_vec2){curl[i].x + (x > 0) * ((float)(mote_mix(i) % 201) - 100) / 500,
                               curl[i].y + 3 * sinf((float)MOTE_PI * y / 8)};
    }
    const mote_buffer fluid = mote_shader_buffer(solver, "fluid");
    assert_ok(mote_buffer_write(fluid, 8 + sizeof given, given, sizeof given));
    assert_ok(mote_compute(solver, MOTE_DISPATCH(.entry = "project", .workgroups = {1})));
    assert_ok(mote_buffer_read_wait(fluid, 8, projected, sizeof projected));
    print_message("divergence left: %g\n", total_divergence(projected) / total_divergence(given));
    assert_true(total_divergence(projected) < 0.02 * total_divergence(given));
    for (int i = 0; i < 4096; i++) {
        assert_near(projected[i].x, curl[i].x, 0.3);
        assert_near(projected[i].y, curl[i].y, 0.3);
    }
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_simulations_agree_through_a_pointer_a_click_and_a_resize),
        cmocka_unit_test(snapshots_from_elsewhere_are_followed_smoothly_even_when_late),
        cmocka_unit_test(the_gpu_mesh_agrees_on_uniform_clustered_and_repeated_points),
        cmocka_unit_test(projection_removes_divergence_and_keeps_a_whirl),
    };
    gpu = mote_renderer_create(NULL);
    snapshot = malloc(mote_backdrop_snapshot_capacity(MOST));
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(snapshot);
    mote_renderer_destroy(gpu);
    return failures;
}
