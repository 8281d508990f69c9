// Programs that step particles, on both processors, against values worked out by hand.
#include "rig.h"

#include "support/scratch.h"

#include <stdio.h>

#define STILL "'name': 'e', 'rate': 0, 'speed': 0, 'life': 10, "
#define ONE STILL "'bursts': [[0, 1, 0, 0]], "
#define MANY(count) STILL "'bursts': [[0, " #count ", 0, 0]], "
#define UNIFORM(number) "@group(1) @binding(" #number ") var<uniform> "

// It has a kernel of its own on the GPU, whatever its size.
#define LARGE "'look': {'method': 'splat'}, "

static void a_spring_swings_as_its_steps_say(void **state) {
    const mote_world world = world_on(state, NULL);
    for (int large = 0; large < 2; large++) {
        const mote_effect effect = effect_of(
            "{" ONE "%s'params': {'pull': 9}, " CODE("struct Attributes { home: vec3f }" UNIFORM(
                0) "pull: f32;"
                   "fn spawn() { attributes.home = vec3f(1, 2, 3); particle.velocity.z = 1; }"
                   "fn update(dt: f32) {"
                   "  particle.velocity += (attributes.home - particle.position) * pull * dt; "
                   "}") "}",
            large ? LARGE : "");
        const mote_instance instance = play(world, effect, MOTE_PLAY(.position = {100, 0, 0}));
        advance(world, 45, DT);
        double position[3] = {0}, velocity[3] = {0, 0, 1};
        for (int step = 0; step < 45 * 3; step++) {
            const int axis = step % 3;
            position[axis] += velocity[axis] * DT;
            velocity[axis] += (axis + 1 - position[axis]) * 9 * DT;
        }
        const mote_particle got = the_particle(instance, NULL);
        assert_at(got.position, 100 + position[0], position[1], position[2], 1e-4);
        assert_at(got.velocity, velocity[0], velocity[1], velocity[2], 1e-4);
    }
    mote_world_destroy(world);
}

static void each_instance_has_its_own_uniforms(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of(
        "{" ONE "'params': {'u.lights[1].at': [4, 5, 6], 'list': [[1, 2, 3, 4], [5, 6, 7, 8]],"
        "                   'turn': [0, 1, -1, 0]}, " CODE(
            "struct Light { gain: f32, at: vec3f } struct All { first: i32, lights: array<Light, "
            "3> }" UNIFORM(0) "u: All;" UNIFORM(1) "list: array<vec4f, 8>;" UNIFORM(
                2) "turn: mat2x2f;" UNIFORM(3) "which: u32; // @default 1\\n"
                                               "fn gain(light: Light) -> f32 { return light.gain; }"
                                               "fn update(dt: f32) { let all = u;"
                                               "  particle.position = u.lights[which].at + "
                                               "list[which + u32(u.first)].zyx;"
                                               "  particle.size = 1 + gain(all.lights[2]);"
                                               "  particle.color = vec4f(turn * vec2f(0.5, -0.25), "
                                               "list[99u * which].x, 1); }") "}");
    const mote_override first = {mote_effect_find(effect, "e.which"), MOTE_UINTS(0)};
    const mote_instance plain = play(world, effect, NULL);
    const mote_instance other =
        play(world, effect, MOTE_PLAY(.overrides = &first, .override_count = 1));
    const mote_instance third = play(world, effect, NULL);
    assert_ok(
        mote_instance_set(third, mote_effect_find(effect, "e.u.lights[2].gain"), MOTE_FLOATS(2)));
    assert_ok(
        mote_instance_set(third, mote_effect_find(effect, "e.list"), MOTE_FLOATS(9, 9, 9, 9)));
    advance(world, 1, 1e-6);
    assert_at(the_particle(plain, NULL).position, 11, 11, 11, 1e-5);
    assert_at(the_particle(other, NULL).position, 3, 2, 1, 1e-5);
    assert_at(the_particle(third, NULL).position, 4, 5, 6, 1e-5);
    assert_near(the_particle(plain, NULL).size, 1, 0);
    assert_near(the_particle(third, NULL).size, 3, 0);
    const mote_color color = the_particle(plain, NULL).color;
    assert_at(((mote_vec3){color.r, color.g, color.b}), 0.25, 0.5, 0, 0); // the last of the list
    mote_world_destroy(world);
}

