/* The work of `solve` once its input is read: search, then print. */
#pragma once

#include "reference/solver.h"

/* How to search, and what to print besides the answers. */
struct solve_request {
    enum algorithm algorithm;
    int jobs;
    int64_t timeout_ms; /* NO_LIMIT: none, but DEFAULT_TIMEOUT_MS beyond SOLVER_EASY_CELLS */
    bool fast;
    bool show;
    bool why;
};

constexpr int DEFAULT_TIMEOUT_MS = 30000;

struct solve_input {
    const char *name; /* of the file */
    const long *lines;
    struct task *tasks;
    size_t count;
    const long *expanded; /* for each task, if the rules require a search; else may be nullptr */
};

/* Gives every task an outcome, or fails. Release the tasks either way. */
[[nodiscard]] bool solve_tasks(const struct solve_request *request, const struct rules *rules,
                               const struct solve_input *input, struct error *error);

/* Prints an answer to each task by the rules' templates, which must have a phrase for unsolvable
 * boards if there are such. */
void solve_print(const struct solve_request *request, const struct rules *rules,
                 const struct solve_input *input);
