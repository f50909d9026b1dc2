#include "class/layout/layout.h"

#include <stdlib.h>
#include <string.h>

#include "class/intake/extensions.h"
#include "class/layout/listing.h"
#include "common/cleanup.h"
#include "common/listener.h"
#include "common/memory.h"

const char *const class_layout_names[] = {
    "auto", "files", "folders", "canvas", "moodle", "blackboard", "brightspace", "github", nullptr};

/* An entry of the download, with its parsed name. */
struct parsed_entry {
    struct listing files;
    enum class_layout layout;
    struct origin origin;
};

/* A document about the download, such as README.txt, belongs to no student. */
static bool is_class_document(const struct listing *entry)
{
    static const char *const stems[] = {"readme", "index", "grades", "roster", "manifest", nullptr};
    return entry_is_document(entry) && name_has_stem(entry->items->path, stems);
}

static struct parsed_entry parse_entry(const struct listing *entry, enum class_layout layout)
{
    struct parsed_entry parsed = {.files = *entry, .layout = layout};
    if (layout >= LAYOUT_CANVAS && entry_parse(entry, layout, true, &parsed.origin))
        return parsed;
    parsed = (struct parsed_entry){*entry, LAYOUT_FILES, entry_parse_plain(entry)};
    CLEANUP(pointer_free) char *name = entry_copy_name(entry);
    if (layout >= LAYOUT_CANVAS)
        report_warning("not-in-layout", "layout.other-name",
                       "'%s' is not named as in the layout %s, and is read as the work of '%s'",
                       name, class_layout_names[layout], parsed.origin.student);
    return parsed;
}

/* Returns the length of the prefix that all entries share: the assignment's name and separator. */
static size_t get_common_prefix_length(const struct parsed_entry entries[], size_t count)
{
    const struct origin *first = nullptr;
    size_t length = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        const struct origin *origin = &entries[i].origin;
        if (!origin->prefix_separator)
            continue;
        first = first ? first : origin;
        size_t common_length = 0;
        while (common_length < length &&
               origin->student[common_length] == first->student[common_length] &&
               origin->student[common_length + 1])
            common_length++;
        length = common_length;
    }
    while (first && length > 0 && first->student[length - 1] != first->prefix_separator)
        length--;
    return length;
}

/* If the user names have a common prefix, or there is only one, the common prefix includes part of
 * them. A user name on the roster therefore takes precedence. */
static void remove_assignment_names(struct parsed_entry entries[], size_t count,
                                    const struct roster *roster)
{
    size_t prefix = get_common_prefix_length(entries, count);
    for (size_t i = 0; i < count; i++) {
        struct origin *origin = &entries[i].origin;
        if (!origin->prefix_separator)
            continue;
        const char *start =
            find_username(roster, origin->student, origin->prefix_separator, prefix);
        start = start ? start : origin->student + prefix;
        memmove(origin->student, start, strlen(start) + 1);
    }
}

static int compare_optional(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "");
}

static int compare_students(const struct parsed_entry *a, const struct parsed_entry *b)
{
    int order = strcmp(a->origin.student, b->origin.student);
    return order ? order : compare_optional(a->origin.platform_id, b->origin.platform_id);
}

static int compare_entries(const void *first, const void *second)
{
    const struct parsed_entry *a = first, *b = second;
    int order = compare_students(a, b);
    return order ? order : (a->files.items > b->files.items) - (a->files.items < b->files.items);
}

static void add_files(struct upload *upload, size_t *capacity, const struct parsed_entry *entry)
{
    const char *top_name = entry->origin.file;
    RESERVE(struct upload_file, upload->files, *capacity, upload->file_count + entry->files.count);
    for (size_t i = 0; i < entry->files.count; i++) {
        const struct listed_file *listed = &entry->files.items[i];
        const char *suffix = strchrnul(listed->path, '/');
        char *name = top_name ? string_printf("%s%s", top_name, suffix)
                              : string_copy(*suffix ? suffix + 1 : listed->path);
        upload->files[upload->file_count++] =
            (struct upload_file){listed->file, name, listed->path};
    }
}

