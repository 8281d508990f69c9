// Pictures of worlds, against what the geometry and the order of blending say that they should be.
#include "rig.h"

#include "support/scratch.h"

#include <stdio.h>

#define ONE "'rate': 0, 'bursts': [[0, 1, 0, 0]], 'speed': 0, 'life': 9"
#define SOLID "'look': {'blend': 'alpha', 'softness': 0}"

TEST(a_near_dot_covers_a_far_one_whatever_their_order) {
    const char *red = "{" ONE ", 'size': 20, 'position': [0, 0, 1], 'colors': ['red'], " SOLID "}";
    const char *blue = "{" ONE ", 'size': 30, 'colors': ['blue'], " SOLID "}";
    const mote_world world = world_on(state, NULL);
    for (int order = 0; order < 4; order++) {
        const char *first = order % 2 ? red : blue, *second = order % 2 ? blue : red;
        if (order < 2) {
            play(world, effect_of("%s, %s", first, second), NULL);
        } else {
            play(world, effect_of("%s", first), NULL);
            play(world, effect_of("%s", second), NULL);
        }
        photograph(world, NULL);
        assert_rgb(0, 0, 255, 0, 0);
        assert_rgb(12, 0, 0, 0, 255);
        assert_ok(mote_world_clear(world));
    }
    mote_world_destroy(world);
}

TEST(seeded_stacks_of_light_and_smoke_blend_from_far_to_near) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effects[] = {effect_of("{" ONE ", 'size': 6, " SOLID "}"),
                                   effect_of("{" ONE ", 'size': 6, 'look': {'softness': 0}}")};
    enum {
        STACKS = 64,
        DEPTH = 6
    };
    mote_color colors[STACKS][DEPTH];
    bool adds[STACKS][DEPTH];
    uint32_t seed = 5;
    for (int i = 0; i < STACKS * DEPTH; i++) {
        const int stack = i % STACKS, row = stack / 8, level = (i / STACKS * 5 + stack) % DEPTH;
        const mote_vec3 rgb = chance_vec3(&seed, 0.15);
        colors[stack][level] = (mote_color){rgb.x + 0.15f, rgb.y + 0.15f, rgb.z + 0.15f, 0.5f};
        adds[stack][level] = chance(&seed, 0, 1) < 0.4;
        play(world, effects[adds[stack][level]],
             MOTE_PLAY(.position = {stack % 8 * 8 - 27.5f, row * 8 - 27.5f, level * 0.01f},
                       .tint = colors[stack][level]));
    }
    photograph(world, NULL);
    for (int stack = 0; stack < STACKS; stack++) {
        double r = 0, g = 0, b = 0;
        for (int level = 0; level < DEPTH; level++) {
            const mote_color color = colors[stack][level];
            const double kept = adds[stack][level] ? 1 : 0.5;
            r = r * kept + 127.5 * color.r;
            g = g * kept + 127.5 * color.g;
            b = b * kept + 127.5 * color.b;
        }
        assert_rgb(stack % 8 * 8 - 28, stack / 8 * 8 - 28, lround(r), lround(g), lround(b));
    }
    mote_world_destroy(world);
}

TEST(at_equal_depths_the_later_instance_emitter_and_particle_is_on_top) {
    const mote_world world = world_on(state, NULL);
    const mote_effect pair =
        effect_of("{'name': 'a', " ONE ", 'size': 30, 'colors': ['red'], " SOLID "},"
                  "{'name': 'b', " ONE ", 'size': 20, 'colors': ['lime'], " SOLID "}");
    const mote_instance gone = play(world, pair, NULL);
    const mote_instance first = play(world, pair, NULL);
    assert_ok(mote_instance_kill(gone)); // the next takes its pages, which come first
    play(world, pair, MOTE_PLAY(.scale = 0.25f, .tint = {0, 0.5f, 1, 1}));
    const mote_birth late = {{12.5f, 0.5f, 0}, .color = {0, 0, 1, 1}, .size = 12};
    assert_ok(mote_instance_emit(first, "a", MOTE_EMIT(.births = &late, .count = 1)));
    photograph(world, NULL);
    assert_rgb(0, 0, 0, 128, 0);
    assert_rgb(8, 0, 0, 255, 0);
    assert_rgb(12, 0, 0, 0, 255);
    assert_rgb(-12, 0, 255, 0, 0);
    mote_world_destroy(world);
}

