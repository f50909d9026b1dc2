/* The translations of one language, read from a gettext PO file whose msgctxt is a message's id. */
#pragma once

#include <stddef.h>

struct translation {
    char *id;
    char *format;
};

struct catalogue {
    struct translation *items; /* sorted by id */
    size_t count;
    size_t capacity;
};

/* It is empty: the English texts are in the source. */
extern const struct catalogue english_catalogue;

/* Reads the text of a PO file as msgmerge writes it. Fuzzy and empty entries are left out. */
void catalogue_init(struct catalogue *catalogue, const char *po);
void catalogue_release(struct catalogue *catalogue);

/* nullptr if the id has no translation. */
const char *catalogue_find(const struct catalogue *catalogue, const char *id);
