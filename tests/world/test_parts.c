// An emitter that spans several bindings has the very particles, in the same order, that it has in
// one. The real device is made to claim small bindings, so that a few thousand are enough.
#include "rig.h"

#include "effect/world.h"
#include "particles/emitter.h"
#include "particles/gpu/gpu.h"
#include "particles/model/checkpoint.h"
#include "support/settings.h"

#include <mote/recording.h>

#include <stdlib.h>

enum {
    MOST = 60000,
    MOST_EVENTS = 1024
};

static uint32_t parts_of(mote_instance handle, const char *name) {
    mt_instance *instance = NULL;
    assert_ok(mt_instance_find(handle, &instance));
    return mt_part_count(mt_emitter_named(instance, name));
}

// The same effect in two worlds: the first with the device's bindings, the second with small ones.
typedef struct twins {
    mote_effect effect;
    mote_world worlds[2];
    mote_instance instances[2];
} twins;

// With `i` as the index, and that world's bindings claimed.
#define FOR_BOTH for (int i = 0; claim_small_bindings(i == 1), i < 2; i++)

static twins twins_of(mote_effect effect, const mote_play_desc *desc) {
    twins pair = {effect};
    FOR_BOTH {
        pair.worlds[i] = world_on(&(void *){"GPU"}, NULL);
        mote_world_count(pair.worlds[i]);
        pair.instances[i] = play(pair.worlds[i], effect, desc);
    }
    return pair;
}

static void run(const twins *pair, int steps) {
    FOR_BOTH {
        for (int step = 0; step < steps; step++) {
            advance(pair->worlds[i], 1, DT);
            assert_ok(mote_renderer_wait(test_gpu()));
        }
    }
}

static void set(const twins *pair, const char *name, mote_value value) {
    FOR_BOTH {
        assert_ok(
            mote_instance_set(pair->instances[i], mote_effect_find(pair->effect, name), value));
    }
}

static void finish(const twins *pair) {
    FOR_BOTH {
        mote_world_destroy(pair->worlds[i]);
    }
}

// Gives how many are alive.
static size_t assert_alike(const twins *pair, const char *name, bool split) {
    static mote_particle particles[2][MOST];
    size_t counts[2];
    mote_world_counts all[2];
    FOR_BOTH {
        assert_int_equal(parts_of(pair->instances[i], name) > 1, split && i == 1);
        assert_ok(
            mote_instance_read_wait(pair->instances[i], name, particles[i], MOST, &counts[i]));
        all[i] = mote_world_count(pair->worlds[i]);
    }
    assert_true(counts[0] > 0 && counts[0] < MOST);
    assert_int_equal(counts[1], counts[0]);
    assert_memory_equal(particles[1], particles[0], counts[0] * sizeof(mote_particle));
    assert_int_equal(all[1].alive, all[0].alive);
    assert_int_equal(all[1].dropped, all[0].dropped);
    return counts[0];
}

#define SPRAY "'name': 'e', 'speed': [1, 3], 'spread': 3, "

TEST(rates_bursts_and_lists_fill_it_to_its_capacity) {
    const twins pair = twins_of(effect_of("{" SPRAY "'capacity': 14000, 'rate': 30000, 'life': "
                                          "[0.1, 0.3], 'bursts': [[0, 9000, 0.1, 2]]}"),
                                NULL);
    run(&pair, 4);
    assert_int_equal(assert_alike(&pair, "e", true), 9000 + 4 * 500);
    assert_int_equal(parts_of(pair.instances[1], "e"), 4);
    run(&pair, 2);
    assert_int_equal(assert_alike(&pair, "e", true), 14000);
    assert_int_equal(mote_world_count(pair.worlds[1]).dropped, 2 * 9000 + 6 * 500 - 14000);

    // By now the free slots are scattered over all the parts.
    run(&pair, 10);
    static mote_birth list[3000];
    for (size_t i = 0; i < MOTE_COUNT_OF(list); i++) {
        list[i] = (mote_birth){.position = {(float)i, 0, 0}, .size = 3};
    }
    FOR_BOTH {
        assert_ok(mote_instance_emit(pair.instances[i], "e", MOTE_EMIT(.count = 700)));
        assert_ok(mote_instance_emit(pair.instances[i], "e",
                                     MOTE_EMIT(.births = list, .count = 3000, .each = 3)));
    }
    run(&pair, 1);
    assert_alike(&pair, "e", true);
    run(&pair, 8);
    assert_alike(&pair, "e", true);
    finish(&pair);
}

