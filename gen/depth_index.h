/* Every solvable board of a small size, listed by depth. Seeds select boards by their index in this
 * list, so its order is frozen, and it is separate from the solver's tables, which may change. */
#pragma once

#include "gen/board64.h"

constexpr int DEPTH_INDEX_MAX_CELLS = 10;
constexpr int DEPTH_INDEX_MAX_DEPTH = 56;

/* The boards are in breadth-first order from boards[0], which has the tiles in order around the
 * blank. By renaming the tiles, it serves every goal with the blank in that cell. */
struct depth_index {
    int rows;
    int columns;
    int blank;
    int deepest;
    uint64_t *boards;
    uint32_t first[DEPTH_INDEX_MAX_DEPTH + 2]; /* first index of each depth, then the total */
    uint32_t *index_by_rank; /* by the rank of a board's permutation: its index plus 1, or 0 */
    struct depth_index *next;
};

/* Returns the depth index for `goal`, building it and adding it to `*list` if it is absent. */
const struct depth_index *depth_index_get(struct depth_index **list, const struct board *goal);
void depth_index_release_all(struct depth_index *list);

/* The index of the board one move from the one at `index`, or -1 past the edge. */
long depth_index_get_neighbour(const struct depth_index *table, uint32_t index, enum move move);
/* The board at `index`, with its tiles named as in `goal`. */
void depth_index_init_board(const struct depth_index *table, uint32_t index,
                            const struct board *goal, struct board *board);
