// The pointer: from a mouse to the world, and from there to each emitter.
#include "effect/world.h"
#include "rig.h"

TEST(each_emitter_sees_the_pointer_in_its_own_space_and_time) {
    const mote_world world = world_on(&(void *){NULL}, NULL);
    const mote_effect effect = effect_of("{}, {'space': 'local', 'position': [0, 1, 0]}");
    play(world, effect, MOTE_PLAY(.position = {10, 0, 0}, .scale = 2, .speed = 0.5f));
    const mt_emitter *emitters = mt_world_find(world)->pools.first->emitters;
    assert_false(mt_pointer_for(emitters).over);

    assert_ok(mote_world_set_pointer(world, (mote_vec3){12, 4, 0}, MOTE_POINTER_OVER));
    advance(world, 1, 0.25);
    assert_at(mt_pointer_for(emitters).position, 1, 2, 0, 1e-6);
    assert_at(mt_pointer_for(emitters + 1).position, 1, 1, 0, 1e-6);
    assert_at(mt_pointer_for(emitters).velocity, 0, 0, 0, 0);

    assert_ok(mote_world_set_pointer(world, (mote_vec3){12, 4, 3}, MOTE_POINTER_DOWN));
    advance(world, 1, 0.25);
    assert_at(mt_pointer_for(emitters).velocity, 0, 0, 12, 1e-5);
    assert_true(mt_pointer_for(emitters).over && mt_pointer_for(emitters).down);
    advance(world, 1, 0.25);
    assert_at(mt_pointer_for(emitters).velocity, 0, 0, 0, 0);

    assert_fails(mote_world_set_pointer(world, (mote_vec3){NAN}, MOTE_POINTER_OVER),
                 MOTE_ERROR_ARGUMENT, "The pointer is at");
    assert_ok(mote_world_set_pointer(world, (mote_vec3){NAN}, MOTE_POINTER_AWAY));
    assert_at(mt_pointer_for(emitters).position, 1, 2, 1.5, 1e-6);
    assert_ok(mote_world_set_pointer(world, (mote_vec3){0}, MOTE_POINTER_OVER));
    advance(world, 1, 0.25);
    assert_at(mt_pointer_for(emitters).velocity, 0, 0, 0, 0);
    mote_world_destroy(world);
}

TEST(a_pixel_is_unprojected_to_the_plane_that_faces_the_camera) {
    mote_orbit_camera camera = mote_orbit_camera_defaults();
    camera.look_at = (mote_vec3){1, 2, 3};
    camera.yaw = MOTE_PI / 2;
    camera.field_of_view = MOTE_PI / 2;
    mote_vec3 point;
    assert_ok(mote_orbit_camera_unproject(&camera, 400, 200, (mote_vec2){400, 50}, &point));
    assert_at(point, 1, 2 + 5, 3 - 20, 1e-4);
    camera.projection = MOTE_PROJECTION_FLAT;
    camera.yaw = 0;
    assert_ok(mote_orbit_camera_unproject(&camera, 400, 200, (mote_vec2){0, 200}, &point));
    assert_at(point, 1 - 200, 2 - 100, 3, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_emitter_sees_the_pointer_in_its_own_space_and_time),
        cmocka_unit_test(a_pixel_is_unprojected_to_the_plane_that_faces_the_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
