// A host that keeps its own frame, and lends Mote its passes and buffers.
#include "host.h"

#define COVER                                                                                      \
    "@group(0) @binding(0) var<uniform> z: f32;"                                                   \
    "@vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {"                    \
    "    return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, z, 1); }"

// Red from a uniform, green from storage, and blue from a texture.
static const char MIX[] =
    COVER "@group(0) @binding(1) var<uniform> red: f32;"
          "@group(0) @binding(2) var<storage> green: array<f32, 2>;"
          "@group(0) @binding(3) var blue: texture_2d<f32>;"
          "@fragment fn f() -> @location(0) vec4f {"
          "    return vec4f(red, green[0] + green[1], textureLoad(blue, vec2u(), 0).r, 1); }";

static const char ADD[] = "@group(0) @binding(0) var<storage, read_write> green: array<f32, 2>;"
                          "@compute @workgroup_size(1) fn add() { green[1] += 0.25; }";

typedef struct scene {
    mote_shader mix, add;
    mote_buffer green;
    mote_target blue;
} scene;

static scene make_scene(mote_renderer gpu) {
    const scene made = {mote_shader_create(gpu, MIX), mote_shader_create(gpu, ADD),
                        mote_buffer_create(gpu, MOTE_BUFFER(.size = 8)),
                        mote_target_create(gpu, MOTE_TARGET(.width = 1, .height = 1))};
    assert_ok(mote_shader_set_buffer(made.mix, "green", made.green));
    assert_ok(mote_shader_set_buffer(made.add, "green", made.green));
    assert_ok(mote_shader_set_texture(made.mix, "blue", mote_target_texture(made.blue)));
    return made;
}

static void clear_to(mote_renderer gpu, mote_target target, float red) {
    assert_ok(mote_render_pass_end(
        mote_render_pass_begin(gpu, MOTE_RENDER_PASS(.target = target, .clear = {red, 0, 0, 1}))));
}

// Draws into one pixel of the host's pass, through a bundle or not.
static void draw_at(const host *game, WGPURenderPassEncoder lent, bool bundled, int x,
                    mote_shader shader, const mote_draw_desc *draw) {
    const mote_render_pass_desc *desc =
        MOTE_RENDER_PASS(.target = game->shape, .viewport = {x, 0, 1, 1});
    const mote_render_pass pass = bundled ? mote_bundle_begin(game->gpu, desc)
                                          : mote_render_pass_borrow(game->gpu, lent, desc);
    assert_ok(mote_draw(pass, shader, draw));
    assert_int_equal(mote_render_pass_get_info(pass)->format, MOTE_FORMAT_RG11B10_FLOAT);
    assert_near(mote_render_pass_get_viewport(pass).x, x, 0);
    if (!bundled) {
        assert_ok(mote_render_pass_end(pass));
        return;
    }
    WGPURenderBundle bundle;
    assert_ok(mote_bundle_end(pass, &bundle));
    wgpuRenderPassEncoderSetViewport(lent, x, 0, 1, 1, 0, 1);
    wgpuRenderPassEncoderExecuteBundles(lent, 1, &bundle);
    wgpuRenderBundleRelease(bundle);
}

static void submit(host *game) {
    assert_true(host_submit(game));
    assert_ok(mote_host_submitted(game->gpu));
}

// Four cameras, with every kind of change between them.
static void draw_cameras(host *game, const scene *parts, bool bundled, bool one_frame) {
    assert_ok(one_frame ? mote_frame_begin(game->gpu) : MOTE_OK);
    assert_ok(mote_buffer_clear(parts->green, 0, 8));
    WGPURenderPassEncoder pass = host_begin_pass(game, true);
    for (int x = 0; x < HOST_WIDTH; x++) {
        mote_shader_set(parts->mix, "red", MOTE_FLOATS(0.25f * x));
        if (x == 2) {
            assert_ok(mote_buffer_write(parts->green, 0, &(float){0.25f}, 4));
            assert_ok(mote_texture_write(mote_target_texture(parts->blue), NULL, "\xff\0\0", 4));
        } else {
            assert_ok(mote_compute(parts->add, MOTE_DISPATCH(.items = 1)));
            clear_to(game->gpu, parts->blue, x == 1 ? 128 / 255.0f : 0);
        }
        draw_at(game, pass, bundled, x, parts->mix, NULL);
    }
    host_end_pass(pass);
    assert_ok(mote_buffer_clear(parts->green, 0, 4));
    assert_ok(one_frame ? mote_frame_end(game->gpu) : MOTE_OK);
}

