/* Source transformations that combine a student's code with the problem's prelude and driver. */
#pragma once

#include "judge/language/build/program.h"
#include "judge/language/source/source_roles.h"

/* Puts the prelude into the entry file's text, as early as the language allows. */
void source_insert_prelude(const struct language *language, const struct source *prelude,
                           struct text *source, struct prelude_position *position);

/* Renames the student's main function to `language->unused_main`. */
void source_rename_main(const struct language *language, struct text *source);

/* Adapts a Java driver to the student's files that `compiled` marks. The driver joins the entry
 * file's package if it uses a student's class, and its own classes are renamed where they clash.
 * Line numbers do not change. */
void source_adapt_java_driver(const struct source_roles *roles, const bool compiled[], size_t entry,
                              struct text *driver);
