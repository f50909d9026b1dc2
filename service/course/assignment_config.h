/* One entry of `assignments` in course.yaml. */
#pragma once

#include "common/config.h"
#include "service/course/course.h"

/* Fills a zeroed assignment, and adds its problem's directory to `watched`. */
[[nodiscard]] bool assignment_configure(struct assignment *assignment, struct config_node entry,
                                        const char *course_directory, const char *time_zone,
                                        struct strings *watched, struct error *error);
void assignment_release(struct assignment *assignment);

/* Resolves a path in course.yaml against `course_directory`. The caller frees the result. */
char *course_resolve_path(const char *course_directory, const char *name);
