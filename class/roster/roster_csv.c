/* Reads a roster's students from the rows of a table. */
#include <string.h>

#include "class/roster/name_key.h"
#include "class/roster/roster.h"
#include "common/cleanup.h"
#include "common/memory.h"

static bool folds_to(const char *text, const char *key)
{
    CLEANUP(pointer_free) char *folded = name_to_folded_key(text);
    return string_equals(folded, key);
}

const struct csv_row *roster_find_points_row(const struct roster *roster)
{
    /* Canvas's posting policy row may come between the header and this row. */
    size_t first = roster->columns.first_row;
    for (size_t i = first; i < roster->csv.count && i <= first + 1; i++)
        if (folds_to(csv_get_cell(&roster->csv.rows[i], 0), "pointspossible"))
            return &roster->csv.rows[i];
    return nullptr;
}

/* Brightspace puts '#' before an id. A spreadsheet may turn 20260001 into 20260001.0. */
static char *normalize_id(const struct roster *roster, const char *cell)
{
    cell += roster->columns.system == ROSTER_BRIGHTSPACE && *cell == '#';
    size_t digits = strspn(cell, DIGITS);
    bool is_integer = digits > 0 && cell[digits] == '.' &&
                      strspn(cell + digits + 1, "0") == strlen(cell + digits + 1);
    return is_integer ? string_printf("%.*s", (int)digits, cell) : string_copy(cell);
}

/* Returns the first nonempty cell with `role`, or "". */
static const char *get_role_cell(const struct roster *roster, const struct csv_row *row,
                                 enum column_role role)
{
    for (int column = 0; column < MAX_ROSTER_COLUMNS; column++)
        if (roster->columns.roles[column] == role && *csv_get_cell(row, column))
            return csv_get_cell(row, column);
    return "";
}

static char *read_id(const struct roster *roster, const struct csv_row *row)
{
    const char *id = get_role_cell(roster, row, COLUMN_ID);
    return normalize_id(roster, *id ? id : get_role_cell(roster, row, COLUMN_USERNAME));
}

static char *read_name(const struct roster *roster, const struct csv_row *row)
{
    const char *name = get_role_cell(roster, row, COLUMN_NAME);
    const char *first = get_role_cell(roster, row, COLUMN_FIRST);
    const char *last = get_role_cell(roster, row, COLUMN_LAST);
    if (*name)
        return string_copy(name);
    if (*first || *last)
        return string_printf("%s%s%s", first, *first && *last ? " " : "", last);
    return read_id(roster, row);
}

/* The number in Moodle's "Participant 5502", in any language; nullptr for an id such as "S02". */
static const char *find_participant_number(const char *id)
{
    const char *number = id + strcspn(id, DIGITS);
    bool follows_a_word = number > id && (number[-1] == ' ' || (unsigned char)number[-1] >= 0x80);
    return follows_a_word && *number && !number[strspn(number, DIGITS)] ? number : nullptr;
}

static void add_id_keys(struct roster *roster, size_t entry, const struct csv_row *row)
{
    for (int column = 0; column < MAX_ROSTER_COLUMNS; column++) {
        enum column_role role = roster->columns.roles[column];
        if (role != COLUMN_ID && role != COLUMN_USERNAME)
            continue;
        enum roster_key kind = role == COLUMN_ID ? KEY_ID : KEY_USERNAME;
        CLEANUP(pointer_free) char *id = normalize_id(roster, csv_get_cell(row, column));
        roster_add_key(roster, entry, kind, id);
        if (find_participant_number(id)) {
            roster_add_key(roster, entry, KEY_PLATFORM_ID, find_participant_number(id));
            roster->entries[entry].has_participant_number = true;
        }
        roster->entries[entry].has_username |= kind == KEY_USERNAME && *id && !strchr(id, '@');
        id[strcspn(id, "@")] = '\0';
        roster_add_key(roster, entry, kind, id);
    }
}

