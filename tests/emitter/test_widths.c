// The same bits for every vector width.
#include "hashes.h"

static const mote_jobs alone;

TEST(widths_change_no_bit) {
    assert_int_equal(hash_with(1, alone, 1), BUSY_HASH);
    for (uint32_t lanes = 4; lanes <= mote_emitter_max_lanes(); lanes *= 2) {
        assert_int_equal(hash_with(lanes, alone, 1), BUSY_HASH);
    }
    assert_int_not_equal(hash_with(0, alone, 2), BUSY_HASH);
    assert_fails(mote_check(mote_emitter_create(MOTE_EMITTER(.lanes = 3)).id),
                 MOTE_ERROR_UNSUPPORTED, "'lanes' is 3");
}

TEST(nor_do_they_change_a_programs) {
    const uint64_t expected = hash_of_program(1, alone);
    for (uint32_t lanes = 4; lanes <= mote_emitter_max_lanes(); lanes *= 2) {
        assert_int_equal(hash_of_program(lanes, alone), expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(widths_change_no_bit),
                                       cmocka_unit_test(nor_do_they_change_a_programs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
