#include "service/api/throttle.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "common/os/clock.h"

struct bucket {
    struct identity owner;
    double tokens; /* one for each request; refilled up to THROTTLE_BURST */
    double refilled_at;
    size_t open_requests;
    size_t body_bytes;
};

static int compare_buckets(const void *a, const void *b)
{
    return strcmp(((const struct bucket *)a)->owner.name, ((const struct bucket *)b)->owner.name);
}

/* nullptr if memory has run out. */
static struct bucket *find_bucket(struct throttle *throttle, const struct identity *owner)
{
    struct bucket key = {
        .owner = *owner, .tokens = THROTTLE_BURST, .refilled_at = clock_get_seconds()};
    struct bucket **slot = tsearch(&key, &throttle->buckets, compare_buckets);
    if (slot && *slot == &key) {
        *slot = ALLOCATE(struct bucket, 1);
        **slot = key;
    }
    return slot ? *slot : nullptr;
}

static bool take_token(struct bucket *bucket, size_t body_bytes)
{
    double now = clock_get_seconds();
    bucket->tokens = fmin(THROTTLE_BURST, bucket->tokens + (now - bucket->refilled_at) *
                                                               THROTTLE_REQUESTS_PER_SECOND);
    bucket->refilled_at = now;
    if (bucket->tokens < 1 || bucket->open_requests >= THROTTLE_OPEN_REQUESTS ||
        bucket->body_bytes + body_bytes > THROTTLE_BODY_BYTES)
        return false;
    bucket->tokens--;
    bucket->open_requests++;
    bucket->body_bytes += body_bytes;
    return true;
}

bool throttle_enter(struct throttle *throttle, const struct identity *caller, size_t body_bytes,
                    struct throttle_ticket *ticket)
{
    pthread_mutex_lock(&throttle->lock);
    struct bucket *bucket = caller->role == ROLE_STUDENT ? find_bucket(throttle, caller) : nullptr;
    /* Workers are exempt, since their results drain the queue. */
    bool ok = (caller->role == ROLE_WORKER || body_bytes == 0 ||
               throttle->body_bytes + body_bytes <= THROTTLE_TOTAL_BODY_BYTES) &&
              (!bucket || take_token(bucket, body_bytes));
    if (ok) {
        throttle->body_bytes += body_bytes;
        *ticket = (struct throttle_ticket){bucket, body_bytes};
    }
    pthread_mutex_unlock(&throttle->lock);
    return ok;
}

bool throttle_add_bytes(struct throttle *throttle, struct throttle_ticket *ticket,
                        size_t request_bytes, size_t response_bytes)
{
    struct bucket *bucket = ticket->bucket;
    if (!bucket)
        return true;
    pthread_mutex_lock(&throttle->lock);
    bucket->tokens -= (double)(request_bytes + response_bytes) / THROTTLE_BYTES_PER_REQUEST;
    bool ok =
        response_bytes <= THROTTLE_BYTES_PER_REQUEST || bucket->body_bytes < THROTTLE_BODY_BYTES;
    size_t retained_bytes = ok ? response_bytes : 0;
    bucket->body_bytes += retained_bytes;
    throttle->body_bytes += retained_bytes;
    ticket->body_bytes += retained_bytes;
    pthread_mutex_unlock(&throttle->lock);
    return ok;
}

void throttle_leave(struct throttle *throttle, struct throttle_ticket *ticket)
{
    pthread_mutex_lock(&throttle->lock);
    throttle->body_bytes -= ticket->body_bytes;
    if (ticket->bucket) {
        ticket->bucket->open_requests--;
        ticket->bucket->body_bytes -= ticket->body_bytes;
    }
    pthread_mutex_unlock(&throttle->lock);
    *ticket = (struct throttle_ticket){};
}

void throttle_release(struct throttle *throttle)
{
    tdestroy(throttle->buckets, free);
    throttle->buckets = nullptr;
}
