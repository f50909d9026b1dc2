/* Normalizes names and ids for comparison. The caller frees each result. */
#pragma once

#include "common/text/strings.h"

#define DIGITS "0123456789"

/* Normalizes case, width and Unicode composition: "JOSÉ" gives "josé". */
char *name_to_exact_key(const char *text);
/* Also removes accents, spaces and punctuation: "García, José" gives "garciajose". */
char *name_to_folded_key(const char *text);
/* Splits the folded key at punctuation, and between digits and letters. */
struct strings name_split_words(const char *text);
/* Concatenates the words with indexes in [first, end). */
char *name_join_words(const struct strings *words, size_t first, size_t end);
