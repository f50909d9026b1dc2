/* The keys of a group that change how a program is called or judged, for copying to a new group. */
#pragma once

#include "common/error.h"
#include "common/text/strings.h"
#include "common/text/text.h"

/* Appends "key: value" to `pairs` for each such key of group `index`, in a fixed order and each as
 * one line of ASCII. `contents` is a valid puzzle.yaml; `name` is for messages. */
[[nodiscard]] bool copy_group_keys(const char *name, const struct text *contents, size_t index,
                                   struct strings *pairs, struct error *error);
