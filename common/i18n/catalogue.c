#include "common/i18n/catalogue.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/text/text.h"

const struct catalogue english_catalogue = {};

static const char *skip_line(const char *line)
{
    line = strchrnul(line, '\n');
    return line + (*line != '\0');
}

/* Joins the quoted string on this line with those that continue it on the next lines. */
static char *read_string(const char *line)
{
    struct text string = {};
    for (const char *cursor = strchrnul(line, '"'); *cursor == '"'; cursor = skip_line(cursor)) {
        for (cursor++; *cursor && *cursor != '"'; cursor++) {
            bool escaped = cursor[0] == '\\' && cursor[1];
            cursor += escaped;
            if (escaped && (*cursor == 'n' || *cursor == 't'))
                text_add_char(&string, *cursor == 'n' ? '\n' : '\t');
            else
                text_add_char(&string, *cursor);
        }
    }
    return text_take(&string);
}

static int compare_ids(const void *a, const void *b)
{
    return strcmp(((const struct translation *)a)->id, ((const struct translation *)b)->id);
}

static void add_entry(struct catalogue *catalogue, const char *id_line, const char *format_line)
{
    CLEANUP(pointer_free) char *format = read_string(format_line);
    if (!*format)
        return;
    RESERVE(struct translation, catalogue->items, catalogue->capacity, catalogue->count + 1);
    catalogue->items[catalogue->count++] =
        (struct translation){read_string(id_line), TAKE_POINTER(format)};
}

void catalogue_init(struct catalogue *catalogue, const char *po)
{
    *catalogue = (struct catalogue){};
    const char *id_line = nullptr;
    bool fuzzy = false;
    for (const char *line = po; *line; line = skip_line(line)) {
        if (string_starts_with(line, "#, fuzzy")) {
            fuzzy = true;
        } else if (string_starts_with(line, "msgctxt ")) {
            id_line = line;
        } else if (string_starts_with(line, "msgstr ")) {
            if (id_line && !fuzzy)
                add_entry(catalogue, id_line, line);
            id_line = nullptr;
            fuzzy = false;
        }
    }
    if (catalogue->count > 0)
        qsort(catalogue->items, catalogue->count, sizeof *catalogue->items, compare_ids);
}

void catalogue_release(struct catalogue *catalogue)
{
    for (size_t i = 0; i < catalogue->count; i++) {
        free(catalogue->items[i].id);
        free(catalogue->items[i].format);
    }
    free(catalogue->items);
    *catalogue = (struct catalogue){};
}

const char *catalogue_find(const struct catalogue *catalogue, const char *id)
{
    if (catalogue->count == 0)
        return nullptr;
    struct translation key = {.id = (char *)id};
    const struct translation *found =
        bsearch(&key, catalogue->items, catalogue->count, sizeof key, compare_ids);
    return found ? found->format : nullptr;
}
