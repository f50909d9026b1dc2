/* The allowlist for formulas in a LaTeX statement. The host runs LaTeX on the statement, so a
 * formula may use only commands that typeset mathematics, and none that accesses a file. */
#pragma once

#include "common/error.h"

/* The error gives only the cause, such as "it uses \input". */
[[nodiscard]] bool latex_formula_check(const char *formula, struct error *error);
