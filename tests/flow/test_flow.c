// The flow field on the real driver, against its formulas.
#include "support/gpu.h"

#include <stdlib.h>

enum {
    WIDTH = 320,
    HEIGHT = 180,
    BLOCK = 4 // pictures are compared as means of BLOCK x BLOCK pixels
};

static mote_flow_settings settings_of(uint32_t count, mote_flow_method draw) {
    mote_flow_settings settings = mote_flow_defaults();
    settings.count = count;
    settings.draw = draw;
    return settings;
}

static void run_frame(mote_renderer gpu, mote_flow flow, mote_target target, uint32_t steps) {
    const mote_compute_pass compute = mote_compute_pass_begin(gpu, NULL);
    assert_ok(mote_compute_pass_finish(compute, mote_flow_prepare(flow, compute, target, steps)));
    const mote_render_pass pass = mote_render_pass_begin(gpu, MOTE_RENDER_PASS(.target = target));
    assert_ok(mote_render_pass_finish(pass, mote_flow_draw(flow, pass)));
}

static mote_flow_particle *read_particles(mote_flow flow, uint32_t first, uint32_t count) {
    mote_flow_particle *particles = calloc(count, sizeof *particles);
    assert_ok(mote_flow_read_wait(flow, first, count, particles));
    return particles;
}

static uint8_t *picture_after(mote_flow_settings settings, uint32_t steps) {
    const mote_target target = test_target(WIDTH, HEIGHT);
    const mote_flow flow = mote_flow_create(test_gpu(), &settings);
    run_frame(test_gpu(), flow, target, steps);
    mote_flow_destroy(flow);
    return test_read_target(target);
}

static double total_light(const uint8_t *pixels) {
    double sum = 0;
    for (size_t i = 0; i < 4 * WIDTH * HEIGHT; i++) {
        sum += i % 4 < 3 ? pixels[i] : 0;
    }
    return sum;
}

// Frees both.
static void assert_alike(uint8_t *got, uint8_t *expected) {
    static int differences[HEIGHT / BLOCK][WIDTH / BLOCK][4];
    memset(differences, 0, sizeof differences);
    for (size_t i = 0; i < 4 * WIDTH * HEIGHT; i++) {
        differences[i / 4 / WIDTH / BLOCK][i / 4 % WIDTH / BLOCK][i % 4] += got[i] - expected[i];
    }
    double sum = 0;
    for (size_t y = 0; y < HEIGHT / BLOCK; y++) {
        for (size_t x = 0; x < WIDTH / BLOCK; x++) {
            const int *block = differences[y][x];
            sum += abs(block[0]) + abs(block[1]) + abs(block[2]);
        }
    }
    assert_near(sum / (3 * WIDTH * HEIGHT), 0, 2);
    assert_near(total_light(got) / total_light(expected), 1, 0.03);
    free(got);
    free(expected);
}

static void add_dot(double *through, const mote_flow_particle *p, double radius, double strength,
                    double distance_ahead) {
    const double along[] = {cos(p->heading), sin(p->heading)};
    const double x = (p->position.x + along[0] * distance_ahead + 1) / 2 * WIDTH;
    const double y = (1 - p->position.y - along[1] * distance_ahead) / 2 * HEIGHT;
    const double color[] = {along[0] / 2 + 0.5, along[1] / 2 + 0.5, 0.9};
    for (int row = (int)fmax(y - radius, 0); row < fmin(y + radius, HEIGHT); row++) {
        for (int column = (int)fmax(x - radius, 0); column < fmin(x + radius, WIDTH); column++) {
            const double r = hypot(column + 0.5 - x, row + 0.5 - y) / radius;
            const double t = fmin(fmax((r - 0.4) / 0.6, 0), 1);
            const double coverage = 1 - t * t * (3 - 2 * t);
            for (int i = 0; i < 3; i++) {
                through[4 * (row * WIDTH + column) + i] +=
                    log1p(-0.5 * color[i] * coverage * strength);
            }
        }
    }
}

