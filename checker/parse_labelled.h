/* The parser for `other_text: ignore`, which finds each line of a template by its label. */
#ifndef CHECKER_PARSE_LABELLED_H
#define CHECKER_PARSE_LABELLED_H

#include "checker/reader.h"

/* As parse_answer. It reads up to the next case's first line, or to the end of the output. */
enum mismatch parse_labelled_answer(struct answer_reader *reader, size_t index,
                                    enum answer_kind expected);

#endif
