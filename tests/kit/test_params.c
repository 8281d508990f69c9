// Parameter tables, and the numbers and colours that people type.
#include "support/check.h"

#include <mote/emitter.h>
#include <mote/mote.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct lamp {
    size_t struct_size;
    float watts;
    uint32_t count;
    mote_vec2 place;
    bool lit;
    int shade;
    mote_color tint;
    char label[8];
    uint32_t stop_count;
    float stops[3][2];
    double any;
    mote_post_settings post;
} lamp;

static const mote_param lamp_params[] = {
    {"watts", MOTE_PARAM_FLOAT, offsetof(lamp, watts), "auto", 0, 100, .live = true,
     .choices = "auto"},
    {"bulb_count", MOTE_PARAM_UINT, offsetof(lamp, count), "3", 1, 10},
    {"place", MOTE_PARAM_FLOAT, offsetof(lamp, place), "1,2", .width = 2},
    {"lit", MOTE_PARAM_BOOL, offsetof(lamp, lit), "true"},
    {"shade", MOTE_PARAM_CHOICE, offsetof(lamp, shade), "silk", .choices = "paper|silk|tin"},
    {"tint", MOTE_PARAM_COLOR, offsetof(lamp, tint), "orange"},
    {"label", MOTE_PARAM_TEXT, offsetof(lamp, label), "desk", .capacity = 8},
    {"stops", MOTE_PARAM_LIST, offsetof(lamp, stop_count), "0,1", .width = 2, .capacity = 3},
    {"any", MOTE_PARAM_DOUBLE, offsetof(lamp, any)},
    {"post_", MOTE_PARAM_GROUP, offsetof(lamp, post), "bloom=2", .group = mote_post_table},
};

static const mote_param_table table = {"lamp", sizeof(lamp), lamp_params,
                                       MOTE_COUNT_OF(lamp_params)};

static lamp default_lamp(void) {
    lamp values;
    assert_ok(mote_params_init(&table, &values, sizeof values));
    return values;
}

static mote_status type_in(lamp *values, const char *name, const char *text) {
    return mote_params_set(&table, values, name, mote_string(text));
}

TEST(defaults_come_from_the_table) {
    const lamp values = default_lamp();
    assert_int_equal(values.struct_size, sizeof values);
    assert_near(values.watts, MOTE_AUTO, 0);
    assert_int_equal(values.count, 3);
    assert_near(values.place.y, 2, 0);
    assert_true(values.lit);
    assert_int_equal(values.shade, 1);
    assert_near(values.tint.g, 165.0 / 255, 1e-6);
    assert_string_equal(values.label, "desk");
    assert_int_equal(values.stop_count, 1);
    assert_near(values.post.bloom, 2, 0);
    assert_near(values.post.exposure, 1, 0);
}

TEST(names_and_values_are_taken_as_people_type_them) {
    lamp values = default_lamp();
    assert_ok(type_in(&values, "Bulb-Count", " 1e1 "));
    assert_ok(type_in(&values, "place", "-.5"));
    assert_ok(type_in(&values, "lit", "False"));
    assert_ok(type_in(&values, "shade", "TIN"));
    assert_ok(type_in(&values, "stops", "0, 1  .5 2"));
    assert_ok(mote_params_set(&table, &values, "post_grain", MOTE_INTS(1)));
    assert_int_equal(values.count, 10);
    assert_near(values.place.x, -0.5, 0);
    assert_near(values.place.y, -0.5, 0);
    assert_false(values.lit);
    assert_int_equal(values.shade, 2);
    assert_int_equal(values.stop_count, 2);
    assert_near(values.stops[1][1], 2, 0);
    assert_near(values.post.grain, 1, 0);
}

