// Particles that are drawn in compute, against a painter in doubles and against their quads.
#include "rig.h"

#include "support/scratch.h"
#include "support/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Neither is a whole number of tiles, and half of each is odd.
enum {
    WIDTH = 90,
    HEIGHT = 70,
    MOST_DOTS = 24000,
    LIST = 3000 // births that a small binding holds
};

#define STILL "'rate': 0, 'speed': 0, 'life': 9"

static float picture[HEIGHT][WIDTH][4];
static char stages[512]; // of the last picture, each between spaces

static mote_target target_of(mote_format format, bool depth, uint32_t samples) {
    return mote_target_create(test_gpu(),
                              MOTE_TARGET(.width = WIDTH, .height = HEIGHT, .format = format,
                                          .depth = depth, .samples = samples, .tone_mapped = true));
}

static float from_half(uint16_t bits) {
    const int exponent = bits >> 10 & 31;
    return ldexpf((float)(bits & 1023) + (exponent ? 1024 : 0), (exponent ? exponent : 1) - 25) *
           (bits >> 15 ? -1.0f : 1.0f);
}

static void keep_picture(mote_target target) {
    const bool halves = mote_target_get_info(target)->format == MOTE_FORMAT_RGBA16_FLOAT;
    uint8_t *bytes = test_read_target(target);
    for (size_t i = 0; i < sizeof picture / sizeof(float); i++) {
        picture[i / 4 / WIDTH][i / 4 % WIDTH][i % 4] =
            halves ? from_half(((const uint16_t *)bytes)[i]) : (float)bytes[i] / 255;
    }
    free(bytes);
}

static void record(mote_world world, const mote_shot *shot, const mote_render_pass_desc *into) {
    const mote_renderer gpu = test_gpu();
    assert_ok(mote_renderer_set_timing(gpu, true));
    assert_ok(mote_frame_begin(gpu));
    const mote_compute_pass compute = mote_compute_pass_begin(gpu, NULL);
    assert_ok(mote_compute_pass_finish(compute, mote_world_prepare(world, compute, shot)));
    const mote_render_pass pass =
        mote_render_pass_begin(gpu, into ? into : MOTE_RENDER_PASS(.target = shot->target));
    assert_ok(mote_render_pass_finish(pass, mote_world_draw(world, pass)));
    assert_ok(mote_frame_end(gpu));
    assert_ok(mote_renderer_wait(gpu));
    const mote_stage_time *times = NULL;
    size_t count = 0, length = 0;
    assert_ok(mote_renderer_stage_times(gpu, &times, &count));
    for (size_t i = 0; i < count; i++) {
        length += snprintf(stages + length, sizeof stages - length, " %s%s ", times[i].pass,
                           times[i].stage);
    }
}

static void shoot(mote_world world, const mote_shot *shot, const mote_render_pass_desc *into) {
    record(world, shot, into);
    keep_picture(shot->target);
}

#define assert_stage(name) assert_non_null(strstr(stages, " " name " "))
#define assert_no_stage(name) assert_null(strstr(stages, " " name " "))

// Flat, from z = 100, with a unit a pixel and the origin at the top left of such a picture; y is
// up.
static mote_camera_matrices pixels_of(float width, float height) {
    mote_orbit_camera camera = mote_orbit_camera_defaults();
    camera.projection = MOTE_PROJECTION_FLAT;
    camera.look_at = (mote_vec3){width / 2, -height / 2, 0};
    camera.distance = 100;
    mote_camera_matrices matrices;
    assert_ok(mote_orbit_camera_get_matrices(&camera, width, height, &matrices));
    return matrices;
}

// Dots of softness 1, in order from far to near, and a plain painter for them.

typedef struct dot {
    mote_birth birth;
    bool adds;
} dot;

static dot dots[MOST_DOTS];

static mote_color chance_color(uint32_t *seed, int most_alpha) {
    const double parts[] = {chance(seed, 0, 255), chance(seed, 0, 255), chance(seed, 0, 255),
                            chance(seed, 1, most_alpha)};
    return (mote_color){(int)parts[0] / 255.0f, (int)parts[1] / 255.0f, (int)parts[2] / 255.0f,
                        (int)parts[3] / 255.0f};
}

