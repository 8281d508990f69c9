// The liquid look, against the laws of optics. Pictures hold linear light, and a unit is a pixel.
#include "rig.h"

#include <stdlib.h>

#define STILL "'rate': 0, 'speed': 0, 'life': 9, "
#define ONE STILL "'bursts': [[0, 1, 0, 0]], "
#define SPACING 3.3
#define UNSCATTERED 0.7 // as docs/drawing.md has it

static uint8_t picture[SIDE][SIDE][4];

// From the middle, with y up.
static double at(int x, int y, int channel) {
    const uint8_t *pixel = picture[SIDE / 2 - 1 - y][SIDE / 2 + x];
    return pixel[channel] / 255.0;
}

static void draw(mote_world world, const mote_shot *shot, const mote_render_pass_desc *into) {
    const mote_compute_pass compute = mote_compute_pass_begin(test_gpu(), NULL);
    assert_ok(mote_compute_pass_finish(compute, mote_world_prepare(world, compute, shot)));
    const mote_render_pass pass = mote_render_pass_begin(test_gpu(), into);
    assert_ok(mote_render_pass_finish(pass, mote_world_draw(world, pass)));
}

static void record(mote_world world, const mote_shot *shot, const mote_render_pass_desc *into) {
    draw(world, shot, into);
    assert_ok(mote_target_read_wait(shot->target, picture, sizeof picture));
}

// Over a picture that is white from that x on, and black before it; or with NAN, over nothing.
static void shoot(mote_world world, double white_from) {
    static uint8_t texels[SIDE][SIDE][4];
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        const int x = i / 4 % SIDE - SIDE / 2;
        ((uint8_t *)texels)[i] = i % 4 == 3 || x >= white_from ? 255 : 0;
    }
    const mote_texture behind = mote_texture_create(
        test_gpu(), MOTE_TEXTURE(.width = SIDE, .height = SIDE, .pixels = texels,
                                 .pixels_size = sizeof texels));
    const mote_target target = test_target(SIDE, SIDE);
    const mote_camera_matrices camera = flat_camera();
    record(world,
           MOTE_SHOT(.target = target, .camera = &camera, .linear_light = true,
                     .behind = isnan(white_from) ? (mote_texture){0} : behind),
           MOTE_RENDER_PASS(.target = target));
    mote_target_destroy(target);
    mote_texture_destroy(behind);
}

// A lattice of 40 by 28 by `layers` round the origin, turned about y.
static mote_effect slab(int layers, double angle, const char *keys) {
    return effect_of(
        "{" STILL "'bursts': [[0, %d, 0, 0]], 'size': %g, %s, " CODE(
            "fn spawn() { let i = particle.id; let c = %f; let s = %f;"
            " let p = (vec3f(vec3u(i %% 40u, i / 40u %% 28u, i / 1120u)) - vec3f(19.5, 13.5, %f)) "
            "* %g;"
            " particle.position = vec3f(c * p.x + s * p.z, p.y, c * p.z - s * p.x); }") "}",
        1120 * layers, SPACING, keys, cos(angle), sin(angle), (layers - 1) / 2.0, SPACING);
}

static mote_world world_with(void **state, mote_effect effect) {
    const mote_world world = world_on(state, NULL);
    play(world, effect, NULL);
    advance(world, 1, DT);
    return world;
}

// The mean over the middle of the picture, where no pixel may be further than `ripple` from it.
static double middle(int channel, double ripple) {
    double sum = 0;
    for (int i = 0; i < 256; i++) {
        sum += at(i % 16 - 8, i / 16 - 8, channel);
    }
    for (int i = 0; i < 256; i++) {
        assert_near(at(i % 16 - 8, i / 16 - 8, channel), sum / 256, ripple);
    }
    return sum / 256;
}

static double passed(mote_world world, int channel) {
    shoot(world, SIDE);
    const double over_black = middle(channel, 0.03);
    shoot(world, -SIDE);
    return middle(channel, 0.03) - over_black;
}

// Fresnel's sine and tangent laws.
static double reflected(double angle, double index) {
    const double inside = asin(sin(angle) / index);
    return (pow(sin(angle - inside) / sin(angle + inside), 2) +
            pow(tan(angle - inside) / tan(angle + inside), 2)) /
           2;
}

