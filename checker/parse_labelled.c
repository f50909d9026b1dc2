/* The output is read once, word by word. At the start of each word:
 *
 * 1. Every line of every template is tried, up to its {path} if it has one. That part of a line is
 *    its head. The longest head wins, so "not solvable" is never read as "solvable".
 * 2. Its numbers, and its path, must agree with any that the answer gave before.
 * 3. A line that only some templates have rules the others out. If none is left, the output holds
 *    two kinds of answer.
 *
 * At the end, one of the remaining templates must have had all of its lines found. So a program
 * gains nothing by printing several answers. */
#include "checker/parse_labelled.h"

#include <string.h>

/* A template has at most 500 bytes, and a line takes two with its line break. */
enum { MAX_TEMPLATE_LINES = 256 };

/* One line of a template, matched against the output. */
struct line_match {
    const struct token *line;
    const struct token *stop; /* the first token not read: a {path}, or the line's end */
    size_t end;               /* the scanner's position after the tokens that were read */
    long case_number;         /* these three may be NUMBER_ABSENT */
    long count;
    long expanded;
    enum mismatch conflict; /* the line gives one field twice, with different values */
    long other_number;
};

struct label_search {
    struct answer_reader *reader;
    size_t index;
    unsigned kinds; /* a bit for each enum answer_kind that fits all lines so far */
    bool found[KIND_COUNT][MAX_TEMPLATE_LINES];
    bool any_line;
    bool has_path;
    uint64_t path_checksum;
    const struct token
        *malformed_line; /* the template line that reader->malformed_line resembles */
};

/* Reads an integer that is not the start of a decimal fraction. */
static bool label_read_number(struct answer_reader *reader, const struct token *field,
                              struct line_match *match)
{
    long number;
    if (!reader_read_number(reader, &number) || (scanner_peek(reader->scanner, 0) == '.' &&
                                                 is_answer_digit(scanner_peek(reader->scanner, 1))))
        return false;
    long *stored = field->kind == TOKEN_CASE    ? &match->case_number
                   : field->kind == TOKEN_COUNT ? &match->count
                                                : &match->expanded;
    if (*stored == NUMBER_ABSENT || *stored == number) {
        *stored = number;
        return true;
    }
    match->conflict = field->kind == TOKEN_COUNT ? MISMATCH_TWO_COUNTS : MISMATCH_TWO_EXPANDED;
    match->other_number = number;
    return field->kind != TOKEN_CASE;
}

/* Reads a line from match->stop up to its {path} or its end. Spacing is optional, except between
 * two words. On failure, match->stop is the token that did not fit. */
static bool label_read_tokens(struct answer_reader *reader, struct line_match *match)
{
    struct scanner *scanner = reader->scanner;
    for (; !token_ends_line(match->stop) && match->stop->kind != TOKEN_PATH; match->stop++) {
        const struct token *token = match->stop;
        if (reader_skips_token(reader, token))
            continue;
        if (token_is_spacing(token)) {
            if (!token_is_field(token - 1) && reader_is_inside_word(reader))
                return false;
            continue;
        }
        /* A value may stand on the line below its label, but a label never spans two lines. */
        if (token > match->line && (token_is_field(token) || scanner_peek(scanner, 0) == ' '))
            scanner_skip_spacing(scanner);
        if (token_is_literal(token) ? !reader_read_literal(reader, token->text, token->length)
                                    : !label_read_number(reader, token, match))
            return false;
    }
    match->end = scanner_tell(scanner);
    if (match->stop->kind == TOKEN_PATH)
        return !reader_is_inside_word(reader);
    return !is_word_byte(scanner_peek_back(scanner)) || !is_word_byte(scanner_peek(scanner, 0));
}

/* Tries a line's head at the scanner, and leaves the scanner where it was. */
static bool label_try_line(struct label_search *search, const struct token *line,
                           struct line_match *match)
{
    struct answer_reader *reader = search->reader;
    memset(match, 0, sizeof *match);
    match->line = match->stop = line;
    match->case_number = match->count = match->expanded = NUMBER_ABSENT;
    size_t start = scanner_tell(reader->scanner);
    bool matches = label_read_tokens(reader, match);
    scanner_seek(reader->scanner, start);
    /* Remember the first label with a bad number after it, for the message. */
    if (!matches && !search->malformed_line && match->stop > line &&
        (match->stop->kind == TOKEN_COUNT || match->stop->kind == TOKEN_EXPANDED)) {
        search->malformed_line = line;
        scanner_quote(reader->scanner, &reader->malformed_line);
    }
    return matches;
}

