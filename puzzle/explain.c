#include "puzzle/explain.h"

#include <stdlib.h>

#include "common/cleanup.h"
#include "common/i18n/translate.h"
#include "common/memory.h"
#include "common/text/units.h"
#include "puzzle/tile_names.h"

/* Prints `text` and releases it. */
static void print_text(FILE *stream, struct text *text)
{
    fputs(text_get_string(text), stream);
    text_release(text);
}

static void print_board(FILE *stream, const struct rules *rules, const struct board *board)
{
    struct text grid = {};
    rules_add_board_grid(&grid, rules, board, "    ");
    print_text(stream, &grid);
}

/* Describes a move that was just made, in which `tile` slid. */
static void print_move(FILE *stream, const struct rules *rules, size_t number, enum move move,
                       const char *tile)
{
    static const struct static_message directions[] = {
        STATIC_MESSAGE("solve.up", "up"), STATIC_MESSAGE("solve.down", "down"),
        STATIC_MESSAGE("solve.left", "left"), STATIC_MESSAGE("solve.right", "right")};
    const char *blank_direction = translate_static(directions[move]);
    const char *tile_direction = translate_static(directions[move_get_opposite(move)]);
    struct span name = rules_get_move_name(rules, move);
    struct text line = {};
    text_add(&line, "  ");
    if (rules->path == PATH_LETTERS || rules->path == PATH_WORDS)
        text_print(&line, "solve.named-move",
                   "move %zu, '%.*s': the blank goes %s, tile %s slides %s", number,
                   (int)name.length, name.text, blank_direction, tile, tile_direction);
    else
        text_print(&line, "solve.move", "move %zu: the blank goes %s, tile %s slides %s", number,
                   blank_direction, tile, tile_direction);
    text_add_char(&line, '\n');
    print_text(stream, &line);
}

void explain_path(FILE *stream, const struct rules *rules, const struct board *start,
                  const char *path)
{
    CLEANUP(board_release) struct board board = {};
    board_init_copy(&board, start);
    fprintf(stream, "  %s\n", translate("solve.start", "start:"));
    print_board(stream, rules, &board);
    enum move move;
    for (size_t i = 0; move_from_letter(MOVE_LETTERS, path[i], &move) && !ferror(stream); i++) {
        int target = board.blank;
        board_move(&board, move);
        print_move(stream, rules, i + 1, move,
                   tile_get_name(rules, board_count_cells(&board), board.tiles[target]).text);
        print_board(stream, rules, &board);
    }
}

long long count_inversions(const struct board *board, const struct board *goal)
{
    int cells = board_count_cells(board);
    CLEANUP(pointer_free) int *goal_rank = ALLOCATE(int, cells);
    for (int cell = 0; cell < cells; cell++)
        goal_rank[goal->tiles[cell]] = cell + 1;

    /* From the last cell to the first, a Fenwick tree counts the tiles seen, by `goal_rank`. */
    CLEANUP(pointer_free) int *tree = ALLOCATE(int, cells + 1);
    long long inversions = 0;
    for (int cell = cells - 1; cell >= 0; cell--) {
        if (cell == board->blank)
            continue;
        for (int i = goal_rank[board->tiles[cell]]; i > 0; i -= i & -i)
            inversions += tree[i];
        for (int i = goal_rank[board->tiles[cell]]; i <= cells; i += i & -i)
            tree[i]++;
    }
    return inversions;
}

void explain_unsolvable(FILE *stream, const struct board *start, const struct board *goal)
{
    if (board_is_strip(start)) {
        fputs(translate("solve.why-strip",
                        "  In a single row or column no tile can pass another, and the goal has\n"
                        "  them in a different order.\n"),
              stream);
        return;
    }
    long long inversions = count_inversions(start, goal);
    int crossed_count = start->columns - 1;
    struct text text = {};
    CLEANUP(message_release) struct message counted = {};
    if (inversions == 1)
        message_add(&counted, "solve.one-inversion", "1 inversion");
    else
        message_add(&counted, "solve.inversions", "%s inversions", format_count(inversions).text);
    text_print(
        &text, "solve.why-inversions",
        "  Read row by row without the blank, the board has %p: pairs of\n"
        "  tiles that the goal has the other way round. A move left or right changes no\n"
        "  pair; a move up or down takes a tile past %d {other|others}, and so changes %d.\n",
        NESTED(&counted), crossed_count, crossed_count);
    int row_distance = abs(start->blank / start->columns - goal->blank / goal->columns);
    if (crossed_count % 2 == 0)
        text_print(&text, "solve.why-odd-width",
                   "  No move changes the parity of the inversions, which is odd.\n");
    else
        text_print(
            &text, "solve.why-even-width",
            "  It also moves the blank by a row. The blank is %d {row|rows} from its row in the\n"
            "  goal, and no move changes the parity of the sum, %s + %d, which is odd.\n",
            row_distance, format_count(inversions).text, row_distance);
    text_print(&text, "solve.why-conclusion",
               "  The goal has 0, which is even, so no moves lead there. Exchanging any two\n"
               "  numbered tiles would make the board solvable.\n");
    print_text(stream, &text);
}
