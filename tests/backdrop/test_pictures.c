#include "rig.h"
#include "support/gpu.h"

static mote_renderer gpu;
static uint8_t pixels[480 * 480][4];
static uint32_t width, height;

static void look(rig *r, double step) {
    rig_frame(r, step);
    width = mote_target_get_info(r->target)->width;
    height = mote_target_get_info(r->target)->height;
    assert_ok(mote_target_read_wait(r->target, pixels, 4 * (size_t)width * height));
}

static double at(int x, int y, int channel) {
    return pixels[y * width + x][channel];
}

// Where the red is, and how far it spreads along each axis, in logical pixels.
typedef struct blot {
    double mass, x, y, spread_x, spread_y;
} blot;

static blot measure(double ratio) {
    blot b = {0};
    for (uint32_t i = 0; i < width * height; i++) {
        const uint32_t row = i / width;
        const double x = (i % width + 0.5) / ratio, y = (row + 0.5) / ratio,
                     m = pixels[i][0] / 255.0;
        b = (blot){b.mass + m, b.x + m * x, b.y + m * y, b.spread_x + m * x * x,
                   b.spread_y + m * y * y};
    }
    const double x = b.x / b.mass, y = b.y / b.mass;
    return (blot){b.mass / ratio / ratio, x, y, sqrt(b.spread_x / b.mass - x * x),
                  sqrt(b.spread_y / b.mass - y * y)};
}

// Shows particles where the test puts them, with one edge or none.
static void stage(rig *r, const mote_backdrop_particle *particles, const mote_backdrop_edge *edge) {
    rig_frame(r, 0);
    mote_backdrop_input input = {.struct_size = sizeof input};
    assert_ok(mote_backdrop_take_input(r->backdrop, &input));
    const mote_backdrop_sim sim = mote_backdrop_sim_create(NULL);
    static uint32_t memory[16384];
    mote_backdrop_snapshot *snapshot = (void *)memory;
    rig_frame(r, 1);
    assert_ok(mote_backdrop_take_input(r->backdrop, &input));
    assert_ok(mote_backdrop_sim_run(sim, &input, snapshot, sizeof memory));
    memcpy((char *)memory + snapshot->particles, particles, input.count * sizeof *particles);
    snapshot->triangle_count = 0;
    snapshot->edge_count = edge != NULL;
    if (edge) {
        memcpy((char *)memory + snapshot->edges, edge, sizeof *edge);
    }
    snapshot->size = (uint32_t)mote_backdrop_snapshot_capacity(input.count);
    assert_ok(mote_backdrop_put_snapshot(r->backdrop, snapshot, sizeof memory));
    mote_backdrop_sim_destroy(sim);
    rig_frame(r, 2);
    look(r, 20);
}

TEST(a_dot_keeps_its_size_and_shape_at_any_pixel_ratio_and_after_a_turn) {
    const float ratios[] = {1, 1.5f, 2, 3};
    blot first = {0};
    for (int i = 0; i < 4; i++) {
        rig r = rig_open(gpu, 160 * ratios[i], 80 * ratios[i], false,
                         PLAIN "simulation=external;count=1;dot_size=8");
        assert_ok(mote_target_set_pixel_ratio(r.target, ratios[i]));
        stage(&r, &(mote_backdrop_particle){100, 30, .color = {1, 0, 0, 1}}, NULL);
        const blot dot = measure(ratios[i]);
        first = i == 0 ? dot : first;
        assert_near(dot.x, 100, 0.05);
        assert_near(dot.y, 30, 0.05);
        assert_near(dot.mass / first.mass, 1, 0.02);
        assert_true(dot.mass > MOTE_PI * 16 && dot.mass < 3 * MOTE_PI * 16);

        assert_ok(mote_target_resize(r.target, height, width));
        look(&r, 21);
        const blot turned = measure(ratios[i]);
        assert_near(turned.x, 50, 0.05);
        assert_near(turned.y, 60, 0.05);
        assert_near(turned.spread_x, first.spread_x, 0.1);
        assert_near(turned.spread_y, first.spread_x, 0.1);
        rig_close(&r);
    }
}

TEST(an_edge_blends_its_ends_and_fades_before_it_is_dropped_or_flips) {
    rig r =
        rig_open(gpu, 200, 100, false, PLAIN "simulation=external;count=4;dot_size=0;line_width=3");
    const mote_backdrop_particle square[] = {
        {60, 50, .color = {1, 0, 0, 1}}, {140, 50, .color = {0, 0, 1, 1}}, {100, 90}, {100, 10}};
    stage(&r, square, &(mote_backdrop_edge){0, 1, UINT32_MAX, UINT32_MAX});
    assert_near(at(80, 50, 0), 0.9 * 255 * 59.5 / 80, 2);
    assert_near(at(80, 50, 2), 0.9 * 255 * 20.5 / 80, 2);
    assert_near(at(80, 51, 0), at(80, 50, 0) / 2, 2);
    assert_near(at(80, 52, 0), 0, 0);
    rig_set(&r, "max_distance=80.5");
    look(&r, 21);
    assert_near(at(80, 50, 0), 0, 1);
    rig_close(&r);

    r = rig_open(gpu, 200, 100, false, PLAIN "simulation=external;count=4;dot_size=0");
    stage(&r, square, &(mote_backdrop_edge){0, 1, 2, 3});
    assert_near(at(80, 50, 0), 0, 0);
    rig_close(&r);
}

static mote_status create_fill(const mote_backdrop_mode_context *mode) {
    return mote_pass_add_draw(
        mode->pass, mote_backdrop_mode_shader(mode, MOTE_TEXT("fill", mode->type->user)), NULL);
}

