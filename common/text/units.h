/* Numbers, ranges, times and sizes as users write them. Errors give the cause alone: the caller
 * adds the option, or the file and line. */
#pragma once

#include <stdint.h>

#include "common/error.h"
#include "common/range.h"

constexpr int64_t KIB = 1024;
constexpr int64_t MIB = 1024 * KIB;
constexpr int64_t GIB = 1024 * MIB;

[[nodiscard]] bool parse_number(const char *text, long min, long max, long *number,
                                struct error *error);
/* "7" or "3-9". */
[[nodiscard]] bool parse_range(const char *text, long min, long max, struct range *range,
                               struct error *error);
/* "250ms", "1.5s", "2min". The unit is required: judges disagree on what a bare number means. */
[[nodiscard]] bool parse_duration(const char *text, int64_t *milliseconds, struct error *error);
/* "64MiB", "512KiB", "1.5GiB". "64MB" and "64M" mean MiB too, as they do on judges. */
[[nodiscard]] bool parse_size(const char *text, int64_t *bytes, struct error *error);

/* Returned by value, so that it can be used in place: printf("%s", format_size(n).text). */
struct short_string {
    char text[32];
};

struct short_string format_duration(int64_t milliseconds); /* "250 ms", "1.5 s" */
struct short_string format_size(int64_t bytes);            /* "3.3 MiB" */
struct short_string format_count(int64_t count);           /* "181,440" */