// The dots as the header describes them, screened together in doubles.
static uint8_t *picture_on_cpu(mote_flow flow, mote_flow_settings settings, double ahead) {
    mote_flow_particle *particles = read_particles(flow, 0, settings.count);
    double *through = calloc(4 * WIDTH * HEIGHT, sizeof *through);
    for (uint32_t i = 0; i < settings.count; i++) {
        const double age = particles[i].age + ahead;
        const double fade = settings.fade_in > 0 ? fmin(age / settings.fade_in, 1) : 1;
        add_dot(through, &particles[i], settings.point_size / 2, settings.exposure * fade,
                settings.speed * ahead);
    }
    uint8_t *pixels = malloc(4 * WIDTH * HEIGHT);
    for (size_t i = 0; i < 4 * WIDTH * HEIGHT; i++) {
        pixels[i] = (uint8_t)lround(-255 * expm1(through[i]));
    }
    free(through);
    free(particles);
    return pixels;
}

TEST(a_step_moves_along_the_heading_and_respawns_one_in_240) {
    const mote_flow_settings settings = settings_of(200001, MOTE_FLOW_SPLAT);
    const mote_target target = test_target(WIDTH, HEIGHT);
    const mote_flow flow = mote_flow_create(test_gpu(), &settings);
    run_frame(test_gpu(), flow, target, 5);
    mote_flow_particle *before = read_particles(flow, 0, settings.count);
    run_frame(test_gpu(), flow, target, 1);
    mote_flow_particle *after = read_particles(flow, 0, settings.count);
    double stayed = 0;
    double lucky = 0;
    for (uint32_t i = 0; i < settings.count; i++) {
        const double x = before[i].position.x + cos(before[i].heading) * 0.2 / 60;
        const double y = before[i].position.y + sin(before[i].heading) * 0.2 / 60;
        const double edge = fmax(fabs(x), fabs(y));
        stayed += edge < 1;
        if (after[i].age == 0) {
            lucky += edge < 1;
            continue;
        }
        assert_true(edge < 1 + 4e-6);
        assert_near(after[i].position.x, x, 4e-6);
        assert_near(after[i].position.y, y, 4e-6);
        assert_near(after[i].age, before[i].age + 1.0 / 60, 1e-6);
    }
    assert_near(lucky, stayed / 240, 4 * sqrt(stayed / 240));
    free(before);
    free(after);
}

static void assert_headings(mote_flow_settings settings, const char *noise) {
    const mote_flow flow = mote_flow_create(test_gpu(), &settings);
    run_frame(test_gpu(), flow, test_target(WIDTH, HEIGHT), 30);
    mote_flow_particle *particles = read_particles(flow, 0, settings.count);
    const mote_part sampler = MOTE_TEXT(
        "sampler", "@group(0) @binding(0) var<storage, read_write> all: array<vec4f>;"
                   "@compute @workgroup_size(1) fn c(@builtin(global_invocation_id) id: vec3u) {"
                   "  all[id.x].z = noise(all[id.x].xy * vec2f(320.0 / 180, 1) * 1.5); }");
    const mote_shader shader = mote_shader_create_from(
        test_gpu(), MOTE_SHADER(.parts = MOTE_PARTS(MOTE_LIBRARY("noise/gradient2"),
                                                    MOTE_LIBRARY("noise/gradient3"),
                                                    MOTE_TEXT("noise", noise), sampler)));
    mote_shader_set(shader, "all", mote_bytes(particles, settings.count * sizeof *particles));
    assert_ok(mote_compute(shader, MOTE_DISPATCH(.workgroups = {settings.count})));
    mote_flow_particle *turns = test_read_buffer(mote_shader_buffer(shader, "all"));
    for (uint32_t i = 0; i < settings.count; i++) {
        assert_near(remainder(particles[i].heading / (2 * MOTE_PI) - turns[i].heading, 1), 0, 2e-4);
    }
    free(turns);
    free(particles);
}

