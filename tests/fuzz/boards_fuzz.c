/* Boards in free form. */
#include <string.h>

#include "common/memory.h"
#include "puzzle/freeform/board_text.h"
#include "tests/fuzz/fuzz.h"

static void check_board(const struct board *board)
{
    int cells = board_count_cells(board);
    REQUIRE(board->rows >= MIN_BOARD_SIDE && board->columns >= MIN_BOARD_SIDE);
    REQUIRE(board->tiles[board->blank] == 0);
    bool *seen = ALLOCATE(bool, cells);
    for (int cell = 0; cell < cells; cell++) {
        int tile = board->tiles[cell];
        REQUIRE(tile >= 0 && tile < cells && !seen[tile]);
        seen[tile] = true;
    }
    free(seen);

    struct text grid = {};
    board_add_grid(&grid, board, "_", "");
    struct board parsed;
    struct error error;
    REQUIRE(board_parse(grid.data, (struct shape){0, 0}, &parsed, &error));
    REQUIRE(board_equals(&parsed, board));
    board_release(&parsed);
    text_release(&grid);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct shape shapes[] = {{0, 0}, {3, 2}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        struct board_list boards = {};
        struct error error;
        if (board_list_parse(&boards, "boards", (const char *)data, size, shapes[i], &error)) {
            REQUIRE(boards.count > 0);
            for (size_t j = 0; j < boards.count; j++)
                check_board(&boards.items[j]);
        } else {
            REQUIRE(error_get_exit_status(&error) == STATUS_BAD_INPUT &&
                    !string_ends_with(error.message, ": "));
        }
        board_list_release(&boards);
    }
    return 0;
}
