/* The distance to one goal from every board of a small size. Once built, a table is only read, so
 * threads may share it. */
#pragma once

#include <stdint.h>

#include "common/error.h"
#include "puzzle/board.h"

constexpr int TABLE_QUICK_CELLS = 10; /* built in a few hundredths of a second at most */
constexpr int TABLE_MAX_CELLS = 12;   /* built in seconds */

struct distance_table {
    struct depths *depths;               /* the same for all goals with the blank in one cell */
    uint8_t tile_index[TABLE_MAX_CELLS]; /* by tile: see board_get_nth_tile */
};

/* Fails if `goal` has more than TABLE_MAX_CELLS cells. */
[[nodiscard]] bool distance_table_check_size(const struct board *goal, struct error *error);
/* Returns nullptr if `goal` is too large or an allocation fails. */
[[nodiscard]] struct distance_table *distance_table_create(const struct board *goal, int jobs,
                                                           struct error *error);
void distance_table_destroy(struct distance_table *table);
/* Returns a view of `table` for another goal with the blank in the same cell. Do not destroy it. */
struct distance_table distance_table_relabel(const struct distance_table *table,
                                             const struct board *goal);

/* Returns the distance from `board` to the goal, or -1 if it is unsolvable. */
int distance_table_lookup(const struct distance_table *table, const struct board *board);
/* The first shortest path under `order`, for the caller to free; nullptr if it is unsolvable. */
char *distance_table_find_path(const struct distance_table *table, const struct board *board,
                               const enum move order[MOVE_COUNT]);

/* The greatest distance, and the number of boards at a distance (0 beyond the greatest). */
int distance_table_get_max_depth(const struct distance_table *table);
uint32_t distance_table_count_at_depth(const struct distance_table *table, int depth);

/* Returns tile number `index` in reading order, skipping the blank. Tables identify a tile by its
 * index in the goal, so one table serves every goal with the blank in the same cell. */
static inline int board_get_nth_tile(const struct board *board, int index)
{
    return board->tiles[index + (index >= board->blank)];
}