TEST(a_ribbon_is_sorted_along_its_length) {
    const mote_world world = world_on(state, NULL);
    // From behind the dots at its left to in front of them at its right.
    play(world,
         effect_of("{'rate': 0, 'bursts': [[0, 1, 0, 0]], 'position': [-24, 0.5, -24], 'life': 9,"
                   " 'direction': [1, 0, 1], 'speed': 67.8823, 'trail_points': 9, 'trail_time': 1,"
                   " 'size': 8, 'colors': ['red'], 'look': {'softness': 0, 'size': 0}}"),
         NULL);
    const mote_effect dot = effect_of("{" ONE ", 'size': 8, 'colors': ['blue'], " SOLID "}");
    play(world, dot, MOTE_PLAY(.position = {-11.5f, 0.5f, 0}));
    play(world, dot, MOTE_PLAY(.position = {11.5f, 0.5f, 0}));
    advance(world, 60, DT);
    photograph(world, NULL);
    assert_rgb(-12, 0, 0, 0, 255);
    assert_rgb(0, 0, 255 * 24.5 / 48, 0, 0);
    assert_rgb(11, 0, 255 * 35.5 / 48, 0, 255);
    mote_world_destroy(world);
}

// Twice as tall as wide, with its number in the red of the upper half, and blue below.
static mote_effect effect_with_image(int number, uint32_t width) {
    static uint8_t texels[600 * 300][4];
    for (uint32_t i = 0; i < 2 * width * width; i++) {
        const bool upper = i < width * width;
        memcpy(texels[i], (uint8_t[]){upper * 10 * number, upper * 255, !upper * 255, 255}, 4);
    }
    char name[16];
    snprintf(name, sizeof name, "%d.png", number);
    assert_ok(mote_image_write_png(scratch_path(name), &(mote_image){width, 2 * width, texels[0]}));
    return effect_of("{" ONE ", 'size': 6, 'look': {'blend': 'alpha', 'image': '%s'}}",
                     scratch_path(name));
}

TEST(any_number_of_image_files_are_sorted_together) {
    const mote_world world = world_on(state, NULL);
    const mote_renderer_stats *stats = mote_renderer_get_stats(test_gpu());
    const uint32_t widths[] = {6, 96, 12, 192};
    mote_instance instances[20] = {0};
    uint64_t bytes[2];
    // The second round takes the layers that half of the first has given up.
    for (int round = 0; round < 2; round++) {
        for (int i = round * 10; i < 20; i++) {
            assert_ok(mote_instance_kill(instances[i]));
            advance(world, 1, DT);
            const mote_effect effect = effect_with_image(i, widths[i % 4]);
            instances[i] = play(world, effect, MOTE_PLAY(.position = {3 * i - 28, 0, -i}));
            mote_effect_destroy(effect);
        }
        const uint64_t draws = stats->draws;
        photograph(world, NULL);
        assert_int_equal(stats->draws - draws, 1);
        for (int i = 0; i < 20; i++) {
            assert_rgb(3 * i - 28, 3, 10 * i, 255, 0);
            assert_rgb(3 * i - 28, -4, 0, 0, 255);
            assert_rgb(3 * i - 28, 6, 0, 0, 0);
        }
        bytes[round] = stats->texture_bytes;
    }
    assert_int_equal(bytes[0], bytes[1]);
    assert_ok(mote_world_clear(world));
    advance(world, 1, DT);
    assert_ok(mote_renderer_wait(test_gpu()));
    assert_true(stats->texture_bytes < bytes[0] - 5000000); // the images go with their effects
    mote_world_destroy(world);
}

