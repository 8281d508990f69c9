// Steps on the CPU: integration, colliders, children, trails, saving and memory.
#include "samples.h"

#include <stdlib.h>

TEST(constant_gravity_follows_the_closed_form) {
    const mote_emitter_settings settings =
        settings_from("gravity=0,-4,0; direction=3,4,0; speed=5");
    mote_field field = mote_field_uniform((mote_vec3){0, -6, 0});
    const mote_emitter emitter = mote_emitter_create(
        MOTE_EMITTER(.settings = &settings, .fields = &field, .field_count = 1));
    assert_ok(mote_emitter_emit(emitter, 1));
    run(emitter, 90, DT);
    size_t count = 0;
    assert_vec3(particles_of(emitter, 0, &count)->position, 4.5, 6 - 10 * 1.5 * (1.5 + DT) / 2, 0,
                1e-4);

    field.strength = -4;
    assert_ok(mote_emitter_set_field(emitter, 0, &field));
    run(emitter, 1, 0.1);
    assert_vec3(particles_of(emitter, 0, &count)->velocity, 3, -9, 0, 1e-4);
    field = mote_field_drag(1);
    assert_fails(mote_emitter_set_field(emitter, 0, &field), MOTE_ERROR_STATE, "'uniform'");
    assert_fails(mote_emitter_set_field(emitter, 1, &field), MOTE_ERROR_NOT_FOUND, "no field 1");
    mote_emitter_destroy(emitter);
}

static mote_particle after_hitting(mote_collider collider, const char *text, size_t *count) {
    const mote_emitter_settings settings = settings_from(text);
    const mote_emitter emitter = mote_emitter_create(
        MOTE_EMITTER(.settings = &settings, .colliders = &collider, .collider_count = 1));
    assert_ok(mote_emitter_emit(emitter, 1));
    run(emitter, 1, 0.1);
    const mote_particle particle = *particles_of(emitter, 0, count);
    mote_emitter_destroy(emitter);
    return particle;
}

TEST(colliders_bounce_rub_and_kill) {
    mote_collider collider = mote_collider_defaults();
    collider.friction = 0.25f;
    size_t count = 0;
    mote_particle p =
        after_hitting(collider, "position=0,0.1,0; direction=4,-3,0; speed=5", &count);
    assert_vec3(p.position, 0.4, 0, 0, 1e-6);
    assert_vec3(p.velocity, 3, 1.5, 0, 1e-5);

    collider.shape = MOTE_COLLIDER_SPHERE;
    p = after_hitting(collider, "position=0.72,0,0.96; direction=-3,0,-4; speed=5", &count);
    assert_vec3(p.position, 0.6, 0, 0.8, 1e-6);
    assert_vec3(p.velocity, 1.5, 0, 2, 1e-5);

    collider.shape = MOTE_COLLIDER_BOX;
    p = after_hitting(collider, "position=0,0,-1.1; direction=0,4,3; speed=5", &count);
    assert_vec3(p.position, 0, 0.4, -1, 1e-6);
    assert_vec3(p.velocity, 0, 3, -1.5, 1e-5);

    collider.kill = true;
    after_hitting(collider, "position=0,-1.1,0; speed=5", &count);
    assert_int_equal(count, 0);
    after_hitting(collider, "position=0,1.1,0; speed=5", &count);
    assert_int_equal(count, 1);
}

TEST(nothing_leaves_a_container) {
    for (int shape = MOTE_COLLIDER_SPHERE; shape <= MOTE_COLLIDER_BOX; shape++) {
        mote_collider collider = mote_collider_defaults();
        collider.shape = (mote_collider_shape)shape;
        collider.inside = true;
        collider.bounce = 1;
        const mote_emitter_settings settings = settings_from("spread=3.1416; speed=30");
        const mote_emitter emitter = mote_emitter_create(
            MOTE_EMITTER(.settings = &settings, .colliders = &collider, .collider_count = 1));
        assert_ok(mote_emitter_emit(emitter, 500));
        run(emitter, 60, DT);
        size_t count = 0;
        const mote_particle *particles = particles_of(emitter, 0, &count);
        assert_int_equal(count, 500);
        for (size_t i = 0; i < count; i++) {
            const mote_vec3 v = particles[i].velocity;
            assert_vec3(particles[i].position, 0, 0, 0, 1.00001);
            assert_near(sqrtf(v.x * v.x + v.y * v.y + v.z * v.z), 30, 0.01);
        }
        mote_emitter_destroy(emitter);
    }
}

TEST(exactly_the_expired_are_removed) {
    const mote_emitter emitter = emitter_from("life=0.01,1; spread=2");
    assert_ok(mote_emitter_emit(emitter, 5001));
    size_t total = 0, count = 0;
    const mote_particle *born = particles_of(emitter, 1, &total);
    for (int step = 1; step <= 4; step++) {
        run(emitter, 1, 0.25);
        const mote_particle *left = particles_of(emitter, 0, &count);
        size_t found = 0;
        for (size_t i = 0; i < total; i++) {
            if (born[i].life > 0.25 * step) {
                assert_int_equal(left[found].id, born[i].id);
                assert_near(left[found++].position.x, born[i].velocity.x * 0.25 * step, 1e-5);
            }
        }
        assert_int_equal(count, found);
    }
    mote_emitter_destroy(emitter);
}

