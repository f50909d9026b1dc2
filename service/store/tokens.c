#include "service/store/tokens.h"

#include <stdio.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/hash.h"
#include "common/text/choice.h"
#include "common/text/unicode.h"

const char *const role_names[] = {"student", "staff", "worker", "jobe", nullptr};

bool name_is_valid(const char *name)
{
    size_t length = strlen(name);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)name[i] < ' ' || name[i] == '\x7f')
            return false;
    return length > 0 && length <= NAME_MAX_BYTES && utf8_is_valid(name, length);
}

struct identity identity_make(enum role role, const char *name)
{
    struct identity identity = {.role = role};
    snprintf(identity.name, sizeof identity.name, "%s", name);
    return identity;
}

struct secret token_generate(void)
{
    unsigned char bytes[TOKEN_LENGTH / 2];
    struct secret token;
    randombytes_buf(bytes, sizeof bytes);
    sodium_bin2hex(token.text, sizeof token.text, bytes, sizeof bytes);
    return token;
}

static struct digest hash_token(const char *text)
{
    return hash_bytes(text, strlen(text));
}

/* A `lifetime_ms` of 0 never expires. */
[[nodiscard]] static bool insert_token(struct database *database, const struct identity *owner,
                                       int64_t lifetime_ms, struct secret *token,
                                       struct error *error)
{
    *token = token_generate();
    struct digest digest = hash_token(token->text);
    return database_run(database,
                        SQL("INSERT INTO tokens (hash, role, name, created_at, expires_at) VALUES "
                            "($1, $2, $3, {now}, CASE WHEN $4 = 0 THEN 0 ELSE {now} + $4 END)",
                            sql_text(digest.hex), sql_text(role_names[owner->role]),
                            sql_text(owner->name), sql_integer(lifetime_ms)),
                        error);
}

bool token_issue(struct database *database, const struct identity *owner, bool revoke,
                 struct secret *token, struct error *error)
{
    return (!revoke || database_run(database,
                                    SQL("DELETE FROM tokens WHERE role = $1 AND name = $2",
                                        sql_text(role_names[owner->role]), sql_text(owner->name)),
                                    error)) &&
           insert_token(database, owner, 0, token, error);
}

bool tokens_exist(struct database *database, enum role role, bool *exist, struct error *error)
{
    int64_t found;
    const char *sql = "SELECT 1 FROM tokens WHERE role = $1 LIMIT 1";
    bool ok = database_query_integer(database, SQL(sql, sql_text(role_names[role])), &found, error);
    *exist = found;
    return ok;
}

bool token_find(struct database *database, const char *text, bool is_session,
                struct identity *owner, struct error *error)
{
    *owner = identity_make(ROLE_NONE, "");
    if (strlen(text) != TOKEN_LENGTH)
        return true;
    struct digest digest = hash_token(text);
    const char *sql = is_session
                          ? "SELECT role, name FROM tokens WHERE hash = $1 AND expires_at > {now}"
                          : "SELECT role, name FROM tokens WHERE hash = $1 AND expires_at = 0";
    CLEANUP(rows_release) struct rows rows = {};
    bool ok = database_query(database, SQL(sql, sql_text(digest.hex)), &rows, error);
    int role = rows.count ? choice_find(role_names, rows_get_text(&rows, 0, "role")) : -1;
    if (role >= 0)
        *owner = identity_make((enum role)role, rows_get_text(&rows, 0, "name"));
    return ok;
}

bool session_start(struct database *database, const struct identity *owner, struct secret *session,
                   struct error *error)
{
    if (!database_begin(database, error))
        return false;
    bool ok = database_run(database,
                           SQL("DELETE FROM tokens WHERE hash IN (SELECT hash FROM tokens"
                               " WHERE role = $1 AND name = $2 AND expires_at > 0"
                               " ORDER BY expires_at DESC LIMIT 1000 OFFSET $3)",
                               sql_text(role_names[owner->role]), sql_text(owner->name),
                               sql_integer(MAX_SESSIONS - 1)),
                           error) &&
              insert_token(database, owner, SESSION_DAYS * INT64_C(86400000), session, error);
    return database_end(database, ok, error);
}

bool session_end(struct database *database, const char *text, struct error *error)
{
    struct digest digest = hash_token(text);
    const char *sql = "DELETE FROM tokens WHERE hash = $1 AND expires_at > 0";
    return database_run(database, SQL(sql, sql_text(digest.hex)), error);
}
