/* Checks that with `other_text: ignore` each line of a template has a label that identifies it. */
#pragma once

#include "common/error.h"
#include "puzzle/rules.h"

/* Succeeds at once without `ignore_other_text`. The error has no position. */
[[nodiscard]] bool label_check(const struct rules *rules, const struct answer_template *tmpl,
                               struct error *error);
