#include "class/warning_log.h"

#include "common/i18n/message_json.h"

static void record_warning(void *context, const char *code, const struct message *message)
{
    struct warning_log *log = context;
    json_t *warning = message_to_json(json_pack("{s:s}", "code", code), "message", message);
    pthread_mutex_lock(&log->lock);
    json_array_append_new(log->warnings, warning);
    pthread_mutex_unlock(&log->lock);
    if (log->previous && log->previous->warning)
        log->previous->warning(log->previous->context, code, message);
}

static void forward_progress(void *context, const struct progress_update *update)
{
    const struct warning_log *log = context;
    if (log->previous && log->previous->progress)
        log->previous->progress(log->previous->context, update);
}

void warning_log_init(struct warning_log *log)
{
    *log = (struct warning_log){.warnings = json_array(),
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .listener = {record_warning, forward_progress, log}};
    log->previous = listener_set(&log->listener);
}

void warning_log_release(struct warning_log *log)
{
    if (log->warnings)
        listener_set(log->previous);
    json_decref(log->warnings);
    *log = (struct warning_log){};
}
