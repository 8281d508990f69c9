// Pictures of emitters, against what the geometry says they should be.
#include "studio.h"

TEST(a_dot_has_its_place_size_and_ramps) {
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        const shown it = show(on_gpu,
                              "size=10; speed=8; size_ramp=0,1, 0.25,1, 0.75,3;"
                              "color_ramp=0,1,1,1,1, 1,1,0,1,0.5",
                              NULL);
        frame(it, 0);
        assert_rgb(0, 0, 0, 0, 0);
        put(it, -9.5f, 0.5f, 0, "#ffff00");
        frame(it, 1);
        assert_vec3(red_light(), -9.5, 8.5, 0.75 * 0.3 * MOTE_PI * 100, 0.3);
        assert_rgb(-10, 8, 191, 96, 0);
        assert_rgb(-5, 8, 96, 48, 0);

        // In perspective, the height at distance d is 2 d tan(field_of_view / 2).
        mote_orbit_camera camera = mote_orbit_camera_defaults();
        camera.yaw = (float)MOTE_PI / 2;
        camera.distance = 54.5f;
        camera.look_at.z = 12;
        camera.field_of_view = (float)MOTE_PI / 2;
        mote_camera_matrices matrices;
        assert_ok(mote_orbit_camera_get_matrices(&camera, SIZE, SIZE, &matrices));
        step_and_draw(it.emitter, it.view, 0, MOTE_SHOT(.target = target, .camera = &matrices),
                      MOTE_RENDER_PASS(.target = target));
        assert_vec3(red_light(), 6, 4.25, 0.75 * 0.3 * MOTE_PI * 25, 0.3);
        hide(it);
    }
}

TEST(splatted_dots_have_the_place_and_light_of_quads) {
    for (int variant = 0; variant < 4; variant++) {
        mote_look look = mote_look_defaults();
        look.method = MOTE_LOOK_SPLAT;
        look.softness = variant < 2 ? 1 : 0.25f;
        const double mean = 1 - look.softness + 0.3 * look.softness * look.softness;
        const shown it = show(variant % 2, "size=12; speed=8; life=1.5", &look);
        put(it, -9.5f, 0.5f, 0, "#800000");
        put(it, 20, 0, 20, "red"); // behind the camera
        frame(it, 1);
        assert_vec3(red_light(), -9.5, 8.5, 128.0 / 255 * mean * MOTE_PI * 36, 0.3);
        frame(it, 1);
        assert_near(red_light().z, 0, 0);
        hide(it);
    }
}

TEST(only_very_many_small_dots_are_splatted_by_default) {
    const struct {
        const char *text;
        uint32_t count;
        bool splatted;
    } cases[] = {{"capacity=50000; size=1", 50000, true},
                 {"capacity=50000; size=1", 10, false},
                 {"capacity=1000; size=30", 1000, false}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        const shown it = show(true, cases[i].text, NULL);
        const uint64_t before = mote_renderer_get_stats(gpu)->buffer_bytes;
        assert_ok(mote_emitter_emit(it.emitter, cases[i].count));
        frame(it, 0);
        assert_true(red_light().z >= 1);
        // The splatter takes 16 bytes for each pixel, and quads 4 for each slot.
        const uint64_t grown = mote_renderer_get_stats(gpu)->buffer_bytes - before;
        const uint64_t expected =
            cases[i].splatted ? 16ULL * SIZE * SIZE : 4ULL * mote_emitter_capacity(it.emitter);
        assert_uint_in_range(grown, expected, expected + 40000);
        hide(it);
        assert_ok(mote_renderer_wait(gpu));
    }
}

