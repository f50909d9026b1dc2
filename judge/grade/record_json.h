/* The result record as JSON, which is both the public output and the stored form. */
#pragma once

#include "common/text/json.h"
#include "judge/grade/record.h"

constexpr int RESULTS_FORMAT = 1;

/* The top-level object, to which the caller adds "submissions". */
json_t *problem_record_to_json(const struct problem_record *record);
json_t *submission_record_to_json(const struct submission_record *record);
/* Returns false, leaving nothing to release, unless `value` is a serialised record. */
[[nodiscard]] bool submission_record_from_json(struct submission_record *record, json_t *value);
