// Liquids against their volume, their level and a measured dam break; and foam on them.
#include "throng.h"

#define SPACING 0.1 // the default
#define LIQUID "'fields': [{'type': 'liquid'}]"

// Of a liquid that lies level on y = 0.
static double level_of(throng liquid) {
    return 2 * liquid.middle.y;
}

static void assert_at_rest(throng liquid, double level) {
    assert_near(level_of(liquid), level, 0.06 * level);
    assert_near(liquid.high.y, level - SPACING / 2, 0.06 * level + SPACING / 2);
    assert_true(liquid.low.y >= 0);
    assert_true(liquid.speed < 0.03);
}

TEST(a_column_finds_its_level_keeps_its_volume_and_stops) {
    const mote_world world = world_on(state, NULL);
    const mote_instance solid =
        play(world,
             effect_of("{" AT_ONCE(
                 360) ", " FALLING ", " LIQUID ", 'name': 'a', 'shape': 'box',"
                      "'extent': [0.6, 1, 0.6], 'position': [-0.2, 0.5, 0], 'colliders': [" TANK(
                          1, 0.6) "]}"),
             NULL);
    const mote_instance flat =
        play(world,
             effect_of("{" AT_ONCE(
                 150) ", " FALLING ", " LIQUID ", 'name': 'a', 'shape': 'box', 'planar': true,"
                      "'extent': [1, 1.5, 0], 'position': [-0.25, 0.75, 0], 'colliders': [" TANK(
                          1.5, 0.01) "]}"),
             NULL);
    run_for(world, 6);
    assert_at_rest(throng_of(solid, "a"), 360 * 0.001 / (1 * 0.6));
    assert_near(throng_of(solid, "a").middle.x, 0, 0.01);
    assert_true(closest_pair(solid, "a") > SPACING / 2);
    const throng metaballs = throng_of(flat, "a");
    assert_at_rest(metaballs, 150 * 0.01 / 1.5);
    assert_near(metaballs.middle.x, 0, 0.015);
    assert_true(metaballs.low.z == 0 && metaballs.high.z == 0);
    mote_world_destroy(world);
}

TEST(a_deep_tube_is_not_squeezed_and_two_vessels_share_a_level) {
    const mote_world world = world_on(state, NULL);
    const mote_instance tube = play(
        world,
        effect_of("{" AT_ONCE(
            300) ", " FALLING ", " LIQUID ", 'name': 'a', 'shape': 'box', 'planar': true,"
                 "'extent': [0.5, 6, 0], 'position': [0, 3, 0], 'colliders': [" TANK(0.5, 1) "]}"),
        NULL);
    const mote_instance vessels = play(
        world,
        effect_of("{" AT_ONCE(
            160) ", " FALLING ", 'fields': [{'type': 'liquid', 'viscosity': 0.3}],"
                 "'name': 'a', 'shape': 'box', 'planar': true,"
                 "'extent': [0.75, 2.1, 0], 'position': [-0.425, 1.05, 0], 'colliders': [" TANK(
                     1.6, 1) ","
                             "{'shape': 'box', 'center': [0, 4.4, 0], 'size': [0.1, 8, 1]}]}"),
        NULL);
    run_for(world, 5);
    assert_near(level_of(throng_of(tube, "a")), 6, 0.3);
    size_t count = 0;
    const mote_particle *particles = particles_in(vessels, "a", 0, &count);
    float tops[2] = {0};
    for (size_t i = 0; i < count; i++) {
        const int side = particles[i].position.x > 0;
        tops[side] = fmaxf(tops[side], particles[i].position.y);
    }
    assert_near(tops[0], tops[1], 1.5 * SPACING);
    assert_near(tops[1], (1.6 - 0.1 * 0.4) / 1.5 - SPACING / 2, SPACING);
    mote_world_destroy(world);
}

