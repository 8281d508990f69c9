// Sources in effect files: in worlds, in scenes, and saved again.
#include "rig.h"

#include "support/scratch.h"

#include <stdio.h>

#define BURST "'rate': 0, 'bursts': [[0, 200, 0, 0]], 'speed': 0, 'life': 9"

static int reads;

// A file's name ends in the CSS colour of its one pixel, such as "folder/red.png".
static mote_status read_swatch(const char *path, const mote_allocator *allocator, mote_image *image,
                               void *user) {
    (void)user;
    char name[32];
    const char *start = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "."), start);
    mote_color color;
    MOTE_TRY(mote_parse_color(name, &color));
    const uint8_t pixel[] = {color.r * 255, color.g * 255, color.b * 255, color.a * 255};
    *image = (mote_image){1, 1, mote_allocate(allocator, 1, sizeof pixel)};
    memcpy(image->pixels, pixel, sizeof pixel);
    reads++;
    return MOTE_OK;
}

static const mote_files *swatches(void) {
    static mote_files files;
    files = (mote_files){sizeof files, .read_image = read_swatch,
                         .open_font = mote_io_files()->open_font};
    return &files;
}

// It lasts until the next call.
static const char *json_of(const char *emitter) {
    static char text[2048];
    snprintf(text, sizeof text,
             "{'mote': 1, 'camera': {'projection': 'flat', 'pitch': 0, 'view_height': 1}, "
             "'emitters': [{'name': 'logo', %s}]}\n",
             emitter);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return text;
}

static mote_effect try_effect(const char *emitter) {
    const mote_tree tree = mote_tree_parse("test", json_of(emitter), NULL);
    const mote_effect effect =
        mote_effect_create(MOTE_EFFECT(.tree = tree, .path = "art/a.json", .files = swatches()));
    mote_tree_destroy(tree);
    return effect;
}

static mote_particle last_of(mote_instance instance) {
    size_t count = 0;
    const mote_particle *particles = particles_in(instance, NULL, 0, &count);
    assert_true(count > 0);
    return particles[count - 1];
}

TEST(instances_share_one_copy_and_each_can_change_its_own) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = try_effect("'shape': 'image', 'source': 'red.png'");
    const mote_effect_slot slot = mote_effect_find(effect, "logo.source");
    const mote_override blue = {slot, mote_string("blue.png")};
    mote_instance instances[20];
    reads = 0;
    for (size_t i = 0; i < 20; i++) {
        instances[i] = play(world, effect, MOTE_PLAY(.overrides = &blue, .override_count = i % 2));
    }
    assert_int_equal(reads, 2);
    assert_ok(mote_instance_set(instances[2], slot, mote_string("lime.png")));
    assert_fails(mote_instance_set(instances[2], slot, mote_string("transparent.png")),
                 MOTE_ERROR_ARGUMENT, "The image 'transparent.png' is blank");
    const mote_source line = mote_source_from_path(
        MOTE_PATH_SOURCE(.points = MOTE_ARRAY(mote_vec3, {50, 0}, {50, 0.01f}), .point_count = 2));
    assert_fails(mote_instance_set_source(instances[3], "logo", line), MOTE_ERROR_NOT_FOUND,
                 "logo.source");
    assert_ok(mote_instance_set_source(instances[3], "logo.source", line));
    mote_source_destroy(line);
    mote_effect_destroy(effect);
    advance(world, 2, DT);
    for (size_t i = 0; i < 3; i++) {
        const mote_color color = last_of(instances[i]).color;
        assert_at(((mote_vec3){color.r, color.b, color.g}), i == 0, i == 1, i == 2, 0);
    }
    assert_at(last_of(instances[3]).position, 50, 0, 0, 0.05);
    assert_true(mote_instance_bounds(instances[3]).radius > 50);
    mote_world_destroy(world);
}

TEST(bounds_hold_every_shape_closely) {
    static const char *const shapes[] = {
        "'shape': 'text', 'source': 'HH', 'extent': [6, 0, 90], 'depth': 2",
        "'shape': 'path', 'source': {'points': [[0, 0], [4, 0], [4, 1]], 'smooth': true}",
        "'shape': 'path', 'source': [1, 2, 3, 3, 2, 1]",
        "'shape': 'mesh', 'source': {'positions': [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, "
        "1]],"
        "'triangles': [[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]], 'colors': ['red', 'red', [1, "
        "0, 0],"
        "'#f00']}, 'sample': 'volume'"};
    const mote_world world = world_on(state, NULL);
    for (size_t i = 0; i < MOTE_COUNT_OF(shapes); i++) {
        const mote_instance instance =
            play(world, effect_of("{%s, 'size': 0, 'scale': 3, " BURST "}", shapes[i]), NULL);
        advance(world, 1, DT);
        size_t count = 0;
        const mote_particle *particles = particles_in(instance, NULL, 0, &count);
        double furthest = 0;
        for (const mote_particle *at = particles; at < particles + count; at++) {
            furthest =
                fmax(furthest, hypot(hypotf(at->position.x, at->position.y), at->position.z));
            assert_near(at->color.g, i != 3, 0);
        }
        assert_near(furthest / mote_instance_bounds(instance).radius, 0.85, 0.15);
    }
    mote_world_destroy(world);
}

