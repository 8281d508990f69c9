#include "sprites/stage.h"

#include <mote/recording.h>

#include <stdlib.h>

static void add(mote_quad quad) {
    assert_ok(mote_batch_add_quad(batch, &quad));
}

static double area_of(mote_shape shape, const mote_camera_2d *camera) {
    assert_ok(mote_batch_add_shape(batch, &shape));
    stage_show(camera);
    return covered_area();
}

TEST(a_sprite_is_drawn_texel_for_texel_flipped_turned_and_cut) {
    for (mote_filter filter = 0; filter < 2; filter++) {
        stage_open(filter);
        const mote_image image = noise_image(16, 16, 1);
        const mote_sprite sprite = stage_add("noise", image, false);
        mote_quad quads[5];
        for (int i = 0; i < 5; i++) {
            quads[i] = mote_quad_at(sprite, (float)(8 + 20 * i), 8);
        }
        quads[1].flip_x = quads[2].flip_y = true;
        quads[3].rotation = (float)MOTE_PI / 2;
        quads[4].region = (mote_rect){2, 6, 4, 8};
        for (int i = 0; i < 5; i++) {
            add(quads[i]);
        }
        stage_show(NULL);
        assert_near(covered_area(), 4 * 256 + 32, 0);
        for (size_t i = 0; i < 256; i++) {
            const size_t x = i % 16;
            const size_t y = i / 16;
            const uint8_t *texel = image.pixels + 4 * i;
            assert_memory_equal(shown.at[y][x], texel, 4);
            assert_memory_equal(shown.at[y][20 + 15 - x], texel, 4);
            assert_memory_equal(shown.at[15 - y][40 + x], texel, 4);
            assert_memory_equal(shown.at[x][60 + 15 - y], texel, 4);
            if (x >= 2 && x < 6 && y >= 6 && y < 14) {
                assert_memory_equal(shown.at[y - 2][84 + x], texel, 4);
            }
        }
    }
}

TEST(tints_and_blends_follow_their_formulas) {
    stage_open(MOTE_FILTER_LINEAR);
    const mote_sprite grey = stage_add("grey", solid_image(4, 4, 0x808080ff), false);
    const mote_sprite red = stage_add("red", solid_image(4, 4, RED), false);
    const struct {
        mote_blend blend;
        float alpha;
        int result[4];
    } cases[] = {
        {MOTE_BLEND_ALPHA, 0, {128, 128, 128, 255}},
        {MOTE_BLEND_ALPHA, 0.5f, {192, 64, 64, 255}},
        {MOTE_BLEND_ALPHA, 1, {255, 0, 0, 255}},
        {MOTE_BLEND_ADD, 0.25f, {192, 128, 128, 255}},
        {MOTE_BLEND_MULTIPLY, 1, {128, 0, 0, 255}},
        {MOTE_BLEND_SCREEN, 0.5f, {192, 128, 128, 255}},
        {MOTE_BLEND_REPLACE, 0.5f, {128, 0, 0, 128}},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        mote_quad over = quad_from(red, 0, 0);
        over.blend = cases[i].blend;
        over.tint.a = cases[i].alpha;
        add(quad_from(grey, 0, 0));
        add(over);
        stage_show(NULL);
        check_pixel(target, 1, 1, cases[i].result, __FILE__, __LINE__);
    }
    const mote_target srgb = mote_target_create(
        test_gpu(), MOTE_TARGET(.width = 4, .height = 4, .format = MOTE_FORMAT_RGBA8_SRGB));
    mote_batch_begin(batch, MOTE_RENDER_PASS(.target = srgb), NULL);
    add(quad_from(grey, 0, 0));
    assert_ok(mote_batch_end(batch));
    assert_pixel(srgb, 1, 1, 128, 128, 128, 255);
}