TEST(it_has_the_particles_of_the_cpu) {
    const mote_effect effect = effect_of("{" SPRAY "'rate': 90000, 'life': 0.205}");
    const twins pair = twins_of(effect, NULL);
    const mote_world world = world_on(&(void *){NULL}, NULL);
    const mote_instance instance = play(world, effect, NULL);
    run(&pair, 20);
    advance(world, 20, DT);
    size_t count = 0, expected_count = 0;
    const mote_particle *got = particles_in(pair.instances[1], "e", 0, &count);
    const mote_particle *expected = particles_in(instance, "e", 1, &expected_count);
    assert_near(count, 90000 * 0.205, 2);
    assert_near(count, expected_count, 1);
    // The oldest may be on either side of its death.
    for (size_t back = 1; back < count - 1; back++) {
        const mote_particle *twin = &expected[expected_count - back];
        assert_int_equal(got[count - back].id, twin->id);
        assert_at(got[count - back].position, twin->position.x, twin->position.y, twin->position.z,
                  1e-4);
    }
    mote_world_destroy(world);
    finish(&pair);
}

// Each new plane leaves room for fewer particles in a part, so they are divided anew.
TEST(it_grows_and_takes_new_planes_as_it_runs) {
    const twins pair =
        twins_of(effect_of("{" SPRAY
                           "'rate': 600, 'life': [0.3, 0.6], 'trail_points': 3, 'gravity': [0, -9, "
                           "0], 'world_colliders': true, 'look': {'blend': 'alpha'}}"),
                 NULL);
    run(&pair, 5);
    assert_alike(&pair, "e", false);
    set(&pair, "e.rate", MOTE_FLOATS(60000));
    run(&pair, 10);
    assert_int_equal(assert_alike(&pair, "e", true), 50 + 10000);
    set(&pair, "e.rate", MOTE_FLOATS(600));
    const uint32_t parts = parts_of(pair.instances[1], "e");
    set(&pair, "e.size", MOTE_FLOATS(2, 3));
    run(&pair, 2);
    assert_true(parts_of(pair.instances[1], "e") > parts);
    assert_alike(&pair, "e", true);
    mote_collider floor = mote_collider_defaults();
    floor.center.y = -0.1f;
    FOR_BOTH {
        assert_ok(mote_world_set_colliders(pair.worlds[i], &floor, 1));
        const mote_transform there = {{2, 0, 0}, {0, 2, 0}, {0, 0, 2}, {5, 0, 0}};
        assert_ok(mote_instance_move(pair.instances[i], there));
    }
    run(&pair, 15);
    assert_alike(&pair, "e", true);
    finish(&pair);
}

#define CHILD(name, on, count, more)                                                               \
    "{'name': '" name                                                                              \
    "', 'speed': 1, 'spread': 3, 'life': [0.1, 0.2], 'inherit_velocity': 1, " more                 \
    "'trigger': {'on': '" on "', 'count': " #count "}}"

#define MARKED                                                                                     \
    CODE("struct Attributes { marks: array<f32, 20> }"                                             \
         "fn spawn() { attributes.marks[19] = f32(particle.id); }"                                 \
         "fn update(dt: f32) { if particle.id %% 3 == 0 && abs(time - 0.1) < 0.001 { "             \
         "raise(particle.id); } }")

#define READS_MARK                                                                                 \
    CODE("fn spawn() { particle.size = 1 + parent.attributes.marks[19] - f32(parent.event); }") ","

// The parent's attributes are what overflows. Two children are split too, and two are full.
TEST(a_split_parent_has_children_of_every_kind) {
    // clang-format off
    const twins pair = twins_of(effect_of(
        "{" SPRAY "'rate': 0, 'bursts': [[0, 6000, 0, 1]], 'life': [0.15, 0.3], "
        "'colliders': [{'center': [0, -0.1, 0]}], " MARKED ", 'children': ["
        CHILD("death", "death", 3, "") ","
        CHILD("hit", "collision", 1, "'capacity': 900, ") ","
        CHILD("step", "step", 1, "'capacity': 15000, ") ","
        CHILD("raised", "event", 1, "'capacity': 3000, " READS_MARK) "]}"), NULL);
    // clang-format on
    run(&pair, 7);
    assert_int_equal(assert_alike(&pair, "raised", false), 2000);
    size_t count = 0;
    const mote_particle *raised = particles_in(pair.instances[1], "raised", 0, &count);
    for (size_t i = 0; i < count; i++) {
        assert_near(raised[i].size, 1, 0);
    }
    FOR_BOTH {
        assert_ok(mote_instance_emit(pair.instances[i], "death", MOTE_EMIT(.count = 5000)));
    }
    for (int round = 0; round < 2; round++) {
        run(&pair, 5);
        assert_alike(&pair, "e", true);
        assert_alike(&pair, "death", true);
        assert_alike(&pair, "hit", false);
        assert_alike(&pair, "step", true);
    }
    finish(&pair);
}

