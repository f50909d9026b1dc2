/* Timestamps, in milliseconds since the Unix epoch. */
#pragma once

#include <stdint.h>

#include "common/error.h"
#include "common/text/json.h"

constexpr int64_t DAY_MS = 86400000;

int64_t date_get_now(void);

/* Whether the system knows a zone such as "Asia/Shanghai". */
[[nodiscard]] bool time_zone_check(const char *zone, struct error *error);

/* Parses "2027-03-15 23:59"; the time, the seconds and an offset ("+08:00" or "Z") are optional.
 * Without an offset it uses `zone`, or the system's if that is nullptr, and rejects a nonexistent
 * or ambiguous local time. `is_deadline` rounds up to the end of the day, minute or second. */
[[nodiscard]] bool date_parse(const char *text, const char *zone, bool is_deadline,
                              int64_t *timestamp_ms, struct error *error);

/* "2027-03-15T15:59:59.999Z", or null for 0. */
json_t *date_to_json(int64_t timestamp_ms);
