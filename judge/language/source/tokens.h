/* Source text as tokens, without its comments and spacing. */
#pragma once

#include "judge/language/source/sources.h"

enum source_token_kind {
    TOKEN_NAME,
    TOKEN_KEYWORD,
    TOKEN_LITERAL,  /* a number or a string */
    TOKEN_TEMPLATE, /* a string with names between braces, such as Python's f"{moves}" */
    TOKEN_SYMBOL,
    TOKEN_LINE_END, /* only where the language gives it a meaning */
    TOKEN_INDENT,
    TOKEN_DEDENT,
};

struct source_token {
    const char *start;
    int length;
    enum source_token_kind kind;
};

struct source_tokens {
    struct text text; /* the tokens point into this */
    struct source_token *items;
    size_t count;
    size_t capacity;
};

/* Any bytes give some tokens. Python's docstrings count as comments, and Pascal's words are put in
 * lower case. */
void source_tokens_init(struct source_tokens *tokens, const struct language *language,
                        const struct text *bytes);
void source_tokens_release(struct source_tokens *tokens);

/* The token at `index`. Beyond either end, it is an empty line end. */
struct source_token source_tokens_get(const struct source_tokens *tokens, size_t index);
/* Whether the token is one of `words`, which are separated by single spaces. */
bool source_token_is(struct source_token token, const char *words);
