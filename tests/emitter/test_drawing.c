// What emitters look like in a host's pass, and as they bounce and die.
#include "studio.h"

// A target with a wall at that depth over its left half, and nothing over its right.
static mote_target walled(float depth) {
    const mote_target deep =
        mote_target_create(gpu, MOTE_TARGET(.width = SIZE, .height = SIZE, .depth = true));
    const mote_shader wall = mote_shader_create(
        gpu, "@group(0) @binding(0) var<uniform> depth: f32;\n"
             "struct Out { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }\n"
             "@fragment fn wall(@builtin(position) at: vec4f) -> Out {\n"
             "    return Out(vec4f(), select(1.0, depth, at.x < 32.0));\n"
             "}");
    assert_ok(mote_shader_set(wall, "depth", MOTE_FLOATS(depth)));
    assert_ok(mote_render(wall, deep));
    mote_shader_destroy(wall);
    return deep;
}

TEST(a_wall_in_the_pass_hides_any_number_of_dots) {
    const mote_texture depth = mote_target_depth_texture(walled(0.001f));
    for (int variant = 0; variant < 4; variant++) {
        const shown it = show(variant % 2, "shape=box; extent=40,8,0; speed=0; size=1", NULL);
        assert_ok(mote_emitter_emit(it.emitter, variant < 2 ? 200 : 50000));
        for (int again = 0; again < 2; again++) {
            step_and_draw(it.emitter, it.view, 0, MOTE_SHOT(.target = target, .camera = &flat),
                          MOTE_RENDER_PASS(.target = target, .depth = depth, .keep_depth = true));
            assert_near(red_light().x, 10, 1.5);
            for (int x = -SIZE / 2; x < 0; x++) {
                assert_rgb(x, 0, 0, 0, 0);
            }
        }
        hide(it);
    }
}

TEST(a_viewport_takes_any_number_of_dots) {
    for (int variant = 0; variant < 4; variant++) {
        const shown it =
            show(variant % 2, "shape=box; extent=8,8,0; position=16,8,0; size=1", NULL);
        assert_ok(mote_emitter_emit(it.emitter, variant < 2 ? 200 : 50000));
        step_and_draw(it.emitter, it.view, 0, MOTE_SHOT(.target = target, .camera = &flat),
                      MOTE_RENDER_PASS(.target = target, .viewport = {0, 0, SIZE / 2.0f, SIZE}));
        assert_near(red_light().x, -16 + 16 / 2.0, 0.4);
        assert_near(red_light().y, 8, 0.4);
        hide(it);
    }
}

TEST(a_left_handed_camera_sees_depth_and_order) {
    // Both look along +z from z = -10, with depths from 1 to 21, so z = 0 is where a wall is.
    mote_camera_matrices cameras[2] = {
        {.projection = {[0] = 1 / 32.0f, [5] = 1 / 32.0f, [10] = 0.05f, [14] = -0.05f, [15] = 1}},
        {.projection = {
             [0] = 10 / 32.0f, [5] = 10 / 32.0f, [10] = 1.05f, [11] = 1, [14] = -1.05f}}};
    const float walls[] = {0.45f, 0.945f};
    for (int i = 0; i < 2; i++) {
        float *view = cameras[i].view;
        view[0] = view[5] = view[10] = view[15] = 1;
        view[14] = 10;
        mote_look look = mote_look_defaults();
        look.blend = MOTE_LOOK_ALPHA;
        look.softness = 0;
        const shown it = show(false, "size=12; speed=0", &look);
        put(it, -16, 16, -1, "red");
        put(it, -16, -16, 1, "red");
        put(it, 16, 0, -0.5f, "lime");
        put(it, 16, 0, 0.5f, "blue");
        const mote_target deep = walled(walls[i]);
        step_and_draw(it.emitter, it.view, 0,
                      MOTE_SHOT(.target = deep, .camera = &cameras[i],
                                .depth = mote_target_depth_texture(deep)),
                      MOTE_RENDER_PASS(.target = deep, .read_only_depth = true));
        assert_rgb(-16, 16, 255, 0, 0);
        assert_rgb(-16, -16, 0, 0, 0);
        assert_rgb(16, 0, 0, 255, 0);
        hide(it);
    }
}

