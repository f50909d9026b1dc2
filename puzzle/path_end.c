#include "puzzle/path_end.h"

#include <string.h>

#include "puzzle/characters.h"
#include "puzzle/tile_names.h"

static bool text_could_be_word(const struct rules *rules, const char *text, struct span word)
{
    size_t matched = 0;
    while (matched < word.length &&
           (text[matched] == word.text[matched] ||
            (word.text[matched] == ' ' && is_answer_spacing(text[matched]))))
        matched++;
    if (matched == word.length)
        return !rules->separator[0] || !continues_word(text + matched);
    /* A field, or the next answer, might supply the rest of the word. */
    return matched > 0 && (!text[matched] || text[matched] == '{');
}

static bool text_could_be_tile_name(const struct rules *rules, const char *text)
{
    size_t length = 0;
    while (is_word_byte(text[length]))
        length++;
    if (length > 1 && rules->path == PATH_BOARDS && rules_pack_tiles(rules))
        length = 1;
    int tile;
    return rules->tile_names[0] && tile_name_parse(rules, 0, text, length, &tile);
}

static bool text_starts_with_separator(const struct rules *rules, const char *text)
{
    struct span separator = rules_trim_separator(rules);
    return separator.length > 0 && strncmp(text, separator.text, separator.length) == 0;
}

bool text_could_be_move(const struct rules *rules, const char *text)
{
    if (rules->path == PATH_LETTERS) {
        size_t letter_count = strspn(text, rules->letters);
        return letter_count > 0 && !is_word_byte(text[letter_count]);
    }
    if (text_starts_with_separator(rules, text))
        return true;
    if (rules->path != PATH_WORDS)
        return is_answer_digit(*text) || text_could_be_tile_name(rules, text) ||
               (rules->path == PATH_BOARDS && string_starts_with(text, rules->blank));
    for (int move = 0; move < MOVE_COUNT; move++)
        if (text_could_be_word(rules, text, rules_get_move_name(rules, (enum move)move)))
            return true;
    return false;
}

static bool number_could_be_move(const struct rules *rules)
{
    bool could_be_move = rules->path == PATH_TILES || rules->path == PATH_BOARDS;
    for (int move = 0; move < MOVE_COUNT; move++)
        could_be_move =
            could_be_move || is_answer_digit(*rules_get_move_name(rules, (enum move)move).text);
    return could_be_move;
}

/* After a list, its separator and punctuation that stands alone are read as part of that list. */
static bool token_could_be_gap(const struct rules *rules, const struct token *token)
{
    if (token->kind == TOKEN_PUNCTUATION && !token->around_path &&
        (token[1].kind == TOKEN_END || token_is_spacing(token + 1)))
        return true;
    return token_is_literal(token) && text_starts_with_separator(rules, token->text);
}

bool token_could_be_move(const struct rules *rules, const struct token *token)
{
    if (rules->path != PATH_LETTERS) {
        if (token_could_be_gap(rules, token) ||
            (token_is_literal(token) && text_could_be_move(rules, token->text)))
            return true;
        while (token->around_path || token->kind == TOKEN_PUNCTUATION)
            token++;
    }
    if (token_is_field(token))
        return token->kind == TOKEN_PATH || number_could_be_move(rules);
    return text_could_be_move(rules, token->text);
}

enum path_end rules_get_path_end(const struct rules *rules)
{
    const struct token *path = answer_template_find(rules->solvable, TOKEN_PATH), *after = path + 1;
    while (after->around_path)
        after++;

    /* What may come next: the rest of the template, or else the next case's answer. */
    const struct token *next[3] = {after, NULL, NULL};
    if (after->kind == TOKEN_END) {
        if (rules->cases == CASES_ONE)
            return PATH_ENDS_AT_OTHER_TEXT;
        next[0] = answer_template_get_start(rules->solvable);
        next[1] = rules->unsolvable ? answer_template_get_start(rules->unsolvable) : NULL;
        next[2] = rules->solved ? answer_template_get_start(rules->solved) : NULL;
    }
    bool move_may_follow = false;
    for (int i = 0; i < 3; i++) {
        if (next[i] && rules->path != PATH_LETTERS && token_could_be_gap(rules, next[i]))
            return PATH_END_AMBIGUOUS;
        move_may_follow = move_may_follow || (next[i] && token_could_be_move(rules, next[i]));
    }
    if (!move_may_follow)
        return PATH_ENDS_AT_OTHER_TEXT;

    const struct token *count = answer_template_find(rules->solvable, TOKEN_COUNT);
    if (count && count < path)
        return PATH_ENDS_AFTER_COUNT;
    bool ends_line = after->kind == TOKEN_END || after[-1].kind == TOKEN_LINE_BREAK;
    bool is_one_line = rules->path != PATH_BOARDS && !strchr(rules->separator, '\n');
    return ends_line && is_one_line ? PATH_ENDS_WITH_LINE : PATH_END_AMBIGUOUS;
}
