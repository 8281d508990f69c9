// Tracks, in scenes and in worlds.
#include "shot/rig.h"

#include <mote/vertices.h>

#include <stdio.h>
#include <stdlib.h>

#define GREY PAINT(UNIFORM("grey: f32"), "vec4f(vec3f(grey), 1)")

static mote_particle particles[4096];

static int by_id(const void *a, const void *b) {
    return (int)((const mote_particle *)a)->id - (int)((const mote_particle *)b)->id;
}

static size_t read_particles(mote_instance instance) {
    size_t count = 0;
    assert_ok(mote_instance_read_wait(instance, NULL, particles, MOTE_COUNT_OF(particles), &count));
    qsort(particles, count, sizeof *particles, by_id);
    return count;
}

// One instance of it, in a world on the CPU, after that many steps.
static size_t play(mote_effect effect, int steps, double dt) {
    const mote_world world = mote_world_create_cpu(NULL);
    const mote_instance instance = mote_world_play(world, effect, NULL);
    assert_ok(mote_check(instance.id));
    for (int i = 0; i < steps; i++) {
        assert_ok(mote_world_step(world, (mote_compute_pass){0}, dt));
    }
    const size_t count = read_particles(instance);
    mote_world_destroy(world);
    return count;
}

TEST(a_uniform_follows_its_keys_in_any_order) {
    const mote_scene scene =
        scene_of(GREY ", 'tracks': {'grey': [[3, 0.2], [1, 0, 'ease-in'], [2, 1, 'steps(2)']]}");
    const double expected[][2] = {{0, 0}, {1.5, 80}, {2, 255}, {2.49, 255}, {2.5, 153}, {7, 51}};
    for (size_t i = MOTE_COUNT_OF(expected); i-- > 0;) {
        assert_near(shown_at(scene, expected[i][0]).at[3][3][0], expected[i][1], 1);
    }
    assert_null(mote_scene_get_context(scene)->type->update);
}

TEST(layers_post_effects_and_the_background_follow_theirs) {
    const mote_scene scene = scene_of("'layers': [{'name': 'a', " PAINT(
        "", "vec4f(0, 1, 0, 1)") "}], 'tracks': {'a.opacity': [[0, 0], [2, 1]], "
                                 "'a.position': [[0, [0.5, 0.5]], [2, [1.5, 0.5]]], 'background': "
                                 "[[0, 'black'], [1, 'blue']], 'post_exposure': [[1, 1], [2, 0]]}");
    const picture shown = shown_at(scene, 1);
    assert_rgba(shown, 31, 3, 0, 0, 255, 255);
    assert_rgba(shown, 32, 3, 0, 128, 128, 255);
    assert_rgba(shown_at(scene, 1.5), 3, 3, 0, 0, 188, 255);
}

TEST(an_emitter_on_a_fast_path_leaves_an_even_line_at_any_step) {
    const mote_effect effect =
        effect_of("'emitters': [{'rate': 1000, 'speed': 0, 'life': 9}], 'tracks': {'position': "
                  "[[0, [0, 0, 0]], [0.5, [500, 0, 0]], [1, [500, 500, 0]]]}");
    static const int rates[] = {60, 4, 240};
    for (size_t r = 0; r < MOTE_COUNT_OF(rates); r++) {
        assert_int_equal(play(effect, rates[r], 1.0 / rates[r]), 1000);
        for (int i = 0; i < 1000; i++) {
            assert_near(particles[i].position.x, fmin(i + 1, 500), 0.01);
            assert_near(particles[i].position.y, fmax(i + 1 - 500, 0), 0.01);
        }
    }
}

