// Random sequences of public calls never abort, hang or leak.
// MOTE_STRESS_SEED=N plays one seed and prints each call; with MOTE_STRESS_GAMES=M, M from there
// on.
#include "monkey.h"

#include <stdlib.h>

static void play(uint32_t games, uint32_t topics, bool real_driver) {
    const char *first = getenv("MOTE_STRESS_SEED");
    const char *count = getenv("MOTE_STRESS_GAMES");
    games = count ? strtoul(count, NULL, 10) : first ? 1 : games;
    for (uint32_t i = 0; i < games; i++) {
        monkey_play(i + (first ? strtoul(first, NULL, 10) : 0), topics, real_driver);
    }
}

TEST(on_the_recording_device) {
    play(100, 300, false);
    if (!getenv("MOTE_STRESS_SEED")) {
        assert_int_equal(monkey_count_unproven(), 0);
    }
}

TEST(on_the_driver) {
    play(5, 200, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_the_recording_device),
        cmocka_unit_test(on_the_driver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