TEST(one_parents_births_may_span_parts) {
    const twins pair = twins_of(
        effect_of("{" SPRAY "'rate': 0, 'bursts': [[0, 20, 0, 1]], 'life': [0.02, 0.05], "
                  "'children': [" CHILD("child", "death", 700, "'trail_points': 4, ") "]}"),
        NULL);
    run(&pair, 5);
    assert_int_equal(parts_of(pair.instances[1], "e"), 1);
    assert_int_equal(assert_alike(&pair, "child", true), 20 * 700);
    finish(&pair);
}

TEST(events_come_from_every_part_and_the_instance_ends) {
    const twins pair =
        twins_of(effect_of("{" SPRAY "'rate': 0, 'bursts': [[0, 900, 0, 1]], 'life': [0.05, 0.1], "
                           "'trail_points': 64, 'trail_time': 0.05}"),
                 MOTE_PLAY(.report_deaths = true));
    assert_true(parts_of(pair.instances[1], "e") > 4);
    run(&pair, 20);
    static mote_particle_event events[2][MOST_EVENTS];
    FOR_BOTH {
        assert_int_equal(events_of(pair.worlds[i], events[i], MOST_EVENTS), 900);
        assert_true(mote_instance_is_done(pair.instances[i]));
    }
    for (size_t i = 0; i < 900; i++) {
        assert_int_equal(events[1][i].particle, events[0][i].particle);
        assert_memory_equal(&events[1][i].position, &events[0][i].position, sizeof(mote_vec3));
    }

    // The next takes over its stores.
    const uint64_t bytes = mote_renderer_get_stats(test_gpu())->buffer_bytes;
    twins again = pair;
    FOR_BOTH {
        again.instances[i] = play(pair.worlds[i], pair.effect, NULL);
    }
    assert_int_equal(mote_renderer_get_stats(test_gpu())->buffer_bytes, bytes);
    run(&again, 2);
    assert_int_equal(assert_alike(&again, "e", true), 900);
    finish(&pair);
}

// Every point of every living particle's trail, in the order of their slots. Gives their number.
static size_t read_trails(mote_instance handle, size_t points, mote_vec3 *trails) {
    mt_instance *instance = NULL;
    assert_ok(mt_instance_find(handle, &instance));
    const mt_emitter *self = instance->emitters;
    size_t count = 0;
    for (const mt_seat *seat = &self->seat; seat; seat = mt_next_part(self, seat)) {
        const mt_store *store = mt_store_of(self, seat);
        uint32_t *words = test_read_buffer(store->extras);
        const uint32_t *alive = words + mt_marks_at(store, MT_ALIVE) + seat->first_page;
        const uint32_t *first = words + seat->planes[MT_PLANE_TRAILS] + MT_COUNTER_WORDS;
        for (size_t slot = 0; slot < (size_t)seat->known * MT_PAGE; slot++) {
            if (alive[slot / MT_PAGE] >> slot % MT_PAGE & 1) {
                memcpy(trails + count, first + 3 * points * slot, points * sizeof *trails);
                count += points;
            }
        }
        free(words);
    }
    return count;
}

TEST(trails_are_kept_and_carried) {
    const twins pair =
        twins_of(effect_of("{" SPRAY "'rate': 600, 'life': 1, 'trail_points': 16}"), NULL);
    run(&pair, 6);
    set(&pair, "e.rate", MOTE_FLOATS(18000));
    run(&pair, 6);
    set(&pair, "e.size", MOTE_FLOATS(2, 3));
    static mote_vec3 trails[2][MOST];
    FOR_BOTH {
        const mote_transform there = {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {5, 0, 0}};
        assert_ok(mote_instance_move(pair.instances[i], there));
        advance(pair.worlds[i], 2, DT);
        assert_int_equal(read_trails(pair.instances[i], 16, trails[i]), 16 * (60 + 8 * 300));
    }
    assert_true(parts_of(pair.instances[1], "e") > 3);
    assert_memory_equal(trails[1], trails[0], sizeof trails[0]);
    finish(&pair);
}

