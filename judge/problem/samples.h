/* A problem's sample submissions: submissions/DIRECTORY/NAME, where DIRECTORY names the verdict to
 * expect as the ICPC package format does. */
#pragma once

#include "judge/problem/problem.h"

enum expectation { EXPECT_ACCEPTED, EXPECT_WRONG_ANSWER, EXPECT_TIME_LIMIT, EXPECT_RUN_TIME_ERROR };
/* The directories' names, in the order of enum expectation, then nullptr. */
extern const char *const expectation_directories[];

struct sample {
    enum expectation expected;
    char *name; /* "accepted/solver.c" */
    char *path; /* of a file, or a directory of files */
};

/* All zero is the empty list. */
struct samples {
    struct sample *items; /* by expectation, then by name */
    size_t count;
    size_t capacity;
    struct strings unexpected_names; /* the other names directly under submissions/ */
};

/* Names that start with a dot are left out, and a problem may have no submissions/ at all. */
[[nodiscard]] bool samples_list(struct samples *samples, const struct problem *problem,
                                struct error *error);
void samples_release(struct samples *samples);
