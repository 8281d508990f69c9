#include "wgsl/parse.h"

#include <mote/random.h>

#include <stdio.h>

#define PATH BUILD_DIR "/café shader.WGSL"

static mote_status try_file(const void *bytes, size_t size) {
    FILE *file = fopen(PATH, "wb");
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
    const mote_status status = try_parts(MOTE_PARTS(MOTE_FILE(PATH)));
    remove(PATH);
    return status;
}

TEST(parts_join_in_order_with_their_needs_once) {
    const mote_part base = MOTE_TEXT("base", "const A = 1; // no line break");
    const mote_part *const needs[] = {&base, NULL};
    const mote_part left = {"left", "const B = A;", NULL, needs};
    const mote_part right = {"right", "const C = A;", NULL, needs};
    assert_ok(try_parts(MOTE_PARTS(right, left, base, right)));
    assert_string_equal(mt_wgsl_text(parsed()),
                        "const A = 1; // no line break\nconst C = A;\nconst B = A;\n");
    assert_fails(try_parts(MOTE_PARTS(base, MOTE_TEXT("other", "\nconst A = 2;"))),
                 MOTE_ERROR_SHADER, "other:2:7: 'A' is already declared at base:1:7");
}

TEST(errors_are_placed_in_their_own_part) {
    const mote_part noise = MOTE_LIBRARY("noise/simplex2");
    assert_fails(try_parts(MOTE_PARTS(noise, MOTE_TEXT("sky", "const a = 1;\n  stray words"))),
                 MOTE_ERROR_SHADER, "sky:2:3:");
    assert_fails(try_parts(MOTE_PARTS(MOTE_TEXT("open", "fn f() {"), MOTE_TEXT("shut", "}"))),
                 MOTE_ERROR_SHADER, "open:1:");
    assert_fails(try_parts(MOTE_PARTS(MOTE_TEXT("open", "/*"), MOTE_TEXT("shut", "*/"))),
                 MOTE_ERROR_SHADER, "open:1:1:");

    // The GPU's compiler sees directives first, and gives places in that text.
    assert_ok(try_parts(MOTE_PARTS(MOTE_TEXT("a", "const a = 1;\nconst b = 2;"),
                                   MOTE_TEXT("b", "enable f16;\n\n  const c = 3h;"))));
    assert_true(mt_wgsl_enables(parsed(), "f16"));
    assert_memory_equal(mt_wgsl_text(parsed()), "enable f16;\nconst a", 19);
    assert_fails(mt_wgsl_fail_at(parsed(), 3, 7, "Bad."), MOTE_ERROR_SHADER, "a:2:7: Bad.");
    assert_fails(mt_wgsl_fail_at(parsed(), 6, 9, "Bad."), MOTE_ERROR_SHADER, "b:3:9: Bad.");
}

TEST(files_as_people_save_them_give_one_text) {
    static const char clean[] = "// é\nconst a=1;\n";
    static const char marked[] = "\xef\xbb\xbf// é\r\nconst a=1;\r\n";
    static const char old_mac[] = "// é\rconst a=1;\r";
    static const char utf16[] =
        "\xff\xfe/\0/\0 \0\xe9\0\r\0\n\0c\0o\0n\0s\0t\0 \0a\0=\0\x31\0;\0\n";
    const mote_value forms[] = {
        mote_bytes(clean, sizeof clean - 1), mote_bytes(marked, sizeof marked - 1),
        mote_bytes(old_mac, sizeof old_mac - 1), mote_bytes(utf16, sizeof utf16)};
    for (size_t i = 0; i < MOTE_COUNT_OF(forms); i++) {
        assert_ok(try_file(forms[i].data, forms[i].count));
        assert_string_equal(mt_wgsl_text(parsed()), "// é\nconst a=1;\n\n");
    }
    assert_fails(try_file("\xef\xbb\xbf\r\n\r\n oops", 12), MOTE_ERROR_SHADER, "shader.WGSL:3:2:");
    assert_fails(try_file("a\0b", 3), MOTE_ERROR_FORMAT, "zero byte");
    assert_fails(try_parts(MOTE_PARTS(MOTE_FILE(PATH))), MOTE_ERROR_IO, "Cannot read");
}

