// A value that is set in a running scene reaches the part that it names, and no other.
#include "support/gpu.h"

#include <mote/io.h>

#include <stdlib.h>

enum {
    SIDE = 48
};

// Each parent dies on a floor soon after its birth, and its child has a floor of its own.
#define FAMILY(name, x)                                                                            \
    "{\"name\": \"" name "\", \"position\": [" x ", 0, 0], \"direction\": [0, -1, 0],"             \
    " \"speed\": 4, \"size\": 0.4, \"colliders\": [{\"center\": [0, -1, 0], \"kill\": true}],"     \
    " \"children\": [{\"name\": \"" name "_child\", \"size\": 0.3, \"speed\": 6, \"spread\": 1,"   \
    " \"fields\": [{\"type\": \"drag\"}, {\"type\": \"uniform\"}],"                                \
    " \"colliders\": [{\"center\": [0, -9, 0]}, {\"center\": [0, -8, 0]}]}]}"

static uint8_t *picture_of(const mote_setting *setting, bool from_the_start) {
    const mote_tree tree =
        mote_tree_parse("two",
                        "{\"mote\": 1, \"simulation\": \"cpu\", \"emitters\": [" FAMILY(
                            "a", "-2") "," FAMILY("b", "2") "]}",
                        NULL);
    const mote_scene scene = mote_scene_create_from_tree(
        test_gpu(), tree, NULL,
        MOTE_SCENE(.offline = true, .settings = setting, .setting_count = from_the_start));
    if (setting && !from_the_start) {
        assert_ok(mote_scene_set_slot(scene, mote_scene_find_slot(scene, setting->name),
                                      mote_string(setting->value)));
    }
    const mote_target target = test_target(SIDE, SIDE);
    assert_ok(mote_scene_advance(scene, target, 0));
    assert_ok(mote_scene_render(scene, target, 0.8));
    uint8_t *pixels = test_read_target(target);
    mote_target_destroy(target);
    mote_scene_destroy(scene);
    mote_tree_destroy(tree);
    return pixels;
}

TEST(a_set_value_draws_as_if_it_had_been_given_at_the_start) {
    static const mote_setting settings[] = {{"b.colors", "red"},
                                            {"b_child.trigger_count", "0"},
                                            {"b_child.look_brightness", "0.1"},
                                            {"b_child.uniform_strength", "-3"},
                                            {"b_child.collider2_normal", "0,-1,0"},
                                            {"post_exposure", "0.3"}};
    uint8_t *plain = picture_of(NULL, false);
    for (size_t i = 0; i < MOTE_COUNT_OF(settings); i++) {
        print_message("%s\n", settings[i].name);
        uint8_t *given = picture_of(&settings[i], true), *set = picture_of(&settings[i], false);
        assert_memory_not_equal(plain, set, SIDE * SIDE * 4);
        assert_memory_equal(given, set, SIDE * SIDE * 4);
        free(given);
        free(set);
    }
    free(plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_value_draws_as_if_it_had_been_given_at_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