TEST(a_slab_absorbs_light_by_beer_and_lamberts_law) {
    for (int layers = 2; layers <= 6; layers += 4) {
        const mote_world world = world_with(
            state,
            slab(layers, 0, "'colors': ['#80c0e0'], 'look': {'surface': true, 'clarity': 16}"));
        static const double color[] = {0.2159, 0.5271, 0.7454};
        for (int channel = 0; channel < 3; channel += 2) {
            assert_near(passed(world, channel),
                        pow(UNSCATTERED * color[channel], layers * SPACING / 16) *
                            (1 - reflected(1e-3, 1.33)),
                        0.01);
        }
        mote_world_destroy(world);
    }
}

TEST(particles_in_several_bindings_make_one_surface) {
    claim_small_bindings(true);
    const mote_world world = world_with(
        state,
        slab(6, 0,
             "'capacity': 6720, 'colors': ['#fefefe'], 'look': {'surface': true, 'clarity': 10}"));
    assert_near(passed(world, 0),
                pow(UNSCATTERED * 0.9911, 6 * SPACING / 10) * (1 - reflected(1e-3, 1.33)), 0.01);
    mote_world_destroy(world);
    claim_small_bindings(false);
}

TEST(a_slanted_slab_mirrors_by_fresnels_laws_and_shifts_an_edge_by_snells) {
    const double angle = -0.7, index = 2, inside = asin(sin(angle) / index);
    const mote_world world = world_with(
        state,
        slab(6, angle,
             "'colors': ['#fefefe'], 'look': {'surface': true, 'clarity': 1e9, 'refraction': 2}"));
    const double rim = pow(UNSCATTERED, pow(1 - cos(angle), 2));
    assert_near(passed(world, 0), (1 - reflected(angle, index)) * rim, 0.01);

    // Its face looks to the left, so rays bend to the right.
    shoot(world, 0);
    const double black = at(-16, 0, 0), white = at(8, 0, 0);
    double edge = 8;
    for (int x = -16; x < 8; x++) {
        edge -= (at(x, 0, 0) - black) / (white - black);
    }
    assert_near(edge, 6 * SPACING * sin(angle - inside) / cos(inside), 0.5);
    mote_world_destroy(world);
}

TEST(with_nothing_behind_it_is_blended_and_fades_with_its_opacity) {
    const mote_world world = world_with(
        state,
        slab(3, 0,
             "'colors': ['#ccc'], 'look': {'surface': true, 'clarity': 9.9, 'opacity': 0.5}"));
    shoot(world, NAN);
    assert_near(middle(3, 0.02), 0.5 * (1 - UNSCATTERED * 0.6038 * (1 - reflected(1e-3, 1.33))),
                0.01);
    mote_world_destroy(world);
}

// Two instances make one surface, and the second has a colour and a clarity of its own.
TEST(metaballs_merge_when_they_are_near) {
    static const char ball[] =
        "{" ONE
        "'planar': true, 'size': 10, 'colors': ['%s'], 'look': {'surface': true, 'clarity': %g}}";
    const mote_effect red = effect_of(ball, "red", 0.01), blue = effect_of(ball, "#88f", 100.0);
    // Alone, one is from 1.2 to 1.6 sizes wide. So 17 apart, only their sum can join them.
    static const int gaps[] = {17, 28, 60};
    for (size_t i = 0; i < MOTE_COUNT_OF(gaps); i++) {
        const int gap = gaps[i];
        const mote_world world = world_on(state, NULL);
        play(world, red, MOTE_PLAY(.position = {-0.5f * gap, 0, 0}));
        play(world, blue, MOTE_PLAY(.position = {0.5f * gap, 0, 0}));
        advance(world, 1, DT);
        shoot(world, SIDE);
        assert_near(at(0, 0, 3), gap == 17, 0);
        for (int side = -1; side <= 1; side += 2) {
            assert_near(at(side * gap / 2, 5, 3), 1, 0);
            assert_near(at(side * gap / 2, 9, 3), 0, 0);
        }
        if (gap == 60) {
            shoot(world, NAN);
            assert_true(at(-30, 0, 0) > 0.8 && at(-30, 0, 2) < 0.1 && at(-30, 0, 3) > 0.98);
            assert_true(at(30, 0, 3) < 0.3);
        }
        mote_world_destroy(world);
    }
}