// Martin and Moyce, "An Experimental Study of the Collapse of Liquid Columns on a Rigid Horizontal
// Plane" (1952), table 2: a column twice as high as its width a. The times are t sqrt(2 g / a), and
// the fronts x / a.
TEST(a_dam_breaks_as_martin_and_moyce_measured) {
    static const double times[] = {0.84, 1.43, 1.98, 2.51, 2.98, 3.33};
    static const double fronts[] = {1.22, 1.67, 2.33, 3.00, 3.67, 4.11};
    const mote_world world = world_on(state, NULL);
    const mote_instance dam = play(
        world,
        effect_of("{" AT_ONCE(
            800) ", " FALLING ", " LIQUID ", 'name': 'a', 'shape': 'box', 'planar': true,"
                 "'extent': [2, 4, 0], 'position': [-5, 2, 0], 'colliders': [" TANK(12, 1) "]}"),
        NULL);
    const double unit = sqrt(2 / (2 * 9.8));
    for (size_t i = 0; i < MOTE_COUNT_OF(times); i++) {
        advance(world, 1, (times[i] - (i ? times[i - 1] : 0)) * unit);
        const double front = (throng_of(dam, "a").high.x + SPACING / 2 + 6) / 2;
        assert_near(front, fronts[i], 0.1 * fronts[i]);
    }
    mote_world_destroy(world);
}

TEST(births_at_one_point_become_a_drop_of_their_volume) {
    const mote_world world = world_on(state, NULL);
    const mote_instance drop =
        play(world, effect_of("{" AT_ONCE(1500) ", 'name': 'a', 'speed': 0, " LIQUID "}"), NULL);
    for (int i = 0; i < 6; i++) {
        run_for(world, 0.1);
        assert_true(throng_of(drop, "a").fastest < 0.5);
    }
    const throng after = throng_of(drop, "a");
    const double radius = cbrt(1500 * 0.001 * 3 / (4 * MOTE_PI));
    assert_near(after.high.x - after.low.x, 2 * radius, 0.2 * radius);
    assert_near(after.high.y - after.low.y, 2 * radius, 0.2 * radius);
    mote_world_destroy(world);
}

// Nothing goes much faster than a fall from the top would make it.
TEST(no_pour_or_step_makes_it_explode) {
    static const double steps[] = {1e-5, 1.0 / 1000, 1.0 / 240, 1.0 / 60, 1.0 / 24, 0.11, 0.4};
    uint32_t seed = 1;
    const mote_world world = world_on(state, NULL);
    mote_instance pours[4];
    double fastest[MOTE_COUNT_OF(pours)];
    for (size_t i = 0; i < MOTE_COUNT_OF(pours); i++) {
        const double seconds = pow(10, chance(&seed, -3, 0)), height = chance(&seed, 0.01, 3);
        const double speed = i % 2 ? chance(&seed, 0, 12) : 0;
        pours[i] =
            play(world,
                 effect_of("{'name': 'a', 'life': 1000, 'rate': %g, 'duration': %g, 'speed': %g, "
                           "'direction': [0.3, -1, 0],"
                           "'spread': 0, 'gravity': [0, -9.8, 0], 'position': [0, %g, 0], " LIQUID
                           ", 'colliders': [" TANK(0.6, 0.6) "]}",
                           180 / seconds, seconds, speed, height),
                 NULL);
        fastest[i] = 1.5 * sqrt(speed * speed + 2 * 9.8 * (height + 0.8));
    }
    const int step_count = MOTE_COUNT_OF(steps);
    for (int step = 0; step < 40; step++) {
        advance(world, 1, step ? steps[(int)chance(&seed, 0, step_count)] : DT);
        for (size_t i = 0; i < MOTE_COUNT_OF(pours); i++) {
            const throng liquid = throng_of(pours[i], "a");
            assert_true(liquid.fastest < fastest[i]);
            assert_true(liquid.low.x >= -0.3f && liquid.high.z <= 0.3f && liquid.low.y >= 0);
        }
    }
    run_for(world, 2);
    for (size_t i = 0; i < MOTE_COUNT_OF(pours); i++) {
        assert_near(level_of(throng_of(pours[i], "a")), 0.5, 0.05);
    }
    mote_world_destroy(world);
}

