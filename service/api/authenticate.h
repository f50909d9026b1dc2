/* Authentication by a bearer token, a trusted proxy's header, or a session cookie. */
#pragma once

#include "service/api/call.h"

#define SESSION_COOKIE "tilejudge_session"

/* Sets `call->caller`, with ROLE_NONE if unknown. With `by_api_key`, it also accepts the token in
 * X-API-KEY, as Jobe clients send it. Fails for a student who is not on the roster, and for a
 * cross-origin write. */
[[nodiscard]] bool authenticate(struct api_call *call, bool by_api_key, struct error *error);