TEST(more_borrowed_textures_than_a_draw_binds_are_all_drawn) {
    const mote_world world = world_on(state, NULL);
    mote_emitter_settings settings = mote_emitter_defaults();
    settings.rate = 0;
    settings.bursts = (mote_bursts){1, {{0, 1}}};
    settings.size = (mote_interval){2, 2};
    for (int i = 0; i < 20; i++) {
        mote_look look = mote_look_defaults();
        look.image = mote_texture_create(
            test_gpu(), MOTE_TEXTURE(.width = 1, .height = 1,
                                     .pixels = (uint8_t[]){10 * i, 9, 0, 255}, .pixels_size = 4));
        const mote_effect effect = mote_effect_create(
            MOTE_EFFECT(.emitters = MOTE_EMITTER(.settings = &settings, .look = &look),
                        .emitter_count = 1));
        play(world, effect, MOTE_PLAY(.position = {3 * i - 28, 0, 0}));
        mote_effect_destroy(effect);
    }
    photograph(world, NULL);
    for (int i = 0; i < 20; i++) {
        assert_rgb(3 * i - 28, 0, 10 * i, 9, 0);
    }
    mote_world_destroy(world);
}

TEST(a_particle_has_its_own_width_and_height) {
    const mote_world world = world_on(state, NULL);
    play(world,
         effect_of(
             "{'rate': 0, 'bursts': [[0, 1, 0, 0]], 'speed': 0, 'life': 2, 'size': 10,"
             " 'size_y': 40, 'size_ramp': [[0, 1], [1, 9]], 'size_y_ramp': [[0, 1], [1, 0]], " SOLID
             "}"),
         NULL);
    photograph(world, NULL);
    assert_rgb(0, 14, 255, 255, 255);
    assert_rgb(6, 0, 0, 0, 0);
    advance(world, 60, DT);
    photograph(world, NULL);
    assert_rgb(21, 0, 255, 255, 255);
    assert_rgb(0, 7, 255, 255, 255);
    assert_rgb(0, 11, 0, 0, 0);
    mote_world_destroy(world);
}

TEST(layers_and_several_cameras_in_one_pass) {
    const mote_world world = world_on(state, NULL);
    const mote_effect dot = effect_of("{" ONE ", 'size': 20, " SOLID "}");
    play(world, dot,
         MOTE_PLAY(.position = {0, 0, -5}, .tint = {1, 0, 0, 1}, .layer = 3, .scale = 0.5f));
    play(world, dot, MOTE_PLAY(.position = {0, 0, 5}, .tint = {0, 0, 1, 1}, .layer = -2));
    play(world, dot, MOTE_PLAY(.position = {500, 0, 0}, .tint = {0, 1, 0, 1}));
    const mote_target target = test_target(SIDE, SIDE);
    mote_camera_matrices cameras[] = {flat_camera(), flat_camera()};
    cameras[1].view[12] = -500;
    assert_ok(mote_frame_begin(test_gpu()));
    const mote_compute_pass compute = mote_compute_pass_begin(test_gpu(), NULL);
    for (uint32_t view = 0; view < 2; view++) {
        assert_ok(mote_world_prepare(
            world, compute, MOTE_SHOT(.target = target, .camera = &cameras[view], .view = view)));
        assert_int_equal(mote_world_count(world).visible, 2 - view);
    }
    assert_ok(mote_compute_pass_end(compute));
    const mote_render_pass pass =
        mote_render_pass_begin(test_gpu(), MOTE_RENDER_PASS(.target = target));
    const int32_t ranges[4][3] = {{0, INT32_MIN, INT32_MAX}, {1, 0, 0}, {0, -2, 2}, {0, 3, 3}};
    for (int i = 0; i < 4; i++) {
        const int row = i / 2;
        assert_ok(mote_render_pass_set_viewport(pass, (mote_rect){i % 2 * 32, row * 32, 32, 32}));
        assert_ok(mote_world_draw_view(world, pass, ranges[i][0], ranges[i][1], ranges[i][2]));
    }
    assert_fails(mote_world_draw_view(world, pass, 2, 0, 0), MOTE_ERROR_STATE, "prepare view 2");
    assert_ok(mote_render_pass_end(pass));
    assert_ok(mote_frame_end(test_gpu()));
    keep_pixels(target);
    assert_rgb(-16, 16, 255, 0, 0);
    assert_rgb(-13, 16, 0, 0, 255);
    assert_rgb(16, 16, 0, 255, 0);
    assert_rgb(-16, -16, 0, 0, 255);
    assert_rgb(16, -16, 255, 0, 0);
    assert_rgb(19, -16, 0, 0, 0);
    mote_world_destroy(world);
}

