#include "reference/pdb/symmetry.h"

struct symmetry symmetry_from_goal(const struct board *goal)
{
    int rows = goal->rows, columns = goal->columns;
    int top = goal->blank / columns, bottom = rows - 1 - top;
    int left = goal->blank % columns, right = columns - 1 - left;
    bool upside_down = top > bottom, mirrored = left > right;
    bool transposed =
        rows == columns ? (upside_down ? bottom : top) > (mirrored ? right : left) : rows < columns;

    struct symmetry symmetry = {
        .shape = {transposed ? columns : rows, transposed ? rows : columns, 0}};
    for (int cell = 0; cell < rows * columns; cell++) {
        int row = upside_down ? rows - 1 - cell / columns : cell / columns;
        int column = mirrored ? columns - 1 - cell % columns : cell % columns;
        symmetry.cell[cell] = (uint8_t)(transposed ? column * rows + row : row * columns + column);
        symmetry.home[goal->tiles[cell]] = symmetry.cell[cell];
    }
    symmetry.shape.blank = symmetry.home[0];

    for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
        bool vertical = move == MOVE_UP || move == MOVE_DOWN;
        bool backwards =
            (move == MOVE_UP || move == MOVE_LEFT) != (vertical ? upside_down : mirrored);
        if (vertical != transposed)
            symmetry.move[move] = backwards ? MOVE_UP : MOVE_DOWN;
        else
            symmetry.move[move] = backwards ? MOVE_LEFT : MOVE_RIGHT;
    }
    return symmetry;
}

struct standard_board symmetry_apply(const struct symmetry *symmetry, const struct board *board)
{
    struct standard_board position = {.blank = symmetry->cell[board->blank]};
    for (int cell = 0; cell < board_count_cells(board); cell++)
        position.home[symmetry->cell[cell]] = symmetry->home[board->tiles[cell]];
    return position;
}