// One in `large_each` is up to twice as wide as the picture.
static void scatter(size_t count, int large_each, double adding, int most_alpha) {
    uint32_t seed = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        const bool large = large_each && i % large_each == 1;
        dots[i].birth.position.x = (float)chance(&seed, -5, WIDTH * 0.7);
        dots[i].birth.position.y = (float)-chance(&seed, -5, HEIGHT + 5);
        dots[i].birth.position.z = -50 + 100 * (float)i / (float)count;
        dots[i].birth.size = (float)(large ? chance(&seed, 34, 2 * WIDTH) : chance(&seed, 2.5, 9));
        dots[i].birth.color = chance_color(&seed, large ? most_alpha / 2 + 1 : most_alpha);
        dots[i].adds = chance(&seed, 0, 1) < adding;
    }
}

// Those that add, or the others, in another order than their depths'.
static void emit_dots(mote_world world, mote_instance instance, const char *emitter, size_t count,
                      bool adds) {
    static mote_birth births[MOST_DOTS];
    uint32_t found = 0;
    for (size_t i = 0; i < count; i++) {
        const dot *it = &dots[i * 7919 % count];
        births[found] = it->birth;
        found += it->adds == adds;
    }
    for (uint32_t done = 0; done < found; done += LIST) {
        const uint32_t some = found - done < LIST ? found - done : LIST;
        assert_ok(mote_instance_emit(instance, emitter,
                                     MOTE_EMIT(.births = births + done, .count = some)));
        advance(world, 1, DT);
    }
}

// `look` has the keys of both looks but the blend.
static mote_instance play_dots(mote_world world, size_t count, const char *look) {
    size_t adding = 0;
    for (size_t i = 0; i < count; i++) {
        adding += dots[i].adds;
    }
    // A stretch keeps the additive emitter among the others, and does nothing to a still dot.
    const mote_instance instance = play(
        world,
        effect_of("{'name': 'covers', 'capacity': %zu, " STILL ", 'look': {'blend': 'alpha', %s}},"
                  "{'name': 'adds', 'capacity': %zu, " STILL ", 'look': {'stretch': 1, %s}}",
                  count - adding + 1, look, adding + 1, look),
        NULL);
    emit_dots(world, instance, "covers", count, false);
    emit_dots(world, instance, "adds", count, true);
    return instance;
}

static void paint_pixel(size_t count, int x, int y, double opacity, double most, double color[3]) {
    for (const dot *it = dots; it < dots + count; it++) {
        const mote_birth *at = &it->birth;
        const double dx = x + 0.5 - at->position.x, dy = y + 0.5 + at->position.y;
        if (fabs(dx) < at->size / 2 && fabs(dy) < at->size / 2) {
            const double t = fmax(1 - hypot(dx, dy) / (at->size / 2), 0);
            const double alpha = t * t * (3 - 2 * t) * at->color.a * opacity;
            const double own[3] = {at->color.r, at->color.g, at->color.b};
            for (int i = 0; i < 3; i++) {
                color[i] = fmin(color[i] * (it->adds ? 1 : 1 - alpha) + own[i] * alpha, most);
            }
        }
    }
}

// Over a grey, and with light cut off at `most` after each dot. The tolerance grows with the light.
static void assert_painted(size_t count, double opacity, double grey, double most,
                           double tolerance) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        double color[3] = {grey, grey, grey};
        paint_pixel(count, i % WIDTH, i / WIDTH, opacity, most, color);
        for (int c = 0; c < 3; c++) {
            assert_near(picture[i / WIDTH][i % WIDTH][c], color[c], tolerance * fmax(color[c], 1));
        }
    }
}

TEST(a_seeded_mix_of_sizes_and_blends_is_painted_in_order) {
    const mote_camera_matrices camera = pixels_of(WIDTH, HEIGHT);
    const mote_target targets[] = {target_of(MOTE_FORMAT_RGBA16_FLOAT, false, 1),
                                   target_of(MOTE_FORMAT_RGBA8, false, 1)};
    const mote_world world = world_on(state, NULL);
    static const struct {
        size_t count;
        int large_each;
        double adding;
    } cases[] = {{40, 3, 0.3}, {3000, 100, 0}, {12000, 400, 0.7}, {2000, 200, 1}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        scatter(cases[i].count, cases[i].large_each, cases[i].adding, 255);
        play_dots(world, cases[i].count, "'method': 'splat'");
        for (int coarse = 0; coarse < 2; coarse++) {
            shoot(world, MOTE_SHOT(.target = targets[coarse], .camera = &camera),
                  MOTE_RENDER_PASS(.target = targets[coarse], .clear = {0.4f, 0.4f, 0.4f, 1}));
            assert_stage("bin");
            // In 8 bits, each large quad is rounded.
            assert_painted(cases[i].count, 1, 0.4, coarse ? 1 : INFINITY,
                           coarse ? 5.0 / 255 : 0.01);
        }
        assert_ok(mote_world_clear(world));
    }
    mote_world_destroy(world);
}

