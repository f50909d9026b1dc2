/* The interface that an engine implements for database.c. */
#pragma once

#include "common/database/database.h"

struct sql_macro {
    const char *name; /* with its braces */
    const char *sql;
};

/* An entry of a connection's statement cache. */
struct statement_slot {
    char *text;     /* as the caller wrote it */
    char *sql;      /* with the macros expanded */
    size_t number;  /* unique on its connection */
    void *prepared; /* owned by the engine; initially nullptr */
};

struct database {
    const struct engine *engine;
    void *connection; /* owned by the engine */
    bool in_transaction;
    bool has_failed; /* a statement of the open transaction has failed, with `first_error` */
    struct error first_error;
    struct statement_slot *slots;
    size_t slot_count;
    size_t slot_capacity;
};

struct engine {
    const struct sql_macro *macros; /* ends with a nullptr name */
    /* `close` is called even after a failure of `open`. */
    bool (*open)(struct database *database, const char *location, struct error *error);
    void (*close)(struct database *database);
    bool (*query)(struct database *database, struct statement_slot *slot, struct sql sql,
                  struct rows *rows, struct error *error);
    bool (*begin)(struct database *database, struct error *error);
    bool (*end)(struct database *database, bool commit, struct error *error);
    /* The remaining functions may be nullptr. */
    bool (*check_free_space)(struct database *database, int64_t min_bytes, struct error *error);
    int (*listen)(struct database *database);
    bool (*notify)(struct database *database, const char *payload, struct error *error);
    void (*take_notifications)(struct database *database, struct text *payloads);
};

void rows_add_column(struct rows *rows, const char *name);
/* Adds a row of zeroed cells, whose `data` rows_release frees. */
struct value *rows_add_row(struct rows *rows);
/* A cell that holds a copy of the bytes. */
struct value value_from_bytes(enum value_type type, const void *bytes, size_t count);
