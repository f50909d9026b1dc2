#include "class/roster/roster.h"

#include <stdlib.h>

#include "class/roster/name_key.h"
#include "common/cleanup.h"
#include "common/memory.h"

/* Each kind of key is indexed in up to three forms. */
enum key_form { EXACT, FOLDED, SORTED_WORDS };
constexpr int MAX_ROTATIONS = 8;

size_t roster_combine_matches(size_t a, size_t b)
{
    if (a == ROSTER_NOT_FOUND || b == ROSTER_NOT_FOUND)
        return a == ROSTER_NOT_FOUND ? b : a;
    return a == b ? a : ROSTER_AMBIGUOUS;
}

static char *format_index_key(enum roster_key kind, enum key_form form, const char *key)
{
    return string_printf("%d%d%s", kind, form, key);
}

/* Frees `key`. */
static size_t index_get(const struct roster *roster, enum roster_key kind, enum key_form form,
                        char *key)
{
    CLEANUP(pointer_free) char *full_key = format_index_key(kind, form, key);
    free(key);
    const size_t *entry = string_map_find(&roster->index, full_key);
    return entry ? *entry : ROSTER_NOT_FOUND;
}

/* Frees `key`. */
static void index_put(struct roster *roster, enum roster_key kind, enum key_form form, char *key,
                      size_t entry)
{
    CLEANUP(pointer_free) char *full_key = format_index_key(kind, form, key);
    if (*key) {
        size_t *indexed = string_map_insert(&roster->index, full_key, entry);
        *indexed = roster_combine_matches(*indexed, entry);
    }
    free(key);
}

static char *name_to_sorted_key(const char *name)
{
    CLEANUP(strings_release) struct strings words = name_split_words(name);
    strings_sort(&words);
    return name_join_words(&words, 0, words.count);
}

/* Canvas writes a name without spaces, so its words cannot be sorted. But the family name only
 * moves from one end to the other, so the rotations of the name cover that. */
static void add_reordered_keys(struct roster *roster, size_t entry, const char *name)
{
    index_put(roster, KEY_REORDERED_NAME, SORTED_WORDS, name_to_sorted_key(name), entry);
    CLEANUP(strings_release) struct strings words = name_split_words(name);
    for (size_t first = 1; first < words.count && first <= MAX_ROTATIONS; first++) {
        CLEANUP(pointer_free) char *tail = name_join_words(&words, first, words.count);
        CLEANUP(pointer_free) char *head = name_join_words(&words, 0, first);
        index_put(roster, KEY_REORDERED_NAME, FOLDED, string_printf("%s%s", tail, head), entry);
    }
}

void roster_add_key(struct roster *roster, size_t entry, enum roster_key kind, const char *text)
{
    index_put(roster, kind, EXACT, name_to_exact_key(text), entry);
    index_put(roster, kind, FOLDED, name_to_folded_key(text), entry);
    if (kind == KEY_USERNAME)
        roster_add_key(roster, entry, KEY_ID, text);
    if (kind == KEY_NAME)
        add_reordered_keys(roster, entry, text);
}

size_t roster_add(struct roster *roster, const char *name, const char *id)
{
    size_t entry = roster->count++;
    RESERVE(struct roster_entry, roster->entries, roster->capacity, roster->count);
    roster->entries[entry] =
        (struct roster_entry){.name = string_copy(name), .id = string_copy(id)};
    roster_add_key(roster, entry, KEY_NAME, name);
    if (id)
        roster_add_key(roster, entry, KEY_ID, id);
    return entry;
}

void roster_release(struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++) {
        free(roster->entries[i].name);
        free(roster->entries[i].id);
    }
    free(roster->entries);
    string_map_release(&roster->index);
    csv_release(&roster->csv);
    free(roster->entry_of_row);
    *roster = (struct roster){};
}

size_t roster_look_up_exact(const struct roster *roster, enum roster_key kind, const char *text)
{
    return index_get(roster, kind, EXACT, name_to_exact_key(text));
}

size_t roster_look_up_folded(const struct roster *roster, enum roster_key kind, const char *key)
{
    return index_get(roster, kind, FOLDED, string_copy(key));
}

size_t roster_look_up(const struct roster *roster, enum roster_key kind, const char *text)
{
    size_t found = roster_look_up_exact(roster, kind, text);
    return found != ROSTER_NOT_FOUND ? found
                                     : index_get(roster, kind, FOLDED, name_to_folded_key(text));
}

size_t roster_find_name(const struct roster *roster, const char *name)
{
    size_t found = roster_look_up(roster, KEY_NAME, name);
    if (found != ROSTER_NOT_FOUND)
        return found;
    return roster_combine_matches(
        roster_look_up(roster, KEY_REORDERED_NAME, name),
        index_get(roster, KEY_REORDERED_NAME, SORTED_WORDS, name_to_sorted_key(name)));
}

size_t roster_find(const struct roster *roster, const char *text)
{
    size_t found = roster_look_up_exact(roster, KEY_ID, text);
    if (found != ROSTER_NOT_FOUND)
        return found;
    /* "Li Wei" folds to the user name "liwei", which must not disambiguate two equal names. */
    return roster_combine_matches(roster_look_up(roster, KEY_ID, text),
                                  roster_find_name(roster, text));
}
