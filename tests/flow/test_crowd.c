// Crowds: their sort, and that it leaves the flow field repeatable. These are allowed to be small.
#include "flow/crowd.h"
#include "support/gpu.h"

#include <stdlib.h>

enum {
    WIDTH = 64,
    HEIGHT = 36,
    COUNT = 5 * MT_FLOW_RUN + 1001, // six segments of one run; the last is short, and odd
    PICTURE_BYTES = 4 * WIDTH * HEIGHT
};

// cmocka takes minutes to describe a difference in this many bytes.
static void assert_same(const void *got, const void *expected, size_t size) {
    assert_true(memcmp(got, expected, size) == 0);
}

typedef struct words {
    uint32_t x, y;
} words;

// Stably, by row and then column of 64 x 64 tiles.
static void sort_by_tile(words *particles, uint32_t count) {
    uint32_t starts[64 * 64 + 1] = {0};
    words *before = memcpy(malloc(count * sizeof *before), particles, count * sizeof *before);
    for (uint32_t i = 0; i < count; i++) {
        starts[(before[i].y >> 26) * 64 + (before[i].x >> 26) + 1]++;
    }
    for (size_t tile = 1; tile < MOTE_COUNT_OF(starts); tile++) {
        starts[tile] += starts[tile - 1];
    }
    for (uint32_t i = 0; i < count; i++) {
        particles[starts[(before[i].y >> 26) * 64 + (before[i].x >> 26)]++] = before[i];
    }
    free(before);
}

TEST(segments_take_turns_to_be_sorted_across_chunks_and_keep_every_bit) {
    enum {
        CHUNK = 25000,
        CHUNKS = COUNT / CHUNK + 1
    };
    static words expected[CHUNKS * CHUNK];
    for (uint32_t i = 0; i < CHUNKS * CHUNK; i++) {
        expected[i] = (words){mote_random(0, i, 0, 0), mote_random(0, i, 0, 1)};
    }
    const mote_renderer gpu = test_gpu();
    mt_flow_store store = {COUNT, CHUNKS, CHUNK};
    for (size_t i = 0; i < CHUNKS; i++) {
        store.chunks[i] = mote_buffer_create(
            gpu, MOTE_BUFFER(.size = CHUNK * sizeof(words), .data = expected + i * CHUNK));
    }
    mt_flow_crowd crowd = {0};
    assert_ok(mt_flow_crowd_make(&crowd, gpu, mote_owner_create(gpu, MOTE_OWNER(.name = "crowd"))));
    assert_ok(mt_flow_crowd_fit(&crowd, &store, WIDTH * HEIGHT, 1));

    for (uint32_t step = 1; step <= 48; step++) {
        const mote_compute_pass pass = mote_compute_pass_begin(gpu, NULL);
        assert_ok(mote_compute_pass_finish(pass, mt_flow_crowd_sort(&crowd, &store, pass, step)));
        if (step % 8 == 0) {
            const uint32_t first = step % 48 / 8 * MT_FLOW_RUN;
            sort_by_tile(expected + first,
                         COUNT - first < MT_FLOW_RUN ? COUNT - first : MT_FLOW_RUN);
        }
        for (size_t i = 0; i < CHUNKS; i++) {
            words *got = test_read_buffer(store.chunks[i]);
            assert_same(got, expected + i * CHUNK, CHUNK * sizeof(words));
            free(got);
        }
    }
}

static mote_flow make_flow(mote_flow_method draw, bool crowd) {
    mote_flow_settings settings = mote_flow_defaults();
    settings.count = COUNT;
    settings.draw = draw;
    const mote_flow flow = mote_flow_create(test_gpu(), &settings);
    assert_ok(crowd ? mt_flow_allow_crowd(flow) : MOTE_OK);
    return flow;
}

static void run_frame(mote_flow flow, mote_target target, uint32_t steps) {
    const mote_compute_pass compute = mote_compute_pass_begin(test_gpu(), NULL);
    assert_ok(mote_compute_pass_finish(compute, mote_flow_prepare(flow, compute, target, steps)));
    const mote_render_pass pass =
        mote_render_pass_begin(test_gpu(), MOTE_RENDER_PASS(.target = target));
    assert_ok(mote_render_pass_finish(pass, mote_flow_draw(flow, pass)));
}

typedef struct outcome {
    mote_flow_particle particles[COUNT];
    uint8_t picture[PICTURE_BYTES];
} outcome;

static outcome first, second;

static void look(mote_flow flow, mote_target target, outcome *seen) {
    assert_ok(mote_flow_read_wait(flow, 0, COUNT, seen->particles));
    assert_ok(mote_target_read_wait(target, seen->picture, PICTURE_BYTES));
}

TEST(a_seed_gives_one_picture_however_its_steps_are_grouped) {
    const mote_target target = test_target(WIDTH, HEIGHT);
    const mote_flow flow = make_flow(MOTE_FLOW_SPLAT, true);
    run_frame(flow, target, 51);
    look(flow, target, &first);

    assert_ok(mote_flow_seed(flow, 0));
    for (uint32_t frame = 0; frame < 35; frame++) {
        run_frame(flow, target, frame % 4); // 51 in all
    }
    look(flow, target, &second);
    assert_same(&first, &second, sizeof first);

    run_frame(flow, target, 0);
    look(flow, target, &second);
    assert_same(&first, &second, sizeof first);
}

static int compare_bytes(const void *left, const void *right) {
    return memcmp(left, right, sizeof(mote_flow_particle));
}

static uint32_t tile_of(mote_flow_particle p) {
    return (uint32_t)((p.position.y + 1.0) * 32) * 64 + (uint32_t)((p.position.x + 1.0) * 32);
}

