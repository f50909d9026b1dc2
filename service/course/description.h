/* A problem's metadata. Building the tests can take a minute and much memory, so a child process
 * does it and prints the metadata as JSON. */
#pragma once

#include "judge/grade/job.h"

struct description {
    struct problem_record problem;
    json_t *empty_record;         /* of a student who handed in nothing */
    json_t *details;              /* the API's statements, samples, languages and file_patterns */
    struct strings grading_files; /* from manifest_list_for_grading */
    double max_score;
    bool seed_is_public;
};

/* Runs `tilejudge-service describe`, until it ends or `cancel`, a descriptor or -1, is readable.
 * `encoding`, even if nullptr, replaces what that process's environment declares. */
[[nodiscard]] bool description_init(struct description *description, const char *directory,
                                    const char *encoding, int cancel, struct error *error);
void description_release(struct description *description);

bool description_allows(const struct description *description, const char *language);
[[nodiscard]] bool description_copy_empty_record(const struct description *description,
                                                 struct submission_record *record,
                                                 struct error *error);

/* Returns the JSON that `tilejudge-service describe` prints. */
json_t *problem_describe(const char *directory);
