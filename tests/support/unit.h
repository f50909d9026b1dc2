/* cmocka, with the headers that it needs first, and what the unit tests share. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* cmocka has a macro of the same name as common/error.h. */
#pragma push_macro("fail")
#undef fail
#include <cmocka.h>
#undef fail
#pragma pop_macro("fail")

#include <stdlib.h>
#include <string.h>

/* cmocka does not tell an analyser that a failed test goes no further. */
#define require(condition, ...)        \
    do {                               \
        if (!(condition)) {            \
            print_error(__VA_ARGS__);  \
            print_error("\n");         \
            _fail(__FILE__, __LINE__); \
            abort();                   \
        }                              \
    } while (0)

#define assert_ok(call, error) require(call, "%s", (error)->message)
#define assert_contains(text, part) \
    require(strstr(text, part), "'%s' does not contain '%s'", text, part)

/* Defines a test, sparing it the unused parameter. */
#define TEST(name) static void name(void **)

/* True under `make test-full`. */
static inline bool is_full_run(void)
{
    return getenv("TEST_FULL");
}
