/* Parses the answer to one case by a problem's templates. */
#ifndef CHECKER_PARSE_H
#define CHECKER_PARSE_H

#include "checker/reader.h"

/* Reads the answer to case `index` into `reader`. If the text matches two templates, `expected`
 * wins. On a mismatch the scanner is left at its position. */
enum mismatch parse_answer(struct answer_reader *reader, size_t index, enum answer_kind expected);

#endif