TEST(all_in_one_tile_are_right_and_take_no_more_memory) {
    const mote_camera_matrices camera = pixels_of(WIDTH, HEIGHT);
    const mote_target target = target_of(MOTE_FORMAT_RGBA16_FLOAT, false, 1);
    for (int adds = 0; adds < 2; adds++) {
        uint64_t bytes[2];
        for (int piled = 0; piled < 2; piled++) {
            const uint64_t before = mote_renderer_get_stats(test_gpu())->buffer_bytes;
            const mote_world world = world_on(state, NULL);
            scatter(MOST_DOTS, 0, adds, 255);
            for (dot *it = dots; piled && it < dots + MOST_DOTS; it++) {
                it->birth.position.x = 40 + it->birth.position.x / WIDTH;
                it->birth.position.y = -40;
            }
            play_dots(world, MOST_DOTS, "'method': 'splat', 'opacity': 0.0005");
            shoot(world, MOTE_SHOT(.target = target, .camera = &camera), NULL);
            bytes[piled] = mote_renderer_get_stats(test_gpu())->buffer_bytes - before;
            mote_world_destroy(world);
            assert_ok(mote_renderer_wait(test_gpu()));
        }
        assert_stage("bin");
        assert_painted(MOST_DOTS, 0.0005, 0, INFINITY, 0.02);
        assert_true(picture[40][40][0] > 0.3f);
        assert_uint_in_range(bytes[1], 0, bytes[0]);
    }
}

// The more of them lie behind small ones, the more pairs they need, until the sheet gives up.
TEST(particles_that_cover_the_screen_are_right_among_small_ones) {
    const mote_camera_matrices camera = pixels_of(WIDTH, HEIGHT);
    const mote_target target = target_of(MOTE_FORMAT_RGBA16_FLOAT, false, 1);
    const mote_world world = world_on(state, NULL);
    static const size_t covering[] = {1, 40, 400};
    for (size_t i = 0; i < 2 * MOTE_COUNT_OF(covering); i++) {
        const size_t large = covering[i / 2], count = 200 + large;
        scatter(count, 0, (double)(i % 2), 255);
        for (size_t k = 0; k < large; k++) {
            dots[k ? k : count - 1].birth.size = 1e4f;
            dots[k ? k : count - 1].birth.color.a = k % 20 ? 1.0f / 255 : 0.2f;
        }
        play_dots(world, count, "'method': 'splat'");
        shoot(world, MOTE_SHOT(.target = target, .camera = &camera), NULL);
        assert_stage("bin");
        // Some drivers round each blend into half floats toward 0.
        assert_painted(count, 1, 0, INFINITY, 0.01 + 0.0005 * (double)large);
        assert_ok(mote_world_clear(world));
    }
    mote_world_destroy(world);
}

TEST(round_dots_of_any_size_are_splatted_in_their_own_shape) {
    const mote_camera_matrices camera = pixels_of(WIDTH, HEIGHT);
    const mote_target target = target_of(MOTE_FORMAT_RGBA16_FLOAT, false, 1);
    const mote_world world = world_on(state, NULL);
    const mote_instance instance = play(
        world, effect_of("{'name': 'e', 'capacity': 500, " STILL ", 'look': {'method': 'splat'}}"),
        NULL);
    scatter(500, 50, 1, 255);
    dots[7].birth.size = 1e4f;
    emit_dots(world, instance, "e", 500, true);
    shoot(world, MOTE_SHOT(.target = target, .camera = &camera), NULL);
    assert_stage("splat");
    assert_no_stage("bin");
    assert_painted(500, 1, 0, INFINITY, 0.01);
    mote_world_destroy(world);
}