TEST(a_shader_reads_it_a_slice_at_a_time) {
    claim_small_bindings(true);
    const mote_world world = world_on(&(void *){"GPU"}, NULL);
    const mote_instance instance = play(
        world, effect_of("{" SPRAY "'rate': 0, 'bursts': [[0, 5000, 0, 1]], " MARKED "}"), NULL);
    advance(world, 1, DT);
    const mote_shader shader = mote_shader_create_from(
        test_gpu(),
        MOTE_SHADER(.parts = MOTE_PARTS(
                        mote_particles_part(),
                        MOTE_TEXT("marks",
                                  "@group(0) @binding(0) var<storage, read_write> seen: array<f32, "
                                  "5000>; @compute @workgroup_size(64) fn main(@builtin("
                                  "global_invocation_id) id: vec3u) { let it = particles_at(id.x); "
                                  "if it.alive { seen[it.id] += 1 + particles_attribute(id.x, 19); "
                                  "} }"))));
    assert_fails(mote_instance_bind(instance, "e", shader, NULL), MOTE_ERROR_LIMIT,
                 "mote_instance_bind_slice");
    const mote_compute_pass pass = mote_compute_pass_begin(test_gpu(), NULL);
    uint32_t slice = 0;
    for (uint32_t slots = 1; slots > 0; slice++) {
        assert_ok(mote_instance_bind_slice(instance, "e", slice, shader, &slots));
        assert_ok(slots ? mote_dispatch(pass, shader, MOTE_DISPATCH(.items = slots)) : MOTE_OK);
    }
    assert_ok(mote_compute_pass_end(pass));
    assert_int_equal(slice, parts_of(instance, "e") + 1);
    float *seen = test_read_buffer(mote_shader_buffer(shader, "seen"));
    for (int id = 0; id < 5000; id++) {
        assert_near(seen[id], 1 + id, 0);
    }
    free(seen);
    mote_shader_destroy(shader);
    mote_world_destroy(world);
    claim_small_bindings(false);
}

static mote_emitter emitter_on(mote_renderer gpu, const char *text) {
    mote_emitter_settings settings = mote_emitter_defaults();
    apply_settings(mote_emitter_table(), &settings, text);
    return mote_emitter_create_gpu(gpu, MOTE_EMITTER(.settings = &settings));
}

static mote_status step_on(mote_renderer gpu, mote_emitter emitter) {
    const mote_compute_pass pass = mote_compute_pass_begin(gpu, NULL);
    return mote_compute_pass_finish(pass, mote_emitter_record_step(emitter, pass, DT));
}

// A scene of one emitter, which is whole until 1.2 s and grows again at 2.5 s.

static mote_status create_scene(const mote_scene_context *scene) {
    mote_emitter *emitter = scene->state;
    *emitter = emitter_on(scene->gpu, "rate=300; life=1,2; spread=3; trail_points=2");
    return mote_owner_take(scene->owner, emitter->id);
}

static mote_status update_scene(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const mote_emitter emitter = *(mote_emitter *)scene->state;
    const mote_steps *steps = frame->steps;
    for (uint64_t step = steps->total - steps->count; step < steps->total; step++) {
        MOTE_TRY(step == 72 || step == 150 ? mote_emitter_emit(emitter, step == 72 ? 6000 : 14000)
                                           : MOTE_OK);
        MOTE_TRY(step_on(scene->gpu, emitter));
    }
    return MOTE_OK;
}

static mote_status draw_scene(const mote_scene_context *scene, const mote_scene_frame *frame) {
    (void)scene, (void)frame;
    return MOTE_OK;
}

static mote_status keep_scene(const mote_scene_context *scene, mote_checkpoint *checkpoint) {
    return mt_pools_keep(mt_pools_of(mt_emitter_find(*(mote_emitter *)scene->state)), checkpoint);
}

TEST(a_seek_finds_it_as_it_was) {
    static const mote_scene_type type = {sizeof type,
                                         "parts",
                                         .state_size = sizeof(mote_emitter),
                                         .create = create_scene,
                                         .update = update_scene,
                                         .draw = draw_scene,
                                         .keep = keep_scene};
    static mote_particle particles[4][20000];
    const uint32_t frames[] = {70, 140, 190}, order[] = {0, 1, 2, 1, 0, 2};
    size_t counts[4];
    claim_small_bindings(true);
    const mote_target target = test_target(4, 4);
    const mote_scene scene = mote_scene_create(
        test_gpu(), &type, MOTE_SCENE(.offline = true, .checkpoint_bytes = MOTE_CHECKPOINT_BYTES));
    for (size_t i = 0; i < MOTE_COUNT_OF(order); i++) {
        const size_t k = order[i], to = i < 3 ? k : 3;
        assert_ok(mote_scene_seek(scene, frames[k] * DT, frames[k]));
        assert_ok(mote_scene_advance(scene, target, 0));
        const mote_emitter emitter = *(mote_emitter *)mote_scene_get_context(scene)->state;
        assert_int_equal(mt_part_count(mt_emitter_find(emitter)) > 1, k > 0);
        assert_ok(mote_emitter_read_wait(emitter, particles[to], 20000, &counts[to]));
        assert_int_equal(counts[to], counts[k]);
        assert_memory_equal(particles[to], particles[k], counts[k] * sizeof(mote_particle));
        mote_emitter_counts all;
        assert_ok(mote_emitter_counts_wait(emitter, &all));
        assert_int_equal(all.alive, counts[k]);
        assert_int_equal(all.born, 5 * frames[k] + (k > 0) * 6000 + (k > 1) * 14000);
    }
    assert_true(mote_scene_checkpoint_stats(scene).count >= 3);
    mote_scene_destroy(scene);
    mote_target_destroy(target);
    claim_small_bindings(false);
}