TEST(order_is_by_layer_and_then_by_call) {
    stage_open(MOTE_FILTER_NEAREST);
    const mote_sprite white = stage_add("white", solid_image(1, 1, UINT32_MAX), false);
    const int32_t layers[] = {INT32_MIN, -300, -1, 0, 7, 70000, INT32_MAX};
    struct {
        int64_t layer;
        uint32_t color;
    } expected[SIDE] = {0};
    for (uint32_t i = 1; i < 256; i++) {
        const uint32_t x = mote_random(1, i, 0, 0) % 32;
        const int32_t layer = layers[mote_random(1, i, 0, 1) % MOTE_COUNT_OF(layers)];
        mote_quad quad = quad_from(white, (float)x, 0);
        quad.tint = (mote_color){(float)i / 255, 0, 0, 1};
        quad.layer = layer;
        quad.blend = i % 5 ? MOTE_BLEND_ALPHA : MOTE_BLEND_REPLACE;
        mote_shape shape = mote_shape_rectangle((mote_rect){(float)x, 0, 1, 1}, quad.tint);
        shape.layer = layer;
        assert_ok(i % 3 ? mote_batch_add_quad(batch, &quad) : mote_batch_add_shape(batch, &shape));
        if (!expected[x].color || layer >= expected[x].layer) {
            expected[x].layer = layer;
            expected[x].color = i << 24 | 255;
        }
    }
    stage_show(NULL);
    for (uint32_t x = 0; x < SIDE; x++) {
        assert_int_equal(color_at(x, 0), expected[x].color);
    }
}

TEST(shapes_cover_their_areas_with_soft_edges) {
    stage_open(MOTE_FILTER_LINEAR);
    assert_near(area_of(mote_shape_rectangle((mote_rect){10.5f, 10, 20.25f, 8}, WHITE), NULL), 162,
                0.2);
    assert_near(shown.at[12][10][3], 128, 2);
    mote_shape circle = mote_shape_circle((mote_vec2){64.3f, 64}, 20, WHITE);
    assert_near(area_of(circle, NULL), MOTE_PI * 400, 3);
    circle.outline = 4;
    assert_near(area_of(circle, NULL), MOTE_PI * (400 - 256), 3);
    assert_int_equal(color_at(64, 64), 0);
    assert_near(area_of(circle, &(mote_camera_2d){{64, 64}, 3, 1}), 9 * MOTE_PI * (400 - 256), 12);
    mote_shape line = mote_shape_line((mote_vec2){10, 10}, (mote_vec2){70, 90}, 0.25f, WHITE);
    assert_near(area_of(line, NULL), 25, 1);
    line.size.y = line.corner_radius = 10;
    assert_near(area_of(line, NULL), 900 + MOTE_PI * 25, 3);
}

TEST(the_camera_agrees_with_the_picture_at_any_pixel_ratio) {
    stage_open(MOTE_FILTER_LINEAR);
    const mote_camera_2d camera = {{100, 200}, 2, (float)MOTE_PI / 2};
    const mote_vec2 view = {SIDE / 2.0f, SIDE / 2.0f};
    const mote_vec2 screen = mote_camera_2d_to_screen(&camera, view, (mote_vec2){110, 200});
    assert_near(screen.x, 32, 1e-3);
    assert_near(screen.y, 12, 1e-3);
    assert_near(mote_camera_2d_to_world(&camera, view, screen).x, 110, 1e-3);
    assert_ok(mote_target_set_pixel_ratio(target, 2));
    add(mote_quad_at(stage_add("dot", solid_image(2, 2, RED), false), 110, 200));
    stage_show(&camera);
    assert_ok(mote_target_set_pixel_ratio(target, 1));
    const mote_rect bounds = covered_bounds();
    assert_memory_equal(&bounds, (&(mote_rect){60, 20, 8, 8}), sizeof bounds);
}

