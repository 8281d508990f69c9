// Vertices, drawn as plain textured triangles, give the picture that the world draws itself.
#include "rig.h"

#include <stdio.h>
#include <stdlib.h>

#define WIDTH 320
#define HEIGHT 200
#define PETAL SOURCE_DIR "/examples/effects/petal.png"

static const char PLAIN[] =
    "@group(0) @binding(0) var<uniform> view: mat4x4f;\n"
    "@group(0) @binding(1) var<uniform> projection: mat4x4f;\n"
    "@group(0) @binding(2) var image: texture_2d<f32>;\n"
    "@group(0) @binding(3) var image_sampler: sampler;\n"
    "struct Corner { @builtin(position) clip: vec4f, @location(0) uv: vec2f, @location(1) color: "
    "vec4f }\n"
    "@vertex fn corner(@location(0) position: vec3f, @location(1) uv: vec2f,\n"
    "                  @location(2) color: vec4f) -> Corner {\n"
    "    return Corner(projection * (view * vec4f(position, 1)), uv, color);\n"
    "}\n"
    "@fragment fn paint(in: Corner) -> @location(0) vec4f {\n"
    "    return in.color * textureSample(image, image_sampler, in.uv);\n"
    "}\n";

static mote_texture texture_of(const mote_vertex_material *material, mote_owner owner,
                               mote_format format) {
    static uint8_t dots[4 * MOTE_DOT_IMAGE_SIZE * MOTE_DOT_IMAGE_SIZE];
    mote_texture texture = material->texture;
    if (material->dots) {
        assert_ok(mote_dot_image_fill(dots, sizeof dots));
        texture = mote_texture_create(
            test_gpu(), MOTE_TEXTURE(.width = MOTE_DOT_IMAGE_SIZE, .height = MOTE_DOT_IMAGE_SIZE,
                                     .pixels = dots, .pixels_size = sizeof dots));
    } else if (material->path) {
        texture = mote_texture_load(test_gpu(), material->path,
                                    MOTE_TEXTURE(.format = format, .levels = MOTE_ALL_LEVELS));
    } else {
        return texture;
    }
    assert_ok(mote_owner_take(owner, texture.id));
    return texture;
}

static void draw_vertices(mote_world world, const mote_shot *shot) {
    static const mote_buffer_attribute attributes[] = {
        {"position", MOTE_VERTEX_FLOAT32, 3, offsetof(mote_vertex, position)},
        {"uv", MOTE_VERTEX_FLOAT32, 2, offsetof(mote_vertex, uv)},
        {"color", MOTE_VERTEX_FLOAT32, 4, offsetof(mote_vertex, color)}};
    const mote_renderer gpu = test_gpu();
    const mote_format format = mote_target_get_info(shot->target)->format;
    mote_vertices all;
    assert_ok(mote_world_vertices(world,
                                  MOTE_VERTICES(.camera = shot->camera, .width = WIDTH,
                                                .height = HEIGHT, .time_offset = shot->time_offset,
                                                .linear_light = format == MOTE_FORMAT_RGBA8_SRGB),
                                  &all));
    const mote_owner owner = mote_owner_create(gpu, NULL);
    const mote_shader shader = mote_shader_create(gpu, PLAIN);
    const mote_mesh mesh = mote_mesh_create(gpu, NULL);
    const mote_buffer buffer = mote_buffer_create(
        gpu, MOTE_BUFFER(.size = all.vertex_count * sizeof(mote_vertex), .data = all.vertices));
    assert_ok(mote_owner_take(owner, shader.id));
    assert_ok(mote_owner_take(owner, mesh.id));
    assert_ok(mote_owner_take(owner, buffer.id));
    assert_ok(
        mote_mesh_set_buffer(mesh, 0, buffer,
                             MOTE_MESH_LAYOUT(.stride = sizeof(mote_vertex),
                                              .attributes = attributes, .attribute_count = 3)));
    assert_ok(mote_mesh_set_indices(mesh, all.indices, all.index_count));
    assert_ok(mote_shader_set(shader, "view", mote_floats(shot->camera->view, 16)));
    assert_ok(mote_shader_set(shader, "projection", mote_floats(shot->camera->projection, 16)));
    mote_texture textures[4];
    assert_uint_in_range(all.material_count, 1, MOTE_COUNT_OF(textures));
    for (uint32_t i = 0; i < all.material_count; i++) {
        textures[i] = texture_of(&all.materials[i], owner, format);
    }
    const mote_render_pass pass =
        mote_render_pass_begin(gpu, MOTE_RENDER_PASS(.target = shot->target));
    for (const mote_vertex_draw *draw = all.draws; draw < all.draws + all.draw_count; draw++) {
        assert_ok(mote_shader_set_texture(shader, "image", textures[draw->material]));
        assert_ok(
            mote_draw(pass, shader,
                      MOTE_DRAW(.mesh = mesh, .blend = MOTE_BLEND_ALPHA,
                                .range = MOTE_RANGE(draw->index_count, 1, draw->first_index))));
    }
    assert_ok(mote_render_pass_end(pass));
    mote_owner_destroy(owner);
}

