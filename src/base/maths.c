// Taylor series after a Cody-Waite range reduction, in plain IEEE operations.
#include <mote/maths.h>

#include <math.h>

// Each constant is split so that the leading parts times a whole number are exact.
static const double HALF_PI_HIGH = 0x1.921fb544p+0;
static const double HALF_PI_MIDDLE = 0x1.0b4611a6p-34;
static const double HALF_PI_LOW = 0x1.3198a2e037073p-69;
static const double LN2_HIGH = 0x1.62e42feep-1;
static const double LN2_LOW = 0x1.a39ef35793c76p-33;

// 1 - x²/(n(n+1)) (1 - x²/((n+2)(n+3)) (...)): cos x for n = 1, and sin x / x for n = 2.
static double alternating_series(double x, int n) {
    double sum = 1;
    for (int k = n + 14; k >= n; k -= 2) {
        sum = 1 - sum * (x * x / (k * (k + 1)));
    }
    return sum;
}

static double sine_after_quarters(double radians, int extra_quarters) {
    if (!(fabs(radians) <= 1e15)) {
        return NAN;
    }
    const double quarters = floor(radians * (2 / MOTE_PI) + 0.5);
    const double x =
        radians - quarters * HALF_PI_HIGH - quarters * HALF_PI_MIDDLE - quarters * HALF_PI_LOW;
    const uint64_t quadrant = (uint64_t)((int64_t)quarters + extra_quarters);
    const double value = quadrant & 1 ? alternating_series(x, 1) : x * alternating_series(x, 2);
    return quadrant & 2 ? -value : value;
}

double mote_sin(double radians) {
    return sine_after_quarters(radians, 0);
}

double mote_cos(double radians) {
    return sine_after_quarters(radians, 1);
}

double mote_exp(double x) {
    if (!(fabs(x) <= 750)) {
        return x < 0 ? 0 : x * INFINITY;
    }
    const double twos = floor(x / LN2_HIGH + 0.5);
    const double rest = x - twos * LN2_HIGH - twos * LN2_LOW;
    double sum = 1;
    for (int k = 13; k >= 1; k--) {
        sum = 1 + sum * (rest / k);
    }
    return ldexp(sum, (int)twos);
}

float mote_decode_srgb(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

float mote_scale_srgb(float encoded, float factor) {
    const float light = factor * mote_decode_srgb(encoded);
    return light <= 0.0031308f ? 12.92f * light : 1.055f * powf(light, 1 / 2.4f) - 0.055f;
}
