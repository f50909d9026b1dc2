#include "class/roster/match.h"

#include <ctype.h>
#include <string.h>

#include "class/roster/name_key.h"
#include "common/cleanup.h"

/* A short number within a name is more likely the assignment's, as in "lab2", than an id. */
constexpr int MIN_EMBEDDED_ID_BYTES = 4;
constexpr int MAX_WORDS_SEARCHED = 40;

static struct match make_match(enum match_kind kind, size_t found)
{
    return (struct match){roster_is_entry(found) ? kind : MATCH_NONE, found};
}

struct substring_matches {
    size_t by_id;
    size_t by_name;
    bool has_shared_name; /* a name that several students have */
};

/* Returns true if `key` matches any student. A shared name is left for an id to disambiguate. */
static bool look_up_words(const struct roster *roster, const char *key,
                          struct substring_matches *found)
{
    size_t id = strlen(key) >= MIN_EMBEDDED_ID_BYTES ? roster_look_up_folded(roster, KEY_ID, key)
                                                     : ROSTER_NOT_FOUND;
    if (roster_is_entry(id) && strpbrk(key, DIGITS)) {
        found->by_id = roster_combine_matches(found->by_id, id);
        return true;
    }
    size_t name = roster_look_up_folded(roster, KEY_NAME, key);
    if (name == ROSTER_NOT_FOUND)
        name = roster_look_up_folded(roster, KEY_REORDERED_NAME, key);
    /* A user name without digits can be a part of somebody else's name, so it counts as a name. */
    name = roster_combine_matches(name, id);
    if (roster_is_entry(name))
        found->by_name = roster_combine_matches(found->by_name, name);
    found->has_shared_name |= name == ROSTER_AMBIGUOUS;
    return name != ROSTER_NOT_FOUND;
}

/* Looks up every range of words, except those inside a longer range that matched. */
static struct match match_substring(const struct roster *roster, const char *text)
{
    CLEANUP(strings_release) struct strings words = name_split_words(text);
    size_t count = words.count < MAX_WORDS_SEARCHED ? words.count : MAX_WORDS_SEARCHED;
    struct substring_matches found = {ROSTER_NOT_FOUND, ROSTER_NOT_FOUND, false};
    for (size_t first = 0, covered = 0; first < count; first++) {
        for (size_t end = count; end > first && end > covered; end--) {
            CLEANUP(pointer_free) char *key = name_join_words(&words, first, end);
            if (look_up_words(roster, key, &found))
                covered = end;
        }
    }
    if (found.by_id == ROSTER_NOT_FOUND)
        return make_match(MATCH_PART_OF_NAME, found.by_name);
    if (found.by_id == ROSTER_AMBIGUOUS)
        return make_match(MATCH_NONE, ROSTER_AMBIGUOUS);
    bool disagree = roster_is_entry(found.by_name)
                        ? found.by_name != found.by_id
                        : found.has_shared_name && !match_agrees_in_name(roster, found.by_id, text);
    return make_match(disagree ? MATCH_ID_AGAINST_NAME : MATCH_ID_WITHIN, found.by_id);
}

/* Looks up an id without its trailing number, as in "12 (3)" or "liwei-2", which may be a copy
 * count. */
static size_t find_without_last_number(const struct roster *roster, const char *text)
{
    size_t end = strlen(text);
    end -= end > 0 && text[end - 1] == ')';
    size_t start = end;
    while (start > 0 && isdigit((unsigned char)text[start - 1]))
        start--;
    size_t length = start;
    while (length > 0 && strchr(" (-_", text[length - 1]))
        length--;
    if (start == end || length == start)
        return ROSTER_NOT_FOUND;
    CLEANUP(pointer_free) char *prefix = string_printf("%.*s", (int)length, text);
    return roster_look_up(roster, KEY_ID, prefix);
}

static struct match match_full_text(const struct roster *roster, const char *text)
{
    size_t found = roster_find(roster, text);
    /* With punctuation removed, "12 (3)" would match student 123. */
    if (roster_is_entry(found) && roster_look_up_exact(roster, KEY_ID, text) != found)
        found = roster_combine_matches(found, find_without_last_number(roster, text));
    return make_match(roster_look_up(roster, KEY_ID, text) == found ? MATCH_ID : MATCH_NAME, found);
}

struct match match_text(const struct roster *roster, const char *text)
{
    if (roster->count == 0)
        return make_match(MATCH_NONE, ROSTER_NOT_FOUND);
    struct match full = match_full_text(roster, text);
    if (full.entry != ROSTER_NOT_FOUND)
        return full;
    struct match partial = match_substring(roster, text);
    if (partial.kind == MATCH_ID_WITHIN || partial.kind == MATCH_ID_AGAINST_NAME)
        return partial;
    /* A second download is called "ada (1)", and some teachers ask for the email address. */
    CLEANUP(pointer_free) char *start = string_printf("%.*s", (int)strcspn(text, "(@"), text);
    full = match_full_text(roster, start);
    return full.entry != ROSTER_NOT_FOUND ? full : partial;
}

struct match match_username(const struct roster *roster, const char *username)
{
    size_t found = roster_look_up_exact(roster, KEY_USERNAME, username);
    if (found == ROSTER_NOT_FOUND)
        found = roster_look_up_exact(roster, KEY_ID, username);
    if (roster_is_entry(found))
        return make_match(MATCH_PLATFORM_ID, found);
    /* "zz-moth" and "zzmoth" are different accounts, so an inexact match is only partial. */
    struct match match = match_text(roster, username);
    if (match.kind == MATCH_ID)
        match.kind = MATCH_PART_OF_NAME;
    else if (match.kind == MATCH_NAME && roster->entries[match.entry].has_username)
        match.kind = MATCH_NAME_AGAINST_ID;
    return match;
}

bool match_agrees_in_name(const struct roster *roster, size_t entry, const char *name)
{
    const struct roster_entry *student = &roster->entries[entry];
    if (student->id && string_equals(student->name, student->id))
        return true;
    CLEANUP(roster_release) struct roster single_roster = {};
    roster_add(&single_roster, student->name, nullptr);
    return match_text(&single_roster, name).kind != MATCH_NONE;
}

struct match match_person(const struct roster *roster, const char *name, const char *platform_id)
{
    size_t by_name = roster_find_name(roster, name);
    if (platform_id) {
        size_t found = roster_look_up_exact(roster, KEY_PLATFORM_ID, platform_id);
        if (roster_is_entry(found))
            return make_match(MATCH_PLATFORM_ID, found);
        /* In another system's roster, the same number may be a different student's by chance. */
        found = roster_look_up_exact(roster, KEY_ID, platform_id);
        if (roster_is_entry(found) && roster->columns.system == ROSTER_PLAIN &&
            (by_name == ROSTER_NOT_FOUND || match_agrees_in_name(roster, found, name)))
            return make_match(MATCH_ID, found);
    }
    return by_name != ROSTER_NOT_FOUND ? make_match(MATCH_NAME, by_name) : match_text(roster, name);
}

const char *match_kind_to_string(enum match_kind kind)
{
    if (kind == MATCH_NONE)
        return nullptr;
    if (kind == MATCH_PART_OF_NAME)
        return "part-of-name";
    return kind == MATCH_NAME || kind == MATCH_NAME_AGAINST_ID ? "name" : "id";
}
