#include "common/i18n/locale.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "common/assets.h"
#include "common/cleanup.h"
#include "common/i18n/translate.h"
#include "common/text/choice.h"

static const char *const names[] = {[LOCALE_EN] = "en", [LOCALE_ZH] = "zh", nullptr};

bool locale_parse(const char *name, enum locale *locale, struct error *error)
{
    CLEANUP(pointer_free) char *language = string_printf("%.*s", (int)strcspn(name, "_-.@"), name);
    int index = choice_find(names, language);
    if (index < 0)
        return fail(error, ERROR_INPUT, "locale.unknown", "unknown locale '%.60s'; use en or zh",
                    name);
    *locale = (enum locale)index;
    return true;
}

static const char *get_nonempty_variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : nullptr;
}

bool locale_from_environment(enum locale *locale, struct error *error)
{
    const char *name = get_nonempty_variable("TILEJUDGE_LOCALE");
    if (name)
        return locale_parse(name, locale, error) || fail_within(error, "TILEJUDGE_LOCALE");
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG", nullptr};
    for (const char *const *variable = variables; !name && *variable; variable++)
        name = get_nonempty_variable(*variable);
    struct error unknown;
    if (!name || !locale_parse(name, locale, &unknown))
        *locale = LOCALE_EN;
    return true;
}

static struct catalogue chinese;

const char *locale_get_name(void)
{
    return names[translate_get_catalogue() == &chinese ? LOCALE_ZH : LOCALE_EN];
}

static void load_chinese(void)
{
    catalogue_init(&chinese, asset_find("common/i18n/zh.po")->text);
}

const struct catalogue *locale_get_catalogue(enum locale locale)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (locale == LOCALE_EN)
        return &english_catalogue;
    pthread_once(&once, load_chinese);
    return &chinese;
}
