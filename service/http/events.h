/* Wake-ups for long-polling requests. Thread-safe. Each topic has a counter. A handler records it
 * before reading the database and is rerun when it changes, so no update is lost. Submissions share
 * topics, which can cause spurious wake-ups. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

#include "common/error.h"

enum topic {
    TOPIC_QUEUE,  /* a job may be waiting */
    TOPIC_GRADES, /* something on a class page has changed */
    TOPIC_FIRST_SUBMISSION,
    TOPIC_COUNT = 16384,
};

struct events {
    atomic_uint counters[TOPIC_COUNT];
    int raised; /* an eventfd that is readable once a counter has changed */
    pthread_mutex_t lock;
    struct text outbox; /* the topics not yet sent to other processes */
    int outbox_filled;  /* an eventfd */
};

[[nodiscard]] struct events *events_create(struct error *error);
void events_destroy(struct events *events);

unsigned topic_from_submission(int64_t id);

/* Increments the topic's counter in this process only. */
void events_raise(struct events *events, unsigned topic);
/* Raises the topic, and adds it to the outbox for the processes that share the database. */
void events_publish(struct events *events, unsigned topic);

/* Empties the outbox and returns its contents, which the caller frees, or nullptr if it was
 * empty. */
char *events_take_outbox(struct events *events);
/* Raises the topics of such a string from another process. */
void events_receive(struct events *events, const char *topics);
