/* State shared by all board generators, kept between groups so that each table is built once. */
#pragma once

#include "gen/depth_index.h"
#include "gen/shuffle.h"
#include "reference/solver.h"

struct gen_context {
    const struct rules *rules;
    int jobs;
    struct solver *solver;
    struct depth_index *depth_indexes;
};

/* `rules` must outlive it. */
void gen_context_init(struct gen_context *gen, const struct rules *rules, int jobs);
void gen_context_release(struct gen_context *gen);

constexpr int ANY_DEPTH = -1;

/* One board to be drawn. */
struct board_spec {
    bool solvable;
    long depth; /* ANY_DEPTH for any that the rules allow */
    int cell;   /* of the blank, or ANY_CELL */
};

/* The rules' goal, or a random one if each case has its own. */
void gen_context_init_goal(const struct gen_context *gen, struct random *random, int rows,
                           int columns, struct board *goal);
/* The rules' goal, or the ordered goal if each case has its own. */
void gen_context_init_fixed_goal(const struct gen_context *gen, int rows, int columns,
                                 struct board *goal);
/* Leaves `board` zeroed if it finds no board that matches `spec`. */
[[nodiscard]] bool gen_context_draw(struct gen_context *gen, struct random *random,
                                    const struct board *goal, struct board_spec spec,
                                    struct board *board, struct error *error);