static void attributes_of_every_type_are_kept_as_an_emitter_grows(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of("{" MANY(40) CODE(
        "struct Inner { on: bool, count: i32 }"
        "struct Attributes { turn: mat2x2f, inner: array<Inner, 2>, bits: u32, at: vec2f }"
        "var<private> calls = 10;"
        "fn spawn() { attributes.turn[1].x = f32(particle.id); attributes.bits = 0xffc00001u; }"
        "fn update(dt: f32) { calls++; let i = particle.id %% 2;"
        "  attributes.inner[i].count -= calls; attributes.inner[i].on = !attributes.inner[i].on;"
        "  particle.position = vec3f(attributes.turn[1][0] + attributes.at.y, "
        "f32(attributes.inner[i].count),"
        "    f32(attributes.inner[i].on) + f32(attributes.inner[1 - i].count) + "
        "f32(attributes.bits & 0xffu) * 10); }") "}");
    const mote_instance instance = play(world, effect, NULL);
    advance(world, 2, DT);
    assert_ok(mote_instance_emit(instance, NULL, MOTE_EMIT(.count = 3000)));
    advance(world, 1, DT);
    size_t count = 0;
    const mote_particle *all = particles_in(instance, NULL, 0, &count);
    assert_int_equal(count, 3040);
    for (size_t i = 0; i < count; i++) {
        assert_at(all[i].position, i, i < 40 ? -33 : -11, 11, 0);
    }
    mote_world_destroy(world);
}

// Eight bits would never take a step that small.
static void colors_sizes_and_rotations_change_by_any_amount_and_ramps_still_apply(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect =
        effect_of("{" ONE "'size': 2, 'rotation': 1, 'spin': 3, 'colors': "
                  "['#ff0000'],"
                  "'size_ramp': [[0, 1], [1, 11]], 'color_ramp': [[0, [1, "
                  "1, 0.5, 1]]], " CODE("fn update(dt: f32) { particle.color += vec4f(0, "
                                        "0.01, 4, -0.01) * dt;"
                                        "  particle.size += dt; particle.rotation -= 0.5 * "
                                        "dt; }") "},"
                                                 "{'name': 'gone', 'rate': 0, 'bursts': [[0, "
                                                 "1, 0, 0]], 'life': 5, " CODE(
                                                     "fn spawn() { particle.size = 0; }") "}");
    const mote_instance instance = play(world, effect, NULL);
    advance(world, 60, DT);
    const mote_particle got = the_particle(instance, NULL);
    assert_at(((mote_vec3){got.color.g, got.color.b, got.color.a}), 0.01, 2, 0.99, 1e-4);
    assert_near(got.size, 3 * 2, 1e-3);
    assert_near(got.rotation, 1 - 0.5 + 3, 1e-4);
    assert_near(the_particle(instance, "gone").size, 0, 1e-20);
    mote_world_destroy(world);
}

// Each birth has its own moment, and gets only the rest of its step.
static void a_stream_has_no_bands(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect =
        effect_of("{'rate': 600, 'speed': 0, 'life': 10, 'prewarm': 0.5, " CODE(
            "struct Attributes { born: f32, lived: f32 }" UNIFORM(
                0) "time: f32;"
                   "fn spawn() { attributes.born = time + particle.age; }"
                   "fn update(dt: f32) { attributes.lived += dt;"
                   "  particle.position = vec3f(attributes.born, attributes.lived, time); }") "}");
    const mote_instance instance = play(world, effect, NULL);
    advance(world, 6, DT);
    size_t count = 0;
    const mote_particle *all = particles_in(instance, NULL, 0, &count);
    assert_int_equal(count, 360);
    for (size_t i = 0; i < count; i++) {
        const double born = (double)(i + 1) / 600 - 0.5;
        assert_at(all[i].position, born, 0.1 - born, 0.1, 1e-5);
    }
    mote_world_destroy(world);
}

