// Opacity, light above white, flipbooks that blend and ribbons with an image.
#include "studio.h"

#include "particles/emitter.h"

// A red, a green and a blue frame of 16 x 16, and a clear one whose colour is white.
static mote_texture four_frames(void) {
    uint8_t texels[32][32][4] = {0};
    for (int i = 0; i < 32 * 32; i++) {
        uint8_t *texel = texels[i / 32][i % 32];
        const int frame = i % 32 / 16 + i / 512 * 2;
        memset(texel, frame == 3 ? 255 : 0, 3);
        texel[3] = frame == 3 ? 0 : 255;
        texel[frame % 3] = 255;
    }
    return mote_texture_create(gpu, MOTE_TEXTURE(.width = 32, .height = 32, .pixels = texels,
                                                 .pixels_size = sizeof texels,
                                                 .levels = MOTE_ALL_LEVELS));
}

TEST(opacity_and_a_layers_fade_multiply_the_alpha) {
    for (int way = 0; way < 3; way++) {
        mote_look look = mote_look_defaults();
        look.method = way == 0 ? MOTE_LOOK_SPLAT : MOTE_LOOK_QUADS;
        look.blend = way == 2 ? MOTE_LOOK_ALPHA : MOTE_LOOK_ADD;
        look.opacity = 0.5f;
        look.softness = 0.2f;
        const shown it = show(way % 2, "size=20; speed=0", &look);
        mt_emitter_find(it.emitter)->recipe->fade = 0.8f;
        put(it, 0, 0, 0, "red");
        put(it, 0, 0, 0, "blue");
        frame(it, 0);
        assert_rgb(0, 0, way == 2 ? 255 * 0.4 * 0.6 : 255 * 0.4, 0, 255 * 0.4);
        hide(it);
    }
}

static double from_half(uint16_t bits) {
    return ldexp(1 + (bits & 1023) / 1024.0, (bits >> 10) - 15);
}

TEST(ramps_above_1_emit_that_much) {
    static uint16_t halves[SIZE][SIZE][4];
    const mote_target deep = mote_target_create(
        gpu, MOTE_TARGET(.width = SIZE, .height = SIZE, .format = MOTE_FORMAT_RGBA16_FLOAT));
    for (int way = 0; way < 4; way++) {
        mote_look look = mote_look_defaults();
        look.method = way % 2 ? MOTE_LOOK_SPLAT : MOTE_LOOK_QUADS;
        look.softness = 0.2f;
        const shown it = show(way / 2,
                              "size=20; speed=0; life=2; color_ramp=0,1,1,1,1,1,5,1,0,1;"
                              "color_by_speed=0,2,2,1,1",
                              &look);
        put(it, 0, 0, 0, "white");
        const mote_compute_pass compute = mote_compute_pass_begin(gpu, NULL);
        assert_ok(mote_emitter_record_step(it.emitter, compute, 1));
        assert_ok(mote_emitter_view_prepare(
            it.view, compute, MOTE_SHOT(.target = deep, .camera = &flat, .linear_light = way / 2)));
        assert_ok(mote_compute_pass_end(compute));
        const mote_render_pass pass = mote_render_pass_begin(gpu, MOTE_RENDER_PASS(.target = deep));
        assert_ok(mote_render_pass_finish(pass, mote_emitter_view_draw(it.view, pass)));
        assert_ok(mote_texture_read_wait(mote_target_texture(deep), NULL, halves, sizeof halves));
        const double written[] = {6, 2, 0.5};
        for (int i = 0; i < 3; i++) {
            const double light = way / 2 ? pow((written[i] + 0.055) / 1.055, 2.4) : written[i];
            assert_near(from_half(halves[SIZE / 2][SIZE / 2][i]), light, 0.01 * light);
        }
        hide(it);
    }
    mote_target_destroy(deep);
    mote_emitter_settings settings = settings_from("color_ramp=0,1,1,1,1,1,1,1,1,1");
    settings.color_ramp.stops[1].at = 2;
    assert_fails(mote_check(mote_emitter_create(MOTE_EMITTER(.settings = &settings)).id),
                 MOTE_ERROR_ARGUMENT, "Stop 1");
}

TEST(frames_fade_into_the_next_and_nothing_else) {
    mote_look look = mote_look_defaults();
    look.image = four_frames();
    look.frames[0] = look.frames[1] = 2;
    look.blend = MOTE_LOOK_ALPHA;
    look.blend_frames = true;
    const shown it = show(true, "size=32; speed=0; life=3", &look);
    put(it, 0, 0, 0, "white");
    frame(it, 0.25);
    assert_rgb(15, -16, 191, 64, 0);
    frame(it, 1.25);
    assert_rgb(-16, -16, 0, 128, 128);
    frame(it, 1.25);
    assert_rgb(15, 15, 0, 0, 64);

    look.frame_rate = 1.3f; // at 3.575, so on its way round to the first
    assert_ok(mote_emitter_view_set_look(it.view, &look));
    frame(it, 0);
    assert_rgb(0, 0, 147, 0, 0);

    look.frame_rate = 4 / 2.75f + 1e-5f;
    look.size = 0.1f; // so that it reads coarse levels
    assert_ok(mote_emitter_view_set_look(it.view, &look));
    frame(it, 0);
    assert_rgb(1, -2, 255, 0, 0);

    look.frame_rate = 1.3f;
    look.size = 1;
    look.blend_frames = false;
    assert_ok(mote_emitter_view_set_look(it.view, &look));
    frame(it, 0);
    assert_rgb(0, 0, 0, 0, 0);
    hide(it);
    mote_texture_destroy(look.image);
}

// The ribbon runs from x = -20 to its head at 20, and fades toward its tail.
TEST(an_image_is_stretched_or_repeated_along_a_ribbon) {
    for (int blended = 0; blended < 2; blended++) {
        mote_look look = mote_look_defaults();
        look.image = four_frames();
        look.size = 0;
        look.blend = blended ? MOTE_LOOK_ALPHA : MOTE_LOOK_ADD;
        const shown it = show(
            blended, "size=24; speed=40; direction=1,0,0; trail_points=6; trail_time=1", &look);
        put(it, -20, 0, 0, "white");
        frame(it, 1);
        assert_near(at(10, 0)[0], 194, 4);
        assert_near(at(10, 0)[2], 194, 4);

        look.textured_ribbons = true;
        assert_ok(mote_emitter_view_set_look(it.view, &look));
        frame(it, 0);
        assert_rgb(10, 3, 0, 194, 0);
        assert_rgb(10, -4, 0, 0, 0);
        assert_rgb(-10, 3, 67, 0, 0);
        assert_rgb(-10, -4, 0, 0, 67);

        look.ribbon_repeat = 0.5f;
        assert_ok(mote_emitter_view_set_look(it.view, &look));
        frame(it, 0);
        assert_rgb(15, 3, 0, 226, 0);
        assert_rgb(5, 3, 163, 0, 0);
        assert_rgb(-5, 3, 0, 99, 0);
        frame(it, 0.25); // the copies stay where they were laid
        assert_rgb(5, 3, 99, 0, 0);
        assert_rgb(25, 3, 226, 0, 0);
        hide(it);
        mote_texture_destroy(look.image);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opacity_and_a_layers_fade_multiply_the_alpha),
        cmocka_unit_test(ramps_above_1_emit_that_much),
        cmocka_unit_test(frames_fade_into_the_next_and_nothing_else),
        cmocka_unit_test(an_image_is_stretched_or_repeated_along_a_ribbon),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
