#include "cli/service/arguments.h"

#include <stdlib.h>
#include <string.h>

#include "service/process.h"
#include "service/store/tokens.h"

char *take_token(struct error *error)
{
    char *value = getenv(TOKEN_VARIABLE);
    /* A student may paste their whole personal link. */
    const char *text = value ? value : "", *equals = strrchr(text, '=');
    const char *start = equals ? equals + 1 : text;
    start += strspn(start, " \t");
    size_t length = strspn(start, "0123456789abcdef");
    if (!value || length != TOKEN_LENGTH || start[length + strspn(start + length, " \t\r\n")]) {
        fail(error, ERROR_INPUT, "service.no-token",
             "set %s to your token, which is also the end of your personal link", TOKEN_VARIABLE);
        return nullptr;
    }
    char *token = string_printf("%.*s", TOKEN_LENGTH, start);
    explicit_bzero(value, strlen(value)); /* /proc/PID/environ would still show it */
    unsetenv(TOKEN_VARIABLE);
    return token;
}

const char *parse_url(struct argp_state *state, const char *text)
{
    if ((!string_starts_with(text, "http://") && !string_starts_with(text, "https://")) ||
        !name_is_valid(text) || strpbrk(text, " ?#"))
        argp_error(state, "--url: expected an address as in https://judge.example.edu");
    return text;
}
