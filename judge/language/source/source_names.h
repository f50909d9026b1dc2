/* Classifies a student's file by its name. */
#pragma once

#include "common/text/strings.h"

/* The base name without its extension, for the caller to free. */
char *source_copy_stem(const char *name);

/* Whether the shell pattern matches the name, or the part of it beneath some directory. Letter case
 * is ignored, as it is on most students' computers. */
bool source_name_matches(const char *name, const char *pattern);
bool source_name_matches_any(const char *name, const struct strings *patterns);

/* As in test_board.py, SolverTest.java or tests/deep.c. */
bool source_name_is_test(const char *name);
/* A copy or a fragment that an editor left, such as tempCodeRunnerFile.py. */
bool source_name_is_editor_file(const char *name);
