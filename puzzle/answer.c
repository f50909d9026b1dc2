#include "puzzle/answer.h"

#include "common/cleanup.h"
#include "puzzle/cases.h"
#include "puzzle/tile_names.h"

static void answer_write_letters(const struct rules *rules, const struct answer *answer,
                                 struct text *output)
{
    char letter_for[256] = {};
    for (int move = 0; move < MOVE_COUNT; move++)
        letter_for[(unsigned char)MOVE_LETTERS[move]] = rules_get_letter(rules, (enum move)move);
    char *letters = text_extend(output, (size_t)answer->length);
    for (long i = 0; i < answer->length; i++)
        letters[i] = letter_for[(unsigned char)answer->path[i]];
}

static void answer_write_words(const struct rules *rules, const struct answer *answer,
                               struct text *output)
{
    for (long i = 0; i < answer->length; i++) {
        text_add(output, i > 0 ? rules->separator : "");
        text_add(output, rules_get_word(rules, path_get_move(answer->path, i)));
    }
}

static void answer_write_tiles(const struct rules *rules, const struct answer *answer,
                               struct text *output)
{
    CLEANUP(board_release) struct board board = {};
    board_init_copy(&board, answer->start);
    for (long i = 0; i < answer->length; i++) {
        int target = board.blank;
        board_move(&board, path_get_move(answer->path, i));
        text_add(output, i > 0 ? rules->separator : "");
        tile_name_add(output, rules, board_count_cells(&board), board.tiles[target]);
    }
}

static void answer_write_boards(const struct rules *rules, const struct answer *answer,
                                struct text *output)
{
    CLEANUP(board_release) struct board board = {};
    board_init_copy(&board, answer->start);
    cases_write_board(rules, &board, output);
    for (long i = 0; i < answer->length; i++) {
        board_move(&board, path_get_move(answer->path, i));
        text_add(output, rules_use_grid(rules) || rules->layout == LAYOUT_COLUMN ? "\n" : "");
        cases_write_board(rules, &board, output);
    }
    text_truncate(output, output->length - 1); /* the template decides what follows the path */
}

static const struct answer_template *answer_select_template(const struct rules *rules,
                                                            const struct answer *answer)
{
    if (answer->length == ANSWER_UNSOLVABLE ||
        (rules->unsolvable_above != NO_LIMIT && answer->length > rules->unsolvable_above))
        return rules->unsolvable;
    if (rules->solved && answer->length == 0 && board_equals(answer->start, answer->goal))
        return rules->solved;
    return rules->solvable;
}

static typeof(answer_write_words) *const path_writers[] = {[PATH_LETTERS] = answer_write_letters,
                                                           [PATH_WORDS] = answer_write_words,
                                                           [PATH_TILES] = answer_write_tiles,
                                                           [PATH_BOARDS] = answer_write_boards};

void answer_write(const struct rules *rules, const struct answer *answer, struct text *output)
{
    if (rules->blank_line_between && answer->case_number > 1)
        text_add_char(output, '\n');
    const struct token *token = answer_select_template(rules, answer)->tokens;
    for (; token->kind != TOKEN_END; token++) {
        if (token->kind == TOKEN_PATH)
            path_writers[rules->path](rules, answer, output);
        else if (token->kind == TOKEN_CASE)
            text_add_number(output, answer->case_number);
        else if (token->kind == TOKEN_EXPANDED && rules->search != REQUIRE_NO_SEARCH)
            text_add_number(output, answer->expanded);
        else if (token_is_field(token))
            text_add_number(output, answer->length);
        else
            text_add_bytes(output, token->text, token->length);
    }
    text_add_char(output, '\n');
}
