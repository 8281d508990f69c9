// Effects as documents: made from C or built in, written to trees, and reached through slots.
#include "effect/document.h"
#include "support/shell.h"

#include <mote/io.h>
#include <mote/mote.h>

#include <stdio.h>

static void push(const double position[3], const double velocity[3], double time, double out[3],
                 void *user) {
    (void)position;
    (void)velocity;
    (void)time;
    out[0] = out[1] = out[2] = *(const double *)user;
}

static double push_strength = 2;

// Depth first: rocket, stars, glitter, heart, ground. All that it is given is gone afterwards.
static mote_effect make_show(const mote_allocator *allocator) {
    char name[] = "rocket", code[] = "fn push(p: vec3f, v: vec3f, t: f32) -> vec3f { return K; }";
    const mote_part constant = MOTE_TEXT("constant", "const K = vec3f(2);");
    mote_part parts[] = {MOTE_LIBRARY("noise/simplex2"), MOTE_TEXT("push", code)};
    parts[1].needs = (const mote_part *const[]){&constant, NULL};
    mote_field fields[] = {mote_field_drag(1), mote_field_custom("push"), mote_field_drag(7)};
    fields[1].wgsl = mote_parts_of(parts, 2);
    fields[1].sample = push;
    fields[1].user = &push_strength;
    mote_collider colliders[] = {mote_collider_defaults(), mote_collider_defaults()};
    colliders[1].kill = true;
    mote_emitter_settings settings = mote_emitter_defaults();
    settings.rate = 3;
    mote_trigger trigger = mote_trigger_defaults();
    trigger.count = 9;
    mote_look look = mote_look_defaults();
    look.brightness = 4;
    mote_orbit_camera camera = mote_orbit_camera_defaults();
    camera.distance = 30;

    const mote_emitter_desc children[] = {
        *MOTE_EMITTER(.name = "stars", .trigger = &trigger, .fields = fields, .field_count = 3,
                      .children = MOTE_EMITTER(.name = "glitter"), .child_count = 1),
        *MOTE_EMITTER(.name = "heart", .look = &look)};
    const mote_emitter_desc roots[] = {
        *MOTE_EMITTER(.name = name, .settings = &settings, .children = children, .child_count = 2),
        *MOTE_EMITTER(.colliders = colliders, .collider_count = 2)};
    const mote_effect effect = mote_effect_create(
        MOTE_EFFECT(.emitters = roots, .emitter_count = 2, .camera = &camera, .seed = 5,
                    .allocator = allocator ? *allocator : (mote_allocator){0}));
    memset(name, 'x', sizeof name - 1);
    memset(code, 'x', sizeof code - 1);
    return effect;
}

static const mote_emitter_desc *check_show(mote_effect effect) {
    size_t count = 0;
    assert_ok(mote_check(effect.id));
    const mote_emitter_desc *roots = mt_effect_emitters(mt_effect_find(effect), &count);
    assert_int_equal(count, 2);
    assert_int_equal(mote_effect_get_seed(effect), 5);
    assert_string_equal(roots[0].name, "rocket");
    assert_near(roots[0].settings->rate, 3, 0);
    assert_int_equal(roots[0].child_count, 2);
    const mote_emitter_desc *stars = &roots[0].children[0];
    assert_int_equal(stars->trigger->count, 9);
    assert_int_equal(stars->field_count, 3);
    assert_near(stars->fields[2].strength, 7, 0);
    assert_int_equal(stars->fields[1].wgsl.count, 3);
    assert_string_equal(stars->fields[1].wgsl.items[0].name, "noise/simplex2");
    assert_non_null(strstr(stars->fields[1].wgsl.items[1].text, "const K"));
    assert_non_null(strstr(stars->fields[1].wgsl.items[2].text, "fn push"));
    assert_string_equal(stars->children[0].name, "glitter");
    assert_near(roots[0].children[1].look->brightness, 4, 0);
    assert_string_equal(roots[1].name, "emitter5");
    assert_true(!roots[1].colliders[0].kill && roots[1].colliders[1].kill);
    return stars;
}

static void check_value(mote_scene scene, const char *name, const char *expected) {
    char text[64];
    assert_ok(mote_scene_get(scene, name, text, sizeof text));
    assert_string_equal(text, expected);
}

