/* Reflection and relabelling reduce the goals of one size to a few. In the standard frame rows >=
 * columns, the goal's blank is in the top left quarter (on a square, not below the diagonal), and a
 * tile is identified by its goal cell. */
#pragma once

#include "puzzle/board.h"
#include "reference/pdb/pdb.h"

struct goal_shape {
    int rows;
    int columns;
    int blank; /* its cell in the goal */
};

struct symmetry {
    struct goal_shape shape;
    uint8_t cell[PDB_MAX_CELLS]; /* where each of the board's cells is in the frame */
    uint8_t home[PDB_MAX_CELLS]; /* of each tile, in the frame */
    enum move move[MOVE_COUNT];  /* what each of the board's moves is in the frame */
};

/* A board in the frame. */
struct standard_board {
    uint8_t home[PDB_MAX_CELLS]; /* of the tile in each cell */
    int blank;
};

/* For a goal of up to PDB_MAX_CELLS cells. */
struct symmetry symmetry_from_goal(const struct board *goal);
struct standard_board symmetry_apply(const struct symmetry *symmetry, const struct board *board);

static inline int shape_transpose(struct goal_shape shape, int cell)
{
    return cell % shape.columns * shape.rows + cell / shape.columns;
}
