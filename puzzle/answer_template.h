/* An answer template, such as "Case {case}: {count}", split into tokens when a problem is loaded.
 * Everything that reads, writes or checks answers works on the tokens. */
#ifndef PUZZLE_ANSWER_TEMPLATE_H
#define PUZZLE_ANSWER_TEMPLATE_H

#include "common/text/text.h"

enum token_kind {
    TOKEN_END,
    TOKEN_SPACE,       /* a run of spaces and tabs */
    TOKEN_LINE_BREAK,  /* a run of spacing with at least one line break */
    TOKEN_TEXT,        /* a run of other characters */
    TOKEN_PUNCTUATION, /* a run of commas, quotes and brackets */
    TOKEN_CASE,
    TOKEN_COUNT,
    TOKEN_EXPANDED,
    TOKEN_PATH
};

/* The fields' names, indexed by kind - TOKEN_CASE; NULL-terminated. */
extern const char *const template_field_names[];

struct token {
    enum token_kind kind;
    const char *text; /* within the template's text */
    size_t length;
    /* Spacing or punctuation that touches {path}, up to a line break: the brackets in "[{path}]".
     * Where a path is a list, the jury writes these but the checker does not require them. */
    bool around_path;
};

struct answer_template {
    char *text;
    struct token *tokens; /* the last is TOKEN_END */
};

/* Never fails: an unknown field stays text, which template_check_text rejects. */
struct answer_template *answer_template_create(const char *text);
void answer_template_destroy(struct answer_template *tmpl);

/* Returns the first token of `kind`, or NULL. */
const struct token *answer_template_find(const struct answer_template *tmpl, enum token_kind kind);
/* Returns the first token that is not spacing. */
const struct token *answer_template_get_start(const struct answer_template *tmpl);
/* Returns the first token of the next line, or the TOKEN_END. */
const struct token *token_skip_line(const struct token *token);

static inline bool token_is_spacing(const struct token *token)
{
    return token->kind == TOKEN_SPACE || token->kind == TOKEN_LINE_BREAK;
}

static inline bool token_is_literal(const struct token *token)
{
    return token->kind == TOKEN_TEXT || token->kind == TOKEN_PUNCTUATION;
}

static inline bool token_is_field(const struct token *token)
{
    return token->kind >= TOKEN_CASE;
}

static inline bool token_ends_line(const struct token *token)
{
    return token->kind == TOKEN_END || token->kind == TOKEN_LINE_BREAK;
}

#endif