TEST(a_cut_leaves_nothing_on_the_way) {
    static const char *const keys[] = {"[0, 0, 'step-end'], [0.5, 9]", "[0.5, 0], [0.5, 9]",
                                       "[0.51, 0], [0.51, 9]"};
    for (size_t k = 0; k < MOTE_COUNT_OF(keys); k++) {
        const size_t count = play(
            effect_of(
                "'emitters': [{'rate': 600, 'speed': 0, 'life': 9}], 'tracks': {'position': [%s]}",
                keys[k]),
            60, 1.0 / 60);
        assert_int_equal(count, 600);
        for (size_t i = 0; i < count; i++) {
            assert_near(particles[i].position.x, i < 300 ? 0 : 9, 1e-5);
        }
    }
}

TEST(births_are_the_integral_of_their_rate_and_keep_their_size) {
    const mote_effect effect = effect_of("'emitters': [{'life': 9}], 'tracks': {'rate': [[0, 0], "
                                         "[1, 2000], [1, 0]], 'size': [[0, 1], [1, 3]]}");
    assert_near(play(effect, 90, 1.0 / 60), 1000, 1);
    for (int i = 0; i < 999; i += 37) {
        assert_near(particles[i].size, 1 + 2 * (1.5 - particles[i].age), 0.02);
    }
}

TEST(fields_colliders_and_programs_follow_theirs) {
    play(effect_of("'emitters': [{" ONE "'fields': [{'type': 'uniform'}]}], 'tracks': "
                   "{'uniform_acceleration': [[0, 0], [1, [6, 0, 0]]]}"),
         60, 1.0 / 60);
    assert_near(particles[0].velocity.x, 3, 1e-3);
    assert_near(particles[0].position.x, 1, 0.01);
    play(effect_of("'emitters': [{" ONE
                   "'colliders': [{'shape': 'plane', 'bounce': 1}]}], 'tracks': "
                   "{'emitter1.collider_center': [[0, [0, -1, 0]], [1, [0, 1, 0]]]}"),
         60, 1.0 / 60);
    assert_near(particles[0].velocity.y, 4, 0.01);
    play(effect_of(
             "'emitters': [{" ONE
             "'wgsl': {'code': '@group(1) @binding(0) var<uniform> home: vec3f; fn update(dt: f32) "
             "{ particle.position = home; }'}}], 'tracks': {'home': [[0, 0], [2, [2, 4, 6]]]}"),
         60, 1.0 / 60);
    assert_near(particles[0].position.z, 3, 1e-4);
}

TEST(an_instance_shows_the_tracks_of_its_look_and_its_layer) {
    const mote_world world = mote_world_create_cpu(NULL);
    mote_world_play(
        world,
        effect_of("'layers': [{'name': 'fx', 'emitters': [{" ONE
                  "'size': 3, 'look': {'blend': 'alpha'}}]}], "
                  "'tracks': {'look_opacity': [[0, 1], [1, 0]], 'fx.opacity': [[0, 0], [1, 1]]}"),
        NULL);
    assert_ok(mote_world_step(world, (mote_compute_pass){0}, 0.25));
    mote_camera_matrices camera;
    assert_ok(mote_orbit_camera_get_matrices(NULL, 640, 360, &camera));
    mote_vertices mesh;
    assert_ok(mote_world_vertices(
        world, MOTE_VERTICES(.camera = &camera, .width = 640, .height = 360), &mesh));
    assert_int_equal(mesh.vertex_count, 4);
    assert_near(((const mote_vertex *)mesh.vertices)[0].color.a, 0.75 * 0.25, 1e-4);
    mote_world_destroy(world);
}

