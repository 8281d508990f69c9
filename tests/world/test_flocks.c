// Flocks, and grains that pile up.
#include "throng.h"

#define SCATTERED "'shape': 'sphere', 'radius': 0.8, 'spread': 3.1416, 'speed': 1.5"

static mote_instance play_flock(mote_world world, const char *settings, const char *keys) {
    return play(world,
                effect_of("{'name': 'a', %s, 'fields': [{'type': 'flock'%s}]}", settings, keys),
                NULL);
}

// With alignment alone, a short step moves each velocity toward a weighted mean of its neighbours'.
// docs/flocks.md has the formula.
TEST(each_bird_feels_exactly_those_within_its_radius) {
    const mote_world world = world_on(state, NULL);
    const mote_instance flock = play_flock(
        world, AT_ONCE(300) ", 'shape': 'sphere', 'radius': 1.5, 'spread': 3.1416, 'speed': 0.001",
        ", 'separation': 0, 'cohesion': 0, 'seek': 0, 'min_speed': 0, 'max_speed': 0.002, "
        "'alignment': 10");
    advance(world, 1, 0);
    size_t count = 0;
    const mote_particle *before = particles_in(flock, "a", 1, &count);
    advance(world, 1, DT);
    const mote_particle *after = particles_in(flock, "a", 0, &count);
    assert_int_equal(count, 300);
    for (size_t i = 0; i < count; i++) {
        double weights = 0, pull = 0;
        for (size_t k = 0; k < count; k++) {
            const double part = distance_between(before[i].position, before[k].position) / 0.5;
            const double weight = k != i && part < 1 ? 1 - part * part : 0;
            weights += weight;
            pull += weight * (before[k].velocity.x - before[i].velocity.x);
        }
        assert_near(after[i].velocity.x, before[i].velocity.x + 0.5 * pull / fmax(weights, 0.5),
                    2e-5);
    }
    mote_world_destroy(world);
}

TEST(with_no_other_key_they_fly_together_within_their_speeds_and_near_their_goal) {
    const mote_world world = world_on(state, NULL);
    const mote_instance flock = play_flock(world, AT_ONCE(200) ", " SCATTERED, "");
    const mote_instance flat =
        play_flock(world, AT_ONCE(100) ", 'planar': true, 'speed': 0", ", 'goal': [9, 0, 0]");
    const mote_instance aimless = play_flock(
        world, AT_ONCE(100) ", 'shape': 'sphere', 'radius': 2, 'spread': 3.1416, 'speed': 1.5",
        ", 'seek': 0, 'radius': 2");
    for (int second = 0; second < 10; second++) {
        run_for(world, 1);
        const throng birds = throng_of(flock, "a");
        assert_true(birds.slowest > 0.999 && birds.fastest < 2.001);
        assert_true(birds.high.x < 4 && birds.low.y > -4);
    }
    assert_true(closest_pair(flock, "a") > 0.05);
    const throng fish = throng_of(flat, "a");
    assert_near(fish.middle.x, 9, 3.5);
    assert_true(fish.low.z == 0 && fish.high.z == 0 && fish.slowest > 0.999);
    assert_true(length_of(throng_of(aimless, "a").velocity) > 0.9 * throng_of(aimless, "a").speed);
    mote_world_destroy(world);
}

TEST(separation_parts_them_and_cohesion_gathers_them) {
    const mote_world world = world_on(state, NULL);
    const char *const still = AT_ONCE(20) ", 'shape': 'sphere', 'radius': 0.2, 'speed': 0";
    const mote_instance parting = play_flock(world, still, ", 'cohesion': 0, 'min_speed': 0");
    const mote_instance gathering = play_flock(world, still, ", 'separation': 0, 'min_speed': 0");
    run_for(world, 3);
    assert_true(closest_pair(parting, "a") > 0.25);
    const throng gathered = throng_of(gathering, "a");
    assert_true(distance_between(gathered.low, gathered.high) < 0.02);
    mote_world_destroy(world);
}

TEST(they_steer_round_a_collider_that_would_kill_them) {
    const mote_world world = world_on(state, NULL);
    const char *const settings = AT_ONCE(
        60) ", 'shape': 'sphere', 'radius': 0.5, 'position': [-4, 0, 0], 'direction': [1, 0, 0],"
            "'spread': 0, 'speed': 2, 'colliders': [{'shape': 'sphere', 'kill': true}]";
    const mote_instance seeing = play_flock(world, settings, ", 'goal': [30, 0, 0]");
    const mote_instance blind = play_flock(world, settings, ", 'goal': [30, 0, 0], 'avoid': 0");
    run_for(world, 5);
    assert_int_equal(count_in(seeing, "a"), 60);
    assert_true(throng_of(seeing, "a").low.x > 1);
    assert_true(count_in(blind, "a") < 20);
    mote_world_destroy(world);
}

TEST(one_cell_any_radius_and_far_outliers_stay_within_the_speeds) {
    const mote_world world = world_on(state, NULL);
    const mote_instance flocks[] = {
        play_flock(world, AT_ONCE(3000) ", 'speed': 0", ""),
        play_flock(world, AT_ONCE(3000) ", " SCATTERED, ", 'radius': 1e9"),
        play_flock(world, AT_ONCE(300) ", 'shape': 'sphere', 'radius': 1e9", ", 'radius': 1e-9"),
    };
    const mote_instance lone =
        play_flock(world, AT_ONCE(300) ", 'spread': 0, 'speed': 1.5", ", 'radius': 0, 'seek': 0");
    advance(world, 3, DT);
    for (size_t i = 0; i < MOTE_COUNT_OF(flocks); i++) {
        const throng birds = throng_of(flocks[i], "a");
        assert_true(birds.slowest > 0.999 && birds.fastest < 2.001);
    }
    assert_at(throng_of(lone, "a").high, 0, 1.5 * 3 * DT, 0, 1e-4);
    mote_world_destroy(world);
}

