/* Rate limits, with a token bucket for each student. The key is the identity, since a whole class
 * may share one IP address. Thread-safe. */
#pragma once

#include <pthread.h>

#include "service/store/tokens.h"

/* For students. */
constexpr int THROTTLE_REQUESTS_PER_SECOND = 100;
constexpr int THROTTLE_BURST = 500;
constexpr int THROTTLE_BYTES_PER_REQUEST = 64 << 10; /* this many body bytes cost one token */
constexpr int THROTTLE_OPEN_REQUESTS = 100;
constexpr int THROTTLE_BODY_BYTES = 16 << 20; /* of the open requests and their responses */
/* For the bodies of all open requests. */
constexpr int THROTTLE_TOTAL_BODY_BYTES = 512 << 20;

struct throttle {
    pthread_mutex_t lock;
    void *buckets; /* a tsearch tree, by name */
    size_t body_bytes;
};

/* The resources that one open request holds. */
struct throttle_ticket {
    struct bucket *bucket;
    size_t body_bytes;
};

/* Returns false if the request exceeds a limit. */
[[nodiscard]] bool throttle_enter(struct throttle *throttle, const struct identity *caller,
                                  size_t body_bytes, struct throttle_ticket *ticket);
/* Charges for the transferred bytes. Returns false if the caller has too many bytes in memory to
 * keep this response. */
[[nodiscard]] bool throttle_add_bytes(struct throttle *throttle, struct throttle_ticket *ticket,
                                      size_t request_bytes, size_t response_bytes);
void throttle_leave(struct throttle *throttle, struct throttle_ticket *ticket);
void throttle_release(struct throttle *throttle);