TEST(each_instance_has_its_own_clock_and_outlives_its_effect) {
    const mote_effect effect =
        effect_of("'duration': 1, 'layers': [{'name': 'fx', 'emitters': [{'rate': 60, 'speed': 0, "
                  "'life': 0.5}]}, {'text': 'a'}], "
                  "'tracks': {'emitter1.position': [[0, 0], [1, 6]], 'fx.opacity': [[0, 1], [1, "
                  "0]], 'layer2.size': [[0, 1]]}");
    const mote_world world = mote_world_create_cpu(NULL);
    const mote_instance first = mote_world_play(world, effect, NULL);
    assert_ok(mote_world_step(world, (mote_compute_pass){0}, 0.25));
    const mote_instance second =
        mote_world_play(world, effect, MOTE_PLAY(.position = {100, 0, 0}, .speed = 0.5f));
    assert_fails(
        mote_instance_set(first, mote_effect_find(effect, "emitter1.position"), MOTE_FLOATS(0)),
        MOTE_ERROR_STATE, "follows a track");
    mote_effect_destroy(effect);
    assert_ok(mote_world_step(world, (mote_compute_pass){0}, 0.5));
    assert_near(particles[read_particles(first) - 1].position.x, 4.5, 0.01);
    assert_near(particles[read_particles(second) - 1].position.x, 101.5, 0.01);
    for (int i = 0; i < 60; i++) {
        assert_ok(mote_world_step(world, (mote_compute_pass){0}, 1.0 / 60));
    }
    assert_true(mote_instance_is_done(first));
    assert_false(mote_instance_is_done(second));
    mote_world_destroy(world);
}

#define BUSY                                                                                       \
    "'layers': [{'name': 'dye', 'passes': [{'name': 'last', 'wgsl': {'code': '"                    \
    "@group(0) @binding(0) var<uniform> drop: f32; @group(0) @binding(1) var last: "               \
    "texture_2d<f32>;"                                                                             \
    "@fragment fn f(@builtin(position) p: vec4f) -> @location(0) vec4f {"                          \
    "return textureLoad(last, vec2u(p.xy), 0) + vec4f(0, 0, drop / 60, 0); }'}},"                  \
    "{'wgsl': {'code': '@group(0) @binding(1) var last: texture_2d<f32>;"                          \
    "@fragment fn f(@builtin(position) p: vec4f) -> @location(0) vec4f {"                          \
    "return textureLoad(last, vec2u(p.xy), 0); }'}}]},"                                            \
    "{'emitters': [{'name': 'a', 'spread': 1, 'colors': ['red'], 'fields': [{'type': "             \
    "'turbulence'}]}]}],"                                                                          \
    "'tracks': {'drop': [[0, 0], [2, 1]], 'a.rate': [[0, 20], [1, 900, 'ease'], [2, 50]],"         \
    "'a.position': [[0, [-4, 0, 0], 'smooth'], [0.7, [0, 2, 0], 'smooth'], [2, [4, -2, 0]]],"      \
    "'a.size': [[0, 0.1], [2, 0.6]], 'a.look_brightness': [[0, 2], [2, 0.3]],"                     \
    "'a.turbulence_strength': [[0, 0], [2, 9]], 'camera.turn_speed': [[0, 0], [2, 0.5]]}"

TEST(a_shot_is_the_same_at_any_frame_rate_and_after_any_seek) {
    static const char *const processors[] = {"gpu", "cpu"};
    for (size_t i = 0; i < MOTE_COUNT_OF(processors); i++) {
        const mote_scene scene = scene_of("'simulation': '%s', " BUSY, processors[i]);
        const picture expected = run(scene, 1.51, 60);
        assert_true(light_of(&expected, NULL) > 30);
        // Some GPUs round half floats down, in each of the 90 steps.
        assert_near(expected.at[31][0][2], 255 * (1.5 * 1.5 / 4 + 1.5 / 240), 4);
        static const double rates[] = {24, 7, 144};
        for (size_t k = 0; k < MOTE_COUNT_OF(rates); k++) {
            const picture shown = run(scene, 1.51, rates[k]);
            assert_near(difference(&shown, &expected), 0, 0);
        }
        static const double detours[] = {0.3, 2.6, 1.1};
        for (size_t k = 0; k < MOTE_COUNT_OF(detours); k++) {
            shown_at(scene, detours[k]);
            const picture shown = shown_at(scene, 1.51);
            assert_near(difference(&shown, &expected), 0, 0);
        }
    }
}

