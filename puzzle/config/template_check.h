/* Rejects answer templates with ambiguous output. The caller adds the file, line and key. */
#pragma once

#include "common/error.h"
#include "puzzle/rules.h"

constexpr int TEMPLATE_MAX_BYTES = 500;

/* Call this on each template first: its length, its characters and the names of its fields. */
[[nodiscard]] bool template_check_text(const struct answer_template *tmpl, struct error *error);

[[nodiscard]] bool template_check_solvable(const struct rules *rules, struct error *error);
/* Both are true if the rules have no such template. */
[[nodiscard]] bool template_check_unsolvable(const struct rules *rules, struct error *error);
[[nodiscard]] bool template_check_solved(const struct rules *rules, struct error *error);
