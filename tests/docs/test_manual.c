// The manual shows only code that the tests compile and run, and its links lead somewhere.
#include "support/shell.h"

#include <mote/io.h>

#include <ctype.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static glob_t find_files(const char *const *patterns, size_t count) {
    glob_t found = {0};
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(glob(patterns[i], i > 0 ? GLOB_APPEND : 0, NULL, &found), 0);
    }
    return found;
}

static char *read_text(const char *path) {
    char *text = NULL;
    size_t size = 0;
    assert_ok(mote_file_read(path, NULL, &text, &size));
    return text;
}

static void for_each_page(void (*check)(const char *path, char *text)) {
    const char *const patterns[] = {SOURCE_DIR "/README.md", SOURCE_DIR "/docs/*.md"};
    glob_t pages = find_files(patterns, MOTE_COUNT_OF(patterns));
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        char *text = read_text(pages.gl_pathv[i]);
        check(pages.gl_pathv[i], text);
        mote_release(NULL, text);
    }
    globfree(&pages);
}

// Cuts out what lies between the next `open` and `close`, and moves past it. NULL if there is none.
static char *cut_next(char **rest, const char *open, const char *close) {
    char *start = strstr(*rest, open);
    char *end = start ? strstr(start + strlen(open), close) : NULL;
    if (!end) {
        return NULL;
    }
    *end = '\0';
    *rest = end + 1;
    return start + strlen(open);
}

static char *without_spaces(char *text) {
    char *kept = text;
    for (const char *at = text; *at; at++) {
        if (!isspace((unsigned char)*at)) {
            *kept++ = *at;
        }
    }
    *kept = '\0';
    return text;
}

// Each example and test, without its spaces.
static char **code;
static size_t code_count;

static int read_code(void **state) {
    (void)state;
    const char *const patterns[] = {
        SOURCE_DIR "/examples/*.c",          SOURCE_DIR "/examples/*/*.c",
        SOURCE_DIR "/tests/*/*.c",           SOURCE_DIR "/web/examples/*.*",
        SOURCE_DIR "/web/CMakeLists.txt",    SOURCE_DIR "/examples/programs/*",
        SOURCE_DIR "/tests/world/*.wgsl",    SOURCE_DIR "/examples/effects/*.wgsl",
        SOURCE_DIR "/examples/shots/*.json", SOURCE_DIR "/examples/shots/*.wgsl",
        SOURCE_DIR "/web/examples/gpu/*"};
    glob_t sources = find_files(patterns, MOTE_COUNT_OF(patterns));
    code = calloc(sources.gl_pathc, sizeof *code);
    for (; code && code_count < sources.gl_pathc; code_count++) {
        code[code_count] = without_spaces(read_text(sources.gl_pathv[code_count]));
    }
    globfree(&sources);
    return code ? 0 : -1;
}

static int free_code(void **state) {
    (void)state;
    while (code_count > 0) {
        mote_release(NULL, code[--code_count]);
    }
    free((void *)code);
    return 0;
}

static bool is_in_the_code(const char *excerpt) {
    for (size_t i = 0; i < code_count; i++) {
        if (strstr(code[i], excerpt)) {
            return true;
        }
    }
    return false;
}

static int checked;

static void check_code(const char *path, char *text) {
    for (char *block; (block = cut_next(&text, "```c\n", "```")); checked++) {
        const bool built = strstr(block, "int main(") && !strchr(block, '`'); // see CMakeLists.txt
        if (!built && !is_in_the_code(without_spaces(block))) {
            fail_msg("%s shows code that is in no example or test: %.80s", path, block);
        }
    }
}

TEST(each_block_of_c_comes_from_an_example_or_a_test) {
    checked = 0;
    for_each_page(check_code);
    assert_true(checked > 15);
}

static void check_web_page(const char *path) {
    char *text = read_text(path);
    char *rest = text;
    checked = 0;
    for (char *block; (block = cut_next(&rest, "```", "```")); checked++) {
        if (!is_in_the_code(without_spaces(strchr(block, '\n')))) {
            fail_msg("%s shows code that is in no example: %.80s", path, block);
        }
    }
    assert_true(checked >= 4);
    mote_release(NULL, text);
}