TEST(each_lent_draw_keeps_what_it_was_recorded_with_and_steady_frames_make_nothing) {
    for (int way = 0; way < 4; way++) {
        host game = host_open();
        const scene parts = make_scene(game.gpu);
        const mote_renderer_stats *stats = mote_renderer_get_stats(game.gpu);
        uint64_t created = 0;
        for (int frame = 0; frame < 40; frame++) {
            created = frame == 25 ? stats->objects_created : created;
            draw_cameras(&game, &parts, way & 1, way & 2);
            submit(&game);
            assert_frame(&game, 0x004000, 0x408080, 0x80bfff, 0xbfff00);
        }
        assert_int_equal(stats->objects_created, created);
        float green[2];
        assert_ok(mote_buffer_read_wait(parts.green, 0, green, sizeof green));
        assert_memory_equal(green, ((float[]){0, 0.75f}), sizeof green);
        host_close(&game);
    }
}

TEST(lent_draws_outlive_the_renderer) {
    for (int bundled = 0; bundled < 2; bundled++) {
        host game = host_open();
        const scene parts = make_scene(game.gpu);
        draw_cameras(&game, &parts, bundled, false);
        mote_renderer_destroy(game.gpu);
        assert_true(host_submit(&game));
        assert_frame(&game, 0x004000, 0x408080, 0x80bfff, 0xbfff00);
        host_close(&game);
    }
}

TEST(one_batch_serves_several_draws_in_one_lent_pass) {
    host game = host_open();
    const mote_batch batch = mote_batch_create(mote_atlas_create(game.gpu, NULL), NULL);
    WGPURenderPassEncoder lent = host_begin_pass(&game, true);
    const mote_render_pass pass =
        mote_render_pass_borrow(game.gpu, lent, MOTE_RENDER_PASS(.target = game.shape));
    for (int x = 0; x < HOST_WIDTH; x++) {
        const mote_shape square = mote_shape_rectangle((mote_rect){x - 0.5f, -9, 19, 19},
                                                       (mote_color){x & 1, x >> 1, 1, 1});
        mote_batch_clear(batch);
        mote_batch_add_shape(batch, &square);
        mote_render_pass_set_scissor(pass, (mote_rect){x, 0, 1, 1});
        assert_ok(mote_batch_draw(batch, pass, NULL));
    }
    assert_ok(mote_render_pass_end(pass));
    host_end_pass(lent);
    submit(&game);
    assert_frame(&game, 0x0000ff, 0xff00ff, 0x00ffff, 0xffffff);
    host_close(&game);
}

