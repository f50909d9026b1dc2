/* A problem's statements: statement.md, which is in English, and each statement.LANGUAGE.md. */
#pragma once

#include "judge/problem/markdown.h"
#include "judge/problem/problem.h"

struct statement {
    char *language; /* "en", "zh", "pt-BR" */
    char *title;
    char *body; /* Markdown without the title: UTF-8, with a line feed after each line */
};

struct statement_image {
    char *name;         /* such as "image-1.png"; its URL in the statements' bodies */
    const char *format; /* "png" or "jpeg" */
    struct text bytes;
};

struct statements {
    struct statement *items; /* English first */
    size_t count;
    struct statement_image *images;
    size_t image_count;
    size_t image_capacity;
};

/* Loads the statement in `requested_language`, or all if it is nullptr, with their images. Links
 * that could run a script are removed. A problem without a statement gets a warning and an empty
 * one. */
[[nodiscard]] bool statements_load(struct statements *statements, const struct problem *problem,
                                   const char *requested_language, struct error *error);
void statements_release(struct statements *statements);

/* Returns the image whose `name` is `url`, or nullptr. */
const struct statement_image *statements_find_image(const struct statements *statements,
                                                    const char *url);
void text_add_base64(struct text *text, const struct text *bytes);
/* Appends the body as HTML, with its images embedded. */
void statement_add_html(struct text *html, const struct statements *statements,
                        const struct statement *statement, enum formula_delimiters delimiters);
