#include "params/color_spaces.h"

#include "params/scan.h"

#include <math.h>
#include <string.h>

// Light is value / slope up to the knee, and then ((value + offset) / (1 + offset)) ^ exponent.
typedef struct curve {
    double exponent, offset, knee, slope;
} curve;

static const curve linear = {1, 0, 0, 1};
static const curve srgb = {2.4, 0.055, 0.04045, 12.92};
static const curve adobe = {563.0 / 256, 0, 0, 1};
static const curve prophoto = {1.8, 0, 1.0 / 32, 16};
static const curve rec2020 = {1 / 0.45, 0.0992968268, 0.0812428583, 4.5};

// To linear sRGB, by rows. They follow from each space's primaries and white point, with Bradford's
// adaptation from D50.
static const float same[] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
static const float from_xyz[] = {3.2409699, -1.5373832, -0.4986108, -0.9692436, 1.8759675,
                                 0.0415551, 0.0556301,  -0.2039770, 1.0569715};
static const float from_xyz_d50[] = {3.1341359, -1.6173860, -0.4906622, -0.9787955, 1.9162544,
                                     0.0334429, 0.0719554,  -0.2289768, 1.4053860};
static const float from_p3[] = {1.2249402, -0.2249402, 0,          -0.0420570, 1.0420570,
                                0,         -0.0196376, -0.0786360, 1.0982736};
static const float from_adobe[] = {1.3983557, -0.3983557, 0, 0, 1, 0, 0, -0.0429290, 1.0429290};
static const float from_rec2020[] = {1.6604910,  -0.5876411, -0.0728499, -0.1245505, 1.1328999,
                                     -0.0083494, -0.0181508, -0.1005789, 1.1187297};
static const float from_prophoto[] = {2.0343808,  -0.7276358, -0.3067451, -0.2288257, 1.2317425,
                                      -0.0029168, -0.0085588, -0.1532667, 1.1618255};

// Björn Ottosson, "A perceptual color space for image processing", 2020.
static const float oklab_to_roots[] = {1,          0.3963378, 0.2158038,  1,         -0.1055613,
                                       -0.0638542, 1,         -0.0894842, -1.2914855};
static const float from_cones[] = {4.0767417,  -3.3077116, 0.2309699,  -1.2684380, 2.6097574,
                                   -0.3413194, -0.0041961, -0.7034186, 1.7076147};
static const float to_cones[] = {0.4122215, 0.5363325, 0.0514460, 0.2119035, 0.6806995,
                                 0.1073970, 0.0883025, 0.2817188, 0.6299787};
static const float roots_to_oklab[] = {0.2104543, 0.7936178, -0.0040720, 1.9779985, -2.4285922,
                                       0.4505937, 0.0259040, 0.7827718,  -0.8086758};

// Of a positive base. Unlike pow, it gives the same bits everywhere.
static double power(double base, double exponent) {
    int twos = 0;
    const double fraction = frexp(base, &twos);
    double logarithm = 0;
    for (int i = 0; i < 6; i++) { // Newton's method
        logarithm += fraction * mote_exp(-logarithm) - 1;
    }
    return mote_exp(exponent * (logarithm + twos * 0.6931471805599453));
}

// Likewise, and faster, by Halley's method.
static double cube_root(double value) {
    int twos = 0;
    frexp(value, &twos);
    double root = ldexp(copysign(0.9, value), twos / 3);
    for (int i = 0; i < 4 && value != 0; i++) {
        const double cube = root * root * root;
        root *= (cube + 2 * value) / (2 * cube + value);
    }
    return value != 0 ? root : 0;
}

static void transform(const float matrix[9], double color[3]) {
    const double given[] = {color[0], color[1], color[2]};
    for (size_t i = 0; i < 3; i++) {
        color[i] =
            matrix[3 * i] * given[0] + matrix[3 * i + 1] * given[1] + matrix[3 * i + 2] * given[2];
    }
}

static void light_to_srgb(const float matrix[9], double color[3]) {
    transform(matrix, color);
    for (size_t i = 0; i < 3; i++) {
        const double light = fabs(color[i]);
        const double root = cube_root(light); // its power of 5/4 is the light's of 1/2.4
        color[i] = copysign(light <= srgb.knee / srgb.slope
                                ? light * srgb.slope
                                : (1 + srgb.offset) * root * sqrt(sqrt(root)) - srgb.offset,
                            color[i]);
    }
}