TEST(headings_follow_the_noise_with_its_octaves_and_drift) {
    mote_flow_settings settings = settings_of(500, MOTE_FLOW_QUADS);
    assert_headings(settings, "fn noise(p: vec2f) -> f32 { return gradient2(p); }");
    settings.octaves = 2;
    assert_headings(settings,
                    "fn noise(p: vec2f) -> f32 { return gradient2(p) + gradient2(2 * p) / 2; }");
    settings.octaves = 1;
    settings.drift = 0.4f; // for half a second, from a depth of 0.37
    assert_headings(settings, "fn noise(p: vec2f) -> f32 { return gradient3(vec3f(p, 0.57)); }");
}

TEST(a_seed_scatters_evenly_and_repeats) {
    const mote_flow_settings settings = settings_of(64000, MOTE_FLOW_SPLAT);
    const mote_target target = test_target(WIDTH, HEIGHT);
    const mote_flow flow = mote_flow_create(test_gpu(), &settings);
    const uint32_t seeds[] = {7, 8, 7};
    mote_flow_particle *runs[3];
    for (size_t run = 0; run < 3; run++) {
        assert_ok(mote_flow_seed(flow, seeds[run]));
        run_frame(test_gpu(), flow, target, 0);
        runs[run] = read_particles(flow, 0, settings.count);
        run_frame(test_gpu(), flow, target, 3);
    }
    assert_memory_equal(runs[0], runs[2], settings.count * sizeof runs[0][0]);
    int cells[64] = {0};
    int unmoved = 0;
    for (uint32_t i = 0; i < settings.count; i++) {
        const mote_vec2 p = runs[0][i].position;
        cells[(int)((p.y + 1) * 4.0) * 8 + (int)((p.x + 1) * 4.0)]++;
        unmoved += p.x == runs[1][i].position.x;
    }
    assert_true(unmoved < 3);
    for (size_t cell = 0; cell < 64; cell++) {
        assert_near(cells[cell], 1000, 4 * sqrt(1000));
    }
    for (size_t run = 0; run < 3; run++) {
        free(runs[run]);
    }
}

TEST(splat_and_quads_give_the_same_picture) {
    const uint32_t counts[] = {3000, 400000};
    for (size_t i = 0; i < 2; i++) {
        assert_alike(picture_after(settings_of(counts[i], MOTE_FLOW_SPLAT), 60),
                     picture_after(settings_of(counts[i], MOTE_FLOW_QUADS), 60));
    }
}

static void assert_as_on_cpu(mote_flow_settings settings, uint32_t steps, float ahead) {
    const mote_target target = test_target(WIDTH, HEIGHT);
    const mote_flow flow = mote_flow_create(test_gpu(), &settings);
    mote_flow_set_ahead(flow,
                        mote_buffer_create(test_gpu(), MOTE_BUFFER(.size = 4, .data = &ahead)));
    run_frame(test_gpu(), flow, target, steps);
    assert_alike(test_read_target(target), picture_on_cpu(flow, settings, ahead));
    mote_flow_destroy(flow);
}

TEST(dots_are_sized_faded_and_drawn_ahead) {
    for (mote_flow_method draw = MOTE_FLOW_QUADS; draw <= MOTE_FLOW_SPLAT; draw++) {
        mote_flow_settings settings = settings_of(3000, draw);
        settings.exposure = 1.5f;
        settings.point_size = 7;
        settings.speed = 2;
        settings.fade_in = 0.25f;
        assert_as_on_cpu(settings, 10, 0.015f);
    }
}

TEST(a_dense_field_equals_a_sum_made_on_the_cpu) {
    mote_flow_settings settings = settings_of(2000000, MOTE_FLOW_SPLAT);
    settings.exposure = 0.02f;
    assert_as_on_cpu(settings, 20, 0);
}

