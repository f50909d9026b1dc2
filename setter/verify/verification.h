/* The result of `verify`. Its reports read nothing else. */
#pragma once

#include "gen/traps/traps.h"
#include "judge/grade/grade.h"
#include "judge/language/definition/language.h"
#include "puzzle/shape.h"

enum severity { SEVERITY_FAULT, SEVERITY_WARNING };

struct finding {
    enum severity severity;
    const char *code; /* a public name, listed in the manual */
    struct message message;
};

struct coverage {
    long boards;
    long distinct;
    long solved;
    long unsolvable;
    long unmeasured;       /* solvable, but the depth is not known */
    long *depth_histogram; /* the number of boards at each depth up to `max_depth` */
    long max_depth;        /* -1 if no depth is known */
    long required_depth;   /* the greatest depth allowed; -1 if unknown or irrelevant */
    struct range rows;     /* the ranges and `largest` are zero if there is no board */
    struct range columns;
    struct shape largest;
    struct range cases; /* in one test */
    long cells;         /* 0 if boards may differ in size */
    long blank_cells;   /* the cells in which some board has its blank */
};

struct sample_result {
    char *name;
    enum expectation expected;
    bool skipped; /* its language is not installed; the fields below are unset */
    enum verdict verdict;
    int64_t limit_ms;                  /* with its language's allowance */
    struct allowance allowance;        /* time_factor is 0 if limits.languages sets the limit */
    char *slowest_test;                /* nullptr if it ran on none */
    long slowest_cases;                /* the boards in that test */
    const struct group *slowest_group; /* valid only while the submissions are checked */
    int64_t cpu_ms;
    bool stopped; /* it would have taken longer than cpu_ms */
};

/* A proposal is 0 if there is none. */
struct timing {
    int64_t limit_ms;
    int64_t proposed_limit_ms;
    long proposed_cases;
};

/* The output of --write-missing. */
struct written_tests {
    const char *directory; /* nullptr without --write-missing */
    long tests;
    long boards;
};

/* All zero is empty. */
struct verification {
    struct finding *findings;
    size_t finding_count;
    size_t finding_capacity;

    long existing_inputs; /* the .in files that --tests found, legal or not; 0 without --tests */
    long respaced_inputs; /* the legal ones whose spacing is not exactly the problem's */
    long answers_checked; /* answer files that were judged */
    struct written_tests written;

    size_t test_count;
    struct digest tests_hash;
    bool readable;        /* every input and jury answer parses; else the fields below are unset */
    long replayed;        /* jury paths that were replayed */
    long cross_checked;   /* boards on which two solvers were compared */
    long mutated_answers; /* wrong answers given to the checker */
    struct coverage coverage;
    struct mistake_report *mistakes;
    size_t mistake_count;
    struct sample_result *samples;
    size_t sample_count;
    struct timing timing;
};

void verification_release(struct verification *verification);

/* Returns the new finding's empty message for the caller to fill, before it adds another. */
struct message *add_finding(struct verification *verification, enum severity severity,
                            const char *code);
#define add_fault(verification, code) add_finding(verification, SEVERITY_FAULT, code)
#define add_warning(verification, code) add_finding(verification, SEVERITY_WARNING, code)

long count_findings(const struct verification *verification, enum severity severity);
/* No fault, and if `strict` no warning either. */
bool verification_passed(const struct verification *verification, bool strict);