// At 1400 by 1400, it is worked on at half size. A drop is from 1 to 1.6 spacings wide.
TEST(a_liquids_spacing_gives_its_size_in_a_large_picture_too) {
    const mote_world world = world_with(
        state,
        effect_of("{" ONE "'size': 1, 'position': [-11.5, 20.5, 0], 'fields': [{'type': 'liquid', "
                  "'spacing': 2}], 'look': {'surface': true, 'clarity': 0.01}}"));
    enum {
        LARGE = 1400
    };
    const mote_target target = test_target(LARGE, LARGE);
    const mote_camera_matrices camera = flat_camera();
    draw(world, MOTE_SHOT(.target = target, .camera = &camera), MOTE_RENDER_PASS(.target = target));
    uint8_t *pixels = test_read_target(target);
    double area = 0, x = 0, y = 0;
    for (int row = 0; row < LARGE; row++) {
        for (int column = 0; column < LARGE; column++) {
            const double alpha = pixels[4 * (row * LARGE + column) + 3] / 255.0;
            area += alpha;
            x += alpha * (column + 0.5);
            y += alpha * (row + 0.5);
        }
    }
    const double unit = (double)LARGE / SIDE;
    assert_near(x / area, (32 - 11.5) * unit, 0.7);
    assert_near(y / area, (32 - 20.5) * unit, 0.7);
    assert_near(2 * sqrt(area / MOTE_PI) / (2 * unit), 1.3, 0.3);
    free(pixels);
    mote_target_destroy(target);
    mote_world_destroy(world);
}

// A wall at z = 0 cuts the slanted slab, in a viewport that has the camera's whole view.
TEST(the_hosts_depth_hides_it_and_ends_its_thickness) {
    const double angle = 0.5, front = 3 * SPACING / cos(angle); // the z of its face at x = 0
    const mote_world world = world_with(
        state,
        slab(6, angle,
             "'colors': ['#ccc'], 'look': {'surface': true, 'clarity': 20, 'refraction': 1}"));
    const mote_camera_matrices camera = flat_camera();
    const mote_shader wall = mote_shader_create(
        test_gpu(), "@group(0) @binding(0) var<uniform> z: f32;\n"
                    "@fragment fn wall() -> @builtin(frag_depth) f32 { return z; }");
    mote_shader_set(wall, "z", MOTE_FLOATS(camera.projection[14] - 100 * camera.projection[10]));
    for (uint32_t samples = 1; samples <= 4; samples += 3) {
        const mote_target target =
            mote_target_create(test_gpu(), MOTE_TARGET(.width = SIDE, .height = SIDE, .depth = true,
                                                       .samples = samples));
        const mote_rect inset = {16, 8, 48, 48}; // x = 0 lies at 8, and a unit is 3/4 of a pixel
        assert_ok(mote_render(wall, target));
        record(world,
               MOTE_SHOT(.target = target, .camera = &camera, .linear_light = true,
                         .depth = mote_target_depth_texture(target), .viewport = inset),
               MOTE_RENDER_PASS(.target = target, .read_only_depth = true, .viewport = inset));
        for (int x = -SIDE / 2; x < SIDE / 2; x++) {
            const double thickness = front - (x + 0.5 - 8) / 0.75 * tan(angle);
            const double way = thickness / 20 + pow(1 - cos(angle), 2);
            if (x < -16 || thickness < -1.5) {
                assert_near(at(x, 0, 3), 0, 0);
            } else if (thickness > 1.5 && thickness < 20) {
                assert_near(at(x, 0, 3), 1 - pow(UNSCATTERED * 0.6038, way), 0.04);
            }
        }
        mote_target_destroy(target);
    }
    mote_shader_destroy(wall);
    mote_world_destroy(world);
}

