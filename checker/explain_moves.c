#include "checker/explain_moves.h"

#include "puzzle/tile_names.h"

/* Returns `move` on `board` as the answer names it: "'l'", "'Left'" or "tile 5". */
static struct message *explain_move_name(struct explanation *context, const struct board *board,
                                         enum move move)
{
    struct message *name = explanation_create_message(context);
    struct span text = rules_get_move_name(context->rules, move);
    if (context->rules->path == PATH_LETTERS || context->rules->path == PATH_WORDS) {
        message_add_text(name, explain_quote(context, text.text, text.length));
        return name;
    }
    int cell = cell_get_neighbour(board->rows, board->columns, board->blank, move);
    struct tile_text tile =
        tile_get_name(context->rules, board_count_cells(board), board->tiles[cell]);
    message_add(name, "check.tile", "tile %s", tile.text);
    return name;
}

static void explain_move_off_board(struct explanation *context)
{
    static const struct static_message edges[] = {
        STATIC_MESSAGE("check.top-edge", "the top edge"),
        STATIC_MESSAGE("check.bottom-edge", "the bottom edge"),
        STATIC_MESSAGE("check.left-edge", "the left edge"),
        STATIC_MESSAGE("check.right-edge", "the right edge")};
    const struct replay *replay = &context->reader->replay;
    struct message *name = explain_move_name(context, &replay->board, replay->illegal_move);
    struct message *side = explanation_create_message(context);
    struct message *edge = side;
    message_add_static(side, edges[replay->illegal_move]);
    const char *board = explain_board(context, replay->board.tiles);
    if (board) {
        edge = explanation_create_message(context);
        message_add(edge, "check.edge-of-board", "%p of the board %s", NESTED(side), board);
    }
    if (context->rules->moves_name_tile)
        message_add(context->message, "check.no-tile-to-slide",
                    "move %ld (%p) has no tile to slide: the blank is at %p", replay->illegal_step,
                    NESTED(name), NESTED(edge));
    else
        message_add(context->message, "check.off-the-board",
                    "move %ld (%p) would push the blank off %p", replay->illegal_step, NESTED(name),
                    NESTED(edge));
}

static void explain_illegal_tile(struct explanation *context)
{
    const struct replay *replay = &context->reader->replay;
    const char *board = explain_board(context, replay->board.tiles);
    struct tile_text tile =
        tile_get_name(context->rules, board_count_cells(&replay->board), replay->illegal_tile);
    if (board)
        message_add(context->message, "check.tile-not-adjacent-shown",
                    "move %ld slides tile %s, which is not next to the blank on the board %s",
                    replay->illegal_step, tile.text, board);
    else
        message_add(context->message, "check.tile-not-adjacent",
                    "move %ld slides tile %s, which is not next to the blank", replay->illegal_step,
                    tile.text);
}

static void explain_illegal_step(struct explanation *context)
{
    const struct replay *replay = &context->reader->replay;
    const char *before = explain_board(context, replay->board.tiles);
    long step = replay->illegal_step;
    if (board_equals(&replay->board, &replay->illegal_board))
        message_add(context->message, "check.repeated-board",
                    "the step from board %ld to board %ld is no legal move: they are the same",
                    step, step + 1);
    else if (before)
        message_add(
            context->message, "check.illegal-step-shown",
            "the step from board %ld to board %ld is no legal move: sliding one tile cannot "
            "turn %s into %s",
            step, step + 1, before, explain_board(context, replay->illegal_board.tiles));
    else
        message_add(context->message, "check.illegal-step",
                    "the step from board %ld to board %ld is no legal move", step, step + 1);
}

void explain_illegal_move(struct explanation *context)
{
    context->result->move = context->reader->replay.illegal_step;
    if (context->rules->path == PATH_BOARDS)
        explain_illegal_step(context);
    else if (context->rules->path == PATH_TILES)
        explain_illegal_tile(context);
    else
        explain_move_off_board(context);
}

/* Whether a path of one letter is followed by another letter alone, as in "u l l". */
static bool explain_has_spaced_letters(struct explanation *context)
{
    struct answer_reader *reader = context->reader;
    return context->rules->path == PATH_LETTERS && reader->replay.length == 1 &&
           path_decoder_get_move(&reader->decoder, scanner_peek(reader->scanner, 0)) >= 0 &&
           is_answer_spacing(scanner_peek(reader->scanner, 1));
}

