// The neighbour grid, on both processors, against all pairs.
#include "compute/buffers.h"
#include "compute/searches.h"

#include <stdlib.h>

enum {
    MOST_DOTS = 5000, // more than the sorter takes in one dispatch
    PLACES = 96
};

static dot dots[MOST_DOTS];
static mote_vec3 places[PLACES];

// In 64ths, so that distances are exact, and many pairs lie just on the radius.
static mote_vec3 point_within(float reach, uint32_t seed, uint32_t id) {
    float at[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        const float unit = mote_random_unit(mote_random(seed, id, 0, axis));
        at[axis] = roundf((2 * unit - 1) * reach * 64) / 64;
    }
    return (mote_vec3){at[0], at[1], at[2]};
}

// Dots in a box about the origin. Half of the searches are from dots, and half from anywhere.
static searches scatter(uint32_t count, uint32_t dimensions, float reach, float radius) {
    static uint32_t seed;
    seed += 2;
    for (uint32_t i = 0; i < count; i++) {
        dots[i] = (dot){i, point_within(reach, seed, i), mote_random(seed, i, 1, 0)};
    }
    for (uint32_t i = 0; i < PLACES; i++) {
        places[i] = i < count && i < PLACES / 2 ? dots[i].position
                                                : point_within(1.2f * reach, seed + 1, i);
    }
    return (searches){dots, count, dimensions, radius, places, PLACES, count + 1};
}

static bool is_near(const searches *plan, mote_vec3 a, mote_vec3 b) {
    const double x = (double)a.x - b.x, y = (double)a.y - b.y;
    const double z = plan->dimensions == 3 ? (double)a.z - b.z : 0;
    return x * x + y * y + z * z < (double)plan->radius * plan->radius;
}

static bool is_finite(const searches *plan, mote_vec3 at) {
    return isfinite(at.x) && isfinite(at.y) && (plan->dimensions == 2 || isfinite(at.z));
}

// Each dot is there once, whole, and those that are nowhere are last.
static void check_sorted(const searches *plan, const dot *sorted) {
    bool seen[MOST_DOTS] = {0};
    for (uint32_t i = 0; i < plan->count; i++) {
        assert_true(sorted[i].number < plan->count && !seen[sorted[i].number]);
        seen[sorted[i].number] = true;
        assert_memory_equal(&sorted[i], &dots[sorted[i].number], sizeof(dot));
        assert_true(i == 0 || is_finite(plan, sorted[i - 1].position) ||
                    !is_finite(plan, sorted[i].position));
    }
}

// It found only neighbours, and none twice. Gives how many there are.
static uint32_t check_row(const searches *plan, const findings *got, size_t place) {
    bool near[MOST_DOTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->count; i++) {
        count += near[i] = is_near(plan, places[place], dots[i].position);
    }
    assert_true(got->counts[place] <= plan->most);
    for (uint32_t k = 0; k < got->counts[place]; k++) {
        const uint32_t number = got->found[place * plan->most + k];
        assert_true(number < plan->count && near[number]);
        near[number] = false;
    }
    return count;
}

static void assert_same(const searches *plan, const findings *a, findings b) {
    assert_int_equal(memcmp(a->sorted, b.sorted, plan->count * sizeof(dot)), 0);
    assert_memory_equal(a->counts, b.counts, sizeof(uint32_t[PLACES]));
    for (size_t place = 0; place < PLACES; place++) {
        const size_t row = place * plan->most;
        assert_true(a->counts[place] == 0 || a->weights[place] == b.weights[place]);
        assert_int_equal(memcmp(a->found + row, b.found + row, (size_t)4 * a->counts[place]), 0);
    }
    findings_free(&b);
}

// What the GPU finds, twice over, and the CPU in the same order.
static findings search_on_both(const searches *plan) {
    const findings got = search_on_gpu(plan);
    check_sorted(plan, got.sorted);
    assert_same(plan, &got, search_on_gpu(plan));
    assert_same(plan, &got, search_on_cpu(plan));
    return got;
}