TEST(a_flock_in_several_bindings_is_still_one) {
    const char *const settings =
        AT_ONCE(3000) ", 'shape': 'sphere', 'radius': 2, 'spread': 3.1416, 'trail_points': 8";
    mote_instance flocks[2];
    mote_world worlds[2];
    for (int small = 0; small < 2; small++) {
        claim_small_bindings(small);
        worlds[small] = world_on(state, NULL);
        flocks[small] = play_flock(worlds[small], settings, "");
        advance(worlds[small], 3, DT);
    }
    size_t count = 0;
    const mote_particle *expected = particles_in(flocks[0], "a", 1, &count);
    assert_memory_equal(particles_in(flocks[1], "a", 0, &count), expected, 3000 * sizeof *expected);

    play_flock(worlds[1], settings, "");
    const mote_compute_pass pass = mote_compute_pass_begin(test_gpu(), NULL);
    assert_fails(mote_world_step(worlds[1], pass, DT), MOTE_ERROR_LIMIT, "this device holds 4096");
    assert_ok(mote_compute_pass_end(pass));
    assert_int_equal(count_in(flocks[1], "a"), 3000);
    claim_small_bindings(false);
    mote_world_destroy(worlds[0]);
    mote_world_destroy(worlds[1]);
}

static mote_instance pour(mote_world world, double friction) {
    return play(world,
                effect_of("{'name': 'a', 'rate': 200, 'duration': 1.5, 'life': 100, 'size': 0.1, "
                          "'position': [0, 0.7, 0], " FALLING
                          ", 'fields': [{'type': 'collide', 'friction': %g}], 'colliders': [{}]}",
                          friction),
                NULL);
}

TEST(grains_pile_up_and_stay_but_without_friction_lie_flat) {
    const mote_world world = world_on(state, NULL);
    const mote_instance sand = pour(world, 0.6), beads = pour(world, 0);
    run_for(world, 4);
    const throng heap = throng_of(sand, "a");
    run_for(world, 1);
    assert_near(throng_of(sand, "a").middle.y, heap.middle.y, 0.002);
    assert_true(throng_of(sand, "a").speed < 0.02);
    assert_true(closest_pair(sand, "a") > 0.08);
    assert_near(heap.low.y, 0.05, 0.01);
    // Sand lies at about 34 degrees.
    assert_near(atan(heap.high.y / ((heap.high.x - heap.low.x) / 2)) * 180 / MOTE_PI, 34, 14);
    assert_near(throng_of(beads, "a").middle.y, 0.05, 0.01);
    mote_world_destroy(world);
}

TEST(no_buried_grain_goes_on_shaking) {
    const mote_world world = world_on(state, NULL);
    const mote_instance box =
        play(world,
             effect_of("{" AT_ONCE(1000) ", " FALLING ", 'name': 'a', 'shape': 'box', 'extent': "
                                         "0.5, 'position': [0, 0.3, 0], 'size': 0.05,"
                                         "'fields': [{'type': 'collide'}], 'colliders': [" TANK(
                                             0.6, 0.6) "]}"),
             NULL);
    run_for(world, 3);
    assert_true(throng_of(box, "a").fastest == 0);
    mote_world_destroy(world);
}

TEST(grains_of_two_emitters_meet_at_the_sum_of_their_radii) {
    const mote_world world = world_on(state, NULL);
    const mote_instance pair = play(
        world,
        effect_of("{" AT_ONCE(1) ", 'name': 'a', 'position': [-1, 0, 0], 'direction': [1, 0, 0], "
                                 "'spread': 0, 'speed': 1,"
                                 "'fields': [{'type': 'collide', 'radius': 0.3}]},"
                                 "{" AT_ONCE(1) ", 'name': 'b', 'speed': 0, 'particle_radius': "
                                                "0.1, 'fields': [{'type': 'collide'}]}"),
        NULL);
    run_for(world, 0.55);
    assert_true(the_particle(pair, "b").velocity.x == 0);
    run_for(world, 0.25);
    const float first = the_particle(pair, "a").velocity.x,
                second = the_particle(pair, "b").velocity.x;
    assert_near(first + second, 1, 0.01);
    assert_true(second >= first && second < 1);
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(each_bird_feels_exactly_those_within_its_radius),
        ON_BOTH(with_no_other_key_they_fly_together_within_their_speeds_and_near_their_goal),
        ON_BOTH(separation_parts_them_and_cohesion_gathers_them),
        ON_BOTH(they_steer_round_a_collider_that_would_kill_them),
        ON_BOTH(one_cell_any_radius_and_far_outliers_stay_within_the_speeds),
        cmocka_unit_test_prestate(a_flock_in_several_bindings_is_still_one, "GPU"),
        ON_BOTH(grains_pile_up_and_stay_but_without_friction_lie_flat),
        cmocka_unit_test(no_buried_grain_goes_on_shaking),
        ON_BOTH(grains_of_two_emitters_meet_at_the_sum_of_their_radii),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
