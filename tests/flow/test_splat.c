// The splatter, used as any module would use it.
#include "support/gpu.h"

enum {
    SIZE = 16
};

static const char DOTS[] =
    "struct Dots { at: vec2f, radius: f32, count: u32, light: vec3f }"
    "@group(0) @binding(0) var<uniform> dots: Dots;"
    "@compute @workgroup_size(64) fn c(@builtin(global_invocation_id) id: vec3u) {"
    "  let index = item_index(id);"
    "  if index < dots.count { splat(dots.at, dots.radius, dots.light, random_mix(index)); } }";

typedef struct dots {
    float x, y, radius;
    uint32_t count;
    float r, g, b;
    float unit;
    uint32_t width, height; // of the sums
    mote_rect viewport;
} dots;

static double light[SIZE][SIZE][3];

static double from_half(uint16_t half) {
    const int exponent = half >> 10 & 31;
    return ldexp((half & 1023) + (exponent ? 1024 : 0), (exponent ? exponent : 1) - 25);
}

// Fills `light`. Every call shares one splatter, so that sums left behind would show.
static void draw(dots these) {
    static mote_splatter splatter;
    static mote_shader shader;
    static mote_target target;
    const mote_renderer gpu = test_gpu();
    if (!splatter.id) {
        splatter = mote_splatter_create(gpu, NULL);
        shader = mote_shader_create_from(
            gpu, MOTE_SHADER(.parts = MOTE_PARTS(
                                 mote_splatter_part(), MOTE_LIBRARY("compute/item_index"),
                                 MOTE_LIBRARY("random/counter"), MOTE_TEXT("dots", DOTS))));
        target = mote_target_create(
            gpu, MOTE_TARGET(.width = SIZE, .height = SIZE, .format = MOTE_FORMAT_RGBA16_FLOAT));
    }
    mote_shader_set(shader, "dots", mote_bytes(&these, offsetof(dots, width)));
    const mote_compute_pass compute = mote_compute_pass_begin(gpu, NULL);
    assert_ok(
        mote_splatter_begin(splatter, compute,
                            MOTE_SPLAT(.target = target, .count = these.count, .unit = these.unit,
                                       .width = these.width, .height = these.height)));
    assert_ok(mote_splatter_bind(splatter, shader));
    mote_dispatch(compute, shader, MOTE_DISPATCH(.items = these.count));
    assert_ok(mote_compute_pass_end(compute));
    const mote_render_pass pass =
        mote_render_pass_begin(gpu, MOTE_RENDER_PASS(.target = target, .viewport = these.viewport));
    assert_ok(mote_render_pass_finish(pass, mote_splatter_draw(splatter, pass)));

    uint16_t halves[SIZE * SIZE][4];
    assert_ok(mote_target_read_wait(target, halves, sizeof halves));
    for (size_t i = 0; i < 3 * SIZE * SIZE; i++) {
        light[i / 3 / SIZE][i / 3 % SIZE][i % 3] = from_half(halves[i / 3][i % 3]);
    }
}

// Of the red light: the sum, times (x - about) to that power.
static double moment(double about, int power) {
    double sum = 0;
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            sum += light[y][x][0] * pow(x + 0.5 - about, power);
        }
    }
    return sum;
}

TEST(a_dot_has_its_coverage_and_is_cut_at_the_edges) {
    const float places[][2] = {{8.3f, 6.9f}, {-1, 2}, {15.9f, 17}};
    for (size_t i = 0; i < MOTE_COUNT_OF(places); i++) {
        draw((dots){places[i][0], places[i][1], 4, 3, 0.9f, 0.5f, 0.1f});
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                const double r = hypot(x + 0.5 - places[i][0], y + 0.5 - places[i][1]) / 4;
                const double t = fmin(fmax((r - 0.4) / 0.6, 0), 1);
                const double coverage = 3 * (1 - t * t * (3 - 2 * t));
                assert_near(light[y][x][0], 0.9 * coverage, 0.005);
                assert_near(light[y][x][1], 0.5 * coverage, 0.005);
                assert_near(light[y][x][2], 0.1 * coverage, 0.005);
            }
        }
    }
}

TEST(a_lone_dot_moves_smoothly_through_a_pixel) {
    double last = 0;
    for (int step = 0; step <= 16; step++) {
        const float x = 7 + step / 16.0f;
        draw((dots){x, 8.2f, 1, 1, 1, 1, 1});
        const double centre = moment(0, 1) / moment(0, 0);
        assert_near(centre, x, 0.125);
        assert_true(centre > last);
        last = centre;
    }
}

