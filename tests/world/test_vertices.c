// Vertices for other renderers: corners against values worked out by hand, and the order against a
// plain sort.
#include "rig.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>

#define ONE "'rate': 0, 'bursts': [[0, 1, 0, 0]]"
#define STILL ONE ", 'speed': 0"

// With the flat camera, unless the descriptor has one.
static mote_vertices mesh_with(mote_world world, const mote_vertices_desc *given) {
    const mote_camera_matrices flat = flat_camera();
    mote_vertices_desc desc = *given;
    desc.camera = desc.camera ? desc.camera : &flat;
    desc.width = desc.height = SIDE;
    mote_vertices mesh;
    assert_ok(mote_world_vertices(world, &desc, &mesh));
    return mesh;
}

static mote_vertices mesh_of(mote_world world) {
    return mesh_with(world, MOTE_VERTICES(.camera = NULL));
}

static mote_world world_playing(mote_effect effect, const mote_play_desc *desc) {
    const mote_world world = mote_world_create_cpu(NULL);
    play(world, effect, desc);
    return world;
}

static void step(mote_world world, double dt) {
    assert_ok(mote_world_step(world, (mote_compute_pass){0}, dt));
}

// A blank file of 40 x 10 texels. Each number from 0 to 2 is another.
static const char *image(int number) {
    static uint8_t pixels[40 * 10 * 4];
    static char paths[3][512];
    char name[16];
    snprintf(name, sizeof name, "%d.png", number);
    snprintf(paths[number], sizeof *paths, "%s", scratch_path(name));
    assert_ok(mote_image_write_png(paths[number], &(mote_image){40, 10, pixels}));
    return paths[number];
}

// The x and y of its four corners.
#define assert_quad(corners, ...) check_quad(corners, (const float[8]){__VA_ARGS__}, __LINE__)

static void check_quad(const mote_vertex *corners, const float expected[8], int line) {
    for (size_t i = 0; i < 4; i++) {
        check_near(corners[i].position.x, expected[2 * i], 1e-3, __FILE__, line);
        check_near(corners[i].position.y, expected[2 * i + 1], 1e-3, __FILE__, line);
    }
}

#define assert_color(got, ...) check_color(got, (mote_color){__VA_ARGS__}, __LINE__)

static void check_color(mote_color got, mote_color expected, int line) {
    check_near(got.r, expected.r, 1e-4, __FILE__, line);
    check_near(got.g, expected.g, 1e-4, __FILE__, line);
    check_near(got.b, expected.b, 1e-4, __FILE__, line);
    check_near(got.a, expected.a, 1e-4, __FILE__, line);
}

TEST(a_new_instance_gives_a_quad_with_its_tint_and_scale) {
    const mote_world world = world_playing(
        effect_of("{" STILL ", 'size': 4, 'size_y': 2, 'colors': ['#ff3366'], 'look': "
                  "{'brightness': 3, 'size': 2}},"
                  "{" STILL ", 'size': 4, 'colors': ['#ff336633'], 'look': {'blend': 'alpha'}}"),
        MOTE_PLAY(.position = {1, 2, 3}, .scale = 2, .tint = {1, 1, 2, 0.5f}));
    const mote_vertices mesh = mesh_of(world);
    assert_int_equal(mesh.vertex_count, 8);
    assert_int_equal(mesh.index_count, 12);
    assert_memory_equal(mesh.indices, ((uint32_t[]){0, 1, 3, 3, 1, 2, 4, 5, 7, 7, 5, 6}), 48);
    assert_int_equal(mesh.draw_count, 1);
    assert_memory_equal(mesh.draws, (&(mote_vertex_draw){0, 0, 12, 0, 8}), sizeof *mesh.draws);
    assert_true(mesh.material_count == 1 && mesh.materials[0].dots && !mesh.materials[0].path);
    assert_quad(mesh.vertices, -7, -2, 9, -2, 9, 6, -7, 6);
    assert_near(mesh.vertices[0].position.z, 3, 0);
    assert_color(mesh.vertices[0].color, 1.5f, 0.3f, 1.2f, 0);
    assert_color(mesh.vertices[7].color, 0.1f, 0.02f, 0.08f, 0.1f);
    assert_color(mesh_with(world, MOTE_VERTICES(.linear_light = true)).vertices[0].color, 1.5f,
                 1.5f * 0.033105f, 1.5f * 0.603827f, 0);
    assert_int_equal(mote_world_count(world).visible, 1);
    mote_world_destroy(world);
}