TEST(it_is_at_rest_after_a_stall_or_a_prewarm) {
    const mote_world world = world_on(state, NULL);
    const mote_instance warm =
        play(world,
             effect_of("{'name': 'a', 'life': 1e9, 'rate': 20, 'prewarm': 3, 'duration': 0.01, "
                       "'planar': true, " FALLING ", 'position': [0, 1, 0], " LIQUID
                       ", 'colliders': [" TANK(1, 1) "]}"),
             NULL);
    advance(world, 1, 0);
    assert_near(throng_of(warm, "a").count, 60, 1);
    assert_true(level_of(throng_of(warm, "a")) > 0.55);
    advance(world, 1, 1000);
    assert_at_rest(throng_of(warm, "a"), 0.6);
    mote_world_destroy(world);
}

TEST(emitters_with_one_spacing_are_one_liquid_and_instances_are_apart) {
    const mote_effect taps = effect_of("{" AT_ONCE(
        50) ", " FALLING ", " LIQUID
            ", 'name': 'a', 'planar': true, 'position': [0.1, 0.5, 0], 'colliders': [" TANK(
                1, 1) "]},"
                      "{" AT_ONCE(50) ", " FALLING ", " LIQUID
                                      ", 'name': 'b', 'planar': true, 'position': [0, 1.5, 0], "
                                      "'colliders': [" TANK(1, 1) "]}");
    const mote_world world = world_on(state, NULL), other = world_on(state, NULL);
    play(world, taps, MOTE_PLAY(.seed = 2));
    run_for(world, 0.2);
    const mote_instance among = play(world, taps, NULL), alone = play(other, taps, NULL);
    run_for(world, 2.5);
    run_for(other, 2.5);
    assert_near(throng_of(among, "a").middle.y + throng_of(among, "b").middle.y, 1, 0.06);
    size_t count = 0;
    const mote_particle *expected = particles_in(alone, "b", 1, &count);
    assert_memory_equal(particles_in(among, "b", 0, &count), expected, 50 * sizeof *expected);
    mote_world_destroy(world);
    mote_world_destroy(other);
}

// The area under a level, in a round bowl of radius 1 whose bottom is at y = 0.
static double area_in_bowl(double level) {
    return acos(1 - level) - (1 - level) * sqrt(level * (2 - level));
}

TEST(it_lies_in_a_bowl_and_a_capsule_that_sinks_raises_it) {
    const mote_effect effect = effect_of(
        "{" AT_ONCE(120) ", " FALLING ", 'fields': [{'type': 'liquid', 'viscosity': 0.3}], 'name': "
                         "'a', 'planar': true, 'position': [0, 0.6, 0],"
                         "'colliders': [{'shape': 'sphere', 'inside': true, 'center': [0, 1, 0]},"
                         "{'shape': 'capsule', 'center': [0, 1.5, 0], 'radius': 0.15, 'height': "
                         "0.8, 'orientation': [0, 0, 1.5708]}]}");
    const mote_world world = world_on(state, NULL);
    const mote_instance bowl = play(world, effect, NULL);
    run_for(world, 2.5);
    assert_near(area_in_bowl(throng_of(bowl, "a").high.y + SPACING / 2), 1.2, 0.1);
    for (int step = 1; step <= 60; step++) {
        assert_ok(mote_instance_set(bowl, mote_effect_find(effect, "a.collider2_center"),
                                    MOTE_FLOATS(0, 1.5 - 1.05 * step / 60, 0)));
        advance(world, 1, DT);
    }
    run_for(world, 2);
    const double capsule = 0.5 * 0.3 + MOTE_PI * 0.15 * 0.15;
    assert_near(area_in_bowl(throng_of(bowl, "a").high.y + SPACING / 2), 1.2 + capsule, 0.12);
    mote_world_destroy(world);
}

// The mean height of those that touch the floor.
static double lowest_layer(mote_instance instance) {
    size_t count = 0;
    const mote_particle *particles = particles_in(instance, "a", 0, &count);
    double sum = 0, layer = 0;
    for (size_t i = 0; i < count; i++) {
        sum += particles[i].position.y < 0.7 * SPACING ? particles[i].position.y : 0;
        layer += particles[i].position.y < 0.7 * SPACING;
    }
    return sum / layer;
}

