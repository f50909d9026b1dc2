#include "common/database/database.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/database/engine.h"

struct value sql_integer(int64_t integer)
{
    return (struct value){.type = VALUE_INTEGER, .integer = integer};
}

struct value sql_real(double real)
{
    return (struct value){.type = VALUE_REAL, .real = real};
}

struct value sql_text(const char *text)
{
    return (struct value){
        .type = VALUE_TEXT, .is_null = !text, .data = text, .length = text ? strlen(text) : 0};
}

struct value sql_bytes(const void *bytes, size_t count)
{
    return (struct value){.type = VALUE_BYTES, .data = count ? bytes : "", .length = count};
}

struct value value_from_bytes(enum value_type type, const void *bytes, size_t count)
{
    char *copy = ALLOCATE(char, count + 1);
    if (count)
        memcpy(copy, bytes, count);
    return (struct value){.type = type, .data = copy, .length = count};
}

void rows_add_column(struct rows *rows, const char *name)
{
    size_t capacity = rows->column_count;
    RESERVE(char *, rows->names, capacity, rows->column_count + 1);
    rows->names[rows->column_count++] = string_copy(name);
}

struct value *rows_add_row(struct rows *rows)
{
    RESERVE(struct value, rows->cells, rows->capacity, (rows->count + 1) * rows->column_count);
    struct value *row = rows->cells + rows->count++ * rows->column_count;
    memset(row, 0, rows->column_count * sizeof *row);
    return row;
}

const struct value *rows_get_value(const struct rows *rows, size_t row, const char *column)
{
    size_t index = 0;
    while (index < rows->column_count && !string_equals(rows->names[index], column))
        index++;
    assert(row < rows->count && index < rows->column_count);
    return &rows->cells[row * rows->column_count + index];
}

int64_t rows_get_integer(const struct rows *rows, size_t row, const char *column)
{
    return rows_get_value(rows, row, column)->integer;
}

double rows_get_real(const struct rows *rows, size_t row, const char *column)
{
    return rows_get_value(rows, row, column)->real;
}

const char *rows_get_text(const struct rows *rows, size_t row, const char *column)
{
    return rows_get_value(rows, row, column)->data;
}

void rows_release(struct rows *rows)
{
    for (size_t i = 0; i < rows->count * rows->column_count; i++)
        free((char *)rows->cells[i].data);
    for (size_t i = 0; i < rows->column_count; i++)
        free(rows->names[i]);
    free(rows->cells);
    free(rows->names);
    *rows = (struct rows){};
}

struct database *database_create(const struct engine *engine, const char *location,
                                 struct error *error)
{
    struct database *database = ALLOCATE(struct database, 1);
    database->engine = engine;
    if (database->engine->open(database, location, error))
        return database;
    database_destroy(database);
    return nullptr;
}

void database_destroy(struct database *database)
{
    if (!database)
        return;
    database->engine->close(database);
    for (size_t i = 0; i < database->slot_count; i++) {
        free(database->slots[i].text);
        free(database->slots[i].sql);
    }
    free(database->slots);
    free(database);
}

static char *expand_macros(const struct engine *engine, const char *text)
{
    struct text sql = {};
    while (*text) {
        const struct sql_macro *macro = engine->macros;
        while (macro->name && !string_starts_with(text, macro->name))
            macro++;
        if (macro->name) {
            text_add(&sql, macro->sql);
            text += strlen(macro->name);
        } else {
            text_add_char(&sql, *text++);
        }
    }
    return text_take(&sql);
}

static struct statement_slot *find_slot(struct database *database, const char *text)
{
    for (size_t i = 0; i < database->slot_count; i++)
        if (string_equals(database->slots[i].text, text))
            return &database->slots[i];
    size_t number = database->slot_count++;
    RESERVE(struct statement_slot, database->slots, database->slot_capacity, number + 1);
    database->slots[number] = (struct statement_slot){
        string_copy(text), expand_macros(database->engine, text), number, nullptr};
    return &database->slots[number];
}

bool database_query(struct database *database, struct sql sql, struct rows *rows,
                    struct error *error)
{
    /* After a failure PostgreSQL refuses every statement, and SQLite may have left the transaction,
     * so that a later statement would commit by itself. */
    if (database->has_failed) {
        *error = database->first_error;
        return false;
    }
    struct rows result = {};
    bool ok = database->engine->query(database, find_slot(database, sql.text), sql, &result, error);
    if (!ok && database->in_transaction) {
        database->has_failed = true;
        database->first_error = *error;
    }
    if (ok && rows)
        *rows = result;
    else
        rows_release(&result);
    return ok;
}

bool database_run(struct database *database, struct sql sql, struct error *error)
{
    return database_query(database, sql, nullptr, error);
}

bool database_query_integer(struct database *database, struct sql sql, int64_t *integer,
                            struct error *error)
{
    CLEANUP(rows_release) struct rows rows = {};
    bool ok = database_query(database, sql, &rows, error);
    *integer = rows.count ? rows.cells[0].integer : 0;
    return ok;
}

bool database_begin(struct database *database, struct error *error)
{
    database->in_transaction = database->engine->begin(database, error);
    return database->in_transaction;
}

bool database_end(struct database *database, bool ok, struct error *error)
{
    if (ok && database->has_failed) {
        *error = database->first_error;
        ok = false;
    }
    struct error rollback_error;
    bool ended = database->engine->end(database, ok, ok ? error : &rollback_error);
    database->in_transaction = database->has_failed = false;
    return ok && ended;
}

bool database_check_free_space(struct database *database, int64_t min_bytes, struct error *error)
{
    return !database->engine->check_free_space ||
           database->engine->check_free_space(database, min_bytes, error);
}

int database_listen(struct database *database)
{
    return database->engine->listen ? database->engine->listen(database) : -1;
}

bool database_notify(struct database *database, const char *payload, struct error *error)
{
    return !database->engine->notify || database->engine->notify(database, payload, error);
}

void database_take_notifications(struct database *database, struct text *payloads)
{
    if (database->engine->take_notifications)
        database->engine->take_notifications(database, payloads);
}