// Gives the number of neighbours, of all the places together.
static uint32_t check_all_pairs(searches plan) {
    findings got = search_on_both(&plan);
    uint32_t total = 0;
    for (size_t place = 0; place < PLACES; place++) {
        assert_int_equal(got.counts[place], check_row(&plan, &got, place));
        assert_true(got.counts[place] == 0 || got.weights[place] == 1);
        total += got.counts[place];
    }
    findings_free(&got);
    return total;
}

TEST(it_finds_what_all_pairs_would) {
    // Up and down, across the sizes at which the table doubles.
    static const uint32_t counts[] = {700, 0, 1, 127, MOST_DOTS, 255, 256, 2049};
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        for (uint32_t i = 0; i < MOTE_COUNT_OF(counts); i++) {
            const float radius = i % 2 ? 0.25f : 0.375f, reach = dimensions == 2 ? 3 : 1;
            const uint32_t total = check_all_pairs(scatter(counts[i], dimensions, reach, radius));
            assert_true(total >= counts[i] / 4);
        }
    }
}

TEST(the_radius_itself_is_too_far) {
    searches plan = scatter(9 * 9 * 9, 3, 0, 1);
    for (int i = 0; i < 9 * 9 * 9; i++) {
        const int at[] = {i % 9 - 4, i / 9 % 9 - 4, i / 81 - 4};
        dots[i].position = (mote_vec3){(float)at[0], (float)at[1], (float)at[2]};
    }
    assert_int_equal(check_all_pairs(plan), PLACES);
    plan.radius = nextafterf(1, 2);
    assert_int_equal(check_all_pairs(plan), 7 * PLACES);
}

TEST(cells_that_share_a_place_in_the_table_stay_apart) {
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        const searches plan = scatter(200, dimensions, 4000, 1);
        for (uint32_t i = 40; i < 200; i++) {
            const mote_vec3 at = dots[i % 40].position, by = point_within(0.5f, 1, i);
            dots[i].position = (mote_vec3){at.x + by.x, at.y + by.y, at.z + by.z};
        }
        assert_true(check_all_pairs(plan) >= 40 * 5);
    }
}

TEST(a_radius_of_nothing_or_of_everything) {
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        assert_int_equal(check_all_pairs(scatter(301, dimensions, 0, 0)), 0);
        assert_int_equal(check_all_pairs(scatter(301, dimensions, 2, 0)), 0);
        static const float radii[] = {8, 1e12f, 1e30f, INFINITY};
        for (size_t i = 0; i < MOTE_COUNT_OF(radii); i++) {
            assert_int_equal(check_all_pairs(scatter(140, dimensions, 2, radii[i])), 140 * PLACES);
        }
    }
}

TEST(those_in_one_cell_keep_their_order) {
    const searches plan = scatter(MOST_DOTS, 3, 0, 1);
    findings got = search_on_both(&plan);
    assert_memory_equal(got.sorted, dots, sizeof dots);
    assert_int_equal(got.counts[0], MOST_DOTS);
    findings_free(&got);
}

TEST(a_crowd_is_sampled_and_weighted) {
    for (uint32_t turn = 0; turn < 4; turn++) {
        searches plan = scatter(MOST_DOTS, 2 + turn % 2, turn < 2 ? 0 : 1, 1);
        plan.most = 400;
        findings got = search_on_both(&plan);
        double estimate = 0, exact = 0;
        for (size_t place = 0; place < PLACES; place++) {
            exact += check_row(&plan, &got, place);
            estimate += got.counts[place] * got.weights[place];
        }
        assert_true(got.weights[0] > 1);
        assert_near(estimate / exact, 1, 0.03);
        findings_free(&got);
    }
}