TEST(a_wrong_value_is_named_and_changes_nothing) {
    static const struct {
        const char *name, *text;
        mote_status status;
        const char *words;
    } cases[] = {
        {"wats", "1", MOTE_ERROR_NOT_FOUND, "watts"},
        {"watts", "101", MOTE_ERROR_ARGUMENT, "'watts' is 101; expected a number from 0 to 100"},
        {"watts", "-1", MOTE_ERROR_ARGUMENT, "or auto"},
        {"watts", "nan", MOTE_ERROR_ARGUMENT, "'watts'"},
        {"watts", "", MOTE_ERROR_ARGUMENT, "'watts'"},
        {"bulb_count", "2.5", MOTE_ERROR_ARGUMENT, "whole"},
        {"place", "1,2,3", MOTE_ERROR_ARGUMENT, "takes 2 numbers"},
        {"place", "1,1e39", MOTE_ERROR_ARGUMENT, "'place'"},
        {"shade", "slik", MOTE_ERROR_ARGUMENT, "silk"},
        {"tint", "#12", MOTE_ERROR_ARGUMENT, "CSS colour"},
        {"label", "overlong", MOTE_ERROR_LIMIT, "7 bytes"},
        {"stops", "1,2,3,4,5,6,7,8", MOTE_ERROR_LIMIT, "3 items"},
    };
    const lamp before = default_lamp();
    lamp values;
    memcpy(&values, &before, sizeof values);
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_fails(type_in(&values, cases[i].name, cases[i].text), cases[i].status,
                     cases[i].words);
        assert_memory_equal(&values, &before, sizeof values);
    }
}

TEST(a_struct_is_checked_as_it_is_read) {
    lamp given, values;
    assert_ok(mote_params_init(&table, &given, sizeof given));
    given.count = 2;
    assert_ok(mote_params_read(&table, &values, &given));
    assert_int_equal(values.count, 2);
    given.count = 0;
    assert_fails(mote_params_read(&table, &values, &given), MOTE_ERROR_ARGUMENT, "'bulb_count'");
    given.struct_size = offsetof(lamp, place);
    assert_fails(mote_params_read(&table, &values, &given), MOTE_ERROR_ARGUMENT, "struct_size");
    assert_fails(mote_params_init(&table, &given, given.struct_size), MOTE_ERROR_ARGUMENT,
                 "struct_size");
}

TEST(only_live_parameters_change_while_running) {
    const lamp values = default_lamp();
    lamp changed = values;
    changed.watts = 7;
    assert_ok(mote_params_check_live(&table, &values, &changed));
    changed.count = 4;
    assert_fails(mote_params_check_live(&table, &values, &changed), MOTE_ERROR_STATE,
                 "'bulb_count'");
}

static double random_unit(uint32_t round, uint32_t purpose) {
    return mote_random(3, round, 0, purpose) / 4294967296.0;
}

TEST(formatted_values_set_the_same_bits_again) {
    for (uint32_t round = 0; round < 2000; round++) {
        lamp values = default_lamp();
        values.watts = (float)(random_unit(round, 0) * 100);
        values.place.x = (float)ldexp(random_unit(round, 1) - 0.5, (int)(round % 200) - 100);
        values.any = ldexp(random_unit(round, 2) / 3, (int)(round % 120) - 60);
        values.tint.b = (float)random_unit(round, 3);
        values.shade = (int)(round % 3);
        lamp again = default_lamp();
        mote_param_place place;
        for (size_t i = 0; mote_params_at(&table, i, &place); i++) {
            char text[256];
            assert_ok(mote_params_format(&table, &values, place.name, text, sizeof text));
            assert_ok(type_in(&again, place.name, text));
        }
        assert_near(again.watts, values.watts, 0);
        assert_near(again.place.x, values.place.x, 0);
        assert_near(again.any, values.any, 0);
        assert_near(again.tint.b, values.tint.b, 0);
        assert_int_equal(again.shade, values.shade);
    }
}

TEST(numbers_read_as_strtod_reads_them) {
    for (uint32_t round = 0; round < 5000; round++) {
        char text[64];
        snprintf(text, sizeof text, "%.*g", (int)(1 + round % 17),
                 ldexp(random_unit(round, 0) - 0.5, (int)(round % 401) - 200));
        double number = 0;
        size_t count = 0;
        assert_ok(mote_parse_numbers(text, &number, 1, &count));
        assert_near(number, strtod(text, NULL), fabs(number) * 1e-15);
    }
    const char *const wrong[] = {"1x", "--1", "1e", ".", "inf", "1e999", "1,,2"};
    for (size_t i = 0; i < MOTE_COUNT_OF(wrong); i++) {
        double numbers[4];
        size_t count = 0;
        assert_fails(mote_parse_numbers(wrong[i], numbers, 4, &count), MOTE_ERROR_ARGUMENT,
                     "finite number");
    }
}

