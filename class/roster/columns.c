#include "class/roster/columns.h"

#include <stdlib.h>
#include <string.h>

#include "class/roster/name_key.h"
#include "common/cleanup.h"
#include "common/listener.h"
#include "common/text/choice.h"

constexpr int MAX_ROWS_ABOVE_HEADER = 5;
constexpr int MAX_COLUMNS_GUESSED = 3;

const char *const column_role_names[] = {"name", "first", "last", "id", "username", nullptr};

int column_find(const struct csv_row *header, const char *heading)
{
    CLEANUP(pointer_free) char *heading_key = name_to_exact_key(heading);
    for (size_t i = 0; header && i < header->cells.count; i++) {
        CLEANUP(pointer_free) char *key = name_to_exact_key(header->cells.items[i]);
        if (string_equals(key, heading_key))
            return (int)i;
    }
    return -1;
}

static bool has_digit(const char *cell)
{
    return strpbrk(cell, DIGITS) != nullptr;
}

static void clear_role(struct roster_columns *columns, enum column_role role)
{
    for (int column = 0; column < MAX_ROSTER_COLUMNS; column++)
        if (columns->roles[column] == role)
            columns->roles[column] = COLUMN_UNUSED;
}

static int find_role_column(const struct roster_columns *columns, enum column_role role)
{
    for (int column = 0; column < MAX_ROSTER_COLUMNS; column++)
        if (columns->roles[column] == role)
            return column;
    return -1;
}

/* Recognized headings. */

static enum column_role get_heading_role(const char *heading, const char *cell_below)
{
    static const char *const headings[COLUMN_UNUSED][14] = {
        [COLUMN_NAME] = {"name", "names", "student", "students", "studentname", "fullname", "姓名",
                         "学生", "学生姓名", "名字"},
        [COLUMN_FIRST] = {"firstname", "givenname", "first", "forename"},
        [COLUMN_LAST] = {"lastname", "surname", "familyname", "last"},
        [COLUMN_ID] = {"id", "studentid", "idnumber", "studentnumber", "studentno", "sid",
                       "sisuserid", "identifier", "orgdefinedid", "学号", "学号工号"},
        [COLUMN_USERNAME] = {"email", "emailaddress", "username", "login", "sisloginid", "netid",
                             "githubusername", "邮箱"},
    };
    CLEANUP(pointer_free) char *key = name_to_folded_key(heading);
    enum column_role role = COLUMN_NAME;
    while (role < COLUMN_UNUSED && choice_find(headings[role], key) < 0)
        role++;
    /* Sid is also a person's name. */
    if (string_equals(key, "sid") && !string_equals(heading, "SID") && !has_digit(cell_below))
        role = COLUMN_UNUSED;
    return role;
}

static enum roster_system detect_system(const struct csv_row *header)
{
    if (column_find(header, "ID") >= 0 && column_find(header, "Section") >= 0 &&
        (column_find(header, "Student") >= 0 || column_find(header, "LastName") >= 0))
        return ROSTER_CANVAS;
    if (column_find(header, "Identifier") >= 0 && column_find(header, "Grade") >= 0)
        return ROSTER_MOODLE;
    if (column_find(header, "End-of-Line Indicator") >= 0)
        return ROSTER_BRIGHTSPACE;
    return column_find(header, "github_username") >= 0 ? ROSTER_GITHUB : ROSTER_PLAIN;
}

/* Uses `row` as the header. Returns false if none of its headings is recognized. */
static bool read_header(struct roster_columns *columns, const struct csv *csv, size_t row)
{
    bool known = false;
    columns->header = &csv->rows[row];
    columns->first_row = row + 1;
    for (int column = 0; column < MAX_ROSTER_COLUMNS; column++) {
        const char *below = row + 1 < csv->count ? csv_get_cell(&csv->rows[row + 1], column) : "";
        columns->roles[column] = get_heading_role(csv_get_cell(columns->header, column), below);
        known |= columns->roles[column] != COLUMN_UNUSED;
    }
    return known;
}

