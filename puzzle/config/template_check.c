#include "puzzle/config/template_check.h"

#include <ctype.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/text/choice.h"
#include "puzzle/characters.h"
#include "puzzle/config/label_check.h"
#include "puzzle/path_end.h"

#define DIGITS "0123456789"
#define SPACES " \t\n"

/* The tokenizer leaves an unknown field as text, which starts at this brace. */
[[nodiscard]] static bool fail_unknown_field(const char *brace, struct error *error)
{
    char field[32] = "";
    size_t length = strcspn(brace, "}") + 1;
    strncat(field, brace, length < sizeof field ? length : sizeof field - 1);
    int index;
    return choice_parse(template_field_names, field, "field", &index, error);
}

bool template_check_text(const struct answer_template *tmpl, struct error *error)
{
    if (strlen(tmpl->text) > TEMPLATE_MAX_BYTES)
        return fail(error, ERROR_INPUT, "answer.too-long", "longer than %d bytes",
                    TEMPLATE_MAX_BYTES);
    if (answer_template_get_start(tmpl)->kind == TOKEN_END)
        return fail(error, ERROR_INPUT, "template.empty", "an answer cannot be empty");
    for (const struct token *token = tmpl->tokens; token->kind != TOKEN_END; token++) {
        if (token_is_field(token))
            continue;
        for (const char *cursor = token->text; cursor < token->text + token->length; cursor++) {
            if (cursor[0] == '\\' && cursor[1] == 'n')
                return fail(error, ERROR_INPUT, "answer.unquoted-newline",
                            "\\n is a line break only inside \"double quotes\"");
            if (iscntrl((unsigned char)*cursor) && !strchr(SPACES, *cursor))
                return fail(error, ERROR_INPUT, "template.control-character",
                            "contains a control character; a line break is \\n alone");
            if (*cursor == '{')
                return fail_unknown_field(cursor, error);
        }
    }
    return true;
}

/* Whether the first character that the template gives from `token` on could be in `alphabet`. */
static bool could_start_with(const struct rules *rules, const struct token *token,
                             const char *alphabet)
{
    if (!token_is_field(token))
        return token->kind != TOKEN_END && strchr(alphabet, *token->text);
    if (token->kind != TOKEN_PATH)
        return strpbrk(DIGITS, alphabet);
    /* A list needs a separator after a number. An empty path lets the next token come first. */
    return rules->path != PATH_LETTERS || strpbrk(rules->letters, alphabet) ||
           could_start_with(rules, token + 1, alphabet);
}

[[nodiscard]] static bool fail_missing_space(const struct token *field, struct error *error)
{
    return fail(error, ERROR_INPUT, "template.no-space-after",
                "what follows %.*s could be read as part of it; put a space between",
                (int)field->length, field->text);
}

[[nodiscard]] static bool check_numbers(const struct rules *rules,
                                        const struct answer_template *tmpl, struct error *error)
{
    for (const struct token *token = tmpl->tokens; token->kind != TOKEN_END; token++) {
        /* Only a search by label reads {case} as a number; otherwise its digits are known. */
        bool is_read = token->kind == TOKEN_COUNT || token->kind == TOKEN_EXPANDED ||
                       (token->kind == TOKEN_CASE && rules->ignore_other_text);
        if (!is_read)
            continue;
        bool makes_decimal = rules->ignore_other_text && token[1].text[0] == '.' &&
                             (token[1].length > 1 ? is_answer_digit(token[1].text[1])
                                                  : could_start_with(rules, token + 2, DIGITS));
        if (could_start_with(rules, token + 1, DIGITS) || makes_decimal)
            return fail_missing_space(token, error);
    }
    return true;
}

/* Whether the word that starts at `token` could be spelled with the moves' letters alone. */
static bool could_be_letter_path(const struct rules *rules, const struct token *token)
{
    const struct token *first = token;
    for (; token->kind != TOKEN_END && !token_is_spacing(token); token++)
        if (token_is_field(token) ? !could_start_with(rules, token, rules->letters)
                                  : strspn(token->text, rules->letters) < token->length)
            return false;
    return token > first;
}

