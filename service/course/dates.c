#include "service/course/dates.h"

#include <ctype.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/cleanup.h"
#include "common/fs/files.h"

int64_t date_get_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

bool time_zone_check(const char *zone, struct error *error)
{
    /* The C library would silently take an unknown name for UTC. */
    CLEANUP(pointer_free) char *path = path_join("/usr/share/zoneinfo", zone);
    bool known = string_equals(zone, "UTC") || (!strchr(zone, '.') && path_is_file(path));
    return known || fail(error, ERROR_INPUT, "date.unknown-zone",
                         "unknown time zone '%s'; expected a name such as Asia/Shanghai", zone);
}

/* If `*text` starts with `pattern`, in which 9 matches any digit, advances past the match. */
static bool take_pattern(const char **text, const char *pattern)
{
    size_t i = 0;
    for (; pattern[i]; i++)
        if (pattern[i] == '9' ? !isdigit((unsigned char)(*text)[i]) : (*text)[i] != pattern[i])
            return false;
    *text += i;
    return true;
}

static int parse_int(const char *text)
{
    return (int)strtol(text, nullptr, 10);
}

struct parsed_date {
    struct tm fields;
    int milliseconds;
    int64_t unit_ms; /* of the last field that was written */
    bool has_offset;
    int offset_seconds;
};

static void read_time(const char **text, struct parsed_date *date)
{
    const char *cursor = *text + (**text == 'T' ? 1 : strspn(*text, " ")), *start = cursor;
    if (cursor == *text || !(take_pattern(&cursor, "99:99") || take_pattern(&cursor, "9:99")))
        return;
    date->fields.tm_hour = parse_int(start);
    date->fields.tm_min = parse_int(strchr(start, ':') + 1);
    date->unit_ms = 60000;
    if (take_pattern(&cursor, ":99")) {
        date->fields.tm_sec = parse_int(cursor - 2);
        date->unit_ms = 1000;
    }
    if (date->unit_ms == 1000 && take_pattern(&cursor, ".999")) {
        date->milliseconds =
            (cursor[-3] - '0') * 100 + (cursor[-2] - '0') * 10 + (cursor[-1] - '0');
        date->unit_ms = 1;
        cursor += strspn(cursor, "0123456789");
    }
    *text = cursor + strspn(cursor, " ");
    if (take_pattern(text, "+99:99") || take_pattern(text, "-99:99")) {
        const char *offset = *text - 6;
        date->offset_seconds =
            (parse_int(offset + 1) * 3600 + parse_int(offset + 4) * 60) * (*offset == '-' ? -1 : 1);
        date->has_offset = true;
    } else {
        date->has_offset = take_pattern(text, "Z");
    }
}

static bool read_date(const char *text, struct parsed_date *date)
{
    const char *start = text;
    if (!take_pattern(&text, "9999-99-99"))
        return false;
    *date = (struct parsed_date){.fields = {.tm_year = parse_int(start) - 1900,
                                            .tm_mon = parse_int(start + 5) - 1,
                                            .tm_mday = parse_int(start + 8)},
                                 .unit_ms = DAY_MS};
    read_time(&text, date);
    return *text == '\0';
}

static bool has_same_fields(const struct tm *a, const struct tm *b)
{
    return a->tm_year == b->tm_year && a->tm_mon == b->tm_mon && a->tm_mday == b->tm_mday &&
           a->tm_hour == b->tm_hour && a->tm_min == b->tm_min && a->tm_sec == b->tm_sec;
}

/* Returns how many instants (0, 1 or 2) have the local time `fields` in `zone`, and sets `found` to
 * the last. libc reads the zone only from TZ, which stays set after the first call so that setenv
 * never reallocates the environment while another thread reads it. */
static int find_in_zone(const struct tm *fields, const char *zone, time_t *found)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static char *machine_zone;
    pthread_mutex_lock(&lock);
    if (!machine_zone)
        machine_zone = string_copy(getenv("TZ") ? getenv("TZ") : ":/etc/localtime");
    setenv("TZ", zone ? zone : machine_zone, true);
    tzset();
    int count = 0;
    for (int is_dst = 0; is_dst <= 1; is_dst++) {
        struct tm guess = *fields;
        guess.tm_isdst = is_dst;
        time_t timestamp_ms = mktime(&guess);
        if (has_same_fields(&guess, fields) && (count == 0 || timestamp_ms != *found)) {
            *found = timestamp_ms;
            count++;
        }
    }
    setenv("TZ", machine_zone, true);
    tzset();
    pthread_mutex_unlock(&lock);
    return count;
}

bool date_parse(const char *text, const char *zone, bool is_deadline, int64_t *timestamp_ms,
                struct error *error)
{
    struct parsed_date date;
    if (!read_date(text, &date))
        return fail(error, ERROR_INPUT, "date.bad-form",
                    "expected a date as in 2027-03-15 23:59, not '%s'", text);
    /* A day may have 23 or 25 hours. */
    if (is_deadline && date.unit_ms == DAY_MS) {
        date.fields.tm_hour = 23;
        date.fields.tm_min = 59;
        date.unit_ms = 60000;
    }
    struct tm normal = date.fields;
    time_t seconds = timegm(&normal) - date.offset_seconds;
    if (!has_same_fields(&normal, &date.fields) || normal.tm_year < 71)
        return fail(error, ERROR_INPUT, "date.no-such-date", "there is no such date and time as %s",
                    text);
    int count = date.has_offset ? 1 : find_in_zone(&date.fields, zone, &seconds);
    if (count == 0)
        return fail(
            error, ERROR_INPUT, "date.skipped-time",
            "local time '%s' does not exist in this time zone; add a UTC offset, as in +01:00",
            text);
    if (count > 1)
        return fail(
            error, ERROR_INPUT, "date.ambiguous-time",
            "local time '%s' is ambiguous in this time zone; add a UTC offset, as in +01:00", text);
    *timestamp_ms =
        (int64_t)seconds * 1000 + date.milliseconds + (is_deadline ? date.unit_ms - 1 : 0);
    return true;
}

json_t *date_to_json(int64_t timestamp_ms)
{
    if (timestamp_ms == 0)
        return json_null();
    time_t seconds = timestamp_ms / 1000;
    struct tm fields;
    char text[32];
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", gmtime_r(&seconds, &fields));
    return json_sprintf("%s.%03dZ", text, (int)(timestamp_ms % 1000));
}
