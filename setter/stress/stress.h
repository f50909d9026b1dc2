/* Searches for a small input on which one program fails. */
#pragma once

#include "judge/grade/grade.h"
#include "setter/stress/shrink.h"

struct stress_options {
    int64_t timeout_ms;
    const char *seed;  /* of the random boards */
    const char *group; /* the group whose rules and arguments apply, or nullptr */
};

struct stress_result {
    struct submission_record submission; /* has no tests; its verdict is CE or else AC */
    uint64_t passed_traps;
    uint64_t passed_boards;   /* not counting the traps */
    uint64_t possible_boards; /* 0 if there are too many to enumerate */
    uint64_t run_count;
    bool allows_multiple_cases;
    int64_t boards_ms;    /* spent on `passed_boards` */
    int64_t projected_ms; /* the timeout that all `possible_boards` need; 0 if unknown */
    struct stress_run failure;
    struct shrink_result shrunk;
};

/* The caller always releases the result. */
[[nodiscard]] bool stress_submission(struct grader *grader, const struct submission *submission,
                                     const struct stress_options *options,
                                     struct stress_result *result, struct error *error);
void stress_result_release(struct stress_result *result);

/* The failure's verdict, or CE or AC if there is no failure. */
enum verdict stress_get_verdict(const struct stress_result *result);
/* Whether every board that the problem allows has passed. */
bool stress_is_proof(const struct stress_result *result);
