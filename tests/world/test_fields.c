// Fields that steer, in worlds of many instances and in scenes.
#include "rig.h"

#include "support/scratch.h"

#include <stdio.h>

#define ONE "'rate': 0, 'bursts': [[0, 1, 0, 1]], 'speed': 0, 'life': 100"
#define CURVE "{'points': [[0, 0, 0], [3, 1, 0], [-2, 4, 5]], 'smooth': true, 'closed': true}"

TEST(each_instance_has_its_own_clock_source_and_view_of_the_pointer) {
    const mote_effect effect = effect_of(
        "{'name': 'a', " ONE ", 'fields': [{'type': 'target', 'strength': 200, 'start': 0.5,"
        "  'source': {'positions': [[0, 1, 0]]}, 'sample': 'vertices'}]},"
        "{'name': 'b', " ONE ", 'fields': [{'type': 'pointer'}]}");
    const mote_world world = world_on(state, NULL);
    mote_instance instances[40];
    for (int i = 0; i < 40; i++) {
        instances[i] = play(world, effect, MOTE_PLAY(.position = {10.0f * i}, .scale = 2));
        advance(world, i == 19 ? 24 : 0, DT);
    }
    assert_ok(mote_instance_set(instances[3], mote_effect_find(effect, "a.target_center"),
                                MOTE_FLOATS(0, 0, 4)));
    assert_ok(mote_world_set_pointer(world, (mote_vec3){70, 1.5f, 0}, MOTE_POINTER_OVER));
    advance(world, 24, DT);
    for (int i = 0; i < 40; i++) {
        assert_at(the_particle(instances[i], "a").position, 10 * i, i < 20 ? 2 : 0, i == 3 ? 8 : 0,
                  1e-4);
        const float speed = the_particle(instances[i], "b").velocity.y;
        assert_true(i == 7 ? speed < -1 : speed == 0);
    }
    mote_world_destroy(world);
}

TEST(bounds_hold_all_that_a_field_steers) {
    static const char *const fields[] = {
        "'type': 'target', 'source': 'Mote', 'center': [9, 0, 0], 'damping': 0",
        "'type': 'target', 'source': " CURVE ", 'center': [0, -9, 0], 'duration': 0.15",
        "'type': 'orbit', 'center': [5, 0, 0], 'radius': 12",
        "'type': 'orbit', 'center': [5, 0, 0], 'radius': 0, 'turn_speed': 30, 'duration': 0.3",
        "'type': 'follow_path', 'source': " CURVE ", 'speed': 90, 'radius': 2",
        "'type': 'flow_map', 'source': '" SOURCE_DIR
        "/examples/effects/eddies.png', 'speed': 20, 'extent': 90",
        "'type': 'speed_limit'",
        "'type': 'drag', 'strength': 99, 'start': 1",
        "'type': 'pointer', 'radius': 99"};
    const mote_world world = world_on(state, NULL);
    assert_ok(mote_world_set_pointer(world, (mote_vec3){0}, MOTE_POINTER_OVER));
    for (size_t i = 0; i < MOTE_COUNT_OF(fields); i++) {
        const mote_effect effect = effect_of("{'rate': 300, 'life': 2, 'shape': 'sphere', "
                                             "'spread': 3, 'speed': 3, 'fields': [{%s}]}",
                                             fields[i]);
        const mote_instance instance = play(world, effect, MOTE_PLAY(.position = {0, 7, 0}));
        for (int round = 0; round < 8; round++) {
            advance(world, 15, DT);
            const mote_bounds bounds = mote_instance_bounds(instance);
            assert_true(strstr(fields[i], "pointer") ? isinf(bounds.radius) : bounds.radius < 2000);
            size_t count = 0;
            for (const mote_particle *it = particles_in(instance, NULL, 0, &count); count--; it++) {
                const mote_vec3 at = it->position, middle = bounds.center;
                assert_true(hypotf(hypotf(at.x - middle.x, at.y - middle.y), at.z - middle.z) <=
                            bounds.radius);
            }
        }
        assert_ok(mote_world_clear(world));
    }
    mote_world_destroy(world);
}

// A solid block, which is a letter of the default font, at a unit a pixel.
static mote_scene scene_of_a_word(void **state) {
    char text[512];
    snprintf(
        text, sizeof text,
        "{\"mote\": 1, \"simulation\": \"%s\", \"camera\": {\"projection\": \"flat\"},"
        " \"emitters\": [{\"rate\": 0, \"bursts\": [[0, 9000, 0, 1]], \"life\": 99, \"size\": 2,"
        "  \"fields\": [{\"type\": \"target\", \"source\": \"\\u2588\", \"extent\": 56, "
        "\"strength\": 30},"
        "   {\"type\": \"pointer\", \"radius\": 16, \"strength\": 1e5, \"only_down\": true}]}]}",
        *state ? "gpu" : "cpu");
    scratch_write("word.json", text);
    return mote_scene_load(test_gpu(), scratch_path("word.json"), MOTE_SCENE(.offline = true));
}

static void show(mote_scene scene, double time) {
    const mote_target target = test_target(SIDE, SIDE);
    assert_ok(mote_scene_render(scene, target, time));
    keep_pixels(target);
    mote_target_destroy(target);
}

TEST(a_scene_takes_the_pointer_and_a_new_word_and_saves_them) {
    mote_scene scene = scene_of_a_word(state);
    assert_ok(mote_scene_set_pointer(scene, (mote_pointer){33, 17, true, false}));
    show(scene, 0);
    show(scene, 0.6);
    assert_rgb(1, 15, 255, 255, 255);
    assert_ok(mote_scene_set_pointer(scene, (mote_pointer){33, 17, true, true}));
    show(scene, 1.2);
    assert_rgb(1, 15, 0, 0, 0);
    assert_rgb(1, -15, 255, 255, 255);

    assert_ok(mote_scene_set_pointer(scene, (mote_pointer){0}));
    assert_ok(mote_scene_set(scene, "target_source", mote_string("\xe2\x80\x94")));
    assert_ok(mote_scene_set(scene, "target_color", mote_string("keep")));
    assert_ok(mote_scene_save(scene, scratch_path("saved.json")));
    for (int loaded = 0; loaded < 2; loaded++) {
        show(scene, 1.2);
        show(scene, 1.8);
        assert_rgb(25, 0, 255, 255, 255);
        assert_rgb(1, -15, 0, 0, 0);
        mote_scene_destroy(scene);
        scene =
            mote_scene_load(test_gpu(), scratch_path("saved.json"), MOTE_SCENE(.offline = true));
    }
    mote_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(each_instance_has_its_own_clock_source_and_view_of_the_pointer),
        ON_BOTH(bounds_hold_all_that_a_field_steers),
        ON_BOTH(a_scene_takes_the_pointer_and_a_new_word_and_saves_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
