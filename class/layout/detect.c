/* Chooses a layout for `--layout auto`. */
#include "class/layout/listing.h"

#include <string.h>

#include "class/roster/match.h"
#include "common/cleanup.h"
#include "common/listener.h"
#include "common/memory.h"
#include "common/string_map.h"

/* Canvas's names are only words and numbers between underscores, so a teacher's own pattern, such
 * as cs_101_20260001_ada.py, parses too. These observations distinguish the two. */
struct canvas_evidence {
    struct string_map name_index_by_id;
    struct strings names;
    struct string_map files; /* the set of the first student's files */
    bool id_with_two_names;
    bool file_repeated; /* Canvas would have renamed the second */
    bool has_generic_name;
    bool roster_matches_student;  /* by the name or id that Canvas would have written */
    bool roster_matches_entry;    /* by something else in the entry's name */
    struct listing renamed_files; /* with Canvas's prefixes removed */
    struct strings paths;         /* owns the paths of `renamed_files` */
};

static void canvas_evidence_release(struct canvas_evidence *evidence)
{
    string_map_release(&evidence->name_index_by_id);
    strings_release(&evidence->names);
    string_map_release(&evidence->files);
    listing_release(&evidence->renamed_files);
    strings_release(&evidence->paths);
}

static void record_entry_evidence(struct canvas_evidence *evidence, const struct listing *entry,
                                  const struct origin *origin)
{
    struct strings *names = &evidence->names;
    size_t index =
        *string_map_insert(&evidence->name_index_by_id, origin->platform_id, names->count);
    if (index == names->count)
        strings_add(names, origin->student);
    evidence->id_with_two_names |= !string_equals(names->items[index], origin->student);
    if (names->count > 1)
        return;
    evidence->file_repeated |= !string_map_add(&evidence->files, origin->file);
    evidence->has_generic_name |= name_is_generic(origin->file);
    const struct roster *roster = entry->request->roster;
    CLEANUP(pointer_free) char *name = entry_copy_name(entry);
    evidence->roster_matches_student |=
        roster_find(roster, origin->student) != ROSTER_NOT_FOUND ||
        roster_look_up_exact(roster, KEY_PLATFORM_ID, origin->platform_id) != ROSTER_NOT_FOUND;
    evidence->roster_matches_entry |= match_text(roster, name).kind != MATCH_NONE;
    for (size_t i = 0; i < entry->count; i++) {
        const char *suffix = strchrnul(entry->items[i].path, '/');
        strings_add_owned(&evidence->paths, string_printf("%s%s", origin->file, suffix));
        evidence->renamed_files.items[evidence->renamed_files.count++] = (struct listed_file){
            entry->items[i].file, evidence->paths.items[evidence->paths.count - 1]};
    }
}

/* Decides whether names that all parse as one Canvas student really are one student's. */
[[nodiscard]] static bool check_single_student(const struct canvas_evidence *evidence,
                                               bool *is_single, struct error *error)
{
    *is_single = evidence->roster_matches_student;
    if (evidence->roster_matches_student || evidence->roster_matches_entry)
        return true;
    size_t competing_count = 0;
    if (!listing_count_competing_programs(&evidence->renamed_files, &competing_count, error))
        return false;
    /* As for a directory: one more program beside main.py may be the student's own test. */
    *is_single =
        !evidence->file_repeated && competing_count <= (evidence->has_generic_name ? 1 : 0);
    if (!*is_single)
        report_warning("ambiguous-layout", "layout.not-canvas",
                       "names such as '%s' are read as one student each; if they are one "
                       "student's files from Canvas, give --layout canvas",
                       evidence->renamed_files.items->file->path);
    return true;
}

[[nodiscard]] static bool confirm_canvas(const struct listing *listing, bool *confirmed,
                                         struct error *error)
{
    CLEANUP(canvas_evidence_release)
    struct canvas_evidence evidence = {
        .renamed_files = {listing->request, ALLOCATE(struct listed_file, listing->count), 0},
    };
    for (struct listing entry = {}; listing_next_entry(listing, &entry);) {
        CLEANUP(origin_release) struct origin origin = {};
        if (entry_parse(&entry, LAYOUT_CANVAS, false, &origin) && origin.platform_id)
            record_entry_evidence(&evidence, &entry, &origin);
    }
    *confirmed = !evidence.id_with_two_names;
    return !*confirmed || evidence.names.count != 1 ||
           check_single_student(&evidence, confirmed, error);
}

/* Counts the entries that parse in `layout`, and sets `example` to the first. */
static size_t count_parsable(const struct listing *listing, enum class_layout layout,
                             struct listing *example)
{
    size_t count = 0;
    for (struct listing entry = {}; listing_next_entry(listing, &entry);) {
        CLEANUP(origin_release) struct origin origin = {};
        if (entry_parse(&entry, layout, false, &origin) && count++ == 0)
            *example = entry;
    }
    return count;
}

static enum class_layout detect_plain(const struct listing *listing, struct message *reason)
{
    for (struct listing entry = {}; listing_next_entry(listing, &entry);) {
        CLEANUP(origin_release) struct origin origin = entry_parse_plain(&entry);
        if (origin.file)
            continue;
        message_add(
            reason, "layout.why-folders",
            "the names are no learning system's, so each directory or loose file is a student");
        return LAYOUT_DIRECTORIES;
    }
    message_add(reason, "layout.why-files",
                "the names are no learning system's, so each file is a student");
    return LAYOUT_FILES;
}

bool detect_layout(const struct listing *listing, enum class_layout *layout, struct message *reason,
                   struct error *error)
{
    size_t best_count = 0;
    struct listing best_example = {};
    /* Canvas is last and so loses a tie, because its pattern most often matches by chance. */
    for (enum class_layout candidate = LAYOUT_GITHUB; candidate >= LAYOUT_CANVAS; candidate--) {
        struct listing example = {};
        size_t count = count_parsable(listing, candidate, &example);
        bool is_best = count > best_count;
        if (is_best && candidate == LAYOUT_CANVAS && !confirm_canvas(listing, &is_best, error))
            return false;
        if (is_best) {
            best_count = count;
            best_example = example;
            *layout = candidate;
        }
    }
    if (best_count == 0) {
        *layout = detect_plain(listing, reason);
        return true;
    }
    CLEANUP(pointer_free) char *name = entry_copy_name(&best_example);
    message_add(reason, "layout.why-system", "%zu {name has|names have} its form, such as '%s'",
                best_count, name);
    return true;
}