static bool find_known_header(struct roster_columns *columns, const struct csv *csv)
{
    for (size_t row = 0; row < csv->count && row <= MAX_ROWS_ABOVE_HEADER; row++)
        if (read_header(columns, csv, row))
            return true;
    columns->header = nullptr;
    columns->first_row = 0;
    return false;
}

/* Tables without a recognized heading. */

/* The id is the longest cell with digits, since a shorter one is probably a row number. The name is
 * the first cell without digits. */
static void guess_roles(struct roster_columns *columns, const struct csv_row *row)
{
    int id = -1, name = -1;
    for (int column = 0; column < MAX_COLUMNS_GUESSED; column++) {
        const char *cell = csv_get_cell(row, column);
        if (strchr(cell, '@'))
            columns->roles[column] = COLUMN_USERNAME;
        else if (has_digit(cell))
            id = strlen(cell) > strlen(csv_get_cell(row, id)) ? column : id;
        else if (*cell && name < 0)
            name = column;
    }
    if (id >= 0)
        columns->roles[id] = COLUMN_ID;
    if (name >= 0)
        columns->roles[name] = COLUMN_NAME;
}

/* Returns the first row that has a second cell (unlike a title) and a digit or '@', else row 0. */
static const struct csv_row *find_typical_row(const struct csv *csv)
{
    for (size_t i = 0; i < csv->count && i <= MAX_ROWS_ABOVE_HEADER + 1; i++) {
        const struct csv_row *row = &csv->rows[i];
        for (int column = 0; *csv_get_cell(row, 1) && column < MAX_COLUMNS_GUESSED; column++)
            if (strpbrk(csv_get_cell(row, column), DIGITS "@"))
                return row;
    }
    return &csv->rows[0];
}

static void warn_of_header(const char *name, const struct csv_row *row)
{
    report_warning("roster-header", "roster.header-as-student",
                   "%s:%ld: '%s' may be a heading, but is read as a student; name the columns "
                   "with --roster-columns",
                   name, row->line, csv_get_cell(row, 0));
}

static void guess_columns(struct roster_columns *columns, const struct csv *csv, const char *name)
{
    const struct csv_row *typical = find_typical_row(csv);
    guess_roles(columns, typical);
    for (const struct csv_row *row = csv->rows; row < typical; row++)
        warn_of_header(name, row);
    /* Without ids or user names, a header is indistinguishable from a student's row. */
    if (typical == csv->rows && *csv_get_cell(typical, 1) &&
        find_role_column(columns, COLUMN_ID) < 0 && find_role_column(columns, COLUMN_USERNAME) < 0)
        warn_of_header(name, typical);
}

/* Columns declared with --roster-columns. */

/* Fills `headings`, by role. A heading may hold a comma, so only ",ROLE=" starts the next one. */
[[nodiscard]] static bool parse_declared(const char *declared, struct text headings[],
                                         struct error *error)
{
    int role = -1;
    for (const char *cursor = declared; *cursor; cursor += *cursor == ',') {
        size_t length = strcspn(cursor, ","), spaces = strspn(cursor, " ");
        size_t key_length = strcspn(cursor, ",=");
        if (cursor[key_length] == '=' || role < 0) {
            CLEANUP(pointer_free)
            char *key = string_printf("%.*s", (int)(key_length - spaces), cursor + spaces);
            if (!choice_parse(column_role_names, key, "column", &role, error))
                return fail_within(error, "--roster-columns");
            if (headings[role].length || length <= key_length + 1)
                return fail(error, ERROR_INPUT, "roster.columns-syntax",
                            "--roster-columns: give '%s' one heading or number, as in "
                            "name=Student,id=2",
                            column_role_names[role]);
            text_add_bytes(&headings[role], cursor + key_length + 1, length - key_length - 1);
        } else {
            text_printf(&headings[role], ",%.*s", (int)length, cursor);
        }
        cursor += length;
    }
    return true;
}

static bool is_number(const char *text)
{
    return strspn(text, DIGITS) == strlen(text);
}

/* The first row that has this heading becomes the header. */
static void find_header_with(struct roster_columns *columns, const struct csv *csv,
                             const char *heading)
{
    for (size_t row = 0; row < csv->count; row++) {
        if (column_find(&csv->rows[row], heading) >= 0) {
            read_header(columns, csv, row);
            return;
        }
    }
}

