/* The languages that messages can be shown in. Their catalogues are built into the program, and the
 * C library's locale is never set, so numbers and patterns mean the same everywhere. */
#pragma once

#include "common/error.h"
#include "common/i18n/catalogue.h"

enum locale { LOCALE_EN, LOCALE_ZH };

/* Takes "en" or "zh", alone or at the start of a name such as "zh_CN.UTF-8" or "en-GB". */
[[nodiscard]] bool locale_parse(const char *name, enum locale *locale, struct error *error);
/* From TILEJUDGE_LOCALE, which must be valid; else from the first of LC_ALL, LC_MESSAGES and LANG
 * that is set, where a language that we lack means English. */
[[nodiscard]] bool locale_from_environment(enum locale *locale, struct error *error);

/* The name of this thread's language: "en" or "zh". */
const char *locale_get_name(void);

/* Read on first use, and kept until the process ends. */
const struct catalogue *locale_get_catalogue(enum locale locale);