TEST(only_the_refused_frame_fails) {
    const mote_target deep = walled(1);
    for (int variant = 0; variant < 2; variant++) {
        mote_look look = mote_look_defaults();
        look.method = variant ? MOTE_LOOK_SPLAT : MOTE_LOOK_QUADS;
        const shown it = show(false, "size=8; speed=0", &look);
        put(it, 0.5f, 0.5f, 0, "red");
        mote_shot shot =
            *MOTE_SHOT(.target = deep, .camera = &flat, .depth = mote_target_texture(target));
        const mote_compute_pass compute = mote_compute_pass_begin(gpu, NULL);
        assert_fails(mote_emitter_view_prepare(it.view, compute, &shot), MOTE_ERROR_ARGUMENT,
                     "expected a depth buffer");
        assert_ok(mote_compute_pass_end(compute));
        shot.depth = mote_target_depth_texture(deep);
        step_and_draw(it.emitter, it.view, 0, &shot,
                      MOTE_RENDER_PASS(.target = deep, .read_only_depth = true));
        assert_rgb(0, 0, 255, 0, 0);
        hide(it);
    }
}

TEST(an_image_and_each_frame_keep_their_shape) {
    static uint8_t texels[16][64][4];
    memset(texels, 255, sizeof texels);
    mote_look look = mote_look_defaults();
    look.image = mote_texture_create(gpu, MOTE_TEXTURE(.width = 64, .height = 16, .pixels = texels,
                                                       .pixels_size = sizeof texels));
    const shown it = show(false, "size=24; speed=0", &look);
    put(it, 0, 0, 0, "white");
    const struct {
        uint32_t columns;
        float part, height;
    } cases[] = {{1, 1, 6}, {4, 1, 24}, {8, 1, 48}, {1, 0.5f, 12}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        look.frames[0] = cases[i].columns;
        look.uv.width = cases[i].part;
        assert_ok(mote_emitter_view_set_look(it.view, &look));
        frame(it, 0);
        assert_near(red_light().z, 24 * cases[i].height, 0.01);
        assert_rgb(11, (int)cases[i].height / 2 - 1, 255, 255, 255);
    }
    hide(it);
}

static shown show_with_wall(bool on_gpu, const char *text, const mote_look *look, bool kill) {
    const mote_emitter_settings settings = settings_from(text);
    mote_collider wall = mote_collider_defaults();
    wall.center.x = 16;
    wall.normal = (mote_vec3){-1, 0, 0};
    wall.bounce = 1;
    wall.kill = kill;
    const mote_emitter_desc *desc =
        MOTE_EMITTER(.settings = &settings, .colliders = &wall, .collider_count = 1);
    shown made = {on_gpu ? mote_emitter_create_gpu(gpu, desc) : mote_emitter_create(desc)};
    made.view = mote_emitter_view_create(gpu, made.emitter, look);
    return made;
}

// It dies at x = 16 after a second, of age or on a wall, with a trail 32 long.
TEST(a_trail_drains_into_the_place_of_the_death) {
    for (int variant = 0; variant < 4; variant++) {
        const double dt = variant % 2 ? 0.3 : 0.01;
        mote_look look = mote_look_defaults();
        look.softness = 0;
        const char *text =
            "size=8; speed=40; direction=1,0,0; trail_points=7; trail_time=0.8; life=1";
        const shown it = variant < 2 ? show(variant % 2, text, &look)
                                     : show_with_wall(variant % 2, text, &look, true);
        if (variant >= 2) { // half way through its life, where its ramp is whole
            assert_ok(mote_emitter_set(it.emitter, "life", MOTE_FLOATS(2)));
            assert_ok(
                mote_emitter_set(it.emitter, "color_ramp", mote_string("0.6,1,1,1,1, 1,0,0,0,0")));
        }
        put(it, -24, 0.5f, 0, "red");
        for (long i = 0; i < lround(1.2 / dt); i++) {
            frame(it, dt);
        }
        for (int x = -16; x < 24; x++) {
            assert_rgb(x, 0, x >= -8 && x < 16 ? 255 * (x + 8.5) / 32 : 0, 0, 0);
        }
        frame(it, 0.61);
        assert_near(red_light().z, 0, 0);
        hide(it);
    }
}