TEST(a_worlds_tiles_hold_it_with_no_seams) {
    mote_collider tiles[8];
    for (int i = 0; i < 8; i++) {
        tiles[i] = mote_collider_defaults();
        tiles[i].shape = MOTE_COLLIDER_BOX;
        tiles[i].size = i < 6 ? (mote_vec3){0.25f, 0.25f, 1} : (mote_vec3){0.01f, 8, 1};
        tiles[i].center = i < 6 ? (mote_vec3){9.375f + 0.25f * (float)i, -0.125f}
                                : (mote_vec3){i == 6 ? 9.245f : 10.755f, 3};
    }
    const mote_world world = world_on(state, NULL);
    assert_ok(mote_world_set_colliders(world, tiles, MOTE_COUNT_OF(tiles)));
    const char *const pool =
        AT_ONCE(120) ", " FALLING ", 'fields': [{'type': 'liquid', 'viscosity': 0.3}], 'name': "
                     "'a', 'planar': true, 'position': [0, 0.7, 0]";
    const mote_instance tiled = play(world, effect_of("{%s}", pool), MOTE_PLAY(.position = {10}));
    const mote_instance smooth =
        play(world, effect_of("{%s, 'colliders': [" TANK(1.5, 1) "]}", pool), NULL);
    run_for(world, 4);
    assert_at_rest(throng_of(tiled, "a"), 0.8);
    assert_near(lowest_layer(tiled), lowest_layer(smooth), 0.05 * SPACING);
    mote_world_destroy(world);
}

TEST(viscosity_slows_it_and_cohesion_holds_it_together) {
    const mote_world world = world_on(state, NULL);
    const char *const keys[] = {"'cohesion': 0", "'cohesion': 0, 'viscosity': 1", "'cohesion': 1"};
    mote_instance puddles[3];
    for (int i = 0; i < 3; i++) {
        puddles[i] = play(
            world,
            effect_of(
                "{" AT_ONCE(60) ", " FALLING
                                ", 'fields': [{'type': 'liquid', %s}], 'name': 'a', 'planar': true,"
                                "'shape': 'box', 'extent': [0.8, 0.75, 0], 'position': [0, 0.375, "
                                "0], 'colliders': [{}]}",
                keys[i]),
            NULL);
    }
    run_for(world, 1.5);
    const double thin = throng_of(puddles[0], "a").high.x;
    assert_true(throng_of(puddles[1], "a").high.x < 0.5 * thin);
    assert_true(throng_of(puddles[2], "a").high.x < 0.5 * thin);
    assert_true(throng_of(puddles[2], "a").high.y > 1.5 * SPACING);
    mote_world_destroy(world);
}

TEST(a_spill_comes_to_rest_as_a_puddle_on_the_floor) {
    const mote_world world = world_on(state, NULL);
    const mote_instance spill = play(
        world,
        effect_of("{" AT_ONCE(300) ", " FALLING ", " LIQUID
                                   ", 'name': 'a', 'position': [0, 0.5, 0], 'colliders': [{}]}"),
        NULL);
    run_for(world, 3);
    const throng puddle = throng_of(spill, "a");
    assert_near(puddle.middle.y, 0.4 * SPACING, 0.15 * SPACING);
    assert_true(puddle.speed < 0.03);
    // One particle deep, it has a radius of 1.
    assert_true(puddle.high.x - puddle.low.x < 3.5);
    mote_world_destroy(world);
}

TEST(it_splashes_only_where_it_is_churned_and_foam_floats_on_it) {
    const mote_world world = world_on(state, NULL);
    const mote_instance splash = play(
        world,
        effect_of("{" AT_ONCE(
            150) ", " FALLING ", " LIQUID
                 ", 'name': 'a', 'planar': true, 'position': [0, 2, 0], 'colliders': [" TANK(
                     1.5, 1) "],"
                             "'children': [{'name': 'foam', 'trigger': {'on': 'event'}, 'planar': "
                             "true, 'life': 100, " FALLING
                             ", 'fields': [{'type': 'foam'}], 'colliders': [" TANK(2, 1) "]}]}"),
        NULL);
    run_for(world, 0.4);
    assert_true(count_in(splash, "foam") < 3);
    run_for(world, 4.6);
    const size_t count = count_in(splash, "foam");
    assert_uint_in_range(count, 20, 1000);
    run_for(world, 1);
    const throng foam = throng_of(splash, "foam");
    assert_int_equal(foam.count, count);
    assert_near(foam.middle.y, 1, SPACING);
    assert_near(level_of(throng_of(splash, "a")), 1, 0.06);
    mote_world_destroy(world);
}

