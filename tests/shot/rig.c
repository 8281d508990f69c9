#include "shot/rig.h"

#include <stdio.h>
#include <stdlib.h>

static mote_effect last_effect;
static mote_scene last_scene;

static void drop_last(void) {
    mote_scene_destroy(last_scene);
    mote_effect_destroy(last_effect);
}

static mote_effect make(const char *keys, va_list arguments) {
    static char json[1 << 15];
    const int start = sprintf(json, "{'mote': 1, ");
    const int length = vsnprintf(json + start, sizeof json - start - 1, keys, arguments);
    memcpy(json + start + length, "}", 2);
    for (char *at = json; (at = strchr(at, '\''));) {
        *at = '"';
    }
    if (!last_effect.id) {
        atexit(drop_last);
    }
    drop_last();
    return last_effect = mote_effect_load(scratch_write("shot.json", json), NULL);
}

mote_effect effect_of(const char *keys, ...) {
    va_list arguments;
    va_start(arguments, keys);
    const mote_effect effect = make(keys, arguments);
    va_end(arguments);
    return effect;
}

mote_scene scene_of(const char *keys, ...) {
    va_list arguments;
    va_start(arguments, keys);
    const mote_effect effect = make(keys, arguments);
    va_end(arguments);
    assert_ok(mote_check(effect.id));
    return last_scene = mote_scene_create(test_gpu(), mote_effect_scene_type(effect),
                                          MOTE_SCENE(.offline = true, .files = mote_io_files()));
}

mote_target the_target(void) {
    static mote_target target;
    return target = target.id ? target : test_target(WIDTH, HEIGHT);
}

static picture draw(mote_scene scene, double time) {
    picture shown;
    assert_ok(mote_scene_render(scene, the_target(), time));
    assert_ok(mote_target_read_wait(the_target(), &shown, sizeof shown));
    return shown;
}

picture run(mote_scene scene, double time, double fps) {
    assert_ok(mote_scene_reseed(scene, 0));
    for (int frame = 0; frame / fps < time - 1e-9; frame++) {
        assert_ok(
            (frame % 3 ? mote_scene_advance : mote_scene_render)(scene, the_target(), frame / fps));
    }
    return draw(scene, time);
}

picture shown_at(mote_scene scene, double time) {
    assert_ok(mote_scene_seek(scene, time, (uint64_t)(time * 60)));
    return draw(scene, 0);
}

void check_rgba(const uint8_t *got, const int expected[4], const char *file, int line) {
    for (int i = 0; i < 4; i++) {
        if (abs(got[i] - expected[i]) > 1) {
            print_error("Got %d %d %d %d; expected %d %d %d %d.\n", got[0], got[1], got[2], got[3],
                        expected[0], expected[1], expected[2], expected[3]);
            _fail(file, line);
        }
    }
}

double difference(const picture *a, const picture *b) {
    double sum = 0;
    for (size_t i = 0; i < sizeof *a; i++) {
        sum += abs(((const uint8_t *)a)[i] - ((const uint8_t *)b)[i]);
    }
    return sum / sizeof *a;
}

double light_of(const picture *shown, mote_vec2 *center) {
    double sum = 0, across = 0, down = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const double light = shown->at[y][x][0] / 255.0;
            sum += light;
            across += light * (x + 0.5);
            down += light * (y + 0.5);
        }
    }
    if (center) {
        *center = (mote_vec2){across / sum, down / sum};
    }
    return sum;
}

void write_image(const char *name, uint32_t width, const char *letters) {
    uint8_t pixels[256][4];
    const size_t count = strlen(letters);
    for (size_t i = 0; i < count; i++) {
        for (int c = 0; c < 3; c++) {
            pixels[i][c] = letters[i] == "rgb"[c] || strchr("wh", letters[i]) ? 255 : 0;
        }
        pixels[i][3] = letters[i] == 'h' ? 128 : 255;
    }
    assert_ok(mote_image_write_png(scratch_path(name),
                                   &(mote_image){width, (uint32_t)count / width, *pixels}));
}