static void kill_ends_a_life_now_and_in_spawn_before_it_starts(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of("{" MANY(100) CODE(
        "fn spawn() { if particle.id %% 2 == 1 { kill(); } particle.position.x = f32(particle.id); "
        "}"
        "fn update(dt: f32) { if particle.position.x >= 60 && time > 0.11 { kill(); }"
        "  if particle.id == 0 { particle.position.y = bitcast<f32>(0x7fc00000u + particle.id); } "
        "}") ", 'children': [{'name': 'ash', 'speed': 0, 'life': 10, 'trigger': {'count': 2}}]}");
    const mote_instance instance = play(world, effect, MOTE_PLAY(.report_deaths = true));
    advance(world, 1, 0);
    assert_int_equal(count_in(instance, "e"), 50);
    advance(world, 6, DT);
    assert_int_equal(count_in(instance, "e"), 49);
    assert_int_equal(count_in(instance, "ash"), 0);
    advance(world, 1, DT);
    assert_int_equal(count_in(instance, "e"), 29);
    assert_int_equal(count_in(instance, "ash"), 40);
    mote_particle_event events[64];
    assert_int_equal(events_of(world, events, 64), 20);
    for (int i = 0; i < 20; i++) {
        assert_true(events[i].kind == MOTE_ON_DEATH && events[i].particle >= 60);
        assert_at(events[i].position, events[i].particle, 0, 0, 0);
    }
    mote_world_destroy(world);
}

static void run_for(mote_world world, int steps) {
    for (int i = 0; i < steps; i += 6) {
        advance(world, 6, DT);
        assert_ok(mote_renderer_wait(test_gpu()));
    }
}

static void a_program_may_lengthen_and_shorten_lives(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of("{'rate': 600, 'duration': 1, 'life': 0.1, " CODE(
        "fn spawn() { particle.life = 2; }"
        "fn update(dt: f32) { if particle.id < 100 && time > 1.5 { particle.life = 0.5; } }") "}");
    const mote_instance instance = play(world, effect, NULL);
    run_for(world, 72);
    assert_int_equal(count_in(instance, NULL), 600);
    run_for(world, 36);
    assert_int_equal(count_in(instance, NULL), 500);
    run_for(world, 66);
    assert_uint_in_range(count_in(instance, NULL), 59, 61);
    assert_false(mote_instance_is_done(instance));
    run_for(world, 48);
    assert_true(mote_instance_is_done(instance));
    assert_int_equal(mote_world_count(world).dropped, 0);
    mote_world_destroy(world);
}