TEST(a_crowd_starts_as_the_same_particles_in_order) {
    const mote_target target = test_target(WIDTH, HEIGHT);
    for (int crowd = 0; crowd < 2; crowd++) {
        const mote_flow flow = make_flow(MOTE_FLOW_QUADS, crowd);
        run_frame(flow, target, 0);
        look(flow, target, crowd ? &second : &first);
    }
    for (uint32_t i = 1; i < COUNT; i++) {
        assert_true(i % MT_FLOW_RUN == 0 ||
                    tile_of(second.particles[i - 1]) <= tile_of(second.particles[i]));
    }
    qsort(first.particles, COUNT, sizeof first.particles[0], compare_bytes);
    qsort(second.particles, COUNT, sizeof second.particles[0], compare_bytes);
    assert_same(first.particles, second.particles, sizeof first.particles);
}

// Each dot adds 0.508 pi times its colour, times half the automatic exposure, to its pixel.
TEST(a_crowds_picture_is_the_sum_of_its_particles) {
    const mote_target target = test_target(WIDTH, HEIGHT);
    const mote_flow flow = make_flow(MOTE_FLOW_AUTO, true);
    run_frame(flow, target, 30);
    look(flow, target, &first);
    static double light[HEIGHT][WIDTH][3];
    const double each = 0.508 * MOTE_PI * 0.5 * 0.4 * WIDTH * HEIGHT / COUNT;
    for (uint32_t i = 0; i < COUNT; i++) {
        const mote_flow_particle p = first.particles[i];
        const int row = (int)fmin((1.0 - p.position.y) / 2 * HEIGHT, HEIGHT - 1);
        double *pixel = light[row][(int)((p.position.x + 1.0) / 2 * WIDTH)];
        pixel[0] += each * (cos(p.heading) / 2 + 0.5);
        pixel[1] += each * (sin(p.heading) / 2 + 0.5);
        pixel[2] += each * 0.9;
    }
    for (size_t i = 0; i < 3 * WIDTH * HEIGHT; i++) {
        const double sum = light[i / 3 / WIDTH][i / 3 % WIDTH][i % 3];
        const uint8_t got = first.picture[i / 3 * 4 + i % 3];
        assert_near(got, -255 * expm1(-sum), 4);
    }
}

// The sort must not depend on the drawing. Two kernels may differ in a last bit, but a particle
// that was sorted differently is nowhere near.
TEST(quads_and_splats_have_the_same_particles) {
    const mote_target target = test_target(WIDTH, HEIGHT);
    const mote_flow windowed = make_flow(MOTE_FLOW_SPLAT, true);
    run_frame(windowed, target, 1);
    look(windowed, target, &first);
    const mote_flow quads = make_flow(MOTE_FLOW_QUADS, true);
    run_frame(quads, target, 1);
    look(quads, target, &second);
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_near(second.particles[i].position.x, first.particles[i].position.x, 1e-4);
    }
}

static mote_flow *flow_in(const mote_scene_context *scene) {
    return scene->state;
}

static mote_status create(const mote_scene_context *scene) {
    *flow_in(scene) = make_flow(MOTE_FLOW_SPLAT, true);
    return mote_owner_take(scene->owner, flow_in(scene)->id);
}

static uint32_t steps_run;

static mote_status update(const mote_scene_context *scene, const mote_scene_frame *frame) {
    steps_run += frame->steps->count;
    const mote_compute_pass pass = mote_compute_pass_begin(scene->gpu, NULL);
    return mote_compute_pass_finish(pass,
                                    (frame->drawn ? mote_flow_prepare : mote_flow_step)(
                                        *flow_in(scene), pass, frame->target, frame->steps->count));
}

static mote_status draw(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const mote_render_pass pass =
        mote_render_pass_begin(scene->gpu, MOTE_RENDER_PASS(.target = frame->target));
    return mote_render_pass_finish(pass, mote_flow_draw(*flow_in(scene), pass));
}

static mote_status keep(const mote_scene_context *scene, mote_checkpoint *checkpoint) {
    return mote_flow_keep(*flow_in(scene), checkpoint);
}

TEST(a_seek_from_a_checkpoint_equals_the_full_run) {
    const mote_scene_type type = {.struct_size = sizeof type,
                                  .name = "crowd",
                                  .state_size = sizeof(mote_flow),
                                  .create = create,
                                  .update = update,
                                  .draw = draw,
                                  .keep = keep};
    const mote_target target = test_target(WIDTH, HEIGHT);
    const mote_scene scene = mote_scene_create(
        test_gpu(), &type, MOTE_SCENE(.offline = true, .checkpoint_bytes = 1 << 24));
    for (int frame = 0; frame <= 101; frame++) {
        assert_ok(mote_scene_render(scene, target, frame / 60.0));
        if (frame == 90) {
            look(*flow_in(mote_scene_get_context(scene)), target, &first);
        }
    }
    steps_run = 0;
    assert_ok(mote_scene_seek(scene, 1.5, 90));
    assert_ok(mote_scene_render(scene, target, 0));
    assert_int_in_range(steps_run, 8, 89); // enough for a sort, and not from the start
    look(*flow_in(mote_scene_get_context(scene)), target, &second);
    assert_same(&first, &second, sizeof first);
    mote_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(segments_take_turns_to_be_sorted_across_chunks_and_keep_every_bit),
        cmocka_unit_test(a_seed_gives_one_picture_however_its_steps_are_grouped),
        cmocka_unit_test(a_crowd_starts_as_the_same_particles_in_order),
        cmocka_unit_test(a_crowds_picture_is_the_sum_of_its_particles),
        cmocka_unit_test(quads_and_splats_have_the_same_particles),
        cmocka_unit_test(a_seek_from_a_checkpoint_equals_the_full_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
