#include "support/check.h"

#include <mote/packing.h>
#include <mote/random.h>

enum {
    COUNT = 1000
};
static mote_pack_box boxes[COUNT];

// From icons to backgrounds, with more small ones than large.
static void make_boxes(uint32_t seed) {
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t most = 16U << (mote_random(seed, i, 0, 0) % 11 / 3);
        boxes[i] = (mote_pack_box){.width = 4 + mote_random(seed, i, 0, 1) % most,
                                   .height = 4 + mote_random(seed, i, 0, 2) % most};
    }
}

// Checks them, and gives the share they cover of all down to the lowest edge on the last page.
static double occupancy(uint32_t side) {
    double area = 0;
    double rows = 0;
    for (const mote_pack_box *a = boxes; a < boxes + COUNT; a++) {
        assert_true(a->placed && a->x + a->width <= side && a->y + a->height <= side);
        for (const mote_pack_box *b = boxes; b < a; b++) {
            if (a->page == b->page && a->x < b->x + b->width && b->x < a->x + a->width &&
                a->y < b->y + b->height && b->y < a->y + a->height) {
                fail_msg("Boxes %td and %td overlap", a - boxes, b - boxes);
            }
        }
        area += a->width * a->height;
        rows = fmax(rows, a->page * side + a->y + a->height);
    }
    return area / (rows * side);
}

TEST(a_thousand_mixed_boxes_pack_tightly) {
    for (uint32_t seed = 0; seed < 6; seed++) {
        const uint32_t side = 512U << seed % 3;
        make_boxes(seed);
        assert_ok(mote_pack(MOTE_PACK(.page_width = side, .page_height = side), boxes, COUNT));
        assert_true(occupancy(side) >= 0.95);
    }
}

TEST(a_packer_takes_boxes_one_at_a_time) {
    const mote_packer packer = mote_packer_create(MOTE_PACK(.page_width = 512, .page_height = 512));
    make_boxes(7);
    for (size_t i = 0; i < COUNT; i++) {
        assert_ok(mote_packer_add(packer, &boxes[i], 1));
    }
    assert_true(occupancy(512) >= 0.85);
    mote_packer_destroy(packer);
}

TEST(placed_boxes_stay_and_their_gaps_are_used) {
    const mote_pack_desc *desc = MOTE_PACK(.page_width = 512, .page_height = 512);
    make_boxes(9);
    assert_ok(mote_pack(desc, boxes, COUNT));
    static mote_pack_box before[COUNT];
    memcpy(before, boxes, sizeof boxes);
    for (size_t i = 0; i < COUNT; i += 2) {
        boxes[i].placed = false;
    }
    assert_ok(mote_pack(desc, boxes, COUNT));
    assert_true(occupancy(512) >= 0.85);
    for (size_t i = 1; i < COUNT; i += 2) {
        assert_true(boxes[i].x == before[i].x && boxes[i].y == before[i].y &&
                    boxes[i].page == before[i].page);
    }
}

TEST(says_what_does_not_fit) {
    mote_pack_box five[] = {{8, 8}, {8, 8}, {8, 8}, {8, 8}, {8, 8}};
    const mote_pack_desc *desc = MOTE_PACK(.page_width = 16, .page_height = 16, .max_pages = 1);
    assert_fails(mote_pack(desc, five, 5), MOTE_ERROR_LIMIT, "1 boxes do not fit");
    assert_true(five[3].placed && !five[4].placed);
    five[4].width = 17;
    assert_fails(mote_pack(desc, five, 5), MOTE_ERROR_ARGUMENT, "Box 4 is 17 x 8");
    assert_fails(mote_pack(NULL, five, 5), MOTE_ERROR_ARGUMENT, "0 x 0");
    assert_ok(mote_pack(desc, NULL, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_mixed_boxes_pack_tightly),
        cmocka_unit_test(a_packer_takes_boxes_one_at_a_time),
        cmocka_unit_test(placed_boxes_stay_and_their_gaps_are_used),
        cmocka_unit_test(says_what_does_not_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
