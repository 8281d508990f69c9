#include "support/check.h"

#include <stdlib.h>

void check_status(mote_status got, mote_status expected, const char *words, const char *file,
                  int line) {
    if (got != expected || !strstr(mote_error(), words)) {
        print_error("Expected status %d with \"%s\"; got %d, and the last error is: %s\n", expected,
                    words, got, mote_error());
        _assert_true(0, "the expected status", file, line);
    }
}

void check_near(double got, double expected, double tolerance, const char *file, int line) {
    if (!(fabs(got - expected) <= tolerance)) {
        print_error("Expected %.17g within %g; got %.17g\n", expected, tolerance, got);
        _assert_true(0, "a number in range", file, line);
    }
}

static void *count_allocation(size_t size, void *user) {
    counting_allocator *counts = user;
    if (++counts->made == counts->fail_at) {
        return NULL;
    }
    void *memory = malloc(size);
    counts->live += memory != NULL;
    return memory;
}

static void count_release(void *memory, void *user) {
    counting_allocator *counts = user;
    counts->live--;
    free(memory);
}

mote_allocator counting_hooks(counting_allocator *counts) {
    return (mote_allocator){count_allocation, count_release, counts};
}
