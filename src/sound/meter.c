#include "sound/meter.h"

#include <mote/maths.h>

#include <math.h>

static const double WINDOW_SECONDS = 2048.0 / 48000;
static const double HANN_BANDWIDTH = 1.5; // over how many of its own bins it spreads a sine's power
static const double BASS_TOP = 250, MID_TOP = 4000;             // Hz
static const double LOWEST = 40, LOG_OF_RANGE = 5.991464547108; // ln(16,000 / 40)
static const double DECIBELS_SHOWN = 60;
static const double LN_2 = 0.693147180559945, LN_10 = 2.302585092994046;
static const float LOUDEST_SAMPLE = 16;

mote_status mt_meter_init(mt_meter *meter, uint32_t rate, uint32_t channels,
                          const mote_allocator *allocator) {
    *meter = (mt_meter){.rate = rate, .channels = channels, .fft_size = 2};
    if (rate < MOTE_SOUND_MIN_RATE || rate > MOTE_SOUND_MAX_RATE || channels < 1 ||
        channels > MOTE_SOUND_MAX_CHANNELS) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The sound has %u channels at %u Hz; expected 1 to %d, at %d to %d Hz.",
                         channels, rate, MOTE_SOUND_MAX_CHANNELS, MOTE_SOUND_MIN_RATE,
                         MOTE_SOUND_MAX_RATE);
    }
    const size_t length = meter->window_size = 2 * (size_t)(rate * WINDOW_SECONDS / 2 + 0.5);
    while (meter->fft_size < length) {
        meter->fft_size *= 2;
    }
    const size_t size = meter->fft_size, bins = size / 2 + 1;
    meter->values = mote_allocate(allocator, 2 * size + size / 2, sizeof(mt_complex));
    meter->window = mote_allocate(allocator, length * (1 + channels) + 2 * bins, sizeof(float));
    if (!meter->values || !meter->window) {
        return MOTE_ERROR_MEMORY;
    }
    meter->spare = meter->values + size;
    meter->factors = meter->spare + size;
    meter->recent = meter->window + length;
    meter->power[0] = meter->recent + length * channels;
    meter->power[1] = meter->power[0] + bins;
    mt_fft_prepare(meter->factors, size);
    // Hann's window, scaled so that a sine's bins sum to the square of its amplitude.
    const double scale = 1 / sqrt(3.0 / 8 * (double)length * (double)size);
    for (size_t i = 0; i < length; i++) {
        const double sine = mote_sin(MOTE_PI * (double)i / (double)length);
        meter->window[i] = (float)(sine * sine * scale);
    }
    return MOTE_OK;
}

void mt_meter_free(mt_meter *meter, const mote_allocator *allocator) {
    mote_release(allocator, meter->values);
    mote_release(allocator, meter->window);
    *meter = (mt_meter){0};
}

static float square_length(float x, float y) {
    return x * x + y * y;
}

// One transform does two channels, as its real and imaginary parts.
static void find_powers(mt_meter *meter, uint32_t first_channel) {
    const size_t size = meter->fft_size, length = meter->window_size;
    const bool paired = first_channel + 1 < meter->channels;
    size_t at = (size_t)(meter->heard % (int64_t)length);
    for (size_t i = 0; i < length; i++, at = at + 1 < length ? at + 1 : 0) {
        const float *sample = meter->recent + at * meter->channels + first_channel;
        meter->values[i] =
            (mt_complex){meter->window[i] * sample[0], meter->window[i] * sample[paired]};
    }
    for (size_t i = length; i < size; i++) {
        meter->values[i] = (mt_complex){0};
    }
    const mt_complex *bins = mt_fft(meter->factors, size, meter->values, meter->spare);
    for (size_t i = 0; i <= size / 2; i++) {
        const mt_complex a = bins[i], b = bins[(size - i) & (size - 1)];
        meter->power[0][i] = square_length(a.real + b.real, a.imaginary - b.imaginary);
        meter->power[1][i] = square_length(a.real - b.real, a.imaginary + b.imaginary);
    }
}