TEST(ramps_spin_and_motion_follow_the_time_offset) {
    const mote_world world = mote_world_create_cpu(NULL);
    const mote_instance it =
        play(world,
             effect_of("{" ONE ", 'speed': 4, 'life': 2, 'size': 4, 'spin': 1.5707963,"
                       " 'size_ramp': [[0, 1], [1, 5]], 'size_y_ramp': [[0, 1], [1, 1]],"
                       " 'color_ramp': [[0, '#fff'], [1, '#f000']]}"),
             MOTE_PLAY(.speed = 2));
    step(world, 0.25);
    // At an age of 1 it is 12 wide and 4 high, and a quarter turn round.
    const mote_vertices mesh = mesh_with(world, MOTE_VERTICES(.time_offset = 0.25f));
    assert_quad(mesh.vertices, 2, -2, 2, 10, -2, 10, -2, -2);
    assert_color(mesh.vertices[0].color, 0.5f, 0.25f, 0.25f, 0);
    assert_int_equal(mesh_with(world, MOTE_VERTICES(.time_offset = -0.3f)).vertex_count, 0);
    assert_ok(mote_instance_set_paused(it, true));
    assert_color(mesh_with(world, MOTE_VERTICES(.time_offset = 0.25f)).vertices[0].color, 0.75f,
                 0.5625f, 0.5625f, 0);
    mote_world_destroy(world);
}

TEST(a_streak_reaches_back_but_not_past_its_birth) {
    const mote_world world = mote_world_create_cpu(NULL);
    const mote_instance it =
        play(world, effect_of("{'rate': 0, 'life': 9, 'look': {'stretch': 0.5}}"),
             MOTE_PLAY(.keep = true));
    assert_ok(mote_instance_emit(
        it, NULL, MOTE_EMIT(.births = &(mote_birth){.velocity = {20}, .size = 6}, .count = 1)));
    step(world, 0.25);
    assert_quad(mesh_of(world).vertices, -3, -3, 8, -3, 8, 3, -3, 3);
    step(world, 0.75);
    assert_quad(mesh_of(world).vertices, 7, -3, 23, -3, 23, 3, 7, 3);
    mote_world_destroy(world);
}

TEST(a_tiny_dot_is_drawn_wider_and_fainter) {
    const mote_world world = world_playing(effect_of("{" STILL ", 'size': 0.25}"), NULL);
    const mote_vertices mesh = mesh_of(world);
    assert_quad(mesh.vertices, -1.25f, -1.25f, 1.25f, -1.25f, 1.25f, 1.25f, -1.25f, 1.25f);
    assert_color(mesh.vertices[0].color, 0.01f, 0.01f, 0.01f, 0);
    mote_world_destroy(world);
}

TEST(a_dot_of_any_softness_has_its_profile_in_the_image) {
    enum {
        SIZE = MOTE_DOT_IMAGE_SIZE
    };
    static uint8_t pixels[SIZE][SIZE][4];
    assert_fails(mote_dot_image_fill(**pixels, sizeof pixels - 1), MOTE_ERROR_ARGUMENT, "1048576");
    assert_fails(mote_dot_image_fill(NULL, sizeof pixels), MOTE_ERROR_ARGUMENT, "given 0");
    assert_ok(mote_dot_image_fill((uint8_t *)pixels, sizeof pixels));
    for (int percent = 10; percent <= 100; percent += 3) {
        const mote_world world = world_playing(
            effect_of("{" STILL ", 'size': 40, 'look': {'softness': %de-2}}", percent), NULL);
        const mote_vertex *corners = mesh_of(world).vertices;
        const int left = (int)(corners[3].uv.x * SIZE), right = (int)(corners[2].uv.x * SIZE);
        const int row = (int)((corners[0].uv.y + corners[3].uv.y) / 2 * SIZE);
        for (int column = left; column <= right; column++) {
            const double x = corners[2].position.x * (2.0 * (column - left) / (right - left) - 1);
            const double t = fmin(fmax((1 - fabs(x) / 20) * 100 / percent, 0), 1);
            assert_near(pixels[row][column][3] / 255.0, t * t * (3 - 2 * t), 0.06);
            assert_int_equal(pixels[row][column][0], pixels[row][column][3]);
        }
        assert_int_equal(pixels[row][left][3] + pixels[row][right][3], 0);
        mote_world_destroy(world);
    }
}

