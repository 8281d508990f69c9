// An atlas, a batch and a target, with ways to fill them and to look at the picture.
#ifndef TEST_STAGE_H
#define TEST_STAGE_H

#include "support/gpu.h"

enum {
    SIDE = 128
};

#define RED 0xff0000ffU
#define GREEN 0x00ff00ffU
#define BLUE 0x0000ffffU
#define WHITE ((mote_color){1, 1, 1, 1})

typedef struct picture {
    uint8_t at[SIDE][SIDE][4];
} picture;

extern mote_atlas atlas;
extern mote_batch batch;
extern mote_target target;
extern picture shown;

// Replaces the atlas and the batch. Its pages are 256 texels wide, and it reads real files.
void stage_open(mote_filter filter);

// Images that last until the eighth call after. Colours are 0xRRGGBBAA.
mote_image solid_image(uint32_t width, uint32_t height, uint32_t color);
mote_image noise_image(uint32_t width, uint32_t height, uint32_t seed); // opaque

// As a bundle of its own.
mote_sprite stage_add(const char *name, mote_image image, bool crop);

// With its top left at x, y.
mote_quad quad_from(mote_sprite sprite, float x, float y);

// Draws and empties the batch, and reads the picture into `shown`.
void stage_show(const mote_camera_2d *camera);

uint32_t color_at(uint32_t x, uint32_t y);
double covered_area(void);
mote_rect covered_bounds(void);
int largest_difference(const picture *other);

#endif
