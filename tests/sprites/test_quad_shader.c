#include "sprites/stage.h"

#define FRAGMENT "@fragment fn frag(vertex: VertexOutput) -> @location(0) vec4f "

static mote_quad_shader shader_of(const char *text) {
    return mote_quad_shader_create(
        test_gpu(), MOTE_QUAD_SHADER(.parts = MOTE_PARTS(MOTE_TEXT("mine.wgsl", text))));
}

static void show_tiled(mote_sprite sprite, float scale, float rotation) {
    static mote_quad_shader tiling;
    if (!tiling.id) {
        tiling =
            shader_of("struct Tile { count: vec2f }" FRAGMENT
                      "{ return engine_tile(vertex, vertex.engine_uv.zw * vertex.tile_count); }");
    }
    mote_quad quad = mote_quad_at(sprite, 64.3f, 64.3f);
    const float side = 5 * (float)mote_sprite_get_info(sprite)->width;
    quad.size = (mote_vec2){side, side};
    quad.scale = (mote_vec2){scale, scale};
    quad.rotation = rotation;
    quad.shader = tiling;
    quad.data = &(mote_attribute){"count", MOTE_FLOATS(5, 5)};
    quad.data_count = 1;
    assert_ok(mote_batch_add_quad(batch, &quad));
    stage_show(NULL);
}

TEST(tiles_have_no_seams_and_no_neighbours) {
    for (mote_filter filter = 0; filter < 2; filter++) {
        stage_open(filter);
        stage_add("red", solid_image(8, 8, RED), false);
        const mote_sprite green = stage_add("green", solid_image(8, 8, GREEN), false);
        stage_add("more red", solid_image(230, 240, RED), false);
        for (int i = 0; i < 4; i++) {
            const float scale = i & 1 ? 0.37f : 2.5f;
            show_tiled(green, scale, i & 2 ? (float)MOTE_PI / 2 : 0);
            const mote_rect bounds = covered_bounds();
            assert_near(bounds.width, 40 * scale, 1);
            assert_near(covered_area(), bounds.width * bounds.height, 0);
            for (uint32_t p = 0; p < SIDE * SIDE; p++) {
                const uint32_t color = color_at(p % SIDE, p / SIDE);
                assert_true(color == GREEN || color == 0);
            }
        }
    }
}

TEST(cropping_changes_no_picture) {
    stage_open(MOTE_FILTER_LINEAR);
    const mote_image image = noise_image(16, 16, 1);
    for (uint32_t i = 0; i < 256; i++) {
        image.pixels[4 * i + 3] = i % 16 - 4 < 8 && i / 16 - 4 < 8 ? 255 : 0;
    }
    const mote_sprite sprites[] = {stage_add("whole", image, false),
                                   stage_add("cropped", image, true)};
    assert_near(mote_sprite_get_info(sprites[1])->uv.width * 256, 10, 0);
    picture tiled[2];
    picture plain[2];
    for (int i = 0; i < 2; i++) {
        show_tiled(sprites[i], 1.5f, 0.2f);
        tiled[i] = shown;
        mote_quad quad = quad_from(sprites[i], 40.2f, 10);
        quad.scale = (mote_vec2){3.3f, 3.3f};
        quad.rotation = 0.3f;
        quad.flip_x = true;
        quad.region = (mote_rect){1, 6, 13, 10};
        assert_ok(mote_batch_add_quad(batch, &quad));
        stage_show(NULL);
        plain[i] = shown;
    }
    assert_true(covered_area() > 400);
    assert_int_in_range(largest_difference(&plain[0]), 0, 2);
    shown = tiled[1];
    assert_true(covered_area() > 3000);
    assert_int_in_range(largest_difference(&tiled[0]), 0, 2);
}

