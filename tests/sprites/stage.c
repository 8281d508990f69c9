#include "sprites/stage.h"

#include <mote/io.h>

#include <stdlib.h>

mote_atlas atlas;
mote_batch batch;
mote_target target;
picture shown;

void stage_open(mote_filter filter) {
    mote_atlas_destroy(atlas);
    atlas = mote_atlas_create(
        test_gpu(), MOTE_ATLAS(.page_size = 256, .filter = filter, .files = mote_io_files()));
    batch = mote_batch_create(atlas, NULL);
    assert_ok(mote_check(batch.id));
    target = target.id ? target : test_target(SIDE, SIDE);
}

mote_image solid_image(uint32_t width, uint32_t height, uint32_t color) {
    static uint8_t store[8][300 * 300 * 4];
    static size_t calls;
    const mote_image image = {width, height, store[calls++ % 8]};
    assert_true((size_t)width * height * 4 <= sizeof store[0]);
    for (size_t i = 0; i < (size_t)width * height * 4; i++) {
        image.pixels[i] = (uint8_t)(color >> (24 - 8 * (i % 4)));
    }
    return image;
}

mote_image noise_image(uint32_t width, uint32_t height, uint32_t seed) {
    const mote_image image = solid_image(width, height, 0);
    for (uint32_t i = 0; i < width * height * 4; i++) {
        image.pixels[i] = i % 4 == 3 ? 255 : (uint8_t)mote_random(seed, i, 0, 0);
    }
    return image;
}

mote_sprite stage_add(const char *name, mote_image image, bool crop) {
    assert_ok(mote_atlas_add(
        atlas, MOTE_BUNDLE(.name = name, MOTE_IMAGES({name, .image = image}), .crop = crop)));
    return mote_atlas_find(atlas, name);
}

mote_quad quad_from(mote_sprite sprite, float x, float y) {
    mote_quad quad = mote_quad_at(sprite, x, y);
    quad.anchor = (mote_vec2){0, 0};
    return quad;
}

void stage_show(const mote_camera_2d *camera) {
    assert_ok(mote_batch_begin(batch, MOTE_RENDER_PASS(.target = target), camera));
    assert_ok(mote_batch_end(batch));
    assert_ok(mote_target_read_wait(target, &shown, sizeof shown));
}

uint32_t color_at(uint32_t x, uint32_t y) {
    const uint8_t *pixel = shown.at[y][x];
    return (uint32_t)pixel[0] << 24 | pixel[1] << 16 | pixel[2] << 8 | pixel[3];
}

double covered_area(void) {
    double area = 0;
    for (uint32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 0; x < SIDE; x++) {
            area += shown.at[y][x][3] / 255.0;
        }
    }
    return area;
}

mote_rect covered_bounds(void) {
    mote_vec2 low = {SIDE, SIDE};
    mote_vec2 high = {0, 0};
    for (uint32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 0; x < SIDE; x++) {
            if (shown.at[y][x][3] >= 128) {
                low = (mote_vec2){fminf(low.x, x), fminf(low.y, y)};
                high = (mote_vec2){fmaxf(high.x, x + 1), fmaxf(high.y, y + 1)};
            }
        }
    }
    return (mote_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

int largest_difference(const picture *other) {
    int largest = 0;
    for (size_t i = 0; i < sizeof shown; i++) {
        const int difference = abs(((const uint8_t *)&shown)[i] - ((const uint8_t *)other)[i]);
        largest = difference > largest ? difference : largest;
    }
    return largest;
}
