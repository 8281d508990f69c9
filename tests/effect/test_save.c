// Saving changes only what was edited.
#include "support/shell.h"

#include <mote/io.h>
#include <mote/mote.h>

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

static mote_renderer gpu;

// Takes ' for ", to keep the cases readable.
static const char *json_of(const char *text) {
    static char json[4096];
    snprintf(json, sizeof json, "%s", text);
    for (char *at = json; (at = strchr(at, '\''));) {
        *at = '"';
    }
    return json;
}

static mote_scene open_file(const char *path) {
    mote_renderer_destroy(gpu);
    gpu = mote_recording_create(NULL);
    return mote_scene_load(gpu, path, NULL);
}

static mote_scene open_text(const char *text) {
    return open_file(scratch_write("old.json", json_of(text)));
}

static void check_saved(mote_scene scene, const char *name, const char *expected) {
    char *text = NULL;
    size_t size = 0;
    assert_ok(mote_scene_save(scene, scratch_path(name)));
    assert_ok(mote_file_read(scratch_path(name), NULL, &text, &size));
    assert_string_equal(text, json_of(expected));
    mote_release(NULL, text);
}

static void set(mote_scene scene, const char *name, const char *value) {
    assert_ok(mote_scene_set(scene, name, mote_string(value)));
}