TEST(an_emitter_shows_a_sprite_where_a_batch_would) {
    stage_open(MOTE_FILTER_NEAREST);
    stage_add("other", solid_image(9, 20, RED), false);
    // Cropped to 8 x 8, and off centre.
    const mote_image noise = noise_image(8, 8, 1);
    uint8_t framed[12][16][4] = {{{0}}};
    for (size_t row = 0; row < 8; row++) {
        memcpy(framed[row + 3][2], (const uint8_t *)noise.pixels + 32 * row, 32);
    }
    mote_image whole = noise;
    whole.width = 16;
    whole.height = 12;
    whole.pixels = framed[0][0];
    const mote_sprite sprite = stage_add("noise", whole, true);
    assert_true(mote_sprite_get_info(sprite)->kept.width < 16);
    mote_emitter_settings settings = mote_emitter_defaults();
    settings.rate = 0;
    settings.position = (mote_vec3){40, 30};
    settings.size = (mote_interval){16, 16};
    const mote_emitter emitter = mote_emitter_create(MOTE_EMITTER(.settings = &settings));
    mote_look look = mote_look_defaults();
    assert_ok(mote_look_set_sprite(&look, sprite));
    const mote_emitter_view view = mote_emitter_view_create(test_gpu(), emitter, &look);

    const mote_camera_2d turned = {{50, 20}, 1, (float)MOTE_PI / 2};
    const mote_camera_2d *cameras[] = {NULL, &turned, &(mote_camera_2d){{50, 20}, 3}, NULL};
    for (size_t i = 0; i < MOTE_COUNT_OF(cameras); i++) {
        mote_quad quad = mote_quad_at(sprite, 40, 30);
        quad.rotation = (float)(i * MOTE_PI / 2);
        assert_ok(mote_emitter_set(emitter, "rotation", MOTE_FLOATS(quad.rotation)));
        assert_ok(mote_emitter_reset(emitter));
        assert_ok(mote_emitter_emit(emitter, 1));
        add(quad);
        stage_show(cameras[i]);
        assert_true(covered_area() >= 64);
        const mote_camera_matrices matrices =
            mote_camera_2d_matrices(cameras[i], (mote_vec2){SIDE, SIDE});
        const mote_compute_pass before = mote_compute_pass_begin(test_gpu(), NULL);
        mote_emitter_view_prepare(view, before, MOTE_SHOT(.target = target, .camera = &matrices));
        assert_ok(mote_compute_pass_end(before));
        const mote_render_pass pass =
            mote_render_pass_begin(test_gpu(), MOTE_RENDER_PASS(.target = target));
        assert_ok(mote_render_pass_finish(pass, mote_emitter_view_draw(view, pass)));
        static picture particles;
        assert_ok(mote_target_read_wait(target, &particles, sizeof particles));
        for (size_t at = 0; at < sizeof particles; at++) {
            const bool is_alpha = at % 4 == 3; // added light has none
            assert_true(is_alpha || ((uint8_t *)&particles)[at] == ((uint8_t *)&shown)[at]);
        }
    }
    assert_fails(mote_look_set_sprite(&look, mote_atlas_find(atlas, "nose")), MOTE_ERROR_NOT_FOUND,
                 "noise");
    mote_emitter_destroy(emitter);
}

