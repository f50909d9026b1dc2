/* A statement in the LaTeX of the ICPC package format. Nothing that the setter wrote becomes a
 * command, except in a formula that latex_formula_check allows. */
#pragma once

#include "judge/problem/statement.h"

/* For the legacy format, which reads the problem's name from its statement. */
void text_add_latex_title(struct text *latex, const char *title);
/* The images of `statements` must be in the same directory as the LaTeX file. Warns of markup that
 * it cannot convert. */
void text_add_markdown_as_latex(struct text *latex, const char *markdown,
                                const struct statements *statements);
