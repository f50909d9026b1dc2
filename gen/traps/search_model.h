/* The parameters of a modelled search. All zero is a correct A* on Manhattan distance. */
#pragma once

#include "gen/board64.h"

/* Costs are in tenths of a move, so that weights such as 1.2 are exact. */
constexpr int MOVE_COST = 10;

enum distance_measure {
    MEASURE_MANHATTAN,
    MEASURE_MISPLACED,
    MEASURE_SQUARED, /* rows squared plus columns squared */
};

/* When A* stops taking better paths to a board. */
enum closing { CLOSE_NEVER, CLOSE_ON_EXPANSION, CLOSE_ON_GENERATION };

/* Which of the boards with the least estimate A* expands next. */
enum ties {
    TIES_HEAP, /* whichever a binary heap happens to give */
    TIES_OLDEST,
    TIES_NEWEST,
    TIES_DEEPEST,
    TIES_SHALLOWEST,
    TIES_ALPHABET_BLANK_FIRST, /* by the board's text, with 0 for the blank */
    TIES_ALPHABET_BLANK_LAST,  /* with x */
};

enum edges {
    EDGES_CORRECT,
    EDGES_WRAP,       /* left and right are checked only against the ends of the array */
    EDGES_SKIP_FIRST, /* `> 0` for `>= 0`: the blank cannot go up into the first cell */
    EDGES_SKIP_LAST,  /* nor right into the last */
};

struct search_model {
    enum distance_measure measure;
    int extra_weight; /* in tenths: 5 multiplies the estimate by 1.5 */
    bool counts_blank;
    int pair_penalty;     /* moves added for each reversed pair of tiles in their goal line */
    int reversal_penalty; /* and for two neighbours that are in each other's cells */
    enum edges edges;
    const char *order; /* of MOVE_LETTERS; nullptr is that order */

    enum closing closing;
    enum ties ties;
    uint32_t modulus; /* boards count as the same if their numbers are equal modulo this; or 0 */
    long max_boards;  /* it reports no solution once it has stored so many; or 0 */

    bool deepening;     /* IDA* rather than A* */
    int first_bound;    /* in moves, if above the estimate */
    int bound_step;     /* in moves; 0 goes to the least estimate that was cut off */
    bool keeps_visited; /* a board is never visited twice in one iteration */
};

/* A search model's lookup tables for one goal. */
struct model_tables {
    int rows;
    int columns;
    uint64_t goal;
    int pair_cost;
    int reversal_cost;
    int home[BOARD64_MAX_CELLS];
    int row[BOARD64_MAX_CELLS];
    int column[BOARD64_MAX_CELLS];
    int cost[BOARD64_MAX_CELLS][BOARD64_MAX_CELLS]; /* of a tile in a cell */
    enum move moves[MOVE_COUNT];                    /* in the model's order */
    int targets[BOARD64_MAX_CELLS][MOVE_COUNT];     /* of each of those from a cell, or -1 */
};

void model_tables_init(struct model_tables *tables, const struct search_model *search_model,
                       const struct board *goal);
int model_estimate(const struct model_tables *tables, uint64_t board);
/* Returns the change in the estimate when the blank moves from the cell `blank` to `target`. */
int model_estimate_change(const struct model_tables *tables, uint64_t board, int blank, int target);