static uint64_t dispatches_in_a_step(mote_world world) {
    const uint64_t before = mote_renderer_get_stats(test_gpu())->dispatches;
    advance(world, 1, DT);
    return mote_renderer_get_stats(test_gpu())->dispatches - before;
}

TEST(its_steps_follow_the_particles_that_a_game_has_lately_emitted) {
    const mote_world world = world_on(state, NULL);
    const mote_instance tap =
        play(world,
             effect_of("{'name': 'a', 'rate': 0.1, 'life': 0.1, 'planar': true, " FALLING
                       ", " LIQUID ", 'colliders': [" TANK(1, 1) "]}"),
             NULL);
    uint64_t dispatches[3];
    for (int i = 0; i < 3; i++) {
        assert_ok(mote_instance_emit(tap, "a", MOTE_EMIT(.count = i == 1 ? 500 : 5)));
        advance(world, 1, DT);
        dispatches[i] = dispatches_in_a_step(world);
        run_for(world, 1.2);
    }
    assert_true(dispatches[1] > 2 * dispatches[0]);
    assert_int_equal(dispatches[2], dispatches[0]);
    mote_world_destroy(world);
}

TEST(what_cannot_work_is_refused) {
    mote_field fields[] = {mote_field_defaults(MOTE_FIELD_COLLIDE),
                           mote_field_defaults(MOTE_FIELD_LIQUID),
                           mote_field_defaults(MOTE_FIELD_LIQUID)};
    for (int first = 0; first < 2; first++) {
        assert_fails(
            mote_check(
                mote_emitter_create(MOTE_EMITTER(.fields = fields + first, .field_count = 2)).id),
            MOTE_ERROR_ARGUMENT, "cannot have a liquid field too");
    }
    fields[0] = mote_field_defaults(MOTE_FIELD_FOAM);
    assert_fails(
        mote_check(mote_emitter_create(MOTE_EMITTER(.fields = fields, .field_count = 1)).id),
        MOTE_ERROR_ARGUMENT, "nothing to float on");
    const mote_tree tree =
        mote_tree_parse("test",
                        "{\"mote\": 1, \"duration\": 2, \"loop\": true, \"emitters\": "
                        "[{\"fields\": [{\"type\": \"liquid\"}]}]}",
                        NULL);
    assert_fails(mote_check(mote_effect_create(MOTE_EFFECT(.tree = tree)).id), MOTE_ERROR_FORMAT,
                 "cannot loop: through its liquid field");
    mote_tree_destroy(tree);
    assert_fails(mote_field_check(&fields[1]), MOTE_ERROR_ARGUMENT, "the other particles");
    assert_fails(mote_field_set(&fields[1], "spacing", MOTE_FLOATS(0)), MOTE_ERROR_ARGUMENT,
                 "spacing");
}

// Those on the CPU alone try the plan of the steps and the formulas, which the GPU shares.
int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_column_finds_its_level_keeps_its_volume_and_stops),
        cmocka_unit_test(a_deep_tube_is_not_squeezed_and_two_vessels_share_a_level),
        ON_BOTH(a_dam_breaks_as_martin_and_moyce_measured),
        ON_BOTH(births_at_one_point_become_a_drop_of_their_volume),
        ON_BOTH(no_pour_or_step_makes_it_explode),
        cmocka_unit_test(it_is_at_rest_after_a_stall_or_a_prewarm),
        ON_BOTH(emitters_with_one_spacing_are_one_liquid_and_instances_are_apart),
        cmocka_unit_test(it_lies_in_a_bowl_and_a_capsule_that_sinks_raises_it),
        ON_BOTH(a_worlds_tiles_hold_it_with_no_seams),
        cmocka_unit_test(viscosity_slows_it_and_cohesion_holds_it_together),
        cmocka_unit_test(a_spill_comes_to_rest_as_a_puddle_on_the_floor),
        ON_BOTH(it_splashes_only_where_it_is_churned_and_foam_floats_on_it),
        cmocka_unit_test_prestate(its_steps_follow_the_particles_that_a_game_has_lately_emitted,
                                  "GPU"),
        cmocka_unit_test(what_cannot_work_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
