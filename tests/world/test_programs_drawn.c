// `appear`, `shade`, and what programs store, in every way of drawing.
#include "rig.h"

#include <stdio.h>

#define ONE "'rate': 0, 'speed': 0, 'life': 10, 'size': 8, 'bursts': [[0, 1, 0, 0]], "
#define HARD "'look': {'softness': 0}, "
#define BLENDED "'look': {'softness': 0, 'blend': 'alpha'}, "
#define UNIFORM(number) "@group(1) @binding(" #number ") var<uniform> "

#define MOVES_AND_TINTS                                                                            \
    CODE("struct Attributes { tint: vec3f }" UNIFORM(                                              \
        0) "shift: f32; // @default 10\\n"                                                         \
           "fn spawn() { attributes.tint = vec3f(0.2, 0.4, 1); particle.color.b = 0.6; }"          \
           "fn appear() { particle.position.x += shift; particle.size *= 2; attributes.tint.x += " \
           "0.2;"                                                                                  \
           "  particle.color *= vec4f(attributes.tint, 1); }")

static void appear_changes_the_picture_and_nothing_that_is_stored(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of("{'name': 'e', " ONE HARD MOVES_AND_TINTS "}");
    const mote_instance instance = play(world, effect, NULL);
    const mote_override left = {mote_effect_find(effect, "e.shift"), MOTE_FLOATS(-20)};
    play(world, effect,
         MOTE_PLAY(.tint = {0.5f, 1, 1, 1}, .overrides = &left, .override_count = 1));
    for (int frame = 0; frame < 3; frame++) {
        advance(world, 1, DT);
        photograph(world, NULL);
        assert_rgb(15, 0, 102, 102, 153);
        assert_rgb(-20, 5, 51, 102, 153);
        assert_rgb(-2, 0, 0, 0, 0);
        assert_rgb(20, 0, 0, 0, 0);
    }
    assert_at(the_particle(instance, NULL).position, 10, 0, 0, 0);
    assert_near(the_particle(instance, NULL).size, 16, 0);
    mote_world_destroy(world);
}

static void a_large_emitter_is_the_same_as_quads_and_as_splats(void **state) {
    const mote_world world = world_on(state, NULL);
    static const char *const methods[] = {"quads", "splat"};
    for (size_t i = 0; i < MOTE_COUNT_OF(methods); i++) {
        const mote_instance instance =
            play(world,
                 effect_of("{'rate': 0, 'speed': 0, 'life': 10, 'size': 5, 'bursts': [[0, 40000, "
                           "0, 0]], 'look': {'method': '%s', 'brightness': 0.2}, " CODE(
                               UNIFORM(0) "at: vec2f; // @default 10.5 -6.5\\n"
                                          "fn update(dt: f32) { particle.color = vec4f(0.4, 0, "
                                          "0.8, f32(particle.id == 777)); }"
                                          "fn appear() { particle.position += vec3f(at, 0); "
                                          "particle.color.g = 0.2; }") "}",
                           methods[i]),
                 NULL);
        advance(world, 1, DT);
        photograph(world, NULL);
        const mote_vec3 light = light_within(-SIDE / 2, -SIDE / 2, SIDE);
        assert_near(light.z / light.x, 2, 0.15);
        assert_near(light.y / light.x, 0.5, 0.05);
        assert_near(light.z, 0.2 * 0.8 * MOTE_PI * 2.5 * 2.5 * 0.3,
                    0.06); // a soft dot's mean is 0.3
        assert_near(light_within(8, -9, 5).z, light.z, 0);
        assert_ok(mote_instance_kill(instance));
    }
    mote_world_destroy(world);
}

static void shade_paints_each_pixel(void **state) {
    const mote_world world = world_on(state, NULL);
    play(world,
         effect_of("{" ONE "'look': {'brightness': 0.5}, 'colors': [[1, 1, 0.4]], " CODE(
             "struct Attributes { blue: f32 } var<private> gain: f32;"
             "fn spawn() { attributes.blue = 2; }"
             "fn appear() { particle.size = 40; gain = 2; }"
             "fn shade(uv: vec2f) -> vec4f { if uv.x > 0.9 { discard; }"
             "  let edge = fwidth(uv.x) * 40;"
             "  return vec4f(uv * gain, particle.color.b * attributes.blue * edge, 1); }") "}"),
         NULL);
    advance(world, 1, DT);
    photograph(world, NULL);
    assert_rgb(-20, 19, 3, 3, 102);
    assert_rgb(10, -15, 194, 220, 102);
    assert_rgb(18, 0, 0, 0, 0);
    assert_rgb(-21, 0, 0, 0, 0);
    mote_world_destroy(world);
}