/* Returns the token after a {path} in letters that is a whole word, otherwise nullptr. A solved
 * board omits that word, so the next word must not look like a path. */
static const struct token *skip_isolated_path(const struct rules *rules)
{
    const struct token *path = answer_template_find(rules->solvable, TOKEN_PATH);
    if (!path || rules->path != PATH_LETTERS ||
        (path > rules->solvable->tokens && !token_is_spacing(path - 1)))
        return nullptr;
    if (token_is_spacing(path + 1))
        return path + 2;
    return path[1].kind == TOKEN_END ? path + 1 : nullptr;
}

[[nodiscard]] static bool check_letter_path(const struct rules *rules, const struct token *path,
                                            struct error *error)
{
    if (could_start_with(rules, path + 1, rules->letters) ||
        (rules->ignore_other_text && (token_is_field(path + 1) || is_word_byte(*path[1].text))))
        return fail_missing_space(path, error);
    const struct token *next = skip_isolated_path(rules);
    if (next && next->kind == TOKEN_END && rules->cases != CASES_ONE) {
        next = answer_template_get_start(rules->solvable);
        if (next->kind == TOKEN_PATH)
            return true; /* the checker tells one path from the next by where it leads */
    }
    return !next || !could_be_letter_path(rules, next) ||
           fail(error, ERROR_INPUT, "template.word-like-path",
                "where the path is empty, the next word could be taken for it; change that word or "
                "the letters");
}

[[nodiscard]] static bool check_list_path(const struct rules *rules, const struct token *path,
                                          struct error *error)
{
    const struct token *after = path + 1;
    if (!after->around_path && after->kind != TOKEN_END &&
        (token_is_field(after) || continues_word(after->text) ||
         (after->text[0] == '.' && (is_answer_digit(after->text[1]) || after->text[1] == '{'))))
        return fail_missing_space(path, error);
    return rules->ignore_other_text || rules_get_path_end(rules) != PATH_END_AMBIGUOUS ||
           fail(error, ERROR_INPUT, "template.ambiguous-end",
                "what follows {path} could be taken for another move; put {count} before the path, "
                "or a label such as 'Case {case}:' before what follows");
}

[[nodiscard]] static bool check_path(const struct rules *rules, struct error *error)
{
    const struct token *path = answer_template_find(rules->solvable, TOKEN_PATH);
    if (!path)
        return true;
    for (const struct token *token = path + 1; token->kind != TOKEN_END; token++)
        if (token->kind == TOKEN_PATH)
            return fail(error, ERROR_INPUT, "template.two-paths",
                        "{path} appears twice; remove one");
    if ((rules->path != PATH_LETTERS || rules->ignore_other_text) &&
        path > rules->solvable->tokens &&
        (token_is_field(path - 1) || is_word_byte(path->text[-1])))
        return fail(error, ERROR_INPUT, "template.no-space-before",
                    "{path} could be read as part of what is before it; put a space between");
    return rules->path == PATH_LETTERS ? check_letter_path(rules, path, error)
                                       : check_list_path(rules, path, error);
}

bool template_check_solvable(const struct rules *rules, struct error *error)
{
    return check_numbers(rules, rules->solvable, error) && check_path(rules, error) &&
           label_check(rules, rules->solvable, error);
}

/* Returns the unsolvable template's output for case 1, for the caller to free. */
static char *format_unsolvable_answer(const struct rules *rules)
{
    struct text answer = {};
    for (const struct token *token = rules->unsolvable->tokens; token->kind != TOKEN_END; token++)
        text_add_bytes(&answer, token_is_field(token) ? "1" : token->text,
                       token_is_field(token) ? 1 : token->length);
    return text_take(&answer);
}

