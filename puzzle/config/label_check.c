#include "puzzle/config/label_check.h"

#include <string.h>

#include "puzzle/path_end.h"

static bool ends_label(const struct token *token)
{
    return token_ends_line(token) || token->kind == TOKEN_PATH;
}

/* Whether a line has a token of this kind before its path, if it has a path. */
static bool label_has(const struct token *line, enum token_kind kind)
{
    while (!ends_label(line) && line->kind != kind)
        line++;
    return line->kind == kind;
}

/* Returns the first token, from `token` on, that the checker requires. */
static const struct token *skip_optional(const struct rules *rules, const struct token *token)
{
    while (token->kind == TOKEN_SPACE ||
           (token->around_path && rules->path != PATH_LETTERS && !token_ends_line(token)))
        token++;
    return token;
}

/* Whether the checker could confuse lines `a` and `b`. The longest label wins, so they collide only
 * if their labels are equal, or one has {path} where the other has what could be a move. */
static bool lines_collide(const struct rules *rules, const struct token *a, const struct token *b)
{
    for (;; a++, b++) {
        a = skip_optional(rules, a);
        b = skip_optional(rules, b);
        if (a->kind == TOKEN_PATH || b->kind == TOKEN_PATH) {
            const struct token *other = a->kind == TOKEN_PATH ? b : a;
            return token_ends_line(other) || token_could_be_move(rules, other);
        }
        if (token_ends_line(a) || token_ends_line(b))
            return token_ends_line(a) && token_ends_line(b);
        bool both_fields = token_is_field(a) && token_is_field(b);
        if (!both_fields && (a->length != b->length || memcmp(a->text, b->text, a->length) != 0))
            return false;
    }
}

/* The line of the solvable template that holds {path}, or nullptr. */
static const struct token *find_path_line(const struct rules *rules)
{
    const struct token *line = answer_template_get_start(rules->solvable);
    while (line->kind != TOKEN_END && !label_has(line, TOKEN_PATH))
        line = token_skip_line(line);
    return line->kind == TOKEN_END ? nullptr : line;
}

[[nodiscard]] static bool check_labelled_line(const struct rules *rules, const struct token *line,
                                              struct error *error)
{
    int length = (int)strcspn(line->text, "\n");
    if (!label_has(line, TOKEN_TEXT))
        return fail(error, ERROR_INPUT, "label.missing",
                    "the line '%.*s' has no label, so 'other_text: ignore' cannot find it; start "
                    "it with one, as in 'moves: {count}' or 'path: {path}'",
                    length, line->text);
    if (rules_require_path(rules) && token_could_be_move(rules, line))
        return fail(error, ERROR_INPUT, "label.like-move",
                    "the start of the line '%.*s' could be taken for a move of the path; start it "
                    "with another word",
                    length, line->text);
    const struct token *path_line = find_path_line(rules);
    if (path_line && path_line != line && lines_collide(rules, line, path_line))
        return fail(
            error, ERROR_INPUT, "label.like-path",
            "the line '%.*s' could be taken for the line with {path}; give it another label",
            length, line->text);
    for (const struct token *other = token_skip_line(line); other->kind != TOKEN_END;
         other = token_skip_line(other))
        if (lines_collide(rules, line, other))
            return fail(error, ERROR_INPUT, "label.repeated",
                        "two lines have the label of '%.*s'; change one", length, line->text);
    return true;
}

bool label_check(const struct rules *rules, const struct answer_template *tmpl, struct error *error)
{
    if (!rules->ignore_other_text)
        return true;
    const struct token *path = answer_template_find(tmpl, TOKEN_PATH);
    const struct token *after = path ? skip_optional(rules, path + 1) : nullptr;
    if (after && !token_ends_line(after) && token_could_be_move(rules, after))
        return fail(
            error, ERROR_INPUT, "label.after-path",
            "what follows {path} could be taken for another move; give it a line with a label");
    const struct token *line = answer_template_get_start(tmpl);
    if (rules->cases != CASES_ONE && !label_has(line, TOKEN_CASE))
        return fail(error, ERROR_INPUT, "label.no-case",
                    "with several cases and 'other_text: ignore', an answer must say which case it "
                    "is for; start it with 'Case {case}:'");
    for (; line->kind != TOKEN_END; line = token_skip_line(line))
        if (!check_labelled_line(rules, line, error))
            return false;
    return true;
}