TEST(colours_read_as_in_css) {
    static const struct {
        const char *text;
        double bytes[4];
    } cases[] = {
        {"#f80", {255, 136, 0, 255}},
        {"#F808", {255, 136, 0, 136}},
        {" #102030 ", {16, 32, 48, 255}},
        {"#10203040", {16, 32, 48, 64}},
        {"RebeccaPurple", {102, 51, 153, 255}},
        {"transparent", {0, 0, 0, 0}},
        {"rgb(255 128 0 / 20%)", {255, 128, 0, 51}},
        {"RGBA(300, 0, 100%, .2)", {255, 0, 255, 51}},
        {"hsl(120deg 100% 25%)", {0, 127.5, 0, 255}},
        {"hsl(-120, 50%, 50%)", {63.75, 63.75, 191.25, 255}},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        mote_color color;
        assert_ok(mote_parse_color(cases[i].text, &color));
        assert_near(color.r * 255, cases[i].bytes[0], 1e-3);
        assert_near(color.g * 255, cases[i].bytes[1], 1e-3);
        assert_near(color.b * 255, cases[i].bytes[2], 1e-3);
        assert_near(color.a * 255, cases[i].bytes[3], 1e-3);
    }
    const char *const wrong[] = {"", "#", "#12345", "#ggg", "rgb(1 2)", "rgb(1 2 3", "redd", NULL};
    for (size_t i = 0; i < MOTE_COUNT_OF(wrong); i++) {
        mote_color color;
        assert_fails(mote_parse_color(wrong[i], &color), MOTE_ERROR_ARGUMENT, "CSS colour");
    }
}

TEST(the_stops_of_a_ramp_are_sorted_and_equal_ones_keep_their_order) {
    mote_emitter_settings settings = mote_emitter_defaults();
    char text[128];
    assert_ok(mote_params_set(mote_emitter_table(), &settings, "size_ramp",
                              mote_string("1 9, 0.5 7, 0 8, 0.5 6")));
    assert_ok(mote_params_format(mote_emitter_table(), &settings, "size_ramp", text, sizeof text));
    assert_string_equal(text, "0,8,0.5,7,0.5,6,1,9");
}

// The values are Chromium's, from color(from ... srgb r g b), clipped. Its matrices are coarser.
TEST(every_space_of_css_color_4_is_read) {
    static const struct {
        const char *text;
        double channels[4];
    } cases[] = {
        {"oklch(0.7 0.2 40)", {1, 0.4031, 0.1580, 1}},
        {"oklch(60% 30% 0.6turn / 50%)", {0, 0.5681, 0.6808, 0.5}},
        {"oklab(0.5 -0.05 25%)", {0.3757, 0.4179, 0.0312, 1}},
        {"OKLCH(0.5 none NONE / none)", {0.3886, 0.3886, 0.3886, 0}},
        {"lab(50 40 -30)", {0.6481, 0.3579, 0.6710, 1}},
        {"lab(5% 4% 2%)", {0.1003, 0.0537, 0.0481, 1}},
        {"lch(70% 45 200grad)", {0.1070, 0.7556, 0.6640, 1}},
        {"lch(60 20% 1rad)", {0.7136, 0.5233, 0.3956, 1}},
        {"lch(50 -10 30)", {0.4663, 0.4663, 0.4663, 1}},
        {"hwb(200 20% 30%)", {0.2, 0.5333, 0.7, 1}},
        {"hwb(0 80 40)", {0.6667, 0.6667, 0.6667, 1}},
        {"rgb(none 51 none)", {0, 0.2, 0, 1}},
        {"color(srgb 2 50% none/.25)", {2, 0.5, 0, 0.25}},
        {"color(srgb-linear 0.5 20% 0.001)", {0.7354, 0.4845, 0.0129, 1}},
        {"color(display-p3 0.8 0.4 0.3)", {0.8595, 0.3704, 0.2675, 1}},
        {"color(display-p3 1 0 0)", {1, 0, 0, 1}},
        {"color(display-p3-linear 0.5 0.2 0.1)", {0.7781, 0.4701, 0.3214, 1}},
        {"color(a98-rgb 0.6 0.5 0.2)", {0.6404, 0.5039, 0.1555, 1}},
        {"color(prophoto-rgb 0.5 0.4 0.3)", {0.6720, 0.4501, 0.3511, 1}},
        {"color(rec2020 0.6 0.5 0.3)", {0.6995, 0.5349, 0.3229, 1}},
        {"color( xyz 0.3 0.25 0.2 )", {0.7275, 0.4691, 0.4579, 1}},
        {"color(xyz-d50 0.3 0.25 0.2)", {0.6928, 0.4756, 0.5326, 1}},
    };
    mote_color color;
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_ok(mote_parse_color(cases[i].text, &color));
        const float got[] = {color.r, color.g, color.b, color.a};
        for (size_t c = 0; c < 4; c++) {
            assert_near(got[c], cases[i].channels[c], 1e-3);
        }
    }
    const char *const wrong[] = {"color(0 0 0)",  "color(cmyk 0 0 0)", "color()",
                                 "lab(1 2deg 3)", "oklch(1 0 4px)",    "hwb(nones 0 0)",
                                 "lch(1 2 3 4 5)"};
    for (size_t i = 0; i < MOTE_COUNT_OF(wrong); i++) {
        assert_fails(mote_parse_color(wrong[i], &color), MOTE_ERROR_ARGUMENT, "CSS colour");
    }
}