TEST(outliers_find_each_other_and_what_is_nowhere_is_never_found) {
    static const float far[] = {1e5f, -3e9f, 1e30f, -3e38f, NAN, -NAN, INFINITY, -INFINITY};
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        const searches plan = scatter(600, dimensions, 2, 0.5f);
        for (uint32_t i = 0; i < 3 * MOTE_COUNT_OF(far); i++) {
            float at[3] = {0};
            at[i % 3] = far[i / 3];
            places[i] = dots[i].position = dots[599 - i].position =
                (mote_vec3){at[0], at[1], at[2]};
        }
        assert_true(check_all_pairs(plan) > PLACES);
    }
}

static mote_status build(mote_renderer gpu, mote_neighbour_grid grid,
                         const mote_neighbours_desc *desc) {
    const mote_compute_pass pass = mote_compute_pass_begin(gpu, "build");
    return mote_compute_pass_finish(pass, mote_neighbour_grid_build(grid, pass, desc));
}

TEST(a_steady_build_makes_nothing) {
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_neighbour_grid grid = mote_neighbour_grid_create(gpu);
    counting_allocator counts = {0};
    const mote_allocator hooks = counting_hooks(&counts);
    const mote_neighbour_finder finder = mote_neighbour_finder_create(&hooks);
    mote_neighbours_desc desc =
        *MOTE_NEIGHBOURS(.count = MOST_DOTS, .stride = sizeof(dot), .radius = 1, .particles = dots,
                         .from = buffer_of(gpu, NULL, sizeof dots / 4));
    assert_ok(mote_neighbour_grid_compile(grid));
    for (size_t frame = 0, made = 0; frame < 5; frame++, made = counts.made, desc.count--) {
        mote_neighbour_cells cells;
        mote_recording_clear(gpu);
        assert_ok(build(gpu, grid, &desc));
        assert_ok(mote_neighbour_finder_build(finder, &desc, &cells));
        if (frame >= 3) {
            assert_int_equal(counts.made, made);
            assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_CREATE), 0);
        }
    }
    mote_neighbour_finder_destroy(finder);
    assert_int_equal(counts.live, 0);
    mote_renderer_destroy(gpu);
}

