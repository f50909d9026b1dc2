#include "puzzle/answer_template.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "puzzle/characters.h"

const char *const template_field_names[] = {"{case}", "{count}", "{expanded}", "{path}", NULL};

/* Returns the field, or else the single character, at the start of `text`. */
static struct token template_read_token(const char *text)
{
    struct token token = {TOKEN_TEXT, text, 1, false};
    for (int i = 0; template_field_names[i]; i++) {
        if (string_starts_with(text, template_field_names[i])) {
            token.kind = (enum token_kind)(TOKEN_CASE + i);
            token.length = strlen(template_field_names[i]);
            return token;
        }
    }
    if (is_answer_spacing(*text)) {
        token.kind = *text == '\n' ? TOKEN_LINE_BREAK : TOKEN_SPACE;
    } else if (measure_punctuation(text) > 0) {
        token.kind = TOKEN_PUNCTUATION;
        token.length = measure_punctuation(text);
    }
    return token;
}

/* Sets `around_path` on one side of the {path} at `index`; `step` is -1 or 1. */
static void template_mark_around(struct token *tokens, long index, long step)
{
    for (index += step; index >= 0; index += step) {
        struct token *token = &tokens[index];
        token->around_path = token_is_spacing(token) || token->kind == TOKEN_PUNCTUATION;
        if (!token->around_path || token->kind == TOKEN_LINE_BREAK)
            return;
    }
}

struct answer_template *answer_template_create(const char *text)
{
    struct answer_template *tmpl = ALLOCATE(struct answer_template, 1);
    tmpl->text = string_copy(text);
    tmpl->tokens = ALLOCATE(struct token, strlen(text) + 1);
    long count = 0;
    for (const char *cursor = tmpl->text; *cursor;) {
        struct token token = template_read_token(cursor),
                     *last = &tmpl->tokens[count ? count - 1 : 0];
        cursor += token.length;
        if (token_is_spacing(last) && token_is_spacing(&token)) {
            last->kind = token.kind == TOKEN_LINE_BREAK ? token.kind : last->kind;
            last->length += token.length;
        } else if (token_is_literal(last) && last->kind == token.kind) {
            last->length += token.length;
        } else {
            tmpl->tokens[count++] = token;
        }
    }
    tmpl->tokens[count].text = "";
    for (long cursor = 0; cursor < count; cursor++) {
        if (tmpl->tokens[cursor].kind == TOKEN_PATH) {
            template_mark_around(tmpl->tokens, cursor, -1);
            template_mark_around(tmpl->tokens, cursor, 1);
        }
    }
    return tmpl;
}

void answer_template_destroy(struct answer_template *tmpl)
{
    if (!tmpl)
        return;
    free(tmpl->text);
    free(tmpl->tokens);
    free(tmpl);
}

const struct token *answer_template_find(const struct answer_template *tmpl, enum token_kind kind)
{
    for (const struct token *token = tmpl->tokens; token->kind != TOKEN_END; token++)
        if (token->kind == kind)
            return token;
    return NULL;
}

const struct token *answer_template_get_start(const struct answer_template *tmpl)
{
    return token_is_spacing(tmpl->tokens) ? tmpl->tokens + 1 : tmpl->tokens;
}

const struct token *token_skip_line(const struct token *token)
{
    while (!token_ends_line(token))
        token++;
    return token->kind == TOKEN_END ? token : token + 1;
}