/* Finds the line with the longest head at the scanner. `numbers` gets, for each template, the
 * number of its line that fits equally far, or -1. */
static bool label_find_line(struct label_search *search, struct line_match *best,
                            int numbers[KIND_COUNT])
{
    struct answer_reader *reader = search->reader;
    int byte = scanner_peek(reader->scanner, 0);
    bool found = false;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        numbers[kind] = -1;
        if (!reader->templates[kind])
            continue;
        const struct token *line = answer_template_get_start(reader->templates[kind]);
        for (int number = 0; line->kind != TOKEN_END; line = token_skip_line(line), number++) {
            int first = (unsigned char)*line->text;
            struct line_match match;
            if ((token_is_literal(line) && first != byte && first != toggle_letter_case(byte)) ||
                !label_try_line(search, line, &match) || (found && match.end < best->end))
                continue;
            if (!found || match.end > best->end) {
                for (int other = 0; other < KIND_COUNT; other++)
                    numbers[other] = -1;
                *best = match;
                found = true;
            }
            if (numbers[kind] < 0)
                numbers[kind] = number;
        }
    }
    return found;
}

/* Reads a path, and replays it if it is the answer's first. */
static enum mismatch label_read_path(struct label_search *search, const struct token *path)
{
    struct answer_reader *reader = search->reader;
    struct scanner *scanner = reader->scanner;
    const struct board *start = &reader->cases->items[search->index].start;
    struct replay *replay = search->has_path ? NULL : &reader->replay;
    const struct token *after = path + 1;
    while (after->around_path && !token_ends_line(after))
        after++;
    struct path_limits limits = {NO_LIMIT, false, token_ends_line(after)};
    bool is_letters = reader->rules->path == PATH_LETTERS;
    if (is_letters)
        scanner_skip_spacing(scanner);
    size_t first = scanner_tell(scanner);
    if (replay)
        replay_start(replay, start, reader->max_kept);
    enum mismatch mismatch = path_decode(&reader->decoder, start, limits, replay);
    if (mismatch != MISMATCH_NONE)
        return mismatch;

    /* A word such as "done" is other text, although it starts with the letter of a move. */
    if (is_letters && is_word_byte(scanner_peek(scanner, 0))) {
        scanner_seek(scanner, first);
        reader->decoder.checksum = 0;
        if (replay)
            replay_start(replay, start, reader->max_kept);
    }
    if (!replay)
        return reader->decoder.checksum == search->path_checksum ? MISMATCH_NONE
                                                                 : MISMATCH_TWO_PATHS;
    search->has_path = true;
    search->path_checksum = reader->decoder.checksum;
    if (limits.leave_opening && scanner_peek_back(scanner) != '\n' &&
        !is_answer_spacing(scanner_peek(scanner, 0)))
        scanner_quote(scanner, &reader->after_path);
    return MISMATCH_NONE;
}

/* Returns the lowest enum answer_kind in the bit set `kinds`. */
static enum answer_kind label_get_first_kind(unsigned kinds)
{
    return kinds & 1U << KIND_SOLVABLE     ? KIND_SOLVABLE
           : kinds & 1U << KIND_UNSOLVABLE ? KIND_UNSOLVABLE
                                           : KIND_SOLVED;
}

static enum mismatch label_store_numbers(struct answer_reader *reader,
                                         const struct line_match *match)
{
    enum mismatch mismatch = MISMATCH_NONE;
    if (match->count != NUMBER_ABSENT)
        mismatch = reader_store_number(reader, TOKEN_COUNT, match->count);
    if (mismatch == MISMATCH_NONE && match->expanded != NUMBER_ABSENT)
        mismatch = reader_store_number(reader, TOKEN_EXPANDED, match->expanded);
    if (mismatch != MISMATCH_NONE || match->conflict == MISMATCH_NONE)
        return mismatch;
    reader->other_number = match->other_number;
    return match->conflict;
}