/* Skips a possible path at the start of `text`. A list is assumed to extend to the end. */
static const char *skip_path(const struct rules *rules, const char *text)
{
    if (rules->path == PATH_LETTERS)
        return text + strspn(text, rules->letters);
    while (!text_could_be_move(rules, text)) {
        size_t length = is_answer_spacing(*text) ? 1 : measure_punctuation(text);
        if (length == 0)
            return text;
        text += length;
    }
    return text + strlen(text);
}

/* Matches the start of `text` against `tmpl`, ignoring spacing. Returns the remaining text, or
 * nullptr on a mismatch. Sets `*has_moves` if part of `text` matched as a path. */
static const char *match_template(const struct rules *rules, const struct answer_template *tmpl,
                                  const char *text, bool *has_moves)
{
    for (const struct token *token = tmpl->tokens; token->kind != TOKEN_END; token++) {
        if (token_is_spacing(token) || (token->around_path && rules->path != PATH_LETTERS))
            continue;
        const char *start = text + strspn(text, SPACES);
        if (token->kind == TOKEN_PATH) {
            text = skip_path(rules, start);
            *has_moves = rules->path == PATH_LETTERS && text > start;
            continue;
        }
        if (token_is_field(token)) {
            text = start + (token->kind == TOKEN_CASE ? *start == '1' : strspn(start, DIGITS));
            if (text == start)
                return nullptr;
            continue;
        }
        for (size_t i = 0; i < token->length; i++) {
            text += strspn(text, SPACES);
            if (*text++ != token->text[i])
                return nullptr;
        }
    }
    return text;
}

static bool unsolvable_matches(const struct rules *rules, const struct answer_template *tmpl)
{
    CLEANUP(pointer_free) char *answer = format_unsolvable_answer(rules);
    bool has_moves = false;
    const char *remaining = match_template(rules, tmpl, answer, &has_moves);
    bool matches_all = remaining && !remaining[strspn(remaining, SPACES)];
    /* Among several cases, the words left over could start the next answer. */
    bool matches_prefix = remaining && rules->cases != CASES_ONE && strchr(SPACES, *remaining) &&
                          (has_moves || !answer_template_find(tmpl, TOKEN_PATH));
    return matches_all || (matches_prefix && !rules->ignore_other_text);
}

bool template_check_unsolvable(const struct rules *rules, struct error *error)
{
    const struct answer_template *tmpl = rules->unsolvable;
    if (!tmpl)
        return true;
    if (answer_template_find(tmpl, TOKEN_COUNT) || answer_template_find(tmpl, TOKEN_PATH) ||
        answer_template_find(tmpl, TOKEN_EXPANDED))
        return fail(error, ERROR_INPUT, "template.unsolvable-field",
                    "an unsolvable board has no {count}, {path} or {expanded}; only {case} fits");
    const struct token *after_path = skip_isolated_path(rules);
    bool follows_empty_path =
        after_path && after_path->kind == TOKEN_END && rules->cases != CASES_ONE;
    if ((follows_empty_path && could_be_letter_path(rules, answer_template_get_start(tmpl))) ||
        unsolvable_matches(rules, rules->solvable))
        return fail(error, ERROR_INPUT, "template.like-solvable",
                    "'%.60s' could be the answer to a solvable board, or part of one; choose a "
                    "phrase that cannot, such as -1",
                    tmpl->text);
    return check_numbers(rules, tmpl, error) && label_check(rules, tmpl, error);
}

bool template_check_solved(const struct rules *rules, struct error *error)
{
    const struct answer_template *tmpl = rules->solved;
    if (!tmpl)
        return true;
    if (answer_template_find(tmpl, TOKEN_PATH))
        return fail(error, ERROR_INPUT, "template.solved-path",
                    "a solved board has no {path}; remove it");
    if (rules->unsolvable && unsolvable_matches(rules, tmpl))
        return fail(error, ERROR_INPUT, "template.like-unsolvable",
                    "this could be the answer to an unsolvable board, or part of it; word the two "
                    "differently");
    return check_numbers(rules, tmpl, error) && label_check(rules, tmpl, error);
}
