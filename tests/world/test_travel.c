// What follows from motion: births by the distance travelled.
#include "rig.h"

#define TRAIL "'rate': 0, 'distance_rate': 4, 'speed': 0, 'life': 99"

static mote_transform at_x(float x, float scale) {
    return (mote_transform){{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}, {x, 0, 0}};
}

TEST(births_lie_evenly_along_the_way_however_it_is_travelled) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect = effect_of("{'name': 'trail', " TRAIL "}");
    const mote_instance moved = play(world, effect, NULL), set = play(world, effect, NULL);
    const mote_instance large = play(world, effect, MOTE_PLAY(.scale = 2));
    advance(world, 1, DT);
    const float stops[] = {0.1f, 0.2f, 0.3f, 7.7f, 7.7f, 1000.1f};
    for (size_t i = 0; i < MOTE_COUNT_OF(stops); i++) {
        assert_ok(mote_instance_move(moved, at_x(stops[i], 1)));
        assert_ok(mote_instance_move(large, at_x(stops[i], 2)));
        assert_ok(mote_instance_set(set, mote_effect_find(effect, "trail.position"),
                                    MOTE_FLOATS(stops[i], 0, 0)));
        advance(world, 1, i == 3 ? 0.2 : DT);
    }
    const mote_instance instances[] = {moved, set, large};
    for (size_t k = 0; k < 3; k++) {
        size_t count = 0;
        const mote_particle *particles = particles_in(instances[k], NULL, 0, &count);
        assert_int_equal(count, k == 2 ? 2000 : 4000);
        for (size_t i = 0; i < count; i++) {
            assert_at(particles[i].position, (i + 1) * (k == 2 ? 0.5 : 0.25), 0, 0, 0.002);
        }
    }
    assert_int_equal(mote_world_count(world).dropped, 0);
    mote_world_destroy(world);
}

TEST(a_teleport_is_no_travel_and_local_particles_count_it_too) {
    const mote_world world = world_on(state, NULL);
    const mote_effect effect =
        effect_of("{'name': 'a', " TRAIL "}, {'name': 'b', 'space': 'local', " TRAIL
                  "}, {'name': 'c', 'duration': 0.1, " TRAIL "}");
    const mote_instance instance = play(world, effect, NULL);
    advance(world, 30, DT);
    assert_ok(mote_instance_teleport(instance, at_x(50, 1)));
    advance(world, 1, DT);
    assert_ok(mote_instance_move(instance, at_x(52.1f, 1)));
    advance(world, 2, DT);
    assert_int_equal(count_in(instance, "a"), 8);
    assert_int_equal(count_in(instance, "b"), 8);
    assert_int_equal(count_in(instance, "c"), 0);
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(births_lie_evenly_along_the_way_however_it_is_travelled),
        ON_BOTH(a_teleport_is_no_travel_and_local_particles_count_it_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
