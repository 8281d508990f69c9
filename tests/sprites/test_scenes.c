#include "sprites/stage.h"
#include "support/scratch.h"

#include <mote/io.h>
#include <mote/scenes.h>

#include <stdlib.h>

static mote_scene scene_of(mote_renderer gpu, const mote_scene_type *type,
                           const mote_setting *settings, size_t count) {
    return mote_scene_create(gpu, type,
                             MOTE_SCENE(.offline = true, .settings = settings,
                                        .setting_count = count, .files = mote_io_files()));
}

static void show_scene(mote_scene scene, double time) {
    assert_ok(mote_scene_render(scene, target, time));
    assert_ok(mote_target_read_wait(target, &shown, sizeof shown));
}

static void show_tiles(const char *image, const char *shader, double time) {
    const mote_setting settings[] = {{"image", image},
                                     {"shader", shader ? scratch_write("mine.wgsl", shader) : ""}};
    const mote_scene scene = scene_of(test_gpu(), mote_scene_tiles(), settings, 2);
    assert_ok(mote_scene_advance(scene, target, 0));
    show_scene(scene, time);
    mote_scene_destroy(scene);
}

TEST(tiles_repeat_the_image_at_its_own_size) {
    stage_open(MOTE_FILTER_LINEAR);
    const mote_image image = noise_image(23, 10, 1);
    const char *path = scratch_path("tile.png");
    assert_ok(mote_image_write_png(path, &image));
    picture expected;
    for (size_t y = 0; y < SIDE; y++) {
        for (size_t x = 0; x < SIDE; x++) {
            memcpy(expected.at[y][x], image.pixels + (y % 10 * 23 + x % 23) * 4, 4);
        }
    }
    // The second finds its rectangle from derivatives, as a shader for the Toodle engine must.
    const char *const shaders[] = {
        NULL, "struct Tile { count: vec2f }\n"
              "@fragment fn frag(vertex: VertexOutput) -> @location(0) vec4f {\n"
              "  let uv = vertex.engine_uv;\n"
              "  let size = vec2f(dpdx(uv.x) / dpdx(uv.z), dpdy(uv.y) / dpdy(uv.w));\n"
              "  let at = uv.xy + (fract(uv.zw * vertex.tile_count) - uv.zw) * size;\n"
              "  return textureSample(textureArray, nearestSampler, at, vertex.engine_atlasIndex)"
              "      * vertex.engine_tint;\n"
              "}"};
    for (size_t i = 0; i < MOTE_COUNT_OF(shaders); i++) {
        show_tiles(path, shaders[i], 0);
        assert_int_equal(largest_difference(&expected), 0);
    }
}

TEST(a_tile_shader_may_use_the_time_and_no_count) {
    stage_open(MOTE_FILTER_LINEAR);
    show_tiles("",
               "@group(0) @binding(0) var<uniform> time: f32;"
               "@fragment fn f() -> @location(0) vec4f { return vec4f(time, 0, 0, 1); }",
               0.2);
    assert_int_equal(color_at(5, 5), 0x330000ff);

    const mote_setting broken = {"shader", scratch_write("bad.wgsl", "\nfn {")};
    assert_fails(mote_check(scene_of(test_gpu(), mote_scene_tiles(), &broken, 1).id),
                 MOTE_ERROR_SHADER, "bad.wgsl:2:");
    const mote_setting missing = {"image", "nowhere.png"};
    assert_fails(mote_check(scene_of(test_gpu(), mote_scene_tiles(), &missing, 1).id),
                 MOTE_ERROR_IO, "nowhere.png");
}

TEST(a_creature_bounces_between_the_walls_and_above_the_floor) {
    stage_open(MOTE_FILTER_LINEAR);
    const mote_setting settings[] = {
        {"count", "1"}, {"size", "20"}, {"counter", "false"}, {"background", "black"}};
    const mote_scene scene = scene_of(test_gpu(), mote_scene_sprites(), settings, 4);
    mote_vec2 low = {SIDE, SIDE};
    mote_vec2 high = {0, 0};
    for (int frame = 0; frame < 200; frame++) {
        show_scene(scene, 0.37 * frame);
        // Only the creature, a disc of radius 9.3, is redder than it is blue.
        mote_vec2 sum = {0, 0};
        float area = 0;
        for (uint32_t p = 0; p < SIDE * SIDE; p++) {
            const uint32_t x = p % SIDE;
            const uint32_t y = p / SIDE;
            if (shown.at[y][x][0] > shown.at[y][x][2]) {
                sum = (mote_vec2){sum.x + (float)x + 0.5f, sum.y + (float)y + 0.5f};
                area++;
            }
        }
        assert_near(area, MOTE_PI * 9.3 * 9.3, 35);
        low = (mote_vec2){fminf(low.x, sum.x / area), fminf(low.y, sum.y / area)};
        high = (mote_vec2){fmaxf(high.x, sum.x / area), fmaxf(high.y, sum.y / area)};
    }
    assert_near(low.x, 10, 2.5);
    assert_near(high.x, SIDE - 10, 2.5);
    assert_near(high.y, SIDE - 28 - 10, 2.5);
    assert_true(low.y < high.y - 4);
    mote_scene_destroy(scene);
}

TEST(steady_frames_are_one_draw_and_make_nothing) {
    for (int tiles = 0; tiles < 2; tiles++) {
        counting_allocator counts = {0};
        const mote_renderer gpu =
            mote_recording_create(MOTE_RECORDING(.allocator = counting_hooks(&counts)));
        const mote_target screen = mote_target_create(gpu, MOTE_TARGET(.width = 64, .height = 64));
        const mote_scene scene =
            scene_of(gpu, tiles ? mote_scene_tiles() : mote_scene_sprites(), NULL, 0);
        for (int frame = 0; frame < 4; frame++) {
            assert_ok(mote_scene_render(scene, screen, frame));
        }
        const mote_renderer_stats before = *mote_renderer_get_stats(gpu);
        const size_t made = counts.made;
        assert_ok(mote_scene_render(scene, screen, 3.1));
        const mote_renderer_stats *after = mote_renderer_get_stats(gpu);
        assert_int_equal(after->draws, before.draws + 1);
        assert_int_equal(after->objects_created, before.objects_created);
        assert_int_equal(counts.made, made);
        assert_true(!tiles || after->uploaded_bytes == before.uploaded_bytes);
        assert_true(after->texture_bytes < 2 << 20);
        mote_renderer_destroy(gpu);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_repeat_the_image_at_its_own_size),
        cmocka_unit_test(a_tile_shader_may_use_the_time_and_no_count),
        cmocka_unit_test(a_creature_bounces_between_the_walls_and_above_the_floor),
        cmocka_unit_test(steady_frames_are_one_draw_and_make_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
