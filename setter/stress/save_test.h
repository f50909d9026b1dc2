/* Makes a failing input one of the problem's tests. */
#pragma once

#include "setter/stress/harness.h"

struct saved_test {
    char *name; /* the name of the test with that input, for the caller to free */
    bool added; /* false if the problem already had this test */
};

/* Appends a group with this one test to puzzle.yaml, unless a test already has the same input and
 * group keys. The new group copies the keys of `group`, which may be nullptr. No other byte of the
 * file changes, so no other test does. After an error the file is unchanged. */
[[nodiscard]] bool save_failure_as_test(const struct problem *problem, const char *group,
                                        const struct stress_run *failure, int jobs,
                                        struct saved_test *saved, struct error *error);
