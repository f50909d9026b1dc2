/* Runs several searches on the same boards and records their costs. */
#pragma once

#include "lab/boards.h"
#include "lab/method.h"

/* One method on one board, or its mean over the boards of one depth. */
struct search_comparison_row {
    struct method method;
    const struct puzzle_case *cases;
    size_t case_count;
    long depth; /* or UNKNOWN_DEPTH */

    /* If a search exceeded its limits, the counts and the time are that search's alone, and
     * `length`, `optimal_count` and `branching_factor` are meaningless. */
    const char *stopped; /* see search_get_reached_limit */
    double length;
    size_t optimal_count;
    double expanded;
    double generated;
    double peak_frontier;
    double branching_factor; /* 0 for a solved board, which has none */
    double time_ms;
};

struct search_comparison {
    const struct case_list *cases;
    bool generated;    /* then each run of `run_length` cases has one depth */
    size_t run_length; /* cases per row; 1 for given boards */
    const struct method *methods;
    size_t method_count;
    struct search_limits limits;
    int jobs;

    /* Set by search_comparison_run: for each run of cases, a row for each method. */
    struct search_comparison_row *rows;
    size_t row_count;
};

/* Release even after failure. */
[[nodiscard]] bool search_comparison_run(struct search_comparison *comparison, struct error *error);
void search_comparison_release(struct search_comparison *comparison);

/* The b for which a uniform tree of this depth has `generated` nodes below its root. */
double compute_branching_factor(double generated, long depth);
