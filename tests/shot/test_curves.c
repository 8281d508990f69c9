// Easings, and values between keys.
#include "params/curve.h"
#include "support/check.h"

#include <mote/random.h>

#include <stdio.h>

static double eased(const char *text, double progress) {
    mote_vec2 points[MT_EASING_MAX_POINTS];
    mt_easing easing;
    assert_ok(mt_easing_parse(text, points, &easing));
    return mt_ease(&easing, progress);
}

static double chance(uint32_t *seed) {
    return mote_mix(++*seed) / 4294967296.0;
}

TEST(keywords_give_what_a_browser_does) {
    assert_near(eased("linear", 0.3), 0.3, 1e-12);
    assert_near(eased("ease", 0.5), 0.8024, 1e-4);
    assert_near(eased("ease-in", 0.5), 0.3154, 1e-4);
    assert_near(eased(" Ease-Out ", 0.5), 0.6846, 1e-4);
    assert_near(eased("ease-in-out", 0.25), 0.1292, 1e-4);
}

TEST(a_bezier_passes_through_its_own_points) {
    uint32_t seed = 0;
    for (int i = 0; i < 2000; i++) {
        const float x1 = i % 5 ? chance(&seed) : i % 2, x2 = i % 7 ? chance(&seed) : i % 3 % 2;
        const float y1 = 4 * chance(&seed) - 2, y2 = 4 * chance(&seed) - 2;
        const double t = chance(&seed), u = 1 - t;
        char text[128];
        snprintf(text, sizeof text, "cubic-bezier(%.9g, %.9g,%.9g , %.9g)", x1, y1, x2, y2);
        assert_near(eased(text, 3 * u * u * t * x1 + 3 * u * t * t * x2 + t * t * t),
                    3 * u * u * t * y1 + 3 * u * t * t * y2 + t * t * t, 2e-3);
    }
}

TEST(steps_jump_where_css_says) {
    static const struct {
        const char *text;
        double at[3]; // 0.1, 0.6 and 0.9
    } cases[] = {{"steps(4)", {0, 0.5, 0.75}},
                 {"steps(4, start)", {0.25, 0.75, 1}},
                 {"steps(4, end)", {0, 0.5, 0.75}},
                 {"steps(4,jump-none)", {0, 2.0 / 3, 1}},
                 {"steps(4, jump-both)", {0.2, 0.6, 0.8}},
                 {"step-start", {1, 1, 1}},
                 {"step-end", {0, 0, 0}},
                 {"linear(0, 0.25 75%, 1)", {0.1 / 3, 0.2, 0.7}},
                 {"linear(0, 0.8, 1)", {0.16, 0.84, 0.96}},
                 {"linear(0, 0.5 25% 75%, 1)", {0.2, 0.5, 0.8}}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_near(eased(cases[i].text, 0.1), cases[i].at[0], 1e-6);
        assert_near(eased(cases[i].text, 0.6), cases[i].at[1], 1e-6);
        assert_near(eased(cases[i].text, 0.9), cases[i].at[2], 1e-6);
    }
}

TEST(a_wrong_easing_is_refused) {
    static const char *const wrong[] = {"",
                                        "bouncy",
                                        "ease in",
                                        "cubic-bezier(2,0,1,1)",
                                        "cubic-bezier(0,0,1)",
                                        "cubic-bezier(0,0,1,1",
                                        "steps(0)",
                                        "steps(1.5)",
                                        "steps(1, jump-none)",
                                        "steps(2, up)",
                                        "linear()",
                                        "linear(1)",
                                        "linear(0,,1)",
                                        "steps(2) x"};
    mote_vec2 points[MT_EASING_MAX_POINTS];
    mt_easing easing;
    for (size_t i = 0; i < MOTE_COUNT_OF(wrong); i++) {
        assert_fails(mt_easing_parse(wrong[i], points, &easing), MOTE_ERROR_ARGUMENT,
                     "is not an easing");
    }
    assert_fails(mt_easing_parse("ease-ot", points, &easing), MOTE_ERROR_ARGUMENT, "ease-out");
}

static void add(mt_curve *curve, double time, const void *value, bool smooth) {
    assert_ok(mt_curve_add(curve, NULL, time, value, &(mt_easing){0}, smooth));
}

static float number_at(const mt_curve *curve, double time) {
    float number = 0;
    mt_curve_write(curve, time, &number);
    return number;
}