[[nodiscard]] static bool assign_role(struct roster_columns *columns, const struct csv *csv,
                                      enum column_role role, const char *heading,
                                      struct error *error)
{
    long column = is_number(heading) ? strtol(heading, nullptr, 10) - 1
                                     : column_find(columns->header, heading);
    const struct csv_row *row = columns->header ? columns->header : find_typical_row(csv);
    if (column >= 0 && column < MAX_ROSTER_COLUMNS && (size_t)column < row->cells.count) {
        columns->roles[column] = role;
        return true;
    }
    CLEANUP(text_release) struct text available = {};
    row = columns->header ? columns->header : csv->rows;
    for (size_t i = 0; i < row->cells.count; i++)
        text_printf(&available, "%s%s", i ? ", " : "", row->cells.items[i]);
    return fail(error, ERROR_INPUT, "roster.no-such-column",
                "there is no column '%s'; line %ld has: %.400s", heading, row->line,
                text_get_string(&available));
}

/* For columns given by number: row 0 is the header if its id cell is the only one without a
 * digit. */
static void find_unknown_header(struct roster_columns *columns, const struct csv *csv,
                                const char *name)
{
    int id = find_role_column(columns, COLUMN_ID);
    bool is_header = csv->count > 1 && !has_digit(csv_get_cell(csv->rows, id));
    for (size_t row = 1; is_header && row < csv->count; row++)
        is_header = has_digit(csv_get_cell(&csv->rows[row], id));
    if (!is_header)
        return;
    columns->header = csv->rows;
    columns->first_row = 1;
    report_warning("roster-header", "roster.row-as-header",
                   "%s:%ld: this row is taken for the header, since its id '%s' has no digit", name,
                   csv->rows[0].line, csv_get_cell(csv->rows, id));
}

[[nodiscard]] static bool apply_declared(struct roster_columns *columns, const struct csv *csv,
                                         const struct text headings[], const char *name,
                                         struct error *error)
{
    for (enum column_role role = COLUMN_NAME; role < COLUMN_UNUSED; role++)
        if (!is_number(text_get_string(&headings[role])) &&
            column_find(columns->header, headings[role].data) < 0)
            find_header_with(columns, csv, headings[role].data);
    if (headings[COLUMN_FIRST].length || headings[COLUMN_LAST].length)
        clear_role(columns, COLUMN_NAME);
    for (enum column_role role = COLUMN_NAME; role < COLUMN_UNUSED; role++) {
        if (headings[role].length == 0)
            continue;
        clear_role(columns, role);
        if (!assign_role(columns, csv, role, headings[role].data, error))
            return error_to_false(error_add_position(error, name, 0));
    }
    if (!columns->header)
        find_unknown_header(columns, csv, name);
    return true;
}

bool roster_columns_find(struct roster_columns *columns, const struct csv *csv,
                         const char *declared, const char *name, struct error *error)
{
    *columns = (struct roster_columns){};
    bool ok = true, has_header = find_known_header(columns, csv);
    if (declared) {
        struct text headings[COLUMN_UNUSED] = {{}};
        ok = parse_declared(declared, headings, error) &&
             apply_declared(columns, csv, headings, name, error);
        for (enum column_role role = COLUMN_NAME; role < COLUMN_UNUSED; role++)
            text_release(&headings[role]);
    } else if (!has_header) {
        guess_columns(columns, csv, name);
    }
    columns->system = detect_system(columns->header);
    return ok;
}

void roster_columns_describe(const struct roster_columns *columns, struct text *text)
{
    const char *separator = "";
    for (int column = 0; column < MAX_ROSTER_COLUMNS; column++) {
        if (columns->roles[column] == COLUMN_UNUSED)
            continue;
        text_printf(text, "%s%s=", separator, column_role_names[columns->roles[column]]);
        if (columns->header && *csv_get_cell(columns->header, column))
            text_add(text, csv_get_cell(columns->header, column));
        else
            text_add_number(text, column + 1);
        separator = ", ";
    }
}
