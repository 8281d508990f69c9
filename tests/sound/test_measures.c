// Levels, bands and beats, of sounds that are made here.
#include "support/check.h"

#include "sound/fft.h"
#include "sound/recording.h"

#include <mote/maths.h>

#include <stdlib.h>

enum {
    RATE = 48000,
    MOST_SAMPLES = 20 * RATE
};

static float samples[MOST_SAMPLES];
static mote_samples sound;
static mt_recording recording;

static uint64_t seed = 1;

static double noise(void) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(seed >> 11) / 0x1p52 - 1;
}

static void start(double seconds, uint32_t rate, uint32_t channels) {
    sound = (mote_samples){samples, (size_t)(seconds * rate), rate, channels};
    memset(samples, 0, sound.count * channels * sizeof *samples);
}

static void add_sine(uint32_t channel, double hertz, double amplitude) {
    for (size_t i = 0; i < sound.count; i++) {
        samples[i * sound.channels + channel] +=
            (float)(amplitude * sin(2 * MOTE_PI * hertz * (double)i / sound.rate));
    }
}

// White for a `memory` of 0, and a deeper rumble towards 1.
static void add_noise(double amplitude, double memory) {
    double value = 0;
    for (size_t i = 0; i < sound.count; i++) {
        value = value * memory + noise() * sqrt(1 - memory * memory);
        samples[i] += (float)(amplitude * value);
    }
}

static void add_kick(double time, double amplitude) {
    for (size_t i = 0; i < sound.rate / 3; i++) {
        const double t = (double)i / sound.rate, turns = 50 * t + 3 * (1 - exp(-t / 0.03));
        samples[(size_t)(time * sound.rate) + i] +=
            (float)(amplitude * exp(-t / 0.07) * sin(2 * MOTE_PI * turns));
    }
}

// In stretches of any length.
static mote_status read_sound(const char *path, mote_sound_sink sink, void *sink_user, void *user) {
    (void)path, (void)user;
    for (size_t at = 0; at < sound.count;) {
        const size_t count = (size_t)fmin(2000 * (noise() + 1), (double)(sound.count - at));
        MOTE_TRY(
            sink(&(mote_samples){samples + at * sound.channels, count, sound.rate, sound.channels},
                 sink_user));
        at += count;
    }
    return MOTE_OK;
}

static const mote_files files = {sizeof files, .read_sound = read_sound};

static void load(void) {
    mt_recording_free(&recording);
    assert_ok(mt_recording_load(&recording, &files, "song.wav", NULL));
}

static mote_sound at(int64_t frame) {
    mote_sound found;
    mt_recording_at(&recording, frame, &found);
    return found;
}

static int beats_in(int64_t first, int64_t end) {
    int count = 0;
    for (int64_t frame = first; frame < end; frame++) {
        count += (int)at(frame).beat;
    }
    return count;
}

TEST(the_transform_equals_its_definition) {
    mt_complex given[64], values[64], spare[64], factors[32];
    for (size_t i = 0; i < 64; i++) {
        given[i] = values[i] = (mt_complex){(float)noise(), (float)noise()};
    }
    mt_fft_prepare(factors, 64);
    const mt_complex *bins = mt_fft(factors, 64, values, spare);
    for (int k = 0; k < 64; k++) {
        double real = 0, imaginary = 0;
        for (int i = 0; i < 64; i++) {
            const double angle = -2 * MOTE_PI * i * k / 64;
            real += given[i].real * cos(angle) - given[i].imaginary * sin(angle);
            imaginary += given[i].real * sin(angle) + given[i].imaginary * cos(angle);
        }
        assert_near(bins[k].real, real, 1e-5);
        assert_near(bins[k].imaginary, imaginary, 1e-5);
    }
}

