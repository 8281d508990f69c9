#include "wgsl/parse.h"

#include <mote/library.h>

#include <stdio.h>

TEST(each_entry_parses_with_its_needs) {
    assert_true(mote_library_count() > 200);
    for (size_t i = 0; i < mote_library_count(); i++) {
        const mote_library_entry *entry = mote_library_at(i);
        assert_ok(try_parts(MOTE_PARTS(MOTE_LIBRARY(entry->name))));
        assert_ptr_equal(mote_library_find(entry->name), entry);
        assert_non_null(entry->signatures[0]);
        assert_true(i == 0 || strcmp(mote_library_at(i - 1)->name, entry->name) < 0);
    }
    assert_null(mote_library_at(mote_library_count()));
    assert_null(mote_library_find("noise"));
}

// Whether `text` calls the function of that signature.
static bool calls(const char *text, const char *signature) {
    char call[64];
    snprintf(call, sizeof call, "%.*s", (int)strcspn(signature + 3, "(") + 1, signature + 3);
    for (const char *at = strstr(text, call); at; at = strstr(at + 1, call)) {
        if (at > text && strchr(" (-\n", at[-1])) {
            return true;
        }
    }
    return false;
}

TEST(each_entry_brings_all_that_it_calls) {
    for (size_t i = 0; i < mote_library_count(); i++) {
        const char *name = mote_library_at(i)->name;
        assert_ok(try_parts(MOTE_PARTS(MOTE_LIBRARY(name))));
        const char *text = mt_wgsl_text(parsed());
        for (size_t j = 0; j < mote_library_count(); j++) {
            for (const char *const *fn = mote_library_at(j)->signatures; *fn; fn++) {
                char start[64];
                snprintf(start, sizeof start, "%.*s", (int)strcspn(*fn, "(") + 1, *fn);
                if (calls(text, *fn) && !strstr(text, start)) {
                    fail_msg("%s lacks %s", name, *fn);
                }
            }
        }
    }
}

TEST(any_two_entries_join) {
    for (size_t i = 0; i < mote_library_count(); i++) {
        for (size_t j = 0; j <= i; j++) {
            assert_ok(try_parts(MOTE_PARTS(MOTE_LIBRARY(mote_library_at(i)->name),
                                           MOTE_LIBRARY(mote_library_at(j)->name))));
        }
    }
}

TEST(clashing_names_are_used_by_their_long_forms) {
    const mote_part flat = MOTE_LIBRARY("sdf2d/box");
    const mote_part solid = MOTE_LIBRARY("sdf/box");
    const mote_part short_name = MOTE_TEXT("a", "fn f() { _ = box(vec2f(), vec2f()); }");
    const mote_part long_names =
        MOTE_TEXT("a", "fn f() { _ = sdf2d_box(vec2f(), vec2f()) + sdf_box(vec3f(), vec3f()); }");
    assert_ok(try_parts(MOTE_PARTS(flat, short_name)));
    assert_ok(try_parts(MOTE_PARTS(flat, solid, long_names)));
    assert_null(strstr(mt_wgsl_text(parsed()), "fn box"));
    assert_fails(try_parts(MOTE_PARTS(flat, solid, short_name)), MOTE_ERROR_SHADER, "sdf2d_box");
}

TEST(a_wrong_entry_suggests_the_right_one) {
    assert_fails(try_parts(MOTE_PARTS(MOTE_LIBRARY("noise/simplx2"))), MOTE_ERROR_NOT_FOUND,
                 "Did you mean 'noise/simplex2'?");
    assert_fails(try_parts(MOTE_PARTS(MOTE_LIBRARY("viridis"))), MOTE_ERROR_NOT_FOUND,
                 "Did you mean 'gradient/viridis'?");
}

TEST(the_reference_page_is_current) {
    static char written[1 << 17];
    static char kept[sizeof written];
    FILE *script = popen("'" SOURCE_DIR "/scripts/library-reference'", "r");
    FILE *page = fopen(SOURCE_DIR "/docs/library.md", "rb");
    assert_true(fread(written, 1, sizeof written - 1, script) > 0);
    assert_true(fread(kept, 1, sizeof kept - 1, page) > 0);
    assert_int_equal(pclose(script) | fclose(page), 0);
    if (strcmp(written, kept) != 0) {
        fail_msg("Run: scripts/library-reference > docs/library.md");
    }
    for (size_t i = 0; i < mote_library_count(); i++) {
        const char *entry = strstr(kept, mote_library_at(i)->summary);
        assert_non_null(entry);
        for (const char *const *fn = mote_library_at(i)->signatures; *fn; fn++) {
            assert_non_null(strstr(entry, *fn));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_entry_parses_with_its_needs),
        cmocka_unit_test(each_entry_brings_all_that_it_calls),
        cmocka_unit_test(any_two_entries_join),
        cmocka_unit_test(clashing_names_are_used_by_their_long_forms),
        cmocka_unit_test(a_wrong_entry_suggests_the_right_one),
        cmocka_unit_test(the_reference_page_is_current),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
