#include "common/text/units.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct unit {
    const char *name;
    int64_t factor;
};

static const struct unit time_units[] = {{"ms", 1}, {"s", 1000}, {"min", 60000}, {nullptr, 0}};
static const struct unit size_units[] = {
    {"B", 1},     {"K", KIB}, {"KB", KIB}, {"KiB", KIB}, {"M", MIB},   {"MB", MIB},
    {"MiB", MIB}, {"G", GIB}, {"GB", GIB}, {"GiB", GIB}, {nullptr, 0},
};

constexpr int64_t MAX_DURATION_MS = INT64_C(24) * 60 * 60 * 1000;
constexpr int64_t MAX_SIZE_BYTES = 1024 * GIB;

/* Parses the integer at `*text`, and advances past it and any spaces after it. */
[[nodiscard]] static bool take_number(const char **text, long *number)
{
    const char *digits = *text + (**text == '-');
    if (!isdigit((unsigned char)*digits))
        return false;
    char *end = nullptr;
    errno = 0;
    *number = strtol(*text, &end, 10);
    *text = end + strspn(end, " ");
    return errno == 0;
}

bool parse_number(const char *text, long min, long max, long *number, struct error *error)
{
    const char *cursor = text;
    long value = 0;
    if (!take_number(&cursor, &value) || *cursor || value < min || value > max)
        return fail(error, ERROR_INPUT, "value.not-a-number",
                    "'%.60s' is not a whole number from %ld to %ld", text, min, max);
    *number = value;
    return true;
}

bool parse_range(const char *text, long min, long max, struct range *range, struct error *error)
{
    const char *cursor = text;
    struct range parsed = {0, 0};
    bool valid = take_number(&cursor, &parsed.min);
    parsed.max = parsed.min;
    if (valid && *cursor == '-') {
        cursor += 1 + strspn(cursor + 1, " ");
        valid = take_number(&cursor, &parsed.max);
    }
    if (valid && parsed.min > parsed.max)
        return fail(error, ERROR_INPUT, "value.range-backwards", "the range '%.60s' runs backwards",
                    text);
    if (!valid || *cursor || parsed.min < min || parsed.max > max)
        return fail(error, ERROR_INPUT, "value.not-a-range",
                    "'%.60s' is not a number or a range A-B within %ld to %ld", text, min, max);
    *range = parsed;
    return true;
}

/* Parses a decimal number and a unit into a count of the smallest unit, from 1 to `max`. */
[[nodiscard]] static bool parse_amount(const char *text, const struct unit units[], int64_t max,
                                       int64_t *amount)
{
    size_t digits = strspn(text, "0123456789.");
    char *end = nullptr;
    double value = strtod(text, &end);
    if (digits == 0 || end != text + digits)
        return false;
    end += strspn(end, " ");
    for (const struct unit *unit = units; unit->name; unit++) {
        double rounded = value * (double)unit->factor + 0.5;
        if (strcasecmp(end, unit->name) == 0 && rounded >= 1 && rounded < (double)max + 1) {
            *amount = (int64_t)rounded;
            return true;
        }
    }
    return false;
}

bool parse_duration(const char *text, int64_t *milliseconds, struct error *error)
{
    return parse_amount(text, time_units, MAX_DURATION_MS, milliseconds) ||
           fail(error, ERROR_INPUT, "value.not-a-time",
                "'%.60s' is not a time from 1 ms to a day, such as 500ms or 2s", text);
}

bool parse_size(const char *text, int64_t *bytes, struct error *error)
{
    return parse_amount(text, size_units, MAX_SIZE_BYTES, bytes) ||
           fail(error, ERROR_INPUT, "value.not-a-size",
                "'%.60s' is not a size up to 1024 GiB, such as 64MiB", text);
}

/* Rounds to `decimals` places and leaves off zeros at the end. */
static struct short_string format_in_unit(double value, int decimals, const char *unit)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%.*f", decimals, value);
    size_t end = strlen(digits);
    while (decimals > 0 && digits[end - 1] == '0')
        end--;
    digits[end - (digits[end - 1] == '.')] = '\0';
    struct short_string result;
    snprintf(result.text, sizeof result.text, "%s %.3s", digits, unit);
    return result;
}

struct short_string format_duration(int64_t milliseconds)
{
    if (milliseconds < 1000)
        return format_in_unit((double)milliseconds, 0, "ms");
    return format_in_unit((double)milliseconds / 1000, 2, "s");
}

struct short_string format_size(int64_t bytes)
{
    if (bytes >= GIB)
        return format_in_unit((double)bytes / GIB, 1, "GiB");
    if (bytes >= MIB)
        return format_in_unit((double)bytes / MIB, 1, "MiB");
    if (bytes >= KIB)
        return format_in_unit((double)bytes / KIB, 0, "KiB");
    return format_in_unit((double)bytes, 0, "B");
}

struct short_string format_count(int64_t count)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRId64, count);
    struct short_string result = {{}};
    size_t used = 0;
    for (int i = 0; i < length; i++) {
        if (i > (count < 0) && (length - i) % 3 == 0)
            result.text[used++] = ',';
        result.text[used++] = digits[i];
    }
    return result;
}
