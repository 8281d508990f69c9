#include "rig.h"

#include <stdio.h>
#include <stdlib.h>

mote_world world_on(void **state, const mote_world_desc *given) {
    mote_world_desc desc = given ? *given : *MOTE_WORLD(.name = NULL);
    desc.simulation = *state ? MOTE_SIMULATION_GPU : MOTE_SIMULATION_CPU;
    const mote_world world = mote_world_create(test_gpu(), &desc);
    assert_ok(mote_check(world.id));
    return world;
}

void claim_small_bindings(bool small) {
    static uint64_t own;
    mote_device_info *info = (mote_device_info *)mote_renderer_get_info(test_gpu());
    own = own ? own : info->max_storage_binding_size;
    info->max_storage_binding_size = small ? SMALL_BINDING : own;
}

mote_effect effect_of(const char *emitters, ...) {
    static char items[16384], text[sizeof items + 64];
    va_list arguments;
    va_start(arguments, emitters);
    vsnprintf(items, sizeof items, emitters, arguments);
    va_end(arguments);
    snprintf(text, sizeof text, "{'mote': 1, 'emitters': [%s]}", items);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    const mote_tree tree = mote_tree_parse("test", text, NULL);
    const mote_effect effect =
        mote_effect_create(MOTE_EFFECT(.tree = tree, .files = mote_io_files()));
    mote_tree_destroy(tree);
    assert_ok(mote_check(effect.id));
    static mote_owner owner;
    owner = owner.id ? owner : mote_owner_create(test_gpu(), NULL);
    assert_ok(mote_owner_take(owner, effect.id));
    return effect;
}

mote_instance play(mote_world world, mote_effect effect, const mote_play_desc *desc) {
    const mote_instance instance = mote_world_play(world, effect, desc);
    assert_ok(mote_check(instance.id));
    return instance;
}

void advance(mote_world world, int steps, double dt) {
    const mote_compute_pass pass = mote_compute_pass_begin(test_gpu(), NULL);
    mote_status status = MOTE_OK;
    for (int i = 0; i < steps && status == MOTE_OK; i++) {
        status = mote_world_step(world, pass, dt);
    }
    assert_ok(mote_compute_pass_finish(pass, status));
}

static int by_id(const void *first, const void *second) {
    const mote_particle *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

const mote_particle *particles_in(mote_instance instance, const char *emitter, int slot,
                                  size_t *count) {
    static mote_particle particles[2][60000];
    assert_ok(mote_instance_read_wait(instance, emitter, particles[slot],
                                      MOTE_COUNT_OF(particles[slot]), count));
    qsort(particles[slot], *count, sizeof(mote_particle), by_id);
    return particles[slot];
}

size_t count_in(mote_instance instance, const char *emitter) {
    size_t count = 0;
    particles_in(instance, emitter, 0, &count);
    return count;
}

mote_particle the_particle(mote_instance instance, const char *emitter) {
    size_t count = 0;
    const mote_particle *particles = particles_in(instance, emitter, 0, &count);
    assert_int_equal(count, 1);
    return particles[0];
}

size_t events_of(mote_world world, mote_particle_event *events, size_t capacity) {
    assert_ok(mote_renderer_wait(test_gpu()));
    return mote_world_poll_events(world, events, capacity);
}

void check_at(mote_vec3 got, mote_vec3 expected, double tolerance, const char *file, int line) {
    check_near(got.x, expected.x, tolerance, file, line);
    check_near(got.y, expected.y, tolerance, file, line);
    check_near(got.z, expected.z, tolerance, file, line);
}

double chance(uint32_t *seed, double low, double high) {
    return low + (high - low) * mote_random_unit(mote_random((*seed)++, 0, 0, 0));
}

mote_vec3 chance_vec3(uint32_t *seed, double reach) {
    const double x = chance(seed, -reach, reach), y = chance(seed, -reach, reach);
    return (mote_vec3){x, y, chance(seed, -reach, reach)};
}

mote_camera_matrices flat_camera(void) {
    mote_orbit_camera camera = mote_orbit_camera_defaults();
    camera.projection = MOTE_PROJECTION_FLAT;
    camera.distance = 100;
    mote_camera_matrices matrices;
    assert_ok(mote_orbit_camera_get_matrices(&camera, SIDE, SIDE, &matrices));
    return matrices;
}

static uint8_t pixels[SIDE][SIDE][4];

void keep_pixels(mote_target target) {
    assert_ok(mote_target_read_wait(target, pixels, sizeof pixels));
}

void photograph(mote_world world, const mote_camera_matrices *camera) {
    const mote_target target = test_target(SIDE, SIDE);
    const mote_camera_matrices flat = flat_camera();
    const mote_compute_pass compute = mote_compute_pass_begin(test_gpu(), NULL);
    const mote_shot *shot = MOTE_SHOT(.target = target, .camera = camera ? camera : &flat);
    assert_ok(mote_compute_pass_finish(compute, mote_world_prepare(world, compute, shot)));
    const mote_render_pass pass =
        mote_render_pass_begin(test_gpu(), MOTE_RENDER_PASS(.target = target));
    assert_ok(mote_render_pass_finish(pass, mote_world_draw(world, pass)));
    keep_pixels(target);
    mote_target_destroy(target);
}

mote_vec3 light_within(int left, int bottom, int side) {
    int sums[3] = {0};
    for (int i = 0; i < side * side * 3; i++) {
        sums[i % 3] +=
            pixels[SIDE / 2 - 1 - bottom - i / 3 / side][SIDE / 2 + left + i / 3 % side][i % 3];
    }
    return (mote_vec3){sums[0] / 255.0f, sums[1] / 255.0f, sums[2] / 255.0f};
}

void check_rgb(int x, int y, const int expected[3], const char *file, int line) {
    const uint8_t *pixel = pixels[SIDE / 2 - 1 - y][SIDE / 2 + x];
    for (int channel = 0; channel < 3; channel++) {
        check_near(pixel[channel], expected[channel], 2, file, line);
    }
}