/* Moodle writes "Submitted for grading - 2 hours 5 mins late", and may add more after it. */
static bool is_late_status(const char *status)
{
    const char *word = strstr(status, " late");
    return word && !(word[strlen(" late")] >= 'a' && word[strlen(" late")] <= 'z');
}

/* Excludes separator rows such as "---", and Canvas's posting policy row and test student. */
static bool is_student_row(const struct roster *roster, const char *name, const char *id)
{
    if (roster->columns.system == ROSTER_CANVAS)
        return !folds_to(name, "") && !folds_to(name, "studenttest") &&
               !string_equals(name, "Test Student");
    return *id || !*name || !folds_to(name, "");
}

/* A student in two sections is listed twice. Rows without ids are never merged. */
static size_t find_or_add_entry(struct roster *roster, struct string_map *seen, const char *name,
                                const char *id)
{
    if (!*id)
        return roster_add(roster, name, nullptr);
    CLEANUP(pointer_free) char *key = string_printf("%zu %s%s", strlen(id), id, name);
    size_t entry = *string_map_insert(seen, key, roster->count);
    return entry < roster->count ? entry : roster_add(roster, name, id);
}

[[nodiscard]] static bool read_students(struct roster *roster, const char *path,
                                        struct error *error)
{
    const struct roster_columns *columns = &roster->columns;
    int canvas_id = columns->system == ROSTER_CANVAS ? column_find(columns->header, "ID") : -1;
    int status = columns->system == ROSTER_MOODLE ? column_find(columns->header, "Status") : -1;
    roster->has_late_status = status >= 0;
    const struct csv_row *points = roster_find_points_row(roster);
    size_t first = points ? (size_t)(points - roster->csv.rows) + 1 : columns->first_row;

    CLEANUP(string_map_release) struct string_map seen = {};
    for (size_t i = first; roster->csv.rows && i < roster->csv.count; i++) {
        const struct csv_row *row = &roster->csv.rows[i];
        CLEANUP(pointer_free) char *name = read_name(roster, row), *id = read_id(roster, row);
        if (!is_student_row(roster, name, id))
            continue;
        if (!*name)
            return fail_at(error, path, row->line, "roster.empty-row",
                           "this row has neither a name nor an id");
        size_t entry = roster->entry_of_row[i] = find_or_add_entry(roster, &seen, name, id);
        CLEANUP(pointer_free)
        char *platform_id = normalize_id(roster, csv_get_cell(row, canvas_id));
        roster_add_key(roster, entry, KEY_PLATFORM_ID, platform_id);
        add_id_keys(roster, entry, row);
        roster->entries[entry].late = is_late_status(csv_get_cell(row, status));
    }
    return true;
}

[[nodiscard]] static bool read_table(struct roster *roster, const char *path, const char *columns,
                                     struct error *error)
{
    roster->entry_of_row = ALLOCATE(size_t, roster->csv.count);
    for (size_t i = 0; i < roster->csv.count; i++)
        roster->entry_of_row[i] = ROSTER_NOT_FOUND;
    if (roster->csv.count > 0 &&
        !(roster_columns_find(&roster->columns, &roster->csv, columns, path, error) &&
          read_students(roster, path, error)))
        return false;
    return roster->count > 0 || fail_at(error, path, 0, "roster.empty",
                                        "no students; give a name or an id on each line");
}

bool roster_load(struct roster *roster, const char *path, const char *columns, struct error *error)
{
    *roster = (struct roster){};
    return csv_load(&roster->csv, path, error) && read_table(roster, path, columns, error);
}

bool roster_parse(struct roster *roster, const char *name, const char *bytes, size_t count,
                  const char *encoding, const char *columns, struct error *error)
{
    *roster = (struct roster){};
    return csv_parse(&roster->csv, name, bytes, count, encoding, error) &&
           read_table(roster, name, columns, error);
}
