/* Submits a class's download, one submission per student, so that all workers grade it. Uploads are
 * matched to students with the service's roster. */
#pragma once

#include "class/class_plan.h"
#include "service/client/submit.h"

struct class_results {
    struct job_result *items; /* sorted by student name */
    size_t count;
    size_t skipped_count; /* the skipped uploads, each with a warning */
};

/* Idempotent, so an interrupted call can be repeated. */
[[nodiscard]] bool submit_class(struct client *client, const char *assignment,
                                const struct plan_request *request, struct class_results *results,
                                struct error *error);
void class_results_release(struct class_results *results);