TEST(copies_look_as_the_same_quads_do) {
    stage_open(MOTE_FILTER_LINEAR);
    const mote_sprite kinds[] = {stage_add("a", noise_image(9, 5, 1), false),
                                 stage_add("b", noise_image(4, 12, 2), false)};
    struct item {
        mote_sprite sprite;
        mote_vec2 position;
        float rotation, scale;
        mote_color tint;
    } items[16];
    mote_quad base = mote_quad_at(kinds[0], 16, 16);
    base.flip_x = true;
    base.scale = (mote_vec2){1.5f, 1};
    base.rotation = 0.25f;
    base.tint.g = 0.5f;
    for (int i = 0; i < 16; i++) {
        items[i] = (struct item){kinds[i % 2],
                                 {(float)(i % 4 * 32), (float)(i >> 2) * 32},
                                 (float)i,
                                 1 + (float)i / 16,
                                 {1, 1, 0.5f, 0.8f}};
        mote_quad quad = base;
        quad.sprite = items[i].sprite;
        quad.position = (mote_vec2){16 + items[i].position.x, 16 + items[i].position.y};
        quad.rotation += items[i].rotation;
        quad.scale = (mote_vec2){1.5f * items[i].scale, items[i].scale};
        quad.tint = (mote_color){1, 0.5f, 0.5f, 0.8f};
        add(quad);
    }
    stage_show(NULL);
    const picture one_by_one = shown;
    assert_true(covered_area() > 1000);
    assert_ok(mote_batch_add_copies(
        batch, &base,
        MOTE_COPIES(.count = 16, .positions = &items->position, .rotations = &items->rotation,
                    .scales = &items->scale, .tints = &items->tint, .sprites = &items->sprite,
                    .stride = sizeof *items)));
    stage_show(NULL);
    assert_int_in_range(largest_difference(&one_by_one), 0, 2);
}

TEST(a_quad_takes_nothing_from_an_earlier_one_of_its_sprite) {
    stage_open(MOTE_FILTER_NEAREST);
    const mote_sprite sprite = stage_add("red", solid_image(8, 8, RED), false);
    mote_quad quads[] = {quad_from(sprite, 20, 20), quad_from(sprite, 20, 20),
                         quad_from(sprite, 20, 20), quad_from(sprite, 20, 20)};
    quads[0].anchor.y = 1;
    quads[1].size = (mote_vec2){3, 5};
    quads[2].region = (mote_rect){0, 0, 8, 2};
    quads[3].scale.x = -2;
    const mote_rect expected[] = {{20, 12, 8, 8}, {20, 20, 3, 5}, {20, 20, 8, 2}, {4, 20, 16, 8}};
    for (size_t i = 0; i < MOTE_COUNT_OF(quads); i++) {
        add(quad_from(sprite, -50, -50));
        assert_fails(mote_atlas_unload(atlas, "red"), MOTE_ERROR_STATE, "red");
        add(quads[i]);
        stage_show(NULL);
        const mote_rect bounds = covered_bounds();
        assert_memory_equal(&bounds, &expected[i], sizeof bounds);
    }
    assert_ok(mote_atlas_unload(atlas, "red"));
    assert_fails(mote_batch_add_quad(batch, &quads[3]), MOTE_ERROR_HANDLE, "destroyed");
}

TEST(a_wrong_quad_is_reported_and_the_rest_is_drawn) {
    stage_open(MOTE_FILTER_LINEAR);
    const mote_sprite red = stage_add("red", solid_image(4, 4, RED), false);
    mote_quad quad = mote_quad_at(mote_atlas_find(atlas, "rad"), 0, 0);
    mote_batch_begin(batch, MOTE_RENDER_PASS(.target = target), NULL);
    assert_fails(mote_batch_add_quad(batch, &quad), MOTE_ERROR_NOT_FOUND, "no sprite 'rad'");
    assert_fails(
        mote_batch_add_copies(
            batch, &quad, MOTE_COPIES(.count = 2, .sprites = MOTE_ARRAY(mote_sprite, red, {0}))),
        MOTE_ERROR_HANDLE, "null");
    quad = mote_quad_at(red, NAN, 0);
    assert_fails(mote_batch_add_quad(batch, &quad), MOTE_ERROR_ARGUMENT, "not finite");
    quad = mote_quad_at(red, 0, 0);
    quad.region = (mote_rect){2, 2, 3, 1};
    assert_fails(mote_batch_add_quad(batch, &quad), MOTE_ERROR_ARGUMENT, "inside the sprite 'red'");
    add(quad_from(red, 10, 10));
    assert_fails(mote_batch_end(batch), MOTE_ERROR_NOT_FOUND, "no sprite 'rad'");
    assert_pixel(target, 11, 11, 255, 0, 0, 255);
    assert_pixel(target, 0, 0, 0, 0, 0, 0);
    assert_fails(mote_batch_end(batch), MOTE_ERROR_STATE, "has not begun");

    assert_ok(mote_frame_begin(test_gpu()));
    mote_batch_begin(batch, MOTE_RENDER_PASS(.target = target), NULL);
    mote_batch_add_quad(batch, &quad);
    mote_batch_end(batch);
    assert_fails(mote_frame_end(test_gpu()), MOTE_ERROR_ARGUMENT, "inside the sprite 'red'");
}

