/* What the service's processes share: child processes, threads, signals and the log. */
#pragma once

#include <pthread.h>
#include <stdint.h>
#include <sys/types.h>

#include "common/error.h"

#define SERVICE_PROGRAM "tilejudge-service"
#define TOKEN_VARIABLE "TILEJUDGE_TOKEN"

/* Spawns tilejudge-service with `token` in TOKEN_VARIABLE and its stdout on stderr. The child gets
 * its own session, so Ctrl-C reaches only the parent, and no PG* variable, which may be a
 * password. */
[[nodiscard]] bool process_start(const char *const arguments[], const char *token, pid_t *pid,
                                 struct error *error);
/* Runs a child, which must exit with 0, and appends its standard output to `output`. Kills it when
 * `cancel`, a descriptor or -1, is readable. */
[[nodiscard]] bool process_capture(const char *const arguments[], int cancel, struct text *output,
                                   struct error *error);
/* Called in a child: has it killed when the parent's thread exits. */
void process_end_with_parent(void);

[[nodiscard]] bool service_start_thread(pthread_t *thread, void *(*run)(void *), void *argument,
                                        struct error *error);
/* As report_warning, but never translated: the log is in English under every locale. */
void log_warning(const char *code, const char *format, ...) PRINTF_LIKE(2, 3);

/* Blocks the 0-terminated `numbers` in this thread and its future threads. Returns a signalfd for
 * them, or -1. */
[[nodiscard]] int signals_catch(const int numbers[], struct error *error);
/* The next signal from that descriptor, or 0. */
int signals_take(int descriptor);

/* Whether `descriptor` becomes readable within `milliseconds`. */
bool wait_readable(int descriptor, int64_t milliseconds);
