/* The state of reading answers, the jury's and the contestant's alike, and the steps that both
 * parsers share. A reader reports what was written; its caller decides whether that is right. */
#ifndef CHECKER_READER_H
#define CHECKER_READER_H

#include "checker/path_decoder.h"
#include "puzzle/cases.h"
#include "puzzle/path_end.h"

/* The template that an answer follows. */
enum answer_kind { KIND_SOLVABLE, KIND_UNSOLVABLE, KIND_SOLVED };
enum { KIND_COUNT = 3 };

enum {
    NUMBER_ABSENT = -1,
    HUGE_NUMBER = 2000000000 /* stands for any number too large to hold */
};

struct answer_reader {
    const struct rules *rules;
    const struct case_list *cases;
    struct scanner *scanner;
    struct path_decoder decoder;
    const struct answer_template *templates[KIND_COUNT]; /* NULL where the rules have none */
    bool has_count;
    bool has_path;
    enum path_end path_end;

    /* For the caller to change. */
    size_t max_kept;            /* moves of a path */
    bool punctuation_ends_word; /* punctuation ends a word too */

    /* The last answer read. */
    enum answer_kind kind;
    long count;    /* or NUMBER_ABSENT */
    long expanded; /* or NUMBER_ABSENT */
    struct replay replay;

    /* Details for messages. */
    enum answer_kind other_kind;      /* for MISMATCH_TWO_KINDS */
    long other_number;                /* the second of two numbers, or a case out of order */
    const struct token *missing_line; /* for MISMATCH_NO_LINE */
    struct text malformed_line;       /* quoted text that has that line's label; may be empty */
    struct text after_path; /* with other text ignored: what ended the path on its line, quoted */

    /* A path that was read ahead of its case, and the index of that case. */
    struct replay pending;
    size_t pending_index;
};

void answer_reader_init(struct answer_reader *reader, const struct rules *rules,
                        const struct case_list *cases, struct scanner *scanner);
void answer_reader_release(struct answer_reader *reader);

bool reader_case_is_solved(const struct answer_reader *reader, size_t index);
/* Returns the template that the correct answer to case `index` follows. */
enum answer_kind reader_get_expected_kind(const struct answer_reader *reader, size_t index,
                                          bool solvable);

/* On a mismatch these return false, with the scanner at the first wrong byte. */
bool reader_read_literal(struct answer_reader *reader, const char *text, size_t length);
/* Digits without a leading zero. */
bool reader_read_number(struct answer_reader *reader, long *number);

/* Stores a {count} or {expanded}. It is a mismatch if the answer already gave another value. */
enum mismatch reader_store_number(struct answer_reader *reader, enum token_kind field, long number);
/* Whether a path of this format makes the token optional. */
bool reader_skips_token(const struct answer_reader *reader, const struct token *token);
/* Whether the scanner is inside a word. A number right after a label, as in "depth5", is not. */
bool reader_is_inside_word(struct answer_reader *reader);

#endif
