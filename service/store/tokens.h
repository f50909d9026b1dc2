/* Tokens and browsers' sessions: 32 random bytes each, of which only a digest is stored. */
#pragma once

#include "common/database/database.h"

enum role { ROLE_STUDENT, ROLE_STAFF, ROLE_WORKER, ROLE_JOBE, ROLE_NONE };
/* In the order of enum role, with nullptr for ROLE_NONE. */
extern const char *const role_names[];

constexpr int TOKEN_LENGTH = 64;
constexpr int NAME_MAX_BYTES = 200;
constexpr int SESSION_DAYS = 30;
constexpr int MAX_SESSIONS = 20;

struct secret {
    char text[TOKEN_LENGTH + 1];
};

/* A token's owner. A student's `name` is their id on the roster. */
struct identity {
    enum role role;
    char name[NAME_MAX_BYTES + 16]; /* plus a "ROLE:" prefix */
};

/* Whether `name` is 1 to NAME_MAX_BYTES bytes of UTF-8 without control characters. */
bool name_is_valid(const char *name);
struct identity identity_make(enum role role, const char *name);

/* Returns a random token without storing it. */
struct secret token_generate(void);
/* Stores a new token. `revoke` deletes the owner's previous tokens and sessions. Call it inside a
 * transaction. */
[[nodiscard]] bool token_issue(struct database *database, const struct identity *owner, bool revoke,
                               struct secret *token, struct error *error);
[[nodiscard]] bool tokens_exist(struct database *database, enum role role, bool *exist,
                                struct error *error);

/* The role is ROLE_NONE unless there is such a token or, with `is_session`, such a session. */
[[nodiscard]] bool token_find(struct database *database, const char *text, bool is_session,
                              struct identity *owner, struct error *error);

/* Deletes the owner's oldest sessions beyond MAX_SESSIONS. */
[[nodiscard]] bool session_start(struct database *database, const struct identity *owner,
                                 struct secret *session, struct error *error);
[[nodiscard]] bool session_end(struct database *database, const char *text, struct error *error);
