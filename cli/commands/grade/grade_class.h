/* What `grade --class` prints. With `json`, it is results.json or the dry run's JSON. */
#pragma once

#include "class/class.h"

enum status run_class(struct grader *grader, const struct testset *tests,
                      struct class_request request, bool json);
enum status dry_run_class(const struct grader *grader, const struct class_request *request,
                          bool json);