TEST(a_million_sprites_are_one_draw_and_a_kept_batch_uploads_nothing) {
    counting_allocator counts = {0};
    const mote_renderer gpu =
        mote_recording_create(MOTE_RECORDING(.allocator = counting_hooks(&counts)));
    const mote_atlas own = mote_atlas_create(gpu, MOTE_ATLAS(.page_size = 16));
    assert_ok(mote_atlas_add(
        own, MOTE_BUNDLE(.name = "a", MOTE_IMAGES({"a", .image = solid_image(2, 2, RED)}))));
    const mote_batch many = mote_batch_create(own, NULL);
    const mote_target out = mote_target_create(gpu, MOTE_TARGET(.width = 8, .height = 8));
    const mote_quad quad = mote_quad_at(mote_atlas_find(own, "a"), 0, 0);
    for (int frame = 0; frame < 3; frame++) {
        const size_t allocations = counts.made;
        assert_ok(mote_recording_clear(gpu));
        if (frame < 2) {
            assert_ok(mote_batch_clear(many));
            assert_ok(mote_batch_add_copies(many, &quad, MOTE_COPIES(.count = 1000000)));
        }
        const mote_render_pass pass = mote_render_pass_begin(gpu, MOTE_RENDER_PASS(.target = out));
        assert_ok(mote_batch_draw(many, pass, NULL));
        assert_ok(mote_render_pass_end(pass));
        assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_DRAW), 1);
        if (frame > 0) {
            assert_int_equal(mote_recording_bytes(gpu, MOTE_EVENT_WRITE),
                             frame == 1 ? 40000000 : 0);
            assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_CREATE), 0);
            assert_int_equal(counts.made, allocations);
        }
    }
    mote_renderer_destroy(gpu);
}

TEST(more_sprites_than_one_buffer_holds_are_all_drawn) {
    enum {
        COUNT = 3400000
    };
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_atlas own = mote_atlas_create(gpu, MOTE_ATLAS(.page_size = 16));
    assert_ok(mote_atlas_add(
        own, MOTE_BUNDLE(.name = "a", MOTE_IMAGES({"a", .image = solid_image(2, 2, RED)}))));
    const mote_batch many = mote_batch_create(own, NULL);
    const mote_quad quad = mote_quad_at(mote_atlas_find(own, "a"), 0, 0);
    mote_batch_begin(
        many,
        MOTE_RENDER_PASS(.target = mote_target_create(gpu, MOTE_TARGET(.width = 8, .height = 8))),
        NULL);
    mote_batch_add_copies(many, &quad, MOTE_COPIES(.count = COUNT));
    assert_ok(mote_batch_end(many));
    uint32_t drawn = 0;
    for (size_t i = 0; mote_recording_event(gpu, i); i++) {
        const mote_event *event = mote_recording_event(gpu, i);
        drawn += event->kind == MOTE_EVENT_DRAW ? event->counts[1] : 0;
    }
    assert_int_equal(drawn, COUNT);
    assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_DRAW), 2);
    mote_renderer_destroy(gpu);
}

