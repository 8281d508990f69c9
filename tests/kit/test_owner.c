// Owners free what they took, last first and once.
#include "support/check.h"

#include <mote/mote.h>

static char cleaned[16];

static void note(void *letter) {
    strncat(cleaned, letter, sizeof cleaned - strlen(cleaned) - 1);
}

static void note_the_end(void *module) {
    (void)module;
    note("!");
}

static const mote_kind kite_kind = {"kite", note_the_end};
static const mote_kind drum_kind = {"drum", NULL};

static mote_owner make_kite(mote_renderer gpu) {
    cleaned[0] = 0;
    return mote_owner_create(gpu, MOTE_OWNER(.kind = &kite_kind, .state_size = 8));
}

static mote_buffer watched;

static void note_whether_alive(void *user) {
    (void)user;
    note(mote_alive(watched.id) ? "+" : "-");
}

TEST(objects_and_functions_go_last_first_and_once) {
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_owner kite = make_kite(gpu);
    watched = mote_buffer_create(gpu, MOTE_BUFFER(.size = 4));
    assert_ok(mote_owner_defer(kite, note, "a"));
    assert_ok(mote_owner_defer(kite, note_whether_alive, NULL));
    assert_ok(mote_owner_take(kite, watched.id));
    assert_ok(mote_owner_defer(kite, note_whether_alive, NULL));
    assert_ok(mote_owner_defer(kite, note, "b"));
    mote_owner_destroy(kite);
    mote_owner_destroy(kite);
    mote_renderer_destroy(gpu);
    assert_string_equal(cleaned, "b+-a!");
}

TEST(a_dead_owner_frees_at_once_and_names_its_module) {
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_owner kite = make_kite(gpu);
    mote_object_destroy(kite.id, &kite_kind);
    const mote_buffer buffer = mote_buffer_create(gpu, MOTE_BUFFER(.size = 4));
    assert_fails(mote_owner_take(kite, buffer.id), MOTE_ERROR_HANDLE, "The kite was destroyed.");
    assert_false(mote_alive(buffer.id));
    assert_fails(mote_owner_defer(kite, note, "late"), MOTE_ERROR_HANDLE, "kite");
    assert_string_equal(cleaned, "!late");
    assert_null(mote_owner_state(kite.id, &kite_kind));
    assert_string_equal(mote_error(), "The kite was destroyed.");
    mote_renderer_destroy(gpu);
}

TEST(one_kind_of_module_is_not_taken_for_another) {
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_owner kite = make_kite(gpu);
    assert_null(mote_owner_state(kite.id, &drum_kind));
    assert_fails(mote_error_status(), MOTE_ERROR_HANDLE, "drum, but got the kite");
    mote_object_destroy(kite.id, &drum_kind);
    const uint64_t *module = mote_owner_state(kite.id, &kite_kind);
    assert_true(module && *module == 0);
    mote_renderer_destroy(gpu);
    assert_string_equal(cleaned, "!");
}

TEST(taking_a_failed_handle_reports_why_it_failed) {
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_shader shader = mote_shader_create(gpu, "stray words");
    assert_fails(mote_owner_take(make_kite(gpu), shader.id), MOTE_ERROR_SHADER, "stray");
    mote_renderer_destroy(gpu);
}

TEST(objects_destroyed_early_are_forgotten) {
    counting_allocator counts = {0};
    const mote_renderer gpu =
        mote_recording_create(MOTE_RECORDING(.allocator = counting_hooks(&counts)));
    const mote_owner kite = make_kite(gpu);
    size_t allocations[2] = {0};
    for (int round = 0; round < 2; round++) {
        const size_t before = counts.made;
        for (int i = 0; i < 5000; i++) {
            const mote_loop loop = mote_loop_create(gpu);
            if (round == 1) {
                assert_ok(mote_owner_take(kite, loop.id));
            }
            mote_loop_destroy(loop);
        }
        allocations[round] = counts.made - before;
    }
    assert_true(allocations[1] <= allocations[0] + 2); // its list did not grow with them
    mote_renderer_destroy(gpu);
    assert_int_equal(counts.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_and_functions_go_last_first_and_once),
        cmocka_unit_test(a_dead_owner_frees_at_once_and_names_its_module),
        cmocka_unit_test(one_kind_of_module_is_not_taken_for_another),
        cmocka_unit_test(taking_a_failed_handle_reports_why_it_failed),
        cmocka_unit_test(objects_destroyed_early_are_forgotten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
