/* Picking one word from a nullptr-terminated list, with the likely fix for a mistyped one. */
#pragma once

#include "common/error.h"

/* The index of `word`, or -1. */
int choice_find(const char *const names[], const char *word);
/* The name that `word` is probably a typo for, or nullptr. */
const char *choice_find_closest(const char *const names[], const char *word);
/* As choice_find; the error reads "unknown WHAT 'word'" and offers the alternatives. */
[[nodiscard]] bool choice_parse(const char *const names[], const char *word, const char *what,
                                int *index, struct error *error);
