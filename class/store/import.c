/* Fills the history from results.json, where the store does not have it: release 0.1.0 kept none,
 * and a teacher may delete the store to have everything judged again. */
#include "class/store/history.h"

#include <errno.h>
#include <stdlib.h>

#include "common/cleanup.h"
#include "common/fs/file_error.h"
#include "common/fs/files.h"
#include "judge/grade/record_json.h"

/* results.json has each submission on a line of its own, so it can be read in constant memory. */
struct results_file {
    char *path;
    FILE *stream;
    char *line;
    size_t capacity;
    long line_number;
};

static void results_file_release(struct results_file *file)
{
    if (file->stream)
        fclose(file->stream);
    free(file->line);
    free(file->path);
}

[[nodiscard]] static bool read_line(struct results_file *file)
{
    file->line_number++;
    return getline(&file->line, &file->capacity, file->stream) > 0;
}

[[nodiscard]] static bool fail_unreadable(const struct results_file *file, struct error *error)
{
    return fail_at(error, file->path, file->line_number, "history.unreadable",
                   "the earlier results are not as tilejudge wrote them");
}

/* Parses the first line, which ends by opening the submissions array. Returns nullptr if invalid.
 */
static json_t *read_header(struct results_file *file)
{
    CLEANUP(pointer_free)
    char *closed = read_line(file) ? string_printf("%s]}", file->line) : nullptr;
    return closed ? json_loads(closed, 0, nullptr) : nullptr;
}

[[nodiscard]] static bool import_line(struct history *history, const struct results_file *file,
                                      const char *tests_hash, struct error *error)
{
    CLEANUP(submission_record_release) struct submission_record record = {};
    CLEANUP(json_decrefp) json_t *value = json_loads(file->line, JSON_DISABLE_EOF_CHECK, nullptr);
    if (!submission_record_from_json(&record, value))
        return fail_unreadable(file, error);
    struct previous_result origin = {
        .upload.layout = LAYOUT_FILES, .tests_hash = tests_hash, .source_hashes = ""};
    return (record.kind == SUBMISSION_MISSING && !record.adjustment.reason) ||
           history_add(history, origin, &record, &(struct sources){}, error);
}

[[nodiscard]] static bool import_lines(struct history *history, struct results_file *file,
                                       const char *tests_hash, struct error *error)
{
    if (!history_begin(history, error))
        return false;
    for (size_t i = 0; i < history->count; i++)
        if (!history_remove(history, &history->items[i], error))
            return false;
    while (read_line(file)) {
        if (file->line[0] == ']')
            return true;
        if (!import_line(history, file, tests_hash, error))
            return false;
    }
    return fail_unreadable(file, error);
}

bool history_import(struct history *history, const char *directory, struct error *error)
{
    CLEANUP(results_file_release)
    struct results_file file = {.path = path_join(directory, "results.json")};
    file.stream = fopen(file.path, "re");
    if (!file.stream)
        return errno == ENOENT || fail_on_file(error, FILE_READ, file.path);
    CLEANUP(json_decrefp) json_t *header = read_header(&file);
    /* Every release that keeps a history also writes `layout`. */
    if (history->count > 0 && (!header || json_object_get(header, "layout")))
        return true;
    const char *tests_hash = json_string_value(json_object_get(header, "tests_hash"));
    if (!tests_hash)
        return fail_unreadable(&file, error);
    struct store *store = history->store;
    if (!store_end(store, import_lines(history, &file, tests_hash, error), error))
        return false;
    history_release(history);
    return history_load(history, store, error);
}
