#include "class/gradebook/gradebook.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "class/gradebook/adjustments.h"
#include "common/cleanup.h"
#include "common/listener.h"
#include "common/memory.h"
#include "common/text/encoding.h"
#include "common/text/escape.h"
#include "judge/grade/score_changes.h"

#define BRIGHTSPACE_SUFFIX " Points Grade"

/* Choosing the column. */

/* An LMS appends to an assignment's name: "Lab 1 (777)" in Canvas, "Lab 1 [Total Pts: 100] |777" in
 * Blackboard, and "Lab 1 Points Grade <Numeric MaxPoints:100>" in Brightspace. */
static bool is_heading_for(const char *heading, const char *name)
{
    size_t length = strlen(name);
    if (strncasecmp(heading, name, length) != 0)
        return false;
    const char *suffix = heading + length;
    if (string_starts_with(suffix, " ("))
        return string_equals(suffix + 2 + strspn(suffix + 2, "0123456789"), ")");
    return string_starts_with(suffix, " [") || string_starts_with(suffix, " <") ||
           string_starts_with(suffix, BRIGHTSPACE_SUFFIX);
}

/* Sets `*column` to -1 if no heading matches `name`. */
[[nodiscard]] static bool find_column(const struct csv_row *header, const char *name, int *column,
                                      struct error *error)
{
    *column = column_find(header, name);
    if (*column >= 0)
        return true;
    for (int i = 0; header && (size_t)i < header->cells.count; i++) {
        if (!is_heading_for(csv_get_cell(header, i), name))
            continue;
        if (*column >= 0)
            return fail(error, ERROR_INPUT, "gradebook.two-columns",
                        "both '%s' and '%s' match; give --column the full heading",
                        csv_get_cell(header, *column), csv_get_cell(header, i));
        *column = i;
    }
    return true;
}

/* Returns the maximum score that the roster states for `column`, or 0. */
static double get_stated_maximum(const struct roster *roster, int column)
{
    const struct csv_row *header = roster->columns.header, *points = roster_find_points_row(roster);
    const char *text = points ? csv_get_cell(points, column) : "";
    if (roster->columns.system == ROSTER_MOODLE)
        text = csv_get_cell(header + 1, column_find(header, "Maximum Grade"));
    double maximum;
    if (parse_points(text, &maximum))
        return maximum;
    static const char *const labels[] = {"[Total Pts: ", "MaxPoints:"};
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if ((text = strstr(csv_get_cell(header, column), labels[i])))
            return strtod(text + strlen(labels[i]), nullptr);
    return 0;
}

[[nodiscard]] static bool use_column(struct gradebook *gradebook, int column, struct error *error)
{
    const struct roster *roster = gradebook->roster;
    const struct csv_row *points = roster_find_points_row(roster);
    gradebook->column = (size_t)column;
    bool identifies_student =
        column < MAX_ROSTER_COLUMNS && roster->columns.roles[column] != COLUMN_UNUSED;
    if (identifies_student || (points && strstr(csv_get_cell(points, column), "read only")))
        return fail(error, ERROR_INPUT, "gradebook.not-for-grades",
                    "the column '%s' cannot take grades; give another --column",
                    gradebook_get_heading(gradebook));
    double maximum = get_stated_maximum(roster, column);
    if (maximum > 0 && fabs(maximum - gradebook->max_score) >= 0.005)
        report_warning("gradebook-points", "gradebook.other-points",
                       "the column '%s' is out of %s points, but the problem is out of %s; the "
                       "scores are not scaled, so make the two agree before importing",
                       gradebook_get_heading(gradebook), format_score(maximum).text,
                       format_score(gradebook->max_score).text);
    return true;
}

static void add_column(struct gradebook *gradebook, const char *name)
{
    const struct roster *roster = gradebook->roster;
    const struct csv *csv = &roster->csv;
    if (roster->columns.system == ROSTER_BRIGHTSPACE) {
        gradebook->column = (size_t)column_find(roster->columns.header, "End-of-Line Indicator");
        gradebook->new_heading =
            string_printf("%s%s", name, strstr(name, BRIGHTSPACE_SUFFIX) ? "" : BRIGHTSPACE_SUFFIX);
        return;
    }
    const struct csv_row *first = roster->columns.header ? roster->columns.header : csv->rows;
    for (const struct csv_row *row = first; row < csv->rows + csv->count; row++)
        if (row->cells.count > gradebook->column)
            gradebook->column = row->cells.count;
    gradebook->new_heading = string_copy(name);
}

[[nodiscard]] static bool choose_column(struct gradebook *gradebook, const char *requested,
                                        const char *problem_name, struct error *error)
{
    const struct roster_columns *columns = &gradebook->roster->columns;
    bool is_moodle = columns->system == ROSTER_MOODLE;
    const char *name = requested ? requested : is_moodle ? "Grade" : problem_name;
    int column;
    if (!find_column(columns->header, name, &column, error))
        return false;
    if (column >= 0)
        return use_column(gradebook, column, error);
    if (is_moodle)
        return fail(error, ERROR_INPUT, "gradebook.not-in-worksheet",
                    "the worksheet has no column '%s', and Moodle imports no new one", name);
    if (requested)
        report_warning("gradebook-column", "gradebook.new-column",
                       "the roster has no column '%s', so the gradebook gets a new one", requested);
    add_column(gradebook, name);
    return true;
}