TEST(faint_dots_add_up_by_default) {
    mote_flow_settings settings = settings_of(6000, MOTE_FLOW_AUTO);
    settings.point_size = 30;
    settings.exposure = 0.004f;
    assert_as_on_cpu(settings, 20, 0);
}

TEST(a_viewport_holds_the_whole_field_however_it_is_drawn) {
    uint8_t *pictures[2];
    for (int way = 0; way < 4; way++) {
        // With more dots than pixels, the splats themselves are scaled.
        const int i = way % 2;
        mote_flow_settings settings =
            settings_of(way < 2 ? 20000 : WIDTH * HEIGHT, i ? MOTE_FLOW_SPLAT : MOTE_FLOW_QUADS);
        settings.point_size = way < 2 ? 2 : 4;
        const mote_target target = test_target(WIDTH, HEIGHT);
        const mote_flow flow = mote_flow_create(test_gpu(), &settings);
        run_frame(test_gpu(), flow, target, 60);
        const mote_render_pass pass = mote_render_pass_begin(
            test_gpu(), MOTE_RENDER_PASS(.target = target, .viewport = {0, 0, 160, HEIGHT}));
        assert_ok(mote_render_pass_finish(pass, mote_flow_draw(flow, pass)));
        pictures[i] = test_read_target(target);
        mote_flow_destroy(flow);
        if (i) {
            assert_true(total_light(pictures[0]) > 1e5);
            assert_alike(pictures[1], pictures[0]);
        }
    }
}

TEST(automatic_exposure_keeps_the_light_of_a_crowd_steady) {
    uint8_t *some = picture_after(settings_of(100000, MOTE_FLOW_SPLAT), 0);
    uint8_t *many = picture_after(settings_of(4000000, MOTE_FLOW_SPLAT), 0);
    assert_near(total_light(many) / total_light(some), 1, 0.1);
    assert_int_in_range((int)(total_light(many) / (3 * WIDTH * HEIGHT)), 30, 100);
    free(some);
    free(many);
}

TEST(frames_of_0_1_and_3_steps_show_the_state_after_them) {
    const mote_flow_settings settings = settings_of(20001, MOTE_FLOW_SPLAT);
    const mote_target target = test_target(WIDTH, HEIGHT);
    const mote_flow flow = mote_flow_create(test_gpu(), &settings);
    const uint32_t steps[] = {0, 1, 0, 3, 0, 0};
    uint32_t total = 0;
    for (size_t i = 0; i < MOTE_COUNT_OF(steps); i++) {
        run_frame(test_gpu(), flow, target, steps[i]);
        total += steps[i];
        uint8_t *got = test_read_target(target);
        uint8_t *at_once = picture_after(settings, total);
        assert_memory_equal(got, at_once, 4 * WIDTH * HEIGHT);
        free(got);
        free(at_once);
    }
}

TEST(particles_past_one_binding_move_and_shine) {
    const mote_renderer gpu = mote_renderer_create(MOTE_RENDERER(.default_limits = true));
    const uint32_t in_one = (uint32_t)(mote_renderer_get_info(gpu)->max_storage_binding_size / 8);
    mote_flow_settings settings = settings_of(in_one + in_one / 8, MOTE_FLOW_SPLAT);
    settings.exposure = 0.002f;
    const mote_flow flow = mote_flow_create(gpu, &settings);
    const mote_target target =
        mote_target_create(gpu, MOTE_TARGET(.width = WIDTH, .height = HEIGHT));
    run_frame(gpu, flow, target, 1);

    mote_flow_particle *first = read_particles(flow, 0, 1000);
    mote_flow_particle *across = read_particles(flow, in_one - 1000, 2000);
    int moved = 0;
    for (size_t i = 0; i < 1000; i++) {
        moved += (across[i].age > 0) + (across[1000 + i].age > 0);
        assert_true(first[i].position.x != across[1000 + i].position.x);
    }
    assert_int_in_range(moved, 1960, 2000);

    // Blue is 0.9 / 2 in every dot, whose coverage sums to 0.508 pi.
    uint8_t *pixels = test_read_target(target);
    double blue = 0;
    for (size_t i = 0; i < WIDTH * HEIGHT; i++) {
        blue -= log1p(-pixels[4 * i + 2] / 255.0);
    }
    assert_near(blue / (settings.count * 0.002 * 0.45 * 0.508 * MOTE_PI), 1, 0.01);
    free(pixels);
    free(first);
    free(across);
    mote_renderer_destroy(gpu);
}

