/* The jury's output for an input.
 *
 * A path is the first shortest one, or that of the search which the rules require. Nothing is
 * searched where the rules ask only whether a board is solvable, nor beyond a bound. Under `accept:
 * any`, a board of more than JURY_MAX_OPTIMAL_CELLS cells is solved row by row unless the rules
 * need its depth: the size decides, never the clock. */
#pragma once

#include "puzzle/cases.h"
#include "reference/solver.h"

constexpr int JURY_MAX_OPTIMAL_CELLS = 16;

/* Appends the output for `cases`, which were read from the file `name`, using up to `jobs` threads.
 * A case that violates the rules is ERROR_INPUT at its line: it is unsolvable without
 * answer.unsolvable, or needs more moves than input.max_depth or answer.max_moves, or fewer than
 * input.min_depth. */
[[nodiscard]] bool jury_write_answer(const struct rules *rules, const char *name,
                                     const struct case_list *cases, int jobs, struct text *output,
                                     struct error *error);

/* The same with the caller's `solver`, which keeps its tables between calls. */
[[nodiscard]] bool jury_write_answer_with(struct solver *solver, const struct rules *rules,
                                          const char *name, const struct case_list *cases, int jobs,
                                          struct text *output, struct error *error);

/* Fills one of `tasks` for each case, without the required search. */
[[nodiscard]] bool jury_solve(const struct rules *rules, const char *name,
                              const struct case_list *cases, int jobs, struct task *tasks,
                              struct error *error);

/* If the rules require a search, replaces the path of each solved task with that search's, and sets
 * `expanded[i]`. Exceeding the expansion limit is ERROR_INPUT at the case's line. */
[[nodiscard]] bool jury_run_required_search(const struct rules *rules, const char *name,
                                            const struct case_list *cases, struct task *tasks,
                                            long *expanded, struct error *error);

enum promises { PROMISES_KEPT, PROMISES_BROKEN, PROMISES_UNDECIDED /* a search hit a limit */ };

/* Checks the rules' promises without answering, and searches only for those about depth. Sets
 * `error` unless it returns PROMISES_KEPT. */
[[nodiscard]] enum promises jury_check_promises(const struct rules *rules, const char *name,
                                                const struct case_list *cases, int jobs,
                                                struct error *error);