static void shade_sees_the_sprite_and_its_own_textures(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_image green = {1, 1, (uint8_t[]){0, 255, 0, 255}};
    const mote_texture purple = mote_texture_create(
        test_gpu(), MOTE_TEXTURE(.width = 1, .height = 1, .pixels = (uint8_t[]){100, 0, 200, 255},
                                 .pixels_size = 4));
    mote_emitter_settings settings = mote_emitter_defaults();
    settings.rate = 0;
    settings.bursts = (mote_bursts){1, {{0, 1}}};
    settings.speed = (mote_interval){0};
    settings.size = (mote_interval){16, 16};
    mote_look dot = mote_look_defaults(), pictured = dot;
    dot.softness = 0;
    pictured.image = purple;
    const mote_parts wgsl = MOTE_PARTS(MOTE_TEXT(
        "mix.wgsl",
        "@group(1) @binding(0) var extra: texture_2d<f32>; @group(1) @binding(1) var any: sampler;"
        "fn shade(uv: vec2f) -> vec4f { return vec4f((sprite.rgb + textureSample(extra, any, "
        "uv).rgb) / 2, sprite.a); }"));
    const mote_emitter_desc descs[] = {
        *MOTE_EMITTER(.settings = &settings, .look = &pictured, .wgsl = wgsl, .param_count = 1,
                      .params = MOTE_PROGRAM_PARAM("extra", .image = &green)),
        *MOTE_EMITTER(.settings = &settings, .look = &dot, .wgsl = wgsl, .param_count = 1,
                      .params = MOTE_PROGRAM_PARAM("extra", .texture = purple))};
    mote_effect effects[2];
    for (int i = 0; i < 2; i++) {
        effects[i] = mote_effect_create(MOTE_EFFECT(.emitters = &descs[i], .emitter_count = 1));
        play(world, effects[i], MOTE_PLAY(.position = {32.0f * (float)i - 16, 0, 0}));
    }
    photograph(world, NULL);
    assert_rgb(-23, 7, 50, 128, 100);
    assert_rgb(16, 0, 178, 128, 228);
    assert_rgb(23, 7, 0, 0, 0);
    mote_world_destroy(world);
    mote_effect_destroy(effects[0]);
    mote_effect_destroy(effects[1]);
    mote_texture_destroy(purple);
}

static void programs_are_sorted_among_other_particles_by_where_they_appear(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect veil = effect_of(
        "{" ONE BLENDED CODE("fn shade(uv: vec2f) -> vec4f { return vec4f(1, 0, 0, 0.5); }") "}");
    const mote_effect plain = effect_of("{" ONE BLENDED "'colors': [[0, 1, 0]]}");
    const mote_effect leaper = effect_of("{" ONE BLENDED CODE(
        "fn appear() { particle.position.z += 10; particle.color = vec4f(0, 0, 1, 0.2); }") "}");
    play(world, veil, MOTE_PLAY(.position = {0, 0, 1}));
    play(world, plain, NULL);
    play(world, veil, MOTE_PLAY(.position = {0, 0, -1}));
    play(world, leaper, MOTE_PLAY(.position = {0, 0, -5}));
    photograph(world, NULL);
    assert_rgb(0, 0, 102, 102, 51);
    mote_world_destroy(world);
}

static void more_programs_than_one_shader_holds_are_all_drawn(void **state) {
    const mote_world world = world_on(state, NULL);
    for (int i = 0; i < 20; i++) {
        play(world,
             effect_of(
                 "{" ONE CODE(
                     "fn shade(uv: vec2f) -> vec4f { return vec4f(%d.0 / 255, 0, 0, 1); }") "}",
                 10 + 10 * i),
             MOTE_PLAY(.position = {(float)(i % 5 * 10 - 20), (float)((i - i % 5) * 2 - 20), 0}));
        if (i == 3) {
            photograph(world, NULL); // its shader must be made again
        }
    }
    photograph(world, NULL);
    for (int i = 0; i < 20; i++) {
        assert_rgb(i % 5 * 10 - 20, i / 5 * 10 - 20, 10 + 10 * i, 0, 0);
    }
    mote_world_destroy(world);
}

