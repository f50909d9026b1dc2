/* Personal links. Each holds a token, which a browser exchanges for a cookie. */
#pragma once

#include "service/course/course.h"
#include "service/store/tokens.h"

/* `url` is the service's public address. For the caller to free. */
char *links_format_url(const char *url, const struct secret *token);

/* Stores one new token. `revoke` deletes the owner's previous tokens and sessions. */
[[nodiscard]] bool links_issue_one(struct database *database, const struct identity *owner,
                                   bool revoke, struct secret *token, struct error *error);
/* The same for every student on the roster, in one transaction. Appends a CSV with the columns
 * name, student_id and link. */
[[nodiscard]] bool links_issue_all(struct database *database, const struct course *course,
                                   const char *url, bool revoke, struct text *csv,
                                   struct error *error);
