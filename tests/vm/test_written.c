// C that the build writes from WGSL gives the bits that the machine gives.
#include "machine.h"

#include <mote/io.h>

typedef struct settings {
    bool flips;
    uint32_t turns;
    struct {
        float min, max;
    } range;
    float frame[9];
} settings;

#define LANES 4
#define TARGET

#include "walk_wgsl.h"

TEST(written_c_agrees_with_the_machine) {
    static const float goals[3][4] = {{1, 2, 3}, {-4, 0, 1}, {0.5f, 9, -2}};
    static const settings given = {true, 3, {2, 5}, {0, 1, 0, -1, 0, 0, 0, 0.5f, 1}};
    const mt_vm_binding binding = {.buffer = {goals, sizeof goals}};
    item items[64];
    fill_items(items, MOTE_COUNT_OF(items), 5);
    char *text = NULL;
    assert_ok(mote_file_read(SOURCE_DIR "/tests/vm/written.wgsl", NULL, &text, &(size_t){0}));
    clear_text();
    say("%s fn f() { var w = Walker(b.xyz, 0, false, array(vec2f(), vec2f()));"
        "out = walk(Settings(mat3x3(0, 1, 0, -1, 0, 0, 0, 0.5, 1), vec2(2, 5), 3, true), &w, a.x, "
        "n);"
        "bits = vec4(w.steps, u32(w.done), bitcast<vec2u>(w.trail[1])); }",
        text);
    mote_release(NULL, text);
    assert_ok(try_checking(said(), true));
    run_on_cpu("f", &binding, items, MOTE_COUNT_OF(items));

    size_t arrived = 0;
    for (size_t i = 0; i < MOTE_COUNT_OF(items); i++) {
        const size_t lane = i % LANES;
        Walker walker = {0};
        floats pace;
        uints4 bits = {0};
        for (size_t k = 0; k < LANES; k++) {
            const item *own = &items[i - lane + k];
            walker.place.x[k] = own->b[0];
            walker.place.y[k] = own->b[1];
            walker.place.z[k] = own->b[2];
            pace[k] = own->a[0];
            bits.x[k] = own->n[0];
            bits.y[k] = own->n[1];
        }
        const floats4 got = walk(&binding, &given, &walker, pace, bits);
        const float out[] = {got.x[lane], got.y[lane], got.z[lane], got.w[lane]};
        assert_memory_equal(out, items[i].out, sizeof out);
        assert_int_equal(walker.steps[lane], items[i].bits[0]);
        assert_int_equal(-walker.done[lane], items[i].bits[1]);
        assert_int_equal(((uints)walker.trail.at[1].y)[lane], items[i].bits[3]);
        arrived += walker.steps[lane] < MOST_STEPS;
    }
    assert_uint_in_range(arrived, 20, 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(written_c_agrees_with_the_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