TEST(a_sine_gives_its_amplitude_in_its_own_band_at_any_rate) {
    static const uint32_t rates[] = {22050, 44100, 48000, 96000};
    for (int round = 0; round < 60; round++) {
        const double hertz = 50 * pow(200, (noise() + 1) / 2);
        const double amplitude = round % 3 ? 0.55 + 0.45 * noise() : 1;
        start(0.2, rates[round % 4], 1);
        add_sine(0, hertz, amplitude);
        load();
        const mote_sound got = at(6);
        assert_near(got.level, amplitude, 0.01);
        if (fabs(hertz - 250) > 55 && fabs(hertz - 4000) > 55) {
            assert_near(got.bass, amplitude * (hertz < 250), 0.02);
            assert_near(got.mid, amplitude * (hertz > 250 && hertz < 4000), 0.02);
            assert_near(got.treble, amplitude * (hertz > 4000), 0.02);
        }
        const int band = (int)(MOTE_SOUND_BANDS * log(hertz / 40) / log(400));
        assert_near(got.spectrum[band], 1 + 20 * log10(amplitude) / 60, 0.06);
        assert_near(got.spectrum[(band + 32) % MOTE_SOUND_BANDS], 0, 0);
    }
}

TEST(channels_neither_add_up_nor_cancel) {
    static const double gains[][3] = {{1, 1, 1}, {1, -1, 0}, {0, 1, 0}, {0, 0, 1}};
    start(0.2, RATE, 1);
    add_sine(0, 700, 0.5);
    load();
    const mote_sound mono = at(6);
    for (size_t i = 0; i < MOTE_COUNT_OF(gains); i++) {
        start(0.2, RATE, i < 3 ? 2 : 3);
        for (uint32_t channel = 0; channel < sound.channels; channel++) {
            add_sine(channel, 700, 0.5 * gains[i][channel]);
        }
        load();
        assert_near(at(6).level, mono.level, 1e-4);
        assert_near(at(6).mid, mono.mid, 1e-4);
        assert_near(at(6).spectrum[30], mono.spectrum[30], 0.004);
    }
}

TEST(windows_are_centred_and_all_else_is_silent) {
    start(1.005, RATE, 1);
    samples[RATE / 2] = 1;
    samples[100] = NAN;
    load();
    assert_near(recording.duration, 1.005, 1e-4);
    assert_true(at(30).level > 5 * at(29).level);
    assert_near(at(29).level, at(31).level, 1e-4);
    assert_near(at(30).beat, 1, 0);
    for (int64_t frame = -2; frame < 70; frame++) {
        const mote_sound got = at(frame);
        float all = got.level + got.bass + got.mid + got.treble + got.beat;
        for (size_t i = 0; i < MOTE_SOUND_BANDS; i++) {
            all += got.spectrum[i];
        }
        assert_int_equal(all != 0, frame >= 29 && frame <= 31);
    }
}

TEST(kicks_and_clicks_are_found_among_other_sounds) {
    for (int round = 0; round < 8; round++) {
        const double gain = round < 4 ? 1 : 0.1;
        start(5, 44100, 1);
        add_sine(0, 55 + 5 * round, 0.25 * gain);
        for (int partial = 1; partial < 9; partial++) {
            add_sine(0, 220 * partial, 0.15 * gain / partial);
            add_sine(0, 277.2 * partial, 0.15 * gain / partial);
        }
        add_noise(0.02 * gain, 0.5);
        double times[9];
        for (int i = 0; i < 9; i++) {
            times[i] = 0.6 + 0.45 * i + 0.1 * noise();
            if (round % 2) {
                add_kick(times[i], 0.5 * gain);
            }
            for (size_t k = 0; k < 200 && round % 2 == 0; k++) {
                samples[(size_t)(times[i] * sound.rate) + k] += (float)(0.7 * gain * noise());
            }
        }
        load();
        assert_int_equal(beats_in(1, 300), 9);
        for (int i = 0; i < 9; i++) {
            // A kick that starts against the phase of the bass note is heard a little later.
            const double frame = times[i] * 60, latest = frame + (round % 2 ? 2 : 0.7);
            assert_int_equal(beats_in((int64_t)ceil(frame - 0.7), (int64_t)ceil(latest)), 1);
        }
    }
}

TEST(a_beat_on_a_frame_is_in_that_frame) {
    start(3, RATE, 1);
    for (int i = 0; i < 10; i++) {
        add_kick(i / 4.0, 0.8);
    }
    load();
    for (int frame = 0; frame < 180; frame++) {
        assert_near(at(frame).beat, frame % 15 == 0 && frame < 150, 0);
    }
}