TEST(what_reaches_into_view_is_not_culled) {
    const mote_world world = world_on(state, NULL);
    const mote_effect thrown = effect_of(
        "{'rate': 0, 'bursts': [[0, 1, 0, 0]], 'speed': 90, 'life': 1.1, 'size': 8, " SOLID "}");
    const mote_effect still = effect_of("{" ONE ", 'size': 8, " SOLID "}");
    play(world, thrown, MOTE_PLAY(.position = {0, -90, 0}));
    play(world, still, MOTE_PLAY(.position = {50, 0, 0}, .scale = 6));
    const mote_instance gone = play(world, still, MOTE_PLAY(.position = {-20, 20, 0}));
    const mote_instance far = play(world, still, MOTE_PLAY(.position = {900, 0, 0}));
    play(world, still, MOTE_PLAY(.position = {0, 60, 0}));
    play(world, still, MOTE_PLAY(.position = {0, 0, -950}));
    advance(world, 30, DT);
    assert_ok(mote_instance_teleport(gone, mote_transform_at((mote_vec3){-999, 0, 0})));
    assert_ok(mote_instance_emit(far, NULL,
                                 MOTE_EMIT(.births = &(mote_birth){{-20, -20, 0}}, .count = 1)));
    advance(world, 30, DT);
    photograph(world, NULL);
    assert_int_equal(mote_world_count(world).visible, 4);
    assert_rgb(0, 0, 255, 255, 255);
    assert_rgb(30, 0, 255, 255, 255);
    assert_rgb(-20, 20, 255, 255, 255);
    assert_rgb(-20, -20, 255, 255, 255);
    mote_world_destroy(world);
}

TEST(smoke_is_soft_against_a_depth_buffer_with_msaa_and_stencil) {
    const mote_world world = world_on(state, NULL);
    const mote_effect dot = effect_of(
        "{" ONE ", 'size': 8, 'look': {'blend': 'alpha', 'softness': 0, 'soft_depth': 4}}");
    const float depths[] = {-1, 1, 5};
    for (int i = 0; i < 3; i++) {
        play(world, dot, MOTE_PLAY(.position = {20 * i - 19.5f, 0.5f, depths[i]}));
    }
    const mote_shader wall = mote_shader_create(
        test_gpu(), "struct Out { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }\n"
                    "@fragment fn wall() -> Out { return Out(vec4f(), 99.9 / 999.9); }");
    const mote_target target =
        mote_target_create(test_gpu(), MOTE_TARGET(.width = SIDE, .height = SIDE, .samples = 4,
                                                   .depth_format = MOTE_FORMAT_DEPTH24_STENCIL8));
    const mote_camera_matrices camera = flat_camera();
    assert_ok(mote_render(wall, target));
    const mote_compute_pass compute = mote_compute_pass_begin(test_gpu(), NULL);
    const mote_shot *shot =
        MOTE_SHOT(.target = target, .camera = &camera, .depth = mote_target_depth_texture(target));
    assert_ok(mote_compute_pass_finish(compute, mote_world_prepare(world, compute, shot)));
    const mote_render_pass pass = mote_render_pass_begin(
        test_gpu(), MOTE_RENDER_PASS(.target = target, .keep = true, .read_only_depth = true));
    assert_ok(mote_render_pass_finish(pass, mote_world_draw(world, pass)));
    keep_pixels(target);
    assert_rgb(-20, 0, 0, 0, 0);
    assert_rgb(0, 0, 64, 64, 64);
    assert_rgb(20, 0, 255, 255, 255);
    mote_world_destroy(world);
}

