// Changing a scene's image while it runs.
#include "support/gpu.h"

#include <mote/io.h>

#include <string.h>

// A file's name is the CSS colour of its one pixel.
static mote_status read_swatch(const char *path, const mote_allocator *allocator, mote_image *image,
                               void *user) {
    (void)user;
    mote_color color;
    MOTE_TRY(mote_parse_color(path, &color));
    const uint8_t pixel[] = {color.r * 255, color.g * 255, color.b * 255, 255};
    *image = (mote_image){1, 1, mote_allocate(allocator, 1, sizeof pixel)};
    memcpy(image->pixels, pixel, sizeof pixel);
    return MOTE_OK;
}

static const mote_files swatches = {.struct_size = sizeof swatches, .read_image = read_swatch};

static mote_scene scene_of(const char *json) {
    const mote_tree tree = mote_tree_parse("swatch", json, NULL);
    const mote_scene scene = mote_scene_create_from_tree(
        test_gpu(), tree, NULL, MOTE_SCENE(.offline = true, .files = &swatches));
    mote_tree_destroy(tree);
    return scene;
}

// The scene fills the middle of its picture with the image, which starts red.
static void check_swap(const char *json, const char *name) {
    const mote_scene scene = scene_of(json);
    const mote_target target = test_target(16, 16);
    assert_ok(mote_scene_advance(scene, target, 0));
    assert_ok(mote_scene_render(scene, target, 0.11));
    assert_pixel(target, 8, 8, 255, 0, 0, 255);

    assert_ok(mote_scene_set(scene, name, mote_string("blue")));
    assert_int_not_equal(mote_scene_set(scene, name, mote_string("missing")), MOTE_OK);
    mote_object_recall(scene.id);
    assert_ok(mote_scene_render(scene, target, 0.21));
    assert_pixel(target, 8, 8, 0, 0, 255, 255);
    assert_int_equal(mote_stepper_get_steps(mote_scene_stepper(scene))->total, 12);
    mote_target_destroy(target);
    mote_scene_destroy(scene);
}

TEST(a_pass_goes_on_with_a_new_texture) {
    check_swap("{\"mote\": 1, \"params\": {\"photo\": \"red\"}, \"passes\": [{\"wgsl\": {\"code\": "
               "\"@group(0) @binding(0) var photo: texture_2d<f32>; @fragment fn f() -> "
               "@location(0) vec4f { return textureLoad(photo, vec2i(), 0); }\"}}]}",
               "photo");
}

TEST(tiles_go_on_with_a_new_image) {
    check_swap("{\"mote\": 1, \"scene\": \"tiles\", \"params\": {\"image\": \"red\"}}", "image");
}

#define ONE_PARTICLE(image)                                                                        \
    "{\"mote\": 1, \"simulation\": \"cpu\", \"emitters\": [{\"rate\": 0, \"bursts\": [[0, 1, 0, "  \
    "1]], \"speed\": 0, \"size\": 20, \"life\": 1000, \"color_ramp\": [[0, \"white\"]], "          \
    "\"look\": {\"image\": \"" image "\"}}]}"

TEST(particles_go_on_with_a_new_image) {
    check_swap(ONE_PARTICLE("red"), "look_image");
}

TEST(dots_can_take_an_image) {
    const mote_scene scene = scene_of(ONE_PARTICLE(""));
    const mote_target target = test_target(16, 16);
    assert_ok(mote_scene_render(scene, target, 0));
    assert_ok(mote_scene_set(scene, "look_image", mote_string("lime")));
    assert_ok(mote_scene_render(scene, target, 0.1));
    assert_pixel(target, 8, 8, 0, 255, 0, 255);
    mote_target_destroy(target);
    mote_scene_destroy(scene);
}

static mote_texture find_camera(const char *path, void *user) {
    return strcmp(path, "camera") == 0 ? *(const mote_texture *)user : (mote_texture){0};
}

TEST(a_hosts_texture_is_borrowed_and_followed) {
    static const uint8_t green[] = {0, 255, 0, 255}, white[] = {255, 255, 255, 255};
    mote_texture camera = mote_texture_create(
        test_gpu(), MOTE_TEXTURE(.width = 1, .height = 1, .pixels = green, .pixels_size = 4));
    mote_files files = swatches;
    files.find_texture = find_camera;
    files.user = &camera;
    const mote_tree tree = mote_tree_parse(
        "live", "{\"mote\": 1, \"layers\": [{\"name\": \"a\", \"image\": \"camera\"}]}", NULL);
    const mote_scene scene =
        mote_scene_create_from_tree(test_gpu(), tree, NULL, MOTE_SCENE(.files = &files));
    const mote_target target = test_target(16, 16);
    assert_ok(mote_scene_render(scene, target, 0));
    assert_pixel(target, 8, 8, 0, 255, 0, 255);
    assert_ok(mote_texture_write(camera, NULL, white, sizeof white));
    assert_ok(mote_scene_render(scene, target, 0));
    assert_pixel(target, 8, 8, 255, 255, 255, 255);
    assert_ok(mote_scene_set(scene, "a.image", mote_string("red")));
    assert_ok(mote_scene_render(scene, target, 0));
    assert_pixel(target, 8, 8, 255, 0, 0, 255);
    mote_scene_destroy(scene);
    assert_true(mote_alive(camera.id));
    mote_texture_destroy(camera);
    mote_target_destroy(target);
    mote_tree_destroy(tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pass_goes_on_with_a_new_texture),
        cmocka_unit_test(tiles_go_on_with_a_new_image),
        cmocka_unit_test(particles_go_on_with_a_new_image),
        cmocka_unit_test(dots_can_take_an_image),
        cmocka_unit_test(a_hosts_texture_is_borrowed_and_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
