// Reading effects, with no GPU.
#include "support/shell.h"

#include <mote/io.h>
#include <mote/mote.h>

#include <stdio.h>
#include <stdlib.h>

// Takes ' for ", to keep the cases readable.
static mote_tree parse(const char *text) {
    char *json = strdup(text);
    for (char *at = json; (at = strchr(at, '\''));) {
        *at = '"';
    }
    const mote_tree tree = mote_tree_parse("case.json", json, NULL);
    free(json);
    return tree;
}

static mote_effect effect_of(const char *text) {
    const mote_tree tree = parse(text);
    const mote_effect effect = mote_effect_create(
        MOTE_EFFECT(.tree = tree, .path = "fx/case.json", .files = mote_io_files()));
    mote_tree_destroy(tree);
    return effect;
}

static const char *default_of(mote_effect effect, const char *name) {
    static char text[256];
    assert_ok(mote_check(effect.id));
    const mote_param_table *table = mote_effect_scene_type(effect)->params;
    void *values = malloc(table->values_size);
    assert_ok(mote_params_init(table, values, table->values_size));
    assert_ok(mote_params_format(table, values, name, text, sizeof text));
    free(values);
    return text;
}

TEST(every_value_becomes_a_parameter_named_for_its_place) {
    const mote_effect effect = effect_of(
        "{'mote': 1, 'seed': 9, 'simulation': 'CPU', 'background': [1, 0, 0], 'camera': {'yaw': 2},"
        " 'post': {'bloom': 0.5}, 'emitters': [{'name': 'a', 'life': 3, 'speed': '1, 2',"
        "  'colors': ['red', [0, 1, 0]], 'color_ramp': [[0, '#fff'], [1, 1, 0, 0, 0]],"
        "  'look': {'image': 'dot.png'}, 'colliders': [{}, {'kill': true}],"
        "  'fields': [{'type': 'drag'}, {'type': 'wind'}, {'type': 'drag', 'strength': 7}],"
        "  'children': [{'trigger': {'count': 5}, 'look': {'image': '/dot.png'}}]}]}");
    static const char *const expected[][2] = {{"simulation", "cpu"},
                                              {"background", "#ff0000"},
                                              {"camera.yaw", "2"},
                                              {"post_bloom", "0.5"},
                                              {"a.life", "3,3"},
                                              {"a.speed", "1,2"},
                                              {"a.colors", "#ff0000,#00ff00"},
                                              {"a.color_ramp", "0,1,1,1,1,1,1,0,0,0"},
                                              {"a.look_image", "fx/dot.png"},
                                              {"a.collider_kill", "false"},
                                              {"a.collider2_kill", "true"},
                                              {"a.drag_strength", "1"},
                                              {"drag2_strength", "7"},
                                              {"emitter2.trigger_count", "5"},
                                              {"emitter2.look_image", "/dot.png"}};
    for (size_t i = 0; i < MOTE_COUNT_OF(expected); i++) {
        assert_string_equal(default_of(effect, expected[i][0]), expected[i][1]);
    }
    assert_int_equal(mote_effect_get_seed(effect), 9);
    mote_effect_destroy(effect);
}

#define EMITTER(keys) "{'mote': 1, 'emitters': [{" keys "}]}"
#define PASS(keys) "{'mote': 1, 'passes': [{" keys "}]}"

