/* Inputs that several commands of tilejudge-service accept. */
#pragma once

#include "cli/command.h"

/* Takes the token out of the environment, so that no child inherits it. For the caller to free;
 * nullptr on failure. */
[[nodiscard]] char *take_token(struct error *error);
/* For argp parsers: the value of --url. */
const char *parse_url(struct argp_state *state, const char *text);