TEST(any_colour_function_gives_a_colour_in_range) {
    static const char *const starts[] = {"hsl(",       "hwb(",           "lab(",
                                         "lch(",       "oklab(",         "oklch(",
                                         "color(xyz ", "color(rec2020 ", "color(a98-rgb "};
    static const char *const numbers[] = {"0",    "none",  "0.3",    "-7",
                                          "140%", "1e300", "-1e300", "1e-300"};
    for (uint32_t i = 0; i < 3000; i++) {
        char text[96];
        snprintf(text, sizeof text, "%s%s %s %s)", starts[i % MOTE_COUNT_OF(starts)],
                 numbers[mote_random(1, i, 0, 0) % 8], numbers[mote_random(1, i, 0, 1) % 8],
                 numbers[mote_random(1, i, 0, 2) % 8]);
        mote_color color;
        assert_ok(mote_parse_color(text, &color));
        assert_true(color.r >= 0 && color.g >= 0 && color.b >= 0);
        assert_true(color.r <= 1 && color.g <= 1 && color.b <= 1);
    }
}

TEST(a_walk_meets_each_parameter_once) {
    size_t count = 0;
    mote_param_place counted;
    for (mote_param_place place = {0}; mote_params_next(&table, &place); count++) {
        assert_true(mote_params_at(&table, count, &counted));
        assert_string_equal(place.name, counted.name);
        assert_int_equal(place.offset, counted.offset);
    }
    assert_int_equal(count, MOTE_COUNT_OF(lamp_params) - 1 + mote_post_table()->count);
}

TEST(a_parameter_that_is_added_to_a_group_takes_no_short_name) {
    typedef struct lens {
        size_t struct_size;
        float zoom, tilt;
    } lens;
    typedef struct rig {
        size_t struct_size;
        lens front, back;
    } rig;
    static const mote_param members[] = {{"zoom", MOTE_PARAM_FLOAT, offsetof(lens, zoom)},
                                         {"tilt", MOTE_PARAM_FLOAT, offsetof(lens, tilt)}};
    const mote_param_table lens_table = {"lens", sizeof(lens), members, 2};
    const mote_param groups[] = {
        {"front.", MOTE_PARAM_GROUP, offsetof(rig, front), .choices = "zoom", .table = &lens_table},
        {"back.", MOTE_PARAM_GROUP, offsetof(rig, back), .choices = "zoomed|auto_zoom",
         .table = &lens_table}};
    const mote_param_table rig_table = {"rig", sizeof(rig), groups, 2};
    mote_param_place place;
    assert_ok(mote_params_find(&rig_table, "Zoom", &place));
    assert_string_equal(place.name, "front.zoom");
    assert_ok(mote_params_find(&rig_table, "back.zoom", &place));
    assert_int_equal(place.offset, offsetof(rig, back.zoom));
    assert_fails(mote_params_find(&rig_table, "tilt", &place), MOTE_ERROR_NOT_FOUND, "front.tilt");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_come_from_the_table),
        cmocka_unit_test(names_and_values_are_taken_as_people_type_them),
        cmocka_unit_test(a_wrong_value_is_named_and_changes_nothing),
        cmocka_unit_test(a_struct_is_checked_as_it_is_read),
        cmocka_unit_test(only_live_parameters_change_while_running),
        cmocka_unit_test(formatted_values_set_the_same_bits_again),
        cmocka_unit_test(numbers_read_as_strtod_reads_them),
        cmocka_unit_test(colours_read_as_in_css),
        cmocka_unit_test(every_space_of_css_color_4_is_read),
        cmocka_unit_test(any_colour_function_gives_a_colour_in_range),
        cmocka_unit_test(a_walk_meets_each_parameter_once),
        cmocka_unit_test(a_parameter_that_is_added_to_a_group_takes_no_short_name),
        cmocka_unit_test(the_stops_of_a_ramp_are_sorted_and_equal_ones_keep_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
