// cmocka, and the assertions that every test uses.
#ifndef TEST_CHECK_H
#define TEST_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include <mote/memory.h>

// Defines a test that needs no state.
#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_ok(call) check_status((call), MOTE_OK, "", __FILE__, __LINE__)

// The call gives that status, and the message contains `words`.
#define assert_fails(call, status, words) check_status((call), status, words, __FILE__, __LINE__)

#define assert_near(got, expected, tolerance)                                                      \
    check_near((got), (expected), (tolerance), __FILE__, __LINE__)

void check_status(mote_status got, mote_status expected, const char *words, const char *file,
                  int line);
void check_near(double got, double expected, double tolerance, const char *file, int line);

// Counts allocations, and can fail one of them.
typedef struct counting_allocator {
    _Atomic size_t made, live;
    size_t fail_at; // the allocation that fails, counted from 1; 0 for none
} counting_allocator;

mote_allocator counting_hooks(counting_allocator *counts);

#endif