static const mote_backdrop_mode_type RED_LEFT = {
    sizeof RED_LEFT, "red left", .create = create_fill,
    .user = "@fragment fn f(@location(0) uv: vec2f) -> @location(0) vec4f {"
            "    return vec4f(1, 0, 0, 1) * f32(uv.x < 0.5); }"};
static const mote_backdrop_mode_type GREEN = {
    sizeof GREEN, "green", .create = create_fill,
    .user = "@fragment fn f() -> @location(0) vec4f { return vec4f(0, 1, 0, 1); }"};

TEST(modes_cross_fade_and_themes_ease_unless_paused) {
    rig r = rig_open(gpu, 8, 8, true, PLAIN "transition=1");
    assert_ok(mote_backdrop_set_custom_mode(r.backdrop, &RED_LEFT));
    look(&r, 0);
    rig_set(&r, "theme=light");
    look(&r, 15);
    assert_near(at(7, 0, 2), 255 * 0.15625, 1);
    look(&r, 60);
    assert_near(at(7, 0, 2), 255, 0);
    assert_ok(mote_backdrop_set_custom_mode(r.backdrop, &GREEN));
    look(&r, 90);
    assert_near(at(0, 0, 0), 127.5, 1);
    assert_near(at(0, 0, 1), 127.5, 1);

    r.steps.paused = true;
    rig_set(&r, "theme=dark;dark_background=#204060");
    assert_ok(mote_backdrop_set_custom_mode(r.backdrop, &RED_LEFT));
    look(&r, 90);
    assert_memory_equal(pixels[0], ((uint8_t[]){255, 0, 0, 255}), 4);
    assert_memory_equal(pixels[7], ((uint8_t[]){0x20, 0x40, 0x60, 255}), 4);

    mote_target_destroy(r.target);
    r.target = mote_target_create(
        gpu, MOTE_TARGET(.width = 8, .height = 8, .depth = true, .format = MOTE_FORMAT_RGBA8_SRGB));
    look(&r, 90);
    assert_near(at(7, 0, 1), 0x40, 1);
    rig_close(&r);
}

TEST(glass_is_a_gaussian_blur_with_a_rim_and_round_corners) {
    rig r = rig_open(gpu, 320, 240, true,
                     PLAIN "glass=20,100,280,130;glass_radius=40;glass_tint=0;glass_distortion=0");
    assert_ok(mote_backdrop_set_custom_mode(r.backdrop, &RED_LEFT));
    look(&r, 0);
    for (int x = 120; x < 200; x++) {
        assert_near(at(x, 10, 0), x < 160 ? 255 : 0, 0);
        assert_near(at(x, 165, 0), 127.5 * erfc((x + 0.5 - 160) / (10 * sqrt(2))), 4);
    }
    assert_true(at(230, 100, 1) > 50 && at(230, 104, 1) < 20);
    assert_near(at(297, 100, 1), 0, 0);

    rig_set(&r, "bloom=1");
    look(&r, 0);
    assert_uint_in_range(at(168, 10, 0), 20, 60);
    rig_close(&r);
}

TEST(aberration_parts_red_from_blue) {
    static const mote_backdrop_mode_type stripe = {
        sizeof stripe, "stripe", .create = create_fill,
        .user = "@fragment fn f(@location(0) uv: vec2f) -> @location(0) vec4f {"
                "    return vec4f(f32(uv.x > 0.75)); }"};
    rig r = rig_open(gpu, 400, 4, true, PLAIN "aberration=10");
    assert_ok(mote_backdrop_set_custom_mode(r.backdrop, &stripe));
    look(&r, 0);
    assert_memory_equal(pixels[297], ((uint8_t[]){0, 0, 255, 255}), 4);
    assert_memory_equal(pixels[302], ((uint8_t[]){0, 255, 255, 255}), 4);
    rig_close(&r);
}

TEST(every_mode_fills_its_first_frame_and_repeats_at_any_frame_rate) {
    const char *const modes[] = {"mode=particles", "mode=contours", "mode=flow",
                                 "mode=fluid",     "mode=links",    "mode=links;simulation=gpu",
                                 "simulation=gpu"};
    static uint8_t kept[240 * 135][4];
    for (int i = 0; i < 14; i++) {
        rig r = rig_open(gpu, 240, 135, true, modes[i / 2]);
        assert_ok(mote_target_set_pixel_ratio(r.target, 0.25f));
        rig_set(&r, PLAIN "palette=red;line_width=3");
        look(&r, 0);
        const blot ink = measure(1);
        assert_true(ink.mass > 200 && ink.mass < 0.5 * 240 * 135);
        assert_true(ink.spread_x > 45 && ink.spread_y > 25);
        if (i % 2 == 0) {
            memcpy(kept, pixels, sizeof kept);
            look(&r, 7.5);
            assert_memory_not_equal(kept, pixels, sizeof kept);
            memcpy(kept, pixels, sizeof kept);
        } else {
            for (int frame = 1; frame <= 3; frame++) {
                look(&r, 2.5 * frame);
            }
            assert_memory_equal(kept, pixels, sizeof kept);
        }
        rig_close(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dot_keeps_its_size_and_shape_at_any_pixel_ratio_and_after_a_turn),
        cmocka_unit_test(an_edge_blends_its_ends_and_fades_before_it_is_dropped_or_flips),
        cmocka_unit_test(modes_cross_fade_and_themes_ease_unless_paused),
        cmocka_unit_test(glass_is_a_gaussian_blur_with_a_rim_and_round_corners),
        cmocka_unit_test(aberration_parts_red_from_blue),
        cmocka_unit_test(every_mode_fills_its_first_frame_and_repeats_at_any_frame_rate),
    };
    gpu = mote_renderer_create(NULL);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mote_renderer_destroy(gpu);
    return failures;
}