TEST(an_effect_from_c_keeps_its_own_copy_and_is_a_scene) {
    const mote_effect effect = make_show(NULL);
    const mote_field *custom = &check_show(effect)->fields[1];
    assert_true(custom->sample == push && custom->user == &push_strength);
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_target target = mote_target_create(gpu, MOTE_TARGET(.width = 8, .height = 8));
    const mote_scene scene = mote_scene_create(gpu, mote_effect_scene_type(effect), NULL);
    check_value(scene, "stars.drag2_strength", "7");
    check_value(scene, "camera.distance", "30");
    assert_ok(mote_scene_render(scene, target, 0));
    assert_ok(mote_scene_set(scene, "simulation", mote_string("cpu")));
    assert_ok(mote_scene_render(scene, target, 0));
    mote_renderer_destroy(gpu);
    mote_effect_destroy(effect);
}

TEST(an_effect_from_c_is_written_without_its_defaults_and_reads_back) {
    const mote_effect effect = make_show(NULL);
    const mote_tree tree = mote_effect_to_tree(effect);
    assert_ok(mote_tree_save(tree, scratch_path("show.json")));
    assert_runs("grep -q '\"distance\": 30' show.json && ! grep gravity show.json");
    const mote_effect again = mote_effect_load(scratch_path("show.json"), NULL);
    check_show(again);
    mote_tree_destroy(tree);
    mote_effect_destroy(again);
    mote_effect_destroy(effect);
}

static mote_effect effect_of(const mote_emitter_desc *emitters, size_t count) {
    return mote_effect_create(MOTE_EFFECT(.emitters = emitters, .emitter_count = count));
}

TEST(what_a_file_cannot_hold_is_named) {
    mote_field field = mote_field_custom("push");
    field.sample = push;
    mote_look look = mote_look_defaults();
    look.image.id = 1;
    const mote_emitter_desc cases[] = {*MOTE_EMITTER(.fields = &field, .field_count = 1),
                                       *MOTE_EMITTER(.look = &look), *MOTE_EMITTER(.seed = 1)};
    static const char *const causes[] = {"'emitter1' has a custom field", "a texture", "`seed`"};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        const mote_effect effect = effect_of(&cases[i], 1);
        assert_fails(mote_check(mote_effect_to_tree(effect).id), MOTE_ERROR_UNSUPPORTED, causes[i]);
        mote_effect_destroy(effect);
    }
}

TEST(a_wrong_description_is_refused_with_its_emitter) {
    mote_emitter_settings settings = mote_emitter_defaults();
    settings.life = (mote_interval){2, 1};
    mote_emitter_desc two[] = {*MOTE_EMITTER(.name = "a"),
                               *MOTE_EMITTER(.name = "b", .settings = &settings)};
    assert_fails(mote_check(effect_of(two, 2).id), MOTE_ERROR_ARGUMENT,
                 "Emitter 'b': The emitter's 'life' is 2,1");
    two[1] = two[0];
    assert_fails(mote_check(effect_of(two, 2).id), MOTE_ERROR_ARGUMENT, "Two emitters are named");
    two[1] = *MOTE_EMITTER(.children = &two[1], .child_count = 1);
    assert_fails(mote_check(effect_of(two, 2).id), MOTE_ERROR_LIMIT, "4 generations");
    assert_fails(mote_check(effect_of(two, 65).id), MOTE_ERROR_LIMIT, "the limit is 64");
    assert_fails(mote_check(effect_of(NULL, 1).id), MOTE_ERROR_ARGUMENT, "NULL");
    assert_fails(mote_check(effect_of(MOTE_EMITTER(.field_count = 1), 1).id), MOTE_ERROR_ARGUMENT,
                 "1 fields");
    assert_fails(mote_check(mote_effect_create(NULL).id), MOTE_ERROR_ARGUMENT, "neither");

    mote_part part = MOTE_TEXT("circle", "");
    part.needs = (const mote_part *const[]){&part, NULL};
    mote_field field = mote_field_custom("f");
    field.wgsl = mote_parts_of(&part, 1);
    assert_fails(mote_check(effect_of(MOTE_EMITTER(.fields = &field, .field_count = 1), 1).id),
                 MOTE_ERROR_LIMIT, "32 deep");
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    const char *saved = scratch_write("saved.json", "{\"mote\": 1, \"scene\": \"vortex\"}");
    for (int from_c = 0; from_c < 2; from_c++) {
        mote_status status = MOTE_ERROR_MEMORY;
        for (size_t fail_at = 1; status != MOTE_OK; fail_at++) {
            counting_allocator counts = {.fail_at = fail_at};
            const mote_allocator hooks = counting_hooks(&counts);
            const mote_effect effect = from_c ? make_show(&hooks) : mote_effect_load(saved, &hooks);
            const mote_tree tree = mote_effect_to_tree(effect);
            status = mote_check(tree.id);
            assert_int_equal(status, counts.made < fail_at ? MOTE_OK : MOTE_ERROR_MEMORY);
            mote_tree_destroy(tree);
            mote_effect_destroy(effect);
            assert_int_equal(counts.live, 0);
        }
    }
}

