#include "judge/language/definition/language.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "common/assets.h"
#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/memory.h"
#include "common/text/choice.h"
#include "judge/language/definition/definition.h"

char *languages_get_user_file(void)
{
    const char *config_home = getenv("XDG_CONFIG_HOME");
    if (config_home && config_home[0] == '/')
        return path_join(config_home, "tilejudge/languages.yaml");
    const char *home = getenv("HOME");
    return home && home[0] == '/' ? path_join(home, ".config/tilejudge/languages.yaml") : nullptr;
}

[[nodiscard]] static bool read_root(struct config *config, struct config_node *languages,
                                    struct error *error)
{
    static const char *const keys[] = {"format", "languages", nullptr};
    struct config_node root = config_get_root(config);
    struct config_node format = config_get_member(root, "format");
    long number = 0;
    if (!config_read_number(format, 1, INT32_MAX, &number, error))
        return false;
    if (number > LANGUAGES_FORMAT)
        return fail_config(error, format, "languages.newer-format", "%ld needs a newer tilejudge",
                           number);
    if (!config_expect_keys(root, keys, error))
        return false;
    if (!number)
        return fail_config(error, format, "languages.no-format", "start the file with 'format: %d'",
                           LANGUAGES_FORMAT);
    *languages = config_get_member(root, "languages");
    if (!config_is_present(*languages) || config_is_null(*languages) ||
        config_is_mapping(*languages))
        return true;
    return fail_config(error, *languages, "languages.not-a-mapping",
                       "expected a name and its settings for each language");
}

[[nodiscard]] static bool read_definitions(struct languages *languages, struct language_files files,
                                           struct error *error)
{
    size_t built_in = config_count_items(files.built_in);
    size_t total = built_in + config_count_items(files.user);
    languages->items = ALLOCATE(struct language, total);
    for (size_t i = 0; i < total; i++) {
        struct config_node entry = i < built_in ? config_get_item(files.built_in, i)
                                                : config_get_item(files.user, i - built_in);
        if (i >= built_in && config_is_present(config_get_member(files.built_in, entry.key)))
            continue;
        if (!definition_read(&languages->items[languages->count++], entry.key, files, error))
            return false;
    }
    return true;
}

[[nodiscard]] static bool read_with_user_file(struct languages *languages,
                                              struct language_files files, struct error *error)
{
    CLEANUP(pointer_free) char *path = languages_get_user_file();
    if (!path || access(path, F_OK) != 0)
        return read_definitions(languages, files, error);
    struct config user;
    if (!config_load(&user, path, error))
        return false;
    bool ok = read_root(&user, &files.user, error) && read_definitions(languages, files, error);
    config_release(&user);
    return ok;
}

bool languages_load(struct languages *languages, struct error *error)
{
    *languages = (struct languages){};
    const struct asset *file = asset_find("judge/language/definition/languages.yaml");
    struct config built_in;
    if (!config_parse(&built_in, file->path, file->text, strlen(file->text), error))
        return false;
    struct language_files files = {};
    bool ok = read_root(&built_in, &files.built_in, error) &&
              read_with_user_file(languages, files, error);
    config_release(&built_in);
    if (!ok)
        languages_release(languages);
    return ok;
}

void languages_release(struct languages *languages)
{
    for (size_t i = 0; i < languages->count; i++)
        definition_release(&languages->items[i]);
    free(languages->items);
    *languages = (struct languages){};
}

void languages_hide(struct languages *languages, const char *path)
{
    CLEANUP(pointer_free) char *absolute = realpath(path, nullptr);
    for (size_t i = 0; absolute && i < languages->count; i++)
        strings_add(&languages->items[i].hidden, absolute);
}

bool languages_find(const struct languages *languages, const char *name,
                    const struct language **language, struct error *error)
{
    CLEANUP(pointer_free) const char **names = ALLOCATE(const char *, languages->count + 1);
    for (size_t i = 0; i < languages->count; i++)
        names[i] = languages->items[i].name;
    int index = 0;
    if (!choice_parse(names, name, "language", &index, error))
        return false;
    *language = &languages->items[index];
    return true;
}

bool extension_is_among(const char *file, const struct strings *extensions)
{
    const char *extension = strrchr(file, '.');
    for (size_t i = 0; extension && i < extensions->count; i++)
        if (strcasecmp(extension, extensions->items[i]) == 0)
            return true;
    return false;
}

const struct language *languages_find_default(const struct languages *languages, const char *file)
{
    const struct language *found = nullptr;
    for (size_t i = 0; i < languages->count; i++) {
        const struct language *language = &languages->items[i];
        if (extension_is_among(file, &language->extensions) && (!found || language->is_default))
            found = language;
    }
    return found;
}

bool language_links_all_sources(const struct language *language)
{
    return strings_contain(&language->compile, "{sources}") ||
           strings_contain(&language->compile, "{units}");
}

bool language_is_interpreted(const struct language *language)
{
    for (size_t i = 0; i < language->run.count; i++)
        if (strstr(language->run.items[i], "{main}"))
            return true;
    return false;
}

int64_t language_get_time_limit(const struct language *language, int64_t time_ms)
{
    return time_ms * language->allowance.time_factor + language->allowance.extra_time_ms;
}

int64_t language_get_memory_limit(const struct language *language, int64_t memory_bytes)
{
    return memory_bytes + language->allowance.extra_memory_bytes;
}
