/* Shared by the solvers' tests: seeded boards, and a naive search as an oracle. */
#pragma once

#include "common/random.h"
#include "reference/solver.h"

/* Any arrangement, with the blank in that cell. */
void init_random_goal(struct board *goal, int rows, int columns, int blank, struct random *random);
/* Uniform among the boards that can reach the goal. */
void init_random_solvable(struct board *board, const struct board *goal, struct random *random);
/* The end of a random walk from `goal` that never undoes its previous move. */
void init_random_walk(struct board *board, const struct board *goal, int moves,
                      struct random *random);
void draw_move_order(enum move order[MOVE_COUNT], struct random *random);

/* Overwrites `board` with the permutation of its cells that has this lexicographic rank. */
void unrank_board(uint32_t rank, struct board *board);

/* The first shortest path, by iterative deepening on Manhattan distance. It shares no code with
 * reference/. The caller frees it. */
char *oracle_find_path(const struct board *start, const struct board *goal,
                       const enum move order[MOVE_COUNT]);

/* One task, which must not fail. The caller frees its path. */
struct task solve_board(struct solver *solver, const struct solve_options *options,
                        const struct board *start, const struct board *goal);