bool gradebook_init(struct gradebook *gradebook, const struct roster *roster, const char *column,
                    const char *problem_name, double max_score, struct error *error)
{
    *gradebook = (struct gradebook){.roster = roster,
                                    .max_score = max_score,
                                    .cells = ALLOCATE(struct gradebook_cell, roster->count),
                                    .cell_count = roster->count};
    /* A trial write reports an encoding error before any time is spent on judging. */
    CLEANUP(text_release) struct text bytes = {};
    return choose_column(gradebook, column, problem_name, error) &&
           gradebook_write(gradebook, &bytes, error);
}

void gradebook_release(struct gradebook *gradebook)
{
    free(gradebook->new_heading);
    free(gradebook->cells);
    *gradebook = (struct gradebook){};
}

const char *gradebook_get_heading(const struct gradebook *gradebook)
{
    return gradebook->new_heading
               ? gradebook->new_heading
               : csv_get_cell(gradebook->roster->columns.header, (int)gradebook->column);
}

/* Filling the column. */

void gradebook_set(struct gradebook *gradebook, size_t entry,
                   const struct submission_record *record)
{
    if (entry >= gradebook->cell_count)
        return;
    gradebook->cells[entry] = (struct gradebook_cell){
        .is_absent = record->kind == SUBMISSION_MISSING && !record->adjustment.reason};
    if (score_is_a_grade(record))
        gradebook->cells[entry].score = format_score(record->score);
}

static bool keeps_old_cell(const struct gradebook *gradebook, const struct csv_row *row,
                           size_t entry)
{
    const char *old = gradebook->new_heading ? "" : csv_get_cell(row, (int)gradebook->column);
    double points;
    if (!gradebook->cells[entry].is_absent || !*old || string_equals(old, "-") ||
        (parse_points(old, &points) && points == 0))
        return false;
    report_warning("gradebook-kept", "gradebook.kept",
                   "%s handed in nothing here, and keeps '%s' in the gradebook",
                   gradebook->roster->entries[entry].name, old);
    return true;
}

/* Appends the new value for row `index` to `cell`. Returns false if the row stays unchanged. */
static bool make_cell(const struct gradebook *gradebook, size_t index, struct text *cell)
{
    const struct roster *roster = gradebook->roster;
    const struct csv_row *row = &roster->csv.rows[index], *header = roster->columns.header;
    size_t entry = roster->entry_of_row[index];
    if (entry != ROSTER_NOT_FOUND) {
        text_add(cell, gradebook->cells[entry].score.text);
        return !keeps_old_cell(gradebook, row, entry);
    }
    if (!gradebook->new_heading || (header && row < header))
        return false;
    if (row == header)
        text_add_cell(cell, gradebook->new_heading);
    else if (row == roster_find_points_row(roster))
        text_add(cell, format_score(gradebook->max_score).text);
    return true;
}

/* Appends to `edited` the roster's text from `*offset` up to the column, and then `cell`. */
static void splice_cell(const struct gradebook *gradebook, const struct csv_row *row,
                        const char *cell, size_t *offset, struct text *edited)
{
    const struct csv *csv = &gradebook->roster->csv;
    size_t column = gradebook->column, count = row->cells.count;
    size_t start = column >= count ? row->ends[count - 1]
                   : column == 0   ? row->start
                                   : row->ends[column - 1] + 1;
    text_add_bytes(edited, csv->text.data + *offset, start - *offset);
    for (size_t missing = count; missing <= column; missing++)
        text_add_char(edited, csv->separator);
    text_add(edited, cell);
    if (column < count && gradebook->new_heading)
        text_add_char(edited, csv->separator);
    *offset = column < count && !gradebook->new_heading ? row->ends[column] : start;
}

bool gradebook_write(const struct gradebook *gradebook, struct text *bytes, struct error *error)
{
    const struct csv *csv = &gradebook->roster->csv;
    CLEANUP(text_release) struct text edited = {};
    size_t offset = 0;
    for (size_t i = 0; i < csv->count; i++) {
        CLEANUP(text_release) struct text cell = {};
        if (make_cell(gradebook, i, &cell))
            splice_cell(gradebook, &csv->rows[i], text_get_string(&cell), &offset, &edited);
    }
    text_add_bytes(&edited, csv->text.data + offset, csv->text.length - offset);
    return text_add_encoded_like(bytes, csv->declared_encoding, &csv->bytes, &edited) ||
           fail(error, ERROR_INPUT, "gradebook.encoding",
                "the gradebook cannot be written in the roster's encoding; save the "
                "roster as UTF-8");
}
