// What a world asks of the device and of its allocator, counted on the recording device.
#include "rig.h"

#include "particles/gpu/heap.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct meter {
    counting_allocator counts;
    mote_renderer gpu;
    mote_target target;
    mote_world world;
} meter;

static void open_meter(meter *at, void **state) {
    *at = (meter){0};
    at->gpu = mote_recording_create(MOTE_RECORDING(.allocator = counting_hooks(&at->counts)));
    at->target = mote_target_create(at->gpu, MOTE_TARGET(.width = 8, .height = 8));
    at->world = mote_world_create(
        at->gpu, MOTE_WORLD(.simulation = *state ? MOTE_SIMULATION_GPU : MOTE_SIMULATION_CPU));
}

static void close_meter(meter *at) {
    mote_renderer_destroy(at->gpu);
    assert_int_equal(at->counts.live, 0);
}

static mote_status frame(const meter *at) {
    MOTE_TRY(mote_frame_begin(at->gpu));
    const mote_compute_pass compute = mote_compute_pass_begin(at->gpu, NULL);
    mote_status status = mote_world_step(at->world, compute, DT);
    status = status == MOTE_OK
                 ? mote_world_prepare(at->world, compute, MOTE_SHOT(.target = at->target))
                 : status;
    status = mote_compute_pass_finish(compute, status);
    if (status == MOTE_OK) {
        const mote_render_pass pass =
            mote_render_pass_begin(at->gpu, MOTE_RENDER_PASS(.target = at->target));
        status = mote_render_pass_finish(pass, mote_world_draw(at->world, pass));
    }
    const mote_status ended = mote_frame_end(at->gpu);
    return status == MOTE_OK ? ended : status;
}

static size_t logged(const meter *at, mote_event_kind kind) {
    return mote_recording_count(at->gpu, kind);
}

// Sparks that bounce and leave embers, and smoke.
static mote_effect explosion(void) {
    return effect_of(
        "{'name': 'sparks', 'rate': 0, 'bursts': [[0, 40, 0, 0]], 'life': 0.2, 'colliders': [{}],"
        " 'fields': [{'type': 'drag'}], 'children': [{'life': 0.1}]},"
        "{'rate': 100, 'duration': 0.2, 'life': 0.2, 'look': {'blend': 'alpha'},"
        " 'fields': [{'type': 'turbulence'}]}");
}

TEST(a_thousand_instances_take_a_few_calls_and_a_warm_world_makes_nothing) {
    meter at;
    open_meter(&at, state);
    const mote_effect effect = explosion();
    static mote_instance instances[1000];
    const mote_override bigger = {mote_effect_find(effect, "sparks.size"), MOTE_FLOATS(1)};
    size_t allocations = 0;
    for (int round = 0; round < 200; round++) {
        for (size_t i = 0; i < MOTE_COUNT_OF(instances); i++) {
            if (mote_instance_is_done(instances[i]) && (int)i % 25 <= round) {
                instances[i] = play(at.world, effect,
                                    MOTE_PLAY(.seed = round, .report_deaths = i == 0,
                                              .overrides = &bigger, .override_count = i == 1));
            }
            assert_ok(
                mote_instance_move(instances[i], mote_transform_at((mote_vec3){round % 2, 0, 0})));
        }
        assert_ok(frame(&at));
        mote_world_poll_events(at.world, (mote_particle_event[64]){0}, 64);
        assert_true(mote_world_count(at.world).instances > (round > 25 ? 900 : 0));
        if (round > 150) {
            assert_int_equal(logged(&at, MOTE_EVENT_CREATE), 0);
            assert_int_equal(at.counts.made, allocations);
            assert_uint_in_range(logged(&at, MOTE_EVENT_DISPATCH), 1, 40);
            assert_int_equal(logged(&at, MOTE_EVENT_DRAW), 1);
            assert_uint_in_range(logged(&at, MOTE_EVENT_WRITE), 1, 8);
        }
        allocations = at.counts.made;
        assert_ok(mote_recording_clear(at.gpu));
    }
    for (int round = 0; round < 40; round++) {
        assert_ok(mote_recording_clear(at.gpu));
        assert_ok(frame(&at));
    }
    assert_int_equal(logged(&at, MOTE_EVENT_DISPATCH) + logged(&at, MOTE_EVENT_DRAW) +
                         logged(&at, MOTE_EVENT_WRITE) + logged(&at, MOTE_EVENT_COPY),
                     0);
    memset(instances, 0, sizeof instances);
    close_meter(&at);
}