// Between two frequencies, in the louder of the pair. A band too narrow to hold all of a sine's
// power is made up to it.
static float amplitude(const mt_meter *meter, double low, double high) {
    const double size = (double)meter->fft_size, bins_per_hertz = size / meter->rate;
    const double middle = (low + high) / 2 * bins_per_hertz + 0.5;
    const double width = fmax((high - low) * bins_per_hertz, 1);
    const double from = middle - width / 2, to = fmin(middle + width / 2, size / 2 + 1);
    double sums[2] = {0};
    for (size_t i = (size_t)from; (double)i < to; i++) {
        const double start = (double)i, end = start + 1;
        const double share = (end < to ? end : to) - (start > from ? start : from);
        sums[0] += share * meter->power[0][i];
        sums[1] += share * meter->power[1][i];
    }
    const double spread = HANN_BANDWIDTH * size / (double)meter->window_size;
    return (float)sqrt(fmax(sums[0], sums[1]) * fmax(spread / width, 1));
}

// By the series of artanh, since libm's logarithm varies between platforms.
static float on_decibel_scale(float linear) {
    int twos = 0;
    const double fraction = frexp(fmax(linear, 1e-9), &twos);
    const double x = (fraction - 1) / (fraction + 1), xx = x * x;
    const double ln = 2 * x * (1 + xx * (1 / 3.0 + xx * (1 / 5.0 + xx / 7))) + twos * LN_2;
    return (float)fmin(fmax(1 + 20 / LN_10 * ln / DECIBELS_SHOWN, 0), 1);
}

static void measure(mt_meter *meter) {
    const double top = meter->rate, ratio = mote_exp(LOG_OF_RANGE / MOTE_SOUND_BANDS);
    const double ranges[4][2] = {{0, top}, {0, BASS_TOP}, {BASS_TOP, MID_TOP}, {MID_TOP, top}};
    float wide[4] = {0}, bands[MOTE_SOUND_BANDS] = {0};
    for (uint32_t channel = 0; channel < meter->channels; channel += 2) {
        find_powers(meter, channel);
        for (size_t i = 0; i < MOTE_COUNT_OF(wide); i++) {
            wide[i] = fmaxf(wide[i], amplitude(meter, ranges[i][0], ranges[i][1]));
        }
        double low = LOWEST;
        for (size_t i = 0; i < MOTE_SOUND_BANDS; i++, low *= ratio) {
            bands[i] = fmaxf(bands[i], amplitude(meter, low, low * ratio));
        }
    }
    meter->sound = (mote_sound){fminf(wide[0], 1), fminf(wide[1], 1), fminf(wide[2], 1),
                                fminf(wide[3], 1), mt_onsets_add(&meter->onsets, bands, wide[0])};
    for (size_t i = 0; i < MOTE_SOUND_BANDS; i++) {
        meter->sound.spectrum[i] = on_decibel_scale(bands[i]);
    }
    meter->frames++;
}

static float tame(float sample) {
    return fabsf(sample) <= LOUDEST_SAMPLE ? sample
           : isnan(sample)                 ? 0
                                           : copysignf(LOUDEST_SAMPLE, sample);
}

bool mt_meter_take(mt_meter *meter, mote_samples *samples) {
    const size_t length = meter->window_size;
    const int64_t end = meter->frames * meter->rate / MT_SOUND_FPS + (int64_t)(length / 2);
    size_t at = (size_t)(meter->heard % (int64_t)length);
    for (; samples->count > 0 && meter->heard < end; samples->count--, meter->heard++) {
        for (size_t i = 0; i < meter->channels; i++) {
            meter->recent[at * meter->channels + i] =
                samples->values ? tame(*samples->values++) : 0;
        }
        at = at + 1 < length ? at + 1 : 0;
    }
    if (meter->heard == end) {
        measure(meter);
    }
    return meter->heard == end;
}