static void an_event_reaches_children_and_the_host(void **state) {
    const mote_world world = world_on(state, NULL);
    for (int large = 0; large < 2; large++) {
        const mote_effect effect = effect_of(
            "{" MANY(70) "%s'size': 0.5, 'rotation': 2, " CODE(
                "struct Mark { on: bool, at: vec2f } struct Attributes { marks: array<Mark, 2> }"
                "fn spawn() { particle.position.x = f32(particle.id); particle.color.g = 3;"
                "  attributes.marks[1] = Mark(true, vec2f(0, f32(particle.id) * 2)); }"
                "fn update(dt: f32) { if particle.id %% 10 == 3 && abs(time - 0.05) < 0.001 {"
                "  raise(1000 + particle.id); } }") ", 'children': [{'name': 'child', 'speed': 0, "
                                                    "'life': 10, 'trigger': {'on': 'event', "
                                                    "'count': 3}, " CODE("fn spawn() { let mark = "
                                                                         "parent.attributes.marks["
                                                                         "1];"
                                                                         "  particle.position.y = "
                                                                         "select(-1.0, mark.at.y, "
                                                                         "mark.on); "
                                                                         "particle.position.z = "
                                                                         "f32(parent.event - "
                                                                         "parent.id);"
                                                                         "  particle.color = "
                                                                         "parent.color; "
                                                                         "particle.size = "
                                                                         "parent.size + "
                                                                         "parent.rotation + "
                                                                         "parent.life + "
                                                                         "parent.age; }") "}]}",
            large ? LARGE : "");
        const mote_instance instance =
            play(world, effect, MOTE_PLAY(.position = {0, 0, 5}, .report_raised = true));
        advance(world, 10, DT);
        size_t count = 0;
        const mote_particle *children = particles_in(instance, "child", 0, &count);
        assert_int_equal(count, 21);
        for (size_t i = 0; i < count; i++) {
            assert_int_equal((int)children[i].position.x % 10, 3);
            assert_at(children[i].position, children[i].position.x, 2 * children[i].position.x,
                      1005, 0);
            assert_near(children[i].color.g, 3, 0);
            assert_near(children[i].size, 12.55, 1e-4);
            assert_near(children[i].age, 7 * DT, 1e-5);
        }
        mote_particle_event events[16];
        assert_int_equal(events_of(world, events, 16), 7);
        for (uint32_t i = 0; i < 7; i++) {
            assert_int_equal(events[i].kind, MOTE_ON_EVENT);
            assert_int_equal(events[i].value, 1003 + 10 * i);
            assert_at(events[i].position, 3 + 10 * i, 0, 5, 0);
        }
        assert_ok(mote_instance_kill(instance));
    }
    mote_world_destroy(world);
}

static void an_event_in_every_step_loses_no_birth(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of("{" MANY(50) CODE(
        "fn update(dt: f32) { raise(0); }") ", 'children': [{'name': 'child', 'life': 10, "
                                            "'trigger': {'on': 'event'}}]}");
    const mote_instance instance = play(world, effect, NULL);
    run_for(world, 180);
    assert_int_equal(count_in(instance, "child"), 50 * 180);
    mote_world_destroy(world);
}

static void it_follows_fields_and_colliders(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of(
        "{" ONE
        "'position': [0, 1.25, 0], 'fields': [{'type': 'uniform', 'acceleration': [0, -10, 0]}],"
        "'colliders': [{'bounce': 1}], " CODE(
            "fn update(dt: f32) { if particle.hit { particle.size = time; particle.velocity.x += "
            "1; } }") "}");
    const mote_instance instance = play(world, effect, NULL);
    advance(world, 80, 0.012);
    const mote_particle got = the_particle(instance, NULL);
    assert_near(got.size, 0.504, 1e-5);
    assert_at(got.position, 0.96 - 0.504, 1.25 - 5 * 0.04 * 0.04, 0, 2e-3);
    mote_world_destroy(world);
}

static void it_sees_its_instance_and_the_pointer(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect =
        effect_of("{" ONE CODE("fn update(dt: f32) { particle.position = select(vec3f(), "
                               "pointer.position, pointer.over && pointer.down);"
                               "  particle.color = vec4f(instance.position + instance.from_world * "
                               "vec4f(12, 0, 0, 1), 1) / instance.tint; }") "}");
    const mote_instance instance = play(
        world, effect, MOTE_PLAY(.position = {10, 20, 30}, .scale = 2, .tint = {0.5f, 1, 1, 1}));
    assert_ok(mote_world_set_pointer(world, (mote_vec3){1, 2, 3}, MOTE_POINTER_DOWN));
    advance(world, 1, DT);
    const mote_particle got = the_particle(instance, NULL);
    assert_at(got.position, 1, 2, 3, 1e-5);
    assert_at(((mote_vec3){got.color.r, got.color.g, got.color.b}), 11, 10, 15, 1e-5);
    assert_true(isinf(mote_instance_bounds(instance).radius));
    mote_world_destroy(world);
}