void explain_not_at_goal(struct explanation *context)
{
    if (context->reader->kind == KIND_SOLVED) {
        message_add(context->message, "check.is-not-solved",
                    "the output says %s, but the board is not the goal",
                    explain_template(context, KIND_SOLVED));
        return;
    }
    const struct replay *replay = &context->reader->replay;
    const struct board *board = &replay->board;
    long misplaced = 0;
    for (int cell = 0; cell < board_count_cells(board); cell++)
        misplaced += cell != board->blank && board->tiles[cell] != context->item->goal.tiles[cell];
    const char *final_board = explain_board(context, board->tiles);
    if (final_board)
        message_add(context->message, "check.not-at-goal-shown",
                    "after the path's %ld {move|moves}, %ld {tile is|tiles are} out of place: the "
                    "board is %s, but the goal is %s",
                    replay->length, misplaced, final_board,
                    explain_board(context, context->item->goal.tiles));
    else
        message_add(context->message, "check.not-at-goal",
                    "after the path's %ld {move|moves}, %ld {tile is|tiles are} out of place",
                    replay->length, misplaced);
    if (context->reader->after_path.length > 0)
        message_add(context->message, "check.path-ends-at",
                    "; the path ends at %s, which is no move", context->reader->after_path.data);
    else if (explain_has_spaced_letters(context))
        message_add(context->message, "check.spaced-letters",
                    "; print a path's moves together, with nothing between them");
}

/* Sets result->move to `number`, and result->board to the board before it. Returns its name. */
static struct message *explain_replay_until(struct explanation *context, long number)
{
    const char *path = context->reader->replay.kept.data;
    struct board *board = &context->result->board;
    board_release(board);
    board_init_copy(board, &context->item->start);
    for (long i = 0; i < number - 1; i++)
        board_move(board, path_get_move(path, i));
    context->result->move = number;
    return explain_move_name(context, board, path_get_move(path, number - 1));
}

/* Returns the first move, from 1, that increases the distance to the goal; 0 if it is unknown. */
static long explain_find_detour(const struct explanation *context)
{
    const struct check_request *request = context->request;
    if (board_equals(&context->item->start, &context->item->goal))
        return 1;
    if (!request->distance)
        return 0;
    struct board board;
    board_init_copy(&board, &context->item->start);
    const char *path = text_get_string(&context->reader->replay.kept);
    long before = request->distance(request->distance_context, &board, &context->item->goal);
    long found = 0;
    enum move move;
    for (long i = 0; !found && before >= 0 && move_from_letter(MOVE_LETTERS, path[i], &move); i++) {
        board_move(&board, move);
        long after = request->distance(request->distance_context, &board, &context->item->goal);
        found = after > before ? i + 1 : 0;
        before = after;
    }
    board_release(&board);
    return found;
}

void explain_long_path(struct explanation *context)
{
    const struct check_result *result = context->result;
    if (result->reason == REASON_TOO_LONG)
        message_add(context->message, "check.too-long",
                    "the path reaches the goal in %ld moves, but at most %ld may be used",
                    result->length, context->rules->max_moves);
    else if (result->jury_length == 0)
        message_add(context->message, "check.needs-no-moves",
                    "the path reaches the goal in %ld moves, but the board is already solved and "
                    "needs none",
                    result->length);
    else
        message_add(context->message, "check.not-shortest",
                    "the path reaches the goal in %ld moves, but the shortest has %ld",
                    result->length, result->jury_length);
    long detour = explain_find_detour(context);
    if (detour == 0)
        return;
    struct message *name = explain_replay_until(context, detour);
    const char *board = explain_board(context, result->board.tiles);
    if (board)
        message_add(context->message, "check.first-detour-shown",
                    "; move %ld (%p) is the first to leave every shortest path, on the board %s",
                    detour, NESTED(name), board);
    else
        message_add(context->message, "check.first-detour",
                    "; move %ld (%p) is the first to leave every shortest path", detour,
                    NESTED(name));
}

/* The name of the jury's move `number`, on the result's board. */
static struct message *explain_jury_move(struct explanation *context, long number)
{
    const char *path = jury_answer_get_path(context->comparison->jury, context->comparison->index);
    return explain_move_name(context, &context->result->board, path_get_move(path, number - 1));
}

void explain_not_first(struct explanation *context)
{
    long number = context->comparison->first_difference;
    struct message *name = explain_replay_until(context, number);
    struct message *expected = explain_jury_move(context, number);
    message_add(context->message, "check.not-first-shortest",
                "the path is a shortest one, but not the first in alphabetical order: move %ld "
                "(%p) could be %p",
                number, NESTED(name), NESTED(expected));
}

void explain_not_search_path(struct explanation *context)
{
    long number = context->comparison->first_difference;
    struct message *search = explain_search_name(context);
    if (number > context->result->length || number > context->result->jury_length) {
        message_add(context->message, "check.not-search-length",
                    "the path reaches the goal in %ld {move|moves}, but %p takes %ld",
                    context->result->length, NESTED(search), context->result->jury_length);
    } else {
        struct message *name = explain_replay_until(context, number);
        struct message *expected = explain_jury_move(context, number);
        message_add(context->message, "check.not-search-path",
                    "the path reaches the goal, but it is not the one that %p finds: move %ld (%p) "
                    "should be %p",
                    NESTED(search), number, NESTED(name), NESTED(expected));
    }
    message_add(context->message, "check.search-order",
                "; the search tries the blank's moves in the order up, down, left, right, and "
                "never adds a board to the frontier twice");
}