static void decode(const curve *by, double color[3]) {
    for (size_t i = 0; i < 3; i++) {
        const double value = fabs(color[i]);
        color[i] = copysign(value <= by->knee
                                ? value / by->slope
                                : power((value + by->offset) / (1 + by->offset), by->exponent),
                            color[i]);
    }
}

void mt_color_to_light(double color[3]) {
    decode(&srgb, color);
}

bool mt_color_from_space(const char *name, size_t length, double color[3]) {
    static const struct {
        const char *name;
        const curve *curve;
        const float *matrix;
    } spaces[] = {
        {"srgb-linear", &linear, same},
        {"display-p3", &srgb, from_p3},
        {"display-p3-linear", &linear, from_p3},
        {"a98-rgb", &adobe, from_adobe},
        {"prophoto-rgb", &prophoto, from_prophoto},
        {"rec2020", &rec2020, from_rec2020},
        {"xyz", &linear, from_xyz},
        {"xyz-d65", &linear, from_xyz},
        {"xyz-d50", &linear, from_xyz_d50},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(spaces); i++) {
        if (!mt_is_word(name, length, spaces[i].name)) {
            continue;
        }
        decode(spaces[i].curve, color);
        light_to_srgb(spaces[i].matrix, color);
        return true;
    }
    return mt_is_word(name, length, "srgb");
}

static double clamp_unit(double value) {
    return fmin(fmax(value, 0), 1);
}

// How much red, green or blue a pure hue has, from 0 to 1.
static double pure_channel(double hue, size_t channel) {
    const double turns = hue - floor(hue) - (double)channel / 3;
    return clamp_unit(fabs(6 * (turns - floor(turns)) - 3) - 1);
}

void mt_color_from_hsl(double color[3]) {
    const double hue = color[0];
    const double lightness = clamp_unit(color[2]);
    const double reach = clamp_unit(color[1]) * fmin(lightness, 1 - lightness);
    for (size_t i = 0; i < 3; i++) {
        color[i] = lightness + reach * (2 * pure_channel(hue, i) - 1);
    }
}

void mt_color_from_hwb(double color[3]) {
    const double hue = color[0];
    const double white = fmax(color[1], 0);
    const double grey = white + fmax(color[2], 0);
    for (size_t i = 0; i < 3; i++) {
        color[i] = grey >= 1 ? white / grey : white + (1 - grey) * pure_channel(hue, i);
    }
}

void mt_color_from_lab(double color[3]) {
    static const double white[] = {0.3457 / 0.3585, 1, (1 - 0.3457 - 0.3585) / 0.3585};
    const double y = (100 * clamp_unit(color[0] / 100) + 16) / 116;
    const double roots[] = {y + color[1] / 500, y, y - color[2] / 200};
    for (size_t i = 0; i < 3; i++) {
        const double root = roots[i];
        color[i] =
            white[i] * (root > 6.0 / 29 ? root * root * root : (116 * root - 16) * 27 / 24389);
    }
    light_to_srgb(from_xyz_d50, color);
}

void mt_color_to_oklab(double color[3]) {
    mt_color_to_light(color);
    transform(to_cones, color);
    for (size_t i = 0; i < 3; i++) {
        color[i] = cube_root(color[i]);
    }
    transform(roots_to_oklab, color);
}

void mt_color_from_oklab(double color[3]) {
    color[0] = clamp_unit(color[0]);
    mt_color_from_bright_oklab(color);
}

void mt_color_from_bright_oklab(double color[3]) {
    transform(oklab_to_roots, color);
    for (size_t i = 0; i < 3; i++) {
        color[i] *= color[i] * color[i];
    }
    light_to_srgb(from_cones, color);
}

static void from_polar(double color[3]) {
    const double chroma = fmax(color[1], 0);
    const double angle = 2 * MOTE_PI * (color[2] - floor(color[2]));
    color[1] = chroma * mote_cos(angle);
    color[2] = chroma * mote_sin(angle);
}

void mt_color_from_lch(double color[3]) {
    from_polar(color);
    mt_color_from_lab(color);
}

void mt_color_from_oklch(double color[3]) {
    from_polar(color);
    mt_color_from_oklab(color);
}
