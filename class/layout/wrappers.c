/* Finds wrapper directories: one around the whole class, or one for each section of a course. */
#include "class/intake/extensions.h"
#include "class/layout/listing.h"
#include "class/roster/match.h"
#include "common/cleanup.h"
#include "common/listener.h"

static struct match match_entry(const struct listing *entry)
{
    CLEANUP(origin_release) struct origin origin = entry_parse_plain(entry);
    return match_text(entry->request->roster, origin.student);
}

static bool has_lms_name(const struct listing *entry)
{
    CLEANUP(origin_release) struct origin origin = {};
    return entry_parse_as_lms(entry, &origin);
}

static bool are_different_students(const struct origin *a, const struct origin *b)
{
    return !string_equals(a->student, b->student) &&
           !(a->platform_id && b->platform_id && string_equals(a->platform_id, b->platform_id));
}

/* Whether LMS names or roster matches identify at least two students among `children`. */
static bool has_multiple_students(const struct listing *children)
{
    size_t roster_entry = ROSTER_NOT_FOUND;
    CLEANUP(origin_release) struct origin first = {};
    for (struct listing entry = {}; listing_next_entry(children, &entry);) {
        if (entry_is_document(&entry))
            continue;
        struct match match = match_entry(&entry);
        if (match.kind != MATCH_NONE)
            roster_entry = roster_combine_matches(roster_entry, match.entry);
        CLEANUP(origin_release) struct origin origin = {};
        entry_parse_as_lms(&entry, first.student ? &origin : &first);
        if (roster_entry == ROSTER_AMBIGUOUS ||
            (origin.student && are_different_students(&first, &origin)))
            return true;
    }
    return false;
}

/* Whether a name at any depth matches the declared LMS layout. */
static bool contains_lms_name(const struct listing *listing, int depth)
{
    for (struct listing entry = {}; listing_next_entry(listing, &entry);) {
        CLEANUP(listing_release) struct listing children = {};
        listing_init_children(&children, &entry);
        if (has_lms_name(&entry) ||
            (depth < SOURCES_MAX_DEPTH && contains_lms_name(&children, depth + 1)))
            return true;
    }
    return false;
}

/* Decides from the contents whether the only directory is the class or one student's work. */
[[nodiscard]] static bool classify_only_directory(const char *name, const struct listing *children,
                                                  bool *should_unwrap, struct error *error)
{
    size_t entry_count = 0, directory_count = 0; /* of those that contain sources */
    bool has_generic_name = false, has_only_documents = true;
    for (size_t i = 0; i < children->count; i++)
        has_only_documents &= children->items[i].file->kind == KIND_OTHER;
    for (struct listing entry = {}; listing_next_entry(children, &entry);) {
        if (!entry_has_kind(&entry, KIND_SOURCE))
            continue;
        CLEANUP(pointer_free) char *entry_name = entry_copy_name(&entry);
        entry_count++;
        directory_count += entry_is_container(&entry);
        has_generic_name |= name_is_generic(entry_name);
    }
    if (children->request->layout == LAYOUT_DIRECTORIES) {
        *should_unwrap = directory_count > 1 && !has_generic_name;
        return true;
    }
    *should_unwrap = !has_only_documents && !has_generic_name;
    if (entry_count < 2)
        return true;
    size_t competing_count;
    if (!listing_count_competing_programs(children, &competing_count, error))
        return false;
    /* A class may contain a main.py too, but then it has several competing programs. */
    *should_unwrap = *should_unwrap || competing_count > 1;
    if (*should_unwrap && (competing_count == 0 || has_generic_name))
        report_warning("ambiguous-layout", "layout.folder-as-class",
                       "'%s' is read as a class, with a student for each file or directory in it; "
                       "if it is one student's work, give --layout folders",
                       name);
    else if (!*should_unwrap && competing_count > 0)
        report_warning("ambiguous-layout", "layout.folder-as-student",
                       "'%s' is read as one student's work; if each file in it is a student's, "
                       "give --layout files",
                       name);
    return true;
}

[[nodiscard]] static bool classify_entry(const struct listing *entry, const char *name,
                                         bool is_only, bool *should_unwrap, struct error *error)
{
    enum class_layout layout = entry->request->layout;
    *should_unwrap = false;
    if (!entry_is_container(entry) || has_lms_name(entry))
        return true;
    if (layout == LAYOUT_FILES) {
        *should_unwrap = !name_is_archive(name);
        return true;
    }
    struct match match = match_entry(entry);
    if (match.kind >= MATCH_NAME || roster_find(entry->request->roster, name) != ROSTER_NOT_FOUND)
        return true;

    bool has_id = match.kind == MATCH_ID_WITHIN;
    CLEANUP(listing_release) struct listing children = {};
    listing_init_children(&children, entry);
    *should_unwrap = ((is_only || !has_id) && has_multiple_students(&children)) ||
                     (layout >= LAYOUT_CANVAS && contains_lms_name(&children, 0));
    return *should_unwrap || !is_only || has_id ||
           classify_only_directory(name, &children, should_unwrap, error);
}

/* Ignores documents, and a file whose path pointed outside the archive. */
static bool has_one_entry(const struct listing *listing)
{
    size_t count = 0;
    for (struct listing entry = {}; listing_next_entry(listing, &entry);)
        count += !entry_is_document(&entry) && !(entry.count == 1 && entry.items->file->escapes);
    return count == 1;
}

bool unwrap_directories(struct listing *listing, struct strings *unwrapped, struct error *error)
{
    for (int depth = 0; depth < SOURCES_MAX_DEPTH; depth++) {
        size_t previous_count = unwrapped->count;
        bool is_only = has_one_entry(listing);
        for (struct listing entry = {}; listing_next_entry(listing, &entry);) {
            CLEANUP(pointer_free) char *name = entry_copy_name(&entry);
            bool should_unwrap;
            if (!classify_entry(&entry, name, is_only, &should_unwrap, error))
                return false;
            if (should_unwrap) {
                listing_strip_component(&entry);
                strings_add(unwrapped, name);
            }
        }
        if (unwrapped->count == previous_count)
            break;
        listing_sort(listing);
    }
    return true;
}
