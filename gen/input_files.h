/* A group's `files`: existing inputs in the problem's directory, each of which becomes one test. */
#pragma once

#include "common/text/strings.h"
#include "gen/plan.h"

/* Reads the files that `patterns` match, and sets the group's `files`, `boards`, `tests` and
 * `cases`. Spacing and a byte-order mark are ignored, since tests are rewritten from the boards. */
[[nodiscard]] bool input_files_read(struct group *group, const struct rules *rules,
                                    struct config_node patterns, struct error *error);

/* Rejects a pattern that would match the tests that `tilejudge build` writes to data/. */
[[nodiscard]] bool input_files_check_patterns(const struct plan *plan, struct config_node patterns,
                                              struct error *error);

/* Returns the length of `path` without its extension, such as ".in". */
size_t get_stem_length(const char *path);
/* Whether `name` is `input` with its extension replaced by .ans or .out, ignoring their case. */
bool is_answer_to(const char *name, const char *input);

/* Sorts in natural order: 2.in before 10.in. */
void sort_test_names(struct strings *names);