TEST(a_flipbook_has_its_frames_shape_and_place) {
    const mote_world world = world_playing(
        effect_of(
            "{" STILL ", 'size': 8, 'life': 4, 'look': {'image': '%s', 'frames': [2, 2]}},"
            "{" STILL
            ", 'size': 8, 'life': 4, 'look': {'image': '%s', 'kept': [0.5, 0, 0.5, 0.25]}},"
            "{" STILL
            ", 'size': 8, 'life': 4, 'look': {'image': '%s', 'frames': [4, 1], 'frame_rate': 2}}",
            image(0), image(0), image(0)),
        NULL);
    step(world, 2.6);
    const mote_vertices mesh = mesh_of(world);
    assert_true(mesh.material_count == 1 && !mesh.materials[0].dots);
    assert_string_equal(mesh.materials[0].path, image(0));
    // The third frame, of 20 x 5, less half a texel all round. It is too low to be trimmed there.
    const mote_vertex *frame = mesh.vertices, *cropped = frame + 4, *looped = frame + 8;
    assert_quad(frame, -3.8f, -1, 3.8f, -1, 3.8f, 1, -3.8f, 1);
    assert_near(frame[3].uv.x * 40, 0.5, 1e-4);
    assert_near(frame[3].uv.y * 10, 5.5, 1e-4);
    assert_near(frame[1].uv.x * 40, 19.5, 1e-4);
    assert_near(frame[1].uv.y * 10, 9.5, 1e-4);
    // The top right of a frame of 80 x 40.
    assert_quad(cropped, 0, 1, 4, 1, 4, 2, 0, 2);
    assert_true(cropped[3].uv.x == 0 && cropped[3].uv.y == 0 && cropped[1].uv.x == 1 &&
                cropped[1].uv.y == 1);
    assert_near(looped[0].uv.x * 40, 10.5, 1e-4);
    mote_world_destroy(world);
}

TEST(a_ribbon_tapers_fades_and_drains) {
    const mote_world world =
        world_playing(effect_of("{" ONE ", 'direction': [1, 0, 0], 'speed': 10, 'life': 2, 'size': "
                                "8, 'trail_points': 3, 'trail_time': 1}"),
                      NULL);
    for (int i = 0; i < 90; i++) {
        step(world, DT);
    }
    mote_vertices mesh = mesh_of(world);
    assert_int_equal(mesh.vertex_count, 12);
    assert_quad(mesh.vertices, 15, -4, 10, -3, 10, 3, 15, 4);
    assert_quad(mesh.vertices + 4, 10, -3, 5, -2, 5, 2, 10, 3);
    assert_quad(mesh.vertices + 8, 11, -4, 19, -4, 19, 4, 11, 4);
    assert_color(mesh.vertices[0].color, 1, 1, 1, 0);
    assert_color(mesh.vertices[1].color, 0.5f, 0.5f, 0.5f, 0);
    assert_color(mesh.vertices[5].color, 0, 0, 0, 0);
    for (int i = 0; i < 60; i++) {
        step(world, DT);
    }
    // Half a second after its death at x = 20.
    mesh = mesh_of(world);
    assert_int_equal(mesh.vertex_count, 8);
    assert_quad(mesh.vertices, 20, -3, 17.5f, -2.5f, 17.5f, 2.5f, 20, 3);
    assert_quad(mesh.vertices + 4, 17.5f, -2.5f, 15, -2, 15, 2, 17.5f, 2.5f);
    mote_world_destroy(world);
}

