#include "support/check.h"
#include "support/scratch.h"

#include <mote/io.h>
#include <mote/random.h>

#include <stdio.h>
#include <webp/encode.h>

#define SVG "<svg xmlns='http://www.w3.org/2000/svg' "

static mote_status draw(const char *text, mote_image *image) {
    return mote_image_decode("art.svg", text, strlen(text), NULL, image);
}

static uint32_t rgba_at(const mote_image *image, size_t x, size_t y) {
    const uint8_t *p = image->pixels + 4 * (y * image->width + x);
    return (uint32_t)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3];
}

TEST(a_webp_gives_back_its_pixels_and_no_part_of_one_does) {
    uint8_t pixels[7 * 5 * 4], *bytes = NULL;
    for (uint32_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)mote_random(1, i, 0, 0) | (i % 4 == 3);
    }
    const size_t size = WebPEncodeLosslessRGBA(pixels, 7, 5, 7 * 4, &bytes);
    mote_image image;
    assert_ok(mote_image_decode("art.webp", bytes, size, NULL, &image));
    assert_true(image.width == 7 && image.height == 5);
    assert_memory_equal(image.pixels, pixels, sizeof pixels);
    mote_release(NULL, image.pixels);
    for (size_t cut = 1; cut + 8 < size; cut++) {
        assert_fails(mote_image_decode("art.webp", bytes, cut, NULL, &image), MOTE_ERROR_FORMAT,
                     "'art.webp'");
    }
    memcpy(bytes + 12, (const uint8_t[]){'V', 'P', '8', 'X', 10, 0, 0, 0, 2}, 9);
    assert_fails(mote_image_decode("art.webp", bytes, size, NULL, &image), MOTE_ERROR_UNSUPPORTED,
                 "animation");
    WebPFree(bytes);
}

TEST(an_svg_has_its_own_size_or_the_one_asked_for) {
    const char *path = scratch_write(
        "half.svg", "\xef\xbb\xbf\r\n<?xml version='1.0'?><!-- <text> -->" SVG "viewBox='0 0 8 4'>"
                    "<rect width='4' height='4' fill='#ff0000' fill-opacity='0.5'/></svg>");
    mote_image image;
    assert_ok(mote_image_read(path, NULL, &image));
    assert_true(image.width == 8 && image.height == 4);
    assert_uint_in_range(rgba_at(&image, 3, 0), 0xff00007f, 0xff000080);
    assert_int_equal(rgba_at(&image, 4, 0), 0);
    mote_release(NULL, image.pixels);
    assert_ok(mote_io_files()->read_image_at(path, 800, NULL, &image, NULL));
    assert_true(image.width == 800 && image.height == 400);
    assert_true(rgba_at(&image, 399, 399) > 0 && rgba_at(&image, 400, 399) == 0);
    mote_release(NULL, image.pixels);
}

static const char styled[] = SVG
    "width='5' height='1'><defs><style type='text/css'><![CDATA[\n"
    ".st0 { fill: #112233; }\n.st1,.b{stroke:none;fill:#445566}.st10{fill:lime;}]]></style></defs>"
    "<rect class='st0' fill='red' width='1' height='1'/>"
    "<g class=\"x st1\"><rect x='1' width='1' height='1'></rect></g>"
    "<rect style='fill:blue' class='st0' x='2' width='1' height='1'/>"
    "<rect class='st10' x='3' width='1' height='1'/>"
    "<rect class='st' x='4' width='1' height='1'/></svg>";

TEST(classes_give_their_colours) {
    const uint32_t expected[] = {0x112233ff, 0x445566ff, 0x0000ffff, 0x00ff00ff, 0x000000ff};
    mote_image image;
    assert_ok(draw(styled, &image));
    for (size_t x = 0; x < 5; x++) {
        assert_int_equal(rgba_at(&image, x, 0), expected[x]);
    }
    mote_release(NULL, image.pixels);
}

TEST(what_cannot_be_drawn_is_refused_by_name) {
    mote_image image;
    assert_fails(draw(SVG "><rect", &image), MOTE_ERROR_FORMAT, "'art.svg' is a broken SVG");
    assert_fails(draw(SVG "><text>A</text></svg>", &image), MOTE_ERROR_UNSUPPORTED, "outlines");
    assert_fails(draw(SVG "width='1e8' height='9'/>", &image), MOTE_ERROR_LIMIT, "'art.svg'");
    char deep[2048] = SVG ">";
    for (size_t i = 0, at = strlen(deep); i < 300; i++, at += 3) {
        snprintf(deep + at, 4, "<g>");
    }
    assert_fails(draw(deep, &image), MOTE_ERROR_LIMIT, "256 deep");
}

TEST(uses_are_drawn_unless_they_would_never_end) {
    const int depths[] = {2, 9};
    for (size_t k = 0; k < MOTE_COUNT_OF(depths); k++) {
        char text[4096] = SVG "viewBox='0 0 1 1'><defs><rect id='a0' width='1' height='1'/>";
        char *at = strchr(text, 0);
        for (int i = 0; i < 10 * depths[k]; i++) {
            at += i % 10 ? 0 : sprintf(at, "%s<g id='a%d'>", i ? "</g>" : "", i / 10 + 1);
            at += sprintf(at, "<use xlink:href='#a%d'/>", i / 10);
        }
        sprintf(at, "</g></defs><use href='#a%d'/></svg>", depths[k]);
        mote_image image;
        assert_int_equal(draw(text, &image), k ? MOTE_ERROR_LIMIT : MOTE_OK);
        assert_true(k || rgba_at(&image, 0, 0) == 0xff);
        mote_release(NULL, image.pixels);
    }
}

TEST(a_damaged_svg_is_drawn_or_named) {
    for (uint32_t seed = 0; seed < 3000; seed++) {
        char text[sizeof styled];
        memcpy(text, styled, sizeof text);
        for (uint32_t i = 0; i <= seed % 4; i++) {
            text[mote_random(seed, i, 0, 0) % (sizeof text - 1)] =
                "<>{};.\"'/ =!"[mote_random(seed, i, 1, 0) % 13];
        }
        mote_image image;
        if (draw(text, &image) != MOTE_OK) {
            assert_non_null(strstr(mote_error(), "'art.svg'"));
        }
        mote_release(NULL, image.pixels);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_webp_gives_back_its_pixels_and_no_part_of_one_does),
        cmocka_unit_test(an_svg_has_its_own_size_or_the_one_asked_for),
        cmocka_unit_test(classes_give_their_colours),
        cmocka_unit_test(what_cannot_be_drawn_is_refused_by_name),
        cmocka_unit_test(uses_are_drawn_unless_they_would_never_end),
        cmocka_unit_test(a_damaged_svg_is_drawn_or_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
