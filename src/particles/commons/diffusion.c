// Plans a field's step. It is blurred along each axis with the discrete Gaussian kernel, which is
// what diffusion between cells does in that time: so two steps are one long one, and none is too
// long. Where that kernel would be wide, narrow ones follow each other, with ever wider strides.
#include "commons.h"

#define MOST_VARIANCE 4 // of one blur, in strides squared
#define STRIDE_GROWTH 3

// A tap that has less of the variance than this is left out.
#define LEAST_SHARE 1e-3

// The modified Bessel function of the first kind, for x up to MOST_VARIANCE.
static double bessel(uint32_t order, double x) {
    double term = 1, sum = 0;
    for (uint32_t i = 1; i <= order; i++) {
        term *= x / 2 / i;
    }
    for (uint32_t i = 1; i <= 16; i++) {
        sum += term;
        term *= x * x / 4 / (i * (i + order));
    }
    return sum;
}

// The nearest tap makes up for those that are left out.
static mt_blur blur_of(uint32_t axis, uint32_t stride, double variance) {
    mt_blur blur = {axis, stride, 1};
    const double scale = mote_exp(-variance);
    double left = variance;
    for (uint32_t tap = 2; tap <= MT_MOST_TAPS; tap++) {
        const double weight = scale * bessel(tap, variance), share = 2 * weight * tap * tap;
        if (share < LEAST_SHARE * variance) {
            break;
        }
        blur.weights[blur.taps++] = (float)weight;
        left -= share;
    }
    blur.weights[0] = (float)(left / 2);
    return blur;
}

static void plan_axis(const mt_commons *commons, uint32_t axis, mt_settling *plan) {
    const mote_emitter_settings *settings = &commons->keeper->recipe->settings;
    const double cells = commons->cells[axis], per_unit = cells / mt_deposit_size(settings, axis);
    // Long before this variance, a row is even.
    double left = fmin(2 * settings->deposit_diffusion * commons->dt * per_unit * per_unit,
                       40 * cells * cells);
    for (uint32_t stride = 1; left > 0; stride *= STRIDE_GROWTH) {
        const double square = (double)stride * stride;
        plan->blurs[plan->blur_count++] = blur_of(axis, stride, fmin(left / square, MOST_VARIANCE));
        left -= MOST_VARIANCE * square;
    }
}

void mt_plan_settling(const mt_commons *commons, mt_settling *plan) {
    const double decay = commons->keeper->recipe->settings.deposit_decay * commons->dt;
    const double kept = mote_exp(-decay);
    plan->kept = commons->blank ? 0 : (float)kept;
    // Deposits are taken to come evenly through the step, so that a steady level is the same for
    // any.
    plan->gained = (float)(decay < 1e-6 ? 1 : (1 - kept) / decay);
    plan->blur_count = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (commons->cells[axis] > 1) {
            plan_axis(commons, axis, plan);
        }
    }
}