static mote_effect sociable(void) {
    return effect_of(
        "{'rate': 0, 'bursts': [[0, 20, 0, 0]], 'life': 9, 'deposit_resolution': 4, " CODE(
            "fn update(dt: f32) { var near = neighbours(1);"
            "while next_neighbour(&near) { deposit(near.position, vec4f(dt, 0, 0, 0)); } }"
            "fn appear() { particle.size = deposited(particle.position).x; }") "}");
}

static void instances_share_the_dispatches_of_their_deposits_and_neighbours(void **state) {
    meter at;
    open_meter(&at, state);
    const mote_effect effect = sociable();
    for (int i = 0; i < (*state ? 1000 : 10); i++) {
        play(at.world, effect, NULL);
    }
    size_t allocations = 0;
    for (int round = 0; round < 16; round++) {
        allocations = at.counts.made;
        assert_ok(mote_recording_clear(at.gpu));
        assert_ok(frame(&at));
    }
    assert_int_equal(logged(&at, MOTE_EVENT_CREATE), 0);
    assert_int_equal(at.counts.made, allocations);
    assert_uint_in_range(logged(&at, MOTE_EVENT_DISPATCH), *state ? 8 : 0, 24);
    close_meter(&at);
}

static size_t pipelines_made(const meter *at) {
    size_t count = 0;
    const mote_event *event;
    for (size_t i = 0; (event = mote_recording_event(at->gpu, i)); i++) {
        count += event->kind == MOTE_EVENT_CREATE && strchr(event->name, ':');
    }
    return count;
}

static void instances_of_a_program_share_their_calls_whatever_their_uniforms(void **state) {
    meter at;
    open_meter(&at, state);
    const mote_effect effect =
        effect_of("{'name': 'e', 'rate': 20, 'life': 0.2, 'look': {'blend': 'alpha'}, " CODE(
            "struct Attributes { home: vec3f } @group(1) @binding(0) var<uniform> pull: f32;"
            "fn spawn() { attributes.home = instance.position; }"
            "fn update(dt: f32) { particle.velocity += fbm3(attributes.home, 2) * pull; }"
            "fn shade(uv: vec2f) -> vec4f { return sprite * pull; }") "}, {'rate': 20, 'life': "
                                                                      "0.2}");
    assert_ok(mote_world_preload(at.world, effect, 500));
    assert_ok(
        mote_world_compile(at.world, MOTE_RENDER_PASS(.target = at.target), (mote_texture){0}));
    assert_ok(mote_recording_clear(at.gpu));
    for (int i = 0; i < 500; i++) {
        const mote_override own = {mote_effect_find(effect, "e.pull"), MOTE_FLOATS((float)i)};
        play(at.world, effect, MOTE_PLAY(.overrides = &own, .override_count = i % 2));
    }
    size_t allocations = 0;
    for (int round = 0; round < 70; round++) {
        assert_ok(frame(&at));
        assert_int_equal(pipelines_made(&at), 0);
        if (round > 30) {
            assert_int_equal(logged(&at, MOTE_EVENT_CREATE), 0);
            assert_int_equal(at.counts.made, allocations);
            assert_uint_in_range(logged(&at, MOTE_EVENT_DISPATCH), 1, 40);
            assert_int_equal(logged(&at, MOTE_EVENT_DRAW), 1);
        }
        allocations = at.counts.made;
        assert_ok(mote_recording_clear(at.gpu));
    }
    close_meter(&at);
}

