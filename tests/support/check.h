/* cmocka, with less to type. */
#pragma once

#include "base/error.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define CASE(name) cmocka_unit_test(name)
#define RUN_TESTS(...)                                                                                                 \
    int main(int argc, char **argv)                                                                                    \
    {                                                                                                                  \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                               \
        if (argc > 1)                                                                                                  \
            cmocka_set_test_filter(argv[1]);                                                                           \
        return cmocka_run_group_tests(tests, NULL, NULL) != 0;                                                         \
    }

/* cmocka's own range check is unsigned. */
#define assert_between(value, low, high) check_between(#value, (double)(value), low, high, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)

/* For a call that fills in `error` when it fails. */
#define assert_ok(call) check_ok(call, &error, __FILE__, __LINE__)
#define assert_fails_with(call, part)                                                                                  \
    do {                                                                                                               \
        assert_false(call);                                                                                            \
        assert_contains(error.message, part);                                                                          \
    } while (0)

void check_between(const char *name, double value, double low, double high, const char *file, int line);
void check_contains(const char *text, const char *part, bool is_wanted, const char *file, int line);
void check_ok(bool is_ok, const Error *error, const char *file, int line);

int occurrences(const char *text, const char *part);
