#include "support/check.h"

#include <mote/maths.h>
#include <mote/random.h>

TEST(sine_cosine_and_exp_agree_with_libm) {
    for (uint32_t i = 0; i < 100000; i++) {
        const double unit = mote_random_unit(mote_random(1, i, 0, 0)) * 2.0 - 1;
        const double angle = unit * (i % 2 ? 1e6 : 7);
        assert_near(mote_sin(angle), sin(angle), 1e-15);
        assert_near(mote_cos(angle), cos(angle), 1e-15);
        assert_near(mote_exp(unit * 700) / exp(unit * 700), 1, 1e-15);
    }
    assert_true(isnan(mote_sin(INFINITY)) && isnan(mote_exp(NAN)));
    assert_true(mote_exp(-1000) == 0 && isinf(mote_exp(1000)));
}

// Pearson's chi-squared over pairs of numbers whose counters differ by one in one place.
TEST(neighbouring_counters_give_independent_numbers) {
    enum {
        SIDE = 16,
        SAMPLES = 256000
    };
    for (int place = 0; place < 4; place++) {
        int cells[SIDE * SIDE] = {0};
        for (uint32_t id = 0; id < 2 * SAMPLES; id += 2) {
            const uint32_t a = mote_random(5, id, 9, 0);
            const uint32_t b =
                mote_random(5 + (place == 0), id + (place == 1), 9 + (place == 2), place == 3);
            cells[(a >> 28) * SIDE + (b >> 28)]++;
        }
        double chi_squared = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            chi_squared += pow(cells[i] - 1000.0, 2) / 1000;
        }
        assert_near(chi_squared, 255, 4 * sqrt(2 * 255));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_cosine_and_exp_agree_with_libm),
        cmocka_unit_test(neighbouring_counters_give_independent_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
