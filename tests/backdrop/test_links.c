// The linked dots: their pairs against brute force, the dots that clicks add, and their lines.
#include "inputs.h"
#include "rig.h"
#include "support/gpu.h"

#include <mote/random.h>

#include <stdlib.h>

enum {
    MOST = 400 + MOTE_BACKDROP_MAX_ADDED,
    LIMIT = MOTE_BACKDROP_MAX_NEIGHBOURS
};

static mote_renderer gpu;

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double apart(const mote_backdrop_particle *a, const mote_backdrop_particle *b) {
    return hypot((double)a->x - b->x, (double)a->y - b->y);
}

// Returns how many particles have their reach cut short by a crowd.
static uint32_t check_links(const mote_backdrop_particle *dots, uint32_t count,
                            const mote_backdrop_link *links, uint32_t link_count,
                            double max_distance) {
    static double reaches[MOST], distances[MOST];
    static bool is_linked[MOST][MOST];
    uint32_t crowded = 0;
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = 0; b < count; b++) {
            distances[b] = apart(&dots[a], &dots[b]);
            is_linked[a][b] = false;
        }
        qsort(distances, count, sizeof *distances, compare_doubles);
        reaches[a] = count > LIMIT + 1 ? fmin(distances[LIMIT + 1], max_distance) : max_distance;
        crowded += reaches[a] < max_distance;
    }
    uint32_t degrees[MOST] = {0};
    for (const mote_backdrop_link *link = links; link < links + link_count; link++) {
        assert_true(link->start < link->end && link->end < count);
        assert_false(is_linked[link->start][link->end]);
        is_linked[link->start][link->end] = true;
        assert_near(link->reach / fmin(reaches[link->start], reaches[link->end]), 1, 1e-5);
        assert_true(++degrees[link->start] <= LIMIT && ++degrees[link->end] <= LIMIT);
    }
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = a + 1; b < count; b++) {
            const double reach = fmin(reaches[a], reaches[b]), span = apart(&dots[a], &dots[b]);
            assert_true(is_linked[a][b] == (span < reach) || fabs(span - reach) < 1e-5 * reach);
        }
    }
    return crowded;
}

static mote_backdrop_snapshot *run(mote_backdrop_sim sim, const mote_backdrop_input *input) {
    static mote_backdrop_snapshot *snapshot;
    const size_t capacity = mote_backdrop_snapshot_capacity(input->count);
    free(snapshot);
    snapshot = malloc(capacity);
    assert_ok(mote_backdrop_sim_run(sim, input, snapshot, capacity));
    return snapshot;
}

TEST(the_links_are_all_the_near_pairs_on_any_canvas) {
    const float sides[] = {1, 90, 700, 1920, 30000}, distances[] = {0, 20, 150, 400, 1e6f};
    const mote_backdrop_sim sim = mote_backdrop_sim_create(NULL);
    uint32_t sparse_links = 0, crowded_rounds = 0;
    for (uint32_t seed = 0; seed < 60; seed++) {
        mote_backdrop_input input =
            typical_input(seed < 4 ? seed : mote_random(seed, 0, 0, 0) % 400);
        input.seed = seed;
        input.parts = MOTE_BACKDROP_LINKS | (seed % 2 ? MOTE_BACKDROP_MESH : 0);
        input.width = sides[mote_random(seed, 1, 0, 0) % 5];
        input.height = sides[mote_random(seed, 2, 0, 0) % 5];
        input.max_distance = distances[seed % 5];
        input.pointer = input.click = (mote_vec2){input.width / 2, input.height / 2};
        input.pointer_force = seed % 3 ? 0 : 2000;
        input.click_speed = 100;
        input.clicks = seed % 4 == 0;
        input.step = seed % 7 * 5;
        const mote_backdrop_snapshot *out = run(sim, &input);
        const bool is_crowded = check_links(particles_of(out), out->count + out->added,
                                            mote_backdrop_snapshot_at(out, out->links),
                                            out->link_count, input.max_distance);
        crowded_rounds += is_crowded;
        sparse_links += is_crowded ? 0 : out->link_count;
    }
    assert_true(sparse_links > 1000 && crowded_rounds > 10);
    mote_backdrop_sim_destroy(sim);
}

TEST(a_great_many_dots_share_the_links_evenly) {
    const mote_backdrop_sim sim = mote_backdrop_sim_create(NULL);
    mote_backdrop_input input = typical_input(120000);
    input.parts = MOTE_BACKDROP_LINKS;
    input.max_distance = 10000;
    const mote_backdrop_snapshot *out = run(sim, &input);
    assert_uint_in_range(out->link_count, 0.8 * MOTE_BACKDROP_MAX_LINKS, MOTE_BACKDROP_MAX_LINKS);
    const mote_backdrop_link *links = mote_backdrop_snapshot_at(out, out->links);
    double quarters[4] = {0};
    for (uint32_t i = 0; i < out->link_count; i++) {
        const mote_backdrop_particle *dot = &particles_of(out)[links[i].start];
        quarters[(dot->x > 960) + 2 * (dot->y > 540)]++;
    }
    for (int i = 0; i < 4; i++) {
        assert_near(quarters[i] / out->link_count, 0.25, 0.01);
    }
    mote_backdrop_sim_destroy(sim);
}

static void click(rig *r, float x, float y) {
    assert_ok(
        mote_backdrop_set_pointer(r->backdrop, (mote_pointer){x, y, .inside = true, .down = true}));
    assert_ok(mote_backdrop_set_pointer(r->backdrop, (mote_pointer){0}));
}