#define RANDOM_PROGRAM                                                                             \
    CODE("struct Attributes { first: f32 }"                                                        \
         "fn spawn() { attributes.first = random_fixed(7); particle.position.x = "                 \
         "random_between(2, 4); }"                                                                 \
         "fn update(dt: f32) { particle.position.y += random() - 0.5; particle.position.z = "      \
         "random_fixed(7) - attributes.first;"                                                     \
         "  particle.color = vec4f(random_direction() + 1, random_fixed(7)); }")

TEST(random_numbers_are_even_repeat_and_are_the_same_on_both) {
    const mote_effect effect = effect_of("{" MANY(4000) RANDOM_PROGRAM "}");
    const mote_particle *all[2];
    size_t count = 0;
    for (int gpu = 0; gpu < 2; gpu++) {
        const mote_world world = world_on(&(void *){gpu ? "GPU" : NULL}, NULL);
        const mote_instance other = play(world, effect, MOTE_PLAY(.seed = 2));
        const mote_instance instance = play(world, effect, MOTE_PLAY(.seed = 1));
        advance(world, 12, DT);
        const float others = particles_in(other, NULL, gpu, &count)->position.x;
        all[gpu] = particles_in(instance, NULL, gpu, &count);
        assert_true(all[gpu]->position.x != others);
        mote_world_destroy(world);
    }
    double mean = 0, variance = 0, up = 0;
    for (size_t i = 0; i < count; i++) {
        const mote_particle *it = &all[0][i];
        assert_at(all[1][i].position, it->position.x, it->position.y, 0, 1e-5);
        assert_near(hypot(hypot(it->color.r - 1, it->color.g - 1), it->color.b - 1), 1, 1e-5);
        mean += it->position.x / 4000;
        variance += it->position.y * it->position.y / 4000;
        up += (it->color.g > 1.5) / 4000.0;
    }
    assert_near(mean, 3, 0.04);
    assert_near(variance, 1, 0.08); // twelve even draws
    assert_near(up, 0.25, 0.03);
}

// The kernels have functions and variables of these names.
static void its_names_are_its_own_and_the_library_joins_itself(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of(
        "{" ONE CODE("struct Run { work: f32 } const births = 2.0; var<private> run: Run;" UNIFORM(
            0) "distance: f32; // @default 3\\n"
               "fn circle(x: f32) -> f32 { return x * births; } fn item_index() -> f32 { return 5; "
               "}"
               "fn random() -> f32 { return 0.25; } fn pointer() -> f32 { return 7; }"
               "fn spawn() { run.work = circle(distance); particle.position.x = run.work + "
               "random(); }"
               "fn update(dt: f32) { let births = item_index() + pointer(); particle.position.y = "
               "births;"
               "  particle.position.z = remap(0.5, 0, 1, 10, 20) + rotate_2d(0.0)[0][0]; }") "}");
    const mote_instance instance = play(world, effect, NULL);
    advance(world, 1, DT);
    assert_at(the_particle(instance, NULL).position, 6.25, 12, 16, 1e-5);
    mote_world_destroy(world);
}