TEST(each_block_for_the_web_comes_from_an_example) {
    check_web_page(SOURCE_DIR "/docs/web.md");
    check_web_page(SOURCE_DIR "/docs/overlay.md");
    check_web_page(SOURCE_DIR "/docs/typescript.md");
}

// Gives how many blocks of WGSL and JSON the page has.
static int check_excerpts(const char *path) {
    char *text = read_text(path);
    char *rest = text;
    int count = 0;
    for (char *block; (block = cut_next(&rest, "```", "```"));) {
        const bool excerpt = strncmp(block, "wgsl", 4) == 0 || strncmp(block, "json", 4) == 0;
        if (excerpt && !is_in_the_code(without_spaces(strchr(block, '\n')))) {
            fail_msg("%s shows code that is in no example: %.80s", path, block);
        }
        count += excerpt;
    }
    mote_release(NULL, text);
    return count;
}

TEST(the_tutorial_on_shots_quotes_its_examples) {
    assert_true(check_excerpts(SOURCE_DIR "/docs/shots.md") >= 12);
}

TEST(each_particle_program_comes_from_an_example_that_draws) {
    assert_true(check_excerpts(SOURCE_DIR "/docs/programs.md") >= 7);
    assert_true(check_excerpts(SOURCE_DIR "/docs/neighbours.md") >= 5);
    assert_runs("for file in '" SOURCE_DIR "'/examples/programs/*.json; do"
                "    mote render \"$file\" --size 8x8 --time 0.02 -o drawn.png || exit; done");
}

TEST(the_packages_readme_quotes_the_examples) {
    char *text = read_text(SOURCE_DIR "/web/README.md");
    char *rest = text;
    checked = 0;
    for (char *block; (block = cut_next(&rest, "```", "```")); checked++) {
        if (strncmp(block, "sh\n", 3) != 0 &&
            !is_in_the_code(without_spaces(strchr(block, '\n')))) {
            fail_msg("web/README.md shows code that is in no example: %.80s", block);
        }
    }
    assert_true(checked >= 4);
    mote_release(NULL, text);
}

static void check_links(const char *path, char *text) {
    for (char *link; (link = cut_next(&text, "](", ")")); checked++) {
        char target[1024];
        snprintf(target, sizeof target, "%.*s/%.*s", (int)(strrchr(path, '/') - path), path,
                 (int)strcspn(link, "#"), link);
        if (!strstr(link, "://") && access(target, R_OK) != 0) {
            fail_msg("%s links to %s, which is not there.", path, link);
        }
    }
}

TEST(each_link_leads_to_a_file) {
    checked = 0;
    for_each_page(check_links);
    assert_true(checked > 40);
}

// The amounts are cut down, so that this is quick with no GPU. offline/test_tutorial.c runs
// shots.md.
TEST(each_render_and_params_command_runs) {
    assert_runs("ln -s '" SOURCE_DIR "/examples' . && mkdir frames &&"
                "find '" SOURCE_DIR "/README.md' '" SOURCE_DIR
                "/docs' -name '*.md' ! -name shots.md"
                "    -exec cat {} + |"
                "sed -En 's,^(build/)?(mote (render|params) [^$]*)$,\\2,p' |"
                "sed -E 's/count=[0-9]+/count=100/; s/--frames [0-9:]+/--frames 0:2/;"
                "        s/embers.json/& --set stream.rate=100/;"
                "        s/--time [0-9.]+/--time 0.1/; s/^mote render/& --size 64x36/' >lines &&"
                "test $(wc -l <lines) -gt 10 && sh -ex lines");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_block_of_c_comes_from_an_example_or_a_test),
        cmocka_unit_test(each_block_for_the_web_comes_from_an_example),
        cmocka_unit_test(the_tutorial_on_shots_quotes_its_examples),
        cmocka_unit_test(each_particle_program_comes_from_an_example_that_draws),
        cmocka_unit_test(the_packages_readme_quotes_the_examples),
        cmocka_unit_test(each_link_leads_to_a_file),
        cmocka_unit_test(each_render_and_params_command_runs),
    };
    return cmocka_run_group_tests(tests, read_code, free_code);
}
