/* Reads one language from the language files. */
#pragma once

#include "common/config.h"
#include "judge/language/definition/language.h"

/* The `languages` mapping of each file. The user's may be absent. */
struct language_files {
    struct config_node user;
    struct config_node built_in;
};

/* Fills a zeroed language. Each key comes from the user's file, else the built-in one, else in the
 * same way from the language that this one is `like`. */
[[nodiscard]] bool definition_read(struct language *language, const char *name,
                                   struct language_files files, struct error *error);
void definition_release(struct language *language);
