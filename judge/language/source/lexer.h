/* An approximate lexer, sufficient to find a main function, an import or a class name. */
#pragma once

#include "judge/language/source/sources.h"

/* Appends a source as a compiler is given it: in UTF-8, with no byte-order mark and no CR. */
void lexer_normalise(const struct language *language, const struct text *bytes,
                     struct text *result);

/* The end of the comment or string that starts at `cursor`, or nullptr if neither does. */
const char *lexer_find_span_end(enum syntax syntax, const char *cursor, const char *end,
                                bool *is_string);

enum lexer_strings { KEEP_STRINGS, DROP_STRINGS };

/* Appends the text with a space for each comment and tab. */
void lexer_strip(enum syntax syntax, const struct text *source, enum lexer_strings strings,
                 struct text *code);

bool is_identifier_char(char character);
size_t lexer_get_word_length(const char *cursor);

/* Replaces `words` with the identifiers in the code, sorted and each once. */
void lexer_list_words(const struct text *code, struct strings *words);
/* `words` must be sorted. */
bool lexer_words_contain(const struct strings *words, const char *word);
void lexer_rename(struct text *source, const char *word, const char *replacement);

/* What a Java file declares. */
struct class_names {
    char *package;      /* "lab.one.", or empty */
    char *public_class; /* "Solver", or nullptr */
    char *main_class;   /* "lab.one.Solver$Inner", or nullptr */
    struct strings top_level;
    struct strings methods; /* of the top-level classes, as in "Solver.moves" */
};

struct class_names lexer_find_classes(const struct text *source);
void class_names_release(struct class_names *names);
