/* Results and problems, redacted for the caller. Every response that contains either is built here,
 * so this module alone decides what a student sees. */
#pragma once

#include "service/api/call.h"
#include "service/course/grade_status.h"

struct result_view {
    struct submission_record shown; /* with its penalty and adjustment; redacted unless for staff */
    struct submission_record full;  /* private */
    bool is_redacted;
};

/* If `submission` is nullptr, the record is the empty one. If it has no result, the record is
 * JE. */
[[nodiscard]] bool result_view_init(struct result_view *view, const struct api_call *call,
                                    const struct grade_status *status,
                                    const struct stored_submission *submission,
                                    struct error *error);
void result_view_release(struct result_view *view);

/* Returns an array with one object per row. Columns must be integers or text. */
json_t *rows_to_json(const struct rows *rows);
/* The problem's data for the report pages. */
json_t *view_render_problem(const struct api_call *call, const struct assignment *assignment);
/* A submission without its files and its result. */
json_t *view_render_summary(const struct api_call *call, const struct grade_status *status,
                            const struct stored_submission *submission);
/* The API's "standing": a student's deadlines, attempts and score. */
json_t *view_render_status(const struct api_call *call, const struct grade_status *status);