TEST(a_small_sprite_shows_the_mean_of_its_texels) {
    for (uint32_t period = 4; period <= 8; period += 2) {
        // Two columns in each period are opaque, and a pixel spans one period.
        const mote_image stripes = solid_image(16 * period, 16 * period, 0);
        for (size_t i = 0; i < (size_t)stripes.width * stripes.height; i += period) {
            memset(stripes.pixels + 4 * i, 255, 8);
        }
        stage_open(MOTE_FILTER_LINEAR);
        mote_quad quad = quad_from(stage_add("stripes", stripes, false), 0, 0);
        quad.size = (mote_vec2){16, 16};
        for (int step = 0; step < 5; step++) {
            quad.position.x = 0.19f * (float)step;
            assert_ok(mote_batch_add_quad(batch, &quad));
            stage_show(NULL);
            assert_near(shown.at[8][8][3], 2 * 255.0 / period, 2);
        }
    }
}

// Draws three opaque layers in two ranges, with green between them.
static void draw_around_green(mote_renderer gpu, mote_target canvas) {
    const mote_batch layered = mote_batch_create(mote_atlas_create(gpu, NULL), NULL);
    const mote_shader green =
        mote_shader_create(gpu, "@fragment fn f(@location(0) uv: vec2f) -> @location(0) vec4f {"
                                "    if uv.x < 0.25 { discard; } return vec4f(0, 1, 0, 1); }");
    const int32_t layers[] = {5, INT32_MIN, 4, 6};
    const float lefts[] = {16, -8, 8, 24};
    for (size_t i = 0; i < MOTE_COUNT_OF(layers); i++) {
        mote_shape shape = mote_shape_rectangle((mote_rect){lefts[i], -8, 64, 24},
                                                (mote_color){(i + 1) * 0.2f, 0, 0, 1});
        shape.layer = layers[i];
        assert_ok(mote_batch_add_shape(layered, &shape));
    }
    const mote_render_pass pass = mote_render_pass_begin(gpu, MOTE_RENDER_PASS(.target = canvas));
    assert_ok(mote_batch_draw_layers(layered, pass, NULL, INT32_MIN, 4));
    mote_draw(pass, green, NULL);
    assert_ok(mote_batch_draw_layers(layered, pass, NULL, 5, INT32_MAX));
    assert_ok(mote_batch_draw_layers(layered, pass, NULL, -9, 3));
    assert_ok(mote_batch_draw_layers(layered, pass, NULL, 5, 4));
    assert_ok(mote_render_pass_end(pass));
}

TEST(something_else_is_drawn_between_two_layers_with_one_upload) {
    const mote_target canvas = test_target(32, 8);
    draw_around_green(test_gpu(), canvas);
    assert_pixel(canvas, 4, 4, 102, 0, 0, 255);
    assert_pixel(canvas, 12, 4, 0, 255, 0, 255);
    assert_pixel(canvas, 20, 4, 51, 0, 0, 255);
    assert_pixel(canvas, 28, 4, 204, 0, 0, 255);

    const mote_renderer gpu = mote_recording_create(NULL);
    draw_around_green(gpu, mote_target_create(gpu, MOTE_TARGET(.width = 32, .height = 8)));
    size_t uploads = 0;
    const mote_event *event;
    for (size_t i = 0; (event = mote_recording_event(gpu, i)); i++) {
        uploads += event->kind == MOTE_EVENT_WRITE && strcmp(event->name, "sprites") == 0;
    }
    assert_int_equal(uploads, 1);
    assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_COPY), 0);
    assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_DRAW), 3);
    mote_renderer_destroy(gpu);
}