TEST(a_crowd_keeps_the_light_and_the_spread_of_its_dots) {
    draw((dots){8.5f, 8.5f, 4, 1, 1, 1, 1});
    const double one = moment(0, 0);
    const double spread = moment(8.5, 2) / one;
    draw((dots){8.5f, 8.5f, 4, 100000, 1e-5f, 0, 0});
    assert_near(moment(0, 0) / one, 1, 0.02);
    assert_near(moment(8.5, 2) / moment(0, 0) / spread, 1, 0.05);
}

TEST(carries_between_channels_lose_nothing) {
    draw((dots){3.5f, 5.5f, 1, 1000000, 0.004f, 0.02f, 0.001f});
    const double each[] = {0.004, 0.02, 0.001};
    for (size_t i = 0; i < 3; i++) {
        assert_near(light[5][3][i] / (each[i] * 1e6 * 0.508 * MOTE_PI), 1, 0.003);
    }
    assert_near(moment(0, 0), light[5][3][0], 0);
}

TEST(all_dots_in_one_pixel_saturate_and_never_wrap) {
    // A pixel holds 2^28 units. These pass 2^32 of them from barely to thousands of times.
    const float reds[] = {0.03f, 0.0625f, 1, 400, INFINITY};
    for (size_t i = 0; i < MOTE_COUNT_OF(reds); i++) {
        draw((dots){3.5f, 5.5f, 1, 100000, reds[i], 0, 1e-5f, 0x1p-20f});
        assert_near(light[5][3][0], 256, 0);
        assert_near(light[5][3][1], 0, 0);
        assert_near(light[5][3][2], 0.508 * MOTE_PI, 0.01);
        assert_near(moment(0, 0), 256, 0);
    }
    draw((dots){.count = 0});
    assert_near(moment(0, 0), 0, 0);
}

TEST(dots_that_are_nowhere_or_dark_add_nothing) {
    const uint32_t counts[] = {1, 10000};
    for (size_t i = 0; i < 2; i++) {
        const dots cases[] = {{NAN, 8, 2, counts[i], 1, 1, 1},
                              {1e30f, -1e30f, 2, counts[i], 1, 1, 1},
                              {8, 8, 0, counts[i], 1, 1, 1},
                              {8, 8, 2, counts[i], -1, 1, 1}};
        for (size_t k = 0; k < MOTE_COUNT_OF(cases); k++) {
            draw(cases[k]);
            assert_near(moment(0, 0), 0, 0);
        }
    }
}

// The share of the span from `from` to `to` that lies in the pixel.
static double share_in(int pixel, double from, double to) {
    return fmax(fmin(to, pixel + 1) - fmax(from, pixel), 0);
}

TEST(the_sums_fill_the_viewport_and_are_averaged_by_area) {
    const dots cases[] = {{.width = 8, .height = 10, .viewport = {5, 3, 8, 10}},
                          {.width = 8, .height = 10, .viewport = {4.75f, 3.25f, 8, 10}},
                          {.width = 40, .height = 24, .viewport = {2, 1, 12, 9}},
                          {.width = 6, .height = 7, .viewport = {0, 0, SIZE, SIZE}}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        // A light of 1 in the pixel (3, 5) of the sums, and none elsewhere.
        const mote_rect area = cases[i].viewport;
        draw((dots){3.5f, 5.5f, 1, 1, 1, 1, 1, 0, cases[i].width, cases[i].height, area});
        const double across = area.width / cases[i].width, down = area.height / cases[i].height;
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                assert_near(light[y][x][1],
                            share_in(x, area.x + 3 * across, area.x + 4 * across) *
                                share_in(y, area.y + 5 * down, area.y + 6 * down),
                            0.002);
            }
        }
    }
}

TEST(splatting_wins_for_many_small_dots_only) {
    const mote_target target = test_target(1920, 1080);
    const mote_splat_desc *many = MOTE_SPLAT(.target = target, .count = 1000000);
    assert_true(mote_splatting_is_faster(test_gpu(), many, 1));
    assert_false(mote_splatting_is_faster(test_gpu(), many, 32));
    assert_false(
        mote_splatting_is_faster(test_gpu(), MOTE_SPLAT(.target = target, .count = 100), 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dot_has_its_coverage_and_is_cut_at_the_edges),
        cmocka_unit_test(a_lone_dot_moves_smoothly_through_a_pixel),
        cmocka_unit_test(a_crowd_keeps_the_light_and_the_spread_of_its_dots),
        cmocka_unit_test(carries_between_channels_lose_nothing),
        cmocka_unit_test(all_dots_in_one_pixel_saturate_and_never_wrap),
        cmocka_unit_test(dots_that_are_nowhere_or_dark_add_nothing),
        cmocka_unit_test(the_sums_fill_the_viewport_and_are_averaged_by_area),
        cmocka_unit_test(splatting_wins_for_many_small_dots_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
