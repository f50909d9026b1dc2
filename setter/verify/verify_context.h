/* The parsed tests, and the checks that verify.c runs. Each check has a file of its own. */
#pragma once

#include "checker/checker.h"
#include "judge/grade/grader.h"
#include "judge/problem/testset.h"
#include "setter/verify/gaps.h"

/* One case of one test. */
struct indexed_case {
    const struct puzzle_case *boards;
    size_t test_index;
    size_t case_index;
    long depth; /* LENGTH_UNKNOWN if it is unsolvable, or nothing has measured it */
};

struct verify_context {
    struct verification *result;
    const struct rules *rules; /* the problem's; see get_test_rules */
    const struct plan *plan;
    const struct testset *tests;
    struct gen_context gen;
    struct case_list *inputs; /* `inputs` and `answers` are indexed by test */
    struct jury_answer *answers;
    struct indexed_case *cases; /* of all tests */
    size_t case_count;
    bool has_blank_in[SOLVER_EASY_CELLS]; /* measure_coverage sets this and `gaps` */
    struct gaps gaps;
};

static inline const struct rules *get_test_rules(const struct verify_context *context, size_t test)
{
    return &context->plan->groups[context->tests->tests[test].group].rules;
}

/* Compares the jury's answers with those of other solvers, and sets the depths that it learns. */
[[nodiscard]] bool cross_check_jury(struct verify_context *context, struct error *error);

typedef void output_checker(const struct check_request *request, struct check_result *result);
/* Runs `check`, such as check_output, on mutated answers; any verdict but WA is a fault. */
void test_checker(const struct verify_context *context, output_checker *check);

/* Counts the kinds of board and warns of gaps. Call cross_check_jury first, for the depths. */
[[nodiscard]] bool measure_coverage(struct verify_context *context, struct error *error);

/* Warns of each statement whose body equals that of a bundled problem with different rules. */
[[nodiscard]] bool check_bundled_statements(struct verification *result,
                                            const struct problem *problem, struct error *error);

/* Reads every input beneath `directory`, and adds a fault for each illegal input and each wrong
 * answer. The legal inputs go into `tests`, all in group 0, with exact spacing and the jury's
 * answers. It is bad input if the directory has no .in file. */
[[nodiscard]] bool existing_tests_load(struct testset *tests, struct verification *result,
                                       const struct rules *rules, const char *directory, int jobs,
                                       struct error *error);

/* Adds a fault for each wrong NAME.ans or NAME.out that belongs to one of a group's `files`. */
[[nodiscard]] bool check_group_answer_files(struct verification *result,
                                            const struct problem *problem,
                                            const struct testset *tests, struct error *error);

/* Appends the numbers of the wrong cases after case `first`, counted from 1, if there are any. It
 * stops at an answer that cannot be parsed, since the next one's start is unknown. The sources of
 * `request` must be in memory, because they are read again. */
[[nodiscard]] bool describe_later_failures(struct message *message,
                                           const struct check_request *request, long first,
                                           struct error *error);

/* Runs the sample submissions. Fails if one cannot be read, or on a judge error. */
[[nodiscard]] bool verify_submissions(struct verification *result, struct grader *grader,
                                      const struct testset *tests, struct error *error);

/* Fills the empty `boards` with the fewest that close the gaps and expose the missed mistakes, in
 * order: each test takes the next `cases_per_test`. */
[[nodiscard]] bool choose_missing_boards(struct verify_context *context, const char *seed,
                                         struct case_list *boards, size_t *cases_per_test,
                                         struct error *error);

/* Fails unless `directory` is absent or empty. Tests from a previous run may be among those that
 * were checked, so replacing them would reopen their gaps. */
[[nodiscard]] bool missing_tests_check_directory(const char *directory, struct error *error);

/* Writes missing-NNN.in and missing-NNN.ans, and sets `context->result->written`. If no test is
 * missing, `directory` is not created. */
[[nodiscard]] bool missing_tests_write(struct verify_context *context, const char *seed,
                                       const char *directory, struct error *error);