TEST(stretch_and_ribbons_lie_along_the_path) {
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        mote_look look = mote_look_defaults();
        look.softness = 0;
        look.stretch = 0.5f;
        look.ribbon_width = 0;
        const shown it = show(
            on_gpu, "size=8; speed=40; direction=1,0,0; trail_points=5; trail_time=0.8", &look);
        put(it, -24, 0.5f, 0, "red");
        for (int i = 0; i < 11; i++) {
            frame(it, 0.1);
        }
        assert_near(red_light().x, 10, 0.1);
        assert_rgb(0, 0, 255, 0, 0);
        assert_rgb(10, 5, 0, 0, 0);

        look.size = 0;
        look.ribbon_width = 1;
        assert_ok(mote_emitter_view_set_look(it.view, &look));
        frame(it, 0);
        for (int x = -16; x < 24; x++) {
            assert_rgb(x, 0, x >= -12 && x < 20 ? 255 * (x + 12.5) / 32 : 0, 0, 0);
            assert_rgb(x, 5, 0, 0, 0);
        }
        hide(it);
    }
}

TEST(a_flipbook_plays_from_one_layer_and_turns) {
    // Layer 1's lower half holds two frames of 2 x 2: red over green, then blue.
    uint8_t texels[2][4][4][4] = {0};
    for (int y = 2; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            texels[1][y][x][x < 2 ? y - 2 : 2] = 255;
            texels[1][y][x][3] = x < 2 ? 255 : 128;
        }
    }
    mote_look look = mote_look_defaults();
    look.image = mote_texture_create(
        gpu, MOTE_TEXTURE(.width = 4, .height = 4, .layers = 2, .pixels = texels,
                          .pixels_size = sizeof texels, .dimension = MOTE_DIMENSION_2D_ARRAY));
    look.layer = 1;
    look.uv = (mote_rect){0, 0.5f, 1, 0.5f};
    look.frames[0] = 2;
    const shown it = show(false, "size=32; speed=0; life=4; spin=1.5708", &look);
    put(it, 0, 0, 0, "white");
    frame(it, 0);
    assert_rgb(15, 15, 255, 0, 0);
    assert_rgb(-16, -16, 0, 255, 0);
    assert_rgb(16, 0, 0, 0, 0);
    frame(it, 1);
    assert_rgb(-12, 0, 255, 0, 0);
    frame(it, 2);
    assert_rgb(-12, 0, 0, 0, 128);

    look.layer = 2;
    assert_fails(mote_emitter_view_set_look(it.view, &look), MOTE_ERROR_ARGUMENT, "'layer' is 2");
    assert_ok(mote_emitter_view_set_look(it.view, NULL));
    frame(it, 0);
    assert_rgb(0, 0, 255, 255, 255);
    assert_rgb(15, 15, 0, 0, 0);
    hide(it);
}

TEST(an_overlap_keeps_its_color_while_others_come_and_go) {
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        mote_look look = mote_look_defaults();
        look.blend = MOTE_LOOK_ALPHA;
        look.softness = 0;
        const shown it = show(on_gpu, "size=4; speed=0; life=0.01,0.1; capacity=3000", &look);
        assert_ok(mote_emitter_teleport(it.emitter, (mote_vec3){20, 20, 0}));
        assert_ok(mote_emitter_emit(it.emitter, 1000));
        assert_ok(mote_emitter_set(it.emitter, "life", MOTE_FLOATS(100)));
        put(it, 0.5f, 0.5f, 0, "#ff000080");
        put(it, 0.5f, 0.5f, 0, "#00ff0080");
        put(it, 0.5f, 0.5f, -1, "#0000ff");
        assert_ok(mote_emitter_set(it.emitter, "life", MOTE_FLOATS(0.01f, 0.1f)));
        assert_ok(mote_emitter_teleport(it.emitter, (mote_vec3){20, 20, 0}));
        assert_ok(mote_emitter_set(it.emitter, "rate", MOTE_FLOATS(20000)));
        for (int i = 0; i < 8; i++) {
            frame(it, DT);
            assert_rgb(0, 0, 64, 128, 63);
        }
        hide(it);
    }
}