/* Only the last attempt counts. An entry without a timestamp is always included. */
static void fill_upload(struct upload *upload, const struct parsed_entry entries[], size_t count)
{
    const char *last = nullptr;
    for (size_t i = 0; i < count; i++)
        if (compare_optional(entries[i].origin.attempt, last) > 0)
            last = entries[i].origin.attempt;
    *upload = (struct upload){.layout = entries->layout,
                              .student = string_copy(entries->origin.student),
                              .platform_id = string_copy(entries->origin.platform_id),
                              .attempt = string_copy(last)};
    size_t capacity = 0;
    bool previous_has_source = false;
    for (const struct parsed_entry *entry = entries; entry < entries + count; entry++) {
        if (entry->origin.attempt && compare_optional(entry->origin.attempt, last) < 0) {
            previous_has_source |= entry_has_kind(&entry->files, KIND_SOURCE);
            continue;
        }
        upload->late |= entry->origin.late;
        add_files(upload, &capacity, entry);
    }
    if (previous_has_source && !upload_may_contain_program(upload))
        report_warning("last-attempt-empty", "layout.last-attempt-empty",
                       "the last attempt of '%s' counts, but has no source; an earlier one has",
                       upload->student);
}

static void collect_uploads(struct uploads *uploads, struct parsed_entry entries[], size_t count)
{
    qsort(entries, count, sizeof *entries, compare_entries);
    uploads->items = ALLOCATE(struct upload, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_students(&entries[first], &entries[end]) == 0)
            end++;
        struct upload *upload = &uploads->items[uploads->count++];
        fill_upload(upload, entries + first, end - first);
        const char *name = upload->student;
        bool has_namesake = (first > 0 && string_equals(entries[first - 1].origin.student, name)) ||
                            (end < count && string_equals(entries[end].origin.student, name));
        upload->label = has_namesake && upload->platform_id
                            ? string_printf("%s (%s)", name, upload->platform_id)
                            : string_copy(name);
    }
}

static void read_uploads(struct uploads *uploads, const struct listing *listing)
{
    struct parsed_entry *entries = ALLOCATE(struct parsed_entry, listing->count);
    size_t count = 0;
    for (struct listing entry = {}; listing_next_entry(listing, &entry);)
        if (!is_class_document(&entry))
            entries[count++] = parse_entry(&entry, uploads->layout);
    remove_assignment_names(entries, count, listing->request->roster);
    collect_uploads(uploads, entries, count);
    for (size_t i = 0; i < count; i++)
        origin_release(&entries[i].origin);
    free(entries);
}

static void describe_wrappers(struct message *reason, const struct strings *unwrapped)
{
    if (unwrapped->count == 1)
        message_add(reason, "layout.inside-one", "; the students are inside '%s'",
                    unwrapped->items[0]);
    else if (unwrapped->count > 1)
        message_add(reason, "layout.inside-several",
                    "; the students are inside '%s' and %zu more {directory|directories}",
                    unwrapped->items[0], unwrapped->count - 1);
}

bool layout_read(struct uploads *uploads, const struct layout_request *request, struct error *error)
{
    *uploads = (struct uploads){.layout = request->layout};
    CLEANUP(listing_release) struct listing listing = {};
    CLEANUP(strings_release) struct strings unwrapped = {};
    listing_init(&listing, request);
    if (!unwrap_directories(&listing, &unwrapped, error))
        return false;
    if (request->layout != LAYOUT_AUTO)
        message_add(&uploads->reason, "layout.why-declared", "as --layout says");
    else if (!detect_layout(&listing, &uploads->layout, &uploads->reason, error))
        return false;
    describe_wrappers(&uploads->reason, &unwrapped);
    read_uploads(uploads, &listing);
    return true;
}

void uploads_release(struct uploads *uploads)
{
    for (size_t i = 0; i < uploads->count; i++)
        upload_release(&uploads->items[i]);
    free(uploads->items);
    message_release(&uploads->reason);
    *uploads = (struct uploads){};
}
