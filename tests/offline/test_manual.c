#include "offline/pictures.h"

TEST(every_option_is_in_the_manual_and_the_man_page) {
    assert_runs("for option in $(mote --help | grep -oE -- ' --?[a-z][a-z-]*'); do"
                "  grep -q -e $option '" SOURCE_DIR "/docs/command.md' &&"
                "  tr -d '\\\\' < '" SOURCE_DIR "/app/mote.1' | grep -q -e $option && echo -n . ||"
                "  { echo $option >&2; exit 1; }; done");
    assert_true(strlen(shell_out) > 12);
}

TEST(mote_draws_under_and_over_the_application_that_lends_its_device) {
    assert_runs("\"$TEST_BUILD/examples/lend_device\" lent.png");
    // Its triangle, by the formula in its shader; and the stem of the caption's first "d".
    assert_file_pixel("lent.png", 480, 200, 2, 255, 127, 115, 255);
    assert_file_pixel("lent.png", 330, 420, 2, 255, 255, 255, 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_option_is_in_the_manual_and_the_man_page),
        cmocka_unit_test(mote_draws_under_and_over_the_application_that_lends_its_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
