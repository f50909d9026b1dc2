/* The tables of results.sqlite. */
#include "class/store/store.h"

static const char *const version_1[] = {
    "CREATE TABLE results (key TEXT PRIMARY KEY, verdict TEXT NOT NULL, record TEXT NOT NULL,"
    " checksum TEXT NOT NULL)",
    nullptr,
};

static const char *const version_2[] = {
    "ALTER TABLE results ADD COLUMN reusable INTEGER NOT NULL DEFAULT 0",

    /* Release 0.2.0 added these two tables to version 1. */
    "CREATE TABLE IF NOT EXISTS student_sources (student INTEGER NOT NULL, name TEXT NOT NULL,"
    " bytes BLOB NOT NULL, PRIMARY KEY (student, name))",
    "CREATE TABLE IF NOT EXISTS students (number, facts, record, checksum, listed)",
    "ALTER TABLE students RENAME TO students_1",

    /* The columns are those of struct previous_result. `name` is NULL if `facts` was damaged. */
    "CREATE TABLE students (number INTEGER PRIMARY KEY AUTOINCREMENT, listed INTEGER NOT NULL,"
    " name TEXT, id TEXT, groups TEXT, handed_in TEXT, adjusted INTEGER, penalised INTEGER,"
    " matched INTEGER, layout TEXT, student TEXT, platform_id TEXT, download TEXT, tests_hash TEXT,"
    " source_hashes TEXT, checksum TEXT NOT NULL, record TEXT NOT NULL)",
    "INSERT INTO students SELECT number, listed, json_extract(facts, '$.name'),"
    " json_extract(facts, '$.id'), json_extract(facts, '$.groups'),"
    " json_extract(facts, '$.handed_in'), json_extract(facts, '$.adjusted'),"
    " json_extract(facts, '$.penalised'), json_extract(facts, '$.matched'),"
    " json_extract(facts, '$.layout'), json_extract(facts, '$.student'),"
    " json_extract(facts, '$.platform_id'), json_extract(facts, '$.download'),"
    " json_extract(facts, '$.tests_hash'),"
    " (SELECT group_concat(value, ' ') FROM json_each(facts, '$.versions')), checksum, record"
    " FROM (SELECT number, listed, checksum, record, iif(json_valid(facts), facts, NULL) AS facts"
    " FROM students_1)",
    "DROP TABLE students_1",
    nullptr,
};

const struct schema store_schema = {
    .migrations = (const char *const *const[]){version_1, version_2, nullptr},
    .get_version = (const char *const[]){"PRAGMA user_version", nullptr},
    .set_version = "PRAGMA user_version =",
};
