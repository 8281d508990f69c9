// The measures of DejaVu Sans, in units of 1/2048 em, are those of its tables.
#include "sprites/stage.h"
#include "support/scratch.h"

#include <mote/io.h>

static mote_font font;

static void open_default(void) {
    stage_open(MOTE_FILTER_NEAREST);
    font = mote_font_create(atlas, NULL);
    assert_ok(mote_check(font.id));
}

static mote_label_metrics measure(mote_label label) {
    mote_label_metrics metrics;
    assert_ok(mote_label_measure(&label, &metrics));
    return metrics;
}

static float width_of(const char *text) {
    return measure(mote_label_at(font, text, 0, 0, 2048)).width;
}

static mote_rect show(mote_label label, const mote_camera_2d *camera) {
    assert_ok(mote_batch_add_label(batch, &label));
    stage_show(camera);
    return covered_bounds();
}

TEST(text_is_shaped_and_kerned) {
    open_default();
    assert_near(width_of("H"), 1540, 0.01);
    assert_near(width_of("AV"), 1401 + 1401 - 131, 0.01);
    assert_near(width_of("é"), width_of("e"), 0.01);
    assert_near(width_of("e\xcc\x81"), width_of("e"), 0.01);
    assert_near(width_of("\xef\xbb\xbfH"), 1540, 0.01);
    assert_int_equal(measure(mote_label_at(font, "a\r\nb\nc\rd", 0, 0, 10)).lines, 4);
    assert_near(measure(mote_label_at(font, "a\nb", 0, 0, 2048)).height, 2 * (1901 + 483), 0.01);
}

TEST(glyphs_are_sharp_at_any_zoom) {
    open_default();
    // The letter I is a bar from 201 to 403 across, and 1493 high.
    const mote_rect bar = show(mote_label_at(font, "I", 10, 0, 102.4f), NULL);
    assert_near(covered_area(), 10.1 * 74.65, 8);
    assert_near(bar.x, 20, 0.5);
    assert_near(bar.y + bar.height, 95, 0.5);
    show(mote_label_at(font, "I", 0, 0, 2048), &(mote_camera_2d){{201, 1200}, 1, 0});
    int soft = 0;
    for (uint32_t x = 0; x < SIDE; x++) {
        soft += shown.at[64][x][3] > 0 && shown.at[64][x][3] < 255;
    }
    assert_int_in_range(soft, 0, 2);
    assert_near(covered_area() / SIDE, 64, 2);
    show(mote_label_at(font, "IIIIIIIIIIIIIIII", 10.3f, 10, 10.24f), NULL);
    assert_near(covered_area(), 16 * 1.01 * 7.465, 18);
}

TEST(a_missing_character_is_a_box) {
    open_default();
    const mote_rect box = show(mote_label_at(font, "\xe4\xb8\xad", 0, 0, 100), NULL);
    assert_near(box.height, 72, 1);
    assert_int_equal(color_at(30, 60), 0);
    assert_true(show(mote_label_at(font, "\xff", 0, 0, 100), NULL).width > 30);
}

TEST(lines_wrap_align_and_shrink) {
    open_default();
    mote_label label = mote_label_at(font, "one two three", 0, 0, 20);
    label.max_width = width_of("one two") * 20 / 2048;
    label.wrap = true;
    assert_int_equal(measure(label).lines, 2);
    assert_near(measure(label).width, label.max_width, 1e-3);
    label.max_width -= 1;
    assert_int_equal(measure(label).lines, 3);
    label.max_width = 1;
    assert_int_equal(measure(label).lines, 11);

    label.wrap = false;
    label.shrink = true;
    label.max_width = 50;
    assert_near(measure(label).size, 50 * 2048 / width_of(label.text), 0.01);
    label.wrap = true;
    label.max_height = 40;
    assert_int_equal(measure(label).lines, 2);
    assert_near(measure(label).size, 50 * 2048 / width_of("one two"), 0.01);

    for (mote_align align = 0; align < 3; align++) {
        label = mote_label_at(font, "I\n     ", 64, 0, 40.96f);
        label.anchor.x = 0.5f;
        label.align = align;
        const float block = 5 * 651 / 50.0f;
        assert_near(show(label, NULL).x, 64 - block / 2 + (block - 12.08f) * align / 2 + 4.02f,
                    0.6);
    }
}

