/* The jury: shortest paths between boards of any size, by whichever method is fastest.
 *
 * A solver keeps its tables between calls, and shares them among goals whose blank cells are
 * symmetric. It is thread-safe. Results do not depend on the algorithm, on `jobs` or on the tables
 * in use, and every path has been replayed. */
#pragma once

#include <stdint.h>

#include "common/error.h"
#include "puzzle/rules.h"

/* Up to this size every board is solved in seconds; beyond it, only shallow ones are. */
constexpr int SOLVER_EASY_CELLS = 16;
/* The largest board on which a shortest path is searched for. */
constexpr int SOLVER_MAX_CELLS = 256;

enum algorithm { ALGORITHM_AUTO, ALGORITHM_ASTAR, ALGORITHM_TABLE, ALGORITHM_IDASTAR };
/* In the order of enum algorithm, then nullptr. */
extern const char *const algorithm_names[];

enum solve_mode {
    SOLVE_FIRST_SHORTEST, /* the shortest path that comes first under `order` */
    SOLVE_LENGTH,         /* only its length, which is faster */
    SOLVE_ANY_PATH        /* a path found row by row; `algorithm` and the limits do not apply */
};

struct solve_options {
    enum solve_mode mode;
    enum algorithm algorithm;
    enum move order[MOVE_COUNT]; /* see rules_get_move_order */
    int jobs;
    long max_depth;     /* a board that needs more moves is OUTCOME_TOO_DEEP; or NO_LIMIT */
    int64_t timeout_ms; /* for each board, not counting tables; or NO_LIMIT */
};

/* The first shortest path in the alphabetical order of MOVE_LETTERS, on all cores, no limits. */
void solve_options_init(struct solve_options *options);

enum outcome {
    OUTCOME_NOT_RUN,
    OUTCOME_SOLVED,
    OUTCOME_UNSOLVABLE,
    OUTCOME_TOO_DEEP,
    OUTCOME_TIMED_OUT,
    OUTCOME_OUT_OF_MEMORY, /* A* reached its limit */
    OUTCOME_SKIPPED        /* another task timed out or ran out of memory */
};

struct task {
    const struct board *start;
    const struct board *goal; /* of the same size */

    /* The remaining fields are set by solver_solve. */
    enum outcome outcome;
    long length;       /* -1 if unsolvable; if the search stopped, no path is shorter than this */
    char *path;        /* in MOVE_LETTERS; nullptr unless it was requested and found */
    int64_t max_bytes; /* the limit that A* had, if it ran */
};

/* Frees the paths, not the array. */
void tasks_release(struct task *tasks, size_t count);
/* Fails with ERROR_INPUT, naming the limit and the bound proved so far, if the task timed out or
 * ran out of memory. */
[[nodiscard]] bool task_check_finished(const struct task *task, const struct solve_options *options,
                                       struct error *error);

struct solver;

/* Cheap: a table is made when it is first needed. */
struct solver *solver_create(void);
void solver_destroy(struct solver *solver);

/* Sets the outcome of each task; sizes and goals may differ. One call with many tasks is faster
 * than many calls. Fails if a board is too large for the algorithm. Always release the tasks. */
[[nodiscard]] bool solver_solve(struct solver *solver, const struct solve_options *options,
                                struct task *tasks, size_t count, struct error *error);

/* Builds and caches the best tables for this goal, unless they are cached already. */
[[nodiscard]] bool solver_prepare(struct solver *solver, const struct board *goal, int jobs,
                                  struct error *error);

/* The complete table for this goal (reference/distance_table.h), which lives as long as the
 * solver. nullptr if the board has more than TABLE_QUICK_CELLS cells, or is a strip. */
const struct distance_table *solver_get_table(struct solver *solver, const struct board *goal);

/* A lower bound on the moves from `board` to `goal`, with the parity of the true number, in some
 * microseconds: the small pattern databases up to SOLVER_EASY_CELLS cells, and linear conflicts
 * beyond. It never depends on what is cached, but may improve between releases: use it to skip
 * work, never to choose what a seed gives. */
int solver_estimate(struct solver *solver, const struct board *board, const struct board *goal);
