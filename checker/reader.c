#include "checker/reader.h"

#include <string.h>

void answer_reader_init(struct answer_reader *reader, const struct rules *rules,
                        const struct case_list *cases, struct scanner *scanner)
{
    memset(reader, 0, sizeof *reader);
    reader->rules = rules;
    reader->cases = cases;
    reader->scanner = scanner;
    path_decoder_init(&reader->decoder, rules, scanner);
    reader->templates[KIND_SOLVABLE] = rules->solvable;
    reader->templates[KIND_UNSOLVABLE] = rules->unsolvable;
    reader->templates[KIND_SOLVED] = rules->solved;
    reader->has_count = rules_require_count(rules);
    reader->has_path = rules_require_path(rules);
    if (reader->has_path && !rules->ignore_other_text)
        reader->path_end = rules_get_path_end(rules);
}

void answer_reader_release(struct answer_reader *reader)
{
    path_decoder_release(&reader->decoder);
    replay_release(&reader->replay);
    replay_release(&reader->pending);
    text_release(&reader->malformed_line);
    text_release(&reader->after_path);
}

bool reader_case_is_solved(const struct answer_reader *reader, size_t index)
{
    return board_equals(&reader->cases->items[index].start, &reader->cases->items[index].goal);
}

enum answer_kind reader_get_expected_kind(const struct answer_reader *reader, size_t index,
                                          bool solvable)
{
    if (!solvable)
        return KIND_UNSOLVABLE;
    return reader->rules->solved && reader_case_is_solved(reader, index) ? KIND_SOLVED
                                                                         : KIND_SOLVABLE;
}

bool reader_read_literal(struct answer_reader *reader, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++, reader->scanner->cursor++) {
        int byte = scanner_peek(reader->scanner, 0), expected = (unsigned char)text[i];
        if (byte != expected &&
            !(reader->decoder.ignore_case && toggle_letter_case(byte) == expected))
            return false;
    }
    return true;
}

bool reader_read_number(struct answer_reader *reader, long *number)
{
    struct scanner *scanner = reader->scanner;
    int first = scanner_peek(scanner, 0);
    if (!is_answer_digit(first) || (first == '0' && is_answer_digit(scanner_peek(scanner, 1))))
        return false;
    *number = 0;
    for (int digit; is_answer_digit(digit = scanner_peek(scanner, 0)); scanner->cursor++)
        *number = *number < HUGE_NUMBER / 10 ? *number * 10 + (digit - '0') : (long)HUGE_NUMBER;
    return true;
}

enum mismatch reader_store_number(struct answer_reader *reader, enum token_kind field, long number)
{
    long *stored = field == TOKEN_COUNT ? &reader->count : &reader->expanded;
    if (*stored == NUMBER_ABSENT || *stored == number) {
        *stored = number;
        return MISMATCH_NONE;
    }
    reader->other_number = number;
    return field == TOKEN_COUNT ? MISMATCH_TWO_COUNTS : MISMATCH_TWO_EXPANDED;
}

bool reader_skips_token(const struct answer_reader *reader, const struct token *token)
{
    return token->around_path && reader->rules->path != PATH_LETTERS;
}

bool reader_is_inside_word(struct answer_reader *reader)
{
    int previous = scanner_peek_back(reader->scanner), next = scanner_peek(reader->scanner, 0);
    return is_word_byte(previous) && is_word_byte(next) &&
           (is_answer_digit(previous) || !is_answer_digit(next));
}
