/* A problem's tests, in memory. They depend only on puzzle.yaml, its `files` and the seed. */
#pragma once

#include "judge/problem/problem.h"
#include "puzzle/cases.h"

struct test {
    char *name;   /* GROUP/NNN, counted from 001 */
    size_t group; /* an index into the plan's groups, or NO_GROUP */
    struct text input;
    struct text answer;
};

/* All zero is the empty set. */
struct testset {
    struct test *tests; /* group by group, in the plan's order */
    size_t count;
    struct digest digest; /* of every name, input and answer */
};

/* Parses `test->input`. The caller releases `cases`, also after a failure. */
[[nodiscard]] bool test_read_cases(const struct test *test, const struct rules *rules,
                                   struct case_list *cases, struct error *error);

struct testset_options {
    const char *seed; /* mixed with the problem's own; nullptr for none */
    int jobs;
    bool fresh; /* neither read nor write cached tests */
};

/* A problem without groups is bad input. */
[[nodiscard]] bool testset_build(struct testset *set, const struct problem *problem,
                                 const struct testset_options *options, struct error *error);
void testset_release(struct testset *set);

struct digest testset_compute_digest(const struct testset *set);