TEST(the_nearest_of_thousands_is_on_top) {
    mote_look look = mote_look_defaults();
    look.blend = MOTE_LOOK_ALPHA;
    look.softness = 0;
    const shown it = show(false, "shape=box; extent=60,60,10; size=6; speed=0", &look);
    assert_ok(mote_emitter_set(it.emitter, "colors", mote_string("red,lime,blue")));
    assert_ok(mote_emitter_emit(it.emitter, 4500));
    frame(it, 0);
    size_t count = 0, checked = 0;
    const mote_particle *particles = particles_of(it.emitter, 0, &count);
    for (int i = 0; i < 56 * 56; i++) {
        const int x = i % 56 - 28, y = i / 56 - 28;
        mote_particle top = {.position.z = -9};
        for (size_t k = 0; k < count; k++) {
            const mote_vec3 p = particles[k].position;
            if (p.z > top.position.z && hypotf(p.x - x - 0.5f, p.y - y - 0.5f) < 3) {
                top = particles[k];
            }
        }
        if (hypotf(top.position.x - x - 0.5f, top.position.y - y - 0.5f) < 2) {
            assert_rgb(x, y, top.color.r * 255, top.color.g * 255, top.color.b * 255);
            checked++;
        }
    }
    assert_true(checked > 1000);
    hide(it);
}

TEST(the_hosts_depth_hides_and_fades_particles) {
    const mote_target deep =
        mote_target_create(gpu, MOTE_TARGET(.width = SIZE, .height = SIZE, .depth = true));
    const mote_shader wall = mote_shader_create(
        gpu, "@group(0) @binding(0) var<uniform> depth: f32;\n"
             "struct Out { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }\n"
             "@fragment fn wall() -> Out { return Out(vec4f(), depth); }");
    assert_ok(mote_shader_set(wall, "depth", MOTE_DOUBLES((10 - 0.1) / (1000 - 0.1))));
    for (int variant = 0; variant < 4; variant++) {
        const bool soft = variant % 2;
        mote_look look = mote_look_defaults();
        look.soft_depth = 4;
        look.method = variant < 2 ? MOTE_LOOK_QUADS : MOTE_LOOK_SPLAT;
        const shown it = show(false, "size=8; speed=0", &look);
        put(it, -19.5f, 0.5f, -1, "red");
        put(it, 0.5f, 0.5f, 1, "red");
        put(it, 20.5f, 0.5f, 5, "red");
        mote_shot shot = *MOTE_SHOT(.target = deep, .camera = &flat);
        shot.depth = soft ? mote_target_depth_texture(deep) : shot.depth;
        assert_ok(mote_render(wall, deep));
        step_and_draw(it.emitter, it.view, 0, &shot,
                      MOTE_RENDER_PASS(.target = deep, .keep = true, .read_only_depth = true));
        assert_rgb(-20, 0, 0, 0, 0);
        assert_rgb(0, 0, soft ? 64 : 255, 0, 0);
        assert_rgb(20, 0, 255, 0, 0);
        hide(it);
    }
}

TEST(slow_motion_only_goes_forward_and_a_pause_is_still) {
    const shown it = show(false, "size=8; speed=300; gravity=0,-2000,0; position=0,-20,0", NULL);
    const mote_stepper stepper = mote_stepper_create(NULL);
    const mote_steps *steps = mote_stepper_get_steps(stepper);
    assert_ok(mote_stepper_set_time_scale(stepper, 0.1));
    assert_ok(mote_emitter_emit(it.emitter, 1));
    run(it.emitter, 1, DT);
    float height = -100;
    for (int i = 0; i < 160; i++) {
        assert_ok(mote_stepper_set_paused(stepper, i >= 60));
        assert_ok(mote_stepper_advance(stepper, 1.0 / 144));
        const float offset = (float)(steps->ahead - steps->step);
        step_and_draw(it.emitter, it.view, steps->count * DT,
                      MOTE_SHOT(.target = target, .camera = &flat, .time_offset = offset),
                      MOTE_RENDER_PASS(.target = target));
        assert_true(i < 60 ? red_light().y > height : red_light().y == height);
        height = red_light().y;
    }
    mote_stepper_destroy(stepper);
    hide(it);
}