// Small bindings also make slices of 1,024 marks.
TEST(particles_in_several_bindings_are_sorted_together) {
    const mote_camera_matrices camera = pixels_of(WIDTH, HEIGHT);
    const mote_target target = target_of(MOTE_FORMAT_RGBA16_FLOAT, false, 1);
    claim_small_bindings(true);
    for (int way = 0; way < 3; way++) {
        const mote_world world = world_on(&(void *){"GPU"}, NULL);
        scatter(10000, 500, way == 2 ? 1 : 0.1, 255);
        // Quads are in order from one of 64 slabs to the next, so each slab gets one colour.
        for (size_t i = 0; way == 1 && i < 10000; i++) {
            dots[i].birth.color = dots[i / 157 * 157].birth.color;
            dots[i].adds = dots[i / 157 * 157].adds;
        }
        play_dots(world, 10000, way == 1 ? "'method': 'quads'" : "'method': 'splat'");
        shoot(world, MOTE_SHOT(.target = target, .camera = &camera), NULL);
        assert_painted(10000, 1, 0, INFINITY, way == 1 ? 0.04 : 0.02);
        mote_world_destroy(world);
    }
    claim_small_bindings(false);
}

// Its parts add to one splatter: as round dots, and then in tiles.
TEST(a_large_additive_emitter_in_several_bindings_is_drawn_whole) {
    const mote_camera_matrices camera = pixels_of(WIDTH, HEIGHT);
    const mote_target target = target_of(MOTE_FORMAT_RGBA16_FLOAT, false, 1);
    claim_small_bindings(true);
    scatter(9000, 1000, 1, 255);
    for (int stretch = 0; stretch < 2; stretch++) {
        const mote_world world = world_on(&(void *){"GPU"}, NULL);
        const mote_instance instance =
            play(world,
                 effect_of("{'name': 'e', 'capacity': 33000, " STILL
                           ", 'look': {'method': 'splat', 'opacity': 0.125, 'stretch': %d}}",
                           stretch),
                 NULL);
        emit_dots(world, instance, "e", 9000, true);
        shoot(world, MOTE_SHOT(.target = target, .camera = &camera), NULL);
        assert_int_equal(strstr(stages, " bin ") != NULL, stretch);
        assert_painted(9000, 0.125, 0, INFINITY, 0.02);
        mote_world_destroy(world);
    }
    claim_small_bindings(false);
}

// Every look, against its quads.

typedef struct blocks {
    float means[HEIGHT / 4][WIDTH / 4][4];
    double light;
} blocks;

static blocks downscaled(void) {
    blocks out = {0};
    for (int y = 0; y < HEIGHT / 4 * 4; y++) {
        for (int i = 0; i < WIDTH / 4 * 16; i++) {
            out.means[y / 4][i / 16][i % 4] += fminf(picture[y][i / 4][i % 4], 1) / 16;
            out.light += i % 4 < 3 ? picture[y][i / 4][i % 4] : 0;
        }
    }
    return out;
}

// Where two shaders round a corner apart, a pixel on a hard edge may go either way.
static void assert_alike(const blocks *got, const blocks *quads, const char *name) {
    int apart = 0;
    for (int i = 0; i < HEIGHT / 4 * (WIDTH / 4) * 4; i++) {
        const int y = i / 4 / (WIDTH / 4), x = i / 4 % (WIDTH / 4);
        const double error = fabsf(got->means[y][x][i % 4] - quads->means[y][x][i % 4]);
        apart += error > 2.0 / 255;
        if (error > 1.0 / 16 || apart > 4) {
            fail_msg("%s: the block at %d, %d is %.1f/255 from its quads", name, x, y, error * 255);
        }
    }
    assert_true(quads->light > 30);
    assert_near(got->light / quads->light, 1, 0.03);
}

#define SPRAY                                                                                      \
    "'rate': 600, 'life': 1, 'spread': 3, 'speed': [1, 5], 'gravity': [0, -2, 0], 'colors': "      \
    "['#f82', '#28f'], "
#define IMAGE "'image': 'tiles.png', "
#define TRAIL "'trail_points': 6, 'trail_time': 0.4, "