/* Reads the line whose head was found, and adds it to the answer. */
static enum mismatch label_read_line(struct label_search *search, struct line_match *match,
                                     const int numbers[KIND_COUNT])
{
    struct answer_reader *reader = search->reader;
    unsigned kinds = 0;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        if (numbers[kind] >= 0) {
            search->found[kind][numbers[kind]] = true;
            kinds |= 1U << kind;
        }
    }
    if (!(search->kinds & kinds)) {
        reader->kind = label_get_first_kind(search->kinds);
        reader->other_kind = label_get_first_kind(kinds);
        return MISMATCH_TWO_KINDS;
    }
    search->kinds &= kinds;
    search->any_line = true;
    scanner_seek(reader->scanner, match->end);
    if (match->stop->kind == TOKEN_PATH) {
        enum mismatch mismatch = label_read_path(search, match->stop++);
        if (mismatch != MISMATCH_NONE)
            return mismatch;
        while (reader_skips_token(reader, match->stop) && !token_ends_line(match->stop))
            match->stop++;
        if (!token_ends_line(match->stop) && !label_read_tokens(reader, match))
            return MISMATCH_PATH;
    }
    return label_store_numbers(reader, match);
}

/* Skips one word of other text, or one byte that is in no word. A number is one word with its sign
 * and its fraction, so that "-1 moves" and "2.5 moves" do not match "{count} moves". */
static void label_skip_word(struct scanner *scanner)
{
    for (bool continues = true; continues; scanner->cursor++) {
        int byte = scanner_peek(scanner, 0), next = scanner_peek(scanner, 1);
        if (byte == '-' || (byte == '.' && is_answer_digit(scanner_peek_back(scanner))))
            continues = is_answer_digit(next);
        else
            continues = is_word_byte(byte) && is_word_byte(next);
    }
}

/* The first line of that template that was not found, or NULL. */
static const struct token *label_find_missing_line(const struct label_search *search,
                                                   enum answer_kind kind)
{
    const struct token *line = answer_template_get_start(search->reader->templates[kind]);
    for (int number = 0; line->kind != TOKEN_END; line = token_skip_line(line), number++)
        if (!search->found[kind][number])
            return line;
    return NULL;
}

static enum mismatch label_finish(struct label_search *search, enum answer_kind expected)
{
    struct answer_reader *reader = search->reader;
    reader->kind = search->kinds & 1U << expected ? expected : label_get_first_kind(search->kinds);
    reader->missing_line = label_find_missing_line(search, reader->kind);
    for (int kind = 0; reader->missing_line && kind < KIND_COUNT; kind++) {
        if (search->kinds & 1U << kind &&
            !label_find_missing_line(search, (enum answer_kind)kind)) {
            reader->kind = (enum answer_kind)kind;
            reader->missing_line = NULL;
        }
    }
    if (!reader->missing_line)
        return MISMATCH_NONE;
    if (search->malformed_line != reader->missing_line)
        text_truncate(&reader->malformed_line, 0);
    if (search->any_line || reader->malformed_line.length > 0)
        return MISMATCH_NO_LINE;
    /* No line at all: the message then names both templates, and so hints at neither. */
    reader->missing_line = NULL;
    return search->index > 0 || reader->scanner->window.length == 0 ? MISMATCH_END
                                                                    : MISMATCH_NO_LINE;
}

enum mismatch parse_labelled_answer(struct answer_reader *reader, size_t index,
                                    enum answer_kind expected)
{
    struct label_search search;
    memset(&search, 0, sizeof search);
    search.reader = reader;
    search.index = index;
    for (int kind = 0; kind < KIND_COUNT; kind++)
        search.kinds |= reader->templates[kind] ? 1U << kind : 0;
    reader->kind = KIND_SOLVABLE;
    reader->count = reader->expanded = NUMBER_ABSENT;
    text_truncate(&reader->malformed_line, 0);
    text_truncate(&reader->after_path, 0);

    while (scanner_peek(reader->scanner, 0) != EOF) {
        struct line_match match;
        int numbers[KIND_COUNT];
        if (!label_find_line(&search, &match, numbers)) {
            label_skip_word(reader->scanner);
            continue;
        }
        if (match.case_number == (long)index + 2 && index + 1 < reader->cases->count)
            break;
        if (match.case_number != NUMBER_ABSENT && match.case_number != (long)index + 1) {
            reader->other_number = match.case_number;
            return MISMATCH_CASE_ORDER;
        }
        enum mismatch mismatch = label_read_line(&search, &match, numbers);
        if (mismatch != MISMATCH_NONE)
            return mismatch;
    }
    return label_finish(&search, expected);
}