TEST(broken_fonts_are_refused) {
    open_default();
    const char *path = scratch_write("broken.ttf", "This is no font.");
    assert_fails(mote_check(mote_font_create(atlas, MOTE_FONT(.path = path)).id), MOTE_ERROR_FORMAT,
                 "broken.ttf");
    assert_fails(mote_check(mote_font_create(atlas, MOTE_FONT(.path = "none.otf")).id),
                 MOTE_ERROR_IO, "none.otf");
    const mote_label label = mote_label_at(font, "A", 0, 0, 9);
    mote_font_destroy(font);
    assert_fails(mote_batch_add_label(batch, &label), MOTE_ERROR_HANDLE, "font was destroyed");
}

TEST(a_baked_font_is_read_with_either_origin) {
    // In the top half of the image, the median is a disc of radius 10; green alone is wrong.
    const mote_image image = solid_image(32, 64, 0x00ff00ff);
    for (size_t i = 0; i < 1024; i++) {
        const float distance = 10 - hypotf((float)(i % 32) - 15.5f, (float)(i >> 5) - 15.5f);
        image.pixels[4 * i] = image.pixels[4 * i + 2] =
            (uint8_t)fminf(fmaxf(128 + distance * 255 / 4, 0), 255);
    }
    assert_ok(mote_image_write_png(scratch_path("dot.png"), &image));
#define BAKED(origin, plane, texels)                                                               \
    "{\"atlas\": {\"type\": \"msdf\", \"distanceRange\": 4, \"size\": 32, \"yOrigin\": \"" origin  \
    "\"},"                                                                                         \
    "\"metrics\": {\"emSize\": 1, \"lineHeight\": 1.25, \"ascender\": 1, \"descender\": -0.25},"   \
    "\"glyphs\": [{\"unicode\": 32, \"advance\": 0.5}, {\"unicode\": 246, \"advance\": 1,"         \
    "\"planeBounds\": {\"left\": 0, \"right\": 1, \"bottom\": 0, " plane "},"                      \
    "\"atlasBounds\": {\"left\": 0, \"right\": 32, \"bottom\": 32, " texels "}}],"                 \
    "\"kerning\": [{\"unicode1\": 246, \"unicode2\": 32, \"advance\": -0.125}]}"
    const char *const forms[] = {BAKED("bottom", "\"top\": 1", "\"top\": 64"),
                                 BAKED("top", "\"top\": -1", "\"top\": 0")};
    for (size_t i = 0; i < MOTE_COUNT_OF(forms); i++) {
        stage_open(MOTE_FILTER_NEAREST);
        font = mote_font_load_baked(atlas, scratch_write("dot.json", forms[i]), NULL);
        assert_near(width_of("ö ö"), 2048 * 2.375, 0.01);
        const mote_rect disc = show(mote_label_at(font, "ö", 0, 0, 96), NULL);
        assert_near(covered_area(), MOTE_PI * 900, 20);
        assert_near(disc.y, 18, 0);
    }
    font = mote_font_load_baked(atlas, scratch_write("dot.json", "{\"glyphs\": []}"), NULL);
    assert_fails(mote_check(font.id), MOTE_ERROR_FORMAT, "\"emSize\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_shaped_and_kerned),
        cmocka_unit_test(glyphs_are_sharp_at_any_zoom),
        cmocka_unit_test(a_missing_character_is_a_box),
        cmocka_unit_test(lines_wrap_align_and_shrink),
        cmocka_unit_test(broken_fonts_are_refused),
        cmocka_unit_test(a_baked_font_is_read_with_either_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