static uint32_t read_dots(const mote_backdrop_buffers *buffers, mote_backdrop_particle *dots) {
    mote_range draw;
    assert_ok(
        mote_buffer_read_wait(buffers->draws, MOTE_BACKDROP_DRAW_WITH_ADDED, &draw, sizeof draw));
    assert_ok(mote_buffer_read_wait(buffers->particles, 0, dots, draw.instances * sizeof *dots));
    return draw.instances;
}

TEST(clicks_add_dots_alike_in_both_simulations_and_leave_the_others) {
    static mote_backdrop_particle dots[2][MOST], before[MOST];
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        rig r = rig_open(gpu, 80, 45, true, on_gpu ? "simulation=gpu;interval=1" : "interval=1");
        assert_ok(mote_target_set_pixel_ratio(r.target, 1.0f / 16));
        const mote_backdrop_buffers *buffers = rig_probe(&r, MOTE_BACKDROP_LINKS)->buffers;
        assert_int_equal(read_dots(buffers, before), 200);
        for (uint32_t i = 0; i < 34; i++) {
            const mote_backdrop_particle place = {100 + 30 * (float)i, 300};
            click(&r, place.x, place.y);
            rig_frame(&r, i + 1);
            assert_int_equal(read_dots(buffers, dots[on_gpu]), 200 + (i < 32 ? 4 * (i + 1) : 128));
            for (uint32_t k = 0; k < 4; k++) {
                assert_near(apart(&dots[on_gpu][200 + (4 * i + k) % 128], &place), 1.5, 1);
            }
        }
        for (int i = 0; i < 200; i++) {
            assert_true(apart(&dots[on_gpu][i], &before[i]) < 25);
        }
        rig_close(&r);
    }
    for (int i = 0; i < 328; i++) {
        assert_near(apart(&dots[0][i], &dots[1][i]), 0, 2);
    }
}

TEST(the_gpu_finds_the_same_pairs_as_brute_force) {
    static mote_backdrop_particle dots[MOST];
    static mote_backdrop_link links[MOST * LIMIT / 2];
    rig r = rig_open(gpu, 120, 68, true, "simulation=gpu;count=400;pointer_force=2000");
    assert_ok(mote_target_set_pixel_ratio(r.target, 1.0f / 16));
    const mote_backdrop_buffers *buffers =
        rig_probe(&r, MOTE_BACKDROP_LINKS | MOTE_BACKDROP_MESH)->buffers;
    const char *const changes[] = {"max_distance=90", "max_distance=200", "max_distance=10000"};
    for (int round = 0; round < 3; round++) {
        rig_set(&r, changes[round]);
        click(&r, 700, 300);
        assert_ok(mote_backdrop_set_pointer(r.backdrop, (mote_pointer){900, 500, .inside = true}));
        rig_frame(&r, 200 * (round + 1));
        const uint32_t count = read_dots(buffers, dots);
        mote_range draw;
        assert_ok(
            mote_buffer_read_wait(buffers->draws, MOTE_BACKDROP_DRAW_LINKS, &draw, sizeof draw));
        assert_ok(mote_buffer_read_wait(buffers->links, 0, links, draw.instances * sizeof *links));
        assert_true(draw.instances > 400);
        check_links(dots, count, links, draw.instances, r.settings.max_distance);
    }
    // The pointer holds a ring, two thirds of the way out.
    uint32_t in_ring = 0;
    for (int i = 0; i < 400; i++) {
        const double away = apart(&dots[i], &(mote_backdrop_particle){900, 500});
        assert_true(away > 100);
        in_ring += fabs(away - 133) < 15;
    }
    assert_true(in_ring > 15);
    rig_close(&r);
}

static double red_at(rig *r, double step, uint32_t x, uint32_t y) {
    static uint8_t pixels[100][200][4];
    rig_frame(r, step);
    assert_ok(mote_target_read_wait(r->target, pixels, sizeof pixels));
    return pixels[y][x][0];
}

TEST(lines_fade_with_length_and_reach_the_pointer) {
    rig r = rig_open(gpu, 200, 100, true,
                     PLAIN "mode=links;count=0;palette=red;speed=0;click_speed=0;pointer_force=0;"
                           "dot_size=0;line_width=3;pointer_radius=100");
    click(&r, 40, 20);
    rig_frame(&r, 6);
    click(&r, 120, 20);
    const double strong = red_at(&r, 12, 80, 20);
    assert_true(strong > 50);
    assert_near(red_at(&r, 12, 80, 24) + red_at(&r, 12, 40, 50), 0, 1);
    rig_set(&r, "max_distance=100");
    assert_near(red_at(&r, 18, 80, 20) / strong, 0.2 * (1.5 - 0.12) / (7 / 15.0 * (1.5 - 0.28)),
                0.02);
    rig_set(&r, "max_distance=79");
    assert_near(red_at(&r, 24, 80, 20), 0, 1);

    assert_ok(mote_backdrop_set_pointer(r.backdrop, (mote_pointer){40, 90, .inside = true}));
    assert_true(red_at(&r, 30, 40, 50) > 80);
    assert_near(red_at(&r, 30, 80, 55), 0, 1); // the other dots are 106 pixels away
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_links_are_all_the_near_pairs_on_any_canvas),
        cmocka_unit_test(a_great_many_dots_share_the_links_evenly),
        cmocka_unit_test(clicks_add_dots_alike_in_both_simulations_and_leave_the_others),
        cmocka_unit_test(the_gpu_finds_the_same_pairs_as_brute_force),
        cmocka_unit_test(lines_fade_with_length_and_reach_the_pointer),
    };
    gpu = mote_renderer_create(NULL);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mote_renderer_destroy(gpu);
    return failures;
}