static void draw_world(mote_world world, const mote_shot *shot) {
    const mote_compute_pass compute = mote_compute_pass_begin(test_gpu(), NULL);
    assert_ok(mote_compute_pass_finish(compute, mote_world_prepare(world, compute, shot)));
    const mote_render_pass pass =
        mote_render_pass_begin(test_gpu(), MOTE_RENDER_PASS(.target = shot->target));
    assert_ok(mote_render_pass_finish(pass, mote_world_draw(world, pass)));
}

// The differences may add up to 2% of the picture's light; or 5% where ribbons stretch the half
// texel that a frame loses, and are cut into other triangles.
static void compare(const char *name, mote_world world, const mote_camera_matrices *camera,
                    mote_format format) {
    const mote_target target = mote_target_create(
        test_gpu(), MOTE_TARGET(.width = WIDTH, .height = HEIGHT, .format = format));
    const mote_shot *shot = MOTE_SHOT(.target = target, .camera = camera, .time_offset = -0.007f);
    draw_vertices(world, shot);
    uint8_t *got = test_read_target(target);
    draw_world(world, shot);
    uint8_t *expected = test_read_target(target);
    double light = 0, difference = 0;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT * 4; i++) {
        light += i % 4 < 3 ? expected[i] : 0;
        difference += i % 4 < 3 ? abs(got[i] - expected[i]) : 0;
    }
    free(got);
    free(expected);
    mote_target_destroy(target);
    if (light < 20000 || difference > (strstr(name, "textured") ? 0.05 : 0.02) * light) {
        fail_msg("%s: of %g of light, %g differs.", name, light, difference);
    }
}

static mote_camera_matrices camera_at(float distance, mote_projection projection) {
    mote_orbit_camera orbit = mote_orbit_camera_defaults();
    orbit.projection = projection;
    orbit.distance = orbit.view_height = distance;
    orbit.look_at.y = distance / 4;
    orbit.yaw = orbit.pitch = projection == MOTE_PROJECTION_FLAT ? 0 : 0.3f;
    mote_camera_matrices matrices;
    assert_ok(mote_orbit_camera_get_matrices(&orbit, WIDTH, HEIGHT, &matrices));
    return matrices;
}

TEST(the_example_effects_look_the_same) {
    static const struct {
        const char *path;
        float distance;
    } cases[] = {{"examples/effects/blossom", 5},
                 {"examples/effects/campfire", 6},
                 {"examples/effects/rain", 6},
                 {"examples/effects/portal", 8},
                 {"examples/effects/silk", 6},
                 {"effects/fireworks", 50},
                 {"effects/smoke", 7}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/%s.json", SOURCE_DIR, cases[i].path);
        const mote_effect effect = mote_effect_load(path, NULL);
        const mote_world world = world_on(state, NULL);
        const mote_camera_matrices camera =
            camera_at(cases[i].distance, MOTE_PROJECTION_PERSPECTIVE);
        play(world, effect, NULL);
        advance(world, 5, DT);
        compare(cases[i].path, world, &camera, MOTE_FORMAT_RGBA8);
        mote_world_destroy(world);
        mote_effect_destroy(effect);
    }
}

