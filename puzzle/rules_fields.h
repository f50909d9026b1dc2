/* The table of the members of struct rules. Both the exported checker and the cache keys are
 * generated from it, so that neither can omit a member and silently reuse a stale grade. */
#pragma once

#include "common/hash.h"
#include "puzzle/rules.h"

enum field_type { FIELD_LONG, FIELD_FLAG, FIELD_ENUM, FIELD_STRING, FIELD_TEMPLATE, FIELD_BOARD };

struct rules_field {
    const char *name; /* as C writes it, such as "rows.min" or "words[0]" */
    size_t offset;
    const char *cast; /* the type of an enum, which C++ needs */
    enum field_type type;
    bool format_only; /* it changes how files are written, but not which answers are right */
};

/* Terminated by an entry whose `name` is nullptr. */
extern const struct rules_field rules_fields[];

/* Appends C statements, valid as C++ too, that give a zeroed `struct rules *rules` these rules. */
void rules_add_source(struct text *source, const struct rules *rules);

/* Adds every member to a cache key. */
void rules_hash(struct hash *hash, const struct rules *rules);
/* Hashes only the members that the search for hard boards depends on. */
void rules_hash_without_format(struct hash *hash, const struct rules *rules);

bool rules_equals(const struct rules *a, const struct rules *b);
