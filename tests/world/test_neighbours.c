// Programs that loop over their neighbours, on both processors, against all pairs.
#include "rig.h"

#include <stdio.h>

#define STILL "'rate': 0, 'speed': 0, 'life': 1000, "

// It has a kernel and a store of its own on the GPU, whatever its size.
#define LARGE "'look': {'method': 'splat'}, "

#define RADIUS "@group(1) @binding(0) var<uniform> radius: f32; // @default 1\\n"

// Its colour says how many it found, what they weigh, and sums of their ids and distances.
#define TALLY(search)                                                                              \
    RADIUS "fn update(dt: f32) { var sums = vec4f(); var near = " search ";"                       \
           "while next_neighbour(&near) {"                                                         \
           "  sums += vec4f(1, near.weight, f32(near.id %% 1000), min(near.distance, 99)); }"      \
           "particle.color = sums; }"

static mote_birth births[10000];

static void emit(mote_instance instance, const char *emitter, size_t count) {
    assert_ok(mote_instance_emit(instance, emitter, MOTE_EMIT(.births = births, .count = count)));
}

// On a lattice of 1/8, so that many lie on the sides of cells, on each other, or a radius apart.
static void scatter(mote_instance instance, const char *emitter, size_t count, double reach,
                    uint32_t seed) {
    for (size_t i = 0; i < count; i++) {
        const mote_vec3 at = chance_vec3(&seed, 8 * reach);
        births[i] = (mote_birth){{roundf(at.x) / 8, roundf(at.y) / 8, roundf(at.z) / 8},
                                 chance_vec3(&seed, 20)};
    }
    emit(instance, emitter, count);
}

static void set_radius(mote_instance instance, mote_effect effect, float radius) {
    assert_ok(
        mote_instance_set(instance, mote_effect_find(effect, "e.radius"), MOTE_FLOATS(radius)));
}

static mote_particle seekers[10000], targets[10000];
static size_t seeker_count, target_count;

static void remember(mote_world world, mote_instance instance, const char *target) {
    advance(world, 1, 0);
    const mote_particle *all = particles_in(instance, "e", 0, &seeker_count);
    memcpy(seekers, all, seeker_count * sizeof *all);
    all = particles_in(instance, target, 0, &target_count);
    memcpy(targets, all, target_count * sizeof *all);
}

static double distance_between(mote_vec3 a, mote_vec3 b) {
    return sqrt(pow((double)a.x - b.x, 2) + pow((double)a.y - b.y, 2) + pow((double)a.z - b.z, 2));
}

// Against those that were remembered. Gives how many pairs there were.
static double check_tallies(mote_instance instance, bool own, double radius) {
    size_t count = 0;
    const mote_particle *got = particles_in(instance, "e", 0, &count);
    assert_true(count >= seeker_count);
    double pairs = 0;
    for (size_t i = 0; i < seeker_count; i++) {
        double found = 0, ids = 0, distances = 0;
        for (size_t k = 0; k < target_count; k++) {
            const double distance = distance_between(seekers[i].position, targets[k].position);
            if (distance < radius && !(own && i == k)) {
                found++;
                ids += targets[k].id % 1000;
                distances += fmin(distance, 99);
            }
        }
        assert_int_equal(got[i].id, seekers[i].id);
        assert_at(((mote_vec3){got[i].color.r, got[i].color.g, got[i].color.b}), found, found, ids,
                  0);
        assert_near(got[i].color.a, distances, 1e-4 * (1 + distances));
        pairs += found;
    }
    return pairs;
}

// Each instance has its own radius, and all share the dispatches.
static void it_finds_all_within_the_radius_before_the_step_but_itself(void **state) {
    const mote_world world = world_on(state, NULL);
    static const float radii[] = {0.5f, 1, 0, -1, 1e-9f, 20, 1e30f};
    for (int planar = 0; planar < 2; planar++) {
        const mote_effect effect =
            effect_of("{'name': 'e', " STILL "%s" CODE(TALLY("neighbours(radius)")) "}",
                      planar ? "'planar': true, " LARGE : "");
        mote_instance instances[MOTE_COUNT_OF(radii)];
        for (size_t i = 0; i < MOTE_COUNT_OF(radii); i++) {
            instances[i] = play(world, effect, MOTE_PLAY(.keep = true));
            set_radius(instances[i], effect, radii[i]);
            scatter(instances[i], "e", 300 + 40 * i, 2, 7 + (uint32_t)i);
            for (size_t k = 0; k < 6; k++) {
                births[k] = (mote_birth){{k % 2 ? 1e9f : -3e5f, k % 3 ? 0 : 1e11f}};
            }
            emit(instances[i], "e", 6);
        }
        static mote_particle before[MOTE_COUNT_OF(radii)][600];
        for (size_t i = 0; i < MOTE_COUNT_OF(radii); i++) {
            remember(world, instances[i], "e");
            memcpy(before[i], seekers, sizeof before[i]);
        }
        advance(world, 1, DT);
        for (size_t i = 0; i < MOTE_COUNT_OF(radii); i++) {
            seeker_count = target_count = 306 + 40 * i;
            memcpy(seekers, before[i], sizeof before[i]);
            memcpy(targets, before[i], sizeof before[i]);
            const double pairs = check_tallies(instances[i], true, radii[i]);
            assert_true(radii[i] > 0.1 ? pairs > 500 : radii[i] > 0 ? pairs > 0 : pairs == 0);
        }
        assert_ok(mote_world_clear(world));
    }
    mote_world_destroy(world);
}