static const struct {
    const char *keys, *look;
    float aperture;
} looks[] = {
    {"'size': [0.02, 0.6], ", "'brightness': 0.4, 'softness': 0.3, "},
    {"'size': 0.1, ", "'stretch': 0.2, 'brightness': 0.3, "},
    {"'size': 0.2, 'size_y': 0.7, 'spin': [-3, 3], ", "'blend': 'alpha', 'softness': 0, "},
    {"'size': 0.2, " TRAIL, "'brightness': 0.2, "},
    {"'size': 0.3, " TRAIL, "'blend': 'alpha', 'opacity': 0.5, 'size': 0, "},
    {"'size': 0.1, 'position': [0, 0, 8], " TRAIL, "'blend': 'alpha', "}, // through the near plane
    {"'size': [0.1, 1], 'spin': [-3, 3], ", IMAGE "'brightness': 0.2, "},
    {"'size': [0.3, 2], 'rotation': [0, 6], ",
     IMAGE "'blend': 'alpha', 'frames': [2, 2], 'blend_frames': true, "},
    {"'size': 0.4, " TRAIL, IMAGE "'blend': 'alpha', 'textured_ribbons': true, 'size': 0, "},
    {"'size': 0.2, " CODE(
         "fn appear() { particle.position.z *= -1; particle.size *= 1 + 3 * particle.age; }") ", ",
     "'blend': 'alpha', "},
    {"'size': 0.1, " TRAIL, "'brightness': 0.3, ", 1.5f},
    {"'size': 0.5, ", IMAGE "'blend': 'alpha', ", 1.5f},
};

static void write_tiles(void) {
    uint8_t pixels[16][16][4];
    for (int i = 0; i < 16 * 16; i++) {
        const int alpha = (i / 4 + i / 64) % 2 ? 255 : 80;
        const uint8_t own[] = {alpha, i % 16 * alpha / 16, i / 16 * alpha / 16, alpha};
        memcpy(pixels[i / 16][i % 16], own, 4);
    }
    const mote_target image = test_target(16, 16);
    assert_ok(mote_texture_write(mote_target_texture(image), NULL, pixels, sizeof pixels));
    assert_ok(mote_target_save_png(image, "tiles.png"));
}

static blocks spray(mote_world world, size_t index, const char *method, const mote_shot *given,
                    const mote_render_pass_desc *into) {
    mote_shot shot = *given;
    shot.aperture = looks[index].aperture;
    shot.focus = 10;
    play(world,
         effect_of("{" SPRAY "%s'look': {%s'method': '%s'}}", looks[index].keys, looks[index].look,
                   method),
         MOTE_PLAY(.seed = 3));
    advance(world, 12, 0.1);
    shoot(world, &shot, into);
    assert_ok(mote_world_clear(world));
    return downscaled();
}

TEST(every_look_is_the_same_in_compute_as_in_quads) {
    const mote_world world = world_on(state, NULL);
    const mote_shot shot = *MOTE_SHOT(.target = target_of(MOTE_FORMAT_RGBA16_FLOAT, false, 1));
    for (size_t i = 0; i < MOTE_COUNT_OF(looks); i++) {
        const blocks quads = spray(world, i, "quads", &shot, NULL);
        assert_null(strstr(stages, "splat") ? "splatted" : strstr(stages, "composite"));
        const blocks painted = spray(world, i, "splat", &shot, NULL);
        assert_non_null(strstr(stages, "splat") ? "splatted" : strstr(stages, "composite"));
        assert_alike(&painted, &quads, looks[i].look);
        const blocks again = spray(world, i, "splat", &shot, NULL);
        assert_memory_equal(again.means, painted.means, sizeof again.means);
    }
    mote_world_destroy(world);
}

// A slanted wall through the middle of the default camera's view, with a slanted edge.
static void draw_wall(mote_target target) {
    static mote_shader wall;
    wall =
        wall.id
            ? wall
            : mote_shader_create(
                  test_gpu(),
                  "@vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {\n"
                  "    return array(vec4f(0.1, -1, 0.9895, 1), vec4f(-0.1, 3, 0.9895, 1), vec4f(4, "
                  "-1, 0.992, 1))[i];\n"
                  "}\n"
                  "@fragment fn black() -> @location(0) vec4f { return vec4f(); }");
    assert_ok(mote_render(wall, target));
}

