/* The tests of the visible groups, with their boards and results. Diagnoses and hints are derived
 * only from these, so they cannot leak a hidden board. */
#pragma once

#include "judge/grade/grader.h"

struct board_metadata {
    int rows;
    int columns;
    int blank;
    bool solvable;
    bool past_bound; /* solvable, but deeper than rules.unsolvable_above */
    long depth;      /* the fewest moves, or LENGTH_UNKNOWN */
};

/* The checker stops at the first wrong case, and a crash or a timeout identifies no case. So the
 * first `passed` boards were answered correctly, and the failure is among the next `suspect_count`
 * boards. Nothing is known of the remaining ones. */
struct observation {
    const struct test *test;
    const struct test_record *record;
    const struct test_observation *observed;
    const struct rules *rules;
    const struct call *call;
    struct board_metadata *boards;
    size_t count;
    size_t passed;
    size_t suspect_count;  /* 0 if the test was passed */
    struct digest suspect; /* equal for two failures on the same boards */
};

/* All zero is the empty list. */
struct observations {
    struct observation *items;
    size_t count;
    size_t failures;
};

/* `observed` is parallel to `record->tests`. Returns false if a test cannot be parsed, which the
 * checker reports as JE. */
[[nodiscard]] bool observations_init(struct observations *observations, const struct grader *grader,
                                     const struct testset *tests,
                                     const struct submission_record *record,
                                     const struct test_observation observed[]);
void observations_release(struct observations *observations);

/* Returns nullptr if the test was passed or the failed board is unknown. */
const struct board_metadata *get_failed_board(const struct observation *item);
/* Whether the board is solvable within the rules' bound, and is not the goal. */
bool board_needs_moves(const struct board_metadata *board);
/* Whether both tests have the same call and acceptance rules, which groups may override. */
bool is_same_task(const struct observation *a, const struct observation *b);