TEST(values_are_read_as_people_write_them) {
    static const char *const cases[][3] = {
        {EMITTER("'colors': [[255, 128, 0]]"), "colors", "#ff8000"},
        {EMITTER("'colors': [255, 128, 0]"), "colors", "#ff8000"},
        {EMITTER("'colors': ['red', [0, 0, 10], [0, 1, 0], [17, 0, 0, 128], [51, 0, 0, 0.2]]"),
         "colors", "#ff0000,#00000a,#00ff00,#11000080,#33000033"},
        {EMITTER("'colors': [[16, 4, 1]]"), "colors", "16,4,1,1"},
        {EMITTER("'colors': [[20.5, 4, 1], [300, 0, 0]]"), "colors", "20.5,4,1,1,300,0,0,1"},
        {EMITTER("'colors': ['color(srgb 20 8 2)', 'red']"), "colors",
         "color(srgb 20 8 2 / 1),color(srgb 1 0 0 / 1)"},
        {EMITTER("'colors': 'color(srgb 20 8 2 / 1),color(srgb 1 0 0 / 1)'"), "colors",
         "color(srgb 20 8 2 / 1),color(srgb 1 0 0 / 1)"},
        {"{'mote': 1, 'background': '20,20,40', 'emitters': [{}]}", "background", "#141428"},
        {"{'mote': 1, 'background': [0, 0, 0, 255], 'emitters': [{}]}", "background", "#000000"},
        {EMITTER("'position': [20, 20, 40]"), "position", "20,20,40"},
        {EMITTER("'spread': '45deg'"), "spread", "0.7853982"},
        {EMITTER("'spin': '-1, 0.5turn'"), "spin", "-1,3.1415927"},
        {EMITTER("'spin': [-1, '180deg']"), "spin", "-1,3.1415927"},
        {EMITTER("'color_ramp': [[0, [255, 51, 0]], [1, [0, 0.5, 1, 0]]]"), "color_ramp",
         "0,1,0.2,0,1,1,0,0.5,1,0"},
        {EMITTER("'look': {'image': 'art\\\\dot.png'}"), "look_image", "fx/art/dot.png"},
        {EMITTER("'look': {'image': 'C:\\\\art\\\\dot.png'}"), "look_image", "fx/dot.png"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        const mote_effect effect = effect_of(cases[i][0]);
        assert_string_equal(default_of(effect, cases[i][1]), cases[i][2]);
        mote_effect_destroy(effect);
    }
    assert_fails(mote_check(effect_of(PASS("'wgsl': 'none\\\\a.wgsl'")).id), MOTE_ERROR_IO,
                 "'fx/none/a.wgsl'");
}

TEST(a_wrong_name_gets_the_right_one) {
    static const char *const cases[][2] = {
        {"lifetime", "jet.life"},        {"jet.lifeSpan", "jet.life"},
        {"jet.lfie", "jet.life"},        {"jte.life", "jet.life"},
        {"velocity", "jet.speed"},       {"start_size", "jet.size"},
        {"colour", "jet.colors"},        {"maxParticles", "jet.capacity"},
        {"jet.blend", "jet.look_blend"}, {"colorRamp", "jet.color_ramp"},
        {"fov", "camera.field_of_view"}, {"bloom", "post_bloom"},
    };
    const mote_effect effect = effect_of(EMITTER("'name': 'jet'"));
    const mote_param_table *table = mote_effect_scene_type(effect)->params;
    mote_param_place place;
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        char hint[64];
        snprintf(hint, sizeof hint, "Did you mean '%s'?", cases[i][1]);
        assert_fails(mote_params_find(table, cases[i][0], &place), MOTE_ERROR_NOT_FOUND, hint);
    }
    assert_fails(mote_params_find(table, "jet.qqqqq", &place), MOTE_ERROR_NOT_FOUND,
                 "'. There are");
    mote_effect_destroy(effect);
}