static void system_frame(mote_renderer renderer, mote_particle_system system, mote_target into) {
    assert_ok(mote_frame_begin(renderer));
    const mote_compute_pass compute = mote_compute_pass_begin(renderer, NULL);
    assert_ok(mote_particle_system_step(system, compute, DT));
    assert_ok(mote_particle_system_prepare(system, compute, MOTE_SHOT(.target = into)));
    assert_ok(mote_compute_pass_end(compute));
    const mote_render_pass pass =
        mote_render_pass_begin(renderer, MOTE_RENDER_PASS(.target = into));
    assert_ok(mote_particle_system_draw(system, pass));
    assert_ok(mote_render_pass_end(pass));
    assert_ok(mote_frame_end(renderer));
}

TEST(a_steady_frame_makes_nothing_and_sends_nothing_for_each_particle) {
    counting_allocator counts = {0};
    const mote_renderer recorder =
        mote_recording_create(MOTE_RECORDING(.allocator = counting_hooks(&counts)));
    const mote_target into = mote_target_create(recorder, MOTE_TARGET(.width = 8, .height = 8));
    busy sample;
    describe_busy(&sample, 30000);
    sample.settings.trail_points = 0;
    const mote_particle_system_desc *desc =
        MOTE_PARTICLE_SYSTEM(.emitters = &sample.desc, .emitter_count = 1);
    const mote_particle_system system = mote_particle_system_create(recorder, desc);
    const mote_renderer_stats *stats = mote_renderer_get_stats(recorder);
    assert_uint_in_range(stats->buffer_bytes, 90000 * (4 * 40 + 20), 90000 * (4 * 42 + 20));
    for (int i = 0; i < 5; i++) {
        system_frame(recorder, system, into);
    }
    const size_t allocations = counts.made;
    assert_ok(mote_recording_clear(recorder));
    sample.settings.rate = 5;
    assert_ok(mote_particle_system_set_desc(system, desc));
    system_frame(recorder, system, into);
    assert_int_equal(mote_recording_count(recorder, MOTE_EVENT_CREATE), 0);
    assert_int_equal(mote_recording_count(recorder, MOTE_EVENT_SUBMIT), 1);
    assert_int_equal(mote_recording_count(recorder, MOTE_EVENT_DRAW),
                     4 * 2); // splats, and large dots
    assert_uint_in_range(mote_recording_bytes(recorder, MOTE_EVENT_WRITE), 1, 32768);
    assert_int_equal(counts.made, allocations);
    assert_near(mote_emitter_get_settings(mote_particle_system_emitter(system, 0))->rate, 5, 0);

    sample.desc.field_count--;
    assert_fails(mote_particle_system_set_desc(system, desc), MOTE_ERROR_STATE, "7 fields");
    mote_particle_system_destroy(system);
    mote_renderer_destroy(recorder);
    assert_int_equal(counts.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dot_has_its_place_size_and_ramps),
        cmocka_unit_test(splatted_dots_have_the_place_and_light_of_quads),
        cmocka_unit_test(only_very_many_small_dots_are_splatted_by_default),
        cmocka_unit_test(stretch_and_ribbons_lie_along_the_path),
        cmocka_unit_test(a_flipbook_plays_from_one_layer_and_turns),
        cmocka_unit_test(an_overlap_keeps_its_color_while_others_come_and_go),
        cmocka_unit_test(the_nearest_of_thousands_is_on_top),
        cmocka_unit_test(the_hosts_depth_hides_and_fades_particles),
        cmocka_unit_test(slow_motion_only_goes_forward_and_a_pause_is_still),
        cmocka_unit_test(a_steady_frame_makes_nothing_and_sends_nothing_for_each_particle),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