static void it_reads_textures(void **state) {
    const mote_world world = world_on(state, NULL);
    mote_effect effects[2];
    for (int i = 0; i < 2; i++) {
        uint8_t pixels[] = {0, 0, 0, 51, 200, 100, (uint8_t)(100 * i), 51};
        const char *path = scratch_path(i ? "b é.png" : "a.png");
        assert_ok(mote_image_write_png(path, &(mote_image){2, 1, pixels}));
        effects[i] =
            effect_of("{" ONE "'params': {'map': '%s'}, " CODE(
                          "@group(1) @binding(0) var map: texture_2d<f32>; @group(1) @binding(1) "
                          "var map_sampler: sampler;"
                          "fn spawn() { particle.color = textureLoad(map, vec2(1, 0), 0); }"
                          "fn update(dt: f32) { particle.position = textureSampleLevel(map, "
                          "map_sampler, vec2f(0.5), 0).rgb * 255; }") "}",
                      path);
    }
    const mote_instance both[] = {play(world, effects[0], NULL), play(world, effects[1], NULL)};
    advance(world, 1, DT);
    for (int i = 0; i < 2; i++) {
        assert_at(the_particle(both[i], NULL).position, 100, 50, 50 * i, 1);
        assert_near(the_particle(both[i], NULL).color.r, 200 / 255.0, 1e-6);
        assert_near(the_particle(both[i], NULL).color.a, 0.2, 1e-6);
    }
    assert_fails(
        mote_instance_set(both[0], mote_effect_find(effects[0], "e.map"), mote_string("a.png")),
        MOTE_ERROR_STATE, "cannot have its own 'map'");
    mote_world_destroy(world);
}

static void a_target_gives_its_colour_to_one_that_a_program_coloured(void **state) {
    const mote_world world = world_on(state, NULL);
    const char *path = scratch_path("orange.png");
    assert_ok(mote_image_write_png(path, &(mote_image){1, 1, (uint8_t[]){255, 102, 0, 255}}));
    const mote_effect effect =
        effect_of("{" ONE "'fields': [{'type': 'target', 'source': '%s'}], " CODE(
                      "fn spawn() { particle.color = vec4f(0, 0, 1, 0.5); }") "}",
                  path);
    const mote_instance instance = play(world, effect, NULL);
    advance(world, 300, DT);
    const mote_color color = the_particle(instance, NULL).color;
    assert_at(((mote_vec3){color.r, color.g, color.b}), 1, 0.4, 0, 0.01);
    assert_near(color.a, 0.5, 0);
    mote_world_destroy(world);
}