// It flies 40 units a second, and is killed at x = 20.
static void a_ribbon_follows_its_program_and_drains_after_a_kill(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_instance instance =
        play(world,
             effect_of("{" ONE "'trail_points': 16, 'trail_time': 1, 'position': [-20, 0, 0],"
                       "'color_ramp': [[0, [1, 1, 1, 1]], [0.5, [1, 1, 1, 1]], [1, [1, 1, 1, 0]]],"
                       "'look': {'size': 0, 'ribbon_width': 1}, " CODE(
                           "fn update(dt: f32) { particle.position.x += 40 * dt; if "
                           "particle.position.x > 19.9 { kill(); } }"
                           "fn appear() { particle.position.y += 10; }"
                           "fn shade(uv: vec2f) -> vec4f { return vec4f(1, uv.x, 0, "
                           "particle.color.a); }") "}"),
             NULL);
    advance(world, 59, DT);
    photograph(world, NULL);
    const double along = (19.333 - 9.5) / 39.333;
    assert_rgb(9, 10, (int)(255 * (1 - along)), (int)(255 * along * (1 - along)), 0);
    assert_rgb(9, 0, 0, 0, 0);
    advance(world, 16, DT);
    assert_int_equal(count_in(instance, NULL), 0);
    photograph(world, NULL);
    assert_rgb(9, 10, (int)(255 * (1 - 0.5125)), (int)(255 * 0.5125 * (1 - 0.5125)), 0);
    assert_rgb(-15, 10, 0, 0, 0);
    mote_world_destroy(world);
}

TEST(vertices_show_what_appear_does) {
    const mote_world world = mote_world_create_cpu(NULL);
    play(world, effect_of("{" ONE HARD MOVES_AND_TINTS "}"), NULL);
    const mote_camera_matrices camera = flat_camera();
    mote_vertices all;
    assert_ok(mote_world_vertices(
        world, MOTE_VERTICES(.camera = &camera, .width = SIDE, .height = SIDE), &all));
    assert_int_equal(all.vertex_count, 4);
    assert_near(all.vertices[0].position.x + all.vertices[2].position.x, 20, 1e-4);
    assert_near(all.vertices[2].position.y - all.vertices[0].position.y, 16, 0.5);
    const mote_color color = all.vertices[0].color;
    assert_near(color.r / color.b, 0.4 / 0.6, 1e-5);
    assert_near(color.g / color.b, 0.4 / 0.6, 1e-5);
    mote_world_destroy(world);
}

static mote_status prepare_once(mote_world world, mote_target target) {
    const mote_camera_matrices camera = flat_camera();
    const mote_compute_pass compute = mote_compute_pass_begin(test_gpu(), NULL);
    MOTE_TRY(mote_compute_pass_finish(
        compute,
        mote_world_prepare(world, compute, MOTE_SHOT(.target = target, .camera = &camera))));
    const mote_render_pass pass =
        mote_render_pass_begin(test_gpu(), MOTE_RENDER_PASS(.target = target));
    MOTE_TRY(mote_render_pass_finish(pass, mote_world_draw(world, pass)));
    return mote_renderer_wait(test_gpu());
}

static void endless_loops_that_draw_are_cut_off_and_named(void **state) {
    static const char *const programs[][2] = {
        {"fn appear() { while particle.size > 0 { particle.rotation += 1; } }",
         "code:1:15: This loop"},
        {"fn shade(uv: vec2f) -> vec4f { var c = uv.x; for (;;) { c += 1; } return vec4f(c); }",
         "code:1:46: This loop"}};
    const mote_target target = test_target(SIDE, SIDE);
    for (size_t i = 0; i < MOTE_COUNT_OF(programs); i++) {
        const mote_world world = world_on(state, NULL);
        play(world, effect_of("{" ONE CODE("%s") "}", programs[i][0]), NULL);
        mote_status status = MOTE_OK;
        for (int frame = 0; frame < 14 && status == MOTE_OK; frame++) {
            status = prepare_once(world, target);
        }
        assert_fails(status, MOTE_ERROR_LIMIT, programs[i][1]);
        mote_world_destroy(world);
    }
    mote_target_destroy(target);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(appear_changes_the_picture_and_nothing_that_is_stored),
        ON_BOTH(a_large_emitter_is_the_same_as_quads_and_as_splats),
        ON_BOTH(shade_paints_each_pixel),
        ON_BOTH(shade_sees_the_sprite_and_its_own_textures),
        ON_BOTH(programs_are_sorted_among_other_particles_by_where_they_appear),
        ON_BOTH(more_programs_than_one_shader_holds_are_all_drawn),
        ON_BOTH(a_ribbon_follows_its_program_and_drains_after_a_kill),
        cmocka_unit_test(vertices_show_what_appear_does),
        ON_BOTH(endless_loops_that_draw_are_cut_off_and_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
