// Runs the checks in known/*.txt on the GPU, one a line, each with many inputs (inputs.wgsl):
//   A ~ B [~ TOLERANCE]        A is within a distance of B, for every input
//   mean A ~ B [~ TOLERANCE]   the mean of A is
//   anything else              is true for every input
#include "wgsl/parse.h"

#include <mote/frame.h>
#include <mote/io.h>
#include <mote/library.h>
#include <mote/random.h>

#include <stdio.h>
#include <stdlib.h>

#define FOLDER SOURCE_DIR "/tests/wgsl/known/"

enum {
    INPUTS = 4096,
    MAX_CHECKS = 128,
    MAX_PARTS = 512
};

typedef struct check {
    const char *line;
    bool is_mean;
    double expected, tolerance;
} check;

static const char *const files[] = {FOLDER "space.txt", FOLDER "picture.txt", FOLDER "chance.txt"};

static char *read_text(const char *path) {
    char *text = NULL;
    size_t size = 0;
    assert_ok(mote_file_read(path, NULL, &text, &size));
    return text;
}

// Writes the statement that stores a line's result.
static check add_check(const char *line, size_t index) {
    check made = {line, strncmp(line, "mean ", 5) == 0, 0, 1e-3};
    const char *first = strchr(line, '~');
    const char *second = first ? strchr(first + 1, '~') : NULL;
    made.tolerance = second ? strtod(second + 1, NULL) : made.tolerance;
    text_add("results[%zu + i] = ", index * INPUTS);
    if (!first) {
        text_add("f32(!(%s));\n", line);
    } else if (made.is_mean) {
        made.expected = strtod(first + 1, NULL);
        text_add("%.*s;\n", (int)(first - line - 5), line + 5);
    } else {
        const size_t length = second ? (size_t)(second - first - 1) : strlen(first + 1);
        text_add("length((%.*s) - (%.*s));\n", (int)(first - line), line, (int)length, first + 1);
    }
    return made;
}

// The whole library is joined each time.
static void run(mote_renderer gpu, float *results, size_t count) {
    static mote_part parts[MAX_PARTS];
    size_t part_count = 0;
    for (; part_count < mote_library_count(); part_count++) {
        parts[part_count] = MOTE_LIBRARY(mote_library_at(part_count)->name);
    }
    parts[part_count++] = MOTE_FILE(FOLDER "inputs.wgsl");
    parts[part_count++] = MOTE_TEXT("checks", text_get());
    const mote_shader shader =
        mote_shader_create_from(gpu, MOTE_SHADER(.parts = {parts, part_count}));
    assert_ok(mote_shader_set_length(shader, "results", count));
    assert_ok(mote_compute(shader, MOTE_DISPATCH(.items = INPUTS)));
    assert_ok(mote_buffer_read_wait(mote_shader_buffer(shader, "results"), 0, results, 4 * count));
}

static void start_shader(void) {
    text_clear();
    text_add(STORAGE "results: array<f32>; @compute @workgroup_size(64) fn main("
                     "@builtin(global_invocation_id) id: vec3u) { var s = choose_inputs(id.x);");
}

static bool passes(const check *wanted, const float *results) {
    double sum = 0;
    double worst = 0;
    for (size_t i = 0; i < INPUTS; i++) {
        sum += results[i];
        worst = fmax(worst, results[i]);
    }
    const double got = wanted->is_mean || isnan(sum) ? sum / INPUTS : worst;
    const bool passed = fabs(got - wanted->expected) <= wanted->tolerance;
    if (!passed) {
        print_error("%s\n    %s %g\n", wanted->line, wanted->is_mean ? "is" : "is off by", got);
    }
    return passed;
}

TEST(functions_give_known_values_and_have_their_properties) {
    static float results[MAX_CHECKS * INPUTS];
    const mote_renderer gpu = mote_renderer_create(NULL);
    size_t failures = 0;
    for (size_t f = 0; f < MOTE_COUNT_OF(files); f++) {
        char *text = read_text(files[f]);
        check checks[MAX_CHECKS];
        size_t count = 0;
        start_shader();
        for (char *line = strtok(text, "\r\n"); line; line = strtok(NULL, "\r\n")) {
            if (line[0] != '#') {
                assert_true(count < MAX_CHECKS);
                checks[count] = add_check(line, count);
                count++;
            }
        }
        text_add("}");
        run(gpu, results, count * INPUTS);
        for (size_t i = 0; i < count; i++) {
            failures += !passes(&checks[i], results + i * INPUTS);
        }
        mote_release(NULL, text);
    }
    assert_int_equal(failures, 0);

    start_shader();
    text_add("results[i] = random_unit(random_bits(7, i, 8, 9)); }");
    run(gpu, results, INPUTS);
    for (uint32_t i = 0; i < INPUTS; i++) {
        assert_true(results[i] == mote_random_unit(mote_random(7, i, 8, 9)));
    }
    mote_renderer_destroy(gpu);
}

// A short name such as `box` counts as checked by its long one, which it only calls.
TEST(every_function_has_a_check) {
    text_clear();
    for (size_t f = 0; f < MOTE_COUNT_OF(files); f++) {
        char *text = read_text(files[f]);
        text_add("%s", text);
        mote_release(NULL, text);
    }
    for (size_t i = 0; i < mote_library_count(); i++) {
        for (const char *const *fn = mote_library_at(i)->signatures; *fn; fn++) {
            char call[64];
            snprintf(call, sizeof call, "%.*s", (int)strcspn(*fn + 3, "(") + 1, *fn + 3);
            if (!strstr(text_get(), call)) {
                fail_msg("Nothing checks %s", *fn);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_give_known_values_and_have_their_properties),
        cmocka_unit_test(every_function_has_a_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
