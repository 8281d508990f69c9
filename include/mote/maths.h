// Small maths types, and functions that give the same bits on every platform.
#ifndef MOTE_MATHS_H
#define MOTE_MATHS_H

#include <mote/error.h>

#define MOTE_PI 3.14159265358979323846

typedef struct mote_vec2 {
    float x, y;
} mote_vec2;

typedef struct mote_vec3 {
    float x, y, z;
} mote_vec3;

// The top left corner and the size.
typedef struct mote_rect {
    float x, y, width, height;
} mote_rect;

// As in CSS: display-encoded, 0 to 1, and not premultiplied.
typedef struct mote_color {
    float r, g, b, a;
} mote_color;

// Unlike libm's, these do not vary between platforms. Sine and cosine are within 1e-15 for
// angles up to a million radians, and NaN past 1e15; exp is within a relative 1e-15.
MOTE_API double mote_sin(double radians);
MOTE_API double mote_cos(double radians);
MOTE_API double mote_exp(double x);

// The light of one sRGB-encoded channel.
MOTE_API float mote_decode_srgb(float encoded);

// Multiplies that light, and encodes it again.
MOTE_API float mote_scale_srgb(float encoded, float factor);

#endif