static mote_status step_once(mote_world world) {
    const mote_compute_pass pass = mote_compute_pass_begin(test_gpu(), NULL);
    const mote_status status = mote_world_step(world, pass, DT);
    char message[MOTE_MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s", mote_error());
    assert_ok(mote_compute_pass_end(pass));
    assert_ok(mote_renderer_wait(test_gpu()));
    return status == MOTE_OK ? status : mote_fail(status, "%s", message);
}

static void a_loop_that_never_ends_is_cut_off_and_named(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of(
        "{" ONE "'wgsl': {'code': ["
        "'fn few() -> f32 { for (var i = 0; i < 3; i++) { if i == 2 { return 1; } } return 2; }',"
        "'fn endless() -> f32 {',"
        "'  loop { particle.position.x += 1; if particle.age < -1 { return 5; } }',"
        "'}',"
        "'fn update(dt: f32) { if time < 0.02 { particle.position.y = few() + endless() + 10 * "
        "few(); } }']}},"
        "{'name': 'other', 'rate': 60, 'life': 10}");
    const mote_instance instance = play(world, effect, NULL);
    mote_status status = MOTE_OK;
    int steps = 0;
    for (; steps < 3 && status == MOTE_OK; steps++) {
        status = step_once(world);
    }
    assert_fails(status, MOTE_ERROR_LIMIT, "code:3:3: This loop was cut off");
    assert_at(the_particle(instance, NULL).position, MOTE_PROGRAM_MAX_TURNS - 3, 21, 0, 0);
    assert_int_equal(count_in(instance, "other"), steps);
    advance(world, 20, DT);
    mote_world_destroy(world);
}

static void a_custom_field_in_wgsl_runs_on_both(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect =
        effect_of("{" ONE "'position': [1, 0, 0], 'fields': [{'type': 'custom', 'name': 'spring', "
                  "'strength': 2, " CODE("fn spring(p: vec3f, v: vec3f, t: f32) -> vec3f { "
                                         "return vec3f(-2 * p.x, 1 - v.y, t); }") "}]}");
    const mote_instance instance = play(world, effect, NULL);
    advance(world, 240, 1.0 / 240);
    assert_at(the_particle(instance, NULL).position, cos(2), 1 - (1 - exp(-2)) / 2, 1.0 / 3, 4e-3);
    mote_world_destroy(world);
}

TEST(a_shader_of_ones_own_reads_the_particles) {
    const mote_world world = world_on(&(void *){"GPU"}, NULL);
    const mote_effect effect = effect_of("{" MANY(50) "'rotation': 2, 'size': [1, 2], " CODE(
        "struct Attributes { a: f32, b: vec2f }"
        "fn spawn() { particle.position.x = f32(particle.id); attributes.b.y = f32(particle.id) / "
        "2;"
        "  particle.color.b = 4; if particle.id == 7 { kill(); } }") "}");
    play(world, effect, NULL);
    const mote_instance instance =
        play(world, effect, MOTE_PLAY(.position = {0, 9, 0}, .scale = 2));
    advance(world, 1, DT);
    const mote_shader shader = mote_shader_create_from(
        test_gpu(),
        MOTE_SHADER(.parts = MOTE_PARTS(mote_particles_part(),
                                        MOTE_FILE(SOURCE_DIR "/tests/world/reader.wgsl"))));
    uint32_t slots = 0;
    const mote_compute_pass pass = mote_compute_pass_begin(test_gpu(), NULL);
    assert_ok(mote_instance_bind(instance, "e", shader, &slots));
    assert_ok(mote_compute_pass_finish(
        pass, mote_dispatch(pass, shader, MOTE_DISPATCH(.items = slots + 64))));
    float seen[50][8];
    assert_ok(mote_buffer_read_wait(mote_shader_buffer(shader, "seen"), 0, seen, sizeof seen));
    size_t count = 0;
    const mote_particle *all = particles_in(instance, NULL, 0, &count);
    for (size_t i = 0; i < 50; i++) {
        const double own[] = {2.0 * i, 9, 0, i / 2.0, all[i - (i > 7)].size, 2, 4, DT};
        for (size_t k = 0; k < 8; k++) {
            assert_near(seen[i][k], i == 7 ? 0 : own[k], 1e-5);
        }
    }
    assert_ok(mote_instance_kill(instance));
    assert_ok(mote_instance_bind(instance, "e", shader, &slots));
    assert_int_equal(slots, 0);
    mote_shader_destroy(shader);
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_spring_swings_as_its_steps_say),
        ON_BOTH(each_instance_has_its_own_uniforms),
        ON_BOTH(attributes_of_every_type_are_kept_as_an_emitter_grows),
        ON_BOTH(colors_sizes_and_rotations_change_by_any_amount_and_ramps_still_apply),
        ON_BOTH(a_stream_has_no_bands),
        ON_BOTH(kill_ends_a_life_now_and_in_spawn_before_it_starts),
        ON_BOTH(a_program_may_lengthen_and_shorten_lives),
        ON_BOTH(an_event_reaches_children_and_the_host),
        ON_BOTH(an_event_in_every_step_loses_no_birth),
        ON_BOTH(it_follows_fields_and_colliders),
        ON_BOTH(it_sees_its_instance_and_the_pointer),
        cmocka_unit_test(random_numbers_are_even_repeat_and_are_the_same_on_both),
        ON_BOTH(its_names_are_its_own_and_the_library_joins_itself),
        ON_BOTH(it_reads_textures),
        ON_BOTH(a_target_gives_its_colour_to_one_that_a_program_coloured),
        ON_BOTH(a_loop_that_never_ends_is_cut_off_and_named),
        ON_BOTH(a_custom_field_in_wgsl_runs_on_both),
        cmocka_unit_test(a_shader_of_ones_own_reads_the_particles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