TEST(quads_face_a_camera_of_either_hand_and_any_depth_range) {
    const mote_world world = world_playing(
        effect_of("{" STILL ", 'size': 2, 'position': [1, 0, 0], 'look': {'blend': 'alpha'}},"
                  "{" STILL ", 'size': 2, 'position': [-1, 0, 0], 'look': {'blend': 'alpha'}},"
                  "{" STILL ", 'size': 2, 'position': [6, 0, 0]}"),
        NULL);
    // Both stand at x = 5 and look at the origin: as in OpenGL, and as in Direct3D.
    const mote_camera_matrices cameras[] = {
        {{0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, -5, 1},
         {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2f, 0}},
        {{0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 5, 1},
         {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, -0.1f, 0}}};
    for (int i = 0; i < 2; i++) {
        const mote_vertices mesh = mesh_with(world, MOTE_VERTICES(.camera = &cameras[i]));
        const float right = i ? 1 : -1;
        assert_int_equal(mesh.vertex_count, 8);
        assert_at(mesh.vertices[0].position, -1, -1, -right, 1e-5);
        assert_at(mesh.vertices[6].position, 1, 1, right, 1e-5);
    }
    mote_world_destroy(world);
}

TEST(in_2d_an_image_stands_upright_and_turns_with_its_instance) {
    const mote_world world = mote_world_create_cpu(MOTE_WORLD(.up = {0, -1, 0}));
    const mote_effect effect =
        effect_of("{" STILL ", 'size': 8, 'look': {'image': '%s'}}", image(0));
    const mote_transform turned = mote_transform_2d((mote_vec2){30, 40}, MOTE_PI / 2, 1);
    play(world, effect, MOTE_PLAY(.position = {10, 20}));
    play(world, effect, MOTE_PLAY(.transform = &turned));
    // Pixels, from the top left.
    const mote_camera_matrices camera = {
        {1, [5] = 1, [10] = 1, [15] = 1},
        {2.0f / SIDE, [5] = -2.0f / SIDE, [10] = -1, [12] = -1, 1, 0, 1}};
    const mote_vertices mesh = mesh_with(world, MOTE_VERTICES(.camera = &camera));
    assert_quad(mesh.vertices, 6, 21, 14, 21, 14, 19, 6, 19);
    assert_quad(mesh.vertices + 4, 29, 36, 29, 44, 31, 44, 31, 36);
    mote_world_destroy(world);
}

TEST(only_what_is_in_sight_and_in_the_layers_is_given) {
    const mote_world world = mote_world_create_cpu(NULL);
    const mote_effect effect = effect_of("{" STILL ", 'size': 4}");
    for (int layer = -1; layer <= 2; layer++) {
        play(world, effect, MOTE_PLAY(.position = {layer}, .layer = layer));
    }
    play(world, effect, MOTE_PLAY(.position = {500}));
    play(world, effect, MOTE_PLAY(.tint = {1, 1, 1, 0}, .layer = 9));
    assert_int_equal(mesh_of(world).vertex_count, 16);
    const mote_vertices mesh = mesh_with(world, MOTE_VERTICES(.layers = &(mote_layer_range){0, 0}));
    assert_int_equal(mesh.vertex_count, 4);
    assert_quad(mesh.vertices, -2, -2, 2, -2, 2, 2, -2, 2);
    assert_int_equal(
        mesh_with(world, MOTE_VERTICES(.layers = &(mote_layer_range){3, 9})).draw_count, 0);
    mote_world_destroy(world);
}

// A quad that should be drawn. Each particle has an x of its own.
typedef struct expected_quad {
    double order[6]; // layer, z, instance, emitter, 1 for a billboard, and id
    int x, material;
    bool blended;
    size_t place; // even between blended quads, and odd at one
} expected_quad;

static int by_order(const void *first, const void *second) {
    const double *a = ((const expected_quad *)first)->order,
                 *b = ((const expected_quad *)second)->order;
    size_t i = 0;
    while (i < 5 && a[i] == b[i]) {
        i++;
    }
    return (a[i] > b[i]) - (a[i] < b[i]);
}

#define MOST_PARTICLES 12000

typedef struct scene {
    mote_world world;
    expected_quad quads[2 * MOST_PARTICLES];
    size_t count;
} scene;