TEST(compute_follows_depth_and_viewports_as_quads_do) {
    const mote_world world = world_on(state, NULL);
    const mote_rect inset = {13, 6, 66, 57};
    static const size_t some[] = {0, 1, 2, 4, 6};
    for (size_t way = 0; way < 10; way++) {
        const size_t look = some[way % 5];
        const mote_target target = target_of(MOTE_FORMAT_RGBA16_FLOAT, true, way < 5 ? 1 : 4);
        draw_wall(target);
        const mote_shot shot =
            *MOTE_SHOT(.target = target, .depth = mote_target_depth_texture(target),
                       .viewport = inset, .depth_is_ready = true);
        const mote_render_pass_desc into =
            *MOTE_RENDER_PASS(.target = target, .read_only_depth = true, .viewport = inset);
        const blocks quads = spray(world, look, "quads", &shot, &into);
        const blocks painted = spray(world, look, "splat", &shot, &into);
        assert_non_null(strstr(stages, strstr(looks[look].look, "alpha") ? "composite" : "splat"));
        assert_alike(&painted, &quads, looks[look].look);
    }
    mote_world_destroy(world);
}

TEST(a_pass_that_the_shot_did_not_foresee_gets_the_right_picture) {
    const mote_camera_matrices camera = pixels_of(40, 30);
    const mote_target target = target_of(MOTE_FORMAT_RGBA16_FLOAT, false, 1);
    const mote_world world = world_on(state, NULL);
    scatter(600, 100, 0.3, 255);
    play_dots(world, 600, "'method': 'splat'");
    // First as quads; then prepared for the viewport that it had; then in one that has moved.
    for (int frame = 0; frame < 3; frame++) {
        const int left = frame < 2 ? 21 : 45;
        shoot(world, MOTE_SHOT(.target = target, .camera = &camera),
              MOTE_RENDER_PASS(.target = target, .viewport = {left, 9, 40, 30}));
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int x = i % WIDTH - left, y = i / WIDTH - 9;
            double color[3] = {0};
            paint_pixel(x >= 0 && x < 40 && y >= 0 && y < 30 ? 600 : 0, x, y, 1, INFINITY, color);
            assert_near(picture[i / WIDTH][i % WIDTH][1], color[1], 0.01);
        }
    }
    const mote_target deep = target_of(MOTE_FORMAT_RGBA16_FLOAT, true, 1);
    shoot(world,
          MOTE_SHOT(.target = deep, .camera = &camera, .depth = mote_target_depth_texture(deep)),
          MOTE_RENDER_PASS(.target = deep, .read_only_depth = true));
    assert_no_stage("bin");
    mote_world_destroy(world);
}

TEST(large_particles_at_half_size_keep_their_order_and_small_ones_stay_sharp) {
    const mote_camera_matrices camera = pixels_of(WIDTH, HEIGHT);
    const mote_target target = target_of(MOTE_FORMAT_RGBA16_FLOAT, false, 1);
    const mote_world world = world_on(state, NULL);
    for (int adds = 0; adds < 2; adds++) {
        scatter(60, 4, adds ? 1 : 0.2, 255);
        play_dots(world, 60, "'half_resolution': true");
        shoot(world, MOTE_SHOT(.target = target, .camera = &camera), NULL);
        assert_stage("half size");
        assert_painted(60, 1, 0, INFINITY, 0.025);
        assert_ok(mote_world_clear(world));
    }
    mote_world_destroy(world);
}

TEST(smoke_at_half_size_does_not_bleed_over_an_edge_in_depth) {
    const mote_target target = target_of(MOTE_FORMAT_RGBA16_FLOAT, true, 1);
    const mote_world world = world_on(state, NULL);
    static float sharp[HEIGHT][WIDTH][4];
    draw_wall(target);
    for (int half = 0; half < 2; half++) {
        play(world,
             effect_of("{" STILL ", 'bursts': [[0, 1, 0, 0]], 'size': 60, 'position': [0, 0, -10], "
                       "'look': {'blend': 'alpha', 'half_resolution': %s}}",
                       half ? "true" : "false"),
             NULL);
        shoot(world,
              MOTE_SHOT(.target = target, .depth = mote_target_depth_texture(target),
                        .depth_is_ready = true),
              MOTE_RENDER_PASS(.target = target, .read_only_depth = true));
        if (!half) {
            memcpy(sharp, picture, sizeof sharp);
        }
        assert_ok(mote_world_clear(world));
    }
    assert_stage("half size");
    assert_true(sharp[35][40][0] > 0.9f && sharp[35][55][0] == 0);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_near(picture[i / WIDTH][i % WIDTH][0], sharp[i / WIDTH][i % WIDTH][0], 0.02);
    }
    mote_world_destroy(world);
}