TEST(keys_are_sorted_held_and_cut) {
    mt_curve curve;
    mt_curve_begin(&curve, &(mote_param){.type = MOTE_PARAM_FLOAT});
    const float keys[][2] = {{3, 50}, {1, 10}, {2, 20}, {2, 40}};
    for (size_t i = 0; i < MOTE_COUNT_OF(keys); i++) {
        add(&curve, keys[i][0], &keys[i][1], false);
    }
    mt_curve_close(&curve, 0);
    const double expected[][2] = {{-5, 10}, {1.5, 15}, {1.99, 19.9}, {2, 40}, {2.5, 45}, {9, 50}};
    for (size_t i = 0; i < MOTE_COUNT_OF(expected); i++) {
        assert_near(number_at(&curve, expected[i][0]), expected[i][1], 1e-5);
    }
    assert_true(mt_curve_cuts(&curve, 1.9, 2.1));
    assert_false(mt_curve_cuts(&curve, 0, 1.9) || mt_curve_cuts(&curve, 2.1, 4));
    mt_curve_free(&curve, NULL);
}

TEST(a_smooth_curve_meets_each_key_with_no_corner) {
    uint32_t seed = 9;
    for (int round = 0; round < 50; round++) {
        mt_curve curve;
        mt_curve_begin(&curve, &(mote_param){.type = MOTE_PARAM_DOUBLE});
        double times[7] = {0}, values[7] = {0};
        for (int i = 0; i < 7; i++) {
            times[i] = i ? times[i - 1] + 0.2 + chance(&seed) : 0;
            values[i] = i % 6 ? chance(&seed) : 0;
            add(&curve, times[i], &values[i], true);
        }
        mt_curve_close(&curve, times[6]);
        for (int i = 0; i < 6; i++) { // the first is the seam of a loop
            double before = 0, at = 0, after = 0;
            mt_curve_write(&curve, times[i ? i : 6] - 1e-5, &before);
            mt_curve_write(&curve, times[i], &at);
            mt_curve_write(&curve, times[i] + 1e-5, &after);
            assert_true(at == values[i]);
            assert_near((at - before) / 1e-5, (after - at) / 1e-5, 0.01);
        }
        mt_curve_free(&curve, NULL);
    }
}

static mote_color halfway(mote_color from, mote_color to) {
    mt_curve curve;
    mote_color mixed = {0};
    mt_curve_begin(&curve, &(mote_param){.type = MOTE_PARAM_COLOR});
    add(&curve, 0, &from, false);
    add(&curve, 1, &to, false);
    mt_curve_close(&curve, 0);
    mt_curve_write(&curve, 0.5, &mixed);
    mt_curve_free(&curve, NULL);
    return mixed;
}

TEST(colours_mix_as_in_css) {
    // Red is oklab(0.628 0.225 0.126), and blue oklab(0.452 -0.032 -0.312).
    const mote_color purple = halfway((mote_color){1, 0, 0, 1}, (mote_color){0, 0, 1, 1});
    assert_near(purple.r * 255, 140, 1);
    assert_near(purple.g * 255, 83, 1);
    assert_near(purple.b * 255, 162, 1);
    const mote_color fading = halfway((mote_color){1, 0.5f, 0, 1}, (mote_color){0});
    assert_near(fading.r, 1, 1e-4);
    assert_near(fading.g, 0.5, 1e-4);
    assert_near(fading.a, 0.5, 1e-6);
    // The cube roots of 1 and 27 have a mean of 2.
    const float bright = 1.055f * powf(27, 1 / 2.4f) - 0.055f;
    assert_near(halfway((mote_color){1, 1, 1, 1}, (mote_color){bright, bright, bright, 1}).g,
                1.055 * pow(8, 1 / 2.4) - 0.055, 1e-4);
}

TEST(an_overshoot_stays_in_range_and_whole_numbers_round) {
    mt_curve curve;
    mt_curve_begin(&curve, &(mote_param){.type = MOTE_PARAM_UINT, .max = 10});
    assert_ok(mt_curve_add(&curve, NULL, 0, &(uint32_t){0},
                           &(mt_easing){MT_EASE_BEZIER, .bezier = {0.3f, -2, 0.7f, 3}}, false));
    add(&curve, 1, &(uint32_t){10}, false);
    mt_curve_close(&curve, 0);
    const double expected[][2] = {{0.15, 0}, {0.5, 5}, {0.85, 10}};
    for (size_t i = 0; i < MOTE_COUNT_OF(expected); i++) {
        uint32_t number = 99;
        mt_curve_write(&curve, expected[i][0], &number);
        assert_int_equal(number, expected[i][1]);
    }
    mt_curve_free(&curve, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keywords_give_what_a_browser_does),
        cmocka_unit_test(a_bezier_passes_through_its_own_points),
        cmocka_unit_test(steps_jump_where_css_says),
        cmocka_unit_test(a_wrong_easing_is_refused),
        cmocka_unit_test(keys_are_sorted_held_and_cut),
        cmocka_unit_test(a_smooth_curve_meets_each_key_with_no_corner),
        cmocka_unit_test(colours_mix_as_in_css),
        cmocka_unit_test(an_overshoot_stays_in_range_and_whole_numbers_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
