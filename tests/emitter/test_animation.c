// What keyframes stand on: a design that changes its emitters within each step.
#include "subject.h"

#include "particles/emitter.h"
#include "support/gpu.h"

static double clocks[256];
static size_t clock_count;

static mt_emitter *animated(mote_emitter emitter, mote_status (*animate)(mt_emitter *, double)) {
    mt_emitter *root = mt_emitter_find(emitter);
    mt_instance_of(root)->design->animate = animate;
    root->recipe->animated = true;
    clock_count = 0;
    return root;
}

static mote_status run_along_x(mt_emitter *root, double clock) {
    clocks[clock_count++ % MOTE_COUNT_OF(clocks)] = clock;
    MOTE_TRY(mt_make_own(root));
    root->recipe->settings.position.x = (float)(600 * clock);
    mt_end_change(root, MT_CHANGED_SETTINGS);
    return MOTE_OK;
}

TEST(a_fast_emitter_leaves_an_even_line_from_the_start_of_its_prewarm) {
    const mote_emitter emitter = subject_of(state, "rate=600; speed=0; life=9; prewarm=0.5", NULL);
    animated(emitter, run_along_x);
    advance(emitter, 5, 0.1);
    assert_int_equal(clock_count, 61);
    for (size_t i = 0; i < clock_count; i++) {
        assert_near(clocks[i], i * DT - 0.5, 1e-12);
    }
    size_t count = 0;
    const mote_particle *particles = living(emitter, &count);
    assert_int_equal(count, 600);
    for (size_t i = 0; i < count; i++) {
        assert_near(particles[i].position.x, i - 299.0, 1e-3);
    }
    mote_emitter_destroy(emitter);
}

static void pose_at(mt_emitter *root, double clock, float turn) {
    assert_ok(mt_make_own(root));
    mt_recipe *recipe = root->recipe;
    recipe->settings.position.x = recipe->fields[0].center.z = (float)clock;
    recipe->settings.size = (mote_interval){1, 1 + (float)clock};
    recipe->colliders[0].center.y = (float)clock - 2;
    recipe->colliders[0].orientation.z = turn;
    mt_end_change(root, MT_CHANGED_ALL);
}

static mote_status push_about(mt_emitter *root, double clock) {
    pose_at(root, clock, 0);
    return MOTE_OK;
}

static mote_emitter among_things(void **state) {
    const mote_field field = mote_field_radial((mote_vec3){0}, -2);
    mote_collider box = mote_collider_defaults();
    box.shape = MOTE_COLLIDER_BOX;
    return subject_of(
        state, "rate=200; spread=3; gravity=0,-9,0; inherit_velocity=1",
        MOTE_EMITTER(.fields = &field, .field_count = 1, .colliders = &box, .collider_count = 1));
}

TEST(a_change_that_is_undone_between_steps_leaves_no_trace) {
    static mote_particle expected[200];
    const mote_emitter emitter = among_things(state);
    mt_emitter *root = animated(emitter, push_about);
    advance(emitter, 60, DT);
    size_t count = 0;
    memcpy(expected, living(emitter, &count), sizeof expected);
    assert_int_equal(count, 200);
    assert_ok(mote_emitter_reset(emitter));
    for (int i = 0; i < 60; i++) {
        pose_at(root, 7, 1);
        pose_at(root, mt_clock_time(root), 0);
        advance(emitter, 1, DT);
    }
    assert_memory_equal(living(emitter, &count), expected, sizeof expected);
    assert_int_equal(root->recipe->solver, MT_PLAIN_SOLVER);
    mote_emitter_destroy(emitter);
}

static mote_status write_nonsense(mt_emitter *root, double clock) {
    MOTE_TRY(mt_make_own(root));
    mt_recipe *recipe = root->recipe;
    recipe->settings.rate = clock > 0.5 + DT / 2 ? 6000 : 0;
    recipe->settings.shape = MOTE_EMIT_MESH;
    recipe->settings.life = (mote_interval){9, 8};
    recipe->settings.size_ramp = (mote_size_ramp){3, {{0.5f, 1}, {0.2f, 2}, {7, 3}}};
    recipe->settings.direction = recipe->fields[0].axis = (mote_vec3){0};
    recipe->colliders[0].normal = (mote_vec3){0};
    mt_end_change(root, MT_CHANGED_ALL);
    return MOTE_OK;
}

TEST(what_only_ranges_allow_is_mended_and_room_follows_the_rate) {
    const mote_field field = mote_field_defaults(MOTE_FIELD_VORTEX);
    const mote_collider plane = mote_collider_defaults();
    const mote_emitter emitter = subject_of(
        state, "spread=1",
        MOTE_EMITTER(.fields = &field, .field_count = 1, .colliders = &plane, .collider_count = 1));
    const mt_recipe *recipe = animated(emitter, write_nonsense)->recipe;
    advance(emitter, 1, 1);
    assert_int_equal(tally(emitter).alive, 3000);
    mote_emitter_settings settings;
    mote_field read_field;
    mote_collider read_plane;
    assert_ok(mt_emitter_settings_read(&settings, &recipe->settings));
    assert_ok(mt_field_read(&read_field, recipe->fields));
    assert_ok(mt_collider_read(&read_plane, recipe->colliders));
    mote_emitter_destroy(emitter);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_fast_emitter_leaves_an_even_line_from_the_start_of_its_prewarm),
        ON_BOTH(a_change_that_is_undone_between_steps_leaves_no_trace),
        ON_BOTH(what_only_ranges_allow_is_mended_and_room_follows_the_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
