#include "puzzle/rules.h"

#include <string.h>

#include "puzzle/characters.h"

void rules_init(struct rules *rules)
{
    static const char words[MOVE_COUNT][MAX_WORD_BYTES + 1] = {"up", "down", "left", "right"};
    memset(rules, 0, sizeof *rules);
    rules->rows.min = rules->rows.max = 3;
    rules->columns = rules->rows;
    rules->blank[0] = 'x';
    rules->tile_separator[0] = ' ';
    rules->max_cases = rules->max_depth = NO_LIMIT;
    rules->solvable = answer_template_create("{path}");
    rules->unsolvable = answer_template_create("unsolvable");
    rules->accept = ACCEPT_SHORTEST;
    memcpy(rules->letters, MOVE_LETTERS, sizeof rules->letters);
    memcpy(rules->words, words, sizeof rules->words);
    rules->separator[0] = ' ';
    rules->max_moves = rules->unsolvable_above = NO_LIMIT;
}

void rules_release(struct rules *rules)
{
    board_release(&rules->listed_goal);
    rules_set_template(&rules->solvable, NULL);
    rules_set_template(&rules->unsolvable, NULL);
    rules_set_template(&rules->solved, NULL);
}

void rules_set_template(struct answer_template **tmpl, const char *text)
{
    answer_template_destroy(*tmpl);
    *tmpl = text ? answer_template_create(text) : NULL;
}

void rules_init_goal(const struct rules *rules, int rows, int columns, struct board *goal)
{
    if (rules->goal == GOAL_LISTED)
        board_init_copy(goal, &rules->listed_goal);
    else
        board_init_goal(goal, rows, columns, rules->goal);
}

/* Returns the direction that an answer names when the blank makes `move`. */
static enum move rules_get_direction(const struct rules *rules, enum move move)
{
    return rules->moves_name_tile ? move_get_opposite(move) : move;
}

char rules_get_letter(const struct rules *rules, enum move move)
{
    return rules->letters[rules_get_direction(rules, move)];
}

const char *rules_get_word(const struct rules *rules, enum move move)
{
    return rules->words[rules_get_direction(rules, move)];
}

/* Returns `text` without leading and trailing spacing and list punctuation. */
static struct span rules_trim(const char *text)
{
    struct span span = {text, 0};
    for (const char *cursor = text; *cursor;) {
        size_t trimmed = is_answer_spacing(*cursor) ? 1 : measure_punctuation(cursor);
        if (trimmed == 0 && span.length == 0)
            span.text = cursor;
        cursor += trimmed > 0 ? trimmed : 1;
        if (trimmed == 0)
            span.length = (size_t)(cursor - span.text);
    }
    return span;
}

struct span rules_get_move_name(const struct rules *rules, enum move move)
{
    struct span letter = {&rules->letters[rules_get_direction(rules, move)], 1};
    return rules->path == PATH_WORDS ? rules_trim(rules_get_word(rules, move)) : letter;
}

struct span rules_trim_separator(const struct rules *rules)
{
    return rules_trim(rules->separator);
}

bool rules_move_precedes(const struct rules *rules, enum move a, enum move b)
{
    struct span first = rules_get_move_name(rules, a), second = rules_get_move_name(rules, b);
    bool is_shorter = first.length < second.length;
    int order = memcmp(first.text, second.text, is_shorter ? first.length : second.length);
    return order < 0 || (order == 0 && is_shorter);
}

void rules_get_move_order(const struct rules *rules, enum move order[MOVE_COUNT])
{
    for (int move = 0; move < MOVE_COUNT; move++) {
        int rank = 0;
        for (int other = 0; other < MOVE_COUNT; other++)
            rank += rules_move_precedes(rules, (enum move)other, (enum move)move);
        order[rank] = (enum move)move;
    }
}

bool rules_pack_tiles(const struct rules *rules)
{
    return rules->layout == LAYOUT_PACKED || rules->layout == LAYOUT_PACKED_GRID;
}

bool rules_use_grid(const struct rules *rules)
{
    return rules->layout == LAYOUT_GRID || rules->layout == LAYOUT_PACKED_GRID;
}

bool rules_require_path(const struct rules *rules)
{
    return answer_template_find(rules->solvable, TOKEN_PATH) != NULL;
}

bool rules_require_count(const struct rules *rules)
{
    return answer_template_find(rules->solvable, TOKEN_COUNT) != NULL;
}

bool rules_require_expanded(const struct rules *rules)
{
    return answer_template_find(rules->solvable, TOKEN_EXPANDED) != NULL;
}

bool rules_answer_is_bare_path(const struct rules *rules)
{
    const struct token *token = answer_template_get_start(rules->solvable);
    return token->kind == TOKEN_PATH && token[1 + token_is_spacing(token + 1)].kind == TOKEN_END;
}