static mote_status try_built(void) {
    return try_parts(MOTE_PARTS(MOTE_TEXT("main.wgsl", text_get())));
}

TEST(size_and_nesting_have_limits) {
    static const struct {
        const char *start, *open, *middle, *close, *end;
        size_t limit;
    } cases[] = {
        {"const ", "a", "", "", " = 1;", MOTE_WGSL_MAX_NAME},
        {"const a = ", "(", "1", ")", ";", MOTE_WGSL_MAX_NESTING},
        {"const a = ", "abs(", "1", ")", ";", MOTE_WGSL_MAX_NESTING},
        {"alias A = ", "array<", "f32", ", 1>", ";", MOTE_WGSL_MAX_NESTING},
        {"const a = 1", " + 1", "", "", ";", MOTE_WGSL_MAX_OPERATORS},
        {"fn f() ", "{", "", "}", "", MOTE_WGSL_MAX_BLOCKS},
        {"fn f() { if true {}", " else if true {}", "", "", "}", MOTE_WGSL_MAX_BLOCKS},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        // The outermost level may count as one or two.
        const size_t counts[] = {cases[i].limit - 2, cases[i].limit + 1, 100000};
        for (size_t j = 0; j < MOTE_COUNT_OF(counts); j++) {
            text_clear();
            text_add("%s", cases[i].start);
            text_repeat(cases[i].open, counts[j]);
            text_add("%s", cases[i].middle);
            text_repeat(cases[i].close, counts[j]);
            text_add("%s", cases[i].end);
            assert_fails(try_built(), j ? MOTE_ERROR_LIMIT : MOTE_OK, j ? "past the limit" : "");
        }
    }
    text_clear();
    text_add("%*s", MOTE_WGSL_MAX_SIZE, "");
    assert_ok(try_built());
    text_add(" ");
    assert_fails(try_built(), MOTE_ERROR_LIMIT, "4194304 bytes");
    assert_fails(try_file(text_get(), MOTE_WGSL_MAX_SIZE + 1), MOTE_ERROR_LIMIT, "4194304 bytes");
}

static mote_status try_items(int kind, int count) {
    text_clear();
    text_add("%s", kind == 0 ? "struct S {" : "");
    for (int i = 0; i < count; i++) {
        if (kind == 0) {
            text_add("m%d: f32,", i);
        } else if (kind == 1) {
            text_add("override o%d = 1;", i);
        } else if (kind == 2) {
            text_add("@group(%d) @binding(%d) var s%d: sampler;", i / 512, i % 512, i);
        } else if (kind == 3) {
            text_add("@fragment fn f%d() {}", i);
        } else {
            text_add("fn f%d() { f%d(); }", i + 1, i);
        }
    }
    text_add("%s", kind == 0 ? "}" : "");
    return try_built();
}

TEST(counts_and_chains_have_limits) {
    for (int kind = 0; kind < 5; kind++) {
        const int limit = kind < 4 ? MOTE_WGSL_MAX_ITEMS : MOTE_WGSL_MAX_CHAIN;
        assert_ok(try_items(kind, limit));
        assert_fails(try_items(kind, limit + 2), MOTE_ERROR_LIMIT, "past the limit");
    }
    text_clear();
    for (int i = 0; i < 40; i++) {
        text_add("fn f%d() { f%d(); f%d(); }", i + 1, i, i);
    }
    assert_fails(try_built(), MOTE_ERROR_LIMIT, "with every call written out");

    static char names[MOTE_WGSL_MAX_ITEMS + 1][12];
    static mote_part parts[MOTE_WGSL_MAX_ITEMS + 1];
    static const mote_part *needs[MOTE_WGSL_MAX_NESTING + 1][2];
    for (int i = 0; i <= MOTE_WGSL_MAX_ITEMS; i++) {
        snprintf(names[i], sizeof names[i], "%d", i);
        parts[i] = MOTE_TEXT(names[i], "");
    }
    assert_ok(try_parts(mote_parts_of(parts, MOTE_WGSL_MAX_ITEMS)));
    assert_fails(try_parts(mote_parts_of(parts, MOTE_WGSL_MAX_ITEMS + 1)), MOTE_ERROR_LIMIT,
                 "parts");
    for (int i = 0; i <= MOTE_WGSL_MAX_NESTING; i++) {
        needs[i][0] = &parts[i + 1];
        parts[i].needs = needs[i];
    }
    assert_ok(try_parts(mote_parts_of(parts + 1, 1)));
    assert_fails(try_parts(mote_parts_of(parts, 1)), MOTE_ERROR_LIMIT, "needs");
}