TEST(the_hosts_depth_is_tested_and_sampled_and_its_stencil_is_kept) {
    host game = host_open();
    const mote_texture depth = mote_texture_borrow(game.gpu, game.depth);
    const mote_target textures = mote_target_create(
        game.gpu, MOTE_TARGET(.texture = mote_texture_borrow(game.gpu, game.samples),
                              .resolve = mote_texture_borrow(game.gpu, game.picture)));
    const scene parts = make_scene(game.gpu);
    host_end_pass(host_begin_pass(&game, true));
    submit(&game);

    // Mote's own pass on the host's textures: a wall at 0.25 on the left, and one that is hidden.
    mote_render_pass pass = mote_render_pass_begin(
        game.gpu, MOTE_RENDER_PASS(.target = textures, .depth = depth, .keep_depth = true));
    mote_shader_set(parts.mix, "red", MOTE_FLOATS(1));
    for (int x = 0; x < 2; x++) {
        mote_shader_set(parts.mix, "z", MOTE_FLOATS(0.25f + 0.5f * x));
        mote_render_pass_set_scissor(pass, (mote_rect){x, 0, 1, 1});
        mote_draw(pass, parts.mix, NULL);
    }
    assert_ok(mote_render_pass_end(pass));
    assert_frame(&game, 0xff0000, 0, 0, 0);

    const mote_shader soft = mote_shader_create(
        game.gpu, COVER "@group(0) @binding(1) var depth: texture_depth_multisampled_2d;"
                        "@fragment fn f(@builtin(position) at: vec4f) -> @location(0) vec4f {"
                        "    return vec4f(0, round(8 * abs(textureLoad(depth, vec2u(at.xy), 0) - "
                        "at.z)) / 2, 0, 0); }");
    mote_shader_set(soft, "z", MOTE_FLOATS(0.375f));
    mote_shader_set_texture(soft, "depth", depth);
    WGPURenderPassEncoder lent = host_begin_pass(&game, false);
    mote_render_pass_desc desc = *MOTE_RENDER_PASS(.target = game.shape, .depth = depth);
    pass = mote_render_pass_borrow(game.gpu, lent, &desc);
    assert_fails(mote_render_pass_finish(pass, mote_draw(pass, soft, NULL)), MOTE_ERROR_STATE,
                 "both bound to the shader and drawn into");
    desc.read_only_depth = true;
    pass = mote_render_pass_borrow(game.gpu, lent, &desc);
    assert_ok(
        mote_render_pass_finish(pass, mote_draw(pass, soft, MOTE_DRAW(.blend = MOTE_BLEND_ADD))));
    host_draw_where_stencilled(&game, lent);
    host_end_pass(lent);
    submit(&game);
    assert_frame(&game, 0xff00ff, 0x0080ff, 0x0080ff, 0x0080ff);
    host_close(&game);
}

static WGPUBuffer host_buffer(const host *game, WGPUBufferUsage usage) {
    return wgpuDeviceCreateBuffer(game->device,
                                  &(WGPUBufferDescriptor){.usage = usage, .size = 16});
}

TEST(buffers_pass_both_ways_and_are_used_only_as_they_allow) {
    host game = host_open();
    const scene parts = make_scene(game.gpu);
    WGPUBuffer theirs = host_buffer(&game, WGPUBufferUsage_Indirect | WGPUBufferUsage_CopyDst);
    const mote_buffer counts = mote_buffer_borrow(game.gpu, theirs);
    const mote_buffer ours =
        mote_buffer_create(game.gpu, MOTE_BUFFER(.size = 16, .data = (uint32_t[]){3, 1, 0, 0}));
    assert_int_equal(mote_buffer_size(counts), 16);
    game.encoder = wgpuDeviceCreateCommandEncoder(game.device, NULL);
    wgpuCommandEncoderCopyBufferToBuffer(game.encoder, mote_buffer_share(ours), 0, theirs, 0, 16);
    mote_buffer_destroy(ours);
    WGPURenderPassEncoder lent = host_begin_pass(&game, true);
    mote_shader_set(parts.mix, "red", MOTE_FLOATS(1));
    draw_at(&game, lent, false, 1, parts.mix, MOTE_DRAW(.indirect = counts));
    draw_at(&game, lent, true, 3, parts.mix, MOTE_DRAW(.indirect = counts));
    host_end_pass(lent);

    assert_fails(mote_check(mote_buffer_read(counts, 0, 4).id), MOTE_ERROR_ARGUMENT, "_CopySrc");
    mote_shader_set_buffer(parts.add, "green", counts);
    assert_fails(mote_compute(parts.add, MOTE_DISPATCH(.items = 1)), MOTE_ERROR_ARGUMENT,
                 "_Storage");
    mote_buffer_destroy(counts);
    submit(&game);
    assert_frame(&game, 0, 0xff0000, 0, 0xff0000);
    wgpuBufferRelease(theirs);

    theirs = host_buffer(&game, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);
    assert_fails(mote_check(mote_buffer_borrow(game.gpu, theirs).id), MOTE_ERROR_ARGUMENT,
                 "mapping");
    assert_fails(mote_check(mote_buffer_borrow(test_gpu(), theirs).id), MOTE_ERROR_STATE,
                 "mote_renderer_borrow");
    wgpuBufferRelease(theirs);
    host_close(&game);
}

