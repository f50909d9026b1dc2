/* Library code prints nothing. It hands its warnings and its progress to a listener, which the
 * caller sets for its own thread. The threads of parallel_for use their caller's listener. */
#pragma once

#include <stdint.h>

#include "common/i18n/message.h"

struct progress_update {
    const char *label; /* what is being done, such as "grading"; already translated */
    uint64_t done;
    uint64_t total;
    double seconds; /* since the work started */
    bool finished;  /* the last update of this work */
};

/* A function may be nullptr. Both may be called from several threads at once. */
struct listener {
    /* `code` is a stable name such as "public-seed". The message may hold a user's bytes. */
    void (*warning)(void *context, const char *code, const struct message *message);
    void (*progress)(void *context, const struct progress_update *update);
    void *context;
};

/* Sets this thread's listener, and returns the previous one for the caller to restore. With
 * nullptr, which is how a thread starts, warnings and progress are dropped. */
const struct listener *listener_set(const struct listener *listener);
const struct listener *listener_get(void);

/* Passes a warning to this thread's listener. `id` and `format` are as for message_add. */
void report_warning(const char *code, const char *id, const char *format, ...) PRINTF_LIKE(3, 4);
/* The same for a message that is already built. */
void report_warning_message(const char *code, const struct message *message);