TEST(children_are_born_where_their_parents_die_or_land) {
    const mote_emitter_settings parent = settings_from(
        "position=0,1,0; direction=1,0,0; gravity=0,-10,0; life=1.99; colors=#ff8000");
    const mote_emitter_settings child = settings_from("speed=0; life=9; capacity=12");
    mote_collider ground = mote_collider_defaults();
    ground.bounce = 0;
    mote_trigger triggers[2] = {mote_trigger_defaults(), mote_trigger_defaults()};
    triggers[0].count = 7;
    triggers[0].inherit_color = true;
    triggers[1].on = MOTE_ON_COLLISION;
    const mote_emitter_desc children[] = {
        *MOTE_EMITTER(.settings = &child, .trigger = &triggers[0]),
        *MOTE_EMITTER(.settings = &child, .trigger = &triggers[1])};
    const mote_emitter emitter = mote_emitter_create(
        MOTE_EMITTER(.settings = &parent, .colliders = &ground, .collider_count = 1,
                     .children = children, .child_count = 2));
    assert_ok(mote_emitter_emit(emitter, 2));
    run(emitter, 130, DT);

    size_t count = 0;
    const mote_emitter on_death = mote_emitter_child(emitter, 0);
    const mote_particle *particles = particles_of(on_death, 0, &count);
    assert_int_equal(count, 12);
    assert_int_equal(counts_of(on_death).dropped, 2);
    assert_vec3(particles[11].position, 2, 0, 0, 1e-4);
    assert_near(particles[11].age, 10 * DT, 1e-5);
    assert_near(particles[11].color.g, 128 / 255.0, 1e-6);

    particles = particles_of(mote_emitter_child(emitter, 1), 0, &count);
    assert_int_equal(count, 2); // sliding along the ground is not an impact
    assert_vec3(particles[0].position, sqrt(0.2), 0, 0, DT);
    assert_near(particles[0].color.g, 1, 0);

    assert_fails(mote_emitter_step(on_death, DT), MOTE_ERROR_STATE, "is a child");
    assert_fails(mote_check(mote_emitter_child(emitter, 2).id), MOTE_ERROR_NOT_FOUND, "no child 2");
    mote_emitter_destroy(emitter);
    assert_false(mote_alive(on_death.id));
}

TEST(trails_hold_the_recent_path) {
    const mote_emitter emitter = emitter_from("trail_points=4; trail_time=0.6; life=0.5,9");
    assert_ok(mote_emitter_emit(emitter, 100));
    run(emitter, 11, 0.1);
    const mote_emitter_state *now = mote_emitter_get_state(emitter);
    assert_uint_in_range(now->counts.alive, 80, 99);
    for (size_t i = 0; i < now->counts.alive; i++) {
        for (uint32_t back = 0; back < 4; back++) {
            assert_near(now->trails[i * 4 + (now->trail_head + back) % 4].y, 1 - 0.2 * back, 1e-5);
        }
    }
    mote_emitter_destroy(emitter);
}

TEST(restore_and_reset_replay_the_same_bits) {
    busy sample;
    describe_busy(&sample, 500);
    const mote_emitter emitter = mote_emitter_create(&sample.desc);
    const mote_emitter twin = mote_emitter_create(&sample.desc);
    run(emitter, 25, DT);
    const size_t size = mote_emitter_save_size(emitter);
    char *bytes = malloc(size);
    assert_fails(mote_emitter_save(emitter, bytes, size - 1), MOTE_ERROR_ARGUMENT, "needs");
    assert_ok(mote_emitter_save(emitter, bytes, size));
    run(emitter, 25, DT);
    const uint64_t hash = mote_emitter_hash(emitter);

    assert_ok(mote_emitter_set(twin, "rate", MOTE_FLOATS(1)));
    assert_ok(mote_emitter_restore(twin, bytes, size));
    assert_int_not_equal(mote_emitter_hash(twin), hash);
    run(twin, 25, DT);
    assert_int_equal(mote_emitter_hash(twin), hash);

    const mote_emitter other = emitter_from("");
    assert_fails(mote_emitter_restore(other, bytes, size), MOTE_ERROR_ARGUMENT, "differs");
    assert_fails(mote_emitter_restore(twin, bytes, size - 4), MOTE_ERROR_FORMAT, "cut short");
    bytes[size / 2] ^= 1;
    assert_fails(mote_emitter_restore(twin, bytes, size), MOTE_ERROR_FORMAT, "damaged");
    assert_int_equal(mote_emitter_hash(twin), hash);

    assert_ok(mote_emitter_reset(twin));
    assert_int_equal(counts_of(mote_emitter_child(twin, 2)).alive, 0);
    run(twin, 50, DT);
    assert_int_equal(mote_emitter_hash(twin), hash);
    free(bytes);
    mote_emitter_destroy(emitter);
    mote_emitter_destroy(twin);
    mote_emitter_destroy(other);
}

TEST(steps_allocate_nothing_and_failed_creates_leak_nothing) {
    busy sample;
    describe_busy(&sample, 500);
    for (size_t fail_at = 1;; fail_at++) {
        counting_allocator counts = {.fail_at = fail_at};
        sample.desc.allocator = counting_hooks(&counts);
        const mote_emitter emitter = mote_emitter_create(&sample.desc);
        if (mote_alive(emitter.id)) {
            run(emitter, 40, DT);
            assert_int_equal(counts.made, fail_at - 1);
            mote_emitter_destroy(emitter);
            assert_int_equal(counts.live, 0);
            return;
        }
        assert_int_equal(mote_check(emitter.id), MOTE_ERROR_MEMORY);
        assert_int_equal(counts.live, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constant_gravity_follows_the_closed_form),
        cmocka_unit_test(colliders_bounce_rub_and_kill),
        cmocka_unit_test(nothing_leaves_a_container),
        cmocka_unit_test(exactly_the_expired_are_removed),
        cmocka_unit_test(children_are_born_where_their_parents_die_or_land),
        cmocka_unit_test(trails_hold_the_recent_path),
        cmocka_unit_test(restore_and_reset_replay_the_same_bits),
        cmocka_unit_test(steps_allocate_nothing_and_failed_creates_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