// The red's sum, and the root of its mean squared distance from the middle.
static mote_vec2 spread_of_light(void) {
    double sum = 0, squares = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            sum += picture[y][x][0];
            squares +=
                picture[y][x][0] * (pow(x + 0.5 - WIDTH / 2.0, 2) + pow(y + 0.5 - HEIGHT / 2.0, 2));
        }
    }
    return (mote_vec2){(float)sum, (float)sqrt(squares / sum)};
}

// A point at depth z spreads over a disc whose width there is aperture * |z - focus| / focus.
TEST(a_lens_spreads_light_over_its_circle_of_confusion_and_keeps_it) {
    const mote_camera_matrices camera = pixels_of(WIDTH, HEIGHT);
    const mote_target target = target_of(MOTE_FORMAT_RGBA16_FLOAT, false, 1);
    const mote_world world = world_on(state, NULL);
    static const char *const kinds[] = {"'softness': 1", "'softness': 0", IMAGE "'softness': 1"};
    for (size_t kind = 0; kind < MOTE_COUNT_OF(kinds); kind++) {
        play(world,
             effect_of(
                 "{" STILL
                 ", 'bursts': [[0, 1, 0, 0]], 'size': 12, 'position': [%d, %d, 0], 'look': {%s}}",
                 WIDTH / 2, -HEIGHT / 2, kinds[kind]),
             NULL);
        shoot(world, MOTE_SHOT(.target = target, .camera = &camera), NULL);
        const mote_vec2 sharp = spread_of_light();
        static const float focuses[] = {100, 90, 70, 200, 55};
        for (size_t i = 0; i < MOTE_COUNT_OF(focuses); i++) {
            shoot(
                world,
                MOTE_SHOT(.target = target, .camera = &camera, .aperture = 50, .focus = focuses[i]),
                NULL);
            const double radius = 25 * fabsf(100 - focuses[i]) / focuses[i];
            // A hard dot loses a little at its edge while it is sharp, since it cannot be brighter.
            assert_near(spread_of_light().x / (kind == 1 && i ? MOTE_PI * 36 : sharp.x), 1, 0.01);
            assert_near(spread_of_light().y / sqrt(sharp.y * sharp.y + radius * radius / 2), 1,
                        i ? 0.15 : 0.001);
        }
        assert_ok(mote_world_clear(world));
    }
    play(world,
         effect_of("{" STILL ", 'bursts': [[0, 1, 0, 0]], 'size': 4, 'position': [-15, -30, 0]}"),
         NULL);
    shoot(world, MOTE_SHOT(.target = target, .camera = &camera, .aperture = 50, .focus = 50), NULL);
    assert_true(picture[30][2][0] > 0); // its blur reaches in from outside the picture

    const mote_compute_pass pass = mote_compute_pass_begin(test_gpu(), NULL);
    assert_fails(mote_world_prepare(world, pass,
                                    MOTE_SHOT(.target = target, .camera = &camera, .aperture = 1)),
                 MOTE_ERROR_ARGUMENT, "'focus'");
    assert_fails(
        mote_world_prepare(world, pass, MOTE_SHOT(.target = target, .viewport = {0, 0, NAN, 4})),
        MOTE_ERROR_ARGUMENT, "'viewport'");
    assert_ok(mote_compute_pass_end(pass));
    mote_world_destroy(world);
}

// By default it is focused at `look_at`, twice as far off as this dot, whose blur then has a radius
// of 10.
TEST(an_orbit_camera_gives_its_lens_to_a_scene_and_to_a_particle_system) {
    const mote_target target = target_of(MOTE_FORMAT_RGBA16_FLOAT, false, 1);
    mote_orbit_camera camera = mote_orbit_camera_defaults();
    camera.projection = MOTE_PROJECTION_FLAT;
    camera.aperture = 40;
    mote_emitter_settings settings = mote_emitter_defaults();
    apply_settings(mote_emitter_table(), &settings,
                   "rate=0; bursts=0,1,0,0; speed=0; size=3; position=0,0,5");
    const mote_emitter_desc *emitter = MOTE_EMITTER(.settings = &settings);
    const mote_effect effect =
        mote_effect_create(MOTE_EFFECT(.emitters = emitter, .emitter_count = 1, .camera = &camera));
    const mote_scene scene = mote_scene_create(test_gpu(), mote_effect_scene_type(effect), NULL);
    assert_ok(mote_scene_render(scene, target, 0));
    keep_picture(target);
    assert_near(spread_of_light().y, 10 / sqrt(2), 0.3);
    mote_scene_destroy(scene);
    mote_effect_destroy(effect);

    const mote_particle_system system = mote_particle_system_create(
        test_gpu(),
        MOTE_PARTICLE_SYSTEM(.emitters = emitter, .emitter_count = 1, .camera = &camera));
    const mote_compute_pass compute = mote_compute_pass_begin(test_gpu(), NULL);
    assert_ok(mote_compute_pass_finish(
        compute, mote_particle_system_prepare(system, compute, MOTE_SHOT(.target = target))));
    const mote_render_pass pass =
        mote_render_pass_begin(test_gpu(), MOTE_RENDER_PASS(.target = target));
    assert_ok(mote_render_pass_finish(pass, mote_particle_system_draw(system, pass)));
    keep_picture(target);
    assert_near(spread_of_light().y, 10 / sqrt(2), 0.3);
    mote_particle_system_destroy(system);
}

