/* The Markdown of statements: CommonMark with tables and $formulas$, in which HTML is only text. */
#pragma once

#include <md4c.h>

#include "common/text/text.h"

constexpr int MARKDOWN_DIALECT = MD_FLAG_NOHTML | MD_FLAG_TABLES | MD_FLAG_LATEXMATHSPANS;

/* The delimiters of an inline formula: $x$ or \(x\), depending on the site's MathJax configuration.
 * A displayed formula is always $$x$$. */
enum formula_delimiters { DELIMITERS_DOLLARS, DELIMITERS_PARENTHESES };

/* Links are not sanitised, so pass only a body from statements_load, which removes unsafe ones. */
void text_add_markdown_as_html(struct text *html, const char *markdown, size_t length,
                               enum formula_delimiters delimiters);

/* Returns the new URL of a link or an image, for the caller to free, or nullptr to keep it. */
typedef char *url_replacer(void *context, const char *url, bool is_image);

/* Appends `markdown` with its URLs replaced and all other bytes unchanged. A URL that contains \ or
 * & cannot be replaced: it is kept, and the function returns false. */
[[nodiscard]] bool markdown_replace_urls(const char *markdown, url_replacer *replace, void *context,
                                         struct text *edited);

/* Appends `markdown` with a backslash before each tag, for a renderer that allows HTML. */
void markdown_escape_tags(const char *markdown, struct text *edited);

bool markdown_has_formula(const char *markdown);
