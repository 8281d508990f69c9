#include "support/check.h"

#include <mote/contours.h>
#include <mote/random.h>

static mote_contours tracer;

static const mote_contour_map *trace(uint32_t columns, uint32_t rows, const float *values,
                                     float level) {
    const mote_contour_map *map = NULL;
    assert_ok(mote_contours_trace(tracer, MOTE_GRID(.columns = columns, .rows = rows), values,
                                  &level, 1, &map));
    return map;
}

TEST(a_cone_gives_circles_with_the_peak_on_their_left) {
    static float cone[41][41];
    for (int y = 0; y < 41; y++) {
        for (int x = 0; x < 41; x++) {
            cone[y][x] = -2 * hypotf(x - 20, y - 20);
        }
    }
    const float levels[] = {-11, -31, -21};
    const mote_contour_map *map = NULL;
    assert_ok(mote_contours_trace(tracer,
                                  MOTE_GRID(.columns = 41, .rows = 41, .area = {-40, -40, 80, 80}),
                                  cone[0], levels, 3, &map));
    assert_int_equal(map->line_count, 3);
    for (uint32_t i = 0; i < 3; i++) {
        const mote_contour_line line = map->lines[i];
        const double radius = -levels[line.level];
        assert_true(line.closed);
        assert_near(radius, 31 - 10.0 * i, 0);
        double area = 0;
        for (uint32_t k = 0; k < line.count; k++) {
            const mote_vec2 a = map->points[line.first + k];
            const mote_vec2 b = map->points[line.first + (k + 1) % line.count];
            assert_near(hypotf(a.x, a.y), radius, 0.06);
            area += (a.x * b.y - a.y * b.x) / 2;
        }
        assert_near(area / (MOTE_PI * radius * radius), 1, 0.02);
    }
}

TEST(a_saddle_joins_the_side_that_holds_its_centre) {
    const float saddle[] = {1, 0, 0, 1};
    for (int high = 0; high < 2; high++) {
        const mote_contour_map *map = trace(2, 2, saddle, high ? 0.6f : 0.4f);
        assert_int_equal(map->line_count, 2);
        // Each line cuts off a corner: a high one lies on the diagonal.
        const mote_vec2 a = map->points[0], b = map->points[1];
        assert_near(fabsf(a.x + b.x - a.y - b.y), high ? 0 : 1.2, 1e-6);
    }
}

static bool is_whole_cell(const float *values, int columns, int rows, int x, int y) {
    if (x < 0 || y < 0 || x + 1 >= columns || y + 1 >= rows) {
        return false;
    }
    const float *top = values + y * columns + x;
    return isfinite(top[0] + top[1] + top[columns] + top[columns + 1]);
}

// Half the number of crossed sides, over the cells that have no hole.
static uint32_t count_segments(const float *values, int columns, int rows, float level) {
    uint32_t sides = 0;
    for (int node = 0; node < columns * rows; node++) {
        if (is_whole_cell(values, columns, rows, node % columns, node / columns)) {
            const int ring[] = {node, node + 1, node + columns + 1, node + columns};
            for (int k = 0; k < 4; k++) {
                sides += (values[ring[k]] < level) != (values[ring[(k + 1) % 4]] < level);
            }
        }
    }
    return sides / 2;
}

TEST(every_crossing_of_random_grids_with_holes_is_traced_once) {
    for (uint32_t seed = 0; seed < 400; seed++) {
        const int columns = 2 + (int)(seed % 23), rows = 2 + (int)(seed % 7);
        float values[24 * 8];
        for (int i = 0; i < columns * rows; i++) {
            const uint32_t bits = mote_random(seed, i, 0, 0);
            const int row = i / columns;
            values[i] = seed % 3 ? mote_random_unit(bits) : 0.17f * row + bits * 1e-12f;
            values[i] = seed % 2 && bits % 11 == 0 ? NAN : values[i];
        }
        const float levels[] = {0.5f, 0.2f, 0.8f};
        const mote_contour_map *map = NULL;
        assert_ok(mote_contours_trace(tracer, MOTE_GRID(.columns = columns, .rows = rows), values,
                                      levels, 3, &map));
        uint32_t segments[3] = {0};
        for (const mote_contour_line *line = map->lines; line != map->lines + map->line_count;
             line++) {
            for (uint32_t k = !line->closed; k < line->count; k++) {
                const mote_vec2 a = map->points[line->first + (k + line->count - 1) % line->count];
                const mote_vec2 b = map->points[line->first + k];
                assert_true(is_whole_cell(values, columns, rows, (int)((a.x + b.x) / 2),
                                          (int)((a.y + b.y) / 2)));
                segments[line->level]++;
            }
        }
        for (int i = 0; i < 3; i++) {
            assert_int_equal(segments[i], count_segments(values, columns, rows, levels[i]));
        }
    }
}

TEST(flat_ground_has_no_lines_even_round_a_hole) {
    float ones[25];
    for (int i = 0; i < 25; i++) {
        ones[i] = 1;
    }
    assert_int_equal(trace(2, 2, ones, 0.5f)->line_count, 0);
    assert_int_equal(trace(5, 5, ones, 1)->line_count, 0);
    assert_int_equal(trace(0, 0, NULL, 1)->line_count, 0);
    const float holes[] = {NAN, INFINITY, -INFINITY};
    for (int i = 0; i < 3; i++) {
        ones[12] = holes[i];
        assert_int_equal(trace(5, 5, ones, 0.5f)->point_count, 0);
        assert_int_equal(trace(5, 5, ones, 1.5f)->point_count, 0);
    }
}

TEST(bad_levels_and_grids_are_refused) {
    const float values[] = {0, 1, 0, 1}, levels[] = {0, NAN};
    const mote_contour_map *map = NULL;
    assert_fails(
        mote_contours_trace(tracer, MOTE_GRID(.columns = 2, .rows = 2), values, levels, 2, &map),
        MOTE_ERROR_ARGUMENT, "Level 1");
    assert_fails(mote_contours_trace(tracer, MOTE_GRID(.columns = 65536, .rows = 65536), values,
                                     levels, 1, &map),
                 MOTE_ERROR_LIMIT, "65536 x 65536");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cone_gives_circles_with_the_peak_on_their_left),
        cmocka_unit_test(a_saddle_joins_the_side_that_holds_its_centre),
        cmocka_unit_test(every_crossing_of_random_grids_with_holes_is_traced_once),
        cmocka_unit_test(flat_ground_has_no_lines_even_round_a_hole),
        cmocka_unit_test(bad_levels_and_grids_are_refused),
    };
    tracer = mote_contours_create(NULL);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mote_contours_destroy(tracer);
    return failures;
}
