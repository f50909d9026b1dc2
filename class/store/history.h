/* The latest result of every student ever graded into an output directory, which --update keeps. It
 * is in the store's tables `students` and `student_sources`. */
#pragma once

#include "class/layout/upload.h"
#include "class/store/store.h"

/* A result's columns, except its record. The strings point into the history's `rows`. */
struct previous_result {
    int64_t row;
    const char *name;
    const char *id;       /* may be nullptr */
    struct upload upload; /* only its layout, student and platform_id; `student` may be nullptr */
    const char *download; /* the class_files_compute_digest of its download */
    const char *tests_hash;
    const char *source_hashes; /* of the student's programs, oldest first, space-separated */
    const char *groups;        /* as describe_groups gives them */
    enum submission_kind handed_in;
    bool was_matched; /* to a roster entry, whose name it has */
    bool has_adjustment;
    bool has_late_penalty;
    bool listed; /* it is in the directory's current reports */

    bool linked;     /* history_link found its student */
    bool superseded; /* its download is being graded again */
};

struct history {
    struct store *store;
    struct rows rows;
    struct previous_result *items;
    size_t count;
};

/* Release even after failure. */
[[nodiscard]] bool history_load(struct history *history, struct store *store, struct error *error);
void history_release(struct history *history);

/* Replaces the history by the results.json in `directory`, unless that is missing or the history
 * already covers it. An unreadable file is ERROR_INPUT, and leaves the history unchanged. */
[[nodiscard]] bool history_import(struct history *history, const char *directory,
                                  struct error *error);

[[nodiscard]] bool history_get_record(struct history *history,
                                      const struct previous_result *previous,
                                      struct submission_record *record, struct error *error);
/* Adds to `sources`. A result that release 0.1.0 wrote has none. */
[[nodiscard]] bool history_get_sources(struct history *history,
                                       const struct previous_result *previous,
                                       struct sources *sources, struct error *error);

/* Whether `source_hash` is in `previous->source_hashes`, and is not the last. */
bool history_has_newer_source(const struct previous_result *previous, const char *source_hash);

/* Starts a transaction, which store_end ends. Afterwards only the results that are added or put
 * count as listed. */
[[nodiscard]] bool history_begin(struct history *history, struct error *error);

/* Inserts a row and its `sources`. It appends the record's hash to `origin.source_hashes`. */
[[nodiscard]] bool history_add(struct history *history, struct previous_result origin,
                               const struct submission_record *record,
                               const struct sources *sources, struct error *error);
/* Writes the row `origin->row`, or a new one if that is 0. `origin` supplies the columns that
 * `record` lacks. A kept result is written again, since its name or adjustment may have changed. */
[[nodiscard]] bool history_put(struct history *history, const struct previous_result *origin,
                               const struct submission_record *record, struct error *error);
[[nodiscard]] bool history_remove(struct history *history, const struct previous_result *previous,
                                  struct error *error);

/* The names and points of the record's groups, for the caller to free. */
char *describe_groups(const struct submission_record *record);
