// mote-bench [CASE[:COUNT]]...
#include "cases.h"

#include <stdio.h>
#include <string.h>

static void print_usage(FILE *out) {
    fputs("Usage: mote-bench [CASE[:COUNT]]...\n"
          "Prints CASE:COUNT and the median milliseconds. With no case, it runs them all.\n\n",
          out);
    for (size_t i = 0; i < bench_case_count; i++) {
        fprintf(out, "  %-20s %s\n", bench_cases[i].name, bench_cases[i].help);
    }
}

static mote_status parse_count(const char *text, uint32_t *count) {
    double number = -1;
    size_t found = 0;
    if (mote_parse_numbers(text, &number, 1, &found) != MOTE_OK || number < 1 ||
        number > UINT32_MAX || number != (uint32_t)number) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The count is '%s'; expected a whole number from 1 to %u.", text,
                         UINT32_MAX);
    }
    *count = (uint32_t)number;
    return MOTE_OK;
}

static const bench_case *parse_case(const char *argument, uint32_t *count) {
    char name[64];
    const size_t length = strcspn(argument, ":");
    snprintf(name, sizeof name, "%.*s", (int)length, argument);
    mote_names names = {.given = name};
    for (const bench_case *each = bench_cases; each < bench_cases + bench_case_count; each++) {
        if (strcmp(each->name, name) == 0) {
            *count = each->counts[0];
            const bool counted = argument[length] == ':';
            return !counted || parse_count(argument + length + 1, count) == MOTE_OK ? each : NULL;
        }
        mote_names_add(&names, each->name);
    }
    mote_fail(MOTE_ERROR_NOT_FOUND, "There is no case '%s'. %s", name, mote_names_hint(&names));
    return NULL;
}

static bool run(const bench_case *which, uint32_t count) {
    double milliseconds = 0;
    const bool worked = which->run(count, &milliseconds) == MOTE_OK;
    if (worked) {
        printf("%s:%u %.4f\n", which->name, count, milliseconds);
        fflush(stdout);
    } else {
        fprintf(stderr, "mote-bench: %s:%u: %s\n", which->name, count, mote_error());
    }
    bench_close_gpu();
    return worked;
}

static bool run_standard_set(void) {
    bool worked = true;
    for (const bench_case *each = bench_cases; each < bench_cases + bench_case_count; each++) {
        for (size_t i = 0; i < MOTE_COUNT_OF(each->counts) && each->counts[i]; i++) {
            worked &= run(each, each->counts[i]);
        }
    }
    return worked;
}

int main(int argc, char **argv) {
    bench_startup_hook(argc, argv);
    uint32_t count = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            print_usage(stdout);
            return 0;
        }
        if (!parse_case(argv[i], &count)) {
            fprintf(stderr, "mote-bench: %s\n", mote_error());
            return 2;
        }
    }
    bool worked = argc > 1 || run_standard_set();
    for (int i = 1; i < argc; i++) {
        const bench_case *which = parse_case(argv[i], &count);
        worked &= run(which, count);
    }
    return worked ? 0 : 1;
}