TEST(bad_descs_are_refused_and_lose_nothing) {
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_neighbour_grid grid = mote_neighbour_grid_create(gpu);
    counting_allocator counts = {0};
    const mote_allocator hooks = counting_hooks(&counts);
    const mote_neighbour_finder finder = mote_neighbour_finder_create(&hooks);
    const mote_buffer a = buffer_of(gpu, NULL, 12), b = buffer_of(gpu, NULL, 11);
    const mote_shader shader = mote_shader_create_from(
        gpu,
        MOTE_SHADER(.parts = MOTE_PARTS(mote_neighbour_grid_part(),
                                        MOTE_TEXT("", "@compute @workgroup_size(1) fn f() {}"))));
    assert_fails(mote_neighbour_grid_bind(grid, shader), MOTE_ERROR_STATE, "has not been built");

    const float points[12] = {0, 0, 0, 5, 0, 0, 0.5f, 0, 0, 0, 9, 0};
    const mote_neighbours_desc good =
        *MOTE_NEIGHBOURS(.count = 4, .stride = 12, .radius = 1, .from = a, .particles = points);
    mote_neighbour_cells cells;
    assert_ok(build(gpu, grid, &good));
    assert_ok(mote_neighbour_finder_build(finder, &good, &cells));
    const uint64_t dispatches = dispatch_count(gpu);

    const struct {
        const mote_neighbours_desc *desc;
        const char *words, *on_cpu; // if they differ; "" if it is right there
    } cases[] = {
        {MOTE_NEIGHBOURS(.stride = 16, .dimensions = 4), "'dimensions' is 4"},
        {MOTE_NEIGHBOURS(.stride = 12, .radius = -1), "'radius' is -1"},
        {MOTE_NEIGHBOURS(.stride = 12, .radius = NAN), "'radius' is"},
        {MOTE_NEIGHBOURS(.stride = 8), "room for 3 floats"},
        {MOTE_NEIGHBOURS(.stride = 14), "'stride' is 14"},
        {MOTE_NEIGHBOURS(.stride = 16, .position_at = 2), "'position_at' is 2"},
        {MOTE_NEIGHBOURS(.stride = 16, .position_at = UINT32_MAX - 3), "room for 3 floats"},
        {MOTE_NEIGHBOURS(.stride = 12, .count = 1), "'from' needs a buffer", "'particles' is NULL"},
        {MOTE_NEIGHBOURS(.stride = 12, .count = 4, .from = b), "'from' needs 12 words", ""},
        {MOTE_NEIGHBOURS(.stride = 12, .count = 4, .from = a, .to = b), "'to' needs 12 words", ""},
        {MOTE_NEIGHBOURS(.stride = 12, .from = a, .to = a, .particles = dots, .sorted = dots),
         "to itself"}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        const char *on_cpu = cases[i].on_cpu ? cases[i].on_cpu : cases[i].words;
        assert_fails(build(gpu, grid, cases[i].desc), MOTE_ERROR_ARGUMENT, cases[i].words);
        if (*on_cpu) {
            assert_fails(mote_neighbour_finder_build(finder, cases[i].desc, &cells),
                         MOTE_ERROR_ARGUMENT, on_cpu);
        }
    }
    mote_neighbours_desc many = *MOTE_NEIGHBOURS(.stride = 12, .count = UINT32_MAX);
    assert_fails(build(gpu, grid, &many), MOTE_ERROR_LIMIT, "'count' is 4294967295");
    assert_fails(mote_neighbour_finder_build(finder, &many, &cells), MOTE_ERROR_LIMIT, "'count'");
    assert_fails(mote_neighbour_finder_build(finder, &good, NULL), MOTE_ERROR_ARGUMENT, "'cells'");
    many = *MOTE_NEIGHBOURS(.stride = sizeof(dot), .count = MOST_DOTS, .particles = dots);
    counts.fail_at = counts.made + 1;
    assert_fails(mote_neighbour_finder_build(finder, &many, &cells), MOTE_ERROR_MEMORY, "");

    uint32_t found[8];
    assert_int_equal(dispatch_count(gpu), dispatches);
    assert_ok(mote_neighbour_grid_bind(grid, shader));
    assert_int_equal(mote_neighbours_find(&cells, (mote_vec3){0}, found, 8, NULL), 2);
    assert_int_equal(mote_neighbours_find(&cells, (mote_vec3){0}, found, 0, NULL), 0);
    assert_int_equal(mote_neighbours_find(&cells, (mote_vec3){0}, NULL, 8, NULL), 0);
    assert_int_equal(mote_neighbours_find(NULL, (mote_vec3){0}, found, 8, NULL), 0);
    mote_neighbour_finder_destroy(finder);
    mote_neighbour_grid_destroy(grid);
    assert_fails(mote_neighbour_finder_build(finder, &good, &cells), MOTE_ERROR_HANDLE,
                 "destroyed");
    assert_fails(build(gpu, grid, &good), MOTE_ERROR_HANDLE, "destroyed");
    mote_renderer_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_what_all_pairs_would),
        cmocka_unit_test(the_radius_itself_is_too_far),
        cmocka_unit_test(cells_that_share_a_place_in_the_table_stay_apart),
        cmocka_unit_test(a_radius_of_nothing_or_of_everything),
        cmocka_unit_test(those_in_one_cell_keep_their_order),
        cmocka_unit_test(a_crowd_is_sampled_and_weighted),
        cmocka_unit_test(outliers_find_each_other_and_what_is_nowhere_is_never_found),
        cmocka_unit_test(a_steady_build_makes_nothing),
        cmocka_unit_test(bad_descs_are_refused_and_lose_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