TEST(streaks_and_earlier_moments_stay_out_of_a_solid) {
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        mote_look look = mote_look_defaults();
        look.softness = 0;
        look.stretch = 0.3f;
        const shown it = show_with_wall(on_gpu, "size=4; speed=40; direction=1,0,0", &look, false);
        put(it, -20, 0.5f, 0, "red");
        frame(it, 1);
        assert_near(red_light().x, 14, 0.1);
        step_and_draw(it.emitter, it.view, 0,
                      MOTE_SHOT(.target = target, .camera = &flat, .time_offset = -0.3f),
                      MOTE_RENDER_PASS(.target = target));
        assert_near(red_light().x, 16, 0.1);
        hide(it);
    }
}

TEST(a_view_follows_its_emitter_as_it_grows) {
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        mote_look look = mote_look_defaults();
        look.blend = MOTE_LOOK_ALPHA;
        look.softness = 0;
        const shown it = show(on_gpu, "size=4; speed=0", &look);
        put(it, -10, 0, 0, "red");
        frame(it, DT);
        assert_ok(mote_emitter_teleport(it.emitter, (mote_vec3){99, 0, 0}));
        assert_ok(mote_emitter_emit(it.emitter, 3000));
        put(it, 10, 0, 0, "lime");
        frame(it, DT);
        assert_rgb(-10, 0, 255, 0, 0);
        assert_rgb(10, 0, 0, 255, 0);
        hide(it);
    }
}

TEST(a_frame_of_an_effect_shows_its_own_time) {
    const double times[] = {0, 0.004, 0.01, 1.0 / 24, 0.05};
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        const mote_setting settings[] = {{"simulation", on_gpu ? "gpu" : "cpu"},
                                         {"camera.projection", "flat"},
                                         {"background", "black"},
                                         {"post_vignette", "0"},
                                         {"rate", "0"},
                                         {"prewarm", "1"},
                                         {"bursts", "0,1,0,0"},
                                         {"radius", "0"},
                                         {"spread", "0"},
                                         {"speed", "400"},
                                         {"size", "8"},
                                         {"wind_strength", "0"},
                                         {"turbulence_strength", "0"},
                                         {"camera.look_at", "0,0,0"},
                                         {"color_ramp", "0,1,1,1,1"},
                                         {"size_ramp", "0,1"}};
        const mote_scene scene = mote_scene_create(
            gpu, mote_scene_smoke(),
            MOTE_SCENE(.settings = settings, .setting_count = MOTE_COUNT_OF(settings)));
        assert_ok(mote_scene_set(scene, "position", MOTE_FLOATS(10, 0, 0)));
        for (size_t i = 0; i < MOTE_COUNT_OF(times); i++) {
            assert_ok(mote_scene_render(scene, target, times[i]));
            look_at(target);
            assert_near(red_light().x, 10, 0.1);
            assert_near(red_light().y, 400 * times[i], 0.1);
        }
        mote_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_in_the_pass_hides_any_number_of_dots),
        cmocka_unit_test(a_viewport_takes_any_number_of_dots),
        cmocka_unit_test(a_left_handed_camera_sees_depth_and_order),
        cmocka_unit_test(only_the_refused_frame_fails),
        cmocka_unit_test(an_image_and_each_frame_keep_their_shape),
        cmocka_unit_test(a_trail_drains_into_the_place_of_the_death),
        cmocka_unit_test(streaks_and_earlier_moments_stay_out_of_a_solid),
        cmocka_unit_test(a_view_follows_its_emitter_as_it_grows),
        cmocka_unit_test(a_frame_of_an_effect_shows_its_own_time),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