// The emitters of the effect below. Material 0 is the dots.
static const struct {
    const char *name;
    int material;
    bool blended, ribbons;
} kinds[] = {
    {"a", 0, true, true}, {"b", 1, false}, {"c", 2, true}, {"d", 0, false, true}, {"e", 2, false}};

static void fill_scene(scene *out, uint32_t seed, int most_each, bool any_blended) {
#define SHARED "'rate': 0, 'size': 4, 'colliders': [{'center': [0, -1, 0], 'kill': true}], 'name'"
    const mote_effect effect = effect_of(
        "{" SHARED ": 'a', 'trail_points': 2, 'trail_time': 0.01, 'look': {'blend': 'alpha'}},"
        "{" SHARED ": 'b', 'look': {'image': '%s'}},"
        "{" SHARED ": 'c', 'look': {'image': '%s', 'blend': 'alpha'}},"
        "{" SHARED ": 'd', 'trail_points': 2, 'trail_time': 0.01}, {" SHARED
        ": 'e', 'look': {'image': '%s'}}",
        image(1), image(2), image(2));
    static mote_birth births[MOST_PARTICLES];
    mote_instance instances[12];
    int layers[12], born = 0;
    const int depths = (int[]){1, 4, 4000}[seed % 3];
    out->world = mote_world_create_cpu(NULL);
    out->count = 0;
    for (size_t i = 0; i < MOTE_COUNT_OF(instances); i++) {
        layers[i] = (int)floor(chance(&seed, -1.4, 1.4));
        instances[i] =
            play(out->world, effect, MOTE_PLAY(.layer = layers[i], .seed = seed, .keep = true));
        for (size_t k = 0; k < MOTE_COUNT_OF(kinds); k++) {
            const bool left_out = kinds[k].blended && (!any_blended || layers[i] == 1);
            const int count = left_out ? 0 : (int)chance(&seed, 0, most_each), first = born;
            for (; born < first + count; born++) {
                const double z = floor(chance(&seed, 0, depths) - depths / 2.0) / 32;
                births[born] =
                    (mote_birth){{born, 0, z}, {0, chance(&seed, 0, 4) < 1 ? -20 : 1, 0}};
            }
            assert_ok(mote_instance_emit(instances[i], kinds[k].name,
                                         MOTE_EMIT(.births = births + first, .count = count)));
        }
    }
    // Those that fall die, which shuffles the rest.
    step(out->world, 0.25);
    for (size_t i = 0; i < MOTE_COUNT_OF(instances); i++) {
        for (size_t k = 0; k < MOTE_COUNT_OF(kinds); k++) {
            size_t count = 0;
            const mote_particle *it = particles_in(instances[i], kinds[k].name, 0, &count);
            for (; count > 0; count--, it++) {
                for (int billboard = !kinds[k].ribbons; billboard <= 1; billboard++) {
                    out->quads[out->count++] = (expected_quad){
                        {layers[i], it->position.z, (double)i, (double)k, billboard, it->id},
                        (int)it->position.x,
                        kinds[k].material,
                        kinds[k].blended};
                }
            }
        }
    }
    qsort(out->quads, out->count, sizeof *out->quads, by_order);
}

// The fewest draws, where only added light between two blended quads may change places.
static uint32_t fewest_draws(const scene *all) {
    uint32_t draws = 0, before = 0, between = 0; // the last two are sets of materials
    for (size_t i = 0; i <= all->count; i++) {
        const uint32_t own = i < all->count ? 1U << all->quads[i].material : 0;
        if (own && !all->quads[i].blended) {
            between |= own;
            continue;
        }
        const uint32_t others = between & ~before & ~own;
        draws += __builtin_popcount(others) + (own && (others || own != before));
        before = own;
        between = 0;
    }
    return draws;
}

