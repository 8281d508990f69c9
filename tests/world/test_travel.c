// What follows from motion: births by the distance travelled, and colour and size by speed.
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

// At a speed of 3 they are half way: 12 wide, and 1, 0.5, 0 times their own colour.
#define BY_SPEED                                                                                   \
    "'rate': 0, 'size': 4, 'life': 9, 'speed_range': [2, 4], 'colors': [[0.4, 0.5, 1]],"           \
    "'size_by_speed': [[0, 2], [0.25, 2], [0.75, 4]], 'size_ramp': [[0, 1]],"                      \
    "'color_by_speed': [[0, 'red'], [1, 'yellow']], 'color_ramp': [[0, 'white']]"

static mote_instance three_speeds(mote_world world, const char *more) {
    const mote_birth births[] = {
        {{-20, 0, 0}, {0, 1, 0}}, {{0, 0, 0}, {0, 0, 3}}, {{20, 0, 0}, {0, 30, 40}}};
    const mote_instance instance =
        play(world, effect_of("{" BY_SPEED ", %s}", more), MOTE_PLAY(.keep = true));
    assert_ok(mote_instance_emit(instance, NULL, MOTE_EMIT(.births = births, .count = 3)));
    advance(world, 1, 1e-4);
    return instance;
}

TEST(speed_gives_colour_and_size_however_particles_are_drawn_or_read) {
    static const char *const ways[] = {
        "'look': {'softness': 0, 'blend': 'alpha'}", "'look': {'softness': 0, 'method': 'splat'}",
        "'look': {'softness': 0}, 'wgsl': {'code': 'fn appear() { particle.rotation = 1; }'}"};
    for (size_t way = 0; way < MOTE_COUNT_OF(ways); way++) {
        const mote_world world = world_on(state, NULL);
        size_t count = 0;
        const mote_particle *read = particles_in(three_speeds(world, ways[way]), NULL, 0, &count);
        photograph(world, NULL);
        double red = 0, green = 0;
        for (int i = 0; i < 3; i++) {
            const double radius = 4 + 2 * i;
            assert_at(((mote_vec3){read[i].color.r, read[i].color.g, read[i].size}), 0.4, 0.25 * i,
                      2 * radius, 0.003);
            red += 0.4 * MOTE_PI * radius * radius;
            green += 0.25 * i * MOTE_PI * radius * radius;
        }
        const mote_vec3 light = light_within(-SIDE / 2, -SIDE / 2, SIDE);
        // A quad's dot fades out over its last pixel, which takes up to a sixth of its light.
        assert_at(((mote_vec3){light.x / red, light.y / green, light.z}), 0.92, 0.92, 0, 0.1);
        mote_world_destroy(world);
    }
}

TEST(vertices_and_bounds_follow_the_speed_too) {
    const mote_world world = mote_world_create((mote_renderer){0}, NULL);
    const mote_instance still =
        play(world, effect_of("{" BY_SPEED ", 'speed': 0}"), MOTE_PLAY(.keep = true));
    assert_near(mote_instance_bounds(still).radius, 8 * sqrt(2), 1e-4);
    three_speeds(world, "'name': 'a'");
    const mote_camera_matrices camera = flat_camera();
    mote_vertices quads;
    assert_ok(mote_world_vertices(
        world, MOTE_VERTICES(.camera = &camera, .width = SIDE, .height = SIDE), &quads));
    assert_int_equal(quads.vertex_count, 12);
    for (size_t i = 0; i < 12; i++) {
        const mote_vertex *corner = &quads.vertices[i];
        const int which = (int)roundf(corner->position.x / 20) + 1;
        assert_near(corner->color.g / corner->color.r, 0.25 * which / 0.4, 0.01);
        assert_near(fabsf(corner->position.y), ((const int[]){4, 6, 8}[which]), 0.6);
    }
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(births_lie_evenly_along_the_way_however_it_is_travelled),
        ON_BOTH(a_teleport_is_no_travel_and_local_particles_count_it_too),
        ON_BOTH(speed_gives_colour_and_size_however_particles_are_drawn_or_read),
        cmocka_unit_test(vertices_and_bounds_follow_the_speed_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