TEST(a_quad_after_its_like_is_drawn_as_it_would_be_first) {
    stage_open(MOTE_FILTER_LINEAR);
    const mote_sprite sprite = stage_add("noise", noise_image(16, 16, 1), false);
    const mote_quad plain = mote_quad_at(sprite, 40.25f, 50.5f);
    mote_quad quads[19];
    for (size_t i = 0; i < MOTE_COUNT_OF(quads); i++) {
        quads[i] = plain;
    }
    quads[1].rotation = 1;
    quads[2].scale.x = quads[3].scale.y = -2;
    quads[4].anchor.x = quads[5].anchor.y = 0;
    quads[6].tint.r = quads[7].tint.g = quads[8].tint.b = quads[9].tint.a = 0.5f;
    quads[10].size.x = quads[11].size.y = 30;
    quads[12].region.width = quads[13].region.height = quads[14].region.x = 4;
    quads[15].flip_x = quads[16].flip_y = true;
    quads[17].blend = MOTE_BLEND_ADD;
    quads[18].layer = -1;
    const mote_shape under = mote_shape_circle((mote_vec2){40, 50}, 6, (mote_color){0.5f, 0, 0, 1});
    for (size_t i = 0; i < MOTE_COUNT_OF(quads); i++) {
        assert_ok(mote_batch_add_shape(batch, &under));
        add(quads[i]);
        stage_show(NULL);
        const picture first = shown;
        add(mote_quad_at(sprite, -100, 0));
        assert_ok(mote_batch_add_shape(batch, &under));
        add(quads[i]);
        stage_show(NULL);
        assert_int_equal(largest_difference(&first), 0);
    }
}

TEST(a_quad_after_its_like_is_still_checked) {
    stage_open(MOTE_FILTER_NEAREST);
    const mote_sprite sprite = stage_add("red", solid_image(4, 4, RED), false);
    mote_quad wrong[7];
    for (size_t i = 0; i < MOTE_COUNT_OF(wrong); i++) {
        wrong[i] = mote_quad_at(sprite, 100, 100);
    }
    wrong[0].position.y = wrong[1].rotation = NAN;
    wrong[2].scale.x = wrong[3].position.x = INFINITY;
    wrong[4].blend = (mote_blend)(MOTE_BLEND_ALPHA + 256);
    wrong[5].region.y = 5;
    wrong[6].struct_size = 8;
    const char *const words[] = {"finite", "finite", "finite",   "finite",
                                 "blend",  "region", "mote_quad"};
    for (size_t i = 0; i < MOTE_COUNT_OF(wrong); i++) {
        add(quad_from(sprite, (float)(8 * i), 0));
        const mote_status status = mote_batch_add_quad(batch, &wrong[i]);
        assert_true(status > MOTE_PENDING);
        assert_fails(mote_object_recall(batch.id), status, words[i]);
    }
    stage_show(NULL);
    assert_near(covered_area(), 7 * 16, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_is_drawn_texel_for_texel_flipped_turned_and_cut),
        cmocka_unit_test(a_quad_after_its_like_is_drawn_as_it_would_be_first),
        cmocka_unit_test(a_quad_after_its_like_is_still_checked),
        cmocka_unit_test(a_small_sprite_shows_the_mean_of_its_texels),
        cmocka_unit_test(tints_and_blends_follow_their_formulas),
        cmocka_unit_test(order_is_by_layer_and_then_by_call),
        cmocka_unit_test(shapes_cover_their_areas_with_soft_edges),
        cmocka_unit_test(the_camera_agrees_with_the_picture_at_any_pixel_ratio),
        cmocka_unit_test(an_emitter_shows_a_sprite_where_a_batch_would),
        cmocka_unit_test(copies_look_as_the_same_quads_do),
        cmocka_unit_test(a_quad_takes_nothing_from_an_earlier_one_of_its_sprite),
        cmocka_unit_test(a_wrong_quad_is_reported_and_the_rest_is_drawn),
        cmocka_unit_test(a_million_sprites_are_one_draw_and_a_kept_batch_uploads_nothing),
        cmocka_unit_test(more_sprites_than_one_buffer_holds_are_all_drawn),
        cmocka_unit_test(something_else_is_drawn_between_two_layers_with_one_upload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