TEST(a_camera_looks_from_its_position_at_its_target) {
    const mote_scene scene = scene_of("'camera': {'field_of_view': '90deg'}, 'emitters': [{" ONE
                                      "'position': [2, 1, -3], 'size': 0.8}], "
                                      "'tracks': {'camera.position': [[0, [0, 0, 1]], [2, [12, 0, "
                                      "-1]]], 'camera.target': [[0, [0, 0, -9]], [2, 0]]}");
    mote_vec2 center;
    picture shown = shown_at(scene, 0); // 4 ahead, 2 to the right and 1 up; 16 pixels a tangent
    light_of(&shown, &center);
    assert_near(center.x, 32 + 8, 0.2);
    assert_near(center.y, 16 - 4, 0.2);
    shown = shown_at(scene, 1); // it looks along -0.8, 0, -0.6 from 6, 0, 0: straight under the dot
    light_of(&shown, &center);
    assert_near(center.x, 32, 0.2);
    assert_near(center.y, 16 - 16 / 5.0, 0.2);
    assert_refused("camera.yaw: A camera with a \"position\"",
                   "'emitters': [], 'camera': {'position': 1, 'yaw': 1}");
    assert_refused("is at its target", "'emitters': [], 'camera': {'position': 1, 'target': 1}");
}

TEST(a_wrong_track_is_named) {
#define WRONG(words, tracks)                                                                       \
    assert_refused(words, "'emitters': [{'name': 'a'}], 'tracks': {%s}", tracks)
    WRONG("tracks.a.rat: The effect has no parameter 'a.rat'. Did you mean 'a.rate'",
          "'a.rat': [[0, 1]]");
    WRONG("'a.prewarm' cannot change while running", "'prewarm': [[0, 1]]");
    WRONG("'a.rate' has two tracks", "'rate': [[0, 1]], 'a.rate': [[0, 2]]");
    WRONG("tracks.rate: Expected keys", "'rate': []");
    WRONG("tracks.rate: Expected keys", "'rate': 4");
    WRONG("tracks.rate[0]: Expected a key", "'rate': [0, 1]");
    WRONG("brackets of its own", "'life': [[0, 1, 2]]");
    WRONG("tracks.rate[1][1]: 'a.rate' is -1", "'rate': [[0, 1], [1, -1]]");
    WRONG("tracks.rate[0][0]: This is text", "'rate': [['0', 1]]");
    WRONG("tracks.rate[0][2]: 'eas' is not an easing", "'rate': [[0, 1, 'eas']]");
    WRONG("tracks.rate.audio", "'rate': {'audio': 'boom', 'range': [0, 1]}");
    WRONG("Expected \"range\"", "'rate': {'audio': 'bass'}");
    WRONG("A spectrum fills an array", "'rate': {'audio': 'spectrum'}");
    const mote_scene scene = scene_of(GREY ", 'tracks': {'grey': [[0, 0.4]]}");
    assert_fails(mote_scene_set(scene, "grey", MOTE_FLOATS(1)), MOTE_ERROR_STATE,
                 "'grey' follows a track");
    mote_object_recall(scene.id);
    assert_rgba(run(scene, 0, 60), 0, 0, 102, 102, 102, 255);
    assert_exits("mote render shot.json --set grey=1 -o a.png", 1, "follows a track");
}

static double heard_after(mote_scene scene, mote_sound sound, int *frame, int frames) {
    picture shown;
    for (int i = 0; i < frames; i++) {
        assert_ok(mote_scene_set_sound(scene, &sound));
        assert_ok(mote_scene_render(scene, the_target(), ++*frame / 60.0));
        sound.beat = 0;
    }
    assert_ok(mote_target_read_wait(the_target(), &shown, sizeof shown));
    return shown.at[0][0][0] / 255.0;
}

