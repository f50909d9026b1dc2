/* Hot reloading. The previous course stays in use until the changed one has loaded without
 * error. */
#pragma once

#include <pthread.h>

#include "service/course/course.h"

struct live_course {
    char *directory;
    /* These three are for the one thread that reloads. */
    struct strings watched;
    struct digest loaded; /* the fingerprint of `watched` at the last load */
    struct digest seen;   /* the fingerprint at the last check */
    pthread_mutex_t lock; /* for the two below */
    struct course *course;
    char *load_error; /* the error of the last reload, or nullptr */
};

[[nodiscard]] bool live_course_init(struct live_course *live, const char *directory,
                                    struct error *error);
void live_course_release(struct live_course *live);

/* Returns a new reference, for course_destroy. */
struct course *live_course_get(struct live_course *live);
char *live_course_copy_error(struct live_course *live);

/* Whether the files differ from the last load and are unchanged since the previous call. The second
 * condition avoids loading a partly written file. */
bool live_course_has_changed(struct live_course *live);
/* `cancel` is as for description_init. */
[[nodiscard]] bool live_course_reload(struct live_course *live, int cancel, struct error *error);