TEST(each_example_is_saved_byte_for_byte) {
    assert_runs("cp -r '" SOURCE_DIR "/examples/effects' .");
    glob_t found;
    assert_int_equal(glob(scratch_path("effects/*.json"), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        assert_ok(mote_scene_save(open_file(found.gl_pathv[i]), found.gl_pathv[i]));
    }
    globfree(&found);
    assert_runs("diff -r '" SOURCE_DIR "/examples/effects' effects >&2");
}

#define SPARKS(rate, second, stop, more, last)                                                     \
    "\xef\xbb\xbf{ 'emitters' : [{\r\n"                                                            \
    "\t'children': [{'size': 1.50}], 'Rate': " rate ", 'spread': '45deg',\r\n"                     \
    "\t'colors': ['tomato', " second ", [255, 128, 0]], 'fields': [{'type': 'drag'}],\r\n"         \
    "\t'color_ramp': [[0, 'white'], " stop "], 'scale': 1e0,\r\n"                                  \
    "\t'position': [0.123456789, " more "\r\n"                                                     \
    "}],\r\n'$schema': 'https://example.org/s.json', 'seed': 0, 'mote': 1.0" last " }\r\n"

TEST(an_edit_changes_its_own_value_and_nothing_else) {
    const mote_scene scene = open_text(SPARKS("1e2", "'gold'", "[1, 'navy']", "0, 0]", ""));
    check_saved(scene, "new.json", SPARKS("1e2", "'gold'", "[1, 'navy']", "0, 0]", ""));
    set(scene, "emitter1.rate", "7");
    set(scene, "emitter1.colors", "tomato, #123456, #ff8000");
    set(scene, "emitter1.color_ramp", "0 1 1 1 1, 0.5 0 0 0.5019608 1");
    set(scene, "emitter1.position", "0.123456789, 0, 2");
    set(scene, "emitter1.look_softness", "0.5");
    set(scene, "post_bloom", "2");
    check_saved(scene, "old.json",
                SPARKS("7", "'#123456'", "[0.5, 'navy']", "0, 2],\r\n\t'look': {'softness': 0.5}",
                       ", 'post': {'bloom': 2}"));
}

#define FORMS(angle, place)                                                                        \
    "{'mote': 1, 'emitters': [{'spin': ['-90deg', " angle "], 'color_ramp': [[" place              \
    ", [255, 51, 0]]]}]}"

TEST(angles_and_bytes_beside_an_edit_keep_their_spelling) {
    const mote_scene scene = open_text(FORMS("'1turn'", "0"));
    set(scene, "spin", "-90deg, 2");
    set(scene, "color_ramp", "0.5 1 0.2 0 1");
    check_saved(scene, "new.json", FORMS("2", "0.5"));
}

TEST(a_file_is_found_in_any_letter_case_and_keeps_its_spelling) {
    const char *text = "{'mote': 1, 'passes': [{'wgsl': 'ART\\\\Sky.wgsl'}],"
                       " 'params': {'t': 'art/Dots/DOT.png'}}";
    assert_runs("mkdir -p Art/dots && mote render flow --set count=0 --set background=lime"
                " --size 2x2 -o Art/dots/dot.PNG");
    scratch_write("Art/sky.wgsl", "@group(0) @binding(0) var t: texture_2d<f32>;"
                                  "@fragment fn f() -> @location(0) vec4f {"
                                  "  return textureLoad(t, vec2i(), 0); }");
    check_saved(open_text(text), "new.json", text);
    assert_runs("mote render new.json --size 2x2 -o a.png");
    assert_file_pixel("a.png", 1, 1, 0, 0, 255, 0, 255);
}

// macOS saves "é" as an "e" and an accent, and a keyboard types it as one character.
TEST(a_file_is_found_however_its_accents_are_encoded) {
    static const struct {
        const char *saved, *typed;
    } cases[] = {{"e\u0301te\u0301", "\u00e9t\u00e9"},
                 {"\u00fcber", "u\u0308ber"},
                 {"\u00c5ngstr\u00f6m", "a\u030aNGSTR\u00d6M"},
                 {"\u1112\u1161\u11ab", "\ud55c"}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        char text[256];
        const char *saved = cases[i].saved, *typed = cases[i].typed;
        snprintf(text, sizeof text,
                 "mkdir %s && mote render flow --set count=0 --set background=lime"
                 " --size 2x2 -o %s/%s.png",
                 saved, saved, saved);
        assert_runs(text);
        snprintf(text, sizeof text, "{'mote': 1, 'layers': [{'image': '%s/%s.png'}]}", typed,
                 typed);
        check_saved(open_text(text), "new.json", text);
        assert_runs("mote render new.json --size 2x2 -o a.png");
        assert_file_pixel("a.png", 1, 1, 0, 0, 255, 0, 255);
    }
}

TEST(a_name_that_fits_two_files_finds_neither) {
    assert_runs("mote render flow --set count=0 --size 2x2 -o Twin.png && cp Twin.png TWIN.png");
    assert_true(mote_alive(open_text("{'mote': 1, 'layers': [{'image': 'Twin.png'}]}").id));
    assert_false(mote_alive(open_text("{'mote': 1, 'layers': [{'image': 'twin.png'}]}").id));
    assert_non_null(strstr(mote_error(), "twin.png"));
}

TEST(a_value_set_back_to_its_default_keeps_its_key) {
    const mote_scene scene = open_text("{'mote':1,'scene':'flow','params':{'trails':2,'count':9}}");
    set(scene, "trails", "0");
    assert_ok(mote_scene_reseed(scene, 3));
    check_saved(scene, "new.json",
                "{'mote':1,'scene':'flow','params':{'trails':0,'count':9},'seed': 3}");
}

TEST(paths_keep_their_spelling_in_their_folder_and_follow_the_file_elsewhere) {
    assert_runs("mkdir -p art away && cp '" SOURCE_DIR "/examples/effects/petal.png' art/a.png");
    const char *text = "{'$schema': './s.json', 'mote': 1, 'emitters': [{'look': {'image': "
                       "'art\\\\a.png'}}]}";
    const mote_scene scene = open_text(text);
    check_saved(scene, "new.json", text);
    check_saved(scene, "away/new.json",
                "{'$schema': '../s.json', 'mote': 1, 'emitters': [{'look': {'image': "
                "'../art/a.png'}}]}");
}

// Small values from a small alphabet, so that two trees often agree in part.
static void add_random(mote_tree tree, const char *key, uint32_t *seed, int depth) {
    static const char *const words[] = {"a", "]}\"\\", "é,"};
    *seed = mote_mix(*seed + 1);
    const uint32_t kind =
        depth == 0 ? *seed % 2 : *seed % (depth < 3 ? 6 : 4) + (depth < 3 ? 0 : 2);
    const uint32_t pick = *seed >> 8;
    if (kind < 2) {
        (kind ? mote_tree_open_map : mote_tree_open_list)(tree, key);
        for (uint32_t i = pick % 2; i < pick / 2 % 4; i++) {
            add_random(tree, words[i], seed, depth + 1);
        }
        mote_tree_close(tree);
    } else if (kind == 2) {
        mote_tree_add_number(tree, key, pick % 3 * 0.5);
    } else if (kind == 3) {
        mote_tree_add_text(tree, key, words[pick % 3]);
    } else if (kind == 4) {
        mote_tree_add_bool(tree, key, pick % 2);
    } else {
        mote_tree_add_null(tree, key);
    }
}

TEST(any_tree_reads_back_the_same_whatever_its_model) {
    const char *path = scratch_write("random.json", "not JSON");
    for (uint32_t round = 0, seed = 1; round < 500; round++) {
        const mote_tree tree = mote_tree_create(NULL);
        add_random(tree, NULL, &seed, 0);
        assert_ok(mote_tree_save_like(tree, path, path));
        const mote_tree back = mote_tree_load(path, NULL);
        char *given = NULL, *read = NULL;
        assert_ok(mote_tree_format(tree, NULL, &given));
        assert_ok(mote_tree_format(back, NULL, &read));
        assert_string_equal(given, read);
        mote_release(NULL, given);
        mote_release(NULL, read);
        mote_tree_destroy(tree);
        mote_tree_destroy(back);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_example_is_saved_byte_for_byte),
        cmocka_unit_test(an_edit_changes_its_own_value_and_nothing_else),
        cmocka_unit_test(angles_and_bytes_beside_an_edit_keep_their_spelling),
        cmocka_unit_test(a_file_is_found_in_any_letter_case_and_keeps_its_spelling),
        cmocka_unit_test(a_file_is_found_however_its_accents_are_encoded),
        cmocka_unit_test(a_name_that_fits_two_files_finds_neither),
        cmocka_unit_test(a_value_set_back_to_its_default_keeps_its_key),
        cmocka_unit_test(paths_keep_their_spelling_in_their_folder_and_follow_the_file_elsewhere),
        cmocka_unit_test(any_tree_reads_back_the_same_whatever_its_model),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mote_renderer_destroy(gpu);
    return failures;
}
