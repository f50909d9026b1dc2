#include "service/http/events.h"

#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/memory.h"

/* A NOTIFY payload must be under 8,000 bytes. Polling covers the topics that do not fit. */
constexpr int OUTBOX_MAX_BYTES = 7900;

struct events *events_create(struct error *error)
{
    struct events *events = ALLOCATE(struct events, 1);
    events->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    events->raised = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    events->outbox_filled = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (events->raised >= 0 && events->outbox_filled >= 0)
        return events;
    fail_errno(error, "service.eventfd-failed", "cannot create an eventfd");
    events_destroy(events);
    return nullptr;
}

void events_destroy(struct events *events)
{
    if (!events)
        return;
    close(events->raised);
    close(events->outbox_filled);
    text_release(&events->outbox);
    free(events);
}

unsigned topic_from_submission(int64_t id)
{
    return TOPIC_FIRST_SUBMISSION + (unsigned)(id % (TOPIC_COUNT - TOPIC_FIRST_SUBMISSION));
}

void events_raise(struct events *events, unsigned topic)
{
    atomic_fetch_add(&events->counters[topic], 1);
    eventfd_write(events->raised, 1);
}

void events_publish(struct events *events, unsigned topic)
{
    events_raise(events, topic);
    pthread_mutex_lock(&events->lock);
    if (events->outbox.length == 0)
        eventfd_write(events->outbox_filled, 1);
    if (events->outbox.length < OUTBOX_MAX_BYTES)
        text_printf(&events->outbox, "%u ", topic);
    pthread_mutex_unlock(&events->lock);
}

char *events_take_outbox(struct events *events)
{
    eventfd_t count;
    pthread_mutex_lock(&events->lock);
    eventfd_read(events->outbox_filled, &count);
    char *topics = events->outbox.length ? text_take(&events->outbox) : nullptr;
    pthread_mutex_unlock(&events->lock);
    return topics;
}

void events_receive(struct events *events, const char *topics)
{
    for (char *end;; topics = end) {
        unsigned long topic = strtoul(topics, &end, 10);
        if (end == topics)
            return;
        if (topic < TOPIC_COUNT)
            events_raise(events, (unsigned)topic);
    }
}
