/* The registry of workers, which heartbeats keep current. */
#pragma once

#include "common/database/database.h"

struct worker_report {
    const char *name;
    const char *version;
    int64_t slots;
    const char *languages; /* ",c,python," */
    const char *fault;     /* why it cannot grade, or nullptr */
};

/* Marks the worker as alive for `alive_ms`; 0 deregisters it. */
[[nodiscard]] bool workers_register(struct database *database, const struct worker_report *report,
                                    int64_t alive_ms, struct error *error);
/* Rows of name, version, slots, languages, fault and running, for those that are alive. */
[[nodiscard]] bool workers_list(struct database *database, struct rows *rows, struct error *error);
/* Sets `can` to whether a live worker supports `language`; "" matches any. */
[[nodiscard]] bool workers_can_run(struct database *database, const char *language, bool *can,
                                   struct error *error);
[[nodiscard]] bool workers_delete_expired(struct database *database, struct error *error);
