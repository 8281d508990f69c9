// The splatter's windows give exactly the sums that its dots would give one by one.
#include "support/gpu.h"

#include <stdlib.h>

enum {
    WIDTH = 150,
    HEIGHT = 100,
    RUN = 4096, // dots for each workgroup
    COUNT = 12 * RUN,
    CHANNELS = 3 * WIDTH * HEIGHT,
    FULL = 1 << 28
};

static const char DOTS[] =
    "struct Dot { at: vec2f, radius: f32, noise: u32, light: vec3f }"
    "@group(0) @binding(0) var<storage> dots: array<Dot>;"
    "@compute @workgroup_size(256) fn direct(@builtin(global_invocation_id) id: vec3u) {"
    "  let d = dots[id.x]; splat(d.at, d.radius, d.light, d.noise); }"
    "@compute @workgroup_size(SPLAT_THREADS)"
    "fn windowed(@builtin(workgroup_id) run: vec3u, @builtin(local_invocation_index) thread: u32) {"
    "  splat_window_open(thread, dots[run.x * 4096 + thread].at);"
    "  for (var i = thread; i < 4096; i += SPLAT_THREADS) {"
    "    let d = dots[run.x * 4096 + i]; splat_in_window(d.at, d.radius, d.light, d.noise); }"
    "  if CLOSES { splat_window_close(thread); } }"
    "override CLOSES = true;";

typedef struct dot {
    float x, y, radius;
    uint32_t noise;
    float light[3], padding;
} dot;

static dot dots[COUNT];
static int64_t expected[CHANNELS];

static float random_of(uint32_t index, uint32_t purpose) {
    return (float)(mote_random(1, index, 0, purpose) >> 8) / (1 << 24);
}

// The sums in units, read as view.wgsl lays them out. Free them.
static int64_t *sums_by(const char *entry, bool closes) {
    static mote_splatter splatter;
    static mote_shader shader;
    const mote_renderer gpu = test_gpu();
    if (!splatter.id) {
        splatter = mote_splatter_create(gpu, NULL);
        shader = mote_shader_create_from(
            gpu, MOTE_SHADER(.parts = MOTE_PARTS(mote_splatter_part(), MOTE_TEXT("dots", DOTS))));
    }
    mote_shader_set(shader, "dots", mote_bytes(dots, sizeof dots));
    mote_shader_set(shader, "CLOSES", MOTE_UINTS(closes));
    const mote_splat_desc *desc =
        MOTE_SPLAT(.target = test_target(WIDTH, HEIGHT), .count = 1 << 20, .unit = 1);
    const uint32_t groups = COUNT / (strcmp(entry, "direct") == 0 ? 256 : RUN);
    const mote_compute_pass pass = mote_compute_pass_begin(gpu, NULL);
    assert_ok(mote_splatter_begin(splatter, pass, desc));
    assert_ok(mote_splatter_bind(splatter, shader));
    mote_dispatch(pass, shader, MOTE_DISPATCH(.entry = entry, .workgroups = {groups}));
    assert_ok(mote_compute_pass_end(pass));

    uint32_t *low = test_read_buffer(mote_shader_buffer(shader, "splat_low"));
    int32_t *high = test_read_buffer(mote_shader_buffer(shader, "splat_high"));
    int64_t *sums = calloc(CHANNELS, sizeof *sums);
    for (size_t i = 0; i < CHANNELS; i++) {
        const uint32_t word = low[i / 3];
        const int32_t carried = word & 1 ? high[i] : 0;
        const int64_t sum =
            (word >> (1 + i % 3 * 10) & (i % 3 == 2 ? 2047 : 1023)) + (int64_t)carried / 2;
        sums[i] = carried & 1 || sum > FULL ? FULL : sum;
    }
    free(low);
    free(high);
    return sums;
}

// Each run is a square of that side, from beyond one corner of the picture to beyond the other.
// One dot in `stray_every` is anywhere. A dot's channels are whole units below `most`.
static void make_dots(float side, uint32_t stray_every, uint32_t most) {
    memset(expected, 0, sizeof expected);
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t run = i / RUN;
        const bool stray = random_of(i, 5) * stray_every < 1;
        const float along = stray ? 0.5f : run / 11.0f, reach = stray ? 200 : side;
        dot *d = &dots[i];
        *d = (dot){along * WIDTH + (random_of(i, 0) - 0.5f) * reach,
                   along * HEIGHT + (random_of(i, 1) - 0.5f) * reach, 1};
        const bool seen = d->x >= 0 && d->x < WIDTH && d->y >= 0 && d->y < HEIGHT;
        for (uint32_t channel = 0; channel < 3; channel++) {
            const int64_t units = (int64_t)(random_of(i, 2 + channel) * most);
            d->light[channel] = (units + 0.5f) / 1.596f;
            if (seen) {
                int64_t *sum = &expected[3 * ((int)d->y * WIDTH + (int)d->x) + channel];
                *sum = *sum + units < FULL ? *sum + units : FULL;
            }
        }
    }
}

static void assert_sums(const char *entry) {
    int64_t *sums = sums_by(entry, true);
    for (size_t i = 0; i < CHANNELS; i++) {
        assert_int_equal(sums[i], expected[i]);
    }
    free(sums);
}

TEST(windows_lose_nothing_at_edges_to_strays_or_in_carries) {
    const float sides[] = {0, 3, 30, 120};            // with 0, a run is in one pixel
    const uint32_t mosts[] = {3, 1024, 5000, 500000}; // the last saturates a crowded pixel
    for (size_t i = 0; i < MOTE_COUNT_OF(sides); i++) {
        for (size_t k = 0; k < MOTE_COUNT_OF(mosts); k++) {
            make_dots(sides[i], k % 2 ? UINT32_MAX : 5, mosts[k]);
            assert_sums("direct");
            assert_sums("windowed");
        }
    }
}

TEST(wide_thin_and_lost_dots_add_what_they_do_directly) {
    make_dots(30, 10, 40);
    for (uint32_t i = 0; i < COUNT; i++) {
        dots[i].radius = (float)(i % 8) / 2;
        dots[i].noise = mote_mix(i);
        dots[i].x = i % 48 == 0 ? NAN : i % 48 == 16 ? -1e30f : i % 48 == 32 ? 1e30f : dots[i].x;
    }
    int64_t *direct = sums_by("direct", true);
    memcpy(expected, direct, sizeof expected);
    free(direct);
    assert_sums("windowed");
}

// What a window holds is missing if it is never closed.
TEST(a_window_finds_its_run_among_strays) {
    make_dots(16, 4, 3);
    int64_t *outside = sums_by("windowed", false);
    double all = 0, strays = 0;
    for (size_t i = 0; i < CHANNELS; i++) {
        all += (double)expected[i];
        strays += (double)outside[i];
    }
    // Of a quarter that stray, 150 x 100 in 200 x 200 are seen; of the rest, 10.5 runs in 12.
    assert_near(strays / all, 0.25 * 0.375 / (0.25 * 0.375 + 0.75 * 0.875), 0.025);
    free(outside);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(windows_lose_nothing_at_edges_to_strays_or_in_carries),
        cmocka_unit_test(wide_thin_and_lost_dots_add_what_they_do_directly),
        cmocka_unit_test(a_window_finds_its_run_among_strays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