TEST(preloading_and_compiling_leave_nothing_for_the_first_plays) {
    meter at;
    open_meter(&at, state);
    const mote_effect effect = explosion();
    assert_ok(mote_world_preload(at.world, effect, 300));
    assert_ok(
        mote_world_compile(at.world, MOTE_RENDER_PASS(.target = at.target), (mote_texture){0}));
    assert_true(pipelines_made(&at) > 3);
    assert_ok(mote_recording_clear(at.gpu));
    const size_t allocations = at.counts.made;
    mote_instance last = {0};
    for (int i = 0; i < 300; i++) {
        last = play(at.world, effect, MOTE_PLAY(.report_deaths = i == 7));
    }
    assert_int_equal(at.counts.made, allocations);
    assert_null(mote_recording_event(at.gpu, 0));
    for (int i = 0; i < 20; i++) {
        assert_ok(mote_instance_move(last, mote_transform_at((mote_vec3){i, 0, 0})));
        mote_world_count(at.world);
        assert_ok(frame(&at));
    }
    assert_int_equal(pipelines_made(&at), 0);
    close_meter(&at);
}

static void *allocate_and_add_up(size_t size, void *total) {
    *(size_t *)total += size;
    return malloc(size);
}

static void release(void *memory, void *total) {
    (void)total;
    free(memory);
}

// All that is ever allocated for them counts, even what is given up again as arrays grow.
TEST(an_instance_of_three_emitters_takes_at_most_512_bytes_beside_its_particles) {
    size_t total = 0;
    const mote_renderer gpu =
        mote_recording_create(MOTE_RECORDING(.allocator = {allocate_and_add_up, release, &total}));
    const mote_world world = mote_world_create(gpu, NULL);
    const mote_effect effect = explosion();
    assert_ok(mote_world_preload(world, effect, 1));
    total = 0;
    for (int i = 0; i < 4096; i++) {
        play(world, effect, NULL);
    }
    assert_uint_in_range(total / 4096, 100, 512);
    mote_renderer_destroy(gpu);
}

static size_t bytes_for_particles(void **state, int count) {
    size_t total = 0;
    const mote_renderer gpu =
        mote_recording_create(MOTE_RECORDING(.allocator = {allocate_and_add_up, release, &total}));
    const mote_world world = mote_world_create(
        gpu, MOTE_WORLD(.simulation = *state ? MOTE_SIMULATION_GPU : MOTE_SIMULATION_CPU));
    play(world, effect_of("{'capacity': %d, 'rate': 1e6, 'fields': [{'type': 'drag'}]}", count),
         NULL);
    for (int i = 0; i < 70; i++) {
        const mote_compute_pass pass = mote_compute_pass_begin(gpu, NULL);
        assert_ok(mote_compute_pass_finish(pass, mote_world_step(world, pass, DT)));
    }
    total = *state ? mote_renderer_get_stats(gpu)->buffer_bytes : total;
    mote_renderer_destroy(gpu);
    return total;
}

// A world rounds a capacity up, so these are round already.
TEST(a_particle_with_no_program_takes_at_most_44_bytes) {
    const size_t more = bytes_for_particles(state, 2 << 18) - bytes_for_particles(state, 1 << 18);
    assert_uint_in_range(more, 32 << 18, 44 << 18);
}

TEST(a_file_of_64_small_emitters_takes_a_few_calls) {
    meter at;
    open_meter(&at, state);
    char text[16000] = "";
    for (size_t i = 0, length = 0; i < 64; i++) {
        length +=
            snprintf(text + length, sizeof text - length,
                     "%s{'position': [%zu, 0, 0], 'fields': [{'type': '%s'}, {'type': 'drag'}]}",
                     i ? "," : "", i % 4, i % 2 ? "vortex" : "turbulence");
    }
    const mote_scene scene =
        mote_scene_create(at.gpu, mote_effect_scene_type(effect_of("%s", text)), NULL);
    for (int i = 0; i < 4; i++) {
        assert_ok(mote_recording_clear(at.gpu));
        assert_ok(mote_scene_render(scene, at.target, i * DT));
    }
    assert_uint_in_range(logged(&at, MOTE_EVENT_DISPATCH), 3, 16);
    assert_uint_in_range(logged(&at, MOTE_EVENT_DRAW), 1, 4);
    close_meter(&at);
}