static void check_order(scene *all) {
    static const expected_quad *by_x[MOST_PARTICLES][2];
    memset(by_x, 0, sizeof by_x);
    for (size_t i = 0, blended = 0; i < all->count; blended += all->quads[i++].blended) {
        all->quads[i].place = 2 * blended + all->quads[i].blended;
        by_x[all->quads[i].x][(int)all->quads[i].order[4]] = &all->quads[i];
    }
    mote_camera_matrices camera = flat_camera();
    camera.projection[0] /= MOST_PARTICLES;
    const mote_vertices mesh = mesh_with(all->world, MOTE_VERTICES(.camera = &camera));
    assert_int_equal(mesh.vertex_count, 4 * all->count);
    assert_int_equal(mesh.draw_count, fewest_draws(all));
    uint32_t at = 0, blended = 0;
    for (const mote_vertex_draw *draw = mesh.draws; draw < mesh.draws + mesh.draw_count; draw++) {
        const char *path = mesh.materials[draw->material].path;
        assert_true(draw->first_vertex == at && draw->first_index == at / 4 * 6 &&
                    draw->index_count == draw->vertex_count / 4 * 6);
        for (; at < draw->first_vertex + draw->vertex_count; at += 4) {
            const mote_vertex *corners = mesh.vertices + at;
            const expected_quad **found =
                &by_x[lrintf((corners[0].position.x + corners[3].position.x +
                              corners[1].position.x + corners[2].position.x) /
                             4)][corners[0].uv.x != corners[1].uv.x];
            assert_non_null(*found);
            assert_int_equal((*found)->place, 2 * blended + (*found)->blended);
            assert_int_equal((*found)->material, path ? strrchr(path, '/')[1] - '0' : 0);
            blended += (*found)->blended;
            *found = NULL;
        }
    }
    assert_int_equal(at, mesh.vertex_count);
}

TEST(the_order_is_that_of_a_plain_sort_in_the_fewest_draws) {
    static scene all;
    for (uint32_t seed = 0; seed < 24; seed++) {
        fill_scene(&all, 100001 * seed, (int[]){3, 12, 200}[seed / 3 % 3], true);
        check_order(&all);
        mote_world_destroy(all.world);
    }
    fill_scene(&all, 2, 100, false);
    check_order(&all);
    assert_int_equal(fewest_draws(&all), 3);
    mote_world_destroy(all.world);
}

TEST(what_is_given_outlasts_steps_and_its_effect) {
    const mote_effect effect =
        effect_of("{" STILL ", 'size': 8, 'look': {'image': '%s'}}", image(0));
    const mote_world world = world_playing(effect, NULL);
    const mote_vertices mesh = mesh_of(world);
    mote_effect_destroy(effect);
    step(world, 100);
    assert_int_equal(mote_world_count(world).instances, 0);
    assert_string_equal(mesh.materials[0].path, image(0));
    assert_quad(mesh.vertices, -4, -1, 4, -1, 4, 1, -4, 1);
    mote_world_destroy(world);
}

TEST(a_steady_frame_allocates_nothing_and_a_failure_loses_nothing) {
    counting_allocator counts = {0};
    const mote_world world =
        mote_world_create_cpu(MOTE_WORLD(.allocator = counting_hooks(&counts)));
    play(world,
         effect_of("{'rate': 500, 'prewarm': 2, 'life': [0.5, 1], 'trail_points': 4},"
                   "{'rate': 500, 'prewarm': 2, 'life': [0.5, 1], 'look': {'blend': 'alpha', "
                   "'image': '%s'}}",
                   image(0)),
         NULL);
    step(world, DT);
    const mote_camera_matrices camera = flat_camera();
    const mote_vertices_desc *desc =
        MOTE_VERTICES(.camera = &camera, .width = SIDE, .height = SIDE);
    mote_vertices mesh;
    int failures = 0;
    // Each try gets one allocation further.
    for (counts.fail_at = counts.made + 1; mote_world_vertices(world, desc, &mesh) != MOTE_OK;
         counts.fail_at = counts.made + 2) {
        assert_int_equal(mote_error_status(), MOTE_ERROR_MEMORY);
        assert_true(mesh.draw_count == 0 && !mesh.vertices && ++failures < 100);
    }
    counts.fail_at = 0;
    assert_true(failures >= 6 && mesh.vertex_count > 4 * 1500);
    const size_t made = counts.made;
    for (int frame = 0; frame < 100; frame++) {
        step(world, DT);
        mesh_of(world);
    }
    assert_int_equal(counts.made, made);
    mote_world_destroy(world);
    assert_int_equal(counts.live, 0);
}