TEST(large_emitters_are_sorted_with_the_rest_if_they_are_blended) {
    const mote_world world = world_on(state, NULL);
#define MANY                                                                                       \
    "'rate': 0, 'bursts': [[0, 33000, 0, 0]], 'speed': 0, 'shape': 'box', 'extent': [8, 8, 0], "   \
    "'size': 1"
    const mote_effect dot = effect_of("{" ONE ", 'size': 4, 'colors': ['red'], " SOLID "}");
    play(world, dot, MOTE_PLAY(.position = {-2, 0, 1}));
    play(world, dot, MOTE_PLAY(.position = {2, 0, -1}));
    play(world,
         effect_of("{" MANY ", 'colors': ['blue'], " SOLID "},"
                   "{" MANY ", 'colors': ['lime'], 'position': [0, 20, 0]}"),
         NULL);
    photograph(world, NULL);
    assert_rgb(-2, 0, 255, 0, 0);
    assert_rgb(2, 0, 0, 0, 255);
    assert_rgb(0, 20, 0, 255, 0);
    mote_world_destroy(world);
}

TEST(more_than_one_binding_holds_goes_in_a_second_store) {
    const mote_renderer small = mote_renderer_create(MOTE_RENDERER(.default_limits = true));
    const mote_world world = mote_world_create(small, NULL);
    const mote_effect effect =
        effect_of("{'rate': 0, 'bursts': [[0, 1, 0, 0]], 'speed': 0, 'life': 0.01, 'children': ["
                  " {'capacity': 2200000, 'speed': 0, 'size': 8, " SOLID "}]}");
    play(world, effect, MOTE_PLAY(.position = {-10, 0, 0}, .tint = {1, 0, 0, 1}));
    play(world, effect, MOTE_PLAY(.position = {10, 0, 0}, .tint = {0, 0, 1, 1}));
    const mote_target target =
        mote_target_create(small, MOTE_TARGET(.width = SIDE, .height = SIDE));
    const mote_camera_matrices camera = flat_camera();
    const mote_compute_pass compute = mote_compute_pass_begin(small, NULL);
    assert_ok(mote_world_step(world, compute, DT));
    assert_ok(mote_compute_pass_finish(
        compute,
        mote_world_prepare(world, compute, MOTE_SHOT(.target = target, .camera = &camera))));
    const mote_render_pass pass = mote_render_pass_begin(small, MOTE_RENDER_PASS(.target = target));
    assert_ok(mote_render_pass_finish(pass, mote_world_draw(world, pass)));
    keep_pixels(target);
    assert_rgb(-10, 0, 255, 0, 0);
    assert_rgb(10, 0, 0, 0, 255);
    assert_int_equal(mote_renderer_get_stats(small)->draws, 2 * 64); // a store, in a slab of depth
    mote_renderer_destroy(small);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_near_dot_covers_a_far_one_whatever_their_order),
        ON_BOTH(seeded_stacks_of_light_and_smoke_blend_from_far_to_near),
        ON_BOTH(at_equal_depths_the_later_instance_emitter_and_particle_is_on_top),
        ON_BOTH(a_ribbon_is_sorted_along_its_length),
        ON_BOTH(any_number_of_image_files_are_sorted_together),
        ON_BOTH(more_borrowed_textures_than_a_draw_binds_are_all_drawn),
        ON_BOTH(a_particle_has_its_own_width_and_height),
        ON_BOTH(layers_and_several_cameras_in_one_pass),
        ON_BOTH(what_reaches_into_view_is_not_culled),
        ON_BOTH(smoke_is_soft_against_a_depth_buffer_with_msaa_and_stencil),
        ON_BOTH(large_emitters_are_sorted_with_the_rest_if_they_are_blended),
        cmocka_unit_test(more_than_one_binding_holds_goes_in_a_second_store),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
