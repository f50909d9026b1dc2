/* Every route, and the roles that may use it. No handler checks a role for itself. */
#pragma once

#include "service/api/call.h"

constexpr int FOR_STAFF = 1 << ROLE_STAFF;
constexpr int FOR_USERS = 1 << ROLE_STUDENT | FOR_STAFF;
constexpr int FOR_WORKERS = 1 << ROLE_WORKER;
constexpr int FOR_JOBE = 1 << ROLE_JOBE;
constexpr int FOR_ANYONE = ~0; /* no authentication */

struct route {
    const char *method;
    const char *pattern; /* a name in braces matches any one segment */
    int roles;
    size_t body_limit;
    route_handler *handle;
};

/* Returns the request's route, or fails with 404 or 405 and returns nullptr. */
[[nodiscard]] const struct route *route_find(struct api_call *call, struct error *error);
/* Fills the path parameters of `call`. A resource that the caller may not see is a 404. */
[[nodiscard]] bool route_resolve(const struct route *route, struct api_call *call,
                                 struct error *error);