TEST(shaders_a_b_a_paint_in_that_order_with_their_own_data) {
    stage_open(MOTE_FILTER_LINEAR);
    const mote_sprite white = stage_add("white", solid_image(12, 4, UINT32_MAX), false);
    const mote_quad_shader a = shader_of(
        "struct Helper { x: f32 } struct MyPaint { level: u32, rgb: vec3f, shift: i32 }" FRAGMENT
        "{ let h = Helper(f32(i32(vertex.mypaint_level) + vertex.mypaint_shift) / 255);"
        "  return vec4f(vertex.mypaint_rgb * h.x, 1); }");
    const mote_quad_shader b = mote_quad_shader_create(
        test_gpu(),
        MOTE_QUAD_SHADER(.parts = MOTE_PARTS(
                             MOTE_LIBRARY("color/hsv_to_rgb"),
                             MOTE_TEXT("b",
                                       "@group(0) @binding(0) var<uniform> hue: f32;" FRAGMENT
                                       "{ return vec4f(hsv_to_rgb(vec3f(hue, 1, 1)), 1); }"))));
    assert_ok(mote_shader_set(mote_quad_shader_get_shader(b), "hue", MOTE_FLOATS(1.0f / 3)));
    for (int i = 0; i < 3; i++) {
        const mote_attribute data[] = {{"shift", MOTE_INTS(-45)},
                                       {"level", MOTE_FLOATS(300)},
                                       {"rgb", MOTE_INTS(i == 0, 0, i == 2)}};
        mote_quad quad = quad_from(white, (float)(4 * i), 0);
        quad.shader = i == 1 ? b : a;
        quad.data = data;
        quad.data_count = i == 1 ? 0 : 3;
        assert_ok(mote_batch_add_quad(batch, &quad));
    }
    stage_show(NULL);
    assert_int_equal(color_at(2, 1), RED);
    assert_int_equal(color_at(6, 1), GREEN);
    assert_int_equal(color_at(10, 1), BLUE);

    const struct {
        mote_attribute data;
        mote_status status;
        const char *words;
    } wrong[] = {
        {{"levl", MOTE_INTS(1)}, MOTE_ERROR_NOT_FOUND, "Did you mean 'level'?"},
        {{"rgb", MOTE_FLOATS(1, 2)}, MOTE_ERROR_ARGUMENT, "expected 3 numbers, but was given 2"},
        {{"level", MOTE_INTS(-1)}, MOTE_ERROR_ARGUMENT, "u32, which cannot hold -1"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(wrong); i++) {
        mote_quad quad = quad_from(white, 0, 0);
        quad.shader = a;
        quad.data = &wrong[i].data;
        quad.data_count = 1;
        assert_fails(mote_batch_add_quad(batch, &quad), wrong[i].status, wrong[i].words);
    }
}

TEST(the_fixed_names_mean_what_they_should) {
    stage_open(MOTE_FILTER_LINEAR);
    stage_add("page", solid_image(256, 256, BLUE), false);
    const mote_sprite sprite = stage_add("noise", noise_image(16, 16, 1), false);
    mote_quad quad = quad_from(sprite, 0, 0);
    quad.tint = (mote_color){1, 0.5f, 1, 0.5f};
    assert_ok(mote_batch_add_quad(batch, &quad));
    stage_show(NULL);
    const picture built_in = shown;
    const char *const alike[] = {
        FRAGMENT "{ return default_fragment_shader(vertex, linearSampler); }",
        FRAGMENT "{ return vertex.engine_tint * textureSample(textureArray, nearestSampler,"
                 "    vertex.engine_uv.xy, vertex.engine_atlasIndex); }",
        "@vertex fn vert(@builtin(vertex_index) v: u32, @builtin(instance_index) i: u32,"
        "    instance: InstanceData) -> VertexOutput {"
        "  var out = default_vertex_shader(v, i, instance);"
        "  out.engine_tint *= 0.5; return out; }" FRAGMENT
        "{ return 2 * default_fragment_shader(vertex, nearestSampler); }",
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(alike); i++) {
        quad.shader = shader_of(alike[i]);
        assert_ok(mote_batch_add_quad(batch, &quad));
        stage_show(NULL);
        assert_int_in_range(largest_difference(&built_in), 0, 1);
    }
    quad.shader = shader_of(FRAGMENT "{ return vec4f(vertex.engine_uv.zw, 0, 1); }");
    assert_ok(mote_batch_add_quad(batch, &quad));
    stage_show(NULL);
    assert_pixel(target, 15, 0, 247, 8, 0, 255);
}

TEST(wrong_shaders_are_refused_by_name_and_line) {
    const char *const wrong[][2] = {
        {"\n" FRAGMENT "{\n return vertex.tile_count; }", "mine.wgsl:3:"},
        {"fn helper() {}", "has 0 @fragment"},
        {"struct A { m: mat2x2f }" FRAGMENT "{ return vertex.a_m; }", "A.m is mat2x2f"},
        {"struct A { x: f32 } struct B { x: f32 }" FRAGMENT
         "{ return vec4f(vertex.a_x + vertex.b_x); }",
         "Both A and B"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(wrong); i++) {
        assert_fails(mote_check(shader_of(wrong[i][0]).id), MOTE_ERROR_SHADER, wrong[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_have_no_seams_and_no_neighbours),
        cmocka_unit_test(cropping_changes_no_picture),
        cmocka_unit_test(shaders_a_b_a_paint_in_that_order_with_their_own_data),
        cmocka_unit_test(the_fixed_names_mean_what_they_should),
        cmocka_unit_test(wrong_shaders_are_refused_by_name_and_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