TEST(an_effect_from_c_keeps_its_source) {
    mote_emitter_settings settings = mote_emitter_defaults();
    settings.shape = MOTE_EMIT_IMAGE;
    settings.source =
        mote_source_from_image(MOTE_IMAGE_SOURCE(.path = "blue", .files = swatches()));
    const mote_effect effect = mote_effect_create(
        MOTE_EFFECT(.emitters = MOTE_EMITTER(.settings = &settings), .emitter_count = 1));
    mote_source_destroy(settings.source);
    const mote_world world = world_on(state, NULL);
    const mote_instance instance = play(world, effect, NULL);
    advance(world, 2, DT);
    assert_true(last_of(instance).color.r == 0 && last_of(instance).color.b == 1);
    assert_fails(mote_check(mote_effect_to_tree(effect).id), MOTE_ERROR_UNSUPPORTED, "a source");
    mote_world_destroy(world);
    mote_effect_destroy(effect);
}

static mote_scene scene_of(const char *emitter) {
    return mote_scene_load(test_gpu(), scratch_write("old.json", json_of(emitter)),
                           MOTE_SCENE(.offline = true, .files = swatches()));
}

static void check_saved(mote_scene scene, const char *emitter) {
    char *text = NULL;
    assert_ok(mote_scene_save(scene, scratch_path("new.json")));
    assert_ok(mote_file_read(scratch_path("new.json"), NULL, &text, &(size_t){0}));
    assert_string_equal(text, json_of(emitter));
    mote_release(NULL, text);
    mote_scene_destroy(scene);
}

#define COVER                                                                                      \
    "'shape': 'image', 'extent': 1, 'rate': 9000, 'life': 0.1, 'size': 0.5, 'look': {'blend': "    \
    "'alpha'}"

TEST(a_scene_changes_its_source_keeps_the_last_good_one_and_saves_it) {
    const mote_scene scene = scene_of("'source': 'red.png', " COVER ", 'speed': 0");
    const mote_target target = test_target(16, 16);
    assert_ok(mote_scene_advance(scene, target, 0));
    assert_ok(mote_scene_render(scene, target, 0.2));
    assert_pixel(target, 8, 8, 255, 0, 0, 255);
    assert_ok(mote_scene_set(scene, "logo.source", mote_string(scratch_path("blue.png"))));
    assert_fails(mote_scene_set(scene, "logo.source", mote_string("transparent.png")),
                 MOTE_ERROR_ARGUMENT, "'transparent.png' is blank");
    mote_object_recall(scene.id);
    assert_ok(mote_scene_set(scene, "logo.speed", mote_string("0.01")));
    assert_ok(mote_scene_render(scene, target, 0.4));
    assert_pixel(target, 8, 8, 0, 0, 255, 255);
    check_saved(scene, "'source': 'blue.png', " COVER ", 'speed': 0.01");
}

TEST(text_is_saved_as_text_and_a_path_as_it_was) {
    const mote_scene scene = scene_of("'shape': 'text', 'source': 'a.png'");
    assert_ok(mote_scene_set(scene, "logo.source", mote_string("../b\\c\n%s")));
    assert_ok(mote_scene_set(scene, "logo.align", mote_string("left")));
    check_saved(scene, "'shape': 'text', 'source': '../b\\\\c\\n%s', 'align': 'left'");
    const char *path = "'shape': 'path', 'source': {'points': [[0, 0], [1, 2]], 'steps': 3}";
    check_saved(scene_of(path), path);
}

#define TARGET(source) "'fields': [{'type': 'target', 'source': '" source "', 'strength': 90}]"

TEST(a_target_is_text_or_an_image_by_its_value) {
    static const char *const firsts[] = {BURST ", " TARGET("Hi"), BURST ", " TARGET("red.png")};
    // Only an image gives its colour. Those of other formats go to the reader too.
    static const struct {
        const char *source;
        float red;
    } cases[] = {{"blue.png", 0}, {"blue.GIF", 0}, {"blue.bmp", 0}, {"blue", 1}, {"blue.com", 1}};
    const mote_world world = mote_world_create_cpu(NULL);
    for (size_t i = 0; i < 2 * MOTE_COUNT_OF(cases); i++) {
        const mote_effect effect = try_effect(firsts[i % 2]);
        const mote_instance instance = play(world, effect, NULL);
        assert_ok(mote_instance_set(instance, mote_effect_find(effect, "logo.target_source"),
                                    mote_string(cases[i / 2].source)));
        advance(world, 60, DT);
        assert_near(last_of(instance).color.r, cases[i / 2].red, 0.01);
        mote_effect_destroy(effect);
    }
    mote_world_destroy(world);

    mote_scene scene = scene_of(TARGET("Hi"));
    assert_ok(mote_scene_set(scene, "target_source", mote_string(scratch_path("blue.png"))));
    check_saved(scene, TARGET("blue.png"));
    scene = scene_of(TARGET("red.png"));
    assert_ok(mote_scene_set(scene, "target_source", mote_string("a/b")));
    check_saved(scene, TARGET("a/b"));
}