TEST(steady_tones_and_noise_have_no_beat_after_their_start) {
    static const double memories[] = {0, 0.9, 0.99, 0.997};
    for (size_t i = 0; i < MOTE_COUNT_OF(memories); i++) {
        start(20, 16000, 1);
        add_noise(0.4, memories[i]);
        load();
        assert_int_equal(beats_in(20, 1300), 0);
    }
    for (int round = 0; round < 20; round++) {
        start(1, 16000, 1);
        add_sine(0, 25 * pow(1.33, round), 0.9);
        load();
        assert_int_equal(beats_in(2, 70), 0);
    }
}

TEST(live_sound_equals_a_recording_and_keeps_a_beat_until_it_is_read) {
    start(1, RATE, 1);
    add_sine(0, 3000, 0.1);
    add_kick(0.5, 0.8);
    load();
    counting_allocator counts = {0};
    const mote_analyser analyser =
        mote_analyser_create(MOTE_ANALYSER(.allocator = counting_hooks(&counts)));
    const size_t made = counts.made;
    for (size_t part = 0; part < 5; part++) {
        mote_sound live;
        assert_ok(mote_analyser_feed(analyser, samples + part * RATE / 5, RATE / 5));
        assert_ok(mote_analyser_read(analyser, &live));
        const mote_sound kept = at(12 * (int64_t)part + 10);
        assert_near(live.beat, part == 0 || part == 2, 0);
        assert_near(live.bass, kept.bass, 1e-4);
        assert_near(live.spectrum[46], kept.spectrum[46], 0.004);
    }
    assert_int_equal(counts.made, made);
    assert_fails(mote_analyser_feed(analyser, NULL, 1), MOTE_ERROR_ARGUMENT, "NULL");
    mote_analyser_destroy(analyser);
    assert_int_equal(counts.live, 0);
    assert_fails(mote_analyser_feed(analyser, samples, 1), MOTE_ERROR_HANDLE, "analyser");
    assert_fails(mote_check(mote_analyser_create(MOTE_ANALYSER(.rate = 10)).id), MOTE_ERROR_LIMIT,
                 "at 10 Hz");
}

static mote_status read_too_much(const char *path, mote_sound_sink sink, void *sink_user,
                                 void *user) {
    (void)path, (void)user;
    return sink(&(mote_samples){samples, (size_t)8000 * 14400 + 1, 8000, 1}, sink_user);
}

TEST(failures_name_the_file_and_leak_nothing) {
    mt_recording_free(&recording);
    assert_fails(mt_recording_load(&recording, &(mote_files){0}, "a.wav", NULL),
                 MOTE_ERROR_UNSUPPORTED, "'a.wav'");
    assert_fails(
        mt_recording_load(&recording, &(mote_files){.read_sound = read_too_much}, "a.wav", NULL),
        MOTE_ERROR_LIMIT, "'a.wav' is past the limit of 4 hours");
    start(0, RATE, 1);
    assert_fails(mt_recording_load(&recording, &files, "a.wav", NULL), MOTE_ERROR_FORMAT,
                 "'a.wav' has no sound");
    start(9, 4000, 1);
    mote_status status = MOTE_ERROR_MEMORY;
    for (size_t fail_at = 1; status == MOTE_ERROR_MEMORY; fail_at++) {
        counting_allocator counts = {.fail_at = fail_at};
        const mote_allocator hooks = counting_hooks(&counts);
        status = mt_recording_load(&recording, &files, "a.wav", &hooks);
        mt_recording_free(&recording);
        assert_int_equal(counts.live, 0);
    }
    assert_ok(status);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_transform_equals_its_definition),
        cmocka_unit_test(a_sine_gives_its_amplitude_in_its_own_band_at_any_rate),
        cmocka_unit_test(channels_neither_add_up_nor_cancel),
        cmocka_unit_test(windows_are_centred_and_all_else_is_silent),
        cmocka_unit_test(kicks_and_clicks_are_found_among_other_sounds),
        cmocka_unit_test(a_beat_on_a_frame_is_in_that_frame),
        cmocka_unit_test(steady_tones_and_noise_have_no_beat_after_their_start),
        cmocka_unit_test(live_sound_equals_a_recording_and_keeps_a_beat_until_it_is_read),
        cmocka_unit_test(failures_name_the_file_and_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
