// Worlds on either processor, effects from text, and small pictures of them.
#ifndef TEST_WORLD_RIG_H
#define TEST_WORLD_RIG_H

#include "support/gpu.h"

#include <mote/io.h>

#define DT (1.0 / 60)

// A test that gets its processor from `state`, listed once for each.
#define ON_BOTH(test)                                                                              \
    {#test " on the CPU", test}, {                                                                 \
#test " on the GPU", test, .initial_state = "GPU"                                          \
    }

// On the test renderer. `given` may be NULL.
mote_world world_on(void **state, const mote_world_desc *given);

#define SMALL_BINDING (128 << 10) // 4,096 plain particles

// Makes the test renderer claim such bindings, or its own.
void claim_small_bindings(bool small);

// The items of "emitters", with single quotes for double ones. It lasts until the program ends.
mote_effect effect_of(const char *emitters, ...) MOTE_PRINTF(1);

// Among an emitter's keys: its program.
#define CODE(wgsl) "'wgsl': {'code': '" wgsl "'}"

// It must succeed.
mote_instance play(mote_world world, mote_effect effect, const mote_play_desc *desc);

void advance(mote_world world, int steps, double dt);

// In order of id, in memory that lasts until the next call with the same `slot` (0 or 1).
const mote_particle *particles_in(mote_instance instance, const char *emitter, int slot,
                                  size_t *count);
size_t count_in(mote_instance instance, const char *emitter);

// It must be the only one.
mote_particle the_particle(mote_instance instance, const char *emitter);

// All that have happened so far, after waiting for the GPU.
size_t events_of(mote_world world, mote_particle_event *events, size_t capacity);

#define assert_at(got, x, y, z, tolerance)                                                         \
    check_at(got, (mote_vec3){x, y, z}, tolerance, __FILE__, __LINE__)

void check_at(mote_vec3 got, mote_vec3 expected, double tolerance, const char *file, int line);

// Seeded numbers, spread evenly.
double chance(uint32_t *seed, double low, double high);
mote_vec3 chance_vec3(uint32_t *seed, double reach);

// Pictures are this many pixels square.
#define SIDE 64

// Flat, along -z from z = 100, with a unit a pixel and the origin in the middle.
mote_camera_matrices flat_camera(void);

// Prepares and draws a world over black, with the flat camera if that is NULL, and keeps the
// pixels.
void photograph(mote_world world, const mote_camera_matrices *camera);
void keep_pixels(mote_target target);

// The sum of each channel in a square of the kept picture, from its lower left, where 1 is a full
// pixel.
mote_vec3 light_within(int left, int bottom, int side);

// Of the kept picture, from its middle with y up.
#define assert_rgb(x, y, r, g, b) check_rgb(x, y, (const int[]){r, g, b}, __FILE__, __LINE__)

void check_rgb(int x, int y, const int expected[3], const char *file, int line);

#endif