TEST(a_picture_is_large_and_still_unless_its_file_says_otherwise) {
    static const struct {
        const char *keys;
        double half_width, speed;
        size_t count;
    } cases[] = {{"", 3, 0, 2000},
                 {", 'extent': [4, 2], 'rate': 5000", 1, 0, 500},
                 {", 'direction': [0, 0, 1], 'bursts': [[0, 500, 0, 1]]", 3, 1, 510}};
    const mote_world world = mote_world_create_cpu(NULL);
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        char emitter[256];
        snprintf(emitter, sizeof emitter, "'shape': 'image', 'source': 'red.png'%s", cases[i].keys);
        const mote_effect effect = try_effect(emitter);
        const mote_instance instance = play(world, effect, NULL);
        advance(world, 6, 1.0 / 60);
        size_t count = 0;
        const mote_particle *particles = particles_in(instance, NULL, 0, &count);
        double furthest = 0;
        for (size_t j = 0; j < count; j++) {
            furthest = fmax(furthest, fabsf(particles[j].position.x));
            assert_at(particles[j].velocity, 0, 0, cases[i].speed, 1e-5);
        }
        assert_near(count, cases[i].count, 1);
        assert_near(furthest, cases[i].half_width, 0.05);
        mote_effect_destroy(effect);
    }
    mote_world_destroy(world);
}

TEST(a_mistake_is_named_with_its_place) {
    static const char *const cases[][2] = {
        {"'shape': 'text'", "emitters[0]: \"source\" is missing"},
        {"'shape': 'text', 'text': 'Hi'", "Did you mean 'source'?"},
        {"'source': 'a.png'", "source: This needs a \"shape\""},
        {"'shape': 'text', 'source': ' '", "source: This is empty"},
        {"'shape': 'image', 'source': 4", "expected text"},
        {"'shape': 'image', 'source': 'a', 'font': 'b'", "font: This key is for"},
        {"'shape': 'image', 'source': 'a', 'sample': 'volume'", "alpha, brightness"},
        {"'sample': 'alpha'", "sample: This key is for"},
        {"'shape': 'mesh', 'source': 'a.obj'", "Expected an object with \"positions\""},
        {"'shape': 'mesh', 'source': {'position': []}", "Did you mean 'positions'"},
        {"'shape': 'mesh', 'source': {'positions': [1, 2, 3, 4]}", "three for each"},
        {"'shape': 'mesh', 'source': {'positions': [[1, 2], [3, 4], [5, 6]]}",
         "source: The mesh has no area"},
        {"'shape': 'mesh', 'source': {'positions': [[1, 2]], 'triangles': [0, 0, -1]}",
         "triangles[2]: This is -1"},
        {"'shape': 'mesh', 'source': {'positions': [[1, 2]], 'colors': []}", "0, for 1 positions"},
        {"'shape': 'path', 'source': [[1, 2], [3]]", "source[1]: Expected a list of three"},
        {"'shape': 'path', 'source': {'closed': true}", "The path has no points"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_fails(mote_check(try_effect(cases[i][0]).id), MOTE_ERROR_FORMAT, cases[i][1]);
    }
    const mote_world world = mote_world_create((mote_renderer){0}, NULL);
    const mote_effect effect = try_effect("'shape': 'text', 'source': 'A', 'font': 'none.ttf'");
    assert_int_not_equal(mote_check(mote_world_play(world, effect, NULL).id), MOTE_OK);
    assert_true(strstr(mote_error(), "art/a.json: Emitter 'logo'") &&
                strstr(mote_error(), "art/none.ttf"));
    mote_effect_destroy(effect);
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(instances_share_one_copy_and_each_can_change_its_own),
        ON_BOTH(bounds_hold_every_shape_closely),
        cmocka_unit_test(an_effect_from_c_keeps_its_source),
        cmocka_unit_test(a_scene_changes_its_source_keeps_the_last_good_one_and_saves_it),
        cmocka_unit_test(text_is_saved_as_text_and_a_path_as_it_was),
        cmocka_unit_test(a_target_is_text_or_an_image_by_its_value),
        cmocka_unit_test(a_picture_is_large_and_still_unless_its_file_says_otherwise),
        cmocka_unit_test(a_mistake_is_named_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
