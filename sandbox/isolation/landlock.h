/* Confines a process to the visible paths with Landlock. */
#pragma once

#include "sandbox/isolation/visible_paths.h"

struct landlock_rule {
    int path_fd;
    uint64_t rights;
};

struct landlock {
    uint64_t handled_rights; /* the rights that this kernel can restrict */
    struct landlock_rule *rules;
    size_t rule_count;
};

[[nodiscard]] bool landlock_is_available(struct error *error);
/* Opens the visible paths. They stay open until the process ends or execs. */
[[nodiscard]] bool landlock_init(struct landlock *landlock, const struct visible_paths *visible,
                                 struct error *error);
/* Restricts the caller to the rules and /proc/self. Does not allocate. Sets errno. */
[[nodiscard]] bool landlock_enforce(const struct landlock *landlock);