static mt_slot slot_of(mote_effect effect, const char *name, mt_part_kind kind, uint32_t emitter,
                       uint32_t index) {
    mt_slot slot;
    assert_ok(mt_slot_read(mote_effect_find(effect, name), &slot));
    assert_int_equal(slot.kind, kind);
    assert_int_equal(slot.emitter, emitter);
    assert_int_equal(slot.index, index);
    return slot;
}

TEST(a_slot_reaches_one_part) {
    const mote_effect effect = make_show(NULL);
    slot_of(effect, "post_bloom", MT_PART_POST, 0, 0);
    slot_of(effect, "glitter.trigger_count", MT_PART_TRIGGER, 2, 0);
    slot_of(effect, "emitter5.collider2_kill", MT_PART_COLLIDER, 4, 1);
    assert_false(slot_of(effect, "rocket.capacity", MT_PART_SETTINGS, 0, 0).live);

    mote_field field = mote_field_drag(1);
    mt_slot slot = slot_of(effect, "stars.drag2_strength", MT_PART_FIELD, 1, 2);
    assert_ok(mt_slot_set(&slot, &field, MOTE_FLOATS(5)));
    assert_fails(mt_slot_set(&slot, &field, MOTE_FLOATS(-1)), MOTE_ERROR_ARGUMENT,
                 "'stars.drag2_strength' is -1");
    assert_near(field.strength, 5, 0);

    mote_look look = mote_look_defaults();
    slot = slot_of(effect, "heart.look_brightness", MT_PART_LOOK, 3, 0);
    assert_ok(mt_slot_set(&slot, &look, MOTE_FLOATS(2)));
    assert_near(look.brightness, 2, 0);

    char image[MT_PATH_SIZE] = "";
    slot = slot_of(effect, "heart.look_image", MT_PART_IMAGE, 3, 0);
    assert_ok(mt_slot_set(&slot, image, mote_string("a.png")));
    assert_string_equal(image, "a.png");

    mote_emitter_settings settings = mote_emitter_defaults();
    slot = slot_of(effect, "heart.life", MT_PART_SETTINGS, 3, 0);
    assert_fails(mt_slot_set(&slot, &settings, MOTE_FLOATS(3, 1)), MOTE_ERROR_ARGUMENT, "lesser");
    assert_near(settings.life.min, 2, 0);

    const mote_effect_slot missing = mote_effect_find(effect, "heart.lfie");
    mote_effect_slot found = mote_effect_find(effect, "heart.life");
    assert_fails(mt_slot_read(missing, &slot), MOTE_ERROR_NOT_FOUND, "Did you mean 'heart.life'?");
    found.rows[1] = 1000;
    assert_fails(mt_slot_read(found, &slot), MOTE_ERROR_HANDLE, "not one that Mote made");
    mote_effect_destroy(effect);
    assert_fails(mt_slot_read(found, &slot), MOTE_ERROR_HANDLE, "destroyed");
}

// Only the names of the first emitter's parameters differ.
TEST(a_ready_effect_has_the_values_of_its_file) {
    static const char *const names[] = {"fountain", "fireworks", "vortex", "smoke", "water"};
    for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
        char path[1024];
        snprintf(path, sizeof path, SOURCE_DIR "/effects/%s.json", names[i]);
        const mote_effect effects[] = {mote_effect_ready(names[i]), mote_effect_load(path, NULL)};
        const mote_param_table *ready = mote_effect_scene_type(effects[0])->params;
        const mote_param_table *file = mote_effect_scene_type(effects[1])->params;
        assert_int_equal(ready->values_size, file->values_size);
        assert_memory_equal(ready->defaults, file->defaults, file->values_size);
        slot_of(effects[0], "look_stretch", MT_PART_LOOK, 0, 0);
        mote_effect_destroy(effects[0]);
        mote_effect_destroy(effects[1]);
    }
}