static void a_crowd_in_one_cell_is_sampled_and_trips_no_limit(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect =
        effect_of("{'name': 'crowd', " STILL "'bursts': [[0, 20000, 0, 0]]},"
                  "{'name': 'e', " STILL
                  "'bursts': [[0, 40, 0, 0]], " CODE(TALLY("neighbours_in(crowd, radius)")) "}");
    const mote_instance instance = play(world, effect, NULL);
    advance(world, 2, DT);
    size_t count = 0;
    const mote_particle *all = particles_in(instance, "e", 0, &count);
    assert_int_equal(count, 40);
    for (size_t i = 0; i < count; i++) {
        assert_near(all[i].color.r, 1000, 0); // every 20th
        assert_near(all[i].color.g, 20000, 0);
        assert_near(all[i].color.b / 1000, 499.5, 10);
    }
    mote_world_destroy(world);
}

// The target comes first, last, or is split into parts; some of it dies, and more are born.
static void it_finds_those_of_a_named_emitter(void **state) {
    claim_small_bindings(true);
    const mote_world world = world_on(state, NULL);
    for (int order = 0; order < 2; order++) {
        const char *prey = "{'name': 'small fish', 'speed': 0, 'rate': 600, 'life': [0.01, 0.2],"
                           "'trail_points': 2, 'shape': 'box', 'extent': 6}";
        const mote_effect effect = effect_of(
            "%s%s{'name': 'e', " STILL CODE(TALLY("neighbours_in(small_fish, radius / 2)")) "}%s%s",
            order ? prey : "", order ? "," : "", order ? "" : ",", order ? "" : prey);
        const mote_instance instance = play(world, effect, NULL);
        scatter(instance, "e", 200, 3, 1);
        assert_ok(
            mote_instance_emit(instance, "small fish", MOTE_EMIT(.count = order ? 6000 : 900)));
        for (int step = 0; step < 3; step++) {
            remember(world, instance, "small fish");
            advance(world, 1, DT);
            assert_true(check_tallies(instance, false, 0.5) > 100);
        }
        assert_ok(mote_instance_kill(instance));
    }
    mote_world_destroy(world);
    claim_small_bindings(false);
}

static void those_that_stay_behind_are_found_where_they_are(void **state) {
    const mote_world world = world_on(state, NULL);
    for (int local = 0; local < 2; local++) {
        const mote_effect effect =
            effect_of("{'name': 'e', " STILL CODE(TALLY(
                          "neighbours_in(other, 0.9)")) "},"
                                                        "{'name': 'other', " STILL
                                                        "'position': [0.5, 0, 0], 'space': '%s'}",
                      local ? "local" : "world");
        const mote_instance instance = play(world, effect, MOTE_PLAY(.keep = true));
        scatter(instance, "e", 100, 2, 3);
        scatter(instance, "other", 300, 2, 4);
        remember(world, instance, "other");
        assert_ok(mote_instance_move(instance,
                                     (mote_transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 1, 0}}));
        for (size_t i = 0; i < target_count; i++) {
            targets[i].position.y += (float)local;
        }
        advance(world, 1, DT);
        assert_true(check_tallies(instance, false, 0.9) > 100);
        assert_ok(mote_instance_kill(instance));
    }
    mote_world_destroy(world);
}