TEST(spray_shows_over_it_and_a_higher_layer_over_both) {
    const mote_world world = world_on(state, NULL);
    play(world,
         effect_of("{" ONE "'size': 8, 'position': [0, 0, -9], 'colors': ['lime'], 'look': "
                   "{'blend': 'alpha', 'softness': 0}}"),
         NULL);
    const mote_effect ink = effect_of(
        "{" ONE "'size': 40, 'colors': ['black'], 'look': {'surface': true, 'refraction': 1}}");
    play(world, ink, NULL);
    advance(world, 1, DT);
    shoot(world, NAN);
    assert_near(at(0, 0, 1), 1, 0);
    assert_near(at(10, 0, 3), 1, 0);
    play(world, ink, MOTE_PLAY(.layer = 1));
    advance(world, 1, DT);
    shoot(world, NAN);
    assert_near(at(0, 0, 1), 0, 0.01);
    mote_world_destroy(world);
}

TEST(huge_piled_and_far_particles_are_drawn_and_a_steady_frame_creates_nothing) {
    const mote_world world = world_with(
        state,
        effect_of("{" STILL "'bursts': [[0, 2000, 0, 0]], 'size': 1e4, 'look': {'surface': true}},"
                  "{" ONE "'position': [1e9, 0, 0], 'size': 1e-3, 'look': {'surface': true}}"));
    const mote_target target = test_target(SIDE, SIDE);
    const mote_camera_matrices camera = flat_camera();
    const mote_shot *shot = MOTE_SHOT(.target = target, .camera = &camera);
    uint64_t created = 0;
    for (int frame = 0; frame < 3; frame++) {
        created = mote_renderer_get_stats(test_gpu())->objects_created;
        draw(world, shot, MOTE_RENDER_PASS(.target = target));
    }
    assert_int_equal(mote_renderer_get_stats(test_gpu())->objects_created, created);
    assert_ok(mote_target_read_wait(target, picture, sizeof picture));
    // Left white, it is deep water.
    assert_near(at(-32, -32, 3), 1, 0);
    assert_true(at(0, 0, 2) > at(0, 0, 0) + 0.3);

    const mote_target deep =
        mote_target_create(test_gpu(), MOTE_TARGET(.width = 1, .height = 1, .depth = true));
    const mote_compute_pass pass = mote_compute_pass_begin(test_gpu(), NULL);
    assert_fails(
        mote_world_prepare(world, pass,
                           MOTE_SHOT(.target = target, .behind = mote_target_depth_texture(deep))),
        MOTE_ERROR_ARGUMENT, "'behind' must be a 2D colour texture");
    assert_ok(mote_compute_pass_end(pass));
    mote_target_destroy(deep);
    mote_target_destroy(target);
    mote_world_destroy(world);
}

TEST(as_vertices_it_is_wide_blended_dots) {
    const mote_world world =
        world_with(state, effect_of("{" ONE "'size': 10, 'look': {'surface': true}}"));
    const mote_camera_matrices camera = flat_camera();
    mote_vertices made;
    assert_ok(mote_world_vertices(
        world, MOTE_VERTICES(.camera = &camera, .width = SIDE, .height = SIDE), &made));
    assert_int_equal(made.vertex_count, 4);
    const mote_vertex corner = made.vertices[2];
    assert_true(corner.position.x > 10 && corner.color.a > 0.1f && corner.color.a < 0.9f);
    assert_true(corner.color.b > 2 * corner.color.r);
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_slab_absorbs_light_by_beer_and_lamberts_law),
        cmocka_unit_test_prestate(particles_in_several_bindings_make_one_surface, "GPU"),
        cmocka_unit_test(a_slanted_slab_mirrors_by_fresnels_laws_and_shifts_an_edge_by_snells),
        cmocka_unit_test(with_nothing_behind_it_is_blended_and_fades_with_its_opacity),
        ON_BOTH(metaballs_merge_when_they_are_near),
        cmocka_unit_test(a_liquids_spacing_gives_its_size_in_a_large_picture_too),
        cmocka_unit_test(the_hosts_depth_hides_it_and_ends_its_thickness),
        ON_BOTH(spray_shows_over_it_and_a_higher_layer_over_both),
        cmocka_unit_test(huge_piled_and_far_particles_are_drawn_and_a_steady_frame_creates_nothing),
        cmocka_unit_test(as_vertices_it_is_wide_blended_dots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