TEST(auto_paints_tiles_only_for_many_small_particles) {
    const mote_target target = target_of(MOTE_FORMAT_RGBA8, false, 1);
    const mote_world world = world_on(&(void *){"GPU"}, NULL);
    static const struct {
        const char *keys;
        int count;
        bool tiles;
    } cases[] = {{"'size': 0.3, 'look': {'blend': 'alpha'}", 140000, true},
                 {"'size': 0.3, 'look': {'stretch': 0.1}", 140000, true},
                 {"'size': 0.3, 'trail_points': 16", 20000, true},
                 {"'size': 0.2, 'look': {'blend': 'alpha'}", 100000, false},
                 {"'size': 0.3, 'look': {'blend': 'alpha', 'opacity': 0.05}", 140000, false},
                 {"'size': 1.5, 'look': {'blend': 'alpha'}", 140000, false},
                 {"'size': 0.2, 'look': {'stretch': 20}", 140000, false}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        play(world,
             effect_of("{'rate': 0, 'bursts': [[0, %d, 0, 0]], 'speed': 1, %s}", cases[i].count,
                       cases[i].keys),
             NULL);
        assert_ok(mote_world_compile(world, MOTE_RENDER_PASS(.target = target), (mote_texture){0}));
        uint64_t made = 0;
        for (int frame = 0; frame < 3; frame++) {
            made = mote_renderer_get_stats(test_gpu())->objects_created;
            record(world, MOTE_SHOT(.target = target), NULL);
        }
        assert_int_equal(strstr(stages, " bin ") != NULL, cases[i].tiles);
        assert_int_equal(mote_renderer_get_stats(test_gpu())->objects_created, made);
        assert_ok(mote_world_clear(world));
    }
    mote_world_destroy(world);
}

static int set_up(void **state) {
    (void)state;
    assert_int_equal(chdir(scratch_path("")), 0);
    write_tiles();
    return 0;
}

#define ON_GPU(test)                                                                               \
    { #test, test, .initial_state = "GPU" }

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_seeded_mix_of_sizes_and_blends_is_painted_in_order),
        ON_GPU(all_in_one_tile_are_right_and_take_no_more_memory),
        ON_GPU(particles_that_cover_the_screen_are_right_among_small_ones),
        ON_BOTH(round_dots_of_any_size_are_splatted_in_their_own_shape),
        cmocka_unit_test(particles_in_several_bindings_are_sorted_together),
        cmocka_unit_test(a_large_additive_emitter_in_several_bindings_is_drawn_whole),
        ON_GPU(every_look_is_the_same_in_compute_as_in_quads),
        cmocka_unit_test(compute_follows_depth_and_viewports_as_quads_do),
        cmocka_unit_test(a_pass_that_the_shot_did_not_foresee_gets_the_right_picture),
        cmocka_unit_test(large_particles_at_half_size_keep_their_order_and_small_ones_stay_sharp),
        cmocka_unit_test(smoke_at_half_size_does_not_bleed_over_an_edge_in_depth),
        cmocka_unit_test(a_lens_spreads_light_over_its_circle_of_confusion_and_keeps_it),
        cmocka_unit_test(an_orbit_camera_gives_its_lens_to_a_scene_and_to_a_particle_system),
        cmocka_unit_test(auto_paints_tiles_only_for_many_small_particles),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