TEST(bad_input_is_named_and_an_empty_viewport_is_harmless) {
    const mote_world world = world_playing(effect_of("{" STILL "}"), NULL);
    const mote_camera_matrices flat = flat_camera();
    mote_camera_matrices odd[] = {flat, flat, flat};
    odd[0].projection[0] = NAN;
    odd[1].view[10] = 0;
    odd[2].projection[5] = 0;
    const struct {
        const mote_vertices_desc *desc;
        const char *words;
    } cases[] = {
        {NULL, "need a 'camera'"},
        {&(mote_vertices_desc){.camera = &flat}, "mote_vertices_desc"},
        {MOTE_VERTICES(.camera = &flat, .width = -1, .height = 1), "'width' and 'height' are -1"},
        {MOTE_VERTICES(.camera = &flat, .width = 1, .height = NAN), "'width' and 'height'"},
        {MOTE_VERTICES(.camera = &flat, .time_offset = INFINITY), "'time_offset'"},
        {MOTE_VERTICES(.camera = &odd[0], .width = 1, .height = 1), "not finite"},
        {MOTE_VERTICES(.camera = &odd[1], .width = 1, .height = 1), "singular"},
        {MOTE_VERTICES(.camera = &odd[2], .width = 1, .height = 1), "gives y no scale"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        mote_vertices mesh = mesh_of(world);
        assert_fails(mote_world_vertices(world, cases[i].desc, &mesh), MOTE_ERROR_ARGUMENT,
                     cases[i].words);
        assert_true(mesh.draw_count == 0 && !mesh.vertices);
    }
    mote_vertices mesh = mesh_of(world);
    assert_ok(mote_world_vertices(world, MOTE_VERTICES(.camera = &odd[0]), &mesh));
    assert_int_equal(mesh.draw_count, 0);
    assert_fails(mote_world_vertices(world, NULL, NULL), MOTE_ERROR_ARGUMENT, "'vertices' is NULL");
    mote_world_destroy(world);
    assert_fails(mote_world_vertices(world, NULL, &mesh), MOTE_ERROR_HANDLE, "world");

    const mote_world on_gpu = mote_world_create(test_gpu(), NULL);
    assert_fails(mote_world_vertices(on_gpu, NULL, &mesh), MOTE_ERROR_STATE,
                 "'simulation' set to cpu");
    mote_world_destroy(on_gpu);
}

TEST(too_many_quads_are_refused) {
    const mote_world world = world_playing(
        effect_of("{'rate': 0, 'bursts': [[0, 262145, 0, 0]], 'trail_points': 64}"), NULL);
    const mote_camera_matrices flat = flat_camera();
    mote_vertices mesh;
    assert_fails(
        mote_world_vertices(world, MOTE_VERTICES(.camera = &flat, .width = 1, .height = 1), &mesh),
        MOTE_ERROR_LIMIT, "16777280");
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_instance_gives_a_quad_with_its_tint_and_scale),
        cmocka_unit_test(ramps_spin_and_motion_follow_the_time_offset),
        cmocka_unit_test(a_streak_reaches_back_but_not_past_its_birth),
        cmocka_unit_test(a_tiny_dot_is_drawn_wider_and_fainter),
        cmocka_unit_test(a_dot_of_any_softness_has_its_profile_in_the_image),
        cmocka_unit_test(a_flipbook_has_its_frames_shape_and_place),
        cmocka_unit_test(a_ribbon_tapers_fades_and_drains),
        cmocka_unit_test(quads_face_a_camera_of_either_hand_and_any_depth_range),
        cmocka_unit_test(in_2d_an_image_stands_upright_and_turns_with_its_instance),
        cmocka_unit_test(only_what_is_in_sight_and_in_the_layers_is_given),
        cmocka_unit_test(the_order_is_that_of_a_plain_sort_in_the_fewest_draws),
        cmocka_unit_test(what_is_given_outlasts_steps_and_its_effect),
        cmocka_unit_test(a_steady_frame_allocates_nothing_and_a_failure_loses_nothing),
        cmocka_unit_test(bad_input_is_named_and_an_empty_viewport_is_harmless),
        cmocka_unit_test(too_many_quads_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