// Each way of drawing is by itself, so that no other can hide its faults.
TEST(each_look_is_the_same_under_every_kind_of_camera) {
    static const char *const cases[] = {
        "'size_y': [0.1, 0.3], 'size_y_ramp': [[0, 2], [1, 1]], 'look': {'softness': 0.4, "
        "'blend': 'alpha'}",
        "'look': {'stretch': 0.2, 'size': 0.02, 'brightness': 9}",
        "'trail_points': 7, 'look': {'blend': 'alpha', 'ribbon_width': 0.3, 'size': 0.5}",
        "'trail_points': 5, 'space': 'local', 'look': {'ribbon_width': 0.03, 'size': 0, "
        "'brightness': 4}",
        "'look': {'image': '" PETAL "', 'size': 2, 'kept': [0.1, 0.3, 0.8, 0.5], 'stretch': 0.1}",
        "'look': {'image': '" PETAL
        "', 'size': 3, 'frames': 4, 'random_frame': true, 'blend': 'alpha'}",
        "'trail_points': 4, 'color_by_speed': [[0, 3, 2, 1, 1]], 'look': {'image': '" PETAL
        "', 'size': 2, 'opacity': 0.3}",
        "'trail_points': 6, 'look': {'image': '" PETAL
        "', 'frames': 2, 'blend_frames': true, 'textured_ribbons': true, 'size': 2}",
        "'trail_points': 6, 'look': {'image': '" PETAL
        "', 'textured_ribbons': true, 'ribbon_repeat': 0.2, 'size': 0, 'blend': 'alpha'}",
    };
    mote_camera_matrices left_handed = camera_at(7, MOTE_PROJECTION_PERSPECTIVE);
    const mote_camera_matrices usual = left_handed;
    mote_camera_matrices y_down = camera_at(7, MOTE_PROJECTION_FLAT);
    for (int i = 0; i < 4; i++) {
        left_handed.view[4 * i] *= -1;
        left_handed.view[4 * i + 2] *= -1;
        left_handed.projection[8 + i] *= -1;
    }
    y_down.projection[5] *= -1;
    const mote_transform mirrored = {{-1.2f, 0.3f, 0}, {0.3f, 0.8f, 0}, {0, 0, 1}, {1, 0, 0}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        const mote_effect effect =
            effect_of("{'rate': 20, 'prewarm': 2, 'position': [0, 1, 0], 'spread': 1, 'speed': [2, "
                      "5], 'life': [0.5, 1.5],"
                      " 'size': [0.2, 0.6], 'rotation': [0, 6], 'spin': [-9, 9], 'gravity': [0, "
                      "-12, 0], 'colliders': [{'bounce': 0.5}],"
                      " 'colors': ['#f84', '#4af'], 'color_ramp': [[0, '#fff'], [1, '#fc88']], "
                      "'size_ramp': [[0, 0.5], [1, 1]], %s}",
                      cases[i]);
        const mote_world world = world_on(state, NULL);
        play(world, effect, MOTE_PLAY(.position = {-1}, .speed = 2));
        play(world, effect,
             MOTE_PLAY(.transform = &mirrored, .seed = 2, .tint = {0.5f, 1.5f, 1, 0.8f}));
        advance(world, 7, DT);
        compare(cases[i], world, &usual, MOTE_FORMAT_RGBA8);
        compare(cases[i], world, &usual, MOTE_FORMAT_RGBA8_SRGB);
        compare(cases[i], world, &left_handed, MOTE_FORMAT_RGBA8);
        compare(cases[i], world, &y_down, MOTE_FORMAT_RGBA8);
        mote_world_destroy(world);
    }
}

TEST(a_borrowed_texture_is_a_material) {
    mote_look look = mote_look_defaults();
    look.image = mote_texture_load(test_gpu(), PETAL, NULL);
    look.premultiplied = true;
    look.size = 20;
    const mote_effect effect = mote_effect_create(
        MOTE_EFFECT(.emitters = MOTE_EMITTER(.look = &look), .emitter_count = 1));
    const mote_world world = world_on(state, NULL);
    const mote_camera_matrices camera = camera_at(4, MOTE_PROJECTION_PERSPECTIVE);
    play(world, effect, NULL);
    advance(world, 3, DT);
    mote_vertices mesh;
    assert_ok(mote_world_vertices(
        world, MOTE_VERTICES(.camera = &camera, .width = WIDTH, .height = HEIGHT), &mesh));
    const mote_vertex_material *material = mesh.materials;
    assert_true(material->texture.id == look.image.id && material->premultiplied &&
                !material->path && !material->dots);
    compare("borrowed", world, &camera, MOTE_FORMAT_RGBA8);
    mote_world_destroy(world);
    mote_effect_destroy(effect);
    mote_texture_destroy(look.image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_effects_look_the_same),
        cmocka_unit_test(each_look_is_the_same_under_every_kind_of_camera),
        cmocka_unit_test(a_borrowed_texture_is_a_material),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