TEST(live_sound_rises_and_falls_in_its_times) {
    mote_scene scene = scene_of(GREY ", 'tracks': {'grey': {'audio': 'mid', 'range': [0.2, 1], "
                                     "'gain': 2, 'attack': 0.1, 'release': 0.5}}");
    int frame = -1;
    assert_near(heard_after(scene, (mote_sound){.bass = 1, .treble = 1}, &frame, 3), 0.2, 0.005);
    assert_near(heard_after(scene, (mote_sound){.mid = 0.25f}, &frame, 6), 0.2 + 0.4 * 0.95, 0.005);
    assert_near(heard_after(scene, (mote_sound){.mid = 1}, &frame, 20), 1, 0.005);
    assert_near(heard_after(scene, (mote_sound){0}, &frame, 30), 0.2 + 0.8 * 0.05, 0.005);
    assert_fails(mote_scene_set_sound(scene, &(mote_sound){NAN}), MOTE_ERROR_ARGUMENT, "nan");

    scene = scene_of(GREY ", 'tracks': {'grey': {'audio': 'beat', 'range': [0, 1]}}");
    frame = -1;
    assert_near(heard_after(scene, (mote_sound){0}, &frame, 2), 0, 0);
    assert_ok(mote_scene_set_sound(scene, &(mote_sound){.beat = 1})); // between two frames
    assert_near(heard_after(scene, (mote_sound){0}, &frame, 1), 1, 0.005);
    assert_near(heard_after(scene, (mote_sound){0}, &frame, 18), 0.05, 0.005);
}

TEST(a_spectrum_fills_an_array_in_a_pass_and_in_a_program) {
    mote_sound sound = {0};
    for (int i = 0; i < MOTE_SOUND_BANDS; i++) {
        sound.spectrum[i] = (float)i / 64;
    }
    const mote_scene scene =
        scene_of(PAINT(UNIFORM("bars: array<vec4f, 4>"),
                       "vec4f(bars[u32(uv.x * 4)].xyz, 1)") ", 'tracks': {'bars': {'audio': "
                                                            "'spectrum', 'attack': 0}}");
    assert_ok(mote_scene_set_sound(scene, &sound));
    assert_rgba(shown_at(scene, 0), 40, 0, 133, 149, 165, 255); // the means of 32 to 35, and on

    const mote_world world = mote_world_create_cpu(NULL);
    const mote_instance instance = mote_world_play(
        world,
        effect_of("'emitters': [{" ONE
                  "'wgsl': {'code': '@group(1) @binding(0) var<uniform> bars: array<vec4f, 16>; fn "
                  "update(dt: f32) { particle.position = bars[particle.id + 8].xyz; }'}}], "
                  "'tracks': {'bars': {'audio': 'spectrum', 'attack': 0, 'range': [0, 64]}}"),
        NULL);
    assert_ok(mote_world_set_sound(world, &sound));
    assert_ok(mote_world_step(world, (mote_compute_pass){0}, 1.0 / 60));
    read_particles(instance);
    assert_near(particles[0].position.y, 33, 1e-4);
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_uniform_follows_its_keys_in_any_order),
        cmocka_unit_test(layers_post_effects_and_the_background_follow_theirs),
        cmocka_unit_test(an_emitter_on_a_fast_path_leaves_an_even_line_at_any_step),
        cmocka_unit_test(a_cut_leaves_nothing_on_the_way),
        cmocka_unit_test(births_are_the_integral_of_their_rate_and_keep_their_size),
        cmocka_unit_test(fields_colliders_and_programs_follow_theirs),
        cmocka_unit_test(an_instance_shows_the_tracks_of_its_look_and_its_layer),
        cmocka_unit_test(each_instance_has_its_own_clock_and_outlives_its_effect),
        cmocka_unit_test(a_shot_is_the_same_at_any_frame_rate_and_after_any_seek),
        cmocka_unit_test(a_camera_looks_from_its_position_at_its_target),
        cmocka_unit_test(a_wrong_track_is_named),
        cmocka_unit_test(live_sound_rises_and_falls_in_its_times),
        cmocka_unit_test(a_spectrum_fills_an_array_in_a_pass_and_in_a_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