TEST(mistakes_are_errors) {
    host game = host_open();
    const mote_renderer gpu = game.gpu;
    const scene parts = make_scene(gpu);
    const mote_render_pass_desc *desc = MOTE_RENDER_PASS(.target = game.shape);
    const mote_texture picture = mote_texture_borrow(gpu, game.picture);
    assert_fails(
        mote_check(mote_target_create(gpu, MOTE_TARGET(.texture = picture, .resolve = picture)).id),
        MOTE_ERROR_ARGUMENT, "cannot be resolved");
    assert_fails(mote_check(mote_render_pass_borrow(gpu, NULL, desc).id), MOTE_ERROR_ARGUMENT,
                 "NULL");
    assert_fails(mote_check(mote_bundle_begin(gpu, NULL).id), MOTE_ERROR_HANDLE, "target");

    WGPURenderBundle bundle;
    mote_render_pass pass = mote_bundle_begin(gpu, desc);
    mote_render_pass_set_viewport(pass, (mote_rect){1, 0, 1, 1});
    assert_fails(mote_bundle_end(pass, &bundle), MOTE_ERROR_STATE, "cannot change its viewport");
    assert_null(bundle);
    assert_fails(mote_bundle_end(pass, &bundle), MOTE_ERROR_HANDLE, "destroyed");

    WGPURenderPassEncoder lent = host_begin_pass(&game, true);
    assert_fails(mote_bundle_end(mote_render_pass_borrow(gpu, lent, desc), &bundle),
                 MOTE_ERROR_ARGUMENT, "not from mote_bundle_begin");
    pass = mote_render_pass_borrow(gpu, lent, desc);
    assert_ok(mote_draw(pass, parts.mix, NULL));
    assert_fails(mote_host_submitted(gpu), MOTE_ERROR_STATE, "still open");
    wgpuRenderPassEncoderEnd(lent);
    assert_fails(mote_render_pass_end(pass), MOTE_ERROR_DEVICE, "ended");
    assert_fails(mote_render_pass_end(pass), MOTE_ERROR_HANDLE, "destroyed");
    assert_fails(mote_check(mote_render_pass_borrow(gpu, lent, desc).id), MOTE_ERROR_DEVICE,
                 "ended");
    wgpuRenderPassEncoderRelease(lent);
    submit(&game);

    // Only the host's encoder can find an untrue description.
    lent = host_begin_pass(&game, true);
    pass = mote_render_pass_borrow(
        gpu, lent,
        MOTE_RENDER_PASS(.target =
                             mote_target_create(gpu, MOTE_TARGET(.width = HOST_WIDTH, .height = 1,
                                                                 .describes_only = true))));
    assert_ok(mote_render_pass_finish(pass, mote_draw(pass, parts.mix, NULL)));
    host_end_pass(lent);
    assert_false(host_submit(&game));

    assert_ok(mote_draw(mote_bundle_begin(gpu, desc), parts.mix, NULL)); // and never ended
    host_close(&game);
}

TEST(a_host_that_never_says_it_has_submitted_is_told) {
    host game = host_open();
    const scene parts = make_scene(game.gpu);
    WGPURenderPassEncoder lent = host_begin_pass(&game, true);
    for (int i = 1; i <= 256; i++) {
        draw_at(&game, lent, false, 0, parts.mix, NULL);
        assert_fails(mote_buffer_clear(parts.green, 0, 4), i < 32 ? MOTE_OK : MOTE_ERROR_LIMIT,
                     i < 32 ? "" : "mote_host_submitted");
    }
    assert_fails(mote_check(mote_bundle_begin(game.gpu, MOTE_RENDER_PASS(.target = game.shape)).id),
                 MOTE_ERROR_LIMIT, "mote_host_submitted");
    host_end_pass(lent);
    submit(&game);
    assert_ok(mote_buffer_clear(parts.green, 0, 4));
    host_close(&game);
}

