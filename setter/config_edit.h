/* Small edits to a YAML file that keep every other byte: comments, layout, line ends and encoding.
 * Each function writes the edited `contents` to the empty `edited`. `name` is for messages, and
 * `key` is a top-level key. The new text must be one line of YAML, in ASCII. */
#pragma once

#include "common/config.h"
#include "common/text/strings.h"
#include "common/text/text.h"

/* Replaces the key's value, or adds the key. */
[[nodiscard]] bool config_set_value(const char *name, const struct text *contents, const char *key,
                                    const char *value, struct text *edited, struct error *error);
/* Replaces the value of `item_key`, which must exist, in item `index` of the list at `key`. */
[[nodiscard]] bool config_set_item_value(const char *name, const struct text *contents,
                                         const char *key, size_t index, const char *item_key,
                                         const char *value, struct text *edited,
                                         struct error *error);
/* Appends a mapping of these "key: value" pairs to the key's list, in that list's style. */
[[nodiscard]] bool config_append_item(const char *name, const struct text *contents,
                                      const char *key, const struct strings *pairs,
                                      struct text *edited, struct error *error);
