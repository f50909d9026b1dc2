/* A list of owned strings, ready to be an argument vector. */
#pragma once

#include <stddef.h>

/* All zero is the empty list. Once `items` is set, a nullptr follows the last. */
struct strings {
    char **items;
    size_t count;
    size_t capacity;
};

void strings_add(struct strings *list, const char *string);
/* Takes over an allocated string. */
void strings_add_owned(struct strings *list, char *string);
bool strings_contain(const struct strings *list, const char *string);
/* By bytes, whatever the locale. */
void strings_sort(struct strings *list);
void strings_release(struct strings *list);
