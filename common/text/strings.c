#include "common/text/strings.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/text/text.h"

void strings_add(struct strings *list, const char *string)
{
    strings_add_owned(list, string_copy(string));
}

void strings_add_owned(struct strings *list, char *string)
{
    RESERVE(char *, list->items, list->capacity, list->count + 2);
    list->items[list->count++] = string;
    list->items[list->count] = nullptr;
}

bool strings_contain(const struct strings *list, const char *string)
{
    for (size_t i = 0; i < list->count; i++)
        if (string_equals(list->items[i], string))
            return true;
    return false;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void strings_sort(struct strings *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_strings);
}

void strings_release(struct strings *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (struct strings){};
}