TEST(past_the_most_parts_it_is_refused_at_once) {
    const mote_renderer gpu =
        mote_recording_create(MOTE_RECORDING(.max_storage_binding_size = SMALL_BINDING));
    assert_fails(mote_check(emitter_on(gpu, "capacity=1048577").id), MOTE_ERROR_LIMIT,
                 "at most 1048576 in one emitter, which spans up to 256 bindings");
    assert_true(mote_recording_bytes(gpu, MOTE_EVENT_CREATE) < 8 << 20);
    const mote_emitter emitter = emitter_on(gpu, "capacity=1048576");
    assert_int_equal(mt_part_count(mt_emitter_find(emitter)), 256);
    for (int round = 0; round < 2; round++) {
        assert_ok(mote_recording_clear(gpu));
        for (int frame = 0; frame < 4; frame++) {
            assert_ok(step_on(gpu, emitter));
        }
    }
    assert_int_equal(mote_recording_count(gpu, MOTE_EVENT_CREATE), 0);
    mote_renderer_destroy(gpu);
}

TEST(with_no_memory_to_grow_it_stays_as_it_was) {
    const mote_renderer gpu = mote_recording_create(
        MOTE_RECORDING(.max_storage_binding_size = 1 << 20, .memory_limit = 16 << 20));
    assert_fails(mote_check(emitter_on(gpu, "capacity=1000000").id), MOTE_ERROR_MEMORY, "particle");
    const mote_emitter emitter = emitter_on(gpu, "rate=0");
    assert_ok(mote_emitter_emit(emitter, 50000));
    assert_ok(step_on(gpu, emitter));
    const mt_emitter *self = mt_emitter_find(emitter);
    const mt_seat last = *mt_part_seat(self, 2);
    const mote_buffer bodies = mt_store_of(self, &last)->bodies;
    const uint64_t bytes = mote_renderer_get_stats(gpu)->buffer_bytes;
    assert_ok(mote_emitter_emit(emitter, 1000000));
    assert_fails(step_on(gpu, emitter), MOTE_ERROR_MEMORY, "particle");
    assert_ok(mote_renderer_wait(gpu));
    assert_int_equal(mt_part_count(self), 3);
    assert_int_equal(mt_part_seat(self, 2)->known, last.known);
    assert_true(mote_alive(bodies.id) &&
                mt_store_of(self, mt_part_seat(self, 2))->bodies.id == bodies.id);
    assert_int_equal(mote_renderer_get_stats(gpu)->buffer_bytes, bytes);
    assert_ok(mote_emitter_emit(emitter, 10));
    assert_ok(step_on(gpu, emitter));
    mote_emitter_counts counts;
    assert_ok(mote_emitter_counts_wait(emitter, &counts));
    assert_int_equal(counts.dropped, 1000000);
    mote_renderer_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rates_bursts_and_lists_fill_it_to_its_capacity),
        cmocka_unit_test(it_has_the_particles_of_the_cpu),
        cmocka_unit_test(it_grows_and_takes_new_planes_as_it_runs),
        cmocka_unit_test(a_split_parent_has_children_of_every_kind),
        cmocka_unit_test(one_parents_births_may_span_parts),
        cmocka_unit_test(events_come_from_every_part_and_the_instance_ends),
        cmocka_unit_test(trails_are_kept_and_carried),
        cmocka_unit_test(a_shader_reads_it_a_slice_at_a_time),
        cmocka_unit_test(a_seek_finds_it_as_it_was),
        cmocka_unit_test(past_the_most_parts_it_is_refused_at_once),
        cmocka_unit_test(with_no_memory_to_grow_it_stays_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
