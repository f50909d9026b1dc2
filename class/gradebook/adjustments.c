#include "class/gradebook/adjustments.h"

#include <stdlib.h>
#include <string.h>

#include "class/roster/name_key.h"
#include "common/cleanup.h"
#include "common/memory.h"
#include "common/text/encoding.h"

#define MINUS_SIGN "\xe2\x88\x92"

bool parse_points(const char *text, double *points)
{
    constexpr int MAX_INTEGER_DIGITS = 9;
    bool has_minus_sign = string_starts_with(text, MINUS_SIGN);
    const char *integer =
        text + (has_minus_sign ? strlen(MINUS_SIGN) : *text == '-' || *text == '+');
    size_t integer_digits = strspn(integer, DIGITS);
    char separator = integer[integer_digits];
    const char *fraction = integer + integer_digits + (separator == '.' || separator == ',');
    size_t fraction_digits = strspn(fraction, DIGITS);
    if (fraction[fraction_digits] || integer_digits + fraction_digits == 0 ||
        integer_digits > MAX_INTEGER_DIGITS || (separator == ',' && fraction_digits == 3))
        return false;
    CLEANUP(pointer_free)
    char *normalized = string_printf("%s0%.*s.%s", has_minus_sign || *text == '-' ? "-" : "",
                                     (int)integer_digits, integer, fraction);
    *points = strtod(normalized, nullptr);
    return true;
}

struct adjustment_columns {
    int student, reason, score, change;
    size_t count;
};

[[nodiscard]] static bool read_row(struct adjustment_row *result, const struct csv_row *row,
                                   const struct adjustment_columns *columns, const char *path,
                                   struct error *error)
{
    const char *score = csv_get_cell(row, columns->score),
               *change = csv_get_cell(row, columns->change);
    struct adjustment *adjustment = &result->adjustment;
    *result = (struct adjustment_row){
        .student = string_copy(csv_get_cell(row, columns->student)),
        .line = row->line,
        .adjustment = {*score != '\0', 0, string_copy(csv_get_cell(row, columns->reason))},
    };
    for (size_t i = columns->count; i < row->cells.count; i++)
        if (*row->cells.items[i])
            return fail_at(error, path, row->line, "adjust.extra-cell",
                           "this row has more cells than the header; put quotes around a "
                           "cell that has a comma in it");
    if (!*score == !*change)
        return fail_at(error, path, row->line, "adjust.score-or-change",
                       "give either a score or a change");
    if (!parse_points(*score ? score : change, &adjustment->points))
        return fail_at(error, path, row->line, "adjust.not-a-number",
                       "'%.40s' is not a number of points, such as 12.5 or -3",
                       *score ? score : change);
    if (*score && adjustment->points < 0)
        return fail_at(error, path, row->line, "adjust.negative",
                       "a score cannot be negative; to take points off, use 'change'");
    return *adjustment->reason || fail_at(error, path, row->line, "adjust.no-reason",
                                          "give a reason, which the student will see");
}

[[nodiscard]] static bool read_table(struct adjustments *adjustments, const struct csv *csv,
                                     struct error *error)
{
    size_t first = 0;
    while (first < csv->count && column_find(&csv->rows[first], "student") < 0)
        first++;
    const struct csv_row *header = first < csv->count ? &csv->rows[first] : nullptr;
    struct adjustment_columns columns = {
        column_find(header, "student"), column_find(header, "reason"), column_find(header, "score"),
        column_find(header, "change"), header ? header->cells.count : 0};
    if (columns.reason < 0 || (columns.score < 0 && columns.change < 0))
        return fail_at(error, adjustments->path, header ? header->line : 0, "adjust.header",
                       "the header must name the columns student, reason, and score or "
                       "change");
    adjustments->rows = ALLOCATE(struct adjustment_row, csv->count);
    for (size_t i = first + 1; i < csv->count; i++)
        if (!read_row(&adjustments->rows[adjustments->count++], &csv->rows[i], &columns,
                      adjustments->path, error))
            return false;
    return true;
}

bool adjustments_load(struct adjustments *adjustments, const char *path, struct error *error)
{
    *adjustments = (struct adjustments){.path = string_copy(path)};
    CLEANUP(csv_release) struct csv csv = {};
    return csv_load(&csv, path, error) && read_table(adjustments, &csv, error);
}

bool adjustments_parse(struct adjustments *adjustments, const char *name, const char *bytes,
                       size_t count, struct error *error)
{
    *adjustments = (struct adjustments){.path = string_copy(name)};
    CLEANUP(csv_release) struct csv csv = {};
    return csv_parse(&csv, name, bytes, count, encoding_get_default(), error) &&
           read_table(adjustments, &csv, error);
}

void adjustments_release(struct adjustments *adjustments)
{
    for (size_t i = 0; i < adjustments->count; i++) {
        free(adjustments->rows[i].student);
        free(adjustments->rows[i].adjustment.reason);
    }
    free(adjustments->rows);
    free(adjustments->row_of_entry);
    free(adjustments->path);
    *adjustments = (struct adjustments){};
}

bool adjustments_match(struct adjustments *adjustments, const struct roster *roster,
                       struct error *error)
{
    const char *path = adjustments->path;
    free(adjustments->row_of_entry);
    adjustments->row_of_entry = ALLOCATE(const struct adjustment_row *, roster->count);
    for (size_t i = 0; i < adjustments->count; i++) {
        const struct adjustment_row *row = &adjustments->rows[i];
        size_t entry = roster_find(roster, row->student);
        if (entry == ROSTER_NOT_FOUND)
            return fail_at(error, path, row->line, "adjust.nobody",
                           "no student has the id or whole name '%.200s'", row->student);
        if (entry == ROSTER_AMBIGUOUS)
            return fail_at(error, path, row->line, "adjust.several",
                           "'%.200s' matches several students; give the id", row->student);
        if (adjustments->row_of_entry[entry])
            return fail_at(error, path, row->line, "adjust.twice",
                           "line %ld already adjusts %.200s",
                           adjustments->row_of_entry[entry]->line, roster->entries[entry].name);
        adjustments->row_of_entry[entry] = row;
    }
    return true;
}

const struct adjustment *adjustments_find(const struct adjustments *adjustments, size_t entry)
{
    const struct adjustment_row *row =
        adjustments->row_of_entry ? adjustments->row_of_entry[entry] : nullptr;
    return row ? &row->adjustment : nullptr;
}