TEST(a_wrong_effect_is_refused_with_its_place_and_cause) {
    static const char *const cases[][2] = {
        {"{'mote': 1,\n  'scene': flow}", "case.json:2:15: This is not JSON"},
        {"{'mote': 1, 'mote': 1}", "duplicate object key"},
        {"", "case.json:1:0: This is not JSON: it is empty"},
        {"{'mote': [1", "']' expected near end of file"},
        {"{'mote': 1,\n}", "case.json:2:1: This is not JSON: no comma may follow the last item"},
        {"{'mote': 1 // one\n}", "comments are not allowed"},
        {"{'mote': '\\u0000'}", "text may not hold"},
        {EMITTER("'life': ['1', 2]"), "life[0]: Expected a number with no quotes"},
        {"[1]", "fx/case.json: This is not an effect"},
        {"{'mote': '1'}", "mote: This is text; expected a number"},
        {"{'mote': 1}", "exactly one of"},
        {"{'mote': 1, 'scene': 'flow', 'emitters': []}", "exactly one of"},
        {"{'mote': 1, 'emiters': []}", "emiters: There is no such key. Did you mean 'emitters'?"},
        {"{'mote': 1, 'scene': 'flow', 'camera': {}}", "camera: There is no such key"},
        {"{'mote': 1, 'scene': 'flw'}", "scene: There is no scene 'flw'. Did you mean 'flow'?"},
        {"{'mote': 1, 'scene': 'flow', 'seed': 1.5}", "seed: This is 1.5"},
        {"{'mote': 1, 'scene': 'flow', 'params': {'sped': 1}}",
         "params.sped: There is no such key. Did you mean 'speed'?"},
        {"{'mote': 1, 'scene': 'flow', 'post': {'blom': 1}}", "Did you mean 'bloom'?"},
        {"{'mote': 1, 'emitters': [], 'camera': {'far_plane': 0.01}}", "camera: The camera's"},
        {"{'mote': 1, 'emitters': [3]}", "emitters[0]: This is a number; expected an object"},
        {"{'mote': 1, 'emitters': [{'name': 'a'}, {'name': 'a'}]}", "Two emitters are named 'a'"},
        {EMITTER("'rate': -1"), "fx/case.json: emitters[0].rate: 'rate' is -1"},
        {EMITTER("'rate': null"), "rate: This is null; expected a number"},
        {EMITTER("'rate': true"), "expected a number"},
        {EMITTER("'shape': 2"), "expected text"},
        {EMITTER("'lifetime': 2"), "Did you mean 'life'?"},
        {EMITTER("'texture': 'a.png'"), "Did you mean 'look'?"},
        {EMITTER("'look': {'blend': 'additive'}"), "Did you mean 'add'?"},
        {EMITTER("'spread': 45"), "3.1416 radians. For degrees, write \"45deg\", which is 0.7854."},
        {"{'mote': 1, 'scene': 'galaxy', 'params': {'pitch': 30}}", "which is 0.5236"},
        {EMITTER("'feilds': []"), "Did you mean 'fields'?"},
        {EMITTER("'trigger': {}"), "emitters[0].trigger: There is no such key"},
        {EMITTER("'life': [2, 1]"), "emitters[0]: The emitter's 'life' is 2,1"},
        {EMITTER("'colors': ['red', 'blu']"), "emitters[0].colors[1]: "},
        {EMITTER("'bursts': [[0, 5], [1, 5]]"), "bursts[0]: This has 2 numbers; expected 4"},
        {EMITTER("'size_ramp': [[2, 1], [0, 1]]"), "Stop 1 of the emitter's 'size_ramp'"},
        {EMITTER("'fields': [{}]"), "emitters[0].fields[0]: \"type\" is missing"},
        {EMITTER("'fields': [{'type': 'darg'}]"), "Did you mean 'drag'?"},
        {EMITTER("'fields': [{'type': 'drag', 'axis': 1}]"), "fields[0].axis: There is no such"},
        {EMITTER("'fields': [{'type': 'vortex', 'axis': 0}]"), "fields[0]: The vortex field's"},
        {EMITTER("'fields': [{'type': 'custom', 'name': 'f'}]"), "\"wgsl\" is missing"},
        {EMITTER("'children': [{'look': {'sise': 1}}]"), "emitters[0].children[0].look.sise"},
        {PASS("'wgsl': [{'cod': ''}]"), "passes[0].wgsl[0].cod: There is no such key"},
        {PASS("'wgsl': [[]]"), "passes[0].wgsl[0]: This is a list; expected text"},
        {"{'mote': 1, 'passes': []}", "no pass that draws"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_fails(mote_check(effect_of(cases[i][0]).id), MOTE_ERROR_FORMAT, cases[i][1]);
    }
    assert_fails(mote_check(effect_of("{'mote': 2, 'novelty': 1}").id), MOTE_ERROR_UNSUPPORTED,
                 "version 2 of the format, which is newer");
    assert_fails(mote_check(effect_of(PASS("'wgsl': 'no.wgsl'")).id), MOTE_ERROR_IO, "fx/no.wgsl");
    assert_fails(mote_check(effect_of(PASS("'wgsl': {'code': ['', 'stray']}")).id),
                 MOTE_ERROR_SHADER, "passes[0]: code:2:1");
}

TEST(limits_are_refused_by_name) {
    assert_fails(mote_check(effect_of(EMITTER("'children': [{'children': [{'children': [{"
                                              "'children': [{}]}]}]}]"))
                                .id),
                 MOTE_ERROR_LIMIT, "4 generations");
    assert_fails(mote_check(effect_of(EMITTER("'children': [{},{},{},{},{},{},{},{},{}]")).id),
                 MOTE_ERROR_LIMIT, "There are 9 items; the limit is 8");
    char deep[81] = {0};
    memset(deep, '[', 40);
    memset(deep + 40, ']', 40);
    assert_fails(mote_check(parse(deep).id), MOTE_ERROR_LIMIT, "case.json: Lists and maps nest");
}

TEST(json_is_laid_out_for_reading_and_reads_back_the_same) {
    const mote_tree tree = parse("{'a': [1, 0.1, -2e30], 'é\\n': {'b': null, 'c': [true, {}]}}");
    char *text = NULL;
    assert_ok(mote_tree_format(tree, NULL, &text));
    assert_string_equal(
        text, "{\n  \"a\": [1, 0.1, -2e30],\n  \"é\\n\": {\"b\": null, \"c\": [true, {}]}\n}\n");
    mote_release(NULL, text);
    assert_fails(mote_tree_save(tree, scratch_path("none/a.json")), MOTE_ERROR_IO, "none/a.json");
    mote_tree_destroy(tree);
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    static const char *const paths[] = {SOURCE_DIR "/examples/effects/attractor.json",
                                        SOURCE_DIR "/examples/effects/marble.json"};
    for (size_t i = 0; i < MOTE_COUNT_OF(paths); i++) {
        mote_status status = MOTE_ERROR_MEMORY;
        for (size_t fail_at = 1; status != MOTE_OK; fail_at++) {
            counting_allocator counts = {.fail_at = fail_at};
            const mote_allocator hooks = counting_hooks(&counts);
            const mote_effect effect = mote_effect_load(paths[i], &hooks);
            status = mote_check(effect.id);
            assert_int_equal(status, counts.made < fail_at ? MOTE_OK : MOTE_ERROR_MEMORY);
            mote_effect_destroy(effect);
            assert_int_equal(counts.live, 0);
        }
    }
}

TEST(the_shipped_schema_is_that_of_the_tables) {
    assert_runs("mote schema | cmp - '" SOURCE_DIR "/docs/effect.schema.json' ||"
                "{ echo 'A parameter table has changed: run make schema.' >&2; exit 1; }");
    const mote_tree schema = mote_effect_schema(NULL);
    const mote_tree_value *at = mote_tree_root(schema);
    static const char *const keys[] = {"$defs", "collider", "properties", "bounce"};
    for (size_t i = 0; i < MOTE_COUNT_OF(keys); i++) {
        at = mote_tree_find(at, keys[i]);
    }
    assert_near(mote_tree_find(at, "default")->number, 0.5, 0);
    assert_near(mote_tree_find(at, "maximum")->number, 2, 0);
    mote_tree_destroy(schema);
}

TEST(the_effects_in_the_manual_load) {
    assert_runs(
        "cp '" SOURCE_DIR "'/examples/effects/*.wgsl '" SOURCE_DIR "'/examples/effects/*g . &&"
        "awk '/^```json/ { file = \"doc\" ++n \".json\"; next } /^```/ { file = \"\" }"
        "     file { print > file }' '" SOURCE_DIR "/docs/effects.md' '" SOURCE_DIR
        "/docs/fields.md' '" SOURCE_DIR "/docs/sources.md' '" SOURCE_DIR
        "/docs/drawing.md' '" SOURCE_DIR "/docs/liquids.md' '" SOURCE_DIR
        "/docs/flocks.md' && test -f doc15.json"
        "&& for file in doc*.json; do mote render $file --size 8x8 -o doc.png || exit; done");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_value_becomes_a_parameter_named_for_its_place),
        cmocka_unit_test(values_are_read_as_people_write_them),
        cmocka_unit_test(a_wrong_name_gets_the_right_one),
        cmocka_unit_test(a_wrong_effect_is_refused_with_its_place_and_cause),
        cmocka_unit_test(limits_are_refused_by_name),
        cmocka_unit_test(json_is_laid_out_for_reading_and_reads_back_the_same),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
        cmocka_unit_test(the_shipped_schema_is_that_of_the_tables),
        cmocka_unit_test(the_effects_in_the_manual_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
