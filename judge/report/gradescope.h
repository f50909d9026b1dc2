/* Gradescope's results.json for one submission, with an entry for each group. Hidden groups show
 * only verdicts. The texts that students read are in the current language. */
#pragma once

#include "judge/grade/record.h"

[[nodiscard]] bool gradescope_write(const char *path, const struct submission_record *record,
                                    struct error *error);
void gradescope_add(struct text *json, const struct submission_record *record);