static const char sample[] =
    "enable f16 ; const N = 2 * ( 1 + 1 ) ; alias V = vec3 < f32 > ; override w : u32 = 8 ; "
    "struct L { @ align ( 32 ) at : V , on : atomic < u32 > , m : array < mat2x3h , N > } "
    "@ group ( 0 ) @ binding ( 1 ) var < storage , read_write > all : array < L > ; "
    "@ compute @ workgroup_size ( w ) fn main ( @ builtin ( local_invocation_index ) i : u32 ) { "
    "for ( var k = 0 ; k < N ; k ++ ) { if k > 1 { all [ i ] . at . x += 1.5e0 ; } else { "
    "switch k { case 0 , default { break ; } } } } }";

TEST(comments_and_blanks_change_nothing) {
    static const char *const gaps[] = {" ", "\t", "\r\n", "/* ; /* } */ */", "// @location(3)\n"};
    for (uint32_t seed = 0; seed < 200; seed++) {
        text_clear();
        for (uint32_t i = 0; sample[i]; i++) {
            const char *gap = gaps[mote_random(seed, i, 0, 0) % MOTE_COUNT_OF(gaps)];
            text_add("%s", sample[i] == ' ' ? " " : (char[]){sample[i], 0});
            text_add("%s", sample[i] == ' ' ? gap : "");
        }
        assert_int_equal(reflect(text_get())->entries[0]->workgroup_size[0], 8);
        assert_int_equal(find("all[1].m[3]").offset, 96 + 16 + 48);
    }
}

TEST(damaged_text_parses_or_gives_a_place) {
    size_t refused = 0;
    for (uint32_t seed = 0; seed < 5000; seed++) {
        char text[sizeof sample];
        memcpy(text, sample, sizeof text);
        for (uint32_t i = 0; i <= seed % 3; i++) {
            const size_t length = 1 + mote_random(seed, i, 0, 0) % 12;
            memcpy(text + mote_random(seed, i, 0, 1) % (sizeof text - length),
                   sample + mote_random(seed, i, 0, 2) % (sizeof text - length), length);
        }
        const mote_status status = try_text("%s", text);
        if (status != MOTE_OK) {
            assert_fails(status, MOTE_ERROR_SHADER, "main.wgsl:1:");
            refused++;
        }
    }
    assert_uint_in_range(refused, 2500, 4999);
}

TEST(running_out_of_memory_leaks_nothing) {
    mote_status status = MOTE_ERROR_MEMORY;
    for (size_t fail_at = 1; status != MOTE_OK; fail_at++) {
        counting_allocator counts = {.fail_at = fail_at};
        const mote_allocator hooks = counting_hooks(&counts);
        mt_wgsl *module = NULL;
        status = mt_wgsl_parse(MOTE_PARTS(MOTE_LIBRARY("noise/curl3"), MOTE_TEXT("a", sample)),
                               &hooks, &module);
        assert_int_equal(status, counts.made < fail_at ? MOTE_OK : MOTE_ERROR_MEMORY);
        mt_wgsl_free(module);
        assert_int_equal(counts.live, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_join_in_order_with_their_needs_once),
        cmocka_unit_test(errors_are_placed_in_their_own_part),
        cmocka_unit_test(files_as_people_save_them_give_one_text),
        cmocka_unit_test(size_and_nesting_have_limits),
        cmocka_unit_test(counts_and_chains_have_limits),
        cmocka_unit_test(comments_and_blanks_change_nothing),
        cmocka_unit_test(damaged_text_parses_or_gives_a_place),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