static mote_scene flow_scene(const char *count, const char *trails) {
    const mote_setting settings[] = {{"count", count}, {"trails", trails}};
    return mote_scene_create(test_gpu(), mote_scene_flow(),
                             MOTE_SCENE(.settings = settings, .setting_count = 2));
}

TEST(a_count_of_zero_draws_the_background) {
    const char *const methods[] = {"quads", "splat", "auto"};
    const mote_target target = test_target(8, 8);
    for (size_t i = 0; i < 3; i++) {
        const mote_scene scene = flow_scene("0", "0");
        mote_scene_set(scene, "draw", mote_string(methods[i]));
        assert_ok(mote_scene_render(scene, target, 0));
        assert_ok(mote_scene_render(scene, target, 0.1));
        assert_pixel(target, 4, 4, 3, 4, 8, 255);
    }
}

static int lit_pixels_after_a_second(mote_scene scene, mote_target target) {
    for (int frame = 0; frame <= 30; frame++) {
        assert_ok(mote_scene_render(scene, target, frame / 30.0));
    }
    uint8_t *pixels = test_read_target(target);
    int lit = 0;
    for (size_t i = 0; i < WIDTH * HEIGHT; i++) {
        lit += pixels[4 * i + 2] > 16;
    }
    free(pixels);
    return lit;
}

TEST(trails_follow_the_dots_and_hold_still_while_paused) {
    const mote_target target = test_target(WIDTH, HEIGHT);
    const int dots = lit_pixels_after_a_second(flow_scene("100", "0"), target);
    const mote_scene scene = flow_scene("100", "1");
    assert_true(lit_pixels_after_a_second(scene, target) > 5 * dots);

    uint8_t *before = test_read_target(target);
    assert_ok(mote_stepper_set_paused(mote_scene_stepper(scene), true));
    for (int frame = 2; frame < 6; frame++) {
        assert_ok(mote_scene_render(scene, target, frame));
    }
    uint8_t *after = test_read_target(target);
    assert_memory_equal(before, after, 4 * WIDTH * HEIGHT);
    free(before);
    free(after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_moves_along_the_heading_and_respawns_one_in_240),
        cmocka_unit_test(headings_follow_the_noise_with_its_octaves_and_drift),
        cmocka_unit_test(a_seed_scatters_evenly_and_repeats),
        cmocka_unit_test(splat_and_quads_give_the_same_picture),
        cmocka_unit_test(dots_are_sized_faded_and_drawn_ahead),
        cmocka_unit_test(a_dense_field_equals_a_sum_made_on_the_cpu),
        cmocka_unit_test(faint_dots_add_up_by_default),
        cmocka_unit_test(a_viewport_holds_the_whole_field_however_it_is_drawn),
        cmocka_unit_test(automatic_exposure_keeps_the_light_of_a_crowd_steady),
        cmocka_unit_test(frames_of_0_1_and_3_steps_show_the_state_after_them),
        cmocka_unit_test(particles_past_one_binding_move_and_shine),
        cmocka_unit_test(a_count_of_zero_draws_the_background),
        cmocka_unit_test(trails_follow_the_dots_and_hold_still_while_paused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