TEST(what_a_lent_draw_writes_is_there_after_the_submit) {
    host game = host_open();
    const scene parts = make_scene(game.gpu);
    const mote_shader mark = mote_shader_create(
        game.gpu, COVER "@group(0) @binding(1) var<storage, read_write> green: f32;"
                        "@fragment fn f() -> @location(0) vec4f { green = 3; return vec4f(); }");
    mote_shader_set_buffer(mark, "green", parts.green);
    WGPURenderPassEncoder lent = host_begin_pass(&game, true);
    const mote_render_pass pass =
        mote_render_pass_borrow(game.gpu, lent, MOTE_RENDER_PASS(.target = game.shape));
    assert_ok(mote_draw(pass, mark, NULL));
    assert_fails(mote_render_pass_finish(pass, mote_draw(pass, parts.mix, NULL)), MOTE_ERROR_STATE,
                 "both read and written");
    assert_fails(mote_buffer_clear(parts.green, 0, 4), MOTE_ERROR_STATE, "A lent draw writes");
    host_end_pass(lent);
    submit(&game);
    float green;
    assert_ok(mote_buffer_read_wait(parts.green, 0, &green, sizeof green));
    assert_near(green, 3, 0);
    host_close(&game);
}

TEST(a_world_is_drawn_softly_in_the_hosts_pass_from_several_cameras) {
    host game = host_open();
    const mote_texture depth = mote_texture_borrow(game.gpu, game.depth);
    mote_emitter_settings settings = mote_emitter_defaults();
    settings.rate = 0;
    settings.bursts = (mote_bursts){1, {{0, 1}}};
    settings.size = (mote_interval){1000, 1000};
    mote_look look = mote_look_defaults();
    look.blend = MOTE_LOOK_ALPHA;
    look.softness = 0;
    look.soft_depth = 4;
    const mote_effect effect = mote_effect_create(
        MOTE_EFFECT(.emitters = MOTE_EMITTER(.settings = &settings, .look = &look),
                    .emitter_count = 1));
    const mote_world world = mote_world_create(game.gpu, NULL);
    mote_world_play(world, effect, MOTE_PLAY(.tint = {1, 0, 0, 1}));
    host_end_pass(host_begin_pass(&game, true));
    WGPURenderPassEncoder lent = host_begin_pass(&game, false);
    // The host's wall is 10 from each camera, and the particle 1 behind it, or 1 or 5 in front.
    const float distances[] = {11, 9, 5};
    for (int x = 0; x < 3; x++) {
        const mote_camera_matrices camera = {
            {[0] = 1, [5] = 1, [10] = 1, [14] = -distances[x], [15] = 1},
            {[0] = 1, [5] = 1, [10] = -0.05f, [15] = 1}};
        const mote_compute_pass compute = mote_compute_pass_begin(game.gpu, NULL);
        const mote_shot *shot = MOTE_SHOT(.target = game.shape, .camera = &camera, .depth = depth);
        assert_ok(mote_compute_pass_finish(compute, mote_world_prepare(world, compute, shot)));
        const mote_render_pass pass =
            mote_render_pass_borrow(game.gpu, lent,
                                    MOTE_RENDER_PASS(.target = game.shape, .read_only_depth = true,
                                                     .viewport = {x, 0, 1, 1}));
        assert_ok(mote_render_pass_finish(pass, mote_world_draw(world, pass)));
    }
    host_end_pass(lent);
    submit(&game);
    assert_frame(&game, 0, 0x400000, 0xff0000, 0);
    mote_effect_destroy(effect);
    host_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            each_lent_draw_keeps_what_it_was_recorded_with_and_steady_frames_make_nothing),
        cmocka_unit_test(lent_draws_outlive_the_renderer),
        cmocka_unit_test(one_batch_serves_several_draws_in_one_lent_pass),
        cmocka_unit_test(the_hosts_depth_is_tested_and_sampled_and_its_stencil_is_kept),
        cmocka_unit_test(buffers_pass_both_ways_and_are_used_only_as_they_allow),
        cmocka_unit_test(a_world_is_drawn_softly_in_the_hosts_pass_from_several_cameras),
        cmocka_unit_test(mistakes_are_errors),
        cmocka_unit_test(a_host_that_never_says_it_has_submitted_is_told),
        cmocka_unit_test(what_a_lent_draw_writes_is_there_after_the_submit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
