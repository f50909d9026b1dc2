/* Matches previous results to students. */
#include "class/store/update.h"
#include "common/cleanup.h"
#include "common/memory.h"

static void link_result(struct student *student, struct previous_result *previous)
{
    if (student->previous || previous->linked)
        return;
    student->previous = previous;
    previous->linked = true;
}

static bool is_reliable(struct match match)
{
    return match.kind >= MATCH_ID_WITHIN;
}

/* Two sections may each number their students from 1, so an equal id is not enough. */
static bool has_same_name(const struct roster *roster, size_t entry,
                          const struct previous_result *previous)
{
    return string_equals(previous->name, previous->id) ||
           string_equals(previous->name, roster->entries[entry].name) ||
           match_agrees_in_name(roster, entry, previous->name);
}

/* Returns the roster entry that reliably matches `previous`, or ROSTER_NOT_FOUND. */
static size_t find_owner(const struct roster *roster, const struct previous_result *previous)
{
    struct match match = {MATCH_NONE, ROSTER_NOT_FOUND};
    if (previous->upload.student)
        match = match_upload(roster, &previous->upload);
    if (previous->id && match.kind != MATCH_PLATFORM_ID) {
        size_t entry = roster_look_up(roster, KEY_ID, previous->id);
        return roster_is_entry(entry) && has_same_name(roster, entry, previous) ? entry
                                                                                : ROSTER_NOT_FOUND;
    }
    /* An unmatched result has its upload's name, which must not be retried with looser rules. */
    if (!is_reliable(match) && (previous->was_matched || !previous->upload.student))
        match = match_text(roster, previous->name);
    return is_reliable(match) ? match.entry : ROSTER_NOT_FOUND;
}

/* The results that match one entry: each an index, ROSTER_NOT_FOUND or ROSTER_AMBIGUOUS. */
struct candidates {
    size_t program;
    size_t other;
};

/* As with uploads, a program takes precedence over a document, and two programs are ambiguous. */
static void link_by_roster(struct history *history, struct students *students,
                           const struct roster *roster, bool with_ids)
{
    CLEANUP(pointer_free)
    struct candidates *candidates = ALLOCATE(struct candidates, roster->count);
    for (size_t i = 0; i < roster->count; i++)
        candidates[i] = (struct candidates){ROSTER_NOT_FOUND, ROSTER_NOT_FOUND};
    for (size_t i = 0; roster->count && i < history->count; i++) {
        const struct previous_result *previous = &history->items[i];
        if (previous->linked || with_ids != (previous->id != nullptr))
            continue;
        size_t entry = find_owner(roster, previous);
        if (entry == ROSTER_NOT_FOUND)
            continue;
        size_t *candidate = previous->handed_in == SUBMISSION_PROGRAM ? &candidates[entry].program
                                                                      : &candidates[entry].other;
        *candidate = roster_combine_matches(*candidate, i);
    }
    for (size_t i = 0; i < students->count; i++) {
        struct student *student = &students->items[i];
        if (student->entry == ROSTER_NOT_FOUND)
            continue;
        struct candidates candidate = candidates[student->entry];
        size_t found = candidate.program != ROSTER_NOT_FOUND ? candidate.program : candidate.other;
        if (roster_is_entry(found))
            link_result(student, &history->items[found]);
    }
}

/* Returns a key that is equal for two uploads of one student. The caller frees it. */
static char *format_upload_key(const struct upload *upload)
{
    return upload->platform_id
               ? string_printf("%s %s", class_layout_names[upload->layout], upload->platform_id)
               : string_printf("name %s", upload->student);
}

/* Two sections may each have a liwei.py, so the ids must agree where both are known. */
static bool may_be_same_student(const struct roster *roster, const struct student *student,
                                const struct previous_result *previous)
{
    if (student->upload->platform_id && previous->upload.platform_id)
        return string_equals(student->upload->platform_id, previous->upload.platform_id);
    return !student->id || !previous->id ||
           (string_equals(student->id, previous->id) &&
            has_same_name(roster, student->entry, previous));
}

/* Indexes the unlinked results as a roster, in which entry i is result i. */
static void index_results(struct roster *index, const struct history *history)
{
    for (size_t i = 0; i < history->count; i++) {
        const struct previous_result *previous = &history->items[i];
        roster_add(index, previous->linked ? "" : previous->name,
                   previous->linked ? nullptr : previous->id);
        if (!previous->linked && previous->upload.student) {
            CLEANUP(pointer_free) char *key = format_upload_key(&previous->upload);
            roster_add_key(index, i, KEY_PLATFORM_ID, key);
        }
    }
}

/* Looks up the upload's own name. Release 0.1.0 stored only the label, which included the platform
 * id if the name was not unique. */
static size_t find_same_upload(const struct roster *index, const struct upload *upload)
{
    CLEANUP(pointer_free) char *key = format_upload_key(upload);
    size_t found = roster_look_up_exact(index, KEY_PLATFORM_ID, key);
    if (found == ROSTER_NOT_FOUND && upload->platform_id) {
        CLEANUP(pointer_free)
        char *label = string_printf("%s (%s)", upload->student, upload->platform_id);
        found = roster_look_up_exact(index, KEY_NAME, label);
    }
    return found != ROSTER_NOT_FOUND ? found : roster_look_up_exact(index, KEY_NAME, upload->label);
}

/* For a run without a roster: looks up the name or id that a previous run's roster assigned. */
static size_t find_enrolled(const struct roster *index, const struct history *history,
                            const struct student *student)
{
    struct match match = match_upload(index, student->upload);
    if (student->entry != ROSTER_NOT_FOUND || !is_reliable(match))
        return ROSTER_NOT_FOUND;
    /* A result without an id may never have had a roster, so the word order must match: "Chen Lu"
     * and "Lu Chen" are then two students. */
    bool same_order = roster_look_up(index, KEY_NAME, student->upload->student) == match.entry;
    return history->items[match.entry].id || same_order ? match.entry : ROSTER_NOT_FOUND;
}

static void link_by_upload(struct history *history, struct students *students,
                           const struct roster *roster, bool is_exact)
{
    CLEANUP(roster_release) struct roster index = {};
    index_results(&index, history);
    for (size_t i = 0; i < students->count; i++) {
        struct student *student = &students->items[i];
        if (student->previous || !student->upload)
            continue;
        size_t found = is_exact ? find_same_upload(&index, student->upload)
                                : find_enrolled(&index, history, student);
        if (roster_is_entry(found) && may_be_same_student(roster, student, &history->items[found]))
            link_result(student, &history->items[found]);
    }
}

void history_link(struct history *history, struct students *students, const struct roster *roster,
                  const struct digest *download)
{
    if (history->count == 0)
        return;
    for (size_t i = 0; i < history->count; i++)
        history->items[i].superseded = string_equals(history->items[i].download, download->hex);
    /* In descending order of reliability. */
    link_by_roster(history, students, roster, true);
    link_by_upload(history, students, roster, true);
    link_by_roster(history, students, roster, false);
    link_by_upload(history, students, roster, false);
}
