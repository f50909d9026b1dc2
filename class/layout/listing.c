#include "class/layout/listing.h"

#include <stdlib.h>
#include <string.h>

#include "class/intake/extensions.h"
#include "common/cleanup.h"
#include "common/memory.h"
#include "judge/language/source/selection.h"

/* '/' sorts first, so that "ann/a.py" comes straight after "ann" and before "ann b". */
static int compare_paths(const void *first, const void *second)
{
    const struct listed_file *a = first, *b = second;
    size_t offset = 0;
    while (a->path[offset] && a->path[offset] == b->path[offset])
        offset++;
    int x = (unsigned char)a->path[offset], y = (unsigned char)b->path[offset];
    if (x == y)
        return (a->file > b->file) - (a->file < b->file);
    return (x == '/' ? 1 : 2 * x) - (y == '/' ? 1 : 2 * y);
}

void listing_sort(struct listing *listing)
{
    size_t kept = 0;
    for (size_t i = 0; i < listing->count; i++)
        if (*listing->items[i].path)
            listing->items[kept++] = listing->items[i];
    listing->count = kept;
    qsort(listing->items, kept, sizeof *listing->items, compare_paths);
}

void listing_init(struct listing *listing, const struct layout_request *request)
{
    const struct class_files *files = request->files;
    *listing = (struct listing){request, ALLOCATE(struct listed_file, files->count), files->count};
    for (size_t i = 0; i < files->count; i++)
        listing->items[i] = (struct listed_file){&files->items[i], files->items[i].path};
    listing_sort(listing);
}

void listing_strip_component(struct listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) {
        const char *slash = strchrnul(listing->items[i].path, '/');
        listing->items[i].path = slash + (*slash == '/');
    }
}

void listing_init_children(struct listing *children, const struct listing *entry)
{
    *children = *entry;
    children->items = ALLOCATE(struct listed_file, entry->count);
    memcpy(children->items, entry->items, entry->count * sizeof *entry->items);
    listing_strip_component(children);
    listing_sort(children);
}

void listing_release(struct listing *listing)
{
    free(listing->items);
    *listing = (struct listing){};
}

bool listing_next_entry(const struct listing *listing, struct listing *entry)
{
    struct listed_file *first = entry->items ? entry->items + entry->count : listing->items;
    size_t remaining = listing->count - (size_t)(first - listing->items), count = 0;
    size_t length = remaining ? strcspn(first->path, "/") : 0;
    while (count < remaining && strcspn(first[count].path, "/") == length &&
           memcmp(first[count].path, first->path, length) == 0)
        count++;
    *entry = (struct listing){listing->request, first, count};
    return count > 0;
}

char *entry_copy_name(const struct listing *entry)
{
    return string_copy_range(entry->items->path, strchrnul(entry->items->path, '/'));
}

bool entry_is_container(const struct listing *entry)
{
    const struct listed_file *last = &entry->items[entry->count - 1];
    return strchr(last->path, '/') || last->file->kind == KIND_DIRECTORY;
}

bool entry_is_document(const struct listing *entry)
{
    return entry->items->file->kind == KIND_OTHER && !entry_is_container(entry);
}

bool entry_has_kind(const struct listing *entry, enum file_kind kind)
{
    for (size_t i = 0; i < entry->count; i++)
        if (entry->items[i].file->kind == kind)
            return true;
    return false;
}

/* Returns the name of the entry's parent directory, or of its archive without the extension. */
static char *copy_parent_name(const struct listing *entry)
{
    const char *path = entry->items->file->path, *end = entry->items->path;
    const char *slash = end > path ? memrchr(path, '/', (size_t)(end - 1 - path)) : nullptr;
    char *name = end > path ? string_copy_range(slash ? slash + 1 : path, end - 1)
                            : string_copy(entry->request->name);
    if (name_is_archive(name))
        name[name_get_stem_length(name)] = '\0';
    return name;
}

bool entry_parse(const struct listing *entry, enum class_layout layout, bool layout_is_known,
                 struct origin *origin)
{
    static layout_parser *const parsers[] = {

        [LAYOUT_CANVAS] = parse_canvas_name,         [LAYOUT_MOODLE] = parse_moodle_name,
        [LAYOUT_BLACKBOARD] = parse_blackboard_name, [LAYOUT_BRIGHTSPACE] = parse_brightspace_name,
        [LAYOUT_GITHUB] = parse_github_name,
    };
    CLEANUP(pointer_free) char *name = entry_copy_name(entry), *parent = copy_parent_name(entry);
    struct entry_name parser_input = {name, entry_is_container(entry) && !name_is_archive(name),
                                      parent, entry->request->roster, layout_is_known};
    return parsers[layout](&parser_input, origin);
}

struct origin entry_parse_plain(const struct listing *entry)
{
    char *name = entry_copy_name(entry);
    if (entry_is_container(entry) && !name_is_archive(name))
        return (struct origin){.student = name};
    return (struct origin){.student = string_copy_range(name, name + name_get_stem_length(name)),
                           .file = name};
}

bool entry_parse_as_lms(const struct listing *entry, struct origin *origin)
{
    enum class_layout requested = entry->request->layout;
    for (enum class_layout layout = LAYOUT_CANVAS; layout <= LAYOUT_GITHUB; layout++)
        if ((requested == LAYOUT_AUTO || requested == layout) &&
            entry_parse(entry, layout, false, origin))
            return true;
    return false;
}

bool name_is_generic(const char *name)
{
    static const char *const stems[] = {"main",    "solution", "solver", "puzzle",
                                        "program", "src",      nullptr};
    return name_has_stem(name, stems);
}

bool listing_count_competing_programs(const struct listing *listing, size_t *competing_count,
                                      struct error *error)
{
    CLEANUP(sources_release) struct sources sources = {};
    *competing_count = SIZE_MAX;
    for (size_t i = 0; i < listing->count; i++) {
        const struct listed_file *listed = &listing->items[i];
        CLEANUP(text_release) struct text bytes = {};
        if (listed->file->kind == KIND_SOURCE &&
            !(class_files_read(listing->request->files, listed->file, &bytes, error) &&
              sources_add(&sources, listed->path, bytes.data, bytes.length, error)))
            return error_get_exit_status(error) == STATUS_BAD_INPUT;
    }
    *competing_count =
        select_program(listing->request->languages, nullptr, &sources).competitor_count;
    return true;
}
