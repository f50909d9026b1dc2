/* The first few of many names, for a warning that is about all of them. */
#pragma once

#include "common/text/text.h"

constexpr int MAX_NAMES_SHOWN = 5;

/* All zero is the empty list. */
struct name_list {
    size_t count;
    struct text shown; /* "Ada; Bob; ..." */
};

void name_list_add(struct name_list *list, const char *name);
const char *name_list_get_text(const struct name_list *list);
void name_list_release(struct name_list *list);
