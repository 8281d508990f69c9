#include "support/check.h"

#include <mote/object.h>
#include <mote/text.h>

static char destroyed[8];

static void note_destroy(void *state) {
    destroyed[strlen(destroyed)] = *(char *)state;
}

static const mote_kind lamp_kind = {"lamp", note_destroy};
static const mote_kind door_kind = {"door", NULL};

static mote_id make_lamp(const char *name, mote_id parent) {
    mote_id id = 0;
    char *letter = mote_object_create(
        MOTE_OBJECT(.kind = &lamp_kind, .state_size = 1, .name = name, .parent = parent), &id);
    *letter = name[0];
    memset(destroyed, 0, sizeof destroyed);
    return id;
}

TEST(use_after_destroy_names_the_object) {
    const mote_id lamp = make_lamp("hall", 0);
    assert_ok(mote_check(lamp));
    mote_destroy(lamp);
    mote_destroy(lamp);
    assert_string_equal(destroyed, "h");
    assert_fails(mote_check(lamp), MOTE_ERROR_HANDLE, "The lamp 'hall' was destroyed.");
}

TEST(a_reused_slot_does_not_revive_old_handles) {
    const mote_id old = make_lamp("old", 0);
    mote_destroy(old);
    for (int i = 0; i < 3000; i++) {
        const mote_id lamp = make_lamp("new", 0);
        assert_null(mote_object_state(old, &lamp_kind));
        mote_destroy(lamp);
    }
    assert_string_equal(mote_error(), "The lamp was destroyed.");
}

TEST(null_foreign_and_invented_handles_are_refused) {
    const mote_id lamp = make_lamp("desk", 0);
    assert_null(mote_object_state(lamp, &door_kind));
    assert_string_equal(mote_error(), "Expected the handle of a door, but got the lamp 'desk'.");
    mote_object_destroy(lamp, &door_kind);
    assert_true(mote_alive(lamp));
    assert_fails(mote_check(0), MOTE_ERROR_HANDLE, "null");
    assert_fails(mote_check(0x123456789abcULL), MOTE_ERROR_HANDLE, "not a handle");
    mote_destroy(lamp);
}

TEST(children_go_first_and_newest_first) {
    const mote_id parent = make_lamp("p", 0);
    make_lamp("a", parent);
    const mote_id middle = make_lamp("b", parent);
    make_lamp("c", parent);
    mote_destroy(middle);
    mote_destroy(parent);
    assert_string_equal(destroyed, "bcap");
}

TEST(a_failed_create_carries_its_error) {
    const mote_id lamp = make_lamp("x", 0);
    const mote_id failed = mote_object_finish(lamp, mote_fail(MOTE_ERROR_LIMIT, "Too bright."));
    assert_false(mote_alive(lamp));
    mote_fail(MOTE_ERROR_IO, "Something else.");
    assert_fails(mote_check(failed), MOTE_ERROR_LIMIT, "Too bright.");
    for (int i = 0; i < 100; i++) {
        mote_object_finish(0, mote_fail(MOTE_ERROR_IO, "Error %d.", i));
    }
    assert_fails(mote_check(failed), MOTE_ERROR_LIMIT, "too long ago");
}

TEST(the_first_failed_set_is_recalled_once) {
    const mote_id lamp = make_lamp("x", 0);
    mote_object_remember(lamp, mote_fail(MOTE_ERROR_ARGUMENT, "First."));
    mote_object_remember(lamp, mote_fail(MOTE_ERROR_LIMIT, "Second."));
    assert_fails(mote_object_recall(lamp), MOTE_ERROR_ARGUMENT, "First.");
    assert_ok(mote_object_recall(lamp));
    mote_destroy(lamp);
}

TEST(a_descriptor_from_another_build_is_refused) {
    struct {
        size_t struct_size, first, second;
    } given = {sizeof given, 7, 0}, out = {0, 1, 2};
    assert_ok(mote_desc_read(&out, sizeof out, NULL, "thing"));
    assert_true(out.struct_size == sizeof out && out.first == 1);
    const size_t wrong[] = {0, 2 * sizeof(size_t), 4 * sizeof(size_t)};
    for (size_t i = 0; i < MOTE_COUNT_OF(wrong); i++) {
        given.struct_size = wrong[i];
        assert_fails(mote_desc_read(&out, sizeof out, &given, "thing"), MOTE_ERROR_ARGUMENT,
                     "thing.struct_size");
        assert_int_equal(out.first, 1);
    }
    given.struct_size = sizeof given;
    assert_ok(mote_desc_read(&out, sizeof out, &given, "thing"));
    assert_true(out.first == 7 && out.second == 0);
}

TEST(hints_give_the_nearest_name) {
    mote_names names = {.given = "Sped"};
    mote_names_add(&names, "count");
    mote_names_add(&names, "speed");
    assert_string_equal(mote_names_hint(&names), "Did you mean 'speed'? There are: count, speed.");
}

TEST(an_array_survives_a_failed_growth) {
    counting_allocator counts = {.fail_at = 2};
    const mote_allocator hooks = counting_hooks(&counts);
    int *items = NULL;
    size_t capacity = 0;
    assert_ok(mote_reserve(&hooks, &items, &capacity, 3, sizeof *items));
    items[2] = 9;
    assert_fails(mote_reserve(&hooks, &items, &capacity, 99, sizeof *items), MOTE_ERROR_MEMORY,
                 "396 bytes");
    assert_ok(mote_reserve(&hooks, &items, &capacity, 99, sizeof *items));
    assert_int_equal(items[2], 9);
    assert_int_equal(items[98], 0);
    mote_release(&hooks, items);
    assert_int_equal(counts.live, 0);
    assert_null(mote_allocate(NULL, SIZE_MAX / 2, 4));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(use_after_destroy_names_the_object),
        cmocka_unit_test(a_reused_slot_does_not_revive_old_handles),
        cmocka_unit_test(null_foreign_and_invented_handles_are_refused),
        cmocka_unit_test(children_go_first_and_newest_first),
        cmocka_unit_test(a_failed_create_carries_its_error),
        cmocka_unit_test(the_first_failed_set_is_recalled_once),
        cmocka_unit_test(a_descriptor_from_another_build_is_refused),
        cmocka_unit_test(hints_give_the_nearest_name),
        cmocka_unit_test(an_array_survives_a_failed_growth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