TEST(births_from_lists_go_up_with_the_step) {
    meter at;
    open_meter(&at, state);
    const mote_instance it =
        play(at.world, effect_of("{'rate': 0, 'life': 0.01}"), MOTE_PLAY(.keep = true));
    static mote_birth births[5000];
    for (int i = 0; i < 20; i++) {
        assert_ok(mote_instance_emit(it, NULL, MOTE_EMIT(.births = births, .count = 5000)));
        assert_ok(mote_recording_clear(at.gpu));
        const mote_compute_pass pass = mote_compute_pass_begin(at.gpu, NULL);
        assert_ok(mote_compute_pass_finish(pass, mote_world_step(at.world, pass, DT)));
    }
    assert_int_equal(logged(&at, MOTE_EVENT_WRITE), 1);
    close_meter(&at);
}

// Gives whether the failure came.
static bool live_with_failed_allocation(void **state, mote_effect effect, size_t number) {
    meter at;
    open_meter(&at, state);
    at.counts.fail_at = at.counts.made + number;
    const mote_birth birth = {.size = 1};
    for (int i = 0; i < 3; i++) {
        const mote_instance it =
            mote_world_play(at.world, effect, MOTE_PLAY(.report_collisions = true));
        mote_world_count(at.world);
        const mote_status statuses[] = {
            frame(&at),
            mote_instance_emit(it, NULL, MOTE_EMIT(.births = &birth, .count = 1, .each = 200)),
            frame(&at)};
        for (size_t k = 0; k < MOTE_COUNT_OF(statuses); k++) {
            assert_true(statuses[k] == MOTE_OK || statuses[k] == MOTE_ERROR_MEMORY);
        }
    }
    const bool failed = at.counts.made >= at.counts.fail_at;
    at.counts.fail_at = 0;
    frame(&at); // a shader whose setter failed also fails its next use
    assert_ok(frame(&at));
    close_meter(&at);
    return failed;
}

TEST(any_allocation_may_fail) {
    const mote_effect effects[] = {explosion(), sociable()};
    for (size_t i = 0; i < MOTE_COUNT_OF(effects); i++) {
        size_t number = 1;
        while (live_with_failed_allocation(state, effects[i], number)) {
            number += 3 + 16 * i;
        }
        assert_true(number > 50);
    }
}

TEST(seeded_runs_of_a_heap_never_overlap_and_leave_no_gap) {
    mt_heap heap = {0};
    static bool taken[4000];
    struct {
        uint32_t at, count;
    } runs[100] = {{0}};
    uint32_t seed = 0;
    for (int i = 0; i < 20100; i++) {
        const size_t which = i < 20000 ? (size_t)chance(&seed, 0, 100) : (size_t)i - 20000;
        mt_heap_give(&heap, NULL, runs[which].at, runs[which].count);
        memset(taken + runs[which].at, 0, runs[which].count);
        uint32_t count = i < 20000 ? (uint32_t)chance(&seed, 0, 80) : 0;
        const uint32_t at = mt_heap_take(&heap, count, sizeof taken);
        // The last run ends the heap, so all that is free before it was joined into gaps.
        assert_true(heap.gap_count <= heap.runs &&
                    (at == UINT32_MAX || count == 0 || heap.end >= at + count));
        runs[which].at = at == UINT32_MAX ? 0 : at;
        runs[which].count = count = at == UINT32_MAX ? 0 : count;
        assert_null(memchr(taken + runs[which].at, true, count));
        memset(taken + runs[which].at, true, count);
    }
    assert_int_equal(heap.end + heap.gap_count + heap.runs, 0);
    mote_release(NULL, heap.gaps);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(instances_share_the_dispatches_of_their_deposits_and_neighbours),
        ON_BOTH(instances_of_a_program_share_their_calls_whatever_their_uniforms),
        ON_BOTH(a_thousand_instances_take_a_few_calls_and_a_warm_world_makes_nothing),
        ON_BOTH(preloading_and_compiling_leave_nothing_for_the_first_plays),
        cmocka_unit_test(
            an_instance_of_three_emitters_takes_at_most_512_bytes_beside_its_particles),
        cmocka_unit_test_prestate(a_file_of_64_small_emitters_takes_a_few_calls, "GPU"),
        cmocka_unit_test_prestate(births_from_lists_go_up_with_the_step, "GPU"),
        ON_BOTH(a_particle_with_no_program_takes_at_most_44_bytes),
        ON_BOTH(any_allocation_may_fail),
        cmocka_unit_test(seeded_runs_of_a_heap_never_overlap_and_leave_no_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
