// Effects from text, and small pictures of them.
#ifndef TEST_SHOT_RIG_H
#define TEST_SHOT_RIG_H

#include "support/gpu.h"
#include "support/shell.h"

#include <mote/io.h>

#define WIDTH 64
#define HEIGHT 32

// A unit is a pixel, with the origin in the middle.
#define FLAT "'camera': {'projection': 'flat', 'distance': 100}"

// An emitter's keys, for one still particle that lasts.
#define ONE "'rate': 0, 'bursts': [[0, 1, 0, 0]], 'speed': 0, 'life': 100, "

// A pass that returns that vec4f, which may use `uv`.
#define PAINT(declarations, color)                                                                 \
    "'passes': [{'wgsl': {'code': '" declarations " @fragment fn paint(@location(0) uv: vec2f) "   \
    "-> @location(0) vec4f { return " color "; }'}}]"
#define UNIFORM(declaration) "@group(0) @binding(0) var<uniform> " declaration ";"

// These take an effect's keys but "mote", with single quotes for double ones. The effect lies in
// the scratch folder, as shot.json, and lasts until the next is made.
mote_effect effect_of(const char *keys, ...) MOTE_PRINTF(1);
mote_scene scene_of(const char *keys, ...) MOTE_PRINTF(1);

#define assert_refused(words, ...)                                                                 \
    assert_fails(mote_check(effect_of(__VA_ARGS__).id), MOTE_ERROR_FORMAT, words)

typedef struct picture {
    uint8_t at[HEIGHT][WIDTH][4];
} picture;

mote_target the_target(void);

// Runs a new scene from 0 to that time, in frames of that rate.
picture run(mote_scene scene, double time, double fps);

// Seeks, and draws.
picture shown_at(mote_scene scene, double time);

#define assert_rgba(shown, x, y, ...)                                                              \
    check_rgba((shown).at[y][x], (const int[]){__VA_ARGS__}, __FILE__, __LINE__)

// Within 1.
void check_rgba(const uint8_t *got, const int expected[4], const char *file, int line);

// The mean of the differences of all bytes.
double difference(const picture *a, const picture *b);

// The red light in all, where 1 is a full pixel; and the middle of that.
double light_of(const picture *shown, mote_vec2 *center);

// A PNG in the scratch folder, from a letter for each pixel: r, g, b, w, k (black), or h for white
// that is half clear.
void write_image(const char *name, uint32_t width, const char *letters);

#endif