TEST(a_saved_ready_scene_has_emitters) {
    const mote_effect saved = mote_effect_load(
        scratch_write("saved.json", "{\"mote\": 1, \"scene\": \"Fireworks\","
                                    " \"params\": {\"rate\": 5, \"glitter.life\": 1}}"),
        NULL);
    size_t count = 0;
    const mote_emitter_desc *rocket = mt_effect_emitters(mt_effect_find(saved), &count);
    assert_int_equal(count, 1);
    assert_near(rocket->settings->rate, 5, 0);
    assert_near(rocket->children[1].children[0].settings->life.min, 1, 0);
    assert_int_equal(rocket->children[1].trigger->count, 320);
    mote_effect_destroy(saved);
    assert_fails(mote_check(mote_effect_ready("firework").id), MOTE_ERROR_NOT_FOUND,
                 "Did you mean 'fireworks'?");
}

static void check_short_names(const mote_param_table *table, const char *prefix,
                              const char *words) {
    for (const char *at = words; *at; at += strspn(at, " ")) {
        char word[32], whole[64];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(at, " "), at);
        snprintf(whole, sizeof whole, "%s%s", prefix, word);
        mote_param_place place;
        assert_ok(mote_params_find(table, word, &place));
        assert_string_equal(place.name, whole);
        at += strlen(word);
    }
}

// A whole name must win over a short one. So if this fails, a new parameter needs another name.
TEST(short_names_keep_their_meaning) {
    const char *camera = "projection look_at yaw pitch distance field_of_view view_height "
                         "near_plane far_plane turn_speed";
    const char *settings = "capacity seed rate bursts prewarm space position orientation scale "
                           "shape extent radius height hollow direction outward spread speed "
                           "inherit_velocity gravity life size rotation spin colors "
                           "distinct_colors size_ramp color_ramp trail_points trail_time";
    const mote_effect effect = effect_of(MOTE_EMITTER(.name = "a"), 1);
    check_short_names(mote_effect_scene_type(effect)->params, "a.", settings);
    check_short_names(mote_effect_scene_type(effect)->params, "camera.", camera);
    check_short_names(mote_scene_fountain()->params, "camera.", camera);
    mote_effect_destroy(effect);
}

TEST(a_scene_takes_values_through_slots_and_makes_nothing_for_them) {
    counting_allocator counts = {0};
    const mote_renderer gpu =
        mote_recording_create(MOTE_RECORDING(.allocator = counting_hooks(&counts)));
    const mote_scene scene = mote_scene_create(gpu, mote_scene_fountain(), NULL);
    static const char *const names[] = {
        "crown.rate",         "foam.look_brightness",   "drag_strength",
        "foam.trigger_count", "splash.collider_bounce", "post_bloom"};
    const size_t made = counts.made;
    for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
        assert_ok(
            mote_scene_set_slot(scene, mote_scene_find_slot(scene, names[i]), MOTE_FLOATS(2)));
        check_value(scene, names[i], "2");
    }
    assert_int_equal(counts.made, made);

    const mote_scene_slot life = mote_scene_find_slot(scene, "life");
    assert_fails(mote_scene_set_slot(scene, life, MOTE_FLOATS(2, 1)), MOTE_ERROR_ARGUMENT,
                 "lesser");
    check_value(scene, "life", "2.4,2.4");
    assert_fails(mote_scene_set_slot(scene, mote_scene_find_slot(scene, "lfie"), MOTE_FLOATS(1)),
                 MOTE_ERROR_NOT_FOUND, "Did you mean 'life'?");
    assert_fails(
        mote_scene_set_slot(mote_scene_create(gpu, mote_scene_tiles(), NULL), life, MOTE_FLOATS(1)),
        MOTE_ERROR_HANDLE, "another scene");
    mote_renderer_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_effect_from_c_keeps_its_own_copy_and_is_a_scene),
        cmocka_unit_test(an_effect_from_c_is_written_without_its_defaults_and_reads_back),
        cmocka_unit_test(what_a_file_cannot_hold_is_named),
        cmocka_unit_test(a_wrong_description_is_refused_with_its_emitter),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
        cmocka_unit_test(a_slot_reaches_one_part),
        cmocka_unit_test(a_ready_effect_has_the_values_of_its_file),
        cmocka_unit_test(a_saved_ready_scene_has_emitters),
        cmocka_unit_test(short_names_keep_their_meaning),
        cmocka_unit_test(a_scene_takes_values_through_slots_and_makes_nothing_for_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