// Each of the two copies what it sees of the other, after that has changed in the same step.
static void it_sees_values_and_attributes_as_they_were(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of(
        "{'name': 'a', 'rate': 0, 'bursts': [[0, 1, 0, 0]], 'speed': 6, 'life': 7, 'size': 0.5,"
        " 'rotation': 2, 'colors': ['#ff0000'], " CODE(
            "struct Attributes { skipped: vec2f, on: bool, steps: i32, list: array<f32, 3> }"
            "fn update(dt: f32) { attributes.steps -= 1; attributes.on = true; attributes.list[2] "
            "+= 10;"
            "  particle.size += 1; particle.color.g += 0.25; }") "},"
                                                                 "{'name': 'b', " STILL
                                                                 "'bursts': [[0, 4, 0, 0]], " CODE(
                                                                     "struct NeighbourAttributes { "
                                                                     "list: array<f32, 3>, steps: "
                                                                     "i32, on: bool, mine: f32 }"
                                                                     "struct Attributes { mine: "
                                                                     "f32 }"
                                                                     "fn sum(near: ptr<function, "
                                                                     "Neighbour>) -> f32 { var sum "
                                                                     "= 0.0;"
                                                                     "  while next_neighbour(near) "
                                                                     "{ sum += "
                                                                     "(*near).attributes.mine; } "
                                                                     "return sum; }"
                                                                     "fn update(dt: f32) {"
                                                                     "  attributes.mine += "
                                                                     "f32(particle.id);"
                                                                     "  var own = neighbours(1); "
                                                                     "particle.rotation = "
                                                                     "sum(&own);"
                                                                     "  var near = "
                                                                     "neighbours_in(a, 1);"
                                                                     "  while "
                                                                     "next_neighbour(&near) { let "
                                                                     "it = near.attributes;"
                                                                     "    particle.color = "
                                                                     "array(vec4f(near.position.y, "
                                                                     "near.offset.y, "
                                                                     "near.velocity.y, near.age),"
                                                                     "      vec4f(near.size, "
                                                                     "near.rotation, near.life, "
                                                                     "1), near.color,"
                                                                     "      vec4f(it.list[2], "
                                                                     "f32(it.steps), f32(it.on), 1 "
                                                                     "+ it.mine))[particle.id]; } "
                                                                     "}") "}");
    const mote_instance instance = play(world, effect, NULL);
    advance(world, 3, DT);
    const double expected[4][4] = {
        {0.2, 0.2, 6, 2 * DT}, {2.5, 2, 7, 1}, {1, 0.5, 0, 1}, {20, -2, 1, 1}};
    size_t count = 0;
    const mote_particle *all = particles_in(instance, "b", 0, &count);
    for (size_t i = 0; i < 4; i++) {
        const mote_color got = all[i].color;
        assert_at(((mote_vec3){got.r, got.g, got.b}), expected[i][0], expected[i][1],
                  expected[i][2], 1e-5);
        assert_near(got.a, expected[i][3], 1e-5);
        assert_near(all[i].rotation, 2 * (6 - i), 1e-5);
    }
    mote_world_destroy(world);
}

static void one_search_may_have_several_radii_and_lie_in_another(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of("{'name': 'e', " STILL CODE(
        "fn count(radius: f32) -> f32 { var n = 0.0; var near = neighbours(radius);"
        "  while next_neighbour(&near) { n += 1; } return n; }"
        "fn update(dt: f32) { var pairs = 0.0; var near = neighbours(1.5);"
        "  while next_neighbour(&near) { pairs += count(2.5); }"
        "  particle.color = vec4f(count(0.5), count(1.5), count(3.5), pairs); }") "}");
    const mote_instance instance = play(world, effect, MOTE_PLAY(.keep = true));
    for (size_t i = 0; i < 9; i++) {
        births[i] = (mote_birth){{(float)i}};
    }
    emit(instance, "e", 9);
    advance(world, 1, DT);
    size_t count = 0;
    const mote_color got = particles_in(instance, "e", 0, &count)[4].color;
    assert_at(((mote_vec3){got.r, got.g, got.b}), 0, 2, 6, 0);
    assert_near(got.a, 8, 0);
    mote_world_destroy(world);
}

// The crowd is sampled, so that the size of its table would show. In the second run its seat has
// grown, for particles that have died since, and other instances come before it.
static void results_depend_on_neither_room_nor_other_instances(void **state) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of(
        "{'name': 'crowd', 'rate': 0, 'bursts': [[0, 3000, 0, 0]], 'life': 9, 'shape': 'sphere',"
        " 'radius': 5, 'speed': 0}, {'name': 'e', 'rate': 0, 'life': 9, 'spread': 3, " CODE(
            "fn update(dt: f32) { var near = neighbours_in(crowd, 2.5);"
            "while next_neighbour(&near) { particle.size = near.weight;"
            "  particle.velocity = sin(particle.velocity * 3 + near.offset); } }") "}");
    size_t counts[2];
    const mote_particle *runs[2];
    for (int run = 0; run < 2; run++) {
        const mote_instance instance = play(world, effect, MOTE_PLAY(.seed = 5));
        advance(world, 1, DT);
        assert_ok(mote_instance_set(instance, mote_effect_find(effect, "crowd.life"),
                                    MOTE_FLOATS(1e-6f, 1e-6f)));
        assert_ok(mote_instance_emit(instance, "crowd", MOTE_EMIT(.count = run ? 20000 : 1)));
        advance(world, 2, DT);
        assert_ok(mote_instance_emit(instance, "e", MOTE_EMIT(.count = 60)));
        advance(world, 3, DT);
        runs[run] = particles_in(instance, "e", run, &counts[run]);
    }
    assert_true(counts[0] == 60 && counts[1] == 60 && runs[0][0].size > 1);
    assert_memory_equal(runs[0], runs[1], 60 * sizeof(mote_particle));
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(it_finds_all_within_the_radius_before_the_step_but_itself),
        ON_BOTH(a_crowd_in_one_cell_is_sampled_and_trips_no_limit),
        ON_BOTH(it_finds_those_of_a_named_emitter),
        ON_BOTH(those_that_stay_behind_are_found_where_they_are),
        ON_BOTH(it_sees_values_and_attributes_as_they_were),
        ON_BOTH(one_search_may_have_several_radii_and_lie_in_another),
        ON_BOTH(results_depend_on_neither_room_nor_other_instances),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
